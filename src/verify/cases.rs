//! Tries a claim on every pair in scope if there are few enough, and else on a sample.

use std::sync::Arc;

use rayon::prelude::*;

use super::Sampling;
use super::constraints::{Constraints, Pair};
use super::monitor::Coverage;
use super::runner::{Sampled, sample};
use super::shrink::complexity;
use super::strategy::Pairs;
use crate::character::Build;
use crate::ir::{DuelRules, Technique};

pub(super) struct CasesTried {
    pub(super) cases: u64,
    pub(super) is_exhaustive: bool,
    pub(super) counterexample: Option<Pair>,
}

type Holds<'a> = &'a (dyn Fn([&Build; 2], &mut Coverage) -> bool + Sync);

pub(super) fn run(
    rules: &DuelRules,
    constraints: Constraints,
    options: Sampling,
    coverage: &mut Coverage,
    holds: Holds<'_>,
) -> CasesTried {
    let listed = every_build(rules, &constraints, options.cases);
    let is_exhaustive = listed.is_some();
    let sampled = match listed {
        Some(builds) => try_all(rules, &constraints, &builds, options, holds),
        None => {
            let pairs = Pairs { rules, constraints: Arc::new(constraints) };
            let holds = |pair: &Pair, coverage: &mut Coverage| holds(pair.each_ref(), coverage);
            sample(|rng| pairs.draw(rng), options, || Coverage::new(rules), holds)
        }
    };
    sampled.notes.iter().for_each(|part| coverage.absorb(part));
    let counterexample =
        sampled.failures.into_iter().min_by(|a, b| complexity(a).cmp(&complexity(b)));
    CasesTried { cases: sampled.held, is_exhaustive, counterexample }
}

/// Each seat's builds, if they make at most `most` pairs.
fn every_build(rules: &DuelRules, constraints: &Constraints, most: u64) -> Option<[Vec<Build>; 2]> {
    let for_seat = |seat: usize, most: u64| {
        if let Some(fixed) = &constraints.fixed[seat] {
            return Some(vec![fixed.clone()]);
        }
        let mut builds = Vec::new();
        for &(spread, slots) in constraints.spreads[seat].as_ref()? {
            let mut next = builds.len();
            builds.push(Build::bare(spread));
            while let Some(build) = builds.get(next).cloned() {
                let fitting = (0..rules.techniques.len())
                    .filter(|&technique| build.has_room_for(technique, rules, slots));
                builds.extend(fitting.map(|technique| Build {
                    stats: spread,
                    list: [&build.list[..], &[technique]].concat(),
                }));
                next += 1;
                if builds.len() as u64 > most.saturating_mul(4).min(2_000_000) {
                    return None;
                }
            }
        }
        builds.retain(|build| constraints.suits(seat, build));
        (builds.len() as u64 <= most).then_some(builds)
    };
    // A seat that nothing can fill leaves no pairs, however many builds the other has.
    if (0..2).any(|seat| {
        constraints.fixed[seat].is_none()
            && constraints.spreads[seat].as_ref().is_some_and(Vec::is_empty)
    }) {
        return Some([Vec::new(), Vec::new()]);
    }
    if !constraints.may_be_few(rules, most) {
        return None;
    }
    let a = for_seat(0, most)?;
    let b = for_seat(1, most / (a.len() as u64).max(1))?;
    Some([a, b])
}

impl Constraints {
    /// A quick lower bound, which spares listing the builds of an open game.
    fn may_be_few(&self, rules: &DuelRules, most: u64) -> bool {
        let is_plain = |technique: &&Technique| {
            let school = &rules.schools[technique.school];
            school.slots == 1
                && school.max_copies.or(technique.max_copies).is_none()
                && technique.requires.is_none()
        };
        let plain = rules.techniques.iter().filter(is_plain).count() as u64;
        let mut open = (0..2)
            .filter(|&seat| self.fixed[seat].is_none())
            .flat_map(|seat| self.spreads[seat].iter().flatten());
        open.all(|&(_, slots)| plain.saturating_pow(slots as u32) <= most.saturating_mul(4))
    }
}

fn try_all(
    rules: &DuelRules,
    constraints: &Constraints,
    [first, second]: &[Vec<Build>; 2],
    options: Sampling<'_>,
    holds: Holds<'_>,
) -> Sampled<Pair, Coverage> {
    const CHUNK: usize = 2_000;
    let pairs = first.len() * second.len();
    let run_chunk = |chunk: usize| {
        let mut coverage = Coverage::new(rules);
        let mut held = 0;
        let mut simplest = None::<Pair>;
        let builds = (chunk * CHUNK..pairs.min((chunk + 1) * CHUNK))
            .map(|index| [&first[index / second.len()], &second[index % second.len()]]);
        let builds = builds.take_while(|_| !options.supervisor.is_cancelled());
        for builds in builds.filter(|&builds| constraints.allow(builds, rules)) {
            if holds(builds, &mut coverage) {
                held += 1;
            } else if let pair = builds.map(Build::clone)
                && simplest.as_ref().is_none_or(|simplest| complexity(&pair) < complexity(simplest))
            {
                simplest = Some(pair);
            }
        }
        (held, simplest, coverage)
    };
    let chunks: Vec<(u64, _, _)> =
        (0..pairs.div_ceil(CHUNK)).into_par_iter().map(run_chunk).collect();
    let held = chunks.iter().map(|(held, ..)| held).sum();
    let (failures, notes): (Vec<_>, _) =
        chunks.into_iter().map(|(_, failure, coverage)| (failure, coverage)).unzip();
    Sampled { held, failures: failures.into_iter().flatten().collect(), notes }
}
