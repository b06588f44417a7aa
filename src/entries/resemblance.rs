//! Whether text that was passed over could have been meant as part of a character.

use std::collections::HashMap;

use super::legend::Legends;
use crate::ir::{DuelRules, TechniqueId};
use crate::source::{fold, key};

const CORRECTIONS: [&str; 26] = [
    "訂正",
    "修正",
    "変更",
    "変えて",
    "変えま",
    "差し替",
    "差替",
    "入れ替",
    "取り消",
    "取消",
    "取り下",
    "撤回",
    "辞退",
    "棄権",
    "キャンセル",
    "間違",
    "correction",
    "change",
    "replace",
    "swap",
    "instead",
    "withdraw",
    "withdrawing",
    "withdrawn",
    "cancel",
    "drop out",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Resemblance {
    Correction,
    Stats,
    /// It names the stats in an order that is not the rules', which bare numbers may follow.
    OtherOrder,
    Technique(TechniqueId),
}

#[derive(Clone, Copy)]
enum Cue {
    Correction,
    Stat,
    Technique(TechniqueId),
}

pub(super) struct Cues<'r> {
    rules: &'r DuelRules,
    by_initial: HashMap<char, Vec<(String, Cue)>>,
    legends: Legends,
}

impl<'r> Cues<'r> {
    pub(super) fn new(rules: &'r DuelRules) -> Cues<'r> {
        let stats = rules.stats.iter().map(|stat| (&stat.about, Cue::Stat));
        let techniques = rules.techniques.iter().enumerate();
        let named = stats
            .chain(techniques.map(|(id, technique)| (&technique.about, Cue::Technique(id))))
            .flat_map(|(about, cue)| about.spellings().map(move |spelling| (spelling, cue)));
        let mut by_initial = HashMap::<_, Vec<_>>::new();
        for (word, cue) in named.chain(CORRECTIONS.map(|word| (word, Cue::Correction))) {
            let word = plain(word);
            if let Some(initial) = word.chars().next() {
                by_initial.entry(initial).or_default().push((word, cue));
            }
        }
        Cues { rules, by_initial, legends: Legends::new(rules) }
    }

    /// The most telling of those that `counts`.
    pub(super) fn find(
        &self,
        text: &str,
        counts: impl Fn(Resemblance) -> bool,
    ) -> Option<Resemblance> {
        let text = plain(text);
        let words = text.char_indices().flat_map(|(at, initial)| {
            let (before, rest) = text.split_at(at);
            let cues = self.by_initial.get(&initial).into_iter().flatten();
            cues.filter_map(move |(word, cue)| {
                let after = rest.strip_prefix(word.as_str())?;
                let is_word = stands_alone(before, word, after);
                match *cue {
                    Cue::Correction => is_word.then_some(Resemblance::Correction),
                    Cue::Stat => (is_word && has_value(after)).then_some(Resemblance::Stats),
                    Cue::Technique(id) => {
                        (is_word && !is_month(before, after)).then_some(Resemblance::Technique(id))
                    }
                }
            })
        });
        let spread = self.has_spread(&text).then_some(Resemblance::Stats);
        let legend = self.legends.within(&text).filter(|legend| !legend.is_the_usual_order());
        let all = words.chain(spread).chain(legend.map(|_| Resemblance::OtherOrder));
        all.filter(|&found| counts(found)).min_by_key(|found| match found {
            Resemblance::Correction => 0,
            Resemblance::Stats => 1,
            Resemblance::OtherOrder => 2,
            Resemblance::Technique(_) => 3,
        })
    }

    /// As many numbers in a row as there are stats, which spend the points or nearly do.
    fn has_spread(&self, text: &str) -> bool {
        let count = self.rules.stats.len();
        let points = i64::from(self.rules.points);
        let runs = text.split(|c: char| !c.is_ascii_digit() && !"/-,;|・ \t".contains(c));
        count > 1
            && runs.filter(|run| run.len() > count).any(|run| {
                let numbers = run.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty());
                // A date's 04 is no stat.
                let value = |digits: &str| {
                    digits.parse::<u8>().ok().filter(|_| digits == "0" || !digits.starts_with('0'))
                };
                let values: Vec<_> = numbers.map(|digits| value(digits).map(i64::from)).collect();
                let slack = if run.contains('/') { 2 } else { 0 };
                let sums = values
                    .windows(count)
                    .filter_map(|row| row.iter().copied().sum::<Option<i64>>());
                sums.into_iter().any(|sum| (sum - points).abs() <= slack)
            })
    }
}

fn plain(text: &str) -> String {
    fold(&key(text)).replace('_', " ")
}

fn is_kanji(c: char) -> bool {
    ('一'..='鿿').contains(&c) || c == '々'
}

/// Japanese has no spaces, so only a single kanji or a word in letters is easily part of another.
pub(super) fn stands_alone(before: &str, word: &str, after: &str) -> bool {
    let continues: fn(char) -> bool = match word.chars().count() {
        _ if word.is_ascii() => |c| c.is_ascii_alphabetic() || "@".contains(c),
        1 => is_kanji,
        _ => |_| false,
    };
    !before.ends_with(continues) && !after.starts_with(continues)
}

fn has_value(after: &str) -> bool {
    let value = after.trim_start_matches(|c| " \t:=】]はをが".contains(c));
    value.starts_with(|c: char| c.is_ascii_digit())
}

/// A technique may be called 月, which a date has too.
fn is_month(before: &str, after: &str) -> bool {
    let is_weekday = before.ends_with('(')
        && after.starts_with(')')
        && before.trim_end_matches(['(', ' ', '日']).ends_with(|c: char| c.is_ascii_digit());
    is_weekday || before.ends_with(|c: char| c.is_ascii_digit()) && !after.is_empty()
}
