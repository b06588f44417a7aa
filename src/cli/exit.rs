//! How a command ends.

use crate::diagnostic::Error;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Done,
    /// `check`, `test` or `fmt --check` found something, or `tune` missed.
    Found,
    BadInput,
    RuleFailed,
    Interrupted = 130,
}

pub(super) type Finished = Result<Exit, Error>;

impl Exit {
    pub(super) fn found_if(has_found: bool) -> Exit {
        if has_found { Exit::Found } else { Exit::Done }
    }
}
