//! The equilibrium mix of a scope, or of some given builds.

use super::budget::{Budget, Effort};
use super::failure::Fallible;
use super::margins::Margin;
use super::metagame::Metagame;
use super::opposition::{Opposition, ZERO_SUM, keep_best};
use super::oracle::{self, MARGIN, Rigour};
use super::pool::{Mix, Pool};
use super::runner::longest_list;
use super::scope::{Narrowing, Scope};
use super::search::Search;
use crate::battle::PreparedRules;
use crate::character::{Build, Spread};
use crate::compile::Compiled;
use crate::host::Supervisor;
use crate::interpret::{Preparation, Shape, with_shape};
use crate::ir::DuelRules;

/// The default budget.
const WORK: u64 = 2_000_000_000;
/// What the margins may take, once the mix is found.
const MARGIN_WORK: u64 = 60_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Equilibrium {
    pub(crate) metagame: Metagame,
    /// By technique, if they were asked for.
    pub(crate) margins: Vec<Margin>,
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
    pub(super) work: u64,
}

impl Equilibrium {
    pub(crate) fn is_proven(&self) -> bool {
        self.exploitability <= MARGIN && self.spreads.iter().all(|&(_, searched)| searched)
    }
}

/// How an equilibrium is to be found.
#[derive(Clone, Copy)]
pub(super) struct Approach<'a> {
    /// Legal builds to start from. Those out of scope are ignored.
    pub(super) seeds: &'a [Build],
    pub(super) rigour: Rigour,
    /// What the margins may take, if they are wanted.
    pub(super) margin_work: Option<u64>,
}

impl<'a> Approach<'a> {
    /// A proof, without margins.
    pub(super) fn from(seeds: &'a [Build]) -> Approach<'a> {
        Approach { seeds, rigour: Rigour::Proof, margin_work: None }
    }
}

pub(crate) fn balance(compiled: &Compiled, effort: Effort<'_>) -> Fallible<Equilibrium> {
    equilibrium(
        compiled,
        effort,
        Approach { margin_work: Some(MARGIN_WORK), ..Approach::from(&[]) },
    )
}

pub(super) fn equilibrium(
    compiled: &Compiled,
    effort: Effort<'_>,
    approach: Approach<'_>,
) -> Fallible<Equilibrium> {
    let scope = Scope::new(compiled, effort.narrowing)?;
    let prepared = PreparedRules::new(scope.rules, Preparation::Folded);
    let found = with_shape!(
        scope.rules,
        scope.longest_list(),
        equilibrium_of(&prepared, &scope, effort, approach)
    );
    found.map_err(|failure| failure.under(&compiled.recipe))
}

fn equilibrium_of<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    effort: Effort<'a>,
    approach: Approach<'_>,
) -> Fallible<Equilibrium> {
    let mut budget = Budget::new(effort, WORK);
    let verdict =
        oracle::solve::<S>(prepared, scope, approach.seeds, approach.rigour, &mut budget)?;
    let opposition = Opposition::<S>::new(prepared, &verdict.mix, ZERO_SUM, budget.deadline)?;
    let sizes = if approach.rigour == Rigour::Proof { scope.sizes() } else { vec![None] };
    let total = |counted: &dyn Fn(usize) -> bool| {
        (0..sizes.len())
            .filter(|&index| counted(index))
            .try_fold(0_u128, |sum, index| sum.checked_add(sizes[index]?))
    };
    let exploiter = verdict.best.filter(|best| best.score > MARGIN);
    let mut equilibrium = Equilibrium {
        metagame: Metagame::of(&opposition, &verdict.conquerors)?,
        margins: Vec::new(),
        exploitability: exploiter.as_ref().map_or(0.0, |best| best.score),
        exploiter: exploiter.map(|best| best.build),
        builds: total(&|_| true),
        searched: total(&|index| verdict.searched[index]),
        spreads: scope.spreads.iter().map(|&(spread, _)| spread).zip(verdict.searched).collect(),
        was_interrupted: budget.is_interrupted(),
        pool: verdict.pool,
        work: budget.spent(),
    };
    if let Some(work) = approach.margin_work {
        budget.allow_only(work);
        let search = Search { scope, opposition: &opposition };
        equilibrium.margins = search.margins(
            &equilibrium.metagame,
            &equilibrium.pool,
            equilibrium.is_proven(),
            &mut budget,
        )?;
        equilibrium.work = budget.spent();
    }
    Ok(equilibrium)
}

/// The metagame when only these builds may be played.
pub(super) fn balance_among(
    rules: &DuelRules,
    builds: &[&Build],
    supervisor: &dyn Supervisor,
) -> Fallible<Metagame> {
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    let narrowing = &Narrowing::default();
    let mut budget = Budget::new(Effort { narrowing, seed: 0, time: None, supervisor }, u64::MAX);
    with_shape!(rules, longest_list(builds), solve_among(&prepared, builds, &mut budget))
}

fn solve_among<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    builds: &[&Build],
    budget: &mut Budget<'a>,
) -> Fallible<Metagame> {
    let mut pool = Pool::<S>::new(prepared);
    let mut newcomers: Vec<Build> = builds.iter().take(200).map(|&build| build.clone()).collect();
    let mut mix = Mix::new();
    loop {
        let opposition = Opposition::<S>::new(prepared, &mix, ZERO_SUM, budget.deadline)?;
        if !mix.is_empty() {
            let outsiders = builds.iter().filter(|build| !pool.known.contains(build));
            let outsiders: Vec<Build> = outsiders.map(|&build| build.clone()).collect();
            let mut found = opposition.above(&outsiders, MARGIN, budget)?;
            budget.effort.supervisor.go_on(1.0)?;
            keep_best(&mut found, 100, true);
            newcomers = found.into_iter().map(|found| found.build).collect();
        }
        if newcomers.is_empty() {
            return Metagame::of(&opposition, &[]);
        }
        pool.admit(std::mem::take(&mut newcomers), budget)?;
        budget.effort.supervisor.go_on(1.0)?;
        mix = pool.solve(true, budget)?;
    }
}
