//! The checks and laws of Aの魔法陣 combat.

use proptest::prelude::{Just, Strategy, any, prop_oneof};

use super::runner::sample;
use super::{
    CheckKind, CheckResult, Failure, Options, Verification, claim_failed, usable, values_in,
};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::interpret::evaluate_with;
use crate::ir::{Check, CheckBody, CombatRules, Expr, Input, Reading};
use crate::lang::phrase;
use crate::mahoujin::{Judgement, Kind, Roll, Terms, judge};
use crate::number::Number;

/// An exchange, and the seed of its dice.
type Case = (Terms, u64);

/// The terms that a check fixes. A test must fix a whole exchange.
pub(super) fn fixed_terms(
    check: &Check,
    body: &CheckBody,
    rules: &CombatRules,
) -> Result<Terms, Error> {
    let terms = Terms::of(&body.settings)?;
    let complete = match check.is_property {
        true => Ok(()),
        false if terms.elements.is_none() => Err(Diagnostic::new(
            Code::MissingField,
            phrase!("a test needs `elements`", "test には elements が必要です"),
        )),
        false => judged(&(terms.clone(), 0), rules)
            .map(drop)
            .or_else(|error| if error.0.code == Code::RuleFailed { Ok(()) } else { Err(error) }),
    };
    complete.map_err(|error| error.or_at(Some(&check.span)))?;
    Ok(terms)
}

fn judged((terms, seed): &Case, rules: &CombatRules) -> Result<Judgement, Diagnostic> {
    let roll = terms.dice.clone().map_or(Roll::Seeded { seed: *seed, throw: 0 }, Roll::Given);
    judge(rules, &terms.exchange(rules)?, terms.elements.unwrap_or(0), &roll)
}

fn exchanges(fixed: &Terms, rules: &CombatRules) -> impl Strategy<Value = Case> + Sync {
    let power =
        || prop_oneof![Just(0), (0..=50_i64).prop_map(|hundreds| hundreds * 100), 0..=5_000_i64];
    let unit = prop_oneof![Just(100), Just(200), 1..=1_000_i64];
    let figures = (unit, power(), power(), power(), 0..=10_i64, 1..=5_i64, 0..=3_i64, 0..=40_i64);
    let choices = (
        0..3_usize,
        proptest::option::of(0..=30_i64),
        any::<bool>(),
        0..=rules.arts.len(),
        1..=4_i64,
        0..=4_i64,
        any::<u64>(),
    );
    (figures, choices).prop_map(
        move |(
            (unit, power, weapon, npc, share, count, armour, elements),
            (kind, difficulty, two_hands, art, level, halves, seed),
        )| {
            let kind = fixed
                .kind
                .or(fixed.art.as_ref().map(|_| Kind::Attack))
                .or(fixed.damage.map(|_| Kind::Hazard))
                .unwrap_or(Kind::ALL[kind]);
            let only = |wanted: bool, value| wanted.then_some(value);
            let art = art
                .checked_sub(1)
                .filter(|_| kind == Kind::Attack)
                .map(|art| rules.arts[art].about.name.clone());
            let terms = Terms {
                kind: Some(kind),
                unit: Some(unit),
                power: only(kind == Kind::Attack, power),
                weapon: only(kind != Kind::Hazard, weapon),
                npc: only(kind != Kind::Hazard, npc),
                share: only(kind != Kind::Hazard, share),
                count: only(kind != Kind::Hazard, count),
                armour: only(kind == Kind::Defend, armour),
                difficulty: difficulty.or(only(kind == Kind::Hazard, share * 2)),
                elements: Some(elements),
                damage: only(kind == Kind::Hazard, power / 100),
                level: only(art.is_some() || fixed.art.is_some(), level),
                scale: (halves > 0).then(|| Number::fraction(halves, 2)),
                two_hands,
                art,
                ..Terms::default()
            };
            (fixed.completed_by(terms), seed)
        },
    )
}

fn read(reading: Reading, terms: &Terms, judgement: &Judgement) -> Number {
    Number::whole(match reading {
        Reading::Grade(grade) => (grade == judgement.grade).into(),
        Reading::Input(Input::Base) => return judgement.base,
        Reading::Input(Input::Scale) => return terms.scale.unwrap_or(Number::ONE),
        Reading::Input(Input::DifficultyBefore) => judgement.difficulty_before,
        Reading::Input(Input::Difficulty) => judgement.difficulty,
        Reading::Input(Input::Elements) => judgement.elements,
        Reading::Input(Input::Count) => terms.count.unwrap_or(1),
        Reading::Input(Input::Level) => terms.level.unwrap_or(0),
        Reading::Input(Input::Damage) => judgement.damage,
        Reading::Input(Input::Fatigue) => judgement.fatigue,
        Reading::Input(Input::Warnings) => judgement.warnings.len() as i64,
        _ => 0,
    })
}

/// Whether the case was in scope, or how it failed.
type Attempt = Result<bool, Box<Failure>>;

fn failure(error: Diagnostic, case: &Case, rules: &CombatRules, claim: &str) -> Box<Failure> {
    let faces =
        judged(case, rules).ok().map(|judgement| judgement.faces).filter(|faces| !faces.is_empty());
    let mut test_lines = Terms { dice: faces, ..case.0.clone() }.lines();
    test_lines.push(claim.to_owned());
    Box::new(Failure { test_lines, ..Failure::new(error) })
}

fn attempt(body: &CheckBody, case: &Case, rules: &CombatRules) -> Attempt {
    let stopped = |error| {
        failure(
            error,
            case,
            rules,
            body.claims.first().map_or("expect damage >= 0", |claim| claim.span.text()),
        )
    };
    let judgement = judged(case, rules).map_err(stopped)?;
    let read = |reading| read(reading, &case.0, &judgement);
    let holds = |condition: &Expr| {
        evaluate_with(condition, &read)
            .map(Number::is_true)
            .map_err(|fault| stopped(fault.diagnostic(Code::ClaimFailed)))
    };
    for condition in &body.given {
        if !holds(condition)? {
            return Ok(false);
        }
    }
    for claim in &body.claims {
        if !holds(&claim.condition)? {
            return Err(Box::new(Failure {
                values: values_in(&claim.condition, &read),
                ..*failure(claim_failed(claim), case, rules, claim.span.text())
            }));
        }
    }
    Ok(true)
}

fn never_worse(case: &Case, rules: &CombatRules) -> Attempt {
    let more = (
        Terms { elements: case.0.elements.map(|elements| elements + 1), ..case.0.clone() },
        case.1,
    );
    match (judged(case, rules), judged(&more, rules)) {
        (Ok(fewer), Ok(judgement)) if judgement.grade < fewer.grade => {
            let (before, after) =
                (&rules.grades[fewer.grade], &rules.grades[judgement.grade].about.name);
            let name = &before.about.name;
            let error = Diagnostic::at(
                Code::ClaimFailed,
                &before.when.span,
                phrase!(
                    "one more element turns {name} into {after}",
                    "成功要素を一つ増やすと、{name}が{after}になります"
                ),
            );
            Err(failure(error, &more, rules, &format!("expect not {after}")))
        }
        _ => Ok(true),
    }
}

pub(super) fn verify(
    rules: &CombatRules,
    checks: &[Check],
    options: Options,
) -> Result<Verification, Error> {
    let (checks, warnings) = usable(checks, |check, body| fixed_terms(check, body, rules))?;
    let generated =
        |result: CheckResult, fixed: &Terms, attempt: &(dyn Fn(&Case) -> Attempt + Sync)| {
            let sampled = sample(
                &exchanges(fixed, rules),
                options,
                || 0,
                |case, in_scope: &mut u64| {
                    attempt(case).map(|counts| *in_scope += u64::from(counts)).is_ok()
                },
            );
            let failure = sampled.failures.first().and_then(|case| attempt(case).err());
            CheckResult {
                cases: sampled.notes.iter().sum::<u64>().min(sampled.held),
                failure: failure.map(|failure| *failure),
                ..result
            }
        };
    let mut results = Vec::new();
    for (check, body, terms) in checks {
        let mut result = if check.is_property {
            generated(CheckResult::of(check), &terms, &|case| attempt(body, case, rules))
        } else {
            let outcome = attempt(body, &(terms, options.seed), rules);
            CheckResult {
                cases: u64::from(matches!(outcome, Ok(true))),
                is_exhaustive: true,
                failure: outcome.err().map(|failure| *failure),
                ..CheckResult::of(check)
            }
        };
        if result.cases == 0 {
            result.failure.get_or_insert_with(|| Failure::vacuous(&check.span));
        }
        results.push(result);
    }
    let (open, no_claims, law) =
        (Terms::default(), CheckBody::default(), |title| CheckResult::new(title, CheckKind::Law));
    results.push(generated(law(super::arithmetic_law()), &open, &|case| {
        attempt(&no_claims, case, rules)
    }));
    results.push(generated(
        law(phrase!(
            "more elements never give a worse grade",
            "成功要素を増やして判定が悪くなることはない"
        )),
        &open,
        &|case| never_worse(case, rules),
    ));
    Ok(Verification { results, warnings, ..Verification::default() })
}
