//! What happened in a scene, and who has what left.

use serde::Serialize;

use super::combat::ExchangeJson;
use super::{DiagnosticJson, diagnostics};
use crate::ir::CombatRules;
use crate::mahoujin::{Clash, Elements, ExchangeKind, Happening, Party, Resolution, Role, Scene};
use crate::report::output::Lazy;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SceneJson<'a> {
    events: Lazy<'a, SceneEventJson>,
    characters: Lazy<'a, PlayerJson>,
    npcs: Lazy<'a, NpcsJson>,
    round: Option<i64>,
    diagnostics: Vec<DiagnosticJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SceneEventJson {
    line: usize,
    #[serde(flatten)]
    happening: HappeningJson,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "lowercase")]
enum HappeningJson {
    Note {
        text: String,
    },
    Round {
        round: i64,
    },
    Attack(ClashJson),
    Defend(ClashJson),
    Hazard(ClashJson),
    /// An exchange that waits for elements.
    Pending(ClashJson),
    Owe {
        name: String,
        elements: i64,
    },
    Wound {
        name: String,
        before: i64,
        after: i64,
    },
    Death {
        name: String,
    },
    Stop(Elements),
    Recover(Elements),
    Leave {
        name: String,
        reason: String,
    },
    Return {
        name: String,
        reason: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ClashJson {
    exchange: &'static str,
    name: String,
    against: String,
    remarks: Vec<String>,
    result: Option<ExchangeJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub(crate) struct PlayerJson {
    name: String,
    total: i64,
    left: i64,
    owed: i64,
    dead: bool,
    absent: bool,
    named: Vec<ElementJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
struct ElementJson {
    name: String,
    stopped: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub(crate) struct NpcsJson {
    name: String,
    total: i64,
    left: Vec<i64>,
    absent: Vec<bool>,
}

impl<'a> SceneJson<'a> {
    pub(crate) fn new(scene: &'a Scene, is_last_only: bool) -> Self {
        let event = |(line, happened)| SceneEventJson {
            line,
            happening: happening(happened, &scene.rules),
        };
        SceneJson {
            events: Lazy::new(move || scene.happenings(is_last_only).map(event)),
            characters: Lazy::new(|| scene.parties.iter().filter_map(player)),
            npcs: Lazy::new(|| scene.parties.iter().filter_map(npcs)),
            round: scene.round,
            diagnostics: diagnostics(scene.warnings.iter().chain(&scene.errors)),
        }
    }
}

fn happening(happening: Happening, rules: &CombatRules) -> HappeningJson {
    match happening {
        Happening::Note(text) => HappeningJson::Note { text },
        Happening::Round(round) => HappeningJson::Round { round },
        Happening::Exchange(clash) => exchange(*clash, rules),
        Happening::Owes { name, more } => HappeningJson::Owe { name, elements: more },
        Happening::Wounded { name, before, after } => HappeningJson::Wound { name, before, after },
        Happening::Died { name } => HappeningJson::Death { name },
        Happening::Stopped(elements) => HappeningJson::Stop(elements),
        Happening::Recovered(elements) => HappeningJson::Recover(elements),
        Happening::Left { name, reason } => HappeningJson::Leave { name, reason },
        Happening::Returned { name, reason } => HappeningJson::Return { name, reason },
    }
}

fn exchange(
    Clash { kind, actors, others, remarks, stage }: Clash,
    rules: &CombatRules,
) -> HappeningJson {
    let result = match &stage {
        Resolution::Declared => None,
        Resolution::Forecast { blank, thresholds, .. } => {
            Some(ExchangeJson::forecast(blank, thresholds, rules))
        }
        Resolution::Judged { judgement, seed, .. } => {
            Some(ExchangeJson::judged(judgement, rules, *seed))
        }
    };
    let remarks = remarks.into_iter().map(|remark| remark.en).collect();
    let clash = ClashJson { exchange: kind.word(), name: actors, against: others, remarks, result };
    match (stage, kind) {
        (Resolution::Declared | Resolution::Forecast { .. }, _) => HappeningJson::Pending(clash),
        (_, ExchangeKind::Attack) => HappeningJson::Attack(clash),
        (_, ExchangeKind::Defend) => HappeningJson::Defend(clash),
        (_, ExchangeKind::Hazard) => HappeningJson::Hazard(clash),
    }
}

pub(crate) fn player(Party { name, role, .. }: &Party) -> Option<PlayerJson> {
    let Role::Player(player) = role else { return None };
    let element = |(name, stop): &(String, Option<_>)| ElementJson {
        name: name.clone(),
        stopped: stop.is_some(),
    };
    Some(PlayerJson {
        name: name.clone(),
        total: player.total,
        left: player.left,
        owed: player.owed,
        dead: player.is_dead(),
        absent: player.is_absent,
        named: player.named.values().map(element).collect(),
    })
}

pub(crate) fn npcs(Party { name, role, .. }: &Party) -> Option<NpcsJson> {
    let Role::Npcs(npcs) = role else { return None };
    let (left, absent) = (npcs.left.clone(), npcs.absent.clone());
    Some(NpcsJson { name: name.clone(), total: npcs.total, left, absent })
}
