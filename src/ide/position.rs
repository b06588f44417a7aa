//! Places as editors count them: lines from 0, and columns in UTF-16 units.

use serde::{Deserialize, Serialize};

use crate::compile::Origin;
use crate::source::{Source, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Range {
    pub(crate) start: Position,
    pub(crate) end: Position,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Location {
    pub(crate) origin: Origin,
    pub(crate) range: Range,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Edit {
    pub(crate) range: Range,
    pub(crate) new_text: String,
}

impl Position {
    pub(super) fn of(source: &Source, offset: usize) -> Position {
        let (line, character) = source.editor_position(offset);
        Position { line, character }
    }

    pub(super) fn offset(self, source: &Source) -> usize {
        source.editor_offset(self.line, self.character)
    }
}

impl Range {
    pub(super) fn of(span: &Span) -> Range {
        let [start, end] =
            [span.range().start, span.range().end].map(|offset| Position::of(&span.source, offset));
        Range { start, end }
    }

    pub(crate) fn touches(self, other: Range) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

impl Edit {
    pub(super) fn of(span: &Span, new_text: impl Into<String>) -> Edit {
        Edit { range: Range::of(span), new_text: new_text.into() }
    }
}

/// The editor's own text with one edit made. A column past the end of its line is that end.
pub(crate) fn edited(text: &str, range: Range, new_text: &str) -> String {
    let offset = |position: Position| {
        let ends =
            text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let mut starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1));
        let start = starts.nth(position.line).unwrap_or(text.len());
        let line = text[start..].split(['\n', '\r']).next().unwrap_or_default();
        start + crate::source::utf16_offset(line, position.character)
    };
    let start = offset(range.start);
    [&text[..start], new_text, &text[offset(range.end).max(start)..]].concat()
}
