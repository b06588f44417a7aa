//! Phase 3's look down a list that is only partly decided.

use super::pattern::{Known, Pattern, TechniqueSet};
use crate::battle::{Battle, Choice, Sink};
use crate::interpret::{Fault, History, Program, Seat, Shape};
use crate::ir::DuelRules;

const MOST_TABULATED: i32 = 30;

pub(crate) enum Scan {
    Answered(Option<Choice>),
    /// It has come to a gap that may hold something usable.
    Blocked,
}

/// For the lists of one stat spread.
pub(crate) struct Scanner<S: Shape> {
    /// The techniques that fit in each number of free slots.
    fitting: Vec<TechniqueSet<S>>,
    /// The techniques with a small flat cost, and those of them affordable from -1 points up.
    tabulated: TechniqueSet<S>,
    affordable: Vec<TechniqueSet<S>>,
    pub(super) reads_history: bool,
}

impl<S: Shape> Scanner<S> {
    pub(crate) fn new(rules: &DuelRules, program: &Program, slots: usize) -> Self {
        let within = |ap| {
            TechniqueSet::of(rules, |id| {
                program.techniques[id].flat_cost.is_some_and(|cost| cost <= ap)
            })
        };
        Scanner {
            fitting: (0..=slots)
                .map(|free| TechniqueSet::of(rules, |id| rules.size_of(id) <= free))
                .collect(),
            tabulated: within(MOST_TABULATED),
            affordable: (-1..=MOST_TABULATED).map(within).collect(),
            reads_history: rules.reads_history(),
        }
    }

    /// The techniques that the pattern still has the slots for.
    #[inline(always)]
    pub(crate) fn fitting(&self, pattern: &Pattern<S>) -> TechniqueSet<S> {
        self.fitting[usize::from(pattern.free_slots)]
    }

    /// The techniques that a scan would take now, were it to meet a copy that was never used.
    #[inline(always)]
    pub(crate) fn usable<K: Sink<S>>(
        &self,
        battle: &mut Battle<'_, S, K>,
        seat: Seat,
        pattern: &Pattern<S>,
    ) -> TechniqueSet<S> {
        let possible = pattern.widest_gap() & self.fitting(pattern) | pattern.held;
        let (mut usable, mut unsure) = match battle.is_considering(seat) {
            true => (TechniqueSet::empty(), possible),
            false => {
                let reach = battle.ap(seat).clamp(-1, MOST_TABULATED) + 1;
                (self.affordable[reach as usize], possible - self.tabulated)
            }
        };
        while let Some(technique) = unsure.pop() {
            // A rule that fails here fails only for builds that hold the technique: branch on it.
            if !matches!(battle.price(seat, technique, History::default()), Ok(Err(_))) {
                usable.insert(technique);
            }
        }
        usable
    }

    #[inline(always)]
    pub(crate) fn scan<K: Sink<S>>(
        &self,
        battle: &mut Battle<'_, S, K>,
        seat: Seat,
        pattern: &Pattern<S>,
        usable: TechniqueSet<S>,
    ) -> Result<Scan, Fault> {
        let wanted = usable & self.fitting(pattern);
        let ready = battle.lists[seat].ready;
        for (&gap, &Known { technique, copy }) in pattern.gaps().iter().zip(pattern.known()) {
            if !(gap & wanted).is_empty() {
                return Ok(Scan::Blocked);
            }
            if ready >> copy & 1 != 0
                && (usable.contains(technique.into()) || self.reads_history)
                && let Ok(cost) =
                    battle.price(seat, technique.into(), battle.lists[seat].history(copy))?
            {
                return Ok(Scan::Answered(Some(Choice { copy, technique, cost })));
            }
        }
        let is_settled = (pattern.widest_gap() & wanted).is_empty();
        Ok(if is_settled { Scan::Answered(None) } else { Scan::Blocked })
    }
}
