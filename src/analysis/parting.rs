//! Where one match under two sets of rules first goes differently.

use super::{Diff, Flip};
use crate::battle::{Armory, Event, Log, record};
use crate::interpret::{Outcome, Preparation, Seat};
use crate::ir::{Block, DuelRules, Field};

/// What an event comes to, by name, since the two sets of rules number things differently.
#[derive(PartialEq)]
enum Gist<'r> {
    Start([(i32, Vec<(&'r str, i32)>); 2]),
    Turn,
    Ap(Seat, i32),
    Chose(Seat, Option<&'r str>),
    Aimed(Seat, Seat),
    Value(Seat, &'r str, i32),
    Other(Seat, std::mem::Discriminant<Outcome>),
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
            Outcome::Vanished(_) | Outcome::Negated | Outcome::Cancelled => {
                Gist::Other(effect.by, std::mem::discriminant(&effect.outcome))
            }
            _ => return None,
        },
        _ => return None,
    })
}

/// Replays the matches that flipped, with their logs.
pub(crate) struct Partings<'a> {
    diff: &'a Diff,
    armories: [Armory<'a>; 2],
}

impl<'a> Partings<'a> {
    pub(crate) fn new(diff: &'a Diff, rules: [&'a DuelRules; 2]) -> Self {
        Partings { diff, armories: rules.map(|rules| Armory::new(rules, Preparation::AsWritten)) }
    }

    /// Under the old rules and the new: the log, and the index of its first event that differs.
    pub(crate) fn of(&self, flip: &Flip) -> Option<[(Log, usize); 2]> {
        let replay = |side: usize| {
            record(
                &self.armories[side],
                flip.entrants.map(|entrant| &self.diff.entrants[entrant].1[side]),
                &Block::default(),
            )
            .ok()
        };
        let logs = [replay(0)?, replay(1)?];
        let gists = |side: usize| {
            logs[side].events.iter().enumerate().filter_map(move |(index, (turn, event))| {
                Some((index, gist(*turn, event, self.armories[side].rules)?))
            })
        };
        let ((at_old, _), (at_new, _)) =
            gists(0).zip(gists(1)).find(|((_, old), (_, new))| old != new)?;
        let [old, new] = logs;
        Some([(old, at_old), (new, at_new)])
    }
}
