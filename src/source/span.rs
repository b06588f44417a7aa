//! Decoded text, and stretches of it.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8};

use super::encoding::{SavedAs, guess};
use super::words::{fold_char, utf16_offset};

pub(super) const SEPARATORS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// Decoded text with `\n` line ends, under the name that messages call it by.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) saved_as: SavedAs,
    line_starts: OnceLock<Vec<usize>>,
    /// The lines, from 1, that end in a separator which an editor shows as part of the line.
    soft_ends: Vec<usize>,
    /// For a worksheet, the row that each line is in. Its places go by rows.
    rows: Vec<usize>,
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, text: &str) -> Arc<Source> {
        Arc::new(Source::saved(name.into(), text, SavedAs::of(text, UTF_8, false)))
    }

    pub(crate) fn of_rows(name: String, text: &str, rows: Vec<usize>) -> Arc<Source> {
        Arc::new(Source { rows, ..Source::saved(name, text, SavedAs::of(text, UTF_8, false)) })
    }

    fn saved(name: String, text: &str, saved_as: SavedAs) -> Source {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut soft_ends = Vec::new();
        if text.contains(SEPARATORS) {
            let ends = text.chars().filter(|c| *c == '\n' || SEPARATORS.contains(c)).zip(1..);
            soft_ends.extend(ends.filter(|(end, _)| *end != '\n').map(|(_, line)| line));
            text = text.replace(SEPARATORS, "\n");
        }
        Source { name, text, saved_as, line_starts: OnceLock::new(), soft_ends, rows: Vec::new() }
    }

    /// Fails with the first place that is not text.
    pub(crate) fn decode(
        name: String,
        bytes: &[u8],
        named: Option<&'static Encoding>,
    ) -> Result<Arc<Source>, Span> {
        let (text, encoding, had_errors) = guess(bytes, named).decode(bytes);
        let saved_as = SavedAs::of(&text, encoding, Encoding::for_bom(bytes).is_some());
        let source = Arc::new(Source::saved(name, &text, saved_as));
        // Any bytes at all are valid in a single-byte encoding, but text has no use for these.
        let is_binary = |c: char| c == '\0' || encoding.is_single_byte() && c < '\t';
        match source.text.find(|c| is_binary(c) || had_errors && c == char::REPLACEMENT_CHARACTER) {
            Some(at) => Err(source.span(at..at)),
            None => Ok(source),
        }
    }

    pub(crate) fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        Span { source: Arc::clone(self), start: range.start as u32, end: range.end as u32 }
    }

    /// Each line's row, or nothing if they are the same.
    #[cfg(any(test, feature = "page"))]
    pub(crate) fn uneven_rows(&self) -> &[usize] {
        if self.rows.last() == Some(&self.rows.len()) { &[] } else { &self.rows }
    }

    /// The start of a worksheet's row, or of the last before it that has anything in it.
    pub(crate) fn row(self: &Arc<Self>, row: usize) -> Span {
        let line =
            self.rows.partition_point(|&other| other < row).min(self.rows.len().saturating_sub(1));
        let start = self.text.split_inclusive('\n').take(line).map(str::len).sum();
        self.span(start..start)
    }

    pub(crate) fn whole(self: &Arc<Self>) -> Span {
        self.span(0..self.text.len())
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The line that holds `offset`: its number from 1, and its range without the line end.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        let end = starts.get(line).map_or(self.text.len(), |next| next - 1);
        (self.rows.get(line - 1).copied().unwrap_or(line), starts[line - 1]..end)
    }

    /// Where a line starts as an editor counts lines, from 0.
    fn editor_line_start(&self, line: usize) -> usize {
        let joined =
            self.soft_ends.iter().zip(0..).take_while(|&(end, before)| end - before <= line);
        self.line_starts()
            .get(line.saturating_add(joined.count()))
            .copied()
            .unwrap_or(self.text.len())
    }

    /// An editor's line, from 0, and column, in UTF-16 units.
    pub(crate) fn editor_position(&self, offset: usize) -> (usize, usize) {
        let own = self.line_at(offset).0;
        let line = own - 1 - self.soft_ends.partition_point(|&end| end < own);
        let before = self.text.get(self.editor_line_start(line)..offset).unwrap_or_default();
        (line, before.encode_utf16().count())
    }

    /// The reverse. A column past the end of its line is that end.
    pub(crate) fn editor_offset(&self, line: usize, column: usize) -> usize {
        let start = self.editor_line_start(line);
        let whole = &self.text[start..self.editor_line_start(line.saturating_add(1))];
        start + utf16_offset(whole.strip_suffix('\n').unwrap_or(whole), column)
    }
}

/// A stretch of one source.
#[derive(Clone)]
pub(crate) struct Span {
    pub(crate) source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn text(&self) -> &str {
        self.source.text.get(self.range()).unwrap_or_default()
    }

    /// From the start of this span to the end of a later one.
    pub(crate) fn to(&self, later: &Span) -> Span {
        let end = if self.same_file(later) { later.end.max(self.end) } else { self.end };
        Span { end, ..self.clone() }
    }

    /// The least span that holds both.
    pub(crate) fn around(&self, other: &Span) -> Span {
        if other.start < self.start { other.to(self) } else { self.to(other) }
    }

    /// A part of this span, by offsets into its text.
    pub(crate) fn part(&self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        self.source.span(start + range.start..start + range.end)
    }

    /// This span without the white space at its ends.
    pub(crate) fn trimmed(&self) -> Span {
        let blank = |c: char| fold_char(c).is_whitespace();
        let rest = self.text().trim_start_matches(blank);
        let start = self.text().len() - rest.len();
        self.part(start..start + rest.trim_end_matches(blank).len())
    }

    /// Each line of this span.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Span> + '_ {
        self.text().split('\n').scan(0, |start, line| {
            let span = self.part(*start..*start + line.len());
            *start += line.len() + 1;
            Some(span)
        })
    }

    /// The whole of the line that it starts on.
    pub(crate) fn first_line(&self) -> &str {
        &self.source.text[self.source.line_at(self.range().start).1]
    }

    pub(crate) fn same_file(&self, other: &Span) -> bool {
        Arc::ptr_eq(&self.source, &other.source)
    }

    pub(crate) fn line(&self) -> usize {
        self.source.line_at(self.start as usize).0
    }

    pub(crate) fn last_line(&self) -> usize {
        self.source.line_at(self.end as usize).0
    }

    /// From 1, in characters.
    pub(crate) fn column(&self) -> usize {
        let line = self.source.line_at(self.start as usize).1;
        let before = self.source.text.get(line.start..self.start as usize);
        before.map_or(0, |text| text.chars().count()) + 1
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.line())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}:{}", self.column())
    }
}
