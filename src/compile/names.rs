//! Resolves the names in expressions and statements, and explains the ones that fail.

use super::context::{Context, Typed};
use super::schema::{noun, written_as};
use super::symbols::Symbol;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{Field, Node, Reading, Target, Type};
use crate::lang::{Lang, Phrase, phrase};
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Name, Path};
use crate::vocabulary::{
    Contestant, Gauge, Kind, Literal, Place, Places, Position, Query, Spelt, Variable, Who, Word,
    is_taken, yields,
};

/// Where a word may stand, and what to write elsewhere.
pub(super) fn with_places(error: Diagnostic, word: &Word) -> Diagnostic {
    let Phrase { en, ja } = Phrase::from_fn(|lang| word.places.describe(lang));
    let error = error.help(phrase!("it belongs in {en}", "使える場所：{ja}"));
    match word.alternative(Lang::En).zip(word.alternative(Lang::Ja)) {
        Some((en, ja)) => error.help(phrase!("{en}", "{ja}")),
        None => error,
    }
}

/// What can be read in a place that allows little.
fn confines(place: Place) -> Option<Phrase> {
    Some(match place {
        Place::Constant => phrase!(
            "this must be a constant: numbers, params and fns only",
            "ここは定数です。使えるのは数、param、fn だけです"
        ),
        Place::Function => phrase!(
            "a fn sees only its arguments, top-level params and other fns: pass the value in",
            "fn から見えるのは引数、最上位の param、ほかの fn だけです。引数で渡してください"
        ),
        Place::Build => phrase!(
            "this is worked out before the battle, from the fighter's own stats alone",
            "ここは戦闘の前に計算されるので、自分の能力値しか使えません"
        ),
        Place::Initial => phrase!(
            "this is worked out before the battle, from the fighter's own stats and `self has NAME` alone",
            "ここは戦闘の前に計算されるので、使えるのは自分の能力値と「self has 名前」だけです"
        ),
        Place::Given => phrase!(
            "`given` reads only stats and `a has TECHNIQUE`",
            "given で使えるのは能力値と「a has 術」だけです"
        ),
        Place::Formula(_) | Place::CombatClaim => {
            let inputs = || place.inputs().iter().map(|input| input.word());
            let Phrase { en, ja } = Phrase::from_fn(|lang| lang.list(inputs()));
            phrase!("this formula can read: {en}", "この式で使える値：{ja}")
        }
        _ => return None,
    })
}

fn previous_as_a_value(span: &Span) -> Diagnostic {
    let text = excerpt(span.text());
    problem!(
        WrongKind,
        span,
        "`{text}` is a technique, not a value",
        "「{text}」は術であって、値ではありません"
    )
    .help(phrase!(
        "write `{text} is NAME`, `using {text}` or `perform {text}`",
        "「{text} is 名前」「using {text}」「perform {text}」のどれかの形で使います"
    ))
}

impl Context<'_> {
    pub(super) fn read(&mut self, path: &Path, hint: Option<Type>) -> Typed {
        let Some(owner) = &path.owner else { return self.bare(&path.name, hint) };
        let who = self.fighter(owner)?;
        if self.is_previous(&path.name) {
            self.fail(|_| previous_as_a_value(&path.span()));
            return None;
        }
        let reading = match path.name.key == Query::Won.word() {
            true => Reading::Won(who),
            false => match self.target(&path.name)? {
                Target::Field(field) => Reading::Field(who, field),
                Target::Tag(tag) => Reading::Tagged(who, tag),
            },
        };
        self.reading(reading, &path.span())
    }

    pub(super) fn reading(&mut self, reading: Reading, span: &Span) -> Typed {
        if !reading.is_allowed(self.place) {
            self.fail(|context| context.out_of_scope(span, reading.misplaced_word(context.place)));
            return None;
        }
        self.reads_history |=
            matches!(reading, Reading::Variable(Variable::Uses | Variable::LastUsed));
        Some((Node::Read(reading), reading.of_type()))
    }

    pub(super) fn fighter_in_scope(&mut self, who: Who, span: &Span) -> Option<Who> {
        self.reading(Reading::Field(who, Field::Life), span).map(|_| who)
    }

    /// Whether one of the file's names for a value has a spelling that a later word has too.
    pub(super) fn hides_bare_word(&self, key: &str) -> bool {
        let symbol =
            self.params.and_then(|params| params.get(key)).or(self.symbols.global.get(key));
        let is_a_value = matches!(
            symbol,
            Some(Symbol::Param(_) | Symbol::Broken | Symbol::Declared(Kind::Stat, _))
        );
        yields(key, Position::Bare) && is_a_value
    }

    fn out_of_scope(&self, span: &Span, word: Option<&Word>) -> Diagnostic {
        let text = excerpt(span.text());
        let error = problem!(
            OutOfScope,
            span,
            "`{text}` has no meaning here",
            "「{text}」はここでは使えません"
        );
        let error = match (confines(self.place), word) {
            (Some(confines), _) => return error.help(confines),
            (None, Some(word)) => with_places(error, word),
            (None, None) => error,
        };
        // The two words for what a hit does are each other's usual slip.
        let twins = [Variable::Damage, Variable::Dealt].map(Spelt::entry);
        let is_a_twin =
            word.is_some_and(|word| twins.iter().any(|twin| twin.spelling == word.spelling));
        match twins.iter().find(|twin| is_a_twin && self.place.is_in(twin.places)) {
            Some(twin) => error.mended_by(twin.spelling),
            None => error,
        }
    }

    /// What one of the language's own words reads, whether or not it is in scope.
    fn word(&self, key: &str) -> Option<Reading> {
        if let Some(&input) = self.place.inputs().iter().find(|input| input.word() == key) {
            return Some(Reading::Input(input));
        }
        if key == Query::Stacks.word() && self.place.is_in(Places::HOOKS) {
            return Some(Reading::Field(Who::Own, Field::Stacks(self.status)));
        }
        Variable::named(key).map(Reading::Variable)
    }

    fn bare(&mut self, name: &Name, hint: Option<Type>) -> Typed {
        let key = name.key.as_str();
        if let Some(slot) = self.locals.find(key) {
            let of_type = self.locals.slots[slot].1.get_or_insert(hint.unwrap_or(Type::Number));
            return Some((Node::Local(slot), *of_type));
        }
        if let Some(truth @ (Literal::True | Literal::False)) = Literal::named(key) {
            return Some((Node::Truth(truth == Literal::True), Type::Condition));
        }
        let own = self.params.and_then(|params| params.get(key));
        let symbol = own.or(self.symbols.global.get(key).filter(|_| !is_taken(key, self.place)));
        let word = self.word(key);
        let is_in_scope = word.is_some_and(|word| word.is_allowed(self.place));
        if is_in_scope && self.hides_bare_word(key) {
            self.remark(problem!(
                HiddenWord,
                &name.span,
                "this reads the rules' own `{key}`, and not the word of the language",
                "ここで読むのは、言語の {key} ではなく、ルールで宣言した「{key}」です"
            ));
        }
        // Out of its scope, a later word was surely meant as the file's own name.
        let word = word.filter(|_| is_in_scope || symbol.is_none() || !yields(key, Position::Bare));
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
        let text = excerpt(&name.text());
        let key = name.key.as_str();
        let who = if self.place.is_check() { "a" } else { "self" };
        let wrong = |message| Diagnostic::at(Code::WrongKind, &name.span, message);
        let is_field =
            matches!(symbol, Some(Symbol::Declared(Kind::Status | Kind::Stat | Kind::Tag, _)))
                || Gauge::named(key).is_some();
        if is_field {
            return wrong(phrase!(
                "say whose `{text}` this is",
                "誰の「{text}」なのかを書いてください"
            ))
            .help(phrase!("for example, `{who}.{text}`", "例：{who}.{text}"))
            .mended_by(format!("{who}.{}", name.span.text()));
        }
        if self.fighter_named(key).is_some() {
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
        if key == Query::Stacks.word() {
            return self.out_of_scope(&name.span, Some(Query::Stacks.entry()));
        }
        let values = self.symbols.global.iter().filter(|(_, symbol)| {
            matches!(symbol, Symbol::Param(_) | Symbol::Declared(Kind::Stat | Kind::Grade, _))
        });
        let known = values.chain(self.params.into_iter().flatten()).map(|(name, _)| name.as_str());
        let locals = self.locals.slots.iter().map(|(key, _)| key.as_str());
        let inputs = self.place.inputs().iter().map(|input| input.word());
        let words = [Query::Stacks.entry(), Literal::True.entry(), Literal::False.entry()];
        let words = Variable::entries().chain(words).filter(|word| self.place.is_in(word.places));
        let words = words.map(|word| word.spelling);
        let error = self
            .unknown(name, phrase!("`{text}` is not defined", "「{text}」は定義されていません"));
        let error = if key.contains(['ー', '・']) {
            error
        } else {
            error.suggest(key, known.chain(locals).chain(inputs).chain(words))
        };
        match confines(self.place).filter(|_| !self.place.inputs().is_empty()) {
            Some(inputs) => error.help(inputs),
            None => error,
        }
    }

    fn unknown(&self, name: &Name, message: Phrase) -> Diagnostic {
        let mut error = Diagnostic::at(Code::UnknownName, &name.span, message);
        for (mark, sign) in [('ー', "-"), ('・', "/")] {
            if name.key.contains(mark) {
                let meant = excerpt(&name.text().replace(mark, &format!(" {sign} ")));
                error = error.mended_by(name.span.text().replace(mark, &format!(" {sign} ")));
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

    fn fighter_named(&self, key: &str) -> Option<Who> {
        if self.place.is_check() {
            Contestant::named(key).map(Contestant::who)
        } else {
            Who::named(key)
        }
    }

    pub(super) fn fighter(&mut self, name: &Name) -> Option<Who> {
        let who = self.fighter_named(&name.key);
        if who.is_none() {
            let text = excerpt(&name.text());
            let message = phrase!(
                "there is no fighter called `{text}` here",
                "ここに「{text}」というキャラクターはいません"
            );
            let here = Who::entries()
                .chain(Contestant::entries())
                .filter(|word| self.place.is_in(word.places));
            let choices: Vec<&str> = here.map(|word| word.spelling).collect();
            self.fail(|_| {
                Diagnostic::at(Code::UnknownName, &name.span, message).offer(&text, &choices)
            });
        }
        who
    }

    /// What follows `WHO.`.
    pub(super) fn target(&mut self, name: &Name) -> Option<Target> {
        match (Gauge::named(&name.key).map(Field::from), self.symbols.global.get(&name.key)) {
            (Some(field), _) => return Some(Target::Field(field)),
            (_, Some(&Symbol::Declared(Kind::Stat, stat))) => {
                return Some(Target::Field(Field::Stat(stat)));
            }
            (_, Some(&Symbol::Declared(Kind::Status, status))) => {
                return Some(Target::Field(Field::Stacks(status)));
            }
            (_, Some(&Symbol::Declared(Kind::Tag, tag))) => return Some(Target::Tag(tag)),
            (_, Some(Symbol::Broken)) => self.failures += 1,
            _ => self.fail(|context| {
                let text = excerpt(&name.text());
                let mut known = Gauge::spellings();
                known.extend(
                    [Kind::Stat, Kind::Status, Kind::Tag]
                        .into_iter()
                        .flat_map(|kind| context.symbols.names_of(kind)),
                );
                let error = context.unknown(
                    name,
                    phrase!(
                        "a fighter has no stat or status `{text}`",
                        "「{text}」という能力値や状態はありません"
                    ),
                );
                if let Some(gauge) = Gauge::entries().find(|gauge| gauge.label(Lang::Ja) == text) {
                    return written_as(error, &text, gauge.spelling);
                }
                error.offer(&text, &known).help(phrase!(
                    "a new status is declared with `status {text} {{ … }}`",
                    "新しい状態は「status {text} {{ … }}」で宣言します"
                ))
            }),
        }
        None
    }

    /// The index of a declaration of the first of `kinds`; the others are only offered.
    pub(super) fn declared(&mut self, name: &Name, kinds: &[Kind]) -> Option<usize> {
        let text = excerpt(&name.text());
        let Phrase { en, ja } = noun(kinds[0]);
        match self.symbols.global.get(&name.key) {
            Some(&Symbol::Declared(kind, index)) if kind == kinds[0] => return Some(index),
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
