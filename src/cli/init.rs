//! `setsugekka init`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::files;
use crate::ide::Workspace;
use crate::lang::{Lang, say};
use crate::report::Report;
use crate::report::json::files::Started;
use crate::report::output::{Document, Table, words};
use crate::service::is_rules_file;
use crate::source::printable;
use serde::Serialize;

macro_rules! starter {
    ($path:literal) => {
        ($path, include_str!(concat!("../../rules/", $path)))
    };
}

const STARTERS: [(&str, &str); 6] = [
    starter!("setsugekka.rules"),
    starter!("variant.rules"),
    starter!("characters/izayoi.txt"),
    starter!("characters/kasumi.txt"),
    starter!("characters/dojo.csv"),
    starter!("scenes/mountain-pass.txt"),
];

/// Write an editable copy of the rules, a starter variant, sample characters and a sample scene
///
/// 書き換えられる公式ルール、改変ルールのひな形、キャラクターとシーンの見本を作ります
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka init my-game")]
pub(super) struct Init {
    /// The folder to write into; files that are already there are kept
    ///
    /// 作成先のフォルダ。すでにあるファイルはそのまま残します
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let mut started = Started::default();
        let mut workspace = Workspace::new(None, console.lang);
        for (name, text) in STARTERS {
            workspace.open(Path::new(name), text);
            let is_translated = console.lang == Lang::Ja && is_rules_file(Path::new(name));
            let text = if is_translated { &workspace.in_japanese(Path::new(name))? } else { text };
            let path = self.dir.join(name);
            let list =
                if files::create(&path, text)? { &mut started.written } else { &mut started.kept };
            list.push(printable(&path.strip_prefix(".").unwrap_or(&path).display().to_string()));
        }
        console.present(&started, None)
    }
}

impl Report for Started {
    fn json(&self) -> impl Serialize {
        self
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let mut lines = Vec::new();
        let mut rows = Vec::new();
        for path in &self.written {
            lines.push(say!(lang, "Wrote {path}", "{path} を作成しました"));
            rows.push(vec![words(path), words(lang.pick("written", "作成"))]);
        }
        for path in &self.kept {
            lines.push(say!(
                lang,
                "Kept {path}, which was already there",
                "{path} はすでにあるので、そのままにしました"
            ));
            rows.push(vec![words(path), words(lang.pick("kept", "そのまま"))]);
        }
        let next = lang.pick(
            "Edit variant.rules, then try it from that folder:",
            "variant.rules を書き換えたら、そのフォルダで試してみましょう：",
        );
        let fight =
            "  setsugekka fight characters/izayoi.txt characters/kasumi.txt --rules variant.rules";
        lines.extend(["", next, fight].map(str::to_owned));
        Document::news(
            lines,
            Table::new(lang, &[("file", "ファイル"), ("result", "結果")], rows),
            lang,
        )
    }
}
