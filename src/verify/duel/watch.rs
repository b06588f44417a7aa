//! Holds the battle of two decided builds to a trial.

use std::convert::Infallible;

use super::coverage::Coverage;
use super::distance::Distance;
use super::domain::{Domain, has_in};
use super::monitor::{Ending, Monitor, Referee};
use super::trial::{Breach, Trial};
use crate::battle::{Answer, Battle};
use crate::character::Build;
use crate::interpret::{Full, Seat, Shape, with_shape};
use crate::number::Number;

/// How near a battle that held came to a breach.
#[derive(Default)]
pub(super) struct Approach {
    /// A condition's place in the trial, and its least distance behind each set of obstacles.
    pub(super) nearest: Vec<(usize, Distance)>,
    pub(super) paid_for: [u64; 2],
}

pub(super) fn watch<'a>(
    trial: &Trial<'a>,
    domain: &Domain<'_>,
    builds: [&Build; 2],
    coverage: &mut Coverage,
) -> Option<Breach<'a>> {
    play(trial, domain, builds, coverage, None).err()
}

pub(super) fn approach<'a>(
    trial: &Trial<'a>,
    domain: &Domain<'_>,
    builds: [&Build; 2],
    coverage: &mut Coverage,
) -> Result<Approach, Breach<'a>> {
    let mut nearest = Vec::new();
    let paid_for = play(trial, domain, builds, coverage, Some(&mut nearest))?;
    Ok(Approach { nearest, paid_for })
}

/// The value of the trial's one condition when it is due.
pub(super) fn measure<'a>(trial: &Trial<'a>, builds: [&Build; 2]) -> Result<Number, Breach<'a>> {
    let rules = trial.prepared.rules;
    let [Ok(a), Ok(b)] = builds.map(|build| trial.prepared.entrant::<Full>(build)) else {
        return Err(Breach::RuleFault);
    };
    let (mut coverage, mut value) = (Coverage::new(rules), Number::ZERO);
    let mut monitor = Monitor::new(trial, [&a, &b], &mut coverage);
    let Err(ending) = play_out(&mut monitor, &mut |condition, snapshot| {
        let measured = snapshot.value(condition, &has_in(builds, rules));
        measured.map(|measured| value = measured).err().map(Breach::ClaimFault)
    });
    match ending {
        Ending::Held => Ok(value),
        Ending::Breach(breach) => Err(breach),
    }
}

/// Gives the copies that each seat used.
fn play<'a>(
    trial: &Trial<'a>,
    domain: &Domain<'_>,
    builds: [&Build; 2],
    coverage: &mut Coverage,
    nearest: Option<&mut Vec<(usize, Distance)>>,
) -> Result<[u64; 2], Breach<'a>> {
    let rules = trial.prepared.rules;
    if let Some(fault) = domain.fault(builds.map(|build| build.stats), &has_in(builds, rules)) {
        return Err(Breach::ClaimFault(fault));
    }
    let longest = builds[0].list.len().max(builds[1].list.len());
    with_shape!(rules, longest, play_as(trial, builds, coverage, nearest))
}

fn play_as<'a, S: Shape>(
    trial: &Trial<'a>,
    builds: [&Build; 2],
    coverage: &mut Coverage,
    mut nearest: Option<&mut Vec<(usize, Distance)>>,
) -> Result<[u64; 2], Breach<'a>> {
    let [Ok(a), Ok(b)] = builds.map(|build| trial.prepared.entrant::<S>(build)) else {
        return Err(Breach::RuleFault);
    };
    let has = has_in(builds, trial.prepared.rules);
    let mut monitor = Monitor::new(trial, [&a, &b], coverage);
    let Err(ending) = play_out(&mut monitor, &mut |condition, snapshot| {
        if let Some(nearest) = &mut nearest {
            let place = trial.conditions.iter().take_while(|each| !std::ptr::eq(*each, condition));
            keep_nearest(nearest, place.count(), snapshot.distance(condition, &has));
        }
        let is_due = condition.moment == condition.claim.moment;
        if is_due { snapshot.breach(condition, &has) } else { None }
    });
    match ending {
        Ending::Held => Ok(monitor.paid_for()),
        Ending::Breach(breach) => Err(breach),
    }
}

fn keep_nearest(nearest: &mut Vec<(usize, Distance)>, place: usize, distance: Distance) {
    let mut known = nearest.iter_mut();
    match known.find(|(other, known)| *other == place && known.obstacles == distance.obstacles) {
        Some((_, known)) => known.gap = known.gap.min(distance.gap),
        None => nearest.push((place, distance)),
    }
}

fn play_out<'a, S: Shape>(
    monitor: &mut Monitor<'_, 'a, S>,
    referee: Referee<'_, 'a, S>,
) -> Result<Infallible, Ending<'a>> {
    monitor.set_up()?;
    let mut answer = Answer::Opening;
    loop {
        let actors = monitor.step(answer, referee)?;
        let mut choices = [None; 2];
        for seat in Seat::BOTH.into_iter().filter(|&seat| actors.include(seat)) {
            choices[seat] = monitor.ask(seat, Battle::scan)?;
        }
        answer = Answer::of(actors, |seat| choices[seat]);
    }
}
