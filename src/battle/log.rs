//! A battle with everything written down.

use super::{Armory, Battle, Checkpoint, Event, FighterState, List, Sink};
use crate::character::Build;
use crate::diagnostic::{Code, Diagnostic};
use crate::interpret::{Effect, Fault, Full, Observer, Preparation, Seat, Vitals};
use crate::ir::{Block, DuelRules, Field};
use crate::lang::{Phrase, phrase};

#[derive(Debug)]
pub(crate) struct Log {
    /// Each event and its turn; turn 0 is before the battle.
    pub(crate) events: Vec<(i32, Event)>,
    /// How many events had happened at each life check and turn's end.
    pub(crate) checks: Vec<usize>,
    pub(crate) winner: Option<Seat>,
    pub(crate) turn: i32,
    pub(crate) end: [FighterState; 2],
}

/// A battle that a rule stopped.
#[derive(Debug)]
pub(crate) struct Stopped {
    pub(crate) error: Diagnostic,
    /// Up to the failure, if the battle began at all. It has no verdict.
    pub(crate) log: Option<Box<Log>>,
}

/// `armory` must be prepared [`Preparation::AsWritten`] for the working to show.
pub(crate) fn record(
    armory: &Armory<'_>,
    builds: [&Build; 2],
    setup: &Block,
) -> Result<Log, Stopped> {
    let rules = armory.rules;
    let failure = |fault: Fault, turn: i32, log| Stopped {
        error: in_battle(&fault, rules, builds, turn),
        log,
    };
    let enter = |build| armory.entrant::<Full>(build).map_err(|fault| failure(fault, 1, None));
    let entrants = [enter(builds[0])?, enter(builds[1])?];
    let setup = entrants[0].program.assemble(setup);
    let recorder =
        Recorder { rules, builds, turn: 0, events: Vec::new(), checks: Vec::new(), last: None };
    let mut battle = Battle::new(rules, entrants.each_ref(), recorder);
    let result = battle.set_up(&setup).and_then(|()| battle.play());
    let (turn, fighters, lists) = (battle.turn(), *battle.fighters(), battle.lists);
    let recorder = battle.sink();
    let (events, checks) =
        (std::mem::take(&mut recorder.events), std::mem::take(&mut recorder.checks));
    let log = Log { events, checks, winner: None, turn, end: recorder.states(&fighters, &lists) };
    match result {
        Ok(winner) => Ok(Log { winner, ..log }),
        Err(fault) => Err(failure(fault, turn, Some(Box::new(log)))),
    }
}

/// Replays a battle that failed unobserved, for the turn and the exact place.
pub(crate) fn explain_fault(rules: &DuelRules, builds: [&Build; 2], fault: &Fault) -> Diagnostic {
    match record(&Armory::new(rules, Preparation::AsWritten), builds, &Block::default()) {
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
    error.0.battle = Some([a, b]);
    error
}

struct Recorder<'r> {
    rules: &'r DuelRules,
    builds: [&'r Build; 2],
    turn: i32,
    events: Vec<(i32, Event)>,
    checks: Vec<usize>,
    last: Option<[FighterState; 2]>,
}

impl Recorder<'_> {
    fn states(&self, fighters: &[Vitals<Full>; 2], lists: &[List<Full>; 2]) -> [FighterState; 2] {
        Seat::BOTH.map(|seat| {
            let (read, list) = (|field| fighters[seat].field(field, self.rules), &lists[seat]);
            let stacks =
                (0..self.rules.statuses.len()).map(|status| (status, read(Field::Stacks(status))));
            let mut statuses: Vec<_> = stacks.filter(|&(_, stacks)| stacks > 0).collect();
            let earlier = self.last.as_ref().map_or(&[][..], |last| &last[seat].statuses);
            statuses.sort_by_key(|(status, _)| {
                earlier.iter().position(|(held, _)| held == status).unwrap_or(usize::MAX)
            });
            let copies = self.builds[seat]
                .list
                .iter()
                .enumerate()
                .filter(|(copy, _)| list.owned >> copy & 1 != 0);
            FighterState {
                life: read(Field::Life),
                max_life: read(Field::MaxLife),
                ap: read(Field::Ap),
                stats: (0..self.rules.stats.len()).map(|stat| read(Field::Stat(stat))).collect(),
                waiting: list.waiting,
                statuses,
                list: copies
                    .map(|(copy, &technique)| (technique, list.ready >> copy & 1 == 0))
                    .collect(),
            }
        })
    }
}

impl Observer for Recorder<'_> {
    const EXPLAINS: bool = true;

    fn effect(&mut self, effect: Effect) {
        self.event(Event::Effect(effect));
    }
}

impl Sink<Full> for Recorder<'_> {
    fn event(&mut self, event: Event) {
        self.turn += i32::from(matches!(event, Event::TurnBegan));
        self.events.push((self.turn, event));
    }

    fn checkpoint(
        &mut self,
        at: Checkpoint,
        fighters: &[Vitals<Full>; 2],
        lists: &[List<Full>; 2],
    ) {
        if at != Checkpoint::LifeCheck {
            let states = self.states(fighters, lists);
            let only_if_changed = matches!(at, Checkpoint::TurnEnd | Checkpoint::BattleEnd);
            if !only_if_changed || self.last.as_ref() != Some(&states) {
                self.last = Some(states.clone());
                self.event(Event::State(states));
            }
        }
        if matches!(at, Checkpoint::LifeCheck | Checkpoint::TurnEnd) {
            self.checks.push(self.events.len());
        }
    }
}
