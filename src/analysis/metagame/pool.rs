//! The builds that the equilibrium is sought among, and the result of every pairing.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::solver;
use crate::analysis::budget::Budget;
use crate::analysis::failure::{Fallible, unless_stopped};
use crate::analysis::opposition::Found;
use crate::analysis::runner::{BattleRunner, Contender, column};
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Shape;

/// Past this size, the builds that do worst are let go.
pub(crate) const ROOMY: usize = 700;

pub(crate) type Mix = Vec<(Build, f64)>;

pub(crate) struct Pool<'a, S: Shape> {
    prepared: &'a PreparedRules<'a>,
    members: Vec<Contender<'a, S>>,
    payoffs: Vec<Vec<i8>>,
    pub(crate) known: HashSet<Build>,
    /// A build is let go only once, so that the search cannot go round in circles.
    once_dropped: HashSet<Build>,
}

impl<'a, S: Shape> Pool<'a, S> {
    pub(crate) fn new(prepared: &'a PreparedRules<'a>) -> Self {
        Pool {
            prepared,
            members: Vec::new(),
            payoffs: Vec::new(),
            known: HashSet::new(),
            once_dropped: HashSet::new(),
        }
    }

    pub(crate) fn builds(&self) -> impl Iterator<Item = &Build> + Clone {
        self.members.iter().map(|member| &member.build)
    }

    pub(crate) fn conqueror_of(&self, build: &Build) -> Option<&Build> {
        let row = &self.payoffs[self.builds().position(|member| member == build)?];
        self.builds().zip(row).find_map(|(other, &payoff)| (payoff < 0).then_some(other))
    }

    /// What each member scores against a mix of members.
    pub(crate) fn scored(&self, mix: &Mix) -> Vec<Found> {
        let scores = solver::scores(&self.payoffs, &self.weights(mix));
        self.builds()
            .zip(scores)
            .map(|(build, score)| Found { build: build.clone(), score })
            .collect()
    }

    /// By member.
    pub(crate) fn weights(&self, mix: &Mix) -> Vec<f64> {
        let weights: HashMap<&Build, f64> =
            mix.iter().map(|(build, weight)| (build, *weight)).collect();
        self.builds().map(|build| weights.get(build).copied().unwrap_or(0.0)).collect()
    }

    pub(crate) fn payoffs(&self) -> &[Vec<i8>] {
        &self.payoffs
    }

    /// The mix's builds, and then the others that score at least `floor`, the best first.
    pub(crate) fn strongest(&self, mix: &Mix, floor: f64) -> Vec<Build> {
        let mut others = self.scored(mix);
        others
            .retain(|other| other.score >= floor && mix.iter().all(|(own, _)| *own != other.build));
        others.sort_by(|a, b| b.score.total_cmp(&a.score));
        let members = mix.iter().map(|(build, _)| build.clone());
        members.chain(others.into_iter().map(|other| other.build)).collect()
    }

    /// Those whose battles are not finished by the deadline are left out.
    pub(crate) fn admit(
        &mut self,
        builds: impl IntoIterator<Item = Build>,
        budget: &mut Budget<'_>,
    ) -> Fallible<()> {
        let before = self.members.len();
        for build in builds {
            if self.known.insert(build.clone()) {
                self.members.push(Contender::new(self.prepared, build)?);
            }
        }
        let deadline = budget.deadline;
        let row = |index: usize| -> Fallible<(Vec<i8>, u64)> {
            let own = &self.members[index];
            let mut runner: BattleRunner<'_, S> =
                BattleRunner::new(self.prepared.rules, own, deadline);
            let payoffs = self.members[..index]
                .iter()
                .map(|other| Ok(1 - column(runner.fight(own, other)?) as i8));
            Ok((payoffs.collect::<Fallible<_>>()?, runner.work))
        };
        let rows: Vec<_> = (before..self.members.len()).into_par_iter().map(row).collect();
        for row in rows {
            let Some((mut row, work)) = unless_stopped(row)? else { break };
            budget.spend(work);
            self.payoffs.iter_mut().zip(&row).for_each(|(earlier, payoff)| earlier.push(-payoff));
            row.push(0);
            self.payoffs.push(row);
        }
        for late in self.members.drain(self.payoffs.len()..) {
            self.known.remove(&late.build);
        }
        Ok(())
    }

    /// The pool's equilibrium, heaviest first. Unless it must be `exact`, it is only close.
    pub(crate) fn solve(&mut self, exact: bool, budget: &mut Budget<'_>) -> Fallible<Mix> {
        // Of builds that no member can tell apart, the simplest stands for all.
        let mut simplest: HashMap<&[i8], usize> = HashMap::new();
        for (index, row) in self.payoffs.iter().enumerate() {
            let simplicity =
                |index: usize| (self.members[index].build.list.len(), &self.members[index].build);
            simplest
                .entry(row)
                .and_modify(|kept| {
                    *kept = std::cmp::min_by_key(*kept, index, |&index| simplicity(index))
                })
                .or_insert(index);
        }
        let mut distinct: Vec<usize> = simplest.into_values().collect();
        distinct.sort_unstable();
        let payoffs = self.among(&distinct);
        let iterations = if exact { 1500 } else { 300 };
        let mut weights = solver::approximate(&payoffs, iterations);
        budget.spend(u64::from(iterations) * distinct.len() as u64 * 2);
        if exact {
            let (solution, work) = solver::solve(&payoffs, &weights)?;
            weights = solution;
            budget.spend(work);
        }
        let mut all = vec![0.0; self.members.len()];
        distinct.iter().zip(weights).for_each(|(&index, weight)| all[index] = weight);
        let mut mix: Mix = self
            .builds()
            .cloned()
            .zip(all.iter().copied())
            .filter(|(_, weight)| *weight > 0.0)
            .collect();
        mix.sort_by(|a, b| b.1.total_cmp(&a.1));
        self.let_go(&all);
        Ok(mix)
    }

    pub(crate) fn among(&self, indices: &[usize]) -> Vec<Vec<i8>> {
        indices
            .iter()
            .map(|&row| indices.iter().map(|&column| self.payoffs[row][column]).collect())
            .collect()
    }

    fn let_go(&mut self, weights: &[f64]) {
        let scores = solver::scores(&self.payoffs, weights);
        let may_go = |&index: &usize| {
            weights[index] == 0.0
                && scores[index] < -0.01
                && !self.once_dropped.contains(&self.members[index].build)
        };
        let mut worst: Vec<usize> = (0..self.members.len()).filter(may_go).collect();
        worst.sort_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        let going: HashSet<usize> =
            worst.into_iter().take(self.members.len().saturating_sub(ROOMY)).collect();
        self.payoffs = self.among(
            &(0..self.members.len()).filter(|index| !going.contains(index)).collect::<Vec<_>>(),
        );
        for (index, member) in std::mem::take(&mut self.members).into_iter().enumerate() {
            if going.contains(&index) {
                self.known.remove(&member.build);
                self.once_dropped.insert(member.build);
            } else {
                self.members.push(member);
            }
        }
    }
}
