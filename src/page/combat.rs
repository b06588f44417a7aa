//! Aの魔法陣: an exchange from a form, and a scene.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::problem::{Problem, problems};
use super::shown::{Files, Presenter, Shown};
use super::texts::{TextFile, folder_of};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::ir::{ExchangeTerm, TermValue};
use crate::mahoujin::{Difficulty, Happening, Resolution, Terms};
use crate::number::Number;
use crate::report::Report;
use crate::report::exchange::Outlook;
use crate::report::json::scene::{NpcsJson, PlayerJson, npcs, player};
use crate::service;
use crate::source::{Source, fold};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Judged {
    shown: Shown,
    grade: Option<String>,
    damage: Option<i64>,
    /// Where dice are still to decide the damage.
    mean: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PlayedScene {
    log: Vec<String>,
    characters: Vec<PlayerJson>,
    npcs: Vec<NpcsJson>,
    /// How each group of NPCs stands, in words.
    groups: Vec<String>,
    round: Option<i64>,
    /// The newest exchange and who has what left, for a chat.
    last: String,
    /// Whether that exchange still waits for elements.
    is_pending: bool,
    /// The faces of its dice, if the tool rolled them.
    rolled: Vec<i64>,
    /// Play stopped at the first error among them.
    problems: Vec<Problem>,
    files: Files,
}

/// Numbers where the text is a list of them, and otherwise a word.
fn term((name, typed): &(String, String)) -> ExchangeTerm {
    let mut folded = fold(typed);
    let mut groups = folded.split(',').skip(1);
    let has_thousands = name != "dice" && groups.all(|group| group.len() == 3);
    if has_thousands {
        folded.retain(|c| c != ',');
    }
    let items = folded.split([',', '、', ' ']).filter(|item| !item.is_empty());
    let numbers: Option<Vec<Number>> = items.map(Number::parse).collect();
    ExchangeTerm {
        name: name.clone(),
        key: Source::new("", name).whole(),
        value: numbers.map_or_else(|| TermValue::Word(typed.clone()), TermValue::Numbers),
        span: Source::new("", typed).whole(),
    }
}

/// Without a seed or the faces rolled, an exchange with dice gives its odds.
pub(super) fn exchange(
    fields: &[(String, String)],
    seed: Option<u64>,
    compiled: &Arc<Compiled>,
    presenter: &Presenter,
) -> Result<Judged, Error> {
    let shift_of = |(name, typed): &(String, String)| {
        Difficulty::shift_in(typed).filter(|_| name == "difficulty")
    };
    let others: Vec<_> =
        fields.iter().filter(|field| shift_of(field).is_none()).map(term).collect();
    let terms = Terms { shift: fields.iter().find_map(shift_of), ..Terms::of(&others)? };
    let wants_odds = terms.art.is_some() && terms.dice.is_none() && seed.is_none();
    let report = service::exchange(compiled, &terms, wants_odds, seed.unwrap_or(0))?;
    let grade = report.rules.grades[report.judgement.grade].about.label(presenter.lang);
    let (damage, mean) = match &report.outlook {
        Outlook::Thresholds(_) => (None, None),
        Outlook::Odds(odds) if odds.ways.len() > 1 => (None, Some(odds.mean)),
        _ => (Some(report.judgement.damage), None),
    };
    Ok(Judged {
        shown: presenter.show(&report),
        grade: terms.elements.map(|_| grade.to_owned()),
        damage,
        mean,
    })
}

pub(super) fn scene(
    scene: TextFile,
    compiled: &Arc<Compiled>,
    presenter: &Presenter,
) -> Result<PlayedScene, Error> {
    let path = PathBuf::from(&scene.name);
    let mut report = service::scene(compiled, &path, 0, folder_of(&[scene]).files())?;
    let lang = presenter.lang;
    report.is_last_only = true;
    let last = report.document(lang).to_text();
    report.is_last_only = false;
    let scene = &report.scene;
    let newest = scene.happenings(true).find_map(|(_, happening)| match happening {
        Happening::Exchange(clash) => Some(clash.stage),
        _ => None,
    });
    Ok(PlayedScene {
        is_pending: matches!(newest, Some(Resolution::Declared | Resolution::Forecast { .. })),
        rolled: match newest {
            Some(Resolution::Judged { judgement, seed: Some(_), .. }) => judgement.faces,
            _ => Vec::new(),
        },
        log: report.log(lang).iter().collect(),
        characters: scene.parties.iter().filter_map(player).collect(),
        npcs: scene.parties.iter().filter_map(npcs).collect(),
        groups: report.groups(lang).collect(),
        round: scene.round,
        last,
        problems: problems(scene.errors.iter().chain(&scene.warnings), lang),
        files: presenter.files(&report),
    })
}
