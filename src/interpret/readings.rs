//! What an expression reads of a battle.

use super::affine::Linear;
use super::layout::Layout;
use super::play::Play;
use super::state::{Cell, Shape, Vitals};
use super::table::{Axis, Table};
use crate::ir::{Reading, TagId};
use crate::number::Number;
use crate::vocabulary::{Variable, Who};

/// The battle as one fighter's code sees it.
pub(super) struct View<'v, S: Shape> {
    pub(super) fighters: &'v [Vitals<S>; 2],
    pub(super) layout: &'v Layout,
    pub(super) play: &'v Play,
    pub(super) in_flight: &'v Number,
}

impl<S: Shape> View<'_, S> {
    #[inline(always)]
    pub(super) fn numerator<const TERMS: usize>(&self, linear: &Linear<TERMS>) -> i64 {
        linear.terms.iter().fold(linear.offset.into(), |sum, term| {
            let input = self.fighters[self.play.seat(term.who)].get(term.cell);
            sum + i64::from(term.factor) * i64::from(input)
        })
    }

    #[inline(always)]
    pub(super) fn exactly<const TERMS: usize>(&self, linear: &Linear<TERMS>) -> Number {
        Number::fraction(self.numerator(linear), linear.divisor.into())
    }

    #[inline(always)]
    pub(super) fn look_up(&self, table: &Table) -> Option<Number> {
        table.row(match table.axis {
            Axis::Cell(who, cell) => self.fighters[self.play.seat(who)].get(cell) as usize,
            Axis::Uses => self.play.history.uses.into(),
            Axis::Technique => (self.play.technique() as u16).wrapping_add(1).into(),
        })
    }

    #[inline(always)]
    pub(super) fn tagged(&self, who: Who, tag: TagId) -> Number {
        let fighter = &self.fighters[self.play.seat(who)];
        let stacks = self.layout.tagged[tag].iter().map(|slot| i64::from(fighter.get(slot.cell)));
        Number::whole(stacks.sum())
    }

    /// `None` for what only tests, `initial` and the other game can read.
    #[inline]
    pub(super) fn read(&self, reading: Reading) -> Option<Number> {
        let View { layout, play, in_flight: &in_flight, .. } = *self;
        let fighter = |who| &self.fighters[play.seat(who)];
        let previous = |who| fighter(who).technique_in(layout.extras.previous);
        Some(match reading {
            Reading::Field(who, field) => fighter(who).get(Cell::of(field, layout.stats)).into(),
            Reading::Variable(variable) => match variable {
                Variable::Turn => self.fighters[play.holder()].turn().into(),
                Variable::Dealt => self.fighters[play.holder()].get(Cell::DEALT).into(),
                Variable::Cost => play.paid().map_or(in_flight, Number::from),
                Variable::Damage | Variable::Amount => in_flight,
                Variable::Uses => i32::from(play.history.uses).into(),
                Variable::LastUsed => i32::from(play.history.last_used).into(),
                Variable::Vanished => play.vanished.into(),
                Variable::Draw => return None,
            },
            Reading::Tagged(who, tag) => self.tagged(who, tag),
            Reading::Using(subject) => layout.is(play.technique(), subject).into(),
            Reading::Previous(who, subject) => {
                previous(who).is_some_and(|technique| layout.is(technique, subject)).into()
            }
            Reading::Chosen(who, subject) => {
                let chosen = fighter(who).technique_in(layout.extras.chosen);
                chosen.is_some_and(|technique| layout.is(technique, subject)).into()
            }
            Reading::UsingPrevious(who) => (previous(who) == Some(play.technique())).into(),
            Reading::Same(one, other) => (play.seat(one) == play.seat(other)).into(),
            Reading::Has(..)
            | Reading::Used(..)
            | Reading::Won(_)
            | Reading::Input(_)
            | Reading::Grade(_) => return None,
        })
    }
}
