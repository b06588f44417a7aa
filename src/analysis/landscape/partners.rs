//! Techniques that need each other, and those that take another's place.
//!
//! The mix suggests the pairs, and battles decide: each of the two is taken out of the builds that
//! use both, to see what they score then, and whether the other is still activated.

use rayon::prelude::*;

use super::{Ring, activates};
use crate::analysis::failure::Fallible;
use crate::analysis::metagame::margins::Margin;
use crate::analysis::metagame::{Metagame, MixMember};
use crate::character::{Build, slots};
use crate::ir::TechniqueId;

/// Of the mix's weight, the least that a pair is told of for.
const COMMON: f64 = 0.03;
/// One of a pair is played with the other at least this often.
const FAITHFUL: f64 = 0.8;
/// Two that work apart are a pair only if each makes the other this much likelier.
const DRAWN_TOGETHER: f64 = 0.6;
/// What losing either of them must cost, in score.
const MISSED: f64 = 0.2;
/// A technique is idle once it is activated less than this much as often as before.
const IDLE: f64 = 0.25;
const MOST_TRIED: usize = 24;
const MOST_TOLD: usize = 10;
const BUILDS_TRIED: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Partnership {
    pub(crate) techniques: [TechniqueId; 2],
    /// Of the members that activate both.
    pub(crate) weight: f64,
    /// What the heaviest of those score with only the first, and only the second. With both it is 0.
    pub(crate) alone: [f64; 2],
    /// Whether each is then hardly ever activated.
    pub(crate) is_idle_alone: [bool; 2],
    /// The heaviest of them, by its place in the mix.
    pub(crate) example: usize,
}

/// What does better in the place of an unplayed technique, in the best build that uses it.
#[derive(Clone, Debug)]
pub(crate) struct StandIn {
    pub(crate) unplayed: TechniqueId,
    pub(crate) played: TechniqueId,
    pub(crate) build: Build,
    /// Before the change, and after.
    pub(crate) scores: [f64; 2],
}

fn played(metagame: &Metagame) -> Vec<TechniqueId> {
    let mut played =
        Vec::from_iter((0..metagame.shares.len()).filter(|&id| metagame.shares[id] > 0.0));
    played.sort_by(|&a, &b| metagame.shares[b].total_cmp(&metagame.shares[a]));
    played
}

fn users(mix: &[MixMember], pair: [TechniqueId; 2]) -> impl Iterator<Item = (usize, &MixMember)> {
    mix.iter().enumerate().filter(move |(_, member)| pair.iter().all(|&id| activates(member, id)))
}

/// How much likelier the one is with the other than without it, whichever way is the less.
fn attraction(shares: [f64; 2], together: f64) -> f64 {
    let lift = |own: f64, other: f64| together / other - (own - together) / (1.0 - other).max(1e-9);
    lift(shares[0], shares[1]).min(lift(shares[1], shares[0]))
}

pub(super) fn partnerships(ring: &Ring<'_>) -> Fallible<Vec<Partnership>> {
    let Metagame { mix, shares, .. } = ring.metagame;
    let played = played(ring.metagame);
    let pairs =
        played.iter().enumerate().flat_map(|(at, &b)| played[..at].iter().map(move |&a| [a, b]));
    let weighed =
        pairs.map(|pair| (pair, users(mix, pair).map(|(_, member)| member.weight).sum::<f64>()));
    let mut likely = Vec::from_iter(
        weighed.filter(|&([_, rarer], weight)| weight >= COMMON.max(FAITHFUL * shares[rarer])),
    );
    likely.sort_by(|a, b| b.1.total_cmp(&a.1));
    likely.truncate(MOST_TRIED);
    let tried: Vec<_> =
        likely.into_par_iter().map(|(pair, weight)| parted(ring, pair, weight)).collect();
    let mut found = tried.into_iter().collect::<Fallible<Vec<_>>>()?;
    found.retain(|pair| {
        let is_drawn =
            attraction(pair.techniques.map(|id| shares[id]), pair.weight) >= DRAWN_TOGETHER;
        pair.alone.iter().all(|&score| score <= -MISSED)
            && (is_drawn || pair.is_idle_alone.contains(&true))
    });
    found.truncate(MOST_TOLD);
    Ok(found)
}

fn parted(ring: &Ring<'_>, techniques: [TechniqueId; 2], weight: f64) -> Fallible<Partnership> {
    let mix = &ring.metagame.mix;
    let tried = Vec::from_iter(users(mix, techniques).take(BUILDS_TRIED));
    let total: f64 = tried.iter().map(|(_, member)| member.weight).sum();
    let (mut alone, mut is_idle_alone) = ([0.0; 2], [false; 2]);
    for (side, kept) in techniques.into_iter().enumerate() {
        let [mut before, mut after] = [0.0; 2];
        for (_, member) in &tried {
            let mut build = member.build.clone();
            build.list.retain(|&held| held != techniques[1 - side]);
            let usage = ring.usage(&build)?;
            alone[side] += ring.score(&usage) * member.weight / total;
            let used =
                (0..mix.len()).filter(|&bout| usage.uses(bout, &build, kept, ring.prepared.rules));
            after += member.weight * used.map(|bout| mix[bout].weight).sum::<f64>();
            let reach = member.reach.iter().filter(|&&(technique, _)| technique == kept);
            before += member.weight * reach.map(|(_, weight)| weight).sum::<f64>();
        }
        is_idle_alone[side] = after < IDLE * before;
    }
    Ok(Partnership { techniques, weight, alone, is_idle_alone, example: tried[0].0 })
}

pub(super) fn stand_ins(ring: &Ring<'_>, margins: &[Margin]) -> Fallible<Vec<StandIn>> {
    let (rules, played) = (ring.prepared.rules, played(ring.metagame));
    let unplayed = margins.iter().enumerate().filter(|&(id, _)| ring.metagame.shares[id] == 0.0);
    let leaders = unplayed.filter_map(|(id, margin)| Some((id, margin.best.as_ref()?)));
    let stand_in = |(unplayed, (leader, before)): (TechniqueId, &(Build, f64))| {
        let slots = slots(rules, &leader.stats)?;
        let mut best: Option<StandIn> = None;
        for &played in played.iter().take(MOST_TRIED) {
            let list = leader.list.iter().map(|&held| if held == unplayed { played } else { held });
            let build = Build::fitted(leader.stats, list, rules, slots);
            if build.list.len() < leader.list.len() {
                continue;
            }
            let usage = ring.usage(&build)?;
            let score = ring.score(&usage);
            // Dropping a card may help by itself, so what replaces it must be put to use.
            let is_used = |bout| usage.uses(bout, &build, played, rules);
            let floor = best.as_ref().map_or(before - 1e-6, |best| best.scores[1]);
            if score > floor && (0..usage.bouts.len()).any(is_used) {
                best = Some(StandIn { unplayed, played, build, scores: [*before, score] });
            }
        }
        Fallible::Ok(best)
    };
    let found: Vec<_> =
        Vec::from_iter(leaders.take(MOST_TRIED)).into_par_iter().map(stand_in).collect();
    found.into_iter().filter_map(Result::transpose).collect()
}
