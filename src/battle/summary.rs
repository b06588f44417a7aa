//! What went for and against one fighter, added up from a battle's events.

use std::cmp::Reverse;
use std::hash::Hash;

use indexmap::IndexMap;

use super::event::{Event, Obstacle};
use super::log::Log;
use crate::interpret::{Cause, Effect, Outcome, Seat};
use crate::ir::{Change, DuelRules, Field, StatusId, StatusKind, TechniqueId};
use crate::vocabulary::{Hook, Quantity, Signal};

/// What brought something about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Agent {
    Technique(TechniqueId),
    Status(StatusId),
    /// The game's own hooks, or a hidden status.
    Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Blame {
    pub(crate) agent: Agent,
    /// Whether it was the fighter's own technique.
    pub(crate) is_own: bool,
}

/// One of the fighter's hits or techniques that came to nothing, or went astray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Foiled {
    pub(crate) what: Agent,
    pub(crate) by: Agent,
    /// `Negate`, `Cancel` or `Swap`.
    pub(crate) how: Signal,
}

/// Amounts by cause, the largest first.
pub(crate) type Totals<K> = IndexMap<K, i64>;

#[derive(Default)]
pub(crate) struct Summary {
    pub(crate) life_lost: Totals<Blame>,
    pub(crate) ap_lost: Totals<Blame>,
    pub(crate) foiled: Totals<Foiled>,
    /// The damage that was taken off its hits.
    pub(crate) softened: Totals<Agent>,
    pub(crate) healed: Totals<Agent>,
    /// Its own healing, past its limit of life.
    pub(crate) wasted: Totals<Agent>,
    /// Each with the nearest that it came, or with `None` if it was never looked at.
    pub(crate) unused: IndexMap<TechniqueId, Option<Obstacle>>,
}

fn add<K: Hash + Eq>(totals: &mut Totals<K>, key: K, amount: i64) {
    if amount > 0 {
        *totals.entry(key).or_default() += amount;
    }
}

fn sort<K>(totals: &mut Totals<K>) {
    totals.sort_by_cached_key(|_, amount| Reverse(*amount));
}

struct Reckoner<'a> {
    rules: &'a DuelRules,
    seat: Seat,
    summary: Summary,
    /// The fighter's technique in play.
    activating: Agent,
    /// What is making each hit in flight, if that is the fighter's: a technique's, and a hook's.
    striking: [Option<Agent>; 2],
}

impl Summary {
    pub(crate) fn of(log: &Log, rules: &DuelRules, seat: Seat) -> Summary {
        let usable = log.end[seat].copies.iter().filter(|&&id| !rules.techniques[id].is_passive());
        let unused = usable.map(|&id| (id, log.nearest_misses[seat].get(&id).copied()));
        let summary = Summary { unused: unused.collect(), ..Summary::default() };
        let mut reckoner =
            Reckoner { rules, seat, summary, activating: Agent::Rule, striking: [None; 2] };
        for (_, event) in &log.events {
            match *event {
                Event::Paid { seat: payer, technique, .. } if payer == seat => {
                    reckoner.summary.unused.shift_remove(&technique);
                    reckoner.activating = Agent::Technique(technique);
                }
                Event::Effect(ref effect) => reckoner.count(effect),
                _ => {}
            }
        }
        let mut summary = reckoner.summary;
        [&mut summary.life_lost, &mut summary.ap_lost].into_iter().for_each(sort);
        [&mut summary.softened, &mut summary.healed, &mut summary.wasted]
            .into_iter()
            .for_each(sort);
        sort(&mut summary.foiled);
        summary
    }
}

impl Reckoner<'_> {
    fn agent(&self, cause: Cause) -> Agent {
        match cause {
            Cause::Technique(technique, _) => Agent::Technique(technique),
            Cause::Status(id, _) => match &self.rules.statuses[id] {
                status if status.is_hidden || status.kind == StatusKind::Game => Agent::Rule,
                _ => Agent::Status(id),
            },
            Cause::Game => Agent::Rule,
        }
    }

    fn count(&mut self, effect: &Effect) {
        let agent = self.agent(effect.cause);
        let is_by_fighter = effect.by == self.seat;
        let blame = Blame { agent, is_own: is_by_fighter && matches!(agent, Agent::Technique(_)) };
        let hook = if let Cause::Status(_, hook) = effect.cause { Some(hook) } else { None };
        let striking = &mut self.striking[usize::from(effect.is_in_hook_hit)];
        let summary = &mut self.summary;
        match effect.outcome {
            Outcome::Struck { target, .. } => {
                *striking = (is_by_fighter && target != self.seat).then_some(agent);
            }
            Outcome::Landed { target, before, after, .. } if target == self.seat => {
                add(&mut summary.life_lost, blame, i64::from(before) - i64::from(after));
            }
            Outcome::Changed { seat, field, change, exact, before, after, .. }
                if seat == self.seat =>
            {
                let rise = i64::from(after) - i64::from(before);
                match field {
                    Field::Life => {
                        add(&mut summary.life_lost, blame, -rise);
                        add(&mut summary.healed, agent, rise);
                        if change == Change::Add && is_by_fighter {
                            let asked = self.rules.rounding.apply(exact);
                            add(&mut summary.wasted, agent, asked.saturating_sub(rise));
                        }
                    }
                    Field::Ap => add(&mut summary.ap_lost, blame, -rise),
                    _ => {}
                }
            }
            Outcome::Adjusted { quantity: Quantity::Damage, before, after, .. }
                if striking.is_some() =>
            {
                let [before, after] = [before, after].map(|hit| self.rules.rounding.apply(hit));
                add(&mut summary.softened, agent, before.max(0) - after.max(0));
            }
            Outcome::Signalled(how) => {
                let what = match hook {
                    Some(Hook::Attacking | Hook::Attacked) => *striking,
                    Some(Hook::Aim) if is_by_fighter => Some(self.activating),
                    Some(Hook::Targeted) if !is_by_fighter => Some(self.activating),
                    _ => None,
                };
                if let Some(what) = what {
                    add(&mut summary.foiled, Foiled { what, by: agent, how }, 1);
                }
            }
            _ => {}
        }
    }
}
