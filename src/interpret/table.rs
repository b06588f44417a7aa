//! An expression that turns on one small number, worked out in advance for each of its values.
//!
//! `max(2, 6 - opponent.soaked)` becomes 6, 5, 4, 3, 2, 2, …, and `using blade` becomes a truth
//! for each technique.

use super::evaluate_with;
use super::layout::Layout;
use super::state::Cell;
use crate::ir::{Expr, Node, Reading};
use crate::number::Number;
use crate::vocabulary::{Variable, Who};

const MOST_ROWS: usize = 64;
/// For a number with no small limit, whose larger values are worked out as they come.
const FIRST_ROWS: usize = 16;
/// With fns written out. Every stat spread has its own tables, so each must be quick to make.
const MOST_PARTS: usize = 64;

/// The number that picks a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Cell(Who, Cell),
    Uses,
    /// One more than the technique in play, and 0 for none.
    Technique,
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) axis: Axis,
    /// Numerators and denominators.
    rows: Box<[[i32; 2]]>,
    /// Whether it has a row for every value that a battle can reach.
    pub(super) is_whole: bool,
}

impl Table {
    pub(super) fn empty() -> Table {
        Table { axis: Axis::Uses, rows: Box::default(), is_whole: false }
    }

    pub(super) fn of(expr: &Expr, layout: &Layout) -> Option<Table> {
        let mut readings = Vec::new();
        gather(expr, false, &mut readings, &mut { MOST_PARTS })?;
        let axes = readings.into_iter().map(|reading| axis_of(reading, layout));
        let (axis, highest) = axes.reduce(|one, other| one.filter(|_| one == other))??;
        let highest = highest.filter(|&highest| highest < MOST_ROWS);
        let row = |index: usize| {
            let read = |reading| match reading {
                Reading::Using(subject)
                | Reading::Previous(_, subject)
                | Reading::Chosen(_, subject) => {
                    Some(layout.is(index.wrapping_sub(1), subject).into())
                }
                _ => Some(Number::whole(index as i64)),
            };
            let (numerator, denominator) = evaluate_with(expr, &read).ok()?.parts();
            Some([numerator.try_into().ok()?, denominator.try_into().ok()?])
        };
        let rows = (0..=highest.unwrap_or(FIRST_ROWS - 1)).map(row).collect::<Option<_>>()?;
        Some(Table { axis, rows, is_whole: highest.is_some() })
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> Option<Number> {
        let &[numerator, denominator] = self.rows.get(index)?;
        Some(Number::fraction(numerator.into(), denominator.into()))
    }
}

/// `None` if it uses a local from outside, or has more parts than there is `room` for.
fn gather(expr: &Expr, is_in_fn: bool, found: &mut Vec<Reading>, room: &mut usize) -> Option<()> {
    *room = room.checked_sub(1)?;
    match &expr.node {
        Node::Local(_) if !is_in_fn => return None,
        Node::Read(reading) => found.push(*reading),
        Node::Call(function, _) => gather(&function.body, true, found, room)?,
        _ => {}
    }
    expr.children().into_iter().try_for_each(|child| gather(child, is_in_fn, found, room))
}

/// With its highest value, if it has one.
fn axis_of(reading: Reading, layout: &Layout) -> Option<(Axis, Option<usize>)> {
    Some(match reading {
        Reading::Field(who, field) => {
            (Axis::Cell(who, Cell::of(field, layout.stats)), layout.most_stacks(field))
        }
        Reading::Variable(Variable::Turn) => (Axis::Cell(Who::Own, Cell::TURN), Some(layout.turns)),
        // `refresh` works once a turn.
        Reading::Variable(Variable::Uses) => (Axis::Uses, Some(2 * layout.turns)),
        Reading::Using(_) => (Axis::Technique, Some(layout.techniques())),
        Reading::Previous(who, _) => {
            (Axis::Cell(who, layout.extras.previous?), Some(layout.techniques()))
        }
        Reading::Chosen(who, _) => {
            (Axis::Cell(who, layout.extras.chosen?), Some(layout.techniques()))
        }
        _ => return None,
    })
}
