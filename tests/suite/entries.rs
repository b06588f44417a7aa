//! Entries as they really arrive, and the `roster` command.

use serde_json::{Value, json};

use crate::support::{Folder, expect_on_stderr, items, project, rows, run, text};

pub(crate) fn entrants(json: &Value) -> Vec<String> {
    let spelt = |entrant: &Value| format!("{}={}", text(&entrant["name"]), text(&entrant["build"]));
    items(&json["entrants"]).iter().map(spelt).collect()
}

fn read(folder: &Folder, arguments: &str) -> Value {
    folder.run(&format!("roster {arguments} --format json")).json()
}

#[test]
fn each_case_is_read_exactly_or_told_of_at_its_line() {
    for row in rows("entries/expected.tsv") {
        let path = project(&format!("tests/cases/entries/{}", row[0]));
        let json = run(&format!("roster '{path}' --format json")).json();
        let doubtful_line = match &*row[0] {
            "build-inside-a-sentence.txt" => 1,
            "next-poster-named-like-a-technique.txt" => 7,
            "correction-in-a-later-post.txt" => 9,
            "spare-column.csv" => 1,
            "formula-with-no-result.xlsx" | "stats-turned-into-a-date.xlsx" => 2,
            "fill-the-rest.txt" | "last-comes-first.txt" | "hidden-row.xlsx" => 3,
            "numbers-over-a-range.txt" | "tick-boxes.txt" | "hosts-example.txt" => 4,
            "two-under-one-number.txt" => 5,
            "crossed-out.txt" | "dropped-in-brackets.txt" | "poster-on-three-lines.txt" => 6,
            _ => 0,
        };
        let is_told =
            items(&json["diagnostics"]).iter().any(|found| found["line"] == doubtful_line);
        assert!(
            row[1] != "tell" && entrants(&json).join(" ") == row[2]
                || row[1].ends_with("tell") && is_told,
            "{json}"
        );
    }
}

#[test]
fn a_nameless_sheet_moves_no_name() {
    let folder = Folder::with(
        "t.txt",
        "心1 技3 体5\n術：斬撃\n\n名前：霞\n心4 技3 体2\n術：煙玉\n\n心2 技4 体3\n術：月\n名前：十六夜\n",
    );
    assert_eq!(
        entrants(&read(&folder, "t.txt")),
        ["1/3/5:斬撃=1/3/5:斬撃", "霞=4/3/2:煙玉", "十六夜=2/4/3:月"]
    );
}

const FORM: &str = "メール,お名前,通り名,PL,心（0〜9）,技,体,術\nada@example.com,山田花子,霞,はな,4,3,2,煙玉\nbob@example.com,鈴木太郎,朧,たろ,1,3,5,蒼天一閃（斬撃）\n";

#[test]
fn a_column_is_chosen_and_the_others_are_never_published() {
    let folder = Folder::with("f.csv", FORM);
    folder.run("roster f.csv").exits(0).warns("--column \"名前=通り名\"");
    folder.run("roster f.csv --column 名前=通名").exits(2).warns("did you mean `通り名`");
    let mut published = String::new();
    for command in [
        "roster",
        "roster --sheets",
        "roster --format json",
        "tournament --format json",
        "tournament --html t.html",
    ] {
        published +=
            &folder.run(&format!("{command} f.csv --column 名前=通り名")).exits(0).prints("霞").out;
    }
    published += &folder.read("t.html");
    assert!(
        published.contains("たろ")
            && !published.contains("example.com")
            && !published.contains("山田")
    );
}

#[test]
fn logs_show_an_owners_name_for_a_copy() {
    let fight = run("fight 紅蓮=1/3/5:蒼天一閃（斬撃）,斬撃 0/0/9 --lang ja").exits(0);
    fight.prints("紅蓮の行動は蒼天一閃（斬撃）").prints("紅蓮の行動は斬撃");
    let json = run("fight 1/3/5:斬撃,烈火（斬撃） 0/0/9 --format json").json();
    assert_eq!(json["fighters"][0]["own_names"], json!([null, "烈火"]));
}

#[test]
fn a_school_or_a_cost_beside_a_technique_is_checked() {
    let findings = |list: &str| {
        Folder::with("s.txt", format!("名前：X\n心1 技3 体5\n術：{list}")).findings("s.txt")
    };
    assert_eq!(findings("斬撃（武術）、渾身（消費6）"), []);
    for wrong in ["斬撃（魔術）", "斬撃（消費9）"] {
        assert_eq!(findings(wrong), [("mismatch".to_owned(), 3)]);
    }
}

#[test]
fn the_latest_entry_is_kept_and_namesakes_are_picked_by_number() {
    expect_on_stderr(&["replaced", "same-name"]);
    let folder = Folder::with("a.txt", "疾風=1/3/5:斬撃\n岩=0/0/9\n疾風=2/4/3:月");
    let json = read(&folder, "a.txt --latest");
    assert_eq!(entrants(&json), ["岩=0/0/9:", "疾風=2/4/3:月"]);
    assert_eq!(
        (&json["replaced"][0]["from"]["line"], &json["replaced"][0]["by"]["line"]),
        (&json!(1), &json!(3))
    );
    folder.run("fight a.txt#疾風 0/0/9").exits(2).warns("`a.txt#疾風#2`");
    for (picked, build) in [("a.txt#疾風#1", "1/3/5:斬撃"), ("a.txt#疾風 --latest", "2/4/3:月")]
    {
        assert_eq!(folder.json(&format!("fight {picked} 0/0/9"))["fighters"][0]["build"], build);
    }
}

#[test]
fn a_file_that_is_also_in_a_folder_counts_once_in_either_order() {
    let folder = Folder::with("in/a.txt", "甲=0/0/9").and("in/b.txt", "乙=0/1/8");
    for arguments in ["in in/a.txt", "in/a.txt in"] {
        assert_eq!(entrants(&read(&folder, arguments)).len(), 2);
    }
}

#[test]
fn a_clean_roster_reads_back_and_replaces_nothing() {
    expect_on_stderr(&["unread-line"]);
    let folder = Folder::with("f.csv", FORM)
        .and("g.txt", "名前：=1+1\n心0 技0 体9\n術：なし\n設定：\n　心：無\n　1/3/5");
    let whole = |json: Value| {
        let without_place = |entrant: &Value| {
            ["name", "player", "build", "own_names", "notes"].map(|key| entrant[key].clone())
        };
        items(&json["entrants"]).iter().map(without_place).collect::<Vec<_>>()
    };
    for name in ["clean.csv", "clean.txt"] {
        folder.run(&format!("roster f.csv g.txt --bom --out {name}")).exits(0);
        assert_eq!(whole(read(&folder, name)), whole(read(&folder, "f.csv g.txt")));
        folder.run(&format!("roster g.txt --out {name}")).exits(2).warns("exists already");
    }
    assert!(folder.read("clean.csv").starts_with("\u{feff}name,player,"));
}

#[test]
fn errors_name_the_entrant_and_keep_a_clean_roster_from_being_written() {
    expect_on_stderr(&["wrong-points"]);
    let folder = Folder::with("t.txt", "甲=0/0/9\n名前：乙\n心1 技3 体6\n術：斬撃");
    folder.run("roster t.txt").exits(1).warns("乙: the stats").prints("Left out");
    assert_eq!(folder.run("roster t.txt --format csv").exits(2).out, "");
    folder.run("roster t.txt --format csv --skip-invalid").exits(0).prints("甲,0,0,9");
    folder.run("roster missing.txt").exits(2);
}

#[test]
fn every_kind_of_workbook_gives_the_same_roster() {
    for name in ["saved.xlsx", "saved.ods"] {
        let json = run(&format!(
            "roster '{}' --format json",
            project(&format!("tests/cases/workbooks/{name}"))
        ))
        .exits(0)
        .json();
        assert_eq!(entrants(&json), ["霞=4/3/2:煙玉,毒矢", "007=2/4/3:短刀,月"], "{name}");
        assert_eq!(json["entrants"][0]["notes"], "一行目\n\"二行目\"");
        assert_eq!(json["entrants"][1]["from"]["line"], 5);
    }
    for name in ["vast.xlsx", "vast.ods"] {
        run(&format!("roster '{}'", project(&format!("tests/cases/workbooks/{name}"))))
            .exits(1)
            .warns("counts as unpacked");
    }
}

#[test]
fn whatever_could_change_a_list_is_told_of() {
    let sheet = |list: &str| format!("名前：甲\n心2 技4 体3\n{list}\n");
    for (name, contents, message) in [
        ("a.txt", sheet("術1：短刀　術3：毒矢\n術2：斬撃　術4：魔弾"), "numbers and the order"),
        ("a.txt", sheet("術②：短刀\n術①：毒矢"), "numbers and the order"),
        ("a.txt", sheet("術：短刀（2番目）、毒矢（1番目）"), "changes neither"),
        ("a.txt", sheet("術：短刀、毒矢（やっぱりなし）"), "changes neither"),
        ("a.txt", sheet("術1：短刀（得意技）　術2：毒矢"), "changes neither"),
        (
            "a.csv",
            "名前,心,技,体,術 [短刀],術 [月]\n甲,2,4,3,1番目,2番目".into(),
            "a column for each",
        ),
        ("a.csv", "名前,心,技,体,術1,個数\n甲,2,4,3,短刀,2".into(), "counts once"),
    ] {
        let folder = Folder::with(name, contents);
        folder.run(&format!("roster {name}")).warns(message);
        folder.run(&format!("roster {name} --deny-warnings")).exits(1);
    }
    let plain = Folder::with("a.txt", sheet("術1：短刀　術2：毒矢"));
    plain.run("roster a.txt --deny-warnings").exits(0);
    assert_eq!(read(&plain, "a.txt")["diagnostics"], json!([]));
}

#[test]
fn a_stray_mark_or_remark_on_one_item_is_always_told_of() {
    let layouts = [("", "\n"), ("・", "\n"), ("○", " "), ("", "、"), ("", "→"), ("- ", "\n")];
    let strays = [
        ("×", ""),
        ("★", ""),
        ("□", ""),
        ("", "（ボツ）"),
        ("", "（残り全部）"),
        ("", " ※仮"),
        ("", "×"),
        ("", "■"),
    ];
    let sheet = |(bullet, joint): (&str, &str), stray: Option<(usize, (&str, &str))>| {
        let item = |(place, name): (usize, &&str)| {
            let (before, after) =
                stray.filter(|(at, _)| *at == place).map_or(("", ""), |(_, marks)| marks);
            format!("{bullet}{before}{name}{after}")
        };
        let list =
            Vec::from_iter(["煙玉", "毒矢", "魔弾"].iter().enumerate().map(item)).join(joint);
        read(&Folder::with("t.txt", format!("名前：霞\n心4 技3 体2\n術：\n{list}\n")), "t.txt")
    };
    for layout in layouts {
        let clean = sheet(layout, None);
        assert_eq!(clean["diagnostics"], json!([]), "{layout:?}");
        for (place, stray) in (0..3).flat_map(|place| strays.map(|stray| (place, stray))) {
            let found = sheet(layout, Some((place, stray)));
            let is_the_lines_bullet = (place, layout.0) == (0, "") && layout.1 != "\n";
            if is_the_lines_bullet && ["★", "□"].contains(&stray.0) {
                assert_eq!(entrants(&found), entrants(&clean));
            } else {
                assert_ne!(found["diagnostics"], json!([]), "{layout:?} {place} {stray:?}");
            }
        }
    }
}

#[test]
fn spoilers_are_read_and_a_slip_in_brackets_is_the_one_blamed() {
    let hidden = Folder::with("t.txt", "名前：||霞||\n||心4 技3 体2||\n||術：煙玉、毒矢||\n");
    assert_eq!(entrants(&hidden.json("roster t.txt")), ["霞=4/3/2:煙玉,毒矢"]);
    let slip = read(&Folder::with("t.txt", "名前：霞\n心4 技3 体2\n術：影縫い（短力）\n"), "t.txt");
    assert!(text(&slip["diagnostics"][0]["message"]).contains("`短力`"), "{slip}");
}
