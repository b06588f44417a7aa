//! Lowers a status and its hooks.

use super::context::Context;
use super::fields::Fields;
use super::members::{name_of, repeated};
use super::schema::never_expires;
use crate::diagnostic::{Diagnostic, problem};
use crate::interpret::evaluate_constant;
use crate::ir::{About, Block, Field, Status, StatusKind, Target};
use crate::lang::phrase;
use crate::limits::{LASTS, STATUS_NUMBERS, STATUSES, VALUE};
use crate::number::Number;
use crate::source::excerpt;
use crate::syntax::ast::{Body, Name, Section};
use crate::vocabulary::{Attribute, Hook, Place, Spelt};

/// A status, or the hooks of a passive or of the game.
pub(super) fn lower(
    fields: Fields<'_>,
    (about, kind): (About, StatusKind),
    context: &mut Context<'_>,
) -> Status {
    let is_true = |condition| evaluate_constant(&condition).is_ok_and(Number::is_true);
    let hook =
        |hook: Hook| fields.members.sections.get(&(hook.word(), "")).map(|(section, _)| *section);
    let on_expire = hook(Hook::Expire).filter(|section| !section.block.items.is_empty());
    if let Some(section) = on_expire.filter(|_| fields.get(Attribute::Lasts).is_none()) {
        context.fail(|_| never_expires(&section.head));
    }
    Status {
        about,
        kind,
        lasts: fields.whole(Attribute::Lasts, 1..=LASTS, context).map(|turns| turns as usize),
        initial: fields.formula(Attribute::Initial, context),
        max_stacks: fields.limit(Attribute::MaxStacks, context).map(|stacks| stacks as i32),
        priority: fields.whole(Attribute::Priority, -VALUE..=VALUE, context).unwrap_or(0),
        tags: fields.tags(Attribute::StatusTags, context),
        is_hidden: fields.formula(Attribute::Hidden, context).is_some_and(is_true),
        hooks: Hook::ALL.map(|each| {
            hook(each).map(|section| block(section, each, context)).unwrap_or_default()
        }),
        gaining: gaining(fields, context),
    }
}

/// Where they come to more than a fighter's state has room for.
pub(super) fn too_many(statuses: &[Status]) -> Option<Diagnostic> {
    if let Some(game) = statuses.get(STATUSES) {
        return Some(problem!(
            Limit,
            &game.about.span,
            "the hooks of `game` count as a status, and there may be at most {STATUSES}",
            "game のフックは状態1個として数えます。状態は{STATUSES}個までです"
        ));
    }
    let mut numbers = 0;
    let last = statuses.iter().find(|status| {
        numbers += status.lasts.unwrap_or(1);
        numbers > STATUS_NUMBERS
    })?;
    let error = problem!(
        Limit,
        &last.about.span,
        "the statuses may count for at most {STATUS_NUMBERS} in all, where one with `lasts = N` counts for N",
        "状態は合計{STATUS_NUMBERS}個までです。「lasts = N」の状態は N 個として数えます"
    );
    Some(error.help(phrase!(
        "shorten some, or drop `lasts` from one that outlasts the battle",
        "lasts を短くするか、戦闘より長く続く状態から lasts を外してください"
    )))
}

fn block(section: &Section, hook: Hook, context: &mut Context<'_>) -> Block {
    let name = &section.name.span;
    let head = section.subject.as_ref().map_or(name.clone(), |subject| name.to(&subject.span));
    let block = context.body(&head, &section.block, Place::Hook(hook));
    context.marked(block, &head.to(&section.block.span))
}

/// An amendment's hook takes the place of the one for the same thing.
fn gaining(fields: Fields<'_>, context: &mut Context<'_>) -> Vec<(Target, Block)> {
    let mut in_force: Vec<(Target, &Name, &Section, &Body)> = Vec::new();
    for &(section, body) in &fields.members.with_subjects {
        let Some(subject) = &section.subject else { continue };
        // One that is emptied or replaced later may name something that is gone.
        let is_last = fields
            .members
            .sections
            .get(&(name_of(section), &subject.key))
            .is_some_and(|(last, _)| std::ptr::eq(*last, section));
        let is_gone = context.symbols.removed.contains_key(&subject.key)
            && context.symbols.global.get(&subject.key).is_none();
        if is_gone && (!is_last || section.block.items.is_empty()) {
            continue;
        }
        let Some(target) = gained(subject, context) else { continue };
        match in_force.iter_mut().find(|(known, ..)| *known == target) {
            Some((_, first, _, beside)) if std::ptr::eq(*beside, body) => {
                context.fail(|_| repeated(&subject.span, &first.span))
            }
            Some(earlier) => *earlier = (target, subject, section, body),
            None => in_force.push((target, subject, section, body)),
        }
    }
    let lowered = in_force
        .into_iter()
        .map(|(target, _, section, _)| (target, block(section, Hook::Gaining, context)));
    lowered.filter(|(_, block)| !block.is_empty()).collect()
}

pub(super) fn gained(subject: &Name, context: &mut Context<'_>) -> Option<Target> {
    let target = context.target(subject)?;
    if matches!(target, Target::Field(Field::MaxLife | Field::Stat(_))) {
        let name = excerpt(&subject.text());
        let error = problem!(
            WrongKind,
            &subject.span,
            "no hook fires when `{name}` rises",
            "「{name}」が増えるときのフックは書けません"
        );
        context.fail(|_| {
            error.help(phrase!(
                "name `life`, `ap`, a status or a tag",
                "書けるのは life、ap、状態、タグです"
            ))
        });
        return None;
    }
    Some(target)
}
