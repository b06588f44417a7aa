//! What a change of rules did.

use serde::Serialize;

use super::events::EventJson;
use super::search::{ScopeJson, scope, spelt};
use super::seat;
use crate::analysis::{Basis, Diff, Equilibrium, Flip, Parting, Share, StartsRead};
use crate::ir::{About, DuelRules};
use crate::lang::Lang;
use crate::report::diff::{DiffReport, shares};
use crate::report::output::Lazy;
use crate::report::rules::{RuleChange, changes};

/// What only a search can say is `null` with `--roster`.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct DiffJson<'a> {
    old_rules: String,
    old_fingerprint: &'a str,
    changes: Vec<RuleChangeJson>,
    illegal: Vec<IllegalJson<'a>>,
    newly_legal: Vec<NewcomerJson<'a>>,
    ranks: Vec<RankJson<'a>>,
    techniques: Vec<ChangedShareJson<'a>>,
    proven: Option<bool>,
    settled: Option<bool>,
    complete: bool,
    scope: Option<ScopeJson<'a>>,
    starts: Option<StartsRead>,
    pool: Option<Vec<String>>,
    flips: Lazy<'a, FlipJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RuleChangeJson {
    /// `added`, `removed` or `changed`.
    kind: &'static str,
    name: String,
    field: Option<String>,
    old: Option<String>,
    new: Option<String>,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct IllegalJson<'a> {
    name: &'a str,
    build: String,
    reason: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct NewcomerJson<'a> {
    name: &'a str,
    build: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct RankJson<'a> {
    name: &'a str,
    old: usize,
    new: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ChangedShareJson<'a> {
    name: &'a str,
    old: Option<f64>,
    new: Option<f64>,
    old_range: Option<[f64; 2]>,
    new_range: Option<[f64; 2]>,
    within_range: bool,
}

/// A match that ends differently. `old` and `new` are its winners.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FlipJson<'a> {
    a: &'a str,
    b: &'a str,
    builds: [String; 2],
    old: Option<usize>,
    new: Option<usize>,
    #[cfg_attr(test, schemars(with = "Option<PartingJson>"))]
    parting: Option<PartedLogs<'a>>,
}

/// The first event that differs, under each set of rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PartingJson<'a> {
    old: EventJson<'a>,
    new: EventJson<'a>,
}

/// Owns the logs that a [`PartingJson`] borrows from.
struct PartedLogs<'a>(Parting, [&'a DuelRules; 2]);

impl Serialize for PartedLogs<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PartedLogs(sides, rules) = self;
        let [old, new] = [0, 1].map(|side| {
            let (turn, event) = &sides[side].0.events[sides[side].1];
            EventJson::new(*turn, event, rules[side])
        });
        PartingJson { old, new }.serialize(serializer)
    }
}

fn flip(flip: Flip, parting: Option<Parting>, diff: &Diff) -> FlipJson<'_> {
    let entrants = flip.entrants.map(|entrant| &diff.entrants[entrant]);
    let [a, b] = entrants.map(|(name, _)| &**name);
    let [old, new] = flip.winners.map(seat);
    let builds = entrants.map(|(_, builds)| builds[1].spell(&diff.rules[1]));
    let parting = parting.map(|sides| PartedLogs(sides, [&diff.rules[0], &diff.rules[1]]));
    FlipJson { a, b, builds, old, new, parting }
}

fn changed_share((about, [old, new]): (&About, [Option<Share>; 2])) -> ChangedShareJson<'_> {
    let range = |share: Share| [share.low, share.high];
    ChangedShareJson {
        name: &about.name,
        old: old.map(|share| share.value),
        new: new.map(|share| share.value),
        old_range: old.map(range),
        new_range: new.map(range),
        within_range: old.zip(new).is_some_and(|(old, new)| new.may_only_seem_to_differ_from(old)),
    }
}

impl<'a> DiffJson<'a> {
    pub(crate) fn new(DiffReport { diff, narrowing, .. }: &'a DiffReport) -> Self {
        let (searched, complete) = match &diff.basis {
            Basis::Searched(equilibria) => (Some(&**equilibria), true),
            Basis::Roster { is_solved, cut_from } => (None, *is_solved && cut_from.is_none()),
        };
        let both = |holds: fn(&Equilibrium) -> bool| searched.map(|sides| sides.iter().all(holds));
        let change = |RuleChange { kind, name, field, values: [old, new], text, .. }| {
            RuleChangeJson { kind, name, field, old, new, text: text.en }
        };
        let illegal = diff.illegal.iter().map(|(character, error)| IllegalJson {
            name: &character.name,
            build: character.build.spell(&diff.rules[0]),
            reason: error.0[0].message(Lang::En),
        });
        let newly_legal = diff.newcomers.iter().map(|character| NewcomerJson {
            name: &character.name,
            build: character.build.spell(&diff.rules[1]),
        });
        let ranks = diff.entrants.iter().enumerate().map(|(entrant, (name, _))| {
            let [old, new] = [0, 1].map(|side| diff.standings[side][entrant].rank);
            RankJson { name, old, new }
        });
        let flips =
            || diff.partings(usize::MAX).map(|(flipped, parting)| flip(flipped, parting, diff));
        DiffJson {
            old_rules: diff.compiled[0].recipe.name(),
            old_fingerprint: &diff.compiled[0].fingerprint,
            changes: changes(&diff.compiled[0], &diff.compiled[1])
                .into_iter()
                .map(change)
                .collect(),
            illegal: illegal.collect(),
            newly_legal: newly_legal.collect(),
            ranks: ranks.collect(),
            techniques: shares(diff).into_iter().map(changed_share).collect(),
            proven: both(Equilibrium::is_proven),
            settled: both(Equilibrium::is_settled),
            complete,
            scope: searched.map(|_| scope(narrowing)),
            starts: searched.map(|[_, new]| new.starts),
            pool: searched.map(|[_, new]| spelt(&new.pool, &diff.rules[1])),
            flips: Lazy::new(flips),
        }
    }
}
