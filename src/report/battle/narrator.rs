//! The full log: the rulebook's phases, with the working for every figure.

use std::collections::VecDeque;
use std::rc::Rc;

use super::story::Story;
use crate::battle::{Event, Obstacle};
use crate::interpret::{Cause, Effect, Seat, Working};
use crate::ir::{StatusKind, TechniqueId};
use crate::lang::{Lang, say};
use crate::number::Number;
use crate::report::formula::Term;
use crate::report::output::padded;
use crate::source::width;
use crate::vocabulary::{Hook, Spelt, Verb};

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

pub(super) struct Narrator<'s> {
    pub(super) story: Rc<Story<'s>>,
    /// Those not yet given out. The next event may still add to the last.
    lines: VecDeque<LogLine>,
    event: usize,
    phase: Phase,
    is_labelled: bool,
    /// Whether two techniques are activating at once, so that each line must say whose it is.
    is_simultaneous: bool,
    /// The copy that each fighter chose last.
    chosen: [u8; 2],
    /// The sum for each hit in flight: a technique's, and a hook's in the middle of it.
    pub(super) hits: [Option<Term>; 2],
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
            hits: [None, None],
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
            Event::Refreshed { seat } => {
                let (who, what) = (name(seat), Verb::Refresh.entry().log(lang));
                (Phase::Activation, say!(lang, "for {who}, {what}", "{who}の{what}"))
            }
            Event::Ordered { first, keys: Some(keys) } => {
                self.is_simultaneous = first.is_none();
                keys.iter().for_each(|key| {
                    self.say(
                        Phase::Activation,
                        comparison(key, story, ["less goes first", "少ない方が先"]),
                    )
                });
                let order = match first.as_ref().map(name) {
                    Some(who) => say!(lang, "{who} goes first", "{who}が先に発動"),
                    None => say!(
                        lang,
                        "neither is ahead, so both activate at once",
                        "差がつかないので同時発動"
                    ),
                };
                (Phase::Activation, order)
            }
            Event::Ordered { first, keys: None } => {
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
                keys.iter().for_each(|key| {
                    self.say(
                        Phase::Verdict,
                        comparison(key, story, ["less wins", "少ない方が勝ち"]),
                    )
                });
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
        let Some(text) = self.outcome(effect).filter(|_| !story.leaves_out(effect)) else { return };
        let status = story.named_source(effect);
        let source = match effect.cause {
            Cause::Status(_, Hook::Consider) => {
                let attributed =
                    status.map(|status| say!(lang, "{status} {text}", "{status}で{text}"));
                return self.considered.push(attributed.unwrap_or(text));
            }
            Cause::Status(..) if self.last_cause == Some((effect.by, effect.cause)) => {
                let Some(line) = self.lines.back_mut() else { return };
                return [&mut line.text, &mut line.bare]
                    .into_iter()
                    .for_each(|line| *line += &say!(lang, "; {text}", "　{text}"));
            }
            Cause::Status(id, hook) => {
                self.enter(if hook == Hook::Choose { Phase::Choice } else { self.phase });
                match status {
                    Some(rule) if story.rules.statuses[id].kind == StatusKind::Game => {
                        say!(lang, "{rule}, for {who}: ", "{who}に{rule}：")
                    }
                    Some(status) if hook == Hook::Expire => {
                        say!(lang, "{who}'s {status}: ", "{who}の{status}：")
                    }
                    Some(status) => say!(lang, "{who}'s {status}: ", "{who}の{status}発動："),
                    None => say!(lang, "for {who}: ", "{who}："),
                }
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

    pub(super) fn technique(&self, seat: Seat, technique: TechniqueId) -> String {
        self.story.copy(seat, self.chosen[seat], technique)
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

fn comparison(key: &[(Working, Number); 2], story: &Story<'_>, [en, ja]: [&str; 2]) -> String {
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
        say!(story.lang, " ({en})", "（{ja}）")
    } else {
        String::new()
    };
    format!("{}{order}{}{remark}", a.0, b.0)
}
