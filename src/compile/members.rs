//! The fields, params and blocks of one declaration, as amendments leave them.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::load::{FileId, Loaded};
use super::misnomers::hides_a_word;
use super::schema;
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Body, Expr, Member, MemberKind, Name, Param, Section, Value};
use crate::vocabulary::{Hook, Kind, Spelt, Stage};

/// A param, and where it was last given a value.
#[derive(Clone, Copy)]
pub(super) struct Assigned<'a> {
    pub(super) declared: &'a Param,
    pub(super) name: &'a Name,
    pub(super) value: &'a Expr,
}

impl<'a> Assigned<'a> {
    pub(super) fn at_first(declared: &'a Param) -> Assigned<'a> {
        Assigned { declared, name: &declared.name, value: &declared.value }
    }
}

pub(super) struct Members<'a> {
    pub(super) kind: Kind,
    /// By their English spelling, as the blocks are.
    pub(super) fields: HashMap<&'a str, &'a Value>,
    pub(super) params: IndexMap<&'a str, Assigned<'a>>,
    /// The key of each param, by that of its alias.
    aliases: HashMap<&'a str, &'a str>,
    /// Each block by its name and subject, and the file that last amended it.
    pub(super) sections: HashMap<(&'a str, &'a str), (&'a Section, Option<FileId>)>,
    /// Every block with a subject, in load order, and the braces that it stands in. Only the
    /// lowering can tell which of them replace others, since a subject may go by an alias.
    pub(super) with_subjects: Vec<(&'a Section, &'a Body)>,
    /// Whether it had a field that was refused, and so may seem to lack one.
    pub(super) is_flawed: bool,
    /// Whether a syntax error may have hidden any of them.
    pub(super) is_broken: bool,
}

impl<'a> Members<'a> {
    pub(super) fn new(kind: Kind) -> Self {
        Members {
            kind,
            fields: HashMap::new(),
            params: IndexMap::new(),
            aliases: HashMap::new(),
            sections: HashMap::new(),
            with_subjects: Vec::new(),
            is_flawed: false,
            is_broken: false,
        }
    }

    /// By its name, or else by its alias.
    pub(super) fn param(&self, key: &str) -> Option<&Assigned<'a>> {
        self.params.get(key).or_else(|| self.params.get(self.aliases.get(key)?))
    }

    /// The same for every way of naming one member.
    pub(super) fn identity(&self, member: &'a Member) -> (Option<&'a str>, &'a str) {
        let key = member.name().key.as_str();
        match &member.kind {
            MemberKind::Section(section) => (Some(subject_of(section)), name_of(section)),
            MemberKind::Field(..) if let Some(param) = self.param(key) => {
                (None, &param.declared.name.key)
            }
            MemberKind::Field(..) if let Some((word, _)) = self.kind.field(key) => {
                (Some(""), word.spelling)
            }
            _ => (None, key),
        }
    }

    pub(super) fn merge(
        &mut self,
        owner: &Name,
        body: &'a Body,
        amender: Option<(FileId, &Loaded)>,
        problems: &mut Vec<Diagnostic>,
    ) {
        self.is_flawed |= self.is_broken;
        let mut seen = HashMap::new();
        for member in &body.items {
            let name = member.name();
            let result = match (seen.insert(self.identity(member), &name.span), &member.kind) {
                (_, MemberKind::Claim(_)) => Err(stray_claim(name)),
                (Some(first), _) => Err(repeated(&name.span, first)),
                (None, MemberKind::Field(_, value)) => self
                    .assign(owner, name, value)
                    .map_err(|error| schema::with_param_advice(error, self.kind, name)),
                (None, MemberKind::Param(param)) => self.add_param(param),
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
        match (self.param(&name.key).copied(), value) {
            (Some(Assigned { declared, .. }), Value::Expr(value)) => {
                self.params.insert(&declared.name.key, Assigned { declared, name, value });
            }
            (Some(param), other) if self.kind.field(&name.key).is_some() => {
                return Err(hides_a_word(
                    not_one_value(other),
                    [&name.span, &param.declared.name.span],
                ));
            }
            (Some(_), other) => return Err(not_one_value(other)),
            (None, _) if let Some((word, _)) = self.kind.field(&name.key) => {
                self.fields.insert(word.spelling, value);
            }
            (None, _) if self.is_broken => {}
            (None, _) => {
                let params = self.params.values().map(|param| param.declared);
                return Err(schema::unknown_field(self.kind, owner, name, params));
            }
        }
        Ok(())
    }

    fn add_param(&mut self, param: &'a Param) -> Result<(), Diagnostic> {
        let name = &param.name;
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
        // A name may take over an alias, so that giving the built-in params one broke no file.
        let is_reserved = |key| self.kind.field(key).is_some_and(|(word, _)| !word.yields(key));
        let is_taken = |key| is_reserved(key) || self.params.contains_key(key);
        let alias = param.alias.as_ref();
        let clash =
            alias.filter(|alias| is_reserved(&alias.key) || self.param(&alias.key).is_some());
        if let Some(name) = is_taken(&name.key).then_some(name).or(clash) {
            let shown = excerpt(&name.text());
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
        self.params.insert(&name.key, Assigned::at_first(param));
        self.aliases.extend(alias.map(|alias| (alias.key.as_str(), name.key.as_str())));
        Ok(())
    }

    fn replace_section(
        &mut self,
        section: &'a Section,
        body: &'a Body,
        amender: Option<(FileId, &Loaded)>,
    ) -> Result<(), Diagnostic> {
        schema::check_section(self.kind, section)?;
        self.with_subjects.extend((!subject_of(section).is_empty()).then_some((section, body)));
        let before = self.sections.insert(
            (name_of(section), subject_of(section)),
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

/// In English.
pub(super) fn name_of(section: &Section) -> &str {
    let key = section.name.key.as_str();
    Stage::named(key).map(Spelt::word).or(Hook::named(key).map(Spelt::word)).unwrap_or(key)
}

/// What tells two `gaining` hooks apart.
fn subject_of(section: &Section) -> &str {
    let subject = section.subject.as_ref().filter(|_| Hook::Gaining.is(&section.name.key));
    subject.map_or("", |subject| &subject.key)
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
        "this line belongs in a `test`, a `property` or a `record`",
        "この行は test、property、record の中に書きます"
    )
}
