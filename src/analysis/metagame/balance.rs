//! The equilibrium mix of a scope, or of some given builds.

use super::Metagame;
use super::margins::Margin;
use super::oracle::MARGIN;
use super::plan::{self, Certainty, Known, Rigour, Run, Verdict};
use super::pool::{Mix, Pool, ROOMY};
use crate::analysis::budget::{Budget, Effort, WORK_A_SECOND};
use crate::analysis::exact::Search;
use crate::analysis::failure::Fallible;
use crate::analysis::hunt::Ground;
use crate::analysis::opposition::{Opposition, ZERO_SUM, keep_best};
use crate::analysis::runner::longest_list;
use crate::analysis::scope::Scope;
use crate::analysis::starts::StartsRead;
use crate::battle::PreparedRules;
use crate::character::{Build, Spread};
use crate::compile::Compiled;
use crate::interpret::{Preparation, Shape, with_shape};
use crate::ir::DuelRules;

/// The default budget.
pub(crate) const WORK: u64 = 3_200_000_000;
/// What the exact search for margins may take, once the mix is found.
const MARGIN_WORK: u64 = 80_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Equilibrium {
    pub(crate) metagame: Metagame,
    pub(crate) certainty: Certainty,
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
    /// About how long a proof would take on one core, if there is none.
    pub(crate) proof_seconds: Option<f64>,
    pub(crate) was_interrupted: bool,
    /// The strong builds that were found, where a later search should start. The mix comes first.
    pub(crate) pool: Vec<Build>,
    pub(crate) starts: StartsRead,
    pub(crate) work: u64,
}

impl Equilibrium {
    pub(crate) fn is_proven(&self) -> bool {
        self.certainty == Certainty::Proven
    }

    pub(crate) fn has_passed_audit(&self) -> bool {
        self.certainty >= Certainty::Disputed
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.certainty >= Certainty::Settled
    }
}

/// How an equilibrium is to be found.
#[derive(Clone, Copy)]
pub(crate) struct Approach<'a> {
    /// Legal builds to start from, besides the user's. Those out of scope are ignored.
    pub(crate) seeds: &'a [Build],
    pub(crate) rigour: Rigour,
    /// The budget, unless there is a time limit.
    pub(crate) work: u64,
    /// What the exact search for margins may take, if they are wanted.
    pub(crate) margin_work: Option<u64>,
}

impl<'a> Approach<'a> {
    /// In full, without margins.
    pub(crate) fn from(seeds: &'a [Build]) -> Approach<'a> {
        Approach { seeds, rigour: Rigour::Full, work: WORK, margin_work: None }
    }
}

pub(crate) fn balance(compiled: &Compiled, effort: Effort<'_>) -> Fallible<Equilibrium> {
    equilibrium(
        compiled,
        effort,
        Approach { margin_work: Some(MARGIN_WORK), ..Approach::from(&[]) },
    )
}

pub(crate) fn equilibrium(
    compiled: &Compiled,
    effort: Effort<'_>,
    approach: Approach<'_>,
) -> Fallible<Equilibrium> {
    let scope = Scope::new(compiled, effort.narrowing)?;
    let prepared = PreparedRules::new(scope.rules, Preparation::Folded);
    let question = (compiled.fingerprint.clone(), effort.narrowing.clone());
    let answers = effort.starts.audited.iter().filter(|(asked, _)| *asked == question);
    let earlier = answers.map(|&(_, certainty)| certainty).max();
    let found = with_shape!(
        scope.rules,
        scope.longest_list(),
        equilibrium_of(&prepared, &scope, effort, (approach, earlier))
    );
    found.map_err(|failure| failure.under(&compiled.recipe))
}

fn equilibrium_of<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    effort: Effort<'a>,
    (approach, earlier): (Approach<'_>, Option<Certainty>),
) -> Fallible<Equilibrium> {
    let mut budget = Budget::new(effort, approach.work);
    let ground = Ground::new::<S>(prepared, scope, budget.deadline)?;
    let (given, starts) = effort.starts.read(scope);
    let own = approach.seeds.iter().filter(|seed| scope.contains(seed)).cloned();
    let seeds: Vec<Build> = own.chain(given).collect();
    let runs = effort.starts.runs.iter().filter_map(|run| Run::read(run, scope)).collect();
    let known = Known { seeds: &seeds, runs, earlier };
    let mut verdict = plan::solve::<S>(&ground, known, approach.rigour, &mut budget)?;
    let opposition = verdict.oracle.against(&verdict.finding.mix, &budget)?;
    let conqueror = |build| verdict.oracle.pool.conqueror_of(build).cloned();
    let conquerors: Vec<_> = opposition.builds().map(conqueror).collect();
    let mut metagame = Metagame::of(&opposition, &conquerors)?;
    let is_full = approach.rigour == Rigour::Full;
    let is_proven = verdict.certainty == Certainty::Proven;
    if is_proven {
        // The archive was last scored against an earlier mix.
        verdict.oracle.challenge(&mut verdict.finding, Vec::new(), &mut budget)?;
    }
    if is_full {
        verdict.widen_ranges(&mut metagame, &mut budget)?;
    }
    let pool = strong_builds(&verdict);
    let mut margins = Vec::new();
    if let Some(work) = approach.margin_work {
        budget.allow_only(work);
        let mut known = verdict.oracle.archive.members(1.0);
        known.extend(verdict.finding.challengers.iter().cloned());
        known.extend(verdict.oracle.pool.scored(&verdict.finding.mix));
        keep_best(&mut known, usize::MAX, false);
        let search = Search { scope, opposition: &opposition };
        let is_small = is_proven || matches!(approach.rigour, Rigour::Close(_));
        margins = search.margins(&metagame, &known, (is_proven, is_small), None, &mut budget)?;
    }
    let Verdict { finding, certainty, proof_cost, .. } = verdict;
    let sizes = if is_full { scope.sizes() } else { vec![None] };
    let total = |counted: &dyn Fn(usize) -> bool| {
        (0..sizes.len())
            .filter(|&index| counted(index))
            .try_fold(0_u128, |sum, index| sum.checked_add(sizes[index]?))
    };
    let exploiter = finding.challengers.into_iter().next().filter(|best| best.score > MARGIN);
    Ok(Equilibrium {
        metagame,
        certainty,
        margins,
        exploitability: exploiter.as_ref().map_or(0.0, |best| best.score),
        exploiter: exploiter.map(|best| best.build),
        builds: total(&|_| true),
        searched: total(&|index| finding.searched[index]),
        spreads: scope.spreads.iter().map(|&(spread, _)| spread).zip(finding.searched).collect(),
        proof_seconds: proof_cost.filter(|_| !is_proven).map(|cost| (cost / WORK_A_SECOND).ceil()),
        was_interrupted: budget.is_interrupted(),
        pool,
        starts,
        work: budget.spent(),
    })
}

/// The mix, what beats it, and what comes nearest to that.
fn strong_builds<S: Shape>(Verdict { oracle, finding, .. }: &Verdict<'_, S>) -> Vec<Build> {
    let mut builds = oracle.pool.strongest(&finding.mix, f64::MIN);
    let outsiders = finding.challengers.iter().filter(|found| found.score > MARGIN);
    let outsiders = outsiders.filter(|found| !oracle.pool.known.contains(&found.build));
    let after_mix = finding.mix.len();
    builds.splice(after_mix..after_mix, outsiders.map(|found| found.build.clone()));
    builds.truncate(ROOMY.max(after_mix));
    builds
}

/// The metagame when only these builds may be played, and whether there was time to finish it.
pub(crate) fn balance_among(
    rules: &DuelRules,
    builds: &[&Build],
    effort: Effort<'_>,
) -> Fallible<(Metagame, bool)> {
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    let mut budget = Budget::new(effort, u64::MAX);
    let metagame =
        with_shape!(rules, longest_list(builds), solve_among(&prepared, builds, &mut budget))?;
    Ok((metagame, !budget.is_gone()))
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
        if newcomers.is_empty() || budget.is_gone() && !mix.is_empty() {
            return Metagame::of(&opposition, &[]);
        }
        pool.admit(std::mem::take(&mut newcomers), budget)?;
        budget.effort.supervisor.go_on(1.0)?;
        mix = pool.solve(!budget.is_gone(), budget)?;
    }
}

/// One of the independent runs of a [`balance`], for a caller that makes them side by side and
/// hands them to it. `None` if it will have no use for them, since a proof is within its budget.
/// The `effort` is that of the whole search.
#[cfg(any(test, feature = "page"))]
pub(crate) fn independent_run(
    compiled: &Compiled,
    index: usize,
    effort: Effort<'_>,
) -> Fallible<Option<crate::analysis::starts::SpeltRun>> {
    fn run<S: Shape>(scope: &Scope<'_>, index: usize, effort: Effort<'_>) -> Fallible<Option<Run>> {
        let prepared = PreparedRules::new(scope.rules, Preparation::Folded);
        let mut budget = Budget::new(effort, WORK);
        let ground = Ground::new::<S>(&prepared, scope, budget.deadline)?;
        plan::run_unless_provable::<S>(&ground, index, &mut budget)
    }
    let scope = Scope::new(compiled, effort.narrowing)?;
    let run = with_shape!(scope.rules, scope.longest_list(), run(&scope, index, effort))?;
    Ok(run.map(|run| run.spell(scope.rules)))
}
