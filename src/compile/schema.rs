//! Which fields, blocks and params each kind of declaration may have.

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Formula, Hook, Stage};
use crate::lang::{Phrase, phrase};
use crate::source::excerpt;
use crate::syntax::ast::{Kind, Name, Section};

pub(super) fn fields(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Stat => &["min", "max"],
        Kind::Game => &["points", "turns", "slots", "max_life", "ap_gain", "judge"],
        Kind::School => &["slots"],
        Kind::Technique => &["school", "target", "cost", "when", "max_copies"],
        Kind::Status => &["initial", "max_stacks", "priority"],
        Kind::Combat => &Formula::WORDS,
        Kind::Grade => &["when", "deals", "takes"],
        Kind::Art => &["dice", "sides", "bonus", "area", "fatigue"],
    }
}

pub(super) fn takes_params(kind: Kind) -> bool {
    !matches!(kind, Kind::Stat | Kind::Game | Kind::School)
}

/// The singleton of the game that a kind belongs to.
pub(super) fn game_of(kind: Kind) -> Kind {
    match kind {
        Kind::Combat | Kind::Grade | Kind::Art => Kind::Combat,
        _ => Kind::Game,
    }
}

pub(super) fn noun(kind: Kind) -> Phrase {
    let (en, ja) = match kind {
        Kind::Stat => ("a stat", "能力値"),
        Kind::Game => ("the game", "game"),
        Kind::School => ("a school", "系統"),
        Kind::Technique => ("a technique", "術"),
        Kind::Status => ("a status", "状態"),
        Kind::Combat => ("the combat declaration", "combat"),
        Kind::Grade => ("a grade", "判定結果"),
        Kind::Art => ("an art", "絶技"),
    };
    Phrase { en: en.into(), ja: ja.into() }
}

pub(super) fn check_section(kind: Kind, section: &Section) -> Result<(), Diagnostic> {
    let (name, Phrase { en, ja }) = (excerpt(&section.name.text()), noun(kind));
    let error = |message| Diagnostic::at(Code::UnknownField, &section.name.span, message);
    let (is_hook, choices): (bool, &[&str]) = match kind {
        Kind::Technique => (false, &Stage::WORDS),
        Kind::Status => (true, &Hook::WORDS),
        _ => {
            return Err(error(phrase!("{en} has no blocks", "{ja}にブロックは書けません"))
                .offer(&name, fields(kind)));
        }
    };
    if let Some(hint) = in_english(&section.name.key) {
        return Err(error(phrase!(
            "there is no block `{name}`",
            "「{name}」というブロックはありません"
        ))
        .help(hint));
    }
    let is_known = choices.contains(&section.name.key.as_str());
    match (is_known, is_hook, section.is_hook) {
        (true, true, false) => Err(error(phrase!(
            "a hook starts with `on`",
            "フックは on で始めます"
        ))
        .help(phrase!("write `on {name} {{ … }}`", "「on {name} {{ … }}」と書いてください"))),
        (true, false, true) => Err(error(phrase!(
            "a technique's blocks take no `on`",
            "術のブロックに on は付けません"
        ))
        .help(phrase!("write `{name} {{ … }}`", "「{name} {{ … }}」と書いてください"))),
        (true, ..) => Ok(()),
        (false, true, _) => Err(error(phrase!(
            "a status has no hook `{name}`",
            "状態に「{name}」というフックはありません"
        ))
        .offer(&name, choices)),
        (false, false, _) => Err(error(phrase!(
            "a technique has no block `{name}`",
            "術に「{name}」というブロックはありません"
        ))
        .offer(&name, choices)),
    }
}

/// `params` are the ones that the declaration already has.
pub(super) fn unknown_field<'a>(
    kind: Kind,
    owner: &Name,
    field: &Name,
    params: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let (owner, name) = (excerpt(&owner.text()), excerpt(&field.text()));
    let message = phrase!(
        "`{owner}` has no field or param `{name}`",
        "「{owner}」に「{name}」という項目や param はありません"
    );
    let choices: Vec<&str> = fields(kind).iter().copied().chain(params.take(100)).collect();
    let error = Diagnostic::at(Code::UnknownField, &field.span, message).offer(&name, &choices);
    if let Some(hint) = in_english(&field.key) {
        error.help(hint)
    } else if kind == Kind::Technique && Stage::WORDS.contains(&field.key.as_str()) {
        error.help(phrase!(
            "`{name}` is a block: `{name} {{ … }}`",
            "「{name}」はブロックです。「{name} {{ … }}」と書きます"
        ))
    } else if takes_params(kind) && field.span.source.name != "--set" {
        error.help(phrase!(
            "to add a number of your own, write `param {name} = …`",
            "新しい数値を足すときは「param {name} = …」と書きます"
        ))
    } else {
        error
    }
}

/// For an author who has copied a label from the Japanese rulebook.
fn in_english(label: &str) -> Option<Phrase> {
    let word = match label {
        "系統" => "school",
        "対象" => "target",
        "消費" | "消費行動力" | "コスト" => "cost",
        "条件" | "使用条件" => "when",
        "特殊効果" => "special",
        "攻撃効果" => "attack",
        "追加効果" => "after",
        _ => return None,
    };
    Some(phrase!(
        "in a rules file, {label} is written `{word}`",
        "ルールファイルでは、{label}を「{word}」と書きます"
    ))
}
