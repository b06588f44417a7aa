//! The official rules against the rulebook, the rulings and the hard-coded engine.

use proptest::prop_assert_eq;
use serde_json::Value;
use setsugekka::{Fight, Rules};
use unicode_width::UnicodeWidthStr;

use crate::hardcoded;
use crate::support::{Folder, IZAYOI, KASUMI, items, project, rows, run, runner, snapshot, text};

fn summary(fight: &Fight) -> Vec<String> {
    let [a, b] = fight.lives();
    vec![
        fight.winner().map_or("-".to_owned(), |seat| seat.to_string()),
        fight.turn().to_string(),
        a.to_string(),
        b.to_string(),
    ]
}

fn assert_rows_hold(rules: &Rules, rows: &[Vec<String>]) {
    for row in rows {
        let [.., a, b, _, _, _, _] = &row[..] else { panic!("{row:?}") };
        let fight =
            rules.fight(&rules.character(a).unwrap(), &rules.character(b).unwrap()).unwrap();
        assert_eq!(summary(&fight), row[row.len() - 4..], "{row:?}");
    }
}

#[test]
fn the_worked_example_passes_through_all_its_states() {
    let fight = Folder::new().json(&format!("fight {IZAYOI} {KASUMI}"));
    let row = |fighter: &Value| {
        let held = fighter["statuses"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(name, stacks)| format!("{name}={stacks}"));
        let statuses: Vec<String> = (fighter["waiting"] == true)
            .then(|| "待機".to_owned())
            .into_iter()
            .chain(held)
            .collect();
        let list: Vec<String> = items(&fighter["techniques"])
            .iter()
            .map(|copy| {
                format!("{}{}", text(&copy["name"]), if copy["used"] == true { "*" } else { "" })
            })
            .collect();
        vec![
            fighter["life"].to_string(),
            fighter["ap"].to_string(),
            statuses.join(","),
            list.join(","),
        ]
    };
    let states = items(&fight["events"]).iter().filter(|event| event["type"] == "state");
    let actual: Vec<_> = states.flat_map(|state| items(&state["fighters"])).map(row).collect();
    let expected: Vec<_> =
        rows("example-states.tsv").into_iter().map(|row| row[2..].to_vec()).collect();
    assert_eq!((actual, expected.len()), (expected, 46));
    assert_eq!((&fight["winner"], &fight["turn"]), (&1.into(), &4.into()));
}

#[test]
fn every_ruling_holds() {
    assert_rows_hold(&Rules::official().unwrap(), &rows("rulings.tsv"));
}

#[test]
fn every_homebrew_battle_holds() {
    let rows = rows("homebrew.tsv");
    assert_eq!(rows.len(), 400);
    assert_rows_hold(&Rules::load(project("tests/cases/homebrew.rules")).unwrap(), &rows);
}

#[test]
fn a_hundred_thousand_pairs_match_the_hard_coded_engine_in_both_seats() {
    let rules = Rules::official().unwrap();
    let half = |seed| {
        let result = runner(50_000, seed).run(&rules.any_pair().unwrap(), |(a, b)| {
            let builds = [&a, &b].map(|character| hardcoded::Build::parse(&character.to_string()));
            let expected = hardcoded::fight(&builds[0], &builds[1]);
            let [life_a, life_b] = expected.fighters.map(|fighter| i64::from(fighter.life));
            let fight = rules.fight(&a, &b)?;
            let swapped = rules.fight(&b, &a)?;
            prop_assert_eq!(
                (fight.winner(), fight.turn(), fight.lives()),
                (expected.winner(), expected.turn as u32, [life_a, life_b])
            );
            prop_assert_eq!(
                (swapped.winner().map(|seat| 1 - seat), swapped.turn(), swapped.lives()),
                (fight.winner(), fight.turn(), [life_b, life_a])
            );
            Ok(())
        });
        result.unwrap();
    };
    std::thread::scope(|scope| {
        scope.spawn(|| half(1));
        half(2);
    });
}

#[test]
fn the_logs_read_as_they_should() {
    for (name, flags) in
        [("ja", "--lang ja"), ("en_why", "--why"), ("ja_brief", "--brief --lang ja")]
    {
        snapshot!(
            format!("log_{name}"),
            run(&format!("fight {IZAYOI} {KASUMI} {flags}")).exits(0).out
        );
    }
    run(&format!("fight {IZAYOI} {KASUMI} --lang ja")).prints("技4÷3÷心4 = 0.33 → 0");
}

#[test]
fn homebrew_logs_show_their_working() {
    let folder = Folder::new().and_copy("tests/cases", "cases");
    let log = folder.run("fight 甲=2/3/4:気合,連撃,剛力,棘 乙=3/3/3:封印,火遁,破術,転生 --rules cases/homebrew.rules --lang ja --why").exits(0);
    snapshot!("log_homebrew", log.out);
}

#[test]
fn state_lines_line_up_under_any_names() {
    let log = run("fight Al=2/4/3:短刀,月 長い長い名前=4/3/2:煙玉,毒矢 --lang ja").exits(0).out;
    let lines: Vec<&str> = log.lines().filter(|line| line.contains("：生命力")).collect();
    let column = |line: &str| line[..line.find("行動力").unwrap()].width();
    assert!(lines.len() > 10 && lines.chunks(2).all(|pair| column(pair[0]) == column(pair[1])));
}

#[test]
fn a_number_changes_the_battle_without_a_rebuild() {
    let official = std::fs::read_to_string(project("rules/setsugekka.rules")).unwrap();
    let folder = Folder::with(
        "copy.rules",
        official.replace("cost = 3\n  param rate (倍率) = 1.2", "cost = 99\n  param rate = 1.2"),
    );
    let life = |flags: &str| {
        folder.json(&format!("fight 1/3/5:斬撃 0/0/9 {flags}"))["fighters"][1]["life"].clone()
    };
    assert_eq!([life(""), life("--set 斬撃.rate=1.3"), life("--rules copy.rules")], [27, 18, 75]);
    assert_eq!(
        folder.json("--set game.turns=2 fight 1/3/5:斬撃 0/0/9 --set slash.rate=2")["fighters"][1]
            ["life"],
        61
    );
}

#[test]
fn a_mistyped_setting_is_refused_with_a_suggestion() {
    for (setting, suggestion) in [
        ("斬撃.rat=1.3", "`rate`"),
        ("斬激.rate=1.3", "`斬撃`"),
        ("game.turn=3", "`turns`"),
        ("slash=3", "slash.cost"),
        ("slash.rate", "NAME.FIELD=VALUE"),
    ] {
        run(&format!("fight 0/0/9 0/0/9 --set {setting}")).exits(2).warns(suggestion);
    }
}

#[test]
fn a_rule_that_fails_names_its_place_and_the_command_that_repeats_it() {
    let folder = Folder::variant("amend 渾身 { attack { deal 体 / (target.技 - 2) } }");
    let failure = folder
        .run("fight 1/6/2:渾身 1/2/6 --rules v.rules --set 'game.turns = 3'")
        .exits(3)
        .warns("v.rules:2:26")
        .warns("turn 1 of 1/6/2:渾身 against 1/2/6:");
    let command = failure.err.split("to repeat it: setsugekka ").nth(1).unwrap().trim();
    assert_eq!(folder.run(command).exits(3).err.as_str(), failure.err.as_str());
}
