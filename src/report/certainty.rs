//! What every search says of itself: how far it looked, where it began, and how sure it is.

use super::formula::build_in_words;
use super::output::grouped;
use crate::analysis::{Certainty, Equilibrium, Narrowing, SETTLED, StartsRead};
use crate::ir::DuelRules;
use crate::lang::{Lang, say};

pub(super) fn scope_phrase(
    Narrowing { condition, with, without, using }: &Narrowing,
    lang: Lang,
) -> String {
    let condition =
        condition.iter().map(|condition| say!(lang, "where {condition}", "{condition}"));
    let with = with.iter().map(|name| say!(lang, "with {name}", "{name}あり"));
    let without = without.iter().map(|name| say!(lang, "without {name}", "{name}なし"));
    let using = using.iter().map(|name| say!(lang, "using {name}", "{name}を使う"));
    let all = lang.list(condition.chain(with).chain(without).chain(using));
    if all.is_empty() { all } else { say!(lang, " {all}", "（{all}）") }
}

/// `None` if no builds were given.
pub(super) fn starts_line(starts: StartsRead, lang: Lang) -> Option<String> {
    let StartsRead { used, illegal, out_of_scope } = starts;
    let sentences = [
        (
            used,
            say!(
                lang,
                "Builds given to start from: {used}.",
                "既知の{used}ビルドも出発点にしました。"
            ),
        ),
        (
            illegal,
            say!(
                lang,
                "Left out as not legal under these rules: {illegal}.",
                "既知のビルドのうち、このルールでは作れない{illegal}件は除きました。"
            ),
        ),
        (
            out_of_scope,
            say!(
                lang,
                "Left out as outside the scope: {out_of_scope}.",
                "既知のビルドのうち、調べる範囲の外にある{out_of_scope}件は除きました。"
            ),
        ),
    ];
    let said = sentences.into_iter().filter(|(count, _)| *count > 0).map(|(_, sentence)| sentence);
    Some(Vec::from_iter(said).join(lang.pick(" ", ""))).filter(|line| !line.is_empty())
}

pub(super) fn why_cut_short(was_interrupted: bool, lang: Lang) -> &'static str {
    if was_interrupted {
        lang.pick("The search was interrupted", "探索は中断されました")
    } else {
        lang.pick("The budget ran out", "決められた計算量を使い切りました")
    }
}

pub(super) fn other_equilibria(lang: Lang) -> String {
    say!(
        lang,
        "Other equilibria may exist, with other builds and other shares.",
        "ビルドや採用率の異なる均衡がほかにも存在する可能性があります。"
    )
}

pub(super) fn proof_time(seconds: f64, lang: Lang) -> String {
    const UNITS: [(f64, &str, &str); 5] = [
        (365.0 * 86_400.0, "years", "年"),
        (86_400.0, "days", "日"),
        (3_600.0, "hours", "時間"),
        (60.0, "minutes", "分"),
        (1.0, "seconds", "秒"),
    ];
    let (length, en, ja) =
        UNITS.into_iter().find(|(length, ..)| seconds >= 2.0 * length).unwrap_or(UNITS[4]);
    let count = (seconds / length).max(2.0);
    if count > 1_000.0 {
        return say!(
            lang,
            "A proof would take more than a thousand years.",
            "証明には千年以上かかる見込みです。"
        );
    }
    // The estimate is good for one digit at best.
    let step = 10_f64.powf(count.log10().floor());
    let count = (count / step).round() * step;
    say!(
        lang,
        "A proof would take very roughly {count} {en} on one core.",
        "証明には、1コアでごく大まかに{count}{ja}ほどかかる見込みです。"
    )
}

/// One of the three states, in a word or two.
pub(super) fn state(equilibrium: &Equilibrium, lang: Lang) -> &'static str {
    match equilibrium.certainty {
        Certainty::Proven => lang.pick("proven", "証明済み"),
        Certainty::Settled => lang.pick("settled", "ほぼ確定"),
        _ => lang.pick("not settled", "未確定"),
    }
}

/// What the least sure of several equilibria allows a reader to believe.
pub(super) fn caveat<'a>(equilibria: impl Iterator<Item = &'a Equilibrium>, lang: Lang) -> String {
    match equilibria.map(|equilibrium| equilibrium.certainty).min() {
        Some(Certainty::Proven) => say!(
            lang,
            "Proven: an exact search found nothing that beats any of these equilibria.",
            "証明済み：どの均衡にも勝ち越せるビルドがないことを、厳密な探索で確かめました。"
        ),
        Some(Certainty::Settled) => say!(
            lang,
            "Settled, but not proven: fresh searches found nothing that scores above {SETTLED} against any of these equilibria.",
            "ほぼ確定（未証明）：別の探索で一から調べ直しても、どの均衡にも{SETTLED}を超えて勝ち越すビルドは見つかりませんでした。"
        ),
        _ => say!(
            lang,
            "Not settled: at least one of these equilibria is only the best found so far, and its shares may be far out.",
            "未確定：見つかった範囲の最善にすぎない均衡があり、その採用率は大きく外れているかもしれません。"
        ),
    }
}

fn verdict(equilibrium: &Equilibrium, builds: &str, scope: &str, lang: Lang) -> String {
    let cut_short = why_cut_short(equilibrium.was_interrupted, lang);
    let why = match equilibrium.certainty {
        Certainty::Proven => {
            return say!(
                lang,
                "Proven: an exact search of all {builds} builds{scope} found none that scores above 0.000001 against this mix.",
                "証明済み：全{builds}ビルド{scope}を厳密に調べ、この使い分けに勝ち越せるビルドがないことを確かめました（誤差0.000001以内）。"
            );
        }
        Certainty::Settled => {
            return say!(
                lang,
                "Settled, but not proven: fresh searches of the {builds} builds{scope}, shown nothing but this mix, found none that scores above {SETTLED} against it.",
                "ほぼ確定（未証明）：全{builds}ビルド{scope}の中を別の探索で一から調べ直しても、この使い分けに{SETTLED}を超えて勝ち越すビルドは見つかりませんでした。"
            );
        }
        Certainty::Disputed => say!(
            lang,
            "Independent searches ended with weaker mixes, so this one may have missed something too",
            "独立に行った探索どうしで結果がそろわず、この使い分けにも見落としがあるかもしれません"
        ),
        Certainty::Beaten => say!(
            lang,
            "{cut_short} while a build still beat it",
            "勝ち越すビルドが残っているうちに、{cut_short}"
        ),
        Certainty::Unaudited => {
            say!(lang, "{cut_short} before it could be checked", "確かめ終える前に、{cut_short}")
        }
    };
    say!(
        lang,
        "Not settled: this is only the best mix found so far among {builds} builds{scope}, and its shares may be far out. {why}.",
        "未確定：全{builds}ビルド{scope}の中で、現時点で見つかった最善の使い分けにすぎず、採用率は大きく外れているかもしれません。{why}。"
    )
}

/// How sure one equilibrium is, in full.
pub(super) fn account(
    equilibrium: &Equilibrium,
    rules: &DuelRules,
    narrowing: &Narrowing,
    lang: Lang,
) -> Vec<String> {
    let count = |count: Option<u128>| count.map_or_else(|| "10^38+".to_owned(), grouped);
    let scope = scope_phrase(narrowing, lang);
    let mut lines = vec![verdict(equilibrium, &count(equilibrium.builds), &scope, lang)];
    let best = equilibrium.exploitability;
    lines.extend(equilibrium.exploiter.as_ref().map(|build| {
        let build = build_in_words(build, rules, lang);
        say!(
            lang,
            "The best build found against it scores {best:.4} (a win is 1, a loss -1): {build}",
            "この使い分けに最も強かったビルドの平均成績は{best:.4}（勝ち1、負け−1）です：{build}"
        )
    }));
    let done = equilibrium.spreads.iter().filter(|(_, searched)| *searched).count();
    if done > 0 && !equilibrium.is_proven() {
        let (all, searched) = (equilibrium.spreads.len(), count(equilibrium.searched));
        lines.push(say!(
            lang,
            "The exact search finished {done} of {all} stat spreads ({searched} builds); nothing in those does better.",
            "能力値{all}通りのうち{done}通り（{searched}ビルド）は厳密に調べ終え、その中にこれを上回るものはありません。"
        ));
    }
    lines.extend(equilibrium.proof_seconds.map(|seconds| proof_time(seconds, lang)));
    lines.extend(starts_line(equilibrium.starts, lang));
    lines
}
