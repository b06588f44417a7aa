//! `setsugekka test`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::exit::{Exit, Finished};
use super::interrupt;
use super::options::expanded;
use super::values::{seconds, within};
use super::watch::run_or_watch;
use crate::compile::{DEFAULT_DUEL, Recipe, load};
use crate::diagnostic::Error;
use crate::host::Portion;
use crate::report::Report;
use crate::report::output::json;
use crate::service;
use crate::verify::{DEFAULT_CASES, Sampling};

/// Run the rules' tests and properties, and the engine's own laws
///
/// ルールのテストと性質、エンジン自身の法則を確かめます
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka test variant.rules --cases 2000")]
pub(super) struct Test {
    /// Rules files or folders of them [default: the rules in force]
    ///
    /// ルールファイルか、それを入れたフォルダ [省略時: 使用中のルール]
    files: Vec<PathBuf>,
    /// How many random cases to try for each property that is not proved for all
    ///
    /// 証明しきれない性質一つにつき、ランダムに試す例の数
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    #[arg(value_parser = within(1..=1_000_000_000_u64))]
    cases: u64,
    /// Go on proving for this long, where the fixed amount of work is not enough
    ///
    /// 決まった計算量では足りないとき、この秒数まで証明を続けます
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Test again whenever a file changes
    ///
    /// ファイルが変わるたびにテストし直します
    #[arg(long)]
    watch: bool,
}

impl Test {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let paths = || {
            let recipes = self.recipes(console).unwrap_or_default();
            let used =
                recipes.iter().flat_map(|recipe| load(&recipe.origins, &console.disk, None).paths);
            used.chain(expanded(&self.files)).collect()
        };
        run_or_watch(self.watch, console, paths, || match self.watch {
            true => self.once(console),
            false => interrupt::while_searching(|| self.once(console)),
        })
    }

    fn recipes(&self, console: &Console) -> Result<Vec<Recipe>, Error> {
        if self.files.is_empty() {
            return Ok(vec![console.options.recipe().or(DEFAULT_DUEL)]);
        }
        let files = service::rules_files(&expanded(&self.files), &console.disk)?;
        Ok(files.iter().map(|file| console.options.recipe_ending_in(file)).collect())
    }

    fn once(&self, console: &Console) -> Finished {
        let recipes = self.recipes(console)?.into_iter();
        let all = recipes.map(|recipe| console.load(recipe)).collect::<Result<Vec<_>, _>>()?;
        let time = self.time.unwrap_or_default() / all.len().max(1) as u32;
        let mut reports = Vec::new();
        for (index, compiled) in all.iter().enumerate() {
            let supervisor = &Portion { whole: console, index, count: all.len() };
            let options =
                Sampling { cases: self.cases, seed: console.options.seed, time, supervisor };
            let report = service::test(compiled, options)?;
            console.diagnose(&report.verification.warnings);
            if !console.wants_json() {
                console.print(&|out| if reports.is_empty() { Ok(()) } else { writeln!(out) })?;
                console.show(&report.document(console.lang))?;
            }
            reports.push(report);
        }
        if let Some((first, others)) = reports.split_first().filter(|_| console.wants_json()) {
            console.print(&|out| json::write(&first.json_with(others), out))?;
        }
        if reports.iter().any(|report| report.verification.was_interrupted()) {
            return Ok(Exit::Interrupted);
        }
        Ok(Exit::found_if(reports.iter().any(|report| !report.verification.passed())))
    }
}
