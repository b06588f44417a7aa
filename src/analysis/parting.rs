//! Where one match under two sets of rules first goes differently.

use rayon::prelude::*;

use super::diff::{Diff, Flip};
use crate::battle::{Event, Keep, Log, PreparedRules, record};
use crate::interpret::{Outcome, Preparation, Seat};
use crate::ir::{Block, DuelRules, Field};
use crate::vocabulary::Signal;

/// What an event comes to, by name, since the two sets of rules number things differently.
#[derive(PartialEq)]
enum Gist<'r> {
    Start([(i32, Vec<(&'r str, i32)>); 2]),
    Turn,
    Ap(Seat, i32),
    Chose(Seat, Option<&'r str>),
    Aimed(Seat, Seat),
    Value(Seat, &'r str, i32),
    Vanished(Seat),
    Refreshed(Seat),
    Stopped(Seat, Signal),
    Judged(Option<Seat>),
}

/// `None` for events that only explain others, so that a different sum with the same result is
/// not a parting.
fn gist<'r>(turn: i32, event: &Event, rules: &'r DuelRules) -> Option<Gist<'r>> {
    let name = |field| match field {
        Field::Stat(stat) => rules.stats[stat].about.name.as_str(),
        Field::Stacks(status) => &rules.statuses[status].about.name,
        Field::Life | Field::MaxLife => "life",
        Field::Ap => "ap",
    };
    Some(match event {
        Event::State(states) if turn == 0 => Gist::Start(states.each_ref().map(|state| {
            (
                state.life,
                state
                    .statuses
                    .iter()
                    .map(|&(status, stacks)| (name(Field::Stacks(status)), stacks))
                    .collect(),
            )
        })),
        Event::TurnBegan => Gist::Turn,
        Event::Gained { seat, after, .. } | Event::Paid { seat, after, .. } => {
            Gist::Ap(*seat, *after)
        }
        Event::Chose { seat, technique, .. } => {
            Gist::Chose(*seat, Some(&rules.techniques[*technique].about.name))
        }
        Event::Refreshed { seat } => Gist::Refreshed(*seat),
        Event::Waits { seat } => Gist::Chose(*seat, None),
        Event::Aimed { seat, target, .. } => Gist::Aimed(*seat, *target),
        Event::Judged { winner, .. } => Gist::Judged(*winner),
        Event::Effect(effect) => match effect.outcome {
            Outcome::Changed { seat, field, after, .. }
            | Outcome::Merged { seat, field, after, .. } => Gist::Value(seat, name(field), after),
            Outcome::Landed { target, after, .. } => Gist::Value(target, "life", after),
            Outcome::Consumed { status, after, .. } => {
                Gist::Value(effect.by, name(Field::Stacks(status)), after)
            }
            Outcome::Performed(technique) => {
                Gist::Chose(effect.by, Some(&rules.techniques[technique].about.name))
            }
            Outcome::Vanished(_) => Gist::Vanished(effect.by),
            Outcome::Signalled(signal @ (Signal::Negate | Signal::Cancel)) => {
                Gist::Stopped(effect.by, signal)
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// Under the old rules and the new: the log, and the index of its first event that differs.
pub(crate) type Parting = [(Log, usize); 2];

impl Diff {
    /// The first `most` flips, each replayed with its logs only as it is asked for.
    pub(crate) fn partings(&self, most: usize) -> impl Iterator<Item = (Flip, Option<Parting>)> {
        let prepared =
            self.rules.each_ref().map(|rules| PreparedRules::new(rules, Preparation::AsWritten));
        let batches =
            self.flips[..most.min(self.flips.len())].chunks(4 * rayon::current_num_threads());
        batches.flat_map(move |flips| {
            let replayed = flips.par_iter().map(|&flip| (flip, self.parting(flip, &prepared)));
            replayed.collect::<Vec<_>>()
        })
    }

    fn parting(&self, flip: Flip, prepared: &[PreparedRules<'_>; 2]) -> Option<Parting> {
        let replay = |side: usize| {
            let builds = flip.entrants.map(|entrant| &self.entrants[entrant].1[side]);
            record(&prepared[side], builds, &Block::default(), Keep::Actions).ok()
        };
        let logs = [replay(0)?, replay(1)?];
        let gists = |side: usize| {
            let events = logs[side].events.iter().enumerate();
            events.filter_map(move |(index, (turn, event))| {
                Some((index, gist(*turn, event, &self.rules[side])?))
            })
        };
        let ((at_old, _), (at_new, _)) =
            gists(0).zip(gists(1)).find(|((_, old), (_, new))| old != new)?;
        let [old, new] = logs;
        Some([(old, at_old), (new, at_new)])
    }
}
