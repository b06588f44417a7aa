//! Conditions as a player says them.

use crate::source::fold;

const SIGNS: [(&str, &str); 5] =
    [("以下", "<="), ("以上", ">="), ("未満", "<"), ("より上", ">"), ("以外", "!=")];
const JOINERS: [(&str, &str); 3] = [("かつ", " かつ "), ("または", " または "), (",", " かつ ")];

/// `心2以下、技が3以上` as `心 <= 2 かつ 技 >= 3`. `None` if it has no such comparison.
pub(crate) fn comparisons_in_words(text: &str) -> Option<String> {
    let mut text = fold(text);
    let mut has_any = false;
    for (word, sign) in SIGNS {
        while let Some((before, after)) = text.split_once(word) {
            let before = before.trim_end();
            let subject = before.trim_end_matches(|c: char| c.is_ascii_digit());
            let number = &before[subject.len()..];
            text = format!(
                "{} {sign} {number} {after}",
                subject.trim_end().trim_end_matches(['が', 'は'])
            );
            has_any = true;
        }
    }
    has_any
        .then(|| JOINERS.iter().fold(text, |text, (joiner, spaced)| text.replace(joiner, spaced)))
}
