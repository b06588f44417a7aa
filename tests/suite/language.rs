//! The meaning of the language. Most of it is stated as `test` blocks in tests/cases/language.

use setsugekka::Rules;

use crate::support::{Folder, expect_on_stderr, files_in, run};

#[test]
fn every_rules_file_passes_its_own_tests() {
    expect_on_stderr(&["never-given"]);
    for folder in ["tests/cases/language", "rules", "rules/homebrew"] {
        for path in
            files_in(folder).iter().filter(|path| path.extension() == Some("rules".as_ref()))
        {
            run(&format!("test '{}' --cases 5000", path.display())).exits(0).prints("passed  test");
        }
    }
}

#[test]
fn the_shipped_rules_are_formatted_and_draw_no_warning() {
    let folder = Folder::new().and_copy("rules", "rules");
    folder.run("fmt --check rules rules/homebrew").exits(0);
    folder.run("check --deny-warnings rules/homebrew rules/characters rules/variant.rules rules/mahoujin-exact.rules").exits(0);
}

#[test]
fn the_fingerprint_follows_meaning_and_not_layout() {
    let of = |lines: &str| {
        Rules::parse("v", &format!("use \"setsugekka\"\n{lines}")).unwrap().fingerprint().to_owned()
    };
    assert_eq!(
        of(""),
        of(
            "# note\n## words\nａｍｅｎｄ SLASH {\n rate = (6 ÷ 5) }\nproperty \"p\" { expect true }"
        )
    );
    let changes = [
        "",
        "amend 斬撃 { rate = 1.3 }",
        "amend 腐毒 { priority = 1 }",
        "amend 月 { after { } }",
        "remove 花",
        "amend 心 { max = 8 }",
    ];
    assert_eq!(
        changes.map(of).iter().collect::<std::collections::HashSet<_>>().len(),
        changes.len()
    );
}

#[test]
fn a_file_is_used_once_and_relative_to_its_user() {
    let folder = Folder::with(
        "packs/base.rules",
        "use \"setsugekka\"\namend game { turns = 2 }\nparam n = 1",
    )
    .and("packs/left.rules", "use \"base.rules\"\namend game { turns = 3 + n }")
    .and("top.rules", "use \"packs/left.rules\"\nuse \"packs/../packs/base.rules\"");
    assert_eq!(folder.json("fight 0/0/9 0/0/9 --rules top.rules")["turn"], 4);
    assert_eq!(folder.json("fight 0/0/9 0/0/9 --rules top.rules --set n=4")["turn"], 7);
}

#[test]
fn doubling_stacks_overflow_with_an_error_unless_they_are_limited() {
    let status = |limit: &str| {
        format!(
            "amend game {{ turns = 100 }}\nstatus 増殖 {{ initial = 1; {limit}\non turn_end {{ self.増殖 += stacks }} }}"
        )
    };
    Folder::variant(&status(""))
        .run("fight 0/0/9 0/0/9 --rules v.rules")
        .exits(3)
        .warns("overflow")
        .warns("turn 30")
        .warns("v.rules:4:15");
    assert_eq!(
        Folder::variant(&status("max_stacks = 50")).json("fight 0/0/9 0/0/9 --rules v.rules")["fighters"]
            [0]["statuses"]["増殖"],
        50
    );
}

#[test]
fn simultaneous_changes_that_overflow_together_are_located() {
    let folder = Folder::variant(
        "status 共振 { initial = 1\non turn_end { self.ap += 600000000; opponent.ap += 600000000 } }",
    );
    folder
        .run("tournament 0/0/9 0/1/8 --rules v.rules")
        .exits(3)
        .warns("overflow")
        .warns("v.rules:3:");
}
