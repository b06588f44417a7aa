//! The declarations as their author wrote them, for tools that work on one technique.

use std::collections::HashSet;

use super::compiled::Compiled;
use crate::source::key;
use crate::syntax::ast::{Declaration, DeclarationKind, Param};
use crate::vocabulary::JOINER;

/// The key of each name that code may mention. `相手の毒` counts as `毒` too.
pub(crate) fn names_in(code: &str) -> HashSet<String> {
    let lines = code.lines().filter_map(|line| line.split(['#', '＃']).next());
    let words =
        lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_＿・".contains(c)));
    words
        .flat_map(|word| [Some(word), word.split_once(JOINER).map(|(_, rest)| rest)])
        .flatten()
        .map(key)
        .collect()
}

impl Compiled {
    pub(crate) fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        let files = &self.loaded.files;
        self.loaded
            .order
            .iter()
            .map(|&(file, index)| &files[file].parsed.syntax.declarations[index])
    }

    /// The declaration of that name that is in force, and then each amendment to it.
    pub(crate) fn written(&self, name: &str) -> Vec<&Declaration> {
        let mut keys = vec![key(name)];
        let mut found = Vec::new();
        for declaration in self.declarations() {
            match &declaration.kind {
                DeclarationKind::Amend(name, _)
                | DeclarationKind::AmendParam(Param { name, .. })
                    if keys.contains(&name.key) =>
                {
                    found.push(declaration)
                }
                _ if declaration.declared_names().any(|name| name.key == keys[0]) => {
                    keys.extend(declaration.declared_names().map(|name| name.key.clone()));
                    found = vec![declaration];
                }
                _ => {}
            }
        }
        found
    }

    /// The keys of the names that a declaration and its amendments mention.
    pub(crate) fn mentioned_by(&self, name: &str) -> HashSet<String> {
        self.written(name)
            .iter()
            .flat_map(|declaration| names_in(declaration.span.text()))
            .collect()
    }

    /// Its title, unless settings or other files have made it something else.
    pub(crate) fn shown_name(&self) -> String {
        let is_whole = self.recipe.settings.is_empty() && self.recipe.origins.len() == 1;
        self.title().filter(|_| is_whole).map_or_else(|| self.recipe.name(), str::to_owned)
    }

    /// The first `##` line above the first `use` of the last file.
    pub(crate) fn title(&self) -> Option<&str> {
        let first = self.loaded.files.get(self.loaded.main)?.parsed.syntax.declarations.first()?;
        let line = first.docs.first().filter(|_| matches!(first.kind, DeclarationKind::Use(_)))?;
        Some(line.text().trim()).filter(|title| !title.is_empty())
    }
}
