//! What an expression could come to, when what it reads is known only to lie in a range.

use std::ops::RangeInclusive;

use crate::ir::{Expr, Node, Reading};
use crate::number::{Arithmetic, Comparison, Number};
use crate::vocabulary::Builtin;

/// The least and the greatest value. Conditions are 0 and 1.
pub(crate) type Bounds = (Number, Number);

/// Gives `None` for what could be anything.
type Reader<'a> = &'a dyn Fn(Reading) -> Option<Bounds>;

pub(crate) fn between(range: &RangeInclusive<i32>) -> Bounds {
    ((*range.start()).into(), (*range.end()).into())
}

/// `None` if the expression might fail, or could be anything.
pub(crate) fn bounds_of(expr: &Expr, read: Reader<'_>) -> Option<Bounds> {
    Estimator { read, arguments: &[] }.bounds(expr)
}

/// False only if the condition is false, and cannot fail, for all values within the bounds.
pub(crate) fn could_hold(condition: &Expr, read: Reader<'_>) -> bool {
    bounds_of(condition, read).is_none_or(|(_, high)| high.is_true())
}

struct Estimator<'a> {
    read: Reader<'a>,
    arguments: &'a [Bounds],
}

impl Estimator<'_> {
    fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        let all =
            |parts: &[Expr]| parts.iter().map(|part| self.bounds(part)).collect::<Option<Vec<_>>>();
        let least = |parts| all(parts)?.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        let greatest = |parts| all(parts)?.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
        let negated = |(low, high): Bounds| high.negated().ok().zip(low.negated().ok());
        match &expr.node {
            Node::Number(_) | Node::Truth(_) => expr.constant().map(|value| (value, value)),
            Node::Local(slot) => self.arguments.get(*slot).copied(),
            Node::Read(reading) => (self.read)(*reading),
            Node::Negative(inner) => negated(self.bounds(inner)?),
            Node::Not(inner) => self
                .bounds(inner)
                .map(|(low, high)| ((!high.is_true()).into(), (!low.is_true()).into())),
            Node::Chain(first, rest) => {
                rest.iter().try_fold(self.bounds(first)?, |total, (operator, part)| {
                    apply(total, *operator, self.bounds(part)?)
                })
            }
            Node::Compare(operator, sides) => {
                Some(compare(self.bounds(&sides[0])?, *operator, self.bounds(&sides[1])?))
            }
            Node::All(parts) | Node::Builtin(Builtin::Min, parts) => least(parts),
            Node::Any(parts) | Node::Builtin(Builtin::Max, parts) => greatest(parts),
            Node::Builtin(Builtin::Abs, parts) => {
                let (low, high) = self.bounds(&parts[0])?;
                let (other_low, other_high) = negated((low, high))?;
                Some((low.max(other_low).max(Number::ZERO), high.max(other_high)))
            }
            Node::Builtin(Builtin::Round, parts) => self.rounded(&parts[0], Number::round),
            Node::Builtin(Builtin::Floor, parts) => self.rounded(&parts[0], Number::floor),
            Node::Builtin(Builtin::Ceil, parts) => self.rounded(&parts[0], Number::ceil),
            Node::If(arms, otherwise) => {
                arms.iter().try_rfold(self.bounds(otherwise)?, |later, (test, result)| {
                    let (surely, maybe) = self.bounds(test)?;
                    let own = self.bounds(result)?;
                    Some(match (surely.is_true(), maybe.is_true()) {
                        (true, _) => own,
                        (_, true) => (own.0.min(later.0), own.1.max(later.1)),
                        _ => later,
                    })
                })
            }
            Node::Call(function, arguments) => {
                Estimator { read: self.read, arguments: &all(arguments)? }.bounds(&function.body)
            }
        }
    }

    fn rounded(&self, expr: &Expr, round: fn(Number) -> i64) -> Option<Bounds> {
        self.bounds(expr).map(|(low, high)| (Number::whole(round(low)), Number::whole(round(high))))
    }
}

fn apply(left: Bounds, operator: Arithmetic, right: Bounds) -> Option<Bounds> {
    if operator == Arithmetic::Divide && (right.0..=right.1).contains(&Number::ZERO) {
        return None;
    }
    let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
    let [a, b, c, d] = corners.map(|(left, right)| left.apply(operator, right).ok());
    Some((a?.min(b?).min(c?).min(d?), a?.max(b?).max(c?).max(d?)))
}

fn compare(left: Bounds, operator: Comparison, right: Bounds) -> Bounds {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let possible = left.0.cmp(&right.1)..=left.1.cmp(&right.0);
    let orders = || [Less, Equal, Greater].into_iter().filter(|order| possible.contains(order));
    let holds = |order| operator.holds(order);
    (orders().all(holds).into(), orders().any(holds).into())
}
