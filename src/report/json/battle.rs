//! One battle.

use indexmap::IndexMap;
use serde::Serialize;

use super::events::{EventJson, statuses};
use super::seat;
use super::summary::SummaryJson;
use crate::battle::Event;
use crate::interpret::Seat;
use crate::report::battle::{Detail, FightReport};
use crate::report::output::Lazy;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct FightJson<'a> {
    /// A fighter is 0 or 1, and `null` is a draw.
    winner: Option<usize>,
    turn: i32,
    fighters: [FighterJson<'a>; 2],
    events: Lazy<'a, EventJson<'a>>,
}

/// As the battle ends.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FighterJson<'a> {
    name: &'a str,
    build: String,
    life: i32,
    ap: i32,
    statuses: IndexMap<&'a str, i32>,
    notes: &'a str,
    player: Option<&'a str>,
    own_names: Vec<Option<&'a str>>,
    summary: SummaryJson<'a>,
}

impl<'a> FightJson<'a> {
    pub(crate) fn new(FightReport { rules, log, fighters, detail, .. }: &'a FightReport) -> Self {
        let fighter = |seat: Seat| FighterJson {
            name: &fighters[seat].name,
            build: fighters[seat].build.spell(rules),
            life: log.end[seat].life,
            ap: log.end[seat].ap,
            statuses: statuses(&log.end[seat], rules),
            notes: &fighters[seat].notes,
            player: fighters[seat].player.as_deref(),
            own_names: fighters[seat].own_names(),
            summary: SummaryJson::new(log, rules, seat),
        };
        let is_shown = |event: &Event| {
            *detail == Detail::Reasons || !matches!(event, Event::PassedOver { .. })
        };
        let events = Lazy::new(move || {
            let shown = log.events.iter().filter(move |(_, event)| is_shown(event));
            shown.map(|(turn, event)| EventJson::new(*turn, event, rules))
        });
        FightJson {
            winner: seat(log.winner),
            turn: log.turn,
            fighters: Seat::BOTH.map(fighter),
            events,
        }
    }
}
