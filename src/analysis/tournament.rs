//! The round robin.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::budget::Progress;
use super::field::{Contender, Failed, Ring, column};
use crate::battle::Armory;
use crate::character::Build;
use crate::interpret::{Preparation, Seat, Shape, with_shape};
use crate::ir::DuelRules;

/// How many opponents stay in cache while everyone meets them.
const TILE: usize = 128;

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
    let records = with_shape!(rules, 0, records(&armory, builds, report))?;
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
) -> Result<Vec<[u32; 3]>, Failed> {
    // Similar builds side by side give similar battles, which the processor predicts better.
    let mut order: Vec<usize> = (0..builds.len()).collect();
    order.sort_by_key(|&entrant| builds[entrant]);
    let field: Vec<Contender<'_, S>> =
        Contender::all(armory, order.iter().map(|&entrant| builds[entrant]))?;
    let (totals, played) = (Mutex::new(vec![[0; 3]; field.len()]), AtomicU64::new(0));
    let all = (field.len() * field.len().saturating_sub(1) / 2).max(1);
    let play_tile = |start: usize| -> Result<(), Failed> {
        let end = field.len().min(start + TILE);
        let (mut ring, mut tally) = (Ring::new(armory, &field[0]), vec![[0_u32; 3]; end]);
        for (a, first) in field[..end].iter().enumerate() {
            for b in start.max(a + 1)..end {
                let column = column(ring.fight(first, &field[b])?);
                tally[a][column] += 1;
                tally[b][2 - column] += 1;
            }
        }
        let mut totals = totals.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        for (&entrant, part) in order.iter().zip(tally) {
            (0..3).for_each(|column| totals[entrant][column] += part[column]);
        }
        let count = (start..end).sum::<usize>() as u64;
        report(Progress {
            done: (played.fetch_add(count, Ordering::Relaxed) + count) as f64 / all as f64,
            exploitability: None,
        });
        Ok(())
    };
    let tiles = (0..field.len().div_ceil(TILE)).into_par_iter().rev().with_max_len(1);
    match tiles.find_map_first(|tile| play_tile(tile * TILE).err()) {
        Some(failure) => Err(failure),
        None => Ok(totals.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner)),
    }
}

/// Every match, in the roster's order.
pub(crate) fn matches(rules: &DuelRules, builds: &[&Build]) -> Result<Vec<Match>, Failed> {
    let armory = Armory::new(rules, Preparation::Folded);
    with_shape!(rules, 0, every_match(&armory, builds))
}

fn every_match<'a, S: Shape>(
    armory: &'a Armory<'a>,
    builds: &[&Build],
) -> Result<Vec<Match>, Failed> {
    let field: Vec<Contender<'_, S>> = Contender::all(armory, builds.iter().copied())?;
    let row = |a: usize| -> Result<Vec<Match>, Failed> {
        let mut ring = Ring::new(armory, &field[a]);
        let against = |b: usize| {
            let winner = ring.fight(&field[a], &field[b])?;
            Ok(Match {
                entrants: [a, b],
                winner,
                turn: ring.battle.turn(),
                lives: ring.battle.lives(),
            })
        };
        (a + 1..field.len()).map(against).collect()
    };
    let rows: Vec<_> = (0..field.len()).into_par_iter().map(row).collect();
    rows.into_iter().try_fold(Vec::new(), |mut all, row| {
        all.append(&mut row?);
        Ok(all)
    })
}
