//! A round robin, and its logs.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::duel::fight_prepared;
use super::explained;
use crate::analysis::{Match, RoundRobin};
use crate::battle::PreparedRules;
use crate::character::Roster;
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::host::Supervisor;
use crate::interpret::Preparation;
use crate::lang::{Lang, phrase};
use crate::report::Report;
use crate::report::battle::{Detail, FightReport};
use crate::report::html::packed;
use crate::report::tournament::TournamentReport;

/// Past either of these, a page with its logs would be too heavy for a phone.
const MOST_WITH_LOGS: usize = 40;
const MOST_LOG_BYTES: usize = 512 << 20;

/// Refuses a roster that is too small to play, or that has bad entries which may not be skipped.
pub(crate) fn admit(roster: &Roster, skips_invalid: bool) -> Result<(), Error> {
    let mut errors = roster.errors();
    // A path that is not there is a slip in the request, not an entry to skip.
    if errors.iter().any(|error| error.0.code == Code::Io) {
        return Err(Error(errors));
    }
    if let Some(last) = errors.last_mut().filter(|_| !skips_invalid) {
        last.0.help.push(phrase!(
            "nothing was played; `--skip-invalid` plays without the entries that have errors",
            "試合は行っていません。--skip-invalid を付けると、エラーのあるエントリーを除いて実行します"
        ));
        return Err(Error(errors));
    }
    let count = roster.characters.len();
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

pub(crate) fn tournament(
    compiled: &Arc<Compiled>,
    roster: Roster,
    lists_matches: bool,
    supervisor: &dyn Supervisor,
) -> Result<TournamentReport, Error> {
    let results = RoundRobin::play(compiled.duel()?, roster.characters, supervisor);
    let results = results.map_err(|failure| explained(failure, compiled))?;
    Ok(TournamentReport {
        compiled: compiled.clone(),
        results,
        left_out: roster.rejected,
        lists_matches,
        logs: None,
    })
}

/// Replays every match with its log, several at a time, and gives what `take` makes of each.
pub(crate) fn each_log<T: Send>(
    report: &TournamentReport,
    supervisor: &dyn Supervisor,
    take: impl Fn(Match, FightReport) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let RoundRobin { rules, entrants, .. } = &report.results;
    let prepared = PreparedRules::new(rules, Preparation::AsWritten);
    let replay = |played: Match| {
        let fighters = played.entrants.map(|entrant| entrants[entrant].clone());
        take(played, fight_prepared(&report.compiled, &prepared, fighters, Detail::Phases)?)
    };
    let count = entrants.len() * (entrants.len() - 1) / 2;
    let mut matches = report.results.matches();
    let mut taken = Vec::new();
    while taken.len() < count {
        supervisor.go_on(taken.len() as f64 / count as f64)?;
        let batch: Vec<Match> = matches.by_ref().take(64).collect();
        taken.extend(batch.into_par_iter().map(replay).collect::<Result<Vec<_>, _>>()?);
    }
    Ok(taken)
}

/// The logs for the tournament's page, unless they are too many or too long.
pub(crate) fn pack_logs(
    report: &TournamentReport,
    lang: Lang,
    supervisor: &dyn Supervisor,
) -> Option<Vec<String>> {
    if report.results.entrants.len() > MOST_WITH_LOGS {
        return None;
    }
    let bytes = AtomicUsize::new(0);
    let pack = |_, fight: FightReport| {
        let log = fight.document(lang).to_text();
        let is_too_much =
            bytes.fetch_add(log.len(), Ordering::Relaxed) + log.len() > MOST_LOG_BYTES;
        if is_too_much { Err(Diagnostic::cancelled().into()) } else { Ok(packed(&log)) }
    };
    each_log(report, supervisor, pack).ok()
}
