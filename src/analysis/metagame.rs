//! What happens when a mix of builds plays itself.

use super::field::{Contender, Failed, column, longest_list};
use crate::battle::{Armory, Battle, Choice, Sink, explain_fault};
use crate::character::Build;
use crate::interpret::{Observer, Seat, Shape, with_shape};
use crate::ir::TechniqueId;

#[derive(Debug)]
pub(crate) struct Metagame {
    /// Heaviest first.
    pub(crate) mix: Vec<Member>,
    /// For each technique, the weight of the builds that activate it against the mix.
    pub(crate) shares: Vec<f64>,
    /// The chance that a battle ends in each turn, from turn 1.
    pub(crate) lengths: Vec<f64>,
    pub(crate) first_turn_knockouts: f64,
    pub(crate) draws: f64,
}

#[derive(Debug)]
pub(crate) struct Member {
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

impl<S: Shape> Sink<S> for Usage {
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

fn observe<'a, S: Shape>(
    armory: &'a Armory<'a>,
    build: &Build,
    opponents: Vec<&Build>,
) -> Result<(Usage, Vec<Bout>), Failed> {
    let (own, opponents) =
        (Contender::<S>::new(armory, build.clone())?, Contender::<S>::all(armory, opponents)?);
    let mut battle = Battle::new(armory.rules, [&own.entrant; 2], Usage::default());
    let mut bouts = Vec::new();
    for opponent in &opponents {
        battle.restart([&own.entrant, &opponent.entrant]);
        let winner = battle
            .play()
            .map_err(|fault| explain_fault(armory.rules, [build, &opponent.build], &fault))?;
        bouts.push(Bout {
            score: 1 - column(winner) as i8,
            turn: battle.turn(),
            is_knockout: battle.lives().iter().any(|&life| life <= 0),
        });
    }
    Ok((std::mem::take(battle.sink()), bouts))
}

fn watch<'a, 'b>(
    armory: &'a Armory<'a>,
    build: &Build,
    opponents: impl Iterator<Item = &'b Build>,
) -> Result<(Usage, Vec<Bout>), Failed> {
    let opponents: Vec<&Build> = opponents.collect();
    let longest = build.list.len().max(longest_list(opponents.iter().copied()));
    with_shape!(armory.rules, longest, observe(armory, build, opponents))
}

fn only(build: &Build, copies: u64) -> Build {
    let kept = build.list.iter().enumerate().filter(|(copy, _)| copies >> copy & 1 != 0);
    Build { stats: build.stats, list: kept.map(|(_, &technique)| technique).collect() }
}

/// The build without the copies that make no difference against these opponents.
pub(super) fn trimmed<'a, 'b>(
    armory: &'a Armory<'a>,
    build: &Build,
    opponents: impl Iterator<Item = &'b Build>,
) -> Result<Build, Failed> {
    Ok(only(build, watch(armory, build, opponents)?.0.paid_for))
}

impl Metagame {
    /// `others` are builds to try against a member that nothing in the mix beats.
    pub(super) fn of<'a>(
        armory: &'a Armory<'a>,
        mix: &[(Build, f64)],
        others: &[Build],
    ) -> Result<Metagame, Failed> {
        let rules = armory.rules;
        let (shares, lengths) =
            (vec![0.0; rules.techniques.len()], vec![0.0; rules.turns as usize]);
        let mut metagame =
            Metagame { mix: Vec::new(), shares, lengths, first_turn_knockouts: 0.0, draws: 0.0 };
        for (build, weight) in mix {
            let (usage, bouts) = watch(armory, build, mix.iter().map(|(build, _)| build))?;
            let activated = only(build, usage.activated).list;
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
            let first_loss = |bouts: &[Bout]| bouts.iter().position(|bout| bout.score < 0);
            let beaten_by = match first_loss(&bouts) {
                Some(member) => Some(mix[member].0.clone()),
                None => first_loss(&watch(armory, build, others.iter())?.1)
                    .map(|other| others[other].clone()),
            };
            let results = bouts.iter().map(|bout| bout.score).collect();
            metagame.mix.push(Member {
                build: build.clone(),
                weight: *weight,
                core: only(build, usage.paid_for),
                results,
                beaten_by,
            });
        }
        metagame.shares.iter_mut().for_each(|share| *share = share.min(1.0));
        Ok(metagame)
    }
}
