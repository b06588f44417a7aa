//! How long a search may go on, and how it says how far it is.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// From 0 to 1.
    pub(crate) done: f64,
    pub(crate) exploitability: Option<f64>,
}

/// What the caller decides about a search.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    /// A condition on the stats of the builds to search.
    pub(crate) condition: Option<&'a str>,
    pub(crate) seed: u64,
    /// Replaces the search's own budget of work.
    pub(crate) time: Option<Duration>,
    pub(crate) interrupted: &'a AtomicBool,
    pub(crate) report: &'a (dyn Fn(Progress) + Sync),
}

impl Default for Effort<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Effort { condition: None, seed: 0, time: None, interrupted: &NEVER, report: &|_| {} }
    }
}

/// A whole battle's worth of work, in rounds of the exact search.
pub(super) const BATTLE: u64 = 10;

/// Work is counted and looked at only between batches, so a result never depends on the threads.
pub(super) struct Budget<'a> {
    pub(super) effort: Effort<'a>,
    pub(super) exploitability: Option<f64>,
    allowance: u64,
    spent: u64,
    started: Instant,
}

impl<'a> Budget<'a> {
    pub(super) fn new(effort: Effort<'a>, allowance: u64) -> Budget<'a> {
        Budget { effort, exploitability: None, allowance, spent: 0, started: Instant::now() }
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.spent += work;
        (self.effort.report)(Progress {
            done: self.used().min(1.0),
            exploitability: self.exploitability,
        });
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// The share of the budget that is gone.
    pub(super) fn used(&self) -> f64 {
        match self.effort.time {
            _ if self.is_interrupted() => 1.0,
            Some(time) => self.started.elapsed().as_secs_f64() / time.as_secs_f64().max(1e-9),
            None => self.spent as f64 / self.allowance as f64,
        }
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.effort.interrupted.load(Ordering::Relaxed)
    }
}
