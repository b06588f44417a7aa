//! Users' text: decoding it, and pointing at places in it.

mod encoding;
mod folded;
mod span;
mod words;
pub(crate) mod workbook;

pub(crate) use folded::Folded;
pub(crate) use span::{Source, Span};
pub(crate) use words::{
    as_text_cell, closest, excerpt, fold, fold_char, is_printable, key, looks_like_a_formula,
    normalized, printable, utf16_offset, whole_number, width,
};
