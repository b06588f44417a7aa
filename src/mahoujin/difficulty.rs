//! What the SD says of a difficulty: what it is, or how far it moves.

use crate::limits::VALUE;
use crate::source::fold;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Difficulty {
    Outright(i64),
    Shifted(i64),
}

impl Difficulty {
    /// A number with a sign. `None` for any other text, and past the limit.
    pub(crate) fn shift_in(text: &str) -> Option<i64> {
        let folded = fold(text);
        let mut chars = folded.trim().chars();
        let sign = chars.next()?;
        let digits = chars.as_str().trim_start();
        let size = digits.parse::<i64>().ok().filter(|&size| size <= VALUE)?;
        match sign {
            _ if digits.starts_with(['+', '-']) => None,
            '+' => Some(size),
            // A Japanese keyboard gives the long vowel mark for the minus key.
            '-' | 'ー' | 'ｰ' => Some(-size),
            '±' if size == 0 => Some(0),
            _ => None,
        }
    }

    pub(crate) fn outright(self) -> Option<i64> {
        match self {
            Difficulty::Outright(value) => Some(value),
            Difficulty::Shifted(_) => None,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn shift(self) -> Option<i64> {
        match self {
            Difficulty::Outright(_) => None,
            Difficulty::Shifted(shift) => Some(shift),
        }
    }

    /// No difficulty is below 0.
    pub(crate) fn applied_to(self, before: i64) -> i64 {
        match self {
            Difficulty::Outright(value) => value,
            Difficulty::Shifted(shift) => (before + shift).max(0),
        }
    }
}
