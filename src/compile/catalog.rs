//! Applies declarations, `amend`, `remove` and `--set` in load order, leaving what is in force.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::load::{FileId, Loaded};
use super::members::{Assigned, Members, not_one_value, repeated};
use super::setting::{Override, Setting};
use super::symbols::Removed;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{
    Check, Declaration, DeclarationKind, Definition, Expr, Function, Name, Value,
};
use crate::vocabulary::{Attribute, Kind, Spelt};

pub(super) struct Declared<'a> {
    pub(super) name: &'a Name,
    pub(super) alias: Option<&'a Name>,
    pub(super) docs: &'a [Span],
    pub(super) content: Content<'a>,
    /// False if it is removed, or its name was taken.
    pub(super) is_in_force: bool,
}

#[expect(clippy::large_enum_variant, reason = "nearly every entry is of the large kind")]
pub(super) enum Content<'a> {
    Defined(Members<'a>),
    Param(Assigned<'a>),
    Function(&'a Function),
}

#[derive(Default)]
pub(super) struct Catalog<'a> {
    /// In declaration order.
    pub(super) all: Vec<Declared<'a>>,
    index: HashMap<&'a str, usize>,
    /// For each declaration in load order, the entry that it declares, amends or removes.
    pub(super) subjects: Vec<Option<usize>>,
    /// By title and file.
    pub(super) checks: IndexMap<(String, FileId, bool), Option<&'a Check>>,
    pub(super) removed: HashMap<String, Removed>,
    /// What the lines that make no sense may have meant to declare.
    pub(super) broken: HashMap<&'a str, &'a Name>,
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
            .flat_map(|file| file.parsed.syntax.unknown_names())
            .map(|name| (name.key.as_str(), name))
            .collect();
        let mut assembly = Assembly {
            aliased: HashMap::new(),
            catalog: Catalog { broken, ..Catalog::default() },
            loaded,
            problems,
        };
        for &(file, index) in &loaded.order {
            if assembly.problems.len() < limits::DIAGNOSTICS * 2 {
                let subject =
                    assembly.apply(&loaded.files[file].parsed.syntax.declarations[index], file);
                assembly.catalog.subjects.push(subject);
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
        self.all.iter().filter(|entry| entry.is_in_force)
    }

    pub(super) fn of_kind(
        &self,
        kind: Kind,
    ) -> impl Iterator<Item = (&Declared<'a>, &Members<'a>)> {
        self.entries().filter_map(move |entry| match &entry.content {
            Content::Defined(members) if members.kind.counts_as(kind) => Some((entry, members)),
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
            if !self.broken.keys().any(|word| Kind::named(word).is_some_and(Kind::is_singleton)) {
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
    /// Gives the entry that it is about.
    fn apply(&mut self, declaration: &'a Declaration, file: FileId) -> Option<usize> {
        let docs = &declaration.docs[..];
        let is_broken = self.loaded.files[file].parsed.syntax.is_broken_at(&declaration.span);
        let entry =
            |name, alias, content| Declared { name, alias, docs, content, is_in_force: true };
        match &declaration.kind {
            DeclarationKind::Use(_) | DeclarationKind::Unknown(_) => {}
            DeclarationKind::Param(param) => {
                let content = Content::Param(Assigned::at_first(param));
                return Some(self.declare(entry(&param.name, param.alias.as_ref(), content)));
            }
            DeclarationKind::Function(function) => {
                return Some(self.declare(entry(
                    &function.name,
                    None,
                    Content::Function(function),
                )));
            }
            DeclarationKind::Define(Definition { kind, name, alias, body }) => {
                let mut members = Members::new(*kind);
                members.is_broken = is_broken;
                if let Some(body) = body {
                    members.merge(name, body, None, self.problems);
                }
                return Some(self.declare(entry(name, alias.as_ref(), Content::Defined(members))));
            }
            DeclarationKind::Amend(name, body) => {
                let at = self.find(name)?;
                let entry = &mut self.catalog.all[at];
                entry.docs = if docs.is_empty() { entry.docs } else { docs };
                match &mut entry.content {
                    Content::Defined(members) => {
                        members.is_broken |= is_broken;
                        members.merge(name, body, Some((file, self.loaded)), self.problems)
                    }
                    content => self.problems.push(wrong_amendment(name, content)),
                }
                return Some(at);
            }
            DeclarationKind::AmendParam(param) => return self.set_param(&param.name, &param.value),
            DeclarationKind::Remove(name) => {
                let at = self.find(name)?;
                let entry = &mut self.catalog.all[at];
                entry.is_in_force = false;
                let removed =
                    Removed { name: entry.name.span.clone(), removal: declaration.span.clone() };
                for spelling in [entry.name].into_iter().chain(entry.alias) {
                    self.catalog.index.remove(spelling.key.as_str());
                    self.catalog.removed.insert(spelling.key.clone(), removed.clone());
                }
                return Some(at);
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
        None
    }

    fn declare(&mut self, entry: Declared<'a>) -> usize {
        let Catalog { all, index, .. } = &mut self.catalog;
        let spellings = [entry.name].into_iter().chain(entry.alias);
        let clash = spellings.clone().find_map(|name| Some((name, *index.get(name.key.as_str())?)));
        match clash {
            Some((name, first)) => self.problems.push(declared_twice(name, all[first].name)),
            None => index.extend(spellings.map(|name| (name.key.as_str(), all.len()))),
        }
        all.push(Declared { is_in_force: clash.is_none(), ..entry });
        all.len() - 1
    }

    fn find(&mut self, name: &Name) -> Option<usize> {
        let singleton = Kind::named(&name.key).filter(|kind| kind.is_singleton());
        let mut keys =
            [name.key.as_str()].into_iter().chain(singleton.map(|kind| kind.word() as &str));
        let found = keys.find_map(|key| self.catalog.index.get(key).copied());
        if found.is_none() && !self.catalog.broken.contains_key(name.key.as_str()) {
            let shown = excerpt(&name.text());
            let error = problem!(
                UnknownName,
                &name.span,
                "nothing called `{shown}` is declared before this",
                "ここより前に「{shown}」は宣言されていません"
            );
            self.problems.push(match self.catalog.removed.get(name.key.as_str()) {
                Some(Removed { removal, .. }) => {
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

    fn set_param(&mut self, name: &'a Name, value: &'a Expr) -> Option<usize> {
        let at = self.find(name)?;
        match &mut self.catalog.all[at].content {
            Content::Param(assigned) => (assigned.name, assigned.value) = (name, value),
            content => self.problems.push(wrong_amendment(name, content)),
        }
        Some(at)
    }

    fn set(&mut self, setting: &'a Override) {
        let Some(member) = &setting.member else {
            return match &setting.value {
                Value::Expr(value) => _ = self.set_param(&setting.target, value),
                other => self.problems.push(not_one_value(other)),
            };
        };
        match self.find(&setting.target).map(|at| &mut self.catalog.all[at].content) {
            Some(Content::Defined(members)) => {
                self.problems.extend(members.assign(&setting.target, member, &setting.value).err())
            }
            Some(content) => self.problems.push(wrong_amendment(&setting.target, content)),
            None => {}
        }
    }
}

fn declared_twice(again: &Name, first: &Name) -> Diagnostic {
    let shown = excerpt(&again.text());
    problem!(
        Duplicate,
        &again.span,
        "`{shown}` is already declared",
        "「{shown}」はすでに宣言されています"
    )
    .note(&first.span, phrase!("it is first declared here", "最初の宣言はここです"))
    .help(phrase!(
        "to change it write `amend {shown}`; to replace it, put `remove {shown}` first",
        "変更するなら「amend {shown}」、作り直すなら先に「remove {shown}」と書きます"
    ))
}

fn wrong_amendment(target: &Name, content: &Content<'_>) -> Diagnostic {
    let name = excerpt(&target.text());
    let is_a_flag = target.span.source.name.starts_with("--");
    let help = match content {
        Content::Param(_) => {
            let form = if is_a_flag { format!("{name}=2") } else { format!("amend {name} = 2") };
            phrase!("it is a param: write `{form}`", "param は「{form}」のように変更します")
        }
        Content::Function(_) => phrase!(
            "it is a fn: write `remove {name}`, then declare it anew",
            "fn は「remove {name}」のあとで宣言し直します"
        ),
        Content::Defined(members) => {
            let fields: Vec<&str> = members.kind.fields().map(|(word, _)| word.spelling).collect();
            let field =
                fields.iter().find(|&&field| field == Attribute::Cost.word()).unwrap_or(&fields[0]);
            let form = match is_a_flag {
                true => format!("{name}.{field}=2"),
                false => format!("amend {name} {{ {field} = 2 }}"),
            };
            phrase!("name a field: `{form}`", "「{form}」のように項目を指定します")
        }
    };
    problem!(
        WrongKind,
        &target.span,
        "`{name}` cannot be changed this way",
        "「{name}」はこの書き方では変更できません"
    )
    .help(help)
}
