//! What happens when a mix of builds plays itself.

pub(super) mod balance;
pub(super) mod equilibria;
pub(super) mod margins;
pub(super) mod oracle;
pub(super) mod plan;
pub(super) mod pool;
pub(super) mod share_ranges;
pub(super) mod solver;

use rayon::prelude::*;

use super::budget::{Budget, Deadline};
use super::failure::Fallible;
use super::opposition::Opposition;
use super::usage::{Usage, only};
use crate::character::Build;
use crate::host::Unsupervised;
use crate::interpret::Shape;
use crate::ir::TechniqueId;

#[derive(Clone, Debug)]
pub(crate) struct Metagame {
    /// Heaviest first.
    pub(crate) mix: Vec<MixMember>,
    /// For each technique, the weight of the builds that activate it against the mix, or need it
    /// for `has`.
    pub(crate) shares: Vec<f64>,
    /// For each technique, its least and its greatest share in answers that are as good.
    pub(crate) ranges: Vec<[f64; 2]>,
    /// The chance that a battle ends in each turn, from turn 1.
    pub(crate) lengths: Vec<f64>,
    pub(crate) first_turn_knockouts: f64,
    pub(crate) draws: f64,
}

/// A technique's share, and how far it could differ in an answer that is as good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Share {
    /// The two differ by enough to show, but their ranges meet.
    pub(crate) fn may_only_seem_to_differ_from(self, other: Share) -> bool {
        const VISIBLE: f64 = 0.0005;
        (self.value - other.value).abs() >= VISIBLE
            && self.low < other.high + VISIBLE
            && other.low < self.high + VISIBLE
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MixMember {
    pub(crate) build: Build,
    pub(crate) weight: f64,
    /// The build without the copies that make no difference against the mix.
    pub(crate) core: Build,
    /// Its score against each member: 1, 0 or -1.
    pub(crate) results: Vec<i8>,
    /// The heaviest member that beats it, or failing that any build known to.
    pub(crate) beaten_by: Option<Build>,
    /// The weight against which it activates each of its techniques.
    pub(crate) reach: Vec<(TechniqueId, f64)>,
}

/// A build's score against a mix, and the weight against which it activates each technique.
pub(crate) fn reach_of<S: Shape>(
    opposition: &Opposition<'_, S>,
    build: &Build,
    budget: &mut Budget<'_>,
) -> Fallible<(f64, Vec<(TechniqueId, f64)>)> {
    let usage = Usage::of(build, opposition, budget.deadline)?;
    budget.spend(usage.work);
    let score = usage.score(opposition.opponents.iter().map(|(_, weight)| *weight));
    Ok((score, usage.reach(build, opposition)))
}

impl Metagame {
    /// `conquerors` may name a build to beat each member, in case nothing in the mix does.
    pub(crate) fn of<S: Shape>(
        opposition: &Opposition<'_, S>,
        conquerors: &[Option<Build>],
    ) -> Fallible<Metagame> {
        let rules = opposition.prepared.rules;
        let mix = &opposition.opponents;
        let shares = vec![0.0; rules.techniques.len()];
        let lengths = vec![0.0; rules.turns as usize];
        let mut metagame = Metagame {
            mix: Vec::new(),
            ranges: Vec::new(),
            shares,
            lengths,
            first_turn_knockouts: 0.0,
            draws: 0.0,
        };
        let unhurried = Deadline::on_cancel(&Unsupervised);
        let all: Vec<_> = mix
            .par_iter()
            .map(|(member, _)| Usage::of(&member.build, opposition, unhurried))
            .collect();
        for ((member, weight), usage) in mix.iter().zip(all) {
            let (build, usage) = (&member.build, usage?);
            let reach = usage.reach(build, opposition);
            reach.iter().for_each(|&(technique, _)| metagame.shares[technique] += weight);
            for (bout, (_, other)) in usage.bouts.iter().zip(mix) {
                let chance = weight * other;
                metagame.lengths[bout.turn as usize - 1] += chance;
                metagame.first_turn_knockouts +=
                    if bout.turn == 1 && bout.is_knockout() { chance } else { 0.0 };
                metagame.draws += if bout.score == 0 { chance } else { 0.0 };
            }
            let beaten_by = match usage.bouts.iter().position(|bout| bout.score < 0) {
                Some(member) => Some(mix[member].0.build.clone()),
                None => conquerors.get(metagame.mix.len()).cloned().flatten(),
            };
            metagame.mix.push(MixMember {
                build: build.clone(),
                weight: *weight,
                core: only(build, usage.needed),
                results: usage.bouts.iter().map(|bout| bout.score).collect(),
                beaten_by,
                reach,
            });
        }
        metagame.shares.iter_mut().for_each(|share| *share = share.min(1.0));
        metagame.ranges = metagame.shares.iter().map(|&share| [share; 2]).collect();
        Ok(metagame)
    }

    pub(crate) fn share(&self, technique: TechniqueId) -> Share {
        let [low, high] = self.ranges[technique];
        Share { value: self.shares[technique], low, high }
    }

    /// In turns.
    pub(crate) fn mean_length(&self) -> f64 {
        self.lengths.iter().zip(1..).map(|(chance, turn)| chance * f64::from(turn)).sum()
    }
}
