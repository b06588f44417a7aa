//! A school or a cost written beside a technique, and the check of it against the rules.

use crate::character::Spread;
use crate::diagnostic::{Diagnostic, problem};
use crate::interpret::evaluate_on_stats;
use crate::ir::{DuelRules, SchoolId, TechniqueId};
use crate::source::{Folded, Span};

const COST_WORDS: [&str; 6] = ["消費行動力", "消費", "コスト", "行動力", "cost", "ap"];

#[derive(Clone, Default)]
pub(super) struct Particulars {
    pub(super) school: Option<(SchoolId, Span)>,
    pub(super) cost: Option<(i64, Span)>,
    /// Whether they are a number and nothing else, which could also be a count.
    pub(super) is_bare_number: bool,
}

impl Particulars {
    /// `None` unless the text is particulars and nothing else, as in `忍術`, `消費3` or `武術/3`.
    pub(super) fn read(text: &str, folded: &Folded, rules: &DuelRules) -> Option<Particulars> {
        let mut found = Particulars { is_bare_number: true, ..Particulars::default() };
        for word in text.split([' ', ',', '/', ':', '・']).filter(|word| !word.is_empty()) {
            let amount = COST_WORDS.iter().find_map(|label| word.strip_prefix(label));
            let school = rules.schools.iter().position(|school| school.about.is_called(word));
            found.is_bare_number &= amount.is_none() && school.is_none();
            match (school, amount.unwrap_or(word)) {
                (Some(school), _) => found.school = Some((school, folded.span_of(word))),
                (None, "") => {}
                (None, digits) if found.cost.is_none() => {
                    found.cost = Some((digits.parse::<u32>().ok()?.into(), folded.span_of(word)));
                }
                _ => return None,
            }
        }
        (!found.is_empty()).then_some(found)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.school.is_none() && self.cost.is_none()
    }

    pub(super) fn add(&mut self, more: Particulars) {
        if more.cost.is_some() {
            self.cost = more.cost;
            self.is_bare_number = more.is_bare_number;
        }
        self.school = more.school.or(self.school.take());
    }

    /// Whether the written cost is the rules', if there is one and the stats decide it.
    pub(super) fn has_right_cost(
        &self,
        technique: TechniqueId,
        stats: &Spread,
        rules: &DuelRules,
    ) -> Option<bool> {
        Some(self.cost.as_ref()?.0 == cost_of(technique, stats, rules)?)
    }

    /// A warning for each that the rules disagree with.
    pub(super) fn mismatches(
        &self,
        technique: TechniqueId,
        stats: &Spread,
        rules: &DuelRules,
    ) -> impl Iterator<Item = Diagnostic> {
        let name = &rules.techniques[technique].about.name;
        let real_school = rules.techniques[technique].school;
        let school = self.school.iter().filter(|(written, _)| *written != real_school);
        let school = school.filter_map(|(_, span)| {
            let real = &rules.schools.get(real_school)?.about.name;
            Some(problem!(
                Mismatch,
                span,
                "{name} is of the school {real}",
                "{name}の系統は{real}です"
            ))
        });
        let cost = self.cost.iter().filter_map(|(written, span)| {
            let real = cost_of(technique, stats, rules).filter(|real| real != written)?;
            Some(problem!(
                Mismatch,
                span,
                "{name} costs {real}, not {written}",
                "{name}の消費は{written}ではなく{real}です"
            ))
        });
        school.chain(cost).collect::<Vec<_>>().into_iter()
    }
}

fn cost_of(technique: TechniqueId, stats: &Spread, rules: &DuelRules) -> Option<i64> {
    Some(
        rules
            .rounding
            .apply(evaluate_on_stats(&rules.techniques[technique].cost, stats).ok()?)
            .max(0),
    )
}
