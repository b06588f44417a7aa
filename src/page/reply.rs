//! What each job answers.

use serde::Serialize;

use super::catalogue::Catalogue;
use super::characters::{Fight, Sheet, SheetCheck};
use super::combat::{Judged, PlayedScene};
use super::events::{PlayedEvent, RosterRead, Unpacked};
use super::problem::Problem;
use super::search::{Reviewed, Searched};
use super::shown::Shown;
use super::verification::Tested;
use super::workshop::Sample;
use crate::analysis::SpeltRun;
use crate::ide::{Completion, Findings, Highlight, Range};
use crate::workshop::{Added, Choice, Form};

/// Each is named as its job is.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub(super) enum Reply {
    Decode(String),
    Unpack(Vec<Unpacked>),
    Check(Checked),
    Complete(Option<(Range, Vec<Completion>)>),
    Hover(Option<(Range, Vec<String>)>),
    Format(Option<String>),
    Translate(String),
    Amend(String),
    Use(String),
    Uses(Vec<String>),
    /// The file, and all those of the user's that it uses, however indirectly.
    Sources(Vec<String>),
    Step(Option<[String; 2]>),
    Catalogue(Catalogue),
    Rulebook(Shown),
    Test(Tested),
    Inspect(Vec<SheetCheck>),
    Blank(Sheet),
    Read(RosterRead),
    Write(String),
    Tidy(String),
    Fight(Fight),
    Tournament(PlayedEvent),
    Counter(Searched),
    Review(Reviewed),
    Run(Option<SpeltRun>),
    Balance(Searched),
    Sweep(Searched),
    Tune(Searched),
    Diff(Searched),
    Appraise(Searched),
    Form(Form),
    Choices(Vec<Choice>),
    Begin(Added),
    Delete(String),
    Send(String),
    Receive(Added),
    Entitle(String),
    Sample(Option<Sample>),
    Exchange(Judged),
    Scene(PlayedScene),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Checked {
    pub(super) findings: Findings,
    /// Each with whether it is a declaration.
    pub(super) highlights: Vec<(Range, Highlight, bool)>,
}

/// What comes in place of a reply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Refusal {
    pub(super) problems: Vec<Problem>,
}
