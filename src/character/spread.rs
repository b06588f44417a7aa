//! The ways of sharing out the points.

use std::ops::RangeInclusive;

use super::build::Spread;
use crate::interpret::{could_hold, evaluate_on_stats};
use crate::ir::{DuelRules, Expr};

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
    let mut lister =
        Lister { rules, condition, most, tried: 0, spread: Spread::default(), found: Vec::new() };
    lister.fill(0, rules.points).map(|()| lister.found)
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

struct Lister<'a> {
    rules: &'a DuelRules,
    condition: Option<&'a Expr>,
    most: usize,
    tried: usize,
    spread: Spread,
    found: Vec<Spread>,
}

impl Lister<'_> {
    /// Shares `left` points among the stats from `next` on.
    fn fill(&mut self, next: usize, left: i32) -> Option<()> {
        let count = self.rules.stats.len();
        if next == count {
            let value = self
                .condition
                .and_then(|condition| evaluate_on_stats(condition, &self.spread).ok());
            self.found.extend(value.is_none_or(|holds| holds.is_true()).then_some(self.spread));
            self.tried += 1;
            return (self.found.len() <= self.most && self.tried <= MOST_TRIED).then_some(());
        }
        if let Some(condition) = self.condition.filter(|_| next + 1 < count) {
            self.tried += 1;
            let ranges: Vec<_> = (0..count).map(|stat| self.range(stat, next, left)).collect();
            if !could_hold(condition, &ranges) {
                return (self.tried <= MOST_TRIED).then_some(());
            }
        }
        self.range(next, next, left).try_for_each(|value| {
            self.spread[next] = value as u8;
            self.fill(next + 1, left - value)
        })
    }

    /// The values that a stat can still take.
    fn range(&self, stat: usize, next: usize, left: i32) -> RangeInclusive<i32> {
        if stat < next {
            return self.spread[stat].into()..=self.spread[stat].into();
        }
        let own = &self.rules.stats[stat];
        let open = &self.rules.stats[next..];
        let others_most = open.iter().map(|stat| stat.max).sum::<i32>() - own.max;
        let others_least = open.iter().map(|stat| stat.min).sum::<i32>() - own.min;
        own.min.max(left - others_most)..=own.max.min(left - others_least)
    }
}
