//! Where each field that a rule can change is kept, and within what limits.

use super::state::Cell;
use crate::ir::{DuelRules, Field, Target};
use crate::vocabulary::Rounding;

/// A field's cell and its limits. Life's ceiling is in another cell.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) cell: Cell,
    pub(super) low: i32,
    pub(super) high: i32,
    /// A status's bit in the held set; otherwise 0.
    pub(super) bit: u64,
}

pub(super) struct Layout {
    pub(super) stats: usize,
    /// Every field that a rule can change.
    pub(super) fields: Vec<(Field, Slot)>,
    /// For each tag, its statuses in firing order.
    tagged: Vec<Vec<Slot>>,
    /// By cell, the `gaining` hooks that a rise fires, as indices into the program's.
    pub(super) watchers: Vec<Vec<u16>>,
    pub(super) previous: Option<Cell>,
    pub(super) rounding: Rounding,
}

impl Layout {
    /// `firing_order` lists the statuses.
    pub(super) fn new(rules: &DuelRules, firing_order: &[usize]) -> Layout {
        let stats = rules.stats.len();
        let slot =
            |field, low, high, bit| (field, Slot { cell: Cell::of(field, stats), low, high, bit });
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
        let mut watchers = vec![Vec::new(); Cell::count(rules)];
        let gaining = firing_order.iter().flat_map(|&status| &rules.statuses[status].gaining);
        for ((target, _), index) in gaining.zip(0..) {
            rules
                .fields_of(*target)
                .into_iter()
                .for_each(|field| watchers[usize::from(Cell::of(field, stats).0)].push(index));
        }
        Layout {
            stats,
            fields,
            tagged,
            watchers,
            previous: Cell::of_previous(rules),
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

    pub(super) fn is_watched(&self, slot: Slot) -> bool {
        !self.watchers[usize::from(slot.cell.0)].is_empty()
    }

    pub(super) fn slot(&self, field: Field) -> Slot {
        self.fields.iter().find(|(known, _)| *known == field).unwrap_or(&self.fields[0]).1
    }

    pub(super) fn field(&self, slot: Slot) -> Field {
        self.fields.iter().find(|(_, known)| known.cell == slot.cell).unwrap_or(&self.fields[0]).0
    }
}
