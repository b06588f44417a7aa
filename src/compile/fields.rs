//! Lowers a declaration's fields as the vocabulary says that each is taken.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::catalog::Declared;
use super::context::{Context, stand_in};
use super::members::{Members, not_one_value};
use super::schema::with_english;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{Expr, TagId, Type};
use crate::lang::phrase;
use crate::limits::VALUE;
use crate::source::excerpt;
use crate::syntax::ast::{self, Value};
use crate::vocabulary::{Kind, Literal, Spelt, Takes};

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

    /// A list of numbers to compare the fighters by.
    pub(super) fn keys(self, field: impl Spelt, context: &mut Context<'_>) -> Option<Vec<Expr>> {
        let (_, takes) = self.members.kind.field(field.word())?;
        let keys = self.list(field, "self.life", context)?;
        Some(keys.iter().map(|key| context.formula(key, takes.place(), Type::Number)).collect())
    }

    /// Sorted, so that their order is no part of the rules' meaning.
    pub(super) fn tags(self, field: impl Spelt, context: &mut Context<'_>) -> Vec<TagId> {
        let example = context.symbols.names_of(Kind::Tag).first().copied().unwrap_or("TAG");
        let items = self.list(field, example, context).unwrap_or_default();
        let tag = |item: &ast::Expr| {
            if item.as_name().is_none() {
                context.fail(|_| {
                    problem!(
                        WrongType,
                        &item.span,
                        "the bare name of a tag is needed here",
                        "ここにはタグの名前をそのまま書きます"
                    )
                });
            }
            context.declared(item.as_name()?, &[Kind::Tag])
        };
        Vec::from_iter(BTreeSet::from_iter(items.iter().filter_map(tag)))
    }

    fn list(
        self,
        field: impl Spelt,
        example: &str,
        context: &mut Context<'_>,
    ) -> Option<&'a [ast::Expr]> {
        let value = self.get(field)?;
        if let Value::List(items, _) = value {
            return Some(items);
        }
        let field = field.word();
        let error = problem!(
            WrongType,
            value.span(),
            "`{field}` is a list",
            "{field} にはリストを書きます"
        )
        .help(phrase!(
            "put it between brackets, as in `{field} = [{example}]`",
            "「{field} = [{example}]」のように角括弧で囲んでください"
        ));
        context.fail(|_| error);
        None
    }

    /// One of a few bare words.
    pub(super) fn choice<T: Spelt>(
        self,
        field: impl Spelt,
        choices: &[T],
        context: &mut Context<'_>,
    ) -> Option<T> {
        let value = self.get(field)?;
        let chosen = value
            .as_name()
            .and_then(|name| choices.iter().find(|choice| choice.word() == name.key));
        if chosen.is_none() {
            let field = field.word();
            let words: Vec<&str> = choices.iter().map(|choice| choice.word()).collect();
            let (en, ja) = (words.join("` or `"), words.join(" か "));
            let error = problem!(
                BadValue,
                value.span(),
                "`{field}` is `{en}`",
                "{field} には {ja} を書きます"
            );
            let typed = value.span().text();
            context.fail(|_| with_english(error.offer(typed, &words), typed));
        }
        chosen.copied()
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
