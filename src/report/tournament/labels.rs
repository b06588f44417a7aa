//! What an event, its stages and its tie-breaks are called.

use super::TournamentReport;
use crate::analysis::{Contest, ContestPart, Seeding, Stages, TieBreak};
use crate::lang::{Lang, say};

pub(super) fn format_name(report: &TournamentReport, lang: Lang) -> String {
    let count = report.results.entrants.len();
    match report.format.stages {
        Stages::RoundRobin => say!(lang, "Round robin of {count}", "総当たり戦（{count}人）"),
        Stages::Knockout => say!(lang, "Knockout of {count}", "トーナメント（{count}人）"),
        Stages::Groups { .. } => say!(
            lang,
            "Groups and knockout of {count}",
            "予選リーグと決勝トーナメント（{count}人）"
        ),
    }
}

/// What a reader must know to check the results. It gives none of them away.
pub(super) fn rules_of_play(report: &TournamentReport, lang: Lang) -> Option<String> {
    let format = &report.format;
    let seed = format.seed;
    let mut sentences = Vec::new();
    if report.title.is_some() {
        sentences.push(format_name(report, lang) + lang.pick(".", "。"));
    }
    if format.stages != Stages::RoundRobin {
        sentences.push(match format.seeding {
            Seeding::Draw => say!(
                lang,
                "Drawn by lot, from the seed {seed}.",
                "組み合わせは抽選です（抽選番号：{seed}）。"
            ),
            Seeding::RoundRobin if format.stages == Stages::Knockout => {
                say!(lang, "Seeded by a round robin.", "シードは総当たり戦の順位で決めます。")
            }
            Seeding::Order | Seeding::RoundRobin => {
                say!(lang, "Seeded in the roster's order.", "シードはエントリー順です。")
            }
        });
    }
    if let Stages::Groups { advance, .. } = format.stages {
        sentences.push(say!(
            lang,
            "The best {advance} of each group advance.",
            "各組の上位{advance}人が決勝トーナメントに進みます。"
        ));
    }
    if format.keeps_apart {
        sentences.push(say!(
            lang,
            "Those from one group meet again as late as can be.",
            "同じ組の人どうしは、なるべく後まで当たりません。"
        ));
    }
    if !format.tie_breaks.is_empty() {
        let names =
            lang.list(format.tie_breaks.iter().map(|&tie_break| tie_break_name(tie_break, lang)));
        sentences.push(say!(
            lang,
            "Tie-breaks, in order: {names}.",
            "同点のときに比べるもの（優先順）：{names}。"
        ));
    }
    if format.stages != Stages::RoundRobin {
        sentences.push(match format.league_count() {
            0 => say!(
                lang,
                "A drawn match goes to the higher seed.",
                "引き分けはシード上位の勝ち上がりです。"
            ),
            _ => say!(
                lang,
                "A shared rank, and a drawn match in the bracket, go to the higher seed.",
                "予選の同順位とトーナメントの引き分けは、シード上位を優先します。"
            ),
        });
    }
    (!sentences.is_empty()).then(|| sentences.join(lang.pick(" ", "")))
}

pub(super) fn tie_break_name(tie_break: TieBreak, lang: Lang) -> &'static str {
    match tie_break {
        TieBreak::HeadToHead => lang.pick("head-to-head", "直接対決"),
        TieBreak::SonnebornBerger => lang.pick("Sonneborn-Berger", "SB得点"),
        TieBreak::Life => lang.pick("life left", "残り生命力"),
    }
}

pub(crate) fn stage_name(contest: &Contest, stage: ContestPart, lang: Lang) -> String {
    let rounds = contest.bracket.as_ref().map_or(0, |bracket| bracket.rounds.len());
    match stage {
        ContestPart::League(_) if contest.leagues.len() == 1 => {
            say!(lang, "Round robin", "総当たり戦")
        }
        ContestPart::League(index) => {
            let number = index + 1;
            say!(lang, "Group {number}", "予選{number}組")
        }
        ContestPart::Round(index) => match index + 1 {
            number if number == rounds => say!(lang, "Final", "決勝"),
            number if number + 1 == rounds => say!(lang, "Semi-finals", "準決勝"),
            number if number + 2 == rounds => say!(lang, "Quarter-finals", "準々決勝"),
            number => say!(lang, "Round {number}", "{number}回戦"),
        },
        ContestPart::ThirdPlace => say!(lang, "Third place", "3位決定戦"),
    }
}
