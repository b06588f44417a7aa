//! A metagame in words, before its tables.

use super::battle::agent_name;
use super::formula::{build_cell, stats_line};
use super::output::{Document, Opens, Table, builds, figure, percent, result, signed, words};
use crate::analysis::{Archetype, Landscape, Metagame, Partnership, StandIn, WayOfWinning};
use crate::ir::DuelRules;
use crate::lang::{Lang, join, say};

pub(super) fn way_of_winning(way: &WayOfWinning, rules: &DuelRules, lang: Lang) -> String {
    let name = |agent| agent_name(agent, rules, lang);
    let turn = way.mean_turn.round();
    let weapons = join(way.weapons.iter().copied().map(name), lang.pick(" and ", "と"));
    let shield =
        way.shield.map(name).map(|by| say!(lang, "holds off attacks with {by}", "{by}でしのぎ"));
    let cure = way.cure.map(name).map(|by| say!(lang, "heals with {by}", "{by}で回復し"));
    let finish = match (way.knockouts >= 0.5, weapons.is_empty()) {
        (true, false) => say!(
            lang,
            "knocks out with {weapons}, in about turn {turn}",
            "{weapons}で{turn}ターン目ごろに倒す"
        ),
        (true, true) => say!(
            lang,
            "lets the opponent fall, in about turn {turn}",
            "{turn}ターン目ごろに相手が倒れるのを待つ"
        ),
        (false, false) => say!(
            lang,
            "wears down with {weapons}, and is judged the winner",
            "{weapons}で削って判定で勝つ"
        ),
        (false, true) => {
            say!(lang, "lasts to the end, and is judged the winner", "最後まで耐えて判定で勝つ")
        }
    };
    lang.list(shield.into_iter().chain(cure).chain([finish]))
}

/// Each by its key techniques, and by its stats too where those do not tell two apart.
pub(super) fn names(
    archetypes: &[Archetype],
    metagame: &Metagame,
    rules: &DuelRules,
    lang: Lang,
) -> Vec<String> {
    let name = |archetype: &Archetype| {
        let keys = archetype.keys.iter().map(|&key| rules.techniques[key].about.label(lang));
        let name = match join(keys, lang.pick(" + ", "＋")) {
            keys if keys.is_empty() => say!(lang, "no techniques", "術なし"),
            keys => keys,
        };
        let has_same_keys = |other: &&Archetype| {
            other.keys.len() == archetype.keys.len()
                && other.keys.iter().all(|key| archetype.keys.contains(key))
        };
        if archetypes.iter().filter(has_same_keys).count() == 1 {
            return name;
        }
        let stats = stats_line(&metagame.mix[archetype.typical].build.stats, rules, lang);
        say!(lang, "{name} ({stats})", "{name}（{stats}）")
    };
    archetypes.iter().map(name).collect()
}

pub(super) fn tell(
    landscape: &Landscape,
    metagame: &Metagame,
    rules: &DuelRules,
    document: &mut Document<'_>,
) {
    let lang = document.lang;
    let Landscape { archetypes, partnerships, stand_ins } = landscape;
    let names = names(archetypes, metagame, rules, lang);
    let numbered = || {
        archetypes
            .iter()
            .zip(&names)
            .zip(1..)
            .map(|((each, name), number): (_, u32)| (each, format!("{number}. {name}")))
    };

    document.heading("The kinds of build", "ビルドの型");
    let row = |(archetype, name): (&Archetype, String)| {
        let way = archetype.way.as_ref().map(|way| way_of_winning(way, rules, lang));
        let typical = build_cell(&metagame.mix[archetype.typical].core, rules, lang);
        vec![
            words(name),
            figure(percent(archetype.weight)),
            typical,
            builds(way.unwrap_or_default(), Opens::Nothing),
        ]
    };
    let headers = [
        ("kind", "型"),
        ("weight", "比率"),
        ("typical build", "代表的なビルド"),
        ("how it wins", "勝ち方"),
    ];
    document.table(Table { is_wordy: true, ..Table::new(lang, &headers, numbered().map(row)) });

    if archetypes.len() > 1 {
        document.heading(
            "Which beats which (the row's result)",
            "型どうしの相性（行の側から見た結果）",
        );
        let row = |(archetype, name): (&Archetype, String)| {
            let cells = archetype.clashes.iter().map(|clash| {
                let pair = clash.example.map(|member| metagame.mix[member].build.spell(rules));
                result(clash.favour(), pair, lang)
            });
            Vec::from_iter([words(name)].into_iter().chain(cells))
        };
        let mut table = Table::new(lang, &[("kind", "型")], numbered().map(row));
        table.headers.extend((1..=archetypes.len()).map(|number| number.to_string()));
        document.table(table);
        document.paragraph(lang.pick(
            "W mostly wins, L mostly loses, and D is about even.",
            "○は有利、×は不利、△はほぼ互角です。",
        ));
    }
    if !partnerships.is_empty() {
        document.heading("Strong only together", "組み合わせて強い術");
        document.bullets(partnerships.iter().map(|pair| partnership(pair, rules, lang)));
    }
    if !stand_ins.is_empty() {
        document.heading("Played in place of the unplayed", "使われない術と、その代わりの術");
        document.bullets(stand_ins.iter().map(|&StandIn { unplayed, played, scores, .. }| {
            let [unplayed, played] = [unplayed, played].map(|id| rules.techniques[id].about.label(lang));
            let [before, after] = scores.map(signed);
            if before == after {
                return say!(lang, "{unplayed} gives way to {played}: its best build scores {before}, and as much with {played} in its place.", "{unplayed}の代わりは{played}：{unplayed}を使う最善のビルドは成績{before}で、{played}に替えても変わりません。");
            }
            say!(lang, "{unplayed} gives way to {played}: its best build scores {before}, and {after} with {played} in its place.", "{unplayed}の代わりは{played}：{unplayed}を使う最善のビルドは成績{before}で、{played}に替えると{after}になります。")
        }));
    }
}

fn partnership(pair: &Partnership, rules: &DuelRules, lang: Lang) -> String {
    let names @ [a, b] = pair.techniques.map(|id| rules.techniques[id].about.label(lang));
    let (weight, [a_alone, b_alone]) = (percent(pair.weight), pair.alone);
    let mut text = say!(
        lang,
        "{a} and {b} need each other ({weight} of the mix). Its builds break even with both, and score {a_alone:.2} without {b} and {b_alone:.2} without {a}.",
        "{a}と{b}（全体の{weight}）：両方あれば互角のビルドが、{b}を抜くと成績{a_alone:.2}、{a}を抜くと{b_alone:.2}に落ちます。"
    );
    for side in (0..2).filter(|&side| pair.is_idle_alone[side]) {
        let (idle, missing) = (names[side], names[1 - side]);
        text += &say!(
            lang,
            " Without {missing}, {idle} is hardly ever used.",
            "{missing}がないと、{idle}はほとんど発動しません。"
        );
    }
    text
}
