//! Tags, gains, hooks' hits, copying and passives, in every tool. Their meaning is stated in
//! tests/cases/language/additions.rules.

use std::collections::BTreeSet;

use proptest::strategy::{Strategy, ValueTree};
use serde_json::json;
use setsugekka::{Rules, Search};

use crate::support::variant::variants;
use crate::support::{
    Folder, expect_on_stderr, found, items, project, rows, runner, snapshot, text,
};

fn folder() -> Folder {
    Folder::with("a.rules", std::fs::read(project("tests/cases/additions.rules")).unwrap())
}

#[test]
fn an_independent_interpreters_battles_agree_singly_and_in_a_tournament() {
    expect_on_stderr(&["same-name"]);
    let rules = Rules::load(project("tests/cases/additions.rules")).unwrap();
    let rows = rows("additions.tsv");
    assert_eq!(rows.len(), 600);
    let mut entrants = Vec::new();
    for row in &rows {
        let [a, b] = [0, 1].map(|seat| rules.character(&row[seat]).unwrap());
        let fight = rules.fight(&a, &b).unwrap();
        let winner = fight.winner().map_or("-".to_owned(), |seat| seat.to_string());
        let [life_a, life_b] = fight.lives().map(|life| life.to_string());
        assert_eq!([winner, fight.turn().to_string(), life_a, life_b], row[2..], "{row:?}");
        let standings = rules.tournament(&[a.clone(), b.clone()]).unwrap();
        assert_eq!((standings[1].rank() == 2).then(|| standings[0].entrant()), fight.winner());
        entrants.extend([a, b]);
    }
    // So large a roster shares its battles, and listing them plays each by itself.
    let roster: Vec<String> = entrants.iter().take(500).map(ToString::to_string).collect();
    let folder = folder().and("r.txt", roster.join("\n"));
    let standings = |flags| {
        folder.json(&format!("tournament r.txt --rules a.rules {flags}"))["standings"].clone()
    };
    assert_eq!(standings(""), standings("--matches"));
}

#[test]
fn the_generator_writes_every_addition() {
    let mut runner = runner(1, 3);
    let games: String =
        (0..60).map(|_| variants().new_tree(&mut runner).unwrap().current()).collect();
    let additions = "tags = [|.g0 |using g|has g|is g|ignore g0|on gaining|amount| to |.previous is|.previous |is self|on activated|vanished|\
        perform t|perform self|refresh|self has|:=|order =|rounding = up|rounding = down|start_life|requires|hidden";
    assert_eq!(
        Vec::from_iter(additions.split('|').filter(|addition| !games.contains(addition))),
        [""; 0]
    );
}

#[test]
fn counts_under_has_requires_and_school_limits_equal_brute_force() {
    let rules = Rules::load(project("tests/cases/additions.rules"))
        .unwrap()
        .set("game.slots=心 + 1")
        .unwrap();
    let opponent = rules.character("1/3/5:構え,斬撃").unwrap();
    let book = folder().json("rulebook --rules a.rules");
    let names: Vec<&str> =
        items(&book["techniques"]).iter().map(|technique| text(&technique["name"])).collect();
    let mut results = [0; 3];
    for stats in ["2/4/3", "2/3/4"] {
        let mut pending = vec![format!("{stats}:")];
        while let Some(build) = pending.pop() {
            let Ok(character) = rules.character(&build) else { continue };
            results[rules.fight(&character, &opponent).unwrap().winner().unwrap_or(2)] += 1;
            pending.extend(
                names
                    .iter()
                    .filter(|_| character.techniques().count() < 3)
                    .map(|name| format!("{build}{name},")),
            );
        }
    }
    let census = rules
        .counter(&[opponent], &Search::default().within("心 == 2 and (体 == 3 or 体 == 4)"))
        .unwrap();
    assert_eq!(
        (census.builds(), census.beaten_by(), census.drawn_by()),
        (results.iter().sum(), Some(results[0]), Some(results[2]))
    );
}

#[test]
fn logs_show_the_working_of_each() {
    let fight =
        "fight 甲=3/3/3:構え,木霊,呪詛,再動 乙=3/3/3:居合,写し身,煙玉,花,鉄身 --rules a.rules";
    let early =
        |flags: &str| folder().run(&format!("{fight} --set game.turns=3 {flags}")).exits(0).out;
    snapshot!(["--lang ja", "--lang en --brief"].map(early).join("\n"));
    let json = folder().json(fight);
    let kinds: BTreeSet<&str> =
        items(&json["events"]).iter().map(|event| text(&event["type"])).collect();
    assert!(["rise", "perform", "refresh"].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn the_rulebook_words_each_and_diff_sees_each() {
    snapshot!(
        ["ja", "en"]
            .map(|lang| folder().run(&format!("rulebook --rules a.rules --lang {lang}")).out)
            .join("\n")
    );
    let changes = [
        "game { rounding = up }",
        "game { start_life = 1 }",
        "game { order = [cost] }",
        "game { max_copies = 2 }",
        "神術 { max_copies = 1 }",
        "斬撃 { requires = 心 > 0 }",
        "斬撃 { tags = [先制] }",
        "鉄 { hidden = true }",
        "鉄 { tags = [強化] }",
        "武一筋 { on attacking { } }",
        "呪い { on gaining buff { negate } }",
        "入替 { special { let mine = self.life; self.life = target.life; target.life = mine } }",
    ];
    for change in changes {
        let folder = folder().and("b.rules", format!("use \"a.rules\"\namend {change}"));
        let json = folder.json("diff a.rules b.rules --roster 0/0/9 --roster 0/1/8");
        assert_eq!(items(&json["changes"]).len(), 1, "{change}");
        assert_ne!(json["fingerprint"], json["old_fingerprint"]);
    }
}

#[test]
fn a_hidden_status_shows_only_to_those_who_ask_why() {
    let shows = |command: &str| {
        folder().run(&format!("{command} --rules a.rules")).exits(0).out.contains("武一筋")
    };
    let fight = "fight 1/3/5:斬撃 0/0/9";
    assert!(![fight, &format!("{fight} --brief"), "rulebook"].into_iter().any(shows));
    assert!(
        [&format!("{fight} --why"), &format!("{fight} --format json"), "rulebook --format json"]
            .into_iter()
            .all(shows)
    );
    folder().run(&format!("{fight} --rules a.rules")).prints("body 5 × 1.2 + 1 = 7");
}

#[test]
fn builds_are_held_to_requires_and_to_a_schools_limit() {
    let refusal =
        |build: &str| folder().run(&format!("fight {build} 0/0/9 --rules a.rules")).exits(2);
    refusal("3/3/3:渾身").warns("error[requirement-unmet]").warns("体 >= 4");
    refusal("3/3/3:雪,月,花").warns("3 copies of 神術");
    refusal("3/3/3:斬撃,斬撃,斬撃,斬撃").warns("4 copies of 斬撃");
    folder()
        .run("fight 3/3/3:斬撃,斬撃,斬撃,斬撃 0/0/9 --rules a.rules --set 斬撃.max_copies=none")
        .exits(0);
}

#[test]
fn each_misuse_is_refused_for_its_cause() {
    let cases = [
        ("status s { initial = 1; on gaining { negate } }", "syntax"),
        ("status s { initial = 1; on pay life { consume } }", "syntax"),
        ("status s { initial = 1; on gaining 体 { negate } }", "wrong-kind"),
        (
            "status s { initial = 1; on gaining 煙幕 { negate }; on gaining smoke { negate } }",
            "duplicate",
        ),
        ("status s { initial = 1; on gaining life { amount := 1 } }", "misplaced"),
        ("status s { initial = 1; on consider { deal 1 } }", "misplaced"),
        ("status s { initial = 1; on turn_end { deal 1 to target } }", "out-of-scope"),
        ("status s { initial = 1; on damaged { perform 斬撃 } }", "misplaced"),
        ("status s { initial = 1; on activated { refresh } }", "misplaced"),
        ("status s { initial = 1; on activated { self.ap += uses } }", "out-of-scope"),
        ("status s { initial = if opponent has 月 { 1 } else { 0 } }", "out-of-scope"),
        ("amend 斬撃 { when = self has 月 }", "out-of-scope"),
        ("amend 斬撃 { requires = self has 月 }", "out-of-scope"),
        ("amend 斬撃 { cost = self.previous }", "wrong-kind"),
        ("amend 斬撃 { when = self.life is 月 }", "wrong-kind"),
        ("amend 斬撃 { tags = [武術] }", "wrong-kind"),
        ("amend 斬撃 { after { perform 武術 } }", "wrong-kind"),
        ("amend game { rounding = floor }", "bad-value"),
        ("amend game { order = [target.ap] }", "out-of-scope"),
        ("tag life", "reserved-name"),
        ("tag idle", "unused"),
    ];
    for (line, code) in cases {
        assert_eq!(Folder::variant(line).findings("v.rules"), found(&[(code, 2)]), "{line}");
    }
}

#[test]
fn a_message_names_the_declaration_that_hides_a_word() {
    let cases = [
        ("param amount = 1", "status s { initial = amount; on gaining life { amount /= 2 } }"),
        (
            "param vanished = 1",
            "status s { initial = vanished; on activated { if not vanished { consume } } }",
        ),
        ("status previous { initial = 1 }", "amend 斬撃 { when = self.previous is 月 }"),
        ("amend 斬撃 { param requires = 1 }", "amend 斬撃 { requires = 体 >= 4 }"),
        ("amend 煙幕 { param tags = 1 }", "amend 煙幕 { tags = [月] }"),
        ("amend 煙幕 { param hidden = 1 }", "amend 煙幕 { hidden = true }"),
        ("status s { initial = 1; on gaining ap { let amount = 1", "amount += 1 } }"),
    ];
    for (declaration, wish) in cases {
        let run = Folder::variant(&format!("{declaration}\n{wish}")).run("check v.rules").exits(1);
        let (_, note) =
            run.err.split_once("hides the word").unwrap_or_else(|| panic!("{wish}\n{}", run.err));
        assert!(note.contains("v.rules:2:"), "{note}");
    }
}

#[test]
fn advice_is_given_only_by_check_and_fails_nothing() {
    let folder = Folder::variant("amend 花 { special { self.life = 1 } }");
    folder.run("check v.rules --deny-warnings").exits(0).warns("advice[adds-up]").warns("`:=`");
    assert_eq!(folder.json("check v.rules")["diagnostics"][0]["severity"], json!("advice"));
    assert_eq!(folder.run("fight 0/0/9 0/0/9 --rules v.rules").exits(0).err.as_str(), "");
}

#[test]
fn too_many_questions_and_runaway_work_are_refused_at_load() {
    let asking = |count: usize| {
        let names = ["魔弾", "吸収", "隔絶", "短刀", "毒矢", "煙玉", "斬撃", "猪突", "渾身"];
        let questions: Vec<String> =
            names[..count].iter().map(|name| format!("self has {name}")).collect();
        Folder::variant(&format!(
            "status s {{ initial = if {} {{ 1 }} else {{ 0 }} }}",
            questions.join(" or ")
        ))
        .findings("v.rules")
    };
    assert_eq!((asking(8), asking(9)), (vec![], found(&[("limit", 2)])));
    let [deals, gains] = ["deal 1; ", "self.life += 1; "].map(|statement| statement.repeat(200));
    let hooks = |on_gain: &str| {
        Folder::variant(&format!(
            "status s {{ initial = 1; on turn_end {{ {deals} }}; on attacked {{ {gains} }}; on gaining life {{ {on_gain} }} }}"
        ))
    };
    assert_eq!(
        (hooks("").findings("v.rules"), hooks(&gains).findings("v.rules")),
        (vec![], found(&[("limit", 2)]))
    );
}
