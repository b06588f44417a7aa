//! What happened in a scene, as JSON.

use serde_json::{Value, json};

use crate::ir::CombatRules;
use crate::mahoujin::{Clash, Elements, Happening, Stage};
use crate::report::exchange::{judgement_json, thresholds_json};

pub(super) fn json(line: usize, happening: &Happening, rules: &CombatRules) -> Value {
    let changed = |kind, Elements { name, named, unnamed, reason, left }: &Elements| {
        json!({
            "line": line,
            "type": kind,
            "name": name,
            "named": named,
            "unnamed": unnamed,
            "reason": reason,
            "left": left,
        })
    };
    let moved =
        |kind, name, reason| json!({ "line": line, "type": kind, "name": name, "reason": reason });
    match happening {
        Happening::Note(text) => json!({ "line": line, "type": "note", "text": text }),
        Happening::Round(round) => json!({ "line": line, "type": "round", "round": round }),
        Happening::Exchange(clash) => exchange(line, clash, rules),
        Happening::Owes { name, more } => {
            json!({ "line": line, "type": "owe", "name": name, "elements": more })
        }
        Happening::Wounded { name, before, after } => {
            json!({ "line": line, "type": "wound", "name": name, "before": before, "after": after })
        }
        Happening::Died { name } => json!({ "line": line, "type": "death", "name": name }),
        Happening::Stopped(elements) => changed("stop", elements),
        Happening::Recovered(elements) => changed("recover", elements),
        Happening::Left { name, reason } => moved("leave", name, reason),
        Happening::Returned { name, reason } => moved("return", name, reason),
    }
}

fn exchange(line: usize, clash: &Clash, rules: &CombatRules) -> Value {
    let (kind, result) = match &clash.stage {
        Stage::Declared => ("pending", Value::Null),
        Stage::Forecast { blank, thresholds, .. } => {
            ("pending", thresholds_json(blank, thresholds, rules))
        }
        Stage::Judged { judgement, seed, .. } => {
            (clash.kind.word(), judgement_json(judgement, rules, *seed))
        }
    };
    json!({
        "line": line,
        "type": kind,
        "exchange": clash.kind.word(),
        "name": clash.actors,
        "against": clash.others,
        "remarks": clash.remarks.iter().map(|remark| remark.en.as_str()).collect::<Value>(),
        "result": result,
    })
}
