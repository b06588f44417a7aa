//! `setsugekka diff`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::Finished;
use super::options::expanded;
use super::searching::{PageOption, Searching};
use crate::compile::Recipe;
use crate::diagnostic::problem;
use crate::lang::phrase;
use crate::service;

/// Show what a change of rules does; --set changes NEW only
///
/// ルールの変更で何が変わるかを表示します。--set は変更後のルールにだけ効きます
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka diff setsugekka variant.rules --roster characters")]
pub(super) struct Diff {
    /// The rules before: a file or a built-in's name
    ///
    /// 変更前のルール（ファイルか、組み込みルールの名前）
    old: PathBuf,
    /// The rules after [default: OLD with --set]
    ///
    /// 変更後のルール [省略時: 変更前のルールに --set を加えたもの]
    new: Option<PathBuf>,
    /// The entrants to compare on; may be repeated [default: the builds of both equilibria]
    ///
    /// 比較に使う参加者（複数可） [省略時: 変更前後の均衡に含まれるビルド]
    #[arg(long, value_name = "ROSTER")]
    roster: Vec<PathBuf>,
    /// List every flip and every move in rank, not only the first few
    ///
    /// 勝敗や順位の変化を、省略せずにすべて表示します
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    reading: EntryOptions,
}

impl Diff {
    pub(super) fn run(&self, console: &Console) -> Finished {
        if self.new.is_none() && console.options.set.is_empty() {
            let error =
                problem!(Usage, "there is nothing to compare with", "比べる相手がありません");
            let help = phrase!(
                "give the new rules too, or a change with `--set`",
                "新しいルールを続けて書くか、--set で変更を指定してください"
            );
            return Err(error.help(help).into());
        }
        let old = Recipe { settings: Vec::new(), ..console.options.recipe_ending_in(&self.old) };
        let new = console.options.recipe_ending_in(self.new.as_ref().unwrap_or(&self.old));
        let compiled = [console.load(old)?, console.load(new)?];
        let html = self.page.path()?;
        let mut entrants = None;
        if !self.roster.is_empty() {
            let entries =
                service::Entries { guidance: &self.reading.guidance(), files: &console.disk };
            let (roster, newcomers) =
                service::diff_entrants(&compiled, &expanded(&self.roster), entries)?;
            console.diagnose(&roster.warnings);
            entrants = Some([roster.whole()?, newcomers]);
        }
        let report = self.searching.run(&compiled[1], console, |effort| {
            service::diff(&compiled, entrants, self.all, effort)
        })?;
        console.present(&report, html)
    }
}
