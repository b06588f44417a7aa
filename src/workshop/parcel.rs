//! Whole declarations: a new one, a copy, and one that travels to someone else's rules.

use serde::{Deserialize, Serialize};

use super::Workshop;
use super::edit::{fresh, tidied};
use crate::compile::names_in;
use crate::diagnostic::{Error, problem};
use crate::lang::join;
use crate::source::{Source, Span, key};
use crate::syntax::ast::{Declaration, DeclarationKind, Param};
use crate::syntax::parse;
use crate::vocabulary::{JOINER, Spelt};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Beginning {
    Technique,
    Passive,
    Status,
    /// A copy of the one of this name.
    Like(String),
}

/// The last file with something added, and what that is called there.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Added {
    name: String,
    text: String,
}

fn with_docs(declaration: &Declaration) -> String {
    let docs = declaration.docs.iter().map(|line| format!("## {}\n", line.text().trim()));
    docs.chain([declaration.span.text().to_owned()]).collect()
}

/// Every whole use of a name, after `の` too.
fn renamed(text: &str, old: &str, new: &str) -> String {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    let word = |piece: &str| {
        let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_letter(c)).len());
        match word.split_once(JOINER) {
            _ if key(word) == key(old) => format!("{new}{rest}"),
            Some((owner, name)) if key(name) == key(old) => format!("{owner}{JOINER}{new}{rest}"),
            _ => piece.to_owned(),
        }
    };
    text.split_inclusive(|c| !is_letter(c)).map(word).collect()
}

impl Workshop<'_> {
    fn last_file(&self) -> &Source {
        &self.compiled.loaded.files[self.compiled.loaded.main].parsed.source
    }

    fn added(&self, name: String, declarations: &str) -> Result<Added, Error> {
        let file = self.last_file();
        let text = format!("{}\n\n{declarations}\n", file.text.trim_end());
        (self.check)(&file.name, &text)?;
        Ok(Added { name, text })
    }

    pub(crate) fn begin(&self, beginning: &Beginning, name: &str) -> Result<Added, Error> {
        let name = name.trim();
        if !name.starts_with(char::is_alphabetic)
            || !name.chars().all(|c| c.is_alphanumeric() || c == '_')
        {
            return Err(problem!(
                BadValue,
                "a name starts with a letter, and has no spaces or marks",
                "名前に空白や記号は使えません。数字で始めることもできません"
            )
            .into());
        }
        let school = self.rules.schools.first().map_or("", |school| school.about.label(self.lang));
        let blank = |code: &str| self.spelt(code).replace('~', school).replace('@', name);
        let text = match beginning {
            Beginning::Technique => {
                blank("technique @ {\nschool = ~\ntarget = opponent\ncost = 3\n}")
            }
            Beginning::Passive => blank("passive @ {\nschool = ~\n}"),
            Beginning::Status => blank("status @ {\n}"),
            Beginning::Like(model) => {
                let definition = self.subject(model)?.definition;
                let body = definition.body.as_ref().map_or("", |body| body.span.text());
                format!("{} {name} {body}", self.spelt(definition.kind.word()))
            }
        };
        self.added(name.to_owned(), &tidied(&text).unwrap_or(text))
    }

    /// The file without it, unless something else needs it.
    pub(crate) fn delete(&self, name: &str) -> Result<String, Error> {
        let declaration = self.subject(name)?.declaration;
        let span = &declaration.span;
        let Source { name: file, text, .. } = &*span.source;
        let start = declaration
            .docs
            .first()
            .map_or(span.range().start, |docs| span.source.line_at(docs.range().start).1.start);
        let text =
            format!("{}{}", &text[..start], text[span.range().end..].trim_start_matches('\n'));
        (self.check)(file, &text).map(|()| text)
    }

    /// It comes first, and then all that it needs from the user's own files.
    pub(crate) fn pack(&self, name: &str) -> Result<String, Error> {
        let mut wanted = vec![self.subject(name)?.definition.name.key.clone()];
        let mut packed: Vec<&Span> = Vec::new();
        let mut texts = Vec::new();
        while let Some(name) = wanted.pop() {
            let written = self.compiled.written(&name);
            let is_own = written.first().is_some_and(|first| self.file_of(&first.span).is_some());
            for declaration in written.into_iter().filter(|_| is_own) {
                if !packed.iter().any(|span| std::ptr::eq(*span, &declaration.span)) {
                    packed.push(&declaration.span);
                    texts.push(with_docs(declaration));
                    let mut mentioned = Vec::from_iter(names_in(declaration.span.text()));
                    mentioned.sort();
                    wanted.extend(mentioned);
                }
            }
        }
        Ok(join(texts, "\n\n"))
    }

    /// A name that is taken here is changed, and nothing that is here already is.
    pub(crate) fn unpack(&self, parcel: &str) -> Result<Added, Error> {
        let (file, errors) = parse(&Source::new("", parcel));
        if !errors.is_empty() {
            return Err(Error(errors));
        }
        let brought =
            Vec::from_iter(file.declarations.iter().flat_map(Declaration::declared_names));
        let keeps_to_itself = |declaration: &Declaration| match &declaration.kind {
            DeclarationKind::Amend(name, _) | DeclarationKind::AmendParam(Param { name, .. }) => {
                brought.iter().any(|own| own.key == name.key)
            }
            _ => declaration.declared_names().next().is_some(),
        };
        if brought.is_empty() || !file.declarations.iter().all(keeps_to_itself) {
            return Err(problem!(
                BadValue,
                "this would change other rules, so it was not added",
                "ほかのルールを変更する内容が含まれているため、追加できません"
            )
            .into());
        }
        let here = self.declared();
        let mut taken = here.iter().cloned().chain(names_in(parcel)).collect();
        let mut text = parcel.to_owned();
        let mut names = Vec::new();
        for name in brought {
            let free = if here.contains(&name.key) {
                fresh(&name.text(), &mut taken)
            } else {
                name.text()
            };
            text = renamed(&text, &name.text(), &free);
            names.push(free);
        }
        self.added(names.swap_remove(0), &text)
    }

    /// The last file, with its title set or taken out.
    pub(crate) fn entitle(&self, title: &str) -> Result<String, Error> {
        let file = &self.compiled.loaded.files[self.compiled.loaded.main].parsed;
        let first = file
            .syntax
            .declarations
            .first()
            .filter(|first| matches!(first.kind, DeclarationKind::Use(_)));
        let first = first.ok_or_else(|| {
            problem!(
                Usage,
                "only rules that start with `use` can have a title",
                "題を付けられるのは、「読込」で始まるルールだけです"
            )
        })?;
        let line_of = |span: &Span| span.source.line_at(span.range().start).1;
        let start = line_of(&first.span).start;
        let old = first
            .docs
            .first()
            .map_or(start..start, |docs| line_of(docs).start..line_of(docs).end + 1);
        let title = join(title.split_whitespace(), " ");
        let mut text = file.source.text.clone();
        text.replace_range(old, &if title.is_empty() { title } else { format!("## {title}\n") });
        Ok(text)
    }
}
