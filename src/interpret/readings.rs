//! What an expression reads of a battle.

use super::play::Play;
use super::program::Program;
use super::state::{Cell, Seat, Shape, Vitals};
use crate::ir::{Reading, Target};
use crate::number::Number;
use crate::vocabulary::Variable;

/// The battle as one fighter's code sees it.
pub(super) struct View<'v, S: Shape> {
    pub(super) fighters: &'v [Vitals<S>; 2],
    pub(super) program: &'v Program,
    pub(super) holder: Seat,
    pub(super) play: &'v Play,
    pub(super) in_flight: Number,
}

impl<S: Shape> View<'_, S> {
    /// `None` for what only tests, `initial` and the other game can read.
    #[inline]
    pub(super) fn read(&self, reading: Reading) -> Option<Number> {
        let View { program, play, in_flight, .. } = *self;
        let fighter = |who| &self.fighters[play.seat(who, self.holder)];
        let previous = |who| fighter(who).previous_in(program.layout.previous);
        Some(match reading {
            Reading::Field(who, field) => {
                fighter(who).get(Cell::of(field, program.layout.stats)).into()
            }
            Reading::Variable(variable) => match variable {
                Variable::Turn => self.fighters[self.holder].turn().into(),
                Variable::Dealt => self.fighters[self.holder].get(Cell::DEALT).into(),
                Variable::Cost => play.paid().map_or(in_flight, Number::from),
                Variable::Damage | Variable::Amount => in_flight,
                Variable::Uses => i32::from(play.history.uses).into(),
                Variable::LastUsed => i32::from(play.history.last_used).into(),
                Variable::Vanished => play.vanished.into(),
                Variable::Draw => return None,
            },
            Reading::Tagged(who, tag) => {
                let slots = program.layout.slots(Target::Tag(tag));
                Number::whole(slots.map(|slot| i64::from(fighter(who).get(slot.cell))).sum())
            }
            Reading::Using(subject) => program.is(play.technique(), subject).into(),
            Reading::Previous(who, subject) => {
                previous(who).is_some_and(|technique| program.is(technique, subject)).into()
            }
            Reading::UsingPrevious(who) => (previous(who) == Some(play.technique())).into(),
            Reading::Same(one, other) => {
                (play.seat(one, self.holder) == play.seat(other, self.holder)).into()
            }
            Reading::Has(..)
            | Reading::Used(..)
            | Reading::Won(_)
            | Reading::Input(_)
            | Reading::Grade(_) => return None,
        })
    }
}
