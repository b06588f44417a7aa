//! Checked expressions.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Input, SchoolId, StatId, StatusId, TechniqueId};
use crate::number::{Arithmetic, Comparison, Number};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Condition,
}

#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Expr {
    pub(crate) node: Node,
    #[serde(skip)]
    pub(crate) span: Span,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Node {
    /// A literal, or a param's value.
    Number(Number),
    Truth(bool),
    /// A `let` or a fn's argument, counted from the start of its block or fn.
    Local(usize),
    Read(Reading),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Chain(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Comparison, Box<[Expr; 2]>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Builtin(Builtin, Vec<Expr>),
    Call(#[serde(serialize_with = "by_name")] Arc<Function>, Vec<Expr>),
}

fn by_name<S: Serializer>(function: &Arc<Function>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&function.name)
}

/// In tests and properties, `a` is `Own` and `b` is `Opponent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Who {
    Own,
    Opponent,
    User,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Field {
    Life,
    Ap,
    MaxLife,
    Stat(StatId),
    Stacks(StatusId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Subject {
    Technique(TechniqueId),
    School(SchoolId),
}

/// Everything that an expression can learn from outside itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Reading {
    Field(Who, Field),
    Turn,
    Cost,
    Uses,
    LastUsed,
    Damage,
    Dealt,
    Using(Subject),
    Has(Who, TechniqueId),
    Used(Who, TechniqueId),
    Won(Who),
    Draw,
    Input(Input),
    Grade(usize),
}

impl Reading {
    pub(crate) fn of_type(self) -> Type {
        match self {
            Reading::Using(_)
            | Reading::Has(..)
            | Reading::Won(_)
            | Reading::Draw
            | Reading::Grade(_) => Type::Condition,
            _ => Type::Number,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Builtin {
    Min,
    Max,
    Abs,
    Round,
    Floor,
    Ceil,
}

impl Builtin {
    pub(crate) const WORDS: [(&str, Builtin); 6] = [
        ("min", Builtin::Min),
        ("max", Builtin::Max),
        ("abs", Builtin::Abs),
        ("round", Builtin::Round),
        ("floor", Builtin::Floor),
        ("ceil", Builtin::Ceil),
    ];

    pub(crate) fn word(self) -> &'static str {
        Builtin::WORDS[self as usize].0
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Function {
    pub(crate) name: String,
    #[serde(skip)]
    pub(crate) arguments: Vec<(String, Type)>,
    #[serde(skip)]
    pub(crate) result: Type,
    pub(crate) body: Expr,
    /// The body's node count and depth with its calls expanded.
    #[serde(skip)]
    pub(crate) size: (usize, usize),
}

impl Expr {
    pub(crate) fn constant(&self) -> Option<Number> {
        match self.node {
            Node::Number(number) => Some(number),
            Node::Truth(truth) => Some(truth.into()),
            _ => None,
        }
    }

    pub(crate) fn children(&self) -> Vec<&Expr> {
        match &self.node {
            Node::Number(_) | Node::Truth(_) | Node::Local(_) | Node::Read(_) => Vec::new(),
            Node::Negative(inner) | Node::Not(inner) => vec![inner],
            Node::Chain(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, part)| part)).collect()
            }
            Node::Compare(_, sides) => sides.iter().collect(),
            Node::All(parts)
            | Node::Any(parts)
            | Node::Builtin(_, parts)
            | Node::Call(_, parts) => parts.iter().collect(),
            Node::If(arms, otherwise) => arms
                .iter()
                .flat_map(|(test, result)| [test, result])
                .chain([&**otherwise])
                .collect(),
        }
    }

    /// Visits this expression and all inside it, but not the bodies of the fns it calls.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }

    /// Whether it reads nothing and uses no local.
    pub(crate) fn is_closed(&self) -> bool {
        !matches!(self.node, Node::Read(_) | Node::Local(_))
            && self.children().into_iter().all(Expr::is_closed)
    }
}
