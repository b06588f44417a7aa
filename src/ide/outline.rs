//! A heading for each declaration, and under it one for each line.

use std::path::Path;

use super::position::Range;
use super::workspace::Workspace;
use crate::compile::{Meaning, Role};
use crate::source::Span;
use crate::syntax::ast::Declaration;

pub(crate) struct Heading {
    pub(crate) title: String,
    /// The word that it starts with.
    pub(crate) keyword: String,
    pub(crate) role: Option<Role>,
    pub(crate) title_range: Range,
    pub(crate) range: Range,
    pub(crate) members: Vec<Heading>,
}

impl Workspace {
    pub(crate) fn outline(&self, path: &Path) -> Vec<Heading> {
        let Some(view) = self.view(path) else { return Vec::new() };
        let index = view.project.index();
        let heading = |title: &Span, whole: &Span, members| Heading {
            title: title.text().to_owned(),
            keyword: whole
                .text()
                .chars()
                .take_while(|c| c.is_alphanumeric() || *c == '_')
                .collect(),
            role: match index.at(view.file, title.range().start).map(|found| found.meaning) {
                Some(Meaning::Name(id)) => Some(index.definitions[id].role),
                _ => None,
            },
            title_range: Range::of(title),
            range: Range::of(whole),
            members,
        };
        let of_declaration = |declaration: &Declaration| {
            let members = declaration.members().iter();
            let members =
                members.map(|member| heading(&member.name().span, &member.span, Vec::new()));
            Some(heading(declaration.title()?, &declaration.span, members.collect()))
        };
        view.syntax().declarations.iter().filter_map(of_declaration).collect()
    }
}
