//! The rules prepared for one fighter.

use super::assemble::{Assembler, Preparation};
use super::crossing::crossing;
use super::effect::Cause;
use super::fighters::Vitals;
use super::gate::Gate;
use super::layout::{Layout, hooked};
use super::op::Code;
use super::operand::Operand;
use super::state::{Cell, Shape};
use super::technique::TechniqueCode;
use super::{Fault, evaluate_with};
use crate::ir::{Action, Block, DuelRules, Expr, Field, Reading, Status, StatusKind, TechniqueId};
use crate::limits;
use crate::number::Number;
use crate::vocabulary::{Hook, Variable};

/// Every stat spread has its own, and few battles last longer.
const MOST_GAINS: i32 = 32;

pub(crate) struct Program {
    /// A bit for each hook that the rules use at all. That for `activated` also stands for
    /// `previous` and `refresh`, which act at the same moment, and that for `expire` for `lasts`.
    pub(super) hooks_in_use: u16,
    /// For each hook, the statuses that have it, as bits in firing order.
    pub(super) hooked: [u64; Hook::ALL.len()],
    /// For each hook, the statuses that may reach the other fighter while it fires.
    pub(super) crossing: [u64; Hook::ALL.len()],
    /// By hook, then by firing order.
    pub(super) hooks: [Box<[Code]>; Hook::ALL.len()],
    /// Each `gaining` hook and its status's bit, in the order that they fire.
    pub(super) gaining: Vec<(u64, Code)>,
    pub(crate) techniques: Vec<TechniqueCode>,
    /// By technique.
    pub(crate) gates: Box<[Gate]>,
    pub(crate) order: Option<Vec<Operand>>,
    pub(crate) ap_gain: Operand,
    /// By turn, what that comes to, for as long as it turns on nothing else.
    pub(crate) gains: Box<[i64]>,
    pub(crate) judge: Vec<Operand>,
    pub(super) layout: Layout,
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
        let mut has_aftermath = rules.reads_previous;
        for block in rules.blocks() {
            block.walk(&mut |statement| {
                has_aftermath |= matches!(statement.action, Action::Refresh)
            });
        }
        let fixed = |field| match field {
            Field::Stat(stat) if layout.stat_limits[stat].is_some() => {
                Some(i32::from(stats?[stat]).into())
            }
            Field::MaxLife => Newcomer { rules, stats: stats?, list: &[] }
                .opening(&rules.max_life, None)
                .ok()
                .map(Number::from),
            _ => None,
        };
        let assembler = Assembler { layout: &layout, preparation, fixed: &fixed };
        let hook_code = |status: usize, hook: Hook, block: &Block| {
            assembler.whole(block, Cause::Status(status, hook)).into_boxed_slice()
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
        let hooked = Hook::ALL.map(|hook| hooked(rules, &firing_order, hook));
        let prepared = |(id, technique)| TechniqueCode::new(id, technique, &assembler);
        let techniques: Vec<_> = rules.techniques.iter().enumerate().map(prepared).collect();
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
            gates: techniques.iter().map(|code| code.gate.clone()).collect(),
            techniques,
            ap_gain: assembler.operand(&rules.ap_gain, Cause::Game),
            gains: gains(rules, &assembler),
            judge: keys(&rules.judge),
            hooks,
            layout,
        }
    }

    /// Code from outside the rules: a test's `setup`.
    pub(crate) fn assemble(&self, block: &Block) -> Code {
        Assembler { layout: &self.layout, preparation: Preparation::AsWritten, fixed: &|_| None }
            .whole(block, Cause::Game)
            .into()
    }

    /// A fighter's numbers before the battle.
    pub(crate) fn vitals<S: Shape>(
        &self,
        rules: &DuelRules,
        stats: &[u8],
        list: &[TechniqueId],
    ) -> Result<Vitals<S>, Fault> {
        debug_assert!(
            rules.stats.iter().zip(stats).all(|(stat, &value)| i32::from(value) <= stat.max)
        );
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
        for slot in &self.layout.slots {
            let value = match slot.field {
                Field::Stat(stat) => stats[stat].into(),
                Field::Stacks(status) => newcomer.stacks(&rules.statuses[status])?,
                _ => continue,
            };
            vitals.set(slot.cell, value);
            vitals.held |= if value > 0 { slot.bit } else { 0 };
            slot.given_now.into_iter().for_each(|given| vitals.set(given, value));
        }
        Ok(vitals)
    }
}

fn gains(rules: &DuelRules, assembler: &Assembler<'_>) -> Box<[i64]> {
    let formula = assembler.folded(&rules.ap_gain, Cause::Game);
    let gain = |turn: i32| {
        let read = |reading| (reading == Reading::Variable(Variable::Turn)).then_some(turn.into());
        evaluate_with(&formula, &read).ok().map(|gain| rules.rounding.apply(gain))
    };
    (1..=rules.turns.min(MOST_GAINS)).map_while(gain).collect()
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
