//! What an expression reads of a battle.

use super::evaluate::Evaluator;
use super::fighters::Fighters;
use super::layout::Layout;
use super::machine::Machine;
use super::operand::Explained;
use super::state::Cell;
use super::{Fault, Play};
use crate::ir::{Expr, Reading, TagId};
use crate::number::Number;
use crate::vocabulary::{Variable, Who};

/// The battle as one fighter's code sees it.
pub(super) struct View<'v> {
    fighters: &'v Fighters,
    layout: &'v Layout,
    play: &'v Play,
    in_flight: Number,
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        let Machine { fighters, programs, play, in_flight, .. } = self;
        View { fighters, layout: &programs[0].layout, play, in_flight: *in_flight }
    }

    fn evaluator(&mut self) -> Evaluator<'_, impl Fn(Reading) -> Option<Number>> {
        let Machine { fighters, programs, play, in_flight, locals, base, .. } = self;
        let view = View { fighters, layout: &programs[0].layout, play, in_flight: *in_flight };
        Evaluator { read: move |reading| view.read(reading), locals, base: *base }
    }

    pub(super) fn evaluate(&mut self, written: &Expr) -> Result<Number, Fault> {
        self.chores += 1;
        self.evaluator().value(written)
    }

    #[cold]
    pub(super) fn explain(&mut self, written: &Expr) -> Result<Explained, Fault> {
        let exact = self.evaluate(written)?;
        Ok(Some(Box::new((self.evaluator().explain(written)?, exact))))
    }
}

impl View<'_> {
    #[inline(always)]
    pub(super) fn tagged(&self, who: Who, tag: TagId) -> Number {
        let seat = self.play.seat(who);
        let stacks = self.layout.tagged[tag].iter().map(|slot| self.fighters.get(seat, slot.cell));
        Number::whole(stacks.map(i64::from).sum())
    }

    /// `None` for what only tests, `initial` and the other game can read.
    #[inline]
    pub(super) fn read(&self, reading: Reading) -> Option<Number> {
        let View { fighters, layout, play, in_flight } = *self;
        let number = |who, cell| Number::from(fighters.get(play.seat(who), cell));
        let previous = |who| fighters.technique_in(play.seat(who), layout.extras.previous);
        Some(match reading {
            Reading::Field(who, field) => number(who, Cell::of(field, layout.stats)),
            Reading::Variable(variable) => match variable {
                Variable::Turn => fighters.turn().into(),
                Variable::Dealt => number(Who::Own, Cell::DEALT),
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
                let chosen = fighters.technique_in(play.seat(who), layout.extras.chosen);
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
