//! The rules of Aの魔法陣 combat: a formula for each figure that its fixed steps need.

use std::sync::Arc;

use serde::Serialize;

use super::{About, Expr, Function, Param};

#[derive(Debug, Serialize)]
pub(crate) struct CombatRules {
    pub(crate) about: About,
    /// In the order of the vocabulary's formulas.
    pub(crate) formulas: Vec<Expr>,
    /// From worst to best.
    pub(crate) grades: Vec<Grade>,
    pub(crate) arts: Vec<Art>,
    pub(crate) params: Vec<Param>,
    pub(crate) functions: Vec<Arc<Function>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Grade {
    pub(crate) about: About,
    pub(crate) when: Expr,
    /// The share of the base damage that an attack of this grade deals.
    pub(crate) deals: Expr,
    /// The share that a defence of this grade lets through.
    pub(crate) takes: Expr,
}

/// A 絶技.
#[derive(Debug, Serialize)]
pub(crate) struct Art {
    pub(crate) about: About,
    pub(crate) dice: Expr,
    pub(crate) sides: Expr,
    pub(crate) bonus: Expr,
    pub(crate) area: Expr,
    pub(crate) fatigue: Expr,
}
