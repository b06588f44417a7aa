//! `setsugekka test`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::watch::run_or_watch;
use super::{Exit, Outcome, files};
use crate::compile::{DEFAULT_DUEL, Recipe};
use crate::diagnostic::Error;
use crate::report::output::json;
use crate::report::verification::{document, to_json};
use crate::verify::{DEFAULT_CASES, Options, verify};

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
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let paths = || {
            self.recipes(console)
                .iter()
                .flatten()
                .flat_map(Recipe::files)
                .chain(self.files.iter().cloned())
                .collect()
        };
        run_or_watch(self.watch, console, paths, || self.once(console))
    }

    fn recipes(&self, console: &Console) -> Result<Vec<Recipe>, Error> {
        let mut recipes: Vec<Recipe> = files::with_folders_opened(&self.files)?
            .iter()
            .map(|file| console.options.recipe_ending_in(file))
            .collect();
        recipes.extend(recipes.is_empty().then(|| console.options.recipe(DEFAULT_DUEL)));
        Ok(recipes)
    }

    fn once(&self, console: &Console) -> Outcome {
        let all = self
            .recipes(console)?
            .into_iter()
            .map(|recipe| console.load(recipe))
            .collect::<Result<Vec<_>, _>>()?;
        let mut verifications = Vec::new();
        for compiled in &all {
            let verification =
                verify(compiled, Options { cases: self.cases, seed: console.options.seed })?;
            console.diagnose(&verification.warnings);
            if !console.wants_json() {
                console.print(if verifications.is_empty() { "" } else { "\n" })?;
                console.show(&document(&verification, compiled, console.lang))?;
            }
            verifications.push(verification);
        }
        if let Some(first) = all.first().filter(|_| console.wants_json()) {
            console.print(&json::to_string(&json::stamped(
                first,
                to_json(&all.iter().zip(&verifications).collect::<Vec<_>>()),
            )))?;
        }
        Ok(if verifications.iter().all(|verification| verification.passed()) {
            Exit::Done
        } else {
            Exit::Found
        })
    }
}
