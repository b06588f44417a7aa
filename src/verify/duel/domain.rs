//! The pairs that a property is about: its fighters, its `given` lines, and the spreads they allow.

use std::collections::HashMap;

use super::inquiry::{Completion, Fact, Has, Inquiry, Partial, TooIntricate, rule_out};
use crate::analysis::{BuildCounter, Pattern, Scope, TechniqueSet};
use crate::character::{Build, Spread, SpreadLister, StatRanges, slots};
use crate::interpret::{Fault, Full, Seat, between, could_hold, evaluate_with};
use crate::ir::{DuelRules, Expr, Field, Node, Reading, Subject};
use crate::number::Number;
use crate::vocabulary::Who;

/// Past this many pairs of spreads there is no proof, only random cases.
const MOST_MATCHUPS: usize = 250_000;
/// Past this many ways of answering `given`'s `has` in all, pairs are not listed, or not counted.
const MOST_WAYS: u64 = 400_000;
const MOST_COUNTED_WAYS: u64 = 50_000;
/// Counting doubles with each thing that a list must hold.
const MOST_COUNTED_FACTS: usize = 6;

pub(crate) type Pair = [Build; 2];

/// Two spreads, and the slots of each.
#[derive(Clone, Copy)]
pub(super) struct Matchup {
    pub(super) stats: [Spread; 2],
    pub(super) slots: [u8; 2],
}

impl Matchup {
    fn rank(&self) -> (u8, [Spread; 2]) {
        (self.slots[0] + self.slots[1], self.stats)
    }
}

pub(super) struct Domain<'a> {
    pub(super) rules: &'a DuelRules,
    pub(super) fixed: [Option<Build>; 2],
    pub(super) given: &'a [Expr],
    /// Those in which some pair meets `given`.
    pub(super) matchups: Vec<Matchup>,
    /// Whether there are no others.
    pub(super) is_listed: bool,
}

/// The seat that `a` or `b` names.
pub(super) fn seat_of(who: Who) -> Seat {
    Seat::second_if(who == Who::Opponent)
}

/// What `has` answers for decided lists.
pub(super) fn has_in<'a>(
    builds: [&'a Build; 2],
    rules: &'a DuelRules,
) -> impl Fn(Seat, Subject) -> bool + 'a {
    move |seat, subject| builds[seat].has(subject, rules)
}

pub(super) fn asks_has(condition: &Expr) -> bool {
    let mut asks = false;
    condition.walk(&mut |expr| asks |= matches!(expr.node, Node::Read(Reading::Has(..))));
    asks
}

fn mentions(condition: &Expr, seat: Seat) -> bool {
    let mut is_mentioned = false;
    condition.walk(&mut |expr| {
        if let Node::Read(Reading::Has(who, _) | Reading::Field(who, _)) = expr.node {
            is_mentioned |= seat_of(who) == seat;
        }
    });
    is_mentioned
}

/// A matchup's lists, of which only a fixed fighter's is known.
pub(super) struct Blank<'a>(pub(super) &'a Domain<'a>, pub(super) &'a Matchup);

impl Partial for Blank<'_> {
    fn holds(&self, seat: Seat, subject: Subject) -> Option<bool> {
        self.0.fixed[seat].as_ref().map(|build| build.has(subject, self.0.rules))
    }

    fn completed(&self, facts: &[Fact]) -> Option<Pair> {
        let Blank(Domain { rules, fixed, .. }, Matchup { stats, slots }) = self;
        let [a, b] = Seat::BOTH.map(|seat| {
            let completion =
                Completion { rules, seat, slots: slots[seat].into(), may_add: &|_| true };
            fixed[seat].clone().or_else(|| completion.of(Build::bare(stats[seat]), facts))
        });
        Some([a?, b?])
    }
}

impl<'a> Domain<'a> {
    pub(super) fn new(rules: &'a DuelRules, fixed: [Option<Build>; 2], given: &'a [Expr]) -> Self {
        let mut domain = Domain { rules, fixed, given, matchups: Vec::new(), is_listed: false };
        let lister = SpreadLister::new(rules);
        let anything: Vec<_> = rules.stats.iter().map(|stat| stat.min..=stat.max).collect();
        let mut matchups = Vec::new();
        // What `given` does not speak of cannot change its answer.
        let is_mentioned =
            Seat::BOTH.map(|seat| given.iter().any(|condition| mentions(condition, seat)));
        let (mut known, mut ways) = (HashMap::new(), 0);
        let listing = domain.each_spread(&lister, Seat::A, &anything, &mut |a, a_slots| {
            let exactly: Vec<_> = a.iter().map(|&value| value.into()..=value.into()).collect();
            domain.each_spread(&lister, Seat::B, &exactly, &mut |b, b_slots| {
                let matchup = Matchup { stats: [a, b], slots: [a_slots, b_slots] };
                let key = Seat::BOTH.map(|seat| is_mentioned[seat].then_some(matchup.stats[seat]));
                let is_met = match known.get(&key) {
                    Some(&is_met) => is_met,
                    None => domain.find(&matchup, &mut ways, &mut |_| Some(())).ok()?.is_some(),
                };
                known.extend(key.contains(&None).then_some((key, is_met)));
                matchups.extend(is_met.then_some(matchup));
                (matchups.len() <= MOST_MATCHUPS && ways <= MOST_WAYS).then_some(())
            })
        });
        // Most false claims fail with few slots, where the search is cheap too.
        matchups.sort_by_key(Matchup::rank);
        (domain.matchups, domain.is_listed) = (matchups, listing.is_some());
        domain
    }

    /// The seat's spreads that `given` may allow beside such stats in the other.
    fn each_spread(
        &self,
        lister: &SpreadLister<'_>,
        seat: Seat,
        other: &StatRanges,
        visit: &mut dyn FnMut(Spread, u8) -> Option<()>,
    ) -> Option<()> {
        // A spread whose slots cannot be worked out makes no legal build.
        let mut visit = |spread| {
            slots(self.rules, &spread).map_or(Some(()), |slots| visit(spread, slots as u8))
        };
        if let Some(build) = &self.fixed[seat] {
            return visit(build.stats);
        }
        let is_worthwhile = |own: &StatRanges| {
            let read = |reading| match reading {
                Reading::Field(who, Field::Stat(stat)) => {
                    Some(between(&(if seat_of(who) == seat { own } else { other })[stat]))
                }
                _ => Some((Number::ZERO, Number::ONE)),
            };
            self.given.iter().all(|condition| could_hold(condition, &read))
        };
        lister.each(&is_worthwhile, &mut visit)
    }

    fn conditions(
        &self,
        stats: [Spread; 2],
        has: Has<'_>,
    ) -> impl Iterator<Item = Result<Number, Fault>> {
        let read = move |reading| match reading {
            Reading::Field(who, Field::Stat(stat)) => {
                Some(i32::from(stats[seat_of(who)][stat]).into())
            }
            Reading::Has(who, subject) => Some(has(seat_of(who), subject).into()),
            _ => None,
        };
        self.given.iter().map(move |condition| evaluate_with(condition, &read))
    }

    /// A condition that cannot be worked out lets the pair through, to fail where it can be shown.
    pub(super) fn allows(&self, stats: [Spread; 2], has: Has<'_>) -> bool {
        self.conditions(stats, has).all(|value| value.ok().is_none_or(Number::is_true))
    }

    pub(super) fn fault(&self, stats: [Spread; 2], has: Has<'_>) -> Option<Fault> {
        self.conditions(stats, has).find_map(Result::err)
    }

    /// For a legal pair.
    pub(super) fn contains(&self, pair: &Pair) -> bool {
        let builds = pair.each_ref();
        self.allows(builds.map(|build| build.stats), &has_in(builds, self.rules))
    }

    /// Visits each way in which the matchup's lists can meet `given`, and adds to `ways` those
    /// that it tries after the first.
    fn find<T>(
        &self,
        matchup: &Matchup,
        ways: &mut u64,
        visit: &mut dyn FnMut(&[Fact]) -> Option<T>,
    ) -> Result<Option<T>, TooIntricate> {
        let blank = Blank(self, matchup);
        let mut inquiry = Inquiry::new(&blank);
        let found =
            inquiry.find(&|has| self.allows(matchup.stats, has), &mut |facts, _| visit(facts));
        *ways += inquiry.work - 1;
        found
    }

    pub(super) fn may_have(&self, matchup: &Matchup) -> bool {
        !self.is_listed
            || self.matchups.binary_search_by_key(&matchup.rank(), Matchup::rank).is_ok()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.is_listed && self.matchups.is_empty()
    }

    pub(super) fn has_a_fixed_side(&self) -> bool {
        self.fixed.iter().any(Option::is_some)
    }

    /// How many techniques the lists that are not fixed hold between them.
    pub(super) fn open_length(&self, pair: &Pair) -> usize {
        let open = pair.iter().zip(&self.fixed).filter(|(_, fixed)| fixed.is_none());
        open.map(|(build, _)| build.list.len()).sum()
    }

    pub(super) fn longest_list(&self) -> usize {
        self.matchups.iter().flat_map(|matchup| matchup.slots).max().map_or(0, usize::from)
    }

    /// How many pairs there are. `None` if more than `most`, or too many to count.
    pub(super) fn count(&self, most: u128) -> Option<u128> {
        let scope = Scope::of_any_list(self.rules);
        let counter = BuildCounter::<Full>::new(self.rules);
        let (mut known, mut ways) = (HashMap::new(), 0);
        let mut total = self.is_listed.then_some(0_u128)?;
        for matchup in &self.matchups {
            let mut builds = |seat: Seat, facts: &[Fact]| {
                if self.fixed[seat].is_some() {
                    return Some(1);
                }
                let (stats, slots) = (matchup.stats[seat], matchup.slots[seat]);
                let own: Vec<Fact> =
                    facts.iter().filter(|fact| fact.seat == seat).copied().collect();
                *known.entry((stats, own)).or_insert_with_key(|(_, own)| {
                    let mut open = Pattern::open(&scope, &stats, slots.into());
                    open.bar(TechniqueSet::of(self.rules, |id| {
                        rule_out(own, seat, id, self.rules)
                    }));
                    let held = own.iter().filter(|fact| fact.is_held).map(|fact| fact.subject);
                    self.holding(&held.collect::<Vec<_>>(), &open, &counter)
                })
            };
            let mut add = |facts: &[Fact]| {
                let pairs = builds(Seat::A, facts)?.checked_mul(builds(Seat::B, facts)?)?;
                total = total.checked_add(pairs).filter(|&total| total <= most)?;
                Some(())
            };
            let overflow =
                self.find(matchup, &mut ways, &mut |facts| add(facts).is_none().then_some(()));
            if !matches!(overflow, Ok(None)) || ways > MOST_COUNTED_WAYS {
                return None;
            }
        }
        Some(total)
    }

    /// How many of the pattern's lists hold one of each subject.
    fn holding(
        &self,
        subjects: &[Subject],
        pattern: &Pattern<Full>,
        counter: &BuildCounter<'_, Full>,
    ) -> Option<u128> {
        let Some((&first, rest)) = subjects.split_first() else { return counter.builds(pattern) };
        let mut without = (subjects.len() <= MOST_COUNTED_FACTS).then_some(*pattern)?;
        without.bar(TechniqueSet::of(self.rules, |id| self.rules.is(id, first)));
        Some(self.holding(rest, pattern, counter)? - self.holding(rest, &without, counter)?)
    }
}
