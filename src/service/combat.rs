//! Jobs of Aの魔法陣 combat.

use std::path::Path;
use std::sync::Arc;

use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::host::Files;
use crate::limits;
use crate::mahoujin::{Roll, Scene, Terms, judge, odds, thresholds};
use crate::report::exchange::{ExchangeReport, Outlook};
use crate::report::scene::SceneReport;

/// With `wants_odds`, no dice are rolled.
pub(crate) fn exchange(
    compiled: &Arc<Compiled>,
    terms: &Terms,
    wants_odds: bool,
    seed: u64,
) -> Result<ExchangeReport, Error> {
    let rules = compiled.combat()?.clone();
    let exchange = terms.exchange(&rules)?;
    let roll = terms.dice.clone().map_or(Roll::Seeded { seed, throw: 0 }, Roll::Given);
    let judgement = judge(&rules, &exchange, terms.elements.unwrap_or(0), &roll)?;
    let outlook = match terms.elements {
        None => Outlook::Thresholds(thresholds(&rules, &exchange, &roll)?),
        Some(elements) if wants_odds => Outlook::Odds(odds(&rules, &exchange, elements)?),
        Some(_) => {
            Outlook::Settled((terms.dice.is_none() && !judgement.faces.is_empty()).then_some(seed))
        }
    };
    Ok(ExchangeReport { compiled: compiled.clone(), rules, exchange, judgement, outlook })
}

/// A scene with an error is played up to it, and holds the error.
pub(crate) fn scene(
    compiled: &Arc<Compiled>,
    path: &Path,
    seed: u64,
    files: &dyn Files,
) -> Result<SceneReport, Error> {
    let rules = compiled.combat()?;
    let scene = Scene::play(&files.source(path, limits::ROSTER_BYTES)?, rules, seed);
    Ok(SceneReport { compiled: compiled.clone(), scene, is_last_only: false })
}
