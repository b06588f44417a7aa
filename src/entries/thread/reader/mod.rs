//! Gives each line of a thread to a build, to a label, or to the ledger.

mod keyed;
mod plain;

use std::cell::OnceCell;
use std::collections::HashSet;

use super::chatter;
use super::naming::Found;
use super::post::{Body, Gap, Label, Section};
use crate::entries::draft::Draft;
use crate::entries::ledger::{Ledger, Why};
use crate::entries::marker::{Key, Keys};
use crate::entries::resemblance::Resemblance;
use crate::ir::{DuelRules, StatId};
use crate::source::{Folded, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quotes {
    PassedOver,
    Read,
}

/// What a line with no key of its own would continue.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Nothing,
    /// A key stood alone, and its value is on the next line.
    AwaitingLabel,
    AwaitingStat(StatId),
    AwaitingStats,
    List,
    Notes,
}

impl Mode {
    fn awaits_a_value(self) -> bool {
        matches!(self, Mode::AwaitingLabel | Mode::AwaitingStat(_) | Mode::AwaitingStats)
    }
}

/// Every line that is not blank is one or the other.
#[must_use]
enum Use {
    InAnEntry,
    PassedOver(Why),
    /// Passed over, and the ledger has been told.
    Accounted,
}

/// One line, and the one after it.
struct Line<'a> {
    text: &'a str,
    folded: &'a Folded,
    /// Without the white space at its ends.
    span: Span,
    next: Option<&'a Span>,
}

pub(super) struct ThreadReader<'a, 'r> {
    rules: &'r DuelRules,
    keys: &'a Keys<'a>,
    whole: &'a Span,
    quotes: Quotes,
    unquoted_lines: OnceCell<HashSet<&'a str>>,
    found: Found<'r>,
    /// This post's, of which the last may still grow.
    sections: Vec<Section>,
    /// Those since the last field of a build.
    labels: Vec<Label>,
    /// A heading, and the name in it, if that is the line above.
    title: Option<(Span, Span)>,
    mode: Mode,
    /// Since the last thing that was part of an entry.
    gap: Gap,
    after_blank: bool,
}

impl<'a, 'r> ThreadReader<'a, 'r> {
    pub(super) fn read(
        whole: &'a Span,
        keys: &'a Keys<'a>,
        rules: &'r DuelRules,
        quotes: Quotes,
    ) -> Found<'r> {
        let mut reader = ThreadReader {
            rules,
            keys,
            whole,
            quotes,
            unquoted_lines: OnceCell::new(),
            found: Found { drafts: Vec::new(), fragments: Vec::new(), ledger: Ledger::new(rules) },
            sections: Vec::new(),
            labels: Vec::new(),
            title: None,
            mode: Mode::Nothing,
            gap: Gap::SameLine,
            after_blank: false,
        };
        let mut lines = whole.lines().peekable();
        while let Some(line) = lines.next() {
            reader.account_for(&line, lines.peek());
        }
        reader.end_post();
        reader.found
    }

    fn account_for(&mut self, whole_line: &Span, next: Option<&Span>) {
        let mut folded = Folded::new(whole_line);
        // A chat's marks for a spoiler. Spaces of the same length keep every offset.
        folded.text = folded.text.replace("||", "  ");
        let mut text = folded.text.trim_end();
        if self.quotes == Quotes::Read {
            text = text.trim_start_matches(['>', ' ']);
        }
        self.gap = self.gap.and(Gap::NextLine);
        if text.trim().is_empty() || text.trim().starts_with("```") {
            if let Some(notes) = self.labels.last_mut().filter(|_| self.mode == Mode::Notes) {
                notes.values.push(whole_line.part(0..0));
            }
            self.gap = self.gap.and(Gap::BlankLine);
            self.after_blank = true;
            return;
        }
        let line = Line { text, folded: &folded, span: folded.span_of(text.trim()), next };
        let used = self.use_of(&line);
        // A quotation does not join what follows it to the list above the blank line.
        self.after_blank &= matches!(used, Use::PassedOver(Why::Quotation));
        match used {
            Use::InAnEntry => self.gap = Gap::SameLine,
            Use::PassedOver(why) => self.pass_over(&line, why),
            Use::Accounted => {}
        }
    }

    fn use_of(&mut self, line: &Line<'_>) -> Use {
        let is_header = chatter::post_header(line.text).is_some();
        if is_header {
            self.end_post();
        }
        if line.text.trim_start().starts_with('>') && (self.mode != Mode::List || self.after_blank)
        {
            return Use::PassedOver(Why::Quotation);
        }
        if self.one_line_build(line) || self.keyed(line, is_header) {
            return Use::InAnEntry;
        }
        if is_header { Use::PassedOver(Why::PostHeader) } else { self.plain(line) }
    }

    fn pass_over(&mut self, line: &Line<'_>, why: Why) {
        // A field that is none of the game's, such as 性別：女, does not part a sheet.
        self.gap = self.gap.and(match why {
            Why::Ornament => Gap::BlankLine,
            _ if line.text.contains(':') => Gap::NextLine,
            _ => Gap::Remark,
        });
        let is_repeated = why == Why::Quotation && self.repeats_a_line(&line.span);
        // A poster may be called anything.
        let counts = |found| match found {
            Resemblance::Technique(_) if why == Why::PostHeader => false,
            _ => !is_repeated,
        };
        self.found.ledger.pass_over_unless(line.span.clone(), why, counts);
    }

    fn repeats_a_line(&self, quotation: &Span) -> bool {
        let lines =
            self.unquoted_lines.get_or_init(|| self.whole.text().lines().map(str::trim).collect());
        lines.contains(
            quotation.text().trim_start_matches(|c: char| ">＞".contains(c) || c.is_whitespace()),
        )
    }

    fn end_post(&mut self) {
        self.sections.push(Section { labels: std::mem::take(&mut self.labels), body: None });
        self.found.add_post(std::mem::take(&mut self.sections), self.rules);
        self.mode = Mode::Nothing;
        self.gap = Gap::SameLine;
    }

    fn body(&self) -> Option<&Body> {
        self.sections.last()?.body.as_ref()
    }

    fn body_mut(&mut self) -> Option<&mut Body> {
        self.sections.last_mut()?.body.as_mut()
    }

    fn has_new_name(&self) -> bool {
        self.labels.iter().rev().take(8).any(|label| label.key == Key::Name)
    }

    /// The build that the next line could add to, unless a name has come since.
    fn open_sheet(&self) -> Option<&Body> {
        self.body().filter(|body| !body.is_one_line && !self.has_new_name())
    }

    fn begin_body(&mut self, draft: Draft) -> &mut Body {
        let mut body = Body::new(draft, std::mem::take(&mut self.gap));
        if let Some((heading, name)) = self.title.take() {
            body.draft.span = body.draft.span.around(&heading);
            body.title = Some(name);
        }
        self.sections.push(Section { labels: std::mem::take(&mut self.labels), body: None });
        let last = self.sections.len() - 1;
        self.sections[last].body.insert(body)
    }

    fn one_line_build(&mut self, line: &Line<'_>) -> bool {
        let is_in_notes = self.mode == Mode::Notes && line.text.starts_with(char::is_whitespace);
        if is_in_notes || self.mode.awaits_a_value() {
            return false;
        }
        let Some((draft, has_list)) =
            chatter::one_line_build(line.text, line.folded, self.keys, self.rules)
        else {
            return false;
        };
        let marker = draft.span.clone();
        let body = self.begin_body(Draft { span: line.span.clone(), ..draft });
        body.given
            .extend((0..body.draft.stats.len()).map(|stat| (Key::Stat(stat), marker.clone())));
        body.given.extend(has_list.then_some((Key::Techniques, marker)));
        body.is_one_line = true;
        self.mode = Mode::Nothing;
        true
    }
}
