//! The jobs that range over all builds.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::explained;
use super::roster::{Entries, roster};
use crate::analysis::{self, Effort, SweepRange, Wishes};
use crate::character::Character;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::entries::Roster;
use crate::report::balance::BalanceReport;
use crate::report::counter::CounterReport;
use crate::report::diff::DiffReport;
use crate::report::sweep::SweepReport;
use crate::report::tune::TuneReport;
use crate::source::Span;

pub(crate) fn counter(
    compiled: &Arc<Compiled>,
    opponents: Vec<Character>,
    effort: Effort<'_>,
) -> Result<CounterReport, Error> {
    let builds: Vec<_> = opponents.iter().map(|opponent| &opponent.build).collect();
    let counters = analysis::counter(compiled, &builds, effort)
        .map_err(|failure| explained(failure, compiled))?;
    Ok(CounterReport {
        compiled: compiled.clone(),
        rules: compiled.duel()?.clone(),
        narrowing: effort.narrowing.clone(),
        opponents,
        counters,
    })
}

pub(crate) fn balance(
    compiled: &Arc<Compiled>,
    effort: Effort<'_>,
) -> Result<BalanceReport, Error> {
    let equilibrium =
        analysis::balance(compiled, effort).map_err(|failure| explained(failure, compiled))?;
    let landscape = analysis::landscape(compiled.duel()?, &equilibrium)
        .map_err(|failure| explained(failure, compiled))?;
    let narrowing = effort.narrowing.clone();
    Ok(BalanceReport {
        landscape,
        compiled: compiled.clone(),
        rules: compiled.duel()?.clone(),
        narrowing,
        equilibrium,
    })
}

pub(crate) fn sweep(
    compiled: &Arc<Compiled>,
    range: &str,
    effort: Effort<'_>,
) -> Result<SweepReport, Error> {
    let sweep = analysis::sweep(compiled, &SweepRange::parse(range, "sweep")?, effort)
        .map_err(|failure| explained(failure, compiled))?;
    let narrowing = effort.narrowing.clone();
    Ok(SweepReport {
        compiled: compiled.clone(),
        rules: compiled.duel()?.clone(),
        narrowing,
        sweep,
    })
}

pub(crate) fn tune(
    compiled: &Arc<Compiled>,
    wishes: &Wishes,
    effort: Effort<'_>,
) -> Result<TuneReport, Error> {
    let tuning =
        analysis::tune(compiled, wishes, effort).map_err(|failure| explained(failure, compiled))?;
    Ok(TuneReport {
        compiled: compiled.clone(),
        rules: compiled.duel()?.clone(),
        narrowing: effort.narrowing.clone(),
        targets: wishes.targets,
        tuning,
    })
}

/// Without entrants, compares on the builds of both equilibria.
pub(crate) fn diff(
    compiled: &[Arc<Compiled>; 2],
    entrants: Option<[Vec<Character>; 2]>,
    shows_all: bool,
    effort: Effort<'_>,
) -> Result<DiffReport, Error> {
    let diff = analysis::diff(compiled.clone(), entrants, effort)
        .map_err(|failure| explained(failure, &compiled[1]))?;
    Ok(DiffReport { diff, narrowing: effort.narrowing.clone(), shows_all })
}

/// The roster under the old rules, and the entries that only the new rules allow, taken out of it.
pub(crate) fn diff_entrants(
    [old, new]: &[Arc<Compiled>; 2],
    arguments: &[PathBuf],
    entries: Entries<'_>,
) -> Result<(Roster, Vec<Character>), Error> {
    let mut old = roster(old, arguments, entries)?;
    let mut newcomers = roster(new, arguments, entries)?.sorted().0;
    let place = |span: &Option<Span>| {
        span.as_ref().map(|span| (span.to_string(), span.first_line().to_owned()))
    };
    let refused: HashSet<_> = old.rejected().map(|entry| place(&entry.span)).collect();
    newcomers.retain(|character| refused.contains(&place(&character.span)));
    let admitted: HashSet<_> = newcomers.iter().map(|character| place(&character.span)).collect();
    old.entries
        .retain(|entry| !entry.as_ref().is_err_and(|entry| admitted.contains(&place(&entry.span))));
    Ok((old, newcomers))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};
    use std::time::Duration;

    use super::*;
    use crate::host::{Progress, Supervisor};

    /// A millisecond passes each time that the clock is read.
    #[derive(Default)]
    struct Ticking(AtomicU64);

    impl Supervisor for Ticking {
        fn now(&self) -> Duration {
            Duration::from_millis(self.0.fetch_add(1, Ordering::Relaxed))
        }

        fn is_cancelled(&self) -> bool {
            false
        }

        fn report(&self, _: Progress) {}
    }

    #[test]
    fn a_search_of_long_battles_stops_at_its_time() {
        let compiled = crate::service::compiled_for_test("tests/cases/limits/long-battle.rules");
        let clock = Ticking::default();
        let time = Duration::from_millis(300);
        let effort = Effort {
            narrowing: &Default::default(),
            seed: 0,
            starts: &Default::default(),
            time: Some(time),
            supervisor: &clock,
        };
        balance(&compiled, effort).unwrap();
        let ended = clock.now();
        assert!((time / 2..time * 3).contains(&ended), "{ended:?}");
    }
}
