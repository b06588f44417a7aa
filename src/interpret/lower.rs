//! Gives an expression the quickest form that has the same value, and the same faults.
//!
//! In `min(stacks, damage) * (2 + wit / 3)`, `stacks` and `2 + wit / 3` are sums of cells and
//! `damage` is in flight, so all three are read in line. That leaves two routines: one for `min`,
//! and one for `*` that calls it.

use std::sync::Arc;

use super::Fault;
use super::affine::{Affine, Linear};
use super::gate::Gate;
use super::layout::Layout;
use super::op::Routine;
use super::operand::{
    Amount, Constant, Form, InFlight, Local, Test, for_form, for_operator, safely_rounded,
};
use super::table::Table;
use crate::ir::{Expr, Function, Node, Reading};
use crate::number::{Arithmetic, MathError, Number};
use crate::source::Span;
use crate::vocabulary::{Builtin, Variable};

/// A fn is lowered at each call, so an expression may be far longer than it looks.
const MOST_PARTS: usize = 200;

pub(super) fn as_written(expr: Arc<Expr>) -> Routine<Number> {
    Box::new(move |machine| machine.evaluate(&expr))
}

/// Of one expression.
pub(super) struct Lowering<'a> {
    layout: &'a Layout,
    /// The parts that may still be lowered. Any more are worked out as written.
    room: usize,
    /// Whether anything lowered so far may fail.
    pub(super) can_fail: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        Lowering { layout, room: MOST_PARTS, can_fail: false }
    }

    fn takes_room_for(&mut self, expr: &Expr) -> bool {
        self.room.checked_sub(expr.children().len()).map(|left| self.room = left).is_some()
    }

    fn constant(&self, value: Number) -> Form {
        let (numerator, denominator) = value.parts();
        let rounded = safely_rounded(value, self.layout.rounding);
        Form::Constant(Constant { exact: Number::fraction(numerator, denominator), rounded })
    }

    fn sum_of_cells(&self, expr: &Expr) -> Option<Form> {
        let sum = Affine::of(expr, self.layout)?;
        let whole = sum.packed().filter(|one: &Linear| one.divisor == 1);
        whole.map(Form::Whole).or(sum.packed().map(Form::Fraction))
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Form {
        let constant = expr.constant().map(|value| self.constant(value));
        if let Some(form) = constant.or_else(|| self.sum_of_cells(expr)) {
            return form;
        }
        if let Some(table) = Table::of(expr, self.layout) {
            return Form::Table(table);
        }
        Form::Compound(match &expr.node {
            Node::Local(slot) => return Form::Local(Local(*slot)),
            Node::Read(Reading::Variable(Variable::Damage | Variable::Amount)) => {
                return Form::InFlight(InFlight);
            }
            Node::Read(reading) => self.reading(*reading, expr.span.clone()),
            Node::Chain(first, rest) if self.takes_room_for(expr) => {
                return self.chain(first, rest);
            }
            Node::Builtin(builtin, parts) if self.takes_room_for(expr) => {
                return self.builtin(*builtin, parts, &expr.span);
            }
            Node::Negative(inner) if self.takes_room_for(expr) => {
                self.can_fail = true;
                of_one(self.number(inner), expr.span.clone(), Number::negated)
            }
            Node::If(arms, otherwise) if self.takes_room_for(expr) => self.choice(arms, otherwise),
            Node::Call(function, given) if self.takes_room_for(expr) => self.call(function, given),
            _ => match self.logic(expr) {
                Some(test) => Box::new(move |machine| test.holds(machine).map(Number::from)),
                None => {
                    self.can_fail = true;
                    as_written(Arc::new(expr.clone()))
                }
            },
        })
    }

    pub(super) fn test(&mut self, expr: &Expr) -> Test {
        Gate::of(expr, self.layout).map(Test::Gate).or_else(|| self.logic(expr)).unwrap_or_else(
            || {
                let form = self.number(expr);
                Test::Compound(Box::new(move |machine| form.exact(machine).map(Number::is_true)))
            },
        )
    }

    /// `None` for what is no comparison, `not`, `and` or `or`, and for what there is no room for.
    fn logic(&mut self, expr: &Expr) -> Option<Test> {
        Some(match &expr.node {
            Node::Not(inner) if self.takes_room_for(expr) => {
                let inner = self.test(inner);
                Test::Compound(Box::new(move |machine| Ok(!inner.holds(machine)?)))
            }
            &Node::Compare(operator, ref sides) if self.takes_room_for(expr) => {
                let [left, right] = sides.each_ref().map(|side| self.number(side));
                Test::Compound(of_two(left, right, move |a, b| Ok(operator.holds(a.cmp(&b)))))
            }
            Node::All(parts) | Node::Any(parts) if self.takes_room_for(expr) => {
                let truth = matches!(expr.node, Node::Any(_));
                Test::UntilOneIs(truth, parts.iter().map(|part| self.test(part)).collect())
            }
            _ => return None,
        })
    }

    fn reading(&self, reading: Reading, span: Span) -> Routine<Number> {
        let Reading::Tagged(who, tag) = reading else {
            return Box::new(move |machine| {
                machine.view().read(reading).ok_or_else(|| Fault::unreadable(&span))
            });
        };
        Box::new(move |machine| Ok(machine.view().tagged(who, tag)))
    }

    fn chain(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Form {
        rest.iter().fold(self.number(first), |left, (operator, part)| {
            let right = self.number(part);
            if let (Form::Constant(left), Form::Constant(right)) = (&left, &right)
                && let Ok(value) = left.exact.apply(*operator, right.exact)
            {
                return self.constant(value);
            }
            self.can_fail = true;
            let so_far = first.span.to(&part.span);
            Form::Compound(for_operator!(operator, OPERATOR => of_two(left, right, move |a, b| {
                a.apply(OPERATOR, b).map_err(|error| Fault::math(error, &so_far))
            })))
        })
    }

    fn builtin(&mut self, builtin: Builtin, parts: &[Expr], span: &Span) -> Form {
        self.can_fail |= builtin == Builtin::Abs;
        let first = self.number(&parts[0]);
        let others = parts[1..].iter().map(|part| self.number(part));
        match builtin {
            Builtin::Min => others.fold(first, |least, other| {
                Form::Compound(of_two(least, other, |a, b| Ok(a.least(b))))
            }),
            Builtin::Max => others.fold(first, |greatest, other| {
                Form::Compound(of_two(greatest, other, |a, b| Ok(a.greatest(b))))
            }),
            _ => Form::Compound(of_one(first, span.clone(), move |value| builtin.of_one(value))),
        }
    }

    fn choice(&mut self, arms: &[(Expr, Expr)], otherwise: &Expr) -> Routine<Number> {
        let arm = |(test, result): &(Expr, Expr)| (self.test(test), self.number(result));
        let arms: Box<[(Test, Form)]> = arms.iter().map(arm).collect();
        let otherwise = self.number(otherwise);
        Box::new(move |machine| {
            for (test, result) in &arms {
                if test.holds(machine)? {
                    return result.exact(machine);
                }
            }
            otherwise.exact(machine)
        })
    }

    fn call(&mut self, function: &Function, given: &[Expr]) -> Routine<Number> {
        let arguments: Box<[Form]> = given.iter().map(|argument| self.number(argument)).collect();
        let body = self.number(&function.body);
        Box::new(move |machine| {
            machine.chores += 1;
            let first = machine.locals.len();
            for argument in &arguments {
                let value = argument.exact(machine)?;
                machine.locals.push(value);
            }
            machine.in_frame_from(first, |machine| body.exact(machine))
        })
    }
}

fn of_one(
    form: Form,
    span: Span,
    apply: impl Fn(Number) -> Result<Number, MathError> + Send + Sync + 'static,
) -> Routine<Number> {
    for_form!(form, amount => Box::new(move |machine| {
        apply(amount.exact(machine)?).map_err(|error| Fault::math(error, &span))
    }))
}

fn of_two<T>(
    left: Form,
    right: Form,
    combine: impl Fn(Number, Number) -> Result<T, Fault> + Send + Sync + 'static,
) -> Routine<T> {
    for_form!(left, left => for_form!(right, right => Box::new(move |machine| {
        combine(left.exact(machine)?, right.exact(machine)?)
    })))
}
