//! Applies declarations, `amend`, `remove` and `--set` in load order, leaving what is in force.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::load::{FileId, Loaded};
use super::members::{Assigned, Members, not_one_value, repeated};
use super::setting::{Override, Setting};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Check, Declaration, DeclarationKind, Expr, Function, Name, Value};
use crate::vocabulary::{Attribute, Kind, Spelt};

pub(super) struct Declared<'a> {
    pub(super) name: &'a Name,
    pub(super) alias: Option<&'a Name>,
    pub(super) docs: &'a [Span],
    pub(super) content: Content<'a>,
}

#[expect(clippy::large_enum_variant, reason = "nearly every entry is of the large kind")]
pub(super) enum Content<'a> {
    Defined(Members<'a>),
    Param(Assigned<'a>),
    Function(&'a Function),
}

#[derive(Default)]
pub(super) struct Catalog<'a> {
    /// In declaration order, with a hole where one was removed.
    entries: Vec<Option<Declared<'a>>>,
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
        let broken = loaded
            .files
            .iter()
            .flat_map(|file| &file.parsed.syntax.broken)
            .map(String::as_str)
            .collect();
        let mut assembly = Assembly {
            aliased: HashMap::new(),
            catalog: Catalog { broken, ..Catalog::default() },
            loaded,
            problems,
        };
        for &(file, index) in &loaded.order {
            if assembly.problems.len() < limits::DIAGNOSTICS * 2 {
                assembly.apply(&loaded.files[file].parsed.syntax.declarations[index], file);
            }
        }
        for setting in settings {
            match &setting.change {
                Ok(change) => assembly.set(change),
                Err(error) => assembly.problems.push(error.clone()),
            }
        }
        assembly.catalog
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Declared<'a>> {
        self.entries.iter().flatten()
    }

    pub(super) fn named(&self, key: &str) -> Option<&Declared<'a>> {
        self.entries[*self.index.get(key)?].as_ref()
    }

    pub(super) fn of_kind(
        &self,
        kind: Kind,
    ) -> impl Iterator<Item = (&Declared<'a>, &Members<'a>)> {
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
            let start = loaded.files.get(loaded.main).map(|file| file.parsed.source.span(0..0));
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
        let stranger = self.entries().find(|entry| match &entry.content {
            Content::Defined(members) => members.kind.game() != game,
            _ => false,
        });
        if let Some(entry) = stranger {
            problems.push(problem!(
                WrongGame,
                &entry.name.span,
                "Setsugekka rules and Aの魔法陣 combat rules cannot be mixed",
                "雪月花のルールとAの魔法陣の戦闘ルールは混ぜられません"
            ));
        }
        Some(game)
    }
}

struct Assembly<'a, 'p> {
    catalog: Catalog<'a>,
    loaded: &'a Loaded,
    /// The title of each file's properties, by their English one.
    aliased: HashMap<(String, FileId), String>,
    problems: &'p mut Vec<Diagnostic>,
}

impl<'a> Assembly<'a, '_> {
    fn apply(&mut self, declaration: &'a Declaration, file: FileId) {
        let docs = &declaration.docs[..];
        let entry = |name, content| Declared { name, alias: None, docs, content };
        match &declaration.kind {
            DeclarationKind::Use(_) => {}
            DeclarationKind::Param(param) => {
                self.declare(entry(&param.name, Content::Param((&param.name, &param.value))))
            }
            DeclarationKind::Function(function) => {
                self.declare(entry(&function.name, Content::Function(function)))
            }
            DeclarationKind::Define(definition) => {
                let mut members = Members::new(definition.kind);
                if let Some(body) = &definition.body {
                    members.merge(&definition.name, body, None, self.problems);
                }
                self.declare(Declared {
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
                if let Some(alias) = check.alias.as_ref().filter(|_| check.is_property) {
                    self.aliased.insert((alias.value(), file), check.title.value());
                }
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

    fn declare(&mut self, entry: Declared<'a>) {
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
            let error = problem!(
                Duplicate,
                &name.span,
                "`{shown}` is already declared",
                "「{shown}」はすでに宣言されています"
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
            let error = problem!(
                UnknownName,
                &name.span,
                "nothing called `{shown}` is declared before this",
                "ここより前に「{shown}」は宣言されていません"
            );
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
            let title = self.aliased.get(&(title.to_owned(), file)).map_or(title, String::as_str);
            let property = self.catalog.checks.get_mut(&(title.to_owned(), file, true));
            found |= property.and_then(Option::take).is_some();
        }
        if !found {
            let titles = self.catalog.checks.keys().filter(|key| key.2).map(|key| key.0.as_str());
            let titles = titles.chain(self.aliased.keys().map(|key| key.0.as_str()));
            self.problems.push(
                problem!(
                    UnknownName,
                    span,
                    "there is no property with this title",
                    "この題名の property はありません"
                )
                .suggest(title, titles),
            );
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

    fn set(&mut self, setting: &'a Override) {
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

fn wrong_amendment(target: &Name, content: &Content<'_>) -> Diagnostic {
    let name = excerpt(&target.text());
    problem!(WrongKind, &target.span, "`{name}` cannot be changed this way", "「{name}」はこの書き方では変更できません").help(match content {
        Content::Param(_) => phrase!("it is a param: write `amend {name} = 2`, or `--set {name}=2`", "param は「amend {name} = 2」か「--set {name}=2」で変更します"),
        Content::Function(_) => phrase!("it is a fn: write `remove {name}`, then declare it anew", "fn は「remove {name}」のあとで宣言し直します"),
        Content::Defined(members) => {
            let fields: Vec<&str> = members.kind.fields().map(|(word, _)| word.spelling).collect();
            let field = fields.iter().find(|&&field| field == Attribute::Cost.word()).unwrap_or(&fields[0]);
            phrase!("name a field: `amend {name} {{ {field} = 2 }}`, or `--set {name}.{field}=2`", "「amend {name} {{ {field} = 2 }}」か「--set {name}.{field}=2」のように項目を指定します")
        }
    })
}
