//! Dice, which exist only in this game.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use super::terms::refused;
use crate::diagnostic::Diagnostic;
use crate::lang::phrase;

const MOST_DICE: i64 = 1_000;
const MOST_SIDES: i64 = 1_000;

/// Where the faces come from.
#[derive(Clone, Debug)]
pub(crate) enum Roll {
    Given(Vec<i64>),
    /// Each `throw` of one seed is independent of the others.
    Seeded {
        seed: u64,
        throw: u64,
    },
    /// Only the sum, for working out odds.
    Total(i64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dice {
    pub(crate) count: i64,
    pub(crate) sides: i64,
}

impl Dice {
    pub(super) fn new(count: i64, sides: i64) -> Result<Dice, Diagnostic> {
        match count == 0 || (1..=MOST_DICE).contains(&count) && (1..=MOST_SIDES).contains(&sides) {
            true => Ok(Dice { count, sides }),
            false => Err(refused(phrase!(
                "{count}D{sides} cannot be rolled: the limit is {MOST_DICE} dice of {MOST_SIDES} sides",
                "{count}D{sides}は振れません。上限は{MOST_SIDES}面のダイス{MOST_DICE}個です"
            ))),
        }
    }

    pub(super) fn faces(self, roll: &Roll) -> Result<Vec<i64>, Diagnostic> {
        let Dice { count, sides } = self;
        match roll {
            Roll::Total(total) => Ok(vec![*total]),
            Roll::Given(faces) => {
                match (faces.len(), faces.iter().find(|face| !(1..=sides).contains(face))) {
                    (given, _) if given as i64 != count => Err(refused(phrase!(
                        "this takes {count} dice, but {given} are given",
                        "ダイスは{count}個必要ですが、{given}個指定されています"
                    ))),
                    (_, Some(face)) => Err(refused(phrase!(
                        "a die shows 1 to {sides}, not {face}",
                        "出目は1から{sides}までですが、{face}が指定されています"
                    ))),
                    _ => Ok(faces.clone()),
                }
            }
            // Saved scenes depend on these rolls, so they rest on ChaCha's fixed output alone and
            // not on a library's way of mapping it to a range.
            Roll::Seeded { seed, throw } => {
                let mut key = [0; 32];
                key[..8].copy_from_slice(&seed.to_le_bytes());
                key[8..16].copy_from_slice(&throw.to_le_bytes());
                let mut rng = ChaCha8Rng::from_seed(key);
                let draws = std::iter::repeat_with(|| i64::from(rng.next_u32()))
                    .filter(|draw| *draw < (1 << 32) / sides * sides);
                Ok(draws.take(count as usize).map(|draw| draw % sides + 1).collect())
            }
        }
    }

    pub(crate) fn one_roll_of_each_sum(self) -> impl Iterator<Item = Vec<i64>> {
        let spare = (self.sides - 1).max(0);
        (0..=self.count * spare).map(move |extra| {
            (0..self.count).map(|die| 1 + (extra - die * spare).clamp(0, spare)).collect()
        })
    }

    /// How many ways there are to roll each sum from 0. `None` if that outgrows 128 bits.
    pub(super) fn ways(self) -> Option<Vec<u128>> {
        u128::try_from(self.sides).ok()?.checked_pow(self.count as u32)?;
        let add_a_die = |ways: Vec<u128>, _| {
            let sides = self.sides as usize;
            (0..ways.len() + sides)
                .map(|sum| ways[sum.saturating_sub(sides)..sum.min(ways.len())].iter().sum())
                .collect()
        };
        Some((0..self.count).fold(vec![1], add_a_die))
    }
}
