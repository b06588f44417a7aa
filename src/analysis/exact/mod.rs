//! The exact search over every build in scope.
//!
//! A battle reads a list in only one way, so the list can be left undecided until a scan looks at
//! it. Each finished battle then stands for a whole set of builds. See docs/search.md.

mod cost;
mod count;
pub(super) mod estimate;
mod explorer;
mod goal;
mod lists;
mod passives;
mod pattern;
mod scanner;
mod seeker;
mod setup;
mod wanted;

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use self::count::BuildCounter;
use self::explorer::{Explorer, TaskResult, Trail};
pub(super) use self::goal::{Goal, Leader, WinCount};
pub(super) use self::lists::{Lists, shortest_list};
pub(crate) use self::pattern::{Pattern, TechniqueSet};
pub(crate) use self::scanner::{Scan, Scanner};
use self::seeker::Blocked;
use self::setup::{SpreadSetup, setup_work};
use super::budget::Budget;
use super::failure::{Fallible, unless_stopped};
use super::opposition::{Found, Opposition};
use super::scope::Scope;
use crate::diagnostic::{Diagnostic, Remedy, problem};
use crate::interpret::Shape;
use crate::ir::TechniqueId;

/// Tasks run side by side in batches, each for a fixed number of rounds.
const BATCH: usize = 64;
const QUANTUM: u64 = 40_000;
/// About the most that the battles of a batch's nodes may take, one node a task.
const BATCH_BYTES: usize = 16 << 20;

pub(super) struct Findings {
    /// For each spread in the scope's order: what a census found, and whether it was finished.
    pub(super) tallies: Vec<WinCount>,
    pub(super) is_finished: Vec<bool>,
    pub(super) best: Vec<Found>,
    /// With its floors as they ended.
    pub(super) goal: Goal,
}

pub(super) fn too_many_to_count() -> Diagnostic {
    problem!(
        Limit,
        "there are too many builds to count: more than 10^38",
        "ビルドの数が10の38乗を超えていて、数えきれません"
    )
    .remedied_by(Remedy::NarrowStats)
}

pub(super) struct Search<'a, S: Shape> {
    pub(super) scope: &'a Scope<'a>,
    /// The heaviest should come first.
    pub(super) opposition: &'a Opposition<'a, S>,
}

/// Part of the search of one spread, by its place in the scope.
enum Task<'a, S: Shape> {
    /// The lists with these passives, and then those with each later choice of them.
    Fresh(usize, Vec<TechniqueId>),
    Begun(usize, Arc<SpreadSetup<'a, S>>, Trail<S>),
}

impl<S: Shape> Task<'_, S> {
    fn spread(&self) -> usize {
        match *self {
            Task::Fresh(spread, _) | Task::Begun(spread, ..) => spread,
        }
    }
}

impl<'a, S: Shape> Search<'a, S> {
    /// Searches the spreads with the fewest slots first, until all are done or `stop` says so.
    ///
    /// With `discount` above 0 it is quicker and proves nothing: it takes each battle that is still
    /// going to be worth that much less than a win.
    pub(super) fn run(
        &self,
        goal: Goal,
        discount: f64,
        budget: &mut Budget<'_>,
        mut stop: impl FnMut(&mut Budget<'_>, &[Found]) -> Fallible<bool>,
    ) -> Fallible<Findings> {
        let spreads = &self.scope.spreads;
        let mut queue =
            VecDeque::from_iter((0..spreads.len()).map(|spread| Task::Fresh(spread, Vec::new())));
        let mut findings = Findings {
            tallies: vec![WinCount::default(); spreads.len()],
            is_finished: vec![true; spreads.len()],
            best: Vec::new(),
            goal,
        };
        let node_bytes =
            self.opposition.opponents.len() * size_of::<Blocked<S>>().next_multiple_of(256);
        let batch_size = (BATCH_BYTES / node_bytes.max(1)).clamp(2, BATCH);
        let mut is_past_deadline = false;
        while !queue.is_empty() && !is_past_deadline && !stop(budget, &findings.best)? {
            let batch =
                Vec::from_iter(std::iter::from_fn(|| self.next_task(&mut queue)).take(batch_size));
            let explore =
                |task| (Task::spread(&task), self.explore(task, (&findings.goal, discount)));
            let results: Vec<_> = batch.into_par_iter().with_max_len(1).map(explore).collect();
            let mut unfinished = Vec::new();
            for (spread, result) in results {
                let Some((setup, mut part)) = unless_stopped(result)? else {
                    (findings.is_finished[spread], is_past_deadline) = (false, true);
                    continue;
                };
                budget.spend(part.work);
                findings.tallies[spread].absorb(part.tally);
                if !part.best.is_empty() || matches!(part.goal, Goal::Margins { .. }) {
                    findings.best.append(&mut part.best);
                    findings.goal.learn(part.goal, &mut findings.best);
                }
                unfinished.extend((!part.trail.is_empty()).then_some((spread, setup, part.trail)));
            }
            let mut room = batch_size.saturating_sub(unfinished.len() + queue.len());
            for (spread, setup, mut trail) in unfinished.into_iter().rev() {
                for oldest in std::iter::from_fn(|| trail.split_oldest()).take(room.min(3)) {
                    queue.push_front(Task::Begun(spread, setup.clone(), oldest));
                    room -= 1;
                }
                queue.push_front(Task::Begun(spread, setup, trail));
            }
        }
        queue.into_iter().for_each(|task| findings.is_finished[task.spread()] = false);
        Ok(findings)
    }

    fn next_task(&self, queue: &mut VecDeque<Task<'a, S>>) -> Option<Task<'a, S>> {
        let task = queue.pop_front()?;
        if let Task::Fresh(spread, passives) = &task {
            let (stats, slots) = &self.scope.spreads[*spread];
            let next = Pattern::<S>::open(self.scope, stats, *slots)
                .next_passives(passives, *slots, self.scope);
            next.into_iter().for_each(|next| queue.push_front(Task::Fresh(*spread, next)));
        }
        Some(task)
    }

    fn explore(
        &self,
        task: Task<'a, S>,
        aim: (&Goal, f64),
    ) -> Fallible<(Arc<SpreadSetup<'a, S>>, TaskResult<S>)> {
        let (setup, trail, setting_up) = match task {
            Task::Fresh(spread, passives) => {
                let setup = SpreadSetup::new(
                    self.opposition.prepared,
                    self.scope,
                    self.scope.spreads[spread],
                    &passives,
                )?;
                (
                    Arc::new(setup),
                    None,
                    if passives.is_empty() { 0 } else { setup_work(self.scope) },
                )
            }
            Task::Begun(_, setup, trail) => (setup, Some(trail), 0),
        };
        let part = Explorer::explore(self, &setup, aim, trail, QUANTUM)?;
        Ok((setup, TaskResult { work: part.work + setting_up, ..part }))
    }
}
