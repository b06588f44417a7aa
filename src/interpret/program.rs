//! The rules prepared for one fighter.

use super::crossing::crossing;
use super::effect::Cause;
use super::layout::{Layout, Timed};
use super::op::{Assembler, Op, Preparation};
use super::operand::{Operand, Test};
use super::play::Predecided;
use super::state::{Cell, Shape, Vitals};
use super::{Fault, evaluate_with};
use crate::ir::{
    Action, Block, DuelRules, Expr, Field, Reading, Status, StatusKind, Target, Technique,
    TechniqueId,
};
use crate::limits;
use crate::number::Number;
use crate::vocabulary::{Hook, Stage, Who};

pub(crate) struct Program {
    /// A bit for each hook that the rules use at all. That for `activated` also stands for
    /// `previous` and `refresh`, which act at the same moment, and that for `expire` for `lasts`.
    pub(super) hooks_in_use: u16,
    /// For each hook, the statuses that have it, as bits in firing order.
    pub(super) hooked: [u64; Hook::ALL.len()],
    /// For each hook, the statuses that may reach the other fighter while it fires.
    pub(super) crossing: [u64; Hook::ALL.len()],
    /// By hook, then by firing order.
    pub(super) hooks: [Vec<Box<[Op]>>; Hook::ALL.len()],
    /// Each `gaining` hook and its status's bit, in the order that they fire.
    pub(super) gaining: Vec<(u64, Box<[Op]>)>,
    pub(crate) techniques: Vec<TechniqueCode>,
    pub(crate) order: Option<Vec<Operand>>,
    pub(crate) ap_gain: Operand,
    pub(crate) judge: Vec<Operand>,
    pub(super) layout: Layout,
}

#[repr(align(64))]
pub(crate) struct TechniqueCode {
    /// The three stages, one after another.
    pub(crate) ops: Box<[Op]>,
    pub(crate) predecided: Predecided,
    /// The cost, if it never changes and `when` cannot fail: with fewer action points, the
    /// technique need not be looked at.
    pub(crate) fixed_cost: Option<i32>,
    /// Whether its `when` is never true.
    pub(crate) is_never_used: bool,
    pub(crate) at_opponent: bool,
    stage_ends: [usize; 3],
    pub(crate) cost: Operand,
    pub(crate) when: Option<Test>,
}

impl TechniqueCode {
    fn new(id: usize, technique: &Technique, assembler: &Assembler<'_>) -> TechniqueCode {
        let mut ops = Vec::new();
        let mut predecided = Predecided::default();
        let stage_ends = Stage::ALL.map(|stage| {
            let block = &technique.stages[stage as usize];
            assembler.stage(block, Cause::Technique(id, stage), &mut ops, &mut predecided);
            ops.len()
        });
        let cost = assembler.operand(&technique.cost, Cause::Game);
        let when = technique.when.as_ref().map(|when| assembler.folded(when, Cause::Game));
        let is_never_used = when.as_ref().and_then(Expr::constant) == Some(false.into());
        let when = when
            .filter(|when| !when.constant().is_some_and(Number::is_true))
            .map(|when| assembler.test(when));
        let fixed_cost = match &cost {
            Operand::Constant { rounded, .. } if !when.as_ref().is_some_and(Test::can_fail) => {
                Some(rounded.offset.max(0))
            }
            _ => None,
        };
        TechniqueCode {
            ops: ops.into(),
            predecided,
            fixed_cost,
            is_never_used,
            at_opponent: technique.target == Who::Opponent,
            stage_ends,
            cost,
            when,
        }
    }

    /// The cost, if the technique is always usable at a cost that never changes.
    pub(crate) fn flat_cost(&self) -> Option<i32> {
        self.fixed_cost.filter(|_| self.when.is_none())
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
        let firing_order = rules.firing_order();
        let layout = Layout::new(rules, &firing_order);
        let mut changing = [false; limits::STATS];
        let mut has_aftermath = rules.reads_previous;
        for block in rules.blocks() {
            block.walk(&mut |statement| match statement.action {
                Action::Assign(_, Target::Field(Field::Stat(stat)), ..) => changing[stat] = true,
                Action::Refresh => has_aftermath = true,
                _ => {}
            });
        }
        let fixed = |field| match field {
            Field::Stat(stat) if !changing[stat] => Some(i32::from(stats?[stat]).into()),
            Field::MaxLife => Newcomer { rules, stats: stats?, list: &[] }
                .opening(&rules.max_life, None)
                .ok()
                .map(Number::from),
            _ => None,
        };
        let assembler = Assembler { layout: &layout, preparation, fixed: &fixed };
        let hook_code = |status: usize, hook: Hook, block: &Block| {
            let mut ops = Vec::new();
            assembler.block(block, Cause::Status(status, hook), &mut ops);
            ops.into_boxed_slice()
        };
        let hooks = Hook::ALL.map(|hook| {
            let block = |status: usize| &rules.statuses[status].hooks[hook as usize];
            firing_order.iter().map(|&status| hook_code(status, hook, block(status))).collect()
        });
        let gaining = firing_order.iter().enumerate().flat_map(|(rank, &status)| {
            let blocks = rules.statuses[status].gaining.iter();
            blocks.map(move |(_, block)| (1 << rank, hook_code(status, Hook::Gaining, block)))
        });
        let keys =
            |keys: &Vec<Expr>| keys.iter().map(|key| assembler.operand(key, Cause::Game)).collect();
        // From the rules and not the folded code, so that they are the same for every fighter.
        let hooked: [u64; _] = Hook::ALL.map(|hook| {
            let has_hook = |status: usize| !rules.statuses[status].hooks[hook as usize].is_empty();
            firing_order
                .iter()
                .enumerate()
                .map(|(rank, &status)| u64::from(has_hook(status)) << rank)
                .sum()
        });
        let is_used = |hook: Hook| u16::from(hooked[hook as usize] != 0) << hook as u16;
        Program {
            hooks_in_use: Hook::ALL.into_iter().map(is_used).sum::<u16>()
                | u16::from(has_aftermath) << Hook::Activated as u16
                | u16::from(!layout.timed.is_empty()) << Hook::Expire as u16,
            gaining: gaining.collect(),
            order: rules.order.as_ref().map(keys),
            hooked,
            crossing: Hook::ALL.map(|hook| match hooked[hook as usize] {
                0 if hook != Hook::TurnEnd || layout.timed.is_empty() => 0,
                _ => crossing(rules, &firing_order, hook),
            }),
            techniques: rules
                .techniques
                .iter()
                .enumerate()
                .map(|(id, technique)| TechniqueCode::new(id, technique, &assembler))
                .collect(),
            ap_gain: assembler.operand(&rules.ap_gain, Cause::Game),
            judge: keys(&rules.judge),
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
        list: &[TechniqueId],
    ) -> Result<Vitals<S>, Fault> {
        let newcomer = Newcomer { rules, stats, list };
        let mut vitals = Vitals { cells: S::array(0), held: 0 };
        let max_life = newcomer.opening(&rules.max_life, None)?;
        let limit = rules.life_limit.as_ref().map(|limit| newcomer.opening(limit, None));
        let limit = limit.transpose()?.unwrap_or(0).max(max_life);
        let start_life = rules.start_life.as_ref().map(|life| newcomer.opening(life, Some(limit)));
        vitals.set(self.layout.extras.life_limit, limit);
        vitals.set(Cell::LIFE, start_life.unwrap_or(Ok(max_life))?);
        vitals.set(Cell::MAX_LIFE, max_life);
        vitals.set(Cell::TURN, 1);
        for &(field, slot) in &self.layout.fields {
            let value = match field {
                Field::Stat(stat) => stats[stat].into(),
                Field::Stacks(status) => newcomer.stacks(&rules.statuses[status])?,
                _ => continue,
            };
            vitals.set(slot.cell, value);
            vitals.held |= if value > 0 { slot.bit } else { 0 };
        }
        for Timed { slot, given, .. } in &self.layout.timed {
            given.first().into_iter().for_each(|&now| vitals.set(now, vitals.get(slot.cell)));
        }
        Ok(vitals)
    }
}

/// All that is known of a fighter before the battle.
struct Newcomer<'a> {
    rules: &'a DuelRules,
    stats: &'a [u8],
    list: &'a [TechniqueId],
}

impl Newcomer<'_> {
    fn stacks(&self, status: &Status) -> Result<i32, Fault> {
        match status.kind {
            StatusKind::Status => status
                .initial
                .as_ref()
                .map_or(Ok(0), |initial| self.opening(initial, status.max_stacks)),
            StatusKind::Passive(id) => {
                Ok(self.list.iter().filter(|&&held| held == id).count() as i32)
            }
            StatusKind::Game => Ok(1),
        }
    }

    /// A figure for life, or an `initial`: rounded, raised to 0 and limited.
    fn opening(&self, expr: &Expr, ceiling: Option<i32>) -> Result<i32, Fault> {
        let exact = evaluate_with(expr, &|reading| match reading {
            Reading::Field(_, Field::Stat(stat)) => Some(i32::from(self.stats[stat]).into()),
            Reading::Has(_, subject) => {
                Some(self.list.iter().any(|&held| self.rules.is(held, subject)).into())
            }
            _ => None,
        })?;
        let value = self.rules.rounding.apply(exact).clamp(0, ceiling.map_or(i64::MAX, i64::from));
        if value > limits::VALUE {
            Err(Fault::out_of_range(Some(&expr.span)))
        } else {
            Ok(value as i32)
        }
    }
}
