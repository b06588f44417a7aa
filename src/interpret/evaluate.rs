//! The value of an expression. Both games, the checker and the tests all come through here.

use super::Fault;
use crate::ir::{Expr, Field, Node, Reading};
use crate::number::{MathError, Number};
use crate::vocabulary::Builtin;

pub(super) struct Evaluator<'s, R> {
    pub(super) read: R,
    /// The `let`s and arguments of every running block and fn.
    pub(super) locals: &'s mut Vec<Number>,
    /// Where the current one's begin.
    pub(super) base: usize,
}

/// `read` gives `None` for what it does not know, which is a fault and never a silent 0.
pub(crate) fn evaluate_with(
    expr: &Expr,
    read: &dyn Fn(Reading) -> Option<Number>,
) -> Result<Number, Fault> {
    Evaluator { read, locals: &mut Vec::new(), base: 0 }.value(expr)
}

pub(crate) fn evaluate_constant(expr: &Expr) -> Result<Number, Fault> {
    evaluate_with(expr, &|_| None)
}

/// For an expression that reads only its own fighter's stats.
pub(crate) fn evaluate_on_stats(expr: &Expr, stats: &[u8]) -> Result<Number, Fault> {
    evaluate_with(expr, &|reading| match reading {
        Reading::Field(_, Field::Stat(stat)) => {
            stats.get(stat).map(|&value| i32::from(value).into())
        }
        _ => None,
    })
}

impl Builtin {
    #[inline(always)]
    pub(super) fn of_one(self, value: Number) -> Result<Number, MathError> {
        Ok(match self {
            Builtin::Min | Builtin::Max => value,
            Builtin::Abs => value.abs()?,
            Builtin::Round => Number::whole(value.round()),
            Builtin::Floor => Number::whole(value.floor()),
            Builtin::Ceil => Number::whole(value.ceil()),
        })
    }
}

impl<R: Fn(Reading) -> Option<Number>> Evaluator<'_, R> {
    /// Most operands are leaves, which need no call.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Number, Fault> {
        match expr.node {
            Node::Number(number) => Ok(number),
            _ => self.compound(expr),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Result<Number, Fault> {
        let failed = |error| Fault::math(error, &expr.span);
        Ok(match &expr.node {
            Node::Number(number) => *number,
            Node::Truth(truth) => (*truth).into(),
            Node::Local(slot) => *self
                .locals
                .get(self.base.saturating_add(*slot))
                .ok_or_else(|| Fault::unreadable(&expr.span))?,
            Node::Read(reading) => {
                (self.read)(*reading).ok_or_else(|| Fault::unreadable(&expr.span))?
            }
            Node::Negative(inner) => self.value(inner)?.negated().map_err(failed)?,
            Node::Not(inner) => (!self.value(inner)?.is_true()).into(),
            Node::Chain(first, rest) => {
                let mut total = self.value(first)?;
                for (operator, part) in rest {
                    let so_far = |error| Fault::math(error, &first.span.to(&part.span));
                    total = total.apply(*operator, self.value(part)?).map_err(so_far)?;
                }
                total
            }
            Node::Compare(operator, sides) => {
                operator.holds(self.value(&sides[0])?.cmp(&self.value(&sides[1])?)).into()
            }
            Node::All(parts) => (!self.any_is(false, parts)?).into(),
            Node::Any(parts) => self.any_is(true, parts)?.into(),
            Node::If(arms, otherwise) => {
                let chosen = self.chosen(arms, otherwise)?;
                self.value(chosen)?
            }
            Node::Builtin(builtin, arguments) => {
                let mut value = self.value(&arguments[0])?;
                for other in &arguments[1..] {
                    let other = self.value(other)?;
                    value =
                        if *builtin == Builtin::Min { value.min(other) } else { value.max(other) };
                }
                builtin.of_one(value).map_err(failed)?
            }
            Node::Call(function, arguments) => {
                let outer = self.base;
                let inner = self.locals.len();
                for argument in arguments {
                    let value = self.value(argument)?;
                    self.locals.push(value);
                }
                self.base = inner;
                let result = self.value(&function.body);
                self.base = outer;
                self.locals.truncate(inner);
                result?
            }
        })
    }

    fn any_is(&mut self, wanted: bool, parts: &[Expr]) -> Result<bool, Fault> {
        for part in parts {
            if self.value(part)?.is_true() == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn chosen<'e>(
        &mut self,
        arms: &'e [(Expr, Expr)],
        otherwise: &'e Expr,
    ) -> Result<&'e Expr, Fault> {
        for (test, result) in arms {
            if self.value(test)?.is_true() {
                return Ok(result);
            }
        }
        Ok(otherwise)
    }
}
