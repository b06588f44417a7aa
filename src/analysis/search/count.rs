//! How many builds a pattern stands for.

use super::pattern::{Pattern, TechniqueSet};
use crate::interpret::Shape;
use crate::ir::DuelRules;
use crate::limits::SLOTS;

pub(super) struct BuildCounter<'r, S: Shape> {
    rules: &'r DuelRules,
    /// The techniques of each size.
    sizes: Vec<(usize, TechniqueSet<S>)>,
    /// The techniques with a `max_copies`.
    limited: TechniqueSet<S>,
}

impl<'r, S: Shape> BuildCounter<'r, S> {
    pub(super) fn new(rules: &'r DuelRules) -> Self {
        let mut sizes: Vec<usize> =
            rules.schools.iter().map(|school| school.slots).filter(|&size| size <= SLOTS).collect();
        sizes.sort_unstable();
        sizes.dedup();
        let sizes = sizes
            .into_iter()
            .map(|size| (size, TechniqueSet::of(rules, |id| rules.size_of(id) == size)))
            .collect();
        BuildCounter {
            rules,
            sizes,
            limited: TechniqueSet::of(rules, |id| rules.techniques[id].max_copies.is_some()),
        }
    }

    /// `None` if the count does not fit.
    pub(super) fn builds(&self, pattern: &Pattern<S>) -> Option<u128> {
        match pattern.free_slots {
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
        let gaps = pattern.gaps();
        let width = usize::from(pattern.free_slots) + 1;
        // By slots used, then by copies inserted.
        let mut ways = vec![0_u128; width * width];
        ways[0] = 1;
        for (index, &gap) in gaps.iter().enumerate().rev() {
            let mut newcomers =
                gap - index.checked_sub(1).map_or(TechniqueSet::empty(), |before| gaps[before]);
            while let Some(technique) = newcomers.pop() {
                let most = self.rules.techniques[technique]
                    .max_copies
                    .map_or(SLOTS, |most| most - pattern.copies_of(technique));
                let size = self.rules.size_of(technique);
                for (used, inserted) in (0..width)
                    .rev()
                    .flat_map(|used| (0..=used).map(move |inserted| (used, inserted)))
                {
                    let before = ways[used * width + inserted];
                    let items = gaps.len() - 1 - index + inserted;
                    let mut placings = 1_u128;
                    for copies in
                        (1..=most).take_while(|copies| before > 0 && used + copies * size < width)
                    {
                        placings = placings * (items + copies) as u128 / copies as u128;
                        let after = &mut ways[(used + copies * size) * width + inserted + copies];
                        *after = after.checked_add(before.checked_mul(placings)?)?;
                    }
                }
            }
        }
        ways.iter().try_fold(0_u128, |sum, &ways| sum.checked_add(ways))
    }
}
