//! Expressions that are a sum of multiples of cells, such as `2 + might * 0.4`.
//!
//! The factors together, the offset and the divisor each fit 32 bits, as do those of every step
//! that built the sum. So neither it nor the expression that it replaces can overflow.

use super::fighters::Fighters;
use super::layout::Layout;
use super::play::Roles;
use super::state::Cell;
use crate::ir::{Expr, Node, Reading};
use crate::number::{Arithmetic, Number};
use crate::vocabulary::Who;

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub(super) who: Who,
    pub(super) cell: Cell,
    pub(super) factor: i32,
}

impl Term {
    #[inline(always)]
    pub(super) fn value(&self, fighters: &Fighters, roles: &Roles) -> i64 {
        i64::from(self.factor) * i64::from(fighters.get(roles.seat(self.who), self.cell))
    }
}

/// `(the terms + offset) ÷ divisor`.
#[derive(Clone, Copy)]
pub(crate) struct Linear<const TERMS: usize = 1> {
    pub(super) terms: [Term; TERMS],
    pub(super) offset: i32,
    pub(super) divisor: i32,
}

impl<const TERMS: usize> Linear<TERMS> {
    pub(super) const ZERO: Self = Linear {
        terms: [Term { who: Who::Own, cell: Cell::TURN, factor: 0 }; TERMS],
        offset: 0,
        divisor: 1,
    };

    #[inline(always)]
    pub(super) fn numerator(&self, fighters: &Fighters, roles: &Roles) -> i64 {
        self.terms.iter().fold(self.offset.into(), |sum, term| sum + term.value(fighters, roles))
    }
}

/// The most cells that any [`Linear`] reads.
pub(super) const MOST_TERMS: usize = 8;

/// A sum while it is being put together, in exact fractions.
#[derive(Clone)]
pub(super) struct Affine {
    slopes: Vec<((Who, Cell), Number)>,
    intercept: Number,
}

impl Affine {
    fn constant(intercept: Number) -> Affine {
        Affine { slopes: Vec::new(), intercept }
    }

    pub(super) fn of(expr: &Expr, layout: &Layout) -> Option<Affine> {
        let reads = |who, cell| Affine {
            slopes: vec![((who, cell), Number::ONE)],
            intercept: Number::ZERO,
        };
        match &expr.node {
            Node::Number(number) => Affine::constant(*number).if_small(),
            &Node::Read(Reading::Tagged(who, tag)) => {
                layout.tagged[tag].iter().try_fold(Affine::constant(Number::ZERO), |sum, slot| {
                    sum.apply(Arithmetic::Add, reads(who, slot.cell))
                })
            }
            Node::Read(reading) => layout.cell_of(*reading).map(|(who, cell)| reads(who, cell)),
            Node::Negative(inner) => Affine::constant(Number::ZERO)
                .apply(Arithmetic::Subtract, Affine::of(inner, layout)?),
            Node::Chain(first, rest) => {
                rest.iter().try_fold(Affine::of(first, layout)?, |affine, (operator, part)| {
                    affine.apply(*operator, Affine::of(part, layout)?)
                })
            }
            _ => None,
        }
    }

    pub(super) fn apply(mut self, operator: Arithmetic, other: Affine) -> Option<Affine> {
        if operator == Arithmetic::Multiply && self.slopes.is_empty() && !other.slopes.is_empty() {
            return other.apply(operator, self);
        }
        if operator.is_additive() {
            for (input, slope) in other.slopes {
                let place = self.slopes.iter().position(|(known, _)| *known == input);
                let own = place.map_or(Number::ZERO, |place| self.slopes.remove(place).1);
                self.slopes.push((input, own.apply(operator, slope).ok()?));
            }
        } else if other.slopes.is_empty() {
            for (_, slope) in &mut self.slopes {
                *slope = slope.apply(operator, other.intercept).ok()?;
            }
        } else {
            return None;
        }
        self.intercept = self.intercept.apply(operator, other.intercept).ok()?;
        self.if_small()
    }

    fn if_small(self) -> Option<Affine> {
        self.packed::<MOST_TERMS>().map(|_| self)
    }

    pub(super) fn packed<const TERMS: usize>(&self) -> Option<Linear<TERMS>> {
        let divisor =
            self.slopes.iter().try_fold(self.intercept.parts().1, |divisor, (_, slope)| {
                divisor.checked_mul(slope.parts().1)
            })?;
        let scaled = |part: Number| {
            let whole = part.apply(Arithmetic::Multiply, Number::whole(divisor)).ok()?;
            i32::try_from(whole.as_whole()?).ok()
        };
        let mut terms = Linear::ZERO.terms;
        for (place, &((who, cell), slope)) in self.slopes.iter().enumerate() {
            *terms.get_mut(place)? = Term { who, cell, factor: scaled(slope)? };
        }
        terms.iter().try_fold(0_i32, |sum, term| sum.checked_add(term.factor.checked_abs()?))?;
        Some(Linear { terms, offset: scaled(self.intercept)?, divisor: divisor.try_into().ok()? })
    }
}
