//! Who is in a scene, and what each has left.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::record::{KeyValue, whole_number};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::source::{Folded, Span, excerpt, key};

use crate::limits;

pub(super) type Played<T = ()> = Result<T, Diagnostic>;

pub(crate) struct Party {
    pub(crate) name: String,
    pub(super) power: i64,
    pub(super) weapon: i64,
    pub(crate) role: Role,
    pub(super) span: Span,
}

pub(crate) enum Role {
    Player(Player),
    Npcs(Npcs),
}

#[derive(Default)]
pub(crate) struct Player {
    pub(crate) total: i64,
    pub(crate) left: i64,
    /// Stops that damage has called for, and that the file has not yet named.
    pub(crate) owed: i64,
    /// Each named element by its key: its name, and where it was stopped.
    pub(crate) named: IndexMap<String, (String, Option<Span>)>,
    pub(crate) unnamed: i64,
    pub(super) armour: i64,
    pub(super) two_hands: bool,
}

pub(crate) struct Npcs {
    pub(crate) total: i64,
    /// The elements that each member has left.
    pub(crate) members: Vec<i64>,
    pub(super) attack_share: Option<i64>,
    pub(super) defence_share: Option<i64>,
}

impl Player {
    /// Stops that are owed will be made, so they count already.
    pub(crate) fn is_dead(&self) -> bool {
        self.owed >= self.left
    }
}

pub(super) fn bad_move(span: &Span, message: Phrase) -> Diagnostic {
    Diagnostic::at(Code::BadMove, span, message)
}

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
        let mut seen = HashMap::new();
        match listed.named.iter().find(|name| seen.insert(key(name.text()), ()).is_some()) {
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
    pub(super) fn check_held(&self, owner: &str, player: &Player) -> Result<(), Diagnostic> {
        for span in &self.named {
            let name = excerpt(span.text());
            match player.named.get(&key(span.text())) {
                Some((_, None)) => {}
                Some((_, Some(stop))) => {
                    return Err(bad_move(
                        span,
                        phrase!(
                            "{owner}'s 【{name}】 is stopped",
                            "{owner}の【{name}】は停止しています"
                        ),
                    )
                    .note(stop, phrase!("it is stopped here", "ここで停止しました")));
                }
                None => {
                    let known: Vec<&str> =
                        player.named.values().map(|(name, _)| name.as_str()).collect();
                    return Err(problem!(
                        UnknownName,
                        span,
                        "{owner} has no element 【{name}】",
                        "{owner}に【{name}】という成功要素はありません"
                    )
                    .offer(&name, &known));
                }
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Cast {
    pub(super) parties: Vec<Party>,
    index: HashMap<String, usize>,
    npcs: usize,
}

/// Some of a party, as an exchange names them.
pub(super) struct Mention {
    pub(super) party: usize,
    /// `山賊×2`.
    pub(super) count: Option<i64>,
    /// `山賊2`, from 1.
    pub(super) member: Option<usize>,
    pub(super) span: Span,
}

impl Cast {
    pub(super) fn add(&mut self, party: Party) -> Result<(), Diagnostic> {
        if party.name.is_empty() {
            return Err(problem!(
                MissingField,
                "a name must follow the colon",
                "コロンのあとに名前を書いてください"
            ));
        }
        if party.name.chars().nth(limits::NAME).is_some() {
            return Err(Diagnostic::name_too_long(&party.span));
        }
        self.npcs += if let Role::Npcs(npcs) = &party.role { npcs.members.len() } else { 0 };
        if self.npcs > limits::SCENE_NPCS {
            let limit = limits::SCENE_NPCS;
            return Err(problem!(
                Limit,
                "a scene may have at most {limit} NPCs",
                "シーンに出せるNPCは{limit}人までです"
            ));
        }
        if let Some(first) = self.index.insert(key(&party.name), self.parties.len()) {
            return Err(problem!(
                Duplicate,
                &party.span,
                "someone of this name is already in the scene",
                "同じ名前がすでにシーンにいます"
            )
            .note(&self.parties[first].span, phrase!("the first is here", "一人目はここです")));
        }
        self.parties.push(party);
        Ok(())
    }

    fn lookup(&self, name: &str) -> Option<usize> {
        self.index.get(&key(name.trim())).copied()
    }

    pub(super) fn find(&self, span: &Span) -> Result<usize, Diagnostic> {
        self.lookup(span.text()).ok_or_else(|| {
            let name = excerpt(span.text());
            let known = self.parties.iter().map(|party| party.name.as_str()).collect::<Vec<_>>();
            problem!(
                UnknownName,
                span,
                "no one called `{name}` is in the scene yet",
                "「{name}」はまだシーンにいません"
            )
            .offer(&name, &known)
        })
    }

    /// The party whose name starts `span`, and the text after it.
    pub(super) fn leading(&self, span: &Span) -> Result<(usize, Span), Diagnostic> {
        let text = span.text();
        let breaks = text
            .match_indices(|c: char| c.is_whitespace() || "【、,，".contains(c))
            .map(|(at, _)| at)
            .take(8);
        let ends: Vec<usize> = breaks.chain([text.len()]).collect();
        let end =
            ends.iter().rev().find(|&&end| self.lookup(&text[..end]).is_some()).unwrap_or(&ends[0]);
        Ok((self.find(&span.part(0..*end))?, span.part(*end..text.len()).trimmed()))
    }

    pub(super) fn mentions(
        &self,
        entry: &KeyValue,
        span: &Span,
    ) -> Result<Vec<Mention>, Diagnostic> {
        let folded = Folded::new(span);
        let mention = |text: &str| {
            let whole = folded.span_of(text);
            let mut mention = Mention { party: 0, count: None, member: None, span: whole.clone() };
            let unnumbered = text.trim_end_matches(|c: char| c.is_ascii_digit());
            let number = folded.span_of(&text[unnumbered.len()..]);
            let mut name = whole.clone();
            if self.lookup(whole.text()).is_none() && !number.text().is_empty() {
                let value = entry.number_in(&number, "count")?;
                name = folded.span_of(
                    unnumbered.trim_end().strip_suffix(['*', 'x']).unwrap_or(unnumbered).trim(),
                );
                if unnumbered.trim_end().ends_with(['*', 'x']) {
                    mention.count = Some(value)
                } else {
                    mention.member = Some(value as usize)
                }
            }
            Ok(Mention { party: self.find(&name)?, ..mention })
        };
        folded.text.split(',').map(|text| mention(text.trim())).collect()
    }
}

impl Npcs {
    /// The living members that a mention picks; `unstated` is how many if it gives no number.
    pub(super) fn picked(
        &self,
        mention: &Mention,
        unstated: usize,
    ) -> Result<Vec<usize>, Diagnostic> {
        let living = (0..self.members.len()).filter(|&member| {
            self.members[member] > 0 && mention.member.is_none_or(|wanted| wanted == member + 1)
        });
        let picked: Vec<usize> =
            living.take(mention.count.map_or(unstated, |count| count as usize)).collect();
        let name = excerpt(mention.span.text());
        let alive = picked.len();
        match mention.count {
            _ if picked.is_empty() => Err(bad_move(
                &mention.span,
                phrase!("there is no living `{name}`", "生きている「{name}」はいません"),
            )),
            Some(count) if count as usize > alive => Err(bad_move(
                &mention.span,
                phrase!("only {alive} of these are alive", "生きているのは{alive}人だけです"),
            )),
            _ => Ok(picked),
        }
    }
}
