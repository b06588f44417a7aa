//! Users' text: decoding it, and pointing at places in it.

mod encoding;
mod folded;
mod span;
mod words;

pub(crate) use folded::Folded;
pub(crate) use span::{Source, Span};
pub(crate) use words::{
    closest, excerpt, fold, fold_char, is_printable, key, normalized, printable, utf16_offset,
    width,
};
