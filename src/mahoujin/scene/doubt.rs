//! Text that can be read, but was probably meant another way.

use super::cast::{Cast, Mention, Numbered};
use super::elements::Listed;
use super::record::{KeyValue, SceneKey, SceneRecord};
use super::team::Team;
use crate::diagnostic::{Diagnostic, problem};
use crate::source::{Span, excerpt, fold};

/// Before the record is played.
pub(super) fn doubts(record: &SceneRecord, cast: &Cast) -> Vec<Diagnostic> {
    let mut doubts: Vec<_> =
        record.entries().filter_map(|entry| swallowed_key(entry, record)).collect();
    if doubts.is_empty() {
        doubts.extend(record.get(SceneKey::Elements).into_iter().flat_map(run_together));
    }
    if matches!(record.head.key, SceneKey::Character | SceneKey::Npc) {
        doubts.extend(odd_name(record, cast));
    }
    doubts
}

pub(super) fn own_target(attackers: &Team<'_>, targets: &[Mention]) -> Option<Diagnostic> {
    let attacks = |target: &&Mention| attackers.0.iter().any(|actor| actor.party == target.party);
    let span = &targets.iter().find(attacks)?.span;
    let name = excerpt(span.text());
    Some(problem!(
        Doubtful,
        span,
        "{name} is both an attacker and the target, and takes the damage",
        "{name}は攻撃する側にも書かれています。ダメージは本人が受けます"
    ))
}

/// A key that lacks its colon, or that comes after free text.
fn swallowed_key(entry: &KeyValue, record: &SceneRecord) -> Option<Diagnostic> {
    let text = fold(entry.value.text());
    let later_words: Vec<_> =
        text.match_indices([' ', '】']).map(|(at, mark)| &text[at + mark.len()..]).collect();
    if later_words.is_empty() {
        return None;
    }
    let opens_a_value = |key: SceneKey, rest: &str| match entry.key.is_free_text() {
        true => rest.starts_with(':'),
        false => {
            record.head.key.takes(key)
                && rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
        }
    };
    let (_, word) = SceneKey::spellings().find(|&(key, word)| {
        let mut after_word = later_words.iter().filter_map(|rest| rest.strip_prefix(word));
        after_word.any(|rest| opens_a_value(key, rest))
    })?;
    let owner = entry.key_span.text();
    Some(match entry.key.is_free_text() {
        true => problem!(
            Doubtful,
            &entry.value,
            "{owner} runs to the end of its line, so this `{word}` is only text",
            "「{owner}」は行末まで続くので、この中の「{word}」は項目としては読んでいません"
        ),
        false => problem!(
            Doubtful,
            &entry.value,
            "`{word}` has no colon, so it is read as part of {owner}",
            "「{word}」にコロンがないので、「{owner}」の一部として読みました"
        ),
    })
}

fn run_together(entry: &KeyValue) -> Vec<Diagnostic> {
    let text = entry.value.text();
    let is_doubtful = |name: &&Span| {
        let folded = fold(name.text());
        // English names have spaces of their own.
        let has_a_break =
            folded.contains(['・', '/', '」']) || folded.contains(' ') && !folded.is_ascii();
        has_a_break
            && !text[..name.range().start - entry.value.range().start].trim_end().ends_with('【')
    };
    let doubt = |span: &Span| {
        let name = excerpt(span.text());
        problem!(
            Doubtful,
            span,
            "`{name}` is read as one element: part several with commas, or put one in 【】",
            "「{name}」を一つの成功要素として読みました。複数なら「、」で区切り、一つなら【】で囲んでください"
        )
    };
    let named = Listed::read(entry, &entry.value).map(|listed| listed.named).unwrap_or_default();
    named.iter().filter(is_doubtful).map(doubt).collect()
}

fn odd_name(record: &SceneRecord, cast: &Cast) -> Option<Diagnostic> {
    let span = &record.head.value;
    let (name, shown) = (fold(span.text()), excerpt(span.text()));
    let Numbered { stem, digits, has_counter } = Numbered::of(&name);
    let is_numbered = !digits.is_empty();
    let is_counted = is_numbered && (has_counter || stem.ends_with('*'));
    if name.contains(',') || is_counted && record.get(SceneKey::Count).is_none() {
        return Some(problem!(
            Doubtful,
            span,
            "`{shown}` is read as one name: give each a record of its own, or a group its `人数：`",
            "「{shown}」を一人の名前として読みました。一人ずつ書くか、NPCの集団なら「人数：」を使ってください"
        ));
    }
    (is_numbered && cast.has_group(stem)).then(|| {
        problem!(
            Doubtful,
            span,
            "`{shown}` now means this newcomer, and no longer a member of the group",
            "これ以降の「{shown}」は、集団の一人ではなく、ここで登場した者を指します"
        )
    })
}
