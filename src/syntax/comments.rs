//! Putting comments back inside a statement that has been laid out afresh.

use super::tokens::tokens;
use crate::source::{Source, Span, fold};

/// `printed` is the layout of `original`. Each comment follows the token that it followed there,
/// so the line ends only where it was already allowed to.
pub(super) fn with_comments(
    printed: &str,
    original: &Span,
    mut comments: &[Span],
    indent: &str,
) -> String {
    let mut written = tokens(original).into_iter().map(|(_, span)| span).peekable();
    let mut out = String::new();
    let mut done = 0;
    let mut previous = original.clone();
    for (_, token) in tokens(&Source::new("", printed).whole()) {
        // The layout drops a comma that comes last in its brackets.
        written.next_if(|written| fold(written.text()) == "," && token.text() != ",");
        let Some(counterpart) = written.next() else { break };
        let before = counterpart.range().start;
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
            [] => out += &printed[done..token.range().start],
            _ if [")", "]", "}"].contains(&token.text()) => out += &format!("\n{indent}"),
            _ => out += &format!("\n{indent}  "),
        }
        out += token.text();
        done = token.range().end;
        previous = counterpart;
    }
    out
}
