//! Rosters written in every layout with chatter between: each is read exactly, or reported.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use setsugekka::{Character, Rules};

use crate::entries::entrants;
use crate::support::{Folder, items, runner};

const NAMES: [&str; 10] =
    ["紅蓮", "霞", "十六夜", "黒鉄", "雪", "月影", "Izayoi", "心太", "花 子", "第2形態"];
const CHATTER: [&str; 14] = [
    "",
    "",
    "よろしくお願いします！\n",
    "今回は本気です\n\n",
    "たろう\n2026/04/01 21:03\n",
    "12 名前：名無しさん 投稿日：2026/04/01(水) 21:03:11\n",
    ">>3 強そう\n",
    "----------\n",
    "はなこ — 今日 21:03\n",
    "締切は 4/20 です\n\n",
    "雪\n2026/04/01 21:03\n",
    "斬撃って強すぎない？\n\n",
    "> 名前：引用\n> 心：9\n\n",
    "がんばるぞ\n",
];
const SHEETS: [&str; 16] = [
    "名前：{name}\n能力値（体/心/技）：{2}/{0}/{1}\n術：{、}\n",
    "名前：{name}\n技・体・心\n{1}/{2}/{0}\n術：{、}\n",
    "名前：{name}\n心：{0}\n技：{1}\n体：{2}\n術：{、}\n",
    "名前：{name}\n心{0} 技{1} 体{2}\n術：\n{lines}\n",
    "【{name}】\n心{0} 技{1} 体{2}\n術：{→}\n",
    "{name}={0}/{1}/{2}:{,}\n",
    "「{name}={0}/{1}/{2}:{,}」\n",
    "心：{0}　技：{1}　体：{2}\n術：{、}\n名前：{name}\n",
    "心{0} 技{1} 体{2}\n術：{、}\n",
    "【名前】{name}\n【PL】たろう\n【心】{0}\n【技】{1}\n【体】{2}\n【術】{、}\n",
    "名前：{name}\n心/技/体：{0}/{1}/{2}\n術：{、}\n設定：\n　流れ者。\n",
    "Name: {name}\nmind {0}  skill {1}  body {2}\nTechniques: {,}\n",
    "名前：{name}\n心{0} 技{1} 体{2}\n術：\n{own}\n",
    "名前：{name} 心：{0} 技：{1} 体：{2} 術：{、}\n",
    "{name} {0}/{1}/{2} {,} でお願いします\n",
    "■名前：{name}\n\n■心：{0}\n\n■技：{1}\n\n■体：{2}\n\n■術：{、}\n",
];
/// Each is a header, a row, and a row that is no entry.
const TABLES: [[&str; 3]; 5] = [
    ["名前,心,技,体,術\n", "{name},{0},{1},{2},\"{,}\"\n", ",,,,\n"],
    [
        "春の大会\n\n体\t技\t心\tキャラ名\t術\t連絡先\n",
        "{2}\t{1}\t{0}\t{name}\t{、}\ta@example.com\n",
        "\n",
    ],
    [
        "| 名前 | ビルド | 備考 |\n|---|---|---|\n",
        "| {name} | {0}/{1}/{2}:{,} | 攻\\|守 |\n",
        "以上です\n",
    ],
    [
        "タイムスタンプ,お名前,キャラクター名,心（0〜9）,技（0〜9）,体（0〜9）,術（上から順に）\n",
        "2026/04/01 21:03,山田,{name},{0},{1},{2},\"{lines}\"\n",
        "\n",
    ],
    ["name;mind;skill;body;techniques;team\n", "{name};{0};{1};{2};{→};\"\n", "締切;;;;;\n"],
];

#[derive(Clone, Debug)]
struct Entry {
    name: &'static str,
    character: Character,
    layout: &'static str,
    chatter: &'static str,
    is_set_apart: bool,
}

impl Entry {
    fn written_as(&self, layout: &str) -> String {
        let mut list: Vec<&str> = self.character.techniques().collect();
        let own: Vec<String> = list.iter().map(|name| format!("・秘剣（{name}）")).collect();
        if list.is_empty() {
            list.push("なし");
        }
        let mut text = layout.replace("{name}", self.name).replace("{own}", &own.join("\n"));
        for (place, stat) in ["心", "技", "体"].into_iter().enumerate() {
            text = text
                .replace(&format!("{{{place}}}"), &self.character.stat(stat).unwrap().to_string());
        }
        let marks = [("{、}", "、"), ("{,}", ","), ("{→}", "→"), ("{lines}", "\n")];
        marks
            .into_iter()
            .fold(text, |text, (mark, between)| text.replace(mark, &list.join(between)))
    }
}

/// What was written, and for each entry what it should read as and its first and last lines.
fn write(entries: &[Entry], table: Option<[&str; 3]>) -> (String, Vec<(String, usize, usize)>) {
    let mut text = table.map_or("", |[header, ..]| header).to_owned();
    let mut expected = Vec::new();
    for entry in entries {
        let first = text.lines().count() + 1;
        let layout = table.map_or(entry.layout, |[_, row, _]| row);
        text += if table.is_some() { "" } else { entry.chatter };
        text += &entry.written_as(layout);
        text += if entry.is_set_apart { table.map_or("\n", |[.., other]| other) } else { "" };
        let build = entry.character.to_string();
        let name = if layout.contains("{name}") { entry.name } else { &build };
        expected.push((format!("{name}={build}"), first, text.lines().count()));
    }
    (text, expected)
}

/// The entry's own lines, a name above that may be its own, or a post below that may be more of it.
fn is_told_of(json: &Value, first: usize, last: usize) -> bool {
    let is_near = |found: &Value| {
        let above = if found["code"] == "ambiguous" { 2 } else { 0 };
        let lines = first.saturating_sub(above)..=last + 2;
        lines.contains(&(found["line"].as_u64().unwrap() as usize))
    };
    items(&json["diagnostics"]).iter().any(is_near)
}

#[test]
fn no_roster_is_silently_different() {
    let characters = Rules::official().unwrap().any_character().unwrap();
    let entry =
        (select(&NAMES), characters, select(&SHEETS), select(&CHATTER), prop::bool::weighted(0.8))
            .prop_map(|(name, character, layout, chatter, is_set_apart)| Entry {
                name,
                character,
                layout,
                chatter,
                is_set_apart,
            });
    let rosters =
        (prop::collection::vec(entry, 1..6), prop::option::weighted(0.25, select(&TABLES)));
    let (written, exact) = (Cell::new(0), Cell::new(0));
    let check = |(mut entries, table): (Vec<Entry>, _)| {
        let mut names = Vec::new();
        entries.retain(|entry| {
            !names.contains(&entry.name) && {
                names.push(entry.name);
                true
            }
        });
        let (text, expected) = write(&entries, table);
        let json = Folder::with("r.txt", &text).run("roster r.txt --format json").json();
        let read = entrants(&json);
        for (entrant, first, last) in &expected {
            written.set(written.get() + 1);
            exact.set(exact.get() + usize::from(read.contains(entrant)));
            prop_assert!(
                read.contains(entrant) || is_told_of(&json, *first, *last),
                "{entrant} is lost from\n{text}\n{read:?}"
            );
        }
        for (entrant, json_of) in read.iter().zip(items(&json["entrants"])) {
            let [first, last] =
                ["line", "last_line"].map(|key| json_of["from"][key].as_u64().unwrap() as usize);
            let is_expected = expected.iter().any(|(expected, ..)| expected == entrant);
            prop_assert!(
                is_expected || is_told_of(&json, first, last),
                "{entrant} was never written in\n{text}"
            );
        }
        Ok(())
    };
    runner(1500, 3).run(&rosters, check).unwrap_or_else(|failure| panic!("{failure}"));
    // Reporting everything would pass the checks above.
    assert!(exact.get() * 100 > written.get() * 85, "{exact:?} of {written:?}");
}
