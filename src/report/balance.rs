//! The metagame, as a designer would ask about it.

use std::collections::BTreeMap;

use super::Report;
use super::certainty::{account, other_equilibria};
use super::counter::spread_header;
use super::formula::build_cell;
use super::json::search::BalanceJson;
use super::json::stamped;
use super::output::{Chart, Document, Opens, Table, builds, figure, percent, words};
use super::shares::range_cell;
use crate::analysis::{Equilibrium, Landscape, Margin, Metagame, Narrowing, Share};
use crate::character::{Build, Spread};
use crate::compile::Compiled;
use crate::ir::DuelRules;
use crate::lang::{Lang, say};
use serde::Serialize;
use std::sync::Arc;

const TOP_BUILDS: usize = 12;
const NEARLY_EVERYTHING: f64 = 0.8;

pub(crate) struct BalanceReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) narrowing: Narrowing,
    pub(crate) equilibrium: Equilibrium,
    pub(crate) landscape: Landscape,
}

impl Report for BalanceReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, BalanceJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(self, lang)
    }
}

/// The weight on each spread in use, heaviest first.
pub(super) fn spreads(metagame: &Metagame) -> Vec<(Spread, f64)> {
    let mut weights = BTreeMap::new();
    metagame
        .mix
        .iter()
        .for_each(|member| *weights.entry(member.build.stats).or_insert(0.0) += member.weight);
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    weights
}

fn document(report: &BalanceReport, lang: Lang) -> Document<'_> {
    let BalanceReport { compiled, rules, equilibrium, landscape, narrowing } = report;
    let metagame = &equilibrium.metagame;
    let size = equilibrium.metagame.mix.len();
    let mut document = Document::new(
        match size {
            1 => say!(lang, "The metagame: one build", "メタゲーム：1ビルドのみ"),
            _ => say!(
                lang,
                "The metagame: a mix of {size} builds",
                "メタゲーム：{size}ビルドの使い分け"
            ),
        },
        &[compiled],
        lang,
    );
    document.bullets(
        account(equilibrium, rules, narrowing, lang).into_iter().chain([other_equilibria(lang)]),
    );
    if let Some(build) = equilibrium.exploiter.as_ref().map(|build| build.spell(rules)) {
        document.advice(
            &format!("That best build, for `fight`: {build}"),
            &format!("最も強かったビルド（fight に渡せる形）：{build}"),
        );
    }
    if !equilibrium.is_settled() {
        document.advice(
            "Search for longer with --time, or narrow the scope. --from goes on from a result saved with --format json.",
            "--time で時間を延ばすか、範囲を絞ってください。--format json で保存した結果は、--from で続きから調べられます。",
        );
    }
    super::landscape::tell(landscape, metagame, rules, &mut document);
    techniques(equilibrium, rules, &mut document);

    document.heading("Stat spreads in use", "使われる能力値");
    let weights = spreads(metagame);
    let stats = spread_header(rules, lang);
    if let [a, b, c] = &rules.stats[..] {
        let weight = |spread: &Spread| {
            weights.iter().find(|(used, _)| used == spread).map_or(0.0, |&(_, weight)| weight)
        };
        let points = equilibrium
            .spreads
            .iter()
            .map(|(spread, _)| ([spread[0], spread[1], spread[2]], weight(spread)));
        document.chart(Chart::triangle(
            [a, b, c].map(|stat| stat.about.label(lang)),
            rules.points,
            points,
        ));
    }
    let rows = weights.iter().map(|&(spread, weight)| {
        vec![words(Build::bare(spread).spell_stats(rules)), figure(percent(weight))]
    });
    document.table(Table::new(lang, &[(&stats, &stats), ("weight", "比率")], rows));

    document.heading("Battles", "戦闘の長さ");
    let mean = metagame.mean_length();
    let knockouts = percent(metagame.first_turn_knockouts);
    let draws = percent(metagame.draws);
    document.paragraph(say!(lang, "A battle lasts {mean:.1} turns on average; {knockouts} are knockouts in turn 1, and {draws} are draws.", "平均{mean:.1}ターンで決着します。1ターン目での決着は{knockouts}、引き分けは{draws}です。"));
    let lengths = metagame.lengths.iter().zip(1..).filter(|(chance, _)| **chance > 0.0);
    document.table(Table::new(
        lang,
        &[("ends in turn", "決着ターン"), ("share", "割合")],
        lengths.map(|(chance, turn): (_, u32)| vec![figure(turn), figure(percent(*chance))]),
    ));

    document.heading(
        "Top builds, without the techniques that never fire",
        "上位のビルド（発動しない術は省略）",
    );
    let top = &metagame.mix[..size.min(TOP_BUILDS)];
    let rows = top.iter().zip(1..).map(|(member, place): (_, u32)| {
        let beaten_by = match &member.beaten_by {
            Some(winner) => build_cell(winner, rules, lang)
                .opening(Opens::Builds(vec![winner.spell(rules), member.build.spell(rules)])),
            None => builds(lang.pick("nothing found", "見つからず"), Opens::Nothing),
        };
        vec![
            figure(place),
            figure(percent(member.weight)),
            build_cell(&member.core, rules, lang),
            beaten_by,
        ]
    });
    document.table(Table::new(
        lang,
        &[
            ("no.", "番号"),
            ("weight", "比率"),
            ("build", "ビルド"),
            ("beaten by", "これに勝つビルド"),
        ],
        rows,
    ));
    document
}

/// A technique's label, share and margin.
type Row<'a> = (&'a str, Share, &'a Margin);

fn score(margin: &Margin) -> f64 {
    margin.best.as_ref().map_or(f64::MIN, |(_, score)| *score)
}

fn techniques(equilibrium: &Equilibrium, rules: &DuelRules, document: &mut Document) {
    let Equilibrium { metagame, margins, .. } = equilibrium;
    let lang = document.lang;
    let mut rows: Vec<Row<'_>> = (rules.techniques.iter().zip(margins).enumerate())
        .map(|(id, (technique, margin))| (technique.about.label(lang), metagame.share(id), margin))
        .collect();
    rows.sort_by(|a, b| b.1.value.total_cmp(&a.1.value).then(score(b.2).total_cmp(&score(a.2))));
    document.heading(
        "Techniques: the weight of the builds that activate each",
        "術の採用率（実際に発動させるビルドの比率）",
    );
    let bars = rows.iter().map(|&(name, share, _)| (name, vec![share.value]));
    document.chart(Chart::bars(&[], bars));
    let row = |&(name, share, Margin { best, is_exact }): &Row<'_>| {
        let at_least = if *is_exact { "" } else { "≥" };
        let (margin, best) = match best {
            Some((best, score)) => (format!("{at_least}{score:.3}"), build_cell(best, rules, lang)),
            None if *is_exact => {
                ("-".to_owned(), builds(lang.pick("none", "なし"), Opens::Nothing))
            }
            None => ("-".to_owned(), builds(lang.pick("none found", "見つからず"), Opens::Nothing)),
        };
        let range = range_cell(share, lang);
        vec![words(name), figure(percent(share.value)), figure(margin), best, range]
    };
    let headers = [
        ("name", "術"),
        ("share", "採用率"),
        ("margin", "最善との差"),
        ("best build", "最善のビルド"),
        ("range of the share", "採用率のぶれ"),
    ];
    document.main_table(Table::new(lang, &headers, rows.iter().map(row)));
    let keys = [
        say!(
            lang,
            "A margin is the best score against the mix of a build that activates the technique against a tenth of it: 0 is as good as anything, and -1 always loses. ≥ marks one that is only the best found.",
            "「最善との差」は、1割以上の相手にその術を発動するビルドが出せる最高の期待値です。0なら最善と互角、−1なら全敗です。≥ は見つかった範囲での値です。"
        ),
        say!(
            lang,
            "A range is how far the share differs among the other answers that were found.",
            "「採用率のぶれ」は、ほかに見つかった答えで採用率がどこまで動くかを示します。"
        ),
    ];
    let verdicts = if equilibrium.is_settled() { verdicts(&rows, lang) } else { Vec::new() };
    document.bullets(keys.into_iter().chain(verdicts));
}

/// Each holds over the whole range of a share.
fn verdicts(rows: &[Row<'_>], lang: Lang) -> Vec<String> {
    let listed = |is_listed: &dyn Fn(Share, f64) -> bool| {
        let rows = rows.iter().filter(|(_, share, margin)| is_listed(*share, score(margin)));
        Some(lang.list(rows.map(|(name, ..)| name))).filter(|names| !names.is_empty())
    };
    let or_none = |names: Option<String>| names.unwrap_or_else(|| say!(lang, "none", "なし"));
    let staples = or_none(listed(&|share, _| share.low >= NEARLY_EVERYTHING));
    let is_unused = |share: Share, margin| share.high == 0.0 && margin < 0.0;
    let unused = or_none(listed(&is_unused));
    let bar = NEARLY_EVERYTHING * 100.0;
    let mut lines = vec![
        say!(
            lang,
            "In nearly everything ({bar}% or more): {staples}",
            "ほぼ必須（{bar}%以上）：{staples}"
        ),
        say!(lang, "Never played: {unused}", "使われない：{unused}"),
    ];
    let equals = listed(&|share, margin| share.value == 0.0 && !is_unused(share, margin));
    lines.extend(equals.map(|equals| {
        say!(
            lang,
            "Not in this mix, but as good as what is: {equals}",
            "この均衡には現れないが、同じだけ強い：{equals}"
        )
    }));
    lines
}
