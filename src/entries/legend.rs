//! The stats named in a row, as in `体/技/心`, which says in what order their numbers stand.

use super::draft::Draft;
use crate::ir::{DuelRules, StatId};
use crate::source::{Span, fold, key};

/// In a key, a comma or a tab would make it a table's header instead.
const BETWEEN_IN_A_KEY: &[char] = &[' ', '_', '/', '・'];
const BETWEEN_IN_A_REMARK: &[char] = &[' ', '_', '/', '・', ',', '-', ':', '→'];

/// Each stat, once.
pub(super) struct Legend(Vec<StatId>);

pub(super) struct Legends {
    /// Longest first.
    names: Vec<(String, StatId)>,
    stat_count: usize,
}

impl Legend {
    pub(super) fn is_the_usual_order(&self) -> bool {
        self.0.is_sorted()
    }
}

impl Legends {
    pub(super) fn new(rules: &DuelRules) -> Legends {
        let stats = rules.stats.iter().enumerate();
        let mut names: Vec<_> = stats
            .flat_map(|(id, stat)| stat.about.spellings().map(move |name| (key(name), id)))
            .collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Legends { names, stat_count: rules.stats.len() }
    }

    /// The legend that starts folded text, and what follows it.
    pub(super) fn starting<'t>(&self, text: &'t str) -> Option<(Legend, &'t str)> {
        self.read(text, BETWEEN_IN_A_KEY)
    }

    /// The first legend anywhere in folded text.
    pub(super) fn within(&self, text: &str) -> Option<Legend> {
        let mut starts = text.char_indices().map(|(at, _)| &text[at..]);
        starts.find_map(|rest| Some(self.read(rest, BETWEEN_IN_A_REMARK)?.0))
    }

    /// Gives each number of a one-line build to the stat that its key or heading names there.
    pub(super) fn arrange(&self, build: &mut Draft, heading: &Span) {
        let Some(Legend(order)) = self.within(&fold(&key(heading.text()))) else { return };
        for (value, stat) in build.stats.clone().into_iter().zip(order) {
            build.stats[stat] = value;
        }
    }

    fn read<'t>(&self, mut text: &'t str, between: &[char]) -> Option<(Legend, &'t str)> {
        let mut order = Vec::new();
        while order.len() < self.stat_count {
            if !order.is_empty() {
                text = text.trim_start_matches(between);
            }
            let mut unused = self.names.iter().filter(|(_, stat)| !order.contains(stat));
            let (stat, rest) =
                unused.find_map(|(name, stat)| Some((*stat, text.strip_prefix(name.as_str())?)))?;
            order.push(stat);
            text = rest;
        }
        (order.len() > 1).then_some((Legend(order), text))
    }
}
