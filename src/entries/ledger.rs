//! The account of all that is in a file but not in an entry.

use std::collections::HashSet;

use super::resemblance::{Cues, Resemblance};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::DuelRules;
use crate::lang::{Phrase, join, phrase};
use crate::limits;
use crate::source::{Span, fold};

/// Why a line or a cell is no part of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Why {
    Chatter,
    PostHeader,
    Quotation,
    Comment,
    Ornament,
    BlankForm,
    /// Keys that add up to too little to be a character.
    Fragment,
    /// Above a table.
    Preamble,
    /// The heading of a column that was not asked for, which stands for all its cells.
    Column,
    Row,
}

pub(crate) struct PassedOver {
    pub(crate) span: Span,
    pub(crate) why: Why,
    /// Whether a warning tells of it.
    pub(crate) is_reported: bool,
}

pub(super) struct Ledger<'r> {
    rules: &'r DuelRules,
    cues: Cues<'r>,
    pub(super) passed_over: Vec<PassedOver>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl<'r> Ledger<'r> {
    pub(super) fn new(rules: &'r DuelRules) -> Ledger<'r> {
        Ledger { rules, cues: Cues::new(rules), passed_over: Vec::new(), warnings: Vec::new() }
    }

    /// Reports it if it looks at all like a character.
    pub(super) fn pass_over(&mut self, span: Span, why: Why) {
        self.pass_over_unless(span, why, |_| true);
    }

    /// Reports it if it looks like a character in a way that `counts`.
    pub(super) fn pass_over_unless(
        &mut self,
        span: Span,
        why: Why,
        counts: impl Fn(Resemblance) -> bool,
    ) {
        let is_reported = self.examine(&span, counts);
        self.passed_over.push(PassedOver { span, why, is_reported });
    }

    pub(super) fn pass_over_saying(&mut self, span: Span, why: Why, message: Phrase) {
        self.unread(&span, message);
        self.passed_over.push(PassedOver { span, why, is_reported: true });
    }

    /// Warns of text that changes no build, if it looks as though it was meant to.
    pub(super) fn examine(&mut self, span: &Span, counts: impl Fn(Resemblance) -> bool) -> bool {
        let Some(resemblance) = self.cues.find(span.text(), counts) else { return false };
        let message = match resemblance {
            Resemblance::Correction => phrase!(
                "this may correct or withdraw an entry, but no entry was changed by it",
                "エントリーの訂正や取り下げのようですが、どのエントリーにも反映していません"
            ),
            Resemblance::Stats => phrase!(
                "this seems to give stats, but was not read as an entry",
                "能力値らしいものが書かれていますが、エントリーとしては読んでいません"
            ),
            Resemblance::OtherOrder => {
                let order = join(self.rules.stats.iter().map(|stat| &stat.about.name), "/");
                phrase!(
                    "this names the stats in another order, but numbers alone are read as {order}",
                    "能力値が別の順番で書かれていますが、数字だけのビルドは{order}の順で読みます"
                )
            }
            Resemblance::Technique(id) => {
                let name = &self.rules.techniques[id].about.name;
                phrase!(
                    "this names {name}, but was not read as part of a list",
                    "{name}と書かれていますが、術のリストとしては読んでいません"
                )
            }
        };
        self.warn(Diagnostic::at(Code::UnreadLine, span, message).help(phrase!(
            "if it matters, write it into the entry; if not, nothing need be done",
            "必要ならエントリーを書き直してください。関係がなければ、そのままで構いません"
        )));
        true
    }

    /// The number of each line that stands directly under talk of an example.
    pub(super) fn lines_under_an_example(&self) -> HashSet<usize> {
        let speaks_of_one = |passed: &&PassedOver| {
            let text = fold(passed.span.text());
            let words = ["例", "見本", "サンプル", "example", "sample", "e.g."];
            passed.why == Why::Chatter && words.iter().any(|word| text.contains(word))
        };
        self.passed_over.iter().filter(speaks_of_one).map(|passed| passed.span.line() + 1).collect()
    }

    pub(super) fn unread(&mut self, span: &Span, message: Phrase) {
        self.warn(Diagnostic::at(Code::UnreadLine, span, message));
    }

    pub(super) fn warn(&mut self, warning: Diagnostic) {
        match self.warnings.len() {
            ..limits::ROSTER_WARNINGS => self.warnings.push(warning),
            limits::ROSTER_WARNINGS => self.warnings.push(
                problem!(
                    UnreadLine,
                    "this file has too many warnings to give; `roster` lists all that was passed over",
                    "このファイルは警告が多すぎるため、以降は省略します。読み飛ばした行は roster で確認できます"
                )
                .or_at(warning.0.span.as_ref()),
            ),
            _ => {}
        }
    }
}
