//! An expression with its values filled in, so that a reader can check it by hand.

use super::Fault;
use super::evaluate::Evaluator;
use crate::ir::{Expr, Node, Reading, Type};
use crate::number::{Arithmetic, Number};
use crate::vocabulary::{Builtin, Spelt};

#[derive(Clone, Debug)]
pub(crate) enum Working {
    Number(Number),
    Truth(bool),
    Named(Label, Number),
    Negative(Box<Working>),
    Chain(Box<Working>, Vec<(Arithmetic, Working)>),
    /// A fn's name, its arguments and its result.
    Call(String, Vec<Working>, Number),
}

#[derive(Clone, Debug)]
pub(crate) enum Label {
    Reading(Reading),
    /// The name of a `let`.
    Local(String),
}

impl Working {
    /// How many parts it has, itself included.
    pub(crate) fn size(&self) -> usize {
        1 + match self {
            Working::Number(_) | Working::Truth(_) | Working::Named(..) => 0,
            Working::Negative(inner) => inner.size(),
            Working::Chain(first, rest) => {
                first.size() + rest.iter().map(|(_, part)| part.size()).sum::<usize>()
            }
            Working::Call(_, arguments, _) => arguments.iter().map(Working::size).sum(),
        }
    }
    pub(crate) fn value(&self) -> Option<Number> {
        match self {
            Working::Number(value) | Working::Named(_, value) | Working::Call(.., value) => {
                Some(*value)
            }
            Working::Truth(_) => None,
            Working::Negative(inner) => inner.value()?.negated().ok(),
            Working::Chain(first, rest) => {
                rest.iter().try_fold(first.value()?, |total, (operator, part)| {
                    total.apply(*operator, part.value()?).ok()
                })
            }
        }
    }
}

pub(crate) fn explain_with(
    expr: &Expr,
    read: &dyn Fn(Reading) -> Option<Number>,
) -> Result<Working, Fault> {
    Evaluator { read, locals: &mut Vec::new(), base: 0 }.explain(expr)
}

impl<R: Fn(Reading) -> Option<Number>> Evaluator<'_, R> {
    /// Shows only the branch of an `if` that was taken.
    pub(super) fn explain(&mut self, expr: &Expr) -> Result<Working, Fault> {
        let mut all = |parts: &[Expr]| {
            parts.iter().map(|part| self.explain(part)).collect::<Result<Vec<_>, _>>()
        };
        Ok(match &expr.node {
            Node::Number(number) => Working::Number(*number),
            Node::Call(function, arguments) => {
                Working::Call(function.name.clone(), all(arguments)?, self.value(expr)?)
            }
            Node::Builtin(builtin, arguments) => {
                let whole =
                    Working::Call(builtin.word().to_owned(), all(arguments)?, self.value(expr)?);
                let mut variables =
                    arguments.iter().filter(|argument| argument.constant().is_none());
                match (builtin, variables.next(), variables.next()) {
                    // A guard such as `max(x, 1)` that did not bind is only noise.
                    (Builtin::Min | Builtin::Max, Some(only), None)
                        if self.value(only)? == self.value(expr)? =>
                    {
                        self.explain(only)?
                    }
                    _ => whole,
                }
            }
            Node::Read(reading) if reading.of_type() == Type::Condition => {
                Working::Truth(self.value(expr)?.is_true())
            }
            Node::Truth(_) | Node::Not(_) | Node::Compare(..) | Node::All(_) | Node::Any(_) => {
                Working::Truth(self.value(expr)?.is_true())
            }
            Node::Read(reading) => Working::Named(Label::Reading(*reading), self.value(expr)?),
            Node::Local(_) => Working::Named(
                Label::Local(expr.span.text().trim_matches(['(', ')', ' ']).to_owned()),
                self.value(expr)?,
            ),
            Node::Negative(inner) => Working::Negative(Box::new(self.explain(inner)?)),
            Node::Chain(first, rest) => {
                let first = Box::new(self.explain(first)?);
                let rest = rest.iter().map(|(operator, part)| Ok((*operator, self.explain(part)?)));
                Working::Chain(first, rest.collect::<Result<_, Fault>>()?)
            }
            Node::If(arms, otherwise) => {
                let chosen = self.chosen(arms, otherwise)?;
                self.explain(chosen)?
            }
        })
    }
}
