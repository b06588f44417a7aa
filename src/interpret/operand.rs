//! Expressions and conditions in the quickest form that gives the same result.

use super::affine::{Affine, Linear};
use super::formula::Formula;
use super::layout::Layout;
use crate::ir::{Expr, Node};
use crate::number::{Arithmetic, Comparison, Number};
use crate::vocabulary::Rounding;

#[repr(u8)]
pub(crate) enum Operand {
    /// Its rounded value is kept as a linear form, so that it is read as `Whole` is, with no branch.
    Constant {
        rounded: Linear,
        exact: Number,
    },
    /// With a divisor of 1.
    Whole(Linear),
    Fraction(Linear),
    Formula(Box<Formula>),
}

#[repr(u8)]
pub(crate) enum Test {
    OneCell(Linear, Interval),
    TwoCells(Linear<2>, Interval),
    Formula(Box<Formula>),
}

/// The numerators that pass a comparison with zero. It may wrap round, as for `!=`.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    first: i64,
    width: u64,
}

impl Interval {
    pub(super) fn of(operator: Comparison) -> Interval {
        let (first, last) = match operator {
            Comparison::Equal => (0, 0),
            Comparison::NotEqual => (1, -1),
            Comparison::Less => (i64::MIN, -1),
            Comparison::AtMost => (i64::MIN, 0),
            Comparison::Greater => (1, i64::MAX),
            Comparison::AtLeast => (0, i64::MAX),
        };
        Interval { first, width: last.wrapping_sub(first) as u64 }
    }

    #[inline(always)]
    pub(super) fn contains(self, numerator: i64) -> bool {
        numerator.wrapping_sub(self.first) as u64 <= self.width
    }
}

#[inline]
pub(super) fn safely_rounded(number: Number, rounding: Rounding) -> i64 {
    rounding.apply(number).clamp(-1 << 62, 1 << 62)
}

impl Operand {
    pub(super) fn quickest(expr: Expr, layout: &Layout) -> Operand {
        let constant = |exact: Number| {
            let (numerator, denominator) = exact.parts();
            let rounded = Affine::constant(Number::whole(layout.rounding.apply(exact))).packed()?;
            Some(Operand::Constant { rounded, exact: Number::fraction(numerator, denominator) })
        };
        let linear = || {
            let linear = Affine::of(&expr, layout.stats)?.packed()?;
            Some(if linear.divisor == 1 {
                Operand::Whole(linear)
            } else {
                Operand::Fraction(linear)
            })
        };
        expr.constant()
            .and_then(constant)
            .or_else(linear)
            .unwrap_or_else(|| Operand::Formula(Formula::lowered(expr, layout)))
    }
}

impl Test {
    pub(super) const NEVER: Test = Test::OneCell(Linear::ZERO, Interval { first: 1, width: 0 });

    pub(super) fn quickest(expr: Expr, layout: &Layout) -> Test {
        let by_difference = |(difference, passing): (Affine, Interval)| {
            let one_cell = difference.packed().map(|linear| Test::OneCell(linear, passing));
            one_cell.or(difference.packed().map(|linear| Test::TwoCells(linear, passing)))
        };
        difference(&expr, layout)
            .and_then(by_difference)
            .unwrap_or_else(|| Test::Formula(Formula::lowered(expr, layout)))
    }

    pub(super) fn can_fail(&self) -> bool {
        matches!(self, Test::Formula(formula) if formula.can_fail())
    }
}

/// A comparison as one side less the other, and the differences that pass.
pub(super) fn difference(expr: &Expr, layout: &Layout) -> Option<(Affine, Interval)> {
    let Node::Compare(operator, sides) = &expr.node else { return None };
    let [left, right] = sides.each_ref().map(|side| Affine::of(side, layout.stats));
    Some((left?.apply(Arithmetic::Subtract, right?)?, Interval::of(*operator)))
}
