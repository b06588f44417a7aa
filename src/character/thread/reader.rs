//! Gives each line of a thread to a build, to a label, or to the ledger.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::chatter::{self, Header};
use super::naming::Found;
use super::post::{Body, Gap, Label, Section, given_twice};
use crate::character::draft::Draft;
use crate::character::ledger::{Ledger, Why};
use crate::character::line;
use crate::character::list::Items;
use crate::character::marker::{
    Key, Keys, MarkedLine, is_decoration, number_then_more, trim_value,
};
use crate::character::resemblance::Resemblance;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{DuelRules, StatId};
use crate::lang::phrase;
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
    List,
    Notes,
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
        let folded = Folded::new(whole_line);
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
        match self.use_of(&line) {
            Use::InAnEntry => self.gap = Gap::SameLine,
            Use::PassedOver(why) => self.pass_over(&line, why),
            Use::Accounted => {}
        }
        self.after_blank = false;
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
        if is_in_notes || matches!(self.mode, Mode::AwaitingLabel | Mode::AwaitingStat(_)) {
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

    /// Takes the line if it has keys.
    fn keyed(&mut self, line: &Line<'_>, is_header: bool) -> bool {
        let Line { text, folded, .. } = *line;
        let mut marked = self.keys.fields(text, folded);
        if !self.are_keys(&marked, marked.starts_with_a_key() && !is_header, folded) {
            return false;
        }
        if is_header
            && let Some(name) = marked.markers.iter().rposition(|marker| marker.key == Key::Name)
        {
            marked.markers.drain(..name);
        }
        let lead = &text[..marked.markers[0].range.start];
        match chatter::title(lead) {
            Some(name) if !matches!(marked.markers[0].key, Key::Name | Key::Notes) => {
                self.title = Some((line.span.clone(), folded.span_of(name)));
            }
            _ if is_header => {}
            _ => _ = self.found.ledger.examine(&folded.span_of(lead), |_| true),
        }
        for (index, marker) in marked.markers.iter().enumerate() {
            let next = marked.markers.get(index + 1);
            let value = &text[marker.range.end..next.map_or(text.len(), |next| next.range.start)];
            let marker_span = folded.span_of(&text[marker.range.clone()]);
            let with_list = number_then_more(trim_value(value))
                .filter(|_| marked.ends_in_a_list && next.is_none());
            match (marker.key, with_list) {
                (Key::Name | Key::Player | Key::Notes, _) => {
                    self.label(marker.key, marker_span, value, folded)
                }
                (key, Some((number, list))) => {
                    self.field(key, &marker_span, true, number, folded);
                    self.field(Key::Techniques, &folded.span_of(&list[..0]), true, list, folded);
                }
                (key, None) => self.field(
                    key,
                    &marker_span,
                    marker.is_explicit || marked.has_every_stat,
                    value,
                    folded,
                ),
            }
        }
        if let Some((heading, _)) =
            self.title.take().filter(|(heading, _)| heading.range() != line.span.range())
        {
            self.found.ledger.pass_over(heading, Why::Chatter);
        }
        true
    }

    /// Whether a line's markers are keys, or only words that chatter or notes happen to use.
    fn are_keys(&self, line: &MarkedLine<'_>, starts_line: bool, folded: &Folded) -> bool {
        let Some(first) = line.markers.first() else { return false };
        let in_notes = self.mode == Mode::Notes;
        let sheet = self.open_sheet();
        let is_repeat = sheet.is_some_and(|sheet| sheet.has(first.key))
            || self.mode == Mode::Notes
                && self.body().is_some_and(|body| body.has(first.key))
                && self.follows_its_body();
        let is_under_way = sheet.map_or(self.has_new_name(), |sheet| !sheet.is_complete());
        let is_awaited = !in_notes && !is_repeat && is_under_way;
        if line.has_every_stat {
            let only_stats = line.markers.iter().all(|marker| matches!(marker.key, Key::Stat(_)));
            return match line.markers.iter().any(|marker| marker.is_explicit) {
                _ if only_stats
                    && in_notes
                    && is_repeat
                    && !self.after_blank
                    && self.title.is_none() =>
                {
                    false
                }
                true => !in_notes || starts_line,
                false => is_awaited || (0..line.markers.len()).all(|index| line.is_numeric(index)),
            };
        }
        let is_doubtful_list =
            in_notes && is_repeat || !first.is_explicit && !line.value(0).is_empty();
        match first.key {
            _ if !starts_line => false,
            Key::Stat(_) if first.is_explicit => line.is_numeric(0) || !in_notes && !is_repeat,
            Key::Stat(_) => {
                is_awaited || line.is_numeric(0) && (!in_notes || !is_repeat || self.after_blank)
            }
            Key::Techniques if is_doubtful_list => {
                is_awaited || Items::read(&folded.span_of(line.value(0)), self.rules).is_clean()
            }
            Key::Name if in_notes => {
                first.is_explicit || !line.text.starts_with(char::is_whitespace)
            }
            Key::Player if in_notes => {
                first.is_explicit && !line.text.starts_with(char::is_whitespace)
            }
            _ => true,
        }
    }

    /// Whether the names since the last build could be its own, since it has none above it.
    fn follows_its_body(&self) -> bool {
        self.sections
            .last()
            .is_some_and(|last| last.labels.iter().all(|label| label.key != Key::Name))
    }

    fn label(&mut self, key: Key, marker: Span, value: &str, folded: &Folded) {
        let (own, more) =
            if key == Key::Notes { (value.trim(), "") } else { chatter::name_alone(value) };
        if !more.is_empty() {
            self.found.ledger.examine(&folded.span_of(more), |_| true);
        }
        let span = marker.to(&folded.span_of(value.trim_end()));
        let gap_before = std::mem::take(&mut self.gap);
        self.labels.push(Label {
            key,
            marker,
            values: vec![folded.span_of(own)],
            span,
            gap_before,
        });
        self.mode = match key {
            Key::Notes => Mode::Notes,
            Key::Name if trim_value(value).is_empty() => Mode::AwaitingLabel,
            _ => Mode::Nothing,
        };
    }

    /// The build that a key belongs to. `None` if the key is given twice in one.
    fn body_for(&mut self, key: Key, marker: &Span, is_emphatic: bool) -> Option<&mut Body> {
        let has_new_name = self.has_new_name();
        let starts_anew = Draft::new(marker, self.rules);
        let Some(Section { labels: above, body: Some(body) }) = self.sections.last_mut() else {
            return Some(self.begin_body(starts_anew));
        };
        let key = if matches!(key, Key::Stats | Key::Build) { Key::Stat(0) } else { key };
        if let Some(first) = body.repeated_by(key, marker) {
            let is_in_doubt = !has_new_name && !body.is_one_line && self.title.is_none();
            let error = is_in_doubt.then(|| given_twice(marker, first));
            if is_in_doubt && !body.is_complete() {
                body.draft.span = body.draft.span.around(marker);
                body.draft.problems.extend(error);
                return None;
            }
            let body = self.begin_body(starts_anew);
            body.repeat = error.filter(|_| is_emphatic);
            return Some(body);
        }
        let is_named = body.has(Key::Name) || above.iter().any(|label| label.key == Key::Name);
        let is_set_apart =
            self.labels.first().is_some_and(|first| first.gap_before >= Gap::BlankLine);
        if has_new_name && (body.is_complete() || is_named && is_set_apart) {
            return Some(self.begin_body(starts_anew));
        }
        body.labels.append(&mut self.labels);
        self.gap = Gap::SameLine;
        self.body_mut()
    }

    /// `is_emphatic` is false for what could be chatter, such as a lone `心2`.
    fn field(&mut self, key: Key, marker: &Span, is_emphatic: bool, value: &str, folded: &Folded) {
        let rules = self.rules;
        let after_blank = self.after_blank;
        self.mode = Mode::Nothing;
        let Some(body) = self.body_for(key, marker, is_emphatic) else { return };
        let is_spaced = body.list_style.is_spaced || body.given.len() == 1;
        body.list_style.is_spaced = after_blank && !body.given.is_empty() && is_spaced;
        body.given.push((key, marker.clone()));
        body.draft.span = body.draft.span.around(&marker.to(&folded.span_of(value.trim_end())));
        let span = folded.span_of(trim_value(value));
        match key {
            Key::Stat(stat) => {
                let is_awaited = span.text().is_empty();
                body.draft.stats[stat] = Some(span);
                self.mode = if is_awaited { Mode::AwaitingStat(stat) } else { Mode::Nothing };
            }
            Key::Techniques => {
                body.draft.items.append(Items::read(&folded.span_of(value), rules));
                self.mode = Mode::List;
            }
            _ => match line::draft(&span, rules) {
                Some(build) => {
                    body.given.extend(
                        (0..build.stats.len()).map(|stat| (Key::Stat(stat), marker.clone())),
                    );
                    body.given
                        .extend((key == Key::Build).then(|| (Key::Techniques, marker.clone())));
                    body.draft.absorb(build);
                }
                None => {
                    body.draft.is_unreadable = true;
                    body.draft.problems.push(Diagnostic::at(
                        Code::BadStat,
                        &span,
                        line::form(rules),
                    ));
                }
            },
        }
    }

    /// A line with no key: a title, a value, an item, a note or chatter.
    fn plain(&mut self, line: &Line<'_>) -> Use {
        let is_awaited = matches!(self.mode, Mode::AwaitingLabel | Mode::AwaitingStat(_));
        if !is_awaited && let Some(name) = self.title_of_next_sheet(line) {
            self.title = Some((line.span.clone(), name));
            self.mode = Mode::Nothing;
            return Use::Accounted;
        }
        let is_comment =
            line.span.text().starts_with(['#', '＃']) || line.text.trim_start().starts_with("//");
        let mode = self.mode;
        match (mode, self.labels.last_mut()) {
            (Mode::Notes, _) => return self.note(line),
            _ if is_comment => return Use::PassedOver(Why::Comment),
            (Mode::AwaitingLabel, Some(label)) => {
                label.span = label.span.to(&line.span);
                label.values = vec![line.span.clone()];
            }
            (Mode::AwaitingStat(stat), _) => {
                if let Some(body) = self.body_mut() {
                    body.draft.span = body.draft.span.to(&line.span);
                    body.draft.stats[stat] = Some(line.span.clone());
                }
            }
            _ => return self.item_or_chatter(line),
        }
        self.mode = Mode::Nothing;
        Use::InAnEntry
    }

    /// The name in a heading that stands directly above the first field of a new build.
    fn title_of_next_sheet(&self, line: &Line<'_>) -> Option<Span> {
        let name = line.folded.span_of(chatter::title(line.text)?);
        let next = Folded::new(line.next?);
        let marked = self.keys.fields(next.text.trim_end(), &next);
        let first = marked.markers.first().filter(|_| marked.starts_with_a_key())?;
        let is_new = self.open_sheet().is_none_or(|sheet| sheet.has(first.key));
        let is_field = !matches!(first.key, Key::Name | Key::Player | Key::Notes);
        let is_keyed = first.is_explicit || marked.is_numeric(0);
        let is_item = self.mode == Mode::List
            && !self.after_blank
            && Items::read(&name, self.rules).is_clean();
        (is_field && is_keyed && is_new && !is_item).then_some(name)
    }

    /// Whether the line below is a post's date with no name on it, as a chat puts under a name.
    fn is_above_a_bare_date(&self, line: &Line<'_>) -> bool {
        line.next.is_some_and(|next| {
            chatter::post_header(&Folded::new(next).text) == Some(Header::BareDate)
        })
    }

    fn note(&mut self, line: &Line<'_>) -> Use {
        let is_indented = line.text.starts_with(char::is_whitespace);
        if self.after_blank && !is_indented && self.is_above_a_bare_date(line) {
            return Use::PassedOver(Why::PostHeader);
        }
        // Notes run on to the next key, and so may swallow the talk after a sheet.
        let is_set_apart = self.gap >= Gap::BlankLine;
        if !is_indented {
            self.found.ledger.examine(&line.span, |found| match found {
                Resemblance::Stats => true,
                Resemblance::Correction => is_set_apart,
                Resemblance::Technique(_) => false,
            });
        }
        if let Some(notes) = self.labels.last_mut() {
            notes.span = notes.span.to(&line.span);
            notes.values.push(line.span.clone());
        }
        Use::InAnEntry
    }

    fn item_or_chatter(&mut self, line: &Line<'_>) -> Use {
        if line.text.chars().all(|c| !c.is_alphanumeric()) && line.text.trim().chars().count() > 2 {
            return Use::PassedOver(Why::Ornament);
        }
        if self.body().is_none() && self.labels.is_empty() {
            return Use::PassedOver(Why::Chatter);
        }
        let items = Items::read(&line.span, self.rules);
        let after_blank = self.after_blank;
        let was_in_list = self.mode == Mode::List;
        if let Some(body) = self.body_mut().filter(|_| was_in_list) {
            let before = body.list_style;
            let is_first = body.draft.items.techniques.is_empty();
            if body.list_style.takes(line.text, &items, is_first, after_blank) {
                self.add_items(line, items, after_blank && !is_first && !before.is_spaced);
                return Use::InAnEntry;
            }
        }
        self.mode = Mode::Nothing;
        let is_list = |text: &str| Items::read(&line.folded.span_of(text), self.rules).is_clean();
        let is_keyed_list = line.text.rsplit_once(':').is_some_and(|(_, tail)| is_list(tail));
        let is_plain_list = items.is_clean() && !items.has_own_names();
        let is_poster = self.is_above_a_bare_date(line) && after_blank;
        let has_new_name = self.has_new_name();
        if let Some(body) =
            self.body_mut().filter(|body| !body.is_one_line && !is_poster && !has_new_name)
            && (is_plain_list || is_keyed_list && !body.has(Key::Techniques))
        {
            body.draft.span = body.draft.span.to(&line.span);
            body.draft.problems.push(outside_the_list(&line.span));
            return Use::InAnEntry;
        }
        if was_in_list && !after_blank && !line.text.contains(':') {
            let message = phrase!(
                "this line was read as a remark, and not as part of the list",
                "この行は術のリストではなく、雑談として読み飛ばしました"
            );
            self.found.ledger.pass_over_saying(line.span.clone(), Why::Chatter, message);
            self.gap = self.gap.and(Gap::Remark);
            return Use::Accounted;
        }
        Use::PassedOver(Why::Chatter)
    }

    /// A bare word may be the name of the next poster, rather than one more technique.
    fn add_items(&mut self, line: &Line<'_>, mut items: Items, is_set_apart: bool) {
        let is_bare_word = items.techniques.len() == 1
            && !line.text.starts_with(is_decoration)
            && !line.text.starts_with(char::is_numeric);
        let is_joined_below = line.next.is_some_and(|next| {
            let next = Folded::new(next);
            let starts_a_sheet = || {
                self.keys.markers(&next.text).first().is_some_and(|first| first.key == Key::Name)
            };
            chatter::post_header(&next.text).is_some() || starts_a_sheet()
        });
        if is_bare_word && is_set_apart && is_joined_below {
            let error = problem!(
                Ambiguous,
                &line.span,
                "this could be one more technique, or the name of the next poster",
                "術のリストの続きなのか、次の投稿者の名前なのか、はっきりしません"
            );
            items.problems.push(error.help(phrase!(
                "delete the line if it is a name, or the blank line above it if it is a technique",
                "名前ならこの行を、術ならこの上の空行を消してください"
            )));
        } else if is_bare_word && (is_set_apart || self.is_above_a_bare_date(line)) {
            let message = phrase!(
                "this was read as one more technique, though it could be the name of the next poster",
                "術のリストの続きとして読みましたが、次の投稿者の名前かもしれません"
            );
            self.found.ledger.unread(&line.span, message);
        }
        if items.techniques.is_empty() && items.problems.is_empty() && items.remarks.is_empty() {
            items.remarks.push(line.span.clone());
        }
        if let Some(body) = self.body_mut() {
            body.draft.span = body.draft.span.to(&line.span);
            body.draft.items.append(items);
        }
    }
}

fn outside_the_list(span: &Span) -> Diagnostic {
    problem!(
        Ambiguous,
        span,
        "these techniques stand outside the character's list",
        "この術は、キャラクターの術のリストの外に書かれています"
    )
    .help(phrase!(
        "put the whole list directly after `術：`, and remarks after `設定：`",
        "術はすべて「術：」の直後に、説明は「設定：」のあとに書いてください"
    ))
}
