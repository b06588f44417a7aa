//! Holds every pair of a domain to a trial, by the exact search. See docs/search.md.

mod prover;
mod side;

use std::ops::Range;

use rayon::prelude::*;

use self::prover::{BranchPoint, Prover, Root};
use self::side::Side;
use super::coverage::Coverage;
use super::domain::{Blank, Domain, Pair};
use super::trial::Trial;
use crate::analysis::Scope;
use crate::interpret::{Seat, Shape, with_shape};
use crate::ir::Technique;
use crate::verify::allowance::Allowance;

/// Tasks run side by side in batches, each for a fixed number of rounds.
const BATCH: usize = 32;
const QUANTUM: u64 = 20_000;

/// One pass over the domain.
pub(super) struct Walk<'a> {
    pub(super) trial: &'a Trial<'a>,
    pub(super) domain: &'a Domain<'a>,
    pub(super) scope: &'a Scope<'a>,
    /// It covers the pairs whose undecided lists activate at most this many copies between them.
    pub(super) bound: usize,
    /// A counterexample with more techniques than this is passed over.
    pub(super) longest_counterexample: usize,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) counterexample: Option<Pair>,
    /// A pair whose battle a failing rule stopped.
    pub(super) set_aside: Option<Pair>,
    pub(super) any_held: bool,
    /// Whether the bound left anything out.
    pub(super) is_cut_short: bool,
    /// Whether the budget, or a condition too intricate, did.
    pub(super) is_in_doubt: bool,
    pub(super) coverage: Coverage,
    pub(super) work: u64,
}

impl Findings {
    fn absorb(&mut self, other: Findings) {
        self.counterexample = self.counterexample.take().or(other.counterexample);
        self.set_aside = self.set_aside.take().or(other.set_aside);
        self.any_held |= other.any_held;
        self.is_cut_short |= other.is_cut_short;
        self.is_in_doubt |= other.is_in_doubt;
        self.coverage.absorb(&other.coverage);
        self.work += other.work;
    }
}

/// Some matchups, from a place in the first of them.
struct Task<S: Shape> {
    matchups: Range<usize>,
    /// Among the first matchup's pairs of openings.
    root: usize,
    trail: Vec<BranchPoint<S>>,
    /// Whether it ends with its trail, since another task has the rest.
    is_offshoot: bool,
}

impl<S: Shape> Task<S> {
    fn of(matchups: Range<usize>) -> Self {
        Task { matchups, root: 0, trail: Vec::new(), is_offshoot: false }
    }

    /// Gives away half of its matchups, or else the oldest branch point, which holds the most work.
    fn split(&mut self) -> Option<Task<S>> {
        let Range { start, end } = self.matchups;
        if end - start > 1 {
            self.matchups.end = start.midpoint(end);
            return Some(Task::of(self.matchups.end..end));
        }
        let trail = vec![(self.trail.len() > 1).then(|| self.trail.remove(0))?];
        Some(Task { matchups: start..end, root: self.root, trail, is_offshoot: true })
    }
}

impl Walk<'_> {
    pub(super) fn run(&self, allowance: &mut Allowance<'_>) -> Findings {
        with_shape!(self.domain.rules, self.domain.longest_list(), in_batches(self, allowance))
    }

    fn blank_findings(&self) -> Findings {
        Findings { coverage: Coverage::new(self.domain.rules), ..Findings::default() }
    }

    /// Works on a task for about one quantum.
    fn advance<S: Shape>(&self, task: &mut Task<S>) -> Findings {
        let mut findings = self.blank_findings();
        let is_done =
            |findings: &Findings| findings.work >= QUANTUM || findings.counterexample.is_some();
        while let Some(matchup) = self.domain.matchups[task.matchups.clone()].first() {
            let blank = Blank(self.domain, matchup);
            let [a, b] = Seat::BOTH.map(|seat| {
                Side::<S>::new(self.trial.prepared, self.scope, &blank, (seat, self.bound))
            });
            findings.is_cut_short |= a.is_cut_short || b.is_cut_short;
            if a.is_in_doubt || b.is_in_doubt {
                // It can prove nothing now, so it uses up the walk's allowance no further.
                (findings.is_in_doubt, task.matchups) = (true, 0..0);
                break;
            }
            let roots = a.openings.len() * b.openings.len();
            // Setting out is work too, but may not use up a turn before it has begun.
            let setting_out =
                self.domain.rules.techniques.len() * a.openings.len().max(b.openings.len());
            findings.work += (4 * setting_out as u64).min(QUANTUM / 2);
            while task.root < roots {
                let openings = [
                    &a.openings[task.root / b.openings.len()],
                    &b.openings[task.root % b.openings.len()],
                ];
                if openings[0].least + openings[1].least > self.bound {
                    findings.is_cut_short = true;
                    findings.work += u64::from(task.root.is_multiple_of(16));
                } else {
                    let scanners = [a.scanner.as_ref(), b.scanner.as_ref()];
                    let root = Root { matchup, scanners, openings };
                    Prover::explore(self, root, &mut task.trail, &mut findings, QUANTUM);
                }
                if task.trail.is_empty() {
                    task.root = if task.is_offshoot { roots } else { task.root + 1 };
                }
                if is_done(&findings) {
                    return findings;
                }
            }
            *task = Task::of(task.matchups.start + 1..task.matchups.end);
        }
        findings
    }
}

/// The batches do not depend on the threads, so neither do the findings.
fn in_batches<S: Shape>(walk: &Walk<'_>, allowance: &mut Allowance<'_>) -> Findings {
    let mut findings = walk.blank_findings();
    // A round costs more when the state is large, and when many prices must be worked out.
    let is_priced =
        |technique: &&Technique| technique.when.is_some() || technique.cost.constant().is_none();
    let priced = walk.domain.rules.techniques.iter().filter(is_priced).count();
    let weight = (1 + size_of::<BranchPoint<S>>() / 2048 + priced / 8) as u64;
    let mut tasks = vec![Task::<S>::of(0..walk.domain.matchups.len())];
    while !tasks.is_empty() && findings.counterexample.is_none() && !allowance.is_gone() {
        let parts: Vec<Findings> =
            tasks.par_iter_mut().with_max_len(1).map(|task| walk.advance(task)).collect();
        allowance.spend(weight * parts.iter().map(|part| part.work).sum::<u64>());
        parts.into_iter().for_each(|part| findings.absorb(part));
        tasks.retain(|task| !task.matchups.is_empty());
        let room = BATCH.saturating_sub(tasks.len());
        let offshoots: Vec<_> = tasks.iter_mut().filter_map(Task::split).take(room).collect();
        tasks.extend(offshoots);
    }
    findings.is_in_doubt |= !tasks.is_empty();
    findings
}
