//! Any expression as a flat run of steps on one running value.
//!
//! `min(stacks, damage) * (might + wit * speed)` becomes: load `wit`, × `speed`, keep as 0;
//! load `might`, + kept 0, keep as 0; load `stacks`, min `damage`, × kept 0.
//!
//! The steps fail exactly when the expression does, but cannot say where. Expressions change
//! nothing, so the expression as written is then worked out again to find the place.

use super::affine::Linear;
use super::layout::Layout;
use super::lower::lower;
use super::operand::Interval;
use super::readings::View;
use super::state::Shape;
use super::table::Table;
use crate::ir::{Expr, Reading, TagId};
use crate::number::{Arithmetic, Number};
use crate::vocabulary::{Builtin, Who};

pub(super) const MOST_KEPT: usize = 16;

/// Where a formula keeps its parts' values.
pub(super) type Kept = [Number; MOST_KEPT];

pub(crate) struct Formula {
    /// Tried first.
    pub(super) table: Table,
    /// `None` for a log, which shows its working, and for what is too large to write out.
    steps: Option<Box<[Step]>>,
    pub(super) written: Expr,
}

#[derive(Clone)]
#[repr(u8)]
pub(super) enum Input {
    /// The running value.
    Same,
    Number(Number),
    OneCell(Linear),
    TwoCells(Linear<2>),
    Test(Linear<2>, Interval),
    Table(Table),
    Tagged(Who, TagId),
    InFlight,
    Let(usize),
    Kept(usize),
    Read(Reading),
}

pub(super) type Step = (Input, Action);

/// What a step does with the running value and its input.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Action {
    Load,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Compare(Interval),
    Keep(usize),
    /// One of the builtins that take one argument.
    Apply(Builtin),
    /// Loads a condition, and jumps over this many steps if it is true, or if it is false.
    SkipIf(bool, usize),
    Skip(usize),
}

impl From<Arithmetic> for Action {
    fn from(operator: Arithmetic) -> Action {
        match operator {
            Arithmetic::Add => Action::Add,
            Arithmetic::Subtract => Action::Subtract,
            Arithmetic::Multiply => Action::Multiply,
            Arithmetic::Divide => Action::Divide,
        }
    }
}

impl Formula {
    pub(super) fn as_written(written: Expr) -> Box<Formula> {
        Box::new(Formula { table: Table::empty(), steps: None, written })
    }

    pub(super) fn lowered(written: Expr, layout: &Layout) -> Box<Formula> {
        let table = Table::of(&written, layout).unwrap_or_else(Table::empty);
        Box::new(Formula { table, steps: lower(&written, layout), written })
    }

    pub(super) fn can_fail(&self) -> bool {
        use Action::{Add, Apply, Divide, Multiply, Subtract};
        let can_fail = |(_, action): &Step| {
            matches!(action, Add | Subtract | Multiply | Divide | Apply(Builtin::Abs))
        };
        self.steps.as_ref().is_none_or(|steps| steps.iter().any(can_fail))
    }

    /// `None` if it must be worked out as written.
    #[inline(always)]
    pub(super) fn run<S: Shape>(
        &self,
        view: &View<'_, S>,
        lets: impl Fn(usize) -> Option<Number>,
        kept: &mut Kept,
    ) -> Option<Number> {
        let mut steps = self.steps.as_deref()?;
        let mut value = Number::ZERO;
        while let [(input, action), rest @ ..] = steps {
            steps = rest;
            let input = match input {
                Input::Same => value,
                Input::Number(number) => *number,
                Input::OneCell(linear) => view.exactly(linear),
                Input::TwoCells(linear) => view.exactly(linear),
                Input::Test(linear, passing) => passing.contains(view.numerator(linear)).into(),
                Input::Table(table) => view.look_up(table)?,
                Input::Tagged(who, tag) => view.tagged(*who, *tag),
                Input::InFlight => *view.in_flight,
                Input::Let(slot) => lets(*slot)?,
                Input::Kept(place) => kept[place % MOST_KEPT],
                Input::Read(reading) => view.read(*reading)?,
            };
            value = match action {
                Action::Load => input,
                Action::Add => value.apply(Arithmetic::Add, input).ok()?,
                Action::Subtract => value.apply(Arithmetic::Subtract, input).ok()?,
                Action::Multiply => value.apply(Arithmetic::Multiply, input).ok()?,
                Action::Divide => value.apply(Arithmetic::Divide, input).ok()?,
                Action::Min => value.min(input),
                Action::Max => value.max(input),
                Action::Compare(passing) => passing.contains(value.cmp(&input) as i64).into(),
                Action::Apply(builtin) => builtin.of_one(input).ok()?,
                Action::Keep(place) => {
                    kept[place % MOST_KEPT] = input;
                    input
                }
                Action::SkipIf(truth, _) if input.is_true() != *truth => input,
                Action::SkipIf(_, length) | Action::Skip(length) => {
                    steps = steps.get(*length..)?;
                    input
                }
            };
        }
        Some(value)
    }
}
