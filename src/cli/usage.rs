//! Reading the command line, and saying in the user's language why it cannot be read.

use std::error::Error as _;
use std::ffi::OsString;
use std::io::Write;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Error, Parser};

use super::exit::Exit;
use super::help::{in_japanese, localized};
use super::options::language_in;
use super::values::Refusal;
use crate::lang::{Lang, join};
use crate::source::printable;

/// Help and the version end the run, as an error does.
pub(super) fn parse<T: Parser>(words: &[OsString]) -> Result<T, Exit> {
    let lang = language_in(words);
    let matches = localized(T::command(), lang).try_get_matches_from(words);
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        // With nowhere to print, there is nowhere to complain either.
        let _ = match (lang, error.use_stderr()) {
            (Lang::En, _) => error.print(),
            (_, true) => write!(anstream::stderr(), "{}", explained(&error)),
            (_, false) => write!(anstream::stdout(), "{}", in_japanese(&error.render())),
        };
        if error.use_stderr() { Exit::BadInput } else { Exit::Done }
    })
}

fn explained(error: &Error) -> String {
    let said = |kind| match error.get(kind) {
        Some(ContextValue::Strings(all)) => printable(&join(all, "、")),
        Some(one) => printable(&one.to_string()),
        None => String::new(),
    };
    let [flag, value, prior, command] = [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::PriorArg,
        ContextKind::InvalidSubcommand,
    ]
    .map(said);
    let message = match error.kind() {
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return in_japanese(&error.render()),
        ErrorKind::InvalidValue if value.is_empty() => format!("{flag} には値が必要です"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("{flag} に「{value}」は指定できません")
        }
        ErrorKind::UnknownArgument if flag.starts_with('-') => {
            format!("{flag} というオプションはありません")
        }
        ErrorKind::UnknownArgument => format!("引数「{flag}」が余分です"),
        ErrorKind::InvalidSubcommand => format!("「{command}」というコマンドはありません"),
        ErrorKind::MissingSubcommand => "コマンドを指定してください".to_owned(),
        ErrorKind::MissingRequiredArgument => format!("{flag} の指定が必要です"),
        ErrorKind::ArgumentConflict if flag == prior => format!("{flag} は一度しか指定できません"),
        ErrorKind::ArgumentConflict => format!("{flag} と {prior} は同時に指定できません"),
        ErrorKind::InvalidUtf8 => "文字として読めない引数があります".to_owned(),
        _ => format!("引数の指定が正しくありません {flag}"),
    };
    let refusal = error.source().and_then(|source| source.downcast_ref::<Refusal>());
    let listed = [ContextKind::ValidValue, ContextKind::ValidSubcommand].map(said).concat();
    let near =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue]
            .map(said)
            .concat();
    let hints = [
        refusal.map(|Refusal(advice)| advice.ja.clone()),
        flag.contains(['ー', '－', '―', '　'])
            .then(|| "「--」と空白は半角で入力してください".to_owned()),
        (!near.is_empty()).then(|| format!("「{near}」の間違いではありませんか？")),
        (!listed.is_empty()).then(|| format!("指定できるのは {listed} です")),
    ];
    let hints: String = hints.iter().flatten().map(|hint| format!("  ヒント：{hint}\n")).collect();
    let usage = match error.get(ContextKind::Usage) {
        Some(ContextValue::StyledStr(usage)) => format!("\n{}\n", in_japanese(usage)),
        _ => String::new(),
    };
    format!("エラー：{message}\n{hints}{usage}\n詳しい説明は --help で表示できます。\n")
}
