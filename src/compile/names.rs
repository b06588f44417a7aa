//! Resolves the names in expressions and statements.

use std::borrow::Cow;

use super::context::{Context, Typed};
use super::misnomers::not_a_number;
use super::schema::noun;
use super::symbols::Symbol;
use crate::diagnostic::problem;
use crate::ir::{Field, Node, Reading, Target, Type};
use crate::lang::{Phrase, phrase};
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Name, Path};
use crate::vocabulary::{
    Builtin, Contestant, Gauge, JOINER, Keyword, Kind, Literal, Places, Query, Spelt, Variable,
    Who, is_taken,
};

/// Whether a number or a condition may begin what is wanted: `turn` may begin `turn > 1`.
pub(super) fn may_begin(found: Type, wanted: Option<Type>) -> bool {
    found == Type::Number || wanted != Some(Type::Number)
}

impl<'c> Context<'c> {
    /// `自分の生命力` as `自分.生命力`, unless the whole is a declared name.
    pub(super) fn parted<'p>(&self, path: &'p Path) -> Cow<'p, Path> {
        let Name { key, span } = &path.name;
        let is_declared = || {
            let mut tables = self.params.into_iter().chain([&self.symbols.global]);
            self.locals.find(key).is_some() || tables.any(|table| table.get(key).is_some())
        };
        let Some(at) = span.text().find(JOINER).filter(|_| path.owner.is_none()) else {
            return Cow::Borrowed(path);
        };
        let [owner, name] = [0..at, at + JOINER.len_utf8()..span.text().len()]
            .map(|part| Name::new(span.part(part)));
        let is_a_fighter =
            Who::named(&owner.key).is_some() || Contestant::named(&owner.key).is_some();
        let is_an_input = self.place.inputs().iter().any(|input| input.is(key));
        match is_a_fighter && !name.key.is_empty() && !is_an_input && !is_declared() {
            true => Cow::Owned(Path { owner: Some(owner), name }),
            false => Cow::Borrowed(path),
        }
    }

    pub(super) fn read(&mut self, path: &Path, hint: Option<Type>) -> Typed {
        let path = self.parted(path);
        if self.is_at_cursor(&path.name) {
            self.offer_readings(&path, hint);
        }
        match &path.owner {
            Some(owner) => self.of_fighter(owner, &path.name),
            None => self.bare(&path.name, hint),
        }
    }

    fn offer_readings(&mut self, Path { owner, name }: &Path, hint: Option<Type>) {
        let fits = |typed: Typed| typed.is_some_and(|(_, found)| may_begin(found, hint));
        let may_be_a_condition = may_begin(Type::Condition, hint);
        if let Some(owner) = owner {
            self.offer_accepted(name, |context, name| fits(context.of_fighter(owner, name)));
            if self
                .fighter(owner)
                .is_some_and(|who| Reading::Field(who, Field::Life).is_allowed(self.place))
            {
                self.offer_here(name, [Query::Used.entry()]);
                let techniques = Query::ALL
                    .into_iter()
                    .filter(|query| may_be_a_condition && query.is_a_technique());
                self.offer_here(name, techniques.map(Spelt::entry));
            }
            return;
        }
        self.offer_accepted(name, |context, name| fits(context.bare(name, hint)));
        self.offer_functions(name, hint);
        self.offer_here(name, Who::entries().chain(Contestant::entries()));
        self.offer_words(name, [Keyword::If.entry()]);
        self.offer_here(name, may_be_a_condition.then(|| Query::Using.entry()));
        self.offer_words(
            name,
            (may_be_a_condition && !self.is_japanese()).then(|| Keyword::Not.entry()),
        );
    }

    pub(super) fn offer_functions(&mut self, name: &Name, hint: Option<Type>) {
        self.offer_words(name, Builtin::entries());
        self.offer_accepted(name, |context, name| {
            matches!(context.global(name), Some(Symbol::Function(function)) if may_begin(function.result, hint))
        });
    }

    fn of_fighter(&mut self, owner: &Name, name: &Name) -> Typed {
        let who = self.fighter(owner)?;
        let span = owner.span.to(&name.span);
        let reading = match self.fighters_word::<Query>(name) {
            Some(Query::Won) => Reading::Won(who),
            Some(query) if query.is_a_technique() => {
                self.offer_after(&span, [Query::Is.entry()]);
                self.fail(|_| not_a_number(&span, query));
                return None;
            }
            _ => match self.target(name)? {
                Target::Field(field) => Reading::Field(who, field),
                Target::Tag(tag) => Reading::Tagged(who, tag),
            },
        };
        self.reading(reading, &span)
    }

    /// The word after `WHO.`, unless one of the file's names for a fighter's number hides it.
    pub(super) fn fighters_word<T: Spelt>(&mut self, name: &Name) -> Option<T> {
        let word = self.word_named::<T>(name)?;
        if self.symbols.global.get(&name.key).is_some_and(Symbol::is_a_field)
            && word.entry().yields(&name.key)
        {
            self.hide(name, self.symbols.global.declaration_of(&name.key));
            return None;
        }
        Some(word)
    }

    fn hide(&mut self, name: &Name, declaration: Option<&Span>) {
        self.hidden_word = declaration.map(|declaration| [name.span.clone(), declaration.clone()]);
    }

    pub(super) fn reading(&mut self, reading: Reading, span: &Span) -> Typed {
        if !reading.is_allowed(self.place) {
            self.fail(|context| context.out_of_scope(span, reading.misplaced_word(context.place)));
            return None;
        }
        Some((Node::Read(reading), reading.of_type()))
    }

    pub(super) fn fighter_in_scope(&mut self, who: Who, span: &Span) -> Option<Who> {
        self.reading(Reading::Field(who, Field::Life), span).map(|_| who)
    }

    /// Whether a word that stands alone gives way to one of the file's names for a value.
    pub(super) fn is_hidden(&mut self, word: impl Spelt, name: &Name) -> bool {
        let key = name.key.as_str();
        let mut tables = self.params.into_iter().chain([&self.symbols.global]);
        let table = tables.find(|table| table.get(key).is_some_and(Symbol::is_a_value));
        let local = self.locals.find(key).map(|slot| self.locals.slots[slot].0.span.clone());
        let hider = local.as_ref().or(table.and_then(|table| table.declaration_of(key)));
        let is_hidden = hider.is_some() && word.entry().yields(key);
        if is_hidden {
            self.hide(name, hider);
        }
        is_hidden
    }

    /// What one of the language's own words reads, whether or not it is in scope.
    fn bare_word(&mut self, name: &Name) -> Option<Node> {
        let input = self.place.inputs().iter().find(|input| input.is(&name.key));
        let (word, node) = if let Some(&input) = input {
            (input.entry(), Node::Read(Reading::Input(input)))
        } else if Query::Stacks.is(&name.key) && self.place.is_in(Places::HOOKS) {
            (
                Query::Stacks.entry(),
                Node::Read(Reading::Field(Who::Own, Field::Stacks(self.status?))),
            )
        } else if let Some(truth @ (Literal::True | Literal::False)) = Literal::named(&name.key) {
            (truth.entry(), Node::Truth(truth == Literal::True))
        } else {
            let variable = Variable::named(&name.key)?;
            (variable.entry(), Node::Read(Reading::Variable(variable)))
        };
        self.note_word(name, word);
        Some(node)
    }

    fn bare(&mut self, name: &Name, hint: Option<Type>) -> Typed {
        let key = name.key.as_str();
        let is_hidden = Variable::named(key).is_some_and(|variable| self.is_hidden(variable, name));
        if let Some(slot) = self.locals.find(key) {
            let (local, of_type) = &mut self.locals.slots[slot];
            let (local, of_type) =
                (local.span.clone(), *of_type.get_or_insert(hint.unwrap_or(Type::Number)));
            self.note_declared(name, &local);
            return Some((Node::Local(slot), of_type));
        }
        let is_own = self.params.is_some_and(|own| own.get(key).is_some());
        let is_a_literal = [Literal::True.word(), Literal::False.word()].contains(&key);
        let may_be_a_name = !is_a_literal && (is_own || !is_taken(key, self.place));
        let symbol = may_be_a_name.then(|| self.own_or_global(name)).flatten();
        if is_hidden
            && Variable::named(key).is_some_and(|word| self.place.is_in(word.entry().places))
        {
            let warning = problem!(
                HiddenWord,
                &name.span,
                "this reads the rules' own `{key}`, and not the word of the language",
                "ここで読むのは、言語の {key} ではなく、ルールで宣言した「{key}」です"
            );
            self.remark(self.with_hidden_word(warning));
        }
        let reading = match symbol {
            Some(Symbol::Param(constant)) => {
                return Some((Node::Number(constant.read()), Type::Number));
            }
            Some(Symbol::Broken) => return None,
            Some(&Symbol::Declared(Kind::Grade, grade)) => Reading::Grade(grade),
            Some(&Symbol::Declared(Kind::Stat, stat)) if !self.place.is_check() => {
                Reading::Field(Who::Own, Field::Stat(stat))
            }
            _ => match self.bare_word(name) {
                // Out of its scope, a word that yields was surely meant as the file's own name.
                Some(Node::Read(reading)) if symbol.is_none() || reading.is_allowed(self.place) => {
                    reading
                }
                Some(truth @ Node::Truth(_)) => return Some((truth, Type::Condition)),
                None if symbol.is_none() && self.is_flawed => return None,
                _ => {
                    if self.fighter_named(key).is_some() && may_begin(Type::Condition, hint) {
                        let queries = [Query::Has, Query::Is].map(Spelt::entry).into_iter();
                        let place = self.place;
                        self.offer_after(
                            &name.span,
                            queries.filter(|word| place.is_in(word.places)),
                        );
                    }
                    self.fail(|context| context.not_a_value(name, symbol));
                    return None;
                }
            },
        };
        self.reading(reading, &name.span)
    }

    pub(super) fn fighter_named(&self, key: &str) -> Option<Who> {
        if self.place.is_check() {
            Contestant::named(key).map(Contestant::who)
        } else {
            Who::named(key)
        }
    }

    pub(super) fn fighter(&mut self, name: &Name) -> Option<Who> {
        self.offer_here(name, Who::entries().chain(Contestant::entries()));
        let who = match self.place.is_check() {
            true => self.word_named(name).map(Contestant::who),
            false => self.word_named(name),
        };
        if who.is_none() {
            self.fail(|context| context.no_such_fighter(name));
        }
        who
    }

    /// What follows `WHO.`.
    pub(super) fn target(&mut self, name: &Name) -> Option<Target> {
        if let Some(gauge) = self.fighters_word::<Gauge>(name) {
            return Some(Target::Field(gauge.into()));
        }
        match self.global(name) {
            Some(&Symbol::Declared(Kind::Stat, stat)) => {
                return Some(Target::Field(Field::Stat(stat)));
            }
            Some(&(Symbol::Declared(Kind::Status, status) | Symbol::Passive(_, status))) => {
                return Some(Target::Field(Field::Stacks(status)));
            }
            Some(&Symbol::Declared(Kind::Tag, tag)) => return Some(Target::Tag(tag)),
            Some(Symbol::Broken) => self.failures += 1,
            _ => self.fail(|context| context.no_such_field(name)),
        }
        None
    }

    /// The index of a declaration of the first of `kinds`; the others are only offered.
    pub(super) fn declared(&mut self, name: &Name, kinds: &[Kind]) -> Option<usize> {
        let text = excerpt(&name.text());
        let Phrase { en, ja } = noun(kinds[0]);
        self.offer_declared(name, kinds);
        match self.global(name) {
            Some(symbol) if let Some(index) = symbol.index_as(kinds[0]) => return Some(index),
            Some(Symbol::Broken) => self.failures += 1,
            Some(other) => {
                let Phrase { en: is, ja: is_ja } = other.noun();
                self.fail(|_| {
                    problem!(
                        WrongKind,
                        &name.span,
                        "`{text}` is {is}, but {en} is needed here",
                        "「{text}」は{is_ja}ですが、ここには{ja}が必要です"
                    )
                });
            }
            None => self.fail(|context| {
                let known: Vec<&str> =
                    kinds.iter().flat_map(|&kind| context.symbols.names_of(kind)).collect();
                context
                    .unknown(
                        name,
                        phrase!(
                            "`{text}` is not declared as {en}",
                            "「{text}」という{ja}はありません"
                        ),
                    )
                    .offer(&text, &known)
            }),
        }
        None
    }
}
