//! How far a technique's share could differ in another answer that is just as good.

use rand::RngExt;
use rayon::prelude::*;

use super::Metagame;
use super::equilibria::Equilibria;
use super::plan::{Certainty, Verdict};
use super::solver;
use crate::analysis::budget::Budget;
use crate::analysis::failure::{Fallible, unless_stopped};
use crate::analysis::usage::Usage;
use crate::character::Build;
use crate::interpret::Shape;
use crate::ir::TechniqueId;

/// A build that scores this near 0 could be part of another equilibrium.
const LEVEL: f64 = 1e-5;
const MOST_TIES: usize = 200;
/// How often an unproven pool is solved again without some of its builds, and what share goes.
const RESAMPLES: usize = 6;
const LEFT_OUT: f64 = 0.15;

impl<'a, S: Shape> Verdict<'a, S> {
    /// Widens each technique's range to take in the other equilibria of the builds found. Unless
    /// the mix is proven, it takes in the independent runs too, and mixes made without some builds.
    pub(crate) fn widen_ranges(
        &mut self,
        metagame: &mut Metagame,
        budget: &mut Budget<'a>,
    ) -> Fallible<()> {
        self.admit_ties(budget)?;
        let pool = &self.oracle.pool;
        let members: Vec<&Build> = pool.builds().collect();
        let equilibria =
            Equilibria::around(pool.payoffs(), &pool.weights(&self.finding.mix), LEVEL);
        let mut mixes = self.other_mixes.clone();
        for _ in (0..RESAMPLES).filter(|_| self.certainty != Certainty::Proven) {
            let rng = &mut self.oracle.rng;
            let kept: Vec<usize> =
                (0..members.len()).filter(|_| !rng.random_bool(LEFT_OUT)).collect();
            let weights = solver::approximate(&pool.among(&kept), 300);
            let weighted = kept.iter().zip(weights).filter(|(_, weight)| *weight > 0.0);
            mixes.push(weighted.map(|(&index, weight)| (members[index].clone(), weight)).collect());
        }
        let tied = equilibria.strategies.iter().map(|&index| members[index]);
        let mut builds: Vec<&Build> =
            tied.clone().chain(mixes.iter().flatten().map(|(build, _)| build)).collect();
        builds.sort();
        builds.dedup();
        let opposition = self.oracle.against(&self.finding.mix, budget)?;
        let activated = |build: &&Build| -> Fallible<(Vec<TechniqueId>, u64)> {
            let usage = Usage::of(build, &opposition, budget.deadline)?;
            Ok((usage.reach(build, &opposition).iter().map(|(id, _)| *id).collect(), usage.work))
        };
        let mut uses = Vec::new();
        for (build, result) in
            builds.iter().zip(builds.par_iter().map(activated).collect::<Vec<_>>())
        {
            // With no time to see what a build activates, what it holds must do.
            let (techniques, work) = unless_stopped(result)?.unwrap_or((build.list.clone(), 0));
            budget.spend(work);
            uses.push(techniques);
        }
        let widen = |(technique, [low, high]): (TechniqueId, &mut [f64; 2])| {
            let uses = |build: &Build| {
                builds.binary_search(&build).is_ok_and(|at| uses[at].contains(&technique))
            };
            let shares = mixes.iter().map(|mix| {
                mix.iter().filter(|(build, _)| uses(build)).map(|(_, weight)| weight).sum()
            });
            for share in shares.chain(equilibria.range(&tied.clone().map(uses).collect::<Vec<_>>()))
            {
                // A solver's dust is no range.
                let share: f64 = share.clamp(0.0, 1.0);
                *low = if share < *low - LEVEL { share.abs() } else { *low };
                *high = if share > *high + LEVEL { share } else { *high };
            }
        };
        metagame.ranges.par_iter_mut().enumerate().for_each(widen);
        Ok(())
    }

    /// The pool keeps few builds that only tie, but each may be in another equilibrium.
    fn admit_ties(&mut self, budget: &mut Budget<'a>) -> Fallible<()> {
        let found =
            self.finding.challengers.iter().cloned().chain(self.oracle.archive.members(1.0));
        let ties = found.filter(|found| found.score.abs() < LEVEL).map(|found| found.build);
        let ties: Vec<Build> =
            ties.filter(|build| !self.oracle.pool.known.contains(build)).take(MOST_TIES).collect();
        self.oracle.pool.admit(ties, budget)
    }
}
