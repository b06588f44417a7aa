//! A list of techniques, however it is bulleted, numbered or separated.

use crate::diagnostic::{Diagnostic, problem};
use crate::ir::{DuelRules, TechniqueId};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Folded, Span, closest, excerpt};

const BULLETS: &str = "・•·*-‐―—+●○◯◎■□◆◇★☆▶▷►▸※└├│ー";
const SEPARATORS: &str = " \t\n,;/|>→↓▼⇒⇨➡➔➜⟶＞=&。\"'“”‘’「」『』【】[]<`~〜\u{fe0f}";
const NOTHING: [&str; 8] = ["なし", "無し", "ナシ", "無", "特になし", "none", "nothing", "空き"];

#[derive(Default)]
pub(super) struct Items {
    pub(super) techniques: Vec<(TechniqueId, Span)>,
    pub(super) problems: Vec<Diagnostic>,
    /// Whether a word that is no technique is close to one.
    pub(super) has_near_miss: bool,
    /// The numbers that the items were given, as in `1.` or `①`.
    numbers: Vec<(u32, Span)>,
}

pub(super) fn is_bullet(c: char) -> bool {
    BULLETS.contains(c)
}

fn circled(c: char) -> Option<u32> {
    ['①', '⑴', '❶', '➀']
        .into_iter()
        .find_map(|one| {
            (c as u32).checked_sub(one as u32).filter(|&n| n < if one < '❶' { 20 } else { 10 })
        })
        .map(|n| n + 1)
}

fn is_word_part(c: char) -> bool {
    !SEPARATORS.contains(c)
        && !"().:".contains(c)
        && circled(c).is_none()
        && (!is_bullet(c) || c == 'ー')
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

impl Items {
    pub(super) fn read(span: &Span, rules: &DuelRules) -> Items {
        let mut items = Items::default();
        let folded = Folded::new(span);
        let mut rest = folded.text.as_str();
        while let Some(first) = rest.chars().next().filter(|_| items.problems.len() < 20) {
            rest = if let Some((number, after)) = numbering(rest) {
                items.number(number, folded.span_of(&rest[..rest.len() - after.len()]));
                after
            } else if let Some(struck) = rest
                .strip_prefix("~~")
                .and_then(|struck| struck.split_once("~~"))
                .filter(|(struck, _)| struck.contains(char::is_alphabetic))
            {
                items.problems.push(doubtful(&folded.span_of(struck.0)));
                struck.1
            } else if let Some(aside) = ["←", "※", "//", "#"]
                .iter()
                .find_map(|mark| rest.strip_prefix(mark))
                .filter(|_| !items.techniques.is_empty())
            {
                let (aside, after) = aside.split_at(aside.find('\n').unwrap_or(aside.len()));
                items.aside(aside, &folded, rules);
                after
            } else if first == '(' {
                items.remark(rest, &folded, rules)
            } else if is_word_part(first) && first != 'ー' {
                items.word(rest, &folded, rules)
            } else {
                &rest[first.len_utf8()..]
            };
        }
        items
    }

    /// A list is numbered from its first item; a number that turns up later could be a count.
    fn number(&mut self, number: u32, span: Span) {
        if self.numbers.is_empty() && !self.techniques.is_empty() {
            self.problems.push(unclear_number(&span));
        }
        self.numbers.push((number, span));
    }

    /// Whether it is techniques and nothing else.
    pub(super) fn is_clean(&self) -> bool {
        self.problems.is_empty() && !self.techniques.is_empty()
    }

    pub(super) fn append(&mut self, mut later: Items) {
        // Numbers with nothing after them are a date, or empty places on a form.
        if later.techniques.is_empty() {
            later.numbers.clear();
        }
        self.techniques.append(&mut later.techniques);
        self.problems.append(&mut later.problems);
        for (number, span) in later.numbers {
            // Markdown numbers every item 1, so only a step backwards is doubtful.
            if self.numbers.last().is_some_and(|(last, _)| number < *last) {
                self.problems.push(
                    problem!(
                        Ambiguous,
                        &span,
                        "the numbers and the order of the list disagree",
                        "番号と並び順が食い違っています"
                    )
                    .help(phrase!(
                        "write the techniques in the order that they are tried",
                        "術は使う順に並べてください"
                    )),
                );
            }
            self.numbers.push((number, span));
        }
    }

    /// Reads the name that starts `text`, with any `×2`, and gives what is left.
    fn word<'t>(&mut self, text: &'t str, folded: &Folded, rules: &DuelRules) -> &'t str {
        let end_from = |start: usize| {
            text[start..].find(|c| !is_word_part(c)).map_or(text.len(), |length| start + length)
        };
        // A name may be written with spaces or hyphens for its underscores, or may hold `・`.
        let mut ends = vec![end_from(0)];
        while let Some(&end) = ends.last().filter(|_| ends.len() < 5)
            && let Some(joint) = text[end..].chars().next().filter(|joint| " -・".contains(*joint))
            && end_from(end + joint.len_utf8()) > end + joint.len_utf8()
        {
            ends.push(end_from(end + joint.len_utf8()));
        }
        let word = &text[..ends[0]];
        let before_count =
            word.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('x').map(str::len);
        let named = |end: usize| {
            rules
                .technique_named(&text[..end].replace([' ', '-'], "_"))
                .map(|technique| (technique, end))
        };
        let Some((technique, end)) = ends.iter().rev().copied().chain(before_count).find_map(named)
        else {
            if !NOTHING.contains(&word) && !["and", "then"].contains(&word) {
                self.unknown(&folded.span_of(word), rules);
            }
            return &text[word.len()..];
        };
        let (copies, rest) = match text[end..]
            .trim_start_matches(' ')
            .strip_prefix(['*', 'x', '✕', '✖'])
            .map(|rest| digits(rest.trim_start_matches(' ')))
        {
            Some((count, rest)) if !count.is_empty() => (count.parse().unwrap_or(usize::MAX), rest),
            _ => (1, &text[end..]),
        };
        let span = folded.span_of(&text[..end]);
        let room = (limits::SLOTS * 16).saturating_sub(self.techniques.len());
        self.techniques.extend(std::iter::repeat_n((technique, span), copies.min(room)));
        rest
    }

    fn unknown(&mut self, word: &Span, rules: &DuelRules) {
        let known = || rules.techniques.iter().flat_map(|technique| technique.about.spellings());
        let text = excerpt(word.text());
        let error = problem!(
            UnknownTechnique,
            word,
            "there is no technique called `{text}`",
            "「{text}」という術はありません"
        );
        let is_near = closest(&text, known()).is_some();
        self.has_near_miss |= is_near;
        let names: Vec<&str> =
            rules.techniques.iter().map(|technique| technique.about.name.as_str()).collect();
        self.problems.push(if is_near {
            error.suggest(&text, known())
        } else {
            error.offer(&text, &names)
        });
    }

    /// Passes over a remark in brackets, unless it may hold a technique that would be lost.
    fn remark<'t>(&mut self, text: &'t str, folded: &Folded, rules: &DuelRules) -> &'t str {
        let Some((inside, rest)) =
            text[1..].split_once(')').filter(|(inside, _)| !inside.contains('('))
        else {
            return &text[1..];
        };
        let inner = Items::read(&folded.span_of(inside), rules);
        if self.techniques.is_empty() && !inner.techniques.is_empty() {
            self.append(inner);
        } else {
            self.aside(inside, folded, rules);
        }
        rest
    }

    fn aside(&mut self, words: &str, folded: &Folded, rules: &DuelRules) {
        let span = folded.span_of(words.trim());
        let previous = self.techniques.last().map(|(technique, _)| *technique);
        let is_a_count = match words
            .trim()
            .trim_start_matches(['*', 'x'])
            .trim_start_matches(|c: char| c.is_numeric() || "二三四五六".contains(c))
        {
            unit if unit.len() < words.trim().len() => {
                ["", "本", "回", "個", "枚", "つ", "発", " times", " copies"].contains(&unit)
            }
            word => ["twice", "thrice"].contains(&word),
        };
        // Cut at whatever opens a remark, so that remarks inside remarks cannot recurse.
        let pieces = words.split(['←', '※', '#', '/', '(']);
        let mut named =
            pieces.flat_map(|piece| Items::read(&folded.span_of(piece), rules).techniques);
        if is_a_count {
            self.problems.push(unclear_number(&span));
        } else if named.any(|(technique, _)| Some(technique) != previous) {
            self.problems.push(doubtful(&span));
        }
    }
}

fn doubtful(span: &Span) -> Diagnostic {
    problem!(
        Ambiguous,
        span,
        "it is not clear whether this is part of the list",
        "これが術のリストの一部かどうか、はっきりしません"
    )
    .help(phrase!(
        "write it as a plain item, or move it to the notes",
        "ふつうの項目として書くか、設定に移してください"
    ))
}

fn unclear_number(span: &Span) -> Diagnostic {
    problem!(
        Ambiguous,
        span,
        "it is not clear what this number means",
        "この数の意味がはっきりしません"
    )
    .help(phrase!(
        "for two copies, write the name twice or add `×2`",
        "二つ習得するなら、名前を二度書くか「×2」を付けてください"
    ))
}

/// `1.`, `(1)`, `1)` or `①` at the start of `text`, and what follows.
fn numbering(text: &str) -> Option<(u32, &str)> {
    let first = text.chars().next()?;
    if let Some(number) = circled(first) {
        return Some((number, &text[first.len_utf8()..]));
    }
    let (number, rest) = digits(text.strip_prefix('(').unwrap_or(text));
    let rest = if first == '(' {
        rest.strip_prefix(')')?
    } else {
        ["番目", "番", "つ目"].iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest)
    };
    Some((number.parse().ok()?, rest))
}
