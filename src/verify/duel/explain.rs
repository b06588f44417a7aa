//! A failing pair, played again with its log.

use super::domain::Pair;
use super::trial::Breach;
use crate::battle::{Keep, PreparedRules, record};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{CheckBody, Claim};
use crate::lang::{join, phrase};
use crate::verify::{Counterexample, claim_failed};

/// With no breach, it is the search that saw one and the battle that did not.
pub(super) fn explain(
    as_written: &PreparedRules<'_>,
    pair: Pair,
    body: &CheckBody,
    breach: Option<Breach<'_>>,
) -> Counterexample {
    let (log, stopped) = match record(as_written, pair.each_ref(), &body.setup, Keep::Actions) {
        Ok(log) => (Some(log), None),
        Err(stopped) => (stopped.log.map(|log| *log), Some(stopped.error)),
    };
    let law = |message| Diagnostic::new(Code::ClaimFailed, message);
    let (claim, check, values) = match &breach {
        Some(Breach::Claim { claim, check, values }) => (Some(*claim), *check, values.clone()),
        Some(Breach::EndedEarly { claim, .. }) => (Some(*claim), None, Vec::new()),
        _ => (None, None, Vec::new()),
    };
    let error = match breach {
        Some(Breach::Claim { claim, .. }) => claim_failed(claim),
        Some(Breach::EndedEarly { claim, turn }) => problem!(
            ClaimFailed,
            &claim.span,
            "the battle ended in turn {turn}, before this turn came",
            "このターンが来る前に、{turn}ターン目で戦闘が終わりました"
        ),
        Some(Breach::ClaimFault(fault)) => fault.diagnostic(Code::ClaimFailed),
        Some(Breach::RuleFault) => {
            stopped.unwrap_or_else(|| law(phrase!("a rule failed", "ルールの計算に失敗しました")))
        }
        Some(Breach::Limits) => law(phrase!("a value left its limits", "値が範囲を外れました")),
        Some(Breach::Seats) => law(phrase!(
            "swapping the seats changed the battle",
            "席を入れ替えると戦闘が変わりました"
        )),
        None => law(phrase!(
            "the proof and the battle disagree on this pair, which is a fault of this tool",
            "この組み合わせで、証明と実際の対戦が食い違いました。このツールの不具合です"
        )),
    };
    let fighters = ["a", "b"].iter().zip(&pair);
    let mut test_lines: Vec<String> = fighters
        .map(|(seat, build)| format!("{seat} = \"{}\"", build.spell(as_written.rules)))
        .collect();
    let has_setup = !body.setup.is_empty();
    let setup = body.setup.statements.iter().map(|statement| statement.span.text());
    test_lines.extend(has_setup.then(|| format!("setup {{ {} }}", join(setup, "; "))));
    let claims: Vec<&Claim> =
        claim.map_or_else(|| body.claims.iter().collect(), |claim| vec![claim]);
    test_lines.extend(claims.iter().map(|claim| claim.span.text().to_owned()));
    test_lines.extend(claims.is_empty().then(|| "expect a.won or b.won or draw".to_owned()));
    let moment = log.map(|log| {
        let events = check.and_then(|check| log.checks.get(check).copied());
        let events = events.unwrap_or(log.events.len());
        (log, events)
    });
    Counterexample {
        values,
        builds: Some(pair),
        moment,
        test_lines,
        has_setup,
        ..Counterexample::new(error)
    }
}
