//! Lowers `test` and `property` blocks.

use std::collections::HashMap;

use super::catalog::Catalog;
use super::combat;
use super::context::Context;
use super::load::Loaded;
use super::members::repeated;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Check, CheckBody, Claim, Moment, Type};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::{Span, excerpt, key};
use crate::syntax::ast::{self, MemberKind, Name, Value};
use crate::vocabulary::{CheckLine, Contestant, Kind, Literal, Place, PropertyField, Spelt};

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
        let lowering = Lowering {
            context: Context::new(outer.symbols, problems),
            body: CheckBody::default(),
            is_combat,
        };
        let Lowered { body, reads_previous, is_passed_on } = lowering.check(check);
        if is_inherited && !is_passed_on {
            continue;
        }
        outer.reads_previous |= reads_previous;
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

struct Lowering<'c> {
    context: Context<'c>,
    body: CheckBody,
    is_combat: bool,
}

struct Lowered {
    body: CheckBody,
    reads_previous: bool,
    /// Whether a file that uses this one inherits it.
    is_passed_on: bool,
}

impl Lowering<'_> {
    fn check(mut self, check: &ast::Check) -> Lowered {
        let mut is_passed_on = true;
        let mut seen: HashMap<&str, &Span> = HashMap::new();
        for member in &check.body.items {
            if let MemberKind::Field(name, _) | MemberKind::Section(ast::Section { name, .. }) =
                &member.kind
                && let Some(first) = seen.insert(&name.key, &name.span)
            {
                self.context.fail(|_| repeated(&name.span, first));
            }
            match &member.kind {
                MemberKind::Claim(claim) => self.claim(claim, &member.span),
                MemberKind::Field(name, value)
                    if check.is_property && PropertyField::named(&name.key).is_some() =>
                {
                    is_passed_on = self.truth(value).unwrap_or(true)
                }
                MemberKind::Field(name, value) if self.is_combat => {
                    self.body.settings.push(combat::term(name, value, &mut self.context))
                }
                MemberKind::Field(name, value) if Contestant::named(&name.key).is_some() => {
                    self.fighter(name, value)
                }
                MemberKind::Section(section)
                    if section.name.key == CheckLine::Setup.word()
                        && !section.is_hook
                        && !self.is_combat =>
                {
                    self.body.setup =
                        self.context.body(&section.name.span, &section.block, Place::Setup);
                }
                MemberKind::Field(name, _)
                | MemberKind::Section(ast::Section { name, .. })
                | MemberKind::Param(ast::Param { name, .. }) => {
                    let text = excerpt(&name.text());
                    let message = phrase!(
                        "a test or property has no line `{text}` of this form",
                        "test や property に、この形の「{text}」は書けません"
                    );
                    let lines = [
                        Contestant::spellings(),
                        CheckLine::spellings(),
                        if check.is_property { PropertyField::spellings() } else { Vec::new() },
                    ]
                    .concat();
                    let error = Diagnostic::at(Code::UnknownField, &name.span, message);
                    self.context.fail(|_| error.offer(&text, &lines));
                }
            }
        }
        let incomplete = if self.body.claims.is_empty() {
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
        Lowered { body: self.body, reads_previous: self.context.reads_previous, is_passed_on }
    }

    fn truth(&mut self, value: &Value) -> Option<bool> {
        let literal = Literal::named(&key(value.span().text()))
            .filter(|&word| word == Literal::True || word == Literal::False);
        if literal.is_none() {
            let message = phrase!("this is `true` or `false`", "true か false を書いてください");
            self.context.fail(|_| Diagnostic::at(Code::WrongType, value.span(), message));
        }
        literal.map(|word| word == Literal::True)
    }

    fn fighter(&mut self, name: &Name, value: &Value) {
        match value {
            Value::Text(text) => {
                self.body.fighters[usize::from(name.key == "b")] = Some(text.inner())
            }
            other => {
                let message = phrase!("a build goes between quotes", "ビルドは引用符で囲みます");
                let seat = &name.key;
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
            CheckLine::Expect => Some(Moment::End),
        };
        match &claim.turn {
            Some(turn) if place != Place::Expect || self.is_combat => {
                let message = phrase!(
                    "only an `expect` about a battle can name a turn",
                    "ターンを指定できるのは、戦闘についての expect だけです"
                );
                self.context.fail(|_| Diagnostic::at(Code::Misplaced, &turn.span, message));
            }
            Some(turn) => {
                moment = Some(Moment::AfterTurn(
                    self.context.whole_number(turn, "turn", 1..=limits::TURNS).unwrap_or(1) as i32,
                ))
            }
            None => {}
        }
        let condition = self.context.formula(
            &claim.condition,
            if self.is_combat { Place::CombatClaim } else { place },
            Type::Condition,
        );
        match moment {
            Some(moment) => self.body.claims.push(Claim { moment, condition, span: span.clone() }),
            None => self.body.given.push(condition),
        }
    }
}
