//! A scene as an SD uses it during play: a line at a time, with mistakes, and among other records.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, found, items, project, run, snapshot, text};

/// Five lines.
const CAST: &str = "判定単位：200\nPC：アオ　根源力：2000　成功要素：【足】【耳】　鎧：1\nPC：アカ　根源力：2000　武器：1200 両手\n\
                    PC：キイ　根源力：2000　鎧：2\nNPC：狼　根源力：1000　人数：3　攻撃配分：5　防御配分：4\n";

fn scene(lines: &str) -> Folder {
    Folder::with("s.txt", format!("{CAST}{lines}\n"))
}

fn played(lines: &str) -> Value {
    scene(lines).json("mahoujin scene s.txt")
}

fn results(scene: &Value, key: &str) -> Value {
    items(&scene["events"])
        .iter()
        .filter_map(|event| event.get("result"))
        .map(|result| result[key].clone())
        .collect()
}

#[test]
fn a_signed_difficulty_is_relative() {
    for (typed, difficulty) in [
        ("+2", 6),
        ("＋２", 6),
        ("-1", 3),
        ("－１", 3),
        ("−1", 3),
        ("ー１", 3),
        ("±0", 4),
        ("-9", 0),
        ("2", 2),
    ] {
        let in_scene = played(&format!("攻撃：アオ → 狼　提出：5　難易度：{typed}"));
        assert_eq!(results(&in_scene, "difficulty"), json!([difficulty]), "{typed}");
        let flags = "--unit 200 --power 2000 --npc 1000 --share 4 --elements 5";
        let alone = Folder::new().json(&format!("mahoujin attack {flags} --difficulty {typed}"));
        assert_eq!(alone["difficulty"], difficulty, "{typed}");
    }
    run("mahoujin hazard --difficulty +2 --elements 1 --damage 1")
        .exits(2)
        .warns("leave out the sign");
    scene("簡易戦闘：アオ　提出：1　ダメージ：1　難易度：+2")
        .run("mahoujin scene s.txt")
        .exits(2)
        .warns("leave out the sign");
}

#[test]
fn a_bad_line_hides_nothing_above_it() {
    let good = "攻撃：アオ → 狼　提出：4\n";
    let whole = played(good);
    for bad in [
        "攻激：アオ → 狼\n　提出：4",
        "ここで休憩",
        "防卸：アオ ← 狼",
        "成功要素：3",
        "攻撃：アオ → 狼2、熊　提出：4",
        "攻撃：アカ → 狼2、狼×9　提出：4",
        "攻撃：アカ → 狼\n提出：4\n難易渡：3",
    ] {
        let folder = scene(&format!("{good}{bad}\n{good}"));
        let run = folder.run("mahoujin scene s.txt --format json").exits(2);
        let json = run.json();
        assert_eq!((&json["events"], &json["npcs"]), (&whole["events"], &whole["npcs"]), "{bad}");
        assert_eq!(
            (items(&json["diagnostics"]).len(), run.err.matches("error[").count()),
            (1, 1),
            "{bad}"
        );
        folder
            .run("mahoujin scene s.txt")
            .exits(2)
            .prints("result: 3 damage")
            .prints("The scene stops here");
    }
}

#[test]
fn an_exchange_without_elements_shows_what_each_grade_takes() {
    let json = played("防御：アオ ← 狼");
    let needed: Value =
        items(&results(&json, "grades")[0]).iter().map(|grade| grade["elements"].clone()).collect();
    assert_eq!(needed, json!([0, 6, 15, 24]));
    assert_eq!(
        json!([json["events"][0]["type"], json["characters"][0]["owed"]]),
        json!(["pending", 0])
    );
    assert_eq!(scene("防御：アオ ← 狼\n防御：アオ ← 狼　提出：6").findings("s.txt"), []);
    assert_eq!(
        scene("防御：アオ ← 狼\n防御：アカ ← 狼　提出：6").findings("s.txt"),
        found(&[("unjudged", 6)])
    );
}

#[test]
fn elements_recover_and_people_come_and_go() {
    let json = played(
        "防御：アオ ← 狼　提出：0\n停止：アオ 【足】＋1　理由：傷\n回復：アオ 【足】＋2\n攻撃：アオ → 狼　提出：【足】＋3\n\
         回復：狼 1\n退場：狼2、キイ　理由：逃げた\nラウンド：\nラウンド：\n防御：アカ ← 狼　提出：6",
    );
    let ao = &json["characters"][0];
    assert_eq!(
        json!([ao["left"], ao["owed"], json["characters"][2]["absent"], json["round"]]),
        json!([10, 0, true, 2])
    );
    assert_eq!(
        json["npcs"][0],
        json!({ "name": "狼", "total": 5, "left": [3, 5, 5], "absent": [false, true, false] })
    );
    assert_eq!(results(&json, "difficulty"), json!([18, 4, 12]));
    for (lines, message) in [
        ("回復：アオ 【足】", "is not stopped"),
        ("回復：アオ 1", "has lost only 0"),
        ("回復：狼 1", "is hurt"),
        ("退場：アオ\n攻撃：アオ → 狼　提出：1", "has left the scene"),
        ("退場：狼\n攻撃：アオ → 狼　提出：1", "no living"),
        ("再登場：アオ", "has not left"),
        ("ラウンド：2\nラウンド：2", "round 2 already"),
        ("攻撃：アオ、アオ → 狼　提出：1", "named twice"),
        ("攻撃：アオ、アカ → 狼　提出：【足】", "say whose"),
        ("攻撃：アオ → 狼　提出：1　提出：2", "given twice"),
        ("攻撃：アオ → 狼　提出：1　ダメージ：+2", "with no sign"),
    ] {
        scene(lines).run("mahoujin scene s.txt").exits(2).warns(message);
    }
    played("退場：アオ、狼\n再登場：アオ、狼\n攻撃：アオ → 狼×3　提出：1");
}

#[test]
fn those_who_act_together_pool_their_elements() {
    for submitted in ["提出：アオ 【足】＋1、アカ2", "\n提出：アカ 2\n提出：アオ 足、耳", "提出：4"]
    {
        let json = played(&format!("攻撃：アオ、アカ → 狼　{submitted}"));
        assert_eq!(
            [results(&json, "elements"), results(&json, "damage")],
            [json!([5]), json!([3 + 4])]
        );
    }
    assert_eq!(played("攻撃：アオ、アカ → 狼　提出：アオ 2")["events"][0]["type"], "pending");
    let json = played("防御：アオ、キイ ← 狼　提出：0");
    assert_eq!(
        json!([
            results(&json, "elements"),
            json["characters"][0]["owed"],
            json["characters"][2]["owed"]
        ]),
        json!([[9], 3, 3])
    );
}

#[test]
fn the_working_says_what_wounds_and_armour_change() {
    let lines = "ラウンド：1\n攻撃：アオ → 狼　提出：2\n攻撃：アオ → 狼　提出：4　前提変換：-2\n攻撃：アオ → キイ　提出：7　対抗：2\n\
                 回復：キイ 1　理由：手当て\n退場：狼3\n攻撃：アオ、アカ → 狼　絶技：火の珠　レベル：1　提出：アカ 2";
    snapshot!(scene(lines).run("mahoujin scene s.txt --lang ja").exits(0).out);
}

#[cfg(unix)]
#[test]
fn last_gives_only_the_newest_exchange_and_stdin_will_do() {
    let folder = scene("防御：アオ ← 狼　提出：0\n攻撃：アカ → 狼×3　提出：6");
    let last = folder
        .shell("setsugekka mahoujin scene - --last --lang ja < s.txt")
        .exits(0)
        .prints("狼：3人とも死亡")
        .out;
    assert!(last.starts_with("攻撃：アカ") && last.chars().count() < 500, "{last}");
    folder.run("mahoujin scene - --watch").exits(2).warns("needs a file");
}

#[test]
fn check_reads_a_scene_and_html_writes_one() {
    let folder = scene("メモ：<script>x</script>")
        .and("sheet.txt", "十六夜=2/4/3:短刀")
        .and("bad/s.txt", format!("{CAST}退場：熊"));
    folder.run("check s.txt sheet.txt").exits(0).prints("Scene: s.txt").prints("十六夜=");
    folder.run("check s.txt --set great.threshold=2").exits(0);
    assert_eq!(folder.findings("."), folder.findings("bad"));
    assert_eq!(folder.findings("bad"), found(&[("unknown-name", 6)]));
    folder.run("mahoujin scene s.txt --html s.html").exits(0);
    assert!(folder.read("s.html").contains("&#60;script&#62;x"));
}

/// The rulebook's cases. Every line but a comment is a step of play.
#[test]
fn the_rulebooks_cases_can_be_entered_a_line_at_a_time_under_watch() {
    let cases = std::fs::read_to_string(project("tests/cases/rulebook-scene.txt")).unwrap();
    let mut lines = cases.lines().filter(|line| !line.starts_with('#'));
    let mut typed = format!("{}\n", lines.next().unwrap());
    let folder = Folder::with("s.txt", &typed);
    let mut watcher = folder
        .command("mahoujin scene s.txt --watch")
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut remarks = BufReader::new(watcher.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut complaints = Vec::new();
    for line in lines.chain([""]) {
        let before_waiting = remarks.by_ref().take_while(|remark| !remark.starts_with("Watching"));
        complaints.extend(before_waiting.filter(|remark| !remark.is_empty()));
        typed += &format!("{line}\n");
        folder.write("next.txt", &typed);
        std::fs::rename(folder.path("next.txt"), folder.path("s.txt")).unwrap();
    }
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!(complaints, [""; 0]);
    let json = folder.json("mahoujin scene s.txt");
    assert_eq!(results(&json, "damage"), json!([6, 3, 10, 2, 4]));
    assert_eq!(results(&json, "difficulty"), json!([4, 9, 4, 8, 15]));
    let grades = results(&json, "grade");
    assert_eq!(
        items(&grades).iter().map(text).collect::<Vec<_>>(),
        ["great", "partial", "great", "partial", "partial"]
    );
}

#[test]
fn a_record_may_be_typed_in_several_ways() {
    let told = |lines: &str| {
        let json = played(lines);
        json!([results(&json, "elements"), results(&json, "damage"), json["npcs"], json["round"]])
    };
    for (plain, others) in [
        ("ラウンド：2", &["ラウンド2", "第２ラウンド", "ラウンド\nラウンド"][..]),
        (
            "攻撃：アオ → 狼　提出：4",
            &["攻撃：アオ⇒狼、提出：４", "攻撃：アオ → 狼\nメモ：相談中\n提出：4"],
        ),
        ("攻撃：アオ → 狼　提出：0", &["攻撃：アオ → 狼　提出：なし"]),
        ("攻撃：アオ → 狼1、狼2　提出：4", &["攻撃：アオ → 狼、狼　提出：4"]),
        ("防御：アオ ← 狼×2　提出：4", &["防御：アオ ← 狼２匹　提出：4"]),
        ("攻撃：アオ、アカ → 狼　提出：3", &["攻撃：アオ、アカ → 狼　提出：アオ 【足】　アカ 2"]),
        (
            "装備：アオ　武器：500 両手\n攻撃：アオ → 狼　提出：3",
            &["装備：アオ　武器：大剣500両手\n攻撃：アオ → 狼　提出：3"],
        ),
        (
            "装備：アオ　武器：500\n攻撃：アオ → 狼　提出：3",
            &["装備：アオ　武器：両手剣 500 片手\n攻撃：アオ → 狼　提出：3"],
        ),
    ] {
        others.iter().for_each(|other| assert_eq!(told(other), told(plain), "{other}"));
    }
}

#[test]
fn what_was_probably_meant_another_way_is_never_read_in_silence() {
    for (line, code) in [
        ("PC：ミド　根源力：2000　成功要素：怪力・剣術", "doubtful"),
        ("PC：ミド　根源力：2000　成功要素：怪力　剣術", "doubtful"),
        ("PC：ミド　根源力：2000　成功要素：【怪力】　鎧1", "doubtful"),
        ("簡易戦闘：アオ ← 矢　倍率1/2　難易度：5　ダメージ：5　提出：0", "doubtful"),
        ("NPC：熊×3　根源力：1000", "doubtful"),
        ("NPC：狼2　根源力：1000", "doubtful"),
        ("攻撃：アオ → 狼　提出：4　メモ：渾身　前提変換：-2", "doubtful"),
        ("攻撃：アオ → アオ　対抗：2　提出：4", "doubtful"),
        ("防御：アオ ← 狼、狼1　提出：4", "bad-move"),
        ("攻撃：アオ → 狼　提出：4　倍率：+0.5", "bad-value"),
        ("装備：アオ　鎧：+1", "bad-value"),
    ] {
        assert_eq!(scene(line).findings("s.txt"), found(&[(code, 6)]), "{line}");
    }
    assert_eq!(
        scene("PC：ミド　根源力：2000　成功要素：【行き・帰り】、iron will").findings("s.txt"),
        []
    );
}
