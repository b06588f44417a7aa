//! Aの魔法陣: an exchange from a form, and a scene.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::problem::problems;
use super::shown::Presenter;
use super::texts::{TextFile, folder_of};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::ir::{ExchangeTerm, TermValue};
use crate::mahoujin::{Difficulty, Terms};
use crate::number::Number;
use crate::report::Report;
use crate::service;
use crate::source::{Source, fold};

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
) -> Result<Value, Error> {
    let shift_of = |(name, typed): &(String, String)| {
        Difficulty::shift_in(typed).filter(|_| name == "difficulty")
    };
    let others: Vec<_> =
        fields.iter().filter(|field| shift_of(field).is_none()).map(term).collect();
    let terms = Terms { shift: fields.iter().find_map(shift_of), ..Terms::of(&others)? };
    let wants_odds = terms.art.is_some() && terms.dice.is_none() && seed.is_none();
    let report = service::exchange(compiled, &terms, wants_odds, seed.unwrap_or(0))?;
    let grade = report.rules.grades[report.judgement.grade].about.label(presenter.lang);
    let result = json!(report.json());
    Ok(json!({
        "shown": presenter.show(&report),
        "grade": terms.elements.map(|_| grade),
        "damage": result["damage"],
        "mean": result["mean"],
    }))
}

pub(super) fn scene(
    scene: TextFile,
    compiled: &Arc<Compiled>,
    presenter: &Presenter,
) -> Result<Value, Error> {
    let path = PathBuf::from(&scene.name);
    let mut report = service::scene(compiled, &path, 0, folder_of(&[scene]).files())?;
    let (lang, scene) = (presenter.lang, &report.scene);
    let mut answer = json!({
        "log": report.log(lang),
        "characters": report.parties(false),
        "npcs": report.parties(true),
        "groups": report.groups(lang).collect::<Value>(),
        "round": scene.round,
        "problems": problems(scene.errors.iter().chain(&scene.warnings), lang),
        "files": presenter.files(&report),
    });
    report.is_last_only = true;
    answer["last"] = report.document(lang).to_text().into();
    Ok(answer)
}
