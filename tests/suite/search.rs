//! `counter`, `balance`, `diff` and `sweep`.

use serde_json::json;
use setsugekka::Rules;

use crate::support::{Folder, items, rows, run, text};
use crate::tournament::random_roster;

#[test]
fn the_known_counts_are_exact() {
    let rules = Rules::official().unwrap();
    for row in rows("counters.tsv") {
        let scope = if row[1].is_empty() { String::new() } else { format!("--where '{}'", row[1]) };
        let json = Folder::new().json(&format!("counter {} {scope}", row[0]));
        assert_eq!(
            json!([json["builds"], json["beaten_by"], json["drawn_by"], json["complete"]]),
            json!([row[2], row[3], row[4], true])
        );
        let simplest = rules.character(text(&json["counters"][0]["build"])).unwrap();
        assert_eq!(
            rules.fight(&simplest, &rules.character(&row[0]).unwrap()).unwrap().winner(),
            Some(0)
        );
    }
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    assert_eq!(Folder::new().json("counter 2/1/6:花,花 --time 0.05")["complete"], false);
    run("balance --time 0.05").exits(0).says("Not proven");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    let folder = Folder::new();
    let child = folder
        .command("balance --time 600 --format json")
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_secs(3));
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let json: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(
        json["interrupted"] == true
            && json["proven"] == false
            && !items(&json["equilibrium"]).is_empty()
    );
}

#[test]
fn a_balance_repeats_on_any_thread_count_and_counts_only_what_fires() {
    let folder = Folder::new();
    let json = folder.json("balance --where '心 <= 1' --threads 1 --set 渾身.cost=999");
    assert_eq!(json, folder.json("balance --where '心 <= 1' --threads 2 --set 渾身.cost=999"));
    assert_eq!(
        (&json["proven"], &json["techniques"][8]),
        (&true.into(), &json!({ "name": "渾身", "share": 0.0 }))
    );
    folder
        .run("balance --where '心 <= 1'")
        .says("Proven: an exact search of all 856 builds")
        .says("Other equilibria may exist")
        .says("Never played");
}

#[test]
fn bad_searches_get_clear_errors() {
    let cases = [
        ("balance --where '心 > 9'", "error[empty-scope]"),
        ("balance --where 心", "error[wrong-type]"),
        ("counter 0/0/9 --where 'turn > 1'", "error[out-of-scope]"),
        ("counter 0/0/9 --set game.slots=64", "too many builds to count"),
        ("sweep 斬撃.rate=1..2:0", "a step of 0"),
        ("sweep 斬撃.rate=2..1:1", "leads away"),
        ("sweep 斬撃.rat=1..2:1", "did you mean `rate`"),
        ("sweep game.turns=1..2:0.5", "whole number"),
        ("balance --rules mahoujin", "error[wrong-game]"),
    ];
    for (line, message) in cases {
        run(line).exits(2).says(message);
    }
    run("counter 1/2/6 --set 'slash.cost=1/(技-2)' --where '心 == 1'")
        .exits(3)
        .says("斬撃 1/2/6: --rules setsugekka --set");
}

#[test]
fn the_flips_equal_those_from_playing_every_match_twice() {
    let folder = Folder::variant(
        "remove 魔弾\namend 斬撃 { rate = 1.6 }\namend 腐毒 { on pay { self.life -= 2 * stacks } }",
    );
    let (old, new) = (
        Rules::official().unwrap(),
        Rules::load(folder.path("v.rules")).unwrap().set("月.cost=3").unwrap(),
    );
    let roster = random_roster(&old, 90);
    folder.write("r.txt", roster.join("\n"));
    let json = folder.json("diff setsugekka v.rules --set 月.cost=3 --roster r.txt");
    let (illegal, legal): (Vec<_>, Vec<_>) =
        roster.iter().partition(|build| build.contains("魔弾"));
    let mut expected = Vec::new();
    for (a, b) in (0..legal.len())
        .flat_map(|a| (a + 1..legal.len()).map(move |b| (a, b)))
        .map(|(a, b)| (legal[a], legal[b]))
    {
        let [before, after] = [&old, &new].map(|rules| {
            rules
                .fight(&rules.character(a).unwrap(), &rules.character(b).unwrap())
                .unwrap()
                .winner()
        });
        expected.extend((before != after).then(|| json!([a, b, before, after])));
    }
    let flips = items(&json["flips"]);
    assert!(
        !flips.is_empty()
            && flips.iter().all(|flip| flip["parting"]["old"] != flip["parting"]["new"])
    );
    assert_eq!(
        flips
            .iter()
            .map(|flip| json!([flip["a"], flip["b"], flip["old"], flip["new"]]))
            .collect::<Vec<_>>(),
        expected
    );
    assert_eq!(
        items(&json["illegal"]).iter().map(|entry| text(&entry["build"])).collect::<Vec<_>>(),
        illegal
    );
}

#[test]
fn a_diff_reads_as_patch_notes() {
    let folder = Folder::variant(
        "remove 花\namend 猪突 { rate = 0.6 }\namend game { turns = 12 }\ntechnique 峰打 { school = 武術; target = opponent; cost = 1; attack { deal 1 } }",
    );
    let folder = folder
        .and_copy("rules/characters", "characters")
        .and("characters/new.txt", "新人=1/3/5:峰打");
    insta::assert_snapshot!(
        folder.run("diff setsugekka v.rules --roster characters --lang ja").exits(0).out
    );
    let same = folder.json("diff setsugekka setsugekka --where '心 <= 1'");
    assert_eq!(json!([same["changes"], same["flips"], same["proven"]]), json!([[], [], true]));
}

#[test]
fn a_sweep_includes_both_ends_exactly() {
    let json = Folder::new().json("sweep 斬撃.rate=0..2.5:1.1 --where '心 <= 1'");
    let points = items(&json["points"]);
    assert_eq!(
        json!(points.iter().map(|point| &point["value"]).collect::<Vec<_>>()),
        json!([0, 1.1, 2.2, 2.5])
    );
    assert!(
        points[0]["techniques"][6]["share"].as_f64() < points[3]["techniques"][6]["share"].as_f64()
    );
}
