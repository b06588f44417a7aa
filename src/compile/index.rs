//! Every name of a set of rules: where it is declared, and what each word in each file means.

use super::load::FileId;
use crate::lang::Lang;
use crate::number::Number;
use crate::source::Span;
use crate::vocabulary::{Kind, Word};

pub(crate) type DefinitionId = usize;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Declared(Kind),
    Param,
    Function,
    /// A `let`, or a fn's argument.
    Local,
}

pub(crate) struct Definition {
    pub(crate) role: Role,
    pub(crate) name: Span,
    pub(crate) alias: Option<Span>,
    /// False if it is removed, or its name was taken.
    pub(crate) is_in_force: bool,
    /// A param's, after every `amend`.
    pub(crate) value: Option<Number>,
    /// Its declaration, and each `amend` of it.
    pub(crate) parts: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Name(DefinitionId),
    Word(&'static Word),
    File(FileId),
}

pub(crate) struct Occurrence {
    pub(crate) span: Span,
    pub(crate) meaning: Meaning,
    pub(crate) is_declaration: bool,
}

/// What may be typed at the cursor.
pub(crate) enum Expected {
    Code(Vec<Meaning>),
    /// One of these words, or a whole declaration.
    Declaration(Vec<Meaning>),
    /// Inside the quotes of a `use`.
    File,
    /// Inside the quotes of a build.
    Build,
}

#[derive(Default)]
pub(crate) struct Index {
    pub(crate) definitions: Vec<Definition>,
    /// By file, in reading order.
    pub(crate) occurrences: Vec<Vec<Occurrence>>,
    /// Which game the rules are for, once they declare one.
    pub(crate) game: Option<Kind>,
    /// The text of each build in a test or a property.
    pub(crate) builds: Vec<Span>,
    /// The word or text that holds the cursor.
    pub(crate) expected: Option<(Span, Expected)>,
}

/// Where something is being typed, and in which spelling.
pub(crate) struct Cursor {
    pub(crate) place: Span,
    pub(crate) spelling: Lang,
}

impl Index {
    /// A cursor at the very end of a word is still on it.
    pub(crate) fn at(&self, file: FileId, offset: usize) -> Option<&Occurrence> {
        let occurrences = &self.occurrences[file];
        let after = occurrences.partition_point(|found| found.span.range().start <= offset);
        occurrences[..after].last().filter(|found| offset <= found.span.range().end)
    }

    pub(crate) fn uses_of(&self, definition: DefinitionId) -> impl Iterator<Item = &Occurrence> {
        let all = self.occurrences.iter().flatten();
        all.filter(move |found| matches!(found.meaning, Meaning::Name(id) if id == definition))
    }

    /// In the order of their declarations.
    pub(crate) fn in_force(&self, kind: Kind) -> impl Iterator<Item = DefinitionId> {
        let is_wanted = move |found: &Definition| {
            found.is_in_force && matches!(found.role, Role::Declared(own) if own.counts_as(kind))
        };
        (0..self.definitions.len()).filter(move |&id| is_wanted(&self.definitions[id]))
    }
}
