//! `PATH=VALUE`: one field or param changed after all files.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::{Lang, phrase};
use crate::number::Number;
use crate::source::{Folded, Source, Span};
use crate::syntax;
use crate::syntax::ast::{Expr, ExprKind, Name, Value};
use crate::vocabulary::{Keyword, Spelt};

/// Read once. One that makes no sense is reported along with the rules' own problems.
#[derive(Clone)]
pub(crate) struct Setting {
    whole: Span,
    pub(super) change: Result<Arc<Override>, Diagnostic>,
}

pub(super) struct Override {
    pub(super) target: Name,
    /// A field or param of the target; without one, the target is a top-level param.
    pub(super) member: Option<Name>,
    pub(super) value: Value,
}

impl Setting {
    pub(crate) fn parse(text: &str) -> Setting {
        Setting::read(text, |value| syntax::parse_value(&value))
    }

    /// The text is only for messages and names; the value is not read back from it.
    pub(crate) fn number(path: &str, number: Number) -> Setting {
        let value = |span| Ok(Value::Expr(Expr { kind: ExprKind::Number(number), span }));
        Setting::read(&format!("{path}={number}"), value)
    }

    fn read(text: &str, value_of: impl FnOnce(Span) -> Result<Value, Diagnostic>) -> Setting {
        let whole = Source::new("--set", text).whole();
        let folded = Folded::new(&whole);
        let name = |part: &str| Name::new(folded.span_of(part.trim()));
        let change = match folded.text.split_once('=').filter(|(path, _)| !path.trim().is_empty()) {
            Some((path, value)) => value_of(folded.span_of(value)).map(|value| {
                let parts = path.split_once('.');
                let target = name(parts.map_or(path, |(target, _)| target));
                Arc::new(Override { target, member: parts.map(|(_, member)| name(member)), value })
            }),
            None => Err(malformed(&whole)),
        };
        Setting { whole, change }
    }

    pub(crate) fn text(&self) -> &str {
        self.whole.text()
    }

    /// The line of a rules file that does the same.
    pub(crate) fn amendment(&self) -> Option<String> {
        let Override { target, member, value } = &**self.change.as_ref().ok()?;
        let member = member.as_ref().map(Name::text);
        let value = value.span().text().trim();
        Some(match &member {
            Some(member) => amend_line(Some(&target.text()), member, value, Lang::En),
            None => amend_line(None, &target.text(), value, Lang::En),
        })
    }

    pub(crate) fn is_at_fault_in(&self, problem: &Diagnostic) -> bool {
        problem.0.span.as_ref().is_some_and(|span| span.same_file(&self.whole))
    }
}

/// Without an owner, it amends a top-level param.
pub(crate) fn amend_line(owner: Option<&str>, member: &str, value: &str, spelling: Lang) -> String {
    let amend = Keyword::Amend.entry().spelt_in(spelling);
    match owner {
        Some(owner) => format!("{amend} {owner} {{ {member} = {value} }}"),
        None => format!("{amend} {member} = {value}"),
    }
}

fn malformed(whole: &Span) -> Diagnostic {
    problem!(
        Syntax,
        whole,
        "a setting needs a name, `=` and a value",
        "設定には名前と「=」と値が必要です"
    )
    .help(phrase!(
        "the form is `NAME.FIELD=VALUE`, as in `game.turns=12`",
        "「game.turns=12」のように「名前.項目=値」と書きます"
    ))
}
