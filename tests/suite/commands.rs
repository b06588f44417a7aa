//! `init`, `rulebook`, `--watch` and what all commands share.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, IZAYOI, KASUMI, run, snapshot};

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
