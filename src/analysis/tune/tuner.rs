//! A best-first search over patches, in which one grows less attractive each time it leads nowhere.

use std::collections::HashSet;

use super::candidate::{Bench, Candidate, Patch, Precision};
use super::moves::{Experience, Move};
use crate::analysis::scope::random;

/// The share of the budget for finding a patch. The rest is for judging and trimming it.
const STEERING: f64 = 0.8;
/// Once a patch is found, a smaller one is sought until this many times the work has gone.
const PERSISTENCE: u64 = 3;
/// How many patches are kept to go on from.
const FRONTIER: usize = 32;
/// The furthest that one move turns a knob, unless it turns it back.
const LONGEST_STRIDE: usize = 3;
/// How far a close look may misjudge a patch's distance from the targets: usually, and at worst.
const USUAL_ERROR: f64 = 0.004;
const WORST_ERROR: f64 = 0.03;
/// How much less attractive a patch is for each move that was tried from it.
const REVISIT_PENALTY: f64 = 0.002;

/// After this many patches that came no nearer, the search starts afresh with what it has learnt.
const STAGNATION: usize = 150;

const FIRST_GLANCES: usize = 8;

/// A patch to go on from, and how often that has been done.
struct Lead {
    candidate: Candidate,
    visits: u32,
}

pub(super) struct Tuner<'a, 'b> {
    bench: &'b mut Bench<'a>,
    experience: Experience,
    leads: Vec<Lead>,
    seen: HashSet<Patch>,
    most_changes: usize,
    start: Candidate,
    restarts: u64,
    /// The least distance since the last start, and how many patches had been seen by then.
    record: (f64, usize),
    /// The nearest to the targets of those that were judged, and of those only looked at.
    best: Candidate,
    hopeful: Option<Candidate>,
}

impl<'a, 'b> Tuner<'a, 'b> {
    pub(super) fn new(bench: &'b mut Bench<'a>, start: Candidate) -> Self {
        Tuner {
            experience: Experience::new(bench, &start),
            bench,
            seen: HashSet::from([start.patch.clone()]),
            leads: vec![Lead { candidate: start.clone(), visits: 0 }],
            most_changes: usize::MAX,
            restarts: 0,
            record: (start.distance, 0),
            best: start.clone(),
            start,
            hopeful: None,
        }
    }

    pub(super) fn run(mut self) -> Candidate {
        if !self.best.seems_met() && !self.search_for_patch(u64::MAX) {
            return self.nearest();
        }
        self.trim();
        let patience = self.bench.budget.spent() * PERSISTENCE;
        while let changes @ 2.. = self.bench.changes_in(&self.best.patch) {
            self.most_changes = changes - 1;
            if !self.search_for_patch(patience) {
                break;
            }
            self.trim();
        }
        self.best
    }

    /// True if it found a patch that meets the targets.
    fn search_for_patch(&mut self, most_work: u64) -> bool {
        let before = self.best.patch.clone();
        while self.bench.budget.used() < STEERING && self.bench.budget.spent() < most_work {
            if !self.best.seems_met() && self.seen.len() > self.record.1 + STAGNATION {
                self.restart();
            }
            let Some(lead) = self.take_lead() else { break };
            self.follow(lead);
            if self.best.seems_met() && self.best.patch != before {
                return true;
            }
        }
        false
    }

    fn restart(&mut self) {
        self.seen = HashSet::from([self.start.patch.clone()]);
        self.leads = vec![Lead { candidate: self.start.clone(), visits: 0 }];
        self.record = (self.start.distance, 0);
        self.restarts += 1;
    }

    /// The best that can be offered when the targets were missed.
    fn nearest(mut self) -> Candidate {
        if let Some(hopeful) =
            self.hopeful.take().filter(|hopeful| hopeful.distance < self.best.distance)
        {
            let Some(judged) = self.bench.evaluate(&hopeful.patch, Precision::Judged, &hopeful)
            else {
                return hopeful;
            };
            self.note(&judged);
        }
        self.trim();
        self.best
    }

    fn note(&mut self, candidate: &Candidate) {
        if candidate.distance < self.record.0 - USUAL_ERROR {
            self.record = (candidate.distance, self.seen.len());
        }
        let is_nearer = |other: &Candidate| candidate.distance < other.distance;
        match candidate.precision {
            Precision::Rough | Precision::Close => {
                // A closer look at the same patch replaces a glance, for better or worse.
                let gives_way =
                    |other: &Candidate| is_nearer(other) || other.patch == candidate.patch;
                if self.hopeful.as_ref().is_none_or(gives_way) {
                    self.hopeful = Some(candidate.clone());
                }
            }
            Precision::Judged => {
                self.hopeful.take_if(|hopeful| hopeful.patch == candidate.patch);
                if is_nearer(&self.best) || candidate.seems_met() {
                    self.best = candidate.clone();
                }
            }
        }
    }

    fn take_lead(&mut self) -> Option<Lead> {
        self.leads.retain(|lead| self.bench.changes_in(&lead.candidate.patch) <= self.most_changes);
        let rank = |Lead { candidate, visits }: &Lead| match candidate.seems_met() {
            true => -1.0,
            false => {
                candidate.distance
                    + self.bench.price(&candidate.patch)
                    + REVISIT_PENALTY * f64::from(*visits)
            }
        };
        self.leads.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        self.leads.truncate(FRONTIER);
        (!self.leads.is_empty()).then(|| self.leads.remove(0))
    }

    /// Makes sure of the lead if it is in doubt, and otherwise tries one move from it.
    fn follow(&mut self, Lead { candidate, visits }: Lead) {
        // Where each look is dear, patches are only glanced at until several have been.
        let is_early = !self.bench.method.is_provable && self.seen.len() <= FIRST_GLANCES;
        if candidate.precision == Precision::Rough && !is_early
            || candidate.precision == Precision::Close && candidate.distance < USUAL_ERROR
        {
            if let Some(candidate) = self.bench.retrial(&candidate) {
                self.note(&candidate);
                self.leads.push(Lead { candidate, visits });
            }
            return;
        }
        let mut rng =
            random(self.bench.budget.effort.seed, self.restarts << 32 | self.seen.len() as u64);
        let moves = self.untried_moves(&candidate.patch);
        let Some(step) = self.experience.choose(self.bench, &candidate, moves, &mut rng) else {
            return;
        };
        let patch = step.made_to(&candidate.patch);
        if let Some(next) = self.bench.evaluate(&patch, Precision::Rough, &candidate) {
            self.experience.learn(step.knob, [&candidate, &next]);
            if !self.bench.method.is_provable {
                self.note(&next);
            }
            self.leads.push(Lead { candidate: next, visits: 0 });
        }
        self.seen.insert(patch);
        self.leads.push(Lead { candidate, visits: visits + 1 });
    }

    fn untried_moves(&self, patch: &Patch) -> impl Iterator<Item = Move> {
        let moves = self.bench.knobs.iter().enumerate().flat_map(move |(index, knob)| {
            (0..knob.values.len())
                .filter(move |&place| {
                    place == knob.home || place.abs_diff(patch[index]) <= LONGEST_STRIDE
                })
                .map(move |place| Move { knob: index, place })
        });
        moves.filter(move |step| {
            let patch = step.made_to(patch);
            !self.seen.contains(&patch) && self.bench.changes_in(&patch) <= self.most_changes
        })
    }

    /// Drops, and then lessens, each change that the best patch does as well without.
    fn trim(&mut self) {
        let knobs = self.bench.knobs.iter().enumerate();
        let mut changed: Vec<_> = knobs.map(|(index, knob)| (index, knob.home)).collect();
        loop {
            let before = self.best.patch.clone();
            changed.retain(|&(knob, home)| before[knob] != home);
            changed.iter().for_each(|&(knob, place)| self.try_instead(Move { knob, place }));
            if self.best.patch != before {
                continue;
            }
            for &(knob, home) in
                changed.iter().filter(|&&(knob, home)| before[knob].abs_diff(home) > 1)
            {
                let place = if before[knob] > home { before[knob] - 1 } else { before[knob] + 1 };
                self.try_instead(Move { knob, place });
            }
            if self.best.patch == before {
                return;
            }
        }
    }

    fn try_instead(&mut self, step: Move) {
        let patch = step.made_to(&self.best.patch);
        let mut smaller = self.bench.evaluate(&patch, Precision::Close, &self.best);
        if let Some(close) =
            smaller.take_if(|close| close.distance <= self.best.distance + WORST_ERROR)
        {
            smaller = self.bench.retrial(&close);
        }
        self.seen.insert(patch);
        match smaller {
            Some(candidate)
                if candidate.precision == Precision::Judged
                    && candidate.distance <= self.best.distance =>
            {
                self.best = candidate
            }
            Some(candidate) => self.leads.push(Lead { candidate, visits: 0 }),
            None => {}
        }
    }
}
