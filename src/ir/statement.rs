//! Checked statements.

use serde::Serialize;

use super::{Expr, Field, StatusId};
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
}

#[derive(Clone, Debug, Serialize)]
pub(crate) enum Action {
    Assign(Who, Field, Change, Expr),
    Let {
        slot: usize,
        #[serde(skip)]
        name: String,
        value: Expr,
    },
    If(Vec<(Expr, Block)>, Block),
    Deal(Expr),
    /// With no operator, a plain `=`.
    Adjust(Quantity, Option<Arithmetic>, Expr),
    Ignore(StatusId),
    Consume(StatusId),
    Vanish,
    Signal(Signal),
}

impl Block {
    pub(crate) fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }

    /// Visits every statement, those inside branches too.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        for statement in &self.statements {
            visit(statement);
            if let Action::If(arms, otherwise) = &statement.action {
                arms.iter()
                    .map(|(_, block)| block)
                    .chain([otherwise])
                    .for_each(|block| block.walk(visit));
            }
        }
    }
}
