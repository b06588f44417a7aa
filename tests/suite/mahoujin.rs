//! Single exchanges of Aの魔法陣 combat. The page's own figures are tests in the rules files.

use serde_json::{Value, json};

use crate::support::{Folder, items, run, snapshot};

const CASE_3: &str = "attack --unit 200 --power 2000 --weapon 300 --npc 1000 --share 4 --count 3 --elements 12 --art 火の珠 --level 2";
const CASE_4: &str = "attack --unit 200 --power 2000 --opposing 4";

fn exchange(arguments: &str) -> Value {
    Folder::new().json(&format!("mahoujin {arguments}"))
}

#[test]
fn the_flags_give_the_case_studies_results() {
    let cases = [
        ("attack --unit 200 --power 2000 --weapon 500 --npc 1000 --share 4 --elements 7".to_owned(), json!([4, 4, 7, "great", 6, 0, 0])),
        ("defend --unit 200 --npc 1000 --share 5 --weapon 300 --count 3 --armour 1 --elements 3 --difficulty 9".to_owned(), json!([18, 9, 6, "partial", 3, 0, 0])),
        (format!("{CASE_3} --dice 3,5"), json!([4, 4, 12, "great", 10, 2, 1])),
        (format!("{CASE_4} --elements 7"), json!([8, 8, 7, "partial", 2, 0, 0])),
        (format!("{CASE_4} --elements 7 --rules mahoujin-exact"), json!([8, 8, 7, "partial", 1, 0, 0])),
        (format!("{CASE_4} --elements 7 --two-hands"), json!([8, 8, 8, "success", 3, 0, 0])),
        (format!("{CASE_4} --elements 3 --art fireball --level 1 --dice 6"), json!([8, 8, 3, "failure", 0, 1, 0])),
        (format!("{CASE_4} --elements 12 --set great.threshold=2"), json!([8, 8, 12, "success", 3, 0, 0])),
        ("hazard --difficulty 15 --elements 10 --damage 15 --scale 1/2".to_owned(), json!([15, 15, 10, "partial", 4, 0, 0])),
    ];
    let mut texts = String::new();
    for (arguments, expected) in cases {
        let result = exchange(&arguments);
        let figures = ["difficulty_before", "difficulty", "elements", "grade", "damage", "fatigue"]
            .map(|key| result[key].clone());
        assert_eq!(
            json!([&figures[..], &[json!(items(&result["warnings"]).len())]].concat()),
            expected,
            "{arguments}"
        );
        texts += &(run(&format!("mahoujin {arguments} --lang ja")).out + "\n");
    }
    snapshot!(texts);
}

#[test]
fn the_odds_are_exact() {
    let odds = exchange(&format!("{CASE_3} --odds"));
    assert_eq!(
        json!([
            odds["mean"],
            odds["mean_before_rounding"],
            odds["odds"][0]["exact"],
            odds["odds"][0]["damage"]
        ]),
        json!([9.75, 9.5, "1/36", 7])
    );
    run(&format!("mahoujin {CASE_3} --odds")).prints("mean: 9.75 (9.5 before rounding)");
}

#[test]
fn seeded_dice_repeat_and_show_every_face() {
    let roll = |seed: u64| {
        exchange(&format!("{} --seed {seed}", CASE_3.replace("--level 2", "--level 60")))
    };
    assert_eq!((roll(5), &roll(5)["seed"]), (roll(5), &5.into()));
    assert_ne!(roll(5)["dice"], roll(6)["dice"]);
    let faces: std::collections::BTreeSet<_> =
        items(&roll(5)["dice"]).iter().map(|face| face.as_u64().unwrap()).collect();
    assert_eq!(Vec::from_iter(faces), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn without_elements_it_says_how_many_each_grade_takes() {
    let table = exchange(
        "defend --unit 200 --npc 1000 --share 5 --weapon 300 --count 3 --armour 1 --difficulty 9",
    );
    let rows: Vec<Value> = items(&table["grades"])
        .iter()
        .map(|row| json!([row["grade"], row["elements"], row["damage"]]))
        .collect();
    assert_eq!(
        json!(rows),
        json!([["failure", 0, 6], ["partial", 2, 3], ["success", 6, 0], ["great", 11, 0]])
    );
}

#[test]
fn bad_input_is_refused() {
    let cases = [
        (
            "attack --unit 0 --power 2000 --opposing 4 --elements 1".to_owned(),
            "`unit` must be from 1",
        ),
        (format!("{CASE_4} --elements -1"), "`elements` must be"),
        (format!("{CASE_4} --count -2"), "`count` must be"),
        (format!("{CASE_3} --dice 3,7"), "not 7"),
        (format!("{CASE_3} --dice 3"), "takes 2 dice"),
        (format!("{CASE_3} --dice 3,5 --odds"), "cannot be used with"),
        (format!("{CASE_3} --opposing 3"), "give only one"),
        (format!("{CASE_4} --level 2"), "without `art`"),
        (format!("{CASE_4} --art 火の玉 --level 1"), "did you mean `火の珠`"),
        (format!("{CASE_4} --damage 3"), "has no part in"),
        (format!("{CASE_4} --scale -1"), "negative"),
        ("attack --unit 200 --power 2000 --npc 1000 --elements 1".to_owned(), "needs `share`"),
        ("hazard --damage 3 --elements 1".to_owned(), "nothing sets the difficulty"),
        (format!("{CASE_4} --rules setsugekka"), "error[wrong-game]"),
    ];
    for (arguments, message) in cases {
        run(&format!("mahoujin {arguments}")).exits(2).warns(message);
    }
    run("fight 0/0/9 0/0/9 --rules mahoujin").exits(2).warns("setsugekka mahoujin");
}

#[test]
fn more_elements_never_give_a_worse_grade_and_rules_that_break_this_are_caught() {
    for rules in ["mahoujin", "mahoujin-exact"] {
        run(&format!("test {rules} --cases 5000")).exits(0).prints(
            "passed  law       more elements never give a worse grade (proved for open numbers",
        );
    }
    run("test mahoujin --cases 5000 --set 'great.when=elements==difficulty*threshold'")
        .exits(1)
        .prints("one more element turns 大成功 into 成功");
}

#[test]
fn a_defence_against_a_player_is_that_players_attack() {
    let folder = crate::support::Folder::new();
    let judged = |terms: String| {
        let json = folder.json(&format!("mahoujin {terms} --unit 200 --power 2000"));
        ["elements", "difficulty", "grade", "damage"].map(|key| json[key].to_string())
    };
    for (attacker, defender) in [(7, 4), (4, 9), (12, 4), (8, 4), (3, 0)] {
        assert_eq!(
            judged(format!("defend --opposing {attacker} --elements {defender}")),
            judged(format!("attack --opposing {defender} --elements {attacker}")),
        );
    }
    assert_eq!(
        judged("defend --opposing 7 --elements 3 --armour 1".into()),
        ["7", "8", "\"partial\"", "2"]
    );
    let table = folder.json("mahoujin defend --opposing 7 --unit 200 --power 2000");
    let rows = crate::support::items(&table["grades"]).iter();
    let rows = rows.map(|row| ["elements", "damage"].map(|key| row[key].as_i64().unwrap()));
    assert_eq!(Vec::from_iter(rows), [[1, 6], [3, 3], [4, 2], [8, 0]]);
}

#[test]
fn armour_counts_in_no_hazard() {
    let scene =
        "unit: 200\nPC: A  power: 2000  armour: 1\nhazard: A  submit: 3  difficulty: 8  damage: 4";
    let folder = crate::support::Folder::with("s.txt", scene);
    let alone = folder.json("mahoujin hazard --difficulty 8 --damage 4 --elements 3 --armour 1");
    assert_eq!(alone["damage"], 4);
    assert_eq!(folder.json("mahoujin scene s.txt")["events"][0]["result"]["damage"], 4);
    assert!(alone["warnings"][0].as_str().unwrap().contains("armour is not counted"));
}
