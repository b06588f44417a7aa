//! Stats and a list of techniques, and what the rules allow of them.

use crate::diagnostic::{Code, Diagnostic, problem};
use crate::interpret::evaluate_on_stats;
use crate::ir::{DuelRules, Expr, Subject, Technique, TechniqueId};
use crate::lang::{join, phrase};
use crate::limits;
use crate::number::Number;
use crate::source::Span;

/// A value for each stat; those past the rules' last are 0.
pub(crate) type Spread = [u8; limits::STATS];

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Build {
    pub(crate) stats: Spread,
    pub(crate) list: Vec<TechniqueId>,
}

impl Build {
    pub(crate) fn bare(stats: Spread) -> Build {
        Build { stats, list: Vec::new() }
    }

    pub(crate) fn spell_stats(&self, rules: &DuelRules) -> String {
        join(self.stats[..rules.stats.len()].iter().map(u8::to_string), "/")
    }

    /// With primary names, and always with the colon.
    pub(crate) fn spell(&self, rules: &DuelRules) -> String {
        let names = self.list.iter().map(|&technique| &rules.techniques[technique].about.name);
        format!("{}:{}", self.spell_stats(rules), join(names, ","))
    }

    pub(crate) fn slots_used(&self, rules: &DuelRules) -> usize {
        self.list.iter().map(|&technique| rules.size_of(technique)).sum()
    }

    pub(crate) fn has(&self, subject: Subject, rules: &DuelRules) -> bool {
        self.list.iter().any(|&technique| rules.is(technique, subject))
    }

    /// Whether one more copy would keep to `slots`, to `requires` and to each `max_copies`.
    pub(crate) fn has_room_for(
        &self,
        technique: TechniqueId,
        rules: &DuelRules,
        slots: usize,
    ) -> bool {
        let has_fewer = |subject, most: Option<usize>| {
            most.is_none_or(|most| {
                self.list.iter().filter(|&&held| rules.is(held, subject)).count() < most
            })
        };
        let Technique { school, max_copies, .. } = rules.techniques[technique];
        self.slots_used(rules) + rules.size_of(technique) <= slots
            && has_fewer(Subject::Technique(technique), max_copies)
            && has_fewer(
                Subject::School(school),
                rules.schools.get(school).and_then(|school| school.max_copies),
            )
            && may_learn(rules, &self.stats, technique).unwrap_or(false)
    }

    /// The techniques in order, less those that do not fit.
    pub(crate) fn fitted(
        stats: Spread,
        list: impl IntoIterator<Item = TechniqueId>,
        rules: &DuelRules,
        slots: usize,
    ) -> Build {
        let mut build = Build::bare(stats);
        for technique in list {
            if build.has_room_for(technique, rules, slots) {
                build.list.push(technique);
            }
        }
        build
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Character {
    /// The build's own spelling, if it was given no name.
    pub(crate) name: String,
    pub(crate) player: Option<String>,
    pub(crate) build: Build,
    /// Its owner's name for each copy in the list. It may be shorter than the list.
    pub(crate) own_names: Vec<Option<String>>,
    pub(crate) notes: String,
    /// Where it was written, from its first line to its last.
    pub(crate) span: Option<Span>,
}

impl Character {
    pub(crate) fn unnamed(build: Build, rules: &DuelRules) -> Character {
        Character {
            name: build.spell(rules),
            player: None,
            build,
            own_names: Vec::new(),
            notes: String::new(),
            span: None,
        }
    }

    /// With another build, in which each technique that stays keeps its own name.
    #[cfg(any(test, feature = "page"))]
    pub(crate) fn rebuilt(&self, build: Build) -> Character {
        let mut old = Vec::from_iter(self.build.list.iter().zip(self.own_names()));
        let own_name = |technique| {
            let place = old.iter().position(|&(held, _)| held == technique)?;
            old.remove(place).1.map(str::to_owned)
        };
        let own_names = build.list.iter().map(own_name).collect();
        Character { build, own_names, ..self.clone() }
    }

    /// `None` if it goes by its build.
    pub(crate) fn given_name(&self, rules: &DuelRules) -> Option<&str> {
        (self.name != self.build.spell(rules)).then_some(&self.name)
    }

    /// One for each copy in the list.
    pub(crate) fn own_names(&self) -> Vec<Option<&str>> {
        (0..self.build.list.len()).map(|copy| self.own_name(copy)).collect()
    }

    pub(crate) fn own_name(&self, copy: usize) -> Option<&str> {
        self.own_names.get(copy)?.as_deref()
    }
}

fn on_stats(expr: &Expr, rules: &DuelRules, stats: &Spread) -> Result<Number, Diagnostic> {
    evaluate_on_stats(expr, stats).map_err(|fault| {
        let build = Build::bare(*stats).spell(rules);
        fault.diagnostic(Code::RuleFailed).help(phrase!(
            "this happens for the stats of {build}",
            "能力値が {build} のときに起こります"
        ))
    })
}

/// Whether these stats meet a technique's `requires`.
pub(crate) fn may_learn(
    rules: &DuelRules,
    stats: &Spread,
    technique: TechniqueId,
) -> Result<bool, Diagnostic> {
    let requires = rules.techniques[technique].requires.as_ref();
    requires.map_or(Ok(true), |requires| on_stats(requires, rules, stats).map(Number::is_true))
}

/// How many slots a fighter with these stats has.
pub(crate) fn slots(rules: &DuelRules, stats: &Spread) -> Result<usize, Diagnostic> {
    let slots = rules.rounding.apply(on_stats(&rules.slots, rules, stats)?).max(0);
    let limit = limits::SLOTS;
    usize::try_from(slots).ok().filter(|&slots| slots <= limit).ok_or_else(|| {
        let build = Build::bare(*stats).spell(rules);
        problem!(
            Limit,
            &rules.slots.span,
            "this gives {build} {slots} slots, and the limit is {limit}",
            "この式では {build} の枠が{slots}になりますが、上限は{limit}です"
        )
        .help(phrase!(
            "bound it with `min(…, {limit})`",
            "「min(…, {limit})」で上限を付けてください"
        ))
    })
}
