//! A metagame as a player would tell it: its kinds of build, and how its techniques go together.

mod archetypes;
mod partners;

pub(crate) use self::archetypes::Archetype;
pub(crate) use self::partners::{Partnership, StandIn};
use super::failure::Fallible;
use super::metagame::balance::Equilibrium;
use super::metagame::{Metagame, MixMember};
use super::usage::Usage;
use crate::battle::PreparedRules;
use crate::character::Build;
use crate::interpret::Preparation;
use crate::ir::{DuelRules, TechniqueId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Landscape {
    /// The heaviest first.
    pub(crate) archetypes: Vec<Archetype>,
    pub(crate) partnerships: Vec<Partnership>,
    pub(crate) stand_ins: Vec<StandIn>,
}

/// A mix to try builds against.
struct Ring<'a> {
    prepared: PreparedRules<'a>,
    metagame: &'a Metagame,
}

impl Ring<'_> {
    fn usage(&self, build: &Build) -> Fallible<Usage> {
        let members = self.metagame.mix.iter().map(|member| &member.build);
        Usage::unhurried(&self.prepared, build, &Vec::from_iter(members))
    }

    fn score(&self, usage: &Usage) -> f64 {
        usage.score(self.metagame.mix.iter().map(|member| member.weight))
    }
}

fn activates(member: &MixMember, technique: TechniqueId) -> bool {
    member.reach.iter().any(|&(used, _)| used == technique)
}

pub(crate) fn landscape(rules: &DuelRules, equilibrium: &Equilibrium) -> Fallible<Landscape> {
    let prepared = PreparedRules::new(rules, Preparation::Folded);
    let ring = Ring { prepared, metagame: &equilibrium.metagame };
    let archetypes = archetypes::find(&ring, &equilibrium.pool)?;
    // What holds of a mix that may be far out is not worth telling.
    if !equilibrium.is_settled() {
        return Ok(Landscape { archetypes, ..Landscape::default() });
    }
    let partnerships = partners::partnerships(&ring)?;
    Ok(Landscape {
        archetypes,
        partnerships,
        stand_ins: partners::stand_ins(&ring, &equilibrium.margins)?,
    })
}
