//! The proptest strategy for a pair of legal builds.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::{TestRng, TestRunner};

use super::constraints::{Constraints, Pair};
use super::shrink::PairTree;
use crate::ir::DuelRules;

/// `R` is any handle on the rules, borrowed or shared.
#[derive(Clone)]
pub(crate) struct Pairs<R> {
    pub(crate) rules: R,
    pub(crate) constraints: Arc<Constraints>,
}

impl<R> fmt::Debug for Pairs<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("pairs of legal builds")
    }
}

impl<R: Deref<Target = DuelRules> + Clone> Pairs<R> {
    pub(super) fn draw(&self, rng: &mut TestRng) -> Option<PairTree<R>> {
        let pair = self.constraints.draw(&self.rules, rng)?;
        Some(PairTree::new(self.rules.clone(), self.constraints.clone(), pair))
    }
}

impl<R: Deref<Target = DuelRules> + Clone> Strategy for Pairs<R> {
    type Tree = PairTree<R>;
    type Value = Pair;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(self.draw(runner.rng()).ok_or("no pair of builds meets the conditions")?)
    }
}
