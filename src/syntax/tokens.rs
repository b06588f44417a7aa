//! A file as a flat run of tokens. Unlike the tree, it is there for half-typed text too.

use pest::unicode::XID_CONTINUE;

use super::scan::scan;
use crate::source::{Span, key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    /// With its quotes. One that is never closed runs to the end of its line.
    Text,
    Symbol,
    /// A line end outside `( )` and `[ ]`.
    LineEnd,
    /// Comes before a line that looks like the start of a declaration.
    Restart,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    /// In the form in which words and symbols are compared.
    pub(crate) key: String,
    pub(crate) span: Span,
}

#[derive(Default)]
pub(crate) struct Tokens {
    pub(crate) code: Vec<Token>,
    pub(crate) comments: Vec<Span>,
}

const PAIRS: [&str; 9] = [":=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/="];

/// Text past a limit of size or depth has none.
pub(crate) fn tokens(text: &Span) -> Tokens {
    let Ok(scanned) = scan(text) else { return Tokens::default() };
    let folded = &scanned.folded;
    let mut restarts = scanned.restarts.iter().peekable();
    let mut code = Vec::new();
    let mut rest = folded.text.trim_start_matches([' ', '\t']);
    while let Some(first) = rest.chars().next() {
        if restarts.next_if(|&&start| start <= folded.text.len() - rest.len()).is_some() {
            let span = folded.span_of(&rest[..0]);
            code.push(Token { kind: TokenKind::Restart, key: String::new(), span });
        }
        let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
        let (kind, length) = match first {
            '\n' => (TokenKind::LineEnd, 1),
            '"' => (TokenKind::Text, 2),
            '”' => (TokenKind::Text, run(|c| c != '\n')),
            '0'..='9' => (TokenKind::Number, run(|c| c.is_ascii_digit() || c == '.')),
            _ if XID_CONTINUE(first) => (TokenKind::Word, run(XID_CONTINUE)),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (TokenKind::Symbol, 2),
            _ => (TokenKind::Symbol, first.len_utf8()),
        };
        let (plain, after) = rest.split_at(length);
        code.push(Token { kind, key: key(plain), span: folded.span_of(plain) });
        rest = after.trim_start_matches([' ', '\t']);
    }
    Tokens { code, comments: scanned.comments }
}

impl Token {
    pub(crate) fn is_closed_text(&self) -> bool {
        self.key == "\"\""
    }

    /// A text without its quotes.
    pub(crate) fn inner(&self) -> Span {
        let quoted = self.span.text();
        let opener = quoted.chars().next().map_or(0, char::len_utf8);
        let closer = quoted.chars().next_back().filter(|_| self.is_closed_text());
        self.span.part(opener..quoted.len() - closer.map_or(0, char::len_utf8))
    }
}
