//! Explains why a name cannot be used where it stands.

use super::context::Context;
use super::schema::{usually_called, written_as};
use super::symbols::Symbol;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Lang, Phrase, phrase};
use crate::source::{Span, excerpt};
use crate::syntax::ast::Name;
use crate::syntax::space_advice;
use crate::vocabulary::{
    Contestant, Gauge, Kind, Literal, Place, Places, Query, Spelt, Variable, Who, Word, spaced_out,
    spellings_like,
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

pub(super) fn not_a_number(span: &Span, query: Query) -> Diagnostic {
    let text = excerpt(span.text());
    problem!(
        WrongKind,
        span,
        "`{text}` is a technique, not a value",
        "「{text}」は術であって、値ではありません"
    )
    .help(match query {
        Query::Previous => phrase!(
            "write `{text} is NAME`, `using {text}` or `perform {text}`",
            "「{text} is 名前」「using {text}」「perform {text}」のどれかの形で使います"
        ),
        _ => phrase!("write `{text} is NAME`", "「{text} is 名前」の形で使います"),
    })
}

/// Tells someone who wanted a word of the language which of their own names hides it.
pub(super) fn hides_a_word(problem: Diagnostic, [used, hider]: [&Span; 2]) -> Diagnostic {
    let word = used.text();
    problem.note(
        hider,
        phrase!(
            "this declaration hides the word `{word}`; rename it to use the word",
            "この宣言があるため、言語の「{word}」は使えません。使うには名前を変えてください"
        ),
    )
}

pub(super) fn no_status_here(span: &Span) -> Diagnostic {
    let text = excerpt(span.text());
    problem!(
        Misplaced,
        span,
        "a hook in `game` belongs to no status, so `{text}` has no meaning in it",
        "game のフックには状態がないので、「{text}」は使えません"
    )
    .help(phrase!(
        "to count something, declare a `status` with `initial = 1` and put the hook there",
        "回数を数えるには、「initial = 1」の status を宣言して、そこにフックを書きます"
    ))
}

/// Whether a `ー` or `・` in the name may have been typed for a sign, as it was not in `ダメージ`.
fn has_a_sign(name: &str) -> bool {
    let follows_katakana = |at: usize| name[..at].ends_with(|c| ('ァ'..='ヶ').contains(&c));
    name.match_indices(['ー', '・']).any(|(at, _)| !follows_katakana(at))
}

impl Context<'_> {
    pub(super) fn out_of_scope(&self, span: &Span, word: Option<&Word>) -> Diagnostic {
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

    pub(super) fn not_a_value(&self, name: &Name, symbol: Option<&Symbol>) -> Diagnostic {
        let text = excerpt(&name.text());
        let key = name.key.as_str();
        let who = if self.place.is_check() { "a" } else { "self" };
        let wrong = |message| Diagnostic::at(Code::WrongKind, &name.span, message);
        let is_field = symbol.is_some_and(Symbol::is_a_field) || Gauge::named(key).is_some();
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
        if Query::Stacks.is(key) && self.place.is_in(Places::HOOKS) {
            return no_status_here(&name.span);
        }
        if Query::Stacks.is(key) {
            return self.out_of_scope(&name.span, Some(Query::Stacks.entry()));
        }
        let values = self.symbols.global.iter().filter(|(_, symbol)| {
            matches!(symbol, Symbol::Param(_) | Symbol::Declared(Kind::Stat | Kind::Grade, _))
        });
        let known =
            values.chain(self.params.into_iter().flat_map(|own| own.iter())).map(|(name, _)| name);
        let locals = self.locals.slots.iter().map(|(name, _)| name.key.as_str());
        let inputs = self.place.inputs().iter().map(|input| input.entry());
        let words = [Query::Stacks.entry(), Literal::True.entry(), Literal::False.entry()];
        let words = Variable::entries().chain(words).filter(|word| self.place.is_in(word.places));
        let words = spellings_like(key, words.chain(inputs));
        let error = self
            .unknown(name, phrase!("`{text}` is not defined", "「{text}」は定義されていません"));
        let error = if has_a_sign(key) {
            error
        } else {
            error.suggest(key, known.chain(locals).chain(words))
        };
        match confines(self.place).filter(|_| !self.place.inputs().is_empty()) {
            Some(inputs) => error.help(inputs),
            None => error,
        }
    }

    pub(super) fn unknown(&self, name: &Name, message: Phrase) -> Diagnostic {
        let mut error = Diagnostic::at(Code::UnknownName, &name.span, message);
        for (mark, sign) in [('ー', "-"), ('・', "/")] {
            if has_a_sign(&name.key) && name.key.contains(mark) {
                let meant = excerpt(&name.text().replace(mark, &format!(" {sign} ")));
                error = error.mended_by(name.span.text().replace(mark, &format!(" {sign} ")));
                let word = if sign == "-" { "minus" } else { "division" };
                error = error.help(phrase!("`{mark}` is part of a name, not a {word} sign; write `{meant}`", "「{mark}」は名前の一部として読まれます。計算なら記号の「{sign}」を使って「{meant}」と書きます"));
            }
        }
        if let Some(spaced) = spaced_out(name.span.text()) {
            error = error.help(space_advice(&spaced)).mended_by(spaced);
        }
        match self.symbols.removed.get(&name.key) {
            Some(removed) => error.note(
                &removed.removal,
                phrase!(
                    "it is removed here; amend or remove what still uses it",
                    "ここで remove されています。使っている側も amend か remove してください"
                ),
            ),
            None => error,
        }
    }

    pub(super) fn no_such_fighter(&self, name: &Name) -> Diagnostic {
        let text = excerpt(&name.text());
        let fighters = Who::entries().chain(Contestant::entries());
        let here = fighters.filter(|word| self.place.is_in(word.places));
        problem!(
            UnknownName,
            &name.span,
            "there is no fighter called `{text}` here",
            "ここに「{text}」というキャラクターはいません"
        )
        .offer(&text, &spellings_like(&text, here))
    }

    pub(super) fn no_such_field(&self, name: &Name) -> Diagnostic {
        let text = excerpt(&name.text());
        let message = phrase!(
            "a fighter has no stat or status `{text}`",
            "「{text}」という能力値や状態はありません"
        );
        let error = self.unknown(name, message);
        if let Some(gauge) =
            usually_called(&name.key).filter(|word| Gauge::named(word.spelling).is_some())
        {
            return written_as(error, &text, spellings_like(&text, [gauge])[0]);
        }
        let error = error.suggest(&text, Gauge::entries().map(|gauge| gauge.japanese));
        let mut known = Vec::from_iter(Gauge::entries().map(|gauge| gauge.spelling));
        let kinds = [Kind::Stat, Kind::Status, Kind::Tag];
        known.extend(kinds.into_iter().flat_map(|kind| self.symbols.names_of(kind)));
        error.offer(&text, &known).help(phrase!(
            "a new status is declared with `status {text} {{ … }}`",
            "新しい状態は「status {text} {{ … }}」で宣言します"
        ))
    }
}
