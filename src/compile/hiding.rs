//! Tells someone who wanted a later word which of the file's own names hides it.

use super::catalog::{Catalog, Content};
use super::load::Loaded;
use super::members::Members;
use crate::diagnostic::{Code, Diagnostic};
use crate::lang::phrase;
use crate::source::Span;
use crate::syntax::ast::{Declaration, DeclarationKind, Definition};
use crate::syntax::{Token, tokens};
use crate::vocabulary::{Kind, Position, Spelt, Verb, yields};

/// A longer declaration is not searched, so that many errors in one stay quick.
const LONGEST: usize = 20_000;

/// Adds a note to each problem that has a hidden word on its line.
pub(super) fn explain(problems: &mut [Diagnostic], catalog: &Catalog<'_>, loaded: &Loaded) {
    for problem in problems
        .iter_mut()
        .filter(|problem| problem.is_error() || problem.0.code == Code::HiddenWord)
    {
        let Some(hider) = problem.0.span.as_ref().and_then(|span| hider(span, catalog, loaded))
        else {
            continue;
        };
        let word = hider.text();
        let note = phrase!(
            "this declaration hides the word `{word}`; rename it to use the word",
            "この宣言があるため、言語の「{word}」は使えません。使うには名前を変えてください"
        );
        problem.0.notes.push((hider, note));
    }
}

fn hider(span: &Span, catalog: &Catalog<'_>, loaded: &Loaded) -> Option<Span> {
    let declarations = &loaded.files[loaded.file_of(span)?].parsed.syntax.declarations;
    let start = span.range().start;
    let around = declarations
        [..declarations.partition_point(|other| other.span.range().start <= start)]
        .last()?;
    if around.span.range().len() > LONGEST || !around.span.range().contains(&start) {
        return None;
    }
    let members = members_of(around, catalog);
    let code = tokens(&around.span).code;
    let line = span.line();
    (1..code.len()).filter(|&at| code[at].span.line() == line).find_map(|at| {
        let key = code[at].key.as_str();
        let own_param = || members?.first_named.get(key).map(|name| name.span.clone());
        let is_assigned = code.get(at + 1).is_some_and(|next| next.key == "=");
        let found = match members {
            _ if code[at - 1].key == "." => {
                let kinds = [Kind::Stat, Kind::Status, Kind::Tag];
                yields(key, Position::OfFighter).then(|| declared(key, &kinds, false, catalog))?
            }
            Some(members) if is_assigned && yields(key, Position::Field(members.kind)) => {
                own_param()
            }
            _ if yields(key, Position::Bare) => binding(key, &code[..at])
                .or_else(own_param)
                .or_else(|| declared(key, &[Kind::Stat], true, catalog)),
            _ => None,
        };
        found.filter(|found| !found.same_file(span) || found.range() != code[at].span.range())
    })
}

fn members_of<'c>(declaration: &Declaration, catalog: &'c Catalog<'_>) -> Option<&'c Members<'c>> {
    let (DeclarationKind::Define(Definition { name, .. }) | DeclarationKind::Amend(name, _)) =
        &declaration.kind
    else {
        return None;
    };
    match &catalog.named(&name.key)?.content {
        Content::Defined(members) => Some(members),
        _ => None,
    }
}

fn binding(key: &str, before: &[Token]) -> Option<Span> {
    let binding =
        before.windows(2).rfind(|pair| pair[0].key == Verb::Let.word() && pair[1].key == key)?;
    Some(binding[1].span.clone())
}

fn declared(
    key: &str,
    kinds: &[Kind],
    may_be_a_param: bool,
    catalog: &Catalog<'_>,
) -> Option<Span> {
    let entry = catalog.named(key).filter(|entry| match &entry.content {
        Content::Defined(members) => kinds.contains(&members.kind),
        Content::Param(_) => may_be_a_param,
        Content::Function(_) => false,
    })?;
    Some(entry.alias.filter(|alias| alias.key == key).unwrap_or(entry.name).span.clone())
}
