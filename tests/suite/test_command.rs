//! `setsugekka test`.

use serde_json::Value;

use crate::support::{Folder, items, text};

pub(crate) fn result<'a>(json: &'a Value, name: &str) -> &'a Value {
    items(&json["results"]).iter().find(|result| text(&result["name"]).contains(name)).unwrap()
}

/// The result of one property, titled `claim`, under the official rules.
pub(crate) fn property(body: &str, exit: i32) -> Value {
    let json = Folder::variant(&format!("property \"claim\" {{ {body} }}"))
        .run("test v.rules --cases 20000 --format json")
        .exits(exit)
        .json();
    result(&json, "claim").clone()
}

#[test]
fn a_false_property_shrinks_to_a_few_techniques() {
    let result = property("given a.体 >= 3 and b.体 >= 3; expect turn > 1", 1);
    let builds: Vec<&str> = items(&result["counterexample"]).iter().map(text).collect();
    let techniques: usize = builds
        .iter()
        .map(|build| build.split([':', ',']).skip(1).filter(|name| !name.is_empty()).count())
        .sum();
    assert!((1..=3).contains(&techniques), "{builds:?}");
    assert_eq!(Folder::new().json(&format!("fight {} {}", builds[0], builds[1]))["turn"], 1);
}

#[test]
fn a_failure_shows_values_the_moment_a_command_and_a_test_that_fails_the_same_way() {
    let folder = Folder::variant("property \"no deep wounds\" { always a.life > -10 }");
    let report = folder
        .run("test v.rules --cases 20000")
        .exits(1)
        .prints("a.life = -1")
        .prints("The moment, in turn")
        .out;
    let command = report.lines().find_map(|line| line.trim().strip_prefix("setsugekka ")).unwrap();
    assert!(folder.json(command)["fighters"][0]["life"].as_i64() <= Some(-10));
    let block = &report[report.find("test \"counterexample").unwrap()..];
    Folder::variant(&block[..=block.find('}').unwrap()])
        .run("test v.rules --cases 10")
        .exits(1)
        .prints("FAILED  test");
}

#[test]
fn a_true_property_passes_and_a_small_one_is_proved() {
    let sampled = property("always a.life <= a.max_life", 0);
    assert_eq!(
        (&sampled["cases"], &sampled["proved"], &sampled["counterexample"]),
        (&20000.into(), &false.into(), &Value::Null)
    );
    let proved = property("given a.心 <= 1; b = \"0/0/9\"; expect b.ap == 0 or a has 雪", 0);
    assert_eq!((&proved["cases"], &proved["proved"]), (&856.into(), &true.into()));
}

#[test]
fn a_given_is_met_by_construction_and_never_vacuously() {
    assert_eq!(
        property(
            "given a has 雪 and a has 月 and a has 花 and not b has 短刀 and a.技 == b.体 and b.心 == 8; expect a.心 >= 3",
            0
        )["cases"],
        20000
    );
    for given in [
        "a.体 > 9",
        "a.体 > b.体 and b.体 > a.体",
        "a.心 == 0 and a has 月",
        "a has 月 and not a has 月",
    ] {
        let vacuous = property(&format!("given {given}; expect true"), 1);
        assert_eq!(
            (&vacuous["passed"], &vacuous["counterexample"]),
            (&false.into(), &Value::Null),
            "{given}"
        );
    }
}

#[test]
fn the_edges_are_generated() {
    for claim in [
        "a.体 < 9",
        "not (a.心 == 9 and a has 月)",
        "not (draw and a.used(渾身) > 2)",
        "not (a.技 == b.技 and a.life < 0 and b.life < 0)",
    ] {
        assert_eq!(property(&format!("expect {claim}"), 1)["passed"], false);
    }
}

#[test]
fn the_laws_find_a_division_by_zero_unasked() {
    let folder = Folder::variant("amend 渾身 { attack { deal 体 / (target.技 - 2) } }");
    folder
        .run("test --rules v.rules --cases 5000")
        .exits(1)
        .prints("FAILED  law       no rule divides by zero")
        .prints("v.rules:2:26")
        .prints("passed  law       seats");
}

#[test]
fn a_claim_about_a_turn_that_never_came_fails() {
    let folder = Folder::variant(
        "test \"late\" { a = \"1/3/5:斬撃\"; b = \"1/6/2\"; expect at turn 5: true }\ntest \"timely\" { a = \"1/3/5:斬撃\"; b = \"1/6/2\"; expect at turn 1: b.life == -2 }",
    );
    folder
        .run("test v.rules --cases 10")
        .exits(1)
        .prints("the battle ended in turn 1")
        .prints("passed  test      timely");
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let folder = Folder::variant("property \"rare\" { expect a.used(花) < 12 or b.used(雪) < 2 }");
    let output = |flags: &str| {
        folder.run(&format!("test v.rules --cases 20000 --format json {flags}")).exits(1).out
    };
    assert_eq!(output("--threads 1"), output("--threads 2"));
}

#[test]
fn what_never_happened_is_reported() {
    let folder = Folder::variant(
        "amend 渾身 { cost = 999 }\namend 月 { after { if dealt > 99 { target.惑乱 += 1 } } }",
    );
    let json = folder.json("test v.rules --cases 3000");
    assert_eq!(json["never_activated"], serde_json::json!(["渾身"]));
    assert_eq!(
        items(&json["never_reached"]).iter().map(|place| text(&place["file"])).collect::<Vec<_>>(),
        ["setsugekka", "v.rules"]
    );
}

#[test]
fn properties_are_inherited_but_tests_are_not() {
    let base = "use \"setsugekka\"\ntest \"own\" { a = \"1/3/5:猪突\"; b = \"0/0/9\"; expect true }\n\
                property \"names\" { given a has 猪突; expect true }\nproperty \"builds\" { a = \"1/3/5:猪突\"; expect true }\n\
                property \"short\" { expect turn <= 9 }\nproperty \"dropped\" { expect false }";
    let folder = Folder::with("base.rules", base).and(
        "v.rules",
        "use \"base.rules\"\nremove 猪突\nremove property \"dropped\"\namend game { turns = 10 }",
    );
    let run = folder.run("test v.rules --cases 2000").exits(1).prints("FAILED  property  short");
    assert_eq!(run.err.matches("warning[skipped-property]").count(), 2);
    assert!(!run.out.contains("  own") && !run.out.contains("dropped"));
}
