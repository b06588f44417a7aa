//! Where the budget of a search for the equilibrium goes, and how sure its result is.
//!
//! A rough mix comes first, and with it an estimate of what a proof would cost. If that fits, the
//! mix is proven. Otherwise several runs search independently, one more goes on from all that they
//! found, and audits try to beat its mix.

use super::oracle::{Finding, MARGIN, Oracle, Until};
use super::pool::Mix;
use crate::analysis::budget::Budget;
use crate::analysis::failure::Fallible;
use crate::analysis::hunt::Ground;
use crate::analysis::scope::Scope;
use crate::analysis::starts::SpeltRun;
use crate::character::Build;
use crate::interpret::Shape;

/// A mix is settled only if no audit scores more than this against it.
pub(crate) const SETTLED: f64 = 0.05;
/// While there is budget, a mix that an audit beats by more than this is improved.
const AIM: f64 = 0.02;
/// A run agrees with a mix if its own scores at least this against it.
const AGREEMENT: f64 = -0.05;

const RUNS: usize = 4;
/// The shares of the budget for the rough mix, and for each independent run.
const OPENING: Until = Until { score: 0.1, used: 0.05 };
const RUN_SHARE: f64 = 0.07;
/// A proof is given up here, so that an audit can still be made.
const PROVING_ENDS: f64 = 0.7;
/// The last audit begins about here.
const SEARCHING_ENDS: f64 = 0.8;
/// A proof takes about this many times the estimate for one exact search: most searches find
/// something, and a sample of a tree usually misses its largest branches.
const PASSES: f64 = 8.0;
/// How many hunts in a row must find little before an independent run ends.
const PATIENCE: usize = 2;

/// How sure the answer must be.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rigour {
    /// The archive finds nothing that scores more than this.
    Rough(f64),
    /// Nor does a quick exact search.
    Close(f64),
    /// As sure as the budget allows.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Certainty {
    /// No audit of fair strength was finished.
    Unaudited,
    /// A build is known to score more than [`SETTLED`].
    Beaten,
    /// Nothing found beats it, but most independent runs ended somewhere else.
    Disputed,
    Settled,
    Proven,
}

/// What an independent run ends with.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) mix: Mix,
    pub(crate) pool: Vec<Build>,
}

/// What a search has been handed.
pub(crate) struct Known<'a> {
    /// In scope.
    pub(crate) seeds: &'a [Build],
    /// Any that were made elsewhere.
    pub(crate) runs: Vec<Run>,
    /// If the seeds' mix has passed an audit before, under these very rules, what the independent
    /// runs made of it. That still stands if it passes another.
    pub(crate) earlier: Option<Certainty>,
}

pub(crate) struct Verdict<'a, S: Shape> {
    pub(crate) oracle: Oracle<'a, S>,
    pub(crate) finding: Finding,
    pub(crate) certainty: Certainty,
    /// The work that a proof would take, if it was estimated.
    pub(crate) proof_cost: Option<f64>,
    /// The mixes of the independent runs; of a settled one, those that agree.
    pub(crate) other_mixes: Vec<Mix>,
}

/// The rough mix with which an independent run begins.
fn open_run<'a, S: Shape>(
    ground: &'a Ground<'a>,
    index: usize,
    budget: &mut Budget<'a>,
) -> Fallible<(Oracle<'a, S>, Finding)> {
    let used = budget.used() + OPENING.used;
    let mut oracle = Oracle::new(ground, &[], 1 + index as u64, budget)?;
    let finding = oracle.approach(Until { used, ..OPENING }, budget)?;
    Ok((oracle, finding))
}

/// Searches until the budget is `used` so far, or little is left to find.
fn finish_run<'a, S: Shape>(
    mut oracle: Oracle<'a, S>,
    (used, patience): (f64, usize),
    budget: &mut Budget<'a>,
) -> Fallible<Run> {
    oracle.search_widely(Until { score: SETTLED, used }, patience, budget)?;
    let mix = oracle.solve(false, budget)?.mix;
    Ok(Run { pool: oracle.pool.strongest(&mix, -SETTLED), mix })
}

#[cfg(any(test, feature = "page"))]
pub(crate) fn run_unless_provable<'a, S: Shape>(
    ground: &'a Ground<'a>,
    index: usize,
    budget: &mut Budget<'a>,
) -> Fallible<Option<Run>> {
    let (oracle, finding) = open_run::<S>(ground, index, budget)?;
    let pass = oracle.proof_cost(&finding.mix, budget)?;
    if pass.is_some_and(|pass| is_affordable(pass * PASSES, budget)) {
        return Ok(None);
    }
    finish_run(oracle, (budget.used() + RUN_SHARE, PATIENCE), budget).map(Some)
}

/// Whether the work would be done before a proof is given up.
fn is_affordable(work: f64, budget: &Budget<'_>) -> bool {
    let now = budget.used();
    now < PROVING_ENDS && work <= budget.work_left() * (PROVING_ENDS - now) / (1.0 - now)
}

pub(crate) fn solve<'a, S: Shape>(
    ground: &'a Ground<'a>,
    known: Known<'_>,
    rigour: Rigour,
    budget: &mut Budget<'a>,
) -> Fallible<Verdict<'a, S>> {
    let mut oracle = Oracle::new(ground, known.seeds, 0, budget)?;
    let finding = match rigour {
        Rigour::Rough(score) => oracle.approach(Until { score, used: 0.9 }, budget)?,
        Rigour::Close(score) => oracle.prove(Until { score, used: 0.9 }, budget)?,
        Rigour::Full => oracle.approach(OPENING, budget)?,
    };
    let certainty = Certainty::Unaudited;
    let mut verdict =
        Verdict { oracle, finding, certainty, proof_cost: None, other_mixes: Vec::new() };
    if rigour == Rigour::Full && !verdict.prove_if_affordable(budget)? {
        let seeds = known.seeds;
        verdict.settle(ground, known, budget)?;
        let audited = verdict.certainty;
        // A proof that is given up may still have found what the audits missed.
        if !verdict.prove_if_affordable(budget)? && verdict.certainty < audited {
            verdict.oracle.admit(&verdict.finding, budget)?;
            verdict.polish(ground, seeds, budget)?;
            verdict.certainty = verdict.certainty.min(audited);
        }
    }
    Ok(verdict)
}

impl<'a, S: Shape> Verdict<'a, S> {
    /// True if the mix is now proven. Otherwise it stays as it was.
    fn prove_if_affordable(&mut self, budget: &mut Budget<'a>) -> Fallible<bool> {
        let Some(pass) = self.oracle.proof_cost(&self.finding.mix, budget)? else {
            return Ok(false);
        };
        let cost = pass * PASSES;
        self.proof_cost = Some(cost);
        if !is_affordable(cost, budget) {
            return Ok(false);
        }
        let before = budget.spent();
        let finding = self.oracle.prove(Until { score: MARGIN, used: PROVING_ENDS }, budget)?;
        if finding.is_proven() {
            (self.finding, self.certainty) = (finding, Certainty::Proven);
            self.other_mixes.clear();
            return Ok(true);
        }
        self.proof_cost = Some(cost.max(2.0 * (budget.spent() - before) as f64));
        // What the attempt turned up may beat the mix that stays.
        let turned_up =
            self.oracle.pool.builds().chain(finding.challengers.iter().map(|found| &found.build));
        let turned_up: Vec<Build> = turned_up.cloned().collect();
        let opposition = self.oracle.against(&self.finding.mix, budget)?;
        self.finding.add(opposition.above(&turned_up, MARGIN, budget)?);
        if self.finding.best_score() > SETTLED {
            self.certainty = Certainty::Beaten;
        }
        Ok(false)
    }

    fn settle(
        &mut self,
        ground: &'a Ground<'a>,
        Known { seeds, mut runs, earlier }: Known<'_>,
        budget: &mut Budget<'a>,
    ) -> Fallible<()> {
        // The same budget would only make the same runs again.
        let stands = |earlier: &_| *earlier == Certainty::Settled || budget.effort.time.is_none();
        if let Some(earlier) = earlier.filter(stands) {
            self.audit(ground, (seeds, SETTLED), budget)?;
            if self.certainty == Certainty::Settled {
                self.certainty = earlier;
                return Ok(());
            }
            self.oracle.admit(&self.finding, budget)?;
        }
        let (mut wanted, mut pooled) = (RUNS, 0);
        loop {
            while runs.len() < wanted && budget.used() + 2.0 * RUN_SHARE < SEARCHING_ENDS {
                let scale = if runs.len() < RUNS { 1 } else { 2 };
                let used = budget.used() + RUN_SHARE * scale as f64;
                let (oracle, _) = open_run::<S>(ground, runs.len(), budget)?;
                runs.push(finish_run(oracle, (used, PATIENCE * scale), budget)?);
            }
            for run in &runs[pooled..] {
                self.oracle.pool.admit(run.pool.iter().cloned(), budget)?;
                self.oracle.solve(false, budget)?;
            }
            pooled = runs.len();
            self.polish(ground, seeds, budget)?;
            // If a run missed something that another found, all of them may have missed more.
            let do_all_agree = self.compare_with(&runs, budget)?;
            if do_all_agree || budget.used() + 3.0 * RUN_SHARE >= SEARCHING_ENDS {
                return Ok(());
            }
            wanted += RUNS;
        }
    }

    /// Improves the mix until an audit finds little, or the last one is due.
    fn polish(
        &mut self,
        ground: &'a Ground<'a>,
        seeds: &[Build],
        budget: &mut Budget<'a>,
    ) -> Fallible<()> {
        // After an interruption, only the mix that was challenged last may be reported.
        while !budget.is_gone() {
            self.oracle.search_widely(Until { score: AIM, used: SEARCHING_ENDS }, 1, budget)?;
            let is_last = budget.used() >= SEARCHING_ENDS - RUN_SHARE;
            self.audit(ground, (seeds, if is_last { f64::MAX } else { AIM }), budget)?;
            if is_last || self.finding.best_score() <= AIM || budget.used() >= SEARCHING_ENDS {
                break;
            }
            self.oracle.admit(&self.finding, budget)?;
        }
        Ok(())
    }

    /// Solves the pool exactly, and tries to beat that mix. It stops on a score above `enough`.
    fn audit(
        &mut self,
        ground: &'a Ground<'a>,
        (seeds, enough): (&[Build], f64),
        budget: &mut Budget<'a>,
    ) -> Fallible<()> {
        let mut finding = self.oracle.solve(true, budget)?;
        let opposition = self.oracle.against(&finding.mix, budget)?;
        finding.add(opposition.above(seeds, MARGIN, budget)?);
        self.oracle.challenge(&mut finding, Vec::new(), budget)?;
        let catch = ground.audit(&opposition, enough, &mut self.oracle.rng, budget)?;
        finding.add(catch.finds);
        self.certainty = match catch.is_finished {
            _ if finding.best_score() > SETTLED => Certainty::Beaten,
            true => Certainty::Settled,
            false => Certainty::Unaudited,
        };
        self.finding = finding;
        Ok(())
    }

    /// True if every run agrees with the mix.
    fn compare_with(&mut self, runs: &[Run], budget: &mut Budget<'a>) -> Fallible<bool> {
        let opposition = self.oracle.against(&self.finding.mix, budget)?;
        let mut agreeing = Vec::new();
        for Run { mix, .. } in runs {
            let builds: Vec<Build> = mix.iter().map(|(build, _)| build.clone()).collect();
            let scores = opposition.above(&builds, f64::MIN, budget)?;
            let score: f64 =
                scores.iter().zip(mix).map(|(found, (_, weight))| found.score * weight).sum();
            agreeing.extend((scores.len() == mix.len() && score >= AGREEMENT).then(|| mix.clone()));
        }
        if self.certainty == Certainty::Settled && 2 * agreeing.len() < runs.len().max(1) {
            self.certainty = Certainty::Disputed;
        }
        let do_all_agree = agreeing.len() == runs.len();
        self.other_mixes = match self.certainty {
            Certainty::Settled => agreeing,
            _ => runs.iter().map(|run| run.mix.clone()).collect(),
        };
        Ok(do_all_agree)
    }
}

impl Run {
    #[cfg(any(test, feature = "page"))]
    pub(crate) fn spell(&self, rules: &crate::ir::DuelRules) -> SpeltRun {
        SpeltRun {
            mix: self.mix.iter().map(|(build, weight)| (build.spell(rules), *weight)).collect(),
            pool: self.pool.iter().map(|build| build.spell(rules)).collect(),
        }
    }

    /// `None` if it was made under other rules, or for another scope.
    pub(crate) fn read(spelt: &SpeltRun, scope: &Scope<'_>) -> Option<Run> {
        let read = |build: &String| scope.read(build).filter(|build| scope.contains(build));
        let mix = spelt.mix.iter().map(|(build, weight)| Some((read(build)?, *weight)));
        Some(Run {
            mix: mix.collect::<Option<_>>()?,
            pool: spelt.pool.iter().map(read).collect::<Option<_>>()?,
        })
    }
}
