//! What each battle is held to, and the ways in which it can fall short.

use std::sync::Arc;

use super::domain::asks_has;
use crate::battle::PreparedRules;
use crate::interpret::{Fault, Op};
use crate::ir::{Claim, Expr, Moment, Node, Reading, TechniqueId, Type};
use crate::number::Number;

/// The engine's own claims.
#[derive(Clone, Copy, Default)]
pub(super) struct Laws {
    /// Without it, a battle that a failing rule stops is set aside.
    pub(super) arithmetic: bool,
    pub(super) limits: bool,
    pub(super) seats: bool,
}

impl Laws {
    pub(super) const NONE: Laws = Laws { arithmetic: false, limits: false, seats: false };
    pub(super) const ALL: Laws = Laws { arithmetic: true, limits: true, seats: true };

    pub(super) fn any(self) -> bool {
        self.arithmetic || self.limits || self.seats
    }
}

/// A claim holds when each side of its `and`s does, and each alone asks fewer questions.
#[derive(Clone, Copy)]
pub(super) struct Condition<'a> {
    pub(super) claim: &'a Claim,
    pub(super) part: &'a Expr,
    pub(super) asks_has: bool,
    /// When it is looked at. Unless that is the claim's own moment, it is only measured.
    pub(super) moment: Moment,
}

pub(super) struct Trial<'a> {
    pub(super) prepared: &'a PreparedRules<'a>,
    pub(super) setup: Arc<[Op]>,
    pub(super) conditions: Vec<Condition<'a>>,
    pub(super) laws: Laws,
    /// The techniques whose activations a claim reads.
    pub(super) counted: Vec<TechniqueId>,
    /// The last turn that matters.
    pub(super) horizon: i32,
}

fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &condition.node {
        Node::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        prepared: &'a PreparedRules<'a>,
        claims: impl IntoIterator<Item = &'a Claim>,
        laws: Laws,
    ) -> Self {
        let turns = prepared.rules.turns;
        let mut trial = Trial {
            prepared,
            setup: Arc::default(),
            conditions: Vec::new(),
            laws,
            counted: Vec::new(),
            horizon: if laws.any() { turns } else { 1 },
        };
        for claim in claims {
            let parts = conjuncts(&claim.condition).into_iter();
            trial.conditions.extend(parts.map(|part| Condition {
                claim,
                part,
                asks_has: asks_has(part),
                moment: claim.moment,
            }));
            claim.condition.walk(&mut |expr| {
                if let Node::Read(Reading::Used(_, technique)) = expr.node {
                    trial.counted.push(technique);
                }
            });
            trial.horizon = match claim.moment {
                Moment::AfterTurn(turn) | Moment::ByTurn(turn) => {
                    trial.horizon.max(turn.min(turns))
                }
                Moment::End | Moment::Always => turns,
            };
        }
        trial.counted.sort_unstable();
        trial.counted.dedup();
        trial
    }

    /// A claim about the end is measured throughout as well, since a battle that nearly ends badly
    /// in turn 2 shows nothing of that at its end. The law of seats, which doubles the work, is off.
    pub(super) fn for_hunting(&self) -> Trial<'a> {
        let at_the_end = self.conditions.iter().filter(|each| each.moment == Moment::End);
        let throughout = at_the_end.map(|&each| Condition { moment: Moment::Always, ..each });
        Trial {
            conditions: self.conditions.iter().copied().chain(throughout).collect(),
            laws: Laws { seats: false, ..self.laws },
            setup: self.setup.clone(),
            counted: self.counted.clone(),
            ..*self
        }
    }

    /// Among the counted techniques.
    pub(super) fn place_of(&self, technique: TechniqueId) -> Option<usize> {
        self.counted.binary_search(&technique).ok()
    }

    /// Whether it looks at every life check.
    pub(super) fn watches_throughout(&self) -> bool {
        self.laws.any() || self.conditions.iter().any(|each| each.moment == Moment::Always)
    }

    /// Whether the battle says nothing either way, since a rule failed and that is another's concern.
    pub(super) fn sets_aside(&self, breach: &Breach<'_>) -> bool {
        matches!(breach, Breach::RuleFault) && !self.laws.arithmetic
    }
}

pub(super) enum Breach<'c> {
    /// `check` counts the life checks and turn ends before it; `None` is the end of the battle.
    Claim {
        claim: &'c Claim,
        check: Option<usize>,
        values: Vec<(String, Number, Type)>,
    },
    /// The claim is about a turn that the battle never reached.
    EndedEarly {
        claim: &'c Claim,
        turn: i32,
    },
    /// The check's own arithmetic failed.
    ClaimFault(Fault),
    RuleFault,
    Limits,
    Seats,
}
