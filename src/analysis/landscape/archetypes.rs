//! The members of a mix, gathered into a few kinds.
//!
//! Each is a point: 1 for each technique that it activates, and its stats. The two clusters whose
//! merging spreads the weight least are merged, again and again (Ward's method). So a rare build
//! that uses slash and ward joins the common one that uses slash, long before two common ones meet.

use super::{Ring, activates};
use crate::analysis::failure::Fallible;
use crate::analysis::metagame::{Metagame, MixMember};
use crate::analysis::usage::Usage;
use crate::analysis::victory::WayOfWinning;
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Preparation;
use crate::ir::{DuelRules, TechniqueId};

const MOST: usize = 10;
/// Two that merge for less than this are one kind, however few there are.
const ALIKE: f64 = 0.03;
/// How many techniques' difference it counts for to move every point to another stat.
const STATS_COUNT_FOR: f64 = 2.0;
/// A key technique is activated by at least this much of its archetype's weight.
const KEY: f64 = 0.6;
const MOST_KEYS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Archetype {
    /// Places in the mix, the heaviest first.
    pub(crate) members: Vec<usize>,
    pub(crate) weight: f64,
    /// The most telling first.
    pub(crate) keys: Vec<TechniqueId>,
    /// Its heaviest member that activates them all.
    pub(crate) typical: usize,
    pub(crate) way: Option<WayOfWinning>,
    /// Against each archetype.
    pub(crate) clashes: Vec<Clash>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    /// The mean over their members' battles.
    pub(crate) score: f64,
    /// The two members whose battle best shows that.
    pub(crate) example: [usize; 2],
}

impl Clash {
    /// 1, 0 or -1.
    pub(crate) fn favour(self) -> i8 {
        const CLEAR: f64 = 0.2;
        i8::from(self.score >= CLEAR) - i8::from(self.score <= -CLEAR)
    }
}

struct Cluster {
    members: Vec<usize>,
    weight: f64,
    centre: Vec<f64>,
}

impl Cluster {
    fn cost_of_merging(&self, other: &Cluster) -> f64 {
        let squares = self.centre.iter().zip(&other.centre).map(|(a, b)| (a - b) * (a - b));
        squares.sum::<f64>() * self.weight * other.weight / (self.weight + other.weight)
    }

    fn absorb(&mut self, other: Cluster) {
        self.weight += other.weight;
        for (own, theirs) in self.centre.iter_mut().zip(other.centre) {
            *own += (theirs - *own) * other.weight / self.weight;
        }
        self.members.extend(other.members);
        self.members.sort_unstable();
    }
}

/// A centre begins with the share of each of the `played` techniques.
fn clusters(mix: &[MixMember], played: &[TechniqueId], rules: &DuelRules) -> Vec<Cluster> {
    let alone = |(place, member): (usize, &MixMember)| {
        let techniques = played.iter().map(|&technique| f64::from(activates(member, technique)));
        let scale = STATS_COUNT_FOR / f64::from(rules.points.max(1));
        let stats = member.build.stats.iter().map(|&stat| f64::from(stat) * scale);
        Cluster {
            members: vec![place],
            weight: member.weight,
            centre: techniques.chain(stats).collect(),
        }
    };
    let mut all = Vec::from_iter(mix.iter().enumerate().map(alone));
    loop {
        let pairs = (0..all.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let costs = pairs.map(|(a, b)| (all[a].cost_of_merging(&all[b]), a, b));
        match costs.min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((cost, a, b)) if all.len() > MOST || cost < ALIKE => {
                let absorbed = all.remove(b);
                all[a].absorb(absorbed);
            }
            _ => break,
        }
    }
    all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    all
}

/// What everyone plays tells less about a cluster than what only it does.
fn keys(cluster: &Cluster, played: &[TechniqueId], metagame: &Metagame) -> Vec<TechniqueId> {
    let mut shares = Vec::from_iter(played.iter().copied().zip(cluster.centre.iter().copied()));
    let highest = shares.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    shares.retain(|&(_, share)| share > 0.0 && share >= KEY.min(highest));
    let telling = |&(technique, share): &(usize, f64)| share - metagame.shares[technique] / 2.0;
    shares.sort_by(|a, b| telling(b).total_cmp(&telling(a)));
    shares.into_iter().take(MOST_KEYS).map(|(technique, _)| technique).collect()
}

fn clash(own: &Cluster, other: &Cluster, mix: &[MixMember]) -> Clash {
    let pairs = || own.members.iter().flat_map(|&a| other.members.iter().map(move |&b| [a, b]));
    let weight = |[a, b]: [usize; 2]| mix[a].weight * mix[b].weight;
    let result = |[a, b]: [usize; 2]| mix[a].results[b];
    let total: f64 = pairs().map(|pair| weight(pair) * f64::from(result(pair))).sum();
    let clash = Clash {
        score: total / (own.weight * other.weight),
        example: [own.members[0], other.members[0]],
    };
    let alike = pairs().filter(|&pair| result(pair) == clash.favour());
    Clash {
        example: alike.max_by(|&a, &b| weight(a).total_cmp(&weight(b))).unwrap_or(clash.example),
        ..clash
    }
}

/// A build that beats nothing in the mix is seen winning against the rest of the `pool`.
pub(super) fn find(ring: &Ring<'_>, pool: &[Build]) -> Fallible<Vec<Archetype>> {
    let (rules, metagame) = (ring.prepared.rules, ring.metagame);
    let mix = &metagame.mix;
    let as_written = PreparedRules::new(rules, Preparation::AsWritten);
    let played =
        Vec::from_iter((0..rules.techniques.len()).filter(|&id| metagame.shares[id] > 0.0));
    let all = clusters(mix, &played, rules);
    let archetype = |cluster: &Cluster| {
        let keys = keys(cluster, &played, metagame);
        let mut members = cluster.members.iter().copied();
        let has_keys = |&member: &usize| keys.iter().all(|&key| activates(&mix[member], key));
        let typical = members.find(has_keys).unwrap_or(cluster.members[0]);
        let build = &mix[typical].build;
        let opponents = mix.iter().map(|member| (&member.build, member.weight));
        let mut way = WayOfWinning::of(&as_written, build, &ring.usage(build)?, opponents);
        if way.is_none() {
            let usage = Usage::unhurried(&ring.prepared, build, &Vec::from_iter(pool))?;
            way =
                WayOfWinning::of(&as_written, build, &usage, pool.iter().map(|other| (other, 1.0)));
        }
        Ok(Archetype {
            members: cluster.members.clone(),
            weight: cluster.weight,
            keys,
            typical,
            way,
            clashes: all.iter().map(|other| clash(cluster, other, mix)).collect(),
        })
    };
    all.iter().map(archetype).collect()
}
