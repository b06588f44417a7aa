//! A battle's events, by name and in no language.

use indexmap::IndexMap;
use serde::Serialize;
use strum::IntoStaticStr;

use super::seat;
use crate::battle::{Event, FighterState, HeldCopy, Obstacle};
use crate::interpret::{Cause, Effect, Outcome};
use crate::ir::{DuelRules, Field, Target, TechniqueId};
use crate::vocabulary::{Signal, Spelt};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct EventJson<'a> {
    turn: i32,
    #[serde(flatten)]
    details: EventDetails<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum EventDetails<'a> {
    Phase(PhaseJson<'a>),
    /// What a block does.
    Effect {
        #[serde(flatten)]
        outcome: OutcomeJson<'a>,
        /// The user or the holder.
        fighter: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        technique: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        status: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        block: Option<&'a str>,
    },
}

#[derive(Serialize, IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum PhaseJson<'a> {
    TurnStart,
    Gain {
        fighter: usize,
        before: i32,
        after: i32,
    },
    /// `null` for both at once.
    Actor {
        fighter: Option<usize>,
    },
    /// Only with `--why`.
    Pass {
        fighter: usize,
        technique: &'a str,
        #[serde(flatten)]
        obstacle: ObstacleJson,
    },
    Choose {
        fighter: usize,
        technique: &'a str,
        cost: i32,
    },
    Wait {
        fighter: usize,
    },
    Pay {
        fighter: usize,
        technique: &'a str,
        before: i32,
        after: i32,
    },
    /// `null` for both at once.
    Order {
        fighter: Option<usize>,
    },
    Refresh {
        fighter: usize,
    },
    Activate {
        fighter: usize,
        technique: &'a str,
    },
    Aim {
        fighter: usize,
        technique: &'a str,
        target: usize,
    },
    TurnEnd,
    Knockout,
    Verdict {
        winner: Option<usize>,
    },
    State {
        fighters: [StateJson<'a>; 2],
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "reason", rename_all = "snake_case")]
enum ObstacleJson {
    Used,
    When,
    Skipped,
    Cost { cost: i64, ap: i32 },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StateJson<'a> {
    life: i32,
    ap: i32,
    waiting: bool,
    statuses: IndexMap<&'a str, i32>,
    techniques: Vec<CopyJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CopyJson<'a> {
    name: &'a str,
    used: bool,
}

/// `exact` is a number as text, such as `4/3`.
#[derive(Serialize, IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
enum OutcomeJson<'a> {
    Change {
        target: usize,
        field: &'a str,
        before: i32,
        after: i32,
    },
    /// Of simultaneous changes.
    Merge {
        target: usize,
        field: &'a str,
        before: i32,
        after: i32,
    },
    /// A gain that meets hooks.
    Rise {
        target: usize,
        field: &'a str,
        amount: i64,
    },
    Let {
        name: &'a str,
        exact: String,
    },
    Strike {
        target: usize,
        exact: String,
    },
    Adjust {
        field: &'a str,
        exact: String,
    },
    Hit {
        target: usize,
        exact: String,
        damage: i32,
        before: i32,
        after: i32,
    },
    Repeat {
        times: i64,
    },
    Consume {
        before: i32,
        after: i32,
    },
    Expire {
        before: i32,
        after: i32,
    },
    Ignore {
        name: &'a str,
    },
    Vanish {
        name: &'a str,
    },
    Perform {
        name: &'a str,
    },
    Negate,
    Swap,
    Cancel,
    Skip,
    ForceWait,
}

pub(super) fn statuses<'a>(state: &FighterState, rules: &'a DuelRules) -> IndexMap<&'a str, i32> {
    let named = |&(status, stacks): &(usize, i32)| (&*rules.statuses[status].about.name, stacks);
    state.statuses.iter().map(named).collect()
}

impl<'a> EventJson<'a> {
    pub(crate) fn new(turn: i32, event: &'a Event, rules: &'a DuelRules) -> Self {
        EventJson { turn, details: details(event, rules) }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match &self.details {
            EventDetails::Phase(phase) => phase.into(),
            EventDetails::Effect { outcome, .. } => outcome.into(),
        }
    }
}

fn details<'a>(event: &'a Event, rules: &'a DuelRules) -> EventDetails<'a> {
    use PhaseJson::*;
    let name = |technique: TechniqueId| &*rules.techniques[technique].about.name;
    let state = |state: &FighterState| {
        let copy = |held: HeldCopy| CopyJson { name: name(held.technique), used: held.is_used };
        let &FighterState { life, ap, waiting, .. } = state;
        let techniques = state.list().map(copy).collect();
        StateJson { life, ap, waiting, statuses: statuses(state, rules), techniques }
    };
    EventDetails::Phase(match *event {
        Event::Effect(ref effect) => return effect_details(effect, rules),
        Event::TurnBegan => TurnStart,
        Event::TurnEnded => TurnEnd,
        Event::KnockedOut => Knockout,
        Event::Gained { seat, before, after, .. } => Gain { fighter: seat as usize, before, after },
        Event::Acts { seat: actor, .. } => Actor { fighter: seat(actor) },
        Event::PassedOver { seat, technique, obstacle, .. } => {
            let obstacle = match obstacle {
                Obstacle::AlreadyUsed => ObstacleJson::Used,
                Obstacle::ConditionUnmet => ObstacleJson::When,
                Obstacle::Skipped => ObstacleJson::Skipped,
                Obstacle::TooCostly { cost, ap } => ObstacleJson::Cost { cost, ap },
            };
            Pass { fighter: seat as usize, technique: name(technique), obstacle }
        }
        Event::Chose { seat, technique, cost, .. } => {
            Choose { fighter: seat as usize, technique: name(technique), cost }
        }
        Event::Waits { seat } => Wait { fighter: seat as usize },
        Event::Refreshed { seat } => Refresh { fighter: seat as usize },
        Event::Paid { seat, technique, before, after } => {
            Pay { fighter: seat as usize, technique: name(technique), before, after }
        }
        Event::Ordered { first, .. } => Order { fighter: seat(first) },
        Event::Activated { seat, technique } => {
            Activate { fighter: seat as usize, technique: name(technique) }
        }
        Event::Aimed { seat, technique, target } => {
            Aim { fighter: seat as usize, technique: name(technique), target: target as usize }
        }
        Event::Judged { winner, .. } => Verdict { winner: seat(winner) },
        Event::State(ref states) => State { fighters: states.each_ref().map(state) },
    })
}

fn effect_details<'a>(effect: &'a Effect, rules: &'a DuelRules) -> EventDetails<'a> {
    use OutcomeJson::*;
    let name = |technique: TechniqueId| &*rules.techniques[technique].about.name;
    let key = |field: Field| match field {
        Field::Life | Field::MaxLife => "life",
        Field::Ap => "ap",
        Field::Stat(stat) => &rules.stats[stat].about.name,
        Field::Stacks(status) => &rules.statuses[status].about.name,
    };
    let outcome = match effect.outcome {
        Outcome::Changed { seat, field, before, after, .. } => {
            Change { target: seat as usize, field: key(field), before, after }
        }
        Outcome::Merged { seat, field, before, after, .. } => {
            Merge { target: seat as usize, field: key(field), before, after }
        }
        Outcome::Rising { seat, field, amount } => {
            Rise { target: seat as usize, field: key(field), amount }
        }
        Outcome::Bound { ref name, value, .. } => Let { name, exact: value.to_string() },
        Outcome::Struck { target, exact, .. } => {
            Strike { target: target as usize, exact: exact.to_string() }
        }
        Outcome::Adjusted { quantity, after, .. } => {
            Adjust { field: quantity.word(), exact: after.to_string() }
        }
        Outcome::Landed { target, exact, before, after } => {
            let (target, exact) = (target as usize, exact.to_string());
            Hit { target, exact, damage: before - after, before, after }
        }
        Outcome::Repeated { times, .. } => Repeat { times },
        Outcome::Consumed { before, after, .. } => Consume { before, after },
        Outcome::Expired { before, after } => Expire { before, after },
        Outcome::Ignored(Target::Field(field)) => Ignore { name: key(field) },
        Outcome::Ignored(Target::Tag(tag)) => Ignore { name: &rules.tags[tag].name },
        Outcome::Vanished(technique) => Vanish { name: name(technique) },
        Outcome::Performed(technique) => Perform { name: name(technique) },
        Outcome::Signalled(Signal::Negate) => Negate,
        Outcome::Signalled(Signal::Swap) => Swap,
        Outcome::Signalled(Signal::Cancel) => Cancel,
        Outcome::Signalled(Signal::Skip) => Skip,
        Outcome::Signalled(Signal::Wait) => ForceWait,
    };
    let (technique, status, block) = match effect.cause {
        Cause::Technique(technique, stage) => (Some(name(technique)), None, Some(stage.word())),
        Cause::Status(status, hook) => (None, Some(key(Field::Stacks(status))), Some(hook.word())),
        Cause::Game => (None, None, None),
    };
    EventDetails::Effect { outcome, fighter: effect.by as usize, technique, status, block }
}
