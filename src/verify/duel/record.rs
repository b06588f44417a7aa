//! The most or the least that a number can be.
//!
//! A hunt finds a good pair, say with 30 damage. "The damage is at most 30" is then put to the proof.
//! A counterexample with 34 becomes the record, and "at most 34" is tried, until one such claim holds.

use super::coverage::Coverage;
use super::domain::{Domain, Pair};
use super::hunt::hunt;
use super::proof::Walk;
use super::settle::work_for_all_pairs;
use super::shrink::PairTree;
use super::trial::{Breach, Laws, Trial};
use super::watch::measure;
use crate::analysis::Scope;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Check, Claim, Expr, Extreme, Node};
use crate::lang::Phrase;
use crate::number::{Comparison, Number};
use crate::verify::Sampling;
use crate::verify::allowance::Allowance;
use crate::verify::runner::shrunk;

/// A bound that no record is expected to reach, for a hunt to make for.
const FAR: i64 = 1_000_000_000_000;
/// How many pairs are hunted before a proof, which is the quicker the better the pair that it starts from.
const FIRST_HUNT: u64 = 10_000;

pub(crate) struct Record {
    pub(crate) title: Phrase,
    pub(crate) is_most: bool,
    /// `None` if no pair was found that meets its `given`.
    pub(crate) best: Option<(Number, Pair)>,
    /// Whether no pair does better.
    pub(crate) is_proved: bool,
    pub(crate) has_setup: bool,
    /// Why its number could not be worked out for some pair.
    pub(crate) fault: Option<Diagnostic>,
}

struct Bidding<'a> {
    /// It has the setup, and no claims.
    blank: &'a Trial<'a>,
    domain: &'a Domain<'a>,
    scope: Scope<'a>,
    extreme: &'a Extreme,
    record: Record,
}

pub(super) fn find(
    check: &Check,
    extreme: &Extreme,
    (blank, domain): (&Trial<'_>, &Domain<'_>),
    options: Sampling<'_>,
) -> Record {
    let record = Record {
        title: check.title.clone(),
        is_most: extreme.is_most,
        best: None,
        is_proved: false,
        has_setup: !blank.setup.is_empty(),
        fault: None,
    };
    let scope = Scope::of_any_list(domain.rules);
    let mut bidding = Bidding { blank, domain, scope, extreme, record };
    let work = work_for_all_pairs(&bidding.trial(&extreme.of), domain, options.cases);
    if domain.is_listed && (work.is_some() || !options.time.is_zero()) {
        bidding.hunt(Sampling { cases: options.cases.min(FIRST_HUNT), ..options });
        bidding.prove(&mut Allowance::new(options.supervisor, work.unwrap_or(0), options.time));
    }
    if !bidding.record.is_proved {
        bidding.hunt(options);
    }
    bidding.simplify();
    bidding.record
}

impl<'a> Bidding<'a> {
    fn trial<'c>(&self, claim: &'c Claim) -> Trial<'c>
    where
        'a: 'c,
    {
        Trial {
            setup: self.blank.setup.clone(),
            ..Trial::new(self.blank.prepared, [claim], Laws::NONE)
        }
    }

    /// That the number never passes `bound`.
    fn claim(&self, bound: Number) -> Claim {
        let Claim { moment, condition: number, span } = &self.extreme.of;
        let expr = |node| Expr { node, span: span.clone() };
        let [low, high] = match self.extreme.is_most {
            true => [number.clone(), expr(Node::Number(bound))],
            false => [expr(Node::Number(bound)), number.clone()],
        };
        let condition = expr(Node::Compare(Comparison::AtMost, Box::new([low, high])));
        Claim { moment: *moment, condition, span: span.clone() }
    }

    /// Far off, on the side of better records or of worse.
    fn far(&self, is_better: bool) -> Number {
        Number::whole(if is_better == self.extreme.is_most { FAR } else { -FAR })
    }

    fn beats(&self, value: Number, other: Number) -> bool {
        if self.extreme.is_most { value > other } else { value < other }
    }

    /// Whether it is a new record.
    fn enter(&mut self, pair: Pair) -> bool {
        match measure(&self.trial(&self.extreme.of), pair.each_ref()) {
            Ok(value)
                if self.record.best.as_ref().is_none_or(|(best, _)| self.beats(value, *best)) =>
            {
                self.record.best = Some((value, pair));
                return true;
            }
            Err(Breach::ClaimFault(fault)) => {
                self.record.fault = Some(fault.diagnostic(Code::ClaimFailed))
            }
            _ => {}
        }
        false
    }

    fn hunt(&mut self, options: Sampling<'_>) {
        let (claim, coverage) = (self.claim(self.far(true)), &mut Coverage::new(self.domain.rules));
        let hunted = hunt(&self.trial(&claim), self.domain, &self.scope, options, coverage);
        for pair in hunted.nearest.into_iter().chain(hunted.counterexample) {
            self.enter(pair);
        }
    }

    fn prove(&mut self, allowance: &mut Allowance<'_>) {
        loop {
            let claim =
                self.claim(self.record.best.as_ref().map_or(self.far(false), |(best, _)| *best));
            let (trial, domain, scope) = (&self.trial(&claim), self.domain, &self.scope);
            let walk = Walk {
                trial,
                domain,
                scope,
                bound: usize::MAX,
                longest_counterexample: usize::MAX,
            };
            let findings = walk.run(allowance);
            let Some(pair) = findings.counterexample else {
                let is_whole =
                    !findings.is_in_doubt && !findings.is_cut_short && findings.set_aside.is_none();
                self.record.is_proved =
                    is_whole && (self.record.best.is_some() || !findings.any_held);
                return;
            };
            if !self.enter(pair) {
                return;
            }
        }
    }

    fn simplify(&mut self) {
        let Some((best, pair)) = self.record.best.take() else { return };
        let trial = self.trial(&self.extreme.of);
        let falls_short = |pair: &Pair| {
            measure(&trial, pair.each_ref()).ok().is_none_or(|value| self.beats(best, value))
        };
        let simplest =
            shrunk(PairTree::new(self.domain.rules, Some(self.domain), pair), falls_short);
        self.enter(simplest);
    }
}
