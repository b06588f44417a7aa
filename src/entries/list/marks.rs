//! A list is read in silence only when every mark and word in it, and in its key, is accounted for.
//!
//! A mark is accounted for by being layout, which means that every item has it alike. One that only
//! some items have may mean anything: crossed out, ticked, replaced.

use crate::source::{Span, fold};

/// These part items or wrap them, and say nothing of one item against another.
const PUNCTUATION: &str = " \t,;/|&。.:)\"'“”‘’「」『』【】[]<`\u{fe0f}";
const ARROWS: &str = ">→↓▼⇒⇨➡➔➜⟶＞";
const ARROW: &str = "→";
const CROSSES: [char; 3] = ['×', '✕', '✖'];

/// All that a key or a heading may say besides: that this is the list, in the usual order, and how
/// to fill it in.
const PLAIN_WORDS: &str = "術式 習得 術 式 リスト 一覧 技 上から 左から 先頭から 優先 順位 順番 順 度 高い 使用 発動 使う 使い たい する 複数 重複 可 \
    任意 必須 最大 以内 まで 枠 個 つ目 番目 つ 番 第 カンマ 読点 スペース 改行 区切り 区切って 区切る 一つ ずつ 行 書いて 記入 入力 選んで 選択 教えて 並べて して ください 下さい お願い します \
    あなた キャラクター キャラ 名 の を に で は と へ ご \
    techniques technique list in order of use used priority first top to bottom the your comma commas separated by with optional required \
    up slots max one per line please enter choose character s";

/// What stands before an item, or after the last of a line.
#[derive(Clone)]
pub(super) struct Marks {
    pub(super) place: Place,
    /// Without punctuation, and with all arrows alike.
    signs: String,
    has_comma: bool,
    pub(super) numbers: usize,
    /// The item's.
    pub(super) span: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    LineStart,
    Between,
    LineEnd,
}

impl Marks {
    pub(super) fn at(place: Place) -> Marks {
        Marks { place, signs: String::new(), has_comma: false, numbers: 0, span: None }
    }

    /// `folded` has lost the difference between `×` and `*`, which `typed` keeps.
    pub(super) fn add(&mut self, folded: char, typed: &str) {
        self.has_comma |= folded == ',';
        if ARROWS.contains(folded) {
            // The shaft of `->` is part of it.
            self.signs.truncate(self.signs.trim_end_matches(['-', '=', 'ー', '→']).len());
            self.signs += ARROW;
        } else if !PUNCTUATION.contains(folded) {
            self.signs.push(match folded {
                '└' | '│' => '├',
                '*' if typed == "×" => '×',
                other => other,
            });
        }
    }

    pub(super) fn has_signs(&self) -> bool {
        !self.signs.is_empty()
    }
}

pub(super) fn odd_one_out(all: &[Marks]) -> Option<&Span> {
    let at = |place: Place| all.iter().filter(move |marks| marks.place == place);
    let is_numbered = all.iter().any(|marks| marks.numbers > 0);
    let bullet = &at(Place::LineStart).next()?.signs;
    let joint = at(Place::Between).next().map(|marks| &marks.signs);
    let is_bold = |marks: &Marks| bullet.ends_with("**") && marks.signs.starts_with("**");
    let is_odd = |marks: &&Marks| {
        let is_crossed = marks.signs.contains(CROSSES);
        let is_misnumbered = is_numbered && marks.place != Place::LineEnd && marks.numbers != 1;
        let is_arrow_onward = marks.signs == ARROW && bullet.is_empty();
        let is_layout = match marks.place {
            Place::LineStart => marks.signs == *bullet || is_arrow_onward,
            Place::Between => {
                let is_only_a_joint = !marks.has_signs() || bullet.is_empty() && !marks.has_comma;
                Some(&marks.signs) == joint
                    && (marks.signs == *bullet || is_only_a_joint || is_bold(marks))
            }
            Place::LineEnd => is_arrow_onward || is_bold(marks),
        };
        is_crossed || is_misnumbered || !is_layout
    };
    all.iter().find(is_odd)?.span.as_ref()
}

/// Whether a list's key or heading says nothing that could bear on what is in it, or in what order.
pub(in crate::entries) fn is_a_plain_key(key: &Span) -> bool {
    let folded = fold(key.text());
    let mut rest = folded.as_str();
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let known = PLAIN_WORDS.split_whitespace().filter_map(|word| rest.strip_prefix(word));
        match known.min_by_key(|after| after.len()) {
            Some(after) => rest = after,
            None => return rest.is_empty(),
        }
    }
}
