//! The metagame at each value of one setting.

use std::sync::Arc;

use super::balance::{Equilibrium, WORK, balance_from};
use super::budget::{Effort, Progress};
use super::diff::translated;
use crate::character::Build;
use crate::compile::{Compiled, Recipe, compile};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::lang::phrase;
use crate::number::{Arithmetic, Number};
use crate::source::{Folded, Source};

const MOST_POINTS: usize = 1_000;

/// `PATH=FROM..TO:STEP`.
pub(crate) struct Range {
    path: String,
    values: Vec<Number>,
}

pub(crate) struct Sweep {
    pub(crate) path: String,
    pub(crate) points: Vec<Point>,
    /// False if it was interrupted before the last value.
    pub(crate) is_complete: bool,
}

pub(crate) struct Point {
    pub(crate) value: Number,
    pub(crate) rules: Arc<Compiled>,
    pub(crate) equilibrium: Equilibrium,
}

impl Range {
    pub(crate) fn parse(text: &str) -> Result<Range, Diagnostic> {
        let whole = Source::new("sweep", text).whole();
        let folded = Folded::new(&whole);
        let error =
            |part: &str, message| Diagnostic::at(Code::Usage, &folded.span_of(part), message);
        let parts = folded
            .text
            .split_once('=')
            .and_then(|(path, rest)| Some((path, rest.split_once("..")?)));
        let Some((path, from, (to, step))) =
            parts.and_then(|(path, (from, rest))| Some((path, from, rest.split_once(':')?)))
        else {
            return Err(error(
                &folded.text,
                phrase!(
                    "a sweep is written `PATH=FROM..TO:STEP`, as in `game.turns=6..12:2`",
                    "範囲は「game.turns=6..12:2」のように「名前.項目=始め..終わり:刻み」と書きます"
                ),
            ));
        };
        let number = |part: &str| {
            Number::parse(part)
                .ok_or_else(|| error(part, phrase!("this is not a number", "数として読めません")))
        };
        let (first, last, stride) = (number(from)?, number(to)?, number(step)?);
        if stride == Number::ZERO {
            return Err(error(
                step,
                phrase!("a step of 0 never reaches the end", "刻みが0では終わりに届きません"),
            ));
        }
        let direction = Number::ZERO.cmp(&stride);
        if first.cmp(&last) == direction.reverse() {
            return Err(error(
                step,
                phrase!(
                    "a step of {stride} leads away from {last}",
                    "刻みが{stride}では{last}から遠ざかります"
                ),
            )
            .help(phrase!(
                "swap the ends, or change the step's sign",
                "始めと終わりを入れ替えるか、刻みの符号を変えてください"
            )));
        }
        let steps =
            std::iter::successors(Some(first), |value| value.apply(Arithmetic::Add, stride).ok());
        let values: Vec<Number> = steps
            .take_while(|value| value.cmp(&last) == direction)
            .take(MOST_POINTS)
            .chain([last])
            .collect();
        if values.len() > MOST_POINTS {
            return Err(error(
                step,
                phrase!(
                    "this makes more than {MOST_POINTS} points",
                    "値が{MOST_POINTS}個を超えます"
                ),
            ));
        }
        Ok(Range { path: folded.span_of(path.trim()).text().to_owned(), values })
    }
}

pub(crate) fn sweep(recipe: &Recipe, range: &Range, effort: Effort<'_>) -> Result<Sweep, Error> {
    // Load every point first, so that a bad value is refused before any searching.
    let variant = |value: &Number| {
        let mut recipe = recipe.clone();
        recipe.settings.push(format!("{}={value}", range.path));
        compile(recipe).map(Arc::new)
    };
    let variants = range.values.iter().map(variant).collect::<Result<Vec<_>, _>>()?;
    let (count, mut points) = (variants.len(), Vec::<Point>::new());
    for (rules, &value) in variants.into_iter().zip(&range.values) {
        let seeds: Vec<Build> = match points.last() {
            Some(last) if last.equilibrium.was_interrupted => break,
            Some(last) => {
                let (from, to) = (last.rules.duel()?, rules.duel()?);
                last.equilibrium
                    .pool
                    .iter()
                    .filter_map(|build| translated(build, from, to).ok())
                    .collect()
            }
            None => Vec::new(),
        };
        let report = |progress: Progress| {
            (effort.report)(Progress {
                done: (points.len() as f64 + progress.done) / count as f64,
                ..progress
            })
        };
        let effort =
            Effort { time: effort.time.map(|time| time / count as u32), report: &report, ..effort };
        let equilibrium = balance_from(&rules, effort, &seeds, WORK / 2)?;
        points.push(Point { value, rules, equilibrium });
    }
    Ok(Sweep { path: range.path.clone(), is_complete: points.len() == count, points })
}
