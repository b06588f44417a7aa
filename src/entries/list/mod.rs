//! A list of techniques, however it is bulleted, numbered or separated.

mod marks;
mod reader;

use self::marks::Marks;
pub(super) use self::marks::is_a_plain_key;
use super::particulars::Particulars;
use crate::diagnostic::{Diagnostic, problem};
use crate::ir::{DuelRules, TechniqueId};
use crate::lang::{Phrase, phrase};
use crate::source::{Span, fold};

const BULLETS: &str = "・•·*-‐―—+●○◯◎■□◆◇★☆▶▷►▸※└├│ー";

#[derive(Clone)]
pub(super) struct Item {
    pub(super) technique: TechniqueId,
    pub(super) span: Span,
    pub(super) own_name: Option<Span>,
    pub(super) particulars: Particulars,
}

#[derive(Default)]
pub(super) struct Items {
    pub(super) techniques: Vec<Item>,
    /// What was written among them and changes nothing.
    pub(super) remarks: Vec<Span>,
    pub(super) problems: Vec<Diagnostic>,
    /// Whether a word that is no technique is close to one.
    pub(super) has_near_miss: bool,
    /// The numbers that the items were given, as in `1.` or `①`.
    numbers: Vec<(u32, Span)>,
    marks: Vec<Marks>,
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

/// The number in a key such as `術2：` or `術②：`, before any remark.
fn number_of_key(key: &Span) -> Option<u32> {
    let folded = fold(key.text());
    let bare = folded.split('(').next()?;
    let at = bare.find(char::is_numeric)?;
    numbering(&bare[at..]).map(|(number, _)| number)
}

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

impl Items {
    pub(super) fn read(span: &Span, rules: &DuelRules) -> Items {
        reader::read(span, rules)
    }

    /// Numbers the first item as its key is numbered.
    pub(super) fn under(mut self, key: &Span) -> Items {
        if let Some(number) = number_of_key(key).filter(|_| self.numbers.is_empty()) {
            self.numbers.push((number, key.clone()));
            self.marks.iter_mut().take(1).for_each(|marks| marks.numbers = 1);
        }
        self.remarks.extend((!is_a_plain_key(key)).then(|| key.clone()));
        self
    }

    /// Where the first item is that is not marked or numbered as the others are.
    pub(super) fn odd_one_out(&self) -> Option<&Span> {
        marks::odd_one_out(&self.marks)
    }

    pub(super) fn has_own_names(&self) -> bool {
        self.techniques.iter().any(|item| item.own_name.is_some())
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
        self.remarks.append(&mut later.remarks);
        self.marks.append(&mut later.marks);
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
}

pub(super) fn unclear_number(span: &Span) -> Diagnostic {
    problem!(
        Ambiguous,
        span,
        "it is not clear what this number means",
        "この数の意味がはっきりしません"
    )
    .help(how_to_give_copies())
}

pub(super) fn how_to_give_copies() -> Phrase {
    phrase!(
        "for two copies, write the name twice or add `×2`",
        "二つ習得するなら、名前を二度書くか「×2」を付けてください"
    )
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
