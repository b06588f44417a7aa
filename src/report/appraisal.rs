//! A verdict on one technique, its reasons, and what to do about it.

use std::sync::Arc;

use serde::Serialize;

use super::Report;
use super::battle::FightReport;
use super::certainty::{caveat, scope_phrase, starts_line};
use super::formula::{build_cell, number_in_words};
use super::json::appraisal::AppraisalJson;
use super::json::stamped;
use super::output::{Document, Opens, Table, figure, percent, words};
use super::shares::{range_cell, share_comparison};
use crate::analysis::{
    Adjustment, Appraisal, Attempt, Certainty, Edge, Narrowing, Rating, Targets,
};
use crate::compile::Compiled;
use crate::ir::{DuelRules, TechniqueId};
use crate::lang::{Lang, say};

const USERS_SHOWN: usize = 5;
/// Another technique's share must move this far to be told of.
const NOTABLE: f64 = 0.03;
/// A score this near 0 is level.
const LEVEL: f64 = 0.005;

pub(crate) struct AppraisalReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) narrowing: Narrowing,
    pub(crate) targets: Targets,
    pub(crate) appraisal: Appraisal,
    pub(crate) battle: Option<FightReport>,
}

/// A score from −1 to 1, as battles won in a hundred, with a draw as half.
fn wins(score: f64) -> String {
    percent((score + 1.0) / 2.0)
}

pub(crate) fn edge_sentence(edge: &Edge, name: &str, lang: Lang) -> String {
    let Some((_, score)) = edge.best else {
        return say!(
            lang,
            "Edge: no build was found that gets to use {name} against the metagame without it.",
            "初見の強さ：{name}のない環境を相手に、{name}を使えるビルドは見つかりませんでした。"
        );
    };
    let (rate, found) =
        (wins(score), if edge.is_exact { "" } else { lang.pick(" found", "見つかった範囲で") });
    say!(
        lang,
        "Edge {score:+.3}: against the metagame without {name}, the best build{found} with it wins {rate} of its battles.",
        "初見の強さ {score:+.3}：{name}のない環境を相手に、{name}を使う{found}最善のビルドは勝率{rate}です。"
    )
}

impl Report for AppraisalReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, AppraisalJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let Appraisal { edge, with, without, rating, .. } = &self.appraisal;
        let name = self.name(lang);
        let scope = scope_phrase(&self.narrowing, lang);
        let verdict = match rating {
            Rating::Strong => say!(lang, "{name} is too strong", "{name}は強すぎます"),
            Rating::Fair => say!(lang, "{name} is fair", "{name}はちょうどよい強さです"),
            Rating::Weak => say!(lang, "{name} is too weak", "{name}は弱すぎます"),
        };
        let doubt =
            if self.is_sure() { "" } else { lang.pick(", as far as is known", "（暫定）") };
        let mut document =
            Document::new(format!("{verdict}{doubt}{scope}"), &[&self.compiled], lang);
        let reasons = [
            self.reason(lang),
            edge_sentence(edge, name, lang),
            caveat([with, without].into_iter(), lang),
        ];
        document.bullets(
            reasons
                .into_iter()
                .chain(self.range_warning(lang))
                .chain(starts_line(with.starts, lang)),
        );
        if *rating != Rating::Fair {
            self.add_advice(&mut document);
        }
        self.add_shifts(&mut document);
        self.add_users(&mut document);
        document
    }
}

impl AppraisalReport {
    fn name(&self, lang: Lang) -> &str {
        self.rules.techniques[self.appraisal.technique].about.label(lang)
    }

    pub(crate) fn is_sure(&self) -> bool {
        self.appraisal.with.is_settled() && self.targets.is_clear(self.appraisal.share())
    }

    fn reason(&self, lang: Lang) -> String {
        let share = percent(self.appraisal.share().value);
        let [least, most] = [self.targets.min_share, self.targets.max_share].map(percent);
        let usage = say!(
            lang,
            "Of the best players, {share} would use it; a fair share is {least} to {most}.",
            "上級者の{share}が使います。ちょうどよい採用率は{least}〜{most}です。"
        );
        let margin = match self.appraisal.margin() {
            _ if self.appraisal.rating != Rating::Weak => String::new(),
            Some((_, score)) if *score > -LEVEL => say!(
                lang,
                " It can hold its own, but in few builds.",
                "互角に戦えるビルドはありますが、ごく限られます。"
            ),
            Some((_, score)) => {
                let rate = wins(*score);
                say!(
                    lang,
                    " The best build found that uses it wins only {rate} against them.",
                    "これを使うビルドは、見つかった最善のものでも勝率{rate}です。"
                )
            }
            None => say!(
                lang,
                " No build was found that gets to use it.",
                "これを実際に使えるビルドは見つかりませんでした。"
            ),
        };
        usage + &margin
    }

    fn range_warning(&self, lang: Lang) -> Option<String> {
        let range = range_cell(self.appraisal.share(), lang).text;
        (!self.targets.is_clear(self.appraisal.share())).then(|| {
            say!(lang, "In other answers that are as good its share is {range}, so the verdict is borderline.", "同じくらい良い別の均衡では採用率が{range}になるため、この判定は境目にあります。")
        })
    }

    pub(crate) fn in_words(&self, attempt: &Attempt, lang: Lang) -> String {
        lang.list(attempt.changes.iter().map(|Adjustment { path, old, new }| {
            let old = old.map(|old| old.to_string()).unwrap_or_default();
            format!("{} {old} → {new}", number_in_words(path, &self.rules, lang))
        }))
    }

    fn attempts<'a>(&self, attempts: &[&Attempt], lang: Lang) -> Table<'a> {
        let row = |attempt: &&Attempt| {
            let state = match attempt.certainty {
                Some(Certainty::Proven) => lang.pick("proven", "証明済み"),
                Some(Certainty::Settled) => lang.pick("settled", "ほぼ確定"),
                _ => lang.pick("rough", "目安"),
            };
            vec![
                words(self.in_words(attempt, lang)),
                figure(percent(attempt.share.value)),
                words(state),
            ]
        };
        Table::new(
            lang,
            &[("change", "変更"), ("share", "採用率"), ("how sure", "確かさ")],
            attempts.iter().map(row),
        )
    }

    fn add_advice(&self, document: &mut Document<'_>) {
        let (advice, lang) = (&self.appraisal.advice, document.lang);
        document.heading("What would make it fair", "ちょうどよくするには");
        if advice.is_beyond_price {
            document.paragraph(
                match self.rules.techniques[self.appraisal.technique].is_passive() {
                    true => say!(
                        lang,
                        "No number of slots was found to do it, so its other numbers were tried.",
                        "枠の数を変えるだけでは収まらなかったので、ほかの数値を試しました。"
                    ),
                    false => say!(
                        lang,
                        "No cost was found to do it, so its other numbers were tried.",
                        "消費行動力を変えるだけでは収まらなかったので、ほかの数値を試しました。"
                    ),
                },
            );
        }
        if advice.suggestions.is_empty() {
            document.paragraph(match (advice.is_cut_short, self.appraisal.rating) {
                (true, _) => say!(lang, "No change was confirmed before the search ended. Give it more time, or narrow the stats.", "探索が終わるまでに確かめられた案はありません。時間を延ばすか、能力値の範囲を絞ってください。"),
                (_, Rating::Strong) => say!(lang, "None of its numbers does it. Give it a condition or a drawback, or limit it to one copy.", "数値を変えるだけでは収まりませんでした。使用条件や代償を付けるか、一人一つまでにしてみてください。"),
                _ => say!(lang, "None of its numbers does it. Give it one more effect, or loosen its condition.", "数値を変えるだけでは収まりませんでした。効果を足すか、使用条件をゆるめてみてください。"),
            });
        } else {
            document.main_table(self.attempts(&Vec::from_iter(&advice.suggestions), lang));
        }
        let is_suggested = |attempt: &Attempt| {
            advice.suggestions.iter().any(|other| other.changes == attempt.changes)
        };
        let mut others =
            Vec::from_iter(advice.tried.iter().filter(|attempt| !is_suggested(attempt)));
        others.sort_by_key(|attempt| {
            Vec::from_iter(attempt.changes.iter().map(|change| (change.path.clone(), change.new)))
        });
        if !others.is_empty() {
            document.heading("Also tried", "ほかに試した変更");
            document.table(self.attempts(&others, lang));
        }
    }

    /// The other techniques whose shares it moves, from the most pushed out.
    pub(super) fn shifted(&self) -> Vec<TechniqueId> {
        let Appraisal { technique, with, without, .. } = &self.appraisal;
        let change = |id: usize| with.metagame.shares[id] - without.metagame.shares[id];
        let mut moved = Vec::from_iter(
            (0..self.rules.techniques.len())
                .filter(|id| id != technique && change(*id).abs() >= NOTABLE),
        );
        moved.sort_by(|&a, &b| change(a).total_cmp(&change(b)));
        moved
    }

    fn add_shifts(&self, document: &mut Document<'_>) {
        let Appraisal { with, without, .. } = &self.appraisal;
        let sides = |id| [without, with].map(|side| Some(side.metagame.share(id)));
        let rows = Vec::from_iter(
            self.shifted().into_iter().map(|id| (&self.rules.techniques[id].about, sides(id))),
        );
        if !rows.is_empty() {
            document.heading(
                "What it pushes out or brings in (old is without it)",
                "出番が減る術と増える術（「旧」はこの術がないとき）",
            );
            share_comparison(&rows, document);
        }
    }

    fn add_users(&self, document: &mut Document<'_>) {
        let (rules, lang) = (&self.rules, document.lang);
        let mut users = self.appraisal.users();
        if users.is_empty() {
            users.extend(self.appraisal.margin().map(|(build, _)| (build, 0.0)));
        }
        if !users.is_empty() {
            let rows = users.iter().take(USERS_SHOWN).map(|&(build, weight)| {
                vec![figure(percent(weight)), build_cell(build, rules, lang)]
            });
            document.heading("The builds that use it best", "うまく使うビルド");
            document.table(Table::new(lang, &[("weight", "比率"), ("build", "ビルド")], rows));
        }
        let Some(battle) = &self.battle else { return };
        let pair = Opens::Builds(
            battle.fighters.iter().map(|fighter| fighter.build.spell(rules)).collect(),
        );
        let rows = battle.fighters.iter().map(|fighter| {
            vec![
                words(&fighter.name),
                build_cell(&fighter.build, rules, lang).opening(pair.clone()),
            ]
        });
        document.heading(
            "A battle that shows it: A has it, and B was made without it",
            "対戦の例（Aがこの術を使い、Bはこの術のない環境のビルド）",
        );
        document.table(Table::new(lang, &[("side", "側"), ("build", "ビルド")], rows));
        document.verbatim(battle.story(lang).brief());
    }
}
