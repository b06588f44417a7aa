//! `--help` in either language.
//!
//! Each command and flag has a doc comment of two paragraphs: the English, and then the Japanese.

use clap::builder::StyledStr;
use clap::{Arg, Command};

use crate::lang::Lang;

/// clap's own words, which it has no way to set, the headings, and the names in the examples.
/// Longer ones come first.
const WORDS: &[(&str, &str)] = &[
    (
        "Print this message or the help of the given subcommand(s)",
        "この説明か、指定したコマンドの説明を表示します",
    ),
    ("Print help for the subcommand(s)", "説明を表示するコマンド"),
    ("Print help (see a summary with '-h')", "この説明を表示します"),
    ("Print help (see more with '--help')", "この説明を表示します"),
    ("Print help", "この説明を表示します"),
    ("Print version", "バージョンを表示します"),
    ("Options for every command:", "全コマンド共通のオプション:"),
    ("Reading entries:", "エントリーの読み方:"),
    ("The event's format:", "大会の形式:"),
    ("Usage:", "使い方:"),
    ("Commands:", "コマンド:"),
    ("Arguments:", "引数:"),
    ("Options:", "オプション:"),
    ("Example:", "例:"),
    ("[OPTIONS]", "[オプション]"),
    ("[default: ", "[省略時: "),
    ("[possible values: ", "[指定できる値: "),
    ("dagger", "短刀"),
    ("moon", "月"),
    ("slash", "斬撃"),
    ("smash", "渾身"),
    ("mind", "心"),
];

pub(super) fn in_japanese(rendered: &StyledStr) -> String {
    WORDS.iter().fold(rendered.ansi().to_string(), |text, (en, ja)| text.replace(en, ja))
}

fn paragraph(both: Option<&StyledStr>, lang: Lang) -> Option<String> {
    let both = both?.to_string();
    both.split_once("\n\n").map(|(en, ja)| lang.pick(en, ja).to_owned())
}

/// The command, with only one language's paragraph in each description.
pub(super) fn localized(mut command: Command, lang: Lang) -> Command {
    if let Some(about) = paragraph(command.get_long_about(), lang) {
        command = command.about(about).long_about(None);
    }
    if lang == Lang::Ja {
        command = command.subcommand_value_name("コマンド");
    }
    let flag = |arg: Arg| {
        let Some(help) = paragraph(arg.get_long_help(), lang) else { return arg };
        // The Japanese paragraph explains such values itself.
        let explains_values =
            arg.get_possible_values().iter().any(|value| value.get_help().is_some());
        arg.help(help).long_help(None).hide_possible_values(explains_values && lang == Lang::Ja)
    };
    command.mut_args(flag).mut_subcommands(|inner| localized(inner, lang))
}
