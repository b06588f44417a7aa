//! An event's results as posts, as a page and for Excel.

use setsugekka::Rules;

use crate::support::Folder;
use crate::tournament::random_roster;

#[test]
fn posts_fit_and_hold_every_line_whole() {
    let folder = Folder::with("r.txt", random_roster(&Rules::official().unwrap(), 12).join("\n"));
    for flags in ["--matches", "--groups 3 --matches --lang ja", "--knockout --format markdown"] {
        let whole = folder.run(&format!("tournament r.txt {flags}")).exits(0).out;
        let split = folder.run(&format!("tournament r.txt {flags} --split 700")).exits(0).out;
        let posts: Vec<&str> = split
            .split("--- ")
            .filter_map(|post| Some(post.split_once(" ---\n")?.1.trim_end()))
            .collect();
        assert!(posts.len() > 2 || flags.contains("markdown"));
        assert!(posts.iter().all(|post| post.encode_utf16().count() <= 700));
        let mut lines = split.lines();
        assert!(
            whole
                .lines()
                .filter(|line| !line.is_empty())
                .all(|line| lines.any(|posted| posted == line)),
            "{split}"
        );
    }
    folder.run("tournament r.txt --split 700 --format csv").exits(2);
}

#[test]
fn a_line_too_long_for_a_post_is_cut_and_none_of_it_is_lost() {
    let title = "𠮷".repeat(90);
    let out = Folder::new()
        .run(&format!("tournament 0/0/9 0/1/8 --title {title} --split 51"))
        .exits(0)
        .out;
    assert_eq!(out.matches('𠮷').count(), 90);
    assert!(out.lines().all(|line| line.encode_utf16().count() <= 51));
}

#[test]
fn a_page_has_the_title_the_notes_and_a_log_for_each_match() {
    let folder = Folder::with(
        "r.txt",
        "名前：霞\nPL：はな\n心4 技3 体2\n術：煙玉\n設定：<霧の者>\n\n岩=0/0/9\n砂=0/1/8\n風=0/2/7",
    );
    folder.run("tournament r.txt --groups 2 --title '春 & 夏' --html t.html --logs logs").exits(0);
    let page = folder.read("t.html");
    let (open, hidden) = page.split_once("<details class=\"results\">").unwrap();
    assert!(
        ["<title>春 &#38; 夏", "&#60;霧の者&#62;", "はな"].iter().all(|text| open.contains(text))
    );
    assert!(!open.contains("Champion") && hidden.contains("Champion"));
    assert_eq!(std::fs::read_dir(folder.path("logs")).unwrap().count(), 2 + 3);
}

#[test]
fn only_csv_gets_the_mark() {
    let out =
        |flags: &str| Folder::new().run(&format!("tournament 0/0/9 0/1/8 {flags}")).exits(0).out;
    assert_eq!(out("--format csv --bom"), format!("\u{feff}{}", out("--format csv")));
    assert_eq!(out("--format json --bom"), out("--format json"));
}

#[test]
fn posts_fit_each_site_and_mention_no_one() {
    let names = (0..12).map(|number| format!("@everyone>>{number}番の長い名前🔥=1/3/5:斬撃\n"));
    let folder = crate::support::Folder::with("r.txt", String::from_iter(names));
    let posts = |site: &str| {
        let out =
            folder.run(&format!("tournament r.txt --matches --lang ja --for {site}")).exits(0).out;
        let posts =
            out.split("\n--- ").map(|post| post.split_once('\n').unwrap().1.trim().to_owned());
        let posts = Vec::from_iter(posts);
        assert!(posts.len() > 1, "{out}");
        posts
    };
    for post in posts("discord") {
        assert!(
            post.encode_utf16().count() <= 2000
                && post.starts_with("```\n")
                && post.ends_with("\n```")
        );
        assert!(!post.contains("@everyone"));
    }
    for post in posts("x") {
        let doubled = post.chars().filter(|&c| c >= '\u{2040}').count();
        assert!(post.chars().count() + doubled <= 280 && !post.contains("@e"), "{post}");
    }
    for post in posts("5ch") {
        assert!(encoding_rs::SHIFT_JIS.encode(&post).0.len() <= 2048 && post.lines().count() <= 32);
        assert!(!post.contains(">>"));
    }
}
