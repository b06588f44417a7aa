//! The round robin.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};

use rayon::prelude::*;

use super::TieBreak;
use super::shared::{Record, play_all};
use crate::analysis::budget::Deadline;
use crate::analysis::failure::Fallible;
use crate::analysis::runner::{BattleRunner, Contender, column, longest_list};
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
    /// The last tie-break to part it from someone level with it, and its score in that.
    pub(crate) decided_by: Option<(TieBreak, f64)>,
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

impl Match {
    /// Two for a win and one for a draw.
    pub(crate) fn half_points(&self, seat: Seat) -> u32 {
        self.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 })
    }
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

    pub(crate) fn add_standing(&mut self, standing: &Standing) {
        let record = self.0[standing.entrant].iter_mut();
        record
            .zip([standing.wins, standing.draws, standing.losses])
            .for_each(|(total, more)| *total += more);
    }

    /// Best first; equal scores share a rank and keep the roster's order.
    pub(crate) fn standings(self) -> Vec<Standing> {
        self.ranked_by(Standing::half_points)
    }

    pub(crate) fn ranked_by<M: Ord>(self, merit: impl Fn(&Standing) -> M) -> Vec<Standing> {
        let unranked = |(entrant, [wins, draws, losses]): (usize, Record)| Standing {
            entrant,
            rank: 1,
            wins,
            draws,
            losses,
            decided_by: None,
        };
        let mut standings: Vec<Standing> = self.0.into_iter().enumerate().map(unranked).collect();
        rank(&mut standings, 1, merit);
        standings
    }
}

/// Sorts the best first and ranks them from `first`. Equals share a rank and keep their order.
pub(crate) fn rank<M: Ord>(
    standings: &mut [Standing],
    first: usize,
    merit: impl Fn(&Standing) -> M,
) {
    standings.sort_by_key(|standing| std::cmp::Reverse(merit(standing)));
    let mut next = first;
    for level in standings.chunk_by_mut(|a, b| merit(a) == merit(b)) {
        level.iter_mut().for_each(|standing| standing.rank = next);
        next += level.len();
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
    let order = alike_together::<S>(prepared, builds)?;
    let field = Contender::<S>::all(prepared, &Vec::from_iter(order.iter().map(|&at| builds[at])))?;
    let groups: Vec<Range<usize>> = field
        .chunk_by(|a, b| a.entrant.opening() == b.entrant.opening())
        .flat_map(|spread| spread.chunks(LARGEST_GROUP))
        .scan(0, |start, group| Some(std::mem::replace(start, *start + group.len())..*start))
        .collect();
    let totals: Vec<[AtomicU32; 3]> = builds.iter().map(|_| Default::default()).collect();
    let played = AtomicUsize::new(0);
    let play_heat = |sides: [Range<usize>; 2]| -> Fallible<()> {
        let contenders = sides.clone().map(|side| &field[side]);
        let records = heat(prepared.rules, contenders, Deadline::on_cancel(supervisor))?;
        for (place, record) in sides.iter().cloned().flatten().zip(records.iter().flatten()) {
            for (total, &part) in totals[order[place]].iter().zip(record) {
                total.fetch_add(part, Ordering::Relaxed);
            }
        }
        let count = 2 * sides[0].len() * sides[1].len();
        let done = played.fetch_add(count, Ordering::Relaxed) + count;
        Ok(supervisor.go_on(done as f64 / (field.len() * (field.len() - 1)) as f64)?)
    };
    let heats_of = |first: usize| {
        let group = &groups[first];
        let against_later =
            groups[first + 1..].par_iter().map(|later| [group.clone(), later.clone()]);
        halves(group.clone())
            .into_par_iter()
            .chain(against_later)
            .find_map_first(|sides| play_heat(sides).err())
    };
    match (0..groups.len()).into_par_iter().with_max_len(1).find_map_first(heats_of) {
        Some(failure) => Err(failure),
        None => Ok(Records(
            totals.into_iter().map(|record| record.map(AtomicU32::into_inner)).collect(),
        )),
    }
}

/// The places of the builds, so ordered that those that start from one state are side by side.
fn alike_together<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    builds: &[&Build],
) -> Fallible<Vec<usize>> {
    let field = Contender::<S>::all(prepared, builds)?;
    let mut order = Vec::from_iter(0..builds.len());
    order.sort_by_key(|&at| (builds[at].stats, field[at].entrant.opening(), &builds[at].list));
    Ok(order)
}

/// Sides between which each two members of the group meet once.
fn halves(group: Range<usize>) -> Vec<[Range<usize>; 2]> {
    if group.len() < 2 {
        return Vec::new();
    }
    let middle = group.start.midpoint(group.end);
    let sides = [group.start..middle, middle..group.end];
    let within = sides.clone().into_iter().flat_map(halves);
    [sides].into_iter().chain(within).collect()
}

/// Each side's records against the other.
fn heat<'a, S: Shape>(
    rules: &'a DuelRules,
    sides: [&'a [Contender<'a, S>]; 2],

    deadline: Deadline<'a>,
) -> Fallible<[Vec<Record>; 2]> {
    if let Some(records) = play_all(rules, sides, deadline) {
        return Ok(records);
    }
    // Find the match that failed.
    let mut runner: BattleRunner<'_, S> = BattleRunner::new(rules, &sides[0][0], deadline);
    let mut records = sides.map(|side| vec![[0; 3]; side.len()]);
    for (a, first) in sides[0].iter().enumerate() {
        for (b, second) in sides[1].iter().enumerate() {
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

/// The match of each pair of entrants, in order.
pub(crate) fn play_pairs(
    rules: &DuelRules,
    builds: &[&Build],
    pairs: &[[usize; 2]],
    supervisor: &dyn Supervisor,
) -> Fallible<Vec<Match>> {
    fn play<'a, S: Shape>(
        prepared: &'a PreparedRules<'a>,
        builds: &[&Build],
        pairs: &[[usize; 2]],
        deadline: Deadline<'_>,
    ) -> Fallible<Vec<Match>> {
        let play = |&entrants: &[usize; 2]| {
            let sides = Contender::<S>::all(prepared, &entrants.map(|entrant| builds[entrant]))?;
            BattleRunner::new(prepared.rules, &sides[0], deadline)
                .play(entrants, &sides[0], &sides[1])
        };
        pairs.iter().map(play).collect()
    }
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    with_shape!(
        rules,
        longest_list(builds),
        play(&prepared, builds, pairs, Deadline::on_cancel(supervisor))
    )
}

impl<'a, S: Shape> BattleRunner<'a, S> {
    fn play(
        &mut self,
        entrants: [usize; 2],
        a: &'a Contender<'a, S>,
        b: &'a Contender<'a, S>,
    ) -> Fallible<Match> {
        let winner = self.fight(a, b)?;
        Ok(Match { entrants, winner, turn: self.battle.turn(), lives: self.battle.lives() })
    }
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
        (a + 1..field.len()).map(|b| runner.play([a, b], &field[a], &field[b])).collect()
    };
    let rows: Vec<_> = rows.into_par_iter().map(row).collect();
    Ok(rows.into_iter().collect::<Fallible<Vec<_>>>()?.concat())
}
