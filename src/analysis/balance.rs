//! The equilibrium mix, by double oracle: solve the game on a pool of builds, look for builds
//! that beat its mix, add them, and repeat until the exact search finds none.

use super::budget::{Budget, Effort};
use super::failure::Fallible;
use super::metagame::{Metagame, trimmed};
use super::opposition::{Found, Opposition, ZERO_SUM, keep_best};
use super::pool::{Mix, Pool};
use super::runner::longest_list;
use super::scope::{Scope, random};
use super::search::{Goal, Search};
use crate::battle::PreparedRules;
use crate::character::{Build, Spread};
use crate::compile::Compiled;
use crate::host::Supervisor;

use crate::interpret::{Preparation, Shape, with_shape};
use crate::ir::DuelRules;

/// A mix is an equilibrium when nothing scores more than this against it.
const MARGIN: f64 = 1e-6;
/// The default budget; a scope small enough to prove gets several times as much.
pub(super) const WORK: u64 = 700_000_000;
const PROVABLE_BUILDS: u128 = 50_000_000;
/// The share of the budget kept for judging the last mix.
const RESERVE: f64 = 0.15;

#[derive(Debug)]
pub(crate) struct Equilibrium {
    pub(crate) metagame: Metagame,
    /// The best score against the mix of any build found, and that build if it is above 0.
    pub(crate) exploitability: f64,
    pub(crate) exploiter: Option<Build>,
    /// Each spread in scope, and whether the exact search covered all its builds for this mix.
    pub(crate) spreads: Vec<(Spread, bool)>,
    /// How many builds are in scope, and how many the exact search covered.
    pub(crate) builds: Option<u128>,
    pub(crate) searched: Option<u128>,
    pub(crate) was_interrupted: bool,
    /// Where a search under similar rules should start.
    pub(super) pool: Vec<Build>,
}

impl Equilibrium {
    pub(crate) fn is_proven(&self) -> bool {
        self.exploitability <= MARGIN && self.spreads.iter().all(|&(_, searched)| searched)
    }
}

pub(crate) fn balance(compiled: &Compiled, effort: Effort<'_>) -> Fallible<Equilibrium> {
    balance_from(compiled, effort, &[], WORK)
}

/// `seeds` must be legal builds; those out of scope are ignored.
pub(super) fn balance_from(
    compiled: &Compiled,
    effort: Effort<'_>,
    seeds: &[Build],
    work: u64,
) -> Fallible<Equilibrium> {
    let scope = Scope::new(compiled, effort.condition)?;
    let prepared = PreparedRules::new(scope.rules, Preparation::Folded);
    let sizes = scope.sizes();
    let total = |counted: &dyn Fn(usize) -> bool| {
        (0..sizes.len())
            .filter(|&index| counted(index))
            .try_fold(0_u128, |sum, index| sum.checked_add(sizes[index]?))
    };
    let builds = total(&|_| true);
    let mut budget = Budget::new(
        effort,
        if builds.is_some_and(|builds| builds <= PROVABLE_BUILDS) { work * 4 } else { work },
    );
    let verdict = with_shape!(
        scope.rules,
        scope.longest_list(),
        double_oracle(&prepared, &scope, seeds, &mut budget)
    );
    let verdict = verdict.map_err(|failure| failure.under(&compiled.recipe))?;
    let exploiter = verdict.best.filter(|best| best.score > MARGIN);
    Ok(Equilibrium {
        metagame: Metagame::of(&prepared, &verdict.mix, &verdict.conquerors)?,
        exploitability: exploiter.as_ref().map_or(0.0, |best| best.score),
        exploiter: exploiter.map(|best| best.build),
        builds,
        searched: total(&|index| verdict.searched[index]),
        spreads: scope.spreads.iter().map(|&(spread, _)| spread).zip(verdict.searched).collect(),
        was_interrupted: budget.is_interrupted(),
        pool: verdict.pool,
    })
}

struct Verdict {
    mix: Mix,
    /// For each build of the mix, one of the pool that beats it.
    conquerors: Vec<Option<Build>>,
    best: Option<Found>,
    searched: Vec<bool>,
    pool: Vec<Build>,
}

/// How hard a round looks for builds that beat the mix. Each is tried when the one before fails.
#[derive(Clone, Copy, PartialEq)]
enum Oracle {
    /// A short climb against a rough mix.
    Quick,
    /// A long climb against the exact mix.
    Thorough,
    /// The same, and then the exact search.
    Exact,
}

fn double_oracle<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    seeds: &[Build],
    budget: &mut Budget<'a>,
) -> Fallible<Verdict> {
    let mut pool = Pool::<S>::new(prepared);
    let mut rng = random(budget.effort.seed, u64::MAX);
    let openers =
        (0..64).map(|index| scope.random_build(index * scope.spreads.len() / 64, &mut rng));
    pool.admit(
        seeds.iter().filter(|seed| scope.slots_of(&seed.stats).is_some()).cloned().chain(openers),
        budget,
    )?;
    let mut oracle = Oracle::Quick;
    loop {
        let is_last = budget.used() >= 1.0 - RESERVE;
        oracle = if is_last { Oracle::Exact } else { oracle };
        let mix = pool.solve(oracle != Oracle::Quick, budget)?;
        let opposition = Opposition::<S>::new(prepared, &mix, ZERO_SUM, budget.deadline)?;
        let search = Search { scope, opposition: &opposition };
        let starts: Vec<Build> = mix.iter().map(|(build, _)| build.clone()).collect();
        let length = (40 * scope.longest_list().clamp(1, 10)) as u32;
        let mut found = search.climb(
            &starts,
            &pool.known,
            if oracle == Oracle::Quick { (32, length) } else { (64, length * 2) },
            budget,
        )?;
        keep_best(&mut found, 64, true);
        let best_score = |found: &[Found]| found.first().map_or(0.0, |best| best.score.max(0.0));
        if oracle == Oracle::Exact && (is_last || best_score(&found) <= MARGIN) {
            // Builds that come close are kept too: they are the likeliest to beat the next mix.
            let floor = if is_last { best_score(&found).max(MARGIN) } else { -0.01 };
            let patience = budget.spent() * 2;
            let stop = |budget: &Budget<'_>, found: &[Found]| {
                budget.is_gone()
                    || !is_last
                        && best_score(found) > MARGIN
                        && (budget.spent() > patience || budget.used() >= 1.0 - RESERVE)
            };
            let mut findings =
                search.run(Goal::Best { floor, most: 300, raises: false }, budget, stop)?;
            found.append(&mut findings.best);
            keep_best(&mut found, 300, true);
            if is_last || budget.is_gone() || best_score(&found) <= MARGIN {
                let searched = findings.tallies.iter().map(|tally| tally.is_complete).collect();
                return Ok(Verdict {
                    conquerors: mix
                        .iter()
                        .map(|(build, _)| pool.conqueror_of(build).cloned())
                        .collect(),
                    mix,
                    best: found.into_iter().next(),
                    searched,
                    pool: pool.builds().cloned().collect(),
                });
            }
        }
        budget.exploitability = Some(best_score(&found));
        oracle = match (oracle, best_score(&found)) {
            (_, 0.02..) => Oracle::Quick,
            (Oracle::Quick, _) => Oracle::Thorough,
            _ => Oracle::Exact,
        };
        found.retain(|found| found.score > -0.03);
        let against: Vec<&Build> =
            starts.iter().chain(found.iter().map(|found| &found.build).take(16)).collect();
        let mut newcomers = Vec::new();
        for found in &found {
            newcomers.push(trimmed(prepared, &found.build, &against, budget)?);
        }
        pool.admit(newcomers, budget)?;
    }
}

/// The metagame when only these builds may be played.
pub(super) fn balance_among(
    rules: &DuelRules,
    builds: &[&Build],
    supervisor: &dyn Supervisor,
) -> Fallible<Metagame> {
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    let mut budget =
        Budget::new(Effort { condition: None, seed: 0, time: None, supervisor }, u64::MAX);
    let mix =
        with_shape!(rules, longest_list(builds), solve_among(&prepared, builds, &mut budget))?;
    Metagame::of(&prepared, &mix, &[])
}

fn solve_among<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    builds: &[&Build],
    budget: &mut Budget<'a>,
) -> Fallible<Mix> {
    let mut pool = Pool::<S>::new(prepared);
    let mut newcomers: Vec<Build> = builds.iter().take(200).map(|&build| build.clone()).collect();
    let mut mix = Mix::new();
    while !newcomers.is_empty() {
        pool.admit(newcomers, budget)?;
        budget.effort.supervisor.go_on(1.0)?;
        mix = pool.solve(true, budget)?;
        let opposition = Opposition::<S>::new(prepared, &mix, ZERO_SUM, budget.deadline)?;
        let order: Vec<u32> = (0..mix.len() as u32).collect();
        let mut found = Vec::new();
        for &build in builds.iter().filter(|build| !pool.known.contains(build)) {
            let score = opposition.score(build, &order, 1.0, 0.0)?.score;
            found.push(Found { build: build.clone(), score });
        }
        found.retain(|found| found.score > MARGIN);
        keep_best(&mut found, 100, true);
        newcomers = found.into_iter().map(|found| found.build).collect();
    }
    Ok(mix)
}
