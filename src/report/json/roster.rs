//! How the entries were read.

use serde::Serialize;

use super::{DiagnosticJson, diagnostics};
use crate::character::Character;
use crate::entries::{PassedOver, Rejected, Replacement, Why};
use crate::report::output::Lazy;
use crate::report::roster::{RosterReport, quotation};
use crate::source::Span;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct RosterJson<'a> {
    entrants: Lazy<'a, EntrantJson<'a>>,
    skipped: Lazy<'a, SkippedJson<'a>>,
    replaced: Lazy<'a, ReplacedJson<'a>>,
    passed_over: Lazy<'a, PassedOverJson<'a>>,
    diagnostics: Lazy<'a, DiagnosticJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EntrantJson<'a> {
    name: &'a str,
    player: Option<&'a str>,
    build: String,
    own_names: Vec<Option<&'a str>>,
    notes: &'a str,
    from: Option<LinesJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct SkippedJson<'a> {
    name: Option<&'a str>,
    diagnostics: Vec<DiagnosticJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReplacedJson<'a> {
    name: &'a str,
    from: Option<LinesJson<'a>>,
    by: Option<LinesJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PassedOverJson<'a> {
    from: LinesJson<'a>,
    why: Why,
    text: String,
    reported: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct LinesJson<'a> {
    file: &'a str,
    line: usize,
    last_line: usize,
}

fn lines(span: &Span) -> LinesJson<'_> {
    LinesJson { file: &span.source.name, line: span.line(), last_line: span.last_line() }
}

pub(super) fn skipped(rejected: &Rejected) -> SkippedJson<'_> {
    SkippedJson { name: rejected.name.as_deref(), diagnostics: diagnostics(&rejected.errors) }
}

impl<'a> RosterJson<'a> {
    pub(crate) fn new(RosterReport { rules, roster, .. }: &'a RosterReport) -> Self {
        let entrant = move |character: &'a Character| EntrantJson {
            name: &character.name,
            player: character.player.as_deref(),
            build: character.build.spell(rules),
            own_names: character.own_names(),
            notes: &character.notes,
            from: character.span.as_ref().map(lines),
        };
        let replaced = |Replacement { name, old, new }: &'a Replacement| ReplacedJson {
            name,
            from: old.as_ref().map(lines),
            by: new.as_ref().map(lines),
        };
        let passed = |passed: &'a PassedOver| PassedOverJson {
            from: lines(&passed.span),
            why: passed.why,
            text: quotation(passed),
            reported: passed.is_reported,
        };
        let diagnostics = move || {
            let errors = roster.rejected().flat_map(Rejected::named_errors);
            errors.map(|error| (&error).into()).chain(roster.warnings.iter().map(Into::into))
        };
        RosterJson {
            entrants: Lazy::new(move || roster.characters().map(entrant)),
            skipped: Lazy::new(|| roster.rejected().map(skipped)),
            replaced: Lazy::new(move || roster.replaced.iter().map(replaced)),
            passed_over: Lazy::new(move || roster.passed_over.iter().map(passed)),
            diagnostics: Lazy::new(diagnostics),
        }
    }
}
