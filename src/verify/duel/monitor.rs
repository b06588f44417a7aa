//! Watches one battle a round at a time, and holds it to claims and laws.

use super::coverage::Coverage;
use super::distance::{Distance, Ruler};
use super::domain::seat_of;
use super::inquiry::Has;
use super::trial::{Breach, Condition, Trial};
use crate::battle::{
    Actors, Answer, Battle, Checkpoint, Entrant, Halt, List, Lists, Sink, Situation,
};
use crate::interpret::{Fault, Fighters, Seat, Shape, evaluate_with};
use crate::ir::{DuelRules, Field, Moment, Reading, Status, Target, TechniqueId};
use crate::number::Number;
use crate::verify::values_in;
use crate::vocabulary::Variable;

/// Everything of a battle that a claim can read, at one moment.
pub(super) struct Snapshot<'a, S: Shape> {
    trial: &'a Trial<'a>,
    fighters: &'a Fighters<S>,
    progress: &'a Progress,
    /// Once the battle is over, its winner.
    verdict: Option<Option<Seat>>,
}

impl<S: Shape> Snapshot<'_, S> {
    fn read(&self, reading: Reading, has: Has<'_>) -> Option<Number> {
        let rules = self.trial.prepared.rules;
        let field = |who, field| self.fighters.field(seat_of(who), field, rules);
        Some(match reading {
            Reading::Field(who, which) => field(who, which).into(),
            Reading::Variable(variable) => match variable {
                Variable::Turn => self.fighters.turn().into(),
                Variable::Draw => (self.verdict == Some(None)).into(),
                Variable::Cost
                | Variable::Uses
                | Variable::LastUsed
                | Variable::Damage
                | Variable::Amount
                | Variable::Vanished
                | Variable::Dealt => return None,
            },
            Reading::Used(who, technique) => {
                self.progress.activations[self.trial.place_of(technique)?][seat_of(who)].into()
            }
            Reading::Won(who) => (self.verdict == Some(Some(seat_of(who)))).into(),
            Reading::Tagged(who, tag) => {
                let fields = rules.fields_of(Target::Tag(tag)).into_iter();
                Number::whole(fields.map(|which| i64::from(field(who, which))).sum())
            }
            Reading::Chosen(who, subject) => self
                .fighters
                .chosen(seat_of(who), rules)
                .is_some_and(|id| rules.is(id, subject))
                .into(),
            Reading::Previous(who, subject) => self
                .fighters
                .previous(seat_of(who), rules)
                .is_some_and(|technique| rules.is(technique, subject))
                .into(),
            Reading::Same(one, other) => (one == other).into(),
            Reading::Has(who, subject) => has(seat_of(who), subject).into(),
            Reading::Using(_)
            | Reading::UsingPrevious(_)
            | Reading::Input(_)
            | Reading::Grade(_) => return None,
        })
    }

    pub(super) fn value(&self, condition: &Condition<'_>, has: Has<'_>) -> Result<Number, Fault> {
        evaluate_with(condition.part, &|reading| self.read(reading, has))
    }

    pub(super) fn distance(&self, condition: &Condition<'_>, has: Has<'_>) -> Distance {
        let read = |reading| self.read(reading, has);
        Ruler::to_failure(condition.part, &|expr| evaluate_with(expr, &read).ok())
    }

    /// How the condition fails, if it does.
    pub(super) fn breach<'c>(&self, condition: &Condition<'c>, has: Has<'_>) -> Option<Breach<'c>> {
        let claim = condition.claim;
        match self.value(condition, has) {
            Ok(holds) if holds.is_true() => None,
            Ok(_) => Some(Breach::Claim {
                claim,
                check: self.verdict.is_none().then_some(self.progress.checks),
                values: values_in(&claim.condition, &|reading| self.read(reading, has)),
            }),
            Err(fault) => Some(Breach::ClaimFault(fault)),
        }
    }
}

fn is_within_limits<S: Shape>(fighters: &Fighters<S>, seat: Seat, rules: &DuelRules) -> bool {
    let read = |field| fighters.field(seat, field, rules);
    let stacks_fit = |(id, status): (usize, &Status)| {
        (0..=status.max_stacks.unwrap_or(i32::MAX)).contains(&read(Field::Stacks(id)))
    };
    read(Field::Life) <= fighters.life_limit(seat, rules)
        && (0..rules.stats.len()).all(|stat| read(Field::Stat(stat)) >= 0)
        && rules.statuses.iter().enumerate().all(stacks_fit)
}

/// Why a battle is watched no longer.
pub(super) enum Ending<'a> {
    /// Everything that was claimed has held.
    Held,
    Breach(Breach<'a>),
}

impl From<Fault> for Ending<'_> {
    fn from(_: Fault) -> Self {
        Ending::Breach(Breach::RuleFault)
    }
}

/// Says how a condition fails at a moment, if it does.
pub(super) type Referee<'r, 'a, S> =
    &'r mut dyn FnMut(&Condition<'a>, &Snapshot<'_, S>) -> Option<Breach<'a>>;

enum Note<S: Shape> {
    Activated(Seat, TechniqueId),
    Check(Checkpoint, Fighters<S>),
}

/// Notes what happens in a round, which is judged once the round is over.
pub(super) struct Witness<'c, S: Shape> {
    /// By technique. The mirrored battle has none, and notes nothing.
    activated: Option<&'c mut [bool]>,
    notes_life_checks: bool,
    notes: Vec<Note<S>>,
}

impl<S: Shape> Sink<S> for Witness<'_, S> {
    fn activated(&mut self, seat: Seat, technique: TechniqueId) {
        if let Some(activated) = &mut self.activated {
            activated[technique] = true;
            self.notes.push(Note::Activated(seat, technique));
        }
    }

    #[inline]
    fn checkpoint(&mut self, at: Checkpoint, fighters: &Fighters, _: &[List<S>; 2]) {
        if at == Checkpoint::TurnEnd && self.activated.is_some()
            || at == Checkpoint::LifeCheck && self.notes_life_checks
        {
            self.notes.push(Note::Check(at, fighters.saved()));
        }
    }
}

pub(super) type Watched<'a, S> = Battle<'a, S, Witness<'a, S>>;

/// What a claim can know of the battle's past.
#[derive(Clone)]
struct Progress {
    /// For each technique that the trial counts, by seat.
    activations: Vec<[i32; 2]>,
    /// The life checks and turn ends so far.
    checks: usize,
}

/// A watched battle, to be taken up again.
#[derive(Clone)]
pub(super) struct Parked<S: Shape> {
    position: Situation<S>,
    progress: Progress,
}

pub(super) struct Monitor<'m, 'a, S: Shape> {
    trial: &'m Trial<'a>,
    entrants: [&'m Entrant<'m, S>; 2],
    battle: Watched<'m, S>,
    /// The same battle with the seats swapped, which must keep step with it.
    mirror: Option<Watched<'m, S>>,
    progress: Progress,
}

impl<'m, 'a, S: Shape> Monitor<'m, 'a, S> {
    pub(super) fn new(
        trial: &'m Trial<'a>,
        entrants @ [a, b]: [&'m Entrant<'m, S>; 2],
        coverage: &'m mut Coverage,
    ) -> Self {
        let watched = |entrants, activated: Option<_>| {
            let notes_life_checks = activated.is_some() && trial.watches_throughout();
            let witness = Witness { activated, notes_life_checks, notes: Vec::new() };
            Battle::new(trial.prepared.rules, entrants, witness)
        };
        let mut battle = watched(entrants, Some(&mut coverage.activated[..]));
        battle.note_marks_in(&mut coverage.reached);
        Monitor {
            trial,
            entrants,
            battle,
            mirror: trial.laws.seats.then(|| watched([b, a], None)),
            progress: Progress { activations: vec![[0; 2]; trial.counted.len()], checks: 0 },
        }
    }

    pub(super) fn set_up(&mut self) -> Result<(), Ending<'a>> {
        let set_up = self.battle.set_up(&self.trial.setup);
        set_up.map_err(|fault| Ending::Breach(Breach::ClaimFault(fault)))
    }

    pub(super) fn rounds(&self) -> u64 {
        self.battle.rounds + self.mirror.as_ref().map_or(0, |mirror| mirror.rounds)
    }

    /// By seat, the copies that have been used.
    pub(super) fn paid_for(&self) -> [u64; 2] {
        self.battle.paid_for
    }

    pub(super) fn parked(&self) -> Parked<S> {
        Parked { position: self.battle.situation(), progress: self.progress.clone() }
    }

    pub(super) fn resume(&mut self, parked: &Parked<S>) {
        let [a, b] = self.entrants;
        self.battle.resume([a, b], &parked.position);
        self.mirror
            .iter_mut()
            .for_each(|mirror| mirror.resume([b, a], &parked.position.mirrored()));
        self.progress.activations.copy_from_slice(&parked.progress.activations);
        self.progress.checks = parked.progress.checks;
    }

    /// Puts a question to one seat's list, which must answer alike in the mirror.
    #[inline(always)]
    pub(super) fn ask<T: PartialEq>(
        &mut self,
        seat: Seat,
        question: impl Fn(&mut Watched<'m, S>, Seat) -> Result<T, Fault>,
    ) -> Result<T, Ending<'a>> {
        let answer = question(&mut self.battle, seat)?;
        if let Some(mirror) = &mut self.mirror
            && question(mirror, seat.other())? != answer
        {
            return Err(Ending::Breach(Breach::Seats));
        }
        Ok(answer)
    }

    /// Acts on an answer, and says whose lists must answer next.
    pub(super) fn step(
        &mut self,
        answer: Answer,
        referee: Referee<'_, 'a, S>,
    ) -> Result<Actors, Ending<'a>> {
        self.battle.sink().notes.clear();
        let next = round(&mut self.battle, answer);
        self.read_notes(referee)?;
        let next = next?;
        if let Some(mirror) = &mut self.mirror {
            let is_alike = round(mirror, answer.mirrored())? == next.map(Actors::mirrored)
                && self.battle.fighters().saved::<S>().numbers()
                    == mirror.fighters().saved::<S>().mirrored().numbers();
            if !is_alike {
                return Err(Ending::Breach(Breach::Seats));
            }
        }
        next.ok_or_else(|| self.conclude(referee).err().unwrap_or(Ending::Held))
    }

    fn read_notes(&mut self, referee: Referee<'_, 'a, S>) -> Result<(), Ending<'a>> {
        let trial = self.trial;
        let rules = trial.prepared.rules;
        for note in &self.battle.heard().notes {
            match note {
                Note::Activated(seat, technique) => {
                    if let Some(place) = trial.place_of(*technique) {
                        self.progress.activations[place][*seat] += 1;
                    }
                }
                Note::Check(at, fighters) => {
                    let turn = fighters.turn();
                    // The last turn's claims wait for the verdict, which they may read.
                    let ends_a_turn = *at == Checkpoint::TurnEnd && turn < rules.turns;
                    let is_due = |moment| {
                        moment == Moment::Always
                            || ends_a_turn
                                && [Moment::AfterTurn(turn), Moment::ByTurn(turn)].contains(&moment)
                    };
                    self.hold(fighters, None, is_due, referee)?;
                    self.progress.checks += 1;
                    if ends_a_turn && turn >= trial.horizon {
                        return Err(Ending::Held);
                    }
                }
            }
        }
        Ok(())
    }

    fn conclude(&mut self, referee: Referee<'_, 'a, S>) -> Result<(), Ending<'a>> {
        let turn = self.battle.turn();
        let is_due = |moment| {
            matches!(moment, Moment::End | Moment::ByTurn(_)) || moment == Moment::AfterTurn(turn)
        };
        let mut claims = self.trial.conditions.iter().map(|condition| condition.claim);
        if self.trial.laws.any() || claims.clone().any(|claim| is_due(claim.moment)) {
            let winner = self.battle.judge(Halt::Over)?;
            if let Some(mirror) = &mut self.mirror
                && mirror.judge(Halt::Over)? != winner.map(Seat::other)
            {
                return Err(Ending::Breach(Breach::Seats));
            }
            self.hold(&self.battle.fighters().saved(), Some(winner), is_due, referee)?;
        }
        let unreached =
            claims.find(|claim| matches!(claim.moment, Moment::AfterTurn(later) if later > turn));
        unreached.map_or(Ok(()), |claim| Err(Ending::Breach(Breach::EndedEarly { claim, turn })))
    }

    fn hold(
        &self,
        fighters: &Fighters<S>,
        verdict: Option<Option<Seat>>,
        is_due: impl Fn(Moment) -> bool,
        referee: Referee<'_, 'a, S>,
    ) -> Result<(), Ending<'a>> {
        let trial = self.trial;
        let snapshot = Snapshot { trial, fighters, progress: &self.progress, verdict };
        let mut due = trial.conditions.iter().filter(|condition| is_due(condition.moment));
        if let Some(breach) = due.find_map(|condition| referee(condition, &snapshot)) {
            return Err(Ending::Breach(breach));
        }
        let keeps_limits = |seat| is_within_limits(fighters, seat, trial.prepared.rules);
        match !trial.laws.limits || Seat::BOTH.into_iter().all(keeps_limits) {
            true => Ok(()),
            false => Err(Ending::Breach(Breach::Limits)),
        }
    }
}

/// `None` once the battle is over.
#[inline(never)]
fn round<S: Shape>(battle: &mut Watched<'_, S>, answer: Answer) -> Result<Option<Actors>, Fault> {
    match battle.step(answer, Lists::Seated) {
        Ok(actors) => Ok(Some(actors)),
        Err(Halt::Over) => Ok(None),
        Err(Halt::Fault(fault)) => Err(fault),
    }
}
