//! What beats a build, or does best against several.

use std::collections::BTreeMap;

use super::budget::{Budget, Effort, WORK_A_SECOND};
use super::exact::estimate::{self, Estimate};
use super::exact::{Findings, Goal, Lists, Search, WinCount, too_many_to_count};
use super::failure::{Fallible, unless_stopped};
use super::hunt::{Depth, Ground};
use super::opposition::{Found, Opposition, WINS_ONLY, keep_best};
use super::runner::longest_list;
use super::scope::{Scope, random};
use super::starts::StartsRead;
use super::usage::Usage;
use super::victory::WayOfWinning;
use crate::battle::PreparedRules;
use crate::character::{Build, Spread, may_learn};
use crate::compile::Compiled;
use crate::diagnostic::problem;
use crate::interpret::{Preparation, Shape, with_shape};

const WORK: u64 = 900_000_000;
/// The share of the budget that hunts may take, when the exact search could not finish.
const HUNTING: f64 = 0.8;
/// A census that ends within this share of the budget needs no hunt to fall back on.
const SHORT_CENSUS: f64 = 0.05;
const SHOWN: usize = 10;

#[derive(Debug)]
pub(crate) struct Counters {
    pub(crate) opponents: usize,
    /// In the order of their stats.
    pub(crate) spreads: Vec<SpreadCount>,
    pub(crate) counters: Vec<Winner>,
    pub(crate) starts: StartsRead,
    /// About how long the exact search would take on one core, if it was not finished.
    pub(crate) proof_seconds: Option<f64>,
    pub(crate) was_interrupted: bool,
}

/// A build that beats some of the opponents.
#[derive(Debug)]
pub(crate) struct Winner {
    pub(crate) build: Build,
    /// Against each: 1, 0 or -1.
    pub(crate) results: Vec<i8>,
    pub(crate) way: Option<WayOfWinning>,
}

impl Winner {
    /// The places of the opponents against whom it has this result.
    pub(crate) fn with_result(&self, score: i8) -> impl Iterator<Item = usize> {
        (0..self.results.len()).filter(move |&opponent| self.results[opponent] == score)
    }

    pub(crate) fn wins(&self) -> usize {
        self.with_result(1).count()
    }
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
    let scope = Scope::asking_for_use(compiled, effort.narrowing)?;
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
    let (given, starts) = effort.starts.read(&scope);
    let Explored { findings, estimates, cost } = with_shape!(
        scope.rules,
        longest,
        explore(&prepared, &scope, (opponents, &given), &sizes, &mut budget)
    )?;
    let count = |(index, tally): (usize, &WinCount)| SpreadCount {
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
    let as_written = PreparedRules::new(scope.rules, Preparation::AsWritten);
    let winner = |Found { build, .. }| {
        let usage = Usage::unhurried(&prepared, &build, opponents)?;
        let evenly = opponents.iter().map(|&opponent| (opponent, 1.0));
        let way = WayOfWinning::of(&as_written, &build, &usage, evenly);
        Ok(Winner { build, results: usage.bouts.iter().map(|bout| bout.score).collect(), way })
    };
    let counters = best.into_iter().map(winner).collect::<Fallible<_>>()?;
    Ok(Counters {
        opponents: opponents.len(),
        spreads,
        counters,
        starts,
        proof_seconds: cost.map(|cost| (cost / WORK_A_SECOND).ceil()),
        was_interrupted: budget.is_interrupted(),
    })
}

impl Scope<'_> {
    /// How many builds each spread has.
    pub(crate) fn sizes(&self) -> Vec<Option<u128>> {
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

/// Those that activate what the scope wants. A hunt knows only that it must be held, so each of
/// the others is tried again with it at the head of its list.
fn putting_to_use<S: Shape>(
    finds: Vec<Found>,
    Search { scope, opposition }: &Search<'_, S>,
    budget: &mut Budget<'_>,
) -> Fallible<Vec<Found>> {
    if scope.to_activate == 0 {
        return Ok(finds);
    }
    let led_by_it = |found: &Found| {
        let mut build = found.build.clone();
        build.list.sort_by_key(|&technique| scope.answers[technique] & scope.to_activate == 0);
        build
    };
    let reordered = opposition.above(&Vec::from_iter(finds.iter().map(led_by_it)), 0.5, budget)?;
    let mut kept = Vec::new();
    for found in finds.into_iter().chain(reordered) {
        let usage = Usage::of(&found.build, opposition, budget.deadline);
        let Some(usage) = unless_stopped(usage)? else { break };
        let answers = scope.answers_of(&usage.activated(&found.build).list);
        kept.extend((scope.to_activate & !answers == 0).then_some(found));
    }
    Ok(kept)
}

struct Explored {
    findings: Findings,
    /// By unfinished spread.
    estimates: BTreeMap<usize, Estimate>,
    /// Of the whole exact search, if it was not finished.
    cost: Option<f64>,
}

fn explore<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    (opponents, starts): (&[&Build], &[Build]),
    sizes: &[u128],
    budget: &mut Budget<'a>,
) -> Fallible<Explored> {
    let mut copies: BTreeMap<&Build, f64> = BTreeMap::new();
    opponents.iter().for_each(|&build| *copies.entry(build).or_default() += 1.0);
    let mut mix: Vec<(Build, f64)> =
        copies.into_iter().map(|(build, copies)| (build.clone(), copies)).collect();
    mix.sort_by(|a, b| b.1.total_cmp(&a.1));
    let opposition = Opposition::<S>::new(prepared, &mix, WINS_ONLY, budget.deadline)?;
    let search = Search { scope, opposition: &opposition };
    let ground = Ground::new::<S>(prepared, scope, budget.deadline)?;
    let mut rng = random(budget.effort.seed, 0);
    let mut found = putting_to_use(opposition.above(starts, 0.5, budget)?, &search, budget)?;
    let mut hunt = |found: &mut Vec<Found>, depth, budget: &mut Budget<'_>| {
        keep_best(found, SHOWN * 3, false);
        let hints: Vec<Build> = found.iter().map(|found| found.build.clone()).collect();
        let finds = ground.hunt(&opposition, (depth, &hints), &mut rng, budget)?.finds;
        found.extend(putting_to_use(finds, &search, budget)?);
        keep_best(found, SHOWN * 3, false);
        Fallible::Ok(found.first().map_or(0.0, |best| best.score))
    };
    let goal_above = |best: f64| Goal::Best { floor: best + 0.5, most: SHOWN, raises: true };
    let mut goal = Goal::Census;
    let mut cost = None;
    // A census gives lower bounds however far it gets, but a better build is found only by hunting.
    let mut has_hunted = opponents.len() > 1;
    if has_hunted {
        // The better the best build known, the more of the exact search is cut away.
        goal = goal_above(hunt(&mut found, Depth::QUICK, budget)?);
        cost = search.cost(&goal, budget)?;
        while cost.is_some_and(|cost| cost > budget.work_left()) && budget.used() < HUNTING {
            let before = found.first().map_or(0.0, |best| best.score);
            let best = hunt(&mut found, Depth::FAIR, budget)?;
            if best > before + 0.5 {
                goal = goal_above(best);
                cost = search.cost(&goal, budget)?.or(cost);
            }
        }
    }
    let mut findings = search.run(goal.clone(), 0.0, budget, |budget, _| {
        if budget.used() >= SHORT_CENSUS && !std::mem::replace(&mut has_hunted, true) {
            hunt(&mut found, Depth::QUICK, budget)?;
        }
        Ok(budget.is_gone())
    })?;
    let unfinished: Vec<usize> =
        (0..sizes.len()).filter(|&spread| !findings.is_finished[spread]).collect();
    let mut estimates = BTreeMap::new();
    if opponents.len() > 1 || !unfinished.is_empty() {
        findings.best.append(&mut found);
    }
    if opponents.len() == 1 && !unfinished.is_empty() {
        cost = search.cost(&goal, budget)?;
        let work = estimate::WORK / unfinished.len() as u64;
        // A sample counts every win, whatever is activated in it.
        for &spread in unfinished.iter().filter(|_| scope.to_activate == 0) {
            let known = findings.tallies[spread].wins as f64 / sizes[spread] as f64;
            let estimate = search.estimate(spread, known, work, budget.effort.seed)?;
            estimates.extend(estimate.map(|estimate| (spread, estimate)));
        }
    }
    // A sample of a tree usually falls short, and it has already outlasted the budget.
    let cost =
        cost.filter(|_| !unfinished.is_empty()).map(|cost| 2.0 * cost.max(budget.spent() as f64));
    Ok(Explored { findings, estimates, cost })
}
