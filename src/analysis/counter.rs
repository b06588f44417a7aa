//! What beats a build, or does best against several.

use std::collections::{BTreeMap, HashSet};

use super::budget::{Budget, Effort};
use super::estimate::{self, Estimate};
use super::failure::Fallible;
use super::opposition::{Found, Opposition, WINS_ONLY, keep_best};
use super::runner::longest_list;
use super::scope::Scope;
use super::search::{Findings, Goal, Lists, Search, Tally, too_many_to_count};
use crate::battle::PreparedRules;
use crate::character::{Build, Spread, may_learn};
use crate::compile::Compiled;
use crate::diagnostic::problem;
use crate::interpret::{Preparation, Shape, with_shape};

const WORK: u64 = 600_000_000;
const SHOWN: usize = 10;

#[derive(Debug)]
pub(crate) struct Counters {
    pub(crate) opponents: usize,
    /// In the order of their stats.
    pub(crate) spreads: Vec<SpreadCount>,
    /// Builds, and how many of the opponents each beats.
    pub(crate) counters: Vec<(Build, usize)>,
    pub(crate) was_interrupted: bool,
}

/// `wins` and `draws` are counted only against a single opponent.
#[derive(Debug)]
pub(crate) struct SpreadCount {
    pub(crate) spread: Spread,
    pub(crate) builds: u128,
    pub(crate) wins: u128,
    pub(crate) draws: u128,
    pub(crate) simplest: Option<Build>,
    pub(crate) is_complete: bool,
    /// Of the share that wins, if the count is not complete.
    pub(crate) estimate: Option<Estimate>,
}

impl Counters {
    pub(crate) fn is_complete(&self) -> bool {
        self.spreads.iter().all(|spread| spread.is_complete)
    }

    pub(crate) fn total(&self, part: fn(&SpreadCount) -> u128) -> u128 {
        self.spreads.iter().map(part).sum()
    }
}

pub(crate) fn counter(
    compiled: &Compiled,
    opponents: &[&Build],
    effort: Effort<'_>,
) -> Fallible<Counters> {
    let scope = Scope::new(compiled, effort.narrowing)?;
    if opponents.is_empty() {
        return Err(problem!(
            NoCharacter,
            "there is no opponent to search against",
            "対戦相手がいません"
        )
        .into());
    }
    let sizes: Vec<u128> =
        scope.sizes().into_iter().collect::<Option<_>>().ok_or_else(too_many_to_count)?;
    sizes
        .iter()
        .try_fold(0_u128, |sum, &size| sum.checked_add(size))
        .ok_or_else(too_many_to_count)?;
    let prepared = PreparedRules::new(scope.rules, Preparation::Folded);
    let mut budget = Budget::new(effort, WORK);
    let longest = scope.longest_list().max(longest_list(opponents));
    let (findings, estimates) = with_shape!(
        scope.rules,
        longest,
        explore(&prepared, &scope, opponents, &sizes, &mut budget)
    )?;
    let count = |(index, tally): (usize, &Tally)| SpreadCount {
        spread: scope.spreads[index].0,
        builds: sizes[index],
        wins: tally.wins,
        draws: tally.draws,
        simplest: tally.simplest.first().map(|found| found.build.clone()),
        is_complete: findings.is_finished[index],
        estimate: estimates.get(&index).copied(),
    };
    let mut spreads: Vec<SpreadCount> = findings.tallies.iter().enumerate().map(count).collect();
    spreads.sort_by_key(|count| count.spread);
    let mut best: Vec<Found> = findings
        .tallies
        .into_iter()
        .flat_map(|tally| tally.simplest)
        .chain(findings.best)
        .collect();
    best.retain(|found| found.score > 0.5);
    keep_best(&mut best, SHOWN, false);
    let counters =
        best.into_iter().map(|found| (found.build, found.score.round() as usize)).collect();
    Ok(Counters {
        opponents: opponents.len(),
        spreads,
        counters,
        was_interrupted: budget.is_interrupted(),
    })
}

impl Scope<'_> {
    /// How many builds each spread has.
    pub(super) fn sizes(&self) -> Vec<Option<u128>> {
        let rules = self.rules;
        let mut known = BTreeMap::new();
        let size = |&(spread, slots): &(Spread, usize)| {
            let barred: Vec<_> = (0..rules.techniques.len())
                .filter(|&id| !may_learn(rules, &spread, id).unwrap_or(false))
                .collect();
            *known
                .entry((slots, barred))
                .or_insert_with(|| Lists::new(self, &spread, slots).count())
        };
        self.spreads.iter().map(size).collect()
    }
}

fn explore<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    opponents: &[&Build],
    sizes: &[u128],
    budget: &mut Budget<'a>,
) -> Fallible<(Findings, BTreeMap<usize, Estimate>)> {
    let mut copies: BTreeMap<&Build, f64> = BTreeMap::new();
    opponents.iter().for_each(|&build| *copies.entry(build).or_default() += 1.0);
    let mut mix: Vec<(Build, f64)> =
        copies.into_iter().map(|(build, copies)| (build.clone(), copies)).collect();
    mix.sort_by(|a, b| b.1.total_cmp(&a.1));
    let opposition = Opposition::<S>::new(prepared, &mix, WINS_ONLY, budget.deadline)?;
    let search = Search { scope, opposition: &opposition };
    let out_of_budget = |budget: &Budget<'_>, _: &[Found]| budget.is_gone();
    if opponents.len() == 1 {
        let findings = search.run(Goal::Census, 0.0, budget, out_of_budget)?;
        let unfinished: Vec<usize> =
            (0..sizes.len()).filter(|&spread| !findings.is_finished[spread]).collect();
        let work = estimate::WORK / unfinished.len().max(1) as u64;
        let mut estimates = BTreeMap::new();
        for spread in unfinished {
            let known = findings.tallies[spread].wins as f64 / sizes[spread] as f64;
            estimates.extend(
                search
                    .estimate(spread, known, work, budget.effort.seed)?
                    .map(|estimate| (spread, estimate)),
            );
        }
        return Ok((findings, estimates));
    }
    // The better the best build known, the more of the exact search is cut away.
    let mut found: Vec<Found> = Vec::new();
    for _ in 0..4 {
        let starts: Vec<Build> = found.iter().map(|found| found.build.clone()).collect();
        found.append(&mut search.climb(&starts, &HashSet::new(), (32, 600), budget)?);
        keep_best(&mut found, SHOWN * 3, false);
        if budget.used() > 0.3 {
            break;
        }
    }
    let floor = found.first().map_or(0.0, |best| best.score) + 0.5;
    let mut findings =
        search.run(Goal::Best { floor, most: SHOWN, raises: true }, 0.0, budget, out_of_budget)?;
    for Found { build, score } in found {
        findings.best.push(Found { build: search.trimmed(&build, budget)?, score });
    }
    Ok((findings, BTreeMap::new()))
}
