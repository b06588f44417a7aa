//! Text to a syntax tree, and back to formatted text. Nothing here knows what a name means.

pub(crate) mod ast;
mod comments;
mod errors;
mod expression;
mod format;
mod in_words;
mod parse;
mod print;
mod reader;
mod scan;
mod tokens;

pub(crate) use errors::space_advice;
pub(crate) use format::{format, format_around_errors};
pub(crate) use in_words::comparisons_in_words;
pub(crate) use parse::{parse, parse_value};
pub(crate) use tokens::{TokenKind, tokens};

mod grammar {
    // pest_derive declares its `Rule` enum `pub`.
    #![allow(unreachable_pub)]

    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/rules.pest"]
    pub(super) struct Grammar;
}
