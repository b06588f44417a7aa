//! What an exchange could come to, before the elements are submitted or the dice rolled.

use std::collections::BTreeMap;

use super::dice::Roll;
use super::exchange::Exchange;
use super::steps::{Judgement, outcome};
use super::terms::refused;
use crate::diagnostic::Diagnostic;
use crate::ir::CombatRules;
use crate::lang::phrase;
use crate::limits::VALUE;

pub(crate) struct Odds {
    /// Each damage, and how many of the equally likely rolls give it.
    pub(crate) ways: BTreeMap<i64, u128>,
    pub(crate) rolls: u128,
    pub(crate) mean: f64,
    pub(crate) mean_before_rounding: f64,
}

pub(crate) fn odds(
    rules: &CombatRules,
    exchange: &Exchange,
    submitted: i64,
) -> Result<Odds, Diagnostic> {
    let with_total = |total: usize| outcome(rules, exchange, submitted, &Roll::Total(total as i64));
    let dice = outcome(rules, exchange, submitted, &Roll::Seeded { seed: 0, throw: 0 })?.dice;
    let sums = dice.map_or(Some(vec![1]), |dice| dice.ways());
    let sums = sums.ok_or_else(|| {
        refused(phrase!(
            "there are too many dice for exact odds",
            "ダイスが多すぎて、正確な確率を求められません"
        ))
    })?;
    let mut odds = Odds {
        ways: BTreeMap::new(),
        rolls: sums.iter().sum(),
        mean: 0.0,
        mean_before_rounding: 0.0,
    };
    for (total, &ways) in sums.iter().enumerate().filter(|(_, ways)| **ways > 0) {
        let judgement = with_total(total)?;
        *odds.ways.entry(judgement.damage).or_default() += ways;
        odds.mean += ways as f64 * judgement.damage as f64;
        odds.mean_before_rounding += ways as f64 * judgement.unrounded;
    }
    Ok(Odds {
        mean: odds.mean / odds.rolls as f64,
        mean_before_rounding: odds.mean_before_rounding / odds.rolls as f64,
        ..odds
    })
}

/// The fewest elements that reach a grade.
pub(crate) struct Threshold {
    pub(crate) judgement: Judgement,
    /// The least and the most damage, which differ if dice are still to be rolled.
    pub(crate) damage: [i64; 2],
}

/// One for each grade that some number of elements gives. More elements never give a worse grade,
/// which `setsugekka test` checks, so a bisection finds them.
pub(crate) fn thresholds(
    rules: &CombatRules,
    exchange: &Exchange,
    roll: &Roll,
) -> Result<Vec<Threshold>, Diagnostic> {
    let mut found = Vec::new();
    let is_reversed = exchange.is_defence_against_players();
    // From the worst for the character to the best.
    let rank = |grade: usize| if is_reversed { rules.grades.len() - 1 - grade } else { grade };
    for wanted in 0..rules.grades.len() {
        // No defence at all makes a difficulty of 0, which has a ruling of its own.
        let (mut fewest, mut enough) = (i64::from(is_reversed), 1);
        while enough < VALUE * 10 && rank(outcome(rules, exchange, enough, roll)?.grade) < wanted {
            enough *= 4;
        }
        while fewest < enough {
            let middle = fewest.midpoint(enough);
            if rank(outcome(rules, exchange, middle, roll)?.grade) >= wanted {
                enough = middle
            } else {
                fewest = middle + 1
            }
        }
        let judgement = outcome(rules, exchange, fewest, roll)?;
        let damage = match (judgement.dice, roll) {
            (Some(dice), Roll::Seeded { .. }) => {
                let with_total = |total| {
                    outcome(rules, exchange, fewest, &Roll::Total(total))
                        .map(|judgement| judgement.damage)
                };
                [with_total(dice.count)?, with_total(dice.count * dice.sides)?]
            }
            _ => [judgement.damage; 2],
        };
        found.extend((rank(judgement.grade) == wanted).then_some(Threshold { judgement, damage }));
    }
    Ok(found)
}
