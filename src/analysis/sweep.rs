//! The metagame at each value of one setting.

use std::sync::Arc;

use super::budget::Effort;
use super::diff::all_translated;
use super::failure::Fallible;
use super::metagame::balance::{Approach, Equilibrium, equilibrium};
use super::range::SweepRange;
use crate::compile::{Compiled, Setting};
use crate::host::Portion;
use crate::number::Number;

pub(crate) struct Sweep {
    pub(crate) path: String,
    pub(crate) points: Vec<Point>,
    /// False if it was interrupted before the last value.
    pub(crate) is_complete: bool,
}

pub(crate) struct Point {
    pub(crate) value: Number,
    pub(crate) rules: Arc<Compiled>,
    pub(crate) equilibrium: Equilibrium,
}

pub(crate) fn sweep(
    compiled: &Compiled,
    range: &SweepRange,
    effort: Effort<'_>,
) -> Fallible<Sweep> {
    // Compile every point first, so that a bad value is refused before any searching.
    let variant = |&value: &Number| compiled.with(Setting::number(&range.path, value));
    let variants = range.values.iter().map(variant).collect::<Result<Vec<_>, _>>()?;
    let count = variants.len();
    let mut points = Vec::<Point>::new();
    for (rules, &value) in variants.into_iter().zip(&range.values) {
        let seeds = match points.last() {
            Some(last) if last.equilibrium.was_interrupted => break,
            Some(last) => all_translated(&last.equilibrium.pool, last.rules.duel()?, rules.duel()?),
            None => Vec::new(),
        };
        let portion = Portion { whole: effort.supervisor, index: points.len(), count };
        let equilibrium = equilibrium(&rules, effort.during(&portion), Approach::from(&seeds))?;
        points.push(Point { value, rules, equilibrium });
    }
    Ok(Sweep { path: range.path.clone(), is_complete: points.len() == count, points })
}
