//! Lowers the declarations of Aの魔法陣 combat.

use super::catalog::{Catalog, Entry};
use super::context::Context;
use super::members::Members;
use super::place::Place;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Art, CombatRules, Expr, Formula, Grade, Input, Node, Type};
use crate::lang::phrase;
use crate::number::Number;
use crate::syntax::ast::Kind;

pub(super) fn lower(catalog: &Catalog<'_>, context: &mut Context<'_>) -> Option<CombatRules> {
    let (entry, members) = catalog.of_kind(Kind::Combat).next()?;
    let about = context.enter(entry, members);
    let formulas = Formula::ALL.iter().zip(Formula::WORDS);
    let formulas = formulas
        .map(|(formula, word)| {
            context.required_number(entry, members, word, Place::Formula(formula.inputs()))
        })
        .collect();
    let grades: Vec<Grade> = catalog
        .of_kind(Kind::Grade)
        .map(|(entry, members)| grade(entry, members, context))
        .collect();
    if grades.is_empty() {
        let message = phrase!("these rules have no `grade`", "このルールには grade がありません");
        context.fail(|_| Diagnostic::at(Code::MissingField, &entry.name.span, message));
    }
    let arts =
        catalog.of_kind(Kind::Art).map(|(entry, members)| art(entry, members, context)).collect();
    let (params, functions) = context.shared(catalog);
    Some(CombatRules { about, formulas, grades, arts, params, functions })
}

fn grade(entry: &Entry<'_>, members: &Members<'_>, context: &mut Context<'_>) -> Grade {
    let place = Place::Formula(Input::OF_GRADE);
    Grade {
        about: context.enter(entry, members),
        when: match members.fields.get("when") {
            Some(value) => context.value(value, place, Type::Condition),
            None => Expr { node: Node::Truth(true), span: entry.name.span.clone() },
        },
        deals: context.required_number(entry, members, "deals", place),
        takes: context.required_number(entry, members, "takes", place),
    }
}

fn art(entry: &Entry<'_>, members: &Members<'_>, context: &mut Context<'_>) -> Art {
    let about = context.enter(entry, members);
    // Without dice, nothing reads `sides`.
    if members.fields.contains_key("dice") {
        context.required(entry, members, "sides");
    }
    let mut field = |name: &str, inputs| match members.fields.get(name) {
        Some(value) => context.value(value, Place::Formula(inputs), Type::Number),
        None => Expr { node: Node::Number(Number::ZERO), span: entry.name.span.clone() },
    };
    Art {
        about,
        dice: field("dice", Input::OF_ART),
        sides: field("sides", Input::OF_ART),
        bonus: field("bonus", Input::OF_BONUS),
        area: field("area", Input::OF_ART),
        fatigue: field("fatigue", Input::OF_ART),
    }
}
