//! How many builds a pattern stands for.

use std::collections::BTreeMap;

use super::pattern::{Pattern, TechniqueSet};
use crate::interpret::Shape;
use crate::ir::{DuelRules, SchoolId, Subject, TechniqueId};
use crate::limits::SLOTS;

pub(crate) struct BuildCounter<'r, S: Shape> {
    rules: &'r DuelRules,
    /// The techniques of each size.
    sizes: Vec<(usize, TechniqueSet<S>)>,
    /// The techniques under a `max_copies`, their own or their school's.
    limited: TechniqueSet<S>,
}

impl<'r, S: Shape> BuildCounter<'r, S> {
    pub(crate) fn new(rules: &'r DuelRules) -> Self {
        let mut sizes: Vec<usize> = (0..rules.techniques.len())
            .map(|id| rules.size_of(id))
            .filter(|&size| size <= SLOTS)
            .collect();
        sizes.sort_unstable();
        sizes.dedup();
        let sizes = sizes
            .into_iter()
            .map(|size| (size, TechniqueSet::of(rules, |id| rules.size_of(id) == size)))
            .collect();
        BuildCounter {
            rules,
            sizes,
            limited: TechniqueSet::of(rules, |id| {
                let technique = &rules.techniques[id];
                technique.max_copies.or(rules.schools[technique.school].max_copies).is_some()
            }),
        }
    }

    pub(super) fn is_limited(&self, technique: TechniqueId) -> bool {
        self.limited.contains(technique)
    }

    /// What counting costs beyond the usual, in rounds of battle.
    pub(super) fn work_of(&self, pattern: &Pattern<S>) -> u64 {
        let free = u64::from(pattern.free_slots);
        let inserted = if pattern.passives > 0 {
            pattern.widest_gap()
        } else {
            pattern.widest_gap() & self.limited
        };
        u64::from(inserted.len()) * free * free / 4
    }

    /// `None` if the count does not fit.
    pub(crate) fn builds(&self, pattern: &Pattern<S>) -> Option<u128> {
        match pattern.free_slots {
            _ if pattern.passives > 0 => self.by_insertion(pattern),
            0 => Some(1),
            _ if (pattern.widest_gap() & self.limited).is_empty() => self.unlimited(pattern),
            _ => self.by_insertion(pattern),
        }
    }

    /// `ways[n]` is the number of ways to fill the gaps so far with exactly `n` slots' worth.
    fn unlimited(&self, pattern: &Pattern<S>) -> Option<u128> {
        let mut room: S::PerCopy<u128> = S::array(0);
        let ways = &mut room.as_mut()[..=usize::from(pattern.free_slots)];
        ways[0] = 1;
        for gap in pattern.gaps().iter().filter(|gap| !gap.is_empty()) {
            for used in 1..ways.len() {
                for (size, techniques) in self.sizes.iter().take_while(|(size, _)| *size <= used) {
                    ways[used] = ways[used].checked_add(
                        ways[used - size].checked_mul((*gap & *techniques).len().into())?,
                    )?;
                }
            }
        }
        ways.iter().try_fold(0_u128, |sum, &ways| sum.checked_add(ways))
    }

    /// Inserts one technique's copies at a time. Since the gaps are nested, a technique may go
    /// anywhere after its first gap; taking the latest first, everything already inserted lies in
    /// that stretch, so only the number of items in it matters and not where they are.
    fn by_insertion(&self, pattern: &Pattern<S>) -> Option<u128> {
        let rules = self.rules;
        let gaps = pattern.gaps();
        let width = usize::from(pattern.free_slots) + 1;
        let mut order: Vec<(usize, SchoolId, TechniqueId)> = Vec::new();
        for (index, &gap) in gaps.iter().enumerate() {
            let mut newcomers =
                gap - index.checked_sub(1).map_or(TechniqueSet::empty(), |before| gaps[before]);
            let known_after = gaps.len() - 1 - index;
            order.extend(
                std::iter::from_fn(|| newcomers.pop())
                    .map(|id| (known_after, rules.techniques[id].school, id)),
            );
        }
        order.sort_unstable();
        let room = |subject, most: Option<usize>| {
            most.map_or(SLOTS, |most| most - pattern.copies_of(subject, rules))
        };
        let mut layers = Layers::from([(SchoolCopies::new(), Ways::one(width))]);
        for (at, &(known_after, school, technique)) in order.iter().enumerate() {
            let size = rules.size_of(technique);
            let most = room(Subject::Technique(technique), rules.techniques[technique].max_copies);
            let in_school = room(Subject::School(school), rules.schools[school].max_copies);
            let insertion = Insertion { size, known_after };
            let classmates = order.iter().filter(|&&(_, other, _)| other == school);
            let smallest = classmates.map(|&(.., id)| rules.size_of(id)).min().unwrap_or(size);
            if in_school >= (width - 1) / smallest {
                layers.values_mut().try_for_each(|ways| ways.insert_in_place(insertion, most))?;
                continue;
            }
            let is_schools_last = order[at + 1..].iter().all(|&(_, other, _)| other != school);
            let mut next = Layers::new();
            for (tally, ways) in &layers {
                let so_far = tally.get(&school).copied().unwrap_or(0);
                for copies in 0..=most.min(in_school - so_far) {
                    let mut tally = tally.clone();
                    tally.insert(school, so_far + copies);
                    tally.retain(|&other, count| {
                        *count > 0 && !(is_schools_last && other == school)
                    });
                    next.entry(tally)
                        .or_insert_with(|| Ways::none(width))
                        .add_inserted(ways, insertion, copies)?;
                }
            }
            layers = (next.len() <= MOST_LAYERS).then_some(next)?;
        }
        let counts = layers.values().flat_map(|ways| ways.counts.iter().zip((0..width).cycle()));
        counts.filter(|(ways, _)| **ways > 0).try_fold(0_u128, |sum, (ways, inserted)| {
            sum.checked_add(ways.checked_mul(placings_of_passives(pattern, inserted)?)?)
        })
    }
}

/// The ways to put its passives anywhere among its other copies, with so many more inserted.
fn placings_of_passives<S: Shape>(pattern: &Pattern<S>, inserted: usize) -> Option<u128> {
    let (passives, others) = pattern.known().split_at(pattern.passives.into());
    let mut length = (others.len() + inserted) as u64;
    passives.chunk_by(|one, next| one.technique == next.technique).try_fold(
        1_u128,
        |ways, alike| {
            length += alike.len() as u64;
            ways.checked_mul(num_integer::binomial(length, alike.len() as u64).into())
        },
    )
}

/// How many copies have been inserted of each school whose limit may still bind.
type SchoolCopies = BTreeMap<SchoolId, usize>;
type Layers = BTreeMap<SchoolCopies, Ways>;

/// Past this many tallies at once, the builds are too many to count.
const MOST_LAYERS: usize = 20_000;

#[derive(Clone, Copy)]
struct Insertion {
    /// The slots that each copy takes.
    size: usize,
    /// The known copies in the stretch that it may go into.
    known_after: usize,
}

/// How many ways there are, by slots used and then by copies inserted.
struct Ways {
    width: usize,
    counts: Vec<u128>,
}

impl Ways {
    fn none(width: usize) -> Ways {
        Ways { width, counts: vec![0; width * width] }
    }

    fn one(width: usize) -> Ways {
        let mut ways = Ways::none(width);
        ways.counts[0] = 1;
        ways
    }

    /// From the fullest, so that what is added to one has been passed already.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.width).rev().flat_map(|used| (0..=used).map(move |inserted| (used, inserted)))
    }

    /// Adds the ways that `before` at this cell leads to with so many more copies.
    fn extend(
        &mut self,
        (used, inserted): (usize, usize),
        before: u128,
        insertion: Insertion,
        copies: usize,
    ) -> Option<()> {
        let used = used + copies * insertion.size;
        if before > 0 && used < self.width {
            let placings = u128::from(num_integer::binomial(
                (insertion.known_after + inserted + copies) as u64,
                copies as u64,
            ));
            let after = &mut self.counts[used * self.width + inserted + copies];
            *after = after.checked_add(before.checked_mul(placings)?)?;
        }
        Some(())
    }

    fn insert_in_place(&mut self, insertion: Insertion, most: usize) -> Option<()> {
        self.cells().try_for_each(|cell @ (used, inserted)| {
            let before = self.counts[used * self.width + inserted];
            let fitting = if before == 0 { 0 } else { (self.width - 1 - used) / insertion.size };
            (1..=most.min(fitting))
                .try_for_each(|copies| self.extend(cell, before, insertion, copies))
        })
    }

    fn add_inserted(&mut self, from: &Ways, insertion: Insertion, copies: usize) -> Option<()> {
        self.cells().try_for_each(|cell @ (used, inserted)| {
            self.extend(cell, from.counts[used * from.width + inserted], insertion, copies)
        })
    }
}
