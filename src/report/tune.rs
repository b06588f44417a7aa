//! A tuned patch, and the metagame before and after it.

use std::sync::Arc;

use super::Report;
use super::certainty::{caveat, other_equilibria, scope_phrase, starts_line};
use super::json::stamped;
use super::json::tune::TuneJson;
use super::output::{Document, Table, figure, percent, words};
use super::shares::{battles_table, share_comparison};
use crate::analysis::{Adjustment, Measure, Metagame, Miss, Narrowing, Targets, Tuning};
use crate::compile::{Compiled, Setting};
use crate::ir::DuelRules;
use crate::lang::{Lang, say};
use serde::Serialize;

pub(crate) struct TuneReport {
    /// Before the patch.
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) narrowing: Narrowing,
    pub(crate) targets: Targets,
    pub(crate) tuning: Tuning,
}

impl Report for TuneReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, TuneJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let TuneReport { compiled, rules, tuning, .. } = self;
        let mut document = Document::new(self.headline(lang), &[compiled], lang);
        document.bullets(self.verdict(lang));
        if !tuning.misses.is_empty() {
            document.heading("What falls short", "届かなかった目標");
            document.bullets(tuning.misses.iter().map(|miss| self.shortfall(miss, lang)));
        }
        if !tuning.crossings.is_empty() {
            document.heading(
                "Met here, but missed in another answer that is as good",
                "同じくらい良い別の均衡では、届かない目標",
            );
            document.bullets(tuning.crossings.iter().map(|miss| self.shortfall(miss, lang)));
        }
        let rows = tuning.changes.iter().map(|Adjustment { path, old, new }| {
            vec![
                words(path),
                figure(old.map_or("-".to_owned(), |old| old.to_string())),
                figure(new),
            ]
        });
        let headers = [("number", "数値"), ("old", "旧"), ("new", "新")];
        if !tuning.changes.is_empty() {
            document.heading("Changes", "変更点");
            document.table(Table::new(lang, &headers, rows));
        }
        let sides = self.sides();
        document.heading("Technique shares", "術の採用率");
        let shares = rules.techniques.iter().enumerate().map(|(id, technique)| {
            (&technique.about, sides.map(|metagame| Some(metagame.share(id))))
        });
        share_comparison(&shares.collect::<Vec<_>>(), &mut document);
        document.heading("Battles", "戦闘の様子");
        let headers = lang.pick(["old", "new"], ["旧", "新"]).map(str::to_owned);
        document.table(battles_table(lang.pick("figure", "項目"), headers.into(), &sides, lang));
        document
    }
}

impl TuneReport {
    fn sides(&self) -> [&Metagame; 2] {
        [&self.tuning.before.metagame, &self.tuning.after.metagame]
    }

    /// A rules file: a `use` line for each of `bases`, then every setting as an `amend` line.
    pub(crate) fn patch(&self, bases: &[String], lang: Lang) -> String {
        let remarks = [self.headline(lang), self.aims(lang)];
        let remarks =
            remarks.iter().flat_map(|text| text.lines()).map(|line| format!("# {line}\n"));
        let uses = bases.iter().map(|base| format!("use \"{base}\"\n"));
        let settings = self.tuning.rules.recipe.settings.iter().filter_map(Setting::amendment);
        let gap = |index| if index == 0 { "\n" } else { "" };
        let amendments =
            settings.enumerate().map(|(index, line)| format!("{}{line}\n", gap(index)));
        remarks.chain(uses).chain(amendments).collect()
    }

    fn headline(&self, lang: Lang) -> String {
        let scope = scope_phrase(&self.narrowing, lang);
        let count = self.tuning.changes.len();
        let changes = if count == 1 { "change" } else { "changes" };
        match (self.tuning.is_met(), count) {
            (true, 0) => say!(
                lang,
                "The targets are met already{scope}",
                "すでに目標を満たしています{scope}"
            ),
            (true, _) => say!(
                lang,
                "The targets are met with {count} {changes}{scope}",
                "{count}か所の変更で目標を満たします{scope}"
            ),
            (false, _) if self.tuning.misses.is_empty() => say!(
                lang,
                "The targets seem met with {count} {changes}, but that is not settled{scope}",
                "{count}か所の変更で目標を満たしそうですが、未確定です{scope}"
            ),
            (false, 0) if self.tuning.tried == 0 => say!(
                lang,
                "The targets are missed, and no patch was tried{scope}",
                "目標に届いていませんが、変更は一つも試せませんでした{scope}"
            ),
            (false, 0) => say!(
                lang,
                "The targets are missed, and no patch came nearer{scope}",
                "目標に届かず、近づく変更も見つかりませんでした{scope}"
            ),
            (false, _) => say!(
                lang,
                "The targets are missed; the nearest patch has {count} {changes}{scope}",
                "目標には届きませんでした。最も近いのは{count}か所の変更です{scope}"
            ),
        }
    }

    fn aims(&self, lang: Lang) -> String {
        let Targets { min_share, max_share, knockout_rise, draw_rise } = self.targets;
        let [least, most] = [min_share, max_share].map(percent);
        let [knockouts, draws] = [knockout_rise, draw_rise].map(|rise| (rise * 1e3).round() / 10.0);
        say!(
            lang,
            "Targets: each share from {least} to {most}; first-turn knockouts up by at most {knockouts} points, draws by {draws}.",
            "目標：どの術も採用率{least}〜{most}。1ターン目での決着の増加は{knockouts}ポイントまで、引き分けは{draws}ポイントまで。"
        )
    }

    fn verdict(&self, lang: Lang) -> Vec<String> {
        let Tuning { tried, was_interrupted, .. } = self.tuning;
        let Tuning { before, after, is_judged, .. } = &self.tuning;
        let certainty = match is_judged {
            true => caveat([before, after].into_iter(), lang),
            false => say!(
                lang,
                "Not settled: these figures are the best estimates that there was time for.",
                "未確定：数値は、時間内に得られた推定値です。"
            ),
        };
        let effort = match was_interrupted {
            true => say!(
                lang,
                "Patches tried before it was interrupted: {tried}.",
                "{tried}通りの変更を試したところで中断されました。"
            ),
            false => say!(lang, "Patches tried: {tried}.", "{tried}通りの変更を試しました。"),
        };
        let lines = [self.aims(lang), certainty, effort, other_equilibria(lang)];
        lines.into_iter().chain(starts_line(before.starts, lang)).collect()
    }

    fn shortfall(&self, miss: &Miss, lang: Lang) -> String {
        let what = match miss.measure {
            Measure::Share(id) => {
                let name = self.rules.techniques[id].about.label(lang);
                say!(lang, "the share of {name}", "{name}の採用率")
            }
            Measure::Knockouts => say!(lang, "knockouts in turn 1", "1ターン目での決着"),
            Measure::Draws => say!(lang, "draws", "引き分け"),
        };
        let [value, bound] = [miss.value, miss.bound].map(percent);
        match miss.is_too_low() {
            true => {
                say!(lang, "{what}: {value}, below {bound}", "{what}：{value}（下限は{bound}）")
            }
            false => {
                say!(lang, "{what}: {value}, above {bound}", "{what}：{value}（上限は{bound}）")
            }
        }
    }
}
