//! What a set of rules is made from.

use std::path::PathBuf;

use super::load::{Origin, load};
use crate::diagnostic::Diagnostic;
use crate::lang::{join, phrase};

/// Files in order, then `PATH=VALUE` settings.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    pub(crate) origins: Vec<Origin>,
    pub(crate) settings: Vec<String>,
}

impl Recipe {
    pub(crate) fn name(&self) -> String {
        join(self.origins.iter().map(Origin::name).chain(self.settings.iter().cloned()), " + ")
    }

    /// Every file that loading reads or tries to, whether or not it succeeds.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        load(&self.origins).paths
    }

    /// The shell command that fights two builds under these rules.
    pub(crate) fn fight_command(&self, builds: &[String; 2]) -> String {
        let rules = self.origins.iter().map(|origin| format!("--rules {}", quoted(&origin.name())));
        let settings = self.settings.iter().map(|setting| format!("--set {}", quoted(setting)));
        format!(
            "setsugekka fight {}",
            join(builds.iter().map(|build| quoted(build)).chain(rules).chain(settings), " ")
        )
    }

    /// If a rule failed in a battle, says how to see it again.
    pub(crate) fn with_repeat(&self, mut failure: Diagnostic) -> Diagnostic {
        match failure.0.battle.take().map(|builds| self.fight_command(&builds)) {
            Some(command) => {
                failure.help(phrase!("to repeat it: {command}", "再現するには：{command}"))
            }
            None => failure,
        }
    }
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "/:,._=-+".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
