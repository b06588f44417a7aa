//! Text as a flat run of tokens, whether or not it parses.

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::scan::scan;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    /// With its quotes. One that is never closed runs to the end of its line.
    Text,
    Symbol,
}

/// Text past a limit of size or depth has none.
pub(crate) fn tokens(text: &Span) -> Vec<(TokenKind, Span)> {
    let Ok(scanned) = scan(text) else { return Vec::new() };
    let pairs = Grammar::parse(Rule::tokens, &scanned.folded.text).into_iter().flatten();
    let token = |pair: pest::iterators::Pair<'_, Rule>| {
        let kind = match pair.as_rule() {
            Rule::word => TokenKind::Word,
            Rule::number => TokenKind::Number,
            Rule::string => TokenKind::Text,
            _ => TokenKind::Symbol,
        };
        (kind, scanned.folded.span_of(pair.as_str()))
    };
    pairs.map(token).collect()
}
