//! `tune`.

use serde_json::{Value, json};

use crate::support::{Folder, items, run, text};

const LOOSE: &str =
    "--where '心 <= 1' --min-share 0 --max-share 0.35 --knockout-rise 1 --draw-rise 1";

fn shares(json: &Value) -> Vec<f64> {
    items(&json["techniques"])
        .iter()
        .map(|technique| technique["share"].as_f64().unwrap())
        .collect()
}

fn settings(json: &Value) -> Vec<String> {
    let setting =
        |change: &Value| format!("--set {}={}", text(&change["path"]), text(&change["exact"]));
    items(&json["changes"]).iter().map(setting).collect()
}

#[test]
fn a_game_that_was_skewed_is_put_right() {
    let folder = Folder::variant("amend 斬撃 { rate = 2.4 }");
    let line = "tune --where '心 <= 1' --min-share 0";
    let json = folder.json(&format!("{line} --rules v.rules"));
    assert_eq!(json!([json["met"], json["proven"]]), json!([true, true]));
    assert_eq!(
        json["changes"],
        json!([{ "path": "斬撃.rate", "old": 2.4, "new": 1.2, "exact": "1.2" }])
    );
    folder.run(line).exits(0).prints("met already");
}

#[test]
fn the_patch_is_a_rules_file_that_balance_agrees_with_and_each_change_is_needed() {
    let folder = Folder::new().and("base/mine.rules", "use \"setsugekka\"\namend 雪 { cost = 1 }");
    let base = "--rules base/mine.rules --set 花.rate=3/2";
    let json = folder
        .json(&format!("tune {base} {LOOSE} --out patches/p.rules --html p.html --threads 1"));
    assert_eq!(json, folder.json(&format!("tune {base} {LOOSE} --threads 2")));
    assert!(json["met"] == true && folder.read("p.html").contains("<svg"));
    assert!(
        folder
            .read("patches/p.rules")
            .contains("use \"../base/mine.rules\"\n\namend 花 { rate = 3/2 }\n")
    );
    let patched = folder.json("balance --rules patches/p.rules --where '心 <= 1'");
    assert_eq!(
        (shares(&patched), &patched["fingerprint"]),
        (shares(&json), &json["new_fingerprint"])
    );
    let settings = settings(&json);
    assert!(!settings.is_empty());
    for dropped in 0..settings.len() {
        let rest = [&settings[..dropped], &settings[dropped + 1..]].concat().join(" ");
        let without = folder.json(&format!("balance {base} {rest} --where '心 <= 1'"));
        assert!(shares(&without).iter().any(|&share| share > 0.35));
    }
}

#[test]
fn only_the_knobs_that_are_allowed_turn() {
    let varied =
        Folder::new().json(&format!("tune {LOOSE} --vary slash.cost=1..9:2 --vary 月.cost=3..8:1"));
    let kept = Folder::new().json(&format!("tune {LOOSE} --keep 武術 --keep 月.cost"));
    for (json, is_allowed) in [
        (varied, (|path| ["斬撃.cost", "月.cost"].contains(&path)) as fn(&str) -> bool),
        (kept, |path| {
            !["斬撃", "猪突", "渾身", "月.cost"].iter().any(|name| path.starts_with(name))
        }),
    ] {
        let changes = items(&json["changes"]);
        assert!(
            !changes.is_empty() && changes.iter().all(|change| is_allowed(text(&change["path"]))),
            "{json}"
        );
    }
}

#[test]
fn a_number_that_follows_from_another_keeps_its_formula() {
    let folder = Folder::variant("param 基準 = 1\namend 月 { cost = 5 * 基準; rate = 基準 }");
    let keeps = "--keep 魔術 --keep 忍術 --keep 武術 --keep 雪 --keep 花 --keep 基準";
    folder.run(&format!("tune --rules v.rules {keeps}")).exits(2).warns("no number left");
}

#[test]
fn a_miss_exits_1_and_says_what_falls_short() {
    let line = "tune --where '心 <= 1' --vary 雪.cost=1..2:1";
    run(line)
        .exits(1)
        .prints("The targets are missed")
        .prints("the share of snow: 0.0%, below 8.0%");
    let json = run(&format!("{line} --format json")).json();
    assert!(json["met"] == false && json["proven"] == true && json["changes"] == json!([]));
    let hurried = run("tune --time 0.000001 --format json").exits(1).json();
    assert!(hurried["met"] == false && hurried["proven"] == false);
}

#[test]
fn bad_wishes_are_refused_before_any_search() {
    let folder = Folder::with("mine.rules", "# mine").and("plain.txt", "use \"setsugekka\"");
    for (flags, message) in [
        ("--out mine.rules", "exists already"),
        ("--rules plain.txt --out p.rules", "cannot `use`"),
        ("--out p.rules --html ./p.rules", "the same file"),
        ("--min-share 8", "from 0 to 1"),
        ("--max-share NaN", "from 0 to 1"),
        ("--min-share 0.5", "is above the greatest"),
        ("--keep 斬激", "斬撃"),
        ("--keep 斬撃.rat", "did you mean `rate`"),
        ("--vary 斬撃.rat=1..2:1", "did you mean `rate`"),
        ("--vary slash.cost=1..2:1 --vary 斬撃.cost=3..4:1", "two ranges"),
        ("--vary 斬撃.cost=1..2:1 --keep 斬撃", "no number left"),
        ("--rules mahoujin", "error[wrong-game]"),
    ] {
        folder.run(&format!("tune {flags}")).exits(2).warns(message);
    }
    assert_eq!(folder.read("mine.rules"), "# mine");
}
