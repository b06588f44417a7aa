//! The fields, params and blocks of one declaration, as amendments leave them.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::load::{FileId, Loaded};
use super::schema;
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Body, Expr, MemberKind, Name, Section, Value};
use crate::vocabulary::{Kind, Position, yields};

/// A param: its name where it was last given a value, and that value.
pub(super) type Assigned<'a> = (&'a Name, &'a Expr);

pub(super) struct Members<'a> {
    pub(super) kind: Kind,
    pub(super) fields: HashMap<&'a str, &'a Value>,
    pub(super) params: IndexMap<&'a str, Assigned<'a>>,
    /// Each param's name where it is declared.
    pub(super) first_named: HashMap<&'a str, &'a Name>,
    /// Each block by its name and subject, and the file that last amended it.
    pub(super) sections: HashMap<(&'a str, &'a str), (&'a Section, Option<FileId>)>,
    /// Every block with a subject, in load order, and the braces that it stands in. Only the
    /// lowering can tell which of them replace others, since a subject may go by an alias.
    pub(super) with_subjects: Vec<(&'a Section, &'a Body)>,
    /// Whether it had a field that was refused, and so may seem to lack one.
    pub(super) is_flawed: bool,
}

impl<'a> Members<'a> {
    pub(super) fn new(kind: Kind) -> Self {
        Members {
            kind,
            fields: HashMap::new(),
            params: IndexMap::new(),
            first_named: HashMap::new(),
            sections: HashMap::new(),
            with_subjects: Vec::new(),
            is_flawed: false,
        }
    }

    pub(super) fn merge(
        &mut self,
        owner: &Name,
        body: &'a Body,
        amender: Option<(FileId, &Loaded)>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let mut seen: HashMap<(Option<&str>, &str), &Span> = HashMap::new();
        for member in &body.items {
            let name = match &member.kind {
                MemberKind::Field(name, _) => name,
                MemberKind::Param(param) => &param.name,
                MemberKind::Section(section) => &section.name,
                MemberKind::Claim(claim) => &claim.word,
            };
            let section = match &member.kind {
                MemberKind::Section(section) => Some(subject_of(section)),
                _ => None,
            };
            let result = match (seen.insert((section, &name.key), &name.span), &member.kind) {
                (_, MemberKind::Claim(_)) => Err(stray_claim(name)),
                (Some(first), _) => Err(repeated(&name.span, first)),
                (None, MemberKind::Field(_, value)) => self
                    .assign(owner, name, value)
                    .map_err(|error| schema::with_param_advice(error, self.kind, name)),
                (None, MemberKind::Param(param)) => self.add_param(name, &param.value),
                (None, MemberKind::Section(section)) => {
                    self.replace_section(section, body, amender)
                }
            };
            if let Err(problem) = result {
                self.is_flawed |= problem.is_error();
                problems.push(problem);
            }
            if problems.len() > limits::DIAGNOSTICS * 2 && self.is_flawed {
                return;
            }
        }
    }

    pub(super) fn assign(
        &mut self,
        owner: &Name,
        name: &'a Name,
        value: &'a Value,
    ) -> Result<(), Diagnostic> {
        if self.kind.field(&name.key).is_some() && !self.params.contains_key(name.key.as_str()) {
            self.fields.insert(&name.key, value);
            return Ok(());
        }
        match (self.params.get_mut(name.key.as_str()), value) {
            (Some(assigned), Value::Expr(value)) => *assigned = (name, value),
            (Some(_), other) => return Err(not_one_value(other)),
            (None, _) => {
                return Err(schema::unknown_field(
                    self.kind,
                    owner,
                    name,
                    self.params.keys().copied(),
                ));
            }
        }
        Ok(())
    }

    fn add_param(&mut self, name: &'a Name, value: &'a Expr) -> Result<(), Diagnostic> {
        let shown = excerpt(&name.text());
        let Phrase { en, ja } = schema::noun(self.kind);
        if !self.kind.takes_params() {
            return Err(problem!(
                Misplaced,
                &name.span,
                "{en} has no params of its own",
                "{ja}の中に param は書けません"
            )
            .help(phrase!("declare it outside the braces", "波括弧の外で宣言してください")));
        }
        let is_reserved =
            self.kind.field(&name.key).is_some() && !yields(&name.key, Position::Field(self.kind));
        if is_reserved || self.params.contains_key(name.key.as_str()) {
            return Err(problem!(
                Duplicate,
                &name.span,
                "there is already a field or param `{shown}` here",
                "「{shown}」という項目か param がすでにあります"
            )
            .help(phrase!(
                "to change it, leave out `param`: `{shown} = …`",
                "値を変えるときは param を付けずに「{shown} = …」と書きます"
            )));
        }
        self.params.insert(&name.key, (name, value));
        self.first_named.insert(&name.key, name);
        Ok(())
    }

    fn replace_section(
        &mut self,
        section: &'a Section,
        body: &'a Body,
        amender: Option<(FileId, &Loaded)>,
    ) -> Result<(), Diagnostic> {
        schema::check_section(self.kind, section)?;
        self.with_subjects.extend(section.subject.is_some().then_some((section, body)));
        let before = self.sections.insert(
            (&section.name.key, subject_of(section)),
            (section, amender.map(|(file, _)| file)),
        );
        match (before, amender) {
            (Some((lost, Some(other))), Some((file, loaded)))
                if !loaded.reaches(file, other) && !loaded.reaches(other, file) =>
            {
                Err(problem!(
                    AmendedTwice,
                    &section.name.span,
                    "two files amend this block, and only this one takes effect",
                    "二つのファイルがこのブロックを変更していて、こちらだけが有効になります"
                )
                .note(&lost.name.span, phrase!("this version is lost", "こちらの変更は失われます"))
                .help(phrase!(
                    "if that is meant, `use` the other file from this one",
                    "意図どおりなら、このファイルからもう一方を use してください"
                )))
            }
            _ => Ok(()),
        }
    }
}

fn subject_of(section: &Section) -> &str {
    section.subject.as_ref().map_or("", |subject| &subject.key)
}

pub(super) fn repeated(again: &Span, first: &Span) -> Diagnostic {
    let name = excerpt(again.text());
    problem!(Duplicate, again, "`{name}` is given twice", "「{name}」が二度書かれています")
        .note(first, phrase!("it is first given here", "最初の記述はここです"))
}

pub(super) fn not_one_value(value: &Value) -> Diagnostic {
    problem!(
        WrongType,
        value.span(),
        "a single value is needed here, without quotes or `[ ]`",
        "ここには引用符や [ ] を付けずに値を一つ書きます"
    )
}

fn stray_claim(word: &Name) -> Diagnostic {
    problem!(
        Misplaced,
        &word.span,
        "this line belongs in a `test` or a `property`",
        "この行は test か property の中に書きます"
    )
}
