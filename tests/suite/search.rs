//! `counter`, `balance`, `diff` and `sweep`.

use serde_json::json;
use setsugekka::Rules;

use crate::support::{Folder, items, rows, run, snapshot, text};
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
    assert_eq!(Folder::new().json("counter 2/1/6:花,花 --time 0.000000001")["complete"], false);
    run("balance --time 0.000000001").exits(0).prints("Not settled");
}

#[test]
fn a_narrow_condition_finds_its_few_spreads_among_billions() {
    for (stats, condition, spreads) in
        [(5, "s0 >= 99", 5), (8, "s7 >= 99", 8), (8, "s1 * s2 == 2500 or min(s3, s4) > 49", 2)]
    {
        let declared: String = (0..stats).map(|stat| format!("stat s{stat}\n")).collect();
        let game = "game { points = 100; turns = 1; slots = 0; max_life = 1 + s0; ap_gain = 1; judge = [self.life] }";
        let opponent = format!("100{}", "/0".repeat(stats - 1));
        let json = Folder::with("g.rules", declared + game)
            .json(&format!("counter {opponent} --rules g.rules --where '{condition}'"));
        assert_eq!(items(&json["spreads"]).len(), spreads, "{condition}");
    }
}

#[test]
fn a_condition_keeps_exactly_the_spreads_that_meet_it() {
    type Meets = fn(i32, i32, i32) -> bool;
    let cases: [(&str, Meets); 5] = [
        ("abs(心 - 体) <= 1 and not 技 == 3", |a, b, c| (a - c).abs() <= 1 && b != 3),
        ("floor(技 / 2) * 2 == 技 and -心 > -3", |a, b, _| b % 2 == 0 && a < 3),
        ("if 心 > 4 { 技 } else { 体 } != 2", |a, b, c| if a > 4 { b != 2 } else { c != 2 }),
        ("心 == 0 or 体 / 心 >= 2", |a, _, c| a == 0 || c >= 2 * a),
        ("max(心, 技, 体) < 5 or ceil(体 / 4) == round(2.5)", |a, b, c| {
            a.max(b).max(c) < 5 || c == 9
        }),
    ];
    for (condition, meets) in cases {
        let json =
            Folder::new().json(&format!("counter 0/0/9 --set game.slots=0 --where '{condition}'"));
        let all = (0..=9).flat_map(|a| (0..=9 - a).map(move |b| (a, b, 9 - a - b)));
        let expected: Vec<_> = all
            .filter(|&(a, b, c)| meets(a, b, c))
            .map(|(a, b, c)| format!("{a}/{b}/{c}"))
            .collect();
        let found: Vec<_> =
            items(&json["spreads"]).iter().map(|spread| text(&spread["stats"])).collect();
        assert_eq!(found, expected, "{condition}");
    }
}

#[test]
fn a_balance_repeats_on_any_thread_count_and_counts_only_what_fires() {
    let folder = Folder::new();
    let json = folder.json("balance --where '心 <= 1' --threads 1 --set 渾身.cost=999");
    assert_eq!(json, folder.json("balance --where '心 <= 1' --threads 2 --set 渾身.cost=999"));
    assert_eq!(
        (&json["proven"], &json["techniques"][8]),
        (
            &true.into(),
            &json!({ "name": "渾身", "share": 0.0, "low": 0.0, "high": 0.0, "margin": null, "best_build": null, "margin_exact": true })
        )
    );
    folder
        .run("balance --where '心 <= 1'")
        .prints("Proven: an exact search of all 856 builds")
        .prints("Other equilibria may exist")
        .prints("Never played");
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
        run(line).exits(2).warns(message);
    }
    run("counter 1/2/6 --set 'slash.cost=1/(技-2)' --where '心 == 1'")
        .exits(3)
        .warns("斬撃 1/2/6: --rules setsugekka --set");
}

#[test]
fn the_flips_equal_those_from_playing_every_match_twice() {
    let folder = Folder::variant(
        "remove 魔弾\namend 斬撃 { rate = 1.6 }\namend 腐毒 { on pay { self.life -= 2 * stacks } }",
    );
    let old = Rules::official().unwrap();
    let new = Rules::load(folder.path("v.rules")).unwrap().set("月.cost=3").unwrap();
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
    snapshot!(folder.run("diff setsugekka v.rules --roster characters --lang ja").exits(0).out);
    let same = folder.json("diff setsugekka setsugekka --where '心 <= 1'");
    assert_eq!(json!([same["changes"], same["flips"], same["proven"]]), json!([[], [], true]));
}

#[test]
fn a_diff_needs_no_new_rules_and_lists_a_param_once() {
    let json = Folder::new().json("diff setsugekka --set 斬撃.rate=1.5 --set 煙玉.rate=0.6 --set 煙玉.cost=2 --where '心 <= 1'");
    let fields: Vec<_> =
        items(&json["changes"]).iter().map(|change| text(&change["field"])).collect();
    assert_eq!(fields, ["rate", "cost", "rate"]);
    run("diff setsugekka").exits(2).warns("nothing to compare with");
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
        points
            .iter()
            .all(|point| point["mean_length"].as_f64() >= Some(1.0) && point["draws"].is_number())
    );
    assert!(
        points[0]["techniques"][6]["share"].as_f64() < points[3]["techniques"][6]["share"].as_f64()
    );
}
