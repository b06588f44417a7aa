//! The shapes of line that tell a character from the talk around it.

use crate::diagnostic::problem;
use crate::entries::draft::{Draft, stat_value};
use crate::entries::line;
use crate::entries::list::Items;
use crate::entries::marker::{Key, Keys, Marker, is_decoration};
use crate::ir::DuelRules;
use crate::source::{Folded, Span};

/// A heading with one of these in it is about the post, and names no one.
const TOPICS: [&str; 20] = [
    "エントリー",
    "参加",
    "応募",
    "登録",
    "能力",
    "ステータス",
    "キャラ",
    "シート",
    "データ",
    "ビルド",
    "プロフィール",
    "テンプレ",
    "訂正",
    "修正",
    "変更",
    "entry",
    "stats",
    "character",
    "sheet",
    "build",
];

/// The build that is the whole of a line, legal or not, and whether it gives a list.
pub(super) fn one_line_build(
    text: &str,
    folded: &Folded,
    keys: &Keys<'_>,
    rules: &DuelRules,
) -> Option<(Draft, bool)> {
    let bare = text
        .trim_start_matches(|c| is_decoration(c) && c != '#' && c != '-')
        .trim_start_matches("- ")
        .trim_matches(['`', '"']);
    let inside = |(opener, closer)| {
        bare.strip_prefix(opener)?.strip_suffix(closer).filter(|inside| !inside.contains(closer))
    };
    let bare =
        [('「', '」'), ('『', '』'), ('“', '”')].into_iter().find_map(inside).unwrap_or(bare);
    let markers = keys.markers(bare);
    // A character may be called 心技体, but hardly 心/技/体.
    let is_a_legend = |marker: &Marker| {
        marker.key == Key::Stats && bare[marker.range.clone()].contains(['/', '・'])
    };
    let is_a_field = markers
        .first()
        .filter(|first| first.range.start == 0 && first.is_explicit)
        .is_some_and(|first| is_a_legend(first) || !bare.contains(':'));
    if is_a_field || bare.starts_with('#') || bare.starts_with("//") {
        return None;
    }
    let Some(draft) = line::draft(&folded.span_of(bare), rules) else {
        let head = garbled_build(bare, folded, rules).filter(|_| markers.is_empty())?;
        let error = problem!(
            NoCharacter,
            &head,
            "this line lists techniques, but is not a build",
            "この行には術が並んでいますが、ビルドとして読めません"
        );
        let problems = vec![error.help(line::form(rules))];
        return Some((Draft { is_unreadable: true, problems, ..Draft::new(&head, rules) }, true));
    };
    // Without a colon, a date has the same shape.
    let mut values = draft.stats.iter().flatten().filter_map(|value| stat_value(value.text()));
    let is_plausible = draft.has_all_stats() && values.all(|value| value <= rules.points.into());
    let has_list = bare.contains(':');
    (is_plausible || has_list || draft.name.is_some()).then_some((draft, has_list))
}

/// The name in `【紅蓮】`, `「紅蓮」`, `**紅蓮**` or `■紅蓮`, if that is all the text.
pub(super) fn title(text: &str) -> Option<&str> {
    let text = text.trim();
    let pairs = [
        ("【", "】"),
        ("「", "」"),
        ("『", "』"),
        ("《", "》"),
        ("〈", "〉"),
        ("[", "]"),
        ("**", "**"),
        ("■", ""),
        ("◆", ""),
    ];
    let name = pairs.iter().find_map(|(opener, closer)| {
        let name = text.strip_prefix(opener)?.strip_suffix(closer)?.trim_end_matches(opener);
        (closer.is_empty() || !name.contains(closer)).then_some(name.trim())
    })?;
    let is_a_name = name.contains(char::is_alphabetic) && !name.contains([':', '。']);
    (is_a_name && !TOPICS.iter().any(|topic| name.contains(topic))).then_some(name)
}

/// In a line that ends in techniques and was surely meant as a build, the part before them.
fn garbled_build(line: &str, folded: &Folded, rules: &DuelRules) -> Option<Span> {
    let is_list = |text: &str| Items::read(&folded.span_of(text), rules).is_clean();
    let has_stats = |head: &str| {
        head.matches('/').count() + 1 >= rules.stats.len().max(2)
            && head.contains(|c: char| c.is_ascii_digit())
    };
    let by_colon = line.rsplit_once(':').filter(|(head, list)| has_stats(head) && is_list(list));
    let by_space = || {
        let is_stats = |word: &&str| {
            has_stats(word)
                && word.split('/').all(|value| {
                    stat_value(value).is_some_and(|value| value <= rules.points.into())
                })
        };
        let (head, list) = line.split_once(line.split([' ', '\t']).find(is_stats)?)?;
        is_list(list).then_some((&line[..line.len() - list.len()], head))
    };
    by_colon.or_else(by_space).map(|(head, _)| folded.span_of(head.trim()))
}

/// A name, and the fields after it that are none of the game's, as in `太郎　性別：男`.
pub(super) fn name_alone(value: &str) -> (&str, &str) {
    let is_field = |rest: &str| {
        rest.split([' ', '\t']).next().is_some_and(|word| !word.is_ascii() && word.contains(':'))
    };
    let name = value.trim_start();
    let end =
        name.match_indices([' ', '\t']).map(|(at, _)| at).find(|&at| is_field(&name[at + 1..]));
    let (name, more) = name.split_at(end.unwrap_or(name.len()));
    (name.trim_matches([' ', '\t', ',', ';', '/', '|']), more)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Header {
    /// With no poster's name, which may then be on the line above.
    BareDate,
    Signed,
}

/// The line that a forum or a chat puts above each post: a date and a time, or a poster's label.
pub(super) fn post_header(text: &str) -> Option<Header> {
    let follows_digits = |mark: char| {
        text.match_indices(mark)
            .filter(|(at, _)| {
                text[..*at].ends_with(|c: char| c.is_ascii_digit())
                    && text[at + mark.len_utf8()..].starts_with(|c: char| c.is_ascii_digit())
            })
            .count()
    };
    let has_date = follows_digits('/') >= 2
        || follows_digits('-') >= 2
        || follows_digits('年') >= 1
        || ["今日", "昨日", "today", "yesterday"].iter().any(|day| text.contains(day));
    let is_numbered_post = text.starts_with(|c: char| c.is_ascii_digit())
        && text
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .trim_start_matches([' ', ':', '.'])
            .starts_with("名前");
    let is_labelled = ["投稿日", "投稿者"].iter().any(|label| text.contains(label));
    let has_time = follows_digits(':') >= 1 && !text.starts_with(char::is_whitespace);
    let is_bare = || {
        let words = ["today", "yesterday", "at", "am", "pm"]
            .iter()
            .fold(text.to_owned(), |text, word| text.replace(word, ""));
        words.chars().all(|c| !c.is_alphabetic() || "年月日火水木金土曜今昨午前後".contains(c))
    };
    match has_time && text.len() < 100 && is_bare() && (has_date || !text.contains('/')) {
        true => Some(Header::BareDate),
        false => {
            (has_date && has_time || is_labelled || is_numbered_post && text.contains("名無し"))
                .then_some(Header::Signed)
        }
    }
}
