//! The round robin.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::budget::Deadline;
use super::failure::Fallible;
use super::runner::{BattleRunner, Contender, column, longest_list};
use super::shared::{Record, play_all};
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::host::Supervisor;
use crate::interpret::{Preparation, Seat, Shape, with_shape};
use crate::ir::DuelRules;

/// Larger groups share more of their battles; smaller ones stay in cache and spread over threads.
const LARGEST_GROUP: usize = 512;
/// About how many matches are held at once while all are listed.
const BATCH: usize = 200_000;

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

/// Each entrant's wins, draws and losses.
pub(crate) struct Records(Vec<Record>);

impl Records {
    pub(crate) fn new(entrants: usize) -> Records {
        Records(vec![[0; 3]; entrants])
    }

    pub(crate) fn add(&mut self, played: &Match) {
        self.0[played.entrants[0]][column(played.winner)] += 1;
        self.0[played.entrants[1]][2 - column(played.winner)] += 1;
    }

    /// Best first; equal scores share a rank and keep the roster's order.
    pub(crate) fn standings(self) -> Vec<Standing> {
        let unranked = |(entrant, [wins, draws, losses]): (usize, Record)| Standing {
            entrant,
            rank: 1,
            wins,
            draws,
            losses,
        };
        let mut standings: Vec<Standing> = self.0.into_iter().enumerate().map(unranked).collect();
        standings.sort_by_key(|standing| std::cmp::Reverse(standing.half_points()));
        for place in 1..standings.len() {
            let above = standings[place - 1];
            let is_level = above.half_points() == standings[place].half_points();
            standings[place].rank = if is_level { above.rank } else { place + 1 };
        }
        standings
    }
}

/// The quick way to the standings, in which no match is seen by itself.
pub(crate) fn records(
    rules: &DuelRules,
    builds: &[&Build],
    supervisor: &dyn Supervisor,
) -> Fallible<Records> {
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    with_shape!(rules, longest_list(builds), play_in_groups(&prepared, builds, supervisor))
}

fn play_in_groups<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    builds: &[&Build],
    supervisor: &dyn Supervisor,
) -> Fallible<Records> {
    let mut order: Vec<usize> = (0..builds.len()).collect();
    order.sort_by_key(|&entrant| builds[entrant]);
    let sorted: Vec<&Build> = order.iter().map(|&entrant| builds[entrant]).collect();
    let field = Contender::<S>::all(prepared, &sorted)?;
    let groups: Vec<Range<usize>> = sorted
        .chunk_by(|a, b| a.stats == b.stats)
        .flat_map(|spread| spread.chunks(LARGEST_GROUP))
        .scan(0, |start, group| Some(std::mem::replace(start, *start + group.len())..*start))
        .collect();
    let totals: Vec<[AtomicU32; 3]> = builds.iter().map(|_| Default::default()).collect();
    let played = AtomicUsize::new(0);
    let play_heat = |first: usize, second: usize| -> Fallible<()> {
        let sides = [first, second].map(|group| groups[group].clone());
        let contenders = sides.clone().map(|side| &field[side]);
        let records =
            heat(prepared.rules, contenders, first == second, Deadline::on_cancel(supervisor))?;
        let counted = if first == second { 1 } else { 2 };
        for (place, record) in
            sides.iter().cloned().flatten().zip(records[..counted].iter().flatten())
        {
            for (total, &part) in totals[order[place]].iter().zip(record) {
                total.fetch_add(part, Ordering::Relaxed);
            }
        }
        let count = counted * sides[0].len() * sides[1].len();
        let done = played.fetch_add(count, Ordering::Relaxed) + count;
        Ok(supervisor.go_on(done as f64 / (field.len() as f64).powi(2))?)
    };
    let heats_of = |first| {
        (first..groups.len())
            .into_par_iter()
            .find_map_first(|second| play_heat(first, second).err())
    };
    match (0..groups.len()).into_par_iter().with_max_len(1).find_map_first(heats_of) {
        Some(failure) => Err(failure),
        None => Ok(Records(
            totals.into_iter().map(|record| record.map(AtomicU32::into_inner)).collect(),
        )),
    }
}

/// Each side's records against the other. Within one group, no one meets itself.
fn heat<'a, S: Shape>(
    rules: &'a DuelRules,
    sides: [&'a [Contender<'a, S>]; 2],
    is_one_group: bool,
    deadline: Deadline<'a>,
) -> Fallible<[Vec<Record>; 2]> {
    if let Some(mut records) = play_all(rules, sides, deadline) {
        // Seats never matter, so a battle against oneself was a draw.
        records[0].iter_mut().for_each(|record| record[1] -= u32::from(is_one_group));
        return Ok(records);
    }
    // Find the match that failed, unless it was only someone against itself.
    let mut runner: BattleRunner<'_, S> = BattleRunner::new(rules, &sides[0][0], deadline);
    let mut records = sides.map(|side| vec![[0; 3]; side.len()]);
    for (a, first) in sides[0].iter().enumerate() {
        for (b, second) in sides[1].iter().enumerate().filter(|(b, _)| !is_one_group || a != *b) {
            let column = column(runner.fight(first, second)?);
            records[0][a][column] += 1;
            records[1][b][2 - column] += 1;
        }
    }
    Ok(records)
}

/// Every match in the roster's order, played a batch at a time as they are asked for.
pub(crate) fn matches<'a>(
    rules: &'a DuelRules,
    builds: Vec<&'a Build>,
    supervisor: &'a dyn Supervisor,
) -> impl Iterator<Item = Fallible<Vec<Match>>> {
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    let count = builds.len();
    let stride = BATCH.div_ceil(count.max(1));
    (0..count).step_by(stride).map(move |first| {
        supervisor.go_on(1.0 - ((count - first) as f64 / count as f64).powi(2))?;
        let rows = first..count.min(first + stride);
        let deadline = Deadline::on_cancel(supervisor);
        with_shape!(rules, longest_list(&builds), play_rows(&prepared, &builds, rows, deadline))
    })
}

/// The matches of these entrants against all who come after them.
fn play_rows<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    builds: &[&Build],
    rows: Range<usize>,
    deadline: Deadline<'_>,
) -> Fallible<Vec<Match>> {
    let field = Contender::<S>::all(prepared, builds)?;
    let row = |a: usize| -> Fallible<Vec<Match>> {
        let mut runner: BattleRunner<'_, S> =
            BattleRunner::new(prepared.rules, &field[a], deadline);
        let against = |b: usize| {
            let winner = runner.fight(&field[a], &field[b])?;
            Ok(Match {
                entrants: [a, b],
                winner,
                turn: runner.battle.turn(),
                lives: runner.battle.lives(),
            })
        };
        (a + 1..field.len()).map(against).collect()
    };
    let rows: Vec<_> = rows.into_par_iter().map(row).collect();
    Ok(rows.into_iter().collect::<Fallible<Vec<_>>>()?.concat())
}
