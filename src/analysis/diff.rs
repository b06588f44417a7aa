//! What a change of rules does to a set of characters.

use std::collections::HashSet;
use std::sync::Arc;

use super::balance::{Approach, balance_among, equilibrium};
use super::budget::Effort;
use super::failure::Fallible;
use super::metagame::Metagame;
use super::tournament::{Records, Standing, matches};
use crate::character::{Build, Character, parse_build};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::host::{Portion, Unsupervised};
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::join;
use crate::source::Source;

/// Every pair here is the old rules' and then the new rules'.
pub(crate) struct Diff {
    pub(crate) compiled: [Arc<Compiled>; 2],
    pub(crate) rules: [Arc<DuelRules>; 2],
    /// Those legal under both: a name, and the build under each.
    pub(crate) entrants: Vec<(String, [Build; 2])>,
    /// Those that the new rules refuse, and why.
    pub(crate) illegal: Vec<(Character, Error)>,
    /// Those that only the new rules allow.
    pub(crate) newcomers: Vec<Character>,
    pub(crate) flips: Vec<Flip>,
    /// In the order of `entrants`.
    pub(crate) standings: [Vec<Standing>; 2],
    pub(crate) metagames: [Metagame; 2],
    /// Whether each metagame is proven. Without it, they are among the given entrants only.
    pub(crate) proven: Option<[bool; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Flip {
    pub(crate) entrants: [usize; 2],
    pub(crate) winners: [Option<Seat>; 2],
}

/// The same character under other rules, found by its names.
pub(crate) fn translated(build: &Build, from: &DuelRules, to: &DuelRules) -> Result<Build, Error> {
    let by_name = to.stats.iter().map(|stat| {
        from.stats
            .iter()
            .position(|old| stat.about.is_called(&old.about.name))
            .map(|at| build.stats[at].to_string())
    });
    let stats = by_name
        .collect::<Option<Vec<_>>>()
        .map_or_else(|| build.spell_stats(from), |values| values.join("/"));
    let names = build.list.iter().map(|&technique| &from.techniques[technique].about.name);
    Ok(parse_build(&Source::new("build", &format!("{stats}:{}", join(names, ","))).whole(), to)?
        .build)
}

/// Those of the builds that are legal under the other rules.
pub(super) fn all_translated(builds: &[Build], from: &DuelRules, to: &DuelRules) -> Vec<Build> {
    builds.iter().filter_map(|build| translated(build, from, to).ok()).collect()
}

/// `roster` holds characters read under the old rules, then those read under the new ones only.
pub(crate) fn diff(
    compiled: [Arc<Compiled>; 2],
    roster: Option<[Vec<Character>; 2]>,
    effort: Effort<'_>,
) -> Fallible<Diff> {
    let rules = [compiled[0].duel()?, compiled[1].duel()?];
    // Two searches that were cut short still get their comparison.
    let supervisor = if roster.is_some() { effort.supervisor } else { &Unsupervised };
    let (equilibria, [veterans, others]) = match roster {
        Some(roster) => (None, roster),
        None => {
            let (metagames, proven) = both_equilibria(&compiled, effort)?;
            let players = [0, 1].map(|side| {
                metagames[side]
                    .mix
                    .iter()
                    .map(|member| Character::unnamed(member.build.clone(), rules[side]))
                    .collect()
            });
            (Some((metagames, proven)), players)
        }
    };
    let mut entrants = Vec::new();
    let mut illegal = Vec::new();
    let mut newcomers = Vec::new();
    for character in veterans {
        match translated(&character.build, rules[0], rules[1]) {
            Ok(new) => entrants.push((character.name, [character.build, new])),
            Err(error) => illegal.push((character, error)),
        }
    }
    let seated: HashSet<Build> = entrants.iter().map(|(_, [_, new])| new.clone()).collect();
    for character in others.into_iter().filter(|character| !seated.contains(&character.build)) {
        match translated(&character.build, rules[1], rules[0]) {
            Ok(old) => entrants.push((character.name, [old, character.build])),
            Err(_) => newcomers.push(character),
        }
    }
    let builds =
        [0, 1].map(|side| entrants.iter().map(|(_, builds)| &builds[side]).collect::<Vec<_>>());
    let played = |side: usize| {
        let recipe = &compiled[side].recipe;
        let batches = matches(rules[side], builds[side].clone(), supervisor);
        batches.map(move |batch| batch.map_err(|failure| failure.under(recipe)))
    };
    let mut records = [(); 2].map(|()| Records::new(entrants.len()));
    let mut flips = Vec::new();
    for (old, new) in played(0).zip(played(1)) {
        for (old, new) in old?.iter().zip(&new?) {
            records[0].add(old);
            records[1].add(new);
            let winners = [old.winner, new.winner];
            flips.extend(
                (old.winner != new.winner).then_some(Flip { entrants: old.entrants, winners }),
            );
        }
    }
    let mut standings = records.map(Records::standings);
    standings.iter_mut().for_each(|table| table.sort_by_key(|standing| standing.entrant));
    let (metagames, proven) = match equilibria {
        Some((metagames, proven)) => (metagames, Some(proven)),
        None => {
            let [mut old, mut new] = builds;
            old.extend(illegal.iter().map(|(character, _)| &character.build));
            new.extend(newcomers.iter().map(|character| &character.build));
            let among = |side: usize, builds| balance_among(rules[side], builds, supervisor);
            ([among(0, &old)?, among(1, &new)?], None)
        }
    };
    let rules = rules.map(Arc::clone);
    Ok(Diff { compiled, rules, entrants, illegal, newcomers, flips, standings, metagames, proven })
}

fn both_equilibria(
    compiled: &[Arc<Compiled>; 2],
    effort: Effort<'_>,
) -> Fallible<([Metagame; 2], [bool; 2])> {
    let half = |index: usize, seeds: &[Build]| {
        let portion = Portion { whole: effort.supervisor, index, count: 2 };
        equilibrium(&compiled[index], effort.during(&portion), Approach::from(seeds))
    };
    let old = half(0, &[])?;
    let seeds = all_translated(&old.pool, compiled[0].duel()?, compiled[1].duel()?);
    let new = half(1, &seeds)?;
    let proven = [old.is_proven(), new.is_proven()];
    Ok(([old.metagame, new.metagame], proven))
}
