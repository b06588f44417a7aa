//! Settles one trial as far as the budget goes: by proof first, and by random cases and a hunt beyond it.

use std::time::Duration;

use super::coverage::Coverage;
use super::domain::{Domain, Pair};
use super::hunt::hunt;
use super::proof::Walk;
use super::shrink::PairTree;
use super::strategy::Drawer;
use super::trial::Trial;
use super::watch::watch;
use crate::analysis::Scope;
use crate::character::Build;
use crate::host::Portion;
use crate::verify::allowance::Allowance;
use crate::verify::runner::{Tried, sample, shrunk};
use crate::verify::{Proof, Sampling};

/// In rounds of battle: for the short lists that are tried first, and for a proof over all pairs.
const FIRST_TRY_WORK: u64 = 300_000;
const WHOLE: u64 = 60_000_000;
/// For widening the bound instead, for each random case that is asked for.
const WIDENING_PER_CASE: u64 = 300;
const MOST_WIDENING: u64 = 100_000_000;
/// With both sides open, all pairs are within reach if they are this few, or the battles this short.
const FEW_PAIRS: u128 = 3_000_000;
const FEW_TURNS: i32 = 2;

#[derive(Clone, Default)]
pub(super) struct Settled {
    pub(super) proof: Proof,
    /// The random cases that held.
    pub(super) held: u64,
    /// The pairs that held in the hunt.
    pub(super) hunted: u64,
    pub(super) was_cut_short: bool,
    pub(super) any_held: bool,
    pub(super) counterexample: Option<Pair>,
    /// Whether no counterexample has fewer techniques.
    pub(super) is_simplest: bool,
    /// A pair whose battle a failing rule stopped.
    pub(super) set_aside: Option<Pair>,
}

struct Settler<'a> {
    trial: &'a Trial<'a>,
    domain: &'a Domain<'a>,
    scope: Scope<'a>,
    coverage: &'a mut Coverage,
    settled: Settled,
    /// The work of each bound that has been proved, from 0.
    proved: Vec<u64>,
}

pub(super) fn settle(
    trial: &Trial<'_>,
    domain: &Domain<'_>,
    options: Sampling<'_>,
    coverage: &mut Coverage,
) -> Settled {
    let scope = Scope::of_any_list(domain.rules);
    let mut settler =
        Settler { trial, domain, scope, coverage, settled: Settled::default(), proved: Vec::new() };
    let started = options.supervisor.now();
    let time_left =
        || options.time.saturating_sub(options.supervisor.now().saturating_sub(started));
    let [first, second] =
        [0, 1].map(|index| Portion { whole: options.supervisor, index, count: 2 });
    let widening = options.cases.saturating_mul(WIDENING_PER_CASE).min(MOST_WIDENING);

    settler.widen(&mut Allowance::new(&first, FIRST_TRY_WORK, Duration::ZERO));
    let whole = work_for_all_pairs(trial, domain, options.cases);
    if let Some(work) = whole.filter(|_| settler.is_open()) {
        settler.walk(usize::MAX, &mut Allowance::new(&first, work, time_left() * 2 / 3));
    }
    if settler.is_open() {
        settler.sample(options);
    }
    if settler.is_open() && !trial.conditions.is_empty() {
        let hunted = hunt(trial, domain, &settler.scope, options, settler.coverage);
        settler.settled.hunted = hunted.held;
        settler.settled.counterexample =
            hunted.counterexample.map(|pair| simplest(trial, domain, pair, settler.coverage));
    }
    settler.widen(&mut Allowance::new(&second, widening, time_left()));
    let work = if whole.is_some() { WHOLE } else { widening };
    settler.simplify(&mut Allowance::new(&second, work, time_left()));
    Settled { was_cut_short: options.supervisor.is_cancelled(), ..settler.settled }
}

/// What a proof over the whole domain may take. `None` if it is out of reach.
pub(super) fn work_for_all_pairs(
    trial: &Trial<'_>,
    domain: &Domain<'_>,
    cases: u64,
) -> Option<u64> {
    match domain.count(FEW_PAIRS.max(cases.into())) {
        // No more pairs than the cases asked for are always tried to the last.
        Some(pairs) if pairs <= cases.into() => Some(u64::MAX),
        pairs => (domain.has_a_fixed_side() || trial.horizon <= FEW_TURNS || pairs.is_some())
            .then_some(WHOLE),
    }
}

/// The first of these pairs that is in the domain and fails, in either order of seats.
pub(super) fn retry(
    trial: &Trial<'_>,
    domain: &Domain<'_>,
    pairs: &[Pair],
    coverage: &mut Coverage,
) -> Option<Settled> {
    let seated = |[a, b]: [&Build; 2]| -> Pair {
        let [fixed_a, fixed_b] = domain.fixed.each_ref().map(Option::as_ref);
        [fixed_a.unwrap_or(a).clone(), fixed_b.unwrap_or(b).clone()]
    };
    let mut pairs = pairs.iter().flat_map(|[a, b]| [[a, b], [b, a]]).map(seated);
    let pair = pairs.find(|pair| {
        domain.contains(pair) && attempt(trial, domain, pair, coverage) == Tried::Failed
    })?;
    let counterexample = Some(simplest(trial, domain, pair, coverage));
    Some(Settled { counterexample, ..Settled::default() })
}

fn simplest(trial: &Trial<'_>, domain: &Domain<'_>, pair: Pair, coverage: &mut Coverage) -> Pair {
    let tree = PairTree::new(domain.rules, Some(domain), pair);
    shrunk(tree, |pair| attempt(trial, domain, pair, coverage) != Tried::Failed)
}

impl Settler<'_> {
    fn is_open(&self) -> bool {
        self.settled.counterexample.is_none() && self.settled.proof != Proof::All
    }

    /// The number of techniques in the counterexample so far.
    fn length(&self) -> Option<usize> {
        self.settled.counterexample.as_ref().map(|pair| self.domain.open_length(pair))
    }

    /// False if it proved nothing.
    fn walk(&mut self, bound: usize, allowance: &mut Allowance<'_>) -> bool {
        let Settler { trial, domain, .. } = *self;
        if !domain.is_listed {
            return false;
        }
        let longest_counterexample = self.length().map_or(usize::MAX, |_| bound);
        let walk = Walk { trial, domain, scope: &self.scope, bound, longest_counterexample };
        let findings = walk.run(allowance);
        self.coverage.absorb(&findings.coverage);
        self.settled.any_held |= findings.any_held;
        self.settled.set_aside = self.settled.set_aside.take().or(findings.set_aside);
        if let Some(pair) = findings.counterexample {
            self.settled.counterexample = Some(simplest(trial, domain, pair, self.coverage));
            return false;
        }
        if findings.is_in_doubt {
            return false;
        }
        self.proved.push(findings.work);
        self.settled.proof =
            if findings.is_cut_short { Proof::UpTo(bound as u64) } else { Proof::All };
        true
    }

    /// Proves ever wider bounds, for as long as the next seems affordable.
    fn widen(&mut self, allowance: &mut Allowance<'_>) {
        while self.is_open() {
            // Each step grows by less than the last did, so this errs towards trying.
            let estimate = match self.proved[..] {
                [.., before, last] => last.saturating_mul(last) / before.max(1) / 2,
                _ => 0,
            };
            if !allowance.can_afford(estimate) || !self.walk(self.proved.len(), allowance) {
                break;
            }
        }
    }

    /// Looks for a counterexample among the shorter lists that no walk has covered.
    fn simplify(&mut self, allowance: &mut Allowance<'_>) {
        while let Some(length) = self.length() {
            self.settled.is_simplest = length <= self.proved.len();
            if self.settled.is_simplest
                || !self.walk(self.proved.len(), allowance) && self.length() == Some(length)
            {
                break;
            }
        }
    }

    fn sample(&mut self, options: Sampling<'_>) {
        let Settler { trial, domain, .. } = *self;
        let drawer = Drawer::new(domain.rules);
        let draw = |rng: &mut _| {
            drawer.pair_in(domain, rng).map(|pair| PairTree::new(domain.rules, Some(domain), pair))
        };
        let sampled = sample(
            draw,
            options,
            || (Coverage::new(domain.rules), None),
            |pair: &Pair, (coverage, set_aside): &mut (Coverage, Option<Pair>)| {
                let tried = attempt(trial, domain, pair, coverage);
                if tried == Tried::PassedOver {
                    set_aside.get_or_insert_with(|| pair.clone());
                }
                tried
            },
        );
        for (coverage, set_aside) in sampled.notes {
            self.coverage.absorb(&coverage);
            self.settled.set_aside = self.settled.set_aside.take().or(set_aside);
        }
        self.settled.held = sampled.held;
        self.settled.any_held |= sampled.held > 0;
        self.settled.counterexample = sampled.failure;
    }
}

fn attempt(trial: &Trial<'_>, domain: &Domain<'_>, pair: &Pair, coverage: &mut Coverage) -> Tried {
    match watch(trial, domain, pair.each_ref(), coverage) {
        None => Tried::Held,
        Some(breach) if trial.sets_aside(&breach) => Tried::PassedOver,
        Some(_) => Tried::Failed,
    }
}
