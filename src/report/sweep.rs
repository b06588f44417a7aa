//! Technique shares across a setting's range.

use serde_json::{Value, json};

use super::Report;
use super::balance::{battles_table, other_equilibria, scope_phrase, shares_json};
use super::output::json::stamped;
use super::output::{Chart, Document, Table, figure, json::number, percent, words};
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
        stamped(&self.compiled, to_json(&self.sweep, &self.rules))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(self, lang)
    }
}

fn to_json(sweep: &Sweep, rules: &DuelRules) -> Value {
    let point = |Point { value, rules: variant, equilibrium }: &Point| {
        let techniques = shares_json(&equilibrium.metagame, rules);
        json!({
            "value": number(*value),
            "fingerprint": variant.fingerprint,
            "proven": equilibrium.is_proven(),
            "exploitability": equilibrium.exploitability,
            "techniques": techniques,
            "mean_length": equilibrium.metagame.mean_length(),
            "lengths": equilibrium.metagame.lengths,
            "first_turn_knockouts": equilibrium.metagame.first_turn_knockouts,
            "draws": equilibrium.metagame.draws,
        })
    };
    json!({
        "path": sweep.path,
        "complete": sweep.is_complete,
        "points": sweep.points.iter().map(point).collect::<Vec<_>>(),
    })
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
    let rows = series().map(|(name, shares)| {
        std::iter::once(words(name)).chain(shares.map(|share| figure(percent(share)))).collect()
    });
    let mut table = Table::new(lang, &[(path, path)], rows);
    table.headers.extend(values.clone());
    document.table(table);
    let metagames: Vec<_> = sweep.points.iter().map(|point| &point.equilibrium.metagame).collect();
    document.heading("Battles", "戦闘の様子");
    document.table(battles_table(path, values, &metagames, lang));
    let open = sweep
        .points
        .iter()
        .filter(|point| !point.equilibrium.is_proven())
        .map(|point| format!("{} ({:.3})", point.value, point.equilibrium.exploitability));
    let open = lang.list(open);
    let certainty = match open.is_empty() {
        true => say!(
            lang,
            "Every point's equilibrium is proven by an exact search.",
            "どの値の均衡も、厳密な探索で証明済みです。"
        ),
        false => say!(
            lang,
            "Not proven, only the best found (with its exploitability): {open}",
            "未証明で、見つかった範囲の最善にとどまる値（かっこ内は勝ち越される幅）：{open}"
        ),
    };
    let stopped = (!sweep.is_complete).then(|| {
        say!(
            lang,
            "The sweep was interrupted before its last value.",
            "最後の値に達する前に中断されました。"
        )
    });
    document.bullets([certainty, other_equilibria(lang)].into_iter().chain(stopped));
    document
}
