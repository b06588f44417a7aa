//! What a battle tells its listener.

use std::sync::Arc;

use super::situation::{Choice, List};
use crate::interpret::{Effect, Fighters, Seat, Shape, Working};
use crate::ir::{StatusId, TechniqueId};
use crate::number::Number;

/// Each fighter's value for the keys that were compared, up to the first that differed.
pub(crate) type Keys = Vec<[(Working, Number); 2]>;

#[derive(Clone, Debug)]
pub(crate) enum Event {
    TurnBegan,
    Gained {
        seat: Seat,
        working: Box<Working>,
        before: i32,
        after: i32,
    },
    /// With no seat, both act. `ahead` is false when the other has as much or more but waits.
    Acts {
        seat: Option<Seat>,
        ahead: bool,
    },
    PassedOver {
        seat: Seat,
        copy: u8,
        technique: TechniqueId,
        obstacle: Obstacle,
    },
    Chose {
        seat: Seat,
        copy: u8,
        technique: TechniqueId,
        cost: i32,
    },
    Waits {
        seat: Seat,
    },
    Paid {
        seat: Seat,
        technique: TechniqueId,
        before: i32,
        after: i32,
    },
    /// Of two who paid together, the one who activates first; with no seat, neither.
    Ordered {
        first: Option<Seat>,
        /// Those of `order` that were compared, if the rules have one.
        keys: Option<Keys>,
    },
    Refreshed {
        seat: Seat,
    },
    Activated {
        seat: Seat,
        technique: TechniqueId,
    },
    Aimed {
        seat: Seat,
        technique: TechniqueId,
        target: Seat,
    },
    Effect(Box<Effect>),
    TurnEnded,
    KnockedOut,
    Judged {
        keys: Keys,
        winner: Option<Seat>,
    },
    State(Box<[FighterState; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    AlreadyUsed,
    ConditionUnmet,
    Skipped,
    TooCostly { cost: i64, ap: i32 },
}

impl Obstacle {
    /// Higher the nearer that the technique came to being used.
    pub(super) fn nearness(self) -> (u8, i64) {
        match self {
            Obstacle::AlreadyUsed => (0, 0),
            Obstacle::ConditionUnmet => (1, 0),
            Obstacle::Skipped => (2, 0),
            Obstacle::TooCostly { cost, ap } => (3, i64::from(ap).saturating_sub(cost)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FighterState {
    pub(crate) life: i32,
    pub(crate) max_life: i32,
    pub(crate) ap: i32,
    pub(crate) stats: Vec<i32>,
    pub(crate) waiting: bool,
    /// Those held, in the order that they were gained.
    pub(crate) statuses: Vec<(StatusId, i32)>,
    /// The list as it began, and as bits the copies that remain, and that are unused this turn.
    pub(super) copies: Arc<[TechniqueId]>,
    pub(super) owned: u64,
    pub(super) ready: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct HeldCopy {
    /// In the list as it began.
    pub(crate) place: u8,
    pub(crate) technique: TechniqueId,
    /// This turn.
    pub(crate) is_used: bool,
}

impl FighterState {
    /// The copies that remain.
    pub(crate) fn list(&self) -> impl Iterator<Item = HeldCopy> {
        let remaining =
            self.copies.iter().zip(0..).filter(|(_, place)| self.owned >> place & 1 != 0);
        remaining.map(|(&technique, place)| HeldCopy {
            place,
            technique,
            is_used: self.ready >> place & 1 == 0,
        })
    }
}

/// The moments at which a listener may look at the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checkpoint {
    BattleStart,
    TurnStart,
    LifeCheck,
    RoundEnd,
    TurnEnd,
    BattleEnd,
}

/// With the defaults, listening compiles to nothing.
pub(crate) trait Sink<S: Shape> {
    /// Whether to build events at all. The rules must then be prepared as written.
    const EXPLAINS: bool = false;

    fn event(&mut self, _event: Event) {}

    /// Ends the battle at once, with a verdict that means nothing.
    fn has_had_enough(&self) -> bool {
        false
    }

    fn paid(&mut self, _seat: Seat, _choice: Choice) {}

    fn activated(&mut self, _seat: Seat, _technique: TechniqueId) {}

    fn checkpoint(&mut self, _at: Checkpoint, _fighters: &Fighters, _lists: &[List<S>; 2]) {}
}

#[derive(Default)]
pub(crate) struct Silent;

impl<S: Shape> Sink<S> for Silent {}
