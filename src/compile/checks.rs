//! Lowers `test`, `property` and `record` blocks.

use std::collections::HashMap;

use super::catalog::Catalog;
use super::combat;
use super::context::Context;
use super::load::Loaded;
use super::members::repeated;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{Check, CheckBody, Claim, Extreme, Moment, Type};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{self, MemberKind, Value};
use crate::vocabulary::{
    CheckLine, Contestant, Keyword, Kind, Literal, Place, PropertyField, Spelt, Word,
    spellings_like,
};

/// The main file's tests, and every file's properties.
pub(super) fn lower(catalog: &Catalog<'_>, loaded: &Loaded, outer: &mut Context<'_>) -> Vec<Check> {
    let is_combat = catalog.of_kind(Kind::Combat).next().is_some();
    let mut checks = Vec::new();
    for (&(_, file, _), check) in &catalog.checks {
        let is_inherited = file != loaded.main;
        let Some(check) = check.filter(|check| check.is_property || !is_inherited) else {
            continue;
        };
        let mut own_problems = Vec::new();
        let problems = if is_inherited { &mut own_problems } else { &mut *outer.problems };
        let mut context = Context::new(outer.symbols, problems);
        let (body, is_passed_on) = lower_one(check, is_combat, &mut context);
        if is_inherited && !is_passed_on {
            continue;
        }
        outer.reads_previous |= context.reads_previous;
        outer.reads_chosen |= context.reads_chosen;
        checks.push(Check {
            title: Phrase {
                en: check.alias.as_ref().unwrap_or(&check.title).value(),
                ja: check.title.value(),
            },
            span: check.title.span.clone(),
            is_property: check.is_property,
            is_inherited,
            body: own_problems.into_iter().find(Diagnostic::is_error).map_or(Ok(body), Err),
        });
    }
    checks
}

/// Its body, and whether a file that uses this one inherits it.
pub(super) fn lower_one(
    check: &ast::Check,
    is_combat: bool,
    context: &mut Context<'_>,
) -> (CheckBody, bool) {
    Lowering { context, body: CheckBody::default(), is_combat }.check(check)
}

struct Lowering<'l, 'c> {
    context: &'l mut Context<'c>,
    body: CheckBody,
    is_combat: bool,
}

/// The words that may begin a line of it.
fn lines(check: &ast::Check, is_combat: bool) -> impl Iterator<Item = &'static Word> {
    let fighters = Contestant::entries().filter(move |_| !is_combat);
    let own = PropertyField::entries().filter(|_| check.is_property);
    let is_record = check.is_record;
    let lines = CheckLine::ALL.into_iter().filter(move |line| match line {
        CheckLine::Given => true,
        CheckLine::Setup => !is_combat,
        CheckLine::Expect | CheckLine::Always => !is_record,
        CheckLine::Most | CheckLine::Least => is_record,
    });
    fighters.chain(lines.map(Spelt::entry)).chain(own)
}

impl Lowering<'_, '_> {
    fn check(mut self, check: &ast::Check) -> (CheckBody, bool) {
        if check.is_record && self.is_combat {
            self.context.fail(|_| {
                problem!(
                    Misplaced,
                    &check.title.span,
                    "a record is about battles, and these are combat rules",
                    "記録を書けるのは、一対一の対戦のルールだけです"
                )
            });
            return (self.body, true);
        }
        let mut is_passed_on = true;
        let mut seen: HashMap<&str, &Span> = HashMap::new();
        let is_given = |word: &Word| {
            let mut others =
                check.body.items.iter().filter(|other| !matches!(other.kind, MemberKind::Claim(_)));
            others.any(|other| word.is_spelt(&other.name().key))
        };
        for member in &check.body.items {
            let name = member.name();
            self.context
                .offer_words(name, lines(check, self.is_combat).filter(|word| !is_given(word)));
            let line = lines(check, self.is_combat).find(|word| word.is_spelt(&name.key));
            line.into_iter().for_each(|word| self.context.note_word(name, word));
            if matches!(member.kind, MemberKind::Field(..) | MemberKind::Section(_))
                && let Some(first) =
                    seen.insert(line.map_or(&name.key, |word| word.spelling), &name.span)
            {
                self.context.fail(|_| repeated(&name.span, first));
            }
            match &member.kind {
                MemberKind::Claim(_) if line.is_none() => self.context.fail(|_| {
                    problem!(Misplaced, &name.span, "a `record` has `most` or `least`, and a `test` or `property` has `expect` or `always`", "record には most か least を、test や property には expect か always を書きます")
                }),
                MemberKind::Claim(claim) => self.claim(claim, &member.span),
                MemberKind::Field(name, value)
                    if check.is_property && PropertyField::named(&name.key).is_some() =>
                {
                    is_passed_on = self.truth(value).unwrap_or(true)
                }
                MemberKind::Field(name, value) if self.is_combat => {
                    self.body.settings.push(combat::term(name, value, self.context))
                }
                MemberKind::Field(name, value) if let Some(seat) = Contestant::named(&name.key) => {
                    self.fighter(seat, value)
                }
                MemberKind::Section(section)
                    if CheckLine::Setup.is(&section.name.key)
                        && !section.is_hook
                        && !self.is_combat =>
                {
                    self.body.setup =
                        self.context.body(&section.name.span, &section.block, Place::Setup);
                }
                _ => {
                    let text = excerpt(&name.text());
                    let message = phrase!(
                        "a test or property has no line `{text}` of this form",
                        "test や property に、この形の「{text}」は書けません"
                    );
                    let lines = spellings_like(&text, lines(check, self.is_combat));
                    let error = Diagnostic::at(Code::UnknownField, &name.span, message);
                    self.context.fail(|_| error.offer(&text, &lines));
                }
            }
        }
        let incomplete = if check.is_record {
            self.body.extreme.is_none().then(|| {
                phrase!(
                    "this measures nothing: add a `most` or `least` line",
                    "調べる値がありません。most か least の行を足してください"
                )
            })
        } else if self.body.claims.is_empty() {
            Some(phrase!(
                "this claims nothing: add an `expect` or `always` line",
                "確かめる内容がありません。expect か always の行を足してください"
            ))
        } else if !check.is_property
            && !self.is_combat
            && self.body.fighters.iter().any(Option::is_none)
        {
            Some(phrase!(
                "a test names both fighters, as `a = \"BUILD\"` and `b = \"BUILD\"`; a `property` may leave them open",
                "test には「a = \"ビルド\"」と「b = \"ビルド\"」の両方が必要です。決めずにおくなら property にします"
            ))
        } else {
            None
        };
        if let Some(message) = incomplete.filter(|_| self.context.failures == 0) {
            self.context.fail(|_| Diagnostic::at(Code::MissingField, &check.title.span, message));
        }
        (self.body, is_passed_on)
    }

    fn truth(&mut self, value: &Value) -> Option<bool> {
        let literal = value.as_name().and_then(|name| {
            self.context.offer_words(name, [Literal::True, Literal::False].map(Spelt::entry));
            self.context.word_named::<Literal>(name).filter(|&word| word != Literal::None)
        });
        if literal.is_none() {
            let message = phrase!("this is `true` or `false`", "true か false を書いてください");
            self.context.fail(|_| Diagnostic::at(Code::WrongType, value.span(), message));
        }
        literal.map(|word| word == Literal::True)
    }

    fn fighter(&mut self, seat: Contestant, value: &Value) {
        match value {
            Value::Text(text) => self.body.fighters[seat as usize] = Some(text.inner()),
            other => {
                let message = phrase!("a build goes between quotes", "ビルドは引用符で囲みます");
                let seat = seat.word();
                let text = excerpt(other.span().text());
                self.context.fail(|_| {
                    Diagnostic::at(Code::WrongType, other.span(), message).help(phrase!(
                        "write `{seat} = \"{text}\"`",
                        "「{seat} = \"{text}\"」と書いてください"
                    ))
                });
            }
        }
    }

    fn claim(&mut self, claim: &ast::Claim, span: &Span) {
        let line = CheckLine::named(&claim.word.key).unwrap_or(CheckLine::Expect);
        let place = line.place();
        let mut moment = match line {
            CheckLine::Given | CheckLine::Setup => None,
            CheckLine::Always => Some(Moment::Always),
            CheckLine::Expect | CheckLine::Most | CheckLine::Least => Some(Moment::End),
        };
        let is_extreme = matches!(line, CheckLine::Most | CheckLine::Least);
        match &claim.turn {
            Some(turn) if place != Place::Expect || self.is_combat => {
                let message = phrase!(
                    "only an `expect` about a battle can name a turn",
                    "ターンを指定できるのは、戦闘についての expect だけです"
                );
                self.context.fail(|_| Diagnostic::at(Code::Misplaced, &turn.span, message));
            }
            Some(turn) => {
                let turn =
                    self.context.whole_number(turn, "turn", 1..=limits::TURNS).unwrap_or(1) as i32;
                moment =
                    Some(if is_extreme { Moment::ByTurn(turn) } else { Moment::AfterTurn(turn) });
            }
            None if place == Place::Expect && !self.is_combat && !self.context.is_japanese() => {
                let first = claim.condition.as_name().into_iter();
                first.for_each(|name| self.context.offer_words(name, [Keyword::At.entry()]));
            }
            None => {}
        }
        let condition = self.context.formula(
            &claim.condition,
            if self.is_combat { Place::CombatClaim } else { place },
            if is_extreme { Type::Number } else { Type::Condition },
        );
        match moment {
            Some(moment) if is_extreme => {
                let of = Claim { moment, condition, span: span.clone() };
                if let Some(first) =
                    self.body.extreme.replace(Extreme { is_most: line == CheckLine::Most, of })
                {
                    self.context.fail(|_| repeated(span, &first.of.span));
                }
            }
            Some(moment) => self.body.claims.push(Claim { moment, condition, span: span.clone() }),
            None => self.body.given.push(condition),
        }
    }
}
