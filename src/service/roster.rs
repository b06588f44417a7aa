//! Reading entries.

use std::path::PathBuf;
use std::sync::Arc;

use crate::compile::Compiled;
use crate::diagnostic::{Code, Error};
use crate::entries::{Guidance, Roster};
use crate::host::Files;
use crate::report::roster::RosterReport;

/// Where entries are, and how they are to be read.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    pub(crate) guidance: &'a Guidance,
    pub(crate) files: &'a dyn Files,
}

/// Each argument is a build, `FILE#NAME`, a file or a folder.
pub(crate) fn roster(
    compiled: &Compiled,
    arguments: &[PathBuf],
    entries: Entries<'_>,
) -> Result<Roster, Error> {
    Roster::gather(arguments, entries.guidance, compiled.duel()?, entries.files)
}

/// A path that is not there is a slip in the request, and not an entry to skip.
pub(crate) fn refuse_missing_files(roster: &Roster) -> Result<(), Error> {
    let is_missing =
        roster.rejected().flat_map(|entry| &entry.errors).any(|error| error.0.code == Code::Io);
    if is_missing { Err(Error(roster.errors())) } else { Ok(()) }
}

pub(crate) fn roster_report(
    compiled: &Arc<Compiled>,
    roster: Roster,
) -> Result<RosterReport, Error> {
    Ok(RosterReport { compiled: compiled.clone(), rules: compiled.duel()?.clone(), roster })
}
