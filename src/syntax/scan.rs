//! The pass before the grammar: folds full-width text, sets comments and strings aside, finds the
//! lines where parsing can resume, and refuses what would be too deep or too long to parse.

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Folded, Span, fold_char};

use crate::vocabulary::{Keyword, Spelt};

pub(super) struct Scanned {
    pub(super) folded: Folded,
    pub(super) comments: Vec<Span>,
    /// Offsets in the folded text of the lines that look like the start of a declaration.
    pub(super) restarts: Vec<usize>,
}

pub(super) fn scan(span: &Span) -> Result<Scanned, Diagnostic> {
    let mut scanned = Scanned { folded: Folded::empty(span), comments: vec![], restarts: vec![] };
    let text = span.text();
    let mut open: Vec<char> = Vec::new();
    // Operators in the statement so far: each is a node, so a giant sum is refused unparsed.
    let mut operators = 0;
    let mut previous = '\n';
    let mut at = 0;
    let mut word_length = 0;
    while let Some(original) = text[at..].chars().next() {
        let rest = &text[at..];
        let mut length = original.len_utf8();
        let mut plain = fold_char(original);
        match plain {
            '#' => {
                length = rest.find('\n').unwrap_or(rest.len());
                scanned.comments.push(span.part(at..at + length));
                plain = ' ';
            }
            '"' | '“' | '”' => {
                if let Some(whole) = string_length(rest, original) {
                    scanned.folded.push("\"\"", whole);
                    at += whole;
                    continue;
                }
                plain = '”';
            }
            '\n' if starts_declaration(&rest[1..], !open.is_empty()) => {
                scanned.restarts.push(scanned.folded.text.len() + 1);
                open.clear();
                operators = 0;
            }
            '\n' if open.iter().any(|&bracket| bracket != '{') => plain = ' ',
            '\n' if "+-*/".contains(previous) => {}
            '\n' | ';' => operators = 0,
            '(' | '[' | '{' => open.push(plain),
            ')' | ']' | '}' => drop(open.pop()),
            '+' | '-' | '*' | '/' | ',' | '<' | '>' => operators += 1,
            _ => {}
        }
        // The braces of a declaration and of its block are not nesting that the author chose.
        if open.len() > limits::NESTING + 2 {
            return Err(too_deep(&span.part(at..at + length)));
        }
        if operators > limits::BLOCK_NODES {
            return Err(too_large(&span.part(at..at + length)));
        }
        word_length = if plain.is_alphanumeric() || plain == '_' { word_length + 1 } else { 0 };
        if word_length > limits::NAME {
            return Err(Diagnostic::name_too_long(&span.part(at..at + length)));
        }
        if !plain.is_whitespace() {
            previous = plain;
        }
        scanned.folded.push(plain.encode_utf8(&mut [0; 4]), length);
        at += length;
    }
    Ok(scanned)
}

/// The length of the string that starts `text`, if it is closed on its line.
fn string_length(text: &str, opener: char) -> Option<usize> {
    let quotes = ['"', '＂', '“', '”'];
    let inside = &text[opener.len_utf8()..];
    let first = inside.find(|c| c == '\n' || quotes.contains(&c))?;
    // Curly quotes are text inside straight ones, unless no straight one follows.
    let straight =
        inside.find(['\n', '"']).filter(|&at| opener == '"' && inside[at..].starts_with('"'));
    let end = straight.unwrap_or(first);
    let closer = inside[end..].chars().next().filter(|&c| c != '\n')?;
    Some(opener.len_utf8() + end + closer.len_utf8())
}

fn starts_declaration(line: &str, in_braces: bool) -> bool {
    let mut chars = line.chars().map(fold_char).peekable();
    let blank = |c: &char| matches!(c, ' ' | '\t');
    while chars.next_if(blank).is_some() {}
    let word: String =
        std::iter::from_fn(|| chars.next_if(char::is_ascii_lowercase)).take(10).collect();
    let spaced = std::iter::from_fn(|| chars.next_if(blank)).count() > 0;
    let Some(opener) = Keyword::openers().find(|known| known.spelling == word) else {
        return false;
    };
    // A later keyword may be one of the file's own names, in a formula that has run on a line.
    if !opener.is_original() {
        let next: String =
            chars.clone().take(5).take_while(|c| c.is_alphanumeric() || *c == '_').collect();
        if in_braces || [Keyword::And.word(), Keyword::Or.word()].contains(&next.as_str()) {
            return false;
        }
    }
    match (word.as_str(), chars.next()) {
        ("game" | "combat", next) => next == Some('{'),
        ("param", _) if in_braces => false,
        (_, Some('"' | '“' | '”')) => true,
        (_, next) => spaced && next.is_some_and(|c| c.is_alphabetic() || c == '_'),
    }
}

pub(super) fn too_deep(span: &Span) -> Diagnostic {
    let limit = limits::NESTING;
    problem!(
        Limit,
        span,
        "this is nested more than {limit} deep",
        "入れ子が上限の{limit}段を超えています"
    )
    .help(phrase!(
        "name the inner parts with `let` or `fn`",
        "内側の式に let や fn で名前を付けて分けてください"
    ))
}

fn too_large(span: &Span) -> Diagnostic {
    let limit = limits::BLOCK_NODES;
    problem!(
        Limit,
        span,
        "this expression has more than {limit} parts",
        "式の要素が上限の{limit}個を超えています"
    )
}
