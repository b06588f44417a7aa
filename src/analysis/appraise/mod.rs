//! Whether one technique is priced fairly, and what would make it so. See docs/search.md.

mod advice;
mod edge;

use std::sync::Arc;

pub(crate) use self::advice::{Advice, Attempt};
pub(crate) use self::edge::Edge;
#[cfg(any(test, feature = "page"))]
pub(crate) use self::edge::sample_battle;
use super::budget::{Budget, Effort, Subtask};
use super::failure::Fallible;
use super::metagame::Share;
use super::metagame::balance::{Approach, Equilibrium, equilibrium};
use super::metagame::plan::Rigour;
use super::scope::{Narrowing, Scope};
use super::tune::Targets;
use crate::character::Build;
use crate::compile::Compiled;
use crate::diagnostic::{Error, problem};
use crate::ir::TechniqueId;

/// The default budget, and the most of it, or of a time limit, that one search of each kind may take.
const WORK: u64 = 3_400_000_000;
const FULL: (Rigour, f64) = (Rigour::Full, 0.22);
const ROUGH: (Rigour, f64) = (Rigour::Rough(0.03), 0.015);
const MARGIN_WORK: u64 = 5_000_000;
/// A solver's dust is no miss.
const DUST: f64 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Rating {
    Strong,
    Fair,
    Weak,
}

impl Targets {
    pub(crate) fn rate(&self, share: f64) -> Rating {
        if share > self.max_share + DUST {
            Rating::Strong
        } else if share < self.min_share - DUST {
            Rating::Weak
        } else {
            Rating::Fair
        }
    }

    /// Whether every answer that is as good gives the same rating.
    pub(crate) fn is_clear(&self, share: Share) -> bool {
        self.rate(share.low) == self.rate(share.high)
    }
}

pub(crate) struct Appraisal {
    pub(crate) technique: TechniqueId,
    pub(crate) without: Equilibrium,
    pub(crate) edge: Edge,
    pub(crate) with: Equilibrium,
    pub(crate) rating: Rating,
    pub(crate) advice: Advice,
    pub(crate) was_interrupted: bool,
}

impl Appraisal {
    pub(crate) fn share(&self) -> Share {
        self.with.metagame.share(self.technique)
    }

    /// The best score against the metagame of a build that really uses it.
    pub(crate) fn margin(&self) -> Option<&(Build, f64)> {
        self.with.margins.get(self.technique)?.best.as_ref()
    }

    /// The cores of the builds of the mix that use it, the heaviest first.
    pub(crate) fn users(&self) -> Vec<(&Build, f64)> {
        let mut users = indexmap::IndexMap::<&Build, f64>::new();
        for member in &self.with.metagame.mix {
            if member.reach.iter().any(|&(technique, _)| technique == self.technique) {
                *users.entry(&member.core).or_default() += member.weight;
            }
        }
        users.sorted_by(|_, a, _, b| b.total_cmp(a)).collect()
    }
}

fn solve(
    rules: &Compiled,
    narrowing: &Narrowing,
    approach: Approach<'_>,
    (rigour, portion): (Rigour, f64),
    budget: &mut Budget<'_>,
) -> Fallible<Equilibrium> {
    let time = budget.effort.time.map(|time| time.mul_f64(portion));
    let effort = Effort { narrowing, time, supervisor: &Subtask(budget), ..budget.effort };
    let work = (WORK as f64 * portion) as u64;
    let found = equilibrium(rules, effort, Approach { rigour, work, ..approach })?;
    budget.spend(found.work);
    Ok(found)
}

/// `on_edge` hears the first finding, which comes long before the rest.
pub(crate) fn appraise(
    rules: &Arc<Compiled>,
    technique: TechniqueId,
    targets: Targets,
    effort: Effort<'_>,
    on_edge: impl Fn(&Edge),
) -> Fallible<Appraisal> {
    targets.check().map_err(Error::from)?;
    let name = &rules.duel()?.techniques[technique].about.name;
    if Scope::new(rules, effort.narrowing)?.is_barred[technique] {
        return Err(problem!(
            Usage,
            "`{name}` is left out of the search, so it cannot be appraised",
            "「{name}」は探索の範囲から除かれているので、評価できません"
        )
        .into());
    }
    let mut budget = Budget::new(effort, WORK);
    let mut barring = effort.narrowing.clone();
    barring.with.retain(|wanted| {
        rules.duel().ok().and_then(|duel| duel.technique_named(wanted)) != Some(technique)
    });
    barring.without.push(name.clone());
    let without = solve(rules, &barring, Approach::from(&[]), FULL, &mut budget)?;
    let edge = edge::edge(rules, technique, &without, &mut budget)?;
    on_edge(&edge);
    let seeds = [&edge.finds[..], &without.pool].concat();
    let approach = Approach { margin_work: Some(MARGIN_WORK), ..Approach::from(&seeds) };
    let with = solve(rules, effort.narrowing, approach, FULL, &mut budget)?;
    let rating = targets.rate(with.metagame.shares[technique]);
    let mut appraisal = Appraisal {
        technique,
        without,
        edge,
        with,
        rating,
        advice: Advice::default(),
        was_interrupted: false,
    };
    if rating != Rating::Fair {
        appraisal.advice = advice::advise(rules, &appraisal, targets, &mut budget)?;
    }
    Ok(Appraisal { was_interrupted: budget.is_interrupted(), ..appraisal })
}
