//! What the page may ask.

use serde::Deserialize;

use super::amend::Amendment;
use super::characters::Sheet;
use super::events::{Entries, Plan};
use super::search::Budget;
use super::shown::Format;
use super::texts::TextFile;
use super::verification::Thoroughness;
use crate::analysis::Wishes;
use crate::ide::Position;
use crate::workshop::Beginning;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Request {
    pub(super) lang: String,
    pub(super) files: Vec<TextFile>,
    /// The rules to work under, or the file to work on.
    pub(super) rules: String,
    /// The forms in which a report is also wanted as a file.
    pub(super) formats: Vec<Format>,
    pub(super) job: Job,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum Job {
    Decode { name: String },
    Unpack { name: String },
    Check {},
    Complete { at: Position },
    Hover { at: Position },
    Format {},
    Translate { bundled: TextFile },
    Amend(Amendment),
    Use { pack: String, is_used: bool },
    Uses {},
    Sources {},
    Step { value: String, step: String },
    Catalogue {},
    Rulebook {},
    Test { thoroughness: Thoroughness },
    Inspect { sheets: Vec<Sheet> },
    Blank {},
    Read { entries: Entries },
    Write { sheets: Vec<Sheet> },
    Tidy { entries: Entries, as_csv: bool },
    Fight { fighters: [Sheet; 2], with_reasons: bool },
    Tournament { entries: Entries, plan: Plan },
    Counter { opponents: Vec<Sheet>, budget: Budget },
    Review { sheet: Sheet, against: Option<Vec<Sheet>>, kept: Vec<String>, budget: Budget },
    Run { index: usize, budget: Budget },
    Balance { budget: Budget },
    Sweep { range: String, budget: Budget },
    Tune { wishes: Wishes, budget: Budget },
    Diff { old: String, entrants: Option<Vec<Sheet>>, budget: Budget },
    Appraise { name: String, budget: Budget },
    Form { name: String },
    Choices { name: String, slot: usize },
    Begin { beginning: Beginning, name: String },
    Delete { name: String },
    Send { name: String },
    Receive { parcel: String },
    Entitle { title: String },
    Sample { name: String, rivals: Vec<Sheet> },
    Exchange { terms: Vec<(String, String)>, seed: Option<u64> },
    Scene { scene: TextFile },
}
