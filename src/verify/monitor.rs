//! Watches one battle: holds it to a check's claims and to the limits, and notes what ran.

use super::constraints::{read_builds, seat_of};
use crate::battle::{Answer, Battle, Checkpoint, List, PreparedRules, Sink};
use crate::character::Build;
use crate::interpret::{Fault, Full, Observer, Op, Seat, Vitals, evaluate_with};
use crate::ir::{Claim, DuelRules, Field, Moment, Reading, Status, Target, TechniqueId, Type};
use crate::number::Number;
use crate::vocabulary::Variable;

pub(super) struct Coverage {
    pub(super) activated: Vec<bool>,
    pub(super) reached: Vec<bool>,
}

impl Coverage {
    pub(super) fn new(rules: &DuelRules) -> Coverage {
        Coverage {
            activated: vec![false; rules.techniques.len()],
            reached: vec![false; rules.marks.len()],
        }
    }

    pub(super) fn absorb(&mut self, other: &Coverage) {
        let own = self.activated.iter_mut().chain(&mut self.reached);
        own.zip(other.activated.iter().chain(&other.reached))
            .for_each(|(own, other)| *own |= other);
    }
}

/// Everything that a claim can read, at one moment.
pub(super) struct Snapshot<'a> {
    rules: &'a DuelRules,
    builds: [&'a Build; 2],
    fighters: &'a [Vitals<Full>; 2],
    activations: &'a [[i32; 2]],
    /// Once the battle is over, its winner.
    verdict: Option<Option<Seat>>,
}

impl Snapshot<'_> {
    fn read(&self, reading: Reading) -> Option<Number> {
        let seat = |who| Seat::BOTH[seat_of(who)];
        Some(match reading {
            Reading::Field(who, field) => self.fighters[seat(who)].field(field, self.rules).into(),
            Reading::Variable(variable) => match variable {
                Variable::Turn => self.fighters[0].turn().into(),
                Variable::Draw => (self.verdict == Some(None)).into(),
                Variable::Cost
                | Variable::Uses
                | Variable::LastUsed
                | Variable::Damage
                | Variable::Amount
                | Variable::Vanished
                | Variable::Dealt => return None,
            },
            Reading::Used(who, technique) => self.activations[technique][seat(who)].into(),
            Reading::Won(who) => (self.verdict == Some(Some(seat(who)))).into(),
            Reading::Tagged(who, tag) => {
                let fields = self.rules.fields_of(Target::Tag(tag)).into_iter();
                Number::whole(
                    fields
                        .map(|field| i64::from(self.fighters[seat(who)].field(field, self.rules)))
                        .sum(),
                )
            }
            Reading::Previous(who, subject) => self.fighters[seat(who)]
                .previous(self.rules)
                .is_some_and(|technique| self.rules.is(technique, subject))
                .into(),
            Reading::Same(one, other) => (one == other).into(),
            Reading::Has(..) => read_builds(self.builds, reading, self.rules)?,
            Reading::Using(_)
            | Reading::UsingPrevious(_)
            | Reading::Input(_)
            | Reading::Grade(_) => return None,
        })
    }

    fn is_within_limits(&self) -> bool {
        self.fighters.iter().all(|fighter| {
            let read = |field| fighter.field(field, self.rules);
            let stacks_fit = |(id, status): (usize, &Status)| {
                (0..=status.max_stacks.unwrap_or(i32::MAX)).contains(&read(Field::Stacks(id)))
            };
            read(Field::Life) <= read(Field::MaxLife)
                && (0..self.rules.stats.len()).all(|stat| read(Field::Stat(stat)) >= 0)
                && self.rules.statuses.iter().enumerate().all(stacks_fit)
        })
    }
}

pub(super) enum Breach<'c> {
    /// `check` counts the life checks and turn ends before it; `None` is the end of the battle.
    Claim {
        claim: &'c Claim,
        check: Option<usize>,
        values: Vec<(String, Number, Type)>,
    },
    /// The claim is about a turn that the battle never reached.
    EndedEarly {
        claim: &'c Claim,
        turn: i32,
    },
    ClaimFault(Fault),
    RuleFault,
    Limits,
}

/// How a battle ended.
pub(super) struct Ending {
    pub(super) winner: Option<Seat>,
    pub(super) turn: i32,
    pub(super) fighters: [Vitals<Full>; 2],
}

/// What to hold each battle to.
pub(super) struct ClaimWatcher<'a> {
    pub(super) prepared: &'a PreparedRules<'a>,
    pub(super) setup: &'a [Op],
    pub(super) claims: &'a [Claim],
    pub(super) checks_limits: bool,
}

struct Monitor<'a, 'm> {
    watcher: &'m ClaimWatcher<'a>,
    builds: [&'m Build; 2],
    coverage: &'m mut Coverage,
    /// By technique, then by seat.
    activations: Vec<[i32; 2]>,
    checks: usize,
    breach: Option<Breach<'a>>,
}

impl<'a> ClaimWatcher<'a> {
    pub(super) fn fight(
        &self,
        builds: [&Build; 2],
        coverage: &mut Coverage,
    ) -> Result<Ending, Breach<'a>> {
        let enter = |build| self.prepared.entrant::<Full>(build).map_err(|_| Breach::RuleFault);
        let entrants = [enter(builds[0])?, enter(builds[1])?];
        let monitor = Monitor {
            watcher: self,
            builds,
            coverage,
            activations: vec![[0; 2]; self.prepared.rules.techniques.len()],
            checks: 0,
            breach: None,
        };
        let mut battle = Battle::new(self.prepared.rules, entrants.each_ref(), monitor);
        let result = battle.set_up(self.setup).and_then(|()| battle.play(Answer::Opening));
        let turn = battle.turn();
        let fighters = *battle.fighters();
        let monitor = battle.sink();
        if let Ok(winner) = result {
            monitor.hold(&fighters, Some(winner), |moment| {
                moment == Moment::End || moment == Moment::AfterTurn(turn)
            });
        }
        if let Some(breach) = monitor.breach.take() {
            return Err(breach);
        }
        let winner = result.map_err(|_| Breach::RuleFault)?;
        match self
            .claims
            .iter()
            .find(|claim| matches!(claim.moment, Moment::AfterTurn(later) if later > turn))
        {
            Some(claim) => Err(Breach::EndedEarly { claim, turn }),
            None => Ok(Ending { winner, turn, fighters }),
        }
    }
}

impl Monitor<'_, '_> {
    fn hold(
        &mut self,
        fighters: &[Vitals<Full>; 2],
        verdict: Option<Option<Seat>>,
        is_due: impl Fn(Moment) -> bool,
    ) {
        if self.breach.is_some() {
            return;
        }
        let snapshot = Snapshot {
            rules: self.watcher.prepared.rules,
            builds: self.builds,
            fighters,
            activations: &self.activations,
            verdict,
        };
        let read = |reading| snapshot.read(reading);
        let check = verdict.is_none().then_some(self.checks);
        let breach =
            self.watcher.claims.iter().filter(|claim| is_due(claim.moment)).find_map(|claim| {
                match evaluate_with(&claim.condition, &read) {
                    Ok(holds) if holds.is_true() => None,
                    Ok(_) => Some(Breach::Claim {
                        claim,
                        check,
                        values: super::values_in(&claim.condition, &read),
                    }),
                    Err(fault) => Some(Breach::ClaimFault(fault)),
                }
            });
        self.breach = breach.or_else(|| {
            (self.watcher.checks_limits && !snapshot.is_within_limits()).then_some(Breach::Limits)
        });
    }
}

impl Observer for Monitor<'_, '_> {
    fn reached(&mut self, mark: usize) {
        self.coverage.reached[mark] = true;
    }
}

impl Sink<Full> for Monitor<'_, '_> {
    fn activated(&mut self, seat: Seat, technique: TechniqueId) {
        self.coverage.activated[technique] = true;
        self.activations[technique][seat] += 1;
    }

    fn checkpoint(&mut self, at: Checkpoint, fighters: &[Vitals<Full>; 2], _: &[List<Full>; 2]) {
        let turn = fighters[0].turn();
        // The last turn's claims wait for the verdict, which they may read.
        let ends_a_turn = at == Checkpoint::TurnEnd && turn < self.watcher.prepared.rules.turns;
        if matches!(at, Checkpoint::LifeCheck | Checkpoint::TurnEnd) {
            self.hold(fighters, None, |moment| {
                moment == Moment::Always || ends_a_turn && moment == Moment::AfterTurn(turn)
            });
            self.checks += 1;
        }
    }
}
