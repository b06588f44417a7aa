//! Tells the next item of a list from what follows the sheet.

use crate::entries::list::Items;
use crate::entries::marker::is_decoration;

/// How the list has been laid out so far.
#[derive(Clone, Copy, Default)]
pub(super) struct ListStyle {
    /// What its last line began with, if it has had a line of its own.
    lead: Option<Lead>,
    /// Whether the sheet has blank lines between its lines.
    pub(super) is_spaced: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Word,
    Number,
    /// A bullet or an indent.
    Mark(char),
}

impl Lead {
    fn of(line: &str) -> Lead {
        match line.chars().next() {
            Some(c) if c.is_numeric() => Lead::Number,
            Some(c) if !c.is_alphabetic() => Lead::Mark(c),
            _ => Lead::Word,
        }
    }
}

/// What a line under a list's key is taken for. The first that fits applies.
#[derive(Clone, Copy, Debug, PartialEq)]
enum LineKind {
    /// A sentence that mentions a technique in brackets.
    Remark,
    /// Techniques, but after a gap and in another layout.
    SetApart,
    Clean,
    AnotherField,
    LaidOutLikeAnItem,
    PartlyRead,
    Prose,
    /// Nearly a technique's name, or the first thing under the key.
    Misspelt,
    /// It lacks the bullet that the items have.
    Unmarked,
    Adjacent,
    AfterAGap,
}

impl ListStyle {
    /// Takes a line under the list's key if it is one more item, right or wrong. `is_first` says
    /// that the list is still empty.
    pub(super) fn takes(
        &mut self,
        line: &str,
        items: &Items,
        is_first: bool,
        after_blank: bool,
    ) -> bool {
        use LineKind::*;
        let is_item = match self.kind_of(line, items, is_first, after_blank) {
            Clean | LaidOutLikeAnItem | PartlyRead | Misspelt | Adjacent => true,
            Remark | SetApart | AnotherField | Prose | Unmarked | AfterAGap => false,
        };
        if is_item && !items.techniques.is_empty() {
            *self =
                ListStyle { lead: Some(Lead::of(line)), is_spaced: self.is_spaced || after_blank };
        }
        is_item
    }

    fn kind_of(&self, line: &str, items: &Items, is_first: bool, after_blank: bool) -> LineKind {
        let words = line.trim();
        let lead = Lead::of(line);
        let hiragana = words.chars().filter(|c| ('ぁ'..='ん').contains(c)).count();
        let is_prose = hiragana >= 3
            || words.ends_with(['。', '!', '?', '.', 'w', '♪'])
            || items.problems.len() >= 3;
        let has_techniques = !items.techniques.is_empty();
        let is_after_items = after_blank && !is_first;
        if items.has_own_names() && is_prose && is_after_items && lead == Lead::Word {
            return LineKind::Remark;
        }
        if items.problems.is_empty() {
            let is_set_apart = is_after_items && !self.is_spaced && self.lead != Some(lead);
            return if has_techniques && is_set_apart {
                LineKind::SetApart
            } else {
                LineKind::Clean
            };
        }
        let is_numbered =
            |key: &str| key.trim_start_matches(is_decoration).starts_with(char::is_numeric);
        let has_key = words.split_once(':').is_some_and(|(key, _)| !is_numbered(key));
        let is_like_the_others =
            lead != Lead::Word && self.lead.map_or(!is_prose, |earlier| earlier == lead);
        let lacks_the_mark = lead == Lead::Word && self.lead.is_some_and(|earlier| earlier != lead);
        let rules = [
            (has_key || words.starts_with('【'), LineKind::AnotherField),
            (is_like_the_others, LineKind::LaidOutLikeAnItem),
            (has_techniques && !(after_blank && is_prose), LineKind::PartlyRead),
            (is_prose, LineKind::Prose),
            (items.has_near_miss || is_first, LineKind::Misspelt),
            (lacks_the_mark && (after_blank || hiragana > 0), LineKind::Unmarked),
            (!after_blank || self.is_spaced, LineKind::Adjacent),
        ];
        rules.into_iter().find(|(fits, _)| *fits).map_or(LineKind::AfterAGap, |(_, kind)| kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;

    #[test]
    fn each_kind_of_line_has_its_example() {
        let compiled = crate::service::compiled_for_test("setsugekka");
        let bulleted = ListStyle { lead: Some(Lead::Mark('・')), is_spaced: false };
        // An example that starts with a line break comes after a blank line.
        for (style, example, kind) in [
            (bulleted, "\nよろしくおねがいします(斬撃)", LineKind::Remark),
            (bulleted, "\n斬撃", LineKind::SetApart),
            (bulleted, "・斬撃", LineKind::Clean),
            (bulleted, "年齢:十七", LineKind::AnotherField),
            (bulleted, "・竜巻旋風", LineKind::LaidOutLikeAnItem),
            (bulleted, "斬撃、竜巻旋風", LineKind::PartlyRead),
            (bulleted, "よろしくお願いします", LineKind::Prose),
            (bulleted, "斬激", LineKind::Misspelt),
            (bulleted, "\n竜巻旋風", LineKind::Unmarked),
            (ListStyle::default(), "竜巻旋風", LineKind::Adjacent),
            (ListStyle::default(), "\n竜巻旋風", LineKind::AfterAGap),
        ] {
            let line = example.trim_start();
            let items = Items::read(&Source::new("", line).whole(), compiled.duel().unwrap());
            assert_eq!(style.kind_of(line, &items, false, line != example), kind, "{example}");
        }
    }
}
