//! Timed statuses, repetition, the game's own hooks and passives.

use setsugekka::Rules;

use crate::support::{Folder, expect_on_stderr, found, items, project, run, snapshot};
use crate::tournament::random_roster;

fn case(name: &str) -> String {
    project(&format!("tests/cases/forms/{name}.rules"))
}

#[test]
fn the_short_forms_play_as_the_long_ones_do() {
    expect_on_stderr(&["same-name"]);
    // `has` cannot count, so the long form knows of only one copy of a passive.
    let mut roster = random_roster(&Rules::load(case("short")).unwrap(), 500);
    roster.retain(|entry| entry.matches("鉄身").count() < 2);
    assert!(roster.len() > 250 && roster.iter().any(|entry| entry.contains("鉄身")));
    let folder = Folder::with("r.txt", roster.join("\n"));
    let [short, long] = ["short", "longhand"].map(|name| {
        folder.json(&format!("tournament r.txt --rules '{}' --matches", case(name)))["matches"]
            .take()
    });
    assert!(short == long && items(&short).len() > 30_000);
}

#[test]
fn logs_and_the_rulebook_show_each_form_as_written() {
    let rules = format!("--rules '{}'", case("short"));
    let fight = format!(
        "fight 2/3/4:爆符,連弾,鉄身 1/4/4:激昂,不死鳥 {rules} --set game.turns=7 --set 連弾.cost=9"
    );
    let of_the_forms = |line: &&str| {
        ["導火", "繰り返", "ルール", "鉄身", "パッシブ", "怒り", "連弾"]
            .iter()
            .any(|word| line.contains(word))
    };
    let texts = [format!("{fight} --why"), format!("{fight} --brief"), format!("rulebook {rules}")]
        .map(|line| {
            let text =
                run(&format!("{line} --lang ja")).exits(0).out.replace(&case("short"), "short");
            assert!(
                !text.contains("鉄身は飛ばす") && !text.replace("game.turns", "").contains("game"),
                "{text}"
            );
            Vec::from_iter(text.lines().filter(of_the_forms).take(24)).join("\n")
        });
    snapshot!(texts.join("\n\n"));
}

#[test]
fn a_misplaced_or_oversized_form_is_refused_at_its_place() {
    let long_statuses: String =
        (0..7).map(|n| format!("status s{n} {{ lasts = 16; initial = 1 }}; ")).collect();
    for (line, code) in [
        ("amend 腐毒 { lasts = 17 }", "limit"),
        ("amend 腐毒 { lasts = turn }", "out-of-scope"),
        ("amend 腐毒 { on expire { deal 1 } }", "misplaced"),
        (long_statuses.as_str(), "limit"),
        ("amend 斬撃 { attack { repeat 33 { deal 1 } } }", "limit"),
        ("amend 斬撃 { attack { repeat 2 { if true { repeat 2 { deal 1 } } } } }", "misplaced"),
        ("amend game { on turn_end { consume } }", "misplaced"),
        ("amend game { on turn_end { self.life -= stacks } }", "misplaced"),
        ("passive p { school = 武術; cost = 1 }", "unknown-field"),
        ("passive p { school = 武術; on expire { deal 1 } }", "misplaced"),
        ("passive p { school = 武術 }; amend 斬撃 { after { perform p } }", "wrong-kind"),
        ("amend 腐毒 { on losing ap { consume } }", "syntax"),
        ("amend 腐毒 { on losing life { amount = 0 } }", "misplaced"),
        ("amend 斬撃 { cost = self.chosen }", "wrong-kind"),
    ] {
        assert_eq!(Folder::variant(line).findings("v.rules"), found(&[(code, 2)]), "{line}");
    }
    Folder::variant("amend 斬撃 { attack { repeat 30 + turn { deal 0 } } }")
        .run("fight 1/3/5:斬撃 0/0/9 --rules v.rules")
        .exits(3)
        .warns("more than 32 times, in turn 3");
}

fn with_24_passives() -> Folder {
    let passive = |n| {
        format!(
            "passive p{n} {{ school = 武術; on attacking {{ if turn == {} {{ damage += stacks }} }} }}\n",
            n % 9 + 1
        )
    };
    Folder::variant(&(0..24).map(passive).collect::<String>())
}

#[test]
fn a_game_with_24_passives_is_searched() {
    let folder = with_24_passives();
    let counted = folder.json("counter 1/3/5:斬撃 --rules v.rules --where '心 == 1'");
    assert_eq!(counted["complete"], true);
    let names =
        ["魔弾", "吸収", "隔絶", "短刀", "毒矢", "煙玉", "斬撃", "猪突", "渾身"].map(str::to_owned);
    let names = Vec::from_iter(names.into_iter().chain((0..24).map(|n| format!("p{n}"))));
    let pairs =
        names.iter().flat_map(|one| names.iter().map(move |other| format!("{one},{other}")));
    let lists =
        Vec::from_iter(pairs.chain(names.clone()).chain(["雪", "月", "花", ""].map(str::to_owned)));
    let rules = Rules::load(folder.path("v.rules")).unwrap();
    let opponent = rules.character("1/3/5:斬撃").unwrap();
    let builds = (0..=8)
        .flat_map(|skill| lists.iter().map(move |list| format!("1/{skill}/{}:{list}", 8 - skill)));
    let wins = |build: &String| {
        rules.fight(&rules.character(build).unwrap(), &opponent).unwrap().winner() == Some(0)
    };
    assert_eq!(counted["beaten_by"], builds.filter(wins).count().to_string());
    assert_eq!(folder.json("balance --rules v.rules --where '心 <= 1'")["proven"], true);
}

#[test]
fn tune_turns_how_long_a_status_lasts_and_the_room_that_a_passive_takes() {
    let tune =
        format!("tune --rules '{}' --where '心 <= 1' --min-share 0 --max-share 1", case("short"));
    for path in ["怒り.lasts", "鉄身.slots"] {
        run(&format!("{tune} --keep {path}")).exits(0);
    }
    let diff = run(&format!(
        "diff '{}' --set 怒り.持続=2 --set 鉄身.枠=1 --where '心 <= 0'",
        case("short")
    ))
    .exits(0);
    diff.prints("lasts: 3 turns").prints("鉄身, slots: 2 → 1");
}
