//! Characters as people save and paste them.

use encoding_rs::{EUC_JP, ISO_2022_JP, SHIFT_JIS};
use setsugekka::Rules;

use crate::support::{Folder, IZAYOI, files_in, found, run, stem};

const SHEET: &str = "名前：十六夜\n心　：２\n技　：４\n体　：３\n術：\n　短刀\n　月\n　短刀\n";

fn read(text: &str) -> Vec<String> {
    let roster = Rules::official()
        .unwrap()
        .parse_roster("sheet", text)
        .unwrap_or_else(|error| panic!("{text}\n{error}"));
    roster.iter().map(|character| format!("{}={character}", character.name())).collect()
}

fn refusal(text: &str) -> (String, usize) {
    let error = Rules::official().unwrap().parse_roster("sheet", text).expect_err(text);
    (error.diagnostics()[0].code().to_owned(), error.diagnostics()[0].line().unwrap())
}

#[test]
fn every_saved_form_is_the_same_character() {
    let rules = Rules::official().unwrap();
    for path in files_in("tests/cases/sheets/same") {
        let [character] = &rules.roster(&path).unwrap()[..] else { panic!("{path:?}") };
        assert_eq!(format!("{}={character}", character.name()), IZAYOI, "{path:?}");
    }
}

#[test]
fn every_bad_sheet_is_refused_for_its_cause() {
    for path in files_in("tests/cases/sheets/bad") {
        let (line, cause) = match stem(&path) {
            "five-slots-of-four" => (9, "5 slots used, 心 2 gives 4; 神術 take 2"),
            "missing-stat" => (1, "has no 技"),
            "misspelt-technique" => (8, "did you mean `短刀`"),
            "negative-stat" => (3, "技 is -1"),
            "points-sum-to-10" => (4, "sum to 10"),
            _ => (5, "心 is given twice"),
        };
        run(&format!("fight '{}' 0/0/9", path.display()))
            .exits(2)
            .warns(cause)
            .warns(&format!(".txt:{line}:"));
    }
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    for text in [
        SHEET.to_owned(),
        SHEET.replace('\n', "\r\n"),
        SHEET.replace('\n', "\r"),
        IZAYOI.to_owned(),
    ] {
        let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
            format!("{bom}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let mut forms: Vec<Vec<u8>> = [SHIFT_JIS, EUC_JP, ISO_2022_JP]
            .map(|encoding| encoding.encode(&text).0.into_owned())
            .into();
        forms.extend([
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ]);
        for bytes in forms {
            Folder::with("s.txt", bytes).run("check s.txt").exits(0).prints(IZAYOI);
        }
    }
    Folder::with("s.txt", b"PK\x03\x04\xff\xfe\xfd\x80")
        .run("fight s.txt 0/0/9")
        .exits(2)
        .warns("error[encoding]");
}

#[test]
fn lists_may_be_written_in_many_ways() {
    let lists = [
        "短刀→月→短刀",
        "\n短刀 ←先制用\n月 ※2枠\n短刀\n\n2024/1/2",
        "短刀 -> 月 => 短刀",
        "短刀・月・短刀",
        "短刀／月／短刀",
        "①短刀 ②月 ③短刀",
        "\n(1) 短刀\n(2) 月\n(3) 短刀",
        "\n１．短刀\n２．月\n３．短刀",
        "\n- dagger\n- Moon\n- DAGGER",
        "「短刀」「月」「短刀」",
        "短刀（忍術）、月（神術）、短刀",
        "\n短刀\n\n月\n\n短刀\n\nよろしくお願いします！",
        "短刀、\n月、短刀。",
        "\n1番目：短刀\n2番目：月\n3番目：短刀",
        "\n　短刀\n　↓\n　月\n　↓\n　短刀",
        "\n* 短刀\n* 月\n* 短刀\n-----\n性別：女",
    ];
    for list in lists {
        assert_eq!(read(&format!("名前：十六夜\n心2 技4 体3\n術：{list}\n")), [IZAYOI], "{list}");
    }
    assert_eq!(
        read("name: X\nmind: 2\nskill: 4\nbody: 3\ntechniques: Magic Bullet, poison-arrow, 短刀×2"),
        ["X=2/4/3:魔弾,毒矢,短刀,短刀"]
    );
    assert_eq!(read("名前：岩\n心：0\n技：0\n体：9\n術：なし"), ["岩=0/0/9:"]);
}

#[test]
fn keys_may_be_written_in_many_ways() {
    let sheets = [
        "■名　前：十六夜\n■心：２点\n■技：４点\n■体：３（生命力９）\n■術：短刀、月、短刀",
        "**名前**: 十六夜\n**心**: 2 / **技**: 4 / **体**: 3\n**術**: 短刀, 月, 短刀",
        "【名前】\n十六夜\n【心】二\n【技】四\n【体】三\n【術】\n短刀\n月\n短刀",
        "名前\t十六夜\n心\t2\n技\t4\n体\t3\n術\t短刀\t月\t短刀",
        "名前＝十六夜\n心/技/体：2/4/3\n術1：短刀\n術2：月\n術3：短刀",
        "参加します！ 名前：十六夜 心：2 技：4 体：3 術：短刀 月 短刀",
        "> 名前：十六夜\n> 心：2\n> 技：4\n> 体：3\n> 術：短刀、月、短刀",
        "名前：十六夜\n設定：無口。\n　心：優しい\n心：2\n技：4\n体：3\n術：短刀、月、短刀",
        "名前,心,技,体,術\n十六夜,2,4,3,短刀,月,短刀",
        "お名前,心,技,体,術2,術1,術3\n十六夜,2,4,3,月,短刀,短刀",
        "名前：十六夜\n2/4/3:短刀,月,短刀",
        "名前：\n心：\n技：\n体：\n術：\n\n名前：十六夜　性別：女\n心2 技4 体3\n術：短刀、月、短刀\n設定：\n宿敵は\n心1 技3 体5",
        "第1回 参加者\n\n名前\t体\t技\t心\t術\t備考\n十六夜\t3\t4\t2\t\"短刀\n月\n短刀\"\t月が好き",
        "| name | mind | skill | body | techniques |\n|---|--:|--:|--:|---|\n| 十六夜 | 2 | 4 | 3 | 短刀、月、短刀 |",
        "名前，心，技，体，術\n十六夜，２，４，３，短刀→月→短刀",
    ];
    for sheet in sheets {
        assert_eq!(read(sheet), [IZAYOI], "{sheet}");
    }
}

#[test]
fn numbers_stand_in_the_order_that_their_key_names_the_stats() {
    let sheets = [
        "名前：十六夜\n体/心/技：3/2/4\n術：短刀、月、短刀",
        "名前：十六夜\n【体・心・技】3/2/4\n術：短刀、月、短刀",
        "名前：十六夜\n能力値（体/心/技）：3/2/4\n術：短刀、月、短刀",
        "名前：十六夜\nビルド（体、心、技）：3/2/4:短刀,月,短刀",
        "名前：十六夜\n体/心/技=3/2/4:短刀,月,短刀",
        "名前：十六夜\n体/心/技\n3/2/4\n術：短刀、月、短刀",
        "name: 十六夜\nBody/Mind/Skill: 3/2/4\ntechniques: 短刀, 月, 短刀",
        "名前,体/心/技,術\n十六夜,3/2/4,短刀、月、短刀",
        "名前,ステータス（体/心/技）,術\n十六夜,3/2/4,短刀、月、短刀",
        "名前,ビルド（体/心/技）\n十六夜,3/2/4:短刀、月、短刀",
    ];
    for sheet in sheets {
        assert_eq!(read(sheet), [IZAYOI], "{sheet}");
    }
    assert_eq!(read("体技心=2/4/3:短刀"), ["体技心=2/4/3:短刀"]);
    let thread = |order: &str| format!("数字は{order}の順でお願いします\n\n甲=3/2/4:短刀\n");
    Folder::with("t.txt", thread("体/心/技")).run("roster t.txt").warns("in another order");
    assert_eq!(
        Folder::with("t.txt", thread("心/技/体")).run("roster t.txt").exits(0).err.as_str(),
        ""
    );
}

#[test]
fn a_heading_that_is_also_a_technique_is_a_name_unless_it_touches_a_list() {
    let thread = |between: &str| {
        format!("名前：甲\n心2 技4 体3\n術：短刀\n{between}【雪】\n心0 技0 体9\n術：なし\n")
    };
    assert_eq!(read(&thread("\n>>3 強そう\n")), read(&thread("\n")));
    assert!(read(&thread("\n"))[1].starts_with("雪="));
    Folder::with("t.txt", thread("")).run("roster t.txt").warns("the name of the next character");
}

#[test]
fn a_name_does_not_replace_a_heading_and_leave_the_next_sheet_nameless() {
    let titled = "【霞】\n心0 技0 体9\n術：なし\n名前：紅蓮\n";
    assert_eq!(read(titled), ["紅蓮=0/0/9:"]);
    assert_eq!(refusal(&format!("{titled}\n心0 技1 体8\n術：なし\n")), ("ambiguous".to_owned(), 4));
}

#[test]
fn the_blank_lines_of_a_double_spaced_sheet_do_not_give_its_name_away() {
    let spaced = "名前：紅蓮\n\n心：0\n\n技：1\n\n体：8\n\n術：なし\n";
    let nameless = "心0 技0 体9\n術：なし\n";
    assert_eq!(read(&format!("【霞】\n{nameless}{spaced}")), ["霞=0/0/9:", "紅蓮=0/1/8:"]);
    assert_eq!(refusal(&format!("{nameless}{spaced}")), ("ambiguous".to_owned(), 3));
}

#[test]
fn a_thread_gives_its_sheets_and_not_its_chatter() {
    let thread = format!(
        "1 名前：主催 投稿日：2024/01/05(金) 20:00:00\n締切は 1/20 です。2024/01/21 に結果を出します\n\n\
         2 名前：名無し 投稿日：2024/01/05(金) 20:10:00\n{SHEET}\nよろしく\n\n\
         3 名前：名無し 投稿日：2024/01/05(金) 20:20:00\n>>2\n> 名前：十六夜\n> 心：２\n心2だと枠が足りなくない？\n岩鉄=1/3/5:猪突,斬撃\n\n\
         4 名前：名無し 投稿日：2024/01/05(金) 20:30:00\n名前：霞\n心4 技3 体2\n術：煙玉→毒矢\n設定：\n　術：独学\n"
    );
    assert_eq!(read(&thread), [IZAYOI, "岩鉄=1/3/5:猪突,斬撃", "霞=4/3/2:煙玉,毒矢"]);
}

#[test]
fn no_technique_is_dropped_and_nothing_is_guessed() {
    let head = "名前：X\n心2 技4 体3\n";
    let cases = [
        ("術：\n短刀\n月\n手裏剣", "unknown-technique", 6),
        ("術：\n・短刀\n\n・ほのおのや", "unknown-technique", 6),
        ("術：\n短刀\n\n短剣", "unknown-technique", 6),
        ("術：短刀\n考え中ですが、こうします。\n月", "ambiguous", 5),
        ("ワザ：短刀、月", "ambiguous", 3),
        ("術：短刀（または斬撃）、月（斬撃）", "ambiguous", 3),
        ("術：短刀 2", "ambiguous", 3),
        ("術：dagger (magic bullet)", "ambiguous", 3),
        ("術：短刀（2本）", "ambiguous", 3),
        ("術：短刀、~~月~~", "ambiguous", 3),
        ("術：短刀\n\n花", "ambiguous", 5),
        ("術：月\n次郎 1/3/5 斬撃", "no-character", 4),
        ("術：短刀(2)、月", "ambiguous", 3),
        ("術：\n2. 月\n1. 短刀", "ambiguous", 5),
        ("術：短刀\n術：月", "duplicate", 4),
        ("術：短刀\n体：4", "duplicate", 4),
    ];
    for (rest, code, line) in cases {
        assert_eq!(refusal(&format!("{head}{rest}")), (code.to_owned(), line), "{rest}");
    }
    assert_eq!(refusal("名前：X\n心：1 2\n技：4\n体：3\n術：月"), ("bad-stat".to_owned(), 2));
    assert_eq!(refusal("名前,心,技,体,術,備考\nX,2,4,3,短刀,月"), ("ambiguous".to_owned(), 2));
    assert_eq!(refusal("2/4/3:短刀\n2/4/x:短刀\n"), ("no-character".to_owned(), 2));
    assert_eq!(refusal("名前,心,技,体,スキル\nX,2,4,3,短刀"), ("ambiguous".to_owned(), 2));
}

#[test]
fn one_of_several_is_picked_by_name() {
    let folder = Folder::with("all.txt", format!("{SHEET}\n霞=4/3/2:煙玉\n壊=9/9/9:\n"));
    assert_eq!(
        folder.json("fight all.txt#霞 all.txt#十六夜")["fighters"][0]["build"],
        "4/3/2:煙玉"
    );
    folder.run("fight all.txt 0/0/9").exits(2).warns("all.txt#十六夜");
    folder.run("fight all.txt#十六 0/0/9").exits(2).warns("did you mean `十六夜`");
    assert_eq!(folder.findings("all.txt"), found(&[("wrong-points", 11)]));
}

#[test]
fn what_parses_as_a_build_is_one() {
    let folder = Folder::with("0/0/9", SHEET);
    let fight = folder.json("fight 0/0/9 ./0/0/9");
    assert_eq!(
        (&fight["fighters"][0]["name"], &fight["fighters"][1]["name"]),
        (&"0/0/9:".into(), &"十六夜".into())
    );
}

#[test]
fn a_totals_row_is_passed_over_but_an_entrant_of_that_name_is_not() {
    let table = "name,mind,skill,body,techniques\nSum,0,0,9,\n岩,0,1,8,\n合計,0,1,17,";
    assert_eq!(read(table), ["Sum=0/0/9:", "岩=0/1/8:"]);
    assert_eq!(Folder::with("t.csv", table).findings("t.csv"), found(&[("unread-line", 4)]));
}
