//! Holds a declaration to the fields and blocks that its kind may have.

use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Lang, Phrase, phrase};
use crate::source::excerpt;
use crate::syntax::ast::{Name, Section};
use crate::vocabulary::{Hook, Kind, Spelt, Stage};

fn fields(kind: Kind) -> Vec<&'static str> {
    kind.fields().map(|(word, _)| word.spelling).collect()
}

pub(super) fn noun(kind: Kind) -> Phrase {
    Phrase::from_fn(|lang| kind.entry().label(lang).to_owned())
}

pub(super) fn check_section(kind: Kind, section: &Section) -> Result<(), Diagnostic> {
    let name = excerpt(&section.name.text());
    let Phrase { en, ja } = noun(kind);
    let error = |message| Diagnostic::at(Code::UnknownField, &section.name.span, message);
    let (is_hook, choices) = match kind {
        Kind::Technique => (false, Stage::spellings()),
        Kind::Status => (true, Hook::spellings()),
        _ => {
            return Err(error(phrase!("{en} has no blocks", "{ja}にブロックは書けません"))
                .offer(&name, &fields(kind)));
        }
    };
    if !choices.contains(&section.name.key.as_str()) {
        let error = error(match is_hook {
            true => {
                phrase!("a status has no hook `{name}`", "状態に「{name}」というフックはありません")
            }
            false => phrase!(
                "a technique has no block `{name}`",
                "術に「{name}」というブロックはありません"
            ),
        });
        return Err(with_english(error.offer(&name, &choices), &section.name.key));
    }
    let (message, form) = match (is_hook, section.is_hook) {
        (true, false) => {
            (phrase!("a hook starts with `on`", "フックは on で始めます"), format!("on {name}"))
        }
        (false, true) => {
            (phrase!("a technique's blocks take no `on`", "術のブロックに on は付けません"), name)
        }
        _ => return check_subject(section),
    };
    let error = Diagnostic::at(Code::UnknownField, &section.head, message);
    Err(error
        .help(phrase!("write `{form} {{ … }}`", "「{form} {{ … }}」と書いてください"))
        .mended_by(form))
}

/// `gaining` names what is gained, and no other hook names anything.
fn check_subject(section: &Section) -> Result<(), Diagnostic> {
    let name = excerpt(&section.name.text());
    match (&section.subject, section.name.key == Hook::Gaining.word()) {
        (None, true) => Err(problem!(
            Syntax,
            &section.head,
            "say what is gained",
            "何が増えるときなのかを書いてください"
        )
        .help(phrase!(
            "write `on gaining life`, or name `ap`, a status or a tag",
            "「on gaining life」のように、life、ap、状態、タグのどれかを続けます"
        ))),
        (Some(subject), false) => Err(problem!(
            Syntax,
            &subject.span,
            "`on {name}` takes no name after it",
            "「on {name}」のあとに名前は書けません"
        )
        .help(phrase!(
            "ask inside its braces, as in `if using NAME {{ … }}`",
            "波括弧の中で「if using 名前 {{ … }}」のように調べてください"
        ))),
        _ => Ok(()),
    }
}

/// `params` are the ones that the declaration already has.
pub(super) fn unknown_field<'a>(
    kind: Kind,
    owner: &Name,
    field: &Name,
    params: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let owner = excerpt(&owner.text());
    let name = excerpt(&field.text());
    let message = phrase!(
        "`{owner}` has no field or param `{name}`",
        "「{owner}」に「{name}」という項目や param はありません"
    );
    let choices: Vec<&str> = fields(kind).into_iter().chain(params.take(100)).collect();
    let error = Diagnostic::at(Code::UnknownField, &field.span, message).offer(&name, &choices);
    if kind == Kind::Technique && Stage::named(&field.key).is_some() {
        return error.help(phrase!(
            "`{name}` is a block: `{name} {{ … }}`",
            "「{name}」はブロックです。「{name} {{ … }}」と書きます"
        ));
    }
    with_english(error, &field.key)
}

/// In a file, an unknown field may have been meant as a new param.
pub(super) fn with_param_advice(error: Diagnostic, kind: Kind, field: &Name) -> Diagnostic {
    let is_explained = in_english(&field.key).is_some() || Stage::named(&field.key).is_some();
    if error.0.code != Code::UnknownField || !kind.takes_params() || is_explained {
        return error;
    }
    let name = excerpt(&field.text());
    error.help(phrase!(
        "to add a number of your own, write `param {name} = …`",
        "新しい数値を足すときは「param {name} = …」と書きます"
    ))
}

pub(super) fn with_english(error: Diagnostic, label: &str) -> Diagnostic {
    match in_english(label) {
        Some(word) => written_as(error, label, word),
        None => error,
    }
}

pub(super) fn written_as(error: Diagnostic, label: &str, word: &str) -> Diagnostic {
    error.mended_by(word).help(phrase!(
        "in a rules file, {label} is written `{word}`",
        "ルールファイルでは、{label}を「{word}」と書きます"
    ))
}

/// For an author who has copied a label from the Japanese rulebook.
fn in_english(label: &str) -> Option<&'static str> {
    Some(match label {
        "相手" => "opponent",
        "自分" => "self",
        "系統" => "school",
        "対象" => "target",
        "消費" | "消費行動力" | "コスト" => "cost",
        "条件" | "使用条件" => "when",
        "習得条件" => "requires",
        "タグ" => "tags",
        _ => Stage::entries().find(|stage| stage.label(Lang::Ja) == label)?.spelling,
    })
}

pub(super) fn taken(name: &Name) -> Diagnostic {
    let shown = name.text();
    problem!(
        ReservedName,
        &name.span,
        "`{shown}` already means something in the language",
        "「{shown}」は言語で予約されている語です"
    )
    .help(phrase!(
        "choose another name, such as `my_{shown}`",
        "「my_{shown}」など別の名前にしてください"
    ))
}
