//! What a tuned game should look like, and how far a metagame is from that.

use crate::analysis::metagame::Metagame;
use crate::analysis::metagame::balance::Equilibrium;
use crate::diagnostic::{Diagnostic, problem};
use crate::ir::TechniqueId;

/// A solver's dust is no miss.
const DUST: f64 = 1e-7;
/// What an unplayed technique's margin counts for. Its share alone cannot say which way is better.
const MARGIN_WEIGHT: f64 = 0.15;

#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Targets {
    pub(crate) min_share: f64,
    pub(crate) max_share: f64,
    pub(crate) knockout_rise: f64,
    pub(crate) draw_rise: f64,
}

impl Default for Targets {
    fn default() -> Targets {
        Targets { min_share: 0.08, max_share: 0.4, knockout_rise: 0.05, draw_rise: 0.05 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Share(TechniqueId),
    Knockouts,
    Draws,
}

/// A figure on the wrong side of its bound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Miss {
    pub(crate) measure: Measure,
    pub(crate) value: f64,
    pub(crate) bound: f64,
}

impl Miss {
    pub(super) fn size(&self) -> f64 {
        (self.value - self.bound).abs()
    }

    pub(crate) fn is_too_low(&self) -> bool {
        self.value < self.bound
    }
}

/// The targets, as they apply to one game.
pub(super) struct Bounds(Vec<(Measure, [f64; 2])>);

impl Targets {
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let Targets { min_share, max_share, knockout_rise, draw_rise } = *self;
        let all = [min_share, max_share, knockout_rise, draw_rise];
        if let Some(wrong) = all.iter().find(|target| !(0.0..=1.0).contains(*target)) {
            return Err(problem!(
                Usage,
                "a target is from 0 to 1, as in 0.08 for 8%, so it cannot be {wrong}",
                "目標は0から1の数で指定します（8%なら0.08）。{wrong}は指定できません"
            ));
        }
        if min_share > max_share {
            return Err(problem!(
                Usage,
                "the least share, {min_share}, is above the greatest, {max_share}",
                "採用率の下限{min_share}が、上限{max_share}を超えています"
            ));
        }
        Ok(())
    }

    /// A technique that is barred from the search has no target.
    pub(super) fn bounds(&self, before: &Metagame, is_barred: &[bool]) -> Bounds {
        let shares = (0..is_barred.len())
            .filter(|&technique| !is_barred[technique])
            .map(|technique| (Measure::Share(technique), [self.min_share, self.max_share]));
        let battles = [
            (Measure::Knockouts, [0.0, before.first_turn_knockouts + self.knockout_rise]),
            (Measure::Draws, [0.0, before.draws + self.draw_rise]),
        ];
        Bounds(shares.chain(battles).collect())
    }
}

/// Every measure, each at its [`Measure::place`].
pub(super) fn figures(metagame: &Metagame) -> Vec<f64> {
    [&[metagame.first_turn_knockouts, metagame.draws], &metagame.shares[..]].concat()
}

impl Measure {
    pub(super) fn place(self) -> usize {
        match self {
            Measure::Knockouts => 0,
            Measure::Draws => 1,
            Measure::Share(technique) => 2 + technique,
        }
    }
}

impl Bounds {
    pub(super) fn misses(&self, metagame: &Metagame) -> Vec<Miss> {
        self.misses_of(&figures(metagame))
    }

    /// For each share that is within its bounds, any end of its range that is not.
    pub(super) fn crossings(&self, metagame: &Metagame) -> Vec<Miss> {
        let missed = self.misses(metagame);
        let at_end = |end: usize| {
            let shares = metagame.ranges.iter().map(|range| range[end]).collect();
            self.misses(&Metagame { shares, ..metagame.clone() })
        };
        let is_new = |crossing: &Miss| missed.iter().all(|miss| miss.measure != crossing.measure);
        [0, 1].into_iter().flat_map(at_end).filter(is_new).collect()
    }

    pub(super) fn misses_of(&self, figures: &[f64]) -> Vec<Miss> {
        let miss = |&(measure, [least, most]): &(Measure, [f64; 2])| {
            let value = figures[measure.place()];
            Some(Miss { measure, value, bound: value.clamp(least, most) })
                .filter(|miss| miss.size() > DUST)
        };
        self.0.iter().filter_map(miss).collect()
    }

    /// 0 if every target is met.
    pub(super) fn distance(&self, equilibrium: &Equilibrium) -> f64 {
        let lag = |miss: &Miss| match miss.measure {
            Measure::Share(technique) if miss.is_too_low() => {
                let margin = equilibrium.margins.get(technique);
                margin.map_or(0.0, |margin| margin.best.as_ref().map_or(1.0, |(_, score)| -score))
            }
            _ => 0.0,
        };
        let misses = self.misses(&equilibrium.metagame);
        misses.iter().map(|miss| miss.size() + MARGIN_WEIGHT * lag(miss).max(0.0)).sum()
    }
}
