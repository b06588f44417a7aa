//! Why an analysis gave no answer.

use crate::battle::explain_fault;
use crate::character::Build;
use crate::compile::Recipe;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::interpret::Fault;
use crate::ir::DuelRules;

#[derive(Clone)]
pub(crate) enum Failure {
    /// Its time ran out, or it was cancelled. A search catches this, and gives what it has.
    Stopped,
    Refused(Error),
    Battle(Box<FailedBattle>),
}

/// A battle in which a rule divided by zero or overflowed.
#[derive(Clone)]
pub(crate) struct FailedBattle {
    pub(crate) error: Diagnostic,
    pub(crate) builds: [String; 2],
    /// Its rules, where the analysis had several.
    pub(crate) recipe: Option<Recipe>,
}

pub(crate) type Fallible<T> = Result<T, Failure>;

impl Failure {
    pub(crate) fn in_battle(rules: &DuelRules, builds: [&Build; 2], fault: &Fault) -> Failure {
        Failure::in_log(rules, builds, explain_fault(rules, builds, fault))
    }

    /// For a battle that was being logged.
    pub(crate) fn in_log(rules: &DuelRules, builds: [&Build; 2], error: Diagnostic) -> Failure {
        if error.0.code != Code::RuleFailed {
            return error.into();
        }
        let builds = builds.map(|build| build.spell(rules));
        Failure::Battle(Box::new(FailedBattle { error, builds, recipe: None }))
    }

    pub(crate) fn under(mut self, recipe: &Recipe) -> Failure {
        if let Failure::Battle(battle) = &mut self {
            battle.recipe = Some(recipe.clone());
        }
        self
    }
}

impl<T: Into<Error>> From<T> for Failure {
    fn from(error: T) -> Failure {
        Failure::Refused(error.into())
    }
}

/// `None` if the work was stopped.
pub(crate) fn unless_stopped<T>(result: Fallible<T>) -> Fallible<Option<T>> {
    match result {
        Err(Failure::Stopped) => Ok(None),
        result => result.map(Some),
    }
}
