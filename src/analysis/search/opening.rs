//! The lists of one spread that start a battle in the same state.
//!
//! `has` lets a status's `initial` depend on the list, so a spread may have several openings. Each
//! stands for the lists whose answers are among its own.

use super::count::BuildCounter;
use super::pattern::{Pattern, TechniqueSet};
use crate::analysis::failure::Fallible;
use crate::analysis::runner::Contender;
use crate::battle::{Entrant, PreparedRules};
use crate::character::{Build, Spread};
use crate::interpret::Shape;
use crate::ir::{DuelRules, TechniqueId};

pub(super) struct Opening<'a, S: Shape> {
    rules: &'a DuelRules,
    spread: Spread,
    pub(super) entrant: Entrant<'a, S>,
    /// All its lists, and perhaps some that are not.
    pub(super) pattern: Pattern<S>,
    /// Its answers, each with the techniques that give no others.
    accepted: Vec<(u8, TechniqueSet<S>)>,
    /// By inclusion and exclusion, how often the lists within each set of answers count.
    terms: Vec<(u8, TechniqueSet<S>, i128)>,
}

fn within<S: Shape>(rules: &DuelRules, answers: u8) -> TechniqueSet<S> {
    TechniqueSet::of(rules, |technique| rules.answers(technique) & !answers == 0)
}

impl<'a, S: Shape> Opening<'a, S> {
    pub(super) fn all(
        prepared: &'a PreparedRules<'a>,
        spread: Spread,
        slots: usize,
    ) -> Fallible<Vec<Self>> {
        let rules = prepared.rules;
        let pattern = Pattern::open(rules, &spread, slots);
        let every_answer = || (0..1_u16 << rules.asked.len()).map(|answers| answers as u8);
        let mut openings = Vec::<Opening<'a, S>>::new();
        for answers in every_answer() {
            let techniques = within(rules, answers);
            let Some(list) = completed(&pattern, answers, techniques, rules) else { continue };
            let entrant =
                Contender::new(prepared, Build { stats: spread, list })?.entrant.with_open_list();
            match openings.iter_mut().find(|known| known.entrant.opening() == entrant.opening()) {
                Some(known) => known.accepted.push((answers, techniques)),
                None => openings.push(Opening {
                    rules,
                    spread,
                    entrant,
                    pattern,
                    accepted: vec![(answers, techniques)],
                    terms: vec![],
                }),
            }
        }
        for opening in &mut openings {
            let accepted = &opening.accepted;
            let is_of_no_use = |technique| {
                accepted.iter().all(|(answers, _)| rules.answers(technique) & !answers != 0)
            };
            opening.pattern.bar(TechniqueSet::of(rules, is_of_no_use));
            let times = |part: u8| {
                let wholes = accepted.iter().filter(|(whole, _)| part & !whole == 0);
                wholes
                    .map(|(whole, _)| if (whole ^ part).count_ones() % 2 == 0 { 1 } else { -1 })
                    .sum::<i128>()
            };
            let parts = every_answer().filter(|&part| times(part) != 0);
            opening.terms = parts.map(|part| (part, within(rules, part), times(part))).collect();
        }
        Ok(openings)
    }

    /// Whether the pattern still stands for any of its lists.
    #[inline]
    pub(super) fn admits(&self, pattern: &Pattern<S>) -> bool {
        self.rules.asked.is_empty()
            || self.accepted.iter().any(|(answers, _)| *answers == pattern.answers)
            || self.list_for(pattern).is_some()
    }

    /// A short list of its own that the pattern stands for.
    fn list_for(&self, pattern: &Pattern<S>) -> Option<Vec<TechniqueId>> {
        let reachable = self.accepted.iter().filter(|(answers, _)| pattern.answers & !answers == 0);
        reachable
            .filter_map(|&(answers, techniques)| {
                completed(pattern, answers, techniques, self.rules)
            })
            .min_by_key(Vec::len)
    }

    /// The pattern must be one that it admits.
    pub(super) fn witness(&self, pattern: &Pattern<S>) -> Build {
        Build { stats: self.spread, list: self.list_for(pattern).unwrap_or_else(|| pattern.list()) }
    }

    /// How many of its lists the pattern stands for. `None` if the count does not fit.
    pub(super) fn builds(
        &self,
        pattern: &Pattern<S>,
        counter: &BuildCounter<'_, S>,
    ) -> Option<u128> {
        if self.rules.asked.is_empty() {
            return counter.builds(pattern);
        }
        let mut terms = self.terms.iter().filter(|(answers, ..)| pattern.answers & !answers == 0);
        // The sum fits wherever each term does, so any wrapping on the way cancels out.
        terms.try_fold(0_u128, |sum, &(_, techniques, times)| {
            let mut narrowed = *pattern;
            narrowed.bar(pattern.widest_gap() - techniques);
            Some(sum.wrapping_add(counter.builds(&narrowed)?.wrapping_mul(times as u128)))
        })
    }
}

/// The pattern's known copies, and after them enough of `techniques` to give all of `answers`.
fn completed<S: Shape>(
    pattern: &Pattern<S>,
    answers: u8,
    techniques: TechniqueSet<S>,
    rules: &DuelRules,
) -> Option<Vec<TechniqueId>> {
    let missing = answers & !pattern.answers;
    if missing == 0 {
        return Some(pattern.list());
    }
    let mut candidates = pattern.widest_gap() & techniques;
    let mut tried = Vec::new();
    while let Some(technique) = candidates.pop() {
        let (given, size, school) = (
            rules.answers(technique) & missing,
            rules.size_of(technique),
            rules.techniques[technique].school,
        );
        // Two that are alike in these would fare alike.
        let kind = (given, size, rules.schools[school].max_copies.map(|_| school));
        if given.trailing_zeros() != missing.trailing_zeros()
            || size > pattern.free_slots.into()
            || tried.contains(&kind)
        {
            continue;
        }
        tried.push(kind);
        let mut longer = *pattern;
        longer.split(pattern.known().len(), TechniqueSet::empty(), technique, rules);
        if let Some(list) = completed(&longer, answers, techniques, rules) {
            return Some(list);
        }
    }
    None
}
