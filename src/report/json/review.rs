//! `review`.

use serde::Serialize;

use super::search::{ScopeJson, scope, spelt};
use super::summary::SummaryJson;
use crate::analysis::{Encounter, Improvement, StartsRead};
use crate::interpret::Seat;
use crate::lang::Lang;
use crate::report::review::ReviewReport;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ReviewJson<'a> {
    name: &'a str,
    build: String,
    /// From -1 to 1.
    score: f64,
    metagame_score: f64,
    /// The best first.
    matchups: Vec<MatchupJson<'a>>,
    /// Only those that do better than every nearer build.
    edits: Vec<EditJson>,
    /// How many edits were searched in full: 0, 1 or 2.
    searched_edits: usize,
    /// Of the metagame.
    proven: bool,
    settled: bool,
    interrupted: bool,
    scope: ScopeJson<'a>,
    starts: StartsRead,
    pub(crate) pool: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MatchupJson<'a> {
    name: &'a str,
    build: String,
    weight: f64,
    /// 1, 0 or -1.
    score: i8,
    turn: i32,
    life: [i32; 2],
    /// For the worst hundred that it does not win, unless the battle is very long.
    summary: Option<SummaryJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct EditJson {
    build: String,
    distance: usize,
    score: f64,
    metagame_score: f64,
    steps: Vec<String>,
    /// Places in `matchups`.
    better: Vec<usize>,
    worse: Vec<usize>,
}

impl<'a> ReviewJson<'a> {
    pub(crate) fn new(report: &'a ReviewReport) -> Self {
        let ReviewReport { rules, review, character, opponents, .. } = report;
        let matchup = |each: &Encounter| MatchupJson {
            name: &opponents[each.opponent].name,
            build: opponents[each.opponent].build.spell(rules),
            weight: each.weight,
            score: each.result,
            turn: each.turn,
            life: each.lives,
            summary: each.log.as_ref().map(|log| SummaryJson::new(log, rules, Seat::A)),
        };
        let edit = |each: &Improvement| {
            let [better, worse] = report.changed_by(each);
            EditJson {
                build: each.build.spell(rules),
                distance: each.edits.len(),
                score: each.score,
                metagame_score: each.metagame_score,
                steps: each.edits.iter().map(|&edit| report.in_words(edit, Lang::En)).collect(),
                better,
                worse,
            }
        };
        ReviewJson {
            name: &character.name,
            build: character.build.spell(rules),
            score: review.score,
            metagame_score: review.metagame_score,
            matchups: review.encounters.iter().map(matchup).collect(),
            edits: review.improvements.iter().map(edit).collect(),
            searched_edits: review.searched,
            proven: review.equilibrium.is_proven(),
            settled: review.equilibrium.is_settled(),
            interrupted: review.was_interrupted,
            scope: scope(&report.narrowing),
            starts: review.equilibrium.starts,
            pool: spelt(&review.equilibrium.pool, rules),
        }
    }
}
