//! Plays every battle between two groups of builds, each group starting from one state.
//!
//! Battles that have seen the same choices are in the same state, whatever else their lists hold.
//! So one battle stands for them all, and divides only when the lists first choose differently.

use std::convert::Infallible;
use std::ops::Range;

use super::budget::Deadline;
use super::runner::{Contender, column};
use crate::battle::{Actors, Answer, Battle, Choice, Entrant, Halt, List, Lists, Position, Silent};
use crate::interpret::{Fault, Seat, Shape};
use crate::ir::DuelRules;

/// Wins, draws and losses.
pub(super) type Record = [u32; 3];

/// With no more battles than this, sharing costs more than it saves.
const FEW: usize = 4;

#[derive(Clone, Copy)]
struct Follower<'a, S: Shape> {
    entrant: &'a Entrant<'a, S>,
    /// Its place in its group.
    index: u32,
    list: List<S>,
    choice: Option<Choice>,
    /// Equal for followers whose choices have the same effect.
    effect: u64,
}

/// Each seat's stretch of the followers.
type Sides = [Range<usize>; 2];

/// Members who have chosen alike, and are yet to act.
struct Fork<S: Shape> {
    position: Position<S>,
    actors: Actors,
    sides: Sides,
}

/// Why some followers stop being followed together.
enum Split {
    Forked,
    Halted(Halt),
}

impl<T: Into<Halt>> From<T> for Split {
    fn from(halt: T) -> Split {
        Split::Halted(halt.into())
    }
}

struct SharedBattles<'a, S: Shape> {
    battle: Battle<'a, S, Silent>,
    /// A stack: each fork's followers lie above those of the forks before it.
    followers: Vec<Follower<'a, S>>,
    forks: Vec<Fork<S>>,
    records: [Vec<Record>; 2],
}

/// Each build's record against the whole of the other group. Neither group may be empty. `None` if
/// a rule failed somewhere, or the deadline came.
pub(super) fn play_all<'a, S: Shape>(
    rules: &'a DuelRules,
    groups: [&'a [Contender<'a, S>]; 2],
    mut deadline: Deadline<'_>,
) -> Option<[Vec<Record>; 2]> {
    let follower = |(index, contender): (usize, &'a Contender<'a, S>)| Follower {
        entrant: &contender.entrant,
        index: index as u32,
        list: contender.entrant.list(),
        choice: None,
        effect: 0,
    };
    let mut shared = SharedBattles {
        battle: Battle::new(rules, groups.map(|group| &group[0].entrant), Silent),
        followers: groups.iter().flat_map(|group| group.iter().enumerate().map(follower)).collect(),
        forks: Vec::new(),
        records: groups.map(|group| vec![[0; 3]; group.len()]),
    };
    shared.follow(&[0..groups[0].len(), groups[0].len()..shared.followers.len()], None).ok()?;
    while let Some(fork) = shared.forks.pop() {
        shared.followers.truncate(fork.sides[1].end);
        shared.battle.rewind(&fork.position);
        shared.follow(&fork.sides, Some(fork.actors)).ok()?;
        deadline.check(shared.battle.rounds).ok()?;
    }
    Some(shared.records)
}

impl<S: Shape> SharedBattles<'_, S> {
    /// Without `actors`, from the start of the battle.
    fn follow(&mut self, sides: &Sides, actors: Option<Actors>) -> Result<(), Fault> {
        let Err(split) = self.drive(sides, actors);
        match split {
            Split::Forked => Ok(()),
            Split::Halted(halt) => self.battle.judge(halt).map(|winner| self.credit(sides, winner)),
        }
    }

    /// Steps the battle for as long as every follower answers alike.
    fn drive(&mut self, sides: &Sides, mut pending: Option<Actors>) -> Result<Infallible, Split> {
        loop {
            let actors = self.step(sides, pending)?;
            let mut is_unanimous = true;
            for seat in Seat::BOTH.into_iter().filter(|&seat| actors.include(seat)) {
                is_unanimous &= self.choose(seat, sides[seat].clone())?;
            }
            if !is_unanimous {
                self.fork(sides, actors)?;
                return Err(Split::Forked);
            }
            pending = Some(actors);
        }
    }

    /// Sorts the followers by their choices, and says whether those are all alike.
    #[inline(always)]
    fn choose(&mut self, seat: Seat, side: Range<usize>) -> Result<bool, Fault> {
        let followers = &mut self.followers[side];

        for follower in followers.iter_mut() {
            follower.choice = self.battle.scan_for(seat, follower.entrant, &follower.list)?;
            follower.effect = follower.choice.map_or(u64::MAX, |choice| {
                let history = follower.list.history(choice.copy);
                u64::from(choice.technique) << 32
                    | u64::from(history.uses) << 16
                    | u64::from(history.last_used)
            });
        }
        let is_unanimous = followers.iter().all(|follower| follower.effect == followers[0].effect);
        if !is_unanimous {
            followers.sort_unstable_by_key(|follower| follower.effect);
        }
        Ok(is_unanimous)
    }

    fn fork(&mut self, sides: &Sides, actors: Actors) -> Result<(), Fault> {
        let position = self.battle.position();
        let mut first = sides[0].start;
        while let Some(a) = self.alike(first..sides[0].end, actors.include(Seat::A)) {
            let mut second = sides[1].start;
            while let Some(b) = self.alike(second..sides[1].end, actors.include(Seat::B)) {
                second = b.end;
                if a.len() * b.len() <= FEW {
                    self.one_by_one(&[a.clone(), b], &position, actors)?;
                    continue;
                }
                let sides = [a.clone(), b].map(|side| {
                    let start = self.followers.len();
                    self.followers.extend_from_within(side);
                    start..self.followers.len()
                });
                self.forks.push(Fork { position, actors, sides });
            }
            first = a.end;
        }
        Ok(())
    }

    /// The first run of followers who chose alike; all of them, if they had no choice to make.
    fn alike(&self, rest: Range<usize>, has_chosen: bool) -> Option<Range<usize>> {
        let followers = &self.followers[rest.clone()];
        let effect = followers.first()?.effect;
        let differing = has_chosen
            .then(|| followers.iter().position(|follower| follower.effect != effect))
            .flatten();
        Some(rest.start..differing.map_or(rest.end, |length| rest.start + length))
    }

    /// The first follower of each side acts for it, and the rest mark their own copies to match.
    #[inline(always)]
    fn step(&mut self, sides: &Sides, chosen: Option<Actors>) -> Result<Actors, Halt> {
        let has_chosen = |seat| chosen.is_some_and(|actors| actors.include(seat));
        let choices = Seat::BOTH
            .map(|seat| self.followers[sides[seat].start].choice.filter(|_| has_chosen(seat)));
        let answer = chosen.map_or(Answer::Opening, |actors| Answer::of(actors, choices));
        self.seat(Seat::A, sides[0].start);
        self.seat(Seat::B, sides[1].start);
        let turn = self.battle.turn();
        let had_refreshed = self.battle.lists.each_ref().map(|list| list.has_refreshed);
        let actors = self.battle.step(answer, Lists::Any)?;
        for seat in Seat::BOTH {
            let Some(leading) = choices[seat] else { continue };
            let vanished = !self.battle.lists[seat].owns(leading.copy);
            for follower in &mut self.followers[sides[seat].clone()] {
                let copy = follower.choice.unwrap_or(leading).copy;
                follower.list.mark_used(copy, turn);
                follower.list.remove_if(vanished, copy);
            }
            if self.battle.lists[seat].has_refreshed && !had_refreshed[seat] {
                for follower in &mut self.followers[sides[seat].clone()] {
                    follower.list.refresh_all_but(follower.choice.unwrap_or(leading).copy);
                }
            }
        }
        if self.battle.turn() != turn {
            self.followers[sides[0].start..sides[1].end]
                .iter_mut()
                .for_each(|follower| follower.list.begin_turn());
        }
        Ok(actors)
    }

    fn seat(&mut self, seat: Seat, follower: usize) {
        let follower = &self.followers[follower];
        self.battle.substitute(seat, follower.entrant, &follower.list);
    }

    /// From a position at which they have chosen.
    fn one_by_one(
        &mut self,
        sides: &Sides,
        position: &Position<S>,
        actors: Actors,
    ) -> Result<(), Fault> {
        for a in sides[0].clone() {
            for b in sides[1].clone() {
                self.battle.rewind(position);
                self.seat(Seat::A, a);
                self.seat(Seat::B, b);
                let [a, b] = [&self.followers[a], &self.followers[b]];
                let column = column(self.battle.play(Answer::of(actors, [a.choice, b.choice]))?);
                self.records[0][a.index as usize][column] += 1;
                self.records[1][b.index as usize][2 - column] += 1;
            }
        }
        Ok(())
    }

    fn credit(&mut self, sides: &Sides, winner: Option<Seat>) {
        for (seat, column) in [(Seat::A, column(winner)), (Seat::B, 2 - column(winner))] {
            for follower in &self.followers[sides[seat].clone()] {
                self.records[seat][follower.index as usize][column] +=
                    sides[seat.other()].len() as u32;
            }
        }
    }
}
