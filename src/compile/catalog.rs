//! Applies declarations, `amend`, `remove` and `--set` in load order, leaving what is in force.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::load::{FileId, Loaded};
use super::schema;
use super::setting::Setting;
use crate::diagnostic::{Code, Diagnostic};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{
    Body, Check, Declaration, DeclarationKind, Expr, Function, Kind, MemberKind, Name, Section,
    Value,
};

pub(super) struct Entry<'a> {
    pub(super) name: &'a Name,
    pub(super) alias: Option<&'a Name>,
    pub(super) docs: &'a [Span],
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    Defined(Members<'a>),
    Param(Assigned<'a>),
    Function(&'a Function),
}

/// A param: its name where it was last given a value, and that value.
pub(super) type Assigned<'a> = (&'a Name, &'a Expr);

pub(super) struct Members<'a> {
    pub(super) kind: Kind,
    pub(super) fields: HashMap<&'a str, &'a Value>,
    pub(super) params: IndexMap<&'a str, Assigned<'a>>,
    /// Each block, and the file that last amended it.
    pub(super) sections: HashMap<&'a str, (&'a Section, Option<FileId>)>,
    /// Whether it had a field that was refused, and so may seem to lack one.
    pub(super) is_flawed: bool,
}

#[derive(Default)]
pub(super) struct Catalog<'a> {
    /// In declaration order, with a hole where one was removed.
    entries: Vec<Option<Entry<'a>>>,
    index: HashMap<&'a str, usize>,
    /// By title and file.
    pub(super) checks: IndexMap<(String, FileId, bool), Option<&'a Check>>,
    pub(super) removed: HashMap<&'a str, &'a Span>,
    pub(super) broken: HashSet<&'a str>,
}

impl<'a> Catalog<'a> {
    pub(super) fn assemble(
        loaded: &'a Loaded,
        settings: &'a [Setting],
        problems: &mut Vec<Diagnostic>,
    ) -> Catalog<'a> {
        let broken =
            loaded.files.iter().flat_map(|file| &file.syntax.broken).map(String::as_str).collect();
        let mut assembly =
            Assembly { catalog: Catalog { broken, ..Catalog::default() }, loaded, problems };
        for &(file, index) in &loaded.order {
            if assembly.problems.len() < limits::DIAGNOSTICS * 2 {
                assembly.apply(&loaded.files[file].syntax.declarations[index], file);
            }
        }
        settings.iter().for_each(|setting| assembly.set(setting));
        assembly.catalog
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry<'a>> {
        self.entries.iter().flatten()
    }

    pub(super) fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&Entry<'a>, &Members<'a>)> {
        self.entries().filter_map(move |entry| match &entry.content {
            Content::Defined(members) if members.kind == kind => Some((entry, members)),
            _ => None,
        })
    }

    /// Which game the rules are for: `Game` or `Combat`.
    pub(super) fn game(&self, loaded: &Loaded, problems: &mut Vec<Diagnostic>) -> Option<Kind> {
        let Some(game) = [Kind::Game, Kind::Combat]
            .into_iter()
            .find(|&kind| self.of_kind(kind).next().is_some())
        else {
            let start = loaded.files.get(loaded.main).map(|file| file.source.span(0..0));
            if !self.broken.contains("game") && !self.broken.contains("combat") {
                let message =
                    phrase!("these rules have no `game`", "このルールには game がありません");
                let help = phrase!(
                    "to build on the official rules, start the file with `use \"setsugekka\"`",
                    "公式ルールを土台にするには、ファイルの先頭に「use \"setsugekka\"」と書きます"
                );
                problems.push(
                    Diagnostic::new(Code::MissingField, message).or_at(start.as_ref()).help(help),
                );
            }
            return None;
        };
        let stranger = self.entries().find(|entry| matches!(&entry.content, Content::Defined(members) if schema::game_of(members.kind) != game));
        if let Some(entry) = stranger {
            let message = phrase!(
                "Setsugekka rules and Aの魔法陣 combat rules cannot be mixed",
                "雪月花のルールとAの魔法陣の戦闘ルールは混ぜられません"
            );
            problems.push(Diagnostic::at(Code::WrongGame, &entry.name.span, message));
        }
        Some(game)
    }
}

struct Assembly<'a, 'p> {
    catalog: Catalog<'a>,
    loaded: &'a Loaded,
    problems: &'p mut Vec<Diagnostic>,
}

pub(super) fn repeated(again: &Span, first: &Span) -> Diagnostic {
    let name = excerpt(again.text());
    Diagnostic::at(
        Code::Duplicate,
        again,
        phrase!("`{name}` is given twice", "「{name}」が二度書かれています"),
    )
    .note(first, phrase!("it is first given here", "最初の記述はここです"))
}

impl<'a> Assembly<'a, '_> {
    fn apply(&mut self, declaration: &'a Declaration, file: FileId) {
        let docs = &declaration.docs[..];
        let entry = |name, content| Entry { name, alias: None, docs, content };
        match &declaration.kind {
            DeclarationKind::Use(_) => {}
            DeclarationKind::Param(param) => {
                self.declare(entry(&param.name, Content::Param((&param.name, &param.value))))
            }
            DeclarationKind::Function(function) => {
                self.declare(entry(&function.name, Content::Function(function)))
            }
            DeclarationKind::Define(definition) => {
                let mut members = Members {
                    kind: definition.kind,
                    fields: HashMap::new(),
                    params: IndexMap::new(),
                    sections: HashMap::new(),
                    is_flawed: false,
                };
                if let Some(body) = &definition.body {
                    members.merge(&definition.name, body, None, self.problems);
                }
                self.declare(Entry {
                    alias: definition.alias.as_ref(),
                    ..entry(&definition.name, Content::Defined(members))
                });
            }
            DeclarationKind::Amend(name, body) => {
                let Some(entry) = self.find(name).and_then(|at| self.catalog.entries[at].as_mut())
                else {
                    return;
                };
                entry.docs = if docs.is_empty() { entry.docs } else { docs };
                match &mut entry.content {
                    Content::Defined(members) => {
                        members.merge(name, body, Some((file, self.loaded)), self.problems)
                    }
                    content => self.problems.push(wrong_amendment(name, content)),
                }
            }
            DeclarationKind::AmendParam(param) => self.set_param(&param.name, &param.value),
            DeclarationKind::Remove(name) => {
                let Some(entry) = self.find(name).and_then(|at| self.catalog.entries[at].take())
                else {
                    return;
                };
                for spelling in [entry.name].into_iter().chain(entry.alias) {
                    self.catalog.index.remove(spelling.key.as_str());
                    self.catalog.removed.insert(&spelling.key, &declaration.span);
                }
            }
            DeclarationKind::RemoveProperty(title) => {
                self.remove_property(&title.value(), &title.span)
            }
            DeclarationKind::Check(check) => {
                if let Some(Some(first)) = self
                    .catalog
                    .checks
                    .insert((check.title.value(), file, check.is_property), Some(check))
                {
                    self.problems.push(repeated(&check.title.span, &first.title.span));
                }
            }
        }
    }

    fn declare(&mut self, entry: Entry<'a>) {
        let spellings = || [entry.name].into_iter().chain(entry.alias);
        for name in spellings() {
            let Some(first) = self
                .catalog
                .index
                .get(name.key.as_str())
                .and_then(|&at| self.catalog.entries[at].as_ref())
            else {
                continue;
            };
            let shown = excerpt(&name.text());
            let error = Diagnostic::at(
                Code::Duplicate,
                &name.span,
                phrase!("`{shown}` is already declared", "「{shown}」はすでに宣言されています"),
            )
            .note(&first.name.span, phrase!("it is first declared here", "最初の宣言はここです"))
            .help(phrase!(
                "to change it write `amend {shown}`; to replace it, put `remove {shown}` first",
                "変更するなら「amend {shown}」、作り直すなら先に「remove {shown}」と書きます"
            ));
            return self.problems.push(error);
        }
        self.catalog
            .index
            .extend(spellings().map(|name| (name.key.as_str(), self.catalog.entries.len())));
        self.catalog.entries.push(Some(entry));
    }

    fn find(&mut self, name: &Name) -> Option<usize> {
        let found = self.catalog.index.get(name.key.as_str()).copied();
        if found.is_none() && !self.catalog.broken.contains(name.key.as_str()) {
            let shown = excerpt(&name.text());
            let message = phrase!(
                "nothing called `{shown}` is declared before this",
                "ここより前に「{shown}」は宣言されていません"
            );
            let error = Diagnostic::at(Code::UnknownName, &name.span, message);
            self.problems.push(match self.catalog.removed.get(name.key.as_str()) {
                Some(removal) => {
                    error.note(removal, phrase!("it is removed here", "ここで remove されています"))
                }
                None => error.suggest(&name.key, self.catalog.index.keys().copied()),
            });
        }
        found
    }

    fn remove_property(&mut self, title: &str, span: &Span) {
        let mut found = false;
        for file in 0..self.loaded.files.len() {
            found |= self
                .catalog
                .checks
                .get_mut(&(title.to_owned(), file, true))
                .and_then(Option::take)
                .is_some();
        }
        if !found {
            let titles = self.catalog.checks.keys().filter(|key| key.2).map(|key| key.0.as_str());
            let message =
                phrase!("there is no property with this title", "この題名の property はありません");
            self.problems
                .push(Diagnostic::at(Code::UnknownName, span, message).suggest(title, titles));
        }
    }

    fn set_param(&mut self, name: &'a Name, value: &'a Expr) {
        match self
            .find(name)
            .and_then(|at| self.catalog.entries[at].as_mut())
            .map(|entry| &mut entry.content)
        {
            Some(Content::Param(assigned)) => *assigned = (name, value),
            Some(content) => self.problems.push(wrong_amendment(name, content)),
            None => {}
        }
    }

    fn set(&mut self, setting: &'a Setting) {
        let Some(member) = &setting.member else {
            return match &setting.value {
                Value::Expr(value) => self.set_param(&setting.target, value),
                other => self.problems.push(not_one_value(other)),
            };
        };
        match self
            .find(&setting.target)
            .and_then(|at| self.catalog.entries[at].as_mut())
            .map(|entry| &mut entry.content)
        {
            Some(Content::Defined(members)) => {
                self.problems.extend(members.assign(&setting.target, member, &setting.value).err())
            }
            Some(content) => self.problems.push(wrong_amendment(&setting.target, content)),
            None => {}
        }
    }
}

pub(super) fn not_one_value(value: &Value) -> Diagnostic {
    let message = phrase!(
        "a single value is needed here, without quotes or `[ ]`",
        "ここには引用符や [ ] を付けずに値を一つ書きます"
    );
    Diagnostic::at(Code::WrongType, value.span(), message)
}

fn wrong_amendment(target: &Name, content: &Content<'_>) -> Diagnostic {
    let name = excerpt(&target.text());
    let message =
        phrase!("`{name}` cannot be changed this way", "「{name}」はこの書き方では変更できません");
    Diagnostic::at(Code::WrongKind, &target.span, message).help(match content {
        Content::Param(_) => phrase!("it is a param: write `amend {name} = 2`, or `--set {name}=2`", "param は「amend {name} = 2」か「--set {name}=2」で変更します"),
        Content::Function(_) => phrase!("it is a fn: write `remove {name}`, then declare it anew", "fn は「remove {name}」のあとで宣言し直します"),
        Content::Defined(members) => {
            let field = schema::fields(members.kind).iter().find(|&&field| field == "cost").unwrap_or(&schema::fields(members.kind)[0]);
            phrase!("name a field: `amend {name} {{ {field} = 2 }}`, or `--set {name}.{field}=2`", "「amend {name} {{ {field} = 2 }}」か「--set {name}.{field}=2」のように項目を指定します")
        }
    })
}

impl<'a> Members<'a> {
    fn merge(
        &mut self,
        owner: &Name,
        body: &'a Body,
        amender: Option<(FileId, &Loaded)>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let mut seen: HashMap<(bool, &str), &Span> = HashMap::new();
        for member in &body.items {
            let name = match &member.kind {
                MemberKind::Field(name, _) => name,
                MemberKind::Param(param) => &param.name,
                MemberKind::Section(section) => &section.name,
                MemberKind::Claim(claim) => &claim.word,
            };
            let is_section = matches!(member.kind, MemberKind::Section(_));
            let result = match (seen.insert((is_section, &name.key), &name.span), &member.kind) {
                (_, MemberKind::Claim(_)) => Err(Diagnostic::at(
                    Code::Misplaced,
                    &name.span,
                    phrase!(
                        "this line belongs in a `test` or a `property`",
                        "この行は test か property の中に書きます"
                    ),
                )),
                (Some(first), _) => Err(repeated(&name.span, first)),
                (None, MemberKind::Field(_, value)) => self.assign(owner, name, value),
                (None, MemberKind::Param(param)) => self.add_param(name, &param.value),
                (None, MemberKind::Section(section)) => self.replace_section(section, amender),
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

    fn assign(&mut self, owner: &Name, name: &'a Name, value: &'a Value) -> Result<(), Diagnostic> {
        if schema::fields(self.kind).contains(&name.key.as_str()) {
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
        let (shown, Phrase { en, ja }) = (excerpt(&name.text()), schema::noun(self.kind));
        if !schema::takes_params(self.kind) {
            let message = phrase!("{en} has no params of its own", "{ja}の中に param は書けません");
            return Err(Diagnostic::at(Code::Misplaced, &name.span, message)
                .help(phrase!("declare it outside the braces", "波括弧の外で宣言してください")));
        }
        if schema::fields(self.kind).contains(&name.key.as_str())
            || self.params.contains_key(name.key.as_str())
        {
            let message = phrase!(
                "there is already a field or param `{shown}` here",
                "「{shown}」という項目か param がすでにあります"
            );
            return Err(Diagnostic::at(Code::Duplicate, &name.span, message).help(phrase!(
                "to change it, leave out `param`: `{shown} = …`",
                "値を変えるときは param を付けずに「{shown} = …」と書きます"
            )));
        }
        self.params.insert(&name.key, (name, value));
        Ok(())
    }

    fn replace_section(
        &mut self,
        section: &'a Section,
        amender: Option<(FileId, &Loaded)>,
    ) -> Result<(), Diagnostic> {
        schema::check_section(self.kind, section)?;
        let before =
            self.sections.insert(&section.name.key, (section, amender.map(|(file, _)| file)));
        match (before, amender) {
            (Some((lost, Some(other))), Some((file, loaded)))
                if !loaded.reaches(file, other) && !loaded.reaches(other, file) =>
            {
                let message = phrase!(
                    "two files amend this block, and only this one takes effect",
                    "二つのファイルがこのブロックを変更していて、こちらだけが有効になります"
                );
                Err(Diagnostic::at(Code::AmendedTwice, &section.name.span, message)
                    .note(
                        &lost.name.span,
                        phrase!("this version is lost", "こちらの変更は失われます"),
                    )
                    .help(phrase!(
                        "if that is meant, `use` the other file from this one",
                        "意図どおりなら、このファイルからもう一方を use してください"
                    )))
            }
            _ => Ok(()),
        }
    }
}
