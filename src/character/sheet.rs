//! Finds the sheets and one-line builds in free text, such as a pasted forum thread.
//!
//! Chatter is passed over, but never a line that could be part of a character: that is an error
//! or a warning, so that no technique is dropped unnoticed.

use super::chatter::{ListStyle, garbled_build, is_post_header, name_alone};
use super::draft::{Draft, stat_value};
use super::line;
use super::list::Items;
use super::marker::{Key, Keys, MarkedLine, Marker, is_decoration, trim_value};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::DuelRules;
use crate::lang::{Phrase, phrase};
use crate::source::{Folded, Span, excerpt};

pub(super) fn read(
    text: &Span,
    keys: &Keys,
    rules: &DuelRules,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Draft> {
    let pass = |reads_quotes| {
        let mut reader = SheetReader {
            rules,
            keys,
            reads_quotes,
            sheet: None,
            mode: Mode::Fields,
            after_blank: false,
            drafts: Vec::new(),
            fragments: Vec::new(),
            warnings: Vec::new(),
        };
        text.lines().for_each(|line| reader.line(&line));
        reader.close();
        reader
    };
    // A quoted sheet is someone else's entry, unless the file holds nothing else.
    let mut reader = pass(false);
    if reader.drafts.is_empty() && reader.fragments.is_empty() {
        reader = pass(true);
    }
    if reader.drafts.is_empty() {
        return reader.fragments;
    }
    warnings.append(&mut reader.warnings);
    warnings.extend(reader.fragments.iter().map(|fragment| {
        unread(
            &fragment.span,
            phrase!(
                "this looks like the start of a sheet, but is too little to be one",
                "シートの書き出しに見えますが、内容が足りないので読み飛ばしました"
            ),
        )
    }));
    reader.drafts
}

pub(super) fn unread(span: &Span, message: Phrase) -> Diagnostic {
    Diagnostic::at(Code::UnreadLine, span, message)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Fields,
    /// A key stood alone, and its value is on the next line.
    Awaiting(Key),
    List,
    Notes,
}

struct Sheet {
    draft: Draft,
    /// Where each key was given.
    given: Vec<(Key, Span)>,
    list_style: ListStyle,
    /// The error to give the sheet before, if this one began by repeating a key and comes to nothing.
    repeat: Option<Diagnostic>,
}

impl Sheet {
    fn has(&self, key: Key) -> Option<&Span> {
        self.given.iter().find(|(given, _)| *given == key).map(|(_, span)| span)
    }

    /// The empty form that a game master posts for others to copy.
    fn is_blank_form(&self) -> bool {
        let mut values = self.draft.stats.iter().chain([&self.draft.name]).flatten();
        self.draft.has_all_stats()
            && self.draft.items.techniques.is_empty()
            && values.all(|value| value.text().is_empty())
    }

    fn is_complete(&self) -> bool {
        self.draft.has_all_stats() && self.has(Key::Techniques).is_some()
    }
}

struct SheetReader<'r> {
    rules: &'r DuelRules,
    keys: &'r Keys,
    reads_quotes: bool,
    sheet: Option<Sheet>,
    mode: Mode,
    after_blank: bool,
    drafts: Vec<Draft>,
    /// Keys that add up to too little to be a character.
    fragments: Vec<Draft>,
    warnings: Vec<Diagnostic>,
}

impl SheetReader<'_> {
    fn line(&mut self, line: &Span) {
        let folded = Folded::new(line);
        let mut text = folded.text.trim_end();
        if self.reads_quotes {
            text = text.trim_start_matches(['>', ' ']);
        }
        if text.trim().is_empty() || text.trim().starts_with("```") {
            if self.mode == Mode::Notes
                && let Some(sheet) = &mut self.sheet
            {
                sheet.draft.notes.push(line.trimmed());
            }
            self.after_blank = true;
            return;
        }
        let is_header = is_post_header(text);
        if is_header {
            self.close();
        }
        let is_quote =
            text.trim_start().starts_with('>') && (self.mode != Mode::List || self.after_blank);
        if !is_quote && !self.build(text, &folded) {
            let markers = self.fields_of(text, is_header, &folded);
            for (index, marker) in markers.iter().enumerate() {
                let end = markers.get(index + 1).map_or(text.len(), |next| next.range.start);
                self.field(
                    marker.key,
                    &folded.span_of(&text[marker.range.clone()]),
                    &text[marker.range.end..end],
                    &folded,
                );
            }
            if markers.is_empty() && !is_header {
                self.plain(text, &folded);
            }
        }
        self.after_blank = false;
    }

    /// Takes the line if it is a one-line build.
    fn build(&mut self, text: &str, folded: &Folded) -> bool {
        let is_in_notes = self.mode == Mode::Notes && text.starts_with(char::is_whitespace);
        let bare = text
            .trim_start_matches(|c| is_decoration(c) && c != '#' && c != '-')
            .trim_start_matches("- ")
            .trim_matches(['`', '"']);
        let is_a_value = matches!(self.mode, Mode::Awaiting(_))
            || self.keys.markers(bare).first().is_some_and(|first| {
                first.range.start == 0 && first.is_explicit && !bare.contains(':')
            });
        if is_in_notes || is_a_value || bare.starts_with('#') || bare.starts_with("//") {
            return false;
        }
        let Some(mut draft) = line::draft(&folded.span_of(bare), self.rules) else {
            let Some(head) = garbled_build(bare, folded, self.rules)
                .filter(|_| self.keys.markers(bare).is_empty())
            else {
                return false;
            };
            let message = phrase!(
                "this line lists techniques, but is not a build",
                "この行には術が並んでいますが、ビルドとして読めません"
            );
            let problems = vec![
                Diagnostic::at(Code::NoCharacter, &head, message).help(line::form(self.rules)),
            ];
            self.close();
            self.drafts.push(Draft {
                is_unreadable: true,
                problems,
                ..Draft::new(&head, self.rules)
            });
            return true;
        };
        // Without a colon, a date has the same shape.
        let values = || draft.stats.iter().flatten().filter_map(|value| stat_value(value.text()));
        let is_plausible =
            draft.has_all_stats() && values().all(|value| value <= self.rules.points.into());
        if !(is_plausible || bare.contains(':') || draft.name.is_some()) {
            return false;
        }
        let is_only_a_name = |sheet: &mut Sheet| {
            sheet.given.len() == 1 && draft.name.is_none() && sheet.draft.name.is_some()
        };
        if let Some(sheet) = self.sheet.take_if(is_only_a_name) {
            draft.name = sheet.draft.name;
        }
        self.close();
        self.drafts.push(draft);
        true
    }

    /// The markers in a line that really are keys.
    fn fields_of(&self, text: &str, is_header: bool, folded: &Folded) -> Vec<Marker> {
        let mut line = self.keys.fields(text);
        if !self.are_keys(&line, line.starts_with_a_key() && !is_header, folded) {
            return Vec::new();
        }
        if is_header
            && let Some(name) = line.markers.iter().rposition(|marker| marker.key == Key::Name)
        {
            line.markers.drain(..name);
        }
        line.markers
    }

    /// Whether a line's markers are keys, or only words that chatter or notes happen to use.
    fn are_keys(&self, line: &MarkedLine<'_>, starts_line: bool, folded: &Folded) -> bool {
        let Some(first) = line.markers.first() else { return false };
        let in_notes = self.mode == Mode::Notes;
        let sheet = self.sheet.as_ref();
        let is_repeat = sheet.is_some_and(|sheet| sheet.has(first.key).is_some());
        let is_awaited = !in_notes && !is_repeat && sheet.is_some_and(|sheet| !sheet.is_complete());
        if line.has_every_stat {
            let only_stats = line.markers.iter().all(|marker| matches!(marker.key, Key::Stat(_)));
            return match line.markers.iter().any(|marker| marker.is_explicit) {
                _ if only_stats && in_notes && is_repeat && !self.after_blank => false,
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
                is_awaited || line.is_numeric(0) && !sheet.is_some_and(Sheet::is_complete)
            }
            Key::Techniques if is_doubtful_list => {
                is_awaited || Items::read(&folded.span_of(line.value(0)), self.rules).is_clean()
            }
            Key::Name if in_notes => {
                first.is_explicit || !line.text.starts_with(char::is_whitespace)
            }
            _ => true,
        }
    }

    fn field(&mut self, key: Key, marker: &Span, value: &str, folded: &Folded) {
        let is_numbered = key == Key::Techniques && marker.text().contains(char::is_numeric);
        if let Some(sheet) = &mut self.sheet
            && let Some(first) = sheet.has(key).filter(|_| key != Key::Notes && !is_numbered)
        {
            let name = excerpt(marker.text().trim_matches(|c: char| !c.is_alphanumeric()));
            let error =
                problem!(Duplicate, marker, "{name} is given twice", "{name}が二度書かれています")
                    .note(first, phrase!("it is first given here", "最初の記述はここです"));
            if key != Key::Name && !sheet.is_complete() {
                self.mode = Mode::Fields;
                return sheet.draft.problems.push(error);
            }
            self.close();
            self.open(marker).repeat = (key != Key::Name).then_some(error);
        }
        let rules = self.rules;
        let after_blank = self.after_blank;
        let sheet = self.open(marker);
        sheet.list_style.is_spaced = after_blank
            && sheet.given.len() > 1
            && (sheet.list_style.is_spaced || sheet.given.len() == 2);
        sheet.given.push((key, marker.clone()));
        let is_empty = trim_value(value).is_empty();
        let span = folded.span_of(trim_value(value));
        match key {
            Key::Name => sheet.draft.name = Some(folded.span_of(name_alone(value))),
            Key::Stat(stat) => sheet.draft.stats[stat] = Some(span),
            Key::Techniques => sheet.draft.items.append(Items::read(&folded.span_of(value), rules)),
            Key::Notes => sheet.draft.notes.push(folded.span_of(value.trim())),
            Key::Stats | Key::Build => match line::draft(&span, rules) {
                Some(build) => {
                    sheet.given.extend(
                        (0..build.stats.len()).map(|stat| (Key::Stat(stat), marker.clone())),
                    );
                    sheet
                        .given
                        .extend((key == Key::Build).then(|| (Key::Techniques, marker.clone())));
                    sheet.draft.absorb(build);
                }
                None => {
                    sheet.draft.is_unreadable = true;
                    sheet.draft.problems.push(Diagnostic::at(
                        Code::BadStat,
                        &span,
                        line::form(rules),
                    ))
                }
            },
        }
        self.mode = match key {
            Key::Techniques => Mode::List,
            Key::Notes => Mode::Notes,
            Key::Name | Key::Stat(_) if is_empty => Mode::Awaiting(key),
            _ => Mode::Fields,
        };
    }

    /// A line with no key: a value, an item, a note or chatter.
    fn plain(&mut self, text: &str, folded: &Folded) {
        let span = folded.span_of(text.trim());
        let is_comment =
            span.text().starts_with(['#', '＃']) || text.trim_start().starts_with("//");
        let items = Items::read(&span, self.rules);
        let after_colon = text
            .rsplit_once(':')
            .filter(|(_, tail)| Items::read(&folded.span_of(tail), self.rules).is_clean());
        let names_a_technique = self
            .rules
            .techniques
            .iter()
            .any(|technique| span.text().contains(&technique.about.name));
        let Some(sheet) = &mut self.sheet else { return };
        match self.mode {
            Mode::Notes => return sheet.draft.notes.push(span),
            _ if is_comment => return,
            Mode::Awaiting(Key::Stat(stat)) => sheet.draft.stats[stat] = Some(span),
            Mode::Awaiting(_) => sheet.draft.name = Some(span),
            Mode::List
                if sheet.list_style.takes(
                    text,
                    &items,
                    sheet.draft.items.techniques.is_empty(),
                    self.after_blank,
                ) =>
            {
                return sheet.draft.items.append(items);
            }
            _ if items.is_clean()
                || after_colon.is_some() && sheet.has(Key::Techniques).is_none() =>
            {
                let message = phrase!(
                    "these techniques stand outside the character's list",
                    "この術は、キャラクターの術のリストの外に書かれています"
                );
                let help = phrase!(
                    "put the whole list directly after `術：`, and remarks after `設定：`",
                    "術はすべて「術：」の直後に、説明は「設定：」のあとに書いてください"
                );
                sheet
                    .draft
                    .problems
                    .push(Diagnostic::at(Code::Ambiguous, &span, message).help(help));
            }
            Mode::List if names_a_technique || !self.after_blank && !text.contains(':') => {
                let message = phrase!(
                    "this line was read as a remark, and not as part of the list",
                    "この行は術のリストではなく、雑談として読み飛ばしました"
                );
                self.warnings.push(unread(&span, message));
            }
            _ => {}
        }
        self.mode = Mode::Fields;
    }

    fn open(&mut self, at: &Span) -> &mut Sheet {
        self.sheet.get_or_insert_with(|| Sheet {
            draft: Draft::new(at, self.rules),
            given: Vec::new(),
            list_style: ListStyle::default(),
            repeat: None,
        })
    }

    fn close(&mut self) {
        self.mode = Mode::Fields;
        let Some(sheet) = self.sheet.take().filter(|sheet| !sheet.is_blank_form()) else { return };
        let has_list = sheet.has(Key::Techniques).is_some();
        let stats = sheet.draft.stats.iter().flatten().count();
        let signs = [sheet.draft.name.is_some(), stats > 0, stats > 1, has_list]
            .into_iter()
            .filter(|&sign| sign)
            .count();
        match (signs > 1 || sheet.draft.has_all_stats(), sheet.repeat, self.drafts.last_mut()) {
            (true, ..) => {
                if !has_list && sheet.draft.has_all_stats() {
                    self.warnings.push(unread(&sheet.draft.span, phrase!("this sheet has no `術：`, so the character has no techniques; write `術：なし` if that is meant", "このシートには「術：」がないので、術なしとして読みました。意図どおりなら「術：なし」と書いてください")));
                }
                if sheet.draft.name.is_none() {
                    self.warnings.push(unread(
                        &sheet.draft.span,
                        phrase!(
                            "this sheet has no `名前：`, so it goes by its build",
                            "このシートには「名前：」がないので、ビルドを名前の代わりにします"
                        ),
                    ));
                }
                self.drafts.push(sheet.draft);
            }
            (false, Some(error), Some(previous)) => previous.problems.push(error),
            (false, ..) => self.fragments.push(sheet.draft),
        }
    }
}
