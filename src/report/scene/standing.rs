//! What each party of a scene has left.

use crate::lang::{Lang, join, say};
use crate::mahoujin::{Member, Npcs, Party, Player, Role};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Counts,
    Names,
}

pub(super) fn bracketed<'a>(
    names: impl IntoIterator<Item = &'a String>,
    unnamed: i64,
    lang: Lang,
) -> String {
    let named: String = names.into_iter().map(|name| format!("【{name}】")).collect();
    match (named.is_empty(), unnamed) {
        (_, 0) => named,
        (true, _) => say!(lang, "{unnamed} unnamed", "成功要素{unnamed}個"),
        (false, _) => say!(lang, "{named} and {unnamed} unnamed", "{named}ほか{unnamed}個"),
    }
}

pub(super) fn told(Party { name, role, .. }: &Party, detail: Detail, lang: Lang) -> String {
    let text = match role {
        Role::Npcs(npcs) => group(name, npcs, lang),
        Role::Player(player) => character(player, detail, lang),
    };
    say!(lang, "{name}: {text}", "{name}：{text}")
}

fn character(player: &Player, detail: Detail, lang: Lang) -> String {
    let Player { left, total, owed, .. } = player;
    if player.is_dead() {
        return say!(lang, "dead", "死亡");
    }
    let working = player.named.values().filter(|(_, stop)| stop.is_none()).map(|(name, _)| name);
    let mut count = format!("{left}/{total}");
    if detail == Detail::Names && player.left > player.unnamed {
        count = format!("{count} {}", bracketed(working, player.unnamed, lang));
    }
    let parts = [
        Some(count),
        player.is_absent.then(|| say!(lang, "has left", "退場")),
        (*owed > 0).then(|| match owed {
            1 => say!(lang, "still owes 1 stop", "あと1個の停止が必要"),
            _ => say!(lang, "still owes {owed} stops", "あと{owed}個の停止が必要"),
        }),
    ];
    join(parts.into_iter().flatten(), lang.pick("; ", "　"))
}

/// Neighbours in the same state are told together.
pub(super) fn group(name: &str, npcs: &Npcs, lang: Lang) -> String {
    let total = npcs.total;
    let state = |Member { left, is_absent }| match left {
        0 => say!(lang, "dead", "死亡"),
        _ if is_absent => say!(lang, "{left}/{total}, has left", "{left}/{total}で退場"),
        _ => format!("{left}/{total}"),
    };
    let mut runs: Vec<(usize, usize, Member)> = Vec::new();
    for (number, member) in (1..).zip(npcs.members()) {
        match runs.last_mut().filter(|(.., alike)| *alike == member) {
            Some((_, last, _)) => *last = number,
            None => runs.push((number, number, member)),
        }
    }
    let run = |&(first, last, member): &(usize, usize, Member)| {
        let state = state(member);
        match (runs.len(), first == last) {
            (1, true) => state,
            (1, false) => say!(lang, "all {last} {state}", "{last}人とも{state}"),
            (_, true) => say!(lang, "{name}{first} {state}", "{name}{first}は{state}"),
            (_, false) => {
                say!(lang, "{name}{first}–{last} {state}", "{name}{first}〜{last}は{state}")
            }
        }
    };
    join(runs.iter().map(run), lang.pick("; ", "、"))
}
