//! `setsugekka test`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::exit::{Exit, Finished};
use super::options::expanded;
use super::watch::run_or_watch;
use crate::compile::{DEFAULT_DUEL, Recipe, load};
use crate::diagnostic::Error;
use crate::report::Report;
use crate::report::output::json;
use crate::service;
use crate::verify::{DEFAULT_CASES, Sampling};

/// Run the rules' tests and properties, and the engine's own laws
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka test variant.rules --cases 2000")]
pub(super) struct Test {
    /// Rules files or folders of them [default: the rules in force]
    files: Vec<PathBuf>,
    /// How many cases to try for each property; where there are no more than this, all are tried
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    cases: u64,
    /// Test again whenever a file changes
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
        run_or_watch(self.watch, console, paths, || self.once(console))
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
        let options =
            Sampling { cases: self.cases, seed: console.options.seed, supervisor: console };
        let mut reports = Vec::new();
        for compiled in &all {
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
        Ok(Exit::found_if(reports.iter().any(|report| !report.verification.passed())))
    }
}
