//! A list of elements, as a line gives it.

use std::collections::HashSet;

use super::cast::{Played, Player, bad_move};
use super::record::KeyValue;
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::source::{Folded, Span, excerpt, key, whole_number};

/// Elements as a line lists them: some by name, and a number of others.
pub(super) struct Listed {
    pub(super) named: Vec<Span>,
    pub(super) others: i64,
}

impl Listed {
    /// `【a】【b】 2`, or `a、b、2`.
    pub(super) fn read(entry: &KeyValue, span: &Span) -> Result<Listed, Diagnostic> {
        let folded = Folded::new(span);
        let mut listed = Listed { named: Vec::new(), others: 0 };
        let mut rest = folded.text.as_str();
        loop {
            rest = rest.trim_start_matches([' ', '\t', ',', '+']);
            let (item, is_name) = match rest.strip_prefix('【') {
                _ if rest.is_empty() => break,
                Some(inside) => {
                    let unclosed = || {
                        problem!(
                            Unclosed,
                            &folded.span_of(rest),
                            "this `【` is never closed",
                            "この「【」が閉じられていません"
                        )
                    };
                    let (name, after) = inside
                        .split_once('】')
                        .filter(|(name, _)| !name.contains('【'))
                        .ok_or_else(unclosed)?;
                    rest = after;
                    (name, true)
                }
                None => {
                    let item;
                    (item, rest) = rest.split_at(rest.find([',', '+', '【']).unwrap_or(rest.len()));
                    if item.trim() == "なし" {
                        continue;
                    }
                    (item, whole_number(item).is_none())
                }
            };
            let item = folded.span_of(item.trim());
            if is_name {
                listed.named.push(item)
            } else {
                listed.others += entry.number_in(&item, "elements")?
            }
        }
        let mut seen = HashSet::new();
        match listed.named.iter().find(|name| !seen.insert(key(name.text()))) {
            Some(again) => Err(problem!(
                Duplicate,
                again,
                "this element is listed twice",
                "この成功要素が二度書かれています"
            )),
            None => Ok(listed),
        }
    }

    pub(super) fn count(&self) -> i64 {
        self.named.len() as i64 + self.others
    }

    /// Checks that the player has each named element, and has not stopped it.
    pub(super) fn check_held(&self, owner: &str, player: &Player) -> Played {
        for span in &self.named {
            if let Some(stop) = player.stop_of(owner, span)? {
                let name = excerpt(span.text());
                let message = phrase!(
                    "{owner}'s 【{name}】 is stopped",
                    "{owner}の【{name}】は停止しています"
                );
                return Err(bad_move(span, message)
                    .note(stop, phrase!("it is stopped here", "ここで停止しました")));
            }
        }
        Ok(())
    }
}
