//! Lowers the declarations of Aの魔法陣 combat, and the terms that its tests fix.

use super::catalog::Catalog;
use super::context::Context;
use super::fields::Fields;
use super::symbols::Symbol;
use crate::diagnostic::problem;
use crate::ir::{Art, CombatRules, ExchangeTerm, Expr, Grade, Node, TermValue};
use crate::number::Number;
use crate::syntax::ast::{Name, Value};
use crate::vocabulary::{Attribute, Formula, Input, Kind, Literal, Spelt, TermWord};

pub(super) fn lower(catalog: &Catalog<'_>, context: &mut Context<'_>) -> Option<CombatRules> {
    let of_kind = |kind| catalog.of_kind(kind).map(|(entry, members)| Fields { entry, members });
    let combat = of_kind(Kind::Combat).next()?;
    let about = context.enter(combat);
    let formulas = Formula::ALL.map(|formula| combat.required_formula(formula, context)).into();
    let grades: Vec<Grade> = of_kind(Kind::Grade).map(|fields| grade(fields, context)).collect();
    if grades.is_empty() {
        context.fail(|_| {
            problem!(
                MissingField,
                &about.span,
                "these rules have no `grade`",
                "このルールには grade がありません"
            )
        });
    }
    let arts = of_kind(Kind::Art).map(|fields| art(fields, context)).collect();
    let (params, functions) = context.shared(catalog);
    Some(CombatRules { about, formulas, grades, arts, params, functions })
}

fn grade(fields: Fields<'_>, context: &mut Context<'_>) -> Grade {
    let always = Expr { node: Node::Truth(true), span: fields.entry.name.span.clone() };
    Grade {
        about: context.enter(fields),
        when: fields.formula(Attribute::GradeWhen, context).unwrap_or(always),
        deals: fields.required_formula(Attribute::Deals, context),
        takes: fields.required_formula(Attribute::Taken, context),
    }
}

fn art(fields: Fields<'_>, context: &mut Context<'_>) -> Art {
    let about = context.enter(fields);
    // Without dice, nothing reads `sides`.
    if fields.get(Attribute::Dice).is_some() {
        fields.required(Attribute::Sides, context);
    }
    let zero = Expr { node: Node::Number(Number::ZERO), span: about.span.clone() };
    let mut field = |field| fields.formula(field, context).unwrap_or_else(|| zero.clone());
    Art {
        about,
        dice: field(Attribute::Dice),
        sides: field(Attribute::Sides),
        bonus: field(Attribute::Bonus),
        area: field(Attribute::Area),
        fatigue: field(Attribute::Fatigue),
    }
}

pub(super) fn term(name: &Name, value: &Value, context: &mut Context<'_>) -> ExchangeTerm {
    let others = [Formula::TwoHands.entry(), Kind::Art.entry(), Attribute::Dice.entry()];
    let mut terms = Input::entries().chain(TermWord::entries()).chain(others);
    let term = terms.find(|term| term.is_spelt(&name.key));
    term.into_iter().for_each(|term| context.note_word(name, term));
    let is_param =
        |word: &Name| matches!(context.symbols.global.get(&word.key), Some(Symbol::Param(_)));
    let lowered = match (value, value.as_name().filter(|word| !is_param(word))) {
        (_, Some(art)) if Kind::Art.is(&name.key) => {
            context.offer_declared(art, &[Kind::Art]);
            context.global(art);
            TermValue::Word(art.text())
        }
        (_, Some(word)) => {
            let known = context.word_named::<TermWord>(word).map(Spelt::word);
            let known = known.or(context.word_named::<Literal>(word).map(Spelt::word));
            TermValue::Word(known.map_or_else(|| word.text(), str::to_owned))
        }
        (Value::Text(text), _) => TermValue::Word(text.value()),
        (Value::Expr(expr), _) => TermValue::Numbers(context.constant(expr).into_iter().collect()),
        (Value::List(items, _), _) => {
            TermValue::Numbers(items.iter().filter_map(|item| context.constant(item)).collect())
        }
    };
    ExchangeTerm {
        name: term.map_or(name.key.as_str(), |term| term.spelling).to_owned(),
        key: name.span.clone(),
        value: lowered,
        span: value.span().clone(),
    }
}
