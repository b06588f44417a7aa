//! What went for and against one fighter in a battle.

use serde::Serialize;

use crate::battle::{Agent, Blame, Foiled, Log, Obstacle, Summary, Totals};
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::vocabulary::Spelt;

/// A source is a technique or a status, or `null` for a rule of the game or a hidden status.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SummaryJson<'a> {
    life_lost: Vec<AmountJson<'a>>,
    ap_lost: Vec<AmountJson<'a>>,
    stopped: Vec<StoppedJson<'a>>,
    softened: Vec<AmountJson<'a>>,
    healed: Vec<AmountJson<'a>>,
    wasted_healing: Vec<AmountJson<'a>>,
    unused: Vec<UnusedJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct AmountJson<'a> {
    source: Option<&'a str>,
    amount: i64,
    /// For a loss, whether it was the fighter's own technique.
    #[serde(skip_serializing_if = "Option::is_none")]
    own: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StoppedJson<'a> {
    source: Option<&'a str>,
    by: Option<&'a str>,
    /// `negate`, `cancel` or `swap`.
    how: &'static str,
    times: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct UnusedJson<'a> {
    technique: &'a str,
    /// `cost`, `skipped`, `when` or `unreached`.
    reason: &'static str,
}

fn agent(agent: Agent, rules: &DuelRules) -> Option<&str> {
    match agent {
        Agent::Technique(technique) => Some(&rules.techniques[technique].about.name),
        Agent::Status(status) => Some(&rules.statuses[status].about.name),
        Agent::Rule => None,
    }
}

impl<'a> SummaryJson<'a> {
    pub(super) fn new(log: &Log, rules: &'a DuelRules, seat: Seat) -> Self {
        let summary = Summary::of(log, rules, seat);
        let losses = |totals: Totals<Blame>| {
            let loss = |(blame, amount): (Blame, i64)| AmountJson {
                source: agent(blame.agent, rules),
                amount,
                own: Some(blame.is_own),
            };
            totals.into_iter().map(loss).collect()
        };
        let amounts = |totals: Totals<Agent>| {
            let each = |(by, amount)| AmountJson { source: agent(by, rules), amount, own: None };
            totals.into_iter().map(each).collect()
        };
        let stopped = |(Foiled { what, by, how }, times)| StoppedJson {
            source: agent(what, rules),
            by: agent(by, rules),
            how: how.word(),
            times,
        };
        let unused = |(technique, obstacle): (usize, _)| UnusedJson {
            technique: &rules.techniques[technique].about.name,
            reason: match obstacle {
                Some(Obstacle::TooCostly { .. }) => "cost",
                Some(Obstacle::Skipped) => "skipped",
                Some(Obstacle::ConditionUnmet) => "when",
                Some(Obstacle::AlreadyUsed) | None => "unreached",
            },
        };
        SummaryJson {
            life_lost: losses(summary.life_lost),
            ap_lost: losses(summary.ap_lost),
            stopped: summary.foiled.into_iter().map(stopped).collect(),
            softened: amounts(summary.softened),
            healed: amounts(summary.healed),
            wasted_healing: amounts(summary.wasted),
            unused: summary.unused.into_iter().map(unused).collect(),
        }
    }
}
