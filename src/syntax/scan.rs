//! The pass before the grammar: folds full-width text, sets comments and strings aside, finds the
//! lines where parsing can resume, and refuses what would be too deep or too long to parse.

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Folded, Span, fold, fold_char};
use crate::vocabulary::{Keyword, Kind, Spelt};

pub(super) const QUOTES: [char; 4] = ['"', '＂', '“', '”'];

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
            '≦' | '≤' | '≧' | '≥' | '≠' => {
                let sign = match plain {
                    '≦' | '≤' => "<=",
                    '≧' | '≥' => ">=",
                    _ => "!=",
                };
                scanned.folded.push(sign, length);
                (operators, word_length, previous) = (operators + 1, 0, '=');
                at += length;
                continue;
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
    let inside = &text[opener.len_utf8()..];
    let first = inside.find(|c| c == '\n' || QUOTES.contains(&c))?;
    // Curly quotes are text inside straight ones, unless no straight one follows.
    let straight =
        inside.find(['\n', '"']).filter(|&at| opener == '"' && inside[at..].starts_with('"'));
    let end = straight.unwrap_or(first);
    let closer = inside[end..].chars().next().filter(|&c| c != '\n')?;
    Some(opener.len_utf8() + end + closer.len_utf8())
}

fn starts_declaration(line: &str, in_braces: bool) -> bool {
    let is_blank = |c| matches!(fold_char(c), ' ' | '\t');
    let (word, after_word) = first_word(line.trim_start_matches(is_blank));
    let rest = after_word.trim_start_matches(is_blank);
    let Some(opener) = Keyword::openers().find(|known| known.is_spelt(&word)) else {
        return false;
    };
    let is_singleton = Kind::named(&word).is_some_and(Kind::is_singleton);
    // A later keyword may be one of the file's own names, in a formula that has run on a line.
    let goes_on = || {
        let next = first_word(rest).0;
        [Keyword::And, Keyword::Or, Keyword::To, Keyword::Not].iter().any(|infix| infix.is(&next))
    };
    if opener.yields(&word) && (is_singleton || goes_on()) {
        return false;
    }
    match rest.chars().next().map(fold_char) {
        next if is_singleton => next == Some('{'),
        _ if in_braces && Keyword::Param.is(&word) => false,
        Some('"' | '“' | '”') => true,
        next => {
            rest.len() < after_word.len() && next.is_some_and(|c| c.is_alphabetic() || c == '_')
        }
    }
}

/// Folded, and cut short if it is longer than any keyword. The rest of the text follows.
fn first_word(text: &str) -> (String, &str) {
    let is_letter = |c: &char| c.is_alphanumeric() || fold_char(*c) == '_';
    let length = text.chars().take(10).take_while(is_letter).map(char::len_utf8).sum();
    (fold(&text[..length]), &text[length..])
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
