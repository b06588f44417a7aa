//! The round robin.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::budget::Progress;
use super::crowd::{Record, play_all};
use super::field::{Contender, Failed, Ring, column, longest_list};
use crate::battle::Armory;
use crate::character::Build;
use crate::interpret::{Preparation, Seat, Shape, with_shape};
use crate::ir::DuelRules;

/// Larger groups share more of their battles; smaller ones stay in cache and spread over threads.
const LARGEST_GROUP: usize = 512;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    /// The entrant's place in the roster.
    pub(crate) entrant: usize,
    pub(crate) rank: usize,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
}

impl Standing {
    /// Two for a win and one for a draw.
    pub(crate) fn half_points(&self) -> u32 {
        self.wins * 2 + self.draws
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Match {
    pub(crate) entrants: [usize; 2],
    pub(crate) winner: Option<Seat>,
    pub(crate) turn: i32,
    pub(crate) lives: [i32; 2],
}

/// Best first; equal scores share a rank and keep the roster's order.
pub(crate) fn standings(
    rules: &DuelRules,
    builds: &[&Build],
    report: &(dyn Fn(Progress) + Sync),
) -> Result<Vec<Standing>, Failed> {
    let armory = Armory::new(rules, Preparation::Folded);
    let records =
        with_shape!(rules, longest_list(builds.iter().copied()), records(&armory, builds, report))?;
    let standings = records
        .into_iter()
        .enumerate()
        .map(|(entrant, [wins, draws, losses])| Standing { entrant, rank: 1, wins, draws, losses });
    let mut standings: Vec<Standing> = standings.collect();
    standings.sort_by_key(|standing| std::cmp::Reverse(standing.half_points()));
    for place in 1..standings.len() {
        let above = standings[place - 1];
        standings[place].rank = if above.half_points() == standings[place].half_points() {
            above.rank
        } else {
            place + 1
        };
    }
    Ok(standings)
}

fn records<'a, S: Shape>(
    armory: &'a Armory<'a>,
    builds: &[&Build],
    report: &(dyn Fn(Progress) + Sync),
) -> Result<Vec<Record>, Failed> {
    let mut order: Vec<usize> = (0..builds.len()).collect();
    order.sort_by_key(|&entrant| builds[entrant]);
    let field: Vec<Contender<'_, S>> =
        Contender::all(armory, order.iter().map(|&entrant| builds[entrant]))?;
    let spreads = order.chunk_by(|&a, &b| builds[a].stats == builds[b].stats);
    let groups: Vec<Range<usize>> = spreads
        .flat_map(|spread| spread.chunks(LARGEST_GROUP))
        .scan(0, |start, group| Some(std::mem::replace(start, *start + group.len())..*start))
        .collect();
    let totals: Vec<[AtomicU32; 3]> = builds.iter().map(|_| Default::default()).collect();
    let (played, all) = (AtomicUsize::new(0), field.len() * field.len());
    let play_heat = |first: usize, second: usize| -> Result<(), Failed> {
        let sides = [first, second].map(|group| groups[group].clone());
        let records = heat(armory, sides.clone().map(|side| &field[side]), first == second)?;
        let counted = if first == second { 1 } else { 2 };
        for (place, record) in
            sides.iter().cloned().flatten().zip(records[..counted].iter().flatten())
        {
            totals[order[place]]
                .iter()
                .zip(record)
                .for_each(|(total, &part)| _ = total.fetch_add(part, Ordering::Relaxed));
        }
        let count = counted * sides[0].len() * sides[1].len();
        report(Progress {
            done: (played.fetch_add(count, Ordering::Relaxed) + count) as f64 / all as f64,
            exploitability: None,
        });
        Ok(())
    };
    let heats = (0..groups.len()).into_par_iter().with_max_len(1);
    match heats.find_map_first(|first| {
        (first..groups.len())
            .into_par_iter()
            .find_map_first(|second| play_heat(first, second).err())
    }) {
        Some(failure) => Err(failure),
        None => Ok(totals.into_iter().map(|record| record.map(AtomicU32::into_inner)).collect()),
    }
}

/// Each side's records against the other. Within one group, no one meets itself.
fn heat<'a, S: Shape>(
    armory: &'a Armory<'a>,
    sides: [&'a [Contender<'a, S>]; 2],
    is_one_group: bool,
) -> Result<[Vec<Record>; 2], Failed> {
    if let Ok(mut records) = play_all(armory.rules, sides) {
        // Seats never matter, so a battle against oneself was a draw.
        records[0].iter_mut().for_each(|record| record[1] -= u32::from(is_one_group));
        return Ok(records);
    }
    // A rule failed somewhere: find the match, unless it was only someone against itself.
    let (mut ring, mut records) =
        (Ring::new(armory, &sides[0][0]), sides.map(|side| vec![[0; 3]; side.len()]));
    for (a, first) in sides[0].iter().enumerate() {
        for (b, second) in sides[1].iter().enumerate().filter(|(b, _)| !is_one_group || a != *b) {
            let column = column(ring.fight(first, second)?);
            records[0][a][column] += 1;
            records[1][b][2 - column] += 1;
        }
    }
    Ok(records)
}

/// What `keep` takes from every match, in the roster's order.
pub(crate) fn matches<T: Send>(
    rules: &DuelRules,
    builds: &[&Build],
    keep: fn(Match) -> T,
) -> Result<Vec<T>, Failed> {
    let armory = Armory::new(rules, Preparation::Folded);
    with_shape!(
        rules,
        longest_list(builds.iter().copied()),
        every_match::<_>(&armory, builds, keep)
    )
}

fn every_match<'a, S: Shape, T: Send>(
    armory: &'a Armory<'a>,
    builds: &[&Build],
    keep: fn(Match) -> T,
) -> Result<Vec<T>, Failed> {
    let field: Vec<Contender<'_, S>> = Contender::all(armory, builds.iter().copied())?;
    let row = |a: usize| -> Result<Vec<T>, Failed> {
        let mut ring = Ring::new(armory, &field[a]);
        let against = |b: usize| {
            let winner = ring.fight(&field[a], &field[b])?;
            Ok(keep(Match {
                entrants: [a, b],
                winner,
                turn: ring.battle.turn(),
                lives: ring.battle.lives(),
            }))
        };
        (a + 1..field.len()).map(against).collect()
    };
    let rows: Vec<_> = (0..field.len()).into_par_iter().map(row).collect();
    rows.into_iter().try_fold(Vec::new(), |mut all, row| {
        all.append(&mut row?);
        Ok(all)
    })
}
