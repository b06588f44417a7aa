//! The edits that the page's controls make to a rules file. The rest of it stays as typed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::compile::amend_line;
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::Lang;
use crate::source::{Source, Span, key};
use crate::syntax::ast::{Body, Declaration, DeclarationKind, File, Member, MemberKind, Name};
use crate::syntax::{parse, parse_value};
use crate::vocabulary::{Keyword, Kind, Spelt};

/// A field or param of a declaration, or with no owner, a top-level param.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct KnobName {
    pub(super) owner: Option<String>,
    pub(super) member: String,
    /// The member's name in a file that is spelt in Japanese.
    pub(super) japanese: Option<String>,
    /// The other names by which a file may call the owner and the member.
    pub(super) owner_alias: Option<String>,
    pub(super) alias: Option<String>,
}

impl KnobName {
    pub(super) fn at(path: &str) -> KnobName {
        let parts = path.split_once('.');
        KnobName {
            owner: parts.map(|(owner, _)| owner.to_owned()),
            member: parts.map_or(path, |(_, member)| member).to_owned(),
            ..KnobName::default()
        }
    }

    /// Whether this name, as written, is one of the ways to name `other`.
    pub(super) fn is(&self, other: &KnobName) -> bool {
        let owner = |name: &Option<String>| {
            name.as_deref()
                .map(key)
                .map(|name| if Kind::Game.is(&name) { Kind::Game.word().into() } else { name })
        };
        let is_aliased =
            other.owner_alias.is_some() && owner(&self.owner) == owner(&other.owner_alias);
        let mut members = other.japanese.iter().chain(&other.alias).chain([&other.member]);
        (is_aliased || owner(&self.owner) == owner(&other.owner))
            && members.any(|member| key(member) == key(&self.member))
    }
}

/// With no value, the knob's last amendment is taken out.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Amendment {
    pub(super) knob: KnobName,
    pub(super) value: Option<String>,
}

/// A place in the file that gives a knob its value.
struct Assignment<'a> {
    knob: KnobName,
    value: &'a Span,
    /// What to delete to undo it, if it amends rather than declares.
    amendment: Option<&'a Span>,
}

fn parsed(text: &str) -> File {
    parse(&Source::new("", text)).0
}

fn assignments(file: &File) -> Vec<Assignment<'_>> {
    let mut found = Vec::new();
    for declaration @ Declaration { kind, span, .. } in file.sound_declarations() {
        match kind {
            DeclarationKind::Param(param) | DeclarationKind::AmendParam(param) => {
                found.push(Assignment {
                    knob: KnobName {
                        owner: None,
                        member: param.name.text(),
                        ..KnobName::default()
                    },
                    value: &param.value.span,
                    amendment: matches!(kind, DeclarationKind::AmendParam(_)).then_some(span),
                });
            }
            DeclarationKind::Amend(owner, body) => {
                found.extend(in_body(owner, body, Some(declaration)))
            }
            DeclarationKind::Define(definition) => {
                found.extend(
                    definition.body.iter().flat_map(|body| in_body(&definition.name, body, None)),
                );
            }
            _ => {}
        }
    }
    found
}

fn in_body<'a>(
    owner: &'a Name,
    body: &'a Body,
    amendment: Option<&'a Declaration>,
) -> impl Iterator<Item = Assignment<'a>> {
    body.items.iter().filter_map(move |Member { kind, span }| {
        let (name, value) = match kind {
            MemberKind::Field(name, value) => (name, value.span()),
            MemberKind::Param(param) => (&param.name, &param.value.span),
            MemberKind::Section(_) | MemberKind::Claim(_) => return None,
        };
        // A description or a comment in the amendment is the user's, and stays.
        let is_all_there_is = |whole: &Declaration| {
            body.items.len() == 1
                && whole.docs.is_empty()
                && !whole.span.text().contains(['#', '＃'])
        };
        Some(Assignment {
            knob: KnobName {
                owner: Some(owner.text()),
                member: name.text(),
                ..KnobName::default()
            },
            value,
            amendment: amendment
                .map(|whole| if is_all_there_is(whole) { &whole.span } else { span }),
        })
    })
}

pub(super) fn amended(text: &str) -> Vec<KnobName> {
    let file = parsed(text);
    let amendments = assignments(&file).into_iter().filter(|found| found.amendment.is_some());
    amendments.map(|found| found.knob).collect()
}

fn replaced(span: &Span, range: Range<usize>, with: &str) -> String {
    let mut text = span.source.text.clone();
    text.replace_range(range, with);
    text
}

/// Takes the line too, if nothing else is on it, and otherwise a `;` that follows.
fn without(span: &Span) -> String {
    let text = &span.source.text;
    let Range { start, end } = span.range();
    let before = text[..start].trim_end_matches([' ', '\t']);
    let after = text[end..].trim_start_matches([' ', '\t', ';']);
    let is_alone = (before.is_empty() || before.ends_with('\n'))
        && (after.is_empty() || after.starts_with('\n'));
    match is_alone {
        true => replaced(span, before.len()..text.len() - after.len().saturating_sub(1), ""),
        false => replaced(span, start..text.len() - after.len(), ""),
    }
}

/// Changes the value where the file last gives one, or else adds an `amend` line. With no value,
/// takes the last amendment out.
pub(super) fn with_value(
    text: &str,
    knob: &KnobName,
    value: Option<&str>,
) -> Result<String, Diagnostic> {
    let file = parsed(text);
    let last = assignments(&file).into_iter().rfind(|found| found.knob.is(knob));
    let Some(value) = value.map(str::trim) else {
        return Ok(last.and_then(|found| found.amendment).map_or(text.to_owned(), without));
    };
    let typed = Source::new("", value).whole();
    if parse_value(&typed)?.span().range() != typed.range() {
        return Err(problem!(
            BadValue,
            "give only a number or a formula",
            "数値か式だけを入力してください"
        ));
    }
    // A file that is used further down could override it.
    let last_use = use_lines(&file).last().map_or(0, |(_, line)| line.range().end);
    if let Some(found) =
        last.filter(|found| found.amendment.is_none() || found.value.range().start > last_use)
    {
        return Ok(replaced(found.value, found.value.range(), value));
    }
    let spelling = file.spelling().unwrap_or(Lang::En);
    let member = knob.japanese.as_ref().filter(|_| spelling == Lang::Ja).unwrap_or(&knob.member);
    let line = amend_line(knob.owner.as_deref(), member, value, spelling);
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    Ok(format!("{text}{gap}{line}\n"))
}

fn use_lines(file: &File) -> impl Iterator<Item = (String, &Span)> {
    file.sound_declarations().filter_map(|declaration| match &declaration.kind {
        DeclarationKind::Use(name) => Some((name.value(), &declaration.span)),
        _ => None,
    })
}

pub(super) fn uses(text: &str) -> Vec<String> {
    use_lines(&parsed(text)).map(|(name, _)| name).collect()
}

/// Adds a `use` line after the last, or takes one out.
pub(super) fn with_use(text: &str, pack: &str, is_used: bool) -> String {
    let file = parsed(text);
    let word = Keyword::Use.entry().spelt_in(file.spelling().unwrap_or(Lang::En));
    let existing = use_lines(&file).find(|(name, _)| name == pack);
    match (existing, use_lines(&file).last()) {
        (Some((_, line)), _) if !is_used => without(line),
        (None, Some((_, last))) if is_used => {
            let line_end = last.source.line_at(last.range().end).1.end;
            replaced(last, line_end..line_end, &format!("\n{word} \"{pack}\""))
        }
        (None, None) if is_used => format!("{word} \"{pack}\"\n{text}"),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str, owner: Option<&str>, member: &str, value: Option<&str>) -> String {
        let knob = KnobName {
            owner: owner.map(str::to_owned),
            member: member.to_owned(),
            ..KnobName::default()
        };
        with_value(text, &knob, value).unwrap()
    }

    #[test]
    fn a_control_adds_a_line_changes_it_and_takes_it_out_again() {
        let start = "use \"base\" # mine\n";
        let added = set(start, Some("x"), "cost", Some("2"));
        assert_eq!(added, format!("{start}amend x {{ cost = 2 }}\n"));
        let changed = set(&added, Some("x"), "cost", Some("1/3"));
        assert_eq!(changed, format!("{start}amend x {{ cost = 1/3 }}\n"));
        assert_eq!(set(&changed, Some("x"), "cost", None), start);
        assert_eq!(set(&set(start, None, "p", Some("3")), None, "p", None), start);
        assert!(parse(&Source::new("", &set(start, None, "p", Some("3")))).1.is_empty());
    }

    #[test]
    fn what_the_user_wrote_around_a_value_stays() {
        let two = "amend x { cost = 2; rate = 1 } # why\n";
        assert_eq!(set(two, Some("x"), "cost", None), "amend x { rate = 1 } # why\n");
        let own = "technique x {\n  param rate = 1 # why\n}\n";
        assert_eq!(set(own, Some("x"), "rate", Some("2")), own.replace('1', "2"));
        assert_eq!(set(own, Some("x"), "rate", None), own);
    }

    #[test]
    fn a_file_that_is_spelt_in_japanese_stays_so() {
        let knob = KnobName { japanese: Some("倍率".to_owned()), ..KnobName::at("x.rate") };
        let added = with_value("読込 \"base\"\n", &knob, Some("2")).unwrap();
        assert_eq!(added, "読込 \"base\"\n変更 x { 倍率 = 2 }\n");
        assert_eq!(with_value(&added, &knob, Some("3")).unwrap(), added.replace('2', "3"));
    }

    #[test]
    fn an_amendment_is_found_by_an_alias_but_not_above_a_use() {
        let knob = KnobName { owner_alias: Some("y".to_owned()), ..KnobName::at("x.cost") };
        let set = |text| with_value(text, &knob, Some("3")).unwrap();
        assert_eq!(set("amend y { cost = 2 }\n"), "amend y { cost = 3 }\n");
        let overridden = "amend x { cost = 2 }\nuse \"pack\"\n";
        assert_eq!(set(overridden), format!("{overridden}amend x {{ cost = 3 }}\n"));
    }

    #[test]
    fn a_value_cannot_bring_more_text_with_it() {
        let knob = KnobName {
            owner: Some("x".to_owned()),
            member: "cost".to_owned(),
            ..KnobName::default()
        };
        for value in ["", "1 } remove y #", "1 # c", "1; rate = 2"] {
            assert!(with_value("", &knob, Some(value)).is_err(), "{value}");
        }
    }

    #[test]
    fn a_pack_is_used_after_the_last_use_and_dropped_again() {
        let start = "# top\nuse \"base\" # mine\n\namend x { cost = 2 }\n";
        let with = with_use(start, "pack.rules", true);
        assert_eq!(with, start.replace("mine\n", "mine\nuse \"pack.rules\"\n"));
        assert_eq!(with_use(&with, "pack.rules", false), start);
    }
}
