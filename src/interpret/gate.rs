//! Conditions that are worked out with no branch, and cannot fail.
//!
//! `self.qi >= 4` passes when the sum `qi - 4` is from 0 up. `self.previous is blade` passes when
//! the sum, which is the previous technique, picks a set bit from a mask that has one for each blade.

use super::affine::{Affine, Linear, MOST_TERMS, Term};
use super::fighters::Fighters;
use super::layout::Layout;
use super::play::Roles;
use super::table::Table;
use crate::ir::{Expr, Node};
use crate::number::{Arithmetic, Comparison};

#[derive(Clone)]
pub(crate) struct Gate {
    sum: Linear<2>,
    /// Any further terms, as a tag brings.
    more: Vec<Term>,
    /// The sums that pass run from here, and wrap round for `!=`.
    first: i64,
    width: u64,
    mask: u64,
}

impl Gate {
    pub(crate) const OPEN: Gate =
        Gate { sum: Linear::ZERO, more: Vec::new(), first: 0, width: u64::MAX - 1, mask: u64::MAX };

    pub(super) const SHUT: Gate =
        Gate { sum: Linear::ZERO, more: Vec::new(), first: 0, width: 0, mask: 0 };

    pub(super) fn of(condition: &Expr, layout: &Layout) -> Option<Gate> {
        Gate::by_difference(condition, layout).or_else(|| Gate::by_table(condition, layout))
    }

    fn by_difference(condition: &Expr, layout: &Layout) -> Option<Gate> {
        let Node::Compare(operator, sides) = &condition.node else { return None };
        let [left, right] = sides.each_ref().map(|side| Affine::of(side, layout));
        let Linear::<MOST_TERMS> { terms: [one, other, more @ ..], offset, divisor } =
            left?.apply(Arithmetic::Subtract, right?)?.packed()?;
        let sum = Linear { terms: [one, other], offset, divisor };
        let more = more.into_iter().filter(|term| term.factor != 0).collect();
        let (first, last) = match operator {
            Comparison::Equal => (0, 0),
            Comparison::NotEqual => (1, -1),
            Comparison::Less => (i64::MIN, -1),
            Comparison::AtMost => (i64::MIN, 0),
            Comparison::Greater => (1, i64::MAX),
            Comparison::AtLeast => (0, i64::MAX),
        };
        Some(Gate { sum, more, first, width: last.wrapping_sub(first) as u64, ..Gate::OPEN })
    }

    fn by_table(condition: &Expr, layout: &Layout) -> Option<Gate> {
        let table = Table::of(condition, layout).filter(|table| table.rows.len() <= 64)?;
        let passing =
            table.rows.iter().zip(0..).map(|(row, bit)| u64::from(row.numerator != 0) << bit);
        Some(Gate { sum: table.index, mask: passing.sum(), ..Gate::OPEN })
    }

    pub(super) fn reads_play(&self) -> bool {
        self.sum.terms.iter().chain(&self.more).any(|term| term.cell.is_of_play())
    }

    #[inline(never)]
    fn more(&self, fighters: &Fighters, roles: &Roles) -> i64 {
        self.more.iter().map(|term| term.value(fighters, roles)).sum()
    }

    #[inline(always)]
    pub(crate) fn passes(&self, fighters: &Fighters, roles: &Roles) -> bool {
        let mut sum = self.sum.numerator(fighters, roles);
        if !self.more.is_empty() {
            sum += self.more(fighters, roles);
        }
        // With the mask's bit as part of the one comparison, the two do not become two branches.
        let is_masked = !self.mask.wrapping_shr(sum as u32) & 1;
        (sum.wrapping_sub(self.first) as u64 | is_masked.wrapping_neg()) <= self.width
    }
}
