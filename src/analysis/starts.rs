//! Builds that a search is given to start from. Nothing about them is believed until it is played.

use std::collections::HashSet;

use super::metagame::plan::Certainty;
use super::scope::{Narrowing, Scope};
use crate::character::Build;
use crate::entries::parse_build;
use crate::source::Source;

/// Builds as text, since each set of rules in a job must read them for itself.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Starts {
    pub(crate) builds: Vec<String>,
    /// Independent runs that were made elsewhere, under the same rules.
    #[serde(default)]
    pub(crate) runs: Vec<SpeltRun>,
    /// Of the results that the builds come from, those that passed an audit: the fingerprint and
    /// the scope of each, and how sure it was.
    #[serde(skip)]
    pub(crate) audited: Vec<((String, Narrowing), Certainty)>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SpeltRun {
    pub(crate) mix: Vec<(String, f64)>,
    pub(crate) pool: Vec<String>,
}

/// What became of the builds that were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct StartsRead {
    pub(crate) used: usize,
    pub(crate) illegal: usize,
    pub(crate) out_of_scope: usize,
}

impl Scope<'_> {
    /// `None` unless it is legal.
    pub(crate) fn read(&self, build: &str) -> Option<Build> {
        let character = parse_build(&Source::new("build", build).whole(), self.rules);
        character.ok().map(|character| character.build)
    }
}

impl Starts {
    /// Those that are legal and in scope, each once.
    pub(crate) fn read(&self, scope: &Scope<'_>) -> (Vec<Build>, StartsRead) {
        let mut seen = HashSet::new();
        let mut read = StartsRead::default();
        let mut builds = Vec::new();
        for text in self.builds.iter().filter(|text| seen.insert(*text)) {
            match scope.read(text) {
                Some(build) if scope.contains(&build) => builds.push(build),
                Some(_) => read.out_of_scope += 1,
                None => read.illegal += 1,
            }
        }
        read.used = builds.len();
        (builds, read)
    }
}
