//! Checked statements.

use serde::Serialize;

use super::{Expr, Field, StatusId, TagId, TechniqueId};
use crate::number::Arithmetic;
use crate::source::Span;
use crate::vocabulary::{Quantity, Signal, Who};

#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Block {
    pub(crate) statements: Vec<Statement>,
    /// For a hook or a branch, its index among the places whose coverage is reported.
    #[serde(skip)]
    pub(crate) mark: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub(crate) struct Statement {
    pub(crate) action: Action,
    #[serde(skip)]
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Change {
    Set,
    Add,
    Subtract,
    /// `:=`, which two fighters who do it at once do not add up.
    SetAtOnce,
}

impl Change {
    pub(crate) fn operator(self) -> Option<Arithmetic> {
        match self {
            Change::Set | Change::SetAtOnce => None,
            Change::Add => Some(Arithmetic::Add),
            Change::Subtract => Some(Arithmetic::Subtract),
        }
    }
}

/// One of a fighter's numbers, or each status with a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) enum Target {
    Field(Field),
    Tag(TagId),
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) enum Performed {
    Named(TechniqueId),
    Previous(Who),
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Action {
    Assign(Who, Target, Change, Expr),
    Let {
        slot: usize,
        #[serde(skip)]
        name: String,
        value: Expr,
    },
    If(Vec<(Expr, Block)>, Block),
    Repeat(Expr, Block),
    /// How much, and to whom if that is said.
    Deal(Expr, Option<Who>),
    Perform(Performed),
    Refresh,
    /// With no operator, a plain `=`.
    Adjust(Quantity, Option<Arithmetic>, Expr),
    Ignore(Target),
    Consume(StatusId),
    Vanish,
    Signal(Signal),
}

impl Action {
    pub(crate) fn blocks(&self) -> Vec<&Block> {
        match self {
            Action::If(arms, otherwise) => {
                arms.iter().map(|(_, block)| block).chain([otherwise]).collect()
            }
            Action::Repeat(_, block) => vec![block],
            _ => Vec::new(),
        }
    }

    /// Those that it works out itself, and not those in its blocks.
    pub(crate) fn formulas(&self) -> Vec<&Expr> {
        match self {
            Action::Assign(.., value)
            | Action::Let { value, .. }
            | Action::Repeat(value, _)
            | Action::Deal(value, _)
            | Action::Adjust(.., value) => vec![value],
            Action::If(arms, _) => arms.iter().map(|(test, _)| test).collect(),
            Action::Perform(_)
            | Action::Refresh
            | Action::Ignore(_)
            | Action::Consume(_)
            | Action::Vanish
            | Action::Signal(_) => Vec::new(),
        }
    }
}

impl Block {
    pub(crate) fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    /// Visits every statement, those inside others too.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        for statement in &self.statements {
            visit(statement);
            statement.action.blocks().into_iter().for_each(|block| block.walk(visit));
        }
    }
}
