//! The metagame, as a designer would ask about it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Report;
use super::counter::{spread_header, why_cut_short};
use super::output::json::stamped;
use super::output::{Chart, Document, Table, build, builds, figure, grouped, percent, words};
use crate::analysis::{Equilibrium, Margin, Metagame, Narrowing};
use crate::character::{Build, Spread};
use crate::compile::Compiled;
use crate::ir::{About, DuelRules};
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
}

impl Report for BalanceReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, to_json(&self.equilibrium, &self.rules))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        document(self, lang)
    }
}

pub(super) fn shares_json(metagame: &Metagame, rules: &DuelRules) -> Vec<Value> {
    rules
        .techniques
        .iter()
        .zip(&metagame.shares)
        .map(|(technique, share)| json!({ "name": technique.about.name, "share": share }))
        .collect()
}

/// The weight on each spread in use, heaviest first.
fn spreads(metagame: &Metagame) -> Vec<(Spread, f64)> {
    let mut weights = BTreeMap::new();
    metagame
        .mix
        .iter()
        .for_each(|member| *weights.entry(member.build.stats).or_insert(0.0) += member.weight);
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    weights
}

fn to_json(equilibrium: &Equilibrium, rules: &DuelRules) -> Value {
    let metagame = &equilibrium.metagame;
    let spell = |build: &Build| build.spell(rules);
    let members = metagame.mix.iter().map(|member| {
        json!({
            "build": spell(&member.build),
            "weight": member.weight,
            "core": spell(&member.core),
            "beaten_by": member.beaten_by.as_ref().map(spell),
        })
    });
    let mut techniques = shares_json(metagame, rules);
    for (technique, Margin { best, is_exact }) in techniques.iter_mut().zip(&equilibrium.margins) {
        technique["margin"] = json!(best.as_ref().map(|(_, score)| score));
        technique["best_build"] = json!(best.as_ref().map(|(build, _)| spell(build)));
        technique["margin_exact"] = json!(is_exact);
    }
    json!({
        "equilibrium": members.collect::<Vec<_>>(),
        "exploitability": equilibrium.exploitability,
        "exploiter": equilibrium.exploiter.as_ref().map(spell),
        "proven": equilibrium.is_proven(),
        "interrupted": equilibrium.was_interrupted,
        "builds": equilibrium.builds.map(|count| count.to_string()),
        "searched": equilibrium.searched.map(|count| count.to_string()),
        "techniques": techniques,
        "spreads": spreads(metagame).iter().map(|&(spread, weight)| json!({
            "stats": Build::bare(spread).spell_stats(rules),
            "weight": weight,
        })).collect::<Vec<_>>(),
        "lengths": metagame.lengths,
        "first_turn_knockouts": metagame.first_turn_knockouts,
        "draws": metagame.draws,
    })
}

pub(super) fn scope_phrase(
    Narrowing { condition, with, without }: &Narrowing,
    lang: Lang,
) -> String {
    let condition =
        condition.iter().map(|condition| say!(lang, "where {condition}", "{condition}"));
    let with = with.iter().map(|name| say!(lang, "with {name}", "{name}あり"));
    let without = without.iter().map(|name| say!(lang, "without {name}", "{name}なし"));
    let all = lang.list(condition.chain(with).chain(without));
    if all.is_empty() { all } else { say!(lang, " {all}", "（{all}）") }
}

/// How the battles of several metagames go, a column each.
pub(super) fn battles_table<'a>(
    corner: &str,
    headers: Vec<String>,
    metagames: &[&Metagame],
    lang: Lang,
) -> Table<'a> {
    let row = |label: &str, cell: fn(&Metagame) -> String| {
        std::iter::once(words(label))
            .chain(metagames.iter().map(|metagame| figure(cell(metagame))))
            .collect()
    };
    let rows = [
        row(lang.pick("mean length, in turns", "平均ターン数"), |metagame| {
            format!("{:.1}", metagame.mean_length())
        }),
        row(lang.pick("knockouts in turn 1", "1ターン目での決着"), |metagame| {
            percent(metagame.first_turn_knockouts)
        }),
        row(lang.pick("draws", "引き分け"), |metagame| percent(metagame.draws)),
    ];
    let mut table = Table::new(lang, &[(corner, corner)], rows);
    table.headers.extend(headers);
    table
}

/// Each technique's share under old rules and new, where they have it.
pub(super) fn share_comparison(shares: &[(&About, [Option<f64>; 2])], document: &mut Document) {
    let lang = document.lang;
    let bars = shares.iter().map(|(about, sides)| {
        (about.label(lang), sides.map(|share| share.unwrap_or(0.0)).to_vec())
    });
    document.chart(Chart::bars(&lang.pick(["old", "new"], ["旧", "新"]), bars));
    let rows = shares.iter().map(|(about, sides)| {
        let change = (sides[1].unwrap_or(0.0) - sides[0].unwrap_or(0.0)) * 100.0;
        let [old, new] = sides.map(|share| figure(share.map_or("-".to_owned(), percent)));
        vec![
            words(about.label(lang)),
            old,
            new,
            figure(format!("{change:+.1}").replace("-0.0", "+0.0")),
        ]
    });
    document.table(Table::new(
        lang,
        &[("name", "術"), ("old", "旧"), ("new", "新"), ("change", "増減")],
        rows,
    ));
}

pub(super) fn other_equilibria(lang: Lang) -> String {
    say!(
        lang,
        "Other equilibria may exist, with other builds and other shares.",
        "ビルドや採用率の異なる均衡がほかにも存在する可能性があります。"
    )
}

fn certainty(
    equilibrium: &Equilibrium,
    rules: &DuelRules,
    narrowing: &Narrowing,
    lang: Lang,
) -> Vec<String> {
    let count = |count: Option<u128>| count.map_or_else(|| "10^38+".to_owned(), grouped);
    let builds = count(equilibrium.builds);
    let scope = scope_phrase(narrowing, lang);
    let best = equilibrium.exploitability;
    if equilibrium.is_proven() {
        return vec![say!(
            lang,
            "Proven: an exact search of all {builds} builds{scope} found none that scores above 0.000001 against this mix.",
            "証明済み：全{builds}ビルド{scope}を厳密に調べ、この使い分けに勝ち越せるビルドがないことを確かめました（誤差0.000001以内）。"
        )];
    }
    let why = why_cut_short(equilibrium.was_interrupted, lang);
    let searched = count(equilibrium.searched);
    let done = equilibrium.spreads.iter().filter(|(_, searched)| *searched).count();
    let all = equilibrium.spreads.len();
    let found = match equilibrium.exploiter.as_ref().map(|build| build.spell(rules)) {
        Some(build) => say!(
            lang,
            "The best build found against it scores {best:.4} (a win is 1, a loss -1): {build}",
            "この使い分けに最も強かったビルドの平均成績は{best:.4}（勝ち1、負け−1）です：{build}"
        ),
        None => say!(
            lang,
            "No build that was tried scores above 0 against it.",
            "試した範囲では、この使い分けに勝ち越すビルドは見つかりませんでした。"
        ),
    };
    vec![
        say!(
            lang,
            "Not proven: this is the best mix found so far. {why}.",
            "未証明：現時点で見つかった最善の使い分けです。{why}。"
        ),
        found,
        say!(
            lang,
            "The exact search finished {done} of {all} stat spreads ({searched} of {builds} builds{scope}); nothing in those does better. The rest were only sampled.",
            "厳密に調べ終えたのは能力値{all}通りのうち{done}通り（全{builds}ビルド{scope}のうち{searched}）で、その中にこれを上回るものはありません。残りは一部を試しただけです。"
        ),
    ]
}

fn document(report: &BalanceReport, lang: Lang) -> Document<'_> {
    let BalanceReport { compiled, rules, equilibrium, narrowing } = report;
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
        certainty(equilibrium, rules, narrowing, lang).into_iter().chain([other_equilibria(lang)]),
    );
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
        let core = member.core.spell(rules);
        let beaten_by = match member.beaten_by.as_ref().map(|winner| winner.spell(rules)) {
            Some(winner) => builds(winner.clone(), [winner, member.build.spell(rules)]),
            None => builds(lang.pick("nothing found", "見つからず"), []),
        };
        vec![figure(place), figure(percent(member.weight)), build(core), beaten_by]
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
    document.chart(Chart::heat_map(top.iter().map(|member| &member.results[..top.len()]), lang));
    document
}

fn techniques(
    Equilibrium { metagame, margins, .. }: &Equilibrium,
    rules: &DuelRules,
    document: &mut Document,
) {
    let lang = document.lang;
    let labels = rules.techniques.iter().map(|technique| technique.about.label(lang));
    let mut rows: Vec<(&str, f64, &Margin)> = labels
        .zip(&metagame.shares)
        .zip(margins)
        .map(|((name, &share), margin)| (name, share, margin))
        .collect();
    let score = |margin: &Margin| margin.best.as_ref().map_or(f64::MIN, |(_, score)| *score);
    rows.sort_by(|a, b| b.1.total_cmp(&a.1).then(score(b.2).total_cmp(&score(a.2))));
    document.heading(
        "Techniques: the weight of the builds that activate each",
        "術の採用率（実際に発動させるビルドの比率）",
    );
    document.chart(Chart::bars(&[], rows.iter().map(|&(name, share, _)| (name, vec![share]))));
    let row = |&(name, share, Margin { best, is_exact }): &(&str, f64, &Margin)| {
        let at_least = if *is_exact { "" } else { "≥" };
        let (margin, best) = match best {
            Some((best, score)) => (format!("{at_least}{score:.3}"), build(best.spell(rules))),
            None => (
                "-".to_owned(),
                builds(
                    if *is_exact {
                        lang.pick("none", "なし")
                    } else {
                        lang.pick("none found", "見つからず")
                    },
                    [],
                ),
            ),
        };
        vec![words(name), figure(percent(share)), figure(margin), best]
    };
    let headers = [
        ("name", "術"),
        ("share", "採用率"),
        ("margin", "最善との差"),
        ("best build", "最善のビルド"),
    ];
    document.table(Table::new(lang, &headers, rows.iter().map(row)));
    let listed = |is_listed: &dyn Fn(f64, f64) -> bool| {
        lang.list(
            rows.iter()
                .filter(|(_, share, margin)| is_listed(*share, score(margin)))
                .map(|(name, ..)| name),
        )
    };
    let or_none =
        |names: String| if names.is_empty() { say!(lang, "none", "なし") } else { names };
    let staples = or_none(listed(&|share, _| share >= NEARLY_EVERYTHING));
    let unused = or_none(listed(&|share, margin| share == 0.0 && margin < 0.0));
    let equals = listed(&|share, margin| share == 0.0 && margin >= 0.0);
    let bar = NEARLY_EVERYTHING * 100.0;
    let lines = [
        say!(
            lang,
            "A margin is the best score against the mix of a build that activates the technique against a tenth of it: 0 is as good as anything, and -1 always loses. ≥ marks one that is only the best found.",
            "「最善との差」は、1割以上の相手にその術を発動するビルドが出せる最高の期待値です。0なら最善と互角、−1なら全敗です。≥ は見つかった範囲での値です。"
        ),
        say!(
            lang,
            "In nearly everything ({bar}% or more): {staples}",
            "ほぼ必須（{bar}%以上）：{staples}"
        ),
        say!(lang, "Never played: {unused}", "使われない：{unused}"),
    ];
    let equals = (!equals.is_empty()).then(|| {
        say!(
            lang,
            "Not in this mix, but as good as what is: {equals}",
            "この均衡には現れないが、同じだけ強い：{equals}"
        )
    });
    document.bullets(lines.into_iter().chain(equals));
}
