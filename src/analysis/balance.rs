//! The equilibrium mix, by double oracle: solve the game on a pool of builds, look for builds
//! that beat its mix, add them, and repeat until the exact search finds none.

use super::budget::{BATTLE, Budget, Effort};
use super::field::{Failed, Found, Opposition, keep_best, longest_list};
use super::metagame::{Metagame, trimmed};
use super::pool::{Mix, Pool};
use super::scope::{Scope, random};
use super::search::{Goal, Search};
use crate::battle::Armory;
use crate::character::{Build, Spread};
use crate::compile::Compiled;
use crate::diagnostic::Error;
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

pub(crate) fn balance(compiled: &Compiled, effort: Effort<'_>) -> Result<Equilibrium, Error> {
    balance_from(compiled, effort, &[], WORK)
}

/// `seeds` must be legal builds; those out of scope are ignored.
pub(super) fn balance_from(
    compiled: &Compiled,
    effort: Effort<'_>,
    seeds: &[Build],
    work: u64,
) -> Result<Equilibrium, Error> {
    let scope = Scope::new(compiled, effort.condition)?;
    let armory = Armory::new(scope.rules, Preparation::Folded);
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
        double_oracle(&armory, &scope, seeds, &mut budget)
    );
    let verdict = verdict.map_err(|failure| compiled.recipe.with_repeat(failure))?;
    let exploiter = verdict.best.filter(|best| best.score > MARGIN);
    Ok(Equilibrium {
        metagame: Metagame::of(&armory, &verdict.mix, &verdict.pool)?,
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
    armory: &'a Armory<'a>,
    scope: &'a Scope<'a>,
    seeds: &[Build],
    budget: &mut Budget<'_>,
) -> Result<Verdict, Failed> {
    let mut pool = Pool::<S>::new(armory);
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
        let opposition = Opposition::<S>::new(armory, &mix, Opposition::<S>::ZERO_SUM)?;
        let search = Search { armory, scope, opposition: &opposition };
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
                budget.used() >= 1.0
                    || !is_last
                        && best_score(found) > MARGIN
                        && (budget.spent() > patience || budget.used() >= 1.0 - RESERVE)
            };
            let mut harvest =
                search.run(Goal::Best { floor, most: 300, raises: false }, budget, stop)?;
            found.append(&mut harvest.best);
            keep_best(&mut found, 300, true);
            if is_last || budget.used() >= 1.0 || best_score(&found) <= MARGIN {
                let searched = harvest.tallies.iter().map(|tally| tally.is_complete).collect();
                return Ok(Verdict {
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
        budget.spend(BATTLE * 2 * (found.len() * against.len()) as u64);
        let newcomers =
            found.iter().map(|found| trimmed(armory, &found.build, against.iter().copied()));
        pool.admit(newcomers.collect::<Result<Vec<_>, _>>()?, budget)?;
    }
}

/// The metagame when only these builds may be played.
pub(super) fn balance_among(rules: &DuelRules, builds: &[&Build]) -> Result<Metagame, Failed> {
    let armory = Armory::new(rules, Preparation::Folded);
    let mix =
        with_shape!(rules, longest_list(builds.iter().copied()), solve_among(&armory, builds))?;
    Metagame::of(&armory, &mix, &[])
}

fn solve_among<'a, S: Shape>(armory: &'a Armory<'a>, builds: &[&Build]) -> Result<Mix, Failed> {
    let (mut pool, mut budget) = (Pool::<S>::new(armory), Budget::new(Effort::default(), WORK));
    let mut newcomers: Vec<Build> = builds.iter().take(200).map(|&build| build.clone()).collect();
    let mut mix = Mix::new();
    while !newcomers.is_empty() {
        pool.admit(newcomers, &mut budget)?;
        mix = pool.solve(true, &mut budget)?;
        let opposition = Opposition::<S>::new(armory, &mix, Opposition::<S>::ZERO_SUM)?;
        let order: Vec<u32> = (0..mix.len() as u32).collect();
        let mut found = Vec::new();
        for &build in builds.iter().filter(|build| !pool.known.contains(build)) {
            found.push(Found {
                build: build.clone(),
                score: opposition.score(armory, build, &order, 1.0, 0.0)?.score,
            });
        }
        found.retain(|found| found.score > MARGIN);
        keep_best(&mut found, 100, true);
        newcomers = found.into_iter().map(|found| found.build).collect();
    }
    Ok(mix)
}
