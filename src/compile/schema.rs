//! Holds a declaration to the fields and blocks that its kind may have.

use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Name, Param, Section};
use crate::vocabulary::{Attribute, Gauge, Hook, Kind, Spelt, Stage, Word, spellings_like};

fn fields(kind: Kind, typed: &str) -> Vec<&'static str> {
    spellings_like(typed, kind.fields().map(|(word, _)| word))
}

pub(super) fn noun(kind: Kind) -> Phrase {
    Phrase::from_fn(|lang| kind.entry().label(lang).to_owned())
}

pub(super) fn check_section(kind: Kind, section: &Section) -> Result<(), Diagnostic> {
    let name = excerpt(&section.name.text());
    let Phrase { en, ja } = noun(kind);
    let error = |message| Diagnostic::at(Code::UnknownField, &section.name.span, message);
    let (is_hook, choices) = match kind {
        Kind::Technique => (false, Vec::from_iter(Stage::entries())),
        Kind::Status | Kind::Passive | Kind::Game => (true, Vec::from_iter(Hook::entries())),
        _ => {
            return Err(error(phrase!("{en} has no blocks", "{ja}にブロックは書けません"))
                .offer(&name, &fields(kind, &name)));
        }
    };
    if !choices.iter().any(|word| word.is_spelt(&section.name.key)) {
        let error = error(match is_hook {
            true => {
                phrase!("{en} has no hook `{name}`", "{ja}に「{name}」というフックはありません")
            }
            false => phrase!(
                "a technique has no block `{name}`",
                "術に「{name}」というブロックはありません"
            ),
        });
        return Err(error.offer(&name, &spellings_like(&name, choices)));
    }
    let (message, form) = match (is_hook, section.is_hook) {
        (true, false) => {
            (phrase!("a hook starts with `on`", "フックは on で始めます"), format!("on {name}"))
        }
        (false, true) => {
            (phrase!("a technique's blocks take no `on`", "術のブロックに on は付けません"), name)
        }
        _ if Hook::named(&section.name.key).is_some_and(|hook| !kind.takes_hook(hook)) => {
            return Err(never_expires(&section.head));
        }
        _ => return check_subject(section),
    };
    let error = Diagnostic::at(Code::UnknownField, &section.head, message);
    Err(error
        .help(phrase!("write `{form} {{ … }}`", "「{form} {{ … }}」と書いてください"))
        .mended_by(form))
}

pub(super) fn never_expires(hook: &Span) -> Diagnostic {
    problem!(Misplaced, hook, "nothing here runs out, so this hook would never fire", "持続の期限がないので、このフックは発動しません")
        .help(phrase!(
            "it belongs in a status with `lasts`, as in `status NAME {{ lasts = 2; on expire {{ … }} }}`",
            "「status 名前 {{ lasts = 2; on expire {{ … }} }}」のように、lasts のある状態に書きます"
        ))
}

/// `gaining` and `losing` name what changes, and no other hook names anything.
fn check_subject(section: &Section) -> Result<(), Diagnostic> {
    let name = excerpt(&section.name.text());
    let hook = Hook::named(&section.name.key);
    match (&section.subject, hook.is_some_and(Hook::takes_a_subject)) {
        (subject, _)
            if hook == Some(Hook::Losing)
                && subject.as_ref().is_none_or(|life| !Gauge::Life.is(&life.key)) =>
        {
            let span = subject.as_ref().map_or(&section.head, |subject| &subject.span);
            Err(problem!(
                Syntax,
                span,
                "only a loss of life has a hook",
                "減ったときのフックを書けるのは、生命力だけです"
            )
            .help(phrase!(
                "write `on losing life {{ … }}`",
                "「on losing life {{ … }}」と書いてください"
            )))
        }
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
    params: impl Iterator<Item = &'a Param>,
) -> Diagnostic {
    let owner = excerpt(&owner.text());
    let name = excerpt(&field.text());
    let message = phrase!(
        "`{owner}` has no field or param `{name}`",
        "「{owner}」に「{name}」という項目や param はありません"
    );
    let in_its_script = |param: &'a Param| {
        let alias = param.alias.as_ref().filter(|alias| alias.key.is_ascii() == name.is_ascii());
        alias.unwrap_or(&param.name).key.as_str()
    };
    let choices: Vec<&str> =
        fields(kind, &name).into_iter().chain(params.take(100).map(in_its_script)).collect();
    let error = Diagnostic::at(Code::UnknownField, &field.span, message).offer(&name, &choices);
    if kind == Kind::Technique && Stage::named(&field.key).is_some() {
        return error.help(phrase!(
            "`{name}` is a block: `{name} {{ … }}`",
            "「{name}」はブロックです。「{name} {{ … }}」と書きます"
        ));
    }
    match usually_called(&field.key).filter(|word| kind.field(word.spelling).is_some()) {
        Some(word) => written_as(error, &name, word.japanese),
        None => error,
    }
}

/// In a file, an unknown field may have been meant as a new param.
pub(super) fn with_param_advice(error: Diagnostic, kind: Kind, field: &Name) -> Diagnostic {
    let is_explained = usually_called(&field.key).is_some() || Stage::named(&field.key).is_some();
    if error.0.code != Code::UnknownField || !kind.takes_params() || is_explained {
        return error;
    }
    let name = excerpt(&field.text());
    error.help(phrase!(
        "to add a number of your own, write `param {name} = …`",
        "新しい数値を足すときは「param {name} = …」と書きます"
    ))
}

pub(super) fn written_as(error: Diagnostic, label: &str, word: &str) -> Diagnostic {
    error.mended_by(word).help(phrase!(
        "in a rules file, {label} is written `{word}`",
        "ルールファイルでは、{label}を「{word}」と書きます"
    ))
}

/// The language's word for what players also call so.
pub(super) fn usually_called(name: &str) -> Option<&'static Word> {
    Some(match name {
        "消費" | "コスト" => Attribute::Cost.entry(),
        "使用条件" => Attribute::When.entry(),
        "hp" | "体力" | "ライフ" => Gauge::Life.entry(),
        "初期生命力" => Gauge::MaxLife.entry(),
        _ => return None,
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
