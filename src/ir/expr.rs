//! Checked expressions.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{SchoolId, StatId, StatusId, TechniqueId};
use crate::number::{Arithmetic, Comparison, Number};
use crate::source::Span;
use crate::vocabulary::{Builtin, Gauge, Input, Place, Places, Query, Spelt, Variable, Who, Word};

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
    Variable(Variable),
    Using(Subject),
    Has(Who, TechniqueId),
    Used(Who, TechniqueId),
    Won(Who),
    Input(Input),
    Grade(usize),
}

impl From<Gauge> for Field {
    fn from(gauge: Gauge) -> Field {
        match gauge {
            Gauge::Life => Field::Life,
            Gauge::Ap => Field::Ap,
            Gauge::MaxLife => Field::MaxLife,
        }
    }
}

impl Reading {
    pub(crate) fn of_type(self) -> Type {
        let is_condition = match self {
            Reading::Variable(variable) => variable.is_condition(),
            Reading::Using(_) | Reading::Has(..) | Reading::Won(_) | Reading::Grade(_) => true,
            Reading::Field(..) | Reading::Used(..) | Reading::Input(_) => false,
        };
        if is_condition { Type::Condition } else { Type::Number }
    }

    /// The word of the language that it rests on, unless that is a name from the rules.
    pub(crate) fn word(self) -> Option<&'static Word> {
        Some(match self {
            Reading::Field(who, _) => who.entry(),
            Reading::Variable(variable) => variable.entry(),
            Reading::Using(_) => Query::Using.entry(),
            Reading::Has(..) => Query::Has.entry(),
            Reading::Used(..) => Query::Used.entry(),
            Reading::Won(_) => Query::Won.entry(),
            Reading::Input(input) => input.entry(),
            Reading::Grade(_) => return None,
        })
    }

    pub(crate) fn is_allowed(self, place: Place) -> bool {
        match self {
            Reading::Field(who, field) => {
                let is_known = place.is_in(Places::BATTLE) || matches!(field, Field::Stat(_));
                is_known && (place.is_check() || place.is_in(who.entry().places))
            }
            Reading::Input(input) => place.inputs().contains(&input),
            Reading::Grade(_) => place == Place::CombatClaim,
            Reading::Variable(_)
            | Reading::Using(_)
            | Reading::Has(..)
            | Reading::Used(..)
            | Reading::Won(_) => self.word().is_some_and(|word| place.is_in(word.places)),
        }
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
