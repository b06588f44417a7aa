//! Every name of a set of rules: where it is declared, and what each word in each file means.

use std::collections::HashMap;

pub(crate) use super::slot::Role;
use super::walker::Walker;
use crate::compile::FileId;
use crate::source::Span;
use crate::vocabulary::{Kind, Word};

pub(super) type DefinitionId = usize;

pub(super) struct Definition {
    pub(super) role: Role,
    pub(super) name: Span,
    pub(super) alias: Option<Span>,
    /// The declaration that a param belongs to, unless it is a top-level one.
    pub(super) owner: Option<DefinitionId>,
    /// Its declaration, and each `amend` of it.
    pub(super) parts: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Name(DefinitionId),
    Word(&'static Word),
    File(FileId),
}

pub(super) struct Occurrence {
    pub(super) span: Span,
    pub(super) meaning: Meaning,
    pub(super) is_declaration: bool,
    /// The param or fn in whose value it stands.
    pub(super) within: Option<DefinitionId>,
}

/// A line of a file's outline.
pub(crate) struct Heading {
    pub(crate) title: Span,
    /// The keyword that it starts with.
    pub(crate) keyword: String,
    pub(crate) role: Option<Role>,
    pub(crate) whole: Span,
    pub(crate) members: Vec<Heading>,
}

/// The declaration that a token stands in.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    pub(super) owner: Option<DefinitionId>,
    pub(super) is_amendment: bool,
    /// The param or fn whose value is being written.
    pub(super) defining: Option<DefinitionId>,
    /// Each `let` or argument in scope: its key, its depth of braces and its definition.
    pub(super) locals: Vec<(String, usize, DefinitionId)>,
}

/// All that is known at the place where completion was asked for.
pub(super) struct Cursor {
    pub(super) walker: Walker,
    pub(super) surroundings: Surroundings,
    /// What `amend` and `remove` can name there.
    pub(super) declared: Vec<DefinitionId>,
}

#[derive(Default)]
pub(super) struct Index {
    pub(super) definitions: Vec<Definition>,
    /// The names in force, by the key of each spelling.
    pub(super) global: HashMap<String, DefinitionId>,
    pub(super) own_params: HashMap<(DefinitionId, String), DefinitionId>,
    /// By file, in reading order.
    pub(super) occurrences: Vec<Vec<Occurrence>>,
    pub(super) outlines: Vec<Vec<Heading>>,
    pub(super) cursor: Option<Cursor>,
}

impl Definition {
    pub(super) fn kind(&self) -> Option<Kind> {
        if let Role::Declared(kind) = self.role { Some(kind) } else { None }
    }
}

impl Index {
    /// A cursor at the very end of a word is still on it.
    pub(super) fn at(&self, file: FileId, offset: usize) -> Option<&Occurrence> {
        let occurrences = &self.occurrences[file];
        let after = occurrences.partition_point(|found| found.span.range().start <= offset);
        occurrences[..after].last().filter(|found| offset <= found.span.range().end)
    }

    pub(super) fn uses_of(&self, definition: DefinitionId) -> impl Iterator<Item = &Occurrence> {
        let all = self.occurrences.iter().flatten();
        all.filter(move |found| matches!(found.meaning, Meaning::Name(id) if id == definition))
    }

    pub(super) fn own_param(&self, around: &Surroundings, key: &str) -> Option<DefinitionId> {
        self.own_params.get(&(around.owner?, key.to_owned())).copied()
    }

    /// Which game the rules are for, once they declare one.
    pub(super) fn game(&self) -> Option<Kind> {
        let is_declared =
            |kind: &Kind| self.global.contains_key(crate::vocabulary::Spelt::word(*kind));
        [Kind::Game, Kind::Combat].into_iter().find(is_declared)
    }
}
