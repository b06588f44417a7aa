//! A partly decided list: the copies that have been used, and the gaps around them.
//!
//! A pattern stands for many lists, and is divided only when a battle needs to know more. With three
//! techniques, every list is `{a,b,c}*`. If a scan could pay for `a` or `b`, what matters is which
//! comes first, so the pattern is split in three:
//!
//! ```text
//! {c}* a {a,b,c}*    `a` is chosen
//! {c}* b {a,b,c}*    `b` is chosen
//! {c}*               the list holds neither
//! ```
//!
//! Each list belongs to exactly one part, so counts add up and nothing is searched twice.

use std::ops::{BitAnd, BitOr, Sub};

use crate::analysis::scope::{Answers, Scope};

use crate::character::{Build, Spread};
use crate::interpret::Shape;
use crate::ir::{DuelRules, Subject, Technique, TechniqueId};

#[derive(Clone, Copy)]
pub(crate) struct TechniqueSet<S: Shape>(S::TechniqueBits);

impl<S: Shape> TechniqueSet<S> {
    #[inline]
    pub(crate) fn empty() -> Self {
        TechniqueSet(S::array(0))
    }

    pub(crate) fn of(rules: &DuelRules, is_member: impl Fn(TechniqueId) -> bool) -> Self {
        let mut set = Self::empty();
        (0..rules.techniques.len()).filter(|&id| is_member(id)).for_each(|id| set.insert(id));
        set
    }

    #[inline]
    pub(crate) fn insert(&mut self, technique: TechniqueId) {
        self.0.as_mut()[technique / 64] |= 1 << (technique % 64);
    }

    #[inline]
    pub(crate) fn contains(&self, technique: TechniqueId) -> bool {
        self.0.as_ref()[technique / 64] >> (technique % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.0.as_ref().iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<TechniqueId> {
        let (index, word) = self.0.as_mut().iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + bit)
    }

    #[inline]
    fn combine(mut self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        self.0
            .as_mut()
            .iter_mut()
            .zip(other.0.as_ref())
            .for_each(|(own, &other)| *own = words(*own, other));
        self
    }
}

impl<S: Shape> PartialEq for TechniqueSet<S> {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref() == other.0.as_ref()
    }
}

impl<S: Shape> BitAnd for TechniqueSet<S> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl<S: Shape> BitOr for TechniqueSet<S> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl<S: Shape> Sub for TechniqueSet<S> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}

/// A copy that the list is known to hold. Copies are numbered as they are found.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    pub(crate) technique: u16,
    pub(crate) copy: u8,
}

/// `G0* t1 G1* … tn Gn*`: each gap may hold any number of the techniques in its set.
///
/// A scan only ever narrows the gaps from the first onwards, so each is a subset of the next.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<S: Shape> {
    length: u8,
    pub(super) free_slots: u8,
    /// How many of the first known copies are passives, which may really be anywhere in the list.
    pub(super) passives: u8,
    /// Those of the known copies.
    pub(super) answers: Answers,
    /// The techniques of the known copies.
    pub(super) held: TechniqueSet<S>,
    known: S::PerCopy<Known>,
    gaps: S::PerCopy<TechniqueSet<S>>,
}

impl<S: Shape> Pattern<S> {
    /// Every list that these stats allow.
    pub(crate) fn open(scope: &Scope<'_>, spread: &Spread, slots: usize) -> Self {
        let rules = scope.rules;
        let allowed = TechniqueSet::of(rules, |id| {
            !scope.is_barred[id] && Build::bare(*spread).has_room_for(id, rules, slots)
        });
        Pattern {
            length: 0,
            passives: 0,
            answers: 0,
            held: TechniqueSet::empty(),
            free_slots: slots as u8,
            known: S::array(Known::default()),
            gaps: S::array(allowed),
        }
    }

    #[inline]
    pub(crate) fn known(&self) -> &[Known] {
        &self.known.as_ref()[..usize::from(self.length)]
    }

    #[inline]
    pub(crate) fn gaps(&self) -> &[TechniqueSet<S>] {
        &self.gaps.as_ref()[..=usize::from(self.length)]
    }

    /// Everything that any gap may hold.
    #[inline]
    pub(crate) fn widest_gap(&self) -> TechniqueSet<S> {
        self.gaps.as_ref()[usize::from(self.length)]
    }

    /// Where a scan that is blocked on these techniques stands.
    pub(crate) fn first_gap_with(&self, techniques: TechniqueSet<S>) -> usize {
        self.gaps().iter().position(|&gap| !(gap & techniques).is_empty()).unwrap_or(0)
    }

    /// Decides that this gap holds none of `usable`.
    #[inline]
    pub(crate) fn pass(&mut self, gap: usize, usable: TechniqueSet<S>) {
        self.gaps.as_mut()[gap] = self.gaps.as_ref()[gap] - usable;
    }

    /// Decides that no gap holds any of these.
    pub(crate) fn bar(&mut self, barred: TechniqueSet<S>) {
        (0..=usize::from(self.length)).for_each(|gap| self.pass(gap, barred));
    }

    /// Decides that the first of `usable` in this gap is `technique`.
    #[inline]
    pub(crate) fn split(
        &mut self,
        gap: usize,
        usable: TechniqueSet<S>,
        technique: TechniqueId,
        scope: &Scope<'_>,
    ) {
        let rules = scope.rules;
        let length = usize::from(self.length);
        let known = Known { technique: technique as u16, copy: self.length };
        for at in (gap..=length).rev() {
            self.gaps.as_mut()[at + 1] = self.gaps.as_ref()[at];
            self.known.as_mut()[at + 1] = self.known.as_ref()[at];
        }
        self.known.as_mut()[gap] = known;
        self.length += 1;
        self.free_slots -= rules.size_of(technique) as u8;
        self.pass(gap, usable);
        self.answers |= scope.answers[technique];
        self.held.insert(technique);
        let Technique { school, max_copies, .. } = rules.techniques[technique];
        for (subject, most) in [
            (Subject::Technique(technique), max_copies),
            (Subject::School(school), rules.schools[school].max_copies),
        ] {
            if most.is_some_and(|most| self.copies_of(subject, rules) >= most) {
                self.bar(TechniqueSet::of(rules, |id| rules.is(id, subject)));
            }
        }
    }

    /// Decides that the list goes on with this technique, straight after the known copies.
    pub(crate) fn append(&mut self, technique: TechniqueId, scope: &Scope<'_>) {
        self.split(self.known().len(), self.widest_gap(), technique, scope);
    }

    pub(crate) fn copies_of(&self, subject: Subject, rules: &DuelRules) -> usize {
        self.known().iter().filter(|known| rules.is(known.technique.into(), subject)).count()
    }

    /// The shortest list that matches: the one whose gaps are empty.
    pub(crate) fn list(&self) -> Vec<TechniqueId> {
        self.known().iter().map(|known| known.technique.into()).collect()
    }
}
