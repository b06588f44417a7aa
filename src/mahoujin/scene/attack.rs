//! `攻撃`: player characters strike at NPCs, or at one of their own.

use super::cast::{Mention, Played, Player, Role, Taken, bad_move};
use super::clash::{Declaration, Opposition, named_blow, sides};
use super::doubt::own_target;
use super::play::ScenePlayer;
use super::record::{SceneKey, SceneRecord};
use super::team::{Actor, Team};
use crate::diagnostic::problem;
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::mahoujin::Roll;
use crate::mahoujin::exchange::{Blow, Exchange, ExchangeKind, Foe, Strength};
use crate::mahoujin::steps::armour_against_one;
use crate::mahoujin::terms::art_named;
use crate::source::Folded;

/// What the attackers bring to each target.
struct Assault {
    blows: Vec<Blow>,
    two_hands: i64,
    /// For an attack on a player character, where it could be wondered about.
    unused_armour: Vec<Phrase>,
}

impl ScenePlayer<'_> {
    pub(super) fn attack(&mut self, record: &SceneRecord) -> Played {
        self.throws += 1;
        let (names, targets) = sides(&record.head, "→")?;
        let team = Team::of(&self.cast, &record.head, &names)?;
        let targets = self.cast.mentions(&record.head, &targets)?;
        self.check_opposing(&targets, record)?;
        if self.warnings.len() < limits::DIAGNOSTICS {
            self.warnings.extend(own_target(&team, &targets));
        }
        let declared = Declaration {
            record,
            kind: ExchangeKind::Attack,
            actors: team.names(),
            left: team.total(Player::usable),
            submission: team.submission(record)?,
            roll: self.roll(record)?,
        };
        let (assault, caster) = (self.assault(&team, record)?, team.0[0].party);
        // No one is hit while any target's elements are still awaited.
        let awaited = targets.iter().find(|target| self.awaits_opposing(target, record));
        let (mut fatigue, mut taken) = (0, Taken::new());
        for target in awaited.map_or(&targets[..], std::slice::from_ref) {
            let mut members = Vec::new();
            let prepared = self.defence(target, &assault, record, &mut taken).and_then(
                |(defence, remarks)| {
                    members = defence.members;
                    let count = members.len().max(1) as i64;
                    let mut strength = defence.strength;
                    let foe = |&blow| Foe { count, strength: strength.take(), blow };
                    let exchange =
                        self.exchange(&declared, assault.blows.iter().map(foe).collect())?;
                    let art = self.art(record)?;
                    Ok((Exchange { two_hands: assault.two_hands, art, ..exchange }, remarks))
                },
            );
            let toll = self.settle(&declared, target.span.text().to_owned(), prepared)?;
            self.wound(target.party, &members, toll.damage);
            fatigue = toll.fatigue;
        }
        self.wound(caster, &[], fatigue);
        Ok(())
    }

    fn assault(&self, team: &Team<'_>, record: &SceneRecord) -> Played<Assault> {
        let own_blows =
            || team.0.iter().map(|actor| self.cast.parties[actor.party].blow()).collect();
        let armoured = team.0.iter().filter(|actor| actor.player.armour > 0);
        let unused = |Actor { name, .. }: &Actor<'_>| {
            phrase!(
                "only the defender's armour counts, not {name}'s",
                "鎧は防御側のものだけ数えるので、{name}の鎧は数えない"
            )
        };
        Ok(Assault {
            blows: named_blow(record)?.map_or_else(own_blows, |blow| vec![blow]),
            two_hands: team.total(|player| player.two_hands.into()),
            unused_armour: armoured.map(unused).collect(),
        })
    }

    fn is_player(&self, target: &Mention) -> bool {
        matches!(self.cast.parties[target.party].role, Role::Player(_))
    }

    fn awaits_opposing(&self, target: &Mention, record: &SceneRecord) -> bool {
        self.is_player(target)
            && record.get(SceneKey::Opposing).is_none_or(|entry| entry.is_blank())
    }

    fn check_opposing(&self, targets: &[Mention], record: &SceneRecord) -> Played {
        let players: Vec<_> = targets.iter().filter(|target| self.is_player(target)).collect();
        let fault = match (&players[..], record.get(SceneKey::Opposing)) {
            ([_, second, ..], _) => &second.span,
            ([], Some(opposing)) => &opposing.key_span,
            _ => return Ok(()),
        };
        Err(bad_move(
            fault,
            phrase!(
                "対抗 is for an attack on exactly one player character",
                "「対抗」はPCを攻撃するときに書くもので、一度に攻撃できるPCは一人です"
            ),
        ))
    }

    /// What a target opposes an attack with.
    fn defence(
        &self,
        target: &Mention,
        assault: &Assault,
        record: &SceneRecord,
        taken: &mut Taken,
    ) -> Played<(Opposition, Vec<Phrase>)> {
        let party = &self.cast.parties[target.party];
        if let Role::Npcs(npcs) = &party.role {
            let mut defence =
                Opposition::of((party, npcs), target, SceneKey::DefenceShare, record, taken)?;
            let remarks = Vec::from_iter(defence.remark.take());
            return Ok((defence, remarks));
        }
        let defender = Actor::of(&self.cast, target.party, &target.span)?;
        let name = defender.name;
        let entry = record.get(SceneKey::Opposing).filter(|entry| !entry.is_blank());
        let entry = entry.ok_or_else(|| {
            problem!(
                Unjudged,
                "waiting for {name}'s elements, under `対抗：`",
                "対抗待ち：{name}の成功要素を「対抗：」に書いてください"
            )
        })?;
        let own = defender.submits(entry, &entry.value)?;
        let armour = armour_against_one(self.rules, defender.player.armour)?;
        let total = own + armour;
        let sum = match armour {
            0 => phrase!(
                "{name}'s elements: {own}, with no armour",
                "{name}の成功要素：{own}（鎧なし）"
            ),
            _ => phrase!(
                "{name}'s elements: {own} + the defender's armour {armour} = {total}",
                "{name}の成功要素：{own}＋防御側の鎧{armour} = {total}"
            ),
        };
        let strength = Some(Strength::Elements(total));
        let remarks = [&[sum][..], &assault.unused_armour].concat();
        Ok((Opposition { members: Vec::new(), strength, remark: None }, remarks))
    }

    fn roll(&self, record: &SceneRecord) -> Played<Roll> {
        let Some(entry) = record.get(SceneKey::Dice) else {
            return Ok(Roll::Seeded { seed: self.seed, throw: self.throws });
        };
        let folded = Folded::new(&entry.value);
        let faces = folded.text.split([',', ' ', '+']).filter(|face| !face.is_empty());
        let faces = faces.map(|face| entry.number_in(&folded.span_of(face), "dice"));
        faces.collect::<Played<_>>().map(Roll::Given)
    }

    /// The 絶技, with its level.
    fn art(&self, record: &SceneRecord) -> Played<Option<(usize, i64)>> {
        let keys = [SceneKey::Art, SceneKey::Level, SceneKey::Dice];
        if keys.iter().all(|&key| record.get(key).is_none()) {
            return Ok(None);
        }
        let name = &record.required(SceneKey::Art)?.value;
        let art = art_named(name.text(), self.rules).map_err(|error| error.or_at(Some(name)))?;
        Ok(Some((art, record.required(SceneKey::Level)?.number("level")?)))
    }
}
