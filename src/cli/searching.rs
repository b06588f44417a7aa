//! What the searching commands share.

use std::path::{Path, PathBuf};

use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::{files, interrupt};
use crate::analysis::{Effort, Narrowing};
use crate::diagnostic::Error;

#[derive(Args)]
pub(super) struct Searching {
    /// Search only the builds whose stats meet this, as in "mind <= 3"
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Search only the builds that hold this technique, or one of this school or tag; may be repeated
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// Search only the builds that do not; may be repeated
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// Search for this long, in place of the fixed amount of work that makes a run repeat
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
}

#[derive(Args)]
pub(super) struct PageOption {
    /// Also write the result as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl PageOption {
    /// Checked before the work starts, so that a mistyped path does not waste it.
    pub(super) fn path(&self) -> Result<Option<&Path>, Error> {
        self.html.as_deref().map(files::check_page_target).transpose()?;
        Ok(self.html.as_deref())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0")
}

impl Searching {
    pub(super) fn run<T>(&self, console: &Console, search: impl FnOnce(Effort<'_>) -> T) -> T {
        let narrowing = &Narrowing {
            condition: self.condition.clone(),
            with: self.with.clone(),
            without: self.without.clone(),
        };
        let effort =
            Effort { narrowing, seed: console.options.seed, time: self.time, supervisor: console };
        interrupt::while_searching(|| search(effort))
    }
}
