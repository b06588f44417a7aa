//! The checks and laws of Aの魔法陣 combat.

mod cases;
mod settle;

use self::cases::Case;
use self::settle::settle;
use super::allowance::Schedule;
use super::{
    CheckKind, CheckResult, Counterexample, Proof, Sampling, Verification, claim_failed, usable,
    values_in,
};
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::interpret::evaluate_with;
use crate::ir::{Check, CheckBody, CombatRules, Expr, Reading};
use crate::lang::phrase;
use crate::mahoujin::{Judgement, Roll, Terms, outcome};
use crate::number::Number;
use crate::vocabulary::Input;

/// The terms that a check fixes. A test must fix a whole exchange.
pub(super) fn fixed_terms(
    check: &Check,
    body: &CheckBody,
    rules: &CombatRules,
) -> Result<Terms, Error> {
    let terms = Terms::of(&body.settings)?;
    let complete = match check.is_property {
        true => Ok(()),
        false if terms.elements.is_none() => {
            Err(problem!(MissingField, "a test needs `elements`", "test には elements が必要です"))
        }
        false => judged(&(terms.clone(), 0), rules)
            .map(drop)
            .or_else(|error| if error.0.code == Code::RuleFailed { Ok(()) } else { Err(error) }),
    };
    complete.map_err(|error| error.or_at(Some(&check.span)))?;
    Ok(terms)
}

fn judged((terms, seed): &Case, rules: &CombatRules) -> Result<Judgement, Diagnostic> {
    let roll = terms.dice.clone().map_or(Roll::Seeded { seed: *seed, throw: 0 }, Roll::Given);
    outcome(rules, &terms.exchange(rules)?, terms.elements.unwrap_or(0), &roll)
}

fn read(reading: Reading, terms: &Terms, judgement: &Judgement) -> Option<Number> {
    let input = match reading {
        Reading::Grade(grade) => return Some((grade == judgement.grade).into()),
        Reading::Input(input) => input,
        _ => return None,
    };
    Some(Number::whole(match input {
        Input::Base => return Some(judgement.base),
        Input::Scale => return Some(terms.scale.unwrap_or(Number::ONE)),
        Input::DifficultyBefore => judgement.difficulty_before,
        Input::Difficulty => judgement.difficulty,
        Input::Elements => judgement.elements,
        Input::Count => terms.count.unwrap_or(1),
        Input::Level => terms.level.unwrap_or(0),
        Input::Damage => judgement.damage,
        Input::Fatigue => judgement.fatigue,
        Input::Warnings => judgement.warnings.len() as i64,
        Input::Unit
        | Input::Power
        | Input::Share
        | Input::Weapon
        | Input::Armour
        | Input::Opposing => return None,
        Input::Factor | Input::Graded | Input::Roll | Input::Bonus => return None,
    }))
}

/// A case that did not fail.
enum Outcome {
    Held,
    OutOfScope,
    /// A formula failed, which is the first law's concern.
    Stopped(Box<Counterexample>),
}

type Attempt = Result<Outcome, Box<Counterexample>>;

/// For a check to which a failing formula is a failure.
fn strictly(attempt: Attempt) -> Attempt {
    match attempt? {
        Outcome::Stopped(failure) => Err(failure),
        outcome => Ok(outcome),
    }
}

fn failure(
    error: Diagnostic,
    case: &Case,
    rules: &CombatRules,
    claim: &str,
) -> Box<Counterexample> {
    let faces =
        judged(case, rules).ok().map(|judgement| judgement.faces).filter(|faces| !faces.is_empty());
    let mut test_lines = Terms { dice: faces, ..case.0.clone() }.lines();
    test_lines.push(claim.to_owned());
    Box::new(Counterexample { test_lines, ..Counterexample::new(error) })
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
    let judgement = match judged(case, rules) {
        Ok(judgement) => judgement,
        Err(error) if error.0.code == Code::RuleFailed => {
            return Ok(Outcome::Stopped(stopped(error)));
        }
        // The faces that a property fixes may suit only some levels.
        Err(_) if case.0.dice.is_some() && case.0.exchange(rules).is_ok() => {
            return Ok(Outcome::OutOfScope);
        }
        Err(error) => return Err(stopped(error)),
    };
    let read = |reading| read(reading, &case.0, &judgement);
    let holds = |condition: &Expr| {
        evaluate_with(condition, &read)
            .map(Number::is_true)
            .map_err(|fault| stopped(fault.diagnostic(Code::ClaimFailed)))
    };
    for condition in &body.given {
        if !holds(condition)? {
            return Ok(Outcome::OutOfScope);
        }
    }
    for claim in &body.claims {
        if !holds(&claim.condition)? {
            return Err(Box::new(Counterexample {
                values: values_in(&claim.condition, &read),
                ..*failure(claim_failed(claim), case, rules, claim.span.text())
            }));
        }
    }
    Ok(Outcome::Held)
}

fn never_worse(case: &Case, rules: &CombatRules) -> Attempt {
    let more = (
        Terms { elements: case.0.elements.map(|elements| elements + 1), ..case.0.clone() },
        case.1,
    );
    match (judged(case, rules), judged(&more, rules)) {
        (Ok(fewer), Ok(judgement)) if judgement.grade < fewer.grade => {
            let before = &rules.grades[fewer.grade];
            let after = &rules.grades[judgement.grade].about.name;
            let name = &before.about.name;
            let error = problem!(
                ClaimFailed,
                &before.when.span,
                "one more element turns {name} into {after}",
                "成功要素を一つ増やすと、{name}が{after}になります"
            );
            Err(failure(error, &more, rules, &format!("expect not {after}")))
        }
        (Err(error), _) | (_, Err(error)) => {
            Ok(Outcome::Stopped(Box::new(Counterexample::new(error))))
        }
        _ => Ok(Outcome::Held),
    }
}

pub(super) fn test(rules: &CombatRules, test: &Check, body: &CheckBody, case: Case) -> CheckResult {
    let outcome = strictly(attempt(body, &case, rules));
    let any_held = matches!(outcome, Ok(Outcome::Held));
    let failure = outcome.err().map(|failure| *failure);
    let result = CheckResult {
        cases: any_held.into(),
        any_held,
        proof: Proof::All,
        failure,
        ..CheckResult::of(test)
    };
    result.unless_vacuous(test)
}

pub(super) fn verify(
    rules: &CombatRules,
    checks: &[Check],
    options: Sampling,
) -> Result<Verification, Error> {
    let (checks, warnings) = usable(checks, |check, body| fixed_terms(check, body, rules))?;
    let properties = checks.iter().filter(|(check, ..)| check.is_property).count();
    let mut schedule = Schedule::new(options, properties + 2);
    let mut law = |title, attempt: &(dyn Fn(&Case) -> Attempt + Sync)| {
        let blank = CheckResult::new(title, CheckKind::Law);
        schedule.next(|options| settle(blank, rules, &Terms::default(), attempt, options).0)
    };
    let no_claims = CheckBody::default();
    let mut arithmetic =
        law(super::arithmetic_law(), &|case| strictly(attempt(&no_claims, case, rules)));
    let grades = law(
        phrase!(
            "more elements never give a worse grade",
            "成功要素を増やして判定が悪くなることはない"
        ),
        &|case| never_worse(case, rules),
    );
    let mut results = Vec::new();
    for (check, body, terms) in checks {
        if !check.is_property {
            results.push(test(rules, check, body, (terms, options.seed)));
            continue;
        }
        let attempt = |case: &Case| attempt(body, case, rules);
        let (result, stopped) = schedule
            .next(|options| settle(CheckResult::of(check), rules, &terms, &attempt, options));
        arithmetic.failure = arithmetic.failure.take().or(stopped);
        results.push(result.unless_vacuous(check));
    }
    results.extend([arithmetic, grades]);
    Ok(Verification { results, warnings, ..Verification::default() })
}
