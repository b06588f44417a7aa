//! `test`, `property` and `record` blocks.

use super::{Block, Expr};
use crate::diagnostic::Diagnostic;
use crate::lang::Phrase;
use crate::number::Number;
use crate::source::Span;

#[derive(Debug)]
pub(crate) struct Check {
    pub(crate) title: Phrase,
    pub(crate) span: Span,
    pub(crate) is_property: bool,
    /// Whether it comes from a file that the tested one uses.
    pub(crate) is_inherited: bool,
    /// An inherited property may name things that have since been removed.
    pub(crate) body: Result<CheckBody, Diagnostic>,
}

#[derive(Debug, Default)]
pub(crate) struct CheckBody {
    /// The text of the builds of `a` and `b`, where it names them.
    pub(crate) fighters: [Option<Span>; 2],
    /// In combat rules, the terms of the exchange.
    pub(crate) settings: Vec<ExchangeTerm>,
    pub(crate) given: Vec<Expr>,
    pub(crate) setup: Block,
    pub(crate) claims: Vec<Claim>,
    /// What a record has in place of claims.
    pub(crate) extreme: Option<Extreme>,
}

#[derive(Debug)]
pub(crate) struct Extreme {
    pub(crate) is_most: bool,
    /// Its condition is the number.
    pub(crate) of: Claim,
}

#[derive(Debug)]
pub(crate) struct Claim {
    pub(crate) moment: Moment,
    pub(crate) condition: Expr,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    End,
    AfterTurn(i32),
    /// The same, or the end of a battle that is over sooner.
    ByTurn(i32),
    Always,
}

#[derive(Debug)]
pub(crate) struct ExchangeTerm {
    /// In English.
    pub(crate) name: String,
    pub(crate) key: Span,
    pub(crate) value: TermValue,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum TermValue {
    Numbers(Vec<Number>),
    Word(String),
}
