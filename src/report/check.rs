//! What `check` found.

use std::sync::Arc;

use serde::Serialize;

use super::Report;
use super::json::files::CheckJson;
use super::output::{Document, Table, stamp, words};
use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Severity};
use crate::lang::{Lang, say};

#[derive(Default)]
pub(crate) struct CheckReport {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) sound: Vec<Sound>,
    /// Whether the request itself was at fault, rather than a file.
    pub(crate) was_misused: bool,
}

/// Something that was read without an error.
pub(crate) enum Sound {
    Rules(Arc<Compiled>),
    Character { name: String, build: String },
    Scene { name: String, cast: Vec<String> },
}

impl CheckReport {
    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|found| found.severity() == severity).count()
    }
}

impl Report for CheckReport {
    fn json(&self) -> impl Serialize {
        CheckJson::new(self)
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let [errors, warnings] =
            [Severity::Error, Severity::Warning].map(|severity| self.count(severity));
        let total = match errors + warnings {
            0 => say!(lang, "No problems found.", "問題はありません。"),
            _ => say!(
                lang,
                "errors: {errors}, warnings: {warnings}",
                "エラー{errors}件、警告{warnings}件"
            ),
        };
        let line = |sound: &Sound| match sound {
            Sound::Rules(rules) => {
                lang.pick("Rules: ", "ルール：").to_owned()
                    + &stamp(&rules.recipe.name(), &rules.fingerprint, lang)
            }
            Sound::Character { name, build } => format!("{name}={build}"),
            Sound::Scene { name, cast } => {
                let cast = lang.list(cast);
                say!(lang, "Scene: {name} ({cast})", "シーン：{name}（{cast}）")
            }
        };
        let row = |sound: &Sound| match sound {
            Sound::Rules(rules) => vec![
                words(lang.pick("rules", "ルール")),
                words(rules.recipe.name()),
                words(&rules.fingerprint),
            ],
            Sound::Character { name, build } => {
                vec![words(lang.pick("character", "キャラクター")), words(name), words(build)]
            }
            Sound::Scene { name, cast } => {
                vec![words(lang.pick("scene", "シーン")), words(name), words(lang.list(cast))]
            }
        };
        let headers = [("kind", "種類"), ("name", "名前"), ("read as", "内容")];
        let table = Table::new(lang, &headers, self.sound.iter().map(row));
        Document::news(self.sound.iter().map(line).chain([total]).collect(), table, lang)
    }
}
