//! `setsugekka fmt`.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::console::Console;
use super::exit::{Exit, Finished};
use super::files;
use super::options::{Language, expanded};
use crate::diagnostic::{Diagnostic, Error, problem};
use crate::disk::Stdin;
use crate::host::Files;
use crate::ide::Workspace;
use crate::lang::{Lang, say};
use crate::report::Report;
use crate::report::json::files::Formatted;
use crate::report::output::{Document, Table, words};
use crate::source::{Source, printable};
use crate::{limits, service};

/// Rewrite rules files in the canonical layout, keeping their comments and meaning
///
/// ルールファイルの書式を整えます。コメントと意味は変えません
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka fmt --check variant.rules")]
pub(super) struct Fmt {
    /// Rules files or folders of them, or - to read stdin and print [default: those given by --rules, else the current folder]
    ///
    /// ルールファイルかフォルダ。「-」なら標準入力を整えて出力します [省略時: --rules のファイル、なければ今のフォルダ]
    files: Vec<PathBuf>,
    /// Change nothing, and exit with 1 if a file is not in the canonical layout
    ///
    /// 書き換えずに調べるだけにし、整っていないファイルがあれば終了コードを1にします
    #[arg(long)]
    check: bool,
    /// The same, and show what would change
    ///
    /// 同じく調べるだけにし、変わる箇所も表示します
    #[arg(long)]
    diff: bool,
    /// Also rewrite the language's words in Japanese or in English. Names stay as they are
    ///
    /// 言語の語も、日本語か英語の綴りに書き換えます。名前は変えません
    #[arg(long, value_enum)]
    spelling: Option<Language>,
}

impl Fmt {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let mut paths = expanded(&self.files);
        if paths.is_empty() {
            paths.extend(console.options.rules.iter().filter(|path| path.is_file()).cloned());
            paths.extend(paths.is_empty().then(|| PathBuf::from(".")));
        }
        let is_dry = self.check || self.diff;
        if !is_dry && paths.len() == 1 && Stdin::is_named(&paths[0]) {
            let (source, formatted) = self.read_and_format(&paths[0], console)?;
            let bytes = encoded(&formatted, &source)?;
            return console.print(&|out| out.write_all(&bytes)).map(|()| Exit::Done);
        }
        if !is_dry && paths.iter().any(|path| Stdin::is_named(path)) {
            return Err(problem!(
                Usage,
                "`-` prints its result, so it cannot go with other files",
                "「-」は結果を表示するので、ほかのファイルと一緒には指定できません"
            )
            .into());
        }
        let mut exit = Exit::Done;
        let mut report = Formatted {
            changed: Vec::new(),
            diff: self.diff.then(Vec::new),
            is_rewritten: !is_dry,
        };
        for path in service::rules_files(&paths, &console.disk)? {
            exit = exit.max(console.conclude(
                self.read_and_format(&path, console).and_then(|texts| report.add(&path, texts)),
            ));
        }
        console.present(&report, None)?;
        Ok(exit.max(Exit::found_if(is_dry && !report.changed.is_empty())))
    }

    /// Piped text has no folder for its `use` lines to start from, so only its syntax is checked.
    fn read_and_format(
        &self,
        path: &Path,
        console: &Console,
    ) -> Result<(Arc<Source>, String), Error> {
        let (source, recipe) = match Stdin::is_named(path) {
            true => (Stdin(console.disk).source(Path::new("stdin"), limits::RULES_BYTES)?, None),
            false => (
                console.disk.source(path, limits::RULES_BYTES)?,
                Some(console.options.recipe_ending_in(path)),
            ),
        };
        let formatted = service::format(&source, recipe, &console.disk)?;
        let Some(spelling) = self.spelling else { return Ok((source, formatted)) };
        let mut workspace = Workspace::new(Some(Rc::new(console.disk)), console.lang);
        workspace.base = console.options.recipe();
        workspace.open(path, &formatted);
        Ok((source, workspace.respelt(path, spelling.into())?))
    }
}

impl Formatted {
    fn add(&mut self, path: &Path, (source, formatted): (Arc<Source>, String)) -> Finished {
        if formatted == source.text {
            return Ok(Exit::Done);
        }
        if self.is_rewritten {
            let bytes = encoded(&formatted, &source)?;
            files::replace(path, &|out| out.write_all(&bytes))?;
        }
        let name = printable(&source.name);
        if let Some(lines) = &mut self.diff {
            let changes = similar::TextDiff::configure()
                .timeout(Duration::from_secs(2))
                .diff_lines(&source.text, &formatted);
            lines.extend(
                changes.unified_diff().header(&name, &name).to_string().lines().map(str::to_owned),
            );
        }
        self.changed.push(name);
        Ok(Exit::Done)
    }
}

fn encoded(formatted: &str, original: &Arc<Source>) -> Result<Vec<u8>, Diagnostic> {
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
        match &self.diff {
            Some(lines) => Document::patch(lines.clone(), table, lang),
            None => Document::news(self.changed.iter().map(line).collect(), table, lang),
        }
    }
}
