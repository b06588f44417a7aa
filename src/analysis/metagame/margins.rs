//! How far each technique is from being as good as anything.

use super::{Metagame, reach_of};
use crate::analysis::budget::Budget;
use crate::analysis::exact::{Goal, Leader, Search};
use crate::analysis::failure::{Fallible, unless_stopped};
use crate::analysis::opposition::Found;
use crate::character::Build;
use crate::interpret::Shape;
use crate::ir::TechniqueId;

/// A build counts for a technique if it activates it against this much of the mix's weight.
pub(crate) const SHARE: f64 = 0.1 - 1e-9;
/// A build that scores this near 0 is as good as the mix's own.
const LEVEL: f64 = 1e-5;

/// The best score against the mix of the builds that count for a technique.
#[derive(Clone, Debug)]
pub(crate) struct Margin {
    /// `None` if no such build was found.
    pub(crate) best: Option<(Build, f64)>,
    /// Whether no build in scope does better.
    pub(crate) is_exact: bool,
}

impl<S: Shape> Search<'_, S> {
    /// `known` are builds in scope, the best first. `is_proven` says that nothing scores above 0,
    /// and `is_small` that an exact search stands a chance. With `only`, no other technique is searched for.
    pub(crate) fn margins(
        &self,
        metagame: &Metagame,
        known: &[Found],
        (is_proven, is_small): (bool, bool),
        only: Option<TechniqueId>,
        budget: &mut Budget<'_>,
    ) -> Fallible<Vec<Margin>> {
        let rules = self.scope.rules;
        let mut leaders: Vec<Leader> =
            (0..rules.techniques.len()).map(|technique| Leader { technique, best: None }).collect();
        for member in &metagame.mix {
            let score = member
                .results
                .iter()
                .zip(&metagame.mix)
                .map(|(&result, other)| f64::from(result) * other.weight)
                .sum();
            enter(&mut leaders, &member.build, score, &member.reach);
        }
        let is_settled = |leader: &Leader| match is_proven {
            true => leader.best.as_ref().is_some_and(|best| best.score > -LEVEL),
            // Whatever an unproven mix plays is about level with it, and no search can say more.
            false => metagame.shares[leader.technique] > 0.0 && leader.best.is_some(),
        };
        let is_open = |leader: &Leader| {
            !is_settled(leader)
                && !self.scope.is_barred[leader.technique]
                && only.is_none_or(|only| only == leader.technique)
        };
        // A build can lead only for a technique that it holds, and has no better build for yet.
        for Found { build, score } in known {
            let may_lead = |&technique: &TechniqueId| {
                let leader = &leaders[technique];
                is_open(leader)
                    && leader.best.as_ref().is_none_or(|best| *score > best.score + LEVEL)
            };
            if !build.list.iter().any(may_lead) {
                continue;
            }
            let Some((score, reach)) = unless_stopped(reach_of(self.opposition, build, budget))?
            else {
                break;
            };
            enter(&mut leaders, build, score, &reach);
        }
        // A passive is never activated, so the search cannot follow it.
        let is_searched =
            |leader: &Leader| is_open(leader) && !rules.techniques[leader.technique].is_passive();
        let mut is_finished = false;
        // Each discounted pass raises the floors that the next one prunes by.
        for discount in [1.0, 0.6, 0.3, 0.0] {
            let open: Vec<Leader> =
                leaders.iter().filter(|leader| is_searched(leader)).cloned().collect();
            if open.is_empty() || !is_small || budget.is_gone() {
                is_finished = open.is_empty();
                break;
            }
            let findings = self.run(
                Goal::Margins { share: SHARE, leaders: open },
                discount,
                budget,
                |budget, _| Ok(budget.is_gone()),
            )?;
            is_finished =
                discount == 0.0 && findings.is_finished.iter().all(|&is_finished| is_finished);
            if let Goal::Margins { leaders: found, .. } = findings.goal {
                found.into_iter().for_each(|leader| leaders[leader.technique].best = leader.best);
            }
        }
        let margin = |leader: Leader| Margin {
            is_exact: self.scope.is_barred[leader.technique]
                || is_proven && is_settled(&leader)
                || is_finished && is_searched(&leader),
            best: leader.best.map(|Found { build, score }| {
                (build, if score.abs() < LEVEL { 0.0 } else { score })
            }),
        };
        Ok(leaders.into_iter().map(margin).collect())
    }
}

/// `reach` is the weight against which the build activates each of its techniques.
fn enter(leaders: &mut [Leader], build: &Build, score: f64, reach: &[(TechniqueId, f64)]) {
    for &(technique, _) in reach.iter().filter(|(_, weight)| *weight >= SHARE) {
        let best = &mut leaders[technique].best;
        if best.as_ref().is_none_or(|best| score > best.score + LEVEL) {
            *best = Some(Found { build: build.clone(), score });
        }
    }
}
