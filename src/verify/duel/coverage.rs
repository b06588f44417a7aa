//! What ran in some battle, and what never did.

use super::reach::Reach;
use crate::ir::{DuelRules, TechniqueId};
use crate::source::Span;

#[derive(Default)]
pub(super) struct Coverage {
    /// By technique.
    pub(super) activated: Vec<bool>,
    /// By mark.
    pub(super) reached: Vec<bool>,
}

/// Something that no case brought about.
pub(crate) struct Unseen<T> {
    pub(crate) what: T,
    /// Whether no battle at all can.
    pub(crate) is_impossible: bool,
}

impl Coverage {
    pub(super) fn new(rules: &DuelRules) -> Coverage {
        Coverage {
            activated: vec![false; rules.techniques.len()],
            reached: vec![false; rules.marks.len()],
        }
    }

    pub(super) fn absorb(&mut self, other: &Coverage) {
        let own = self.activated.iter_mut().chain(&mut self.reached);
        own.zip(other.activated.iter().chain(&other.reached))
            .for_each(|(own, other)| *own |= other);
    }

    /// `is_whole` says that every pair's battle has been played.
    pub(super) fn gaps(
        &self,
        rules: &DuelRules,
        is_whole: bool,
    ) -> (Vec<Unseen<TechniqueId>>, Vec<Unseen<Span>>) {
        let possible = Reach::of(rules);
        let unseen = |seen: &[bool], possible: &[bool]| -> Vec<Unseen<usize>> {
            let missing = (0..seen.len()).filter(|&index| !seen[index]);
            missing
                .map(|what| Unseen { what, is_impossible: is_whole || !possible[what] })
                .collect()
        };
        let mut techniques = unseen(&self.activated, &possible.activated);
        techniques.retain(|unseen| !rules.techniques[unseen.what].is_passive());
        let placed = |Unseen { what, is_impossible }: Unseen<usize>| Unseen {
            what: rules.marks[what].clone(),
            is_impossible,
        };
        let mut blocks: Vec<_> =
            unseen(&self.reached, &possible.reached).into_iter().map(placed).collect();
        blocks.sort_by_key(|block| (block.what.source.name.clone(), block.what.range().start));
        (techniques, blocks)
    }

    /// Whether all that it has seen is something that the other has too.
    pub(super) fn is_within(&self, other: &Coverage) -> bool {
        let own = self.activated.iter().chain(&self.reached);
        own.zip(other.activated.iter().chain(&other.reached)).all(|(own, other)| own <= other)
    }
}
