//! One-line builds: `NAME=2/4/3:TECHNIQUE,TECHNIQUE`.

use super::draft::Draft;
use super::list::Items;
use crate::character::Character;
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::ir::{DuelRules, TechniqueId};
use crate::lang::{Phrase, join, phrase};
use crate::source::{Folded, Span, excerpt};

pub(crate) fn parse_build(span: &Span, rules: &DuelRules) -> Result<Character, Error> {
    match draft(span, rules) {
        Some(draft) => {
            draft.finish(rules, &mut Vec::new()).map_err(|rejected| Error(rejected.errors))
        }
        None => {
            let text = excerpt(span.text());
            Err(problem!(
                NoCharacter,
                span,
                "`{text}` is not a build",
                "「{text}」はビルドとして読めません"
            )
            .help(form(rules))
            .into())
        }
    }
}

/// Each technique that a build names, legal or not, and where.
pub(crate) fn technique_mentions(span: &Span, rules: &DuelRules) -> Vec<(TechniqueId, Span)> {
    let items = draft(span, rules).map_or(vec![], |draft| draft.items.techniques);
    let mut mentions: Vec<_> = items.into_iter().map(|item| (item.technique, item.span)).collect();
    mentions.dedup_by_key(|(_, span)| span.range());
    mentions
}

pub(super) fn form(rules: &DuelRules) -> Phrase {
    let stats = join(rules.stats.iter().map(|stat| &stat.about.name), "/");
    phrase!(
        "a build is written `NAME={stats}:TECHNIQUE,TECHNIQUE`, and may leave out the name",
        "ビルドは「名前={stats}:術,術」と書きます。名前は省略できます"
    )
}

/// `None` unless the text has the shape of a build, legal or not.
pub(super) fn draft(span: &Span, rules: &DuelRules) -> Option<Draft> {
    let folded = Folded::new(span);
    let text = folded.text.trim();
    let starts = std::iter::once(0).chain(text.match_indices('=').take(8).map(|(at, _)| at + 1));
    let (start, numbers, list) = starts.into_iter().find_map(|start| {
        let (numbers, list) =
            text[start..].split_once(':').unwrap_or((&text[start..], &text[text.len()..]));
        let numbers: Vec<&str> = numbers.splitn(20, '/').map(str::trim).collect();
        let is_number = |part: &&str| {
            part.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
                && part.bytes().all(|byte| b"+-.0123456789".contains(&byte))
        };
        (numbers.iter().all(is_number) && (numbers.len() > 1 || rules.stats.len() == 1))
            .then_some((start, numbers, list))
    })?;
    let mut draft = Draft::new(&folded.span_of(text), rules);
    draft.name = start.checked_sub(1).map(|end| folded.span_of(text[..end].trim()));
    draft.items.append(Items::read(&folded.span_of(list), rules));
    draft
        .stats
        .iter_mut()
        .zip(&numbers)
        .for_each(|(stat, number)| *stat = Some(folded.span_of(number)));
    if let Some(extra) = numbers.get(rules.stats.len()) {
        let found = numbers.len();
        let wanted = rules.stats.len();
        let message = phrase!(
            "this has {found} numbers, but the rules have {wanted} stats",
            "数が{found}個ありますが、能力値は{wanted}個です"
        );
        draft
            .problems
            .push(Diagnostic::at(Code::BadStat, &folded.span_of(extra), message).help(form(rules)));
    }
    Some(draft)
}
