//! Where each field that a rule can change is kept, and within what limits.

use super::state::{Cell, Extras};
use crate::ir::{DuelRules, Field, SchoolId, StatusId, Subject, Target, Technique, TechniqueId};
use crate::vocabulary::{Hook, Rounding};

/// A field's cell and its limits.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) cell: Cell,
    /// For life, the cell that holds its ceiling in place of `high`.
    pub(super) ceiling: Option<Cell>,
    pub(super) low: i32,
    pub(super) high: i32,
    /// A status's bit in the held set; otherwise 0.
    pub(super) bit: u64,
    /// The statuses whose `gaining` hooks a rise fires, as such bits.
    pub(super) watched_by: u64,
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
    pub(super) turns: usize,
    /// Every field that a rule can change.
    pub(super) fields: Vec<(Field, Slot)>,
    /// For each tag, its statuses in firing order.
    pub(super) tagged: Vec<Vec<Slot>>,
    /// By cell, the `gaining` hooks that a rise fires, as indices into the program's.
    pub(super) watchers: Vec<Vec<u16>>,
    pub(super) extras: Extras,
    /// In firing order.
    pub(super) timed: Vec<Timed>,
    watches_losses: bool,
    /// For each technique, its school and a bit for each of its tags.
    families: Vec<(SchoolId, u64)>,
    pub(super) rounding: Rounding,
}

impl Layout {
    /// `firing_order` lists the statuses.
    pub(super) fn new(rules: &DuelRules, firing_order: &[usize]) -> Layout {
        let stats = rules.stats.len();
        let mut watchers = vec![Vec::new(); Cell::count(rules)];
        let mut watched_by = vec![0; Cell::count(rules)];
        let gaining = firing_order.iter().enumerate().flat_map(|(rank, &status)| {
            rules.statuses[status].gaining.iter().map(move |(target, _)| (rank, *target))
        });
        for ((rank, target), index) in gaining.zip(0..) {
            for field in rules.fields_of(target) {
                let cell = usize::from(Cell::of(field, stats).0);
                watchers[cell].push(index);
                watched_by[cell] |= 1 << rank;
            }
        }
        let extras = Extras::of(rules);
        let slot = |field, low, high, bit| {
            let ceiling = (field == Field::Life).then_some(extras.life_limit);
            let cell = Cell::of(field, stats);
            (
                field,
                Slot { cell, ceiling, low, high, bit, watched_by: watched_by[usize::from(cell.0)] },
            )
        };
        let mut fields =
            vec![slot(Field::Life, i32::MIN, i32::MAX, 0), slot(Field::Ap, i32::MIN, i32::MAX, 0)];
        fields.extend((0..stats).map(|stat| slot(Field::Stat(stat), 0, i32::MAX, 0)));
        fields.extend(firing_order.iter().enumerate().map(|(rank, &status)| {
            slot(
                Field::Stacks(status),
                0,
                rules.statuses[status].max_stacks.unwrap_or(i32::MAX),
                1 << rank,
            )
        }));
        let tagged = |tag| {
            fields
                .iter()
                .filter(|(field, _)| rules.covers(Target::Tag(tag), *field))
                .map(|(_, slot)| *slot)
                .collect()
        };
        let tagged = (0..rules.tags.len()).map(tagged).collect();
        let mut cells = (0..).map(|index| extras.first_given.after(index));
        let timed = |&(field, slot): &(Field, Slot)| {
            let Field::Stacks(status) = field else { return None };
            let given = cells.by_ref().take(rules.statuses[status].lasts? - 1).collect();
            Some(Timed { status, slot, given })
        };
        let timed = fields.iter().filter_map(timed).collect();
        let family = |technique: &Technique| {
            (technique.school, technique.tags.iter().map(|tag| 1 << tag).sum())
        };
        Layout {
            stats,
            turns: rules.turns as usize,
            fields,
            tagged,
            watchers,
            extras,
            timed,
            watches_losses: rules.has_hook(Hook::Losing),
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

    /// Where it is noted that the status in this slot has been given in this turn.
    pub(super) fn given_now(&self, slot: &Slot) -> Option<Cell> {
        self.timed.iter().find(|timed| timed.slot.cell == slot.cell)?.given.first().copied()
    }

    /// Whether a change to the field has to be noted, or may fire `losing`.
    pub(super) fn has_consequences(&self, field: Field) -> bool {
        field == Field::Life && self.watches_losses || self.given_now(&self.slot(field)).is_some()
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

    pub(super) fn techniques(&self) -> usize {
        self.families.len()
    }

    /// `None` for what is no status.
    pub(super) fn most_stacks(&self, field: Field) -> Option<usize> {
        matches!(field, Field::Stacks(_)).then(|| self.slot(field).high as usize)
    }

    pub(super) fn slot(&self, field: Field) -> Slot {
        self.fields.iter().find(|(known, _)| *known == field).unwrap_or(&self.fields[0]).1
    }

    pub(super) fn field(&self, slot: Slot) -> Field {
        self.fields.iter().find(|(_, known)| known.cell == slot.cell).unwrap_or(&self.fields[0]).0
    }
}
