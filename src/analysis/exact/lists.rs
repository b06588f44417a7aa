//! A spread's lists in scope: how many there are, a short one, and one drawn evenly from all.

use std::collections::HashMap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::count::BuildCounter;
use super::pattern::Pattern;
use super::wanted::Wanted;
use crate::analysis::scope::Scope;
use crate::character::Spread;
use crate::interpret::Full;
use crate::ir::TechniqueId;

pub(crate) fn shortest_list(
    scope: &Scope<'_>,
    spread: &Spread,
    slots: usize,
) -> Option<Vec<TechniqueId>> {
    if scope.required == 0 {
        return Some(Vec::new());
    }
    Wanted::<Full>::first_list(
        scope,
        scope.required,
        scope.required,
        &Pattern::open(scope, spread, slots),
    )
}

pub(crate) struct Lists<'a> {
    scope: &'a Scope<'a>,
    open: Pattern<Full>,
    wanted: Wanted<'a, Full>,
    counter: BuildCounter<'a, Full>,
    /// How many lists start in a way, by all about it that bears on the rest.
    counts: HashMap<(u8, u16, Vec<TechniqueId>), Option<u128>>,
}

impl<'a> Lists<'a> {
    pub(crate) fn new(scope: &'a Scope<'a>, spread: &Spread, slots: usize) -> Self {
        let (open, wanted) = (Pattern::open(scope, spread, slots), Wanted::in_scope(scope));
        Lists {
            scope,
            open,
            wanted,
            counter: BuildCounter::new(scope.rules),
            counts: HashMap::new(),
        }
    }

    /// `None` if that does not fit 128 bits.
    pub(crate) fn count(&self) -> Option<u128> {
        self.wanted.count(&self.open, &self.counter)
    }

    /// How many counts it has had to work out.
    pub(crate) fn counts_made(&self) -> usize {
        self.counts.len()
    }

    fn starting_with(&mut self, start: &Pattern<Full>) -> Option<u128> {
        let mut limited = start.list();
        limited.retain(|&technique| self.counter.is_limited(technique));
        limited.sort_unstable();
        let key = (start.free_slots, start.answers & self.scope.required, limited);
        *self.counts.entry(key).or_insert_with(|| self.wanted.count(start, &self.counter))
    }

    /// Every list is as likely as any other.
    pub(crate) fn draw(&mut self, rng: &mut ChaCha8Rng) -> Option<Vec<TechniqueId>> {
        let mut start = self.open;
        let mut place = rng.random_range(0..self.starting_with(&start).filter(|&count| count > 0)?);
        loop {
            if self.wanted.is_met_by(&start) {
                let Some(later) = place.checked_sub(1) else { return Some(start.list()) };
                place = later;
            }
            let mut candidates = start.widest_gap();
            start = loop {
                let technique = candidates.pop()?;
                if self.scope.rules.size_of(technique) > start.free_slots.into() {
                    continue;
                }
                let mut longer = start;
                longer.append(technique, self.scope);
                match place.checked_sub(self.starting_with(&longer)?) {
                    Some(later) => place = later,
                    None => break longer,
                }
            };
        }
    }
}
