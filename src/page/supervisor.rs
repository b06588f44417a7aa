//! The worker's clock, and its line to the page.

use std::time::Duration;

use crate::host::{Progress, Supervisor};
use crate::lang::{Lang, Phrase};

/// How long a file's tests may hold up its diagnostics.
const BRIEF: Duration = Duration::from_millis(300);

/// What the worker lends to a job.
#[derive(Clone, Copy)]
pub struct Host {
    /// Since any fixed moment.
    pub milliseconds: fn() -> f64,
    /// Whether the user has pressed Stop.
    pub is_stopped: fn() -> bool,
    /// Hears how far the job is, from 0 to 1.
    pub progress: fn(f64),
    /// Hears a first finding, in English and in Japanese.
    pub tell: fn(&str, &str),
}

impl Supervisor for Host {
    fn now(&self) -> Duration {
        Duration::from_secs_f64((self.milliseconds)() / 1000.0)
    }

    fn is_cancelled(&self) -> bool {
        (self.is_stopped)()
    }

    fn report(&self, progress: Progress) {
        (self.progress)(progress.done);
    }

    fn tell(&self, finding: &Phrase) {
        (self.tell)(finding.get(Lang::En), finding.get(Lang::Ja));
    }
}

/// Calls off whatever takes too long to do between keystrokes.
pub(super) struct Briefly {
    host: Host,
    deadline: Duration,
}

impl Briefly {
    pub(super) fn from_now(host: Host) -> Briefly {
        Briefly { host, deadline: host.now() + BRIEF }
    }
}

impl Supervisor for Briefly {
    fn now(&self) -> Duration {
        self.host.now()
    }

    fn is_cancelled(&self) -> bool {
        self.now() > self.deadline
    }

    fn report(&self, _: Progress) {}
}
