//! `record`: the most or the least that a number can be.

use std::cell::Cell;

use proptest::prelude::any;
use proptest::sample::{Index, select};
use proptest::{prop_assert, prop_assert_eq};
use serde_json::{Value, json};
use setsugekka::{Character, Rules};

use crate::generated::legal_builds;
use crate::support::variant::variants;
use crate::support::{Folder, found, items, runner, text};

/// `a.life - 2 * b.life + a.ap`, as the log has it when that turn or the battle ends.
fn logged(rules: &Rules, [a, b]: [&Character; 2], turn: u32) -> i64 {
    let fight = rules.fight(a, b).unwrap();
    let state = json!(
        fight.events().filter(|event| event.kind() == "state" && event.turn() <= turn).last()
    );
    let read = |seat: usize, key: &str| state["fighters"][seat][key].as_i64().unwrap();
    read(0, "life") - 2 * read(1, "life") + read(0, "ap")
}

#[test]
fn on_generated_games_a_record_equals_brute_force() {
    let with_techniques = Cell::new(0);
    let cases = (variants(), any::<Index>(), any::<[bool; 2]>(), select(&[1, 2, 99][..]));
    let outcome = runner(60, 41).run(&cases, |(game, pick, [is_most, is_fixed], turn)| {
        let rules = Rules::parse("g", &game)?;
        let builds = legal_builds(&rules);
        let small = Vec::from_iter(builds.iter().filter(|build| build.stat("x") <= Some(1)));
        let (scope, first, second) = match pick.get(&builds) {
            fixed if is_fixed => (format!("b = \"{fixed}\""), Vec::from_iter(&builds), vec![fixed]),
            _ => ("given a.x <= 1 and b.x <= 1".to_owned(), small.clone(), small),
        };
        let word = if is_most { "most" } else { "least" };
        let moment = if turn == 99 { String::new() } else { format!("at turn {turn}:") };
        let record =
            format!("record \"r\" {{ {scope}\n{word} {moment} a.life - 2 * b.life + a.ap }}");
        // With so few cases, it is the proof that has to find the record.
        let tested: Value = serde_json::from_str(
            &Rules::parse("g", &format!("{game}{record}"))?.test(1, 0)?.to_json(),
        )?;
        let claimed = &tested["records"][0];
        let values = first.iter().flat_map(|a| second.iter().map(|b| logged(&rules, [a, b], turn)));
        prop_assert_eq!(
            claimed["value"].as_i64(),
            if is_most { values.max() } else { values.min() }
        );
        prop_assert!(claimed["proved"] == true, "{claimed}");
        if let Some(pair) = claimed["pair"].as_array() {
            let [a, b] = [0, 1].map(|seat| rules.character(text(&pair[seat])).unwrap());
            prop_assert_eq!(&claimed["value"], logged(&rules, [&a, &b], turn));
            with_techniques.update(|count| count + usize::from(a.techniques().count() > 1));
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(with_techniques.get() >= 10, "{with_techniques:?}");
}

#[test]
fn the_official_rules_state_three_and_each_is_proved() {
    let tested = Folder::new().json("test --cases 100");
    let records = items(&tested["records"]);
    assert!(
        records.len() == 3 && records.iter().all(|record| record["proved"] == true),
        "{records:?}"
    );
}

#[test]
fn a_record_never_fails_and_says_how_sure_it_is() {
    let tested = |body: &str| {
        Folder::variant(&format!("record \"r\" {{ {body} }}"))
            .run("test v.rules --cases 500")
            .exits(0)
    };
    tested("most a.煙幕").prints("not proved: only the best found");
    tested("given a.心 > 9; most a.life").prints("no pair meets");
    tested("b = \"0/0/9\"; given a.心 == 0; most 1 / a.体")
        .prints("cannot be worked out for every pair");
    let failing = Folder::variant(
        "amend game { ap_gain = 9 / 技 }\nrecord \"r\" { b = \"0/1/8\"; given a.心 == 0; most a.life }",
    );
    let record =
        &failing.run("test v.rules --cases 50 --format json").exits(1).json()["records"][0];
    assert_eq!(json!([record["value"], record["proved"]]), json!([64, false]));
}

#[test]
fn its_turn_may_come_before_or_after_its_number_in_either_spelling() {
    for line in ["most at turn 1: a.ap", "most a.ap at turn 1"] {
        let folder = Folder::variant(&format!(
            "\nrecord \"r\" {{\n  given a.心 == 0 and b.心 == 0\n  {line}\n}}"
        ));
        let before = folder.read("v.rules");
        folder.run("fmt --spelling ja v.rules").exits(0);
        assert!(folder.read("v.rules").contains("最高 "));
        assert_eq!(folder.json("test v.rules --cases 1")["records"][0]["value"], 9);
        folder.run("fmt --spelling en v.rules").exits(0);
        assert_eq!(folder.read("v.rules"), before);
    }
}

#[test]
fn a_line_in_the_wrong_kind_of_block_is_an_error_at_its_place() {
    for (block, code) in [
        ("record \"r\" { expect a.won }", "misplaced"),
        ("property \"p\" { most a.life }", "misplaced"),
        ("record \"r\" { given a.心 > 1 }", "missing-field"),
        ("record \"r\" { most a.won }", "wrong-type"),
    ] {
        assert_eq!(Folder::variant(block).findings("v.rules"), found(&[(code, 2)]), "{block}");
    }
}
