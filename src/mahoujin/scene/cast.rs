//! Who is in a scene, and what each has left.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::record::KeyValue;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::mahoujin::exchange::Blow;
use crate::source::{Folded, Span, excerpt, key};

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
    pub(crate) is_absent: bool,
}

pub(crate) struct Npcs {
    pub(crate) total: i64,
    /// By member: the elements left, and whether it has left the scene.
    pub(crate) left: Vec<i64>,
    pub(crate) absent: Vec<bool>,
    pub(super) attack_share: Option<i64>,
    pub(super) defence_share: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Member {
    /// Elements.
    pub(crate) left: i64,
    pub(crate) is_absent: bool,
}

impl Party {
    pub(super) fn blow(&self) -> Blow {
        Blow::Armed { power: self.power, weapon: self.weapon }
    }
}

impl Player {
    pub(super) fn usable(&self) -> i64 {
        self.left - self.owed
    }

    /// Where a named element was stopped, if it is.
    pub(super) fn stop_of(&self, owner: &str, element: &Span) -> Played<Option<&Span>> {
        let (_, stop) = self.named.get(&key(element.text())).ok_or_else(|| {
            let name = excerpt(element.text());
            let known: Vec<&str> = self.named.values().map(|(name, _)| name.as_str()).collect();
            problem!(
                UnknownName,
                element,
                "{owner} has no element 【{name}】",
                "{owner}に【{name}】という成功要素はありません"
            )
            .offer(&name, &known)
        })?;
        Ok(stop.as_ref())
    }
    /// Stops that are owed will be made, so they count already.
    pub(crate) fn is_dead(&self) -> bool {
        self.owed >= self.left
    }
}

pub(super) fn bad_move(span: &Span, message: Phrase) -> Diagnostic {
    Diagnostic::at(Code::BadMove, span, message)
}

#[derive(Default)]
pub(super) struct Cast {
    pub(super) parties: Vec<Party>,
    index: HashMap<String, usize>,
    npcs: usize,
}

/// Whether a record has named an NPC yet, by party and member.
pub(super) type Taken = HashMap<usize, Vec<bool>>;

/// Some of a party, as an exchange names them.
pub(super) struct Mention {
    pub(super) party: usize,
    /// `山賊×2`.
    pub(super) count: Option<i64>,
    /// `山賊2`, from 1.
    pub(super) member: Option<usize>,
    pub(super) span: Span,
}

/// A folded name, apart from the number that may end it: `山賊2`, `山賊*2` or `山賊2人`.
pub(super) struct Numbered<'a> {
    pub(super) stem: &'a str,
    pub(super) digits: &'a str,
    pub(super) has_counter: bool,
}

impl<'a> Numbered<'a> {
    pub(super) fn of(name: &'a str) -> Self {
        let uncounted = name.trim_end_matches(['人', '匹', '体', '頭']);
        let stem = uncounted.trim_end_matches(|c: char| c.is_ascii_digit());
        Numbered {
            stem,
            digits: &uncounted[stem.len()..],
            has_counter: uncounted.len() < name.len(),
        }
    }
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
        self.npcs += if let Role::Npcs(npcs) = &party.role { npcs.left.len() } else { 0 };
        if self.npcs > limits::SCENE_NPCS {
            let limit = limits::SCENE_NPCS;
            return Err(problem!(
                Limit,
                "a scene may have at most {limit} NPCs",
                "シーンに出せるNPCは{limit}人までです"
            ));
        }
        if let Some(first) = self.index.insert(key(&party.name), self.parties.len()) {
            let name = excerpt(&party.name);
            return Err(problem!(
                Duplicate,
                &party.span,
                "`{name}` is already in the scene",
                "「{name}」はすでに登場しています"
            )
            .note(&self.parties[first].span, phrase!("the first is here", "一人目はここです")));
        }
        self.parties.push(party);
        Ok(())
    }

    fn lookup(&self, name: &str) -> Option<usize> {
        self.index.get(&key(name.trim())).copied()
    }

    pub(super) fn has_group(&self, name: &str) -> bool {
        let role = self.lookup(name).map(|party| &self.parties[party].role);
        matches!(role, Some(Role::Npcs(npcs)) if npcs.left.len() > 1)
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

    /// A player character who is alive and in the scene.
    pub(super) fn able(&self, party: usize, span: &Span) -> Played<&Player> {
        let name = &self.parties[party].name;
        let message = match &self.parties[party].role {
            Role::Player(player) if player.is_dead() => {
                phrase!("{name} is dead", "{name}は死亡しています")
            }
            Role::Player(player) if player.is_absent => phrase!(
                "{name} has left the scene; `再登場：{name}` brings them back",
                "{name}は退場しています。戻すには「再登場：{name}」と書きます"
            ),
            Role::Player(player) => return Ok(player),
            Role::Npcs(_) => phrase!(
                "{name} is an NPC; an NPC's attack is written `防御：PC ← {name}`",
                "{name}はNPCです。NPCの攻撃は「防御：PC ← {name}」と書きます"
            ),
        };
        Err(bad_move(span, message))
    }

    /// Whom the entry's value names first, and the text after the name.
    pub(super) fn leading(&self, entry: &KeyValue) -> Played<(Mention, Span)> {
        let span = &entry.value;
        let text = span.text();
        let breaks = text
            .match_indices(|c: char| c.is_whitespace() || "【、,，".contains(c))
            .map(|(at, _)| at)
            .take(8);
        let ends: Vec<usize> = breaks.chain([text.len()]).collect();
        let end =
            ends.iter().rev().find(|&&end| self.lookup(&text[..end]).is_some()).unwrap_or(&ends[0]);
        Ok((self.mention(entry, &span.part(0..*end))?, span.part(*end..text.len()).trimmed()))
    }

    pub(super) fn mentions(&self, entry: &KeyValue, span: &Span) -> Played<Vec<Mention>> {
        // A name may have a comma of its own.
        if self.lookup(span.text()).is_some() {
            return Ok(vec![self.mention(entry, span)?]);
        }
        let folded = Folded::new(span);
        folded
            .text
            .split(',')
            .map(|text| self.mention(entry, &folded.span_of(text.trim())))
            .collect()
    }

    fn mention(&self, entry: &KeyValue, span: &Span) -> Played<Mention> {
        let folded = Folded::new(span);
        let Numbered { stem, digits, has_counter } = Numbered::of(&folded.text);
        let span = span.clone();
        if self.lookup(span.text()).is_some() || digits.is_empty() || stem.is_empty() {
            return Ok(Mention { party: self.find(&span)?, count: None, member: None, span });
        }
        let value = entry.number_in(&folded.span_of(digits), "count")?;
        let counted = stem.trim_end().strip_suffix(['*', 'x']).or(has_counter.then_some(stem));
        let party = self.find(&folded.span_of(counted.unwrap_or(stem).trim()))?;
        if let Role::Player(_) = self.parties[party].role {
            let message = phrase!(
                "only a group of NPCs takes a number",
                "数を付けられるのはNPCの集団だけです"
            );
            return Err(bad_move(&span, message));
        }
        let member = counted.is_none().then_some(value as usize);
        Ok(Mention { party, count: counted.map(|_| value), member, span })
    }
}

impl Npcs {
    pub(crate) fn members(&self) -> impl Iterator<Item = Member> {
        self.left.iter().zip(&self.absent).map(|(&left, &is_absent)| Member { left, is_absent })
    }

    pub(super) fn name_of(&self, group: &str, member: usize) -> String {
        if self.left.len() > 1 { format!("{group}{}", member + 1) } else { group.to_owned() }
    }

    /// Those that a mention picks of the fitting members; `unstated` is how many if it gives no number.
    pub(super) fn among(
        &self,
        mention: &Mention,
        unstated: usize,
        fits: impl Fn(usize, Member) -> bool,
    ) -> Vec<usize> {
        let fitting = self.members().enumerate().filter(|(index, member)| {
            fits(*index, *member) && mention.member.is_none_or(|wanted| wanted == index + 1)
        });
        let count = mention.count.map_or(unstated, |count| count as usize);
        fitting.map(|(index, _)| index).take(count).collect()
    }

    /// The same, of those alive, in the scene and not yet taken, of whom there must be enough.
    pub(super) fn picked(
        &self,
        mention: &Mention,
        unstated: usize,
        taken: &mut Taken,
    ) -> Played<Vec<usize>> {
        let is_named_again = taken.contains_key(&mention.party);
        let taken = taken.entry(mention.party).or_insert_with(|| vec![false; self.left.len()]);
        let picked = self.among(mention, unstated, |index, member| {
            member.left > 0 && !member.is_absent && !taken[index]
        });
        if is_named_again && picked.len() < mention.count.unwrap_or(1) as usize {
            let message = phrase!(
                "too few are left who are not named already",
                "すでに書いた者を除くと、人数が足りません"
            );
            return Err(bad_move(&mention.span, message));
        }
        picked.iter().for_each(|&index| taken[index] = true);
        let name = excerpt(mention.span.text());
        let alive = picked.len();
        match mention.count {
            _ if picked.is_empty() => Err(bad_move(
                &mention.span,
                phrase!(
                    "there is no living `{name}` in the scene",
                    "この場に生きている「{name}」はいません"
                ),
            )),
            Some(count) if count as usize > alive => Err(bad_move(
                &mention.span,
                phrase!(
                    "only {alive} of these are alive and in the scene",
                    "この場で生きているのは{alive}人だけです"
                ),
            )),
            _ => Ok(picked),
        }
    }
}
