//! `has`, asked of lists that are only partly decided.
//!
//! No battle reads it, so it never splits one. A condition is tried under each way of answering
//! its questions, and only a way that matters is turned into lists.

use std::cell::RefCell;

use crate::character::Build;
use crate::interpret::Seat;
use crate::ir::{DuelRules, Subject, TechniqueId};

/// Past this many ways of answering one condition, it is given up on.
const MOST_WAYS: u64 = 100_000;
/// Up to this many answers, trying on is quicker than checking that they can be given together.
const UNCHECKED: usize = 4;

/// An answer to `has`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fact {
    pub(super) seat: Seat,
    pub(super) subject: Subject,
    pub(super) is_held: bool,
}

pub(super) type Has<'a> = &'a dyn Fn(Seat, Subject) -> bool;

/// Is shown one way of answering, and the shortest pair that answers so.
type Visit<'a, T> = &'a mut dyn FnMut(&[Fact], [Build; 2]) -> Option<T>;

/// Two lists, of which some part is known.
pub(super) trait Partial {
    /// `None` if the known part leaves it open.
    fn holds(&self, seat: Seat, subject: Subject) -> Option<bool>;

    /// The shortest pair that also gives these answers.
    fn completed(&self, facts: &[Fact]) -> Option<[Build; 2]>;
}

/// There were too many ways to try them all.
pub(super) struct TooIntricate;

pub(super) struct Inquiry<'a> {
    lists: &'a dyn Partial,
    /// Which answer to try first.
    guess: &'a dyn Fn() -> bool,
    /// How many ways it has tried.
    pub(super) work: u64,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(lists: &'a dyn Partial) -> Self {
        Inquiry::guessing(lists, &|| false)
    }

    pub(super) fn guessing(lists: &'a dyn Partial, guess: &'a dyn Fn() -> bool) -> Self {
        Inquiry { lists, guess, work: 0 }
    }

    /// Visits each way of answering under which `test` is true, with its shortest pair, until the
    /// visit gives something. No two ways share a pair.
    pub(super) fn find<T>(
        &mut self,
        test: &dyn Fn(Has<'_>) -> bool,
        visit: Visit<'_, T>,
    ) -> Result<Option<T>, TooIntricate> {
        let facts = RefCell::new(Vec::<Fact>::new());
        let has = |seat, subject| {
            self.lists.holds(seat, subject).unwrap_or_else(|| {
                let mut facts = facts.borrow_mut();
                let known = facts.iter().find(|fact| (fact.seat, fact.subject) == (seat, subject));
                known.map(|fact| fact.is_held).unwrap_or_else(|| {
                    let is_held = (self.guess)();
                    facts.push(Fact { seat, subject, is_held });
                    is_held
                })
            })
        };
        // The places of the facts whose other answer has been tried already.
        let mut reversed = Vec::new();
        for _ in 0..MOST_WAYS {
            self.work += 1;
            let is_possible = facts.borrow().len() <= UNCHECKED
                || self.lists.completed(&facts.borrow()).is_some();
            if is_possible
                && test(&has)
                && let Some(pair) = self.lists.completed(&facts.borrow())
                && let found @ Some(_) = visit(&facts.borrow(), pair)
            {
                return Ok(found);
            }
            let mut facts = facts.borrow_mut();
            while reversed.pop_if(|place| *place + 1 == facts.len()).is_some() {
                facts.pop();
            }
            let Some(last) = facts.last_mut() else { return Ok(None) };
            last.is_held = !last.is_held;
            reversed.push(facts.len() - 1);
        }
        Err(TooIntricate)
    }
}

/// Lengthens one seat's list at its end, by as little as will give certain answers.
pub(super) struct Completion<'a> {
    pub(super) rules: &'a DuelRules,
    pub(super) seat: Seat,
    pub(super) slots: usize,
    pub(super) may_add: &'a dyn Fn(TechniqueId) -> bool,
}

/// Whether the facts forbid the seat this technique.
pub(super) fn rule_out(facts: &[Fact], seat: Seat, id: TechniqueId, rules: &DuelRules) -> bool {
    facts.iter().any(|fact| fact.seat == seat && !fact.is_held && rules.is(id, fact.subject))
}

impl Completion<'_> {
    pub(super) fn of(&self, start: Build, facts: &[Fact]) -> Option<Build> {
        let is_sound = !start.list.iter().any(|&id| rule_out(facts, self.seat, id, self.rules));
        is_sound.then(|| self.shorter_than(self.slots + 1, start, facts))?
    }

    fn shorter_than(&self, mut length: usize, start: Build, facts: &[Fact]) -> Option<Build> {
        let rules = self.rules;
        let wanted = facts.iter().filter(|fact| fact.seat == self.seat && fact.is_held);
        let missing: Vec<Subject> =
            wanted.map(|fact| fact.subject).filter(|&subject| !start.has(subject, rules)).collect();
        let Some(&next) = missing.first() else { return Some(start) };
        let supplied =
            |id| missing.iter().map(|&subject| rules.is(id, subject)).collect::<Vec<_>>();
        let addable = || (0..rules.techniques.len()).filter(|&id| (self.may_add)(id));
        let supply = |id| missing.iter().filter(|&&subject| rules.is(id, subject)).count();
        let fewest = missing.len().div_ceil(addable().map(supply).max()?.max(1));
        let mut shortest = None;
        let mut tried = Vec::new();
        for id in addable().filter(|&id| rules.is(id, next)) {
            if start.list.len() + fewest >= length {
                break;
            }
            if rule_out(facts, self.seat, id, rules) || !start.has_room_for(id, rules, self.slots) {
                continue;
            }
            // Two that supply the same, and use up the same room, would fare alike.
            let school = rules.techniques[id].school;
            let kind =
                (supplied(id), rules.size_of(id), rules.schools[school].max_copies.map(|_| school));
            if tried.contains(&kind) {
                continue;
            }
            tried.push(kind);
            let longer = Build { stats: start.stats, list: [&start.list[..], &[id]].concat() };
            if let Some(build) = self.shorter_than(length, longer, facts) {
                length = build.list.len();
                shortest = Some(build);
            }
        }
        shortest
    }
}
