//! Technique shares across a setting's range.

use super::Report;
use super::certainty::{caveat, other_equilibria, scope_phrase, starts_line, state};
use super::json::search::SweepJson;
use super::json::stamped;
use super::output::{Chart, Document, Table, figure, percent, words};
use super::shares::{WITHIN_RANGE, battles_table, within_range_note};
use crate::analysis::{Narrowing, Point, Sweep};
use crate::compile::Compiled;
use crate::ir::DuelRules;
use crate::lang::{Lang, say};
use serde::Serialize;
use std::sync::Arc;

pub(crate) struct SweepReport {
    pub(crate) compiled: Arc<Compiled>,
    /// A setting changes numbers only, so these name the techniques of every point.
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) narrowing: Narrowing,
    pub(crate) sweep: Sweep,
}

impl Report for SweepReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, SweepJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(self, lang)
    }
}

/// Whether a technique's change from the point before is within the ranges of its shares.
pub(super) fn is_doubtful(sweep: &Sweep, point: usize, technique: usize) -> bool {
    let share = |point: usize| sweep.points[point].equilibrium.metagame.share(technique);
    point > 0 && share(point).may_only_seem_to_differ_from(share(point - 1))
}

fn document(report: &SweepReport, lang: Lang) -> Document<'_> {
    let SweepReport { compiled, rules, sweep, .. } = report;
    let path = &sweep.path;
    let scope = scope_phrase(&report.narrowing, lang);
    let mut document = Document::new(
        say!(
            lang,
            "Technique shares as {path} changes{scope}",
            "{path} を変えたときの術の採用率{scope}"
        ),
        &[compiled],
        lang,
    );
    let values: Vec<String> = sweep.points.iter().map(|point| point.value.to_string()).collect();
    let shares = |technique: usize| {
        sweep.points.iter().map(move |point| point.equilibrium.metagame.shares[technique])
    };
    let series = || {
        rules
            .techniques
            .iter()
            .enumerate()
            .map(|(id, technique)| (technique.about.label(lang), shares(id)))
    };
    document.chart(Chart::lines(&values, series().map(|(name, shares)| (name, shares.collect()))));
    let rows = series().enumerate().map(|(id, (name, shares))| {
        let cells = shares.enumerate().map(|(point, share)| {
            let mark = if is_doubtful(sweep, point, id) { WITHIN_RANGE } else { "" };
            figure(format!("{mark}{}", percent(share)))
        });
        std::iter::once(words(name)).chain(cells).collect()
    });
    let mut table = Table::new(lang, &[(path, path)], rows);
    table.headers.extend(values.clone());
    document.table(table);
    let has_doubts = |point| (0..rules.techniques.len()).any(|id| is_doubtful(sweep, point, id));
    if (0..sweep.points.len()).any(has_doubts) {
        document.paragraph(within_range_note(lang));
    }
    let metagames: Vec<_> = sweep.points.iter().map(|point| &point.equilibrium.metagame).collect();
    document.heading("Battles", "戦闘の様子");
    document.table(battles_table(path, values, &metagames, lang));
    let equilibria = || sweep.points.iter().map(|point| &point.equilibrium);
    let each = equilibria().any(|equilibrium| !equilibrium.is_proven()).then(|| {
        let states = lang.list(sweep.points.iter().map(|Point { value, equilibrium, .. }| {
            let (state, best) = (state(equilibrium, lang), equilibrium.exploitability);
            say!(lang, "{value} {state} ({best:.3})", "{value}は{state}（{best:.3}）")
        }));
        say!(
            lang,
            "Each value, with the best score found against its mix: {states}",
            "値ごとの確かさ（かっこ内は勝ち越される幅）：{states}"
        )
    });
    let starts = equilibria().next().and_then(|first| starts_line(first.starts, lang));
    let stopped = (!sweep.is_complete).then(|| {
        say!(
            lang,
            "The sweep was interrupted before its last value.",
            "最後の値に達する前に中断されました。"
        )
    });
    let lines =
        [Some(caveat(equilibria(), lang)), each, starts, Some(other_equilibria(lang)), stopped];
    document.bullets(lines.into_iter().flatten());
    document
}
