//! `setsugekka counter`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::searching::Searching;
use super::{Exit, Outcome};
use crate::analysis::counter;
use crate::character::Roster;
use crate::diagnostic::Error;
use crate::report::counter::{document, to_json};

/// Count the builds that beat a character, or find those that beat most of several
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka counter 2/4/3:dagger,moon,dagger --where \"mind <= 3\""
)]
pub(super) struct Counter {
    /// Builds, sheets, FILE#NAME, or whole rosters
    #[arg(required = true, value_name = "A")]
    opponents: Vec<PathBuf>,
    #[command(flatten)]
    searching: Searching,
}

impl Counter {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let compiled = console.rules_in_force()?;
        let rules = compiled.duel()?;
        let roster = Roster::gather(&self.opponents, rules);
        console.diagnose(&roster.warnings);
        if !roster.rejected.is_empty() {
            return Err(Error(roster.errors()));
        }
        let builds: Vec<_> = roster.characters.iter().map(|character| &character.build).collect();
        let counters = self.searching.run(console, |effort| counter(&compiled, &builds, effort))?;
        console.present(
            &compiled,
            || to_json(&counters, rules),
            || document(&counters, &roster.characters, &compiled, rules, console.lang),
        )?;
        Ok(Exit::Done)
    }
}
