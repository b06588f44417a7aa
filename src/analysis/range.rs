//! `PATH=FROM..TO:STEP`: the values that a sweep or a tuning tries.

use crate::diagnostic::{Code, Diagnostic};
use crate::lang::phrase;
use crate::number::{Arithmetic, Number};
use crate::source::{Folded, Source};

const MOST_POINTS: usize = 1_000;

pub(crate) struct SweepRange {
    pub(crate) path: String,
    pub(crate) values: Vec<Number>,
}

impl SweepRange {
    /// `origin` names the argument in errors.
    pub(crate) fn parse(text: &str, origin: &str) -> Result<SweepRange, Diagnostic> {
        let whole = Source::new(origin, text).whole();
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
                    "a range is written `PATH=FROM..TO:STEP`, as in `game.turns=6..12:2`",
                    "範囲は「game.turns=6..12:2」のように「名前.項目=始め..終わり:刻み」と書きます"
                ),
            ));
        };
        let number = |part: &str| {
            Number::parse(part)
                .ok_or_else(|| error(part, phrase!("this is not a number", "数として読めません")))
        };
        let first = number(from)?;
        let last = number(to)?;
        let stride = number(step)?;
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
        Ok(SweepRange { path: folded.span_of(path.trim()).text().to_owned(), values })
    }
}
