//! One exchange of Aの魔法陣 combat, short enough to paste into a chat.

use super::Report;
use super::formula::{input_name, worked};
use super::json::combat::ExchangeJson;
use super::json::stamped;
use super::output::{Chart, Document, Table, figure, percent, words};
use crate::compile::Compiled;
use crate::interpret::{Label, Working};
use crate::ir::{CombatRules, Reading};
use crate::lang::{Lang, join, say};
use crate::mahoujin::{
    Difficulty, Exchange, ExchangeKind, Figure, Judgement, Odds, Threshold, WorkedFigure,
};
use crate::number::{Arithmetic, Number};
use crate::vocabulary::Spelt;
use crate::vocabulary::{Formula, Input};
use serde::Serialize;
use std::sync::Arc;

const MOST_BARS: usize = 40;

pub(crate) struct ExchangeReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<CombatRules>,
    pub(crate) exchange: Exchange,
    pub(crate) judgement: Judgement,
    pub(crate) outlook: Outlook,
}

pub(crate) enum Outlook {
    /// No elements are submitted yet.
    Thresholds(Vec<Threshold>),
    Odds(Odds),
    /// With the seed, if the tool rolled the dice.
    Settled(Option<u64>),
}

impl Report for ExchangeReport {
    fn json(&self) -> impl Serialize {
        let ExchangeReport { rules, judgement, .. } = self;
        stamped(
            &self.compiled,
            match &self.outlook {
                Outlook::Thresholds(thresholds) => {
                    ExchangeJson::forecast(judgement, thresholds, rules)
                }
                Outlook::Odds(odds) => ExchangeJson::odds(judgement, odds, rules),
                Outlook::Settled(seed) => ExchangeJson::judged(judgement, rules, *seed),
            },
        )
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let ExchangeReport { rules, exchange, judgement, .. } = self;
        let story = ExchangeStory { rules, exchange, lang };
        let mut document = Document::new(kind_name(exchange.kind, lang), &[&self.compiled], lang);
        match &self.outlook {
            Outlook::Thresholds(thresholds) => {
                // There the difficulty waits for the elements too.
                if !exchange.is_defence_against_players() {
                    document.bullets(story.opening(judgement));
                }
                document.table(story.thresholds_table(thresholds));
            }
            Outlook::Odds(odds) => {
                let (table, mean) = story.odds_table(odds);
                document.verbatim(
                    [story.up_to_the_dice(judgement), story.closing(judgement), vec![mean]]
                        .concat(),
                );
                let damages: Vec<String> = odds.ways.keys().map(i64::to_string).collect();
                if (2..=MOST_BARS).contains(&damages.len()) {
                    let shares =
                        odds.ways.values().map(|&ways| vec![ways as f64 / odds.rolls as f64]);
                    document
                        .chart(Chart::bars(&[], damages.iter().map(String::as_str).zip(shares)));
                }
                document.table(table);
            }
            Outlook::Settled(seed) => document.verbatim(story.lines(judgement, *seed)),
        }
        document
    }
}

pub(crate) fn kind_name(kind: ExchangeKind, lang: Lang) -> &'static str {
    lang.pick(["Attack", "Defence", "Hazard"], ["攻撃", "防御", "簡易戦闘"])[kind as usize]
}

/// Leaves out a bonus of 0, a scale of 1 and a weapon of 0, and any rounding that changes nothing.
fn pruned(working: &Working) -> Working {
    let is_idle = |part: &Working| match part {
        Working::Named(Label::Reading(Reading::Input(Input::Bonus | Input::Weapon)), value) => {
            *value == Number::ZERO
        }
        Working::Named(Label::Reading(Reading::Input(Input::Scale)), value) => {
            *value == Number::ONE
        }
        _ => false,
    };
    let is_neutral = |(operator, part): &&(Arithmetic, Working)| {
        is_idle(part) && operator.is_additive() == (part.value() == Some(Number::ZERO))
    };
    match working {
        Working::Call(name, arguments, result) => match &arguments[..] {
            [only] if name == "round" && only.value() == Some(*result) => pruned(only),
            _ => Working::Call(name.clone(), arguments.iter().map(pruned).collect(), *result),
        },
        Working::Chain(first, rest) => match rest
            .iter()
            .filter(|part| !is_neutral(part))
            .map(|(operator, part)| (*operator, pruned(part)))
            .collect::<Vec<_>>()
        {
            rest if rest.is_empty() => pruned(first),
            rest => Working::Chain(Box::new(pruned(first)), rest),
        },
        other => other.clone(),
    }
}

fn step_line(step: &WorkedFigure, lang: Lang) -> Option<String> {
    let working = match pruned(&step.working) {
        Working::Call(name, mut arguments, _) if name == "round" => arguments.pop()?,
        other => other,
    };
    let name = |reading| {
        if let Reading::Input(input) = reading {
            input_name(input, lang).to_owned()
        } else {
            String::new()
        }
    };
    let term = worked(&working, &name, lang);
    let (label, exact) = match step.figure {
        Figure::Formula(Formula::Damage)
            if term.is_atom() && step.times == 1 && working.value() == Some(step.value) =>
        {
            return None;
        }
        Figure::Formula(formula) => {
            (formula.entry().label(lang), working.value().unwrap_or(step.value))
        }
        Figure::Bonus => {
            (lang.pick("絶技 bonus", "絶技の追加"), working.value().unwrap_or(step.value))
        }
    };
    let times = step.times;
    let total = step.value.round().saturating_mul(step.times);
    let all = if times > 1 {
        say!(lang, "; × {times} attackers = {total}", "　×{times}人 = {total}")
    } else {
        String::new()
    };
    Some(format!("{label}{}{}{all}", lang.pick(": ", "："), term.worked_out(exact, step.value)))
}

fn damage_range([least, most]: [i64; 2], lang: Lang) -> String {
    if least == most {
        least.to_string()
    } else {
        say!(lang, "{least}–{most}", "{least}〜{most}")
    }
}

fn is_before_judgement(step: &WorkedFigure) -> bool {
    !matches!(
        step.figure,
        Figure::Bonus | Figure::Formula(Formula::Base | Formula::Graded | Formula::Damage)
    )
}

pub(crate) struct ExchangeStory<'a> {
    pub(crate) rules: &'a CombatRules,
    pub(crate) exchange: &'a Exchange,
    pub(crate) lang: Lang,
}

impl ExchangeStory<'_> {
    /// Extraction and comparison.
    pub(crate) fn opening(&self, judgement: &Judgement) -> Vec<String> {
        let lang = self.lang;

        let mut lines = Vec::from_iter(self.exchange.is_defence_against_players().then(|| {
            say!(
                lang,
                "between player characters the attack is judged, and the defence sets its difficulty",
                "PC同士では攻撃側が判定し、防御側の成功要素が難易度を決める"
            )
        }));
        let steps = judgement.steps.iter().filter(|step| is_before_judgement(step));
        lines.extend(steps.filter_map(|step| step_line(step, lang)));
        let mut before = judgement.difficulty_before;
        for &change in &self.exchange.difficulties {
            let after = change.applied_to(before);
            let how = match change {
                Difficulty::Outright(_) if after == before => continue,
                Difficulty::Outright(_) => String::new(),
                Difficulty::Shifted(shift) if before + shift < 0 => {
                    say!(lang, " ({shift:+}, but never below 0)", "（{shift:+}、ただし0が下限）")
                }
                Difficulty::Shifted(shift) => say!(lang, " ({shift:+})", "（{shift:+}）"),
            };
            lines.push(say!(
                lang,
                "after 前提変換: difficulty {before} → {after}{how}",
                "前提変換：難易度{before} → {after}{how}"
            ));
            before = after;
        }
        lines
    }

    /// Everything that does not wait for the dice.
    pub(crate) fn up_to_the_dice(&self, judgement: &Judgement) -> Vec<String> {
        let lang = self.lang;
        let Judgement { elements, submitted, difficulty, .. } = judgement;
        let grade = self.rules.grades[judgement.grade].about.label(lang);
        let sum = if self.exchange.is_defence_against_players() {
            say!(lang, " (the attacker's)", "（攻撃側）")
        } else if elements == submitted {
            String::new()
        } else {
            let added = elements - submitted;
            say!(lang, " ({submitted} + {added})", "（{submitted}＋{added}）")
        };
        let mut lines = self.opening(judgement);
        lines.push(say!(
            lang,
            "judgement: {elements} elements{sum} against difficulty {difficulty} → {grade}",
            "判定：成功要素{elements}{sum} 対 難易度{difficulty} → {grade}"
        ));
        let later = judgement
            .steps
            .iter()
            .filter(|step| !is_before_judgement(step))
            .take_while(|step| step.figure != Figure::Bonus);
        lines.extend(later.filter_map(|step| step_line(step, lang)));
        lines
    }

    /// `seed` is given if the tool rolled the dice.
    pub(crate) fn lines(&self, judgement: &Judgement, seed: Option<u64>) -> Vec<String> {
        let lang = self.lang;
        let damage = judgement.damage;
        let mut lines = self.up_to_the_dice(judgement);
        if let Some(dice) = judgement.dice.filter(|dice| dice.count > 0) {
            let count = dice.count;
            let sides = dice.sides;
            let faces = join(judgement.faces.iter().map(i64::to_string), ", ");
            let seed = seed
                .map(|seed| say!(lang, " (seed {seed})", "（シード{seed}）"))
                .unwrap_or_default();
            lines.push(say!(
                lang,
                "roll: {count}D{sides} → {faces}{seed}",
                "ダイス：{count}D{sides} → {faces}{seed}"
            ));
        }
        lines.extend(
            judgement
                .steps
                .iter()
                .skip_while(|step| step.figure != Figure::Bonus)
                .filter_map(|step| step_line(step, lang)),
        );
        lines.push(
            match (self.exchange.kind, self.exchange.foes.first().map_or(1, |foe| foe.count)) {
                (ExchangeKind::Attack, 1) => {
                    say!(lang, "result: {damage} damage", "結果：{damage}ダメージを与える")
                }
                (ExchangeKind::Attack, count) => say!(
                    lang,
                    "result: {damage} damage to each of {count}",
                    "結果：{count}人それぞれに{damage}ダメージを与える"
                ),
                _ => say!(lang, "result: {damage} damage taken", "結果：{damage}ダメージを受ける"),
            },
        );
        lines.extend(self.closing(judgement));
        lines
    }

    /// The 絶技's cost and reach, and any warnings.
    pub(crate) fn closing(&self, judgement: &Judgement) -> Vec<String> {
        let lang = self.lang;
        let Judgement { area, fatigue, .. } = judgement;
        let art = self.exchange.art.map(|(art, level)| {
            let name = self.rules.arts[art].about.label(lang);
            let reach = if area.is_true() {
                say!(lang, "a {area} m square, ", "{area}m四方、")
            } else {
                String::new()
            };
            say!(
                lang,
                "{name} level {level}: {reach}{fatigue} fatigue to the caster",
                "{name} レベル{level}：{reach}使用者に疲労{fatigue}"
            )
        });
        art.into_iter()
            .chain(judgement.warnings.iter().map(|warning| {
                format!("{}{}", lang.pick("warning: ", "警告："), warning.get(lang))
            }))
            .collect()
    }

    pub(crate) fn odds_table<'a>(&self, odds: &Odds) -> (Table<'a>, String) {
        let lang = self.lang;
        let Odds { mean, mean_before_rounding: before, rolls, .. } = odds;
        let rows = odds.ways.iter().map(|(damage, &ways)| {
            vec![
                figure(damage),
                figure(format!("{ways}/{rolls}")),
                figure(percent(ways as f64 / *rolls as f64)),
            ]
        });
        let [mean, before] = [mean, before].map(|mean| (mean * 1e4).round() / 1e4);
        (
            Table::new(lang, &[("damage", "ダメージ"), ("odds", "確率"), ("share", "割合")], rows),
            say!(
                lang,
                "mean: {mean} ({before} before rounding)",
                "期待値：{mean}（四捨五入する前は{before}）"
            ),
        )
    }

    pub(crate) fn threshold_line(&self, Threshold { judgement, damage }: &Threshold) -> String {
        let lang = self.lang;
        let (grade, fewest) =
            (self.rules.grades[judgement.grade].about.label(lang), judgement.submitted);
        let is_harmless = *damage == [0, 0];
        let damage = damage_range(*damage, lang);
        match self.exchange.kind {
            _ if is_harmless => say!(
                lang,
                "{grade}: from {fewest}, no damage",
                "{grade}：{fewest}個から（ダメージなし）"
            ),
            ExchangeKind::Attack => say!(
                lang,
                "{grade}: from {fewest}, deals {damage}",
                "{grade}：{fewest}個から（{damage}ダメージを与える）"
            ),
            _ => say!(
                lang,
                "{grade}: from {fewest}, takes {damage}",
                "{grade}：{fewest}個から（{damage}ダメージを受ける）"
            ),
        }
    }

    pub(crate) fn thresholds_table<'a>(&self, thresholds: &[Threshold]) -> Table<'a> {
        let row = |Threshold { judgement, damage }: &Threshold| {
            let damage = damage_range(*damage, self.lang);
            vec![
                words(self.rules.grades[judgement.grade].about.label(self.lang)),
                figure(judgement.submitted),
                figure(damage),
            ]
        };
        let is_reversed = self.exchange.is_defence_against_players();
        Table::new(
            self.lang,
            &[
                if is_reversed {
                    ("the attack's grade", "攻撃側の判定")
                } else {
                    ("grade", "判定")
                },
                ("elements to submit", "提出する成功要素"),
                ("damage", "ダメージ"),
            ],
            thresholds.iter().map(row),
        )
    }
}
