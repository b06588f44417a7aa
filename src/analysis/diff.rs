//! What a change of rules does to a set of characters.

use std::collections::HashSet;
use std::sync::Arc;

use super::balance::{WORK, balance_among, balance_from};
use super::budget::{Effort, Progress};
use super::metagame::Metagame;
use super::tournament::{Standing, matches, standings};
use crate::character::{Build, Character, parse_build};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::join;
use crate::source::Source;

/// Every pair here is the old rules' and then the new rules'.
pub(crate) struct Diff {
    pub(crate) rules: [Arc<Compiled>; 2],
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

/// `roster` holds characters read under the old rules, then those read under the new ones only.
pub(crate) fn diff(
    compiled: [Arc<Compiled>; 2],
    roster: Option<[Vec<Character>; 2]>,
    effort: Effort<'_>,
) -> Result<Diff, Error> {
    let rules = [compiled[0].duel()?, compiled[1].duel()?];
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
    let (mut entrants, mut illegal, mut newcomers) = (Vec::new(), Vec::new(), Vec::new());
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
        matches(rules[side], &builds[side], |played| played.winner)
            .map_err(|failure| compiled[side].recipe.with_repeat(failure))
    };
    let count = entrants.len();
    let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
    let results = pairs.zip(played(0)?.into_iter().zip(played(1)?));
    let flips = results
        .filter(|(_, (old, new))| old != new)
        .map(|(entrants, winners)| Flip { entrants, winners: winners.into() })
        .collect();
    let mut standings =
        [standings(rules[0], &builds[0], &|_| {})?, standings(rules[1], &builds[1], &|_| {})?];
    standings.iter_mut().for_each(|table| table.sort_by_key(|standing| standing.entrant));
    let (metagames, proven) = match equilibria {
        Some((metagames, proven)) => (metagames, Some(proven)),
        None => {
            let [mut old, mut new] = builds;
            old.extend(illegal.iter().map(|(character, _)| &character.build));
            new.extend(newcomers.iter().map(|character| &character.build));
            ([balance_among(rules[0], &old)?, balance_among(rules[1], &new)?], None)
        }
    };
    Ok(Diff {
        entrants,
        illegal,
        newcomers,
        flips,
        standings,
        metagames,
        proven,
        rules: compiled.clone(),
    })
}

fn both_equilibria(
    compiled: &[Arc<Compiled>; 2],
    effort: Effort<'_>,
) -> Result<([Metagame; 2], [bool; 2]), Error> {
    let half = |side: usize, seeds: &[Build]| {
        let report = |progress: Progress| {
            (effort.report)(Progress { done: (side as f64 + progress.done) / 2.0, ..progress })
        };
        balance_from(
            &compiled[side],
            Effort { time: effort.time.map(|time| time / 2), report: &report, ..effort },
            seeds,
            WORK,
        )
    };
    let (rules, old) = ([compiled[0].duel()?, compiled[1].duel()?], half(0, &[])?);
    let seeds: Vec<Build> =
        old.pool.iter().filter_map(|build| translated(build, rules[0], rules[1]).ok()).collect();
    let new = half(1, &seeds)?;
    let proven = [old.is_proven(), new.is_proven()];
    Ok(([old.metagame, new.metagame], proven))
}
