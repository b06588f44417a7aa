//! Plays every battle between two groups of builds, each group starting from one state.
//!
//! Battles that have seen the same choices are in the same state, whatever else their lists hold.
//! So one battle stands for them all, and divides only when the lists first choose differently.
//!
//! Say that a1, a2 and a3 meet b1 and b2, and that at the first choice a1 and a2 take a jab, a3 a
//! guard, b1 a hook and b2 a jab. The six battles go on as four branches, taken from the end:
//!
//! ```text
//!              b1: hook   b2: jab
//! a1, a2: jab     4th       3rd      two battles each, still shared
//! a3: guard       2nd       1st      one battle each, played to its end
//! ```

use std::ops::Range;

use crate::analysis::budget::Deadline;
use crate::analysis::runner::{Contender, column};
use crate::battle::{Actors, Answer, Battle, Choice, Halt, List, Lists, Round, Silent, Situation};
use crate::interpret::{Fault, History, Seat, Shape};
use crate::ir::DuelRules;

/// Wins, draws and losses.
pub(crate) type Record = [u32; 3];

#[derive(Clone, Copy)]
struct Follower<S: Shape> {
    /// Its place in its group.
    index: usize,
    list: List<S>,
    choice: Choice,
}

impl<S: Shape> Follower<S> {
    /// Equal for followers whose choices change the battle alike.
    fn effect(&self) -> (u16, History) {
        (self.choice.technique, self.list.history(self.choice.copy))
    }
}

/// Each seat's stretch of the followers.
type Sides = [Range<usize>; 2];

fn is_one_battle([a, b]: &Sides) -> bool {
    a.len() * b.len() == 1
}

/// The followers who are still to go on from a situation at which they chose differently.
struct Fork<S: Shape> {
    situation: Situation<S>,
    actors: Actors,
    /// Those of each actor are sorted by their choices.
    sides: Sides,
    /// B's followers before this index have yet to meet those of A's who made the last choice.
    unmet: usize,
    /// The height of the stack of followers when the fork was made.
    top: usize,
}

struct SharedBattles<'a, S: Shape> {
    battle: Battle<'a, S, Silent>,
    groups: [&'a [Contender<'a, S>]; 2],
    /// A stack: each branch's followers lie above those of the forks that it came from.
    followers: Vec<Follower<S>>,
    forks: Vec<Fork<S>>,
    records: [Vec<Record>; 2],
}

/// Each build's record against the whole of the other group. Neither group may be empty. `None` if
/// a rule failed somewhere, or the deadline came.
pub(crate) fn play_all<'a, S: Shape>(
    rules: &'a DuelRules,
    groups: [&'a [Contender<'a, S>]; 2],
    mut deadline: Deadline<'_>,
) -> Option<[Vec<Record>; 2]> {
    let follower = |(index, contender): (usize, &Contender<'a, S>)| Follower {
        index,
        list: contender.entrant.list(),
        choice: Choice::NOTHING,
    };
    let mut shared = SharedBattles {
        battle: Battle::new(rules, groups.map(|group| &group[0].entrant), Silent),
        groups,
        followers: groups.iter().flat_map(|group| group.iter().enumerate().map(follower)).collect(),
        forks: Vec::new(),
        records: groups.map(|group| vec![[0; 3]; group.len()]),
    };
    let everyone = [0..groups[0].len(), groups[0].len()..shared.followers.len()];
    shared.follow(&everyone, None).ok()?;
    while let Some((sides, actors)) = shared.next_branch() {
        match is_one_battle(&sides) {
            true => shared.finish([sides[0].start, sides[1].start], actors).ok()?,
            false => shared.follow(&sides, Some(actors)).ok()?,
        }
        deadline.check(shared.battle.rounds).ok()?;
    }
    Some(shared.records)
}

impl<S: Shape> SharedBattles<'_, S> {
    #[inline(always)]
    fn seat(&mut self, followers: [usize; 2]) {
        for seat in Seat::BOTH {
            let follower = &self.followers[followers[seat]];
            self.battle.substitute(
                seat,
                &self.groups[seat][follower.index].entrant,
                &follower.list,
            );
        }
    }

    /// Plays out a battle that no one else shares.
    fn finish(&mut self, followers: [usize; 2], actors: Actors) -> Result<(), Fault> {
        self.seat(followers);
        let column = column(self.battle.play(Some(actors))?);
        self.records[0][self.followers[followers[0]].index][column] += 1;
        self.records[1][self.followers[followers[1]].index][2 - column] += 1;
        Ok(())
    }

    /// Plays on from the choices of `actors`, or from the start, until the verdict or a fork.
    fn follow(&mut self, sides: &Sides, mut actors: Option<Actors>) -> Result<(), Fault> {
        self.seat([sides[0].start, sides[1].start]);
        loop {
            let next = match self.step(sides, self.answer(sides, actors)) {
                Ok(next) => next,
                Err(halt) => {
                    return self.battle.judge(halt).map(|winner| self.credit(sides, winner));
                }
            };
            let is_divided = match next {
                Actors::One(seat) => self.choose(seat, sides)?,
                Actors::Both => self.choose(Seat::A, sides)? | self.choose(Seat::B, sides)?,
            };
            if is_divided {
                self.forks.push(Fork {
                    situation: self.battle.situation(),
                    actors: next,
                    sides: sides.clone(),
                    unmet: sides[1].end,
                    top: self.followers.len(),
                });
                return Ok(());
            }
            actors = Some(next);
        }
    }

    /// The first follower of each side answers for it.
    #[inline(always)]
    fn answer(&self, sides: &Sides, actors: Option<Actors>) -> Answer {
        let choice = |seat: Seat| self.followers[sides[seat].start].choice.made();
        actors.map_or(Answer::Opening, |actors| Answer::of(actors, choice))
    }

    /// Does to every follower's list what the step does to the seated one.
    #[inline(always)]
    fn step(&mut self, sides: &Sides, answer: Answer) -> Result<Actors, Halt> {
        let turn = self.battle.turn();
        let had_refreshed = self.battle.lists.each_ref().map(|list| list.has_refreshed);
        let actors = self.battle.step(answer, Lists::Any)?;
        match answer {
            Answer::Opening => {}
            Answer::Alone(seat, choice) => self.mark(seat, sides, choice, turn, had_refreshed),
            Answer::Together([a, b]) => {
                self.mark(Seat::A, sides, a, turn, had_refreshed);
                self.mark(Seat::B, sides, b, turn, had_refreshed);
            }
        }
        if self.battle.turn() != turn {
            for side in sides {
                self.followers[side.clone()]
                    .iter_mut()
                    .for_each(|follower| follower.list.begin_turn());
            }
        }
        Ok(actors)
    }

    #[inline(always)]
    fn mark(
        &mut self,
        seat: Seat,
        sides: &Sides,
        leading: Option<Choice>,
        turn: i32,
        had_refreshed: [bool; 2],
    ) {
        let Some(leading) = leading else { return };
        let turn = self.battle.keeps_history(leading).then_some(turn);
        let vanished = !self.battle.lists[seat].owns(leading.copy);
        let refreshed = self.battle.lists[seat].has_refreshed && !had_refreshed[seat];
        for Follower { list, choice, .. } in &mut self.followers[sides[seat].clone()] {
            list.mark_used(choice.copy, turn);
            list.remove_if(vanished, choice.copy);
            if refreshed {
                list.refresh_all_but(choice.copy);
            }
        }
    }

    /// Sorts one side by what its followers choose, and says whether their choices differ.
    #[inline(always)]
    fn choose(&mut self, seat: Seat, sides: &Sides) -> Result<bool, Fault> {
        let followers = &mut self.followers[sides[seat].clone()];
        let group = self.groups[seat];
        let outlook = self.battle.outlook(seat, Round::Any);
        let mut first = None;
        let mut is_divided = false;
        for follower in followers.iter_mut() {
            let entrant = &group[follower.index].entrant;
            follower.choice = self.battle.scan_for(outlook, entrant, &follower.list)?;
            is_divided |= *first.get_or_insert(follower.effect()) != follower.effect();
        }
        if is_divided {
            followers.sort_unstable_by_key(Follower::effect);
        }
        Ok(is_divided)
    }

    /// Rewinds to the newest fork, and takes from it a run of each side that chose alike.
    fn next_branch(&mut self) -> Option<(Sides, Actors)> {
        let fork = self.forks.last_mut()?;
        let actors = fork.actors;
        self.battle.rewind(&fork.situation);
        self.followers.truncate(fork.top);
        let [a, b] = fork.sides.clone();
        let mut sides = [
            last_run(&self.followers, a.clone(), actors.include(Seat::A)),
            last_run(&self.followers, b.start..fork.unmet, actors.include(Seat::B)),
        ];
        let needed_again = [sides[1].start > b.start, sides[0].start > a.start];
        match needed_again {
            [true, _] => fork.unmet = sides[1].start,
            [false, true] => (fork.sides[0].end, fork.unmet) = (sides[0].start, b.end),
            [false, false] => drop(self.forks.pop()),
        }
        // One battle is played in the seats, and leaves its followers as they are.
        for seat in Seat::BOTH {
            if needed_again[seat] && !is_one_battle(&sides) {
                let start = self.followers.len();
                self.followers.extend_from_within(sides[seat].clone());
                sides[seat] = start..self.followers.len();
            }
        }
        Some((sides, actors))
    }

    fn credit(&mut self, sides: &Sides, winner: Option<Seat>) {
        for (seat, column) in [(Seat::A, column(winner)), (Seat::B, 2 - column(winner))] {
            for follower in &self.followers[sides[seat].clone()] {
                self.records[seat][follower.index][column] += sides[seat.other()].len() as u32;
            }
        }
    }
}

/// Those at the end of a side who chose alike; all of it, if it had no choice to make.
#[inline(always)]
fn last_run<S: Shape>(
    followers: &[Follower<S>],
    side: Range<usize>,
    has_chosen: bool,
) -> Range<usize> {
    let effect = followers[side.end - 1].effect();
    let unlike = has_chosen
        .then(|| followers[side.clone()].iter().rposition(|follower| follower.effect() != effect));
    unlike.flatten().map_or(side.start, |last| side.start + last + 1)..side.end
}
