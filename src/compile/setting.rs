//! `--set PATH=VALUE`.

use crate::diagnostic::{Code, Diagnostic};
use crate::lang::phrase;
use crate::source::{Folded, Source};
use crate::syntax::{self, ast::Name, ast::Value};

pub(super) struct Setting {
    pub(super) target: Name,
    /// A field or param of the target; without one, the target is a top-level param.
    pub(super) member: Option<Name>,
    pub(super) value: Value,
}

pub(super) fn parse(text: &str) -> Result<Setting, Diagnostic> {
    let whole = Source::new("--set", text).whole();
    let folded = Folded::new(&whole);
    let name = |part: &str| Name::new(folded.span_of(part.trim()));
    let Some((path, value)) =
        folded.text.split_once('=').filter(|(path, _)| !path.trim().is_empty())
    else {
        let message =
            phrase!("a setting needs a name, `=` and a value", "設定には名前と「=」と値が必要です");
        return Err(Diagnostic::at(Code::Syntax, &whole, message).help(phrase!(
            "the form is `NAME.FIELD=VALUE`, as in `game.turns=12`",
            "「game.turns=12」のように「名前.項目=値」と書きます"
        )));
    };
    let (target, member) = match path.split_once('.') {
        Some((target, member)) => (name(target), Some(name(member))),
        None => (name(path), None),
    };
    Ok(Setting { target, member, value: syntax::parse_value(&folded.span_of(value))? })
}
