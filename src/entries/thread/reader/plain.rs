//! The lines of a thread that have no key.

use super::{Line, Mode, ThreadReader, Use};
use crate::diagnostic::{Diagnostic, problem};
use crate::entries::ledger::Why;
use crate::entries::list::Items;
use crate::entries::marker::{Key, is_decoration};
use crate::entries::resemblance::Resemblance;
use crate::entries::thread::chatter::{self, Header};
use crate::entries::thread::post::Gap;
use crate::lang::phrase;
use crate::source::{Folded, Span};

impl ThreadReader<'_, '_> {
    /// A line with no key: a title, a value, an item, a note or chatter.
    pub(super) fn plain(&mut self, line: &Line<'_>) -> Use {
        if !self.mode.awaits_a_value()
            && let Some(name) = self.title_of_next_sheet(line)
        {
            if !self.could_be_an_item(&name) {
                self.title = Some((line.span.clone(), name));
                self.mode = Mode::Nothing;
                return Use::Accounted;
            }
            let message = phrase!(
                "this was read as one more technique, though it could be the name of the next character",
                "術のリストの続きとして読みましたが、次のキャラクターの名前かもしれません"
            );
            self.found.ledger.unread(&line.span, message);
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
            (Mode::AwaitingStats, _) => self.take_build(&line.span),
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
        (is_field && is_keyed && is_new).then_some(name)
    }

    fn could_be_an_item(&self, name: &Span) -> bool {
        self.mode == Mode::List && !self.after_blank && Items::read(name, self.rules).is_clean()
    }

    /// Whether the line below is a post's date with no name on it, as a chat puts under a name.
    fn is_above_a_bare_date(&self, line: &Line<'_>) -> bool {
        line.next.is_some_and(|next| {
            // Some chats put the dash between a name and its date on a line of its own.
            next.text().trim() == "—"
                || chatter::post_header(&Folded::new(next).text) == Some(Header::BareDate)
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
                Resemblance::OtherOrder | Resemblance::Technique(_) => false,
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
