//! Following a long job, and calling it off.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::host::{Progress, Supervisor};

type Listener = AssertUnwindSafe<Box<dyn Fn(f64) + Send + Sync>>;

/// Hears how far a job is, and cancels it from any thread. Clones share their cancelling.
///
/// A cancelled search gives the best that it has found, and says that it is not complete. A
/// cancelled tournament or test fails with the code `cancelled`.
///
/// ```
/// use setsugekka::{Control, Rules, Search};
/// let control = Control::default();
/// let remote = control.clone();
/// let control = control.on_progress(move |done| if done > 0.0 { remote.cancel() });
/// let balance = Rules::official()?.balance(&Search::default().control(&control))?;
/// assert!(control.is_cancelled() && !balance.is_proven() && !balance.mix().is_empty());
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    listener: Option<Arc<Listener>>,
}

impl Control {
    /// Calls `listener`, often and from any thread, with the share of the work or time that is gone.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(f64) + Send + Sync + 'static) -> Control {
        Control { listener: Some(Arc::new(AssertUnwindSafe(Box::new(listener)))), ..self }
    }

    /// Stops every job that runs under it, now or later.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Control::cancel`] has been called on it or on a clone.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl Supervisor for Control {
    fn now(&self) -> Duration {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        EPOCH.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        Control::is_cancelled(self)
    }

    fn report(&self, progress: Progress) {
        if let Some(listener) = &self.listener {
            listener.0(progress.done);
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("is_cancelled", &self.is_cancelled()).finish()
    }
}
