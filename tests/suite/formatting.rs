//! `setsugekka fmt`.

use crate::support::{Folder, snapshot};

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
