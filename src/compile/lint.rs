//! Warnings about what is legal but surely a slip.

use super::catalog::{Catalog, Content};
use super::members::Assigned;
use super::symbols::{Namespace, Symbol, Symbols};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::interpret::evaluate_constant;
use crate::ir::{
    About, Action, Change, DuelRules, Expr, Field, Game, Statement, StatusKind, TagId, Target,
    Technique,
};
use crate::lang::{Phrase, phrase};
use crate::number::Number;
use crate::source::{excerpt, fold};
use crate::vocabulary::{Place, Places, Stage};

pub(super) fn lint(
    game: &Game,
    catalog: &Catalog<'_>,
    symbols: &Symbols,
    problems: &mut Vec<Diagnostic>,
) {
    for entry in catalog.entries() {
        match &entry.content {
            Content::Param(param) => problems.extend(unused_param(param, &symbols.global)),
            Content::Defined(members) => {
                let table = symbols.local.get(&entry.name.key);
                problems.extend(
                    members.params.values().filter_map(|param| unused_param(param, table?)),
                );
            }
            Content::Function(_) => {}
        }
    }
    if let Game::Duel(rules) = game {
        statuses_never_given(rules, problems);
        idle_ignores(rules, problems);
        problems.extend(
            rules.techniques.iter().filter_map(|technique| negative_cost(technique, rules)),
        );
        problems.extend(
            rules.tags.iter().enumerate().filter_map(|(tag, about)| unused_tag(tag, about, rules)),
        );
        rules.techniques.iter().for_each(|technique| lives_set_plainly(technique, problems));
        for block in rules.blocks() {
            block.walk(&mut |statement| problems.extend(swapped_sign(statement)));
        }
    }
}

fn unused_tag(tag: TagId, about: &About, rules: &DuelRules) -> Option<Diagnostic> {
    let techniques = rules.techniques.iter().map(|technique| &technique.tags);
    let is_used = techniques
        .chain(rules.statuses.iter().map(|status| &status.tags))
        .any(|tags| tags.contains(&tag));
    let name = excerpt(&about.name);
    (!is_used).then(|| {
        problem!(
            Unused,
            &about.span,
            "nothing has the tag `{name}`",
            "タグ「{name}」の付いた術や状態がありません"
        )
        .help(phrase!(
            "write `tags = [{name}]` in a technique or a status",
            "術か状態に「tags = [{name}]」と書いてください"
        ))
    })
}

fn swapped_sign(statement: &Statement) -> Option<Diagnostic> {
    let is_swapped = matches!(statement.action, Action::Assign(..) | Action::Adjust(..))
        && fold(statement.span.text())
            .split_once('=')
            .is_some_and(|(_, value)| value.starts_with("- "));
    is_swapped.then(|| {
        problem!(
            SwappedSign,
            &statement.span,
            "`=-` sets a negative value; to subtract, write `-=`",
            "「=-」は負の値そのものにします。減らすときは「-=」と書きます"
        )
    })
}

fn lives_set_plainly(technique: &Technique, problems: &mut Vec<Diagnostic>) {
    for block in &technique.stages {
        block.walk(&mut |statement| {
            if matches!(
                statement.action,
                Action::Assign(_, Target::Field(Field::Life), Change::Set, _)
            ) {
                let advice = problem!(
                    AddsUp,
                    &statement.span,
                    "if both fighters do this at once, the two changes to life are added up",
                    "双方が同時にこれを行うと、生命力の変化は合算されます"
                );
                problems.push(advice.help(phrase!(
                    "with `:=` in place of `=`, life ends at the mean of the two results",
                    "「=」を「:=」にすると、二つの結果の平均になります"
                )));
            }
        });
    }
}

fn negative_cost(technique: &Technique, rules: &DuelRules) -> Option<Diagnostic> {
    let cost =
        evaluate_constant(&technique.cost).ok().filter(|&cost| rules.rounding.apply(cost) < 0)?;
    Some(
        problem!(
            NoEffect,
            &technique.cost.span,
            "a cost of {cost} is paid as 0: a technique never gives action points back this way",
            "消費が{cost}でも0として扱われ、行動力は増えません"
        )
        .help(phrase!(
            "to give action points, write `self.ap += 1` in one of its blocks",
            "行動力を増やすには、術のブロックに「self.ap += 1」と書きます"
        )),
    )
}

fn unused_param(
    Assigned { declared, name, .. }: &Assigned<'_>,
    table: &Namespace,
) -> Option<Diagnostic> {
    matches!(table.get(&declared.name.key)?, Symbol::Param(constant) if !constant.is_read()).then(
        || {
            let text = excerpt(&name.text());
            problem!(
                Unused,
                &name.span,
                "nothing reads the param `{text}`",
                "param「{text}」はどこからも使われていません"
            )
            .help(phrase!("use it in a formula, or delete it", "式の中で使うか、消してください"))
        },
    )
}

fn statuses_never_given(rules: &DuelRules, problems: &mut Vec<Diagnostic>) {
    let is_positive =
        |initial: &Expr| initial.constant().is_none_or(|stacks| stacks > Number::ZERO);
    let mut given: Vec<bool> = rules
        .statuses
        .iter()
        .map(|status| {
            status.kind != StatusKind::Status || status.initial.as_ref().is_some_and(is_positive)
        })
        .collect();
    let stages =
        rules.techniques.iter().flat_map(|technique| &technique.stages).map(|block| (None, block));
    let hooks = rules
        .statuses
        .iter()
        .enumerate()
        .flat_map(|(id, status)| status.blocks().map(move |(_, block)| (Some(id), block)));
    for (owner, block) in stages.chain(hooks) {
        block.walk(&mut |statement| {
            if let Action::Assign(_, target, change, amount) = &statement.action
                && *change != Change::Subtract
            {
                for field in rules.fields_of(*target) {
                    if let Field::Stacks(status) = field {
                        given[status] |= owner != Some(status) && is_positive(amount);
                    }
                }
            }
        });
    }
    for (status, _) in rules.statuses.iter().zip(given).filter(|(_, given)| !given) {
        let name = excerpt(&status.about.name);
        let warning = problem!(
            NeverGiven,
            &status.about.span,
            "nothing gives the status `{name}`",
            "状態「{name}」を付与するものがありません"
        );
        problems.push(warning.help(phrase!(
            "give it from a technique with `target.{name} += 1`, or set `initial`",
            "術の中で「target.{name} += 1」と書くか、initial を設定してください"
        )));
    }
}

fn idle_ignores(rules: &DuelRules, problems: &mut Vec<Diagnostic>) {
    for technique in &rules.techniques {
        let mut attacks = false;
        technique.stages[Stage::Attack as usize]
            .walk(&mut |statement| attacks |= matches!(statement.action, Action::Deal(..)));
        technique.stages[Stage::Special as usize].walk(&mut |statement| {
            if let Action::Ignore(ignored) = statement.action {
                let message = why_idle(technique, attacks, ignored, rules);
                problems.extend(
                    message.map(|message| Diagnostic::at(Code::NoEffect, &statement.span, message)),
                );
            }
        });
    }
}

fn why_idle(
    technique: &Technique,
    attacks: bool,
    ignored: Target,
    rules: &DuelRules,
) -> Option<Phrase> {
    let name = excerpt(&technique.about.name);
    let statuses = rules
        .statuses
        .iter()
        .enumerate()
        .filter(|(id, _)| rules.covers(ignored, Field::Stacks(*id)));
    let mut hooks = statuses.flat_map(|(_, status)| status.blocks());
    let meets_hits =
        hooks.any(|(hook, block)| Place::Hook(hook).is_in(Places::HITS) && !block.is_empty());
    let ignored = excerpt(match ignored {
        Target::Field(Field::Stacks(status)) => &rules.statuses[status].about.name,
        Target::Tag(tag) => &rules.tags[tag].name,
        Target::Field(_) => return None,
    });
    match (attacks, meets_hits) {
        (false, _) => Some(phrase!(
            "`ignore` affects only hits, and `{name}` deals none",
            "ignore が効くのは攻撃だけですが、「{name}」には deal がありません"
        )),
        (_, false) => Some(phrase!(
            "`ignore` affects only hits, and `{ignored}` has no hook on a hit",
            "ignore が効くのは攻撃だけですが、「{ignored}」には攻撃に反応するフックがありません"
        )),
        _ => None,
    }
}
