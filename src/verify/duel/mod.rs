//! The checks and laws of a one-on-one game.

mod coverage;
mod distance;
mod domain;
mod explain;
mod hunt;
mod inquiry;
mod monitor;
mod proof;
mod reach;
mod record;
mod settle;
mod shrink;
mod strategy;
mod trial;
mod watch;

pub(crate) use coverage::Unseen;
pub(crate) use record::Record;
pub(crate) use strategy::Drawer;

use self::coverage::Coverage;
use self::domain::{Domain, Pair};
use self::explain::explain;
use self::reach::Reach;
use self::settle::{Settled, retry, settle};
use self::trial::{Laws, Trial};
use self::watch::watch;
use super::allowance::Schedule;
use super::{
    CheckKind, CheckResult, Counterexample, Proof, Sampling, Verification, skipped, usable,
};
use crate::battle::PreparedRules;
use crate::character::{Build, SpreadLister, may_learn, slots};
use crate::diagnostic::{Code, Error, both};
use crate::entries::parse_build;
use crate::interpret::Preparation;
use crate::ir::{Action, Check, CheckBody, DuelRules, Field, Moment, Target};
use crate::lang::{Phrase, phrase};

type Fighters = [Option<Build>; 2];

pub(super) fn fighters(body: &CheckBody, rules: &DuelRules) -> Result<Fighters, Error> {
    let build = |text| parse_build(text, rules).map(|character| character.build);
    both(body.fighters.each_ref().map(|text| text.as_ref().map(build).transpose()))
}

/// Whether a property is about the very battles that the laws are, so that one search serves both.
fn is_general(body: &CheckBody) -> bool {
    body.fighters.iter().all(Option::is_none)
        && body.given.is_empty()
        && body.setup.is_empty()
        && body.claims.iter().all(|claim| !matches!(claim.moment, Moment::AfterTurn(_)))
}

pub(super) fn verify(
    rules: &DuelRules,
    checks: &[Check],
    options: Sampling,
) -> Result<Verification, Error> {
    let (checks, mut warnings) = usable(checks, |_, body| fighters(body, rules))?;
    let (records, checks): (Vec<_>, Vec<_>) =
        checks.into_iter().partition(|(_, body, _)| body.extreme.is_some());
    let [marked, as_written] = &[Preparation::Marked, Preparation::AsWritten]
        .map(|preparation| PreparedRules::new(rules, preparation));
    let mut verifier = Verifier { rules, marked, as_written, coverage: Coverage::new(rules) };
    let bodies = checks.iter().filter(|(check, ..)| check.is_property).map(|&(_, body, _)| body);
    let (general, particular): (Vec<_>, Vec<_>) = bodies.partition(|body| is_general(body));
    let mut schedule = Schedule::new(options, records.len() + particular.len() + 1);
    let records = Vec::from_iter(records.into_iter().filter_map(|(check, body, fixed)| {
        let (extreme, blank) = (body.extreme.as_ref()?, verifier.trial(body, Laws::NONE));
        let domain = Domain::new(rules, fixed, &body.given);
        Some(schedule.next(|options| record::find(check, extreme, (&blank, &domain), options)))
    }));

    // These often finish early, and so leave their time to the search over everyone.
    let mut finished = Vec::new();
    for (check, body, fixed) in &checks {
        let is_particular = check.is_property && !is_general(body);
        let settled =
            is_particular.then(|| verifier.property(check, body, fixed.clone(), &mut schedule));
        finished.push(settled);
    }

    let everyone = Domain::new(rules, [None, None], &[]);
    let claims = general.iter().flat_map(|body| &body.claims);
    let trial = Trial::new(marked, claims, Laws::ALL);
    let mut seen = Coverage::new(rules);
    let together = schedule.next(|options| settle(&trial, &everyone, options, &mut seen));
    debug_assert!(seen.is_within(&Reach::of(rules)));
    verifier.coverage.absorb(&seen);
    // One search serves them all, unless it finds something.
    let shared = together.counterexample.is_none().then_some(&together);
    schedule.add(if shared.is_some() { 0 } else { general.len() + 1 });
    let mut laws = verifier.laws(&everyone, shared, &mut schedule);

    let mut outcomes = Vec::new();
    for (&(check, body, ref fixed), finished) in checks.iter().zip(finished) {
        outcomes.push(match (finished, shared) {
            (Some(finished), _) => finished,
            _ if !check.is_property => (verifier.test(check, body, fixed.clone()), None),
            (_, Some(settled)) => {
                verifier.result(CheckResult::of(check), settled, &trial, &everyone, body)
            }
            (_, None) => verifier.property(check, body, fixed.clone(), &mut schedule),
        });
    }

    // A combination that breaks one property often breaks another, which missed it.
    let failures = outcomes.iter().filter_map(|(result, _)| result.failure.as_ref());
    let counterexamples: Vec<Pair> =
        failures.filter_map(|failure| failure.builds.clone()).collect();
    let mut results = Vec::new();
    for ((check, body, fixed), (mut result, stopped)) in checks.into_iter().zip(outcomes) {
        if !counterexamples.is_empty() && result.failure.is_none() && result.proof != Proof::All {
            result.failure = verifier.retry(check, body, fixed, &counterexamples);
        }
        let result = with_fault_told_once(result, stopped, &mut laws[0]).unless_vacuous(check);
        match &result.failure {
            Some(failure) if check.is_inherited && failure.builds.is_none() => {
                warnings.push(skipped(check, &failure.error.0.message))
            }
            _ => results.push(result),
        }
    }
    let is_whole = laws[0].failure.is_none() && laws[0].proof == Proof::All;
    let (never_activated, never_reached) = match options.supervisor.is_cancelled() {
        true => Default::default(),
        false => verifier.coverage.gaps(rules, is_whole),
    };
    results.append(&mut laws);
    Ok(Verification { results, records, warnings, never_activated, never_reached })
}

/// A failing rule belongs to the first law, unless it takes a property's `setup` to bring it about.
fn with_fault_told_once(
    mut result: CheckResult,
    stopped: Option<Counterexample>,
    law: &mut CheckResult,
) -> CheckResult {
    let Some(stopped) = stopped.filter(|_| result.failure.is_none()) else { return result };
    let place = |failure: &Counterexample| (failure.error.line(), failure.error.column());
    if !stopped.has_setup {
        law.failure.get_or_insert(stopped);
    } else if law.failure.as_ref().is_none_or(|known| place(known) != place(&stopped)) {
        result.failure = Some(stopped);
    }
    result
}

/// One battle needs no code prepared for it in advance.
pub(super) fn test(rules: &DuelRules, test: &Check, body: &CheckBody) -> Option<CheckResult> {
    let as_written = &PreparedRules::new(rules, Preparation::AsWritten);
    let mut verifier =
        Verifier { rules, marked: as_written, as_written, coverage: Coverage::new(rules) };
    Some(verifier.test(test, body, fighters(body, rules).ok()?).unless_vacuous(test))
}

struct Verifier<'a> {
    rules: &'a DuelRules,
    marked: &'a PreparedRules<'a>,
    as_written: &'a PreparedRules<'a>,
    coverage: Coverage,
}

impl<'a> Verifier<'a> {
    fn trial(&self, body: &'a CheckBody, laws: Laws) -> Trial<'a> {
        // A setup may change a stat that folding takes for fixed.
        let mut changes_a_stat = false;
        body.setup.walk(&mut |statement| {
            changes_a_stat |=
                matches!(statement.action, Action::Assign(_, Target::Field(Field::Stat(_)), ..))
        });
        let prepared = if changes_a_stat { self.as_written } else { self.marked };
        let setup = self.as_written.program(&Default::default()).assemble(&body.setup);
        Trial { setup: setup.into(), ..Trial::new(prepared, &body.claims, laws) }
    }

    fn test(&mut self, test: &Check, body: &'a CheckBody, fixed: Fighters) -> CheckResult {
        let mut result = CheckResult { proof: Proof::All, ..CheckResult::of(test) };
        let domain = Domain::new(self.rules, fixed, &body.given);
        if let ([Some(a), Some(b)], false) = (&domain.fixed, domain.is_empty()) {
            let trial = self.trial(body, Laws { arithmetic: true, ..Laws::NONE });
            let breach = watch(&trial, &domain, [a, b], &mut self.coverage);
            result.failure = breach
                .map(|breach| explain(self.as_written, [a.clone(), b.clone()], body, Some(breach)));
            result.cases = result.failure.is_none().into();
            result.any_held = true;
        }
        result
    }

    /// By a search of its own.
    fn property(
        &mut self,
        check: &Check,
        body: &'a CheckBody,
        fixed: Fighters,
        schedule: &mut Schedule<'_>,
    ) -> (CheckResult, Option<Counterexample>) {
        let domain = Domain::new(self.rules, fixed, &body.given);
        let trial = self.trial(body, Laws::NONE);
        let settled = schedule.next(|options| settle(&trial, &domain, options, &mut self.coverage));
        self.result(CheckResult::of(check), &settled, &trial, &domain, body)
    }

    fn retry(
        &mut self,
        check: &Check,
        body: &'a CheckBody,
        fixed: Fighters,
        pairs: &[Pair],
    ) -> Option<Counterexample> {
        let domain = Domain::new(self.rules, fixed, &body.given);
        let trial = self.trial(body, Laws::NONE);
        let settled = retry(&trial, &domain, pairs, &mut self.coverage)?;
        self.result(CheckResult::of(check), &settled, &trial, &domain, body).0.failure
    }

    /// With the battle that a failing rule stopped, if there was one.
    fn result(
        &self,
        blank: CheckResult,
        settled: &Settled,
        trial: &Trial<'_>,
        domain: &Domain<'_>,
        body: &CheckBody,
    ) -> (CheckResult, Option<Counterexample>) {
        let explained = |pair: &Pair| {
            let breach = watch(trial, domain, pair.each_ref(), &mut Coverage::new(self.rules));
            explain(self.as_written, pair.clone(), body, breach)
        };
        let failure = settled.counterexample.as_ref().map(explained);
        let is_proved = failure.is_none() && settled.proof == Proof::All;
        let result = CheckResult {
            proof: settled.proof,
            cases: if is_proved {
                domain.count(u128::MAX).unwrap_or(u128::MAX)
            } else {
                settled.held.into()
            },
            hunted: settled.hunted,
            was_cut_short: settled.was_cut_short,
            any_held: settled.any_held,
            has_stopped_battles: settled.set_aside.is_some(),
            failure: failure
                .map(|failure| Counterexample { is_simplest: settled.is_simplest, ..failure }),
            ..blank
        };
        (result, settled.set_aside.as_ref().map(explained))
    }

    fn laws(
        &mut self,
        everyone: &Domain<'_>,
        shared: Option<&Settled>,
        schedule: &mut Schedule<'_>,
    ) -> Vec<CheckResult> {
        let mut settled_for = |laws, verifier: &mut Self| {
            let trial = Trial::new(verifier.marked, [], laws);
            schedule.next(|options| settle(&trial, everyone, options, &mut verifier.coverage))
        };
        let together = shared.cloned().unwrap_or_else(|| settled_for(Laws::ALL, self));
        let mut results = Vec::new();
        for (laws, title) in each_law() {
            let alone = together.counterexample.as_ref().map(|_| settled_for(laws, self));
            let (blank, trial) =
                (CheckResult::new(title, CheckKind::Law), Trial::new(self.marked, [], laws));
            let settled = alone.as_ref().unwrap_or(&together);
            let (result, _) = self.result(blank, settled, &trial, everyone, &CheckBody::default());
            // A hunt that they shared followed the properties' claims, not the laws.
            results.push(CheckResult { hunted: 0, ..result });
        }
        results[0].failure = self.fault_before_battle().or(results[0].failure.take());
        results
    }

    /// A spread whose `slots` or `requires` cannot be worked out never comes to fight with them.
    fn fault_before_battle(&self) -> Option<Counterexample> {
        let rules = self.rules;
        let conditional: Vec<_> = (0..rules.techniques.len())
            .filter(|&id| rules.techniques[id].requires.is_some())
            .collect();
        let mut found = None;
        SpreadLister::new(rules).each(&|_| true, &mut |spread| {
            let worked_out = slots(rules, &spread).and_then(|_| {
                conditional.iter().try_for_each(|&id| may_learn(rules, &spread, id).map(drop))
            });
            let builds = Some([Build::bare(spread), Build::bare(spread)]);
            let fault = worked_out.err().filter(|error| error.0.code == Code::RuleFailed);
            found = fault.map(|error| Counterexample { builds, ..Counterexample::new(error) });
            found.is_none().then_some(())
        });
        found
    }
}

fn each_law() -> [(Laws, Phrase); 3] {
    [
        (Laws { arithmetic: true, ..Laws::NONE }, super::arithmetic_law()),
        (
            Laws { limits: true, ..Laws::NONE },
            phrase!("life and stacks stay within their limits", "生命力と状態の数が範囲に収まる"),
        ),
        (
            Laws { seats: true, ..Laws::NONE },
            phrase!("seats do not matter", "席を入れ替えても結果が変わらない"),
        ),
    ]
}
