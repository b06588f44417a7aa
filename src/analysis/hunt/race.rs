//! Plays a build against a mix, one opponent after another, for as long as it looks promising.
//!
//! A changed build fares much as its parent did, so only the differences are extrapolated. If the
//! parent scores 0.2 and the child has done 0.5 worse over the first eight opponents, it is dropped
//! there unless about -0.3 would do.

use super::feats::Feats;
use super::niches::Niches;
use crate::analysis::budget::{BATTLE, Deadline};
use crate::analysis::failure::{Failure, Fallible};
use crate::analysis::opposition::Opposition;
use crate::analysis::runner::{BattleRunner, Contender, column};
use crate::analysis::scope::{Scope, random};
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::{Seat, Shape};

/// What making a build ready to fight counts as.
const ENTRY: u64 = 12 * BATTLE;
/// After how many opponents its promise is first looked at. Each later look is twice as far on.
const FIRST_LOOK: usize = 4;
/// A build goes on only if it may pass a bar by this much, or those that play just like their
/// parents would always run to the end.
const WORTHWHILE: f64 = 0.015;
/// Stands in for the spread of results that a few battles have not yet shown.
const UNSEEN_SPREAD: f64 = 0.3;

/// One battle, for the build.
#[derive(Clone, Copy)]
pub(crate) struct Bout {
    /// 1 for a win, and otherwise as the opposition counts it.
    result: f32,
    /// Half the result and half the lead, which gives a slope where every result is a loss.
    merit: f32,
    paid_for: u64,
}

/// A build that has met every opponent.
#[derive(Clone)]
pub(crate) struct Finisher {
    pub(crate) build: Build,
    /// In the opposition's order.
    pub(crate) bouts: Vec<Bout>,
    /// The means over the opponents' weight.
    pub(crate) mean: Marks,
    pub(crate) paid_for: u64,
    /// For its feats in its first few battles.
    feat_niches: Vec<usize>,
}

/// How far a build got.
pub(crate) struct Entry {
    /// `None` if it was dropped.
    pub(crate) finisher: Option<Finisher>,
    /// Those that it was seen to fill.
    pub(crate) niches: Vec<usize>,
    pub(crate) work: u64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub(crate) result: f64,
    pub(crate) merit: f64,
}

/// The usual lead at the end of a battle between random builds.
pub(crate) fn usual_lead<S: Shape>(
    prepared: &PreparedRules<'_>,
    scope: &Scope<'_>,
    deadline: Deadline<'_>,
) -> Fallible<f64> {
    const BATTLES: usize = 32;
    let mut rng = random(0, 0);
    let mut total = 0.0;
    for _ in 0..BATTLES {
        let [a, b] = [(); 2].map(|()| Contender::new(prepared, scope.any_build(&mut rng)));
        let (a, b) = (a?, b?);
        let mut runner: BattleRunner<'_, S> = BattleRunner::new(prepared.rules, &a, deadline);
        total += match runner.fight(&a, &b) {
            Ok(_) => runner.battle.lead().unwrap_or(0.0).abs(),
            Err(Failure::Stopped) => break,
            Err(failure) => return Err(failure),
        };
    }
    Ok(if total > 0.0 { total / BATTLES as f64 } else { 1.0 })
}

pub(crate) struct Race<'a, S: Shape> {
    pub(crate) opposition: &'a Opposition<'a, S>,
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) niches: &'a Niches<'a>,
    pub(crate) usual_lead: f64,
}

impl<S: Shape> Race<'_, S> {
    /// Meets every opponent. `earlier` is its result against others, and where each opponent was
    /// among those.
    pub(crate) fn finish(
        &self,
        build: &Build,
        earlier: Option<(&Finisher, &[Option<usize>])>,
    ) -> Fallible<Entry> {
        self.play(build, earlier, |_, _| true)
    }

    /// `bar` gives, for some niches, the marks of which it must pass one.
    pub(crate) fn run(
        &self,
        build: &Build,
        parent: Option<&Finisher>,
        bar: impl Fn(&[usize]) -> Marks,
    ) -> Fallible<Entry> {
        self.play(build, None, |bouts, feat_niches| {
            if bouts.len() < FIRST_LOOK || !bouts.len().is_power_of_two() {
                return true;
            }
            let bar = bar(&self.niches_of(build, bouts, feat_niches));
            let mean = parent.map_or(Marks::default(), |parent| parent.mean);
            let possible_gain =
                |mark: fn(&Bout) -> f32| self.most_gained(bouts, parent, mark) - WORTHWHILE;
            mean.merit + possible_gain(|bout| bout.merit) > bar.merit
                || mean.result + possible_gain(|bout| bout.result) > bar.result
        })
    }

    fn niches_of(&self, build: &Build, bouts: &[Bout], feat_niches: &[usize]) -> Vec<usize> {
        let spread = self.scope.place_of(&build.stats).unwrap_or(0);
        let mut niches = self.niches.of(build, spread, paid_for(bouts));
        niches.extend(feat_niches);
        niches
    }

    /// A hopeful estimate of how much better than its parent it does in all.
    fn most_gained(
        &self,
        bouts: &[Bout],
        parent: Option<&Finisher>,
        mark: fn(&Bout) -> f32,
    ) -> f64 {
        let [mut weight, mut sum, mut squares] = [0.0; 3];
        for (index, (bout, (_, share))) in bouts.iter().zip(&self.opposition.opponents).enumerate()
        {
            let before = parent.map_or(0.0, |parent| mark(&parent.bouts[index]));
            let gain = f64::from(mark(bout) - before);
            weight += share;
            sum += share * gain;
            squares += share * gain * gain;
        }
        let mean = sum / weight;
        let spread = (squares / weight - mean * mean).max(0.0).sqrt();
        let root = (bouts.len() as f64).sqrt();
        let unmet = 1.0 - weight / self.opposition.best_possible();
        mean + unmet * (spread + UNSEEN_SPREAD / root) / root
    }

    fn play(
        &self,
        build: &Build,
        earlier: Option<(&Finisher, &[Option<usize>])>,
        goes_on: impl Fn(&[Bout], &[usize]) -> bool,
    ) -> Fallible<Entry> {
        let Opposition { prepared, opponents, shortfalls, deadline, .. } = self.opposition;
        let own = Contender::new(prepared, build.clone())?;
        let mut runner = BattleRunner::<S, Feats<S>>::new(prepared.rules, &own, *deadline);
        runner.battle.sink().is_watching = earlier.is_none();
        let mut feat_niches = earlier.map_or(Vec::new(), |(old, _)| old.feat_niches.clone());
        let mut bouts = Vec::with_capacity(opponents.len());
        for (index, (opponent, _)) in opponents.iter().enumerate() {
            if !goes_on(&bouts, &feat_niches) {
                break;
            }
            if let Some(bout) = earlier.and_then(|(old, places)| Some(old.bouts[places[index]?])) {
                bouts.push(bout);
                continue;
            }
            let result = 1.0 - shortfalls[column(runner.fight(&own, opponent)?)];
            // The verdict has just worked the same key out, so this cannot fail.
            let lead = runner.battle.lead().unwrap_or(0.0);
            let merit = (result + lead / (lead.abs() + self.usual_lead)) / 2.0;
            let paid_for = runner.battle.paid_for[Seat::A];
            bouts.push(Bout { result: result as f32, merit: merit as f32, paid_for });
            let feats = runner.battle.sink();
            if feats.is_watching && bouts.len() == FIRST_LOOK.min(opponents.len()) {
                feats.is_watching = false;
                feat_niches = self.niches.of_feats(build, feats);
            }
        }
        let (niches, work) = (self.niches_of(build, &bouts, &feat_niches), runner.work + ENTRY);
        let has_finished = bouts.len() == opponents.len();
        let finisher = has_finished.then(|| self.finisher(build.clone(), bouts, feat_niches));
        Ok(Entry { finisher, niches, work })
    }

    fn finisher(&self, build: Build, bouts: Vec<Bout>, feat_niches: Vec<usize>) -> Finisher {
        let mean_of = |mark: fn(&Bout) -> f32| {
            let weighted = bouts.iter().zip(&self.opposition.opponents);
            let sum: f64 = weighted.map(|(bout, (_, weight))| weight * f64::from(mark(bout))).sum();
            sum / self.opposition.best_possible()
        };
        let mean = Marks { result: mean_of(|bout| bout.result), merit: mean_of(|bout| bout.merit) };
        Finisher { build, paid_for: paid_for(&bouts), bouts, mean, feat_niches }
    }
}

fn paid_for(bouts: &[Bout]) -> u64 {
    bouts.iter().fold(0, |copies, bout| copies | bout.paid_for)
}
