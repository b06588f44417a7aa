//! Settles one check: on every exchange of small numbers first, and on random ones beyond them.

use rayon::prelude::*;

use super::cases::{Case, Draws, Family, case, draw, families};
use super::{Attempt, Outcome, judged};
use crate::ir::CombatRules;
use crate::mahoujin::Terms;
use crate::verify::allowance::Allowance;
use crate::verify::runner::{Tried, sample};
use crate::verify::{CheckResult, Counterexample, Proof, Sampling};

/// How many exchanges are listed, unless more random ones are asked for.
const LISTED: u64 = 200_000;
/// Dice with more sums than this are only sampled.
const MOST_SUMS: i64 = 1_000;
const CHUNK: u64 = 2_000;
const CHUNKS_AT_ONCE: u64 = 16;

type Attempter<'a> = &'a (dyn Fn(&Case) -> Attempt + Sync);

#[derive(Default)]
struct Tally {
    work: u64,
    held: u64,
    has_too_many_sums: bool,
    failure: Option<Box<Counterexample>>,
    stopped: Option<Box<Counterexample>>,
}

impl Tally {
    fn note(&mut self, attempt: Attempt) -> Tried {
        self.work += 1;
        match attempt {
            Ok(Outcome::Held) => {
                self.held += 1;
                Tried::Held
            }
            Ok(Outcome::OutOfScope) => Tried::PassedOver,
            Ok(Outcome::Stopped(failure)) => {
                self.stopped.get_or_insert(failure);
                Tried::PassedOver
            }
            Err(failure) => {
                self.failure.get_or_insert(failure);
                Tried::Failed
            }
        }
    }

    fn absorb(&mut self, later: Tally) {
        self.held += later.held;
        self.has_too_many_sums |= later.has_too_many_sums;
        self.failure = self.failure.take().or(later.failure);
        self.stopped = self.stopped.take().or(later.stopped);
    }
}

/// With an exchange in which a formula failed, if there was one.
pub(super) fn settle(
    blank: CheckResult,
    rules: &CombatRules,
    fixed: &Terms,
    attempt: Attempter<'_>,
    options: Sampling<'_>,
) -> (CheckResult, Option<Counterexample>) {
    let mut lister = Lister { rules, attempt, tally: Tally::default() };
    let work = LISTED.min(options.cases.saturating_mul(100)).max(options.cases);
    let mut allowance = Allowance::new(options.supervisor, work, options.time);
    let proof = lister.widen(&families(fixed, rules), fixed.scale.is_some(), &mut allowance);
    let mut tally = lister.tally;
    let mut cases = if proof == Proof::All { tally.held } else { 0 };
    if proof != Proof::All && tally.failure.is_none() {
        let attempt = |draws: &Draws| attempt(&case(*draws, fixed, rules));
        let note = |draws: &Draws, tally: &mut Tally| tally.note(attempt(draws));
        let sampled =
            sample(|rng| Some(draw(rules.arts.len(), rng)), options, Tally::default, note);
        tally.failure = sampled.failure.and_then(|shrunk| attempt(&shrunk).err());
        sampled.notes.into_iter().for_each(|part| tally.absorb(part));
        cases = sampled.held;
    }
    let result = CheckResult {
        proof,
        cases: cases.into(),
        was_cut_short: options.supervisor.is_cancelled(),
        any_held: tally.held > 0,
        has_stopped_battles: tally.stopped.is_some(),
        failure: tally.failure.map(|failure| *failure),
        ..blank
    };
    (result, tally.stopped.map(|failure| *failure))
}

struct Lister<'a> {
    rules: &'a CombatRules,
    attempt: Attempter<'a>,
    tally: Tally,
}

impl Lister<'_> {
    /// Raises the bound on the open numbers for as long as the next step is affordable.
    fn widen(
        &mut self,
        families: &[Family],
        is_scale_fixed: bool,
        allowance: &mut Allowance<'_>,
    ) -> Proof {
        let mut proof = Proof::None;
        for bound in 0.. {
            let size = |bound| {
                families.iter().map(|family| family.size(bound)).fold(0, u64::saturating_add)
            };
            let is_listed = allowance
                .can_afford(size(bound) - if bound > 0 { size(bound - 1) } else { 0 })
                && families.iter().all(|family| self.list(family, bound, allowance));
            if !is_listed {
                break;
            }
            proof = Proof::UpTo(bound as u64);
            if families.iter().all(|family| family.ends_at(bound)) {
                return if is_scale_fixed { Proof::All } else { proof };
            }
        }
        proof
    }

    /// Tries the family's exchanges that the bound adds. False unless all of them held.
    fn list(&mut self, family: &Family, bound: i64, allowance: &mut Allowance<'_>) -> bool {
        let size = family.size(bound);
        for first in (0..size).step_by((CHUNK * CHUNKS_AT_ONCE) as usize) {
            if allowance.is_gone() {
                return false;
            }
            let chunk = |chunk| {
                let mut tally = Tally::default();
                let indices = first + chunk * CHUNK..size.min(first + (chunk + 1) * CHUNK);
                for terms in indices.filter_map(|index| family.member(bound, index)) {
                    let rolls = self.rolls(terms);
                    tally.has_too_many_sums |= rolls.is_none();
                    let mut fails = |case| tally.note((self.attempt)(case)) == Tried::Failed;
                    if rolls.as_ref().is_none_or(|rolls| rolls.iter().any(&mut fails)) {
                        break;
                    }
                }
                tally
            };
            let parts: Vec<Tally> = (0..CHUNKS_AT_ONCE).into_par_iter().map(chunk).collect();
            // Passing over those of a lower bound costs a little too.
            let passed = (size - first).min(CHUNK * CHUNKS_AT_ONCE) / 32;
            allowance.spend(passed + parts.iter().map(|part| part.work).sum::<u64>());
            parts.into_iter().for_each(|part| self.tally.absorb(part));
            if self.tally.failure.is_some() || self.tally.has_too_many_sums {
                return false;
            }
        }
        true
    }

    /// The exchange with each sum that its dice can show, since nothing reads their faces.
    fn rolls(&self, terms: Terms) -> Option<Vec<Case>> {
        let case = (terms, 0);
        let is_rolled = case.0.art.is_some() && case.0.dice.is_none();
        let dice = is_rolled.then(|| judged(&case, self.rules).ok()?.dice).flatten();
        let Some(dice) = dice else { return Some(vec![case]) };
        let rolled = |faces| (Terms { dice: Some(faces), ..case.0.clone() }, 0);
        (dice.count * dice.sides <= MOST_SUMS)
            .then(|| dice.one_roll_of_each_sum().map(rolled).collect())
    }
}
