//! Builds the index from tokens, in load order, so that a broken declaration counts like any other.

use std::collections::HashMap;

use super::index::{
    Cursor, Definition, DefinitionId, Index, Meaning, Occurrence, Role, Surroundings,
};
use super::reading::Reading;
use super::slot::{Braces, Slot};
use super::walker::Walker;
use crate::character::technique_mentions;
use crate::compile::{Analysis, FileId};
use crate::ir::Game;
use crate::source::{Folded, Span, key};
use crate::syntax::{Token, TokenKind, tokens};
use crate::vocabulary::{
    self, Builtin, CheckLine, Contestant, Gauge, Hook, Keyword, Kind, Literal, Place, Position,
    Quantity, Query, Rounding, Signal, Spelt, Stage, Verb, Who, Word, yields,
};

/// A use of a name, which like the compiler's is settled only once all files are read.
struct Mention {
    file: FileId,
    span: Span,
    key: String,
    /// The declaration whose own params come first.
    owner: Option<DefinitionId>,
    within: Option<DefinitionId>,
    /// What it means if nothing declares it.
    otherwise: Option<&'static Word>,
}

struct Indexer<'a> {
    analysis: &'a Analysis,
    /// The file and the offset of the token at which to note the cursor.
    cursor: Option<(FileId, usize)>,
    index: Index,
    is_read: Vec<bool>,
    /// What removed code goes on meaning by a name that is not declared again.
    removed: HashMap<String, DefinitionId>,
    mentions: Vec<Mention>,
}

pub(super) fn index(analysis: &Analysis, cursor: Option<(FileId, usize)>) -> Index {
    let count = analysis.loaded.files.len();
    let mut index = Index::default();
    index.occurrences.resize_with(count, Vec::new);
    index.outlines.resize_with(count, Vec::new);
    let mut indexer = Indexer {
        analysis,
        cursor,
        index,
        is_read: vec![false; count],
        removed: HashMap::new(),
        mentions: Vec::new(),
    };
    (0..count).for_each(|file| indexer.read(file));
    indexer.settle()
}

impl Indexer<'_> {
    fn read(&mut self, file: FileId) {
        if std::mem::replace(&mut self.is_read[file], true) {
            return;
        }
        let all = tokens(&self.analysis.loaded.files[file].parsed.source.whole());
        let mut reading = Reading {
            file,
            walker: Walker::new(),
            around: Surroundings::default(),
            binding: None,
            outline: Vec::new(),
        };
        let mut comments = all.comments.iter().peekable();
        let mut descriptions = Vec::new();
        for (at, token) in all.code.iter().enumerate() {
            self.note_cursor(&reading, Some(token));
            if !matches!(token.kind, TokenKind::LineEnd | TokenKind::Restart) {
                reading.arrive(token);
                descriptions.extend(std::iter::from_fn(|| {
                    comments.next_if(|comment| comment.range().start < token.span.range().start)
                }));
                let next = all.code.get(at + 1).map_or("", |next| next.key.as_str());
                self.classify(token, next, &mut reading);
                // The `##` lines above a declaration wait until its name says whose params they show.
                if reading.walker.depth() > 0 || !reading.walker.frame().statement.is_empty() {
                    descriptions.drain(..).for_each(|line| self.describe(line, &reading));
                }
            }
            let body = self.body(&reading);
            reading.walker.take(token, body);
        }
        self.note_cursor(&reading, None);
        for heading in &reading.outline {
            let named = self.index.occurrences[file]
                .partition_point(|found| found.span.range().start < heading.title.range().start);
            if let Some(&Occurrence { meaning: Meaning::Name(id), .. }) = self.index.occurrences
                [file]
                .get(named)
                .filter(|found| found.span.range() == heading.title.range())
            {
                self.index.definitions[id].parts.push(heading.whole.clone());
            }
        }
        self.index.outlines[file] = reading.outline;
    }

    /// `upcoming` is the first token that is not yet read.
    fn note_cursor(&mut self, reading: &Reading, upcoming: Option<&Token>) {
        let is_here = |&mut (file, offset): &mut (FileId, usize)| {
            file == reading.file && upcoming.is_none_or(|token| token.span.range().start >= offset)
        };
        if self.cursor.take_if(is_here).is_none() {
            return;
        }
        let mut here = Reading {
            walker: reading.walker.clone(),
            around: reading.around.clone(),
            binding: reading.binding.clone(),
            outline: Vec::new(),
            file: reading.file,
        };
        here.enter("");
        let declared = self.index.global.values().copied().collect();
        self.index.cursor =
            Some(Cursor { walker: here.walker, surroundings: here.around, declared });
    }

    fn body(&self, reading: &Reading) -> Braces {
        match reading.outline.last().and_then(|heading| Keyword::named(&heading.keyword)) {
            Some(keyword @ (Keyword::Test | Keyword::Property)) => Braces::Check {
                is_combat: matches!(self.analysis.game, Some(Game::Combat(_))),
                is_property: keyword == Keyword::Property,
            },
            _ => Braces::Declaration(
                reading.around.owner.and_then(|id| self.index.definitions[id].kind()),
            ),
        }
    }

    fn classify(&mut self, token: &Token, next: &str, reading: &mut Reading) {
        let slot = reading.walker.slot(&|key| self.index.own_param(&reading.around, key).is_some());
        match (token.kind, &slot) {
            (TokenKind::Text, Slot::UsePath) => self.follow_use(token, reading.file),
            (TokenKind::Text, Slot::Build) => self.build(&token.inner(), reading),
            (TokenKind::Word, _) => {
                if let Some(word) = self.word(token, next, &slot, reading) {
                    self.add(reading, &token.span, Meaning::Word(word), false);
                }
            }
            _ => {}
        }
    }

    /// Records the token if it is a name, and otherwise gives the word of the language that it is.
    fn word(
        &mut self,
        token: &Token,
        next: &str,
        slot: &Slot,
        reading: &mut Reading,
    ) -> Option<&'static Word> {
        let key = token.key.as_str();
        let is_control = ["if", "else", "and", "or", "not"].contains(&key);
        match slot {
            _ if is_control => return entry::<Keyword>(key),
            Slot::Declaration => {
                if let Some(kind) = Kind::named(key).filter(|kind| kind.is_singleton()) {
                    reading.around.owner = Some(self.define(token, Role::Declared(kind), None));
                }
                return entry::<Kind>(key).or(entry::<Keyword>(key));
            }
            Slot::NewName(role) => self.declare(token, *role, reading),
            Slot::Alias => {
                let id = reading.around.owner?;
                self.index.definitions[id].alias = Some(token.span.clone());
                self.index.global.entry(token.key.clone()).or_insert(id);
                self.add(reading, &token.span, Meaning::Name(id), true);
            }
            Slot::Removed if key == Keyword::Property.word() && next == "\"\"" => {
                return entry::<Keyword>(key);
            }
            Slot::Amended | Slot::Removed => self.revisit(token, *slot == Slot::Removed, reading),
            Slot::Member => return self.member(token, next, reading),
            Slot::Hook => return entry::<Hook>(key),
            Slot::Side => return entry::<Who>(key),
            Slot::Rounding => return entry::<Rounding>(key),
            Slot::Previous => return entry::<Query>(key),
            Slot::Fighter(place) => return fighter(key, *place),
            Slot::Technique(_, place) if next == "." => return fighter(key, *place),
            Slot::Gained if Gauge::named(key).is_some() => return entry::<Gauge>(key),
            Slot::Named(_) | Slot::Technique(..) | Slot::Gained => {
                self.mention(&token.span, key, None, None, reading)
            }
            Slot::FieldOf { .. } => {
                let query = entry::<Query>(key).filter(|_| key == Query::Won.word() || next == "(");
                if key == Query::Previous.word() && next == Query::Is.word() {
                    return entry::<Query>(key);
                }
                return entry::<Gauge>(key).or(query).or_else(|| {
                    self.mention(&token.span, key, None, None, reading);
                    None
                });
            }
            Slot::Statement(place) => {
                let is_assigned = next.ends_with('=') || next == ".";
                let verb = entry::<Verb>(key).or(entry::<Signal>(key)).filter(|_| !is_assigned);
                return verb
                    .or(entry::<Quantity>(key).filter(|_| !yields(key, Position::Bare)))
                    .or_else(|| self.value(token, next, *place, reading));
            }
            Slot::Value { .. } if key == Keyword::At.word() && next == "turn" => {
                return entry::<Keyword>(key);
            }
            Slot::Value { place, .. } => return self.value(token, next, *place, reading),
            Slot::Limit | Slot::Term => return self.value(token, next, Place::Constant, reading),
            Slot::Operator { .. } => return entry::<Query>(key).or(entry::<Keyword>(key)),
            Slot::UsePath | Slot::Build | Slot::Unknown => {
                return entry::<vocabulary::Variable>(key);
            }
        }
        None
    }

    /// A bare word in an expression, in the compiler's order of precedence.
    fn value(
        &mut self,
        token: &Token,
        next: &str,
        place: Place,
        reading: &Reading,
    ) -> Option<&'static Word> {
        let key = token.key.as_str();
        if next == "." || next == Query::Has.word() || next == Query::Is.word() {
            return fighter(key, place);
        }
        if next == "(" {
            return entry::<Builtin>(key).or_else(|| {
                self.mention(&token.span, key, None, None, reading);
                None
            });
        }
        if let Some(&(.., id)) = reading.around.locals.iter().rfind(|(name, ..)| name == key) {
            self.add(reading, &token.span, Meaning::Name(id), false);
            return None;
        }
        let word = vocabulary::bare_word(key, place);
        if vocabulary::is_taken(key, place)
            || key == Query::Using.word()
            || key == Literal::True.word()
            || key == Literal::False.word()
        {
            return word;
        }
        self.mention(&token.span, key, reading.around.owner, word, reading);
        None
    }

    fn member(
        &mut self,
        token: &Token,
        next: &str,
        reading: &mut Reading,
    ) -> Option<&'static Word> {
        let key = token.key.as_str();
        let Braces::Declaration(kind) = reading.walker.frame().braces else {
            return entry::<CheckLine>(key)
                .or(entry::<Contestant>(key))
                .or(entry::<vocabulary::PropertyField>(key));
        };
        if next != "=" {
            return entry::<Keyword>(key)
                .or(entry::<Stage>(key))
                .or(kind?.field(key).map(|(word, _)| word));
        }
        let Some(param) = self.index.own_param(&reading.around, key) else {
            return kind?.field(key).map(|(field, _)| field);
        };
        self.add(reading, &token.span, Meaning::Name(param), false);
        reading.around.defining = Some(param);
        None
    }

    fn define(&mut self, token: &Token, role: Role, owner: Option<DefinitionId>) -> DefinitionId {
        let id = self.index.definitions.len();
        self.index.definitions.push(Definition {
            role,
            name: token.span.clone(),
            alias: None,
            owner,
            parts: Vec::new(),
        });
        match owner {
            _ if role == Role::Local => {}
            Some(owner) => {
                _ = self.index.own_params.entry((owner, token.key.clone())).or_insert(id)
            }
            None => _ = self.index.global.entry(token.key.clone()).or_insert(id),
        }
        id
    }

    fn declare(&mut self, token: &Token, role: Role, reading: &mut Reading) {
        let depth = reading.walker.depth();
        let owner = reading.around.owner.filter(|_| depth > 0 && role == Role::Param);
        // A param of something unknown has no name to go by elsewhere.
        let id = self.define(
            token,
            if depth > 0 && owner.is_none() { Role::Local } else { role },
            owner,
        );
        self.add(reading, &token.span, Meaning::Name(id), true);
        match role {
            Role::Declared(_) => reading.around.owner = Some(id),
            Role::Param | Role::Function => reading.around.defining = Some(id),
            Role::Local if depth == 0 => reading.around.locals.push((token.key.clone(), depth, id)),
            Role::Local => reading.binding = Some((token.key.clone(), depth, id)),
        }
        if role != Role::Local {
            reading.entitle(Some(role));
        }
    }

    /// `amend` and `remove` mean whatever has the name at that point.
    fn revisit(&mut self, token: &Token, removes: bool, reading: &mut Reading) {
        let Some(&id) = self.index.global.get(&token.key) else { return };
        self.add(reading, &token.span, Meaning::Name(id), false);
        let Definition { role, name, alias, .. } = &self.index.definitions[id];
        reading.entitle(Some(*role));
        reading.around.is_amendment = true;
        match role {
            _ if removes => {
                for spelling in alias.iter().chain([name]) {
                    self.removed.extend(self.index.global.remove_entry(&key(spelling.text())));
                }
            }
            Role::Declared(_) => reading.around.owner = Some(id),
            _ => reading.around.defining = Some(id),
        }
    }

    fn follow_use(&mut self, text: &Token, file: FileId) {
        let uses = &self.analysis.loaded.files[file].uses;
        if let Some(&(_, used)) = uses.iter().find(|(span, _)| span.range() == text.span.range()) {
            let meaning = Meaning::File(used);
            self.index.occurrences[file].push(Occurrence {
                span: text.span.clone(),
                meaning,
                is_declaration: false,
                within: None,
            });
            self.read(used);
        }
    }

    fn build(&mut self, text: &Span, reading: &Reading) {
        let Some(Game::Duel(rules)) = &self.analysis.game else { return };
        for (technique, span) in technique_mentions(text, rules) {
            self.mention(&span, &key(&rules.techniques[technique].about.name), None, None, reading);
        }
    }

    /// Each `{NAME}` of a `##` line.
    fn describe(&mut self, comment: &Span, reading: &Reading) {
        let folded = Folded::new(comment);
        let pieces =
            folded.text.strip_prefix("##").into_iter().flat_map(|line| line.split('{').skip(1));
        for (name, _) in pieces.filter_map(|piece| piece.split_once('}')) {
            self.mention(
                &folded.span_of(name.trim()),
                &key(name.trim()),
                reading.around.owner,
                None,
                reading,
            );
        }
    }

    fn add(&mut self, reading: &Reading, span: &Span, meaning: Meaning, is_declaration: bool) {
        let within = reading.around.defining;
        self.index.occurrences[reading.file].push(Occurrence {
            span: span.clone(),
            meaning,
            is_declaration,
            within,
        });
    }

    fn mention(
        &mut self,
        span: &Span,
        key: &str,
        owner: Option<DefinitionId>,
        otherwise: Option<&'static Word>,
        reading: &Reading,
    ) {
        let within = reading.around.defining;
        self.mentions.push(Mention {
            file: reading.file,
            span: span.clone(),
            key: key.to_owned(),
            owner,
            within,
            otherwise,
        });
    }

    fn settle(mut self) -> Index {
        for Mention { file, span, key, owner, within, otherwise } in self.mentions {
            let own = owner.and_then(|owner| self.index.own_params.get(&(owner, key.clone())));
            let name = own.or(self.index.global.get(&key)).or(self.removed.get(&key));
            // Only a name for a value hides a later word that stands alone.
            let is_a_value = |&&id: &&DefinitionId| {
                matches!(self.index.definitions[id].role, Role::Param | Role::Declared(Kind::Stat))
            };
            let name = name.filter(|id| {
                otherwise.is_none() || !yields(&key, Position::Bare) || is_a_value(id)
            });
            if let Some(meaning) = name.copied().map(Meaning::Name).or(otherwise.map(Meaning::Word))
            {
                self.index.occurrences[file].push(Occurrence {
                    span,
                    meaning,
                    is_declaration: false,
                    within,
                });
            }
        }
        for occurrences in &mut self.index.occurrences {
            occurrences.sort_by_key(|found| found.span.range().start);
        }
        self.index
    }
}

fn fighter(key: &str, place: Place) -> Option<&'static Word> {
    if place.is_check() { entry::<Contestant>(key) } else { entry::<Who>(key) }
}

fn entry<T: Spelt>(key: &str) -> Option<&'static Word> {
    T::named(key).map(Spelt::entry)
}
