//! Builds ready for bulk battles, and a place to fight them.

use super::budget::{BATTLE, Deadline};
use super::failure::{Failure, Fallible};
use crate::battle::{Battle, Entrant, PreparedRules, Silent, Sink};
use crate::character::Build;
use crate::interpret::{Seat, Shape};
use crate::ir::DuelRules;

pub(crate) struct Contender<'a, S: Shape> {
    pub(crate) entrant: Entrant<'a, S>,
    pub(crate) build: Build,
}

impl<'a, S: Shape> Contender<'a, S> {
    pub(crate) fn new(prepared: &'a PreparedRules<'a>, build: Build) -> Fallible<Self> {
        match prepared.entrant(&build) {
            Ok(entrant) => Ok(Contender { entrant, build }),
            Err(fault) => Err(Failure::in_battle(prepared.rules, [&build, &build], &fault)),
        }
    }

    pub(crate) fn all(prepared: &'a PreparedRules<'a>, builds: &[&Build]) -> Fallible<Vec<Self>> {
        builds.iter().map(|&build| Contender::new(prepared, build.clone())).collect()
    }
}

/// Fights one battle after another in the same memory, until a deadline.
pub(crate) struct BattleRunner<'a, S: Shape, K = Silent> {
    rules: &'a DuelRules,
    deadline: Deadline<'a>,
    pub(crate) battle: Battle<'a, S, K>,
    pub(crate) work: u64,
}

impl<'a, S: Shape, K: Sink<S> + Default> BattleRunner<'a, S, K> {
    pub(crate) fn new(
        rules: &'a DuelRules,
        anyone: &'a Contender<'a, S>,
        deadline: Deadline<'a>,
    ) -> Self {
        let battle = Battle::new(rules, [&anyone.entrant; 2], K::default());
        BattleRunner { rules, deadline, battle, work: 0 }
    }

    pub(crate) fn fight(
        &mut self,
        a: &'a Contender<'a, S>,
        b: &'a Contender<'a, S>,
    ) -> Fallible<Option<Seat>> {
        let before = self.battle.work();
        self.battle.restart([&a.entrant, &b.entrant]);
        let winner = self.battle.play(None);
        self.work += BATTLE + self.battle.work() - before;
        self.deadline.check(self.battle.work())?;
        winner.map_err(|fault| Failure::in_battle(self.rules, [&a.build, &b.build], &fault))
    }
}

/// 0 for a win by the first seat, 1 for a draw, 2 for a loss.
pub(crate) fn column(winner: Option<Seat>) -> usize {
    winner.map_or(1, |seat| seat as usize * 2)
}

/// What the state must have room for.
pub(crate) fn longest_list(builds: &[&Build]) -> usize {
    builds.iter().map(|build| build.list.len()).max().unwrap_or(0)
}
