//! Making a technique by choosing, with the text as the only truth.
//!
//! A declaration is read out as sentences with slots (`form.rs`). Each choice for a slot
//! (`choices.rs`) is an edit to the text (`edit.rs`), so all else stays as it was typed, and it is
//! offered only if the checker accepts the result:
//!
//! ```text
//! attack { deal 体 * rate }    deal [体] [×] [1.2] damage    [体] → 技    attack { deal 技 * rate }
//! ```

mod choices;
mod edit;
mod form;
mod parcel;
mod parts;
mod wording;

use serde::Serialize;

use self::edit::Edit;
use self::form::{Line, Reader};
pub(crate) use self::parcel::{Added, Beginning};
use crate::compile::Compiled;
use crate::diagnostic::{Error, problem};
use crate::ir::DuelRules;
use crate::lang::Lang;
use crate::source::{Span, excerpt, key};
use crate::syntax::ast::{Declaration, DeclarationKind, Definition};
use crate::vocabulary::Kind;

pub(crate) struct Workshop<'a> {
    pub(crate) compiled: &'a Compiled,
    pub(crate) rules: &'a DuelRules,
    pub(crate) lang: Lang,
    /// Checks the rules as they would be if that file had that text.
    pub(crate) check: &'a dyn Fn(&str, &str) -> Result<(), Error>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Form {
    lines: Vec<Line>,
    /// The file that its choices change. A built-in has none, and no choices.
    file: Option<String>,
    /// Whether an `amend` elsewhere has the last word on some of it.
    is_amended: bool,
    /// The statuses that it mentions.
    statuses: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choice {
    label: String,
    /// The whole file, once it is taken.
    text: String,
}

/// A technique, a passive or a status.
#[derive(Clone, Copy)]
struct Subject<'a> {
    declaration: &'a Declaration,
    definition: &'a Definition,
}

impl<'a> Workshop<'a> {
    fn subject(&self, name: &str) -> Result<Subject<'a>, Error> {
        let subject =
            self.compiled.written(name).first().and_then(|&declaration| match &declaration.kind {
                DeclarationKind::Define(definition) => Some(Subject { declaration, definition }),
                _ => None,
            });
        let is_editable = |subject: &Subject| {
            matches!(subject.definition.kind, Kind::Technique | Kind::Passive | Kind::Status)
        };
        subject.filter(is_editable).ok_or_else(|| {
            let name = excerpt(name);
            problem!(
                UnknownName,
                "these rules have no `{name}`",
                "このルールに「{name}」はありません"
            )
            .into()
        })
    }

    /// The name of the user's file that a span is in.
    fn file_of(&self, span: &Span) -> Option<String> {
        let loaded = &self.compiled.loaded;
        loaded.files[loaded.file_of(span)?].origin.path().map(|_| span.source.name.clone())
    }

    pub(crate) fn form(&self, name: &str) -> Result<Form, Error> {
        let subject = self.subject(name)?;
        let file = self.file_of(&subject.declaration.span);
        let mentioned = self.compiled.mentioned_by(name);
        let statuses = self.rules.statuses.iter().map(|status| &status.about).filter(|about| {
            !about.is_called(name)
                && about.spellings().any(|spelling| mentioned.contains(&key(spelling)))
        });
        Ok(Form {
            lines: Reader::read(self, subject, file.is_some()).lines,
            file,
            is_amended: self.compiled.written(name).len() > 1,
            statuses: statuses
                .map(|about| about.name.clone())
                .filter(|name| self.subject(name).is_ok())
                .collect(),
        })
    }

    /// Those that the checker accepts, and that change something.
    pub(crate) fn choices(&self, name: &str, slot: usize) -> Result<Vec<Choice>, Error> {
        let subject = self.subject(name)?;
        let source = &subject.declaration.span.source;
        let slots =
            Reader::read(self, subject, self.file_of(&subject.declaration.span).is_some()).slots;
        let offers = slots.get(slot).map(|slot| self.offers(subject, slot)).unwrap_or_default();
        let legal = |(label, edit): (String, Edit)| {
            let mut texts = self.texts_after(subject, &edit).into_iter();
            let text = texts
                .find(|text| *text != source.text && (self.check)(&source.name, text).is_ok())?;
            Some(Choice { label, text })
        };
        Ok(offers.into_iter().filter_map(legal).collect())
    }
}
