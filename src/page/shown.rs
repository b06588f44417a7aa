//! A report as the page shows it, and as the files that the command line would write.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::lang::Lang;
use crate::report::Report;
use crate::report::html::{Page, write_printable};
use crate::report::output::json;
use crate::report::output::text::written;

/// Named by its file's extension.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Html,
    Txt,
    Md,
    Csv,
    Json,
}

pub(super) struct Presenter {
    pub(super) lang: Lang,
    pub(super) formats: Vec<Format>,
}

impl Presenter {
    pub(super) fn show(&self, report: &impl Report) -> Value {
        self.show_page(&report.page(self.lang), self.files(report))
    }

    pub(super) fn show_page(&self, page: &Page<'_>, files: Value) -> Value {
        json!({
            "title": page.document.title,
            "provenance": page.document.provenance(),
            "html": written(|out| write_printable(&page.body(true), out)),
            "files": files,
        })
    }

    /// Each format with its text.
    pub(super) fn files(&self, report: &impl Report) -> Value {
        let lang = self.lang;
        let text = |format| match format {
            Format::Html => written(|out| report.page(lang).write_html(out)),
            Format::Txt => report.document(lang).to_text(),
            Format::Md => written(|out| report.document(lang).write_markdown(out)),
            Format::Csv => written(|out| report.document(lang).write_csv(out)),
            Format::Json => json::to_string(&report.json()),
        };
        self.formats.iter().map(|&format| json!([format, text(format)])).collect()
    }
}
