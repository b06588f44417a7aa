//! Resolves the names in expressions and statements, and explains the ones that fail.

use super::context::Context;
use super::expression::Typed;
use super::place::{FIGHTERS, Place, READINGS};
use super::schema::noun;
use super::symbols::Symbol;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Field, Node, Reading, Type, Who};
use crate::lang::{Phrase, phrase};
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Kind, Name, Path};

const FIELDS: [(&str, Field); 3] =
    [("life", Field::Life), ("ap", Field::Ap), ("max_life", Field::MaxLife)];
const SEATS: [(&str, Who); 2] = [("a", Who::Own), ("b", Who::Opponent)];

fn lookup<T: Copy>(table: &[(&str, T)], key: &str) -> Option<T> {
    table.iter().find(|(word, _)| *word == key).map(|&(_, meaning)| meaning)
}

impl Context<'_> {
    pub(super) fn read(&mut self, path: &Path, hint: Option<Type>) -> Typed {
        let Some(owner) = &path.owner else { return self.bare(&path.name, hint) };
        let who = self.fighter(owner)?;
        let reading = match path.name.key.as_str() {
            "won" => Reading::Won(who),
            _ => Reading::Field(who, self.field(&path.name)?),
        };
        self.reading(reading, &path.span())
    }

    pub(super) fn reading(&mut self, reading: Reading, span: &Span) -> Typed {
        if !self.place.may_read(reading) {
            self.out_of_scope(span, self.place.advice(reading));
            return None;
        }
        self.reads_history |= matches!(reading, Reading::Uses | Reading::LastUsed);
        Some((Node::Read(reading), reading.of_type()))
    }

    fn out_of_scope(&mut self, span: &Span, advice: Phrase) {
        let text = excerpt(span.text());
        let message = phrase!("`{text}` has no meaning here", "「{text}」はここでは使えません");
        self.fail(|_| Diagnostic::at(Code::OutOfScope, span, message).help(advice));
    }

    /// What one of the language's own words reads, whether or not it is in scope.
    pub(super) fn word(&self, key: &str) -> Option<Reading> {
        let input = self.place.inputs().iter().find(|input| input.word() == key);
        match key {
            _ if input.is_some() => input.map(|&input| Reading::Input(input)),
            "stacks" if matches!(self.place, Place::Hook(_)) => {
                Some(Reading::Field(Who::Own, Field::Stacks(self.status)))
            }
            "draw" => Some(Reading::Draw),
            _ => lookup(&READINGS, key),
        }
    }

    fn bare(&mut self, name: &Name, hint: Option<Type>) -> Typed {
        let key = name.key.as_str();
        if let Some(slot) = self.locals.find(key) {
            let of_type = self.locals.slots[slot].1.get_or_insert(hint.unwrap_or(Type::Number));
            return Some((Node::Local(slot), *of_type));
        }
        if let "true" | "false" = key {
            return Some((Node::Truth(key == "true"), Type::Condition));
        }
        let own = self.params.and_then(|params| params.get(key));
        let word = self.word(key);
        let symbol = own.or(self
            .symbols
            .global
            .get(key)
            .filter(|_| !word.is_some_and(|word| self.place.may_read(word))));
        match (symbol, word) {
            (Some(Symbol::Param(constant)), _) => {
                Some((Node::Number(constant.read()), Type::Number))
            }
            (Some(&Symbol::Declared(Kind::Stat, stat)), _) if !self.place.is_check() => {
                self.reading(Reading::Field(Who::Own, Field::Stat(stat)), &name.span)
            }
            (Some(&Symbol::Declared(Kind::Grade, grade)), _) => {
                self.reading(Reading::Grade(grade), &name.span)
            }
            (Some(Symbol::Broken), _) => None,
            (_, Some(reading)) => self.reading(reading, &name.span),
            (None, None) if self.is_flawed => None,
            (symbol, None) => {
                self.fail(|context| context.not_a_value(name, symbol));
                None
            }
        }
    }

    fn not_a_value(&self, name: &Name, symbol: Option<&Symbol>) -> Diagnostic {
        let (text, key) = (excerpt(&name.text()), name.key.as_str());
        let who = if self.place.is_check() { "a" } else { "self" };
        let wrong = |message| Diagnostic::at(Code::WrongKind, &name.span, message);
        let is_field = matches!(symbol, Some(Symbol::Declared(Kind::Status | Kind::Stat, _)))
            || lookup(&FIELDS, key).is_some();
        if is_field {
            return wrong(phrase!(
                "say whose `{text}` this is",
                "誰の「{text}」なのかを書いてください"
            ))
            .help(phrase!("for example, `{who}.{text}`", "例：{who}.{text}"));
        }
        if lookup(self.fighters(), key).is_some() {
            return wrong(phrase!(
                "`{text}` is a fighter, not a value",
                "「{text}」はキャラクターであって、値ではありません"
            ))
            .help(phrase!(
                "read something of it, such as `{text}.life`",
                "「{text}.life」のように読みたい値を続けてください"
            ));
        }
        if let Some(symbol) = symbol {
            let Phrase { en, ja } = symbol.noun();
            let error = wrong(phrase!(
                "`{text}` is {en}, not a value",
                "「{text}」は{ja}であって、値ではありません"
            ));
            return match symbol {
                Symbol::Function(_) => error.help(phrase!(
                    "call it: `{text}(…)`",
                    "「{text}(…)」のように呼び出してください"
                )),
                _ if self.place.is_check() => error.help(phrase!(
                    "ask `a has {text}` or `a.used({text})`",
                    "「a has {text}」や「a.used({text})」と書きます"
                )),
                _ => error.help(phrase!(
                    "to ask whether it is in play, write `using {text}`",
                    "使用中かどうかは「using {text}」で調べます"
                )),
            };
        }
        if key == "stacks" {
            return Diagnostic::at(
                Code::OutOfScope,
                &name.span,
                phrase!("`stacks` has no meaning here", "「stacks」はここでは使えません"),
            )
            .help(phrase!(
                "it exists in a status's hooks; elsewhere write `{who}.STATUS`",
                "使えるのは状態のフックの中です。ほかでは「{who}.状態名」と書きます"
            ));
        }
        let values = self.symbols.global.iter().filter(|(_, symbol)| {
            matches!(symbol, Symbol::Param(_) | Symbol::Declared(Kind::Stat | Kind::Grade, _))
        });
        let known = values.chain(self.params.into_iter().flatten()).map(|(name, _)| name.as_str());
        let locals = self.locals.slots.iter().map(|(key, _)| key.as_str());
        let inputs = self.place.inputs().iter().map(|input| input.word());
        let words =
            READINGS.iter().map(|(word, _)| *word).chain(["stacks", "true", "false", "draw"]);
        let error = self
            .unknown(name, phrase!("`{text}` is not defined", "「{text}」は定義されていません"));
        let error = if key.contains(['ー', '・']) {
            error
        } else {
            error.suggest(key, known.chain(locals).chain(inputs).chain(words))
        };
        match self.place {
            Place::Formula(_) => error.help(self.place.advice(Reading::Turn)),
            _ => error,
        }
    }

    fn unknown(&self, name: &Name, message: Phrase) -> Diagnostic {
        let mut error = Diagnostic::at(Code::UnknownName, &name.span, message);
        for (mark, sign) in [('ー', "-"), ('・', "/")] {
            if name.key.contains(mark) {
                let meant = excerpt(&name.text().replace(mark, &format!(" {sign} ")));
                let word = if sign == "-" { "minus" } else { "division" };
                error = error.help(phrase!("`{mark}` is part of a name, not a {word} sign; write `{meant}`", "「{mark}」は名前の一部として読まれます。計算なら記号の「{sign}」を使って「{meant}」と書きます"));
            }
        }
        match self.symbols.removed.get(&name.key) {
            Some(removal) => error.note(
                removal,
                phrase!(
                    "it is removed here; amend or remove what still uses it",
                    "ここで remove されています。使っている側も amend か remove してください"
                ),
            ),
            None => error,
        }
    }

    fn fighters(&self) -> &'static [(&'static str, Who)] {
        if self.place.is_check() { &SEATS } else { &FIGHTERS }
    }

    pub(super) fn fighter(&mut self, name: &Name) -> Option<Who> {
        let who = lookup(self.fighters(), &name.key);
        if who.is_none() {
            let text = excerpt(&name.text());
            let message = phrase!(
                "there is no fighter called `{text}` here",
                "ここに「{text}」というキャラクターはいません"
            );
            let choices: Vec<&str> = self.fighters().iter().map(|(word, _)| *word).collect();
            self.fail(|_| {
                Diagnostic::at(Code::UnknownName, &name.span, message).offer(&text, &choices)
            });
        }
        who
    }

    pub(super) fn field(&mut self, name: &Name) -> Option<Field> {
        match (lookup(&FIELDS, &name.key), self.symbols.global.get(&name.key)) {
            (Some(field), _) => return Some(field),
            (_, Some(&Symbol::Declared(Kind::Stat, stat))) => return Some(Field::Stat(stat)),
            (_, Some(&Symbol::Declared(Kind::Status, status))) => {
                return Some(Field::Stacks(status));
            }
            (_, Some(Symbol::Broken)) => self.failures += 1,
            _ => self.fail(|context| {
                let text = excerpt(&name.text());
                let mut known = FIELDS.map(|(word, _)| word).to_vec();
                known.extend(
                    [Kind::Stat, Kind::Status]
                        .into_iter()
                        .flat_map(|kind| context.symbols.names_of(kind)),
                );
                context
                    .unknown(
                        name,
                        phrase!(
                            "a fighter has no stat or status `{text}`",
                            "「{text}」という能力値や状態はありません"
                        ),
                    )
                    .offer(&text, &known)
                    .help(phrase!(
                        "a new status is declared with `status {text} {{ … }}`",
                        "新しい状態は「status {text} {{ … }}」で宣言します"
                    ))
            }),
        }
        None
    }

    /// The index of a declaration of the first of `kinds`; the others are only offered.
    pub(super) fn declared(&mut self, name: &Name, kinds: &[Kind]) -> Option<usize> {
        let (text, Phrase { en, ja }) = (excerpt(&name.text()), noun(kinds[0]));
        match self.symbols.global.get(&name.key) {
            Some(&Symbol::Declared(kind, index)) if kind == kinds[0] => return Some(index),
            Some(Symbol::Broken) => self.failures += 1,
            Some(other) => {
                let Phrase { en: is, ja: is_ja } = other.noun();
                self.fail(|_| {
                    Diagnostic::at(
                        Code::WrongKind,
                        &name.span,
                        phrase!(
                            "`{text}` is {is}, but {en} is needed here",
                            "「{text}」は{is_ja}ですが、ここには{ja}が必要です"
                        ),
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
