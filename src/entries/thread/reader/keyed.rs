//! The lines of a thread that have keys.

use super::{Line, Mode, ThreadReader};
use crate::diagnostic::{Code, Diagnostic};
use crate::entries::draft::Draft;
use crate::entries::ledger::Why;
use crate::entries::line;
use crate::entries::list::Items;
use crate::entries::marker::{Key, MarkedLine, number_then_more, trim_value};
use crate::entries::thread::chatter;
use crate::entries::thread::post::{Body, Gap, Label, Section, given_twice};
use crate::source::{Folded, Span};

impl ThreadReader<'_, '_> {
    /// Takes the line if it has keys.
    pub(super) fn keyed(&mut self, line: &Line<'_>, is_header: bool) -> bool {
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
                body.draft.items.append(Items::read(&folded.span_of(value), rules).under(marker));
                self.mode = Mode::List;
            }
            Key::Stats if span.text().is_empty() => self.mode = Mode::AwaitingStats,
            _ => self.take_build(&span),
        }
    }

    /// Reads a one-line build, or only its numbers, as the value of the last key.
    pub(super) fn take_build(&mut self, value: &Span) {
        let (rules, keys) = (self.rules, self.keys);
        let Some(body) = self.body_mut() else { return };
        let Some((key, marker)) = body.given.last().cloned() else { return };
        body.draft.span = body.draft.span.around(value);
        let Some(mut build) = line::draft(value, rules) else {
            body.draft.is_unreadable = true;
            body.draft.problems.push(Diagnostic::at(Code::BadStat, value, line::form(rules)));
            return;
        };
        keys.legends.arrange(&mut build, &marker);
        body.given.extend((0..build.stats.len()).map(|stat| (Key::Stat(stat), marker.clone())));
        let has_list = key == Key::Build || !build.items.techniques.is_empty();
        body.given.extend(has_list.then_some((Key::Techniques, marker)));
        body.draft.absorb(build);
    }
}
