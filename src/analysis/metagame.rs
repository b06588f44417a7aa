//! What happens when a mix of builds plays itself.

use rayon::prelude::*;

use super::budget::{Budget, Deadline};
use super::failure::{Fallible, unless_stopped};
use super::runner::{BattleRunner, Contender, column};
use crate::battle::{Choice, PreparedRules, Sink};
use crate::character::Build;
use crate::host::Unsupervised;
use crate::interpret::{Full, Observer, Seat};
use crate::ir::TechniqueId;

#[derive(Debug)]
pub(crate) struct Metagame {
    /// Heaviest first.
    pub(crate) mix: Vec<MixMember>,
    /// For each technique, the weight of the builds that activate it against the mix, or need it for `has`.
    pub(crate) shares: Vec<f64>,
    /// The chance that a battle ends in each turn, from turn 1.
    pub(crate) lengths: Vec<f64>,
    pub(crate) first_turn_knockouts: f64,
    pub(crate) draws: f64,
}

#[derive(Debug)]
pub(crate) struct MixMember {
    pub(crate) build: Build,
    pub(crate) weight: f64,
    /// The build without the copies that it never pays for against the mix.
    pub(crate) core: Build,
    /// Its score against each member: 1, 0 or -1.
    pub(crate) results: Vec<i8>,
    /// The heaviest member that beats it, or failing that any build known to.
    pub(crate) beaten_by: Option<Build>,
}

/// What the first seat did with its list, over any number of battles.
#[derive(Default)]
struct Usage {
    paid_for: u64,
    activated: u64,
    paying: u8,
}

impl Observer for Usage {}

impl Sink<Full> for Usage {
    fn paid(&mut self, seat: Seat, choice: Choice) {
        if seat == Seat::A {
            self.paid_for |= 1 << choice.copy;
            self.paying = choice.copy;
        }
    }

    fn activated(&mut self, seat: Seat, _: TechniqueId) {
        self.activated |= u64::from(seat == Seat::A) << self.paying;
    }
}

struct Bout {
    score: i8,
    turn: i32,
    is_knockout: bool,
}

struct Observed {
    usage: Usage,
    bouts: Vec<Bout>,
    work: u64,
}

fn observe(
    prepared: &PreparedRules<'_>,
    build: &Build,
    opponents: &[&Build],
    deadline: Deadline<'_>,
) -> Fallible<Observed> {
    let own = Contender::new(prepared, build.clone())?;
    let opponents = Contender::all(prepared, opponents)?;
    let mut runner = BattleRunner::<Full, Usage>::new(prepared.rules, &own, deadline);
    let mut bouts = Vec::new();
    for opponent in &opponents {
        let score = 1 - column(runner.fight(&own, opponent)?) as i8;
        let is_knockout = runner.battle.lives().iter().any(|&life| life <= 0);
        bouts.push(Bout { score, turn: runner.battle.turn(), is_knockout });
    }
    Ok(Observed { usage: std::mem::take(runner.battle.sink()), bouts, work: runner.work })
}

fn only(build: &Build, copies: u64) -> Build {
    let kept = build.list.iter().enumerate().filter(|(copy, _)| copies >> copy & 1 != 0);
    Build { stats: build.stats, list: kept.map(|(_, &technique)| technique).collect() }
}

/// Those copies, and any others without which `has` would start the fighter differently.
fn with_passives(prepared: &PreparedRules<'_>, build: &Build, used: u64) -> u64 {
    if prepared.rules.asked.is_empty() {
        return used;
    }
    let opening = |copies| {
        prepared
            .entrant::<Full>(&only(build, copies))
            .ok()
            .map(|entrant| entrant.opening().to_vec())
    };
    let whole = opening(u64::MAX);
    let unused = (0..build.list.len()).rev().map(|copy| 1 << copy).filter(|copy| used & copy == 0);
    unused.fold(
        u64::MAX,
        |kept, copy| if opening(kept & !copy) == whole { kept & !copy } else { kept },
    )
}

/// The build without the copies that make no difference against these opponents, if there is time.
pub(super) fn trimmed(
    prepared: &PreparedRules<'_>,
    build: &Build,
    opponents: &[&Build],
    budget: &mut Budget<'_>,
) -> Fallible<Build> {
    let observed = unless_stopped(observe(prepared, build, opponents, budget.deadline))?;
    let Some(Observed { usage, work, .. }) = observed else { return Ok(build.clone()) };
    budget.spend(2 * work);
    Ok(only(build, with_passives(prepared, build, usage.paid_for)))
}

impl Metagame {
    /// `conquerors` may name a build to beat each member, in case nothing in the mix does.
    pub(super) fn of(
        prepared: &PreparedRules<'_>,
        mix: &[(Build, f64)],
        conquerors: &[Option<Build>],
    ) -> Fallible<Metagame> {
        let rules = prepared.rules;
        let shares = vec![0.0; rules.techniques.len()];
        let lengths = vec![0.0; rules.turns as usize];
        let mut metagame =
            Metagame { mix: Vec::new(), shares, lengths, first_turn_knockouts: 0.0, draws: 0.0 };
        let builds: Vec<&Build> = mix.iter().map(|(build, _)| build).collect();
        let unhurried = Deadline::on_cancel(&Unsupervised);
        let all: Vec<_> =
            builds.par_iter().map(|build| observe(prepared, build, &builds, unhurried)).collect();
        for ((build, weight), observed) in mix.iter().zip(all) {
            let Observed { usage, bouts, .. } = observed?;
            let needed = with_passives(prepared, build, usage.paid_for);
            let activated = only(build, usage.activated | needed & !usage.paid_for).list;
            for (technique, share) in metagame.shares.iter_mut().enumerate() {
                *share += if activated.contains(&technique) { *weight } else { 0.0 };
            }
            for (bout, (_, other)) in bouts.iter().zip(mix) {
                let chance = weight * other;
                metagame.lengths[bout.turn as usize - 1] += chance;
                metagame.first_turn_knockouts +=
                    if bout.turn == 1 && bout.is_knockout { chance } else { 0.0 };
                metagame.draws += if bout.score == 0 { chance } else { 0.0 };
            }
            let beaten_by = match bouts.iter().position(|bout| bout.score < 0) {
                Some(member) => Some(mix[member].0.clone()),
                None => conquerors.get(metagame.mix.len()).cloned().flatten(),
            };
            let results = bouts.iter().map(|bout| bout.score).collect();
            metagame.mix.push(MixMember {
                build: build.clone(),
                weight: *weight,
                core: only(build, needed),
                results,
                beaten_by,
            });
        }
        metagame.shares.iter_mut().for_each(|share| *share = share.min(1.0));
        Ok(metagame)
    }
}
