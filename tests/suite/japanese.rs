//! Japanese as a first language: the manual, `--help`, usage errors and what `init` writes.

use std::fs::read_to_string;

use crate::docs::blocks;
use crate::support::{Folder, files_in, project, run, stem};

/// The code of an example, without what is translated: comments and titles.
fn code(text: &str) -> Vec<String> {
    let bare = |line: &str| match line.split_once('"') {
        Some((head @ ("test " | "property " | "record "), _)) => head.to_owned(),
        _ if line.trim_start().starts_with('#') => String::new(),
        _ => line.split(" # ").next().unwrap().trim_end().replace(" --lang ja", ""),
    };
    text.lines().map(bare).filter(|line| !line.is_empty()).collect()
}

/// Params go by their aliases in the Japanese manual.
fn in_english(example: &str) -> String {
    let folder = Folder::with("v.rules", example.replace("\"setsugekka.rules\"", "\"setsugekka\""));
    folder.run("fmt --spelling en v.rules").exits(0);
    let aliases = [("倍率", "rate"), ("しきい値", "threshold")];
    aliases.iter().fold(folder.read("v.rules"), |text, (alias, name)| text.replace(alias, name))
}

/// Three English words in a row.
fn has_english(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_alphabetic());
    let words: Vec<&str> = line.split(' ').collect();
    !line.contains("setsugekka ") && words.windows(3).any(|run| run.iter().all(is_word))
}

#[test]
fn the_two_manuals_have_the_same_examples() {
    let examples = |path: &str| -> Vec<(String, Vec<String>)> {
        let page = read_to_string(project(path)).unwrap();
        let example = |(kind, body): (&str, &str)| {
            let code = match kind {
                "rules" => code(&in_english(body)),
                "sh" | "sheet" | "scene" => {
                    code(&body.replace(".倍率", ".rate").replace(".消費行動力", ".cost"))
                }
                _ => Vec::new(),
            };
            (kind.to_owned(), code)
        };
        blocks(&page).map(example).collect()
    };
    let pages = files_in("docs/ja");
    assert_eq!(pages.len(), 9);
    for name in pages.iter().map(|page| stem(page)) {
        assert_eq!(
            examples(&format!("docs/ja/{name}.md")),
            examples(&format!("docs/{name}.md")),
            "{name}"
        );
    }
}

#[test]
fn the_japanese_language_page_has_every_word_of_the_english() {
    for name in ["language", "mahoujin", "commands"] {
        let [en, ja] = ["docs", "docs/ja"]
            .map(|folder| read_to_string(project(&format!("{folder}/{name}.md"))).unwrap());
        let prose: String = en.split("```").step_by(2).collect();
        let words = prose.split('`').skip(1).step_by(2).flat_map(|code| code.split([' ', '.']));
        let missing: Vec<&str> = words
            .filter(|word| {
                word.chars().all(|c| c.is_ascii_lowercase() || "_-".contains(c))
                    && !ja.contains(word)
            })
            .collect();
        assert_eq!(missing, [""; 0], "{name}");
    }
}

#[test]
fn init_writes_the_same_rules_in_japanese() {
    let [en, ja] = ["en", "ja"].map(Folder::in_language);
    for folder in [&en, &ja] {
        folder.run("init").exits(0);
    }
    for name in ["setsugekka.rules", "variant.rules"] {
        let text = ja.read(name);
        let [ours, theirs] = [&ja, &en]
            .map(|folder| folder.json(&format!("rulebook --rules {name}"))["fingerprint"].clone());
        assert!(ours == theirs && text.contains("攻撃効果 { 攻撃 技 * 倍率 }"), "{text}");
        let mut comments = text.lines().filter_map(|line| line.split_once('#'));
        assert_eq!(comments.find(|(_, comment)| has_english(comment)), None);
    }
    let report = ja.run("test setsugekka.rules variant.rules --cases 100").exits(0).out;
    assert_eq!(report.lines().find(|line| has_english(line)), None);
}

#[test]
fn every_help_is_in_one_language() {
    let mut pending = vec![String::new()];
    while let Some(name) = pending.pop() {
        let help =
            run(&format!("{name} --help --lang ja")).exits(0).prints("使い方:").prints("例:").out;
        assert_eq!(help.lines().find(|line| has_english(line)), None, "{name}");
        assert!(!run(&format!("{name} --help")).out.contains("ます"), "{name}");
        let commands = help
            .split("コマンド:\n")
            .skip(1)
            .flat_map(|list| list.lines().take_while(|line| !line.is_empty()));
        let commands = commands
            .filter_map(|line| line.split_whitespace().next())
            .filter(|word| *word != "help");
        pending.extend(commands.map(|word| format!("{name} {word}")));
    }
}

#[test]
fn usage_errors_are_in_japanese() {
    let folder = Folder::in_language("ja");
    for (line, message) in [
        ("", "使い方:"),
        ("figth", "「fight」の間違いではありませんか？"),
        ("fight 0/0/9", "<B> の指定が必要です"),
        ("fight a b c", "引数「c」が余分です"),
        ("fight a b --breif", "「--brief」の間違い"),
        ("fight a b --brief --why", "同時に指定できません"),
        ("fight a b --why --why", "一度しか指定できません"),
        ("fight a b --format xml", "指定できるのは text、json、csv、markdown です"),
        ("fight a b --html", "値が必要です"),
        ("test --cases 0", "1以上1000000000以下の整数"),
        ("balance --time すぐ", "0より大きい秒数"),
        ("mahoujin", "使い方:"),
    ] {
        let errors = folder.run(line).exits(2).warns(message).err;
        assert_eq!(errors.lines().find(|line| has_english(line)), None, "{line}");
    }
    folder.run("figth --lang en").exits(2).warns("unrecognized subcommand");
    folder.run("test mahoujin --cases １０ --threads ２").exits(0);
}

#[test]
fn a_property_has_a_title_in_each_language_and_either_removes_it() {
    for title in ["生命力は最大値を超えない", "life never passes its maximum"] {
        let report = Folder::variant(&format!("remove property \"{title}\""))
            .run("test v.rules --cases 1")
            .exits(0)
            .out;
        assert!(!report.contains("life never") && report.contains("a technique is used only"));
    }
}

#[test]
fn a_tab_in_a_sheet_stays_a_space() {
    let folder = Folder::with("s.txt", "名前：朧\n心2 技4 体3\n術：短刀\n設定：月夜\tに立つ\n");
    folder.run("tournament s.txt 0/0/9 --html t.html").exits(0);
    let page = folder.read("t.html");
    assert!(page.contains("月夜") && !page.contains('\u{fffd}'));
}

#[test]
fn a_newcomers_slips_get_their_remedy() {
    for (rule, remedy) in [
        ("amend 斬撃 { after { target.体力 -= 1 } }", "「生命力」と書きます"),
        ("変更 斬撃 { 攻撃効果 { 攻撃3 } }", "「攻撃 3」のように空白"),
        ("変更 斬撃 { 条件 = 体 > 1かつ心 > 1 }", "空白を入れて"),
        ("変更 斬撃 { 追加効果 { 生命力 += 1 } }", "例：自分の生命力"),
        ("変更 斬撃 { 追加効果 { 消費 } }", "術を消すには 消滅"),
        ("変更 腐毒 { ターン終了 { 消費 } }", "「ターン終了時」の間違い"),
        ("amend 斬撃 { cost = 3点 }", "単位を付けません"),
        ("amend 斬撃 { cost = 3 // 減らす\n}", "コメントは「#」"),
        ("amend 斬撃 { after { target.ap =- 1 } }", "「-=」と書きます"),
    ] {
        Folder::variant(rule).run("check v.rules --lang ja").warns(remedy);
    }
    let folder = Folder::variant("").and("s.txt", "雷=1/3/5:雷撃");
    folder.run("check v.rules s.txt --lang ja").exits(1).warns("「--rules ファイル名」");
    folder.run("tournament 0/0/9 0/1/8 v.rules --lang ja").exits(2).warns("「--rules ファイル名」");
}
