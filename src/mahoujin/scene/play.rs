//! Plays a scene's records in order, through the fifth step: stopping elements.

use super::cast::{Cast, Listed, Mention, Party, Played, Player, Role, bad_move};
use super::entrance::{equip, party};
use super::happening::Happening;
use super::record::{KeyValue, SceneKey, SceneRecord};
use crate::diagnostic::problem;
use crate::ir::CombatRules;
use crate::lang::{join, phrase};
use crate::mahoujin::exchange::{Blow, Exchange, ExchangeKind, Foe, Strength};
use crate::mahoujin::steps::armour_against_one;
use crate::mahoujin::terms::{art_named, checked_scale};
use crate::mahoujin::{Judgement, Roll, judge};
use crate::number::Number;
use crate::source::{Folded, Span, fold, key};

pub(super) struct ScenePlayer<'r> {
    rules: &'r CombatRules,
    unit: Option<i64>,
    seed: u64,
    /// Counts attacks, so that a roll depends on nothing written after it.
    throws: u64,
    pub(super) cast: Cast,
    /// What the record being played has led to so far.
    happenings: Vec<Happening>,
}

impl<'r> ScenePlayer<'r> {
    pub(super) fn new(rules: &'r CombatRules, seed: u64) -> Self {
        ScenePlayer {
            rules,
            unit: None,
            seed,
            throws: 0,

            cast: Cast::default(),
            happenings: Vec::new(),
        }
    }

    fn tell(&mut self, happening: Happening) {
        self.happenings.push(happening);
    }

    pub(super) fn play(&mut self, record: &SceneRecord) -> Played<Vec<Happening>> {
        self.obey(record).map_err(|error| error.or_at(Some(&record.head.key_span)))?;
        Ok(std::mem::take(&mut self.happenings))
    }

    fn obey(&mut self, record: &SceneRecord) -> Played {
        let head = &record.head;
        match head.key {
            SceneKey::Unit if !self.cast.parties.is_empty() => {
                return Err(bad_move(
                    &head.key_span,
                    phrase!(
                        "判定単位 cannot change once anyone has entered",
                        "誰かが登場したあとで判定単位は変えられません"
                    ),
                ));
            }
            SceneKey::Unit => self.unit = Some(head.number("unit")?),
            SceneKey::Seed => self.seed = head.number("seed")? as u64,
            SceneKey::Note => self.tell(Happening::Note(head.value.text().to_owned())),
            SceneKey::Character | SceneKey::Npc => {
                self.cast.add(party(record, self.rules, self.unit()?)?)?
            }
            SceneKey::Equip => {
                let party = self.cast.find(&head.value)?;
                equip(&mut self.cast.parties[party], record)?;
            }
            SceneKey::Attack => self.attack(record)?,
            SceneKey::Stop => self.stop(record)?,
            _ => self.withstand(record)?,
        }
        Ok(())
    }

    fn unit(&self) -> Played<i64> {
        self.unit.ok_or_else(|| {
            problem!(
                MissingField,
                "a line such as `判定単位：200` must come before this",
                "これより前に「判定単位：200」のような行が必要です"
            )
        })
    }

    /// A player character who is still alive.
    fn living(&self, party: usize, span: &Span) -> Played<&Player> {
        let name = &self.cast.parties[party].name;
        match &self.cast.parties[party].role {
            Role::Player(player) if player.is_dead() => {
                Err(bad_move(span, phrase!("{name} is dead", "{name}は死亡しています")))
            }
            Role::Player(player) => Ok(player),
            Role::Npcs(_) => Err(bad_move(
                span,
                phrase!(
                    "{name} is an NPC; an NPC's attack is written `防御：PC ← {name}`",
                    "{name}はNPCです。NPCの攻撃は「防御：PC ← {name}」と書きます"
                ),
            )),
        }
    }

    fn submitted(&self, party: usize, entry: &KeyValue, span: &Span) -> Played<i64> {
        let name = &self.cast.parties[party].name;
        let player = self.living(party, span)?;
        let listed = Listed::read(entry, &entry.value)?;
        listed.check_held(name, player)?;
        let count = listed.count();
        let left = player.left - player.owed;
        if entry.value.text().is_empty() {
            return Err(problem!(
                MissingField,
                &entry.key_span,
                "list the elements, or write 0",
                "成功要素を並べるか、0と書いてください"
            ));
        }
        if count > left {
            return Err(bad_move(
                &entry.value,
                phrase!(
                    "{name} submits {count} elements, but has only {left} left",
                    "{name}の成功要素は残り{left}個ですが、{count}個提出しています"
                ),
            ));
        }
        Ok(count)
    }

    fn exchange(
        &self,
        kind: ExchangeKind,
        record: &SceneRecord,
        foes: Vec<Foe>,
    ) -> Played<Exchange> {
        let scale = record.get(SceneKey::Scale).map(|entry| {
            let scale = Number::parse(&fold(entry.value.text())).ok_or_else(|| {
                problem!(
                    BadValue,
                    "write a number such as `1/2` or `2`",
                    "「1/2」や「2」のような数を書いてください"
                )
            });
            scale
                .and_then(|scale| checked_scale(Some(scale)))
                .map_err(|error| error.or_at(Some(&entry.value)))
        });
        let difficulty = record.number(SceneKey::Difficulty, "difficulty")?;
        Ok(Exchange {
            kind,
            unit: self.unit()?,
            foes,
            difficulty,
            armour: 0,
            two_hands: false,
            art: None,
            scale: scale.unwrap_or(Ok(Number::ONE))?,
        })
    }

    fn attack(&mut self, record: &SceneRecord) -> Played {
        let (actor_span, targets) = sides(&record.head, "→")?;
        let actor = self.cast.find(&actor_span)?;
        let targets = self.cast.mentions(&record.head, &targets)?;
        let submitted = self.submitted(actor, record.required(SceneKey::Submit)?, &actor_span)?;
        let (art, roll) = self.art(record)?;
        let party = &self.cast.parties[actor];
        let two_hands = self.living(actor, &actor_span)?.two_hands;
        let blow = Blow::Armed { power: party.power, weapon: party.weapon };
        let mut fatigue = 0;
        let players = targets
            .iter()
            .filter(|target| matches!(self.cast.parties[target.party].role, Role::Player(_)))
            .count();
        if let Some(opposing) = record.get(SceneKey::Opposing).filter(|_| players != 1) {
            return Err(bad_move(
                &opposing.key_span,
                phrase!(
                    "対抗 is for an attack on exactly one player character",
                    "「対抗」は、PC一人を攻撃するときに書きます"
                ),
            ));
        }
        for target in &targets {
            let (strength, members) = self.defence(target, record)?;
            let foe = Foe { count: members.len().max(1) as i64, strength, blow };
            let exchange = Exchange {
                two_hands,
                art,
                ..self.exchange(ExchangeKind::Attack, record, vec![foe])?
            };
            let judgement = judge(self.rules, &exchange, submitted, &roll).map_err(|error| {
                error.or_at(
                    record
                        .get(SceneKey::Dice)
                        .or(record.get(SceneKey::Level))
                        .map(|entry| &entry.value),
                )
            })?;
            let damage = judgement.damage;
            let seed = (art.is_some() && record.get(SceneKey::Dice).is_none()).then_some(self.seed);
            fatigue = judgement.fatigue;
            self.announce(actor, target.span.text().to_owned(), exchange, judgement, seed);
            self.wound(target.party, &members, damage);
        }
        self.wound(actor, &[], fatigue);
        Ok(())
    }

    /// What a target opposes an attack with, and which of its members are hit.
    fn defence(
        &self,
        target: &Mention,
        record: &SceneRecord,
    ) -> Played<(Option<Strength>, Vec<usize>)> {
        let party = &self.cast.parties[target.party];
        match &party.role {
            Role::Npcs(npcs) => Ok((
                npc_strength(party, npcs.defence_share, SceneKey::DefenceShare, record)?,
                npcs.picked(target, 1)?,
            )),
            Role::Player(_) if target.count.is_some() || target.member.is_some() => Err(bad_move(
                &target.span,
                phrase!(
                    "only a group of NPCs takes a number",
                    "数を付けられるのはNPCの集団だけです"
                ),
            )),
            Role::Player(_) => {
                let own = self.submitted(
                    target.party,
                    record.required(SceneKey::Opposing)?,
                    &target.span,
                )?;
                let armour = armour_against_one(
                    self.rules,
                    self.living(target.party, &target.span)?.armour,
                )?;
                Ok((Some(Strength::Elements(own + armour)), Vec::new()))
            }
        }
    }

    fn art(&mut self, record: &SceneRecord) -> Played<(Option<(usize, i64)>, Roll)> {
        self.throws += 1;
        let roll = match record.get(SceneKey::Dice) {
            Some(entry) => {
                let folded = Folded::new(&entry.value);
                let faces = folded.text.split([',', ' ', '+']).filter(|face| !face.is_empty());
                Roll::Given(
                    faces
                        .map(|face| entry.number_in(&folded.span_of(face), "dice"))
                        .collect::<Played<_>>()?,
                )
            }
            None => Roll::Seeded { seed: self.seed, throw: self.throws },
        };
        if [SceneKey::Art, SceneKey::Level, SceneKey::Dice]
            .iter()
            .all(|&key| record.get(key).is_none())
        {
            return Ok((None, roll));
        }
        let name = &record.required(SceneKey::Art)?.value;
        let art = art_named(name.text(), self.rules).map_err(|error| error.or_at(Some(name)))?;
        Ok((Some((art, record.required(SceneKey::Level)?.number("level")?)), roll))
    }

    /// A defence or a hazard.
    fn withstand(&mut self, record: &SceneRecord) -> Played {
        let (kind, actor_span, others, foes) = if record.head.key == SceneKey::Hazard {
            record.required(SceneKey::Difficulty)?;
            let foe = Foe {
                count: 1,
                strength: None,
                blow: Blow::Flat(record.required(SceneKey::Damage)?.number("damage")?),
            };
            let (actor, what) = sides(&record.head, "←")
                .map_or((record.head.value.clone(), String::new()), |(actor, what)| {
                    (actor, what.text().to_owned())
                });
            (ExchangeKind::Hazard, actor, what, vec![foe])
        } else {
            let (actor, attackers) = sides(&record.head, "←")?;
            let mentions = self.cast.mentions(&record.head, &attackers)?;
            let foes = mentions
                .iter()
                .map(|mention| self.attacker(mention, record))
                .collect::<Played<_>>()?;
            (
                ExchangeKind::Defend,
                actor,
                join(mentions.iter().map(|mention| mention.span.text()), "、"),
                foes,
            )
        };
        let actor = self.cast.find(&actor_span)?;
        let submitted = self.submitted(actor, record.required(SceneKey::Submit)?, &actor_span)?;
        let armour =
            if kind == ExchangeKind::Defend { self.living(actor, &actor_span)?.armour } else { 0 };
        let exchange = Exchange { armour, ..self.exchange(kind, record, foes)? };
        let judgement = judge(self.rules, &exchange, submitted, &Roll::Total(0))?;
        let damage = judgement.damage;
        self.announce(actor, others, exchange, judgement, None);
        self.wound(actor, &[], damage);
        Ok(())
    }

    fn attacker(&self, mention: &Mention, record: &SceneRecord) -> Played<Foe> {
        let party = &self.cast.parties[mention.party];
        let Role::Npcs(npcs) = &party.role else {
            return Err(bad_move(
                &mention.span,
                phrase!(
                    "a player character's attack is written `攻撃：A → B`, with B's elements under `対抗：`",
                    "PCの攻撃は「攻撃：A → B」と書き、Bの成功要素を「対抗：」に書きます"
                ),
            ));
        };
        let strength = npc_strength(party, npcs.attack_share, SceneKey::AttackShare, record)?;
        let blow = Blow::Armed { power: party.power, weapon: party.weapon };
        Ok(Foe { count: npcs.picked(mention, usize::MAX)?.len() as i64, strength, blow })
    }

    fn announce(
        &mut self,
        actor: usize,
        others: String,
        exchange: Exchange,
        judgement: Judgement,
        seed: Option<u64>,
    ) {
        self.tell(Happening::Exchange {
            actor: self.cast.parties[actor].name.clone(),
            others,
            exchange,
            judgement: Box::new(judgement),
            seed,
        });
    }

    /// An NPC's elements stop at once; a player character owes the stops, to be named with reasons.
    fn wound(&mut self, party: usize, members: &[usize], damage: i64) {
        let party = &mut self.cast.parties[party];
        let mut told = Vec::new();
        match &mut party.role {
            _ if damage == 0 => {}
            Role::Player(player) => {
                let more = damage.min(player.left - player.owed);
                player.owed += more;
                told.push(Happening::Owes { name: party.name.clone(), more });
                told.extend(
                    (player.is_dead() && more > 0)
                        .then(|| Happening::Died { name: party.name.clone() }),
                );
            }
            Role::Npcs(npcs) => {
                for &member in members {
                    let name = if npcs.members.len() > 1 {
                        format!("{}{}", party.name, member + 1)
                    } else {
                        party.name.clone()
                    };
                    let before = npcs.members[member];
                    let after = (npcs.members[member] - damage).max(0);
                    npcs.members[member] = after;
                    told.push(Happening::Wounded { name: name.clone(), before, after });
                    told.extend((after == 0).then_some(Happening::Died { name }));
                }
            }
        }
        told.into_iter().for_each(|happening| self.tell(happening));
    }

    fn stop(&mut self, record: &SceneRecord) -> Played {
        let (party, rest) = self.cast.leading(&record.head.value)?;
        let listed = Listed::read(&record.head, &rest)?;
        let reason = record.required(SceneKey::Reason)?;
        let Party { name, role: Role::Player(player), .. } = &mut self.cast.parties[party] else {
            return Err(bad_move(
                &record.head.value,
                phrase!("an NPC's elements stop by themselves", "NPCの成功要素は自動で停止します"),
            ));
        };
        listed.check_held(name, player)?;
        let count = listed.count();
        let owed = player.owed;
        let others = listed.others;
        let unnamed = player.unnamed;
        let refusal = match () {
            _ if count == 0 => Some((
                &record.head.value,
                phrase!(
                    "after the name, list the elements to stop, or give a number of unnamed ones",
                    "名前のあとに、停止する成功要素か、名前のない成功要素の個数を書いてください"
                ),
            )),
            _ if count > owed => Some((
                &rest,
                phrase!(
                    "this stops {count}, but {name} owes only {owed}",
                    "{count}個停止していますが、{name}が停止すべき成功要素は{owed}個です"
                ),
            )),
            _ if others > unnamed => Some((
                &rest,
                phrase!(
                    "{name} has only {unnamed} unnamed elements left: name the ones to stop",
                    "{name}の名前のない成功要素は残り{unnamed}個です。停止するものを名前で書いてください"
                ),
            )),
            _ if reason.value.text().is_empty() => {
                Some((&reason.key_span, phrase!("a stop needs a reason", "停止には理由が必要です")))
            }
            _ => None,
        };
        if let Some((span, message)) = refusal {
            return Err(bad_move(span, message));
        }
        for span in &listed.named {
            player
                .named
                .entry(key(span.text()))
                .and_modify(|(_, stopped)| *stopped = Some(span.clone()));
        }
        (player.owed, player.left, player.unnamed) =
            (owed - count, player.left - count, unnamed - others);
        let named = listed.named.iter().map(|span| span.text().to_owned()).collect();
        let stopped = Happening::Stopped {
            name: name.clone(),
            named,
            unnamed: others,
            reason: reason.value.text().to_owned(),
            left: player.left,
        };
        self.tell(stopped);
        Ok(())
    }
}

/// Without a share, the record must give the difficulty outright.
fn npc_strength(
    party: &Party,
    share: Option<i64>,
    key: SceneKey,
    record: &SceneRecord,
) -> Played<Option<Strength>> {
    if share.is_none() && record.get(SceneKey::Difficulty).is_none() {
        let name = &party.name;
        let word = key.word();
        return Err(problem!(
            MissingField,
            "{name} has no {word}: give it one, or give this exchange a 難易度",
            "{name}に{word}がありません。{word}を書くか、この判定に難易度を書いてください"
        ));
    }
    Ok(share.map(|share| Strength::Npc { power: party.power, share }))
}

/// The two sides of `A → B` or `A ← B`; `arrow` is the one that this record takes.
fn sides(head: &KeyValue, arrow: &str) -> Played<(Span, Span)> {
    let folded = Folded::new(&head.value);
    let spellings = if arrow == "→" {
        ["→", "⇒", "->", "=>", "ー>", ">"]
    } else {
        ["←", "⇐", "<-", "<=", "<ー", "<"]
    };
    let (left, right) = spellings
        .iter()
        .find_map(|spelling| folded.text.split_once(spelling))
        .ok_or_else(|| {
            let key = head.key_span.text();
            problem!(
                Syntax,
                &head.value,
                "write both sides, as `{key}：PC {arrow} opponent`",
                "「{key}：PC {arrow} 相手」のように両方を書いてください"
            )
        })?;
    Ok((folded.span_of(left.trim()), folded.span_of(right.trim())))
}
