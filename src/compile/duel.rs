//! Lowers the declarations of a one-on-one game.

use super::catalog::{Catalog, Entry};
use super::context::Context;
use super::members::Members;
use super::place::Place;
use crate::diagnostic::{Code, Diagnostic};
use crate::interpret::evaluate_constant;
use crate::ir::{Block, DuelRules, Expr, Hook, School, Stage, Stat, Status, Technique, Type, Who};
use crate::lang::phrase;
use crate::limits::{self, VALUE};
use crate::source::key;
use crate::syntax::ast::{Kind, Value};

pub(super) fn lower(catalog: &Catalog<'_>, context: &mut Context<'_>) -> Option<DuelRules> {
    let (entry, game) = catalog.of_kind(Kind::Game).next()?;
    context.enter(entry, game);
    let mut constant = |field, range| {
        context.required(entry, game, field).and_then(|_| context.whole(game, field, range))
    };
    let (points, turns) =
        (constant("points", 0..=limits::POINTS), constant("turns", 1..=limits::TURNS));
    let slots = context.required_number(entry, game, "slots", Place::Build);
    if slots.is_closed()
        && evaluate_constant(&slots).is_ok_and(|slots| slots.round() > limits::SLOTS as i64)
    {
        let limit = limits::SLOTS;
        context.fail(|_| {
            Diagnostic::at(
                Code::Limit,
                &slots.span,
                phrase!("a fighter may have at most {limit} slots", "術の枠は{limit}までです"),
            )
        });
    }
    let max_life = context.required_number(entry, game, "max_life", Place::Build);
    let ap_gain = context.required_number(entry, game, "ap_gain", Place::Fighter);
    let judge =
        context.required(entry, game, "judge").map(|keys| judge(keys, context)).unwrap_or_default();

    let stats: Vec<Stat> = catalog
        .of_kind(Kind::Stat)
        .map(|(entry, members)| stat(entry, members, points, context))
        .collect();
    if let Some(points) = points.filter(|_| catalog.broken.is_empty()) {
        context.problems.extend(
            unspendable(&stats, points)
                .map(|error| error.or_at(game.fields.get("points").map(|value| value.span()))),
        );
    }
    let schools = catalog.of_kind(Kind::School).map(|(entry, members)| School {
        about: context.enter(entry, members),
        slots: context.whole(members, "slots", 1..=VALUE).unwrap_or(1) as usize,
    });
    let schools = schools.collect();
    let techniques = catalog.of_kind(Kind::Technique).take(limits::TECHNIQUES);
    let techniques: Vec<Technique> =
        techniques.map(|(entry, members)| technique(entry, members, context)).collect();
    let statuses = catalog.of_kind(Kind::Status).take(limits::STATUSES).enumerate().map(
        |(index, (entry, members))| {
            context.status = index;
            status(entry, members, context)
        },
    );
    let statuses = statuses.collect();
    let spellings = techniques
        .iter()
        .enumerate()
        .flat_map(|(id, technique)| technique.about.spellings().map(move |name| (key(name), id)));
    let (params, functions) = context.shared(catalog);
    Some(DuelRules {
        points: points? as i32,
        turns: turns? as i32,
        slots,
        max_life,
        ap_gain,
        judge,
        stats,
        schools,
        technique_keys: spellings.collect(),
        techniques,
        statuses,
        params,
        functions,
        reads_history: context.reads_history,
        marks: std::mem::take(&mut context.marks),
    })
}

fn judge(keys: &Value, context: &mut Context<'_>) -> Vec<Expr> {
    match keys {
        Value::List(keys, _) => {
            keys.iter().map(|key| context.formula(key, Place::Fighter, Type::Number)).collect()
        }
        other => {
            let message =
                phrase!("`judge` is a list of keys", "judge には比べる値のリストを書きます");
            let help = phrase!(
                "put them between brackets, as in `judge = [self.life]`",
                "「judge = [self.life]」のように角括弧で囲んでください"
            );
            context.fail(|_| Diagnostic::at(Code::WrongType, other.span(), message).help(help));
            Vec::new()
        }
    }
}

fn stat(
    entry: &Entry<'_>,
    members: &Members<'_>,
    points: Option<i64>,
    context: &mut Context<'_>,
) -> Stat {
    let about = context.enter(entry, members);
    let min = context.whole(members, "min", 0..=limits::POINTS).unwrap_or(0);
    let max = context.whole(members, "max", min..=VALUE).unwrap_or(VALUE);
    Stat { about, min: min as i32, max: max.min(points.unwrap_or(0)) as i32 }
}

fn unspendable(stats: &[Stat], points: i64) -> Option<Diagnostic> {
    let total =
        |part: fn(&Stat) -> i32| stats.iter().map(|stat| i64::from(part(stat))).sum::<i64>();
    let (least, most) = (total(|stat| stat.min), total(|stat| stat.max));
    if stats.is_empty() {
        let message = phrase!(
            "these rules have no stat to spend the points on",
            "ポイントを割り振る能力値がありません"
        );
        return Some(
            Diagnostic::new(Code::MissingField, message)
                .help(phrase!("declare one with `stat NAME`", "「stat 名前」で宣言してください")),
        );
    }
    let message = phrase!(
        "no character can spend exactly {points} points: the stats allow from {least} to {most}",
        "ちょうど{points}ポイントを割り振ることができません。能力値の合計は{least}以上{most}以下です"
    );
    (!(least..=most).contains(&points)).then(|| Diagnostic::new(Code::BadValue, message))
}

fn technique(entry: &Entry<'_>, members: &Members<'_>, context: &mut Context<'_>) -> Technique {
    let about = context.enter(entry, members);
    let school =
        context.required(entry, members, "school").and_then(|value| match value.as_name() {
            Some(name) => context.declared(name, &[Kind::School]),
            None => {
                let message = phrase!(
                    "`school` takes the bare name of a school",
                    "school には系統の名前をそのまま書きます"
                );
                context.fail(|context| {
                    Diagnostic::at(Code::WrongType, value.span(), message)
                        .offer(value.span().text(), &context.symbols.names_of(Kind::School))
                });
                None
            }
        });
    let target = context.required(entry, members, "target").map(|value| {
        match value.as_name().map(|name| name.key.as_str()) {
            Some("self") => Who::Own,
            Some("opponent") => Who::Opponent,
            _ => {
                let message = phrase!(
                    "`target` is `self` or `opponent`",
                    "target には self か opponent を書きます"
                );
                context.fail(|_| {
                    Diagnostic::at(Code::BadValue, value.span(), message)
                        .offer(value.span().text(), &["self", "opponent"])
                });
                Who::Opponent
            }
        }
    });
    Technique {
        about,
        school: school.unwrap_or(0),
        target: target.unwrap_or(Who::Opponent),
        cost: context.required_number(entry, members, "cost", Place::Price),
        when: members
            .fields
            .get("when")
            .map(|value| context.value(value, Place::Price, Type::Condition)),
        max_copies: limit(members, "max_copies", context).map(|copies| copies as usize),
        stages: Stage::ALL.map(|stage| match members.sections.get(stage.word()) {
            Some((section, _)) => {
                context.body(&section.name.span, &section.block, Place::Stage(stage))
            }
            None => Block::default(),
        }),
    }
}

/// A limit, which `none` lifts.
fn limit(members: &Members<'_>, field: &str, context: &mut Context<'_>) -> Option<i64> {
    let says_none = members.fields.get(field)?.as_name().is_some_and(|name| name.key == "none");
    if says_none && !context.symbols.global.contains_key("none") {
        None
    } else {
        context.whole(members, field, 0..=VALUE)
    }
}

fn status(entry: &Entry<'_>, members: &Members<'_>, context: &mut Context<'_>) -> Status {
    Status {
        about: context.enter(entry, members),
        initial: members
            .fields
            .get("initial")
            .map(|value| context.value(value, Place::Build, Type::Number)),
        max_stacks: limit(members, "max_stacks", context).map(|stacks| stacks as i32),
        priority: context.whole(members, "priority", -VALUE..=VALUE).unwrap_or(0),
        hooks: Hook::ALL.map(|hook| match members.sections.get(hook.word()) {
            Some((section, _)) => {
                let block = context.body(&section.name.span, &section.block, Place::Hook(hook));
                context.marked(block, &section.name.span)
            }
            None => Block::default(),
        }),
    }
}
