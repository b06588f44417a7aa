//! What happened in a scene, in words.

use super::standing::bracketed;
use crate::ir::CombatRules;
use crate::lang::{Lang, say};
use crate::mahoujin::{Clash, Elements, ExchangeKind, Happening, Resolution};
use crate::report::exchange::{ExchangeStory, kind_name};

/// A note, a round or an exchange starts a paragraph.
pub(super) fn told(
    line: usize,
    happening: &Happening,
    rules: &CombatRules,
    lang: Lang,
) -> Vec<String> {
    let because = |reason: &str| match reason {
        "" => String::new(),
        _ => say!(lang, ": {reason}", "：{reason}"),
    };
    vec![match happening {
        Happening::Note(text) => return vec![String::new(), text.clone()],
        Happening::Round(round) => {
            return vec![
                String::new(),
                say!(lang, "--- Round {round} ---", "―― 第{round}ラウンド ――"),
            ];
        }
        Happening::Exchange(clash) => {
            let working = working(clash, rules, lang).into_iter().map(|line| format!("  {line}"));
            return [String::new(), heading(clash, line, lang)]
                .into_iter()
                .chain(working)
                .collect();
        }
        Happening::Owes { name, more } => {
            say!(lang, "  {name} must stop {more}", "  {name}は成功要素を{more}個停止する")
        }
        Happening::Wounded { name, before, after } => {
            say!(lang, "  {name}: elements {before}→{after}", "  {name}の成功要素{before}→{after}")
        }
        Happening::Died { name } => say!(lang, "  {name} dies", "  {name}は死亡"),
        Happening::Stopped(Elements { name, named, unnamed, reason, left }) => {
            let (what, why) = (bracketed(named, *unnamed, lang), because(reason));
            say!(
                lang,
                "  {name} stops {what}{why} ({left} left)",
                "  {name}は{what}を停止{why}（残り{left}個）"
            )
        }
        Happening::Recovered(Elements { name, named, unnamed, reason, left }) => {
            let (what, why) = (bracketed(named, *unnamed, lang), because(reason));
            say!(
                lang,
                "  {name} recovers {what}{why} ({left} left)",
                "  {name}は{what}を回復{why}（残り{left}個）"
            )
        }
        Happening::Left { name, reason } => {
            say!(lang, "  {name} leaves", "  {name}は退場") + &because(reason)
        }
        Happening::Returned { name, reason } => {
            say!(lang, "  {name} returns", "  {name}が再登場") + &because(reason)
        }
    }]
}

fn heading(Clash { kind, actors, others, .. }: &Clash, line: usize, lang: Lang) -> String {
    let arrow = match kind {
        _ if others.is_empty() => "",
        ExchangeKind::Attack => " → ",
        ExchangeKind::Defend | ExchangeKind::Hazard => " ← ",
    };
    let kind = kind_name(*kind, lang);
    say!(
        lang,
        "{kind}: {actors}{arrow}{others} (line {line})",
        "{kind}：{actors}{arrow}{others}（{line}行目）"
    )
}

fn working(clash: &Clash, rules: &CombatRules, lang: Lang) -> Vec<String> {
    let mut lines: Vec<String> =
        clash.remarks.iter().map(|remark| remark.get(lang).to_owned()).collect();
    match &clash.stage {
        Resolution::Declared => lines.push(say!(lang, "not judged yet", "判定はまだ")),
        Resolution::Forecast { exchange, blank, thresholds, left } => {
            let story = ExchangeStory { rules, exchange, lang };
            lines.extend(story.opening(blank));
            lines.push(say!(
                lang,
                "waiting for elements ({left} left to submit):",
                "提出待ち（出せる成功要素は{left}個）："
            ));
            lines.extend(thresholds.iter().map(|each| format!("  {}", story.threshold_line(each))));
        }
        Resolution::Judged { exchange, judgement, seed } => {
            lines.extend(ExchangeStory { rules, exchange, lang }.lines(judgement, *seed))
        }
    }
    lines
}
