//! `setsugekka fmt`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::console::Console;
use super::{Exit, Outcome, files};
use crate::compile::compile;
use crate::diagnostic::{self, Code, Diagnostic, Error};
use crate::lang::{phrase, say};
use crate::limits;
use crate::report::output::json;
use crate::source::printable;
use crate::syntax;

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

impl Fmt {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let mut paths = self.files.clone();
        if paths.is_empty() {
            paths.extend(console.options.rules.iter().filter(|path| path.is_file()).cloned());
            paths.extend(paths.is_empty().then(|| PathBuf::from(".")));
        }
        let (mut exit, mut changed) = (Exit::Done, Vec::new());
        for path in files::with_folders_opened(&paths)? {
            match self.format(&path, console) {
                Ok(differs) => {
                    changed.extend(differs.then(|| printable(&path.display().to_string())))
                }
                Err(error) => exit = console.conclude(Err(error)),
            }
        }
        let line = |path: &String| match self.check {
            true => say!(
                console.lang,
                "{path} is not in the canonical layout\n",
                "{path} は整形されていません\n"
            ),
            false => say!(console.lang, "Formatted {path}\n", "{path} を整形しました\n"),
        };
        console.print(&if console.wants_json() {
            json::to_string(&json!({ "changed": changed }))
        } else {
            changed.iter().map(line).collect()
        })?;
        Ok(exit.max(if self.check && !changed.is_empty() { Exit::Found } else { Exit::Done }))
    }

    /// Says whether the layout differed.
    fn format(&self, path: &Path, console: &Console) -> Result<bool, Error> {
        let source = diagnostic::read(path, limits::RULES_BYTES)?;
        let formatted = syntax::format(&source)?;
        // A pack meant to be loaded after other rules cannot be checked by itself.
        if syntax::parse(&source).0.stands_alone() {
            compile(console.options.recipe_ending_in(path))?;
        }
        if formatted != source.text && !self.check {
            let lossy = || {
                Diagnostic::at(
                    Code::Encoding,
                    &source.span(0..0),
                    phrase!(
                        "this file's encoding cannot hold its formatted text; save it as UTF-8",
                        "このファイルの文字コードでは整形結果を保存できません。UTF-8で保存し直してください"
                    ),
                )
            };
            files::replace(path, &source.saved_as.encode(&formatted).ok_or_else(lossy)?)?;
        }
        Ok(formatted != source.text)
    }
}
