//! Putting comments back inside a statement that has been laid out afresh.

use super::tokens::{Token, TokenKind, tokens};
use crate::source::{Source, Span};

fn code_of(text: &Span) -> Vec<Token> {
    let mut code = tokens(text).code;
    code.retain(|token| !matches!(token.kind, TokenKind::LineEnd | TokenKind::Restart));
    code
}

/// `printed` is the layout of `original`. Each comment follows the token that it followed there,
/// so the line ends only where it was already allowed to.
pub(super) fn with_comments(
    printed: &str,
    original: &Span,
    mut comments: &[Span],
    indent: &str,
) -> String {
    let mut written = code_of(original).into_iter().peekable();
    let mut out = String::new();
    let mut done = 0;
    let mut previous = original.clone();
    for token in code_of(&Source::new("", printed).whole()) {
        // The layout drops a comma that comes last in its brackets.
        written.next_if(|written| written.key == "," && token.key != ",");
        let Some(counterpart) = written.next() else { break };
        let before = counterpart.span.range().start;
        let due;
        (due, comments) =
            comments.split_at(comments.partition_point(|comment| comment.range().start < before));
        for comment in due {
            out += &if comment.line() == previous.line() {
                " ".to_owned()
            } else {
                format!("\n{indent}  ")
            };
            out += comment.text().trim_end();
        }
        match due {
            [] => out += &printed[done..token.span.range().start],
            _ if [")", "]", "}"].contains(&token.key.as_str()) => out += &format!("\n{indent}"),
            _ => out += &format!("\n{indent}  "),
        }
        out += token.span.text();
        done = token.span.range().end;
        previous = counterpart.span;
    }
    out
}
