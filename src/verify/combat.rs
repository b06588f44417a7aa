//! The checks and laws of Aの魔法陣 combat.

use proptest::num::i64::BinarySearch;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRng;
use proptest::tuple::TupleValueTree;
use rand::RngExt;

use super::runner::sample;
use super::{
    CheckKind, CheckResult, Counterexample, Sampling, Verification, claim_failed, usable, values_in,
};
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::interpret::evaluate_with;
use crate::ir::{Check, CheckBody, CombatRules, Expr, Reading};
use crate::lang::phrase;
use crate::mahoujin::{ExchangeKind, Judgement, Roll, Terms, judge};
use crate::number::Number;
use crate::vocabulary::Input;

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
    judge(rules, &terms.exchange(rules)?, terms.elements.unwrap_or(0), &roll)
}

/// The numbers that decide an exchange, each of which shrinks towards 0.
type Draws = ((i64, i64, i64, i64, i64, i64, i64, i64), (i64, i64, i64, i64, i64, i64, i64));

fn draw(arts: usize, rng: &mut TestRng) -> impl ValueTree<Value = Draws> + use<> {
    let mut power =
        || [0, rng.random_range(0..=50) * 100, rng.random_range(0..=5_000)][rng.random_range(0..3)];
    let [power, weapon, npc] = [power(), power(), power()].map(BinarySearch::new);
    let unit = BinarySearch::new([99, 199, rng.random_range(0..1_000)][rng.random_range(0..3)]);
    let difficulty = BinarySearch::new(rng.random_range(-30..=31).max(0));
    let mut up_to = |most| BinarySearch::new(rng.random_range(0..=most));
    let figures = (unit, power, weapon, npc, up_to(10), up_to(4), up_to(3), up_to(40));
    let choices =
        (up_to(2), difficulty, up_to(1), up_to(arts as i64), up_to(3), up_to(4), up_to(i64::MAX));
    TupleValueTree::new((TupleValueTree::new(figures), TupleValueTree::new(choices)))
}

fn case((figures, choices): Draws, fixed: &Terms, rules: &CombatRules) -> Case {
    let (unit, power, weapon, npc, share, count, armour, elements) = figures;
    let (kind, difficulty, two_hands, art, level, halves, seed) = choices;
    let implied = fixed
        .art
        .as_ref()
        .map(|_| ExchangeKind::Attack)
        .or(fixed.damage.map(|_| ExchangeKind::Hazard));
    let kind = fixed.kind.or(implied).unwrap_or(ExchangeKind::ALL[kind as usize]);
    let is_attack = kind == ExchangeKind::Attack;
    let is_hazard = kind == ExchangeKind::Hazard;
    let art = (is_attack && art > 0).then(|| rules.arts[art as usize - 1].about.name.clone());
    let terms = Terms {
        kind: Some(kind),
        unit: Some(unit + 1),
        power: is_attack.then_some(power),
        weapon: (!is_hazard).then_some(weapon),
        npc: (!is_hazard).then_some(npc),
        share: (!is_hazard).then_some(share),
        count: (!is_hazard).then_some(count + 1),
        armour: (kind == ExchangeKind::Defend).then_some(armour),
        difficulty: (difficulty > 0).then_some(difficulty - 1).or(is_hazard.then_some(share * 2)),
        elements: Some(elements),
        damage: is_hazard.then_some(power / 100),
        level: (art.is_some() || fixed.art.is_some()).then_some(level + 1),
        scale: (halves > 0).then(|| Number::fraction(halves, 2)),
        two_hands: two_hands > 0,
        art,
        ..Terms::default()
    };
    (fixed.completed_by(terms), seed as u64)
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

/// Whether the case was in scope, or how it failed.
type Attempt = Result<bool, Box<Counterexample>>;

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
            return Err(Box::new(Counterexample {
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
        _ => Ok(true),
    }
}

fn unless_vacuous(mut result: CheckResult, check: &Check) -> CheckResult {
    if result.cases == 0 {
        result.failure.get_or_insert_with(|| Counterexample::vacuous(&check.span));
    }
    result
}

pub(super) fn test(
    rules: &CombatRules,
    test: &Check,
    body: &CheckBody,
    terms: Terms,
    options: Sampling<'_>,
) -> CheckResult {
    let outcome = attempt(body, &(terms, options.seed), rules);
    let cases = u64::from(matches!(outcome, Ok(true)));
    let failure = outcome.err().map(|failure| *failure);
    unless_vacuous(
        CheckResult { cases, is_exhaustive: true, failure, ..CheckResult::of(test) },
        test,
    )
}

pub(super) fn verify(
    rules: &CombatRules,
    checks: &[Check],
    options: Sampling,
) -> Result<Verification, Error> {
    let (checks, warnings) = usable(checks, |check, body| fixed_terms(check, body, rules))?;
    let generated =
        |result: CheckResult, fixed: &Terms, attempt: &(dyn Fn(&Case) -> Attempt + Sync)| {
            let attempt = |draws: &Draws| attempt(&case(*draws, fixed, rules));
            let holds = |draws: &Draws, in_scope: &mut u64| {
                attempt(draws).map(|counts| *in_scope += u64::from(counts)).is_ok()
            };
            let sampled = sample(|rng| Some(draw(rules.arts.len(), rng)), options, || 0, holds);
            let failure = sampled.failures.first().and_then(|draws| attempt(draws).err());
            CheckResult {
                cases: sampled.notes.iter().sum::<u64>().min(sampled.held),
                failure: failure.map(|failure| *failure),
                ..result
            }
        };
    let mut results = Vec::new();
    let count = checks.len() + 1;
    for (check, body, terms) in checks {
        options.supervisor.go_on(results.len() as f64 / count as f64)?;
        results.push(match check.is_property {
            true => unless_vacuous(
                generated(CheckResult::of(check), &terms, &|case| attempt(body, case, rules)),
                check,
            ),
            false => test(rules, check, body, terms, options),
        });
    }
    let open = Terms::default();
    let no_claims = CheckBody::default();
    let law = |title| CheckResult::new(title, CheckKind::Law);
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
