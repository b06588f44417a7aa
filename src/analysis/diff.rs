//! What a change of rules does to a set of characters.

use std::collections::HashSet;
use std::sync::Arc;

use super::budget::Effort;
use super::contest::tournament::{Records, Standing, matches};
use super::failure::Fallible;
use super::metagame::Metagame;
use super::metagame::balance::{Approach, Equilibrium, balance_among, equilibrium};
use crate::character::{Build, Character};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::entries::parse_build;
use crate::host::{Portion, Supervisor, Unsupervised};
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::join;
use crate::source::Source;

/// However short the time, this many entrants are compared.
const FEWEST_COMPARED: usize = 100;

/// A name, and the build under the old rules and the new.
type Entrant = (String, [Build; 2]);

/// Every pair here is the old rules' and then the new rules'.
pub(crate) struct Diff {
    pub(crate) compiled: [Arc<Compiled>; 2],
    pub(crate) rules: [Arc<DuelRules>; 2],
    /// Those legal under both.
    pub(crate) entrants: Vec<Entrant>,
    /// Those that the new rules refuse, and why.
    pub(crate) illegal: Vec<(Character, Error)>,
    /// Those that only the new rules allow.
    pub(crate) newcomers: Vec<Character>,
    pub(crate) flips: Vec<Flip>,
    /// In the order of `entrants`.
    pub(crate) standings: [Vec<Standing>; 2],
    pub(crate) metagames: [Metagame; 2],
    pub(crate) basis: Basis,
}

/// What the metagames are of.
pub(crate) enum Basis {
    /// Every build in scope.
    Searched(Box<[Equilibrium; 2]>),
    /// The given entrants only.
    Roster {
        /// False if the time ran out before the metagames were found.
        is_solved: bool,
        /// How many entrants there were in all, if the time ran out before all had met.
        cut_from: Option<usize>,
    },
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
pub(crate) fn all_translated(builds: &[Build], from: &DuelRules, to: &DuelRules) -> Vec<Build> {
    builds.iter().filter_map(|build| translated(build, from, to).ok()).collect()
}

/// `roster` holds characters read under the old rules, then those read under the new ones only.
pub(crate) fn diff(
    compiled: [Arc<Compiled>; 2],
    roster: Option<[Vec<Character>; 2]>,
    effort: Effort<'_>,
) -> Fallible<Diff> {
    let started = effort.supervisor.now();
    let rules = [compiled[0].duel()?, compiled[1].duel()?];
    // Two searches that were cut short still get their comparison.
    let supervisor = if roster.is_some() { effort.supervisor } else { &Unsupervised };
    let (equilibria, [veterans, others]) = match roster {
        Some(roster) => (None, roster),
        None => {
            let equilibria = both_equilibria(&compiled, effort)?;
            let players = [0, 1].map(|side| {
                equilibria[side]
                    .metagame
                    .mix
                    .iter()
                    .map(|member| Character::unnamed(member.build.clone(), rules[side]))
                    .collect()
            });
            (Some(equilibria), players)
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
    let time_left = || {
        let time = effort.time.filter(|_| equilibria.is_none());
        time.map(|time| time.saturating_sub(supervisor.now().saturating_sub(started)))
    };
    let entered = entrants.len();
    let (flips, standings) = match time_left() {
        None => compare(&compiled, &entrants, supervisor)?,
        // With a time limit, ever more of the roster meet, for as long as the next step would fit.
        Some(time) => {
            let mut count = entered.min(FEWEST_COMPARED);
            loop {
                let before = supervisor.now();
                let comparison = compare(&compiled, &entrants[..count], supervisor)?;
                let took = (supervisor.now() - before).as_secs_f64().max(1e-6);
                let room = time_left().unwrap_or_default().saturating_sub(time / 2).as_secs_f64();
                let fitting = (count as f64 * (room / took).sqrt().min(4.0)) as usize;
                if fitting.min(entered) <= count {
                    entrants.truncate(count);
                    break comparison;
                }
                count = fitting.min(entered);
            }
        }
    };
    let (metagames, basis) = match &equilibria {
        Some(equilibria) => (
            equilibria.each_ref().map(|equilibrium| equilibrium.metagame.clone()),
            Basis::Searched(Box::new(equilibria.clone())),
        ),
        None => {
            let [mut old, mut new] = builds_of(&entrants);
            old.extend(illegal.iter().map(|(character, _)| &character.build));
            new.extend(newcomers.iter().map(|character| &character.build));
            let among = |side: usize, builds| {
                let time = time_left().map(|time| time / (2 - side as u32));
                balance_among(rules[side], builds, Effort { time, ..effort })
            };
            let (old, new) = (among(0, &old)?, among(1, &new)?);
            let cut_from = Some(entered).filter(|&entered| entered > entrants.len());
            ([old.0, new.0], Basis::Roster { is_solved: old.1 && new.1, cut_from })
        }
    };
    let rules = rules.map(Arc::clone);
    Ok(Diff { compiled, rules, entrants, illegal, newcomers, flips, standings, metagames, basis })
}

fn builds_of(entrants: &[Entrant]) -> [Vec<&Build>; 2] {
    [0, 1].map(|side| entrants.iter().map(|(_, builds)| &builds[side]).collect())
}

/// Plays every match under both sets of rules. The standings are in the entrants' order.
fn compare(
    compiled: &[Arc<Compiled>; 2],
    entrants: &[Entrant],
    supervisor: &dyn Supervisor,
) -> Fallible<(Vec<Flip>, [Vec<Standing>; 2])> {
    let rules = [compiled[0].duel()?, compiled[1].duel()?];
    let builds = builds_of(entrants);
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
    Ok((flips, standings))
}

fn both_equilibria(
    compiled: &[Arc<Compiled>; 2],
    effort: Effort<'_>,
) -> Fallible<[Equilibrium; 2]> {
    let half = |index: usize, seeds: &[Build]| {
        let portion = Portion { whole: effort.supervisor, index, count: 2 };
        equilibrium(&compiled[index], effort.during(&portion), Approach::from(seeds))
    };
    let old = half(0, &[])?;
    let seeds = all_translated(&old.pool, compiled[0].duel()?, compiled[1].duel()?);
    let new = half(1, &seeds)?;
    Ok([old, new])
}
