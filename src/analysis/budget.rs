//! How long a search may go on, and how it says how far it is.

use std::time::Duration;

use super::failure::{Failure, Fallible};
use super::scope::Narrowing;
use super::starts::Starts;
use crate::host::{Portion, Progress, Supervisor};

/// What the caller decides about a search.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub(crate) narrowing: &'a Narrowing,
    pub(crate) seed: u64,
    pub(crate) starts: &'a Starts,
    /// Replaces the search's own budget of work.
    pub(crate) time: Option<Duration>,
    pub(crate) supervisor: &'a dyn Supervisor,
}

impl<'a> Effort<'a> {
    pub(crate) fn during(self, portion: &'a Portion<'a>) -> Effort<'a> {
        Effort {
            time: self.time.map(|time| time / portion.count as u32),
            supervisor: portion,
            ..self
        }
    }
}

/// What setting up a battle counts as, in units of [`crate::battle::Battle::work`].
pub(crate) const BATTLE: u64 = 4;
/// About how much work one core does in a second. It is fixed, so that a result repeats.
pub(crate) const WORK_A_SECOND: f64 = 25e6;

/// The moment at which work must stop, even in the middle of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Deadline<'a> {
    supervisor: &'a dyn Supervisor,
    ends: Option<Duration>,
    /// The count of rounds at which to look next.
    next_look: u64,
}

impl<'a> Deadline<'a> {
    /// Looking costs more than a round does, so ordinary battles go by in their thousands.
    const ROUNDS_BETWEEN_LOOKS: u64 = 20_000;

    pub(crate) fn on_cancel(supervisor: &'a dyn Supervisor) -> Deadline<'a> {
        Deadline { supervisor, ends: None, next_look: Deadline::ROUNDS_BETWEEN_LOOKS }
    }

    pub(crate) fn is_past(&self) -> bool {
        self.supervisor.is_cancelled()
            || self.ends.is_some_and(|ends| self.supervisor.now() >= ends)
    }

    /// For a loop to call with its running count of rounds.
    pub(crate) fn check(&mut self, rounds: u64) -> Fallible<()> {
        if rounds < self.next_look {
            return Ok(());
        }
        self.next_look = rounds + Deadline::ROUNDS_BETWEEN_LOOKS;
        if self.is_past() { Err(Failure::Stopped) } else { Ok(()) }
    }
}

/// Work is counted and looked at only between batches, so a result never depends on the threads.
pub(crate) struct Budget<'a> {
    pub(crate) effort: Effort<'a>,
    pub(crate) deadline: Deadline<'a>,
    pub(crate) exploitability: Option<f64>,
    allowance: u64,
    spent: u64,
    started: Duration,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(effort: Effort<'a>, allowance: u64) -> Budget<'a> {
        let started = effort.supervisor.now();
        let ends = effort.time.map(|time| started.saturating_add(time));
        let deadline = Deadline { ends, ..Deadline::on_cancel(effort.supervisor) };
        Budget { effort, deadline, exploitability: None, allowance, spent: 0, started }
    }

    pub(crate) fn spend(&mut self, work: u64) {
        self.spent += work;
        let progress = Progress { done: self.used().min(1.0), exploitability: self.exploitability };
        self.effort.supervisor.report(progress);
    }

    /// Leaves this much more work, unless there is a time limit in its place.
    pub(crate) fn allow_only(&mut self, work: u64) {
        self.allowance = self.spent + work;
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// The share of the budget that is gone.
    pub(crate) fn used(&self) -> f64 {
        match self.effort.time {
            _ if self.is_interrupted() => 1.0,
            Some(time) => {
                let elapsed = self.effort.supervisor.now().saturating_sub(self.started);
                elapsed.as_secs_f64() / time.as_secs_f64().max(1e-9)
            }
            None => self.spent as f64 / self.allowance as f64,
        }
    }

    /// About how much work the rest of the budget allows.
    pub(crate) fn work_left(&self) -> f64 {
        let used = self.used();
        match self.effort.time {
            Some(_) => self.spent as f64 / used.max(1e-9) * (1.0 - used),
            None => self.allowance as f64 - self.spent as f64,
        }
    }

    pub(crate) fn is_gone(&self) -> bool {
        self.used() >= 1.0
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.effort.supervisor.is_cancelled()
    }
}

/// Stops one search when the whole job must stop, and keeps its progress to itself.
pub(crate) struct Subtask<'a>(pub(crate) &'a Budget<'a>);

impl Supervisor for Subtask<'_> {
    fn now(&self) -> Duration {
        self.0.effort.supervisor.now()
    }

    fn is_cancelled(&self) -> bool {
        self.0.deadline.is_past()
    }

    fn report(&self, _: Progress) {
        let done = self.0.used().min(1.0);
        self.0.effort.supervisor.report(Progress { done, exploitability: None });
    }
}
