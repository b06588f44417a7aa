//! No file is lost or changed by surprise, and names stay text.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use encoding_rs::{EUC_JP, WINDOWS_1252};

use crate::support::{Folder, Run, items};

const MESSY: &str = "use \"setsugekka\"\namend 斬撃{cost=4}\n";
const TIDY: &str = "use \"setsugekka\"\namend 斬撃 { cost = 4 }\n";

#[test]
fn a_page_replaces_only_this_tools_own() {
    let mine = "<!DOCTYPE html>\n<title>mine</title>";
    let folder =
        Folder::with("mine.html", mine).and("empty.html", "").and_copy("tests/promises/pages", ".");
    folder.run("rulebook --html mine.html").exits(2).warns("left alone");
    assert_eq!(folder.read("mine.html"), mine);
    for name in ["new.html", "new.html", "empty.html", "0.1.html"] {
        folder.run(&format!("rulebook --html {name}")).exits(0);
        assert!(folder.read(name).contains("<h1>Rulebook"));
    }
}

#[test]
fn a_target_that_cannot_be_written_is_refused_before_the_work() {
    let folder = Folder::with("folder.html/x", "").and("locked.html", "");
    fs::set_permissions(folder.path("locked.html"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("nowhere", folder.path("link.html")).unwrap();
    for name in ["folder.html", "locked.html", "link.html", "missing/page.html"] {
        let refusal = folder
            .run(&format!("balance --where '心 == 0' --html {name}"))
            .exits(2)
            .warns("error[io]");
        assert_eq!(refusal.out, "", "{name}");
    }
    assert!(folder.path("link.html").is_symlink());
}

#[test]
fn fmt_keeps_links_owners_and_line_ends() {
    let folder = Folder::with("a.rules", format!("{MESSY}\n\n\n\n\n\n"))
        .and("owned.rules", MESSY)
        .and("cr.rules", MESSY.replace('\n', "\r"));
    fs::hard_link(folder.path("a.rules"), folder.path("twin.txt")).unwrap();
    // Only root may give a file away; for anyone else, the owner to keep is themselves.
    let _ = chown(folder.path("owned.rules"), Some(1234), Some(1234));
    let owner =
        || fs::metadata(folder.path("owned.rules")).map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    folder.run("fmt").exits(0);
    assert_eq!([folder.read("twin.txt"), folder.read("owned.rules")], [TIDY; 2]);
    assert_eq!(owner(), before);
    assert_eq!(folder.read("cr.rules"), TIDY.replace('\n', "\r"));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4);
}

#[test]
fn ctrl_c_leaves_no_temporary_file() {
    let build = format!("1/1:{}\n", ["jab"; 64].join(","));
    let folder = Folder::new().and_copy("tests/cases/limits", ".").and("r.txt", build.repeat(6));
    let temporary_files = || {
        let entries = fs::read_dir(folder.path("logs")).into_iter().flatten().flatten();
        entries.filter(|entry| entry.file_name().as_bytes().starts_with(b".tmp")).count()
    };
    let while_writing = || {
        while temporary_files() == 0 {
            std::thread::yield_now()
        }
    };
    folder
        .interrupted("tournament r.txt --rules long-battle.rules --logs logs", while_writing)
        .exits(130);
    assert_eq!(temporary_files(), 0);
}

#[test]
fn check_fmt_and_init_escape_names_and_paths() {
    for name in ["=1+1", "<img src=x>"] {
        for line in [
            format!("check '{name}.rules' r.csv"),
            format!("fmt --check '{name}.rules'"),
            format!("init '{name}'"),
        ] {
            let folder = Folder::with(&format!("{name}.rules"), MESSY)
                .and("r.csv", format!("name,build\n{name},0/0/9"));
            let table = folder.run(&format!("{line} --format csv")).out;
            let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes())
                .into_records()
                .map(Result::unwrap)
                .collect();
            assert!(
                table.contains(name) && rows.iter().flatten().all(|cell| !cell.starts_with('=')),
                "{table}"
            );
            assert!(!folder.run(&format!("{line} --format markdown")).out.contains('<'), "{line}");
        }
    }
}

#[test]
fn a_page_holds_no_character_that_reorders_text() {
    let folder =
        Folder::with("s.txt", "名前：A\u{202e}B\n心0 技0 体9\n術：なし\n設定：C\u{202e}\tD");
    for line in ["fight s.txt 0/0/9", "tournament s.txt 0/0/9"] {
        folder.run(&format!("{line} --html p.html")).exits(0);
        assert!(
            folder.read("p.html").contains("A\u{fffd}B")
                && !folder.read("p.html").contains('\u{202e}')
        );
    }
}

#[test]
fn a_suggested_command_runs_whatever_the_path() {
    let names: [&[u8]; 4] = [b"-dash.rules", b"a\ttab.rules", b"it's 100%.rules", b"\xff.rules"];
    for name in names.map(OsStr::from_bytes) {
        let folder = Folder::new();
        fs::write(
            folder.path("").join(name),
            "use \"setsugekka\"\nproperty \"p\" { expect turn > 1 }",
        )
        .unwrap();
        let failed =
            Run::from(folder.command("test --cases 500 --").arg(name).output().unwrap()).exits(1);
        let command = failed.out.lines().find(|line| line.contains("setsugekka fight")).unwrap();
        folder.shell(command).exits(0).prints("in turn 1");
    }
}

#[test]
fn names_that_differ_only_in_their_bytes_are_two_files() {
    let folder = Folder::new();
    let mut command = folder.command("rulebook");
    for (name, line) in
        [(b"\xfe.rules", "amend 斬撃 { cost = 71 }"), (b"\xff.rules", "amend 月 { cost = 72 }")]
    {
        fs::write(
            folder.path("").join(OsStr::from_bytes(name)),
            format!("use \"setsugekka\"\n{line}"),
        )
        .unwrap();
        command.arg("--rules").arg(OsStr::from_bytes(name));
    }
    Run::from(command.output().unwrap()).exits(0).prints("cost: 71").prints("cost: 72");
}

#[cfg(target_os = "linux")]
#[test]
fn only_a_capable_terminal_gets_colour() {
    for (terminal, has_colour) in [("xterm", true), ("dumb", false)] {
        let line = format!(
            "env -u CI -u NO_COLOR -u CLICOLOR TERM={terminal} script -qc 'setsugekka fight 9/9/9 0/0/9' /dev/null"
        );
        assert_eq!(
            Folder::new().shell(&line).prints("wrong-points").out.contains('\u{1b}'),
            has_colour
        );
    }
}

#[test]
fn proptests_own_variables_change_nothing() {
    for rules in ["setsugekka", "mahoujin"] {
        let line = format!("setsugekka test {rules} --cases 200");
        let noisy =
            Folder::new().shell(&format!("PROPTEST_CASES=many PROPTEST_X=1 {line}")).exits(0);
        assert_eq!((noisy.out, noisy.err.clone()), (Folder::new().shell(&line).out, String::new()));
    }
}

#[test]
fn wildcards_are_expanded_where_the_shell_has_not() {
    let folder =
        Folder::with("[新]/a.txt", "甲=0/0/9").and("[新]/b.txt", "乙=0/1/8").and("v.rules", MESSY);
    assert_eq!(items(&folder.json("tournament [新]/*.txt 1/3/5:短刀*2")["standings"]).len(), 3);
    folder.run("fmt --check ?.rules").exits(1).prints("v.rules");
    folder.run("tournament *.csv").exits(2).warns("`*.csv` does not exist");
}

#[test]
fn an_encoding_is_guessed_or_named() {
    let folder = Folder::with("latin.txt", WINDOWS_1252.encode("Grüße aus Köln=0/0/9").0)
        .and("short.txt", EUC_JP.encode("霞=0/0/9").0)
        .and("v.rules", TIDY);
    folder.run("check latin.txt").exits(1).warns("--encoding");
    folder.run("check latin.txt --encoding windows-1252").exits(0).prints("Grüße aus Köln=");
    folder.run("check short.txt --encoding euc-jp --rules v.rules").exits(0).prints("霞=");
    assert!(!folder.run("check short.txt --encoding latin1").exits(0).out.contains('霞'));
    folder.run("check short.txt --encoding klingon").exits(2).warns("shift_jis");
    folder.write("bad.txt", EUC_JP.encode("名前：霞\n心：１\n技：３\n体：５\n術：斬撃").0);
    folder.run("check bad.txt --encoding latin1").exits(1).warns("read as windows-1252");
}
