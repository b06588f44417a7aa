//! A roster as clean sheets or CSV, which read back as the same characters.

use std::fmt::Write;

use super::roster::Roster;
use crate::character::Character;
use crate::diagnostic::{Error, problem};
use crate::ir::DuelRules;
use crate::lang::{Lang, join, phrase};
use crate::source::{Source, as_text_cell, excerpt, is_printable};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    Sheets,
    Csv,
}

/// A copy as it is written in a list: `斬撃`, or `蒼天一閃（斬撃）`.
pub(crate) fn with_own_name(name: &str, own: Option<&str>) -> String {
    match own {
        Some(own) if own.chars().all(char::is_alphabetic) => format!("{own}（{name}）"),
        Some(own) if own.contains('」') => format!("『{own}』（{name}）"),
        Some(own) => format!("「{own}」（{name}）"),
        None => name.to_owned(),
    }
}

pub(crate) fn listed(character: &Character, rules: &DuelRules) -> Vec<String> {
    let copies = character.build.list.iter().zip(character.own_names());
    copies
        .map(|(&technique, own)| with_own_name(&rules.techniques[technique].about.name, own))
        .collect()
}

/// Refuses a layout that would not give every character back.
pub(crate) fn written_as(
    layout: Layout,
    characters: &[&Character],
    rules: &DuelRules,
    lang: Lang,
) -> Result<String, Error> {
    let text = match layout {
        Layout::Sheets => {
            join(characters.iter().map(|character| sheet(character, rules, lang)), "\n")
        }
        Layout::Csv => table(characters, rules, lang),
    };
    let read_back = Roster::of_text(&Source::new("", &text), rules)?;
    let is_same = |old: &Character, new: &Character| {
        let words = |notes: &str| notes.split_whitespace().collect::<String>();
        (&old.name, &old.player, &old.build) == (&new.name, &new.player, &new.build)
            && listed(old, rules) == listed(new, rules)
            && words(&old.notes) == words(&new.notes)
    };
    let is_kept = |place: usize| {
        read_back
            .entries
            .get(place)
            .is_some_and(|entry| entry.as_ref().is_ok_and(|new| is_same(characters[place], new)))
    };
    let Some(changed) = (0..characters.len()).find(|&place| !is_kept(place)) else {
        return Ok(text.replace(|c| !is_printable(c) && c != '\n' && c != '\t', "\u{fffd}"));
    };
    let name = excerpt(&characters[changed].name);
    let error = problem!(
        Ambiguous,
        "`{name}` would not read back the same, since its text looks like part of the layout",
        "「{name}」は、書式とまぎらわしい文字を含むため、同じ内容に読み戻せる形では書き出せません"
    )
    .or_at(characters[changed].span.as_ref());
    Err(match layout {
        Layout::Sheets => error.help(phrase!("write the roster as CSV", "CSVで書き出してください")),
        Layout::Csv => error,
    }
    .into())
}

fn sheet(character: &Character, rules: &DuelRules, lang: Lang) -> String {
    let mut text = String::new();
    let colon = lang.pick(": ", "：");
    let mut field = |key: &str, value: &str| {
        _ = writeln!(text, "{}", format!("{key}{colon}{value}").trim_end())
    };
    field(lang.pick("Name", "名前"), &character.name);
    if let Some(player) = &character.player {
        field(lang.pick("Player", "PL"), player);
    }
    for (stat, value) in rules.stats.iter().zip(character.build.stats) {
        field(stat.about.label(lang), &value.to_string());
    }
    let list = lang.list(listed(character, rules));
    field(
        lang.pick("Techniques", "術"),
        if list.is_empty() { lang.pick("none", "なし") } else { &list },
    );
    if !character.notes.is_empty() {
        // Indented, its lines are not taken for keys or builds.
        let indent = lang.pick("  ", "　");
        field(
            lang.pick("Notes", "設定"),
            &join(character.notes.lines().map(|line| format!("\n{indent}{line}")), ""),
        );
    }
    text
}

fn table(characters: &[&Character], rules: &DuelRules, lang: Lang) -> String {
    let has_players = characters.iter().any(|character| character.player.is_some());
    let record = |name: &str, player: &str, stats: Vec<String>, list: &str, notes: &str| {
        let mut record = vec![name.to_owned()];
        record.extend(has_players.then(|| player.to_owned()));
        record.into_iter().chain(stats).chain([list.to_owned(), notes.to_owned()]).map(as_text_cell)
    };
    let [name, player, list, notes] =
        lang.pick(["name", "player", "techniques", "notes"], ["名前", "PL", "術", "設定"]);
    let stats = rules.stats.iter().map(|stat| stat.about.label(lang).to_owned());
    let rows = characters.iter().map(|character| {
        let stats = character.build.stats[..rules.stats.len()].iter().map(u8::to_string);
        let list = lang.list(listed(character, rules));
        let player = character.player.as_deref().unwrap_or_default();
        record(
            character.given_name(rules).unwrap_or_default(),
            player,
            stats.collect(),
            &list,
            &character.notes,
        )
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = std::iter::once(record(name, player, stats.collect(), list, notes))
        .chain(rows)
        .try_for_each(|row| writer.write_record(row));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
