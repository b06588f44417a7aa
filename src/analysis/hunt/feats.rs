//! The most that a build has been seen to do, whether or not it won by it.

use crate::battle::{Checkpoint, List, Sink};
use crate::interpret::{Observer, Seat, Shape, Vitals};
use crate::ir::TechniqueId;

/// Of the first seat, over the battles that it watches.
pub(crate) struct Feats<S: Shape> {
    pub(crate) is_watching: bool,
    /// The greatest of each fighter's numbers.
    pub(crate) peaks: Option<[Vitals<S>; 2]>,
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
    fn note(&mut self, fighters: &[Vitals<S>; 2]) {
        let peaks = self.peaks.get_or_insert(*fighters);
        peaks.iter_mut().zip(fighters).for_each(|(peaks, now)| peaks.raise_to(now));
        let lead = i64::from(fighters[0].life()) - i64::from(fighters[1].life());
        let swing = lead - std::mem::replace(&mut self.lead, lead);
        let Some(technique) = self.activated.take() else { return };
        match self.swings.iter_mut().find(|(known, _)| *known == technique) {
            Some((_, greatest)) => *greatest = swing.max(*greatest),
            None => self.swings.push((technique, swing)),
        }
    }
}

impl<S: Shape> Observer for Feats<S> {}

impl<S: Shape> Sink<S> for Feats<S> {
    #[inline]
    fn activated(&mut self, seat: Seat, technique: TechniqueId) {
        if seat == Seat::A {
            self.activated = Some(technique);
        }
    }

    #[inline]
    fn checkpoint(&mut self, at: Checkpoint, fighters: &[Vitals<S>; 2], _: &[List<S>; 2]) {
        if self.is_watching
            && matches!(at, Checkpoint::TurnStart | Checkpoint::RoundEnd | Checkpoint::BattleEnd)
        {
            self.note(fighters);
        }
    }
}
