//! The most that a build has been seen to do, whether or not it won by it.

use crate::battle::{Checkpoint, List, Sink};
use crate::interpret::{Fighters, Seat, Shape};
use crate::ir::TechniqueId;

/// Of the first seat, over the battles that it watches.
pub(crate) struct Feats<S: Shape> {
    pub(crate) is_watching: bool,
    /// The greatest of each fighter's numbers.
    pub(crate) peaks: Option<Fighters<S>>,
    /// For each technique that it activated, its greatest gain in the lead in life in one round.
    pub(crate) swings: Vec<(TechniqueId, i64)>,
    lead: i64,
    activated: Option<TechniqueId>,
}

impl<S: Shape> Default for Feats<S> {
    fn default() -> Self {
        Feats { is_watching: false, peaks: None, swings: Vec::new(), lead: 0, activated: None }
    }
}

impl<S: Shape> Feats<S> {
    #[inline(never)]
    fn note(&mut self, fighters: &Fighters) {
        self.peaks.get_or_insert_with(|| fighters.saved()).raise_to(fighters);
        let [own, other] = fighters.lives();
        let lead = i64::from(own) - i64::from(other);
        let swing = lead - std::mem::replace(&mut self.lead, lead);
        let Some(technique) = self.activated.take() else { return };
        match self.swings.iter_mut().find(|(known, _)| *known == technique) {
            Some((_, greatest)) => *greatest = swing.max(*greatest),
            None => self.swings.push((technique, swing)),
        }
    }
}

impl<S: Shape> Sink<S> for Feats<S> {
    #[inline]
    fn activated(&mut self, seat: Seat, technique: TechniqueId) {
        if seat == Seat::A {
            self.activated = Some(technique);
        }
    }

    #[inline(always)]
    fn checkpoint(&mut self, at: Checkpoint, fighters: &Fighters, _: &[List<S>; 2]) {
        if self.is_watching
            && matches!(at, Checkpoint::TurnStart | Checkpoint::RoundEnd | Checkpoint::BattleEnd)
        {
            self.note(fighters);
        }
    }
}
