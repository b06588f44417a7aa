//! The ways of sharing out the points.

use std::cell::Cell;
use std::ops::RangeInclusive;

use super::build::Spread;
use crate::interpret::{between, could_hold, evaluate_on_stats};
use crate::ir::{DuelRules, Expr, Field, Reading};

/// How many partial spreads may be tried in looking for those that meet a condition.
const MOST_TRIED: usize = 10_000_000;

/// Every legal spread in order, or `None` if there are more than `most`.
pub(crate) fn spreads(rules: &DuelRules, most: usize) -> Option<Vec<Spread>> {
    spreads_where(rules, None, most)
}

/// The same, less those for which the condition is false. One for which it fails is kept.
pub(crate) fn spreads_where(
    rules: &DuelRules,
    condition: Option<&Expr>,
    most: usize,
) -> Option<Vec<Spread>> {
    let is_worthwhile = |ranges: &StatRanges| {
        let read = |reading| match reading {
            Reading::Field(_, Field::Stat(stat)) => Some(between(&ranges[stat])),
            _ => None,
        };
        condition.is_none_or(|condition| could_hold(condition, &read))
    };
    let mut found = Vec::new();
    SpreadLister::new(rules).each(&is_worthwhile, &mut |spread| {
        let value = condition.and_then(|condition| evaluate_on_stats(condition, &spread).ok());
        found.extend(value.is_none_or(|holds| holds.is_true()).then_some(spread));
        (found.len() <= most).then_some(())
    })?;
    Some(found)
}

/// The most even of the legal spreads.
pub(crate) fn even_spread(rules: &DuelRules) -> Option<Spread> {
    let mut spread = Spread::default();
    let stats = Some(&rules.stats).filter(|stats| stats.len() <= spread.len())?;
    stats.iter().zip(&mut spread).for_each(|(stat, value)| *value = stat.min as u8);
    for _ in stats.iter().map(|stat| stat.min).sum()..rules.points {
        let open = (0..stats.len()).filter(|&stat| i32::from(spread[stat]) < stats[stat].max);
        spread[open.min_by_key(|&stat| spread[stat])?] += 1;
    }
    Some(spread)
}

/// The values that each stat can still take.
pub(crate) type StatRanges = [RangeInclusive<i32>];

/// Goes through the legal spreads in order, and gives up once it has tried too many in all.
pub(crate) struct SpreadLister<'a> {
    rules: &'a DuelRules,
    tried: Cell<usize>,
}

impl<'a> SpreadLister<'a> {
    pub(crate) fn new(rules: &'a DuelRules) -> Self {
        SpreadLister { rules, tried: Cell::new(0) }
    }

    /// Passes over the partial spreads that are not worthwhile. `None` if it, or `visit`, gave up.
    pub(crate) fn each(
        &self,
        is_worthwhile: &dyn Fn(&StatRanges) -> bool,
        visit: &mut dyn FnMut(Spread) -> Option<()>,
    ) -> Option<()> {
        self.fill(Spread::default(), (0, self.rules.points), is_worthwhile, visit)
    }

    /// Shares `left` points among the stats from `next` on.
    fn fill(
        &self,
        mut spread: Spread,
        (next, left): (usize, i32),
        is_worthwhile: &dyn Fn(&StatRanges) -> bool,
        visit: &mut dyn FnMut(Spread) -> Option<()>,
    ) -> Option<()> {
        let count = self.rules.stats.len();
        // The last stat takes what is left, so there is nothing to try.
        if next + 1 != count && self.tried.replace(self.tried.get() + 1) > MOST_TRIED {
            return None;
        }
        if next == count {
            return visit(spread);
        }
        let ranges = (0..count).map(|stat| self.range(&spread, stat, next, left));
        if next + 1 < count && !is_worthwhile(&ranges.collect::<Vec<_>>()) {
            return Some(());
        }
        self.range(&spread, next, next, left).try_for_each(|value| {
            spread[next] = value as u8;
            self.fill(spread, (next + 1, left - value), is_worthwhile, visit)
        })
    }

    fn range(&self, spread: &Spread, stat: usize, next: usize, left: i32) -> RangeInclusive<i32> {
        if stat < next {
            return spread[stat].into()..=spread[stat].into();
        }
        let own = &self.rules.stats[stat];
        let open = &self.rules.stats[next..];
        let others_most = open.iter().map(|stat| stat.max).sum::<i32>() - own.max;
        let others_least = open.iter().map(|stat| stat.min).sum::<i32>() - own.min;
        own.min.max(left - others_most)..=own.max.min(left - others_least)
    }
}
