//! How long each proof may go on.

use std::time::Duration;

use super::Sampling;
use crate::host::{Portion, Progress, Supervisor};

/// Work is looked at only between batches, so without `--time` a result never depends on the
/// machine.
pub(super) struct Allowance<'a> {
    supervisor: &'a dyn Supervisor,
    work: u64,
    spent: u64,
    started: Duration,
    /// It goes on for this long even when the work is spent.
    time: Duration,
}

impl<'a> Allowance<'a> {
    pub(super) fn new(supervisor: &'a dyn Supervisor, work: u64, time: Duration) -> Self {
        Allowance { supervisor, work, spent: 0, started: supervisor.now(), time }
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.spent += work;
        self.supervisor.report(Progress { done: self.used().min(1.0), exploitability: None });
    }

    fn used(&self) -> f64 {
        let of_work = self.spent as f64 / self.work.max(1) as f64;
        if self.time.is_zero() {
            return of_work;
        }
        of_work.min(self.supervisor.now().saturating_sub(self.started).div_duration_f64(self.time))
    }

    pub(super) fn is_gone(&self) -> bool {
        self.used() >= 1.0 || self.supervisor.is_cancelled()
    }

    /// Whether a step of about this much work is worth starting.
    pub(super) fn can_afford(&self, work: u64) -> bool {
        !self.is_gone() && (!self.time.is_zero() || self.spent.saturating_add(work) <= self.work)
    }
}

/// Shares the time and the progress among the searches of one run.
pub(super) struct Schedule<'a> {
    options: Sampling<'a>,
    started: Duration,
    done: usize,
    count: usize,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(options: Sampling<'a>, count: usize) -> Self {
        Schedule { options, started: options.supervisor.now(), done: 0, count }
    }

    pub(super) fn add(&mut self, searches: usize) {
        self.count += searches;
    }

    /// Runs a search with its share. What it leaves goes to those after it.
    pub(super) fn next<T>(&mut self, search: impl FnOnce(Sampling<'_>) -> T) -> T {
        let whole = self.options.supervisor;
        self.count = self.count.max(self.done + 1);
        let portion = Portion { whole, index: self.done, count: self.count };
        let left = self.options.time.saturating_sub(whole.now().saturating_sub(self.started));
        let time = left / (self.count - self.done) as u32;
        portion.report(Progress { done: 0.0, exploitability: None });
        let found = search(Sampling { time, supervisor: &portion, ..self.options });
        self.done += 1;
        portion.report(Progress { done: 1.0, exploitability: None });
        found
    }
}
