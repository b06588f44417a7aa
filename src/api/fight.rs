//! One battle.

use std::fmt;

use serde::{Serialize, Serializer};

use super::character::Character;
use super::rules::Rules;
use crate::diagnostic::Error;
use crate::ir::DuelRules;
use crate::lang::Lang;
use crate::report::Report;
use crate::report::battle::{Detail, FightReport};
use crate::report::json::events::EventJson;
use crate::report::json::seat;
use crate::report::output::json;
use crate::{battle, service};

/// A battle that has been fought. The fighters are numbered 0 and 1, in the order given.
///
/// ```
/// use setsugekka::{Lang, Rules};
/// let rules = Rules::official()?;
/// let fight = rules.fight(&rules.character("1/3/5:斬撃")?, &rules.character("1/6/2")?)?;
/// assert_eq!((fight.winner(), fight.turn(), fight.lives()), (Some(0), 1, [25, -2]));
/// assert!(fight.log(Lang::Ja).contains("体5×1.2 = 6"));
/// assert!(fight.to_json().contains("\"winner\": 0"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
pub struct Fight(FightReport);

impl Rules {
    /// Plays one battle out. It fails if a rule divides by zero or overflows.
    pub fn fight(&self, a: &Character, b: &Character) -> Result<Fight, Error> {
        let rules = self.0.duel()?;
        service::fight(&self.0, [a.under(rules)?, b.under(rules)?], Detail::Reasons).map(Fight)
    }
}

impl Fight {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<usize> {
        seat(self.0.log.winner)
    }

    /// The turn in which it ended.
    pub fn turn(&self) -> u32 {
        self.0.log.turn.unsigned_abs()
    }

    /// Each fighter's life at the end.
    pub fn lives(&self) -> [i64; 2] {
        self.0.log.end.each_ref().map(|state| state.life.into())
    }

    /// All that happened, in order.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.0.log.events.iter().map(|(turn, event)| Event {
            rules: &self.0.rules,
            turn: *turn,
            event,
        })
    }

    /// The log, phase by phase, with its working.
    pub fn log(&self, lang: Lang) -> String {
        self.0.told(Detail::Phases, lang).to_text()
    }

    /// As `fight --why --format json` prints it.
    pub fn to_json(&self) -> String {
        json::to_string(&self.0.json())
    }
}

impl fmt::Debug for Fight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fight")
            .field("winner", &self.winner())
            .field("turn", &self.turn())
            .field("lives", &self.lives())
            .finish()
    }
}

/// One thing that happened in a battle. It serialises to the object that `docs/json.md` describes.
///
/// ```
/// let rules = setsugekka::Rules::official()?;
/// let fight = rules.fight(&rules.character("1/3/5:斬撃")?, &rules.character("1/6/2")?)?;
/// let hit = fight.events().find(|event| event.kind() == "hit").ok_or("no hit")?;
/// assert_eq!((hit.turn(), &serde_json::to_value(hit)?["damage"]), (1, &6.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Event<'a> {
    rules: &'a DuelRules,
    turn: i32,
    event: &'a battle::Event,
}

impl Event<'_> {
    /// Its turn; 0 is before the battle.
    pub fn turn(&self) -> u32 {
        self.turn.unsigned_abs()
    }

    /// Its `type`, such as `pay`, `hit` or `state`. Later releases may add more.
    pub fn kind(&self) -> &'static str {
        self.json().kind()
    }

    fn json(&self) -> EventJson<'_> {
        EventJson::new(self.turn, self.event, self.rules)
    }
}

impl Serialize for Event<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl fmt::Debug for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::compact(self))
    }
}
