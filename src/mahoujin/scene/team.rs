//! The player characters who act in an exchange, and the elements that they put forward.

use std::collections::HashSet;

use super::cast::{Cast, Played, Player, bad_move};
use super::elements::Listed;
use super::record::{KeyValue, SceneKey, SceneRecord};
use crate::diagnostic::problem;
use crate::lang::{Phrase, join, phrase};
use crate::limits;
use crate::source::{Folded, Span, fold};

pub(super) struct Actor<'c> {
    pub(super) party: usize,
    pub(super) name: &'c str,
    pub(super) player: &'c Player,
}

/// One character, or several who act together.
pub(super) struct Team<'c>(pub(super) Vec<Actor<'c>>);

#[derive(Default)]
pub(super) struct Submission {
    /// `None` until everyone's are in.
    pub(super) elements: Option<i64>,
    /// Whether it is the SD's final count, to which armour and a grip add nothing.
    pub(super) is_extracted: bool,
    pub(super) remarks: Vec<Phrase>,
}

impl<'c> Actor<'c> {
    pub(super) fn of(cast: &'c Cast, party: usize, span: &Span) -> Played<Self> {
        Ok(Actor { party, name: &cast.parties[party].name, player: cast.able(party, span)? })
    }

    pub(super) fn submits(&self, entry: &KeyValue, span: &Span) -> Played<i64> {
        let listed = Listed::read(entry, span)?;
        listed.check_held(self.name, self.player)?;
        within_means(listed.count(), self.name, self.player.usable(), span)
    }
}

fn within_means(count: i64, name: &str, left: i64, span: &Span) -> Played<i64> {
    if count <= left {
        return Ok(count);
    }
    let message = phrase!(
        "{name} submits {count} elements, but has only {left} left",
        "{name}の成功要素は残り{left}個ですが、{count}個提出しています"
    );
    Err(bad_move(span, message).help(phrase!(
        "if the SD counts more, as with equipment, give that count as `抽出：{count}`",
        "装備のぶんなどを含めてSDが認めた数なら、「抽出：{count}」と書きます"
    )))
}

impl<'c> Team<'c> {
    pub(super) fn of(cast: &'c Cast, head: &KeyValue, names: &Span) -> Played<Self> {
        let mentions = cast.mentions(head, names)?;
        if let Some(excess) = mentions.get(limits::SCENE_TEAM) {
            let limit = limits::SCENE_TEAM;
            return Err(problem!(
                Limit,
                &excess.span,
                "at most {limit} characters can act together",
                "一緒に行動できるのは{limit}人までです"
            ));
        }
        let mut seen = HashSet::new();
        let actors = mentions.iter().map(|mention| match seen.insert(mention.party) {
            true => Actor::of(cast, mention.party, &mention.span),
            false => Err(problem!(
                Duplicate,
                &mention.span,
                "this character is named twice",
                "同じキャラクターが二度書かれています"
            )),
        });
        actors.collect::<Played<_>>().map(Team)
    }

    pub(super) fn names(&self) -> String {
        join(self.0.iter().map(|actor| actor.name), "、")
    }

    pub(super) fn total(&self, of: impl Fn(&Player) -> i64) -> i64 {
        self.0.iter().map(|actor| of(actor.player)).sum()
    }

    pub(super) fn submission(&self, record: &SceneRecord) -> Played<Submission> {
        let entries: Vec<&KeyValue> =
            record.all(SceneKey::Submit).filter(|entry| !entry.is_blank()).collect();
        let submission = match (&self.0[..], &entries[..]) {
            (_, []) => Submission::default(),
            ([_], [first, second, ..]) => return Err(second.repeating(first)),
            ([alone], [entry]) => Submission {
                elements: Some(alone.submits(entry, &entry.value)?),
                ..Submission::default()
            },
            _ => self.pooled(&entries)?,
        };
        Ok(match record.get(SceneKey::Extracted).filter(|entry| !entry.is_blank()) {
            Some(entry) => Submission {
                elements: Some(entry.unsigned("elements")?),
                is_extracted: true,
                remarks: Vec::new(),
            },
            None => submission,
        })
    }

    /// Each member's elements after their name, or else only a total.
    fn pooled(&self, entries: &[&KeyValue]) -> Played<Submission> {
        let mut counts = vec![None; self.0.len()];
        for entry in entries {
            let shares = self.shares(&entry.value);
            if shares.is_empty() {
                return self.unattributed(entry, entries.len() == 1);
            }
            for (member, span) in shares.into_iter().filter(|(_, span)| !span.text().is_empty()) {
                let actor = &self.0[member];
                if counts[member].replace(actor.submits(entry, &span)?).is_some() {
                    let name = actor.name;
                    return Err(problem!(
                        Duplicate,
                        &span,
                        "{name} has submitted already",
                        "{name}の提出が二度書かれています"
                    ));
                }
            }
        }
        let each = self.0.iter().zip(&counts).map(|(Actor { name, .. }, count)| match count {
            Some(count) => phrase!("{name} {count}", "{name}{count}個"),
            None => phrase!("{name} not yet", "{name}はまだ"),
        });
        let (en, ja): (Vec<_>, Vec<_>) = each.map(|part| (part.en, part.ja)).unzip();
        let (en, ja) = (join(en, ", "), join(ja, "、"));
        let elements: Option<i64> = counts.into_iter().sum();
        let remark = match elements {
            Some(_) => phrase!("submitted: {en}", "提出：{ja}"),
            None => phrase!(
                "submitted: {en}; the counts below are for all of them together",
                "提出：{ja}（以下の個数は全員の合計）"
            ),
        };
        Ok(Submission { elements, is_extracted: false, remarks: vec![remark] })
    }

    fn unattributed(&self, entry: &KeyValue, is_only: bool) -> Played<Submission> {
        let listed = Listed::read(entry, &entry.value)?;
        if !is_only || !listed.named.is_empty() {
            let name = self.0[0].name;
            return Err(bad_move(
                &entry.value,
                phrase!(
                    "say whose these are, as in `提出：{name} 3`",
                    "「提出：{name} 3」のように、誰の成功要素かを先に書いてください"
                ),
            ));
        }
        let total =
            within_means(listed.others, &self.names(), self.total(Player::usable), &entry.value)?;
        Ok(Submission { elements: Some(total), ..Submission::default() })
    }

    /// The text after each member's name, up to the next. Empty unless it begins with one.
    fn shares(&self, value: &Span) -> Vec<(usize, Span)> {
        let folded = Folded::new(value);
        let text = folded.text.as_str();
        let names: Vec<String> = self.0.iter().map(|actor| fold(actor.name)).collect();
        let named_at = |start: usize| {
            let after = |(member, name): (usize, &String)| {
                let rest = text[start..].strip_prefix(name.as_str())?;
                (!rest.starts_with(char::is_alphabetic))
                    .then_some((text.len() - rest.len(), member))
            };
            let (end_of_name, member) = names.iter().enumerate().filter_map(after).max()?;
            Some((start, end_of_name, member))
        };
        let Some(first) = named_at(0) else { return Vec::new() };
        let later = text.match_indices([',', '+', ' ']).filter_map(|(at, _)| named_at(at + 1));
        let mut starts: Vec<_> = std::iter::once(first).chain(later).collect();
        starts.dedup_by(|(start, ..), (_, end_of_name, _)| start < end_of_name);
        let ends = starts[1..].iter().map(|&(start, ..)| start - 1).chain([text.len()]);
        let share = |(&(_, from, member), to): (&(usize, usize, usize), usize)| {
            (member, folded.span(from..to.max(from)).trimmed())
        };
        starts.iter().zip(ends).map(share).collect()
    }
}
