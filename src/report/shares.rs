//! Techniques' shares and the figures of battles, as several reports set them side by side.

use super::output::{Cell, Chart, Document, Table, figure, percent, words};
use crate::analysis::{Metagame, Share};
use crate::ir::About;
use crate::lang::{Lang, say};

/// Marks a change that another equally good answer might not show.
pub(super) const WITHIN_RANGE: &str = "~";

/// Empty if the two ends would read the same.
pub(super) fn range_cell(Share { low, high, .. }: Share, lang: Lang) -> Cell {
    let [low, high] = [low, high].map(percent);
    figure(if low == high { String::new() } else { say!(lang, "{low}–{high}", "{low}〜{high}") })
}

pub(super) fn within_range_note(lang: Lang) -> String {
    say!(
        lang,
        "{WITHIN_RANGE} marks a change that is within the ranges of the two shares, and so may be no change at all.",
        "{WITHIN_RANGE} の付いた増減は採用率のぶれの範囲内で、実際には変わっていないかもしれません。"
    )
}

/// Each technique's share under old rules and new, where they have it.
pub(super) fn share_comparison(shares: &[(&About, [Option<Share>; 2])], document: &mut Document) {
    let lang = document.lang;
    let value = |share: Option<Share>| share.map_or(0.0, |share| share.value);
    let bars = shares.iter().map(|(about, sides)| (about.label(lang), sides.map(value).to_vec()));
    document.chart(Chart::bars(&lang.pick(["old", "new"], ["旧", "新"]), bars));
    let is_doubtful = |[old, new]: [Option<Share>; 2]| {
        old.zip(new).is_some_and(|(old, new)| new.may_only_seem_to_differ_from(old))
    };
    let rows = shares.iter().map(|&(about, sides)| {
        let change = (value(sides[1]) - value(sides[0])) * 100.0;
        let mark = if is_doubtful(sides) { WITHIN_RANGE } else { "" };
        let [old, new] =
            sides.map(|share| figure(share.map_or("-".to_owned(), |share| percent(share.value))));
        let change = figure(format!("{mark}{change:+.1}").replace("-0.0", "+0.0"));
        vec![words(about.label(lang)), old, new, change]
    });
    document.table(Table::new(
        lang,
        &[("name", "術"), ("old", "旧"), ("new", "新"), ("change", "増減")],
        rows,
    ));
    if shares.iter().any(|&(_, sides)| is_doubtful(sides)) {
        document.paragraph(within_range_note(lang));
    }
}

/// How the battles of several metagames go, a column each.
pub(super) fn battles_table<'a>(
    corner: &str,
    headers: Vec<String>,
    metagames: &[&Metagame],
    lang: Lang,
) -> Table<'a> {
    let row = |label: &str, cell: fn(&Metagame) -> String| {
        std::iter::once(words(label))
            .chain(metagames.iter().map(|metagame| figure(cell(metagame))))
            .collect()
    };
    let rows = [
        row(lang.pick("mean length, in turns", "平均ターン数"), |metagame| {
            format!("{:.1}", metagame.mean_length())
        }),
        row(lang.pick("knockouts in turn 1", "1ターン目での決着"), |metagame| {
            percent(metagame.first_turn_knockouts)
        }),
        row(lang.pick("draws", "引き分け"), |metagame| percent(metagame.draws)),
    ];
    let mut table = Table::new(lang, &[(corner, corner)], rows);
    table.headers.extend(headers);
    table
}
