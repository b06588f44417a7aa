//! Finds the sheets and one-line builds in free text, such as a pasted forum thread.
//!
//! `reader` gives each line to a build, to a label such as a name, or to the ledger. `naming`
//! then decides whose each label is.

mod chatter;
mod list_style;
mod naming;
mod post;
mod reader;

use self::reader::{Quotes, ThreadReader};
use super::draft::Draft;
use super::ledger::{Ledger, Why};
use super::marker::Keys;
use crate::ir::DuelRules;
use crate::lang::phrase;
use crate::source::Span;

pub(super) fn read<'r>(
    text: &Span,
    keys: &Keys<'_>,
    rules: &'r DuelRules,
) -> (Vec<Draft>, Ledger<'r>) {
    let pass = |quotes| ThreadReader::read(text, keys, rules, quotes);
    // A quoted sheet is someone else's entry, unless the file holds nothing else.
    let mut found = pass(Quotes::PassedOver);
    if found.drafts.is_empty() && found.fragments.is_empty() {
        found = pass(Quotes::Read);
    }
    if found.drafts.is_empty() && !found.fragments.is_empty() {
        return (found.fragments, found.ledger);
    }
    for fragment in found.fragments {
        let message = phrase!(
            "this looks like the start of a sheet, but is too little to be one",
            "シートの書き出しに見えますが、内容が足りないので読み飛ばしました"
        );
        found.ledger.pass_over_saying(fragment.span, Why::Fragment, message);
    }
    (found.drafts, found.ledger)
}
