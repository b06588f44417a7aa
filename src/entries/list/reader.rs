//! Takes a list's text apart into techniques, counts, numbers and remarks.

use super::marks::{Marks, Place};
use super::{Item, Items, circled, digits, is_bullet, numbering, unclear_number};
use crate::diagnostic::{Diagnostic, problem};
use crate::entries::particulars::Particulars;
use crate::ir::{DuelRules, TechniqueId};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Folded, Span, closest, excerpt};

const SEPARATORS: &str = " \t\n,;/|>→↓▼⇒⇨➡➔➜⟶＞=&。\"'“”‘’「」『』【】[]<`~〜\u{fe0f}";
const NOTHING: [&str; 8] = ["なし", "無し", "ナシ", "無", "特になし", "none", "nothing", "空き"];
const BRACKETS: [(char, char); 4] = [('(', ')'), ('【', '】'), ('[', ']'), ('<', '>')];
const QUOTES: [(char, char); 4] = [('「', '」'), ('『', '』'), ('“', '”'), ('"', '"')];
/// How many characters are searched for the end of a bracket or of an owner's name.
const REACH: usize = 100;

pub(super) fn read(span: &Span, rules: &DuelRules) -> Items {
    let folded = Folded::new(span);
    let mut reader = ListReader {
        rules,
        folded: &folded,
        items: Items::default(),
        item_end: None,
        may_count: false,
        leading: Particulars::default(),
        was_led: false,
        marks: Marks::at(Place::LineStart),
    };
    let mut rest = folded.text.as_str();
    while let Some(first) = rest.chars().next().filter(|_| reader.items.problems.len() < 20) {
        rest = reader.next(first, rest);
    }
    reader.end_line();
    reader.items
}

/// Each method takes something from the start of the text, and gives what is left.
struct ListReader<'a> {
    rules: &'a DuelRules,
    folded: &'a Folded,
    items: Items,
    /// Where the last item ended, with all that has been found to belong to it.
    item_end: Option<usize>,
    /// Whether the last item has had no `×2` yet.
    may_count: bool,
    /// Those that wait for the next item.
    leading: Particulars,
    /// Whether the last item had its particulars before it.
    was_led: bool,
    /// Those since the last item, or the start of the line.
    marks: Marks,
}

impl ListReader<'_> {
    fn next<'t>(&mut self, first: char, text: &'t str) -> &'t str {
        let taken = self
            .count(text)
            .or_else(|| self.bracketed_particulars(text))
            .or_else(|| self.number(text))
            .or_else(|| self.struck_out(text))
            .or_else(|| self.trailing_remark(text))
            .or_else(|| self.quoted_own_name(text));
        match taken {
            Some(rest) => rest,
            None if first == '(' => self.bracketed_remark(text),
            None if is_word_part(first) && first != 'ー' => self.word(text),
            None => {
                let (mark, rest) = text.split_at(first.len_utf8());
                match first {
                    '\n' => self.end_line(),
                    _ => self.marks.add(first, self.folded.span_of(mark).text()),
                }
                rest
            }
        }
    }

    fn end_line(&mut self) {
        let mut marks = std::mem::replace(&mut self.marks, Marks::at(Place::LineStart));
        if marks.place == Place::Between && marks.has_signs() {
            marks.place = Place::LineEnd;
            marks.span = self.items.techniques.last().map(|item| item.span.clone());
            self.items.marks.push(marks);
        }
    }

    fn offset(&self, rest: &str) -> usize {
        self.folded.text.len() - rest.len()
    }

    /// What stands between the last item and this text, if that is only a little.
    fn since_item(&self, text: &str) -> Option<&str> {
        Some(&self.folded.text[self.item_end?..self.offset(text)]).filter(|gap| gap.len() < 10)
    }

    fn follows_item(&self, text: &str) -> bool {
        self.since_item(text).is_some_and(|gap| gap.bytes().all(|byte| byte == b' '))
    }

    fn end_item<'t>(&mut self, rest: &'t str) -> &'t str {
        self.item_end = Some(self.offset(rest));
        rest
    }

    fn push<'t>(&mut self, mut item: Item, rest: &'t str) -> &'t str {
        self.was_led = !self.leading.is_empty();
        item.particulars.add(std::mem::take(&mut self.leading));
        self.may_count = self.items.techniques.len() < limits::SLOTS * 16;
        let mut marks = std::mem::replace(&mut self.marks, Marks::at(Place::Between));
        marks.span = Some(item.span.clone());
        self.items.marks.extend(self.may_count.then_some(marks));
        self.items.techniques.extend(self.may_count.then_some(item));
        self.end_item(rest)
    }

    fn count<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let after_sign = text.strip_prefix(['*', 'x', '✕', '✖'])?;
        let (count, rest) = digits(after_sign.trim_start_matches(' '));
        if count.is_empty() || !self.may_count || !self.follows_item(text) {
            return None;
        }
        let item = self.items.techniques.pop()?;
        let copies = count.parse().unwrap_or(usize::MAX).min(limits::SLOTS * 2);
        self.items.techniques.extend(std::iter::repeat_n(item, copies));
        self.may_count = false;
        Some(self.end_item(rest))
    }

    fn bracketed_particulars<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (inside, rest) = enclosed(text, &BRACKETS)?;
        let particulars = Particulars::read(inside, self.folded, self.rules)?;
        let is_the_next_number = self.items.numbers.last().is_some_and(|(last, span)| {
            span.text().starts_with(['(', '（', '[', '【']) && inside.parse() == Ok(last + 1)
        });
        let is_numbering = is_the_next_number || !self.follows_item(text);
        (!particulars.is_bare_number || !is_numbering).then(|| self.place(particulars, text, rest))
    }

    /// Gives particulars to the item that they stand beside.
    fn place<'t>(&mut self, particulars: Particulars, text: &str, rest: &'t str) -> &'t str {
        let is_next_school =
            particulars.school.is_some() && (self.was_led || rest.starts_with(':'));
        let belongs_to_last = self.follows_item(text) && !is_next_school;
        match self.items.techniques.last_mut().filter(|_| belongs_to_last) {
            Some(last) => {
                last.particulars.add(particulars);
                self.end_item(rest)
            }
            None => {
                self.leading.add(particulars);
                rest
            }
        }
    }

    /// A list is numbered from its first item; a number that turns up later could be a count.
    fn number<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (number, rest) = numbering(text)?;
        let span = self.folded.span_of(&text[..text.len() - rest.len()]);
        if self.items.numbers.is_empty() && !self.items.techniques.is_empty() {
            self.items.problems.push(unclear_number(&span));
        }
        self.items.numbers.push((number, span));
        self.marks.numbers += 1;
        Some(rest)
    }

    fn struck_out<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (struck, rest) = text.strip_prefix("~~")?.split_once("~~")?;
        struck.contains(char::is_alphabetic).then(|| {
            self.items.problems.push(doubtful(&self.folded.span_of(struck)));
            rest
        })
    }

    fn trailing_remark<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let remark = ["←", "※", "//", "#"].iter().find_map(|mark| text.strip_prefix(mark))?;
        self.items.techniques.last()?;
        let (remark, rest) = remark.split_at(remark.find('\n').unwrap_or(remark.len()));
        self.remark(remark);
        Some(rest)
    }

    fn technique_named(&self, name: &str) -> Option<TechniqueId> {
        self.rules.technique_named(&name.replace([' ', '-'], "_"))
    }

    fn word<'t>(&mut self, text: &'t str) -> &'t str {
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
        let (word, after_word) = text.split_at(ends[0]);
        let before_count =
            word.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('x').map(str::len);
        let named = |end: usize| Some((self.technique_named(&text[..end])?, end));
        if let Some((technique, end)) =
            ends.iter().rev().copied().chain(before_count).find_map(named)
        {
            let span = self.folded.span_of(&text[..end]);
            let item =
                Item { technique, span, own_name: None, particulars: Particulars::default() };
            return self.push(item, &text[end..]);
        }
        if NOTHING.contains(&word) || ["and", "then"].contains(&word) {
            return after_word;
        }
        if let Some(rest) = ends.iter().find_map(|&end| self.bare_own_name(text, end)) {
            return rest;
        }
        match Particulars::read(word, self.folded, self.rules) {
            Some(particulars) => return self.place(particulars, text, after_word),
            None => self.unknown(&self.folded.span_of(word)),
        }
        after_word
    }

    /// Without quotes, an owner's name may not hold what could be an item of its own.
    fn bare_own_name<'t>(&mut self, text: &'t str, end: usize) -> Option<&'t str> {
        let (name, rest) = text.split_at(end);
        let parts: Vec<&str> = name.split([' ', '-', '・']).collect();
        let is_item = |part: &&str| closest(part, self.spellings()).is_some();
        if parts.len() > 1 && (parts.iter().any(is_item) || name.contains(' ') && !name.is_ascii())
        {
            return None;
        }
        let last_is_bare = self.items.techniques.last().is_some_and(|last| last.own_name.is_none());
        let may_continue_last = last_is_bare
            && self
                .since_item(text)
                .is_some_and(|gap| gap == "・" || gap == " " && name.is_ascii());
        let rest = self.own_name(name, rest)?;
        if may_continue_last {
            let error = problem!(
                Ambiguous,
                &self.folded.span_of(name),
                "it is not clear whether the word before this is a technique, or part of this name",
                "直前の言葉が別の術なのか、この名前の一部なのか、はっきりしません"
            );
            self.items.problems.push(error.help(phrase!(
                "put a comma between techniques, or quotes around the whole name",
                "術の間は「、」で区切るか、名前全体を「」で囲んでください"
            )));
        }
        Some(rest)
    }

    fn quoted_own_name<'t>(&mut self, text: &'t str) -> Option<&'t str> {
        let (name, rest) = enclosed(text, &QUOTES)?;
        let is_a_name = !name.trim().is_empty() && self.technique_named(name).is_none();
        is_a_name.then(|| self.own_name(name.trim(), rest))?
    }

    /// Takes the `(斬撃)` of `蒼天一閃(斬撃)`, which may hold its particulars too.
    fn own_name<'t>(&mut self, name: &str, text: &'t str) -> Option<&'t str> {
        let (inside, rest) = enclosed(text.trim_start_matches(' '), &BRACKETS[..1])?;
        if inside.contains('(') {
            return None;
        }
        let inner = Items::read(&self.folded.span_of(inside), self.rules);
        // In `影縫い(短力)` the slip is the technique, and not its owner's name for it.
        if inner.has_near_miss && inner.techniques.is_empty() && inner.problems.len() == 1 {
            self.items.has_near_miss = true;
            self.items.problems.extend(inner.problems);
            return Some(rest);
        }
        let [item] = &inner.techniques[..] else { return None };
        let item = Item { own_name: Some(self.folded.span_of(name)), ..item.clone() };
        (inner.problems.is_empty() && inner.remarks.is_empty()).then(|| self.push(item, rest))
    }

    fn spellings(&self) -> impl Iterator<Item = &str> {
        self.rules.techniques.iter().flat_map(|technique| technique.about.spellings())
    }

    fn unknown(&mut self, word: &Span) {
        let text = excerpt(word.text());
        let error = problem!(
            UnknownTechnique,
            word,
            "there is no technique called `{text}`",
            "「{text}」という術はありません"
        );
        let is_near = closest(&text, self.spellings()).is_some();
        let error = match is_near {
            true => error.suggest(&text, self.spellings()),
            false => {
                let names = self.rules.techniques.iter().map(|technique| &technique.about.name);
                error.offer(&text, &Vec::from_iter(names)).help(phrase!(
                    "a name of your own is written `「NAME」(TECHNIQUE)`",
                    "自分で付けた名前は、「名前」（元の術）の形で書きます"
                ))
            }
        };
        self.items.has_near_miss |= is_near;
        self.items.problems.push(error);
    }

    /// Passes over a remark in brackets, unless it may hold a technique that would be lost.
    fn bracketed_remark<'t>(&mut self, text: &'t str) -> &'t str {
        let end = text[1..].find(['(', ')']).filter(|&end| text[1 + end..].starts_with(')'));
        let Some(end) = end else { return &text[1..] };
        let inside = &text[1..=end];
        let inner = Items::read(&self.folded.span_of(inside), self.rules);
        if self.items.techniques.is_empty() && !inner.techniques.is_empty() {
            self.items.append(inner);
        } else {
            self.remark(inside);
        }
        &text[end + 2..]
    }

    fn remark(&mut self, words: &str) {
        let span = self.folded.span_of(words.trim());
        let previous = self.items.techniques.last().map(|item| item.technique);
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
        let mut named = pieces
            .flat_map(|piece| Items::read(&self.folded.span_of(piece), self.rules).techniques);
        if is_a_count {
            self.items.problems.push(unclear_number(&span));
        } else if named.any(|item| Some(item.technique) != previous) {
            self.items.problems.push(doubtful(&span));
        } else {
            self.items.remarks.push(span);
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

fn is_word_part(c: char) -> bool {
    !SEPARATORS.contains(c)
        && !"().:".contains(c)
        && circled(c).is_none()
        && (!is_bullet(c) || c == 'ー')
}

/// The text up to the first `closer` within reach, and what follows that.
fn up_to(text: &str, closer: char) -> Option<(&str, &str)> {
    let (at, _) = text.char_indices().take(REACH).find(|&(_, c)| c == closer)?;
    Some((&text[..at], &text[at + closer.len_utf8()..]))
}

/// What is in the pair that starts `text`, and what follows it.
fn enclosed<'t>(text: &'t str, pairs: &[(char, char)]) -> Option<(&'t str, &'t str)> {
    pairs.iter().find_map(|&(opener, closer)| up_to(text.strip_prefix(opener)?, closer))
}
