//! The undecided lists of one matchup, and the pairs that they stand for.

use std::cell::Cell;

use crate::analysis::{Pattern, Scanner, Scope, TechniqueSet};
use crate::battle::{Entrant, PreparedRules};
use crate::character::Build;
use crate::interpret::{Fault, Seat, Shape};
use crate::ir::{DuelRules, Subject};
use crate::verify::duel::domain::{Blank, Domain, Matchup, Pair};
use crate::verify::duel::inquiry::{Completion, Fact, Partial, rule_out};

/// A seat's lists that give the same answers to the rules' own `has`, and so begin alike.
pub(super) struct Opening<'a, S: Shape> {
    pub(super) entrant: Result<Entrant<'a, S>, Fault>,
    pub(super) pattern: Pattern<S>,
    pub(super) facts: Vec<Fact>,
    /// The length of the shortest of them, or 0 for a fixed fighter.
    pub(super) least: usize,
}

pub(super) struct Side<'a, S: Shape> {
    /// A fixed fighter has none.
    pub(super) scanner: Option<Scanner<S>>,
    pub(super) openings: Vec<Opening<'a, S>>,
}

impl<'a, S: Shape> Side<'a, S> {
    pub(super) fn new(
        prepared: &'a PreparedRules<'a>,
        scope: &Scope<'_>,
        blank @ &Blank(domain, matchup): &Blank<'_>,
        seat: Seat,
    ) -> Self {
        let rules = prepared.rules;
        let (stats, slots) = (matchup.stats[seat], matchup.slots[seat].into());
        let open = Pattern::open(scope, &stats, slots);
        if let Some(build) = &domain.fixed[seat] {
            let entrant = prepared.entrant(build);
            let only = Opening { entrant, pattern: open, facts: Vec::new(), least: 0 };
            return Side { scanner: None, openings: vec![only] };
        }
        let opening = |answers: usize| {
            let fact =
                |(bit, &subject)| Fact { seat, subject, is_held: answers >> bit & 1_usize != 0 };
            let facts: Vec<Fact> = (0_usize..).zip(&rules.asked).map(fact).collect();
            let shortest = &blank.completed(&facts)?[seat];
            let mut pattern = open;
            pattern.bar(TechniqueSet::of(rules, |id| rule_out(&facts, seat, id, rules)));
            let entrant = prepared.entrant(shortest).map(Entrant::with_open_list);
            Some(Opening { entrant, pattern, facts, least: shortest.list.len() })
        };
        Side {
            scanner: Some(Scanner::new(rules, prepared.program(&stats), slots)),
            openings: (0..1 << rules.asked.len()).filter_map(opening).collect(),
        }
    }
}

/// The pairs that a node of the search stands for.
pub(super) struct Undecided<'a, S: Shape> {
    pub(super) domain: &'a Domain<'a>,
    pub(super) matchup: &'a Matchup,
    /// Those of both openings.
    pub(super) facts: &'a [Fact],
    pub(super) patterns: &'a [Pattern<S>; 2],
    /// What completing them has cost, in rounds.
    pub(super) work: Cell<u64>,
}

impl<S: Shape> Partial for Undecided<'_, S> {
    fn holds(&self, seat: Seat, subject: Subject) -> Option<bool> {
        let rules: &DuelRules = self.domain.rules;
        match &self.domain.fixed[seat] {
            Some(build) => Some(build.has(subject, rules)),
            None => (self.patterns[seat].copies_of(subject, rules) > 0).then_some(true),
        }
    }

    /// Whatever any gap may hold, the last may, so nothing is lost by adding only there.
    fn completed(&self, facts: &[Fact]) -> Option<Pair> {
        let facts = [self.facts, facts].concat();
        let cost = self.domain.rules.techniques.len() * facts.len().pow(2) / 16;
        self.work.update(|work| work + cost as u64);
        let [a, b] = Seat::BOTH.map(|seat| {
            let pattern = &self.patterns[seat];
            let completion = Completion {
                rules: self.domain.rules,
                seat,
                slots: self.matchup.slots[seat].into(),
                may_add: &|id| pattern.widest_gap().contains(id),
            };
            let known = || Build { stats: self.matchup.stats[seat], list: pattern.list() };
            self.domain.fixed[seat].clone().or_else(|| completion.of(known(), &facts))
        });
        Some([a?, b?])
    }
}
