//! One exchange, as the SD has called it.

use super::difficulty::Difficulty;
use crate::number::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExchangeKind {
    Attack,
    Defend,
    /// 簡易戦闘.
    Hazard,
}

impl ExchangeKind {
    pub(crate) const ALL: [ExchangeKind; 3] =
        [ExchangeKind::Attack, ExchangeKind::Defend, ExchangeKind::Hazard];

    pub(crate) fn word(self) -> &'static str {
        ["attack", "defend", "hazard"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Exchange {
    pub(crate) kind: ExchangeKind,
    /// 判定単位.
    pub(crate) unit: i64,
    /// Everyone who attacks the character. In an attack, the one kind of target, once for each blow.
    pub(crate) foes: Vec<Foe>,
    /// Applied in order to the difficulty that is worked out.
    pub(crate) difficulties: Vec<Difficulty>,
    pub(crate) armour: i64,
    /// How many hold a weapon in both hands.
    pub(crate) two_hands: i64,
    /// A 絶技 and its level.
    pub(crate) art: Option<(usize, i64)>,
    pub(crate) scale: Number,
}

impl Exchange {
    /// Between player characters it is always the attack that is judged, whichever side asks.
    pub(crate) fn is_defence_against_players(&self) -> bool {
        let is_player = |foe: &Foe| matches!(foe.strength, Some(Strength::Elements(_)));
        self.kind == ExchangeKind::Defend && self.foes.iter().any(is_player)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Foe {
    pub(crate) count: i64,
    pub(crate) strength: Option<Strength>,
    /// What the damage comes from: the character's blow in an attack, and else this foe's.
    pub(crate) blow: Blow,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Strength {
    Npc { power: i64, share: i64 },
    Elements(i64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Blow {
    Armed { power: i64, weapon: i64 },
    Flat(i64),
}
