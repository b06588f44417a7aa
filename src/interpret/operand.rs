//! Expressions in the quickest form that gives the same result.

use super::state::Cell;
use crate::ir::{Expr, Node, Reading};
use crate::number::{Arithmetic, Comparison, Number};
use crate::vocabulary::{Rounding, Variable, Who};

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
    Tree(Box<Expr>),
}

/// `(factor × cell + offset) ÷ divisor`. Every part fits 32 bits, as do those of each step that
/// built it, so neither this nor the expression that it replaces can overflow.
#[derive(Clone, Copy)]
pub(crate) struct Linear {
    pub(super) who: Who,
    pub(super) cell: Cell,
    pub(super) factor: i32,
    pub(super) offset: i32,
    pub(super) divisor: i32,
}

pub(crate) enum Test {
    /// Compares a linear form with zero. The bits accept, from the lowest: below, equal, above.
    Sign(Linear, u8),
    Tree(Box<Expr>),
}

#[inline]
pub(super) fn safely_rounded(number: Number, rounding: Rounding) -> i64 {
    rounding.apply(number).clamp(-1 << 62, 1 << 62)
}

impl Operand {
    /// `stats` is how many stats the rules have.
    pub(super) fn quickest(expr: Expr, stats: usize, rounding: Rounding) -> Operand {
        let constant = |exact: Number| {
            let (numerator, denominator) = exact.parts();
            let rounded = Affine::constant(Number::whole(rounding.apply(exact))).packed()?;
            Some(Operand::Constant { rounded, exact: Number::fraction(numerator, denominator) })
        };
        let linear = || {
            let linear = Affine::of(&expr, stats)?.packed()?;
            Some(if linear.divisor == 1 {
                Operand::Whole(linear)
            } else {
                Operand::Fraction(linear)
            })
        };
        expr.constant()
            .and_then(constant)
            .or_else(linear)
            .unwrap_or_else(|| Operand::Tree(Box::new(expr)))
    }
}

impl Test {
    pub(super) const NEVER: Test =
        Test::Sign(Linear { who: Who::Own, cell: Cell::TURN, factor: 0, offset: 0, divisor: 1 }, 0);
    pub(super) fn quickest(expr: Expr, stats: usize) -> Test {
        let by_sign = |operator: Comparison, sides: &[Expr; 2]| {
            let difference = Affine::of(&sides[0], stats)?
                .apply(Arithmetic::Subtract, Affine::of(&sides[1], stats)?)?;
            let accepted = (0..3).map(|bit| u8::from(operator.holds(bit.cmp(&1))) << bit).sum();
            Some(Test::Sign(difference.packed()?, accepted))
        };
        match &expr.node {
            Node::Compare(operator, sides) => by_sign(*operator, sides),
            _ => None,
        }
        .unwrap_or_else(|| Test::Tree(Box::new(expr)))
    }
}

/// `slope × input + intercept`.
#[derive(Clone, Copy)]
struct Affine {
    input: Option<(Who, Cell)>,
    slope: Number,
    intercept: Number,
}

impl Affine {
    fn constant(intercept: Number) -> Affine {
        Affine { input: None, slope: Number::ZERO, intercept }
    }

    fn of(expr: &Expr, stats: usize) -> Option<Affine> {
        let reads = |who, cell| {
            Some(Affine { input: Some((who, cell)), slope: Number::ONE, intercept: Number::ZERO })
        };
        match &expr.node {
            Node::Number(number) => Affine::constant(*number).if_small(),
            Node::Read(Reading::Field(who, field)) => reads(*who, Cell::of(*field, stats)),
            Node::Read(Reading::Variable(Variable::Turn)) => reads(Who::Own, Cell::TURN),
            Node::Read(Reading::Variable(Variable::Dealt)) => reads(Who::Own, Cell::DEALT),
            Node::Negative(inner) => Affine::constant(Number::ZERO)
                .apply(Arithmetic::Subtract, Affine::of(inner, stats)?),
            Node::Chain(first, rest) => {
                rest.iter().try_fold(Affine::of(first, stats)?, |affine, (operator, part)| {
                    affine.apply(*operator, Affine::of(part, stats)?)
                })
            }
            _ => None,
        }
    }

    fn apply(self, operator: Arithmetic, other: Affine) -> Option<Affine> {
        let slope = match (self.input, other.input) {
            (Some(one), Some(another)) if one != another => return None,
            _ if operator.is_additive() => self.slope.apply(operator, other.slope),
            (_, None) => self.slope.apply(operator, other.intercept),
            (None, _) if operator == Arithmetic::Multiply => {
                other.slope.apply(operator, self.intercept)
            }
            _ => return None,
        };
        let intercept = self.intercept.apply(operator, other.intercept).ok()?;
        Affine { input: self.input.or(other.input), slope: slope.ok()?, intercept }.if_small()
    }

    fn if_small(self) -> Option<Affine> {
        self.packed().map(|_| self)
    }

    fn packed(self) -> Option<Linear> {
        let divisor = self.slope.parts().1.checked_mul(self.intercept.parts().1)?;
        let scaled = |part: Number| {
            i32::try_from(
                part.apply(Arithmetic::Multiply, Number::whole(divisor)).ok()?.as_whole()?,
            )
            .ok()
        };
        let (who, cell) = self.input.unwrap_or((Who::Own, Cell::TURN));
        Some(Linear {
            who,
            cell,
            factor: scaled(self.slope)?,
            offset: scaled(self.intercept)?,
            divisor: divisor.try_into().ok()?,
        })
    }
}
