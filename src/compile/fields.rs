//! Lowers a declaration's fields as the vocabulary says that each is taken.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::catalog::Declared;
use super::context::{Context, stand_in};
use super::members::{Members, not_one_value};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{Expr, TagId, Type};
use crate::lang::phrase;
use crate::limits::VALUE;
use crate::source::excerpt;
use crate::syntax::ast::{self, Value};
use crate::vocabulary::{Kind, Literal, Rounding, Spelt, Takes, Who, Word, spellings_like};

/// One declaration's fields.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) entry: &'a Declared<'a>,
    pub(super) members: &'a Members<'a>,
}

impl<'a> Fields<'a> {
    pub(super) fn get(self, field: impl Into<&'static Word>) -> Option<&'a Value> {
        self.members.fields.get(field.into().spelling).copied()
    }

    pub(super) fn required(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Option<&'a Value> {
        let field = field.into();
        let value = self.get(field);
        if value.is_none() && !self.members.is_flawed {
            let name = excerpt(&self.entry.name.text());
            let field = field.spelling;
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

    pub(super) fn formula(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Option<Expr> {
        let field = field.into();
        let (_, takes) = self.members.kind.field(field.spelling)?;
        let wanted =
            if matches!(takes, Takes::Condition(_)) { Type::Condition } else { Type::Number };
        Some(context.value(self.get(field)?, takes.place(), wanted))
    }

    pub(super) fn required_formula(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Expr {
        let field = field.into();
        self.required(field, context);
        self.formula(field, context).unwrap_or_else(|| stand_in(&self.entry.name.span))
    }

    /// A constant whole number in `range`. `None` if it is absent or wrong.
    pub(super) fn whole(
        self,
        field: impl Into<&'static Word>,
        range: RangeInclusive<i64>,
        context: &mut Context<'_>,
    ) -> Option<i64> {
        let field = field.into();
        match self.get(field)? {
            Value::Expr(expr) => context.whole_number(expr, field.spelling, range),
            other => {
                context.fail(|_| not_one_value(other));
                None
            }
        }
    }

    /// A list of numbers to compare the fighters by.
    pub(super) fn keys(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Option<Vec<Expr>> {
        let field = field.into();
        let (_, takes) = self.members.kind.field(field.spelling)?;
        let keys = self.list(field, "self.life", context)?;
        Some(keys.iter().map(|key| context.formula(key, takes.place(), Type::Number)).collect())
    }

    /// Sorted, so that their order is no part of the rules' meaning.
    pub(super) fn tags(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Vec<TagId> {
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
        field: impl Into<&'static Word>,
        example: &str,
        context: &mut Context<'_>,
    ) -> Option<&'a [ast::Expr]> {
        let field = field.into();
        let value = self.get(field)?;
        if let Value::List(items, _) = value {
            return Some(items);
        }
        let field = field.spelling;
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
    pub(super) fn choice<T: Spelt + PartialEq>(
        self,
        field: impl Into<&'static Word>,
        choices: &[T],
        context: &mut Context<'_>,
    ) -> Option<T> {
        let field = field.into();
        let value = self.get(field)?;
        let entries = || choices.iter().map(|choice| choice.entry());
        let chosen = value.as_name().and_then(|name| {
            context.offer_words(name, entries());
            context.word_named::<T>(name).filter(|chosen| choices.contains(chosen))
        });
        if chosen.is_none() {
            let field = field.spelling;
            let words: Vec<&str> = choices.iter().map(|choice| choice.word()).collect();
            let (en, ja) = (words.join("` or `"), words.join(" か "));
            let error = problem!(
                BadValue,
                value.span(),
                "`{field}` is `{en}`",
                "{field} には {ja} を書きます"
            );
            let typed = value.span().text();
            context.fail(|_| error.offer(typed, &spellings_like(typed, entries())));
        }
        chosen
    }

    /// A limit, which `none` lifts.
    pub(super) fn limit(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Option<i64> {
        let field = field.into();
        if let Some(name) = self.get(field)?.as_name() {
            context.offer_words(name, [Literal::None.entry()]);
            let is_a_name =
                context.symbols.global.get(Literal::None.word()).is_some() && name.key.is_ascii();
            if Literal::None.is(&name.key) && !is_a_name && !context.is_hidden(Literal::None, name)
            {
                context.note_word(name, Literal::None);
                return None;
            }
        }
        self.whole(field, 0..=VALUE, context)
    }

    pub(super) fn school(
        self,
        field: impl Into<&'static Word>,
        context: &mut Context<'_>,
    ) -> Option<usize> {
        let value = self.required(field, context)?;
        if let Some(name) = value.as_name() {
            return context.declared(name, &[Kind::School]);
        }
        let error = problem!(
            WrongType,
            value.span(),
            "`school` takes the bare name of a school",
            "school には系統の名前をそのまま書きます"
        );
        context.fail(|context| {
            error.offer(value.span().text(), &context.symbols.names_of(Kind::School))
        });
        None
    }

    /// Checks a field for what it mentions, and keeps nothing.
    pub(super) fn visit(self, (field, takes): (&'static Word, Takes), context: &mut Context<'_>) {
        match takes {
            Takes::Number(_) | Takes::Condition(_) | Takes::Whole => {
                _ = self.formula(field, context)
            }
            Takes::Keys(_) => _ = self.keys(field, context),
            Takes::Limit => _ = self.limit(field, context),
            Takes::School => _ = self.school(field, context),
            Takes::Side => _ = self.choice(field, &Who::SIDES, context),
            Takes::Tags => _ = self.tags(field, context),
            Takes::Rounding => _ = self.choice(field, &Rounding::ALL, context),
        }
    }
}
