//! Where each field that a rule can change is kept, and within what limits.

use super::state::{Cell, Extras};
use crate::ir::{
    Action, DuelRules, Field, Reading, SchoolId, Status, StatusId, Subject, Target, Technique,
    TechniqueId,
};
use crate::vocabulary::{Hook, Rounding, Variable, Who};

/// A field's cell and its limits.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) field: Field,
    pub(super) cell: Cell,
    /// For life, the cell that holds its ceiling in place of `high`.
    pub(super) ceiling: Option<Cell>,
    pub(super) low: i32,
    pub(super) high: i32,
    /// A status's bit in the held set; otherwise 0.
    pub(super) bit: u64,
    /// The statuses whose `gaining` hooks a rise fires, as such bits.
    pub(super) gain_watched_by: u64,
    /// Those, and for life the statuses with a `losing` hook.
    pub(super) watched_by: u64,
    /// For a status that `lasts`, where it is noted what it has been given in this turn.
    pub(super) given_now: Option<Cell>,
}

/// A status with `lasts`.
pub(super) struct Timed {
    pub(super) status: StatusId,
    pub(super) slot: Slot,
    /// What it was given in this turn, and in each earlier one whose stacks outlast this.
    pub(super) given: Vec<Cell>,
}

pub(super) struct Layout {
    pub(super) stats: usize,
    /// For each stat its highest value, unless a rule changes it.
    pub(super) stat_limits: Vec<Option<i32>>,
    turns: usize,
    /// Every field that a rule can change.
    pub(super) slots: Vec<Slot>,
    /// For each tag, its statuses in firing order.
    pub(super) tagged: Vec<Vec<Slot>>,
    /// By cell, the `gaining` hooks that a rise fires, as indices into the program's.
    pub(super) watchers: Vec<Vec<u16>>,
    pub(super) extras: Extras,
    /// In firing order.
    pub(super) timed: Vec<Timed>,
    /// For each technique, its school and a bit for each of its tags.
    families: Vec<(SchoolId, u64)>,
    pub(super) rounding: Rounding,
}

impl Layout {
    /// `firing_order` lists the statuses.
    pub(super) fn new(rules: &DuelRules, firing_order: &[usize]) -> Layout {
        let stats = rules.stats.len();
        let mut watchers = vec![Vec::new(); Cell::count(rules)];
        let mut gain_watched_by = vec![0; Cell::count(rules)];
        let gaining = firing_order.iter().enumerate().flat_map(|(rank, &status)| {
            rules.statuses[status].gaining.iter().map(move |(target, _)| (rank, *target))
        });
        for ((rank, target), index) in gaining.zip(0..) {
            for field in rules.fields_of(target) {
                let cell = Cell::of(field, stats).index();
                watchers[cell].push(index);
                gain_watched_by[cell] |= 1 << rank;
            }
        }
        let mut stat_limits: Vec<_> = rules.stats.iter().map(|stat| Some(stat.max)).collect();
        for block in rules.blocks() {
            block.walk(&mut |statement| {
                if let Action::Assign(_, Target::Field(Field::Stat(stat)), ..) = statement.action {
                    stat_limits[stat] = None;
                }
            });
        }
        let extras = Extras::of(rules);
        let losing = hooked(rules, firing_order, Hook::Losing);
        let slot = |field, low, high, bit| {
            let (cell, is_life) = (Cell::of(field, stats), field == Field::Life);
            let gain_watched_by = gain_watched_by[cell.index()];
            let watched_by = gain_watched_by | if is_life { losing } else { 0 };
            let ceiling = is_life.then_some(extras.life_limit);
            Slot {
                field,
                cell,
                ceiling,
                low,
                high,
                bit,
                gain_watched_by,
                watched_by,
                given_now: None,
            }
        };
        let mut slots =
            vec![slot(Field::Life, i32::MIN, i32::MAX, 0), slot(Field::Ap, i32::MIN, i32::MAX, 0)];
        slots.extend((0..stats).map(|stat| slot(Field::Stat(stat), 0, i32::MAX, 0)));
        let mut spare_cells = (0..).map(|index| extras.first_given.after(index));
        let mut timed = Vec::new();
        for (rank, &status) in firing_order.iter().enumerate() {
            let Status { max_stacks, lasts, .. } = rules.statuses[status];
            let mut slot =
                slot(Field::Stacks(status), 0, max_stacks.unwrap_or(i32::MAX), 1 << rank);
            if let Some(turns) = lasts {
                let given: Vec<Cell> = spare_cells.by_ref().take(turns - 1).collect();
                slot.given_now = given.first().copied();
                timed.push(Timed { status, slot, given });
            }
            slots.push(slot);
        }
        let tagged = |tag| {
            slots
                .iter()
                .filter(|slot| rules.covers(Target::Tag(tag), slot.field))
                .copied()
                .collect()
        };
        let tagged = (0..rules.tags.len()).map(tagged).collect();
        let family = |technique: &Technique| {
            (technique.school, technique.tags.iter().map(|tag| 1 << tag).sum())
        };
        Layout {
            stats,
            stat_limits,
            turns: rules.turns as usize,
            slots,
            tagged,
            watchers,
            extras,
            timed,
            families: rules.techniques.iter().map(family).collect(),
            rounding: rules.rounding,
        }
    }

    /// In firing order.
    pub(super) fn slots(&self, target: Target) -> impl Iterator<Item = Slot> {
        let (one, several) = match target {
            Target::Field(field) => (Some(self.slot(field)), &[][..]),
            Target::Tag(tag) => (None, &self.tagged[tag][..]),
        };
        one.into_iter().chain(several.iter().copied())
    }

    /// The bits of its statuses in the held set.
    pub(super) fn bits(&self, target: Target) -> u64 {
        self.slots(target).map(|slot| slot.bit).sum()
    }

    /// False when there is no technique, as in a hook's hit.
    pub(super) fn is(&self, technique: TechniqueId, subject: Subject) -> bool {
        self.families.get(technique).is_some_and(|&(school, tags)| match subject {
            Subject::Technique(wanted) => technique == wanted,
            Subject::School(wanted) => school == wanted,
            Subject::Tag(tag) => tags >> tag & 1 != 0,
        })
    }

    /// The cell that holds a number.
    pub(super) fn cell_of(&self, reading: Reading) -> Option<(Who, Cell)> {
        Some(match reading {
            Reading::Field(who, field) => (who, Cell::of(field, self.stats)),
            Reading::Variable(Variable::Turn) => (Who::Own, Cell::TURN),
            Reading::Variable(Variable::Dealt) => (Who::Own, Cell::DEALT),
            Reading::Variable(Variable::Uses) => (Who::Own, Cell::USES),
            Reading::Variable(Variable::LastUsed) => (Who::Own, Cell::LAST_USED),
            _ => return None,
        })
    }

    /// The cell that a reading turns on and its highest value, if it runs from 0 up to one.
    pub(super) fn range_of(&self, reading: Reading) -> Option<((Who, Cell), usize)> {
        let techniques = self.families.len();
        let highest = match reading {
            Reading::Using(_) => return Some(((Who::Own, Cell::TECHNIQUE), techniques)),
            Reading::Previous(who, _) => return Some(((who, self.extras.previous?), techniques)),
            Reading::Chosen(who, _) => return Some(((who, self.extras.chosen?), techniques)),
            Reading::Field(_, Field::Stat(stat)) => self.stat_limits[stat]? as usize,
            Reading::Field(_, field @ Field::Stacks(_)) => self.slot(field).high as usize,
            Reading::Variable(Variable::Turn | Variable::LastUsed) => self.turns,
            // `refresh` works once a turn.
            Reading::Variable(Variable::Uses) => 2 * self.turns,
            _ => return None,
        };
        Some((self.cell_of(reading)?, highest))
    }

    pub(super) fn slot(&self, field: Field) -> Slot {
        *self.slots.iter().find(|slot| slot.field == field).unwrap_or(&self.slots[0])
    }
}

/// The statuses that have the hook, as bits in firing order.
pub(super) fn hooked(rules: &DuelRules, firing_order: &[StatusId], hook: Hook) -> u64 {
    let has_it = |status: StatusId| !rules.statuses[status].hooks[hook as usize].is_empty();
    firing_order.iter().zip(0..).map(|(&status, rank)| u64::from(has_it(status)) << rank).sum()
}
