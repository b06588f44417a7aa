//! The rules prepared for one fighter.

use std::cmp::Reverse;

use super::effect::Cause;
use super::layout::Layout;
use super::op::{Assembler, Op, Preparation};
use super::operand::{Operand, Test};
use super::state::{Cell, Shape, Vitals};
use super::{Fault, evaluate_on_stats};
use crate::ir::{Action, Block, DuelRules, Expr, Field, SchoolId, Technique};
use crate::limits;
use crate::number::Number;
use crate::vocabulary::{Hook, Stage, Who};

pub(crate) struct Program {
    /// A bit for each hook that the rules use at all.
    pub(super) hooks_in_use: u16,
    /// For each hook, the statuses that have it, as bits in firing order.
    pub(super) hooked: [u64; Hook::ALL.len()],
    /// By firing order, then by hook.
    pub(super) hooks: Vec<[Box<[Op]>; Hook::ALL.len()]>,
    pub(crate) techniques: Vec<TechniqueCode>,
    pub(crate) ap_gain: Operand,
    pub(crate) judge: Vec<Operand>,
    pub(super) layout: Layout,
}

#[repr(align(128))]
pub(crate) struct TechniqueCode {
    /// The three stages, one after another.
    pub(crate) ops: Box<[Op]>,
    /// The cost, if the technique is always usable at a cost that never changes.
    pub(crate) flat_cost: Option<i32>,
    pub(crate) at_opponent: bool,
    stage_ends: [usize; 3],
    pub(super) school: SchoolId,
    pub(crate) cost: Operand,
    pub(crate) when: Option<Test>,
}

impl TechniqueCode {
    fn new(id: usize, technique: &Technique, assembler: &Assembler<'_>) -> TechniqueCode {
        let mut ops = Vec::new();
        let stage_ends = Stage::ALL.map(|stage| {
            assembler.block(
                &technique.stages[stage as usize],
                Cause::Technique(id, stage),
                &mut ops,
            );
            ops.len()
        });
        let cost = assembler.operand(&technique.cost, Cause::Game);
        let when = technique.when.as_ref().map(|when| assembler.folded(when, Cause::Game));
        let when = when
            .filter(|when| !when.constant().is_some_and(Number::is_true))
            .map(|when| assembler.test(when));
        let flat_cost = match (&cost, &when) {
            (Operand::Constant { rounded, .. }, None) => i32::try_from(*rounded.max(&0)).ok(),
            _ => None,
        };
        TechniqueCode {
            ops: ops.into(),
            flat_cost,
            at_opponent: technique.target == Who::Opponent,
            stage_ends,
            school: technique.school,
            cost,
            when,
        }
    }

    #[inline]
    pub(crate) fn stage(&self, stage: Stage) -> &[Op] {
        let start = (stage as usize).checked_sub(1).map_or(0, |before| self.stage_ends[before]);
        &self.ops[start..self.stage_ends[stage as usize]]
    }
}

impl Program {
    /// Without `stats`, the program serves any fighter.
    pub(crate) fn new(
        rules: &DuelRules,
        stats: Option<&[u8]>,
        preparation: Preparation,
    ) -> Program {
        let mut firing_order: Vec<usize> = (0..rules.statuses.len()).collect();
        firing_order.sort_by_key(|&status| Reverse(rules.statuses[status].priority));
        let layout = Layout::new(rules, &firing_order);
        let mut changing = [false; limits::STATS];
        for block in rules.blocks() {
            block.walk(&mut |statement| {
                if let Action::Assign(_, Field::Stat(stat), ..) = statement.action {
                    changing[stat] = true;
                }
            });
        }
        let fixed = |field| match field {
            Field::Stat(stat) if !changing[stat] => Some(i32::from(stats?[stat]).into()),
            Field::MaxLife => opening(&rules.max_life, stats?, None).ok().map(Number::from),
            _ => None,
        };
        let assembler = Assembler { layout: &layout, preparation, fixed: &fixed };
        let hook_code = |status: usize, hook: Hook| {
            let mut ops = Vec::new();
            assembler.block(
                &rules.statuses[status].hooks[hook as usize],
                Cause::Status(status, hook),
                &mut ops,
            );
            ops.into_boxed_slice()
        };
        let hooks: Vec<_> = firing_order
            .iter()
            .map(|&status| Hook::ALL.map(|hook| hook_code(status, hook)))
            .collect();
        let is_used = |hook: Hook| {
            u16::from(rules.statuses.iter().any(|status| !status.hooks[hook as usize].is_empty()))
                << hook as u16
        };
        let having = |hook: Hook| {
            hooks
                .iter()
                .enumerate()
                .map(|(rank, code)| u64::from(!code[hook as usize].is_empty()) << rank)
                .sum()
        };
        Program {
            hooks_in_use: Hook::ALL.into_iter().map(is_used).sum(),
            hooked: Hook::ALL.map(having),
            techniques: rules
                .techniques
                .iter()
                .enumerate()
                .map(|(id, technique)| TechniqueCode::new(id, technique, &assembler))
                .collect(),
            ap_gain: assembler.operand(&rules.ap_gain, Cause::Game),
            judge: rules.judge.iter().map(|key| assembler.operand(key, Cause::Game)).collect(),
            hooks,
            layout,
        }
    }

    /// Code from outside the rules: a test's `setup`.
    pub(crate) fn assemble(&self, block: &Block) -> Vec<Op> {
        let mut ops = Vec::new();
        Assembler { layout: &self.layout, preparation: Preparation::AsWritten, fixed: &|_| None }
            .block(block, Cause::Game, &mut ops);
        ops
    }

    /// A fighter's numbers before the battle.
    pub(crate) fn vitals<S: Shape>(
        &self,
        rules: &DuelRules,
        stats: &[u8],
    ) -> Result<Vitals<S>, Fault> {
        let mut vitals = Vitals { cells: S::array(0), held: 0 };
        let max_life = opening(&rules.max_life, stats, None)?;
        vitals.set(Cell::LIFE, max_life);
        vitals.set(Cell::MAX_LIFE, max_life);
        vitals.set(Cell::TURN, 1);
        for &(field, slot) in &self.layout.fields {
            let value = match field {
                Field::Stat(stat) => stats[stat].into(),
                Field::Stacks(status) => match &rules.statuses[status].initial {
                    Some(initial) => opening(initial, stats, rules.statuses[status].max_stacks)?,
                    None => continue,
                },
                _ => continue,
            };
            vitals.set(slot.cell, value);
            vitals.held |= if value > 0 { slot.bit } else { 0 };
        }
        Ok(vitals)
    }
}

/// `max_life` or an `initial`: rounded, raised to 0 and limited.
fn opening(expr: &Expr, stats: &[u8], ceiling: Option<i32>) -> Result<i32, Fault> {
    let value =
        evaluate_on_stats(expr, stats)?.round().clamp(0, ceiling.map_or(i64::MAX, i64::from));
    if value > limits::VALUE {
        Err(Fault::out_of_range(Some(&expr.span)))
    } else {
        Ok(value as i32)
    }
}
