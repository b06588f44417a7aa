//! How sure a search says that it is, and what it can be given to start from.

use serde_json::{Value, json};
use setsugekka::{Rules, Search};

use crate::support::{Folder, expect_on_stderr, items, project, run, text};

const SMALL: &str = "--where '心 <= 1'";
/// Two stat spreads of a game with a four-card combination.
const HIDDEN: &str = "might == 0 and speed == 6 and wit >= 2";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_hidden_combination_is_found() {
    let rules = Rules::load(project("benches/games/hidden.rules")).unwrap();
    let balance = rules.balance(&Search::default().within(HIDDEN)).unwrap();
    let combination = rules.character("0/3/6/1:ember,kindle,stoke,nova,feather").unwrap();
    let result = |opponent| match rules.fight(&combination, opponent).unwrap().winner() {
        Some(winner) => [1.0, -1.0][winner],
        None => 0.0,
    };
    let score: f64 = balance.mix().iter().map(|(build, weight)| weight * result(build)).sum();
    assert!(balance.is_settled() && score <= 0.05, "{score}");
    assert!(balance.shares().iter().any(|(name, share)| name == "nova" && *share > 0.1));
}

#[test]
fn a_search_too_short_to_audit_is_not_settled_and_passes_no_verdict() {
    let line = format!("balance --rules '{}' --time 0.05", project("benches/games/market.rules"));
    assert_eq!(Folder::new().json(&line)["settled"], false);
    let report = run(&line).exits(0).prints("Not settled");
    assert!(!report.out.contains("Never played"), "{}", report.out);
}

#[test]
fn a_search_starts_from_rosters_and_results_and_counts_what_it_leaves_out() {
    let folder = Folder::with("r.txt", "1/4/4:斬撃\n9/9/9:斬撃\n4/4/1:未知\n2/4/3:短刀\n");
    let first = folder.json(&format!("balance {SMALL} --from r.txt"));
    assert_eq!(first["starts"], json!({ "used": 1, "illegal": 2, "out_of_scope": 1 }));
    assert_eq!(first["scope"], json!({ "where": "心 <= 1", "with": [], "without": [] }));
    assert_eq!(first["pool"][0], first["equilibrium"][0]["build"]);

    // As a shell on Windows saves it.
    let utf16 =
        format!("\u{feff}{first:#}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    folder.write("first.json", utf16);
    let pool = items(&first["pool"]).len();
    let sweep = "sweep 斬撃.cost=3..3:1";
    let tune = "tune --min-share 0 --max-share 1";
    for command in ["balance", "counter 1/3/5:斬撃", "diff setsugekka --set 花.rate=2", tune, sweep]
    {
        folder
            .run(&format!("{command} {SMALL} --from first.json"))
            .exits(0)
            .prints(&format!("Builds given to start from: {pool}."))
            .prints("where 心 <= 1");
    }
}

#[test]
fn another_audit_does_not_settle_a_result_whose_runs_disagreed() {
    let [rules, earlier] = ["benches/games/market.rules", "tests/cases/disputed.json"].map(project);
    let json = Folder::new().json(&format!("balance --rules '{rules}' --from '{earlier}'"));
    assert_eq!((&json["audited"], &json["settled"]), (&json!(true), &json!(false)));
}

#[test]
fn what_cannot_be_started_from_is_refused() {
    let folder = Folder::with("cut.json", "{\n \"pool\": [\"4/4/1:")
        .and("other.json", "{\"winner\": 0}")
        .and("fenced.md", "```json\n{\"fingerprint\": \"0\", \"pool\": [\"4/4/1:\"]}\n```\n")
        .and("notes.txt", "buy milk\n");
    for (file, message) in [
        ("cut.json", "at line 2"),
        ("fenced.md", "cannot be read as a search's JSON, at line 1"),
        ("other.json", "has no builds"),
        ("notes.txt", "notes.txt"),
        ("missing.json", "missing.json"),
    ] {
        folder.run(&format!("balance {SMALL} --from {file}")).exits(2).warns(message);
    }
}

#[test]
fn a_share_is_given_with_its_range_over_the_equilibria() {
    expect_on_stderr(&["never-given"]);
    let rules = format!("--rules '{}'", project("tests/cases/many-equilibria.rules"));
    let folder = Folder::new();
    let results: Vec<Value> =
        (0..6).map(|seed| folder.json(&format!("balance {rules} --seed {seed}"))).collect();
    for (one, other) in results.iter().zip(&results[1..]) {
        for (one, other) in items(&one["techniques"]).iter().zip(items(&other["techniques"])) {
            let range = number(&one["low"]) - 0.01..=number(&one["high"]) + 0.01;
            assert!(range.contains(&number(&other["share"])), "{one} {other}");
        }
    }
    let tune = format!("tune {rules} --vary t1.cost=1..1:1 --min-share 0.24 --max-share 1");
    let tuned = folder.run(&format!("{tune} --format json")).json();
    let mut doubts = items(&tuned["crossings"]).iter().chain(items(&tuned["misses"]));
    assert!(doubts.any(|doubt| doubt["measure"] == "share"), "{tuned}");
}

#[test]
fn a_change_is_marked_if_it_is_within_the_ranges() {
    let json = Folder::new().json(&format!("diff setsugekka --set 斬撃.rate=2.4 {SMALL}"));
    assert_eq!(json["settled"], true);
    let slash =
        items(&json["techniques"]).iter().find(|each| text(&each["name"]) == "斬撃").unwrap();
    assert!(number(&slash["new_range"][0]) > number(&slash["old_range"][1]), "{slash}");
    assert_eq!(slash["within_range"], false);
}

#[test]
fn a_tuning_that_has_no_patch_writes_no_file() {
    let folder = Folder::new();
    let tuned = folder.run("tune --time 0.000000001 --out patch.rules").exits(1);
    tuned.prints("no patch was tried").warns("no file was written");
    assert!(!folder.path("patch.rules").exists());
}

#[test]
fn a_diff_on_a_roster_heeds_its_time() {
    let roster = crate::tournament::random_roster(&Rules::official().unwrap(), 400).join("\n");
    let folder = Folder::with("r.txt", roster);
    let line = "diff setsugekka --set 花.rate=2 --roster r.txt --time 0.000000001";
    folder.run(line).exits(0).prints("only the first 100 of the 400 entrants");
}

#[test]
fn a_rare_combination_is_hunted_down() {
    let rules = project("tests/cases/properties/rare-combination.rules");
    for seed in 0..2 {
        let json = run(&format!("test '{rules}' --seed {seed} --format json")).exits(1).json();
        assert!(json["results"][0]["counterexample"].is_array(), "{json}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_a_test_prints_what_is_known() {
    let wait = || std::thread::sleep(std::time::Duration::from_secs(2));
    let json =
        Folder::new().interrupted("test --cases 1000000000 --format json", wait).exits(130).json();
    assert_eq!((&json["interrupted"], &json["passed"]), (&json!(true), &json!(false)));
    let results = items(&json["results"]);
    assert!(results[0]["passed"] == true && results.iter().any(|each| each["unfinished"] == true));
}
