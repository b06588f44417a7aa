//! Checked expressions.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{SchoolId, StatId, StatusId, TagId, TechniqueId};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Field {
    Life,
    Ap,
    MaxLife,
    Stat(StatId),
    Stacks(StatusId),
}

/// What a technique may be asked to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Subject {
    Technique(TechniqueId),
    School(SchoolId),
    Tag(TagId),
}

/// Everything that an expression can learn from outside itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Reading {
    Field(Who, Field),
    Variable(Variable),
    Using(Subject),
    /// The sum of the stacks of the statuses with a tag.
    Tagged(Who, TagId),
    Previous(Who, Subject),
    Chosen(Who, Subject),
    UsingPrevious(Who),
    Same(Who, Who),
    Has(Who, Subject),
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
            Reading::Using(_)
            | Reading::Previous(..)
            | Reading::Chosen(..)
            | Reading::UsingPrevious(_)
            | Reading::Same(..)
            | Reading::Has(..)
            | Reading::Won(_)
            | Reading::Grade(_) => true,
            Reading::Field(..) | Reading::Tagged(..) | Reading::Used(..) | Reading::Input(_) => {
                false
            }
        };
        if is_condition { Type::Condition } else { Type::Number }
    }

    /// The word of the language that it rests on, besides any fighters.
    pub(crate) fn word(self) -> Option<&'static Word> {
        Some(match self {
            Reading::Variable(variable) => variable.entry(),
            Reading::Using(_) | Reading::UsingPrevious(_) => Query::Using.entry(),
            Reading::Previous(..) => Query::Previous.entry(),
            Reading::Chosen(..) => Query::Chosen.entry(),
            Reading::Same(..) => Query::Is.entry(),
            Reading::Has(..) => Query::Has.entry(),
            Reading::Used(..) => Query::Used.entry(),
            Reading::Won(_) => Query::Won.entry(),
            Reading::Input(input) => input.entry(),
            Reading::Field(..) | Reading::Tagged(..) | Reading::Grade(_) => return None,
        })
    }

    /// Those that it names.
    pub(crate) fn fighters(self) -> impl Iterator<Item = Who> {
        let named = match self {
            Reading::Same(one, other) => [Some(one), Some(other)],
            Reading::Field(who, _)
            | Reading::Tagged(who, _)
            | Reading::Previous(who, _)
            | Reading::Chosen(who, _)
            | Reading::UsingPrevious(who)
            | Reading::Has(who, _)
            | Reading::Used(who, _)
            | Reading::Won(who) => [Some(who), None],
            Reading::Variable(_) | Reading::Using(_) | Reading::Input(_) | Reading::Grade(_) => {
                [None; 2]
            }
        };
        named.into_iter().flatten()
    }

    /// The first of its words that may not stand there.
    pub(crate) fn misplaced_word(self, place: Place) -> Option<&'static Word> {
        let fighters = self.fighters().filter(|_| !place.is_check()).map(Spelt::entry);
        self.word().into_iter().chain(fighters).find(|word| !place.is_in(word.places))
    }

    pub(crate) fn is_allowed(self, place: Place) -> bool {
        match self {
            Reading::Input(input) => place.inputs().contains(&input),
            Reading::Grade(_) => place == Place::CombatClaim,
            Reading::Field(_, Field::Stat(_)) => self.misplaced_word(place).is_none(),
            Reading::Field(..) | Reading::Tagged(..) if !place.is_in(Places::BATTLE) => false,
            _ => self.misplaced_word(place).is_none(),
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

    /// Whether it reads any such thing. The body of a fn reads nothing.
    pub(crate) fn reads(&self, is_wanted: &impl Fn(Reading) -> bool) -> bool {
        match &self.node {
            Node::Read(reading) => is_wanted(*reading),
            _ => self.children().into_iter().any(|child| child.reads(is_wanted)),
        }
    }

    /// Whether it reads nothing and uses no local.
    pub(crate) fn is_closed(&self) -> bool {
        !matches!(self.node, Node::Read(_) | Node::Local(_))
            && self.children().into_iter().all(Expr::is_closed)
    }
}
