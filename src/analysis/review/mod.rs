//! How good one build is, where it loses, and what small change would help.

mod edit;
mod nearby;

use std::collections::HashSet;

use rayon::prelude::*;

pub(crate) use self::edit::Edit;
use self::nearby::{Nearby, Neighbourhood};
use super::budget::{Budget, Effort};
use super::failure::Fallible;
use super::metagame::balance::{Approach, Equilibrium, equilibrium};
use super::metagame::plan::Rigour;
use super::runner::longest_list;
use super::scope::Scope;
use super::usage::Usage;
use super::victory::LONGEST_LOGGED;
use crate::battle::{Keep, Log, PreparedRules, record};
use crate::character::Build;
use crate::compile::Compiled;
use crate::host::{Portion, Unsupervised};
use crate::interpret::{Preparation, Shape, with_shape};
use crate::ir::{Block, TechniqueId};

/// For second edits: against given opponents, and against the metagame.
const EDIT_WORK: [u64; 2] = [8_000_000, 100_000_000];
/// Beside given opponents the metagame is only a check, and a rough one will do.
const ROUGH: Approach<'static> =
    Approach { seeds: &[], rigour: Rigour::Rough(0.1), work: 16_000_000, margin_work: None };
/// Of each distance.
const SUGGESTED: usize = 3;
/// How many of the worst encounters keep their logs.
const EXPLAINED: usize = 100;

pub(crate) struct Review {
    /// From -1 to 1.
    pub(crate) score: f64,
    pub(crate) metagame_score: f64,
    /// The best first.
    pub(crate) encounters: Vec<Encounter>,
    /// Those of one edit, and then those of two. Within each, the best first.
    pub(crate) improvements: Vec<Improvement>,
    /// How many edits were searched in full: 0, 1 or 2.
    pub(crate) searched: usize,
    pub(crate) equilibrium: Equilibrium,
    pub(crate) was_interrupted: bool,
}

pub(crate) struct Encounter {
    /// Its place among the given opponents, or in the mix.
    pub(crate) opponent: usize,
    pub(crate) weight: f64,
    /// 1, 0 or -1.
    pub(crate) result: i8,
    pub(crate) turn: i32,
    pub(crate) lives: [i32; 2],
    /// Only if it was not a win.
    pub(crate) log: Option<Log>,
}

pub(crate) struct Improvement {
    pub(crate) build: Build,
    pub(crate) edits: Vec<Edit>,
    pub(crate) score: f64,
    pub(crate) metagame_score: f64,
    /// By opponent.
    pub(crate) results: Vec<i8>,
}

/// Builds with weights, played even after the time is up.
struct Panel<'a> {
    prepared: &'a PreparedRules<'a>,
    members: &'a [(Build, f64)],
}

impl Panel<'_> {
    fn builds(&self) -> Vec<&Build> {
        self.members.iter().map(|(build, _)| build).collect()
    }

    fn total(&self) -> f64 {
        self.members.iter().map(|(_, weight)| weight).sum()
    }

    /// With its score, from -1 to 1.
    fn meet(&self, build: &Build) -> Fallible<(Usage, f64)> {
        let usage = Usage::unhurried(self.prepared, build, &self.builds())?;
        let score = usage.score(self.members.iter().map(|(_, weight)| *weight)) / self.total();
        Ok((usage, score.clamp(-1.0, 1.0)))
    }
}

/// Without `against`, the opponents are the metagame's.
pub(crate) fn review(
    compiled: &Compiled,
    build: &Build,
    against: Option<&[&Build]>,
    kept: &[TechniqueId],
    effort: Effort<'_>,
) -> Fallible<Review> {
    let scope = &Scope::new(compiled, effort.narrowing)?;
    let prepared = &PreparedRules::new(scope.rules, Preparation::Folded);
    let [first, second] = [0, 1].map(|index| Portion { whole: effort.supervisor, index, count: 2 });
    let approach =
        if against.is_some() && effort.time.is_none() { ROUGH } else { Approach::from(&[]) };
    let equilibrium = equilibrium(compiled, Effort { supervisor: &first, ..effort }, approach)?;
    let mix = equilibrium.metagame.mix.iter().map(|member| (member.build.clone(), member.weight));
    let metagame = Panel { prepared, members: &Vec::from_iter(mix) };
    let given = against.map(|all| Vec::from_iter(all.iter().map(|&each| (each.clone(), 1.0))));
    let opponents = Panel { prepared, members: given.as_deref().unwrap_or(metagame.members) };
    let (usage, score) = opponents.meet(build)?;

    // Whoever stopped the search for the metagame still wants the advice.
    let is_hurried = effort.supervisor.is_cancelled();
    let supervisor = if is_hurried { &Unsupervised as _ } else { &second as _ };
    let work = EDIT_WORK[usize::from(against.is_none() && !is_hurried)];
    let mut budget = Budget::new(Effort { time: None, supervisor, ..effort }, work);
    let around = Neighbourhood { prepared, scope, kept, opponents: opponents.members, is_hurried };
    let longest = scope.longest_list().max(longest_list(&opponents.builds()));
    let nearby = with_shape!(
        scope.rules,
        longest,
        search(&around, build, score * opponents.total(), &mut budget)
    )?;

    let mut improvements = Vec::new();
    for better in &nearby.better {
        improvements.append(&mut best_few(better, &nearby, [&opponents, &metagame])?);
    }
    Ok(Review {
        score,
        metagame_score: metagame.meet(build)?.1,
        encounters: encounters(build, &usage, &opponents),
        improvements,
        searched: nearby.searched,
        equilibrium,
        was_interrupted: effort.supervisor.is_cancelled(),
    })
}

fn search<S: Shape>(
    around: &Neighbourhood<'_>,
    build: &Build,
    score: f64,
    budget: &mut Budget<'_>,
) -> Fallible<Nearby> {
    around.search::<S>(build, score, budget)
}

/// Of those that differ only in their order, one is enough.
fn best_few(
    builds: &[Build],
    nearby: &Nearby,
    [opponents, metagame]: [&Panel<'_>; 2],
) -> Fallible<Vec<Improvement>> {
    let improvement = |build: &Build| {
        let (usage, score) = opponents.meet(build)?;
        Ok(Improvement {
            build: build.clone(),
            edits: nearby.ways.get(build).cloned().unwrap_or_default(),
            score,
            metagame_score: metagame.meet(build)?.1,
            results: usage.bouts.iter().map(|bout| bout.score).collect(),
        })
    };
    let all: Vec<_> = builds.par_iter().map(improvement).collect();
    let mut all = all.into_iter().collect::<Fallible<Vec<_>>>()?;
    all.sort_by_key(|each| {
        [each.score, each.metagame_score].map(|score| (score * -1e9).round() as i64)
    });
    let mut seen = HashSet::new();
    all.retain(|each| {
        let mut unordered = each.build.clone();
        unordered.list.sort_unstable();
        seen.insert(unordered)
    });
    all.truncate(SUGGESTED);
    Ok(all)
}

fn encounters(build: &Build, usage: &Usage, opponents: &Panel<'_>) -> Vec<Encounter> {
    let total = opponents.total();
    let met = usage.bouts.iter().zip(opponents.members).enumerate();
    let mut all = Vec::from_iter(met.map(|(opponent, (bout, (_, weight)))| Encounter {
        opponent,
        weight: weight / total,
        result: bout.score,
        turn: bout.turn,
        lives: bout.lives,
        log: None,
    }));
    let worth = |each: &Encounter| each.weight * f64::from(each.result);
    let lead = |each: &Encounter| i64::from(each.lives[0]) - i64::from(each.lives[1]);
    all.sort_by(|a, b| worth(b).total_cmp(&worth(a)).then(lead(b).cmp(&lead(a))));
    let as_written = PreparedRules::new(opponents.prepared.rules, Preparation::AsWritten);
    let can_be_logged = |each: &&mut Encounter| {
        each.result < 1 && usage.bouts[each.opponent].work <= LONGEST_LOGGED
    };
    for each in all.iter_mut().rev().filter(can_be_logged).take(EXPLAINED) {
        let builds = [build, &opponents.members[each.opponent].0];
        each.log = record(&as_written, builds, &Block::default(), Keep::Actions).ok();
    }
    all
}
