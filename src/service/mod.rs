//! One function a job: a request in, a report out. Every front end calls these.

mod appraise;
mod check;
mod combat;
mod duel;
mod review;
mod roster;
mod rules;
mod search;
mod starts;
mod tournament;

pub(crate) use appraise::appraise;
#[cfg(any(test, feature = "page"))]
pub(crate) use appraise::technique_named;
pub(crate) use check::{CheckRequest, check};
pub(crate) use combat::{exchange, scene};
pub(crate) use duel::{fight, fighter, fighters};
pub(crate) use review::review;
pub(crate) use roster::{Entries, refuse_missing_files, roster, roster_report};
pub(crate) use rules::{analyse, compile, format, is_rules_file, rulebook, rules_files, test};
pub(crate) use search::{balance, counter, diff, diff_entrants, sweep, tune};
pub(crate) use starts::starts;
pub(crate) use tournament::{TournamentRequest, admit, each_log, pack_replays, tournament};

use crate::analysis::{FailedBattle, Failure};
use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Error};
use crate::lang::phrase;
use crate::report::command::fight_command;

/// If a rule failed in a battle, the error says how to see it again.
pub(crate) fn explained(failure: Failure, compiled: &Compiled) -> Error {
    match failure {
        Failure::Stopped => Diagnostic::cancelled().into(),
        Failure::Refused(error) => error,
        Failure::Battle(battle) => {
            let FailedBattle { error, builds, recipe } = *battle;
            let command = fight_command(recipe.as_ref().unwrap_or(&compiled.recipe), &builds);
            error.help(phrase!("to repeat it: {command}", "再現するには：{command}")).into()
        }
    }
}

#[cfg(test)]
pub(crate) fn compiled_for_test(path: &str) -> std::sync::Arc<crate::compile::Compiled> {
    use crate::compile::{Origin, Recipe};
    let files = &crate::disk::Disk::default();
    compile(Recipe::of(Origin::argument(path.as_ref(), files)), files).unwrap()
}
