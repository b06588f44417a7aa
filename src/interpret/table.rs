//! An expression that turns on one or two small numbers, worked out in advance for all their values.
//!
//! `max(2, 6 - opponent.soaked)` becomes 6, 5, 4, 3, 2, 2, …, and `using blade` becomes a truth
//! for each technique.

use super::affine::{Linear, Term};
use super::layout::Layout;
use super::machine::Machine;
use super::operand::Amount;
use super::state::Cell;
use super::{Fault, evaluate_with};
use crate::ir::{Expr, Node, Reading};
use crate::number::Number;
use crate::vocabulary::Who;

// Every stat spread has its own tables, so each must be quick to make.
const MOST_ROWS: usize = 128;
/// With fns written out.
const MOST_PARTS: usize = 64;

pub(super) struct Table {
    /// The sum that picks a row.
    pub(super) index: Linear<2>,
    pub(super) rows: Box<[Row]>,
}

pub(super) struct Row {
    pub(super) numerator: i32,
    denominator: i32,
    rounded: i32,
}

impl Table {
    pub(super) fn of(expr: &Expr, layout: &Layout) -> Option<Table> {
        let mut readings = Vec::new();
        gather(expr, false, &mut readings, &mut { MOST_PARTS })?;
        let mut index = Linear::ZERO;
        // Each one's cell, its stride, and how many values it has.
        let mut axes: Vec<((Who, Cell), usize, usize)> = Vec::new();
        let mut rows: usize = 1;
        for reading in readings {
            let ((who, cell), highest) = layout.range_of(reading)?;
            if axes.iter().all(|&(known, ..)| known != (who, cell)) {
                *index.terms.get_mut(axes.len())? = Term { who, cell, factor: rows as i32 };
                axes.push(((who, cell), rows, highest + 1));
                rows = rows.checked_mul(highest + 1).filter(|&rows| rows <= MOST_ROWS)?;
            }
        }
        let row = |row: usize| {
            let read = |reading| {
                let (place, _) = layout.range_of(reading)?;
                let &(_, stride, values) = axes.iter().find(|(known, ..)| *known == place)?;
                let value = row / stride % values;
                Some(match reading {
                    Reading::Using(subject)
                    | Reading::Previous(_, subject)
                    | Reading::Chosen(_, subject) => {
                        layout.is(value.wrapping_sub(1), subject).into()
                    }
                    _ => Number::whole(value as i64),
                })
            };
            let value = evaluate_with(expr, &read).ok()?;
            let (numerator, denominator) = value.parts();
            Some(Row {
                numerator: numerator.try_into().ok()?,
                denominator: denominator.try_into().ok()?,
                rounded: layout.rounding.apply(value).try_into().ok()?,
            })
        };
        Some(Table { index, rows: (0..rows).map(row).collect::<Option<_>>()? })
    }

    /// Rounded, and raised to 0.
    pub(super) fn least(&self) -> Option<i32> {
        self.rows.iter().map(|row| row.rounded.max(0)).min()
    }

    #[inline(always)]
    fn row(&self, machine: &Machine<'_>) -> &Row {
        &self.rows[self.index.numerator(&machine.fighters, &machine.play.roles) as usize]
    }
}

impl Amount for Table {
    #[inline(always)]
    fn exact(&self, machine: &mut Machine<'_>) -> Result<Number, Fault> {
        let row = self.row(machine);
        Ok(Number::fraction(row.numerator.into(), row.denominator.into()))
    }

    #[inline(always)]
    fn rounded(&self, machine: &mut Machine<'_>) -> Result<i64, Fault> {
        Ok(self.row(machine).rounded.into())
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
