//! What could run in any battle, read off the rules' text. It errs only towards "could".
//!
//! It starts from a game in which nothing happens, and admits whatever the ranges of the numbers
//! then allow, until nothing more is admitted.

use std::collections::HashSet;

use super::coverage::Coverage;
use crate::interpret::{Bounds, between, bounds_of};
use crate::ir::{
    Action, Block, Change, DuelRules, Expr, Field, Node, Performed, Reading, StatusKind, Technique,
};
use crate::limits::VALUE;
use crate::number::{Arithmetic, Number};
use crate::vocabulary::{Quantity, Variable};

const ANYTHING: Bounds = (Number::whole(-VALUE), Number::whole(VALUE));

/// What the admitted code can do.
#[derive(Clone, Default, PartialEq)]
struct Powers {
    raised: HashSet<Field>,
    lowered: HashSet<Field>,
    performed: HashSet<usize>,
    raises_damage: bool,
    changes_costs: bool,
}

pub(super) struct Reach<'a> {
    rules: &'a DuelRules,
    powers: Powers,
    /// The most action points that anyone can have.
    most_ap: i64,
    /// The most that the technique being read can have dealt.
    most_dealt: Option<Number>,
    possible: Coverage,
}

impl<'a> Reach<'a> {
    pub(super) fn of(rules: &'a DuelRules) -> Coverage {
        let possible = Coverage::new(rules);
        let mut reach =
            Reach { rules, powers: Powers::default(), most_ap: VALUE, most_dealt: None, possible };
        loop {
            let before = reach.powers.clone();
            reach.admit_all();
            if reach.powers == before {
                return reach.possible;
            }
        }
    }

    fn admit_all(&mut self) {
        let rules = self.rules;
        self.most_ap = VALUE;
        if !self.powers.raised.contains(&Field::Ap) {
            self.most_ap = self.ap_from_gains().unwrap_or(VALUE);
        }
        for (id, technique) in rules.techniques.iter().enumerate() {
            self.possible.activated[id] |= self.can_be_chosen(id);
            if self.possible.activated[id] || self.powers.performed.contains(&id) {
                self.most_dealt = self.dealt_by(technique);
                technique.stages.iter().for_each(|block| self.admit(block));
            }
        }
        self.most_dealt = None;
        for (id, status) in rules.statuses.iter().enumerate() {
            if self.field(Field::Stacks(id)).1.is_true() {
                status.blocks().for_each(|(_, block)| self.admit(block));
            }
        }
    }

    fn ap_from_gains(&self) -> Option<i64> {
        let gain = |turn: i32| {
            let read = |reading| match reading {
                Reading::Variable(Variable::Turn) => Some((turn.into(), turn.into())),
                _ => self.read(reading),
            };
            bounds_of(&self.rules.ap_gain, &read).map(|(_, high)| high.ceil().clamp(0, VALUE))
        };
        (1..=self.rules.turns).map(gain).sum::<Option<i64>>().map(|total| total.min(VALUE))
    }

    fn can_be_chosen(&self, id: usize) -> bool {
        let (technique, size) = (&self.rules.techniques[id], self.rules.size_of(id) as i64);
        let fits = self.bounds(&self.rules.slots).is_none_or(|(_, most)| most.ceil() >= size);
        let is_affordable = self.powers.changes_costs
            || self.bounds(&technique.cost).is_none_or(|(least, _)| least.floor() <= self.most_ap);
        let mut conditions = technique.requires.iter().chain(&technique.when);
        fits && is_affordable && conditions.all(|condition| self.can_be(true, condition))
    }

    fn dealt_by(&self, technique: &Technique) -> Option<Number> {
        let mut total = (!self.powers.raises_damage).then_some(0_i64);
        for block in &technique.stages {
            block.walk(&mut |statement| {
                total = total.filter(|_| !matches!(statement.action, Action::Repeat(..)));
                if let Action::Deal(amount, _) = &statement.action {
                    // An amount that reads `dealt` itself is left unknown.
                    let read = |reading| {
                        self.read(reading).filter(|_| reading != Reading::Variable(Variable::Dealt))
                    };
                    let most = bounds_of(amount, &read).map(|(_, high)| high.ceil().max(0));
                    total = total.zip(most).and_then(|(total, most)| total.checked_add(most));
                }
            });
        }
        total.map(Number::whole)
    }

    fn admit(&mut self, block: &Block) {
        block.mark.into_iter().for_each(|mark| self.possible.reached[mark] = true);
        for statement in &block.statements {
            match &statement.action {
                Action::If(arms, otherwise) => self.admit_branches(arms, otherwise),
                Action::Repeat(_, block) => self.admit(block),
                Action::Assign(_, target, change, amount) => {
                    let (least, most) = self.bounds(amount).unwrap_or(ANYTHING);
                    let signs = [most > Number::ZERO, least < Number::ZERO];
                    for field in self.rules.fields_of(*target) {
                        let [raises, lowers] = match change {
                            Change::Add => signs,
                            Change::Subtract => [signs[1], signs[0]],
                            _ if matches!(field, Field::Stacks(_)) => [signs[0], true],
                            _ => [true; 2],
                        };
                        self.powers.raised.extend(raises.then_some(field));
                        self.powers.lowered.extend(lowers.then_some(field));
                    }
                }
                Action::Adjust(Quantity::Damage, operator, amount) => {
                    self.powers.raises_damage |= !self.only_lessens(*operator, amount)
                }
                Action::Adjust(Quantity::Cost, ..) => self.powers.changes_costs = true,
                Action::Perform(Performed::Named(id)) => drop(self.powers.performed.insert(*id)),
                _ => {}
            }
        }
    }

    fn admit_branches(&mut self, arms: &[(Expr, Block)], otherwise: &Block) {
        for (condition, block) in arms {
            if self.can_be(true, condition) {
                self.admit(block);
            }
            if !self.can_be(false, condition) {
                return;
            }
        }
        self.admit(otherwise);
    }

    /// Whether a hit that is adjusted so still lands no more than it set out with.
    fn only_lessens(&self, operator: Option<Arithmetic>, amount: &Expr) -> bool {
        self.bounds(amount).is_some_and(|(least, most)| match operator {
            Some(Arithmetic::Divide) => least >= Number::ONE,
            Some(Arithmetic::Multiply) => least >= Number::ZERO && most <= Number::ONE,
            Some(Arithmetic::Subtract) => least >= Number::ZERO,
            Some(Arithmetic::Add) | None => most <= Number::ZERO,
        })
    }

    fn can_be(&self, wanted: bool, condition: &Expr) -> bool {
        match (&condition.node, wanted) {
            (Node::Not(inner), _) => self.can_be(!wanted, inner),
            (Node::All(parts), true) | (Node::Any(parts), false) => {
                parts.iter().all(|part| self.can_be(wanted, part))
            }
            (Node::All(parts) | Node::Any(parts), _) => {
                parts.iter().any(|part| self.can_be(wanted, part))
            }
            _ => self
                .bounds(condition)
                .is_none_or(|(low, high)| low.is_true() == wanted || high.is_true() == wanted),
        }
    }

    fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        bounds_of(expr, &|reading| self.read(reading))
    }

    fn read(&self, reading: Reading) -> Option<Bounds> {
        match reading {
            Reading::Field(_, field) => Some(self.field(field)),
            Reading::Variable(Variable::Turn) => Some(between(&(1..=self.rules.turns))),
            Reading::Variable(Variable::LastUsed) => Some(between(&(0..=self.rules.turns))),
            Reading::Variable(Variable::Dealt) => Some((Number::ZERO, self.most_dealt?)),
            Reading::Has(..) => Some((Number::ZERO, Number::ONE)),
            _ => None,
        }
    }

    fn field(&self, field: Field) -> Bounds {
        let rules = self.rules;
        let opening =
            |formula| self.bounds(formula).map_or(VALUE, |(_, most)| most.ceil().clamp(0, VALUE));
        let is_raised = self.powers.raised.contains(&field);
        let (least, most) = match field {
            Field::Life => {
                (-VALUE, opening(&rules.max_life).max(rules.life_limit.as_ref().map_or(0, opening)))
            }
            Field::MaxLife => (0, opening(&rules.max_life)),
            Field::Ap => (-VALUE, self.most_ap),
            Field::Stat(stat) => (
                if self.powers.lowered.contains(&field) { 0 } else { rules.stats[stat].min.into() },
                if is_raised { VALUE } else { rules.stats[stat].max.into() },
            ),
            Field::Stacks(status) => {
                let status = &rules.statuses[status];
                let most = if is_raised || status.kind != StatusKind::Status {
                    VALUE
                } else {
                    status.initial.as_ref().map_or(0, opening)
                };
                (0, most.min(status.max_stacks.map_or(VALUE, i64::from)))
            }
        };
        (Number::whole(least), Number::whole(most))
    }
}
