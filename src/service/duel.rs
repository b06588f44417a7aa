//! One battle.

use std::path::Path;
use std::sync::Arc;

use super::explained;
use super::roster::{Entries, roster};
use crate::analysis::Failure;
use crate::battle::{Keep, PreparedRules, record};
use crate::character::Character;
use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Error, both};
use crate::entries::find;
use crate::interpret::Preparation;
use crate::ir::Block;
use crate::report::battle::{Detail, FightReport};

/// The one character that an argument names, and any warnings about how it was read.
pub(crate) fn fighter(
    compiled: &Compiled,
    argument: &Path,
    entries: Entries<'_>,
) -> Result<(Character, Vec<Diagnostic>), Error> {
    find(argument, roster(compiled, &[argument.to_owned()], entries)?)
}

pub(crate) fn fighters(
    compiled: &Compiled,
    [a, b]: [&Path; 2],
    entries: Entries<'_>,
) -> Result<([Character; 2], Vec<Diagnostic>), Error> {
    let fighter = |argument| fighter(compiled, argument, entries);
    compiled.duel()?;
    let first = fighter(a);
    if a == b {
        return first.map(|(character, warnings)| ([character.clone(), character], warnings));
    }
    let [(a, a_warnings), (b, b_warnings)] = both([first, fighter(b)])?;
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
