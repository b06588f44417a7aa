//! What one build does with its list against some opponents.

use super::budget::Deadline;
use super::failure::Fallible;
use super::opposition::Opposition;
use super::runner::{BattleRunner, Contender, column};
use crate::battle::{Choice, PreparedRules, Sink};
use crate::character::Build;
use crate::host::Unsupervised;
use crate::interpret::{Full, Seat, Shape};
use crate::ir::{DuelRules, TechniqueId};

pub(crate) struct Usage {
    pub(crate) bouts: Vec<Bout>,
    /// As bits, the copies that it ever pays for, and with those that `has` depends on.
    paid_for: u64,
    pub(crate) needed: u64,
    pub(crate) work: u64,
}

pub(crate) struct Bout {
    pub(crate) score: i8,
    pub(crate) turn: i32,
    pub(crate) lives: [i32; 2],
    pub(crate) work: u64,
    activated: u64,
}

impl Bout {
    pub(crate) fn is_knockout(&self) -> bool {
        self.lives.iter().any(|&life| life <= 0)
    }
}

/// The first seat's copies.
#[derive(Default)]
struct Watcher {
    paid_for: u64,
    activated: u64,
    paying: u8,
}

impl Sink<Full> for Watcher {
    fn paid(&mut self, seat: Seat, choice: Choice) {
        if seat == Seat::A {
            self.paid_for |= 1 << choice.copy;
            self.paying = choice.copy;
        }
    }

    fn activated(&mut self, seat: Seat, _: TechniqueId) {
        self.activated |= u64::from(seat == Seat::A) << self.paying;
    }
}

pub(crate) fn only(build: &Build, copies: u64) -> Build {
    let kept = build.list.iter().enumerate().filter(|(copy, _)| copies >> copy & 1 != 0);
    Build { stats: build.stats, list: kept.map(|(_, &technique)| technique).collect() }
}

impl Usage {
    pub(crate) fn of<S: Shape>(
        build: &Build,
        opposition: &Opposition<'_, S>,
        deadline: Deadline<'_>,
    ) -> Fallible<Usage> {
        Usage::against(opposition.prepared, build, &Vec::from_iter(opposition.builds()), deadline)
    }

    /// For the few battles that explain a result, which are played even after the time is up.
    pub(crate) fn unhurried(
        prepared: &PreparedRules<'_>,
        build: &Build,
        opponents: &[&Build],
    ) -> Fallible<Usage> {
        Usage::against(prepared, build, opponents, Deadline::on_cancel(&Unsupervised))
    }

    fn against(
        prepared: &PreparedRules<'_>,
        build: &Build,
        opponents: &[&Build],
        deadline: Deadline<'_>,
    ) -> Fallible<Usage> {
        let own = Contender::new(prepared, build.clone())?;
        let opponents = Contender::all(prepared, opponents)?;
        let mut runner = BattleRunner::<Full, Watcher>::new(prepared.rules, &own, deadline);
        let mut bouts = Vec::new();
        for opponent in &opponents {
            let before = runner.work;
            let score = 1 - column(runner.fight(&own, opponent)?) as i8;
            let (lives, work) = (runner.battle.lives(), runner.work - before);
            let activated = std::mem::take(&mut runner.battle.sink().activated);
            bouts.push(Bout { score, turn: runner.battle.turn(), lives, work, activated });
        }
        let paid_for = runner.battle.sink().paid_for;
        Ok(Usage {
            bouts,
            paid_for,
            needed: with_passives(prepared, build, paid_for),
            work: 2 * runner.work,
        })
    }

    /// `weights` are the opponents'.
    pub(crate) fn score(&self, weights: impl IntoIterator<Item = f64>) -> f64 {
        self.bouts.iter().zip(weights).map(|(bout, weight)| f64::from(bout.score) * weight).sum()
    }

    /// The build with only the copies that it activates in some bout.
    pub(crate) fn activated(&self, build: &Build) -> Build {
        only(build, self.bouts.iter().fold(0, |copies, bout| copies | bout.activated))
    }

    /// Whether the technique did anything in one of the bouts. A passive always counts.
    pub(crate) fn uses(
        &self,
        bout: usize,
        build: &Build,
        technique: TechniqueId,
        rules: &DuelRules,
    ) -> bool {
        let is_used = |copy: usize| {
            rules.techniques[technique].is_passive() || self.bouts[bout].activated >> copy & 1 != 0
        };
        build.list.iter().enumerate().any(|(copy, &held)| held == technique && is_used(copy))
    }

    /// The weight against which it activates each technique. One that `has` needs counts as all.
    pub(crate) fn reach<S: Shape>(
        &self,
        build: &Build,
        opposition: &Opposition<'_, S>,
    ) -> Vec<(TechniqueId, f64)> {
        let mut techniques = build.list.clone();
        techniques.sort_unstable();
        techniques.dedup();
        let reach = |technique: TechniqueId| {
            let copies: u64 = build
                .list
                .iter()
                .enumerate()
                .map(|(copy, &held)| u64::from(held == technique) << copy)
                .sum();
            let is_passive = opposition.prepared.rules.techniques[technique].is_passive();
            let always = if is_passive { self.needed & !self.paid_for } else { 0 };
            let bouts = self
                .bouts
                .iter()
                .zip(&opposition.opponents)
                .filter(|(bout, _)| (bout.activated | always) & copies != 0);
            bouts
                .map(|(_, (_, weight))| *weight)
                .reduce(|sum, weight| sum + weight)
                .map(|weight| (technique, weight))
        };
        techniques.into_iter().filter_map(reach).collect()
    }
}

/// Those copies, and any others without which the fighter would start differently.
fn with_passives(prepared: &PreparedRules<'_>, build: &Build, used: u64) -> u64 {
    if !build.list.iter().any(|&technique| prepared.rules.matters_unused(technique)) {
        return used;
    }
    let opening = |copies| {
        prepared
            .entrant::<Full>(&only(build, copies))
            .ok()
            .map(|entrant| entrant.opening().to_vec())
    };
    let whole = opening(u64::MAX);
    let unused = (0..build.list.len()).rev().map(|copy| 1 << copy).filter(|copy| used & copy == 0);
    unused.fold(
        u64::MAX,
        |kept, copy| if opening(kept & !copy) == whole { kept & !copy } else { kept },
    )
}
