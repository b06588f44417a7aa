//! The short log: a line an action.

use super::story::Story;
use crate::battle::Event;
use crate::interpret::{Cause, Effect, Outcome, Seat};
use crate::lang::say;
use crate::report::formula::field_name;
use crate::report::output::padded;
use crate::source::width;
use crate::vocabulary::{Hook, Quantity};
use crate::vocabulary::{Signal, Spelt, Verb};

/// A technique that was paid for, or a status that fired between actions.
struct Row {
    turn: i32,
    seat: Seat,
    what: String,
    results: Vec<String>,
    lives: [i32; 2],
}

impl Story<'_> {
    pub(crate) fn brief(&self) -> Vec<String> {
        let mut rows = Vec::<Row>::new();
        let mut settled = 0;
        // The row of each seat's action this round, and the seat whose action is running.
        let mut actions = [None; 2];
        let mut acting = None;
        let mut chosen = [0; 2];
        for (turn, event) in &self.log.events {
            let row =
                |seat, what| Row { turn: *turn, seat, what, results: Vec::new(), lives: [0; 2] };
            match event {
                Event::Chose { seat, copy, .. } => chosen[*seat] = *copy,
                Event::Paid { seat, technique, .. } => {
                    (actions[*seat], acting) = (Some(rows.len()), Some(*seat));
                    rows.push(row(*seat, self.copy(*seat, chosen[*seat], *technique)));
                }
                Event::Activated { seat, .. } => acting = Some(*seat),
                Event::Ordered { first: Some(Seat::B), .. } => {
                    if let [Some(a), Some(b)] = actions {
                        rows.swap(a, b);
                        actions.swap(0, 1);
                    }
                }
                Event::Refreshed { seat } => {
                    let result = Verb::Refresh.entry().label(self.lang).to_owned();
                    actions[*seat]
                        .into_iter()
                        .for_each(|action| rows[action].results.push(result.clone()));
                }
                Event::State(states) => {
                    rows[settled..]
                        .iter_mut()
                        .for_each(|row| row.lives = states.each_ref().map(|state| state.life));
                    (settled, actions, acting) = (rows.len(), [None; 2], None);
                }
                Event::Effect(effect) => {
                    if matches!(
                        effect.cause,
                        Cause::Technique(..) | Cause::Status(_, Hook::Aim | Hook::Activated)
                    ) {
                        acting = Some(effect.by);
                    }
                    let Some(result) = self.result(effect) else { continue };
                    let source = self.named_source(effect).unwrap_or_default();
                    match acting.and_then(|seat| actions[seat]) {
                        Some(action) if source.is_empty() => rows[action].results.push(result),
                        Some(action) => rows[action].results.push(say!(
                            self.lang,
                            "{source} {result}",
                            "{source}で{result}"
                        )),
                        None => rows.push(Row { results: vec![result], ..row(effect.by, source) }),
                    }
                }
                _ => {}
            }
        }
        rows[settled..]
            .iter_mut()
            .for_each(|row| row.lives = self.log.end.each_ref().map(|state| state.life));
        let cells: Vec<[String; 4]> = rows
            .iter()
            .map(|row| {
                let turn = row.turn;
                let [a, b] = row.lives;
                [
                    say!(self.lang, "T{turn}", "{turn}ターン"),
                    self.names[row.seat].clone(),
                    row.what.clone(),
                    say!(self.lang, "life {a}:{b}", "生命力{a}:{b}"),
                ]
            })
            .collect();
        let widths = [0, 1, 2, 3]
            .map(|column| cells.iter().map(|row| width(&row[column])).max().unwrap_or(0) + 2);
        let lines = cells.iter().zip(&rows).map(|(cells, row)| {
            cells
                .iter()
                .zip(widths)
                .map(|(cell, columns)| padded(cell, columns))
                .collect::<String>()
                + &self.lang.list(&row.results)
        });
        lines.chain([self.verdict()]).collect()
    }

    fn result(&self, effect: &Effect) -> Option<String> {
        let lang = self.lang;
        Some(match effect.outcome {
            _ if self.leaves_out(effect) => return None,
            Outcome::Performed(technique) => {
                let what = self.rules.techniques[technique].about.label(lang);
                say!(lang, "performs {what}", "{what}を発動")
            }
            Outcome::Landed { target, before, after, .. } => {
                let who = &self.names[target];
                let landed = before - after;
                say!(lang, "{landed} damage to {who}", "{who}に{landed}ダメージ")
            }
            Outcome::Changed { seat, field, before, after, .. } => {
                let who = &self.names[seat];
                let what = field_name(field, self.rules, lang);
                let change = i64::from(after) - i64::from(before);
                match change {
                    0 => say!(lang, "{who}'s {what} unchanged", "{who}の{what}は変わらず"),
                    _ => say!(lang, "{who}'s {what} {change:+}", "{who}の{what}{change:+}"),
                }
            }
            Outcome::Adjusted { quantity: Quantity::Damage, before, after, .. }
                if before != after =>
            {
                let before = before.approximate();
                let after = after.approximate();
                say!(lang, "damage {before}→{after}", "ダメージ{before}→{after}")
            }
            Outcome::Signalled(signal) if signal != Signal::Skip => {
                signal.entry().label(lang).to_owned()
            }
            Outcome::Expired { before, after, .. } => {
                let gone = before - after;
                say!(lang, "{gone} run out", "持続切れ（{gone}）")
            }
            Outcome::Vanished(_) => Verb::Vanish.entry().label(lang).to_owned(),
            _ => return None,
        })
    }
}
