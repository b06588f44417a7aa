//! An event, and its logs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::duel::fight_prepared;
use super::explained;
use super::roster::refuse_missing_files;
use crate::analysis::{Contest, ContestPart, Format, Match, Stages};
use crate::battle::PreparedRules;
use crate::compile::Compiled;
use crate::diagnostic::{Diagnostic, Error, Remedy, problem};
use crate::entries::Roster;
use crate::host::Supervisor;
use crate::interpret::Preparation;
use crate::lang::Lang;
use crate::limits;
use crate::report::battle::{Detail, FightReport};
use crate::report::html::{Replay, packed};
use crate::report::tournament::TournamentReport;

/// Past either of these, a page with its logs would be too heavy for a phone.
const MOST_LOGS: usize = 780;
const MOST_LOG_BYTES: usize = 512 << 20;

#[derive(Default)]
pub(crate) struct TournamentRequest {
    pub(crate) format: Format,
    pub(crate) title: Option<String>,
    pub(crate) lists_matches: bool,
}

/// Refuses a roster that is too small to play, or that has bad entries which may not be skipped.
pub(crate) fn admit(roster: &Roster, skips_invalid: bool) -> Result<(), Error> {
    refuse_missing_files(roster)?;
    let mut errors = roster.errors();
    if let Some(last) = errors.last_mut().filter(|_| !skips_invalid) {
        last.0.remedy.get_or_insert(Remedy::SkipInvalid);
        return Err(Error(errors));
    }
    let count = roster.characters().count();
    if count < 2 {
        errors.push(problem!(
            NoCharacter,
            "a tournament takes at least two entrants, and this roster has {count}",
            "大会には二人以上必要ですが、参加者は{count}人です"
        ));
        return Err(Error(errors));
    }
    Ok(())
}

/// Refuses a format that this many entrants cannot play.
fn check_format(format: &Format, entrants: usize) -> Result<(), Diagnostic> {
    let limit = limits::TIE_BREAK_ENTRANTS;
    if let Stages::Groups { count, advance } = format.stages {
        let needed = count.saturating_mul(advance.max(2));
        if count.saturating_mul(advance) < 2 {
            return Err(problem!(
                Usage,
                "at least two entrants must advance from the groups",
                "予選からは、合わせて二人以上が勝ち上がる必要があります"
            ));
        }
        if entrants < needed {
            return Err(problem!(
                Usage,
                "{count} groups with {advance} advancing from each take at least {needed} entrants, and this roster has {entrants}",
                "{count}組から{advance}人ずつ勝ち上がるには{needed}人以上必要ですが、参加者は{entrants}人です"
            ));
        }
    }
    match format.league_count() {
        _ if format.tie_breaks.is_empty() => Ok(()),
        0 => Err(problem!(
            Usage,
            "tie-breaks rank a round robin, and this knockout has none; a drawn match goes to the higher seed",
            "同点時の順位の決め方は総当たり戦で使うものです。トーナメントの引き分けは、シード上位の勝ち上がりになります"
        )),
        _ if entrants > limit => Err(problem!(
            Limit,
            "tie-breaks take at most {limit} entrants",
            "同点時の順位を決められるのは、参加者{limit}人までです"
        )),
        _ => Ok(()),
    }
}

pub(crate) fn tournament(
    compiled: &Arc<Compiled>,
    roster: Roster,
    TournamentRequest { format, title, lists_matches }: TournamentRequest,
    supervisor: &dyn Supervisor,
) -> Result<TournamentReport, Error> {
    let (entrants, left_out) = roster.sorted();
    check_format(&format, entrants.len())?;
    let results = Contest::play(compiled.duel()?, entrants, &format, lists_matches, supervisor);
    let results = results.map_err(|failure| explained(failure, compiled))?;
    let title = title.filter(|title| !title.trim().is_empty());
    Ok(TournamentReport {
        compiled: compiled.clone(),
        title,
        format,
        results,
        left_out,
        lists_matches,
        replays: None,
        hides_results: true,
    })
}

/// Replays every match with its log, several at a time, and gives what `take` makes of each.
pub(crate) fn each_log<T: Send>(
    report: &TournamentReport,
    supervisor: &dyn Supervisor,
    take: impl Fn(ContestPart, Match, FightReport) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let Contest { rules, entrants, .. } = &report.results;
    let prepared = PreparedRules::new(rules, Preparation::AsWritten);
    let replay = |(stage, played): (ContestPart, Match)| {
        let fighters = played.entrants.map(|entrant| entrants[entrant].clone());
        take(stage, played, fight_prepared(&report.compiled, &prepared, fighters, Detail::Phases)?)
    };
    let count = report.results.match_count();
    let mut matches = report.results.matches();
    let mut taken = Vec::new();
    while taken.len() < count {
        supervisor.go_on(taken.len() as f64 / count as f64)?;
        let batch: Vec<_> = matches.by_ref().take(64).collect();
        taken.extend(batch.into_par_iter().map(replay).collect::<Result<Vec<_>, _>>()?);
    }
    Ok(taken)
}

/// The replays for the tournament's page, unless they are too many or too long.
pub(crate) fn pack_replays(
    report: &TournamentReport,
    lang: Lang,
    supervisor: &dyn Supervisor,
) -> Option<Vec<String>> {
    if report.results.match_count() > MOST_LOGS {
        return None;
    }
    let bytes = AtomicUsize::new(0);
    let pack = |_, _, fight: FightReport| {
        let Replay(log) = Replay::new(&fight.story(lang), fight.fighters.each_ref(), false);
        let is_too_much =
            bytes.fetch_add(log.len(), Ordering::Relaxed) + log.len() > MOST_LOG_BYTES;
        if is_too_much { Err(Diagnostic::cancelled().into()) } else { Ok(packed(&log)) }
    };
    each_log(report, supervisor, pack).ok()
}
