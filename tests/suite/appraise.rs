//! `setsugekka appraise`.

use serde_json::Value;

use crate::support::{Folder, items, text};

const SCOPE: &str = "--rules v.rules --where \"心 <= 1\"";

fn with_a_blow(rate: &str) -> Folder {
    Folder::variant(&format!(
        "technique 一撃 {{ school = 武術; target = opponent; cost = 3; param rate = {rate}; attack {{ deal 体 * rate }} }}"
    ))
}

fn appraised(folder: &Folder) -> Value {
    folder.run(&format!("appraise 一撃 {SCOPE} --format json")).exits(0).warns("Edge").json()
}

fn share_under(folder: &Folder, suggestion: &Value) -> f64 {
    let setting =
        |change: &Value| format!(" --set {}={}", text(&change["path"]), text(&change["exact"]));
    let settings: String = items(&suggestion["changes"]).iter().map(setting).collect();
    let balance = folder.json(&format!("balance {SCOPE} --seed 9{settings}"));
    let own = items(&balance["techniques"]).iter().find(|each| each["name"] == "一撃");
    own.unwrap()["share"].as_f64().unwrap()
}

#[test]
fn each_suggestion_makes_it_fair_under_another_seed() {
    for (rate, verdict) in [("4", "strong"), ("0.5", "weak")] {
        let folder = with_a_blow(rate);
        let found = appraised(&folder);
        assert!(found["verdict"] == verdict && found["sure"] == true, "{found}");
        assert_eq!(found["edge"].as_f64().unwrap() > 0.05, verdict == "strong");
        assert!(!items(&found["suggestions"]).is_empty(), "{found}");
        for suggestion in items(&found["suggestions"]) {
            assert!((0.08..=0.4).contains(&share_under(&folder, suggestion)), "{suggestion}");
        }
    }
}

#[test]
fn the_edge_is_what_its_build_scores_against_the_metagame_without_it() {
    let folder = with_a_blow("4");
    let found = appraised(&folder);
    let without = folder.json(&format!("balance {SCOPE} --without 一撃"));
    let score = |member: &Value| {
        let fight = format!(
            "fight {} {} --rules v.rules",
            text(&found["edge_build"]),
            text(&member["build"])
        );
        let result =
            folder.json(&fight)["winner"].as_f64().map_or(0.0, |winner| 1.0 - 2.0 * winner);
        result * member["weight"].as_f64().unwrap()
    };
    let total: f64 = items(&without["equilibrium"]).iter().map(score).sum();
    assert!((total - found["edge"].as_f64().unwrap()).abs() < 1e-4, "{total} {found}");
}

#[test]
fn a_search_that_is_cut_short_is_not_sure_and_a_wrong_name_gets_the_nearest() {
    let folder = with_a_blow("4");
    let hurried = folder.run("appraise 一撃 --rules v.rules --time 0.01").exits(0).warns("Edge");
    hurried.prints("as far as is known");
    folder.run("appraise slsh").exits(2).warns("slash");
    folder.run("appraise slash --without martial").exits(2).warns("left out");
}
