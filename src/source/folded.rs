//! Text with full-width forms made plain, which can still point back into the original.

use std::ops::Range;

use super::span::Span;
use super::words::fold_char;

pub(crate) struct Folded {
    pub(crate) text: String,
    original: Span,
    /// Matching offsets in `text` and in the original, wherever their distance changes.
    anchors: Vec<(u32, u32)>,
}

impl Folded {
    pub(crate) fn new(original: &Span) -> Folded {
        let mut folded = Folded::empty(original);
        for c in original.text().chars() {
            folded.push(fold_char(c).encode_utf8(&mut [0; 4]), c.len_utf8());
        }
        folded
    }

    pub(crate) fn empty(original: &Span) -> Folded {
        let text = String::with_capacity(original.text().len());
        Folded { text, original: original.clone(), anchors: Vec::new() }
    }

    /// Appends `plain` in place of the next `replaced` bytes of the original.
    pub(crate) fn push(&mut self, plain: &str, replaced: usize) {
        if plain.len() != replaced {
            let start = self.original_offset(self.text.len());
            self.anchors.push(((self.text.len() + plain.len()) as u32, (start + replaced) as u32));
        }
        self.text.push_str(plain);
    }

    fn original_offset(&self, offset: usize) -> usize {
        let before = match self.anchors.last() {
            Some(&(last, _)) if last as usize <= offset => self.anchors.len(),
            _ => self.anchors.partition_point(|&(folded, _)| folded as usize <= offset),
        };
        let (folded, original) = before.checked_sub(1).map_or((0, 0), |last| self.anchors[last]);
        offset - folded as usize + original as usize
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        self.original.part(self.original_offset(range.start)..self.original_offset(range.end))
    }

    /// The original of a slice of `self.text`.
    pub(crate) fn span_of(&self, slice: &str) -> Span {
        let start = slice.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let start = start.min(self.text.len());
        self.span(start..(start + slice.len()).min(self.text.len()))
    }
}
