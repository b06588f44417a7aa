//! One post's builds and labels in the order written, before it is known whose each label is.

use super::list_style::ListStyle;
use crate::diagnostic::{Diagnostic, problem};
use crate::entries::draft::Draft;
use crate::entries::marker::Key;
use crate::lang::phrase;
use crate::source::{Span, excerpt};

/// What parts two things, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    SameLine,
    NextLine,
    Remark,
    BlankLine,
    BlankLineAndRemark,
}

impl Gap {
    pub(super) fn and(self, more: Gap) -> Gap {
        match (self.min(more), self.max(more)) {
            (Gap::Remark, Gap::BlankLine) => Gap::BlankLineAndRemark,
            (_, wider) => wider,
        }
    }
}

/// A name, a player or notes, which may stand before their build or after it.
pub(super) struct Label {
    pub(super) key: Key,
    pub(super) marker: Span,
    /// One, but for notes, which have one a line.
    pub(super) values: Vec<Span>,
    /// From its marker to the end of its last value.
    pub(super) span: Span,
    pub(super) gap_before: Gap,
}

/// The stats and the list of one character.
pub(super) struct Body {
    pub(super) draft: Draft,
    /// Where each key was given.
    pub(super) given: Vec<(Key, Span)>,
    /// Those that stand between its own fields.
    pub(super) labels: Vec<Label>,
    /// A heading directly above it, which names it if nothing else does.
    pub(super) title: Option<Span>,
    pub(super) gap_before: Gap,
    pub(super) is_one_line: bool,
    pub(super) list_style: ListStyle,
    /// The error to give the one before, if this began by repeating a key and comes to nothing.
    pub(super) repeat: Option<Diagnostic>,
}

impl Body {
    pub(super) fn new(draft: Draft, gap_before: Gap) -> Body {
        Body {
            draft,
            given: Vec::new(),
            labels: Vec::new(),
            title: None,
            gap_before,
            is_one_line: false,
            list_style: ListStyle::default(),
            repeat: None,
        }
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.given.iter().any(|(given, _)| *given == key)
            || self.labels.iter().any(|label| label.key == key)
            || key == Key::Name && self.draft.name.is_some()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.draft.has_all_stats() && self.has(Key::Techniques)
    }

    /// The earlier marker that this one repeats. `術1` and `術2` do not repeat each other.
    pub(super) fn repeated_by(&self, key: Key, marker: &Span) -> Option<&Span> {
        let number = |marker: &Span| marker.text().replace(|c: char| !c.is_numeric(), "");
        let own = number(marker);
        let mut earlier =
            self.given.iter().filter(|(given, _)| *given == key).map(|(_, span)| span);
        earlier.find(|span| key != Key::Techniques || own.is_empty() || number(span) == own)
    }
}

/// The labels since the last body, and the body after them. Only a post's last has none.
#[derive(Default)]
pub(super) struct Section {
    pub(super) labels: Vec<Label>,
    pub(super) body: Option<Body>,
}

pub(super) fn given_twice(marker: &Span, first: &Span) -> Diagnostic {
    let name = excerpt(marker.text().trim_matches(|c: char| !c.is_alphanumeric()));
    problem!(Duplicate, marker, "{name} is given twice", "{name}が二度書かれています")
        .note(first, phrase!("it is first given here", "最初の記述はここです"))
}
