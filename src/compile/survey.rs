//! Makes the index, by having the checker go through all the code and take notes. That includes
//! what is amended away, removed or half typed, which compiling passes over.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::analysis::Analysis;
use super::catalog::{Catalog, Content, Declared};
use super::context::Context;
use super::fields::Fields;
use super::index::{Cursor, Definition, DefinitionId, Expected, Index, Meaning, Occurrence, Role};
use super::load::FileId;
use super::members::Members;
use super::notes::{Notes, Referent};
use super::symbols::{Namespace, Symbol};
use super::{checks, constants, status};
use crate::ir::{Field, Target, Type};
use crate::lang::Lang;
use crate::source::Span;
use crate::syntax::ast::{Declaration, DeclarationKind, Member, MemberKind, Name, Param, Section};
use crate::syntax::{TokenKind, tokens};
use crate::vocabulary::{Hook, Keyword, Kind, Place, Spelt, Stage, Word, every_word};

struct Survey<'a> {
    analysis: &'a Analysis,
    catalog: &'a Catalog<'a>,
    /// Its first definitions are the catalog's entries.
    index: Index,
    /// The entries that `amend` and `remove` can name at this point.
    nameable: HashSet<DefinitionId>,
    /// By file.
    words: Vec<Vec<Span>>,
}

impl Analysis {
    pub(crate) fn index(&self, cursor: Option<Cursor>) -> Index {
        let catalog = Catalog::assemble(&self.loaded, &self.recipe.settings, &mut Vec::new());
        let words_of = |source| {
            let all = tokens(&source).into_iter();
            all.filter_map(|(kind, span)| (kind == TokenKind::Word).then_some(span)).collect()
        };
        let words =
            self.loaded.files.iter().map(|file| words_of(file.parsed.source.whole())).collect();
        let game = catalog.game(&self.loaded, &mut Vec::new());
        let index = Index { game, ..Index::default() };
        let mut survey =
            Survey { analysis: self, catalog: &catalog, index, nameable: HashSet::new(), words };
        for entry in &catalog.all {
            let role = match &entry.content {
                Content::Defined(members) => Role::Declared(members.kind),
                Content::Param(_) => Role::Param,
                Content::Function(_) => Role::Function,
            };
            survey.define(
                role,
                (entry.name, entry.alias),
                entry.is_in_force.then_some(&self.symbols.global),
            );
        }
        let mut notes = Notes {
            found: Vec::new(),
            guessed: Vec::new(),
            locals: Vec::new(),
            spelling: cursor.as_ref().map_or(Lang::En, |cursor| cursor.spelling),
            cursor: cursor.map(|cursor| cursor.place),
            typed: None,
            offers: Vec::new(),
        };
        let mut own_params = HashMap::new();
        for (&(file, at), &subject) in self.loaded.order.iter().zip(&catalog.subjects) {
            let mut problems = Vec::new();
            let members = subject.and_then(|id| Some((id, members_of(&catalog.all[id])?)));
            let params = members.map(|(id, members)| {
                &*own_params
                    .entry(id)
                    .or_insert_with(|| constants::own_params(members, &self.symbols, &mut problems))
            });
            let mut context = Context::new(&self.symbols, &mut problems);
            (context.params, context.notes) = (params, Some(notes));
            let declaration = &self.loaded.files[file].parsed.syntax.declarations[at];
            survey.declaration(declaration, subject, &mut context);
            survey.leftovers(declaration, file, &mut context);
            let Some(taken) = context.notes else { return survey.index };
            notes = taken;
        }
        survey.finish(notes)
    }
}

fn begins_a_line(span: &Span) -> bool {
    span.source.text[..span.range().start]
        .rsplit(['\n', ';'])
        .next()
        .is_none_or(|before| before.trim().is_empty())
}

fn members_of<'a>(entry: &'a Declared<'a>) -> Option<&'a Members<'a>> {
    if let Content::Defined(members) = &entry.content { Some(members) } else { None }
}

impl<'a> Survey<'a> {
    /// Without a `table` that holds it, it is not in force.
    fn define(
        &mut self,
        role: Role,
        (name, alias): (&Name, Option<&Name>),
        table: Option<&Namespace>,
    ) {
        let symbol = table.and_then(|table| table.get(&name.key));
        self.index.definitions.push(Definition {
            role,
            name: name.span.clone(),
            alias: alias.map(|alias| alias.span.clone()),
            is_in_force: table.is_some(),
            value: if let Some(Symbol::Param(constant)) = symbol {
                Some(constant.value)
            } else {
                None
            },
            parts: Vec::new(),
        });
    }

    fn declaration(
        &mut self,
        whole: &Declaration,
        subject: Option<usize>,
        context: &mut Context<'_>,
    ) {
        whole.docs.iter().for_each(|line| _ = context.fill_in(line));
        match &whole.kind {
            DeclarationKind::Amend(name, _) | DeclarationKind::AmendParam(Param { name, .. }) => {
                self.revisit(name, subject, |role| role != Role::Function, context)
            }
            DeclarationKind::Remove(name) => {
                self.revisit(name, subject, |_| true, context);
                subject.iter().for_each(|id| _ = self.nameable.remove(id));
            }
            _ => self.nameable.extend(subject),
        }
        subject
            .into_iter()
            .for_each(|id| self.index.definitions[id].parts.push(whole.span.clone()));
        match &whole.kind {
            DeclarationKind::Param(param) | DeclarationKind::AmendParam(param) => {
                context.constant(&param.value);
            }
            DeclarationKind::Function(function) => _ = context.function(function),
            DeclarationKind::Check(check) => {
                let (body, _) =
                    checks::lower_one(check, self.index.game == Some(Kind::Combat), context);
                for build in body.fighters.into_iter().flatten() {
                    self.expect(&build, Expected::Build, context);
                    self.index.builds.push(build);
                }
            }
            DeclarationKind::Use(text) => self.expect(&text.inner(), Expected::File, context),
            DeclarationKind::Unknown(names) => {
                let game = self.index.game;
                let fits =
                    |kind: &Kind| game.is_none_or(|game| kind.game() == game && *kind != game);
                let others = Keyword::ALL.into_iter().filter(|word| word.starts_a_declaration());
                let words = Kind::ALL
                    .into_iter()
                    .filter(fits)
                    .map(Spelt::entry)
                    .chain(others.map(Spelt::entry));
                if let Some(first) = names.first().filter(|first| begins_a_line(&first.span)) {
                    self.expect(
                        &first.span,
                        Expected::Declaration(words.map(Meaning::Word).collect()),
                        context,
                    );
                }
            }
            _ => {
                let entry = subject.map(|id| &self.catalog.all[id]);
                whole
                    .members()
                    .iter()
                    .for_each(|member| self.member(member, whole, entry, context));
            }
        }
    }

    fn expect(&mut self, span: &Span, expected: Expected, context: &Context<'_>) {
        if context.notes.as_ref().is_some_and(|notes| notes.has_cursor_in(span)) {
            self.index.expected = Some((span.clone(), expected));
        }
    }

    /// `amend` and `remove` mean whatever has the name at that point.
    fn revisit(
        &self,
        name: &Name,
        subject: Option<usize>,
        takes: fn(Role) -> bool,
        context: &mut Context<'_>,
    ) {
        let definitions = &self.index.definitions;
        let offers =
            self.nameable.iter().map(|&id| &definitions[id]).filter(|found| takes(found.role));
        context.offer(
            name,
            offers.map(|found| match found.role {
                Role::Declared(kind) if kind.is_singleton() => Referent::Word(kind.entry()),
                _ => Referent::Declared(found.name.clone()),
            }),
        );
        match subject.map(|id| &definitions[id]) {
            Some(&Definition { role: Role::Declared(kind), .. }) if kind.is_singleton() => {
                context.note_word(name, kind)
            }
            Some(found) => context.note_declared(name, &found.name),
            None => {}
        }
    }

    fn member(
        &mut self,
        member: &Member,
        whole: &Declaration,
        entry: Option<&'a Declared<'a>>,
        context: &mut Context<'_>,
    ) {
        let members = entry.and_then(members_of);
        if let Some(members) = members.filter(|_| context.is_at_cursor(member.name())) {
            offer_members(member, whole, members, context);
        }
        match &member.kind {
            MemberKind::Param(Param { name, alias, value }) => {
                self.define(Role::Param, (name, alias.as_ref()), context.params);
                context.constant(value);
            }
            MemberKind::Field(name, value) => {
                let Some((entry, members)) = entry.zip(members) else { return };
                if let Some(param) = members.param(&name.key) {
                    context.note_declared(name, &param.declared.name.span);
                    context.value(value, Place::Constant, Type::Number);
                } else if let Some(field @ (word, _)) = members.kind.field(&name.key) {
                    context.note_word(name, word);
                    let mut alone = Members::new(members.kind);
                    alone.fields.insert(word.spelling, value);
                    Fields { entry, members: &alone }.visit(field, context);
                }
            }
            MemberKind::Section(Section { name, subject, block, .. }) => {
                context.status =
                    members.is_none_or(|members| members.kind != Kind::Game).then_some(0);
                let stage = context.word_named::<Stage>(name).map(Place::Stage);
                let place = stage.or(context.word_named::<Hook>(name).map(Place::Hook));
                if let Some(subject) = subject {
                    context.offer_accepted(subject, |context, subject| {
                        let target = status::gained(subject, context);
                        target.is_some_and(|target| {
                            !Hook::Losing.is(&name.key) || target == Target::Field(Field::Life)
                        })
                    });
                    context.target(subject);
                }
                // A block whose name is mistyped still mentions names.
                context.body(&name.span, block, place.unwrap_or(Place::Constant));
            }
            MemberKind::Claim(_) => {}
        }
    }

    /// The words that an error kept the checker from, by their likeliest meaning.
    fn leftovers(&self, whole: &Declaration, file: FileId, context: &mut Context<'_>) {
        let is_broken = self.analysis.loaded.files[file].parsed.syntax.is_broken_at(&whole.span);
        let Some(notes) = context.notes.as_ref().filter(|_| is_broken || context.failures > 0)
        else {
            return;
        };
        let exact = notes.found.len();
        let (words, range) = (&self.words[file], whole.span.range());
        let inside = words[words.partition_point(|word| word.range().start < range.start)..].iter();
        for name in inside.take_while(|word| word.range().start < range.end).cloned().map(Name::new)
        {
            let word = every_word().find(|word| is_broken && word.is_spelt(&name.key));
            word.into_iter().for_each(|word| context.note_word(&name, word));
            context.own_or_global(&name);
        }
        context.notes.iter_mut().for_each(|notes| notes.guessed.extend(notes.found.drain(exact..)));
    }

    fn finish(mut self, notes: Notes) -> Index {
        let loaded = &self.analysis.loaded;
        for name in &notes.locals {
            self.define(Role::Local, (&Name::new(name.clone()), None), None);
        }
        let place = |span: &Span| Some((loaded.file_of(span)?, span.range().start));
        let definitions = self.index.definitions.iter().enumerate();
        let ids: HashMap<_, _> =
            definitions.clone().map(|(id, found)| (place(&found.name), id)).collect();
        let meaning = |referent: &Referent| match referent {
            Referent::Word(word) => Some(Meaning::Word(word)),
            Referent::Declared(name) => ids.get(&place(name)).copied().map(Meaning::Name),
        };
        // Each of these overrules those before it.
        let mut all = BTreeMap::new();
        let mut add = |span: &Span, meaning: Option<Meaning>, is_declaration| {
            let found =
                meaning.map(|meaning| Occurrence { span: span.clone(), meaning, is_declaration });
            all.extend(place(span).zip(found));
        };
        for (span, referent) in notes.guessed.iter().chain(&notes.found) {
            add(span, meaning(referent), false);
        }
        for (id, found) in definitions {
            found
                .alias
                .iter()
                .chain([&found.name])
                .for_each(|name| add(name, Some(Meaning::Name(id)), true));
        }
        for file in &loaded.files {
            file.parsed
                .syntax
                .keywords
                .iter()
                .for_each(|found| add(&found.span, Some(Meaning::Word(found.word)), false));
            file.uses.iter().for_each(|(text, used)| add(text, Some(Meaning::File(*used)), false));
        }
        self.index.occurrences.resize_with(loaded.files.len(), Vec::new);
        all.into_iter().for_each(|((file, _), found)| self.index.occurrences[file].push(found));
        let code = notes.typed.map(|typed| {
            (typed, Expected::Code(notes.offers.iter().filter_map(meaning).collect()))
        });
        Index { expected: self.index.expected.or(code), ..self.index }
    }
}

/// For the word that begins a line in a declaration's braces.
fn offer_members(
    member: &Member,
    whole: &Declaration,
    members: &Members<'_>,
    context: &mut Context<'_>,
) {
    let (name, kind) = (member.name(), members.kind);
    let given = || whole.members().iter().map(|other| other.name().key.as_str());
    let is_new = |word: &&Word| !given().any(|key| word.is_spelt(key));
    let hooks = Hook::ALL
        .into_iter()
        .filter(|hook| kind.takes_hook(*hook) && (hook.takes_a_subject() || is_new(&hook.entry())));
    match &member.kind {
        MemberKind::Param(_) => return,
        MemberKind::Section(section) if section.head.range() != name.span.range() => {
            return context.offer_words(name, hooks.map(Spelt::entry));
        }
        _ if context.is_japanese() => context.offer_words(name, hooks.map(Spelt::entry)),
        _ => context.offer_words(name, hooks.take(1).map(|_| Keyword::On.entry())),
    }
    let stages = Stage::entries().filter(|_| kind == Kind::Technique);
    context.offer_words(name, kind.fields().map(|(word, _)| word).chain(stages).filter(is_new));
    context.offer_words(name, kind.takes_params().then(|| Keyword::Param.entry()));
    if matches!(whole.kind, DeclarationKind::Amend(..)) {
        let is_given = |param: &Param| {
            given()
                .filter_map(|key| members.param(key))
                .any(|other| std::ptr::eq(other.declared, param))
        };
        let params =
            members.params.values().map(|param| param.declared).filter(|param| !is_given(param));
        context.offer(name, params.map(|param| Referent::Declared(param.name.span.clone())));
    }
}
