//! Tests, properties and the engine's own laws.

mod allowance;
mod combat;
mod duel;
mod runner;

pub(crate) use duel::{Drawer, Record, Unseen};

use std::time::Duration;

use crate::battle::Log;
use crate::character::Build;
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::host::Supervisor;
use crate::ir::{Check, CheckBody, Claim, Expr, Game, Node, Reading, TechniqueId, Type};
use crate::lang::{Phrase, join, phrase};
use crate::number::Number;
use crate::source::Span;

#[derive(Clone, Copy)]
pub(crate) struct Sampling<'a> {
    pub(crate) cases: u64,
    pub(crate) seed: u64,
    /// How long the proofs may go on, where their fixed amount of work is not enough.
    pub(crate) time: Duration,
    pub(crate) supervisor: &'a dyn Supervisor,
}

pub(crate) const DEFAULT_CASES: u64 = 100_000;

#[derive(Default)]
pub(crate) struct Verification {
    pub(crate) results: Vec<CheckResult>,
    pub(crate) records: Vec<Record>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// What no case of any check brought about.
    pub(crate) never_activated: Vec<Unseen<TechniqueId>>,
    pub(crate) never_reached: Vec<Unseen<Span>>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum CheckKind {
    Test,
    Property,
    Law,
}

/// How far no counterexample can exist.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Proof {
    #[default]
    None,
    /// In a duel, so many techniques in the open lists together; in combat, each open number.
    UpTo(u64),
    All,
}

pub(crate) struct CheckResult {
    pub(crate) title: Phrase,
    pub(crate) kind: CheckKind,
    pub(crate) proof: Proof,
    /// The random cases that held, or all that there are if it is proved. It saturates.
    pub(crate) cases: u128,
    /// The further cases that held in a hunt for a counterexample.
    pub(crate) hunted: u64,
    /// Whether it was interrupted, so that it may have had only part of its cases.
    was_cut_short: bool,
    any_held: bool,
    /// Whether it says nothing of some cases, because a rule failed in them.
    pub(crate) has_stopped_battles: bool,
    pub(crate) failure: Option<Counterexample>,
}

pub(crate) struct Counterexample {
    pub(crate) error: Diagnostic,
    /// What the claim read, by the text that read it.
    pub(crate) values: Vec<(String, Number, Type)>,
    pub(crate) builds: Option<[Build; 2]>,
    /// The battle, and how many of its events had happened when the claim failed.
    pub(crate) moment: Option<(Log, usize)>,
    /// The lines of a `test` block that fails the same way.
    pub(crate) test_lines: Vec<String>,
    /// Whether it rests on a `setup`, which `fight` cannot repeat.
    pub(crate) has_setup: bool,
    /// Whether it is proved that none has fewer techniques.
    pub(crate) is_simplest: bool,
}

impl Counterexample {
    /// Each text that the claim read, and its value.
    pub(crate) fn readings(&self) -> impl Iterator<Item = (&str, String)> {
        self.values.iter().map(|(text, value, of_type)| match of_type {
            Type::Condition => (text.as_str(), value.is_true().to_string()),
            Type::Number => (text.as_str(), value.to_string()),
        })
    }

    /// The same on one line, if there are any.
    pub(crate) fn values(&self) -> Option<String> {
        let values = self.readings().map(|(text, value)| format!("{text} = {value}"));
        Some(join(values, ", ")).filter(|line| !line.is_empty())
    }

    /// The error with those values, and with the test that led to it.
    pub(crate) fn explained(&self, title: &Span) -> Diagnostic {
        let error = self
            .error
            .clone()
            .or_at(Some(title))
            .note(title, phrase!("in this test", "このテストで起きました"));
        self.values()
            .into_iter()
            .fold(error, |error, values| error.help(phrase!("{values}", "{values}")))
    }
    fn new(error: Diagnostic) -> Counterexample {
        Counterexample {
            error,
            values: Vec::new(),
            builds: None,
            moment: None,
            test_lines: Vec::new(),
            has_setup: false,
            is_simplest: false,
        }
    }
}

impl CheckResult {
    fn of(check: &Check) -> CheckResult {
        let kind = if check.is_property { CheckKind::Property } else { CheckKind::Test };
        CheckResult::new(check.title.clone(), kind)
    }

    fn new(title: Phrase, kind: CheckKind) -> CheckResult {
        CheckResult {
            title,
            kind,
            proof: Proof::None,
            cases: 0,
            hunted: 0,
            was_cut_short: false,
            any_held: false,
            has_stopped_battles: false,
            failure: None,
        }
    }

    /// For every case that there is.
    pub(crate) fn is_proved(&self) -> bool {
        self.failure.is_none() && self.proof == Proof::All && !self.has_stopped_battles
    }

    /// It was interrupted before it had passed or failed.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.was_cut_short && self.failure.is_none() && self.proof != Proof::All
    }

    pub(crate) fn passed(&self) -> bool {
        self.failure.is_none() && !self.is_unfinished()
    }

    /// A check that met no case has shown nothing.
    fn unless_vacuous(mut self, check: &Check) -> CheckResult {
        if self.any_held || self.has_stopped_battles || !self.passed() {
            return self;
        }
        let message = match self.proof {
            Proof::All => phrase!(
                "no case meets this, so there is nothing to check",
                "この条件を満たす例はないので、確かめることがありません"
            ),
            _ => phrase!(
                "no case was found that meets this, though there may be one, so nothing was checked",
                "この条件を満たす例を探しきれず、何も確かめられていません"
            ),
        };
        let given = check.body.iter().find_map(|body| body.given.first());
        let span = given.map_or(&check.span, |given| &given.span);
        self.failure = Some(Counterexample::new(Diagnostic::at(Code::ClaimFailed, span, message)));
        self
    }

    /// Fewer random cases than were asked for must not pass unremarked.
    fn shortfall(&self, asked: u64) -> Option<Diagnostic> {
        let is_short = self.passed()
            && self.proof != Proof::All
            && !self.has_stopped_battles
            && self.cases < asked.into();
        let (Phrase { en, ja }, cases) = (&self.title, self.cases);
        is_short.then(|| {
            problem!(
                FewCases,
                "only {cases} of the {asked} random cases asked for met the `given` of \"{en}\"",
                "「{ja}」の given を満たすランダムな例は、{asked}例の指定に対して{cases}例しか見つかりませんでした"
            )
            .help(phrase!(
                "fix a value with a field, as in `difficulty = 4`, in place of a `given`",
                "given で絞る代わりに、「difficulty = 4」のように値を指定してください"
            ))
        })
    }
}

impl Verification {
    pub(crate) fn passed(&self) -> bool {
        self.results.iter().all(CheckResult::passed)
    }

    pub(crate) fn was_interrupted(&self) -> bool {
        self.results.iter().any(|result| result.was_cut_short)
    }
}

pub(crate) fn verify(compiled: &Compiled, options: Sampling) -> Result<Verification, Error> {
    let mut verification = match &compiled.game {
        Game::Duel(rules) => duel::verify(rules, &compiled.checks, options)?,
        Game::Combat(rules) => combat::verify(rules, &compiled.checks, options)?,
    };
    let shortfalls =
        verification.results.iter().filter_map(|result| result.shortfall(options.cases));
    verification.warnings.extend(shortfalls);
    Ok(verification)
}

/// The errors and warnings that `verify` would give about the checks themselves.
pub(crate) fn inspect(game: &Game, checks: &[Check]) -> Vec<Diagnostic> {
    let warnings = match game {
        Game::Duel(rules) => {
            usable(checks, |_, body| duel::fighters(body, rules)).map(|(_, warnings)| warnings)
        }
        Game::Combat(rules) => {
            usable(checks, |check, body| combat::fixed_terms(check, body, rules))
                .map(|(_, warnings)| warnings)
        }
    };
    warnings.unwrap_or_else(|error| error.0)
}

/// One `test` by itself. `None` if it has an error of its own, or was called off.
pub(crate) fn run_test(
    game: &Game,
    test: &Check,
    supervisor: &dyn Supervisor,
) -> Option<CheckResult> {
    let body = test.body.as_ref().ok().filter(|_| !supervisor.is_cancelled())?;
    match game {
        Game::Duel(rules) => duel::test(rules, test, body),
        Game::Combat(rules) => {
            Some(combat::test(rules, test, body, (combat::fixed_terms(test, body, rules).ok()?, 0)))
        }
    }
}

type Usable<'c, T> = Vec<(&'c Check, &'c CheckBody, T)>;

/// The checks that fit the rules, and a warning for each inherited one that no longer does.
fn usable<T>(
    checks: &[Check],
    prepare: impl Fn(&Check, &CheckBody) -> Result<T, Error>,
) -> Result<(Usable<'_, T>, Vec<Diagnostic>), Error> {
    let mut fitting = Vec::new();
    let mut problems = Vec::new();
    for check in checks {
        let prepared = check
            .body
            .as_ref()
            .map_err(|error| error.clone().into())
            .and_then(|body| Ok((check, body, prepare(check, body)?)));
        match prepared {
            Ok(prepared) => fitting.push(prepared),
            Err(Error(errors)) if check.is_inherited => {
                problems.push(skipped(check, &errors[0].0.message))
            }
            Err(Error(mut errors)) => problems.append(&mut errors),
        }
    }
    if problems.iter().any(Diagnostic::is_error) {
        Err(Error(problems))
    } else {
        Ok((fitting, problems))
    }
}

fn skipped(check: &Check, Phrase { en, ja }: &Phrase) -> Diagnostic {
    let Phrase { en: en_title, ja: ja_title } = &check.title;
    problem!(
        SkippedProperty,
        &check.span,
        "this inherited property is skipped: {en}",
        "引き継いだこの property は飛ばします：{ja}"
    )
    .help(phrase!(
        "to drop it for good, write `remove property \"{en_title}\"`",
        "不要なら「remove property \"{ja_title}\"」と書いてください"
    ))
}

/// Each distinct reading in a claim, with its value.
fn values_in(
    claim: &Expr,
    read: &dyn Fn(Reading) -> Option<Number>,
) -> Vec<(String, Number, Type)> {
    let mut seen = Vec::new();
    let mut values = Vec::new();
    claim.walk(&mut |expr| {
        if let Node::Read(reading) = expr.node
            && !seen.contains(&reading)
        {
            seen.push(reading);
            let mut text = expr.span.text();
            while let Some(inner) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
                text = inner.trim();
            }
            values.extend(read(reading).map(|value| (text.to_owned(), value, reading.of_type())));
        }
    });
    values
}

fn arithmetic_law() -> Phrase {
    phrase!("no rule divides by zero or overflows", "0での割り算やオーバーフローが起きない")
}

fn claim_failed(claim: &Claim) -> Diagnostic {
    problem!(ClaimFailed, &claim.condition.span, "this does not hold", "この条件が成り立ちません")
}
