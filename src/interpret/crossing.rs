//! Which statuses' hooks may read or change the fighter who does not hold them.
//!
//! When neither fighter holds one, a hook that fires for both at once needs no copy of the state.

use crate::ir::{Action, Block, DuelRules, Field, Reading, StatusId};
use crate::vocabulary::{Hook, Who};

/// The hooks that another hook's hit or assignment may set off.
const SET_OFF: [Hook; 5] =
    [Hook::Attacking, Hook::Attacked, Hook::Damaged, Hook::Gaining, Hook::Losing];

/// The statuses that may cross over while `hook` fires, as bits in firing order.
pub(super) fn crossing(rules: &DuelRules, firing_order: &[StatusId], hook: Hook) -> u64 {
    let blocks = |status: StatusId| {
        let all = rules.statuses[status].blocks();
        all.filter(move |(kind, _)| {
            *kind == hook
                || SET_OFF.contains(kind)
                || (hook, *kind) == (Hook::TurnEnd, Hook::Expire)
        })
    };
    let crosses = |&status: &StatusId| blocks(status).any(|(kind, block)| crosses(kind, block));
    let mut found: Vec<StatusId> = firing_order.iter().copied().filter(crosses).collect();
    // A status that may give one of them crosses over too.
    let mut next = 0;
    while let Some(&given) = found.get(next) {
        let gives_it = |status: &StatusId| {
            !found.contains(status) && blocks(*status).any(|(_, block)| gives(rules, block, given))
        };
        let givers: Vec<StatusId> = firing_order.iter().copied().filter(gives_it).collect();
        found.extend(givers);
        next += 1;
    }
    firing_order
        .iter()
        .zip(0..)
        .map(|(status, rank)| u64::from(found.contains(status)) << rank)
        .sum()
}

fn crosses(hook: Hook, block: &Block) -> bool {
    // These fire only for a hook's hit on its own holder, who is then both user and target, and
    // in which no other hit can begin.
    let is_in_hit = matches!(hook, Hook::Attacking | Hook::Attacked | Hook::Damaged);
    let is_other = |who: Who| who == Who::Opponent || who == Who::Target && !is_in_hit;
    let mut crosses = false;
    block.walk(&mut |statement| {
        crosses |= match &statement.action {
            Action::Assign(who, ..) => is_other(*who),
            Action::Deal(_, victim) => !is_in_hit && victim.is_none_or(is_other),
            Action::Perform(_) => true,
            _ => false,
        };
        let names_other = |reading: Reading| reading.fighters().any(is_other);
        crosses |= statement.action.formulas().into_iter().any(|expr| expr.reads(&names_other));
    });
    crosses
}

fn gives(rules: &DuelRules, block: &Block, status: StatusId) -> bool {
    let mut gives = false;
    block.walk(&mut |statement| {
        if let Action::Assign(_, target, ..) = statement.action {
            gives |= rules.covers(target, Field::Stacks(status));
        }
    });
    gives
}
