//! `setsugekka init`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::console::Console;
use super::{Exit, Outcome, files};
use crate::lang::say;
use crate::report::output::json;
use crate::source::printable;

macro_rules! starter_files {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../rules/", $path)))),*] };
}

const STARTER_FILES: [(&str, &str); 6] = starter_files![
    "setsugekka.rules",
    "variant.rules",
    "characters/izayoi.txt",
    "characters/kasumi.txt",
    "characters/dojo.csv",
    "scenes/mountain-pass.txt",
];

/// Write an editable copy of the rules, a starter variant, sample characters and a sample scene
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka init my-game")]
pub(super) struct Init {
    /// The folder to write into; files that are already there are kept
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let (lang, mut written, mut kept) = (console.lang, Vec::new(), Vec::new());
        for (name, text) in STARTER_FILES {
            let path = self.dir.join(name);
            let list =
                if files::create(&path, text.as_bytes())? { &mut written } else { &mut kept };
            list.push(printable(&path.strip_prefix(".").unwrap_or(&path).display().to_string()));
        }
        if console.wants_json() {
            return console
                .print(&json::to_string(&json!({ "written": written, "kept": kept })))
                .map(|()| Exit::Done);
        }
        let written =
            written.iter().map(|path| say!(lang, "Wrote {path}\n", "{path} を作成しました\n"));
        let kept = kept.iter().map(|path| {
            say!(
                lang,
                "Kept {path}, which was already there\n",
                "{path} はすでにあるので、そのままにしました\n"
            )
        });
        let fight =
            "setsugekka fight characters/izayoi.txt characters/kasumi.txt --rules variant.rules";
        let next = say!(
            lang,
            "\nEdit variant.rules, then try it from that folder:\n  {fight}\n",
            "\nvariant.rules を書き換えたら、そのフォルダで試してみましょう：\n  {fight}\n"
        );
        console.print(&written.chain(kept).chain([next]).collect::<String>()).map(|()| Exit::Done)
    }
}
