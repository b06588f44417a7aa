//! What a technique can do against players who have never met it.

use crate::analysis::budget::{Budget, Deadline, Effort, Subtask};
use crate::analysis::exact::Search;
use crate::analysis::failure::Fallible;
use crate::analysis::hunt::{Depth, Ground};
use crate::analysis::metagame::balance::Equilibrium;
use crate::analysis::opposition::{Opposition, ZERO_SUM, keep_best};
use crate::analysis::scope::{Scope, random};
use crate::analysis::usage::Usage;
use crate::battle::PreparedRules;
use crate::character::{Build, slots};
use crate::compile::Compiled;
use crate::host::Unsupervised;
use crate::interpret::{Full, Preparation, Shape, with_shape};
use crate::ir::TechniqueId;

const WORK: u64 = 110_000_000;
/// Its share of a time limit.
const PORTION: f64 = 0.06;
const FINDS_KEPT: usize = 60;

pub(crate) struct Edge {
    /// The best build that really uses it, and its score against the metagame without it.
    pub(crate) best: Option<(Build, f64)>,
    /// Whether nothing in scope does better.
    pub(crate) is_exact: bool,
    /// A build of that metagame against which `best` uses it, with the result that is usual for it.
    pub(crate) foil: Option<Build>,
    /// Other good builds that hold it.
    pub(super) finds: Vec<Build>,
}

pub(super) fn mix_of(equilibrium: &Equilibrium) -> Vec<(Build, f64)> {
    equilibrium.metagame.mix.iter().map(|member| (member.build.clone(), member.weight)).collect()
}

pub(super) fn edge(
    compiled: &Compiled,
    technique: TechniqueId,
    without: &Equilibrium,
    whole: &mut Budget<'_>,
) -> Fallible<Edge> {
    let scope = Scope::new(compiled, whole.effort.narrowing)?;
    let prepared = PreparedRules::new(scope.rules, Preparation::Folded);
    let time = whole.effort.time.map(|time| time.mul_f64(PORTION));
    let supervisor = Subtask(whole);
    let mut budget = Budget::new(Effort { time, supervisor: &supervisor, ..whole.effort }, WORK);
    let edge = with_shape!(
        scope.rules,
        scope.longest_list(),
        search(&prepared, &scope, technique, without, &mut budget)
    )?;
    whole.spend(budget.spent());
    Ok(edge)
}

fn search<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    technique: TechniqueId,
    without: &Equilibrium,
    budget: &mut Budget<'a>,
) -> Fallible<Edge> {
    let rules = scope.rules;
    let opposition = Opposition::<S>::new(prepared, &mix_of(without), ZERO_SUM, budget.deadline)?;
    // The likeliest users are the builds that are played already, with it put in somewhere.
    let mut grafts = Vec::new();
    for member in &without.metagame.mix {
        let Build { stats, list } = &member.core;
        for place in 0..=list.len() {
            let grafted = [&list[..place], &[technique], &list[place..]].concat();
            grafts.push(Build::fitted(*stats, grafted, rules, slots(rules, stats)?));
        }
    }
    grafts.retain(|build| build.list.contains(&technique) && scope.contains(build));
    let mut known = opposition.above(&grafts, f64::MIN, budget)?;
    keep_best(&mut known, usize::MAX, false);
    let hints = Vec::from_iter(known.iter().take(FINDS_KEPT).map(|found| found.build.clone()));
    let ground = Ground::new::<S>(prepared, scope, budget.deadline)?;
    let mut rng = random(budget.effort.seed, 0);
    known.extend(ground.hunt(&opposition, (Depth::FAIR, &hints), &mut rng, budget)?.finds);
    known.retain(|found| found.build.list.contains(&technique));
    keep_best(&mut known, usize::MAX, false);
    let search = Search { scope, opposition: &opposition };
    let margin = search
        .margins(&without.metagame, &known, (false, without.is_proven()), Some(technique), budget)?
        .swap_remove(technique);
    let mut foil = None;
    if let Some((best, score)) = &margin.best {
        let usage = Usage::of(best, &opposition, Deadline::on_cancel(&Unsupervised))?;
        let bouts = (0..usage.bouts.len()).filter(|&bout| usage.uses(bout, best, technique, rules));
        let typical = bouts.min_by_key(|&bout| {
            let is_unusual = (usage.bouts[bout].score > 0) != (*score >= 0.0);
            // Beating a build that does nothing shows nothing.
            (is_unusual, without.metagame.mix[bout].build.list.is_empty())
        });
        foil = typical.map(|bout| without.metagame.mix[bout].build.clone());
    }
    keep_best(&mut known, FINDS_KEPT, true);
    let finds = margin
        .best
        .iter()
        .map(|(build, _)| build.clone())
        .chain(known.into_iter().map(|found| found.build));
    Ok(Edge { finds: finds.collect(), best: margin.best, is_exact: margin.is_exact, foil })
}

/// The mean score of some builds against a mix.
pub(super) fn mean_score(
    compiled: &Compiled,
    builds: &[Build],
    mix: &[(Build, f64)],
    budget: &mut Budget<'_>,
) -> Fallible<f64> {
    let prepared = PreparedRules::new(compiled.duel()?, Preparation::Folded);
    let opposition = Opposition::<Full>::new(&prepared, mix, ZERO_SUM, budget.deadline)?;
    let found = opposition.above(builds, f64::MIN, budget)?;
    Ok(found.iter().map(|found| found.score).sum::<f64>() / builds.len().max(1) as f64)
}

/// A battle in which the first build uses the technique: if possible against the earliest of
/// `rivals`, and neither over at once nor crowded with other techniques.
#[cfg(any(test, feature = "page"))]
pub(crate) fn sample_battle(
    compiled: &Compiled,
    technique: TechniqueId,
    rivals: &[Build],
) -> Fallible<Option<[Build; 2]>> {
    const TRIES: usize = 150;
    const STRANGERS: usize = 6;
    const TURNS_WANTED: i32 = 4;
    let scope = Scope::new(compiled, &Default::default())?;
    let rules = scope.rules;
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    let mut rng = random(0, 0);
    let strangers = Vec::from_iter((0..STRANGERS).map(|_| scope.any_build(&mut rng)));
    let mix = Vec::from_iter(rivals.iter().chain(&strangers).map(|build| (build.clone(), 1.0)));
    let unhurried = Deadline::on_cancel(&Unsupervised);
    let opposition = Opposition::<Full>::new(&prepared, &mix, ZERO_SUM, unhurried)?;
    let mut samples = Vec::new();
    for others in (0..3).cycle().take(TRIES) {
        let Build { stats, list } = scope.any_build(&mut rng);
        let list = [technique].into_iter().chain(list.into_iter().take(others));
        let build = Build::fitted(stats, list, rules, slots(rules, &stats)?);
        let usage = Usage::of(&build, &opposition, unhurried)?;
        for (rival, bout) in usage.bouts.iter().enumerate() {
            let flaws = (-bout.turn.min(TURNS_WANTED), rival, -bout.score, build.list.len());
            samples.extend(
                usage
                    .uses(rival, &build, technique, rules)
                    .then(|| (flaws, [build.clone(), mix[rival].0.clone()])),
            );
        }
    }
    Ok(samples.into_iter().min().map(|(_, pair)| pair))
}
