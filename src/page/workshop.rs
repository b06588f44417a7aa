//! The workshop's jobs.

use std::path::Path;

use serde::Serialize;

use super::characters::Sheet;
use crate::analysis::sample_battle;
use crate::character::Character;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::ide::Workspace;
use crate::service;
use crate::workshop::Workshop;

/// How many of the user's characters a sample battle may be against.
const MOST_RIVALS: usize = 4;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sample([Sheet; 2]);

pub(super) fn in_workshop<T>(
    compiled: &Compiled,
    workspace: &Workspace,
    job: impl FnOnce(&Workshop<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let check = |file: &str, text: &str| {
        let files = workspace.files_with(Path::new(file), text);
        let analysis = service::analyse(compiled.recipe.clone(), &files, Some(&compiled.loaded));
        if analysis.is_sound() { Ok(()) } else { Err(Error(analysis.problems)) }
    };
    job(&Workshop { compiled, rules: compiled.duel()?, lang: workspace.lang, check: &check })
}

pub(super) fn sample(
    compiled: &Compiled,
    name: &str,
    rivals: &[Sheet],
) -> Result<Option<Sample>, Error> {
    let rules = compiled.duel()?;
    let rivals = Vec::from_iter(
        rivals.iter().filter_map(|sheet| sheet.checked(rules).ok()).take(MOST_RIVALS),
    );
    let builds = Vec::from_iter(rivals.iter().map(|rival| rival.build.clone()));
    let pair = sample_battle(compiled, service::technique_named(name, rules)?, &builds)
        .map_err(|failure| service::explained(failure, compiled))?;
    let sheet = |build| match rivals.iter().find(|rival| rival.build == build) {
        Some(rival) => Sheet::of(rival, rules),
        None => Sheet::of(&Character::unnamed(build, rules), rules),
    };
    Ok(pair.map(|pair| Sample(pair.map(sheet))))
}
