//! Events as JSON, by name and in no language.

use serde_json::{Map, Value, json};

use crate::battle::{Event, FighterState, HeldCopy, Obstacle};
use crate::interpret::{Cause, Effect, Outcome};
use crate::ir::{DuelRules, Field, Target};
use crate::report::output::json::seat;
use crate::vocabulary::Spelt;

pub(super) fn statuses(state: &FighterState, rules: &DuelRules) -> Map<String, Value> {
    state
        .statuses
        .iter()
        .map(|&(status, stacks)| (rules.statuses[status].about.name.clone(), stacks.into()))
        .collect()
}

fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

pub(crate) fn event_kind(event: &Event) -> &'static str {
    match event {
        Event::TurnBegan => "turn_start",
        Event::Gained { .. } => "gain",
        Event::Acts { .. } => "actor",
        Event::Chose { .. } => "choose",
        Event::Waits { .. } => "wait",
        Event::Paid { .. } => "pay",
        Event::Ordered { .. } => "order",
        Event::Activated { .. } => "activate",
        Event::Aimed { .. } => "aim",
        Event::Refreshed { .. } => "refresh",
        Event::TurnEnded => "turn_end",
        Event::KnockedOut => "knockout",
        Event::Judged { .. } => "verdict",
        Event::PassedOver { .. } => "pass",
        Event::State(_) => "state",
        Event::Effect(effect) => match effect.outcome {
            Outcome::Changed { .. } => "change",
            Outcome::Merged { .. } => "merge",
            Outcome::Expired { .. } => "expire",
            Outcome::Repeated { .. } => "repeat",
            Outcome::Rising { .. } => "rise",
            Outcome::Performed(_) => "perform",
            Outcome::Bound { .. } => "let",
            Outcome::Struck { .. } => "strike",
            Outcome::Adjusted { .. } => "adjust",
            Outcome::Landed { .. } => "hit",
            Outcome::Consumed { .. } => "consume",
            Outcome::Ignored(_) => "ignore",
            Outcome::Vanished(_) => "vanish",
            Outcome::Signalled(signal) => signal.event_type(),
        },
    }
}

pub(crate) fn event_json(turn: i32, event: &Event, rules: &DuelRules) -> Value {
    let name = |technique: &usize| &rules.techniques[*technique].about.name;
    let details = match event {
        Event::TurnBegan | Event::TurnEnded | Event::KnockedOut => json!({}),
        Event::Gained { seat, before, after, .. } => {
            json!({ "fighter": *seat as usize, "before": before, "after": after })
        }
        Event::Acts { seat: actor, .. } => json!({ "fighter": seat(*actor) }),
        Event::PassedOver { seat, technique, obstacle, .. } => {
            let reason = match obstacle {
                Obstacle::AlreadyUsed => json!({ "reason": "used" }),
                Obstacle::ConditionUnmet => json!({ "reason": "when" }),
                Obstacle::Skipped => json!({ "reason": "skipped" }),
                Obstacle::TooCostly { cost, ap } => {
                    json!({ "reason": "cost", "cost": cost, "ap": ap })
                }
            };
            merged(json!({ "fighter": *seat as usize, "technique": name(technique) }), reason)
        }
        Event::Chose { seat, technique, cost, .. } => {
            json!({ "fighter": *seat as usize, "technique": name(technique), "cost": cost })
        }
        Event::Waits { seat } | Event::Refreshed { seat } => json!({ "fighter": *seat as usize }),
        Event::Paid { seat, technique, before, after } => {
            json!({
                "fighter": *seat as usize,
                "technique": name(technique),
                "before": before,
                "after": after,
            })
        }
        Event::Ordered { first, .. } => json!({ "fighter": seat(*first) }),
        Event::Activated { seat, technique } => {
            json!({ "fighter": *seat as usize, "technique": name(technique) })
        }
        Event::Aimed { seat, technique, target } => {
            json!({
                "fighter": *seat as usize,
                "technique": name(technique),
                "target": *target as usize,
            })
        }
        Event::Effect(effect) => effect_json(effect, rules),
        Event::Judged { winner, .. } => json!({ "winner": seat(*winner) }),
        Event::State(states) => {
            let fighter = |state: &FighterState| {
                let copy =
                    |held: HeldCopy| json!({ "name": name(&held.technique), "used": held.is_used });
                let list: Value = state.list().map(copy).collect();
                json!({
                    "life": state.life,
                    "ap": state.ap,
                    "waiting": state.waiting,
                    "statuses": statuses(state, rules),
                    "techniques": list,
                })
            };
            json!({ "fighters": states.each_ref().map(fighter) })
        }
    };
    merged(json!({ "turn": turn, "type": event_kind(event) }), details)
}

fn effect_json(effect: &Effect, rules: &DuelRules) -> Value {
    let field_key = |field: &Field| match *field {
        Field::Life | Field::MaxLife => "life",
        Field::Ap => "ap",
        Field::Stat(stat) => &rules.stats[stat].about.name,
        Field::Stacks(status) => &rules.statuses[status].about.name,
    };
    let change = |seat: usize, field, before: &i32, after: &i32| {
        json!({
            "target": seat,
            "field": field_key(field),
            "before": before,
            "after": after,
        })
    };
    let details = match &effect.outcome {
        Outcome::Changed { seat, field, before, after, .. }
        | Outcome::Merged { seat, field, before, after, .. } => {
            change(*seat as usize, field, before, after)
        }
        Outcome::Bound { name, value, .. } => json!({ "name": name, "exact": value }),
        Outcome::Struck { target, exact, .. } => {
            json!({ "target": *target as usize, "exact": exact })
        }
        Outcome::Adjusted { quantity, after, .. } => {
            json!({ "field": quantity.word(), "exact": after })
        }
        Outcome::Landed { target, exact, before, after } => {
            json!({
                "target": *target as usize,
                "exact": exact,
                "damage": before - after,
                "before": before,
                "after": after,
            })
        }
        Outcome::Repeated { times, .. } => json!({ "times": times }),
        Outcome::Consumed { before, after, .. } | Outcome::Expired { before, after, .. } => {
            json!({ "before": before, "after": after })
        }
        Outcome::Rising { seat, field, amount } => {
            json!({ "target": *seat as usize, "field": field_key(field), "amount": amount })
        }
        Outcome::Ignored(Target::Field(field)) => json!({ "name": field_key(field) }),
        Outcome::Ignored(Target::Tag(tag)) => json!({ "name": rules.tags[*tag].name }),
        Outcome::Vanished(technique) | Outcome::Performed(technique) => {
            json!({ "name": rules.techniques[*technique].about.name })
        }
        Outcome::Signalled(_) => json!({}),
    };
    let cause = match effect.cause {
        Cause::Technique(technique, stage) => {
            json!({ "technique": rules.techniques[technique].about.name, "block": stage.word() })
        }
        Cause::Status(status, hook) => {
            json!({ "status": rules.statuses[status].about.name, "block": hook.word() })
        }
        Cause::Game => json!({}),
    };
    merged(merged(json!({ "fighter": effect.by as usize }), cause), details)
}
