//! `防御` and `簡易戦闘`: player characters withstand NPCs, or a danger.

use super::cast::{Mention, Played, Player, Role, Taken, bad_move};
use super::clash::{Declaration, Opposition, Prepared, named_blow, require_difficulty, sides};
use super::play::ScenePlayer;
use super::record::{SceneKey, SceneRecord};
use super::team::Team;
use crate::lang::{join, phrase};
use crate::mahoujin::Roll;
use crate::mahoujin::exchange::{Blow, Exchange, ExchangeKind, Foe};

impl ScenePlayer<'_> {
    pub(super) fn withstand(&mut self, record: &SceneRecord) -> Played {
        let head = &record.head;
        let is_hazard = head.key == SceneKey::Hazard;
        let (names, others) = match sides(head, "←") {
            Err(_) if is_hazard => (head.value.clone(), head.value.part(0..0)),
            sides => sides?,
        };
        let team = Team::of(&self.cast, head, &names)?;
        let declared = Declaration {
            record,
            kind: if is_hazard { ExchangeKind::Hazard } else { ExchangeKind::Defend },
            actors: team.names(),
            left: team.total(Player::usable),
            submission: team.submission(record)?,
            roll: Roll::Total(0),
        };
        let (others, prepared) = if is_hazard {
            (others.text().to_owned(), self.hazard(&declared))
        } else {
            let attackers = self.cast.mentions(head, &others)?;
            let armour = team.total(|player| player.armour);
            let names = join(attackers.iter().map(|mention| mention.span.text()), "、");
            (names, self.onslaught(&declared, &attackers, armour))
        };
        let defenders: Vec<usize> = team.0.iter().map(|actor| actor.party).collect();
        let toll = self.settle(&declared, others, prepared)?;
        defenders.into_iter().for_each(|party| self.wound(party, &[], toll.damage));
        Ok(())
    }

    fn hazard(&self, declared: &Declaration<'_>) -> Prepared {
        let record = declared.record;
        require_difficulty(record, || record.missing(SceneKey::Difficulty))?;
        let blow = Blow::Flat(record.required(SceneKey::Damage)?.number("damage")?);
        Ok((self.exchange(declared, vec![Foe { count: 1, strength: None, blow }])?, Vec::new()))
    }

    fn onslaught(
        &self,
        declared: &Declaration<'_>,
        attackers: &[Mention],
        armour: i64,
    ) -> Prepared {
        let record = declared.record;
        let (mut foes, mut remarks, mut taken) = (Vec::new(), Vec::new(), Taken::new());
        for mention in attackers {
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
            let Opposition { members, strength, remark } =
                Opposition::of((party, npcs), mention, SceneKey::AttackShare, record, &mut taken)?;
            let blow = named_blow(record)?.unwrap_or(party.blow());
            foes.push(Foe { count: members.len() as i64, strength, blow });
            remarks.extend(remark);
        }
        Ok((Exchange { armour, ..self.exchange(declared, foes)? }, remarks))
    }
}
