//! `setsugekka tournament`, and users' text in every output.

use proptest::strategy::{Strategy, ValueTree};
use serde_json::json;
use setsugekka::Rules;

use crate::hardcoded;
use crate::support::{Folder, expect_on_stderr, items, project, runner, snapshot, text};

pub(crate) fn random_roster(rules: &Rules, count: usize) -> Vec<String> {
    let strategy = rules.any_character().unwrap();
    let mut runner = runner(1, 7);
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current().to_string()).collect()
}

#[test]
fn every_record_equals_the_hard_coded_engines_on_any_thread_count() {
    expect_on_stderr(&["same-name"]);
    let roster = random_roster(&Rules::official().unwrap(), 600);
    let folder = Folder::with("roster.txt", roster.join("\n"));
    let json = folder.json("tournament roster.txt --threads 2");
    assert_eq!(json, folder.json("tournament roster.txt --threads 1"));
    let builds: Vec<_> = roster.iter().map(|build| hardcoded::Build::parse(build)).collect();
    assert_eq!(items(&json["standings"]).len(), builds.len());
    for standing in items(&json["standings"]) {
        let own = standing["entrant"].as_u64().unwrap() as usize;
        let mut record = [0; 3];
        for other in (0..builds.len()).filter(|&other| other != own) {
            record[hardcoded::fight(&builds[own], &builds[other])
                .winner()
                .map_or(1, |seat| seat * 2)] += 1;
        }
        assert_eq!(json!([standing["wins"], standing["draws"], standing["losses"]]), json!(record));
    }
}

#[test]
fn bulk_and_logged_battles_agree_under_homebrew() {
    expect_on_stderr(&["same-name"]);
    let path = project("tests/cases/homebrew.rules");
    let rules = Rules::load(&path).unwrap();
    let json = Folder::with("roster.txt", random_roster(&rules, 120).join("\n"))
        .json(&format!("tournament roster.txt --matches --rules '{path}'"));
    assert_eq!(items(&json["matches"]).len(), 120 * 119 / 2);
    for played in items(&json["matches"]) {
        let [a, b] = ["a", "b"].map(|seat| rules.character(text(&played[seat])).unwrap());
        let fight = rules.fight(&a, &b).unwrap();
        assert_eq!(
            json!([played["winner"], played["turn"], played["life"]]),
            json!([fight.winner(), fight.turn(), fight.lives()])
        );
    }
}

#[test]
fn equal_scores_share_a_rank_and_namesakes_stay_distinct() {
    expect_on_stderr(&["same-name"]);
    let folder = Folder::with("r.txt", "弱=0/9/0\n岩=0/0/9\n岩=0/0/9\n中=0/4/5");
    let run = folder.run("tournament r.txt --format json").exits(0).warns("warning[same-name]");
    let json = run.json();
    let table: Vec<_> = items(&json["standings"])
        .iter()
        .map(|row| json!([row["rank"], row["name"], row["points"]]))
        .collect();
    assert_eq!(
        json!(table),
        json!([[1, "岩", 2.5], [1, "岩", 2.5], [3, "中", 1.0], [4, "弱", 0.0]])
    );
    snapshot!(
        ["text --lang ja --matches", "markdown", "csv"]
            .map(|format| folder.run(&format!("tournament r.txt --format {format}")).out)
            .join("\n")
    );
}

#[test]
fn every_bad_entry_is_reported_and_nothing_runs_unless_they_are_skipped() {
    expect_on_stderr(&["wrong-points", "unknown-technique"]);
    let folder = Folder::with("in/a.txt", "甲=1/3/5:斬撃\n乙=1/3/6:斬撃")
        .and("in/sub/b.csv", "name,mind,skill,body,techniques\n丙,0,0,9,\n丁,1,3,5,斬激")
        .and("in/.DS_Store", b"\0\x01\xff");
    let refusal =
        folder.run("tournament in --logs logs").exits(2).warns("a.txt:2:").warns("b.csv:3:");
    assert!(refusal.out.is_empty() && !folder.path("logs").exists());
    let out = folder.run("tournament in --skip-invalid").exits(0).prints("Round robin of 2").out;
    assert!(out.contains("- 乙 (") && out.contains("- 丁 ("));
    folder.run("tournament in missing.txt --skip-invalid").exits(2);
}

#[test]
fn names_stay_text_everywhere() {
    let roster = "name,mind,skill,body,techniques,notes\n</script><img src=x>,1,3,5,斬撃,<b>bold</b>\n=1+1,0,0,9,,\n../../up,0,1,8,,\n\"a|b *c* \"\"d\"\"\",0,2,7,,\n";
    let folder = Folder::with("r.csv", roster);
    folder.run("tournament r.csv --logs deep/logs --html t.html").exits(0);
    folder.run("fight 'r.csv#</script><img src=x>' 0/0/9 --html f.html").exits(0);
    for page in ["t.html", "f.html"].map(|name| folder.read(name)) {
        let page = page.replace("http://www.w3.org/2000/svg", "a name, not an address");
        assert!(!page.contains("<img") && !page.contains("<b>bold") && !page.contains("://"));
    }
    folder.run("tournament r.csv --format csv").prints(",'=1+1,");
    folder
        .run("tournament r.csv --format markdown")
        .prints("a\\|b \\*c\\* \"d\"")
        .prints("&lt;/script&gt;");
    let logs: Vec<_> = std::fs::read_dir(folder.path("deep/logs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(
        logs.len() == 6
            && logs.iter().all(|log| std::fs::read_to_string(log).unwrap().contains("Verdict"))
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn a_large_page_says_that_it_leaves_the_logs_out() {
    expect_on_stderr(&["same-name"]);
    for count in [41, 201] {
        let folder =
            Folder::with("r.txt", random_roster(&Rules::official().unwrap(), count).join("\n"));
        folder.run("tournament r.txt --html t.html").exits(0);
        assert!(
            folder.read("t.html").contains("left out")
                && !folder.read("t.html").contains("Verdict")
        );
    }
}

#[test]
fn a_page_never_replaces_a_sheet() {
    let folder = Folder::with("r.txt", "0/0/9\n0/1/8");
    folder.run("tournament r.txt --html r.txt").exits(2);
    assert_eq!(folder.read("r.txt"), "0/0/9\n0/1/8");
}

#[test]
fn a_rule_that_would_fail_only_in_a_mirror_match_stops_nothing() {
    let folder = Folder::variant("amend 斬撃 { attack { deal rate / (target.体 - 体) } }");
    assert_eq!(
        folder.json("tournament 1/3/5:斬撃 1/2/6:斬撃 --rules v.rules")["standings"][0]["wins"],
        1
    );
    folder
        .run("tournament 1/3/5:斬撃 1/3/5:花 --rules v.rules")
        .exits(3)
        .warns("1/3/5:斬撃 against 1/3/5:花");
}

#[test]
fn a_copy_far_down_a_long_list_keeps_its_history() {
    let folder = Folder::variant(
        "amend game { slots = 40 }\namend 隔絶 { cost = 999 }\namend 斬撃 { when = uses == 0 }",
    );
    let late = format!("1/3/5:{}斬撃", "隔絶,".repeat(39));
    assert_eq!(
        folder.json(&format!("tournament {late} 0/0/9 --matches --rules v.rules"))["matches"][0]["life"],
        json!([25, 75])
    );
}
