//! Turns a choice into text: fills in a part, names its params, and tidies the one declaration.

use std::collections::HashSet;
use std::ops::Range;

use super::parts::PARAMS;
use super::{Subject, Workshop};
use crate::compile::names_in;
use crate::lang::{Lang, say};
use crate::source::{Source, Span, key};
use crate::syntax::ast::{Braced, Member, MemberKind};
use crate::syntax::{format, parse};
use crate::vocabulary::in_japanese;

/// Offsets are in the file. The code is as in `parts.rs`.
#[derive(Clone, Default)]
pub(super) struct Edit {
    pub(super) splices: Vec<(Range<usize>, String)>,
    /// What `@` and `~` stand for.
    pub(super) kept: String,
    pub(super) name: String,
    pub(super) status: Option<&'static str>,
}

impl Edit {
    pub(super) fn new(range: Range<usize>, code: impl Into<String>) -> Edit {
        Edit { splices: vec![(range, code.into())], ..Edit::default() }
    }

    pub(super) fn keeping(self, kept: impl Into<String>) -> Edit {
        Edit { kept: kept.into(), ..self }
    }

    pub(super) fn naming(self, name: &str) -> Edit {
        Edit { name: name.to_owned(), ..self }
    }

    /// On a line of its own after `last`, or else first between the braces.
    pub(super) fn after<T>(last: Option<&Span>, braces: &Braced<T>, code: &str) -> Edit {
        let opening = braces.span.text().chars().next().map_or(0, char::len_utf8);
        let end = last.map_or(braces.span.range().start + opening, |last| last.range().end);
        let rest = braces.span.source.text[end..].split('\n').next().unwrap_or_default();
        // A comment stays with the line that it is about.
        let at = if rest.trim_start().starts_with(['#', '＃']) { end + rest.len() } else { end };
        let gap = if last.is_some() || braces.items.is_empty() { "" } else { "\n" };
        Edit::new(at..at, format!("\n{code}{gap}"))
    }

    pub(super) fn deleting(span: &Span) -> Edit {
        let Range { start, end } = span.range();
        let text = &span.source.text;
        let after = text[end..].trim_start_matches([' ', '\t', ';']);
        let before = text[..start].trim_end_matches([' ', '\t']);
        let is_alone = before.ends_with('\n') && after.starts_with('\n');
        Edit::new(
            before.len()..text.len() - after.len() + usize::from(is_alone),
            if is_alone { "" } else { " " },
        )
    }
}

/// The name, or the first of `name2`, `name3` … that is free, which is then taken.
pub(super) fn fresh(name: &str, taken: &mut HashSet<String>) -> String {
    let names =
        std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}{number}")));
    names.into_iter().find(|name| taken.insert(key(name))).unwrap_or_default()
}

pub(super) fn tidied(declarations: &str) -> Option<String> {
    format(&Source::new("", declarations)).ok().map(|text| text.trim_end().to_owned())
}

fn spliced(text: &str, mut splices: Vec<(Range<usize>, String)>) -> String {
    let mut text = text.to_owned();
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    splices.into_iter().rev().for_each(|(range, with)| text.replace_range(range, &with));
    text
}

/// The params that nothing in a declaration reads.
fn idle_params(members: &[Member]) -> Vec<&Member> {
    let is_idle = |member: &&Member| {
        let MemberKind::Param(param) = &member.kind else { return false };
        let others = members.iter().filter(|other| !std::ptr::eq(*other, *member));
        let read: HashSet<_> = others.flat_map(|other| names_in(other.span.text())).collect();
        !param.alias.iter().chain([&param.name]).any(|name| read.contains(&name.key))
    };
    members.iter().filter(is_idle).collect()
}

impl<'a> Subject<'a> {
    pub(super) fn last_field(self) -> Option<&'a Span> {
        let mut members = self.declaration.members().iter();
        members
            .rfind(|member| !matches!(member.kind, MemberKind::Section(_)))
            .map(|member| &member.span)
    }
}

impl Workshop<'_> {
    pub(super) fn declared(&self) -> HashSet<String> {
        self.compiled
            .declarations()
            .flat_map(|declaration| declaration.declared_names())
            .map(|name| name.key.clone())
            .collect()
    }

    pub(super) fn spelt(&self, code: &str) -> String {
        if self.lang == Lang::Ja { in_japanese(code, |_| false) } else { code.to_owned() }
    }

    /// The code in the page's spelling, with a line added to `params` for each that it names.
    fn with_params(
        &self,
        code: &str,
        taken: &mut HashSet<String>,
        params: &mut Vec<String>,
    ) -> String {
        let mut code = code.to_owned();
        let mut names = Vec::new();
        while let Some((start, (en, ja))) = PARAMS
            .iter()
            .filter_map(|&param| Some((code.find(&format!("<{}=", param.0))?, param)))
            .min()
        {
            let end = code[start..].find('>').map_or(code.len(), |length| start + length);
            let name = fresh(self.lang.pick(en, ja), taken);
            params.push(format!(
                "{} {name} = {}",
                self.spelt("param"),
                &code[start + en.len() + 2..end]
            ));
            code.replace_range(start..=end, "?");
            names.push(name);
        }
        names.iter().fold(self.spelt(&code), |code, name| code.replacen('?', name, 1))
    }

    /// The file after an edit: first without the params that it leaves unread, and then with them.
    pub(super) fn texts_after(&self, subject: Subject<'_>, edit: &Edit) -> Vec<String> {
        let Subject { declaration, definition } = subject;
        let whole = declaration.span.range();
        let mut taken = self.declared();
        let owner = definition.name.text();
        let status_name = fresh(&say!(self.lang, "{owner}_effect", "{owner}効果"), &mut taken);
        let status = edit.status.map(|body| {
            let mut params = Vec::new();
            let body = self.with_params(body, &mut taken.clone(), &mut params);
            let (fields, hooks) = body.split_once('&').unwrap_or(("", &body));
            let lines = fields.split(';').chain(params.iter().map(String::as_str)).chain([hooks]);
            let lines = Vec::from_iter(lines.map(str::trim).filter(|line| !line.is_empty()));
            format!("\n\n{} {status_name} {{\n{}\n}}", self.spelt("status"), lines.join("\n"))
        });
        taken.extend(names_in(declaration.span.text()));
        let mut params = Vec::new();
        let mut filled = |code: &str| {
            let code = self.with_params(code, &mut taken, &mut params);
            code.replace('$', &status_name).replace('~', &edit.name).replace('@', &edit.kept)
        };
        let mut splices =
            Vec::from_iter(edit.splices.iter().map(|(range, code)| (range.clone(), filled(code))));
        if let Some(body) = definition.body.as_ref().filter(|_| !params.is_empty()) {
            splices
                .splice(0..0, Edit::after(subject.last_field(), body, &params.join("\n")).splices);
        }
        let within = splices
            .into_iter()
            .map(|(range, code)| (range.start - whole.start..range.end - whole.start, code));
        let changed = spliced(declaration.span.text(), within.collect());
        let was_idle = Vec::from_iter(
            idle_params(declaration.members()).into_iter().map(|member| &member.name().key),
        );
        let reread = parse(&Source::new("", &changed)).0;
        let idle =
            reread.declarations.iter().flat_map(|declaration| idle_params(declaration.members()));
        let dropped = idle.filter(|member| !was_idle.contains(&&member.name().key));
        let lean = spliced(
            &changed,
            dropped.flat_map(|member| Edit::deleting(&member.span).splices).collect(),
        );
        let mut versions = vec![lean, changed];
        versions.dedup();
        let in_file = |text: String| {
            let text = tidied(&(text + status.as_deref().unwrap_or_default()))?;
            Some(spliced(&declaration.span.source.text, vec![(whole.clone(), text)]))
        };
        versions.into_iter().filter_map(in_file).collect()
    }
}
