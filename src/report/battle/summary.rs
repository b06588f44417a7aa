//! Why a battle went as it did, in a few lines for each fighter.

use super::story::Story;
use crate::battle::{Agent, Blame, Foiled, Obstacle, Summary, Totals};
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::{Lang, say};
use crate::report::formula::status_name;
use crate::vocabulary::Signal;

pub(crate) fn agent_name(agent: Agent, rules: &DuelRules, lang: Lang) -> String {
    match agent {
        Agent::Technique(technique) => rules.techniques[technique].about.label(lang).to_owned(),
        Agent::Status(status) => lang.pick(
            status_name(status, rules, lang),
            rules.statuses[status].about.label(lang).into(),
        ),
        Agent::Rule => say!(lang, "the game's rule", "ゲームのルール"),
    }
}

impl Story<'_> {
    /// How it ended, for a fighter who did not win.
    pub(crate) fn downfall(&self, seat: Seat) -> String {
        let (lang, turn) = (self.lang, self.log.turn);
        let [own, other] = [seat, seat.other()].map(|seat| self.log.end[seat].life);
        match (own <= 0, other <= 0) {
            (true, false) => say!(
                lang,
                "Knocked out in turn {turn}, with the opponent on {other} life",
                "{turn}ターン目に倒れた（相手の残り生命力は{other}）"
            ),
            (true, true) => say!(
                lang,
                "Both fell in turn {turn}, with life {own} to {other}",
                "{turn}ターン目に相打ちで判定（生命力{own}対{other}）"
            ),
            _ => say!(
                lang,
                "Judged in turn {turn}, with life {own} to {other}",
                "{turn}ターン目で判定（生命力{own}対{other}）"
            ),
        }
    }

    pub(crate) fn summary(&self, seat: Seat) -> Vec<String> {
        let (rules, lang) = (self.rules, self.lang);
        let summary = Summary::of(self.log, rules, seat);
        let name = |agent| agent_name(agent, rules, lang);
        let losses = |totals: &Totals<Blame>| {
            let each = totals.iter().map(|(&Blame { agent, is_own }, amount)| match name(agent) {
                name if is_own => {
                    say!(lang, "{amount} to its own {name}", "自分の{name}で{amount}")
                }
                name => say!(lang, "{amount} to {name}", "{name}で{amount}"),
            });
            Some(lang.list(each)).filter(|_| !totals.is_empty())
        };
        let mut lines = Vec::new();
        lines.extend(
            losses(&summary.life_lost)
                .map(|each| say!(lang, "Life lost: {each}", "失った生命力：{each}")),
        );
        lines.extend(
            losses(&summary.ap_lost)
                .map(|each| say!(lang, "AP lost: {each}", "減らされた行動力：{each}")),
        );
        lines.extend(summary.foiled.iter().map(|(&Foiled { what, by, how }, &count)| {
            let (what, by) = (name(what), name(by));
            let times = if count == 1 { "once".to_owned() } else { format!("{count} times") };
            match how {
                Signal::Cancel => {
                    say!(lang, "{by} cancelled {what} {times}", "{what}が{by}で{count}回不発")
                }
                Signal::Swap => say!(
                    lang,
                    "{by} turned {what} round {times}",
                    "{what}の対象が{by}で{count}回入れ替わった"
                ),
                _ => say!(lang, "{by} stopped {what} {times}", "{what}が{by}で{count}回無効"),
            }
        }));
        lines.extend(summary.softened.iter().map(|(&by, amount)| {
            let by = name(by);
            say!(
                lang,
                "{by} took {amount} off its hits",
                "与えるダメージが{by}で合計{amount}減った"
            )
        }));
        lines.extend(summary.wasted.iter().map(|(&by, amount)| {
            let by = name(by);
            say!(
                lang,
                "{amount} of the healing from {by} was wasted on full life",
                "{by}の回復が、生命力の上限で合計{amount}むだになった"
            )
        }));
        lines.extend(summary.unused.iter().map(|(&technique, &obstacle)| {
            let (what, why) = (name(Agent::Technique(technique)), why_unused(obstacle, lang));
            say!(lang, "{what} was never used: {why}", "{what}は一度も使えなかった：{why}")
        }));
        lines
    }
}

fn why_unused(obstacle: Option<Obstacle>, lang: Lang) -> String {
    match obstacle {
        Some(Obstacle::TooCostly { cost, ap }) => say!(
            lang,
            "it costs {cost}, and there was at most {ap} AP for it",
            "行動力が{cost}必要なのに、順番が来たときは多くても{ap}だった"
        ),
        Some(Obstacle::Skipped) => say!(lang, "a status forbade it", "状態に封じられていた"),
        Some(Obstacle::ConditionUnmet) => {
            say!(lang, "its condition never held", "使用条件を満たさなかった")
        }
        Some(Obstacle::AlreadyUsed) | None => say!(
            lang,
            "the battle ended before its place in the list came up",
            "順番が来る前に決着した"
        ),
    }
}
