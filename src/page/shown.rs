//! A report as the page shows it, and as the files that the command line would write.

use serde::{Deserialize, Serialize};

use crate::lang::Lang;
use crate::report::Report;
use crate::report::html::{Page, write_printable};
use crate::report::output::json;
use crate::report::output::text::written;

/// Named by its file's extension.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Html,
    Txt,
    Md,
    Csv,
    Json,
}

/// Each format with its text.
pub(super) type Files = Vec<(Format, String)>;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Shown {
    title: String,
    /// The name and the fingerprint of each set of rules that it rests on.
    rules: Vec<(String, String)>,
    /// Escaped by the core's templates.
    html: String,
    files: Files,
}

/// A result that took long to find outlasts a change of language.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Bilingual {
    en: Shown,
    ja: Shown,
}

pub(super) struct Presenter {
    pub(super) lang: Lang,
    pub(super) formats: Vec<Format>,
}

impl Presenter {
    pub(super) fn in_both(&self, mut show: impl FnMut(&Presenter) -> Shown) -> Bilingual {
        let [en, ja] = [Lang::En, Lang::Ja]
            .map(|lang| show(&Presenter { lang, formats: self.formats.clone() }));
        Bilingual { en, ja }
    }

    pub(super) fn show(&self, report: &impl Report) -> Shown {
        self.show_page(&report.page(self.lang), self.files(report))
    }

    pub(super) fn show_page(&self, page: &Page<'_>, files: Files) -> Shown {
        Shown {
            title: page.document.title.clone(),
            rules: page.document.rules.clone(),
            html: written(|out| write_printable(&page.body(true), out)),
            files,
        }
    }

    pub(super) fn files(&self, report: &impl Report) -> Files {
        let lang = self.lang;
        let text = |format| match format {
            Format::Html => written(|out| report.page(lang).write_html(out)),
            Format::Txt => report.document(lang).to_text(),
            Format::Md => written(|out| report.document(lang).write_markdown(out)),
            Format::Csv => written(|out| report.document(lang).write_csv(out)),
            Format::Json => json::to_string(&report.json()),
        };
        self.formats.iter().map(|&format| (format, text(format))).collect()
    }
}
