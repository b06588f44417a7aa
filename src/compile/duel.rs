//! Lowers the declarations of a one-on-one game.

use super::catalog::Catalog;
use super::context::Context;
use super::fields::Fields;
use super::status;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::interpret::evaluate_constant;
use crate::ir::{Block, DuelRules, Expr, Node, School, Stat, StatusKind, Technique};
use crate::lang::phrase;
use crate::limits::{self, VALUE};
use crate::number::Number;
use crate::source::key;
use crate::syntax::ast::Value;
use crate::vocabulary::{Attribute, Kind, Place, Rounding, Spelt, Stage, Who};

pub(super) fn lower(catalog: &Catalog<'_>, context: &mut Context<'_>) -> Option<DuelRules> {
    let of_kind = |kind| catalog.of_kind(kind).map(|(entry, members)| Fields { entry, members });
    let game = of_kind(Kind::Game).next()?;
    let about_game = context.enter(game);
    let mut constant = |field, range| {
        game.required(field, context).and_then(|_| game.whole(field, range, context))
    };
    let points = constant(Attribute::Points, 0..=limits::POINTS);
    let turns = constant(Attribute::Turns, 1..=limits::TURNS);
    let rounding =
        game.choice(Attribute::Rounding, &Rounding::ALL, context).unwrap_or(Rounding::Nearest);
    let slots = game.required_formula(Attribute::Slots, context);
    if slots.is_closed()
        && evaluate_constant(&slots).is_ok_and(|slots| rounding.apply(slots) > limits::SLOTS as i64)
    {
        let limit = limits::SLOTS;
        context.fail(|_| {
            problem!(
                Limit,
                &slots.span,
                "a fighter may have at most {limit} slots",
                "術の枠は{limit}までです"
            )
        });
    }
    let max_life = game.required_formula(Attribute::MaxLife, context);
    let ap_gain = game.required_formula(Attribute::ApGain, context);
    let judge =
        game.required(Attribute::Judge, context).and_then(|_| game.keys(Attribute::Judge, context));
    let order = game.keys(Attribute::Order, context);
    let start_life = game.formula(Attribute::StartLife, context);
    let life_limit = game.formula(Attribute::LifeLimit, context);
    let max_copies = copies(game, Attribute::GameMaxCopies, context);

    let stats: Vec<Stat> =
        of_kind(Kind::Stat).map(|fields| stat(fields, points, context)).collect();
    if let Some(error) =
        points.filter(|_| catalog.broken.is_empty()).and_then(|points| unspendable(&stats, points))
    {
        context.problems.push(error.or_at(game.get(Attribute::Points).map(Value::span)));
    }
    let schools = of_kind(Kind::School).map(|fields| School {
        about: context.enter(fields),
        slots: fields.whole(Attribute::SchoolSlots, 1..=VALUE, context).unwrap_or(1) as usize,
        max_copies: copies(fields, Attribute::SchoolMaxCopies, context),
    });
    let schools = schools.collect();
    let tags = of_kind(Kind::Tag).map(|fields| context.enter(fields)).collect();
    let techniques = of_kind(Kind::Technique).take(limits::TECHNIQUES);
    let techniques: Vec<Technique> =
        techniques.map(|fields| technique(fields, max_copies, context)).collect();
    let mut statuses = Vec::new();
    for fields in of_kind(Kind::Status).take(limits::STATUSES) {
        let about = context.enter(fields);
        let passive =
            techniques.iter().position(|technique| technique.passive == Some(statuses.len()));
        context.status = Some(statuses.len());
        statuses.push(status::lower(
            fields,
            (about, passive.map_or(StatusKind::Status, StatusKind::Passive)),
            context,
        ));
    }
    if game.members.sections.values().any(|(section, _)| !section.block.items.is_empty()) {
        context.enter(game);
        context.status = None;
        statuses.push(status::lower(game, (about_game, StatusKind::Game), context));
    }
    context.problems.extend(status::too_many(&statuses));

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
        judge: judge.unwrap_or_default(),
        order,
        rounding,
        start_life,
        life_limit,
        max_copies,
        tags,
        reads_previous: context.reads_previous,
        reads_chosen: context.reads_chosen,
        asked: std::mem::take(&mut context.asked),
        stats,
        schools,
        remembering: remembering(&techniques),
        technique_keys: spellings.collect(),
        techniques,
        statuses,
        params,
        functions,
        marks: std::mem::take(&mut context.marks),
    })
}

fn remembering(techniques: &[Technique]) -> u64 {
    let readers = techniques.iter().zip(0..).filter(|(technique, _)| technique.reads_history());
    readers.fold(0, |bits, (_, id)| bits | 1 << (id % 64))
}

fn copies(fields: Fields<'_>, field: Attribute, context: &mut Context<'_>) -> Option<usize> {
    fields.limit(field, context).map(|copies| copies as usize)
}

fn stat(fields: Fields<'_>, points: Option<i64>, context: &mut Context<'_>) -> Stat {
    let about = context.enter(fields);
    let min = fields.whole(Attribute::Min, 0..=limits::POINTS, context).unwrap_or(0);
    let max = fields.whole(Attribute::Max, min..=VALUE, context).unwrap_or(VALUE);
    Stat { about, min: min as i32, max: max.min(points.unwrap_or(0)) as i32 }
}

fn unspendable(stats: &[Stat], points: i64) -> Option<Diagnostic> {
    let total =
        |part: fn(&Stat) -> i32| stats.iter().map(|stat| i64::from(part(stat))).sum::<i64>();
    let least = total(|stat| stat.min);
    let most = total(|stat| stat.max);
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

fn technique(
    fields: Fields<'_>,
    usual_copies: Option<usize>,
    context: &mut Context<'_>,
) -> Technique {
    let about = context.enter(fields);
    let passive = context
        .symbols
        .global
        .get(&fields.entry.name.key)
        .and_then(|symbol| symbol.index_as(Kind::Status));
    let constant = |node| Expr { node, span: about.span.clone() };
    let (target, cost, when) = match passive {
        Some(_) => {
            (Who::Own, constant(Node::Number(Number::ZERO)), Some(constant(Node::Truth(false))))
        }
        None => (
            fields
                .required(Attribute::Target, context)
                .and_then(|_| fields.choice(Attribute::Target, &Who::SIDES, context))
                .unwrap_or(Who::Opponent),
            fields.required_formula(Attribute::Cost, context),
            fields.formula(Attribute::When, context),
        ),
    };
    Technique {
        about,
        passive,
        slots: fields
            .whole(Attribute::TechniqueSlots, 1..=VALUE, context)
            .map(|slots| slots as usize),
        school: fields.school(Attribute::School, context).unwrap_or(usize::MAX),
        target,
        cost,
        when,
        max_copies: fields
            .get(Attribute::MaxCopies)
            .map_or(usual_copies, |_| copies(fields, Attribute::MaxCopies, context)),
        requires: fields.formula(Attribute::Requires, context),
        tags: fields.tags(Attribute::TechniqueTags, context),
        stages: Stage::ALL.map(|stage| match fields.members.sections.get(&(stage.word(), "")) {
            Some((section, _)) => {
                context.body(&section.name.span, &section.block, Place::Stage(stage))
            }
            None => Block::default(),
        }),
    }
}
