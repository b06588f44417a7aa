//! Comparing names, and showing users' words safely.

use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

pub(crate) fn normalized(name: &str) -> String {
    let already_plain = |c: char| c.is_ascii() || ('一'..='鿿').contains(&c);
    if name.chars().all(already_plain) { name.to_owned() } else { name.nfkc().collect() }
}

/// The form in which names are compared.
pub(crate) fn key(name: &str) -> String {
    let mut key = normalized(name);
    key.make_ascii_lowercase();
    key
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = key(typed);
    let length = typed.chars().count();
    if length > 64 {
        return None;
    }
    let allowed = (length / 3).max(1);
    let near = candidates.into_iter().filter_map(|candidate| {
        if candidate.chars().count().abs_diff(length) > allowed {
            return None;
        }
        let known = key(candidate);
        // Any two one-kanji names are one edit apart, so demand something in common.
        let shared = typed.chars().any(|c| known.contains(c));
        let distance = strsim::osa_distance(&typed, &known);
        let same_start = typed.chars().next() == known.chars().next();
        (shared && distance <= allowed).then_some((distance, !same_start, candidate))
    });
    near.min().map(|(.., candidate)| candidate)
}

/// False for what a terminal or a browser would obey rather than show.
pub(crate) fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn printable(text: &str) -> String {
    if text.chars().all(is_printable) {
        return text.to_owned();
    }
    let spaced = text.replace(['\t', '\n', '\u{2028}', '\u{2029}'], " ");
    spaced.replace(|c| !is_printable(c), "\u{fffd}")
}

pub(crate) fn looks_like_a_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(|c| "=+-@".contains(fold_char(c)))
}

/// A leading apostrophe makes a spreadsheet take what follows as text.
pub(crate) fn as_text_cell(text: String) -> String {
    if looks_like_a_formula(text.trim_start_matches('\'')) { format!("'{text}") } else { text }
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text),
    }
}

/// Terminal columns.
pub(crate) fn width(text: &str) -> usize {
    text.width()
}

/// The plain, lower-case form of what a Japanese keyboard or a word processor types.
pub(crate) fn fold_char(c: char) -> char {
    let plain = match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '\n' | '\t' => c,
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{200e}' | '\u{200f}' => ' ',
        '×' => '*',
        '÷' => '/',
        '−' | '‐' | '–' => '-',
        '、' | '､' => ',',
        '･' => '・',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    plain.to_ascii_lowercase()
}

pub(crate) fn fold(text: &str) -> String {
    text.chars().map(fold_char).collect()
}

/// The offset in bytes of a column in UTF-16 units.
pub(crate) fn utf16_offset(line: &str, column: usize) -> usize {
    let mut units = 0;
    let is_past = |c: char| {
        units += c.len_utf16();
        units > column
    };
    line.find(is_past).unwrap_or(line.len())
}

/// Also `2,000`, `3個` and `3人`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let folded = fold(text);
    let mut groups = folded.trim().trim_end_matches(['個', '人', '点', '体', 'つ']).split(',');
    let first = groups.next()?.to_owned();
    groups.try_fold(first, |digits, group| (group.len() == 3).then(|| digits + group))?.parse().ok()
}
