//! A battle with everything written down.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entrant::PreparedRules;
use super::event::{Checkpoint, Event, FighterState, Obstacle, Sink};
use super::situation::List;
use super::state::Battle;
use crate::character::Build;
use crate::diagnostic::{Code, Diagnostic, Remedy, problem};
use crate::interpret::{Fault, Fighters, Full, Preparation, Seat, Working};
use crate::ir::{Block, DuelRules, Field, StatusKind, TechniqueId};
use crate::lang::{Phrase, phrase};
use crate::limits;

#[derive(Debug)]
pub(crate) struct Log {
    /// Each event and its turn; turn 0 is before the battle.
    pub(crate) events: Vec<(i32, Event)>,
    /// How many events had happened at each life check and turn's end.
    pub(crate) checks: Vec<usize>,
    /// For each technique that was passed over, the time that it came nearest to being used.
    pub(super) nearest_misses: [BTreeMap<TechniqueId, Obstacle>; 2],
    pub(crate) winner: Option<Seat>,
    pub(crate) turn: i32,
    pub(crate) end: [FighterState; 2],
}

/// A battle that a rule stopped, or whose log grew too long.
#[derive(Debug)]
pub(crate) struct Stopped {
    pub(crate) error: Diagnostic,
    /// Up to the failure, if the battle began at all. It has no verdict.
    pub(crate) log: Option<Box<Log>>,
}

/// Which events go into a log.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Nothing,
    /// All but the techniques that are passed over, which in a long list outnumber the rest.
    Actions,
    Reasons,
}

/// The rules must be prepared [`Preparation::AsWritten`].
pub(crate) fn record(
    prepared: &PreparedRules<'_>,
    builds: [&Build; 2],
    setup: &Block,
    keep: Keep,
) -> Result<Log, Stopped> {
    let rules = prepared.rules;
    let failure = |fault: Fault, turn: i32, log| Stopped {
        error: in_battle(&fault, rules, builds, turn),
        log,
    };
    let enter = |build| prepared.entrant::<Full>(build).map_err(|fault| failure(fault, 1, None));
    let entrants = [enter(builds[0])?, enter(builds[1])?];
    let setup = entrants[0].program.assemble(setup);
    let copies = builds.map(|build| build.list.as_slice().into());
    let recorder = Recorder {
        rules,
        copies,
        keep,
        turn: 0,
        bytes: 0,
        events: vec![],
        checks: vec![],
        nearest_misses: Default::default(),
        last: None,
    };
    let mut battle = Battle::new(rules, entrants.each_ref(), recorder);
    let result = battle.set_up(&setup).and_then(|()| battle.play(None));

    let turn = battle.turn();
    let fighters = *battle.fighters();
    let lists = battle.lists;
    let recorder = battle.sink();
    if recorder.has_had_enough() {
        return Err(Stopped { error: too_long(turn), log: None });
    }
    let events = std::mem::take(&mut recorder.events);
    let checks = std::mem::take(&mut recorder.checks);
    let nearest_misses = std::mem::take(&mut recorder.nearest_misses);
    let log = Log {
        events,
        checks,
        nearest_misses,
        winner: None,
        turn,
        end: recorder.states(&fighters, &lists),
    };
    match result {
        Ok(winner) => Ok(Log { winner, ..log }),
        Err(fault) => Err(failure(fault, turn, Some(Box::new(log)))),
    }
}

/// Replays a battle that failed unobserved, for the turn and the exact place.
pub(crate) fn explain_fault(rules: &DuelRules, builds: [&Build; 2], fault: &Fault) -> Diagnostic {
    let prepared = PreparedRules::new(rules, Preparation::AsWritten);
    match record(&prepared, builds, &Block::default(), Keep::Nothing) {
        Err(failure) => failure.error,
        Ok(log) => in_battle(fault, rules, builds, log.turn),
    }
}

fn in_battle(fault: &Fault, rules: &DuelRules, builds: [&Build; 2], turn: i32) -> Diagnostic {
    let [a, b] = builds.map(|build| build.spell(rules));
    let mut error = fault.diagnostic(Code::RuleFailed);
    let Phrase { en, ja } = error.0.message;
    error.0.message =
        phrase!("{en}, in turn {turn} of {a} against {b}", "{ja}（{a} 対 {b} の{turn}ターン目）");
    error
}

fn too_long(turn: i32) -> Diagnostic {
    let size = limits::LOG_BYTES >> 30;
    problem!(
        Limit,
        "this battle's log passes the limit of {size} GiB in turn {turn}",
        "この戦闘のログは{turn}ターン目で上限の{size} GiBを超えます"
    )
    .remedied_by(Remedy::SkipLog)
}

struct Recorder<'r> {
    rules: &'r DuelRules,
    copies: [Arc<[TechniqueId]>; 2],
    keep: Keep,
    turn: i32,
    /// About how much memory the events take.
    bytes: usize,
    events: Vec<(i32, Event)>,
    checks: Vec<usize>,
    nearest_misses: [BTreeMap<TechniqueId, Obstacle>; 2],
    last: Option<[FighterState; 2]>,
}

impl Recorder<'_> {
    fn states(&self, fighters: &Fighters, lists: &[List<Full>; 2]) -> [FighterState; 2] {
        Seat::BOTH.map(|seat| {
            let read = |field| fighters.field(seat, field, self.rules);
            let stacks =
                (0..self.rules.statuses.len()).map(|status| (status, read(Field::Stacks(status))));
            let mut statuses: Vec<_> = stacks
                .filter(|&(status, stacks)| {
                    stacks > 0 && self.rules.statuses[status].kind != StatusKind::Game
                })
                .collect();
            let earlier = self.last.as_ref().map_or(&[][..], |last| &last[seat].statuses);
            statuses.sort_by_key(|(status, _)| {
                earlier.iter().position(|(held, _)| held == status).unwrap_or(usize::MAX)
            });
            FighterState {
                life: read(Field::Life),
                max_life: read(Field::MaxLife),
                ap: read(Field::Ap),
                stats: (0..self.rules.stats.len()).map(|stat| read(Field::Stat(stat))).collect(),
                waiting: lists[seat].waiting,
                statuses,
                copies: self.copies[seat].clone(),
                owned: lists[seat].owned,
                ready: lists[seat].ready & lists[seat].owned,
            }
        })
    }
}

/// The memory that an event holds beyond its own size. Sizes are those of a 64-bit machine, so
/// that the same battles are refused everywhere.
fn held_by(event: &Event) -> usize {
    const BOX: usize = 160;
    const PART: usize = 64;
    match event {
        Event::Gained { working, .. } => PART * working.size(),
        Event::Effect(effect) => BOX + PART * effect.outcome.working().map_or(0, Working::size),
        Event::State(states) => states.iter().map(|state| BOX + 16 * state.statuses.len()).sum(),
        _ => 0,
    }
}

impl Sink<Full> for Recorder<'_> {
    const EXPLAINS: bool = true;

    fn event(&mut self, event: Event) {
        const EVENT: usize = 40;
        self.turn += i32::from(matches!(event, Event::TurnBegan));
        if let Event::PassedOver { seat, technique, obstacle, .. } = event {
            let nearest = self.nearest_misses[seat].entry(technique).or_insert(obstacle);
            *nearest = std::cmp::max_by_key(*nearest, obstacle, |miss| miss.nearness());
        }
        let is_kept = match self.keep {
            Keep::Nothing => false,
            // Without its reason, a pass is kept only to close what `consider` said about it.
            Keep::Actions if matches!(event, Event::PassedOver { .. }) => {
                matches!(self.events.last(), Some((_, Event::Effect(_))))
            }
            Keep::Actions | Keep::Reasons => true,
        };
        if is_kept && !self.has_had_enough() {
            self.bytes += EVENT + held_by(&event);
            self.events.push((self.turn, event));
        }
    }

    fn has_had_enough(&self) -> bool {
        self.bytes > limits::LOG_BYTES
    }

    fn checkpoint(&mut self, at: Checkpoint, fighters: &Fighters, lists: &[List<Full>; 2]) {
        if at != Checkpoint::LifeCheck {
            let states = self.states(fighters, lists);
            let only_if_changed = matches!(at, Checkpoint::TurnEnd | Checkpoint::BattleEnd);
            if !only_if_changed || self.last.as_ref() != Some(&states) {
                self.last = Some(states.clone());
                self.event(Event::State(Box::new(states)));
            }
        }
        if matches!(at, Checkpoint::LifeCheck | Checkpoint::TurnEnd) {
            self.checks.push(self.events.len());
        }
    }
}
