//! Reading characters, and one battle.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::explained;
use crate::analysis::Failure;
use crate::battle::{Keep, PreparedRules, record};
use crate::character::{Character, Roster, find};
use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Error, both};
use crate::host::Files;
use crate::interpret::Preparation;
use crate::ir::Block;
use crate::report::battle::{Detail, FightReport};

/// Each argument is a build, `FILE#NAME`, a file or a folder.
pub(crate) fn roster(
    compiled: &Compiled,
    arguments: &[PathBuf],
    files: &dyn Files,
) -> Result<Roster, Error> {
    Ok(Roster::gather(arguments, compiled.duel()?, files))
}

/// The one character that each argument names, and any warnings about how they were read.
pub(crate) fn fighters(
    compiled: &Compiled,
    [a, b]: [&Path; 2],
    files: &dyn Files,
) -> Result<([Character; 2], Vec<Diagnostic>), Error> {
    let rules = compiled.duel()?;
    let first = find(a, rules, files);
    if a == b {
        return first.map(|(character, warnings)| ([character.clone(), character], warnings));
    }
    let [(a, a_warnings), (b, b_warnings)] = both([first, find(b, rules, files)])?;
    Ok(([a, b], [a_warnings, b_warnings].concat()))
}

pub(crate) fn fight(
    compiled: &Arc<Compiled>,
    fighters: [Character; 2],
    detail: Detail,
) -> Result<FightReport, Error> {
    let prepared = PreparedRules::new(compiled.duel()?, Preparation::AsWritten);
    fight_prepared(compiled, &prepared, fighters, detail)
}

pub(super) fn fight_prepared(
    compiled: &Arc<Compiled>,
    prepared: &PreparedRules<'_>,
    fighters: [Character; 2],
    detail: Detail,
) -> Result<FightReport, Error> {
    let keep = if detail == Detail::Reasons { Keep::Reasons } else { Keep::Actions };
    let builds = fighters.each_ref().map(|fighter| &fighter.build);
    let log = record(prepared, builds, &Block::default(), keep).map_err(|stopped| {
        explained(Failure::in_log(prepared.rules, builds, stopped.error), compiled)
    })?;
    Ok(FightReport {
        compiled: compiled.clone(),
        rules: compiled.duel()?.clone(),
        fighters,
        log,
        detail,
    })
}
