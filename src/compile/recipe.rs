//! What a set of rules is made from.

use super::origin::Origin;
use super::setting::Setting;
use crate::lang::join;

/// Files in order, then settings.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    pub(crate) origins: Vec<Origin>,
    pub(crate) settings: Vec<Setting>,
}

impl Recipe {
    pub(crate) fn of(origin: Origin) -> Recipe {
        Recipe { origins: vec![origin], settings: Vec::new() }
    }

    /// With this built-in, if it names no file.
    pub(crate) fn or(&self, default: &str) -> Recipe {
        if self.origins.is_empty() {
            self.ending_in(Origin::BuiltIn(default.to_owned()))
        } else {
            self.clone()
        }
    }

    pub(crate) fn ending_in(&self, origin: Origin) -> Recipe {
        let mut recipe = self.clone();
        recipe.origins.push(origin);
        recipe
    }

    pub(crate) fn with(&self, settings: impl IntoIterator<Item = Setting>) -> Recipe {
        let mut recipe = self.clone();
        recipe.settings.extend(settings);
        recipe
    }

    pub(crate) fn name(&self) -> String {
        let settings = self.settings.iter().map(|setting| setting.text().to_owned());
        join(self.origins.iter().map(Origin::name).chain(settings), " + ")
    }
}
