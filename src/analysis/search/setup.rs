//! What the search works out once for each stat spread.

use super::count::BuildCounter;
use super::opening::Opening;
use super::pattern::TechniqueSet;
use crate::analysis::failure::Fallible;
use crate::battle::PreparedRules;
use crate::character::Spread;
use crate::interpret::Shape;

pub(super) const MOST_TABULATED: i32 = 30;

/// What stays the same for all builds of one spread.
pub(super) struct SpreadSetup<'a, S: Shape> {
    pub(super) openings: Vec<Opening<'a, S>>,
    /// The opponents, in the order to meet them.
    pub(super) order: Vec<u32>,
    pub(super) work_to_prepare: u64,
    /// The techniques that fit in each number of free slots.
    pub(super) fitting: Vec<TechniqueSet<S>>,
    /// The techniques with a small flat cost, and those of them affordable from -1 points up.
    pub(super) tabulated: TechniqueSet<S>,
    pub(super) affordable: Vec<TechniqueSet<S>>,
    pub(super) counter: BuildCounter<'a, S>,
}

impl<'a, S: Shape> SpreadSetup<'a, S> {
    pub(super) fn new(
        prepared: &'a PreparedRules<'a>,
        (spread, slots): (Spread, usize),
        work_to_prepare: u64,
        order: Vec<u32>,
    ) -> Fallible<Self> {
        let rules = prepared.rules;
        let program = prepared.program(&spread);
        let within = |ap| {
            TechniqueSet::of(rules, |id| {
                program.techniques[id].flat_cost.is_some_and(|cost| cost <= ap)
            })
        };
        Ok(SpreadSetup {
            openings: Opening::all(prepared, spread, slots)?,
            order,
            work_to_prepare,
            fitting: (0..=slots)
                .map(|free| TechniqueSet::of(rules, |id| rules.size_of(id) <= free))
                .collect(),
            tabulated: within(MOST_TABULATED),
            affordable: (-1..=MOST_TABULATED).map(within).collect(),
            counter: BuildCounter::new(rules),
        })
    }
}
