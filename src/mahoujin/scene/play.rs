//! Plays a scene's records in order.

use super::cast::{Cast, Played, bad_move};
use super::doubt::doubts;
use super::entrance::{equip, party};
use super::happening::Happening;
use super::record::{KeyValue, SceneKey, SceneRecord};
use crate::diagnostic::{Diagnostic, problem};
use crate::ir::CombatRules;
use crate::lang::phrase;
use crate::limits;
use crate::source::{Span, key};

pub(super) struct ScenePlayer<'r> {
    pub(super) rules: &'r CombatRules,
    unit: Option<i64>,
    pub(super) seed: u64,
    /// Counts attacks, so that a roll depends on nothing written after it.
    pub(super) throws: u64,
    pub(super) round: Option<i64>,
    pub(super) cast: Cast,
    /// The sides of the newest exchange, while it waits to be judged.
    pub(super) unjudged: Option<Span>,
    pub(super) warnings: Vec<Diagnostic>,
    /// What the record being played has led to so far.
    pub(super) happenings: Vec<Happening>,
}

impl<'r> ScenePlayer<'r> {
    pub(super) fn new(rules: &'r CombatRules, seed: u64) -> Self {
        ScenePlayer {
            rules,
            unit: None,
            seed,
            throws: 0,
            round: None,
            cast: Cast::default(),
            unjudged: None,
            warnings: Vec::new(),
            happenings: Vec::new(),
        }
    }

    pub(super) fn play(&mut self, record: &SceneRecord) -> Played<Vec<Happening>> {
        self.obey(record).map_err(|error| error.or_at(Some(&record.head.key_span)))?;
        Ok(std::mem::take(&mut self.happenings))
    }

    fn obey(&mut self, record: &SceneRecord) -> Played {
        let head = &record.head;
        if self.warnings.len() < limits::DIAGNOSTICS {
            self.warnings.extend(doubts(record, &self.cast));
        }
        if record.is_exchange() || head.key == SceneKey::Round {
            self.move_on_to(head);
        }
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
            SceneKey::Note => self.happenings.push(Happening::Note(head.value.text().to_owned())),
            SceneKey::Round => self.begin_round(head)?,
            SceneKey::Character | SceneKey::Npc => {
                self.cast.add(party(record, self.rules, self.unit()?)?)?
            }
            SceneKey::Equip => {
                let party = self.cast.find(&head.value)?;
                equip(&mut self.cast.parties[party], record)?;
            }
            SceneKey::Stop => self.stop(record)?,
            SceneKey::Recover => self.recover(record)?,
            SceneKey::Leave | SceneKey::Return => self.come_or_go(record)?,
            SceneKey::Attack => self.attack(record)?,
            _ => self.withstand(record)?,
        }
        Ok(())
    }

    pub(super) fn unit(&self) -> Played<i64> {
        self.unit.ok_or_else(|| {
            problem!(
                MissingField,
                "a line such as `判定単位：200` must come before this",
                "これより前に「判定単位：200」のような行が必要です"
            )
        })
    }

    /// An exchange that is left unjudged, and not declared again, may be a forgotten line.
    fn move_on_to(&mut self, next: &KeyValue) {
        let is_dropped = |sides: &Span| key(sides.text()) != key(next.value.text());
        if let Some(sides) = self.unjudged.take().filter(is_dropped)
            && self.warnings.len() < limits::DIAGNOSTICS
        {
            self.warnings.push(problem!(
                Unjudged,
                &sides,
                "play went on before this exchange had all its elements, so it changes nothing",
                "成功要素がそろわないまま先へ進んだので、この判定は行っていません"
            ));
        }
    }

    fn begin_round(&mut self, head: &KeyValue) -> Played {
        let last = self.round.unwrap_or(0);
        let round = if head.is_blank() { last + 1 } else { head.number("round")? };
        if self.round >= Some(round) {
            let message = phrase!("this is round {last} already", "すでに第{last}ラウンドです");
            return Err(bad_move(&head.value, message));
        }
        self.round = Some(round);
        self.happenings.push(Happening::Round(round));
        Ok(())
    }
}
