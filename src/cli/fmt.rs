//! `setsugekka fmt`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::exit::{Exit, Finished};
use super::files;
use super::options::expanded;
use crate::diagnostic::{Diagnostic, Error, problem};
use crate::host::Files;
use crate::lang::{Lang, say};
use crate::report::Report;
use crate::report::output::{Document, Table, words};
use crate::source::{Source, printable};
use crate::{limits, service};

/// Rewrite rules files in the canonical layout, keeping their comments and meaning
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka fmt --check variant.rules")]
pub(super) struct Fmt {
    /// Rules files or folders of them [default: those given by --rules, else the current folder]
    files: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file is not in the canonical layout
    #[arg(long)]
    check: bool,
}

#[derive(Serialize)]
struct Formatted {
    changed: Vec<String>,
    #[serde(skip)]
    is_rewritten: bool,
}

impl Fmt {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let mut paths = expanded(&self.files);
        if paths.is_empty() {
            paths.extend(console.options.rules.iter().filter(|path| path.is_file()).cloned());
            paths.extend(paths.is_empty().then(|| PathBuf::from(".")));
        }
        let mut exit = Exit::Done;
        let mut report = Formatted { changed: Vec::new(), is_rewritten: !self.check };
        for path in service::rules_files(&paths, &console.disk)? {
            match self.format(&path, console) {
                Ok(differs) => {
                    report.changed.extend(differs.then(|| printable(&path.display().to_string())))
                }
                Err(error) => exit = console.conclude(Err(error)),
            }
        }
        console.present(&report, None)?;
        Ok(exit.max(Exit::found_if(self.check && !report.changed.is_empty())))
    }

    /// Says whether the layout differed.
    fn format(&self, path: &Path, console: &Console) -> Result<bool, Error> {
        let source = console.disk.source(path, limits::RULES_BYTES)?;
        let formatted =
            service::format(&source, console.options.recipe_ending_in(path), &console.disk)?;
        if formatted != source.text && !self.check {
            let bytes = encoded(&formatted, &source)?;
            files::replace(path, &|out| out.write_all(&bytes))?;
        }
        Ok(formatted != source.text)
    }
}

fn encoded(formatted: &str, original: &std::sync::Arc<Source>) -> Result<Vec<u8>, Diagnostic> {
    original.saved_as.encode(formatted).ok_or_else(|| {
        problem!(
            Encoding,
            &original.span(0..0),
            "this file's encoding cannot hold its formatted text; save it as UTF-8",
            "このファイルの文字コードでは整形結果を保存できません。UTF-8で保存し直してください"
        )
    })
}

impl Report for Formatted {
    fn json(&self) -> impl Serialize {
        self
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let line = |path: &String| match self.is_rewritten {
            true => say!(lang, "Formatted {path}", "{path} を整形しました"),
            false => {
                say!(lang, "{path} is not in the canonical layout", "{path} は整形されていません")
            }
        };
        let rows = self.changed.iter().map(|path| vec![words(path)]);
        let table = Table::new(lang, &[("file", "ファイル")], rows);
        Document::news(self.changed.iter().map(line).collect(), table, lang)
    }
}
