//! Every use of a name, and giving it another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::position::{Edit, Location, Position, Range};
use super::workspace::{Project, Workspace};
use crate::compile::{DefinitionId, Meaning, Origin, Role};
use crate::diagnostic::Diagnostic;
use crate::lang::{Phrase, phrase};
use crate::source::{Source, Span, excerpt, key};
use crate::syntax::{TokenKind, tokens};

/// A definition as each set of rules that loads it knows it.
type Known = Vec<(Rc<Project>, DefinitionId)>;

impl Workspace {
    /// The name at a position, and its definition.
    fn name_at(&self, path: &Path, position: Position) -> Option<(Span, Known)> {
        let view = self.view(path)?;
        let found = view.at(position)?;
        let Meaning::Name(id) = found.meaning else { return None };
        let home = self.place_of(&view.project, &view.project.index().definitions[id].name)?;
        let mut projects = match home.origin.path() {
            Some(home) => self.projects_with(home),
            None => self.rules_files_near(path).iter().map(|root| self.project(root)).collect(),
        };
        projects.retain(|other| !Rc::ptr_eq(other, &view.project));
        let mut known = vec![(view.project.clone(), id)];
        for project in projects {
            let definitions = &project.index().definitions;
            let is_same = |name: &Span| {
                Range::of(name) == home.range
                    && self.place_of(&project, name).as_ref() == Some(&home)
            };
            known.extend(
                definitions
                    .iter()
                    .position(|other| is_same(&other.name))
                    .map(|id| (project.clone(), id)),
            );
        }
        Some((found.span.clone(), known))
    }

    /// The same however the file was named.
    fn place_of(&self, project: &Project, span: &Span) -> Option<Location> {
        project
            .locate(span)
            .map(|found| Location { origin: found.origin.identity(&self.files), ..found })
    }

    pub(crate) fn references(
        &self,
        path: &Path,
        position: Position,
        with_declaration: bool,
    ) -> Vec<Location> {
        let mut found = Vec::new();
        for (project, id) in self.name_at(path, position).map_or(vec![], |(_, known)| known) {
            let uses = project
                .index()
                .uses_of(id)
                .filter(|found| with_declaration || !found.is_declaration);
            found.extend(uses.filter_map(|found| self.place_of(&project, &found.span)));
        }
        found.sort_by_cached_key(|found| (found.origin.name(), found.range));
        found.dedup();
        found
    }

    /// The range and the text of the name that a rename here would change.
    pub(crate) fn renamed_at(
        &self,
        path: &Path,
        position: Position,
    ) -> Result<(Range, String), Phrase> {
        let (span, known) = self.name_at(path, position).ok_or_else(no_name)?;
        self.spelt_alike(&span, &known)?;
        Ok((Range::of(&span), span.text().to_owned()))
    }

    /// A name and its alias are renamed apart: whichever is at the position changes everywhere, and
    /// the other goes on working.
    pub(crate) fn rename(
        &self,
        path: &Path,
        position: Position,
        new_name: &str,
    ) -> Result<BTreeMap<PathBuf, Vec<Edit>>, Phrase> {
        let (span, known) = self.name_at(path, position).ok_or_else(no_name)?;
        let shown = excerpt(new_name);
        let words = tokens(&Source::new("", new_name).whole());
        if !matches!(&words[..], [(TokenKind::Word, word)] if word.text() == new_name) {
            return Err(phrase!("`{shown}` cannot be a name", "「{shown}」は名前にできません"));
        }
        let uses = self.spelt_alike(&span, &known)?;
        let mut renamed = self.files.clone();
        for (file, spans) in &uses {
            renamed = renamed.with_text(file, &replaced(spans, new_name));
        }
        // The checker itself is the judge: nothing may break, and no word may change its meaning.
        for (project, _) in &known {
            let after = project.under(&renamed);
            if let Some(Phrase { en, ja }) =
                new_error(project, &after).map(|error| &error.0.message)
            {
                return Err(phrase!(
                    "cannot rename it to `{shown}`: {en}",
                    "「{shown}」には変更できません：{ja}"
                ));
            }
            if !meanings(project).eq(meanings(&after)) {
                return Err(phrase!(
                    "`{shown}` would be mistaken for something else of that name",
                    "「{shown}」にすると、同じ名前の別のものと区別できなくなります"
                ));
            }
        }
        let edits = |spans: Vec<Span>| spans.iter().map(|span| Edit::of(span, new_name)).collect();
        Ok(uses.into_iter().map(|(file, spans)| (file, edits(spans))).collect())
    }

    /// By file and in order, each use of the definition in the spelling of `name`.
    fn spelt_alike(
        &self,
        name: &Span,
        known: &Known,
    ) -> Result<BTreeMap<PathBuf, Vec<Span>>, Phrase> {
        // A build may have spaces or hyphens for a name's underscores.
        let spelling = |span: &Span| key(span.text()).replace([' ', '-'], "_");
        let shown = excerpt(name.text());
        let mut uses = BTreeMap::<PathBuf, Vec<Span>>::new();
        for (project, id) in known {
            if matches!(project.index().definitions[*id].role, Role::Declared(kind) if kind.is_singleton())
            {
                return Err(no_name());
            }
            for found in
                project.index().uses_of(*id).filter(|found| spelling(&found.span) == spelling(name))
            {
                let Some(Origin::Path(file)) =
                    self.place_of(project, &found.span).map(|found| found.origin)
                else {
                    return Err(phrase!(
                        "`{shown}` is used by the built-in rules, which cannot be changed",
                        "「{shown}」は組み込みルールで使われているので、名前を変えられません"
                    ));
                };
                uses.entry(file).or_default().push(found.span.clone());
            }
        }
        for spans in uses.values_mut() {
            spans.sort_by_key(|span| span.range().start);
            spans.dedup_by_key(|span| span.range());
        }
        Ok(uses)
    }
}

fn no_name() -> Phrase {
    phrase!("there is no name of your own here to rename", "ここには変更できる名前がありません")
}

/// The text of the one file that the spans are in, with each replaced.
fn replaced(spans: &[Span], new_name: &str) -> String {
    let text = spans.first().map_or("", |span| &span.source.text);
    let mut out = String::new();
    let mut done = 0;
    for span in spans {
        out.extend([&text[done..span.range().start], new_name]);
        done = span.range().end;
    }
    out + &text[done..]
}

pub(super) fn new_error<'a>(before: &Project, after: &'a Project) -> Option<&'a Diagnostic> {
    let is_old = |error: &Diagnostic| {
        before.analysis.problems.iter().any(|old| {
            (old.0.code, old.file(), old.line()) == (error.0.code, error.file(), error.line())
        })
    };
    after.analysis.problems.iter().find(|error| error.is_error() && !is_old(error))
}

fn meanings(project: &Project) -> impl Iterator<Item = Option<DefinitionId>> {
    let all = project.index().occurrences.iter().flatten();
    all.map(|found| if let Meaning::Name(id) = found.meaning { Some(id) } else { None })
}
