//! The best builds within one edit of a build, and within two.
//!
//! Every single edit is tried. Second edits are made to the best of those first, so that a search
//! which cannot finish has at least been where it was likeliest to find something.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::edit::Edit;
use crate::analysis::budget::Budget;
use crate::analysis::failure::Fallible;
use crate::analysis::opposition::{Found, Opposition, ZERO_SUM, keep_best};
use crate::analysis::scope::Scope;
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Shape;
use crate::ir::TechniqueId;

/// A score must pass another by this to count as higher.
const HAIR: f64 = 1e-7;
/// Of each distance. Many may tie, and the metagame then decides between them.
const KEPT: usize = 150;
/// Bounds the memory that second edits take.
const MOST_BUILDS: usize = 300_000;
/// About how many battles are played between two looks at the budget.
const BATTLES_A_BATCH: usize = 100_000;

pub(super) struct Neighbourhood<'a> {
    pub(super) prepared: &'a PreparedRules<'a>,
    pub(super) scope: &'a Scope<'a>,
    pub(super) kept: &'a [TechniqueId],
    pub(super) opponents: &'a [(Build, f64)],
    /// Whether even single edits must keep to the budget.
    pub(super) is_hurried: bool,
}

#[derive(Default)]
pub(super) struct Nearby {
    /// Those that beat every nearer build, at one edit and at two. The best come first.
    pub(super) better: [Vec<Build>; 2],
    /// How each build that was met is reached.
    pub(super) ways: HashMap<Build, Vec<Edit>>,
    /// How many edits were searched in full.
    pub(super) searched: usize,
}

impl Nearby {
    /// Those not met before.
    fn beyond(&mut self, parent: &Build, scope: &Scope<'_>) -> Vec<Build> {
        let way = self.ways.get(parent).cloned().unwrap_or_default();
        let mut builds = Vec::new();
        for edit in Edit::all(parent, scope.rules) {
            if let Entry::Vacant(new) = self.ways.entry(edit.applied_to(parent)) {
                builds.push(new.key().clone());
                new.insert([&way[..], &[edit]].concat());
            }
        }
        builds
    }
}

impl Neighbourhood<'_> {
    fn allows(&self, build: &Build) -> bool {
        let Build { stats, list } = build;
        let fits =
            |slots| Build::fitted(*stats, list.iter().copied(), self.scope.rules, slots) == *build;
        self.kept.iter().all(|kept| list.contains(kept))
            && self.scope.allows(list)
            && self.scope.slots_of(stats).is_some_and(fits)
    }

    /// `score` is the build's own, in the opponents' weights.
    pub(super) fn search<S: Shape>(
        &self,
        build: &Build,
        score: f64,
        budget: &mut Budget<'_>,
    ) -> Fallible<Nearby> {
        let opposition =
            Opposition::<S>::new(self.prepared, self.opponents, ZERO_SUM, budget.deadline)?;
        let batch = BATTLES_A_BATCH.div_ceil(self.opponents.len().max(1));
        let mut nearby = Nearby::default();
        nearby.ways.insert(build.clone(), Vec::new());

        let (legal, others): (Vec<_>, Vec<_>) =
            nearby.beyond(build, self.scope).into_iter().partition(|near| self.allows(near));
        let mut singles = Vec::new();
        for builds in legal.chunks(batch) {
            if !(budget.is_interrupted() || self.is_hurried && budget.is_gone()) {
                singles.append(&mut opposition.above(builds, f64::MIN, budget)?);
            }
        }
        nearby.searched = usize::from(singles.len() == legal.len());
        keep_best(&mut singles, usize::MAX, false);
        let improving = singles.iter().take(KEPT).take_while(|found| found.score > score + HAIR);
        nearby.better[0] = improving.map(|found| found.build.clone()).collect();

        let mut floor = singles.first().map_or(score, |best| best.score.max(score)) + HAIR;
        let mut doubles: Vec<Found> = Vec::new();
        let mut parents = singles.into_iter().map(|found| found.build).chain(others).peekable();
        while floor <= opposition.best_possible()
            && !budget.is_gone()
            && nearby.ways.len() < MOST_BUILDS
            && let Some(parent) = parents.next()
        {
            let mut builds = nearby.beyond(&parent, self.scope);
            builds.retain(|near| self.allows(near));
            doubles.append(&mut opposition.above(&builds, floor, budget)?);
            keep_best(&mut doubles, KEPT, false);
            floor = doubles.get(KEPT - 1).map_or(floor, |last| last.score + HAIR);
        }
        let is_finished = parents.peek().is_none() || floor > opposition.best_possible();
        nearby.searched *= 1 + usize::from(is_finished && !budget.is_interrupted());
        nearby.better[1] = doubles.into_iter().map(|found| found.build).collect();
        Ok(nearby)
    }
}
