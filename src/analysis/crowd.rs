//! Plays every battle between two groups of builds, each group of one stat spread.
//!
//! Battles that have seen the same choices are in the same state, whatever else their lists hold.
//! So one battle stands for them all, and divides only when the lists first choose differently.

use std::convert::Infallible;
use std::ops::Range;

use super::field::{Contender, column};
use crate::battle::{Actors, Battle, Choice, Halt, List, Position, Silent};
use crate::interpret::{Fault, Seat, Shape};
use crate::ir::DuelRules;

/// Wins, draws and losses.
pub(super) type Record = [u32; 3];

/// With no more battles than this, sharing costs more than it saves.
const FEW: usize = 4;

#[derive(Clone, Copy)]
struct Member<S: Shape> {
    /// Its place in its group.
    index: u32,
    list: List<S>,
    choice: Option<Choice>,
    /// Equal for members whose choices have the same effect.
    effect: u64,
}

/// Each seat's stretch of the members.
type Sides = [Range<usize>; 2];

/// Members who have chosen alike, and are yet to act.
struct Fork<S: Shape> {
    position: Position<S>,
    actors: Actors,
    sides: Sides,
}

/// Why some members stop being followed together.
enum Parting {
    Forked,
    Few,
    Halted(Halt),
}

impl<T: Into<Halt>> From<T> for Parting {
    fn from(halt: T) -> Parting {
        Parting::Halted(halt.into())
    }
}

struct Crowd<'a, S: Shape> {
    groups: [&'a [Contender<'a, S>]; 2],
    battle: Battle<'a, S, Silent>,
    /// A stack: each fork's members lie above those of the forks before it.
    members: Vec<Member<S>>,
    forks: Vec<Fork<S>>,
    records: [Vec<Record>; 2],
}

/// Each member's record against the whole of the other group. Neither group may be empty.
pub(super) fn play_all<'a, S: Shape>(
    rules: &'a DuelRules,
    groups: [&'a [Contender<'a, S>]; 2],
) -> Result<[Vec<Record>; 2], Fault> {
    let member = |(index, contender): (usize, &Contender<'a, S>)| Member {
        index: index as u32,
        list: contender.entrant.list(),
        choice: None,
        effect: 0,
    };
    let mut crowd = Crowd {
        groups,
        battle: Battle::new(rules, groups.map(|group| &group[0].entrant), Silent),
        members: groups.iter().flat_map(|group| group.iter().enumerate().map(member)).collect(),
        forks: Vec::new(),
        records: groups.map(|group| vec![[0; 3]; group.len()]),
    };
    crowd.follow(&[0..groups[0].len(), groups[0].len()..crowd.members.len()], None)?;
    while let Some(fork) = crowd.forks.pop() {
        crowd.members.truncate(fork.sides[1].end);
        crowd.battle.rewind(&fork.position);
        crowd.follow(&fork.sides, Some(fork.actors))?;
    }
    Ok(crowd.records)
}

impl<S: Shape> Crowd<'_, S> {
    /// Without `actors`, from the start of the battle.
    fn follow(&mut self, sides: &Sides, actors: Option<Actors>) -> Result<(), Fault> {
        let Err(parting) = self.rounds(sides, actors);
        match parting {
            Parting::Forked => Ok(()),
            Parting::Few => self.one_by_one(sides),
            Parting::Halted(halt) => {
                self.battle.judge(halt).map(|winner| self.credit(sides, winner))
            }
        }
    }

    /// The engine's own loop, with every member's scan in place of one fighter's.
    #[inline(always)]
    fn rounds(
        &mut self,
        sides: &Sides,
        mut pending: Option<Actors>,
    ) -> Result<Infallible, Parting> {
        if pending.is_none() {
            self.battle.open()?;
        }
        loop {
            if let Some(actors) = pending {
                self.act(sides, actors)?;
            }
            if sides[0].len() * sides[1].len() <= FEW {
                return Err(Parting::Few);
            }
            let turn = self.battle.turn();
            let actors = self.battle.next_actors_whatever_their_lists()?;
            if self.battle.turn() != turn {
                self.members[sides[0].start..sides[1].end]
                    .iter_mut()
                    .for_each(|member| member.list.refresh());
            }
            let mut is_unanimous = true;
            for seat in Seat::BOTH.into_iter().filter(|&seat| actors.include(seat)) {
                is_unanimous &= self.choose(seat, sides[seat].clone())?;
            }
            if !is_unanimous {
                self.fork(sides, actors);
                return Err(Parting::Forked);
            }
            pending = Some(actors);
        }
    }

    /// Sorts the members by their choices, and says whether those are all alike.
    #[inline(always)]
    fn choose(&mut self, seat: Seat, side: Range<usize>) -> Result<bool, Fault> {
        let members = &mut self.members[side];
        for member in members.iter_mut() {
            member.choice = self.battle.scan_for(
                seat,
                &self.groups[seat][member.index as usize].entrant,
                &member.list,
            )?;
            member.effect = member.choice.map_or(u64::MAX, |choice| {
                let history = member.list.history(choice.copy);
                u64::from(choice.technique) << 32
                    | u64::from(history.uses) << 16
                    | u64::from(history.last_used)
            });
        }
        let is_unanimous = members.iter().all(|member| member.effect == members[0].effect);
        if !is_unanimous {
            members.sort_unstable_by_key(|member| member.effect);
        }
        Ok(is_unanimous)
    }

    fn fork(&mut self, sides: &Sides, actors: Actors) {
        let position = self.battle.position();
        let mut first = sides[0].start;
        while let Some(a) = self.alike(first..sides[0].end, actors.include(Seat::A)) {
            let mut second = sides[1].start;
            while let Some(b) = self.alike(second..sides[1].end, actors.include(Seat::B)) {
                second = b.end;
                let sides = [a.clone(), b].map(|side| {
                    let start = self.members.len();
                    self.members.extend_from_within(side);
                    start..self.members.len()
                });
                self.forks.push(Fork { position, actors, sides });
            }
            first = a.end;
        }
    }

    /// The first run of members who chose alike; all of them, if they had no choice to make.
    #[inline(always)]
    fn alike(&self, rest: Range<usize>, has_chosen: bool) -> Option<Range<usize>> {
        let members = &self.members[rest.clone()];
        let effect = members.first()?.effect;
        let differing =
            has_chosen.then(|| members.iter().position(|member| member.effect != effect)).flatten();
        Some(rest.start..differing.map_or(rest.end, |length| rest.start + length))
    }

    /// The first member of each side acts for it, and the rest mark their own copies to match.
    #[inline(always)]
    fn act(&mut self, sides: &Sides, actors: Actors) -> Result<(), Halt> {
        let choices = Seat::BOTH
            .map(|seat| self.members[sides[seat].start].choice.filter(|_| actors.include(seat)));
        self.seat(Seat::A, sides[0].start);
        self.seat(Seat::B, sides[1].start);
        match actors {
            Actors::One(seat) => self.battle.act_alone(seat, choices[seat])?,
            Actors::Both => self.battle.act_together(choices)?,
        }
        for seat in Seat::BOTH {
            let Some(leading) = choices[seat] else { continue };
            let (turn, vanished) =
                (self.battle.turn(), !self.battle.lists[seat].owns(leading.copy));
            for member in &mut self.members[sides[seat].clone()] {
                let copy = member.choice.unwrap_or(leading).copy;
                member.list.mark_used(copy, turn);
                member.list.remove_if(vanished, copy);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn seat(&mut self, seat: Seat, member: usize) {
        let member = &self.members[member];
        self.battle.substitute(
            seat,
            &self.groups[seat][member.index as usize].entrant,
            &member.list,
        );
    }

    fn one_by_one(&mut self, sides: &Sides) -> Result<(), Fault> {
        let position = self.battle.position();
        for a in sides[0].clone() {
            for b in sides[1].clone() {
                self.battle.rewind(&position);
                self.seat(Seat::A, a);
                self.seat(Seat::B, b);
                let winner = self.battle.play_on()?;
                self.credit(&[a..a + 1, b..b + 1], winner);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn credit(&mut self, sides: &Sides, winner: Option<Seat>) {
        for (seat, column) in [(Seat::A, column(winner)), (Seat::B, 2 - column(winner))] {
            for member in &self.members[sides[seat].clone()] {
                self.records[seat][member.index as usize][column] +=
                    sides[seat.other()].len() as u32;
            }
        }
    }
}
