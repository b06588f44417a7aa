//! What becomes of those in a scene: wounds, stops, recoveries, and leaving it.

use super::cast::{Mention, Npcs, Party, Played, Player, Role, Taken, bad_move};
use super::elements::Listed;
use super::happening::{Elements, Happening};
use super::play::ScenePlayer;
use super::record::{SceneKey, SceneRecord};
use crate::lang::phrase;
use crate::source::{Span, excerpt, key};

impl ScenePlayer<'_> {
    /// An NPC's elements stop at once; a player character owes the stops, to be named with reasons.
    pub(super) fn wound(&mut self, party: usize, members: &[usize], damage: i64) {
        let Party { name, role, .. } = &mut self.cast.parties[party];
        let told = &mut self.happenings;
        match role {
            _ if damage == 0 => {}
            Role::Player(player) => {
                let more = damage.min(player.usable());
                player.owed += more;
                told.push(Happening::Owes { name: name.clone(), more });
                told.extend(
                    (player.is_dead() && more > 0).then(|| Happening::Died { name: name.clone() }),
                );
            }
            Role::Npcs(npcs) => {
                for &member in members {
                    let name = npcs.name_of(name, member);
                    let before = npcs.left[member];
                    let after = (before - damage).max(0);
                    npcs.left[member] = after;
                    told.push(Happening::Wounded { name: name.clone(), before, after });
                    told.extend((after == 0).then_some(Happening::Died { name }));
                }
            }
        }
    }

    /// Whom a stop or a recovery is about, and its elements with their text.
    fn listing(&self, record: &SceneRecord) -> Played<(Mention, Listed, Span)> {
        let (mention, rest) = self.cast.leading(&record.head)?;
        let listed = Listed::read(&record.head, &rest)?;
        if listed.count() == 0 {
            let word = record.head.key.word();
            return Err(bad_move(
                &record.head.value,
                phrase!(
                    "after the name, list the elements, or give a number of unnamed ones",
                    "名前のあとに、{word}する成功要素か、名前のない成功要素の個数を書いてください"
                ),
            ));
        }
        Ok((mention, listed, rest))
    }

    pub(super) fn stop(&mut self, record: &SceneRecord) -> Played {
        let (mention, listed, rest) = self.listing(record)?;
        let reason = record.required(SceneKey::Reason)?;
        let Party { name, role: Role::Player(player), .. } = &mut self.cast.parties[mention.party]
        else {
            return Err(bad_move(
                &record.head.value,
                phrase!("an NPC's elements stop by themselves", "NPCの成功要素は自動で停止します"),
            ));
        };
        listed.check_held(name, player)?;
        let (count, Player { owed, unnamed, .. }) = (listed.count(), &*player);
        if count > *owed {
            let message = phrase!(
                "this stops {count}, but {name} owes only {owed}",
                "{count}個停止していますが、{name}が停止すべき成功要素は{owed}個です"
            );
            return Err(bad_move(&rest, message));
        }
        if listed.others > *unnamed {
            let message = phrase!(
                "{name} has only {unnamed} unnamed elements left: name the ones to stop",
                "{name}の名前のない成功要素は残り{unnamed}個です。停止するものを名前で書いてください"
            );
            return Err(bad_move(&rest, message));
        }
        if reason.is_blank() {
            let message = phrase!("a stop needs a reason", "停止には理由が必要です");
            return Err(bad_move(&reason.key_span, message));
        }
        for span in &listed.named {
            player.named.entry(key(span.text())).and_modify(|(_, stop)| *stop = Some(span.clone()));
        }
        player.owed -= count;
        player.left -= count;
        player.unnamed -= listed.others;
        self.happenings.push(Happening::Stopped(changed(name, &listed, record, player.left)));
        Ok(())
    }

    pub(super) fn recover(&mut self, record: &SceneRecord) -> Played {
        let (mention, listed, rest) = self.listing(record)?;
        let Party { name, role, .. } = &mut self.cast.parties[mention.party];
        let (name, left) = match role {
            Role::Player(player) if player.is_dead() => {
                return Err(bad_move(
                    &mention.span,
                    phrase!("{name} is dead", "{name}は死亡しています"),
                ));
            }
            Role::Player(player) => (name.clone(), restore(name, player, &listed, &rest)?),
            Role::Npcs(npcs) => {
                let member = patient(npcs, &mention)?;
                let name = npcs.name_of(name, member);
                if let Some(named) = listed.named.first() {
                    let message = phrase!(
                        "an NPC's elements have no names: give a number",
                        "NPCの成功要素に名前はないので、個数で書いてください"
                    );
                    return Err(bad_move(named, message));
                }
                let left = &mut npcs.left[member];
                *left += at_most(listed.others, npcs.total - *left, &name, &rest)?;
                (name, *left)
            }
        };
        self.happenings.push(Happening::Recovered(changed(&name, &listed, record, left)));
        Ok(())
    }

    /// `退場`, or `再登場`.
    pub(super) fn come_or_go(&mut self, record: &SceneRecord) -> Played {
        let is_leaving = record.head.key == SceneKey::Leave;
        for mention in self.cast.mentions(&record.head, &record.head.value)? {
            let Party { name, role, .. } = &mut self.cast.parties[mention.party];
            let mut names = Vec::new();
            match role {
                Role::Player(player) if player.is_absent == is_leaving => {}
                Role::Player(player) => {
                    player.is_absent = is_leaving;
                    names.push(name.clone());
                }
                Role::Npcs(npcs) => {
                    let members = match is_leaving {
                        true => npcs.picked(&mention, usize::MAX, &mut Taken::new())?,
                        false => npcs.among(&mention, usize::MAX, |_, member| member.is_absent),
                    };
                    for member in members {
                        npcs.absent[member] = is_leaving;
                        names.push(npcs.name_of(name, member));
                    }
                }
            }
            if names.len() < mention.count.unwrap_or(1) as usize {
                let name = excerpt(mention.span.text());
                let message = match is_leaving {
                    true => phrase!("{name} has left already", "{name}はすでに退場しています"),
                    false => phrase!("{name} has not left", "{name}は退場していません"),
                };
                return Err(bad_move(&mention.span, message));
            }
            self.happenings.extend(names.into_iter().map(|name| match is_leaving {
                true => Happening::Left { name, reason: record.reason() },
                false => Happening::Returned { name, reason: record.reason() },
            }));
        }
        Ok(())
    }
}

fn changed(name: &str, listed: &Listed, record: &SceneRecord, left: i64) -> Elements {
    Elements {
        name: name.to_owned(),
        named: listed.named.iter().map(|span| span.text().to_owned()).collect(),
        unnamed: listed.others,
        reason: record.reason(),
        left,
    }
}

fn at_most(count: i64, lost: i64, name: &str, span: &Span) -> Played<i64> {
    let message = || {
        phrase!(
            "this recovers {count} unnamed elements, but {name} has lost only {lost}",
            "{name}が数で回復できるのは{lost}個までです。名前のある成功要素は名前で書いてください"
        )
    };
    if count <= lost { Ok(count) } else { Err(bad_move(span, message())) }
}

/// A number brings back unnamed elements first, and then lets off stops that are still owed.
/// Gives how many are left.
fn restore(name: &str, player: &mut Player, listed: &Listed, span: &Span) -> Played<i64> {
    for element in &listed.named {
        if player.stop_of(name, element)?.is_none() {
            let shown = excerpt(element.text());
            let message = phrase!(
                "{name}'s 【{shown}】 is not stopped",
                "{name}の【{shown}】は停止していません"
            );
            return Err(bad_move(element, message));
        }
        player.named.entry(key(element.text())).and_modify(|(_, stop)| *stop = None);
    }
    let stopped = player.total - player.named.len() as i64 - player.unnamed;
    let restored = at_most(listed.others, stopped + player.owed, name, span)?.min(stopped);
    player.owed -= listed.others - restored;
    player.unnamed += restored;
    player.left += restored + listed.named.len() as i64;
    Ok(player.left)
}

/// The one hurt member that a recovery can mean.
fn patient(npcs: &Npcs, mention: &Mention) -> Played<usize> {
    let name = excerpt(mention.span.text());
    let hurt = npcs.among(mention, 2, |_, member| (1..npcs.total).contains(&member.left));
    let message = match hurt[..] {
        [only] if mention.count.is_none() => return Ok(only),
        [] => phrase!("no living `{name}` is hurt", "負傷している「{name}」はいません"),
        _ => phrase!(
            "more than one is hurt: give the number of one after the name",
            "負傷者が複数います。名前のあとに番号を付けて、一人ずつ書いてください"
        ),
    };
    Err(bad_move(&mention.span, message))
}
