//! The smallest changes that a player can make to a build.

use crate::character::Build;
use crate::ir::{DuelRules, StatId, TechniqueId};

/// A place is in the list, from 0.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    Replace { place: usize, old: TechniqueId, new: TechniqueId },
    Add { place: usize, new: TechniqueId },
    Remove { place: usize, old: TechniqueId },
    Move { from: usize, to: usize, technique: TechniqueId },
    MovePoint { from: StatId, to: StatId },
}

impl Edit {
    /// Whether or not what it makes is legal, since a second edit may put that right.
    pub(super) fn all(build: &Build, rules: &DuelRules) -> Vec<Edit> {
        let (length, techniques) = (build.list.len(), 0..rules.techniques.len());
        let mut edits = Vec::new();
        for (place, &old) in build.list.iter().enumerate() {
            edits.push(Edit::Remove { place, old });
            edits.extend((0..length).map(|to| Edit::Move { from: place, to, technique: old }));
            edits.extend(techniques.clone().map(|new| Edit::Replace { place, old, new }));
        }
        for place in 0..=length {
            edits.extend(techniques.clone().map(|new| Edit::Add { place, new }));
        }
        let stats = || rules.stats.iter().zip(build.stats.map(i32::from)).enumerate();
        for (from, _) in stats().filter(|(_, (stat, value))| *value > stat.min) {
            let takers = stats().filter(|&(to, (stat, value))| to != from && value < stat.max);
            edits.extend(takers.map(|(to, _)| Edit::MovePoint { from, to }));
        }
        edits
    }

    pub(super) fn applied_to(self, build: &Build) -> Build {
        let Build { mut stats, mut list } = build.clone();
        match self {
            Edit::Replace { place, new, .. } => list[place] = new,
            Edit::Add { place, new } => list.insert(place, new),
            Edit::Remove { place, .. } => _ = list.remove(place),
            Edit::Move { from, to, technique } => {
                list.remove(from);
                list.insert(to, technique);
            }
            Edit::MovePoint { from, to } => {
                stats[from] -= 1;
                stats[to] += 1;
            }
        }
        Build { stats, list }
    }
}
