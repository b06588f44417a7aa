//! The undecided lists of one matchup, and the pairs that they stand for.

use std::cell::Cell;

use crate::analysis::{Pattern, Scanner, Scope, TechniqueSet};
use crate::battle::{Entrant, PreparedRules};
use crate::character::Build;
use crate::interpret::{Fault, Seat, Shape};
use crate::ir::{DuelRules, Subject};
use crate::verify::duel::domain::{Blank, Domain, Matchup, Pair};
use crate::verify::duel::inquiry::{Completion, Fact, Partial, rule_out};

/// Past this many for one fighter, a proof is given up.
const MOST_OPENINGS: usize = 4_096;

/// A seat's lists that hold the same passives and give the same answers to the rules' own `has`,
/// and so begin alike.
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
    /// Whether choices of passives were left out for the bound, or for being too many.
    pub(super) is_cut_short: bool,
    pub(super) is_in_doubt: bool,
}

impl<'a, S: Shape> Side<'a, S> {
    pub(super) fn new(
        prepared: &'a PreparedRules<'a>,
        scope: &Scope<'_>,
        &Blank(domain, matchup): &Blank<'_>,
        (seat, bound): (Seat, usize),
    ) -> Self {
        let rules = prepared.rules;
        let (stats, slots) = (matchup.stats[seat], matchup.slots[seat].into());
        let open = Pattern::open(scope, &stats, slots);
        if let Some(build) = &domain.fixed[seat] {
            let entrant = prepared.entrant(build);
            let only = Opening { entrant, pattern: open, facts: Vec::new(), least: 0 };
            return Side {
                scanner: None,
                openings: vec![only],
                is_cut_short: false,
                is_in_doubt: false,
            };
        }
        let opening = |(start, answers): (Pattern<S>, usize)| {
            let fact =
                |(bit, &subject)| Fact { seat, subject, is_held: answers >> bit & 1_usize != 0 };
            let facts: Vec<Fact> = (0_usize..).zip(&rules.asked).map(fact).collect();
            let completion =
                Completion { rules, seat, slots, may_add: &|id| start.widest_gap().contains(id) };
            let shortest = completion.of(Build { stats, list: start.list() }, &facts)?;
            let mut pattern = start;
            pattern.bar(TechniqueSet::of(rules, |id| rule_out(&facts, seat, id, rules)));
            let entrant = prepared.entrant(&shortest).map(Entrant::with_open_list);
            Some(Opening { entrant, pattern, facts, least: shortest.list.len() })
        };
        let most = MOST_OPENINGS >> rules.asked.len();
        let choices = std::iter::successors(Some(Vec::new()), |passives| {
            open.next_passives(passives, bound, scope)
        });
        let choices = Vec::from_iter(choices.take(most + 1));
        let starts = choices.iter().filter_map(|passives| open.with_passives(passives, scope));
        let cases = starts
            .flat_map(|start| (0..1 << rules.asked.len()).map(move |answers| (start, answers)));
        let may_hold_more = |passives: &Vec<_>| {
            passives.len() == bound
                && open.next_passives(passives, slots, scope).is_some_and(|next| next.len() > bound)
        };
        Side {
            scanner: Some(Scanner::new(rules, prepared.program(&stats), slots)),
            openings: cases.filter_map(opening).collect(),
            is_cut_short: choices.iter().any(may_hold_more),
            is_in_doubt: choices.len() > most,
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
