//! The rules of a one-on-one battle.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use super::{
    About, Block, Expr, Field, Function, Param, Reading, SchoolId, StatusId, Subject, TagId,
    Target, TechniqueId,
};
use crate::source::{Span, key};
use crate::vocabulary::{Hook, Rounding, Variable, Who};

#[derive(Debug, Serialize)]
pub(crate) struct DuelRules {
    pub(crate) points: i32,
    pub(crate) turns: i32,
    pub(crate) slots: Expr,
    pub(crate) max_life: Expr,
    pub(crate) ap_gain: Expr,
    pub(crate) judge: Vec<Expr>,
    /// Without it, whoever has more action points left activates first.
    pub(crate) order: Option<Vec<Expr>>,
    pub(crate) rounding: Rounding,
    pub(crate) start_life: Option<Expr>,
    pub(crate) life_limit: Option<Expr>,
    /// Each technique's own `max_copies` has taken this into account.
    pub(crate) max_copies: Option<usize>,
    pub(crate) tags: Vec<About>,
    pub(crate) stats: Vec<Stat>,
    pub(crate) schools: Vec<School>,
    pub(crate) techniques: Vec<Technique>,
    pub(crate) statuses: Vec<Status>,
    pub(crate) params: Vec<Param>,
    pub(crate) functions: Vec<Arc<Function>>,
    /// A bit for each technique that reads its copy's history. Those 64 apart share one.
    #[serde(skip)]
    pub(crate) remembering: u64,
    /// Whether any rule or check asks for a fighter's previous technique.
    #[serde(skip)]
    pub(crate) reads_previous: bool,
    #[serde(skip)]
    pub(crate) reads_chosen: bool,
    /// What `has` asks about in `initial`. A list's answers are a bit for each.
    #[serde(skip)]
    pub(crate) asked: Vec<Subject>,
    /// Where each marked block is.
    #[serde(skip)]
    pub(crate) marks: Vec<Span>,
    #[serde(skip)]
    pub(crate) technique_keys: HashMap<String, TechniqueId>,
}

impl DuelRules {
    pub(crate) fn reads_history(&self) -> bool {
        self.remembering != 0
    }

    pub(crate) fn technique_named(&self, name: &str) -> Option<TechniqueId> {
        self.technique_keys.get(&key(name)).copied()
    }

    /// How many slots one copy takes up.
    pub(crate) fn size_of(&self, technique: TechniqueId) -> usize {
        let Technique { slots, school, .. } = self.techniques[technique];
        // In rules with errors, a technique may have no school.
        slots.or(self.schools.get(school).map(|school| school.slots)).unwrap_or(1)
    }

    /// Whether holding it may change how a battle begins.
    pub(crate) fn matters_unused(&self, technique: TechniqueId) -> bool {
        self.techniques[technique].passive.is_some() || self.answers(technique) != 0
    }

    pub(crate) fn passives(&self) -> impl Iterator<Item = TechniqueId> {
        (0..self.techniques.len()).filter(|&id| self.techniques[id].passive.is_some())
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = &Block> {
        let stages = self.techniques.iter().flat_map(|technique| &technique.stages);
        stages.chain(self.statuses.iter().flat_map(Status::blocks).map(|(_, block)| block))
    }

    pub(crate) fn is(&self, technique: TechniqueId, subject: Subject) -> bool {
        match subject {
            Subject::Technique(wanted) => technique == wanted,
            Subject::School(school) => self.techniques[technique].school == school,
            Subject::Tag(tag) => self.techniques[technique].tags.contains(&tag),
        }
    }

    pub(crate) fn about(&self, subject: Subject) -> &About {
        match subject {
            Subject::Technique(technique) => &self.techniques[technique].about,
            Subject::School(school) => &self.schools[school].about,
            Subject::Tag(tag) => &self.tags[tag],
        }
    }

    /// What `has` answers for a list that holds this technique.
    pub(crate) fn answers(&self, technique: TechniqueId) -> u8 {
        let asked = self.asked.iter().enumerate();
        asked.map(|(bit, &subject)| u8::from(self.is(technique, subject)) << bit).sum()
    }

    pub(crate) fn firing_order(&self) -> Vec<StatusId> {
        let mut order: Vec<StatusId> = (0..self.statuses.len()).collect();
        order.sort_by_key(|&status| std::cmp::Reverse(self.statuses[status].priority));
        order
    }

    /// Whether the field is the target, or a status that has it as a tag.
    pub(crate) fn covers(&self, target: Target, field: Field) -> bool {
        match (target, field) {
            (Target::Tag(tag), Field::Stacks(status)) => self.statuses[status].tags.contains(&tag),
            _ => target == Target::Field(field),
        }
    }

    /// For a tag, its statuses in the order that they are declared.
    pub(crate) fn fields_of(&self, target: Target) -> Vec<Field> {
        match target {
            Target::Field(field) => vec![field],
            Target::Tag(_) => (0..self.statuses.len())
                .map(Field::Stacks)
                .filter(|&field| self.covers(target, field))
                .collect(),
        }
    }

    pub(crate) fn is_hidden(&self, field: Field) -> bool {
        matches!(field, Field::Stacks(status) if self.statuses[status].is_hidden)
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Stat {
    pub(crate) about: About,
    pub(crate) min: i32,
    pub(crate) max: i32,
}

#[derive(Debug, Serialize)]
pub(crate) struct School {
    pub(crate) about: About,
    pub(crate) slots: usize,
    pub(crate) max_copies: Option<usize>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Technique {
    pub(crate) about: About,
    pub(crate) school: SchoolId,
    /// In place of its school's.
    pub(crate) slots: Option<usize>,
    /// If it is declared as a `passive`, the status that has its hooks.
    pub(crate) passive: Option<StatusId>,
    /// `Own` or `Opponent`.
    pub(crate) target: Who,
    pub(crate) cost: Expr,
    pub(crate) when: Option<Expr>,
    pub(crate) max_copies: Option<usize>,
    pub(crate) requires: Option<Expr>,
    pub(crate) tags: Vec<TagId>,
    /// By stage.
    pub(crate) stages: [Block; 3],
}

impl Technique {
    /// Whether it reads `uses` or `last_used`.
    pub(crate) fn reads_history(&self) -> bool {
        let is_history = |it| matches!(it, Reading::Variable(Variable::Uses | Variable::LastUsed));
        let mut formulas = Vec::from_iter(self.when.iter().chain([&self.cost]));
        for stage in &self.stages {
            stage.walk(&mut |statement| formulas.extend(statement.action.formulas()));
        }
        formulas.into_iter().any(|formula| formula.reads(&is_history))
    }

    /// Whether it is never to be used, and works as a `passive` or through `has`.
    pub(crate) fn is_passive(&self) -> bool {
        self.when.as_ref().and_then(Expr::constant).is_some_and(|when| !when.is_true())
    }
}

/// What a status was declared as.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum StatusKind {
    Status,
    /// It starts with a stack for each copy of this technique.
    Passive(TechniqueId),
    /// The hooks of `game`. Everyone holds one stack, and no rule can name it.
    Game,
}

#[derive(Debug, Serialize)]
pub(crate) struct Status {
    pub(crate) about: About,
    pub(crate) kind: StatusKind,
    pub(crate) lasts: Option<usize>,
    pub(crate) initial: Option<Expr>,
    pub(crate) max_stacks: Option<i32>,
    pub(crate) priority: i64,
    pub(crate) tags: Vec<TagId>,
    pub(crate) is_hidden: bool,
    /// By [`Hook`]. That for `gaining` is empty, since there may be several.
    pub(crate) hooks: [Block; Hook::ALL.len()],
    /// In the order written.
    pub(crate) gaining: Vec<(Target, Block)>,
}

impl Status {
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Hook, &Block)> {
        let gaining = self.gaining.iter().map(|(_, block)| (Hook::Gaining, block));
        Hook::ALL.into_iter().zip(&self.hooks).chain(gaining)
    }
}
