//! `balance`, `counter` and `sweep`, and what every search says of itself.

use indexmap::IndexSet;
use serde::Serialize;

use super::landscape::LandscapeJson;
use super::number;
use crate::analysis::{
    Estimate, Margin, Metagame, Narrowing, Point, Share, SpreadCount, StartsRead, Winner,
};
use crate::character::Build;
use crate::ir::DuelRules;
use crate::report::balance::{BalanceReport, spreads};
use crate::report::counter::CounterReport;
use crate::report::sweep::{SweepReport, is_doubtful};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ScopeJson<'a> {
    r#where: Option<&'a str>,
    with: &'a [String],
    without: &'a [String],
    /// Only for `counter --using`.
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    using: &'a [String],
}

pub(super) fn scope(Narrowing { condition, with, without, using }: &Narrowing) -> ScopeJson<'_> {
    ScopeJson { r#where: condition.as_deref(), with, without, using }
}

pub(crate) fn spelt(builds: &[Build], rules: &DuelRules) -> Vec<String> {
    builds.iter().map(|build| build.spell(rules)).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ShareJson<'a> {
    name: &'a str,
    /// The weight of the builds that activate it against the mix.
    share: f64,
    /// The least and the most that it is in the other answers that were found.
    low: f64,
    high: f64,
}

pub(super) fn shares<'a>(
    metagame: &Metagame,
    rules: &'a DuelRules,
) -> impl Iterator<Item = ShareJson<'a>> {
    rules.techniques.iter().enumerate().map(|(id, technique)| {
        let Share { value, low, high } = metagame.share(id);
        ShareJson { name: &technique.about.name, share: value, low, high }
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct BattlesJson<'a> {
    /// The share of battles that end in each turn.
    lengths: &'a [f64],
    first_turn_knockouts: f64,
    draws: f64,
}

fn battles(metagame: &Metagame) -> BattlesJson<'_> {
    let &Metagame { ref lengths, first_turn_knockouts, draws, .. } = metagame;
    BattlesJson { lengths, first_turn_knockouts, draws }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct BalanceJson<'a> {
    equilibrium: Vec<MemberJson>,
    /// The best mean score against the mix of any build found.
    exploitability: f64,
    exploiter: Option<String>,
    proven: bool,
    settled: bool,
    /// Whether an audit or a proof found little that beats it, whatever the independent runs found.
    audited: bool,
    /// A rough estimate for one core.
    proof_seconds: Option<f64>,
    scope: ScopeJson<'a>,
    starts: StartsRead,
    interrupted: bool,
    builds: Option<String>,
    searched: Option<String>,
    #[serde(flatten)]
    landscape: LandscapeJson<'a>,
    techniques: Vec<MarginJson<'a>>,
    spreads: Vec<SpreadWeightJson>,
    #[serde(flatten)]
    battles: BattlesJson<'a>,
    /// The strong builds that were found, which `--from` reads.
    pub(crate) pool: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MemberJson {
    build: String,
    weight: f64,
    /// The build without the copies that it never pays for against the mix.
    core: String,
    beaten_by: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct MarginJson<'a> {
    #[serde(flatten)]
    share: ShareJson<'a>,
    /// `null` if no build was found that counts for the technique.
    margin: Option<f64>,
    best_build: Option<String>,
    margin_exact: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SpreadWeightJson {
    stats: String,
    weight: f64,
}

impl<'a> BalanceJson<'a> {
    pub(crate) fn new(
        BalanceReport { equilibrium, landscape, rules, narrowing, .. }: &'a BalanceReport,
    ) -> Self {
        let metagame = &equilibrium.metagame;
        let spell = |build: &Build| build.spell(rules);
        let members = metagame.mix.iter().map(|member| MemberJson {
            build: spell(&member.build),
            weight: member.weight,
            core: spell(&member.core),
            beaten_by: member.beaten_by.as_ref().map(spell),
        });
        let margin = |(share, Margin { best, is_exact }): (_, &Margin)| MarginJson {
            share,
            margin: best.as_ref().map(|(_, score)| *score),
            best_build: best.as_ref().map(|(build, _)| spell(build)),
            margin_exact: *is_exact,
        };
        let spread = |(spread, weight)| SpreadWeightJson {
            stats: Build::bare(spread).spell_stats(rules),
            weight,
        };
        BalanceJson {
            equilibrium: members.collect(),
            exploitability: equilibrium.exploitability,
            exploiter: equilibrium.exploiter.as_ref().map(spell),
            proven: equilibrium.is_proven(),
            settled: equilibrium.is_settled(),
            audited: equilibrium.has_passed_audit(),
            proof_seconds: equilibrium.proof_seconds,
            scope: scope(narrowing),
            starts: equilibrium.starts,
            interrupted: equilibrium.was_interrupted,
            builds: equilibrium.builds.map(|count| count.to_string()),
            searched: equilibrium.searched.map(|count| count.to_string()),
            landscape: LandscapeJson::new(landscape, metagame, rules),
            techniques: shares(metagame, rules).zip(&equilibrium.margins).map(margin).collect(),
            spreads: spreads(metagame).into_iter().map(spread).collect(),
            battles: battles(metagame),
            pool: spelt(&equilibrium.pool, rules),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct CounterJson<'a> {
    #[serde(flatten)]
    counts: CountsJson,
    proof_seconds: Option<f64>,
    scope: ScopeJson<'a>,
    starts: StartsRead,
    opponents: usize,
    counters: Vec<WinnerJson<'a>>,
    spreads: Vec<SpreadCountJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct CountsJson {
    builds: String,
    /// `null` for several opponents.
    beaten_by: Option<String>,
    drawn_by: Option<String>,
    complete: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct WinnerJson<'a> {
    build: String,
    wins: usize,
    /// The opponents' names.
    loses_to: Vec<&'a str>,
    draws_with: Vec<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SpreadCountJson {
    stats: String,
    #[serde(flatten)]
    counts: CountsJson,
    /// Of the share that wins, if the count is not complete.
    estimate: Option<Estimate>,
}

impl<'a> CounterJson<'a> {
    pub(crate) fn new(
        CounterReport { counters, rules, narrowing, opponents, .. }: &'a CounterReport,
    ) -> Self {
        let counts = |spreads: &[SpreadCount]| {
            let total =
                |of: fn(&SpreadCount) -> u128| spreads.iter().map(of).sum::<u128>().to_string();
            let is_counted = counters.opponents == 1;
            CountsJson {
                builds: total(|count| count.builds),
                beaten_by: is_counted.then(|| total(|count| count.wins)),
                drawn_by: is_counted.then(|| total(|count| count.draws)),
                complete: spreads.iter().all(|count| count.is_complete),
            }
        };
        let spread = |count: &SpreadCount| SpreadCountJson {
            stats: Build::bare(count.spread).spell_stats(rules),
            counts: counts(std::slice::from_ref(count)),
            estimate: count.estimate,
        };
        let winner = |winner: &Winner| {
            let [loses_to, draws_with] = [-1, 0].map(|score| {
                winner.with_result(score).map(|place| opponents[place].name.as_str()).collect()
            });
            WinnerJson {
                build: winner.build.spell(rules),
                wins: winner.wins(),
                loses_to,
                draws_with,
            }
        };
        CounterJson {
            counts: counts(&counters.spreads),
            proof_seconds: counters.proof_seconds,
            scope: scope(narrowing),
            starts: counters.starts,
            opponents: counters.opponents,
            counters: counters.counters.iter().map(winner).collect(),
            spreads: counters.spreads.iter().map(spread).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SweepJson<'a> {
    path: &'a str,
    complete: bool,
    points: Vec<PointJson<'a>>,
    scope: ScopeJson<'a>,
    pub(crate) pool: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PointJson<'a> {
    value: serde_json::Number,
    fingerprint: &'a str,
    proven: bool,
    settled: bool,
    proof_seconds: Option<f64>,
    starts: StartsRead,
    exploitability: f64,
    techniques: Vec<SweptShareJson<'a>>,
    mean_length: f64,
    #[serde(flatten)]
    battles: BattlesJson<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct SweptShareJson<'a> {
    #[serde(flatten)]
    share: ShareJson<'a>,
    /// Whether its change from the point before may be no change at all.
    within_range: bool,
}

impl<'a> SweepJson<'a> {
    pub(crate) fn new(SweepReport { sweep, rules, narrowing, .. }: &'a SweepReport) -> Self {
        let pools = sweep.points.iter().rev().flat_map(|point| &point.equilibrium.pool);
        let pool: IndexSet<String> = pools.map(|build| build.spell(rules)).collect();
        let point = |(index, Point { value, rules: variant, equilibrium }): (usize, &'a Point)| {
            let metagame = &equilibrium.metagame;
            let swept =
                |(id, share)| SweptShareJson { share, within_range: is_doubtful(sweep, index, id) };
            PointJson {
                value: number(*value),
                fingerprint: &variant.fingerprint,
                proven: equilibrium.is_proven(),
                settled: equilibrium.is_settled(),
                proof_seconds: equilibrium.proof_seconds,
                starts: equilibrium.starts,
                exploitability: equilibrium.exploitability,
                techniques: shares(metagame, rules).enumerate().map(swept).collect(),
                mean_length: metagame.mean_length(),
                battles: battles(metagame),
            }
        };
        SweepJson {
            path: &sweep.path,
            complete: sweep.is_complete,
            points: sweep.points.iter().enumerate().map(point).collect(),
            scope: scope(narrowing),
            pool: Vec::from_iter(pool),
        }
    }
}
