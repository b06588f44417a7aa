//! `setsugekka mahoujin scene`.

use proptest::collection::vec;
use proptest::prelude::any;
use serde_json::json;

use crate::generated::mangled;
use crate::support::{Folder, expect_on_stderr, items, project, runner, snapshot};

const CAST: &str = "判定単位：200\nPC：アオ　根源力：1000　成功要素：【足】【耳】\nPC：アカ　根源力：2000\nNPC：狼　根源力：1000　人数：2　攻撃配分：5　防御配分：4\n";
const WORN_DOWN: &str = "防御：アオ ← 狼　提出：【足】\n停止：アオ 【足】＋1　理由：噛まれた\n攻撃：アカ → 狼2　提出：4　絶技：火の珠　レベル：1\n\
                         攻撃：アカ → アオ　提出：6　対抗：【耳】\n停止：アオ 【耳】＋2　理由：力尽きた\n";

fn sample() -> String {
    std::fs::read_to_string(project("rules/scenes/mountain-pass.txt")).unwrap()
}

#[test]
fn the_sample_replays_from_any_encoding() {
    let log = Folder::with("s.txt", sample()).run("mahoujin scene s.txt --lang ja").exits(0).out;
    let windows = encoding_rs::SHIFT_JIS.encode(&sample().replace('\n', "\r\n")).0.into_owned();
    assert_eq!(Folder::with("s.txt", windows).run("mahoujin scene s.txt --lang ja").out, log);
    snapshot!(log);
}

#[test]
fn a_character_is_worn_down_to_death_and_appending_changes_nothing_before() {
    let before = Folder::with("s.txt", format!("{CAST}{WORN_DOWN}")).json("mahoujin scene s.txt");
    assert_eq!(
        json!([
            before["characters"][0]["dead"],
            before["characters"][0]["left"],
            before["characters"][1]["owed"]
        ]),
        json!([true, 0, 1])
    );
    let after = Folder::with(
        "s.txt",
        format!("{CAST}{WORN_DOWN}シード：9\n攻撃：アカ → 狼1　提出：4　絶技：火の珠　レベル：3\n"),
    )
    .json("mahoujin scene s.txt");
    let earlier = items(&before["events"]);
    let later = items(&after["events"]);
    assert!(later.len() > earlier.len() && later[..earlier.len()] == earlier[..]);
}

#[test]
fn stops_still_owed_are_reported() {
    Folder::with("s.txt", format!("{CAST}防御：アオ ← 狼　提出：0"))
        .run("mahoujin scene s.txt")
        .exits(0)
        .prints("still owes 2 stops");
}

#[test]
fn an_illegal_line_is_refused_where_it_stands() {
    let bitten = "防御：アオ ← 狼　提出：0\n";
    let cases = [
        (
            format!("{bitten}停止：アオ 【足】　理由：傷\n防御：アオ ← 狼　提出：【足】"),
            7,
            "is stopped",
        ),
        (format!("{bitten}停止：アオ 3　理由：傷"), 6, "owes only 2"),
        (format!("{bitten}停止：アオ 【足】"), 6, "理由"),
        (format!("{WORN_DOWN}攻撃：アオ → 狼　提出：0"), 10, "アオ is dead"),
        ("攻撃：アオ → 狼　提出：【目】".to_owned(), 5, "has no element"),
        ("攻撃：アオ → 狼　提出：6".to_owned(), 5, "only 5 left"),
        ("攻撃：アオ → 狼×3　提出：1".to_owned(), 5, "only 2 of these"),
        ("攻撃：アオ → 熊　提出：1".to_owned(), 5, "no one called"),
        ("攻撃：アオ → 狼\n　提出：1\n　難易渡：3".to_owned(), 7, "did you mean `難易度`"),
        ("攻撃：アオ → 狼　提出：1　絶技：火の珠　レベル：1\n出目：7".to_owned(), 6, "not 7"),
        ("装備：アオ　武器：M16".to_owned(), 5, "exactly one number"),
        ("PC：アオ　根源力：1000".to_owned(), 5, "already in the scene"),
    ];
    for (lines, line, message) in cases {
        Folder::with("s.txt", format!("{CAST}{lines}"))
            .run("mahoujin scene s.txt")
            .exits(2)
            .warns(message)
            .warns(&format!("s.txt:{line}:"));
    }
}

#[test]
fn a_mangled_scene_is_replayed_or_refused() {
    expect_on_stderr(&["doubtful", "unjudged"]);
    let result =
        runner(300, 5).run(&vec(any::<(proptest::sample::Index, u8, char)>(), 1..4), |edits| {
            let run = Folder::with("s.txt", mangled(&sample(), &edits)).run("mahoujin scene s.txt");
            proptest::prop_assert!(
                run.code == 0 || run.code == 2 && run.err.contains("s.txt:"),
                "{run:?}"
            );
            Ok(())
        });
    result.unwrap();
}
