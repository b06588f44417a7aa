//! The checks and laws of a one-on-one game.

use super::cases;
use super::constraints::{Constraints, Pair, read_builds};
use super::monitor::{Breach, ClaimWatcher, Coverage, Ending};
use super::{
    CheckKind, CheckResult, Counterexample, Sampling, Verification, claim_failed, skipped, usable,
};
use crate::battle::{Keep, PreparedRules, record};
use crate::character::{Build, parse_build, slots, spreads};
use crate::diagnostic::{Code, Diagnostic, Error, both, problem};
use crate::interpret::{Preparation, Seat, evaluate_with};
use crate::ir::{Action, Check, CheckBody, Claim, DuelRules, Field, Target};
use crate::lang::{Phrase, join, phrase};

pub(super) fn fighters(body: &CheckBody, rules: &DuelRules) -> Result<[Option<Build>; 2], Error> {
    let build = |text| parse_build(text, rules).map(|character| character.build);
    both(body.fighters.each_ref().map(|text| text.as_ref().map(build).transpose()))
}

pub(super) fn verify(
    rules: &DuelRules,
    checks: &[Check],
    options: Sampling,
) -> Result<Verification, Error> {
    let (checks, mut warnings) = usable(checks, |_, body| fighters(body, rules))?;
    let prepared = [Preparation::Marked, Preparation::AsWritten]
        .map(|preparation| PreparedRules::new(rules, preparation));
    let mut verifier = Verifier {
        rules,
        marked: &prepared[0],
        as_written: &prepared[1],
        options,
        coverage: Coverage::new(rules),
    };
    let mut results = Vec::new();
    let count = checks.len() + 1;
    for (index, (check, body, fixed)) in checks.into_iter().enumerate() {
        options.supervisor.go_on(index as f64 / count as f64)?;
        let result = verifier.check(check, body, fixed);
        match &result.failure {
            Some(failure) if check.is_inherited && failure.builds.is_none() => {
                warnings.push(skipped(check, &failure.error.0.message))
            }
            _ => results.push(result),
        }
    }
    options.supervisor.go_on(1.0 - 1.0 / count as f64)?;
    results.extend(verifier.laws()?);
    let missing = |seen: &[bool]| (0..seen.len()).filter(|&index| !seen[index]).collect::<Vec<_>>();
    let mut never_reached: Vec<_> = missing(&verifier.coverage.reached)
        .into_iter()
        .map(|mark| rules.marks[mark].clone())
        .collect();
    never_reached.sort_by_key(|span| (span.source.name.clone(), span.range().start));
    let mut never_activated = missing(&verifier.coverage.activated);
    never_activated.retain(|&technique| !rules.techniques[technique].is_passive());
    Ok(Verification { results, warnings, never_activated, never_reached })
}

/// One battle needs no code prepared for it in advance.
pub(super) fn test(
    rules: &DuelRules,
    test: &Check,
    body: &CheckBody,
    options: Sampling<'_>,
) -> Option<CheckResult> {
    let as_written = &PreparedRules::new(rules, Preparation::AsWritten);
    let mut verifier =
        Verifier { rules, marked: as_written, as_written, options, coverage: Coverage::new(rules) };
    Some(verifier.check(test, body, fighters(body, rules).ok()?))
}

struct Verifier<'a> {
    rules: &'a DuelRules,
    marked: &'a PreparedRules<'a>,
    as_written: &'a PreparedRules<'a>,
    options: Sampling<'a>,
    coverage: Coverage,
}

impl Verifier<'_> {
    fn check(&mut self, check: &Check, body: &CheckBody, fixed: [Option<Build>; 2]) -> CheckResult {
        // A setup may change a stat that folding takes for fixed.
        let mut changes_a_stat = false;
        body.setup.walk(&mut |statement| {
            changes_a_stat |=
                matches!(statement.action, Action::Assign(_, Target::Field(Field::Stat(_)), ..))
        });
        let prepared = if changes_a_stat { self.as_written } else { self.marked };
        let setup = self.as_written.program(&Default::default()).assemble(&body.setup);
        let watcher =
            ClaimWatcher { prepared, setup: &setup, claims: &body.claims, checks_limits: false };
        let attempt = |builds: [&Build; 2], coverage: &mut Coverage| {
            for condition in &body.given {
                evaluate_with(condition, &|reading| read_builds(builds, reading, self.rules))
                    .map_err(Breach::ClaimFault)?;
            }
            watcher.fight(builds, coverage)
        };
        let constraints = Constraints::new(self.rules, fixed, &body.given);
        let outcome = cases::run(
            self.rules,
            constraints,
            self.options,
            &mut self.coverage,
            &|builds, coverage| attempt(builds, coverage).is_ok(),
        );
        let failure = match outcome.counterexample {
            Some(pair) => attempt(pair.each_ref(), &mut self.coverage)
                .err()
                .map(|breach| self.explain(pair, body, Some(breach))),
            None => (outcome.cases == 0).then(|| {
                Counterexample::vacuous(body.given.first().map_or(&check.span, |given| &given.span))
            }),
        };
        CheckResult {
            cases: outcome.cases,
            is_exhaustive: outcome.is_exhaustive,
            failure,
            ..CheckResult::of(check)
        }
    }

    /// With no breach, it is the seats that mattered.
    fn explain(&self, pair: Pair, body: &CheckBody, breach: Option<Breach<'_>>) -> Counterexample {
        let (log, stopped) =
            match record(self.as_written, pair.each_ref(), &body.setup, Keep::Actions) {
                Ok(log) => (Some(log), None),
                Err(stopped) => (stopped.log.map(|log| *log), Some(stopped.error)),
            };
        let law = |message| Diagnostic::new(Code::ClaimFailed, message);
        let (claim, check, values) = match &breach {
            Some(Breach::Claim { claim, check, values }) => (Some(*claim), *check, values.clone()),
            Some(Breach::EndedEarly { claim, .. }) => (Some(*claim), None, Vec::new()),
            _ => (None, None, Vec::new()),
        };
        let error = match breach {
            Some(Breach::Claim { claim, .. }) => claim_failed(claim),
            Some(Breach::EndedEarly { claim, turn }) => problem!(
                ClaimFailed,
                &claim.span,
                "the battle ended in turn {turn}, before this turn came",
                "このターンが来る前に、{turn}ターン目で戦闘が終わりました"
            ),
            Some(Breach::ClaimFault(fault)) => fault.diagnostic(Code::ClaimFailed),
            Some(Breach::RuleFault) => stopped
                .unwrap_or_else(|| law(phrase!("a rule failed", "ルールの計算に失敗しました"))),
            Some(Breach::Limits) => law(phrase!("a value left its limits", "値が範囲を外れました")),
            None => law(phrase!(
                "swapping the seats changed the battle",
                "席を入れ替えると戦闘が変わりました"
            )),
        };
        let mut test_lines: Vec<String> = ["a", "b"]
            .iter()
            .zip(&pair)
            .map(|(seat, build)| format!("{seat} = \"{}\"", build.spell(self.rules)))
            .collect();
        let has_setup = !body.setup.is_empty();
        test_lines.extend(has_setup.then(|| {
            format!(
                "setup {{ {} }}",
                join(body.setup.statements.iter().map(|statement| statement.span.text()), "; ")
            )
        }));
        let claims: Vec<&Claim> =
            claim.map_or_else(|| body.claims.iter().collect(), |claim| vec![claim]);
        test_lines.extend(claims.iter().map(|claim| claim.span.text().to_owned()));
        test_lines.extend(claims.is_empty().then(|| "expect a.won or b.won or draw".to_owned()));
        let moment = log.map(|log| {
            let events =
                check.and_then(|check| log.checks.get(check).copied()).unwrap_or(log.events.len());
            (log, events)
        });
        Counterexample { error, values, builds: Some(pair), moment, test_lines, has_setup }
    }

    fn laws(&mut self) -> Result<Vec<CheckResult>, Error> {
        let rules = self.rules;
        let watcher =
            ClaimWatcher { prepared: self.marked, setup: &[], claims: &[], checks_limits: true };
        let broken_law = |[a, b]: [&Build; 2], coverage: &mut Coverage| match watcher
            .fight([a, b], coverage)
            .map(|ending| (ending, watcher.fight([b, a], coverage)))
        {
            Err(Breach::Limits) => Some(Law::Limits),
            Err(_) => Some(Law::Arithmetic),
            Ok((ending, Ok(swapped))) if mirrors(&ending, &swapped, rules) => None,
            Ok(_) => Some(Law::Seats),
        };
        let mut run = |holds: &(dyn Fn(Option<Law>) -> bool + Sync)| {
            cases::run(
                rules,
                Constraints::none(rules),
                self.options,
                &mut self.coverage,
                &|builds, coverage| holds(broken_law(builds, coverage)),
            )
        };
        // One pass serves all three laws, unless it finds something.
        let together = run(&|broken| broken.is_none());
        let outcomes = Law::ALL.map(|law| {
            together.counterexample.as_ref().map(|_| run(&|broken| broken != Some(law)))
        });
        let mut results = Vec::new();
        for (law, outcome) in Law::ALL.into_iter().zip(&outcomes) {
            let outcome = outcome.as_ref().unwrap_or(&together);
            let explain = |pair: &Pair| {
                self.explain(
                    pair.clone(),
                    &CheckBody::default(),
                    watcher.fight(pair.each_ref(), &mut Coverage::new(rules)).err(),
                )
            };
            let failure = outcome.counterexample.as_ref().map(explain);
            results.push(CheckResult {
                cases: outcome.cases,
                is_exhaustive: outcome.is_exhaustive,
                failure,
                ..CheckResult::new(law.title(), CheckKind::Law)
            });
        }
        // A spread whose slots cannot be worked out is never generated, so look for one here.
        for spread in spreads(rules, 20_000).unwrap_or_default() {
            match slots(rules, &spread) {
                Err(error) if error.0.code == Code::RuleFailed => {
                    results[Law::Arithmetic as usize].failure = Some(Counterexample {
                        builds: Some([Build::bare(spread), Build::bare(spread)]),
                        ..Counterexample::new(error)
                    });
                    break;
                }
                Err(error) => return Err(error.into()),
                Ok(_) => {}
            }
        }
        Ok(results)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Law {
    Arithmetic,
    Limits,
    Seats,
}

impl Law {
    const ALL: [Law; 3] = [Law::Arithmetic, Law::Limits, Law::Seats];

    fn title(self) -> Phrase {
        match self {
            Law::Arithmetic => super::arithmetic_law(),
            Law::Limits => phrase!(
                "life and stacks stay within their limits",
                "生命力と状態の数が範囲に収まる"
            ),
            Law::Seats => phrase!("seats do not matter", "席を入れ替えても結果が変わらない"),
        }
    }
}

fn mirrors(one: &Ending, other: &Ending, rules: &DuelRules) -> bool {
    let fields =
        [Field::Life, Field::Ap].into_iter().chain((0..rules.stats.len()).map(Field::Stat));
    let mut fields = fields.chain((0..rules.statuses.len()).map(Field::Stacks));
    let agree = |field| {
        Seat::BOTH.iter().all(|&seat| {
            one.fighters[seat].field(field, rules)
                == other.fighters[seat.other()].field(field, rules)
        })
    };
    one.turn == other.turn && one.winner == other.winner.map(Seat::other) && fields.all(agree)
}
