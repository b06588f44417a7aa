//! A metagame's archetypes, and how its techniques go together.

use serde::Serialize;

use crate::analysis::{Archetype, Landscape, Metagame, Partnership, StandIn};
use crate::ir::DuelRules;
use crate::lang::Lang;
use crate::report::landscape::{names, way_of_winning};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LandscapeJson<'a> {
    archetypes: Vec<ArchetypeJson<'a>>,
    /// Empty unless the mix is settled, as is `stand_ins`.
    pairs: Vec<PairJson<'a>>,
    stand_ins: Vec<StandInJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ArchetypeJson<'a> {
    name: String,
    techniques: Vec<&'a str>,
    weight: f64,
    /// A typical one.
    build: String,
    how_it_wins: Option<String>,
    /// Places in `equilibrium`.
    members: &'a [usize],
    /// Its mean score against each archetype.
    scores: Vec<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PairJson<'a> {
    techniques: [&'a str; 2],
    weight: f64,
    build: String,
    /// What its builds score with only the first, and with only the second.
    alone: [f64; 2],
    idle_alone: [bool; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct StandInJson<'a> {
    name: &'a str,
    instead: &'a str,
    /// The best build that uses `name`, with `instead` in its place.
    build: String,
    score: f64,
}

impl<'a> LandscapeJson<'a> {
    pub(super) fn new(landscape: &'a Landscape, metagame: &Metagame, rules: &'a DuelRules) -> Self {
        let technique = |id: usize| rules.techniques[id].about.name.as_str();
        let member = |place: usize| metagame.mix[place].build.spell(rules);
        let archetype = |(archetype, name): (&'a Archetype, String)| ArchetypeJson {
            name,
            techniques: archetype.keys.iter().copied().map(technique).collect(),
            weight: archetype.weight,
            build: member(archetype.typical),
            how_it_wins: archetype.way.as_ref().map(|way| way_of_winning(way, rules, Lang::En)),
            members: &archetype.members,
            scores: archetype.clashes.iter().map(|clash| clash.score).collect(),
        };
        let pair = |pair: &Partnership| PairJson {
            techniques: pair.techniques.map(technique),
            weight: pair.weight,
            build: member(pair.example),
            alone: pair.alone,
            idle_alone: pair.is_idle_alone,
        };
        let stand_in = |found: &StandIn| StandInJson {
            name: technique(found.unplayed),
            instead: technique(found.played),
            build: found.build.spell(rules),
            score: found.scores[1],
        };
        let names = names(&landscape.archetypes, metagame, rules, Lang::En);
        LandscapeJson {
            archetypes: landscape.archetypes.iter().zip(names).map(archetype).collect(),
            pairs: landscape.partnerships.iter().map(pair).collect(),
            stand_ins: landscape.stand_ins.iter().map(stand_in).collect(),
        }
    }
}
