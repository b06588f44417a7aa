//! The search for combinations: keep the best build of each niche, change one, and try it
//! (MAP-Elites). It finds strong builds in games far too large to prove, and proves nothing.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::mutate::mutated;
use super::niches::Niches;
use super::race::{Entry, Finisher, Marks, Race};
use crate::analysis::budget::Budget;
use crate::analysis::failure::{Fallible, unless_stopped};
use crate::analysis::opposition::{Found, Opposition, keep_best};
use crate::analysis::scope::Scope;
use crate::analysis::usage::only;
use crate::character::Build;
use crate::interpret::Shape;

/// Builds are tried side by side against the archive as it stood before them.
const BATCH: usize = 128;
/// How many of the best results it keeps, whatever their niches.
const FINDS: usize = 60;
/// How many of the niches that builds have filled least often count as rare.
const RARE: usize = 8;
/// About how many children each of those gets in a batch.
const CHILDREN_OF_EACH_RARE: u32 = 4;

pub(crate) struct Archive<'a> {
    scope: &'a Scope<'a>,
    niches: Niches<'a>,
    usual_lead: f64,
    rng: ChaCha8Rng,
    /// By niche.
    elites: Vec<Option<Arc<Finisher>>>,
    /// By niche, how many of the builds tried have filled it.
    visits: Vec<u32>,
    /// Builds that are scored against every new mix, whether or not they lead a niche.
    remembered: Vec<Arc<Finisher>>,
    /// The best by result, the best first.
    finds: Vec<Arc<Finisher>>,
    /// The opponents that all the scores are against, and the builds tried against those.
    facing: Vec<Build>,
    tried: HashSet<Build>,
}

impl<'a> Archive<'a> {
    pub(crate) fn new(scope: &'a Scope<'a>, usual_lead: f64, rng: ChaCha8Rng) -> Archive<'a> {
        let niches = Niches::new(scope.rules, scope.spreads.len());
        Archive {
            scope,
            elites: vec![None; niches.count_with_feats()],
            visits: vec![0; niches.count_with_feats()],
            niches,
            usual_lead,
            rng,
            remembered: Vec::new(),
            finds: Vec::new(),
            facing: Vec::new(),
            tried: HashSet::new(),
        }
    }

    pub(crate) fn niche_count(&self) -> usize {
        self.niches.count()
    }

    /// Scores all that it holds against other opponents, and remembers these builds from now on.
    pub(crate) fn face<S: Shape>(
        &mut self,
        opposition: &Opposition<'_, S>,
        to_remember: impl IntoIterator<Item = Build>,
        budget: &mut Budget<'_>,
    ) -> Fallible<()> {
        let before = std::mem::replace(&mut self.facing, opposition.builds().cloned().collect());
        let places: HashMap<&Build, usize> = before.iter().zip(0..).collect();
        let was_at: Vec<_> = self.facing.iter().map(|build| places.get(build).copied()).collect();
        let remembered = std::mem::take(&mut self.remembered);
        let held: Vec<Arc<Finisher>> =
            self.finds.drain(..).chain(self.elites.iter_mut().filter_map(Option::take)).collect();
        let known: HashMap<&Build, &Finisher> =
            remembered.iter().chain(&held).map(|old| (&old.build, &**old)).collect();
        let build_of = |old: &Arc<Finisher>| old.build.clone();
        self.tried.clear();
        let mut builds = self.untried(remembered.iter().map(build_of).chain(to_remember));
        let memory = builds.len();
        builds.extend(self.untried(held.iter().map(build_of)));
        let race = self.race(opposition);
        let rescore = |build| race.finish(build, known.get(build).map(|&old| (old, &was_at[..])));
        let results: Vec<_> = builds.par_iter().map(rescore).collect();
        let mut work = 0;
        for (index, result) in results.into_iter().enumerate() {
            let Some(entry) = unless_stopped(result)? else { continue };
            work += entry.work;
            let finisher = self.place(entry);
            self.remembered.extend(finisher.filter(|_| index < memory));
        }
        budget.spend(work);
        Ok(())
    }

    /// Tries this many new builds. False if the budget ran out first.
    pub(crate) fn evolve<S: Shape>(
        &mut self,
        opposition: &Opposition<'_, S>,
        tries: usize,
        budget: &mut Budget<'_>,
    ) -> Fallible<bool> {
        for _ in 0..tries.div_ceil(BATCH) {
            if budget.is_gone() {
                return Ok(false);
            }
            let elites: Vec<Arc<Finisher>> = self.elites.iter().flatten().cloned().collect();
            let rare = self.rare_elites();
            let mut batch: Vec<_> = (0..BATCH).map(|_| self.child(&elites, &rare)).collect();
            batch.retain(|(build, _)| self.tried.insert(build.clone()));
            // In a small game, there may be nothing left to try.
            if batch.is_empty() {
                break;
            }
            self.try_out(opposition, batch, budget)?;
        }
        Ok(!budget.deadline.is_past())
    }

    /// The builds with the best results, without the copies that they never use.
    pub(crate) fn finds(&self, total_weight: f64) -> Vec<Found> {
        let mut finds = self.finds.iter().map(|find| self.found(find, total_weight)).collect();
        keep_best(&mut finds, FINDS, false);
        finds
    }

    /// Every build that it holds, in the same way.
    pub(crate) fn members(&self, total_weight: f64) -> Vec<Found> {
        let all = self.elites.iter().flatten().chain(&self.remembered).chain(&self.finds);
        let mut members = all.map(|member| self.found(member, total_weight)).collect();
        keep_best(&mut members, usize::MAX, false);
        members
    }

    fn found(&self, finisher: &Finisher, total_weight: f64) -> Found {
        Found { build: self.core_of(finisher), score: finisher.mean.result * total_weight }
    }

    fn core_of(&self, Finisher { build, paid_for, .. }: &Finisher) -> Build {
        let core = only(build, self.niches.copies_at_work(build, *paid_for));
        if self.scope.allows(&core.list) { core } else { build.clone() }
    }

    fn untried(&mut self, builds: impl IntoIterator<Item = Build>) -> Vec<Build> {
        builds.into_iter().filter(|build| self.tried.insert(build.clone())).collect()
    }

    /// What is seldom reached is the likeliest first step to what has never been.
    /// Being chosen counts as visits, or a freak that no child repeats would be chosen for ever.
    fn rare_elites(&mut self) -> Vec<Arc<Finisher>> {
        let niches = self.visits.iter_mut().zip(&self.elites);
        let mut held: Vec<_> =
            niches.filter_map(|(visits, elite)| Some((visits, elite.as_ref()?))).collect();
        held.sort_by_key(|(visits, _)| **visits);
        held.truncate(RARE);
        held.iter_mut().for_each(|(visits, _)| **visits += CHILDREN_OF_EACH_RARE);
        held.into_iter().map(|(_, elite)| elite.clone()).collect()
    }

    /// Some parents come evenly from the niches. The best so far are changed to get their order
    /// right, and remembered builds because what beats a mix is often much like one of its own.
    fn child(
        &mut self,
        elites: &[Arc<Finisher>],
        rare: &[Arc<Finisher>],
    ) -> (Build, Option<Arc<Finisher>>) {
        let rng = &mut self.rng;
        let parents = match rng.random_range(0..20) {
            0..2 => &[],
            2..5 => &self.finds[..],
            5..9 if !self.remembered.is_empty() => &self.remembered[..],
            14.. => rare,
            _ => elites,
        };
        let Some((parent, donor)) = parents.choose(rng).zip(elites.choose(rng)) else {
            return (self.scope.any_build(rng), None);
        };
        // Without the copies that it never uses, a change seldom pushes out one that it needs.
        let build =
            if rng.random_ratio(3, 10) { self.core_of(parent) } else { parent.build.clone() };
        (mutated(&build, &donor.build, self.scope, &mut self.rng), Some(parent.clone()))
    }

    fn race<'r, S: Shape>(&'r self, opposition: &'r Opposition<'r, S>) -> Race<'r, S> {
        Race { opposition, scope: self.scope, niches: &self.niches, usual_lead: self.usual_lead }
    }

    fn try_out<S: Shape>(
        &mut self,
        opposition: &Opposition<'_, S>,
        batch: Vec<(Build, Option<Arc<Finisher>>)>,
        budget: &mut Budget<'_>,
    ) -> Fallible<()> {
        let race = self.race(opposition);
        let result = self.finds.get(FINDS - 1).map_or(f64::MIN, |last| last.mean.result);
        let bar = |niches: &[usize]| {
            let merits = niches.iter().map(|&niche| {
                self.elites[niche].as_ref().map_or(f64::MIN, |elite| elite.mean.merit)
            });
            Marks { result, merit: merits.fold(f64::MAX, f64::min) }
        };
        let run = |(build, parent): &(Build, Option<Arc<Finisher>>)| {
            race.run(build, parent.as_deref(), bar)
        };
        let results: Vec<_> = batch.par_iter().with_max_len(4).map(run).collect();
        let mut work = 0;
        for result in results {
            let Some(entry) = unless_stopped(result)? else { continue };
            work += entry.work;
            entry.niches.iter().for_each(|&niche| self.visits[niche] += 1);
            self.place(entry);
        }
        budget.spend(work);
        Ok(())
    }

    /// Gives its finisher, if it has one.
    fn place(&mut self, Entry { finisher, niches, .. }: Entry) -> Option<Arc<Finisher>> {
        let finisher = Arc::new(finisher?);
        let Marks { result, merit } = finisher.mean;
        for niche in niches {
            if self.elites[niche].as_ref().is_none_or(|elite| merit > elite.mean.merit) {
                self.elites[niche] = Some(finisher.clone());
            }
        }
        // Builds of one spread and one result nearly always play alike.
        let is_twin = |find: &Arc<Finisher>| {
            find.mean.result == result && find.build.stats == finisher.build.stats
        };
        let place = self.finds.partition_point(|find| find.mean.result >= result);
        if place < FINDS && !self.finds[..place].iter().any(is_twin) {
            self.finds.insert(place, finisher.clone());
            self.finds.truncate(FINDS);
        }
        Some(finisher)
    }
}
