//! Colours by meaning.

use std::path::Path;

use serde::Serialize;

use super::position::Range;
use super::workspace::Workspace;
use crate::compile::{Meaning, Role};
use crate::source::Span;
use crate::syntax::{TokenKind, tokens};
use crate::vocabulary::{Builtin, Hook, Kind, Spelt, Stage, Word};

/// Named as the language server protocol names them.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Highlight {
    Keyword,
    Comment,
    String,
    Number,
    /// A technique, a grade or an art.
    Class,
    /// A status.
    EnumMember,
    /// A school or a tag.
    Type,
    /// A field or a stat.
    Property,
    Parameter,
    Variable,
    Function,
    /// A hook or a technique's block.
    Event,
}

impl Highlight {
    pub(crate) const ALL: [Highlight; 12] = {
        use Highlight::*;
        [
            Keyword, Comment, String, Number, Class, EnumMember, Type, Property, Parameter,
            Variable, Function, Event,
        ]
    };

    fn of_role(role: Role) -> Highlight {
        match role {
            Role::Declared(Kind::Technique | Kind::Passive | Kind::Grade | Kind::Art) => {
                Highlight::Class
            }
            Role::Declared(Kind::Status) => Highlight::EnumMember,
            Role::Declared(Kind::School | Kind::Tag) => Highlight::Type,
            Role::Declared(Kind::Stat) => Highlight::Property,
            Role::Declared(Kind::Game | Kind::Combat) => Highlight::Keyword,
            Role::Param => Highlight::Parameter,
            Role::Function => Highlight::Function,
            Role::Local => Highlight::Variable,
        }
    }

    pub(super) fn of_word(word: &Word) -> Highlight {
        let fields = Kind::ALL.into_iter().flat_map(Kind::fields).map(|(field, _)| field);
        match () {
            _ if word.is_among(Hook::entries().chain(Stage::entries())) => Highlight::Event,
            _ if word.is_among(Builtin::entries()) => Highlight::Function,
            _ if word.is_among(fields) => Highlight::Property,
            _ => Highlight::Keyword,
        }
    }
}

impl Workspace {
    /// In order, none across another or a line end, and each with whether it is a declaration.
    pub(crate) fn highlights(&self, path: &Path) -> Vec<(Range, Highlight, bool)> {
        let Some(view) = self.view(path) else { return Vec::new() };
        let index = view.project.index();
        let names: Vec<(&Span, Highlight, bool)> = index.occurrences[view.file]
            .iter()
            .filter_map(|found| {
                let highlight = match found.meaning {
                    Meaning::Name(id) => Highlight::of_role(index.definitions[id].role),
                    Meaning::Word(word) => Highlight::of_word(word),
                    Meaning::File(_) => return None,
                };
                Some((&found.span, highlight, found.is_declaration))
            })
            .collect();

        let all = tokens(&view.source().whole());
        let literals = all.iter().filter_map(|(kind, span)| match kind {
            TokenKind::Text => Some((span, Highlight::String)),
            TokenKind::Number => Some((span, Highlight::Number)),
            _ => None,
        });
        let mut found: Vec<_> = names
            .iter()
            .map(|&(span, highlight, declares)| (Range::of(span), highlight, declares))
            .collect();
        // A build or a description is coloured around the names inside it.
        for (span, highlight) in
            literals.chain(view.syntax().comments.iter().map(|span| (span, Highlight::Comment)))
        {
            let first = names.partition_point(|(name, ..)| name.range().start < span.range().start);
            let inside = names[first..]
                .iter()
                .map(|(name, ..)| name.range())
                .take_while(|name| name.end <= span.range().end);
            let mut start = span.range().start;
            for name in inside.chain(std::iter::once(span.range().end..0)) {
                found.push((Range::of(&span.source.span(start..name.start)), highlight, false));
                start = name.end;
            }
        }
        found.retain(|(range, ..)| range.start < range.end && range.start.line == range.end.line);
        found.sort_by_key(|&(range, ..)| range);
        found
    }
}
