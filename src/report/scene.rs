//! A scene's log, and who has what left.

use serde_json::{Value, json};

use super::Report;
use super::exchange::{ExchangeStory, judgement_json, kind_name};
use super::output::json::stamped;
use super::output::{Document, Lazy, Part};
use crate::compile::Compiled;
use crate::ir::CombatRules;
use crate::lang::{Lang, join, say};
use crate::mahoujin::{ExchangeKind, Happening, Party, Role, Scene};
use serde::Serialize;
use std::sync::Arc;

pub(crate) struct SceneReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) scene: Scene,
}

#[derive(Serialize)]
struct SceneJson<'a> {
    events: Lazy<'a, Value>,
    characters: Lazy<'a, Value>,
    npcs: Lazy<'a, Value>,
}

impl SceneReport {
    pub(crate) fn parties(&self, wants_npcs: bool) -> Lazy<'_, Value> {
        Lazy::new(move || {
            let is_wanted = move |party: &&Party| matches!(party.role, Role::Npcs(_)) == wants_npcs;
            self.scene.parties.iter().filter(is_wanted).map(party_json)
        })
    }

    pub(crate) fn log(&self, lang: Lang) -> Lazy<'_, String> {
        let scene = &self.scene;
        Lazy::new(move || {
            let all = scene
                .happenings()
                .flat_map(move |(line, happening)| told(line, &happening, &scene.rules, lang));
            all.skip_while(String::is_empty)
        })
    }
}

impl Report for SceneReport {
    fn json(&self) -> impl Serialize {
        let scene = &self.scene;
        let event = |(line, happening)| happening_json(line, &happening, &scene.rules);
        let events = Lazy::new(move || scene.happenings().map(event));
        stamped(
            &self.compiled,
            SceneJson { events, characters: self.parties(false), npcs: self.parties(true) },
        )
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let scene = &self.scene;
        let mut document = Document::new(lang.pick("Scene", "シーン"), &[&self.compiled], lang);
        if self.log(lang).iter().next().is_some() {
            document.verbatim(self.log(lang));
        }
        document.heading("Who has what left", "残りの成功要素");
        let standings = move || scene.parties.iter().map(move |party| standing(party, lang));
        document.parts.push(Part::Bullets(Lazy::new(standings)));
        document
    }
}

fn bracketed<'a>(names: impl Iterator<Item = &'a String>, unnamed: i64, lang: Lang) -> String {
    let rest = (unnamed > 0).then(|| say!(lang, "{unnamed} unnamed", "名前のないもの{unnamed}個"));
    let named: String = names.map(|name| format!("【{name}】")).collect();
    join(
        Some(named).filter(|named| !named.is_empty()).into_iter().chain(rest),
        lang.pick(" and ", "と"),
    )
}

/// A note or an exchange starts a paragraph.
fn told(line: usize, happening: &Happening, rules: &CombatRules, lang: Lang) -> Vec<String> {
    vec![match happening {
        Happening::Note(text) => return vec![String::new(), text.clone()],
        Happening::Exchange { actor, others, exchange, judgement, seed } => {
            let arrow = match exchange.kind {
                _ if others.is_empty() => "",
                ExchangeKind::Attack => " → ",
                ExchangeKind::Defend | ExchangeKind::Hazard => " ← ",
            };
            let kind = kind_name(exchange.kind, lang);
            let head = say!(
                lang,
                "{kind}: {actor}{arrow}{others} (line {line})",
                "{kind}：{actor}{arrow}{others}（{line}行目）"
            );
            let working = ExchangeStory { rules, exchange, lang }.lines(judgement, *seed);
            return [String::new(), head]
                .into_iter()
                .chain(working.iter().map(|line| format!("  {line}")))
                .collect();
        }
        Happening::Owes { name, more } => {
            say!(lang, "  {name} must stop {more}", "  {name}は成功要素を{more}個停止する")
        }
        Happening::Wounded { name, before, after } => {
            say!(lang, "  {name}: elements {before}→{after}", "  {name}の成功要素{before}→{after}")
        }
        Happening::Died { name } => say!(lang, "  {name} dies", "  {name}は死亡"),
        Happening::Stopped { name, named, unnamed, reason, left } => {
            let what = bracketed(named.iter(), *unnamed, lang);
            say!(
                lang,
                "  {name} stops {what}: {reason} ({left} left)",
                "  {name}は{what}を停止：{reason}（残り{left}）"
            )
        }
    }]
}

fn standing(Party { name, role, .. }: &Party, lang: Lang) -> String {
    let dead = lang.pick("dead", "死亡");
    let text = match role {
        Role::Npcs(npcs) => lang.list(npcs.members.iter().map(|&left| {
            if left == 0 { dead.to_owned() } else { format!("{left}/{}", npcs.total) }
        })),
        Role::Player(player) => {
            let left = player.left;
            let total = player.total;
            let owed = player.owed;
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

fn happening_json(line: usize, happening: &Happening, rules: &CombatRules) -> Value {
    match happening {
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
    }
}

fn party_json(Party { name, role, .. }: &Party) -> Value {
    match role {
        Role::Npcs(group) => json!({ "name": name, "total": group.total, "left": group.members }),
        Role::Player(player) => {
            let element = |(name, stopped): &(String, Option<_>)| json!({ "name": name, "stopped": stopped.is_some() });
            json!({
                "name": name,
                "total": player.total,
                "left": player.left,
                "owed": player.owed,
                "dead": player.is_dead(),
                "named": player.named.values().map(element).collect::<Value>(),
            })
        }
    }
}
