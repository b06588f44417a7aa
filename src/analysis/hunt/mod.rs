//! Searches that start from nothing, and so do not share the blind spots of the one that built a mix.

pub(super) mod archive;
pub(super) mod feats;
pub(super) mod mutate;
pub(super) mod niches;
pub(super) mod race;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use self::archive::Archive;
use self::race::usual_lead;
use super::budget::{Budget, Deadline};
use super::failure::Fallible;
use super::opposition::{Found, Opposition, keep_best};
use super::scope::{Scope, random};
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Shape;

/// An empty archive fills quickest against only a few of the opponents.
const SPARRING_PARTNERS: usize = 8;
/// How many hunts make an audit.
const AUDIT_HUNTS: usize = 6;

/// How many builds a hunt tries for each niche: against a few opponents, and then against all.
#[derive(Clone, Copy)]
pub(crate) struct Depth(usize, usize);

impl Depth {
    pub(crate) const QUICK: Depth = Depth(50, 4);
    /// What an audit needs to count.
    pub(crate) const FAIR: Depth = Depth(100, 14);
}

/// What the searches of one job share.
pub(crate) struct Ground<'a> {
    pub(crate) prepared: &'a PreparedRules<'a>,
    pub(crate) scope: &'a Scope<'a>,
    usual_lead: f64,
}

#[derive(Default)]
pub(crate) struct Catch {
    /// The best first.
    pub(crate) finds: Vec<Found>,
    pub(crate) is_finished: bool,
}

impl<'a> Ground<'a> {
    pub(crate) fn new<S: Shape>(
        prepared: &'a PreparedRules<'a>,
        scope: &'a Scope<'a>,
        deadline: Deadline<'_>,
    ) -> Fallible<Ground<'a>> {
        Ok(Ground { prepared, scope, usual_lead: usual_lead::<S>(prepared, scope, deadline)? })
    }

    pub(crate) fn archive(&self, rng: &mut ChaCha8Rng) -> Archive<'a> {
        Archive::new(self.scope, self.usual_lead, random(rng.random(), 0))
    }

    /// One hunt for what beats the opposition. It may be shown `hints` once it has ideas of its own.
    pub(crate) fn hunt<S: Shape>(
        &self,
        opposition: &Opposition<'_, S>,
        (Depth(sparring, fighting), hints): (Depth, &[Build]),
        rng: &mut ChaCha8Rng,
        budget: &mut Budget<'_>,
    ) -> Fallible<Catch> {
        let mut archive = self.archive(rng);
        let niches = archive.niche_count();
        let partners = opposition.sample(SPARRING_PARTNERS, rng)?;
        archive.face(&partners, [], budget)?;
        if !archive.evolve(&partners, sparring * niches, budget)? {
            return Ok(Catch::default());
        }
        archive.face(opposition, hints.iter().cloned(), budget)?;
        let is_finished = archive.evolve(opposition, fighting * niches, budget)?;
        Ok(Catch { finds: archive.finds(opposition.best_possible()), is_finished })
    }

    /// Hunts that have seen nothing but the mix. It stops early on a build that scores above
    /// `enough`, and is then not finished.
    pub(crate) fn audit<S: Shape>(
        &self,
        opposition: &Opposition<'_, S>,
        enough: f64,
        rng: &mut ChaCha8Rng,
        budget: &mut Budget<'_>,
    ) -> Fallible<Catch> {
        let members: Vec<Build> = opposition.builds().cloned().collect();
        let mut all = Catch { finds: Vec::new(), is_finished: true };
        for hunt in 0..AUDIT_HUNTS {
            if !all.is_finished || all.finds.first().is_some_and(|best| best.score > enough) {
                all.is_finished = false;
                break;
            }
            // What beats a mix is as often a neighbour of one of its builds as a stranger.
            let hints = if hunt % 2 == 1 { &members[..] } else { &[] };
            let mut catch = self.hunt(opposition, (Depth::FAIR, hints), rng, budget)?;
            all.is_finished = catch.is_finished;
            all.finds.append(&mut catch.finds);
            keep_best(&mut all.finds, usize::MAX, true);
        }
        Ok(all)
    }
}
