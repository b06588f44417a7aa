//! One technique, prepared for one fighter.

use super::Fault;
use super::assemble::{Assembler, Preparation};
use super::effect::Cause;
use super::gate::Gate;
use super::machine::Machine;
use super::op::{Code, Op};
use super::operand::{Form, Operand, Test};
use super::play::Predecided;
use super::table::Table;
use crate::ir::{Action, Expr, Node, Technique, TechniqueId};
use crate::number::Number;
use crate::vocabulary::{Stage, Who};

pub(crate) struct TechniqueCode {
    /// The three stages, one after another.
    ops: Code,
    stage_ends: [usize; 3],
    pub(crate) predecided: Predecided,
    pub(crate) at_opponent: bool,
    /// As much of `when` as a gate can say: all of it, its first condition, or nothing.
    pub(crate) gate: Gate,
    /// The rest of `when`.
    pub(crate) when: Option<Test>,
    /// Whether its `when` is never true.
    pub(crate) is_never_used: bool,
    pub(crate) cost: Operand,
    /// With fewer action points the technique need not be looked at. `None` if a look could fail.
    pub(crate) least_cost: Option<i32>,
    /// The cost, if it never changes and the gate is all of `when`.
    pub(crate) cost_past_gate: Option<i32>,
    /// That, if there is no `when` at all.
    pub(crate) flat_cost: Option<i32>,
}

impl TechniqueCode {
    pub(super) fn new(id: TechniqueId, technique: &Technique, assembler: &Assembler<'_>) -> Self {
        let (ops, stage_ends, predecided) = stages(id, technique, assembler);
        let when = technique.when.as_ref().map(|when| assembler.folded(when, Cause::Game));
        let is_never_used = when.as_ref().and_then(Expr::constant) == Some(false.into());
        let (gate, when) = match when.filter(|when| !when.constant().is_some_and(Number::is_true)) {
            Some(when) if assembler.takes_short_cuts() => gate_and_rest(when, assembler),
            when => (None, when),
        };
        let (when, can_fail) = when.map(|when| assembler.test(when)).unzip();
        let cost = assembler.operand(&technique.cost, Cause::Game);
        let fixed_cost = match &cost.form {
            Form::Constant(cost) => cost.rounded.max(0).try_into().ok(),
            _ => None,
        };
        let least_cost = match &cost.form {
            Form::Table(table) => table.least(),
            // A sum is quicker to work out than its table, so none has been made.
            Form::Whole(_) | Form::Fraction(_) => {
                let sum = assembler.folded(&technique.cost, Cause::Game);
                Table::of(&sum, assembler.layout).and_then(|table| table.least())
            }
            _ => fixed_cost,
        };
        let cost_past_gate = fixed_cost.filter(|_| when.is_none());
        TechniqueCode {
            ops,
            stage_ends,
            predecided,
            at_opponent: technique.target == Who::Opponent,
            least_cost: least_cost.filter(|_| can_fail != Some(true)),
            cost_past_gate,
            flat_cost: cost_past_gate.filter(|_| gate.is_none()),
            gate: gate.unwrap_or(Gate::OPEN),
            when,
            is_never_used,
            cost,
        }
    }

    #[inline]
    pub(crate) fn stage(&self, stage: Stage) -> &[Op] {
        let start = (stage as usize).checked_sub(1).map_or(0, |before| self.stage_ends[before]);
        &self.ops[start..self.stage_ends[stage as usize]]
    }

    /// All its stages, for the play in hand.
    #[inline(always)]
    pub(crate) fn run(&self, machine: &mut Machine<'_>) -> Result<(), Fault> {
        machine.play.decide(self.predecided);
        machine.execute::<true>(&self.ops)
    }
}

fn gate_and_rest(when: Expr, assembler: &Assembler<'_>) -> (Option<Gate>, Option<Expr>) {
    // A scan tries gates before it has put anything in play.
    let gate_for =
        |condition| Gate::of(condition, assembler.layout).filter(|gate| !gate.reads_play());
    if let Some(gate) = gate_for(&when) {
        return (Some(gate), None);
    }
    if let Node::All(parts) = &when.node
        && let [first, rest @ ..] = &parts[..]
        && let Some(gate) = gate_for(first)
    {
        let rest = match rest {
            [only] => only.clone(),
            _ => Expr { node: Node::All(rest.to_vec()), span: when.span.clone() },
        };
        return (Some(gate), Some(rest));
    }
    (None, Some(when))
}

/// What is sure to be decided is taken out of them.
fn stages(
    id: TechniqueId,
    technique: &Technique,
    assembler: &Assembler<'_>,
) -> (Code, [usize; 3], Predecided) {
    let mut ops = Vec::new();
    let mut predecided = Predecided::default();
    let mut has_begun = false;
    let ends = Stage::ALL.map(|stage| {
        let mut block = technique.stages[stage as usize].clone();
        if assembler.preparation == Preparation::Folded {
            block.statements.retain(|statement| {
                match statement.action {
                    Action::Vanish => predecided.vanishes = true,
                    Action::Ignore(target) if !has_begun => {
                        predecided.ignored |= assembler.layout.bits(target)
                    }
                    _ => {
                        has_begun = true;
                        return true;
                    }
                }
                false
            });
        }
        ops.extend(assembler.whole(&block, Cause::Technique(id, stage)));
        ops.len()
    });
    (ops.into(), ends, predecided)
}
