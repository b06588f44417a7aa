//! The full log: the rulebook's phases, with the working for every figure.

use std::collections::VecDeque;
use std::rc::Rc;

use super::story::Story;
use crate::battle::{Event, Obstacle};
use crate::interpret::{Cause, Effect, Outcome, Seat, Working};
use crate::ir::{Change, Field, TechniqueId};
use crate::lang::{Lang, say};
use crate::number::Number;
use crate::report::formula::{Term, field_name, sign, status_name};
use crate::report::output::padded;
use crate::source::width;
use crate::vocabulary::Spelt;
use crate::vocabulary::{Hook, Quantity};

pub(crate) struct LogLine {
    /// The index of the event that it tells of.
    pub(crate) event: usize,
    pub(crate) text: String,
    /// The text without its phase label.
    pub(crate) bare: String,
    pub(crate) is_state: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    ActionPoints,
    Actor,
    Choice,
    Payment,
    Activation,
    Verdict,
}

impl Phase {
    fn label(self, lang: Lang) -> String {
        let en = ["Action points:", "Actor:", "Choice:", "Payment:", "Activation:", "Verdict:"];
        let ja = [
            "行動力フェイズ：",
            "行動者決定フェイズ：",
            "行動内容決定フェイズ：",
            "術使用フェイズ：",
            "術発動フェイズ：",
            "勝敗判定フェイズ：",
        ];
        lang.pick(padded(en[self as usize], 15), ja[self as usize].to_owned())
    }
}

struct Narrator<'s> {
    story: Rc<Story<'s>>,
    /// Those not yet given out. The next event may still add to the last.
    lines: VecDeque<LogLine>,
    event: usize,
    phase: Phase,
    is_labelled: bool,
    /// Whether two techniques are activating at once, so that each line must say whose it is.
    is_simultaneous: bool,
    /// The copy that each fighter chose last.
    chosen: [u8; 2],
    /// The sum for the hit in flight.
    hit: Option<Term>,
    /// What `consider` hooks have done about the copy being looked at.
    considered: Vec<String>,
    /// Whose code the last line told of.
    last_cause: Option<(Seat, Cause)>,
}

impl<'s> Story<'s> {
    pub(crate) fn lines(self, with_reasons: bool) -> impl Iterator<Item = LogLine> + 's {
        let mut events = self.log.events.iter().enumerate();
        let mut narrator = Narrator {
            story: Rc::new(self),
            lines: VecDeque::new(),
            event: 0,
            phase: Phase::ActionPoints,
            is_labelled: false,
            is_simultaneous: false,
            chosen: [0; 2],
            hit: None,
            considered: Vec::new(),
            last_cause: None,
        };
        std::iter::from_fn(move || {
            while narrator.lines.len() < 2
                && let Some((index, (turn, event))) = events.next()
            {
                narrator.event = index;
                narrator.tell(*turn, event, with_reasons);
            }
            narrator.lines.pop_front()
        })
    }
}

impl Narrator<'_> {
    fn plain(&mut self, text: String, is_state: bool) {
        self.lines.push_back(LogLine { event: self.event, bare: text.clone(), text, is_state });
        (self.is_labelled, self.last_cause) = (false, None);
    }

    fn say(&mut self, phase: Phase, bare: String) {
        let label = phase.label(self.story.lang);
        let lead =
            if self.is_labelled && phase == self.phase { " ".repeat(width(&label)) } else { label };
        self.lines.push_back(LogLine {
            event: self.event,
            text: format!("{lead}{bare}"),
            bare,
            is_state: false,
        });
        (self.phase, self.is_labelled, self.last_cause) = (phase, true, None);
    }

    fn tell(&mut self, turn: i32, event: &Event, with_reasons: bool) {
        let story = &*self.story.clone();
        let lang = story.lang;
        let name = |seat: &Seat| &story.names[*seat];
        let (phase, text) = match event {
            Event::TurnBegan => {
                self.plain(String::new(), false);
                return self.plain(say!(lang, "== Turn {turn} ==", "【{turn}ターン目】"), false);
            }
            Event::State(states) => {
                let heading = if turn == 0 {
                    lang.pick("[Start]", "[初期状態]")
                } else {
                    lang.pick("[State]", "[状態]")
                };
                return [heading.to_owned()]
                    .into_iter()
                    .chain(story.state_lines(states))
                    .for_each(|line| self.plain(line, true));
            }
            Event::Effect(effect) => return self.effect(effect),
            Event::Activated { .. } => return self.enter(Phase::Activation),
            Event::Gained { seat, working, before, after } => {
                let gain = Number::from(after - before);
                let who = name(seat);
                let sum = story.term(working).worked_out(working.value().unwrap_or(gain), gain);
                (
                    Phase::ActionPoints,
                    say!(
                        lang,
                        "{who} gains {sum}; AP {before}→{after}",
                        "{who}に {sum} を加算　行動力{before}→{after}"
                    ),
                )
            }
            Event::Acts { seat, ahead } => {
                self.is_simultaneous = false;
                (
                    Phase::Actor,
                    match seat.map(|seat| (name(&seat), name(&seat.other()))) {
                        Some((who, _)) if *ahead => say!(lang, "{who}", "行動者は{who}"),
                        Some((who, other)) => say!(
                            lang,
                            "{who}, since {other} is waiting",
                            "行動者は{who}（{other}は待機中）"
                        ),
                        None => say!(
                            lang,
                            "both, since their AP are equal",
                            "行動力が同じなので同時行動"
                        ),
                    },
                )
            }
            Event::PassedOver { .. } if !with_reasons => return self.considered.clear(),
            Event::PassedOver { seat, copy, technique, obstacle } => {
                let who = name(seat);
                let what = story.copy(*seat, *copy, *technique);
                let why = reason(*obstacle, lang);
                (
                    Phase::Choice,
                    say!(lang, "{who} passes over {what}: {why}", "※{who}の{what}は飛ばす：{why}")
                        + &self.considerations(),
                )
            }
            Event::Chose { seat, copy, technique, .. } => {
                self.chosen[*seat] = *copy;
                let who = name(seat);
                let what = self.technique(*seat, *technique);
                (
                    Phase::Choice,
                    say!(lang, "{who} picks {what}", "{who}の行動は{what}")
                        + &self.considerations(),
                )
            }
            Event::Waits { seat } => (Phase::Choice, {
                let who = name(seat);
                say!(lang, "{who} waits", "{who}は待機")
            }),
            Event::Paid { seat, before, after, .. } => {
                let who = name(seat);
                let cost = before - after;
                (
                    Phase::Payment,
                    say!(
                        lang,
                        "{who} pays {cost}; AP {before}→{after}",
                        "{who}の行動力{before}→{after}"
                    ),
                )
            }
            Event::Ordered { first } => {
                self.is_simultaneous = first.is_none();
                (
                    Phase::Activation,
                    match first.as_ref().map(name) {
                        Some(who) => say!(
                            lang,
                            "{who} has more AP left, and goes first",
                            "残り行動力の多い{who}が先に発動"
                        ),
                        None => say!(
                            lang,
                            "equal AP are left, so both activate at once",
                            "残り行動力が同じなので同時発動"
                        ),
                    },
                )
            }
            Event::Aimed { seat, technique, target } => {
                let who = name(seat);
                let what = self.technique(*seat, *technique);
                let target = name(target);
                (
                    Phase::Activation,
                    say!(lang, "{who}'s {what} targets {target}", "{who}の{what}　対象は{target}"),
                )
            }
            Event::TurnEnded => (
                Phase::Actor,
                say!(lang, "both are waiting, so the turn ends", "双方が待機中なのでターン終了"),
            ),
            Event::KnockedOut => (
                self.phase,
                say!(
                    lang,
                    "a life is at 0 or less, so the battle ends",
                    "※生命力が0以下になったので決着"
                ),
            ),
            Event::Judged { keys, .. } => {
                keys.iter().for_each(|key| self.say(Phase::Verdict, comparison(key, story)));
                (Phase::Verdict, story.verdict())
            }
        };
        self.say(phase, text);
    }

    fn enter(&mut self, phase: Phase) {
        self.is_labelled &= self.phase == phase;
        self.phase = phase;
    }

    fn considerations(&mut self) -> String {
        let lang = self.story.lang;
        let all = std::mem::take(&mut self.considered);
        let listed = lang.list(&all);
        if all.is_empty() { listed } else { say!(lang, " ({listed})", "（{listed}）") }
    }

    fn effect(&mut self, effect: &Effect) {
        let story = &*self.story.clone();
        let lang = story.lang;
        let who = &story.names[effect.by];
        let Some(text) = self.outcome(effect.by, &effect.outcome) else { return };
        let source = match effect.cause {
            Cause::Status(status, Hook::Consider) => {
                let status = status_name(status, story.rules, lang);
                return self.considered.push(say!(lang, "{status} {text}", "{status}で{text}"));
            }
            Cause::Status(..) if self.last_cause == Some((effect.by, effect.cause)) => {
                let Some(line) = self.lines.back_mut() else { return };
                return [&mut line.text, &mut line.bare]
                    .into_iter()
                    .for_each(|line| *line += &say!(lang, "; {text}", "　{text}"));
            }
            Cause::Status(status, hook) => {
                self.enter(if hook == Hook::Choose { Phase::Choice } else { self.phase });
                let status = status_name(status, story.rules, lang);
                say!(lang, "{who}'s {status}: ", "{who}の{status}発動：")
            }
            Cause::Technique(technique, stage) => {
                let stage = stage.entry().label(lang);
                let what = self.technique(effect.by, technique);
                match self.is_simultaneous {
                    true => say!(lang, "({stage}) {who}'s {what}: ", "[{stage}]{who}の{what}："),
                    false => say!(lang, "({stage}) ", "[{stage}]"),
                }
            }
            Cause::Game => String::new(),
        };
        self.say(self.phase, source + &text);
        self.last_cause = Some((effect.by, effect.cause));
    }

    fn technique(&self, seat: Seat, technique: TechniqueId) -> String {
        self.story.copy(seat, self.chosen[seat], technique)
    }

    fn outcome(&mut self, by: Seat, outcome: &Outcome) -> Option<String> {
        let story = &*self.story.clone();
        let lang = story.lang;
        let transition = |seat: Seat, field: Field, before: i32, after: i32| {
            let who = &story.names[seat];
            let what = field_name(field, story.rules, lang);
            say!(lang, "{who}'s {what} {before}→{after}", "{who}の{what}{before}→{after}")
        };
        Some(match outcome {
            Outcome::Struck { working, .. } => {
                self.hit = Some(story.term(working));
                return None;
            }
            Outcome::Adjusted { quantity, operator, working, before, after } => {
                let amount = story.term(working);
                let adjust = |term: Term| {
                    operator.map_or_else(
                        || amount.clone(),
                        |operator| term.apply(operator, amount.clone()),
                    )
                };
                if *quantity == Quantity::Cost {
                    let sum = adjust(Term::number(*before, lang)).worked_out(*after, *after);
                    return Some(say!(lang, "cost {sum}", "消費{sum}"));
                }
                self.hit = self.hit.take().map(adjust);
                format!(
                    "{}{}{}",
                    lang.pick("damage", "ダメージ"),
                    operator.map_or(" = ", |operator| sign(operator, lang)),
                    if amount.is_atom() { amount.text } else { format!("({})", amount.text) }
                )
            }
            Outcome::Landed { target, exact, before, after } => {
                let who = &story.names[*target];
                let landed = before - after;
                let sum = self.hit.take()?.worked_out(*exact, landed.into());
                say!(
                    lang,
                    "{sum}; {landed} damage to {who}; life {before}→{after}",
                    "{sum}　{who}に{landed}ダメージ　生命力{before}→{after}"
                )
            }
            Outcome::Changed { seat, field, change, working, exact, before, after } => {
                let amount = Number::whole(exact.round());
                let change_text = transition(*seat, *field, *before, *after);
                let term = story.term(working);
                let moved = i64::from(*after) - i64::from(*before);
                let (mark, asked) = match change {
                    Change::Set => ("=", exact.round().saturating_sub((*before).into())),
                    Change::Add => ("+", exact.round()),
                    Change::Subtract => ("−", exact.round().saturating_neg()),
                };
                let limit = match moved.cmp(&asked) {
                    std::cmp::Ordering::Equal => "",
                    std::cmp::Ordering::Less => lang.pick(", at its maximum", "、上限まで"),
                    std::cmp::Ordering::Greater => lang.pick(", at its minimum", "、下限まで"),
                };
                let sum = term.worked_out(*exact, amount);
                match term.constant == Some(amount) {
                    true if limit.is_empty() => change_text,
                    true => say!(
                        lang,
                        "{change_text} ({mark}{amount}{limit})",
                        "{change_text}（{mark}{amount}{limit}）"
                    ),
                    false => {
                        say!(lang, "{change_text} ({sum}{limit})", "{change_text}（{sum}{limit}）")
                    }
                }
            }
            Outcome::Merged { seat, field, before, after } => {
                let change = transition(*seat, *field, *before, *after);
                say!(lang, "both changes together: {change}", "※同時の変化を合算：{change}")
            }
            Outcome::Bound { name, working, value } => {
                format!("{name} = {}", story.term(working).worked_out(*value, *value))
            }
            Outcome::Consumed { before, after, .. } => {
                say!(lang, "stacks {before}→{after}", "残り{before}→{after}")
            }
            Outcome::Ignored(status) => {
                let status = status_name(*status, story.rules, lang);
                say!(lang, "its hits ignore {status}", "{status}を無視する")
            }
            Outcome::Vanished(technique) => {
                let what = self.technique(by, *technique);
                say!(lang, "this {what} vanishes", "この{what}は消滅")
            }
            Outcome::Signalled(signal) => signal.entry().log(lang).to_owned(),
        })
    }
}

fn reason(obstacle: Obstacle, lang: Lang) -> String {
    match obstacle {
        Obstacle::AlreadyUsed => say!(lang, "already used this turn", "このターンは使用済"),
        Obstacle::ConditionUnmet => {
            say!(lang, "its condition does not hold", "使用条件を満たさない")
        }
        Obstacle::Skipped => say!(lang, "a status skips it", "状態の効果"),
        Obstacle::TooCostly { cost, ap } => {
            say!(lang, "it costs {cost}, and AP is {ap}", "消費{cost}に対して行動力{ap}")
        }
    }
}

fn comparison(key: &[(Working, Number); 2], story: &Story<'_>) -> String {
    // "Less max life wins" reads better than a comparison of two negative numbers.
    let is_reversed = key.iter().all(|(working, _)| matches!(working, Working::Negative(_)));
    let [a, b] = Seat::BOTH.map(|seat| {
        let (working, value) = match &key[seat] {
            (Working::Negative(inner), value) if is_reversed => {
                (&**inner, inner.value().unwrap_or(*value))
            }
            (working, value) => (working, *value),
        };
        let who = &story.names[seat];
        let sum = story.term(working).worked_out(value, value);
        (say!(story.lang, "{who}'s {sum}", "{who}の{sum}"), value)
    });
    let order = story.lang.pick([" < ", " = ", " > "], ["＜", "＝", "＞"])
        [(a.1.cmp(&b.1) as i8 + 1) as usize];
    let remark = if is_reversed && a.1 != b.1 {
        story.lang.pick(" (less wins)", "（少ない方が勝ち）")
    } else {
        ""
    };
    format!("{}{order}{}{remark}", a.0, b.0)
}
