//! `fmt`, `init`, `rulebook`, `--watch` and what all commands share.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, IZAYOI, KASUMI, run, snapshot};

#[test]
fn fmt_gives_one_layout_and_keeps_every_comment() {
    let messy = "# top\n\n\n\nｕｓｅ　”setsugekka” # why\n## doc\namend 斬撃\n{ # open\ncost=４;rate=(1+ # inside\n2)×1.20\n\n\nattack{if 体>3{deal 体*rate} # then\nelse{deal 1;deal 2;deal 3}}\n# last\n}\nparam p=1;fn f(a,b,)=a--b*p";
    let folder = Folder::with("v.rules", messy);
    folder.run("fmt --check v.rules").exits(1);
    assert_eq!(folder.read("v.rules"), messy);
    folder.run("fmt v.rules").exits(0);
    folder.run("fmt --check v.rules").exits(0);
    snapshot!(folder.read("v.rules"));
}

#[test]
fn fmt_leaves_a_file_with_errors_untouched() {
    for line in ["amend 斬撃{cost=4", "amend 斬撃{cots=4}"] {
        let folder = Folder::variant(line);
        folder.run("fmt v.rules").exits(2);
        assert!(folder.read("v.rules").contains(line));
    }
}

#[test]
fn fmt_keeps_the_encoding_and_the_line_ends() {
    let saved = |text: &str| encoding_rs::SHIFT_JIS.encode(text).0.into_owned();
    let folder =
        Folder::with("v.rules", saved("use \"setsugekka\"\r\namend 斬撃{cost=4} # 重くする\r\n"));
    folder.run("fmt").exits(0);
    assert_eq!(
        std::fs::read(folder.path("v.rules")).unwrap(),
        saved("use \"setsugekka\"\r\namend 斬撃 { cost = 4 } # 重くする\r\n")
    );
}

#[test]
fn init_overwrites_nothing_and_what_it_writes_works() {
    let folder = Folder::with("characters/izayoi.txt", "mine=0/0/9");
    folder.run("init").exits(0).prints("Kept characters/izayoi.txt");
    assert_eq!(folder.read("characters/izayoi.txt"), "mine=0/0/9");
    folder.run("fight characters/izayoi.txt characters/kasumi.txt --rules variant.rules").exits(0);
    assert_eq!(folder.json("init")["written"], serde_json::json!([]));
}

#[test]
fn the_rulebook_follows_the_rules() {
    snapshot!("rulebook_ja", run("rulebook --lang ja").exits(0).out);
    snapshot!(
        "rulebook_homebrew",
        Folder::new()
            .and_copy("tests/cases", ".")
            .run("rulebook --rules homebrew.rules --format markdown")
            .exits(0)
            .out
    );
    snapshot!("rulebook_mahoujin", run("rulebook --rules mahoujin --lang ja").exits(0).out);
    let folder = Folder::variant("## Cuts at {rate}.\namend 斬撃 { cost = 7 }");
    folder
        .run("rulebook --rules v.rules --set slash.rate=1.35")
        .prints("Cuts at 1.35.")
        .prints("body × 1.35")
        .prints("cost: 7");
}

#[test]
fn watching_checks_again_when_a_used_file_changes() {
    for command in ["check", "test --cases 10"] {
        let folder =
            Folder::with("v.rules", "use \"base.rules\"").and("base.rules", "use \"setsugekka\"");
        let mut child = folder
            .command(&format!("{command} v.rules --watch"))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        let mut next_run =
            || lines.by_ref().take_while(|line| !line.contains("Watching")).collect::<String>();
        let first = next_run();
        folder.write("base.rules", "use \"setsugekka\"\namend 斬撃 { cots = 1 }");
        let second = next_run();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(!first.contains("cots") && second.contains("cots"));
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        folder.command(&format!("fight {IZAYOI} {KASUMI}")).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_locale_chooses_the_language_but_never_changes_json() {
    let folder = Folder::new();
    let in_japan = |line: &str| {
        String::from_utf8(
            folder
                .command(line)
                .env_remove("LANGUAGE")
                .env("LC_ALL", "ja_JP.UTF-8")
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    assert_eq!(in_japan("fight 0/0/9 0/1/8").contains("勝利"), cfg!(target_os = "linux"));
    for line in [
        "fight 0/0/9 0/1/8",
        "rulebook",
        "test --cases 10",
        "mahoujin hazard --difficulty 1 --elements 9 --damage 1",
    ] {
        assert_eq!(
            folder.json(&format!("{line} --lang ja")),
            folder.json(&format!("{line} --lang en"))
        );
    }
}

#[test]
fn fmt_lays_out_a_statement_around_the_comments_inside_it() {
    let folder = Folder::variant(
        "amend game{judge=[ # keys\nself.life , # first\n# then\n-self.max_life, # last\n]}",
    );
    folder.run("fmt v.rules").exits(0);
    folder.run("fmt --check v.rules").exits(0);
    let expected = "amend game {\n  judge = [ # keys\n    self.life, # first\n    # then\n    -self.max_life # last\n  ]\n}\n";
    assert!(folder.read("v.rules").ends_with(expected), "{}", folder.read("v.rules"));
}

#[cfg(unix)]
#[test]
fn fmt_reads_stdin_and_shows_a_diff() {
    let folder = Folder::variant("amend 斬撃{cost=4}");
    let before = folder.read("v.rules");
    assert_eq!(
        folder.shell("setsugekka fmt - < v.rules").exits(0).out,
        before.replace("{cost=4}", " { cost = 4 }")
    );
    folder.shell("setsugekka fmt --check - < v.rules").exits(1);
    assert_eq!(folder.shell("echo 'amend {' | setsugekka fmt -").exits(2).warns("stdin:1").out, "");
    folder
        .run("fmt --diff v.rules")
        .exits(1)
        .prints("--- v.rules\n")
        .prints("\n-amend 斬撃{cost=4}\n+amend 斬撃 { cost = 4 }\n");
    assert_eq!(folder.read("v.rules"), before);
}
