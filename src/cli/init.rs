//! `setsugekka init`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::exit::Finished;
use super::files;
use crate::lang::{Lang, say};
use crate::report::Report;
use crate::report::output::{Document, Table, words};
use crate::source::printable;
use serde::Serialize;

macro_rules! starter {
    ($path:literal) => {
        include_str!(concat!("../../rules/", $path))
    };
}

fn starter_files(lang: Lang) -> [(&'static str, &'static str); 6] {
    [
        (
            "setsugekka.rules",
            lang.pick(starter!("setsugekka.rules"), starter!("ja/setsugekka.rules")),
        ),
        ("variant.rules", lang.pick(starter!("variant.rules"), starter!("ja/variant.rules"))),
        ("characters/izayoi.txt", starter!("characters/izayoi.txt")),
        ("characters/kasumi.txt", starter!("characters/kasumi.txt")),
        ("characters/dojo.csv", starter!("characters/dojo.csv")),
        ("scenes/mountain-pass.txt", starter!("scenes/mountain-pass.txt")),
    ]
}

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

#[derive(Default, Serialize)]
struct Started {
    written: Vec<String>,
    kept: Vec<String>,
}

impl Init {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let mut started = Started::default();
        for (name, text) in starter_files(console.lang) {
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
