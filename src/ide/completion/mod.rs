//! What may be typed at a place: only that which the checker would accept there.

mod quoted;

use std::collections::HashSet;
use std::path::Path;

use serde::Serialize;

use super::hover::{about_word, noun};
use super::index::{Cursor, Definition, DefinitionId, Index, Meaning, Role};
use super::indexer::index;
use super::position::{Position, Range};
use super::slot::{Braces, Slot, is_a_fighter};
use super::snippets::{self, snippets};
use super::workspace::{View, Workspace};
use crate::character::{Build, even_spread};
use crate::compile::Symbol;
use crate::ir::{Field, Game, Reading, Type};
use crate::lang::Lang;
use crate::source::{Span, key, normalized};
use crate::syntax::{Token, TokenKind, tokens};
use crate::vocabulary::{
    Builtin, CheckLine, Contestant, Gauge, Hook, Keyword, Kind, Literal, Place, Places,
    PropertyField, Quantity, Query, Rounding, Signal, Spelt, Stage, Variable, Verb, Who, Word,
    is_taken,
};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum CompletionKind {
    Keyword,
    Field,
    Name,
    Function,
    File,
    /// Its text has `${1:placeholders}`.
    Snippet,
}

#[derive(Serialize)]
pub(crate) struct Completion {
    pub(crate) label: String,
    pub(crate) text: String,
    /// What the typed letters are to be matched against: the alias, if they are its start.
    pub(crate) filter: String,
    pub(crate) kind: CompletionKind,
    pub(crate) detail: String,
    pub(crate) documentation: String,
}

struct Completer<'a> {
    view: &'a View,
    index: &'a Index,
    cursor: &'a Cursor,
    /// The whole word that is being typed, and the key of its part before the cursor.
    word: Span,
    typed: String,
    lang: Lang,
    found: Vec<Completion>,
}

impl Workspace {
    /// The range that each completion replaces, and the completions.
    pub(crate) fn completions(
        &self,
        path: &Path,
        position: Position,
    ) -> Option<(Range, Vec<Completion>)> {
        let view = self.view(path)?;
        let offset = position.offset(view.source());
        let all = tokens(&view.source().whole());
        if all
            .comments
            .iter()
            .any(|comment| comment.range().start < offset && offset <= comment.range().end)
        {
            return None;
        }
        let holds_cursor = |token: &&Token| match token.kind {
            TokenKind::Word => {
                (token.span.range().start..=token.span.range().end).contains(&offset)
            }
            TokenKind::Text => {
                (token.inner().range().start..=token.inner().range().end).contains(&offset)
            }
            TokenKind::Number => {
                token.span.range().start < offset && offset <= token.span.range().end
            }
            _ => token.span.range().start < offset && offset < token.span.range().end,
        };
        let token = all.code.iter().find(holds_cursor);
        let word = token.map_or(view.source().span(offset..offset), |token| token.span.clone());
        let index = index(&view.project.analysis, Some((view.file, word.range().start)));
        let cursor = index.cursor.as_ref()?;
        let mut completer = Completer {
            view: &view,
            index: &index,
            cursor,
            word,
            typed: String::new(),
            lang: self.lang,
            found: Vec::new(),
        };
        match (
            token.map(|token| (token.kind, token)),
            cursor.walker.slot(&|key| index.own_param(&cursor.surroundings, key).is_some()),
        ) {
            (Some((TokenKind::Text, text)), Slot::UsePath) => {
                completer.files(self, path, &text.inner(), offset)
            }
            (Some((TokenKind::Text, text)), Slot::Build) => {
                completer.build(&text.inner(), offset)?
            }
            (Some((TokenKind::Word, _)) | None, slot) => {
                completer.start(completer.word.clone(), offset);
                completer.code(&slot);
            }
            _ => return None,
        }
        Some((Range::of(&completer.word), completer.found))
    }
}

impl Completer<'_> {
    fn start(&mut self, word: Span, offset: usize) {
        self.typed = key(word.part(0..offset - word.range().start).text());
        self.word = word;
    }

    fn offer(&mut self, label: &str, kind: CompletionKind, detail: &str) -> &mut Completion {
        let [label, text, filter] = [label; 3].map(str::to_owned);
        self.found.push_mut(Completion {
            label,
            text,
            filter,
            kind,
            detail: detail.to_owned(),
            documentation: String::new(),
        })
    }

    fn words(&mut self, kind: CompletionKind, words: impl IntoIterator<Item = &'static Word>) {
        for word in words {
            let about = about_word(word, self.lang);
            self.offer(word.spelling, kind, &about[0]).documentation = about[1..].join("\n");
        }
    }

    fn keywords_at(&mut self, place: Place, words: impl Iterator<Item = &'static Word>) {
        self.words(CompletionKind::Keyword, words.filter(|word| place.is_in(word.places)));
    }

    fn names(&mut self, ids: impl IntoIterator<Item = DefinitionId>) {
        let mut ids = Vec::from_iter(ids);
        ids.sort_unstable();
        ids.dedup();
        for Definition { role, name, alias, .. } in
            ids.into_iter().map(|id| &self.index.definitions[id])
        {
            let name = normalized(name.text());
            let alias = alias.as_ref().map(|alias| normalized(alias.text()));
            let kind = if *role == Role::Function {
                CompletionKind::Function
            } else {
                CompletionKind::Name
            };
            let detail = [noun(*role, self.lang)]
                .into_iter()
                .chain(alias.as_deref())
                .collect::<Vec<_>>()
                .join(" ");
            let is_by_name = !self.typed.is_empty() && key(&name).contains(&self.typed);
            let filter = alias
                .filter(|_| !is_by_name)
                .map_or(name.clone(), |alias| format!("{alias} {name}"));
            self.offer(&name, kind, &detail).filter = filter;
        }
    }

    /// The names in force with one of these roles.
    fn global(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<DefinitionId> {
        let all = self.index.global.values().copied();
        all.filter(|&id| is_wanted(self.index.definitions[id].role)).collect()
    }

    fn of_kinds(&mut self, kinds: &[Kind]) {
        self.names(
            self.global(|role| matches!(role, Role::Declared(kind) if kinds.contains(&kind))),
        );
    }

    fn own_params(&self) -> Vec<DefinitionId> {
        let all = self.index.own_params.iter();
        all.filter(|((owner, _), _)| Some(*owner) == self.cursor.surroundings.owner)
            .map(|(_, &id)| id)
            .collect()
    }

    fn code(&mut self, slot: &Slot) {
        match *slot {
            Slot::Declaration => self.declarations(),
            Slot::Amended => {
                let declared = self.cursor.declared.iter().copied();
                self.names(
                    declared.filter(|&id| self.index.definitions[id].role != Role::Function),
                );
            }
            Slot::Removed => self.names(self.cursor.declared.clone()),
            Slot::Member => self.members(),
            Slot::Hook
                if self.cursor.walker.frame().braces == Braces::Declaration(Some(Kind::Status)) =>
            {
                let given = self.given();
                self.words(
                    CompletionKind::Keyword,
                    Hook::entries().filter(|hook| {
                        !given.contains(hook.spelling) || hook.spelling == Hook::Gaining.word()
                    }),
                );
            }
            Slot::Statement(place) => self.statements(place),
            Slot::Value { place, may_be_condition } => self.values(place, may_be_condition),
            Slot::Operator { place, may_be_condition } => self.operators(place, may_be_condition),
            Slot::FieldOf { ref fighter, place, may_be_condition, is_assigned } => {
                self.fields(fighter, place, may_be_condition, is_assigned)
            }
            Slot::Named(kinds) => self.of_kinds(kinds),
            Slot::Gained => {
                self.words(CompletionKind::Field, [Gauge::Life.entry(), Gauge::Ap.entry()]);
                self.of_kinds(&[Kind::Status, Kind::Tag]);
            }
            Slot::Fighter(place) => {
                self.keywords_at(place, Who::entries().chain(Contestant::entries()))
            }
            Slot::Technique(kinds, place) => {
                self.of_kinds(kinds);
                self.keywords_at(place, Who::entries());
            }
            Slot::Previous => self.words(CompletionKind::Keyword, [Query::Previous.entry()]),
            Slot::Rounding => self.words(CompletionKind::Keyword, Rounding::entries()),
            Slot::Side => {
                self.words(CompletionKind::Keyword, [Who::Own.entry(), Who::Opponent.entry()])
            }
            Slot::Limit => {
                self.words(CompletionKind::Keyword, [Literal::None.entry()]);
                self.values(Place::Constant, false);
            }
            Slot::Term if self.cursor.walker.frame().statement[0].key == Kind::Art.word() => {
                self.of_kinds(&[Kind::Art])
            }
            Slot::Hook
            | Slot::Term
            | Slot::NewName(_)
            | Slot::Alias
            | Slot::UsePath
            | Slot::Build
            | Slot::Unknown => {}
        }
    }

    fn declarations(&mut self) {
        let game = self.index.game();
        let fits = |kind: &Kind| game.is_none_or(|game| kind.game() == game && *kind != game);
        self.words(CompletionKind::Keyword, Kind::ALL.into_iter().filter(fits).map(Spelt::entry));
        self.words(
            CompletionKind::Keyword,
            Keyword::ALL.into_iter().filter(|word| word.starts_a_declaration()).map(Spelt::entry),
        );
        let Some(Game::Duel(rules)) = &self.view.project.analysis.game else { return };
        let stats = even_spread(rules).map(|spread| Build::bare(spread).spell_stats(rules));
        for (keyword, text) in snippets(self.index, stats.as_deref(), self.lang) {
            self.offer(keyword, CompletionKind::Snippet, &snippets::detail(keyword, self.lang))
                .text = text;
        }
    }

    /// The keys of the other lines in the braces around the cursor.
    fn given(&self) -> HashSet<String> {
        let start = self.word.range().start;
        let outline = &self.index.outlines[self.view.file];
        let declaration = outline.iter().rfind(|heading| heading.whole.range().start < start);
        let members = declaration.into_iter().flat_map(|declaration| &declaration.members);
        members
            .filter(|member| member.title.range().start != start)
            .map(|member| key(member.title.text()))
            .collect()
    }

    fn members(&mut self) {
        let given = self.given();
        let is_new = |word: &&Word| !given.contains(word.spelling);
        match self.cursor.walker.frame().braces {
            Braces::Check { is_combat, is_property } => {
                let fighters = Contestant::entries().filter(|_| !is_combat);
                let own = PropertyField::entries().filter(|_| is_property);
                let lines = CheckLine::entries().filter(|line| {
                    line.spelling != CheckLine::Setup.word() || !is_combat && is_new(line)
                });
                self.words(CompletionKind::Keyword, fighters.chain(own).filter(is_new).chain(lines))
            }
            Braces::Declaration(Some(kind)) => {
                self.words(
                    CompletionKind::Field,
                    kind.fields().map(|(field, _)| field).filter(is_new),
                );
                self.words(
                    CompletionKind::Keyword,
                    Stage::entries().filter(|_| kind == Kind::Technique).filter(is_new),
                );
                self.words(
                    CompletionKind::Keyword,
                    (kind == Kind::Status).then(|| Keyword::On.entry()),
                );
                self.words(
                    CompletionKind::Keyword,
                    kind.takes_params().then(|| Keyword::Param.entry()),
                );
                let mut params = self.own_params();
                params.retain(|&id| {
                    self.cursor.surroundings.is_amendment
                        && !given.contains(&key(self.index.definitions[id].name.text()))
                });
                self.names(params);
            }
            _ => {}
        }
    }

    fn statements(&mut self, place: Place) {
        self.keywords_at(
            place,
            Verb::entries().chain(Signal::entries()).chain(Quantity::entries()),
        );
        self.words(CompletionKind::Keyword, [Keyword::If.entry()]);
        if place.is_in(Places::ASSIGNING) {
            self.keywords_at(place, Who::entries().chain(Contestant::entries()));
            let stats = self.global(|role| role == Role::Declared(Kind::Stat) && !place.is_check());
            self.names(
                stats.into_iter().filter(|&id| !self.is_hidden(id, place)).collect::<Vec<_>>(),
            );
        }
    }

    /// Whether a bare use of a top-level name would mean something else here.
    fn is_hidden(&self, id: DefinitionId, place: Place) -> bool {
        let name = key(self.index.definitions[id].name.text());
        let around = &self.cursor.surroundings;
        let is_own = around
            .owner
            .is_some_and(|owner| self.index.own_params.contains_key(&(owner, name.clone())));
        is_own || is_taken(&name, place) || around.locals.iter().any(|(local, ..)| *local == name)
    }

    /// The param or fn being written, and all that are defined in terms of it.
    fn circular(&self) -> HashSet<DefinitionId> {
        let mut users = vec![Vec::new(); self.index.definitions.len()];
        for found in self.index.occurrences.iter().flatten() {
            if let Meaning::Name(id) = found.meaning {
                users[id].extend(found.within);
            }
        }
        let mut circular = HashSet::new();
        let mut next = Vec::from_iter(self.cursor.surroundings.defining);
        while let Some(id) = next.pop() {
            if circular.insert(id) {
                next.append(&mut users[id]);
            }
        }
        circular
    }

    fn values(&mut self, place: Place, may_be_condition: bool) {
        let reads_stats =
            Reading::Field(Who::Own, Field::Stat(0)).is_allowed(place) && !place.is_check();
        let symbols = &self.view.project.analysis.symbols;
        let gives_a_condition = |id: DefinitionId| {
            let symbol = symbols.global.get(&key(self.index.definitions[id].name.text()));
            matches!(symbol, Some(Symbol::Function(function)) if function.result == Type::Condition)
        };
        let mut names = self.global(|role| match role {
            Role::Declared(Kind::Stat) => reads_stats,
            Role::Declared(Kind::Grade) => place == Place::CombatClaim && may_be_condition,
            role => role == Role::Param,
        });
        names.retain(|&id| !self.is_hidden(id, place));
        names.extend(
            self.global(|role| role == Role::Function)
                .into_iter()
                .filter(|&id| may_be_condition || !gives_a_condition(id)),
        );
        names.extend(self.own_params());
        names.extend(self.cursor.surroundings.locals.iter().map(|&(.., id)| id));
        let circular = self.circular();
        self.names(names.into_iter().filter(|id| !circular.contains(id)));

        let variables = Variable::ALL
            .into_iter()
            .filter(|variable| may_be_condition || !variable.is_condition());
        self.keywords_at(place, variables.map(Spelt::entry).chain([Query::Stacks.entry()]));
        self.keywords_at(place, Who::entries().chain(Contestant::entries()));
        self.words(CompletionKind::Keyword, place.inputs().iter().map(|input| input.entry()));
        self.words(CompletionKind::Function, Builtin::entries());
        self.words(CompletionKind::Keyword, [Keyword::If.entry()]);
        if may_be_condition {
            self.keywords_at(place, Literal::entries().chain([Query::Using.entry()]));
            self.words(CompletionKind::Keyword, [Keyword::Not.entry()]);
        }
        if place == Place::Expect
            && self.cursor.walker.frame().statement.len() == 1
            && self.cursor.walker.depth() == 1
        {
            self.words(CompletionKind::Keyword, [Keyword::At.entry()]);
        }
    }

    /// Only words are offered: the other operators are shorter to type than to pick.
    fn operators(&mut self, place: Place, may_be_condition: bool) {
        let statement = &self.cursor.walker.frame().statement;
        let words = match &statement[..] {
            [.., last] if may_be_condition && is_a_fighter(last) => vec![Query::Has, Query::Is],
            [.., last] if may_be_condition && last.key == Query::Previous.word() => vec![Query::Is],
            [first, ..] if first.key == Verb::Deal.word() => {
                return self.words(CompletionKind::Keyword, [Keyword::To.entry()]);
            }
            _ => Vec::new(),
        };
        self.keywords_at(place, words.into_iter().map(Spelt::entry));
    }

    fn fields(&mut self, fighter: &str, place: Place, may_be_condition: bool, is_assigned: bool) {
        let who = if place.is_check() {
            Contestant::named(fighter).map(Contestant::who)
        } else {
            Who::named(fighter)
        };
        let Some(who) = who.filter(|_| !is_assigned || place.is_in(Places::ASSIGNING)) else {
            return;
        };
        if Reading::Field(who, Field::Life).is_allowed(place) {
            let gauges =
                Gauge::ALL.into_iter().filter(|&gauge| !is_assigned || gauge != Gauge::MaxLife);
            self.words(CompletionKind::Field, gauges.map(Spelt::entry));
            self.of_kinds(&[Kind::Status, Kind::Tag]);
            self.keywords_at(place, may_be_condition.then(|| Query::Previous.entry()).into_iter());
        }
        if Reading::Field(who, Field::Stat(0)).is_allowed(place) {
            self.of_kinds(&[Kind::Stat]);
        }
        self.keywords_at(
            place,
            [Query::Used.entry()].into_iter().chain(may_be_condition.then(|| Query::Won.entry())),
        );
    }
}
