//! Rules that are spelt in Japanese.

use proptest::prop_assert_eq;
use setsugekka::Rules;

use crate::support::variant::variants;
use crate::support::{Folder, expect_on_stderr, files_in, project, run, runner};

fn fingerprint(text: &str) -> String {
    Rules::parse("v", text).unwrap().fingerprint().to_owned()
}

/// In Japanese, and then in English again.
fn respelt(text: &str) -> [String; 2] {
    let folder = Folder::with("v.rules", text);
    ["ja", "en"].map(|spelling| {
        folder.run(&format!("fmt --spelling {spelling} v.rules")).exits(0);
        folder.read("v.rules")
    })
}

#[test]
fn the_two_spellings_mean_the_same() {
    let [japanese, english] = ["japanese", "english"].map(|name| {
        std::fs::read_to_string(project(&format!("tests/cases/forms/{name}.rules"))).unwrap()
    });
    assert_eq!(fingerprint(&japanese), fingerprint(&english));
    let code = |text: &str| text.split_once('\n').unwrap().1.to_owned();
    assert_eq!(
        respelt(&japanese).map(|text| code(&text)),
        respelt(&english).map(|text| code(&text))
    );
}

#[test]
fn every_bundled_file_is_respelt_whole_and_comes_back_as_it_was() {
    expect_on_stderr(&["never-given"]);
    let paths =
        [files_in("rules"), files_in("rules/homebrew"), files_in("tests/cases/language")].concat();
    for path in paths.iter().filter(|path| path.extension().is_some_and(|end| end == "rules")) {
        let original =
            std::fs::read_to_string(path).unwrap().replace("setsugekka.rules\"", "setsugekka\"");
        let [japanese, english] = respelt(&original);
        assert_eq!(fingerprint(&japanese), fingerprint(&original), "{japanese}");
        let folder = Folder::with("ja.rules", &japanese).and("en.rules", &original);
        folder.run("test ja.rules --cases 10").exits(0);
        folder.run("fmt en.rules").exits(0);
        assert_eq!(english.to_lowercase(), folder.read("en.rules").to_lowercase());
        let mut code = japanese.lines().flat_map(|line| line.split(['#', '"']).next());
        assert_eq!(
            code.find(|line| ["self", "expect", "cost ="].iter().any(|word| line.contains(word))),
            None
        );
    }
}

#[test]
fn generated_games_keep_their_meaning_in_either_spelling() {
    let result = runner(40, 11).run(&variants(), |original| {
        let [japanese, english] = respelt(&original);
        prop_assert_eq!(fingerprint(&japanese), fingerprint(&original));
        prop_assert_eq!(fingerprint(&english), fingerprint(&original));
        prop_assert_eq!(japanese.contains("self"), false);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_word_that_a_name_would_hide_is_left_alone() {
    let original = "use \"setsugekka\"\nstatus 生命力\nstatus 相手の盾\nstatus 盾\nparam ターン数 = 2\n\
        amend 斬撃 { after { self.生命力 += self.life + turn + ターン数; opponent.盾 += self.相手の盾 } }";
    let [japanese, _] = respelt(original);
    for line in ["自分の生命力 += 自分のlife + turn + ターン数", "相手.盾 += 自分の相手の盾"]
    {
        assert!(japanese.contains(line), "{japanese}");
    }
}

#[test]
fn a_name_comes_before_the_alias_of_a_built_in_param() {
    let life_after = |lines: &str| {
        let rules =
            Rules::parse("v", &format!("use \"setsugekka\"\namend game {{ turns = 1 }}\n{lines}"))
                .unwrap();
        let [a, b] = ["1/3/5:斬撃", "0/0/9"].map(|build| rules.character(build).unwrap());
        rules.fight(&a, &b).unwrap().lives()[1]
    };
    assert_eq!(life_after("変更 斬撃 { 倍率 = 2 }"), 71);
    assert_eq!(life_after("param 倍率 = 3\namend 斬撃 { attack { deal 倍率 + rate } }"), 77);
    assert_eq!(life_after("param 倍率 = 3\namend 斬撃 { rate = 倍率 }"), 66);
    assert_eq!(life_after("amend 斬撃 { param 倍率 = 4; attack { deal 倍率 + rate } }"), 76);
}

#[test]
fn flags_take_japanese_too() {
    let builds = |condition: &str| {
        Folder::new().json(&format!("counter 0/0/9 --where '{condition}'"))["builds"].clone()
    };
    assert_eq!(builds("心1以下、技が３以上"), builds("心 <= 1 and 技 ≧ 3"));
    run("fight 1/3/5:斬撃 0/0/9 --set 斬撃.倍率=2 --set ゲーム.最大ターン数=1")
        .exits(0)
        .prints("81→71");
    let swept = Folder::new().json("sweep 斬撃.消費行動力=2..3:1 --where 心1以下");
    assert_eq!(swept["points"].as_array().unwrap().len(), 2);
}
