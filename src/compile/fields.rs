//! Lowers a declaration's fields as the vocabulary says that each is taken.

use std::ops::RangeInclusive;

use super::catalog::Declared;
use super::context::{Context, stand_in};
use super::members::{Members, not_one_value};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Expr, Type};
use crate::lang::phrase;
use crate::limits::VALUE;
use crate::source::excerpt;
use crate::syntax::ast::Value;
use crate::vocabulary::{Literal, Spelt, Takes};

/// One declaration's fields.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) entry: &'a Declared<'a>,
    pub(super) members: &'a Members<'a>,
}

impl<'a> Fields<'a> {
    pub(super) fn get(self, field: impl Spelt) -> Option<&'a Value> {
        self.members.fields.get(field.word()).copied()
    }

    pub(super) fn required(
        self,
        field: impl Spelt,
        context: &mut Context<'_>,
    ) -> Option<&'a Value> {
        let value = self.get(field);
        if value.is_none() && !self.members.is_flawed {
            let name = excerpt(&self.entry.name.text());
            let field = field.word();
            let message =
                phrase!("`{name}` has no `{field}`", "「{name}」に「{field}」がありません");
            let help = phrase!(
                "add a line `{field} = …` inside its braces",
                "波括弧の中に「{field} = …」の行を足してください"
            );
            context.fail(|_| {
                Diagnostic::at(Code::MissingField, &self.entry.name.span, message).help(help)
            });
        }
        value
    }

    pub(super) fn formula(self, field: impl Spelt, context: &mut Context<'_>) -> Option<Expr> {
        let (_, takes) = self.members.kind.field(field.word())?;
        let wanted =
            if matches!(takes, Takes::Condition(_)) { Type::Condition } else { Type::Number };
        Some(context.value(self.get(field)?, takes.place(), wanted))
    }

    pub(super) fn required_formula(self, field: impl Spelt, context: &mut Context<'_>) -> Expr {
        self.required(field, context);
        self.formula(field, context).unwrap_or_else(|| stand_in(&self.entry.name.span))
    }

    /// A constant whole number in `range`. `None` if it is absent or wrong.
    pub(super) fn whole(
        self,
        field: impl Spelt,
        range: RangeInclusive<i64>,
        context: &mut Context<'_>,
    ) -> Option<i64> {
        match self.get(field)? {
            Value::Expr(expr) => context.whole_number(expr, field.word(), range),
            other => {
                context.fail(|_| not_one_value(other));
                None
            }
        }
    }

    /// A limit, which `none` lifts.
    pub(super) fn limit(self, field: impl Spelt, context: &mut Context<'_>) -> Option<i64> {
        let none = Literal::None.word();
        let says_none = self.get(field)?.as_name().is_some_and(|name| name.key == none);
        if says_none && !context.symbols.global.contains_key(none) {
            None
        } else {
            self.whole(field, 0..=VALUE, context)
        }
    }
}
