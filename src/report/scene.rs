//! A scene's log, and who has what left.

use serde_json::{Value, json};

use super::exchange::{Telling, judgement_json, kind_name};
use super::output::Document;
use crate::compile::Compiled;
use crate::ir::CombatRules;
use crate::lang::{Lang, join, say};
use crate::mahoujin::{Happening, Kind, Party, Replay, Role};

fn bracketed<'a>(names: impl Iterator<Item = &'a String>, unnamed: i64, lang: Lang) -> String {
    let rest = (unnamed > 0).then(|| say!(lang, "{unnamed} unnamed", "名前のないもの{unnamed}個"));
    let named: String = names.map(|name| format!("【{name}】")).collect();
    join(
        Some(named).filter(|named| !named.is_empty()).into_iter().chain(rest),
        lang.pick(" and ", "と"),
    )
}

pub(crate) fn document(
    replay: &Replay,
    title: &str,
    compiled: &Compiled,
    rules: &CombatRules,
    lang: Lang,
) -> Document {
    let mut lines = Vec::new();
    for (line, happening) in &replay.happenings {
        let starts_paragraph = matches!(happening, Happening::Note(_) | Happening::Exchange { .. })
            && !lines.is_empty();
        lines.extend(starts_paragraph.then(String::new));
        match happening {
            Happening::Note(text) => lines.push(text.clone()),
            Happening::Exchange { actor, others, exchange, judgement, seed } => {
                let arrow = if others.is_empty() {
                    ""
                } else if exchange.kind == Kind::Attack {
                    " → "
                } else {
                    " ← "
                };
                let kind = kind_name(exchange.kind, lang);
                lines.push(say!(
                    lang,
                    "{kind}: {actor}{arrow}{others} (line {line})",
                    "{kind}：{actor}{arrow}{others}（{line}行目）"
                ));
                lines.extend(
                    Telling { rules, exchange, lang }
                        .lines(judgement, *seed)
                        .iter()
                        .map(|line| format!("  {line}")),
                );
            }
            Happening::Owes { name, more } => lines.push(say!(
                lang,
                "  {name} must stop {more}",
                "  {name}は成功要素を{more}個停止する"
            )),
            Happening::Wounded { name, before, after } => lines.push(say!(
                lang,
                "  {name}: elements {before}→{after}",
                "  {name}の成功要素{before}→{after}"
            )),
            Happening::Died { name } => lines.push(say!(lang, "  {name} dies", "  {name}は死亡")),
            Happening::Stopped { name, named, unnamed, reason, left } => {
                let what = bracketed(named.iter(), *unnamed, lang);
                lines.push(say!(
                    lang,
                    "  {name} stops {what}: {reason} ({left} left)",
                    "  {name}は{what}を停止：{reason}（残り{left}）"
                ));
            }
        }
    }
    let mut document = Document::new(title, &[compiled], lang);
    if !lines.is_empty() {
        document.verbatim(lines);
    }
    document.heading("Who has what left", "残りの成功要素");
    document.bullets(replay.parties.iter().map(|party| standing(party, lang)));
    document
}

fn standing(Party { name, role, .. }: &Party, lang: Lang) -> String {
    let dead = lang.pick("dead", "死亡");
    let text = match role {
        Role::Npcs(npcs) => lang.list(npcs.members.iter().map(|&left| {
            if left == 0 { dead.to_owned() } else { format!("{left}/{}", npcs.total) }
        })),
        Role::Player(player) => {
            let (left, total, owed) = (player.left, player.total, player.owed);
            let working = player
                .named
                .values()
                .filter(|(_, stopped)| stopped.is_none())
                .map(|(name, _)| name);
            let parts = [
                Some(
                    format!("{left}/{total} {}", bracketed(working, player.unnamed, lang))
                        .trim_end()
                        .to_owned(),
                ),
                player.is_dead().then(|| dead.to_owned()),
                (owed > 0)
                    .then(|| say!(lang, "still owes {owed} stops", "あと{owed}個の停止が必要")),
            ];
            join(parts.into_iter().flatten(), lang.pick("; ", "　"))
        }
    };
    format!("{name}{}{text}", lang.pick(": ", "："))
}

pub(crate) fn to_json(replay: &Replay, rules: &CombatRules) -> Value {
    let happening = |(line, happening): &(usize, Happening)| match happening {
        Happening::Note(text) => json!({ "line": line, "type": "note", "text": text }),
        Happening::Exchange { actor, others, exchange, judgement, seed } => {
            json!({
                "line": line,
                "type": exchange.kind.word(),
                "name": actor,
                "against": others,
                "result": judgement_json(judgement, rules, *seed),
            })
        }
        Happening::Owes { name, more } => {
            json!({ "line": line, "type": "owe", "name": name, "elements": more })
        }
        Happening::Wounded { name, before, after } => {
            json!({ "line": line, "type": "wound", "name": name, "before": before, "after": after })
        }
        Happening::Died { name } => json!({ "line": line, "type": "death", "name": name }),
        Happening::Stopped { name, named, unnamed, reason, left } => {
            json!({
                "line": line,
                "type": "stop",
                "name": name,
                "named": named,
                "unnamed": unnamed,
                "reason": reason,
                "left": left,
            })
        }
    };
    let (mut characters, mut npcs) = (Vec::new(), Vec::new());
    for Party { name, role, .. } in &replay.parties {
        match role {
            Role::Npcs(group) => {
                npcs.push(json!({ "name": name, "total": group.total, "left": group.members }))
            }
            Role::Player(player) => {
                let named: Vec<Value> = player
                    .named
                    .values()
                    .map(|(name, stopped)| json!({ "name": name, "stopped": stopped.is_some() }))
                    .collect();
                characters.push(json!({
                    "name": name,
                    "total": player.total,
                    "left": player.left,
                    "owed": player.owed,
                    "dead": player.is_dead(),
                    "named": named,
                }));
            }
        }
    }
    json!({
        "events": replay.happenings.iter().map(happening).collect::<Vec<_>>(),
        "characters": characters,
        "npcs": npcs,
    })
}
