//! What the author of a faulty rules file is told.

use crate::support::{Folder, files_in, found, snapshot, stem};

#[test]
fn each_bad_file_is_refused_at_its_line() {
    let folder = Folder::new().and_copy("tests/cases/bad-rules", ".");
    for path in files_in("tests/cases/bad-rules") {
        let name = stem(&path);
        assert_eq!(
            folder
                .findings(&format!("{name}.rules"))
                .iter()
                .map(|(_, line)| *line)
                .collect::<Vec<_>>(),
            [2],
            "{name}"
        );
        let [en, ja] = ["en", "ja"].map(|lang| {
            folder
                .run(&format!("fight 0/0/9 0/0/9 --rules {name}.rules --lang {lang}"))
                .exits(2)
                .err
        });
        snapshot!(name, format!("{en}{ja}"));
    }
}

#[test]
fn every_error_in_a_file_is_reported_in_one_run() {
    let folder = Folder::variant(
        "technique 火 { school = 武術; target = opponent; cost = = 2 }\namend 斬撃 { cots = 4 }\nstatus 傷 { on pay { self.life -= (1 + }\n\
         amend 短刀 { attack { deal 技 + true; negate } }\namend 火 { cost = 1 }\namend 月 { after { target.傷 += 1 } }\ntechnqiue 水 { }",
    );
    assert_eq!(
        folder.findings("v.rules"),
        found(&[
            ("syntax", 2),
            ("unknown-field", 3),
            ("syntax", 4),
            ("wrong-type", 5),
            ("misplaced", 5),
            ("syntax", 8)
        ])
    );
    folder.run("check v.rules").exits(1).warns("did you mean `technique`");
}

#[test]
fn nothing_mistyped_or_misplaced_is_ignored() {
    let cases = [
        ("amend 斬撃 { atack { deal 1 } }", "unknown-field"),
        ("amend 斬撃 { cost = 1; cost = 2 }", "duplicate"),
        ("amend 斬撃 { param rate = 2 }", "duplicate"),
        ("amend 隔絶 { rate = 2 }", "unknown-field"),
        ("amend 煙幕 { attacked { negate } }", "unknown-field"),
        ("amend game { judge = self.life }", "wrong-type"),
        ("amend game { turns = 1.5 }", "bad-value"),
        ("amend game { slots = opponent.心 }", "out-of-scope"),
        ("amend game { max_life = self.life }", "out-of-scope"),
        ("amend 心 { min = 10 }", "bad-value"),
        ("remove 火", "unknown-name"),
        ("remove property \"nothing\"", "unknown-name"),
        ("stat slash", "duplicate"),
        ("param turn = 1", "reserved-name"),
        ("param a = b; param b = a", "recursion"),
        ("fn f(x) = x * turn", "out-of-scope"),
        ("amend 斬撃 { when = using 武術 }", "out-of-scope"),
        ("amend 斬撃 { cost = target.life }", "out-of-scope"),
        ("amend 斬撃 { special { deal 1 } }", "misplaced"),
        ("amend 斬撃 { special { self.life += dealt } }", "out-of-scope"),
        ("amend 斬撃 { after { self.max_life += 1 } }", "misplaced"),
        ("amend 斬撃 { after { self.life *= 2 } }", "misplaced"),
        ("amend 斬撃 { after { if true { let x = 1 }; self.life += x } }", "unknown-name"),
        ("amend 斬撃 { when = 1 < turn < 3 }", "syntax"),
        ("amend 斬撃 { when = a has 月 }", "unknown-name"),
        ("amend 斬撃 { cost = min(1) }", "wrong-type"),
        ("amend 斬撃 { cost = １ ２ }", "syntax"),
        ("amend 腐毒 { on consider { consume } }", "misplaced"),
        ("amend 腐毒 { on consider { self.ap += 1 } }", "misplaced"),
        ("amend 腐毒 { on damaged { damage = 0 } }", "misplaced"),
        ("amend 腐毒 { on pay { target.life -= 1 } }", "out-of-scope"),
        ("test \"t\" { a = \"0/0/9\"; expect draw }", "missing-field"),
        ("test \"t\" { a = \"0/0/8\"; b = \"0/0/9\"; expect draw }", "wrong-points"),
        ("property \"p\" { given a.life > 1; expect true }", "out-of-scope"),
        ("use \"mahoujin\"", "wrong-game"),
        ("use \"missing.rules\"", "io"),
        ("use \"setsugeka\"", "unknown-name"),
    ];
    for (line, code) in cases {
        let findings = Folder::variant(line).findings("v.rules");
        assert!(findings.iter().any(|(found, _)| found == code), "{line}: {findings:?}");
    }
}

#[test]
fn slips_are_warned_of_but_load() {
    let cases = [
        ("status 傷 { on pay { consume } }", "never-given"),
        ("param spare = 1", "unused"),
        ("amend 花 { special { ignore 煙幕 } }", "no-effect"),
        ("## {rat}\namend 斬撃 { }", "no-effect"),
    ];
    for (line, code) in cases {
        let folder = Folder::variant(line);
        assert_eq!(folder.findings("v.rules"), found(&[(code, 2)]), "{line}");
        folder.run("check v.rules").exits(0).warns("warning");
        folder.run("check v.rules --deny-warnings").exits(1);
    }
}

#[test]
fn two_packs_that_amend_one_block_get_a_warning_unless_one_uses_the_other() {
    let pack =
        |first_line: &str| format!("use \"{first_line}\"\namend 斬撃 {{ attack {{ deal rate }} }}");
    let folder = Folder::with("a.rules", pack("setsugekka"))
        .and("b.rules", pack("setsugekka"))
        .and("c.rules", pack("a.rules"));
    assert_eq!(folder.findings("--rules a.rules --rules b.rules"), found(&[("amended-twice", 2)]));
    assert_eq!(folder.findings("--rules a.rules --rules c.rules"), []);
}

#[test]
fn syntax_errors_speak_the_authors_words() {
    let lines = [
        "amend 斬撃 { when = 体 > 1 && 心 > 1 }",
        "amend 斬撃 { cost: 3 }",
        "amend 斬撃 { cost = 3, rate = 2 }",
        "amend 斬撃 { attack { dael 3 } }",
        "amend 斬撃 { cost = if 体 > 1 { 2 } }",
        "amend 斬撃 { cost = }",
        "amend 斬撃 {\n  cost = (1 + 2\n  rate = 2\n}",
        "test \"open { }",
        "amend 斬撃 { when = 体 = 3 }",
    ];
    snapshot!(
        lines.map(|line| Folder::variant(line).run("check v.rules").exits(1).err.clone()).concat()
    );
}

#[test]
fn columns_count_characters() {
    let json = Folder::variant("ａｍｅｎｄ　斬撃 ｛ cots = 4 ｝")
        .run("check v.rules --format json")
        .exits(1)
        .json();
    assert_eq!(
        (&json["diagnostics"][0]["column"], &json["diagnostics"][0]["severity"]),
        (&12.into(), &"error".into())
    );
}

#[test]
fn a_message_points_to_the_word_that_was_meant() {
    Folder::variant("amend 腐毒 { on pay { stacks -= 1 } }")
        .run("check v.rules")
        .exits(1)
        .warns("`consume`");
    Folder::variant("amend 腐毒 { on damaged { self.ap += dealt } }")
        .run("check v.rules")
        .exits(1)
        .warns("as `damage`");
    Folder::new().run("balance --where 'me.心 > 1'").exits(2).warns("the choices are: self\n");
    Folder::new().run("fight 0/0/9 0/0/9 --set 斬撃.cost=-1").exits(0).warns("paid as 0");
}
