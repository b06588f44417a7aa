//! The rules of Aの魔法陣 combat: a formula for each figure that its fixed steps need.

use std::sync::Arc;

use serde::Serialize;

use super::{About, Expr, Function, Param};

#[derive(Debug, Serialize)]
pub(crate) struct CombatRules {
    pub(crate) about: About,
    /// By [`Formula`].
    pub(crate) formulas: Vec<Expr>,
    /// From worst to best.
    pub(crate) grades: Vec<Grade>,
    pub(crate) arts: Vec<Art>,
    pub(crate) params: Vec<Param>,
    pub(crate) functions: Vec<Arc<Function>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Grade {
    pub(crate) about: About,
    pub(crate) when: Expr,
    /// The share of the base damage that an attack of this grade deals.
    pub(crate) deals: Expr,
    /// The share that a defence of this grade lets through.
    pub(crate) takes: Expr,
}

/// A 絶技.
#[derive(Debug, Serialize)]
pub(crate) struct Art {
    pub(crate) about: About,
    pub(crate) dice: Expr,
    pub(crate) sides: Expr,
    pub(crate) bonus: Expr,
    pub(crate) area: Expr,
    pub(crate) fatigue: Expr,
}

/// The fields of the `combat` declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    CharacterElements,
    NpcElements,
    ArmourElements,
    TwoHands,
    Difficulty,
    MostElements,
    Base,
    Graded,
    Damage,
}

impl Formula {
    pub(crate) const ALL: [Formula; 9] = {
        use Formula::*;
        [
            CharacterElements,
            NpcElements,
            ArmourElements,
            TwoHands,
            Difficulty,
            MostElements,
            Base,
            Graded,
            Damage,
        ]
    };
    pub(crate) const WORDS: [&str; 9] = [
        "character_elements",
        "npc_elements",
        "armour_elements",
        "two_hands",
        "difficulty",
        "most_elements",
        "base",
        "graded",
        "damage",
    ];

    pub(crate) fn inputs(self) -> &'static [Input] {
        use Input::*;
        match self {
            Formula::CharacterElements => &[Power, Unit],
            Formula::NpcElements => &[Power, Share, Unit],
            Formula::ArmourElements => &[Armour, Count],
            Formula::TwoHands => &[Unit],
            Formula::Difficulty => &[Opposing],
            Formula::MostElements => &[Difficulty],
            Formula::Base => &[Power, Weapon, Unit],
            Formula::Graded => &[Base, Factor],
            Formula::Damage => &[Graded, Factor, Bonus, Scale],
        }
    }
}

/// The figures that formulas, and claims about an exchange, can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Input {
    Unit,
    Power,
    Share,
    Weapon,
    Armour,
    Count,
    Opposing,
    DifficultyBefore,
    Difficulty,
    Elements,
    Base,
    Factor,
    Graded,
    Level,
    Roll,
    Bonus,
    Scale,
    Damage,
    Fatigue,
    Warnings,
}

impl Input {
    const WORDS: [&str; 20] = [
        "unit",
        "power",
        "share",
        "weapon",
        "armour",
        "count",
        "opposing",
        "difficulty_before",
        "difficulty",
        "elements",
        "base",
        "factor",
        "graded",
        "level",
        "roll",
        "bonus",
        "scale",
        "damage",
        "fatigue",
        "warnings",
    ];
    pub(crate) const OF_GRADE: &[Input] = &[Input::Elements, Input::Difficulty];
    pub(crate) const OF_ART: &[Input] = &[Input::Level];
    pub(crate) const OF_BONUS: &[Input] = &[Input::Level, Input::Roll];
    pub(crate) const OF_CLAIM: &[Input] = {
        use Input::*;
        &[
            DifficultyBefore,
            Difficulty,
            Elements,
            Base,
            Count,
            Level,
            Scale,
            Damage,
            Fatigue,
            Warnings,
        ]
    };

    pub(crate) fn word(self) -> &'static str {
        Input::WORDS[self as usize]
    }
}
