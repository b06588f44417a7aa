//! The passives that a list holds. They decide how a battle begins, so a search takes one choice of
//! them at a time. Their places in the list decide nothing, so a choice is kept in ascending order.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::pattern::{Pattern, TechniqueSet};
use crate::analysis::scope::Scope;
use crate::interpret::Shape;
use crate::ir::TechniqueId;

impl<S: Shape> Pattern<S> {
    /// Of the lists of an open pattern, those with just these passives. `None` if there are none.
    pub(crate) fn with_passives(
        mut self,
        passives: &[TechniqueId],
        scope: &Scope<'_>,
    ) -> Option<Self> {
        let rules = scope.rules;
        for &passive in passives {
            if !self.widest_gap().contains(passive)
                || rules.size_of(passive) > self.free_slots.into()
            {
                return None;
            }
            self.append(passive, scope);
        }
        self.bar(TechniqueSet::of(rules, |id| rules.techniques[id].passive.is_some()));
        self.passives = passives.len() as u8;
        Some(self)
    }

    /// The choice after this one, of at most `most` passives: [], [a], [a, a], [a, b], [b], [b, b].
    pub(crate) fn next_passives(
        &self,
        passives: &[TechniqueId],
        most: usize,
        scope: &Scope<'_>,
    ) -> Option<Vec<TechniqueId>> {
        let mut start = passives.to_vec();
        let mut least = passives.last().copied().unwrap_or(0);
        loop {
            let candidates = scope.rules.passives().filter(|&id| id >= least && start.len() < most);
            let mut longer = candidates.map(|id| [&start[..], &[id]].concat());
            if let Some(next) = longer.find(|next| self.with_passives(next, scope).is_some()) {
                return Some(next);
            }
            least = start.pop()? + 1;
        }
    }

    /// One of the choices that fit its slots, and how many there are. A school's limit is not heeded.
    pub(super) fn draw_passives(
        &self,
        scope: &Scope<'_>,
        rng: &mut ChaCha8Rng,
    ) -> (Vec<TechniqueId>, f64) {
        let (rules, slots) = (scope.rules, usize::from(self.free_slots));
        // For each number of slots, the choices among the passives so far, and one drawn from them.
        let mut within = vec![(Vec::new(), 1.0); slots + 1];
        for id in rules.passives().filter(|&id| self.widest_gap().contains(id)) {
            let (size, before) = (rules.size_of(id), within.clone());
            for (room, (drawn, count)) in within.iter_mut().enumerate() {
                for copies in 1..=(room / size).min(rules.techniques[id].max_copies.unwrap_or(room))
                {
                    let (others, ways) = &before[room - copies * size];
                    *count += ways;
                    if rng.random_bool(ways / *count) {
                        *drawn = [&others[..], &vec![id; copies]].concat();
                    }
                }
            }
        }
        within.swap_remove(slots)
    }
}
