//! The rules of a one-on-one battle.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use super::{About, Block, Expr, Function, Param, SchoolId, TechniqueId};
use crate::source::{Span, key};
use crate::vocabulary::{Hook, Who};

#[derive(Debug, Serialize)]
pub(crate) struct DuelRules {
    pub(crate) points: i32,
    pub(crate) turns: i32,
    pub(crate) slots: Expr,
    pub(crate) max_life: Expr,
    pub(crate) ap_gain: Expr,
    pub(crate) judge: Vec<Expr>,
    pub(crate) stats: Vec<Stat>,
    pub(crate) schools: Vec<School>,
    pub(crate) techniques: Vec<Technique>,
    pub(crate) statuses: Vec<Status>,
    pub(crate) params: Vec<Param>,
    pub(crate) functions: Vec<Arc<Function>>,
    /// Whether any rule reads `uses` or `last_used`.
    #[serde(skip)]
    pub(crate) reads_history: bool,
    /// Where each marked block is.
    #[serde(skip)]
    pub(crate) marks: Vec<Span>,
    #[serde(skip)]
    pub(crate) technique_keys: HashMap<String, TechniqueId>,
}

impl DuelRules {
    pub(crate) fn technique_named(&self, name: &str) -> Option<TechniqueId> {
        self.technique_keys.get(&key(name)).copied()
    }

    /// How many slots one copy takes up.
    pub(crate) fn size_of(&self, technique: TechniqueId) -> usize {
        // In rules with errors, a technique may have no school.
        self.schools.get(self.techniques[technique].school).map_or(1, |school| school.slots)
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = &Block> {
        let stages = self.techniques.iter().flat_map(|technique| &technique.stages);
        stages.chain(self.statuses.iter().flat_map(|status| &status.hooks))
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Stat {
    pub(crate) about: About,
    pub(crate) min: i32,
    pub(crate) max: i32,
}

#[derive(Debug, Serialize)]
pub(crate) struct School {
    pub(crate) about: About,
    pub(crate) slots: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Technique {
    pub(crate) about: About,
    pub(crate) school: SchoolId,
    /// `Own` or `Opponent`.
    pub(crate) target: Who,
    pub(crate) cost: Expr,
    pub(crate) when: Option<Expr>,
    pub(crate) max_copies: Option<usize>,
    /// By stage.
    pub(crate) stages: [Block; 3],
}

#[derive(Debug, Serialize)]
pub(crate) struct Status {
    pub(crate) about: About,
    pub(crate) initial: Option<Expr>,
    pub(crate) max_stacks: Option<i32>,
    pub(crate) priority: i64,
    /// By [`Hook`].
    pub(crate) hooks: [Block; Hook::ALL.len()],
}
