//! One task of the search: a depth-first walk that can stop and be split at any branch point.

use std::convert::Infallible;

use super::opening::Opening;
use super::pattern::{Known, Pattern, TechniqueSet};
use super::setup::{MOST_TABULATED, SpreadSetup};
use super::{Goal, Search, Tally, too_many_to_count};
use crate::analysis::budget::{BATTLE, Deadline};
use crate::analysis::failure::{Failure, Fallible};
use crate::analysis::opposition::{Found, keep_best};
use crate::analysis::runner::{Contender, column};
use crate::battle::{Actors, Answer, Battle, Choice, Halt, Lists, Position, Silent};
use crate::character::Build;
use crate::interpret::{History, Seat, Shape};

/// How many of the shortest winners a census keeps for each spread.
pub(super) const SIMPLEST: usize = 10;
/// The undecided build always takes this seat, which is no loss since seats never matter.
const SEEKER: Seat = Seat::A;

/// A set of builds, and how they have done so far.
#[derive(Clone, Copy)]
struct Branch<S: Shape> {
    opening: usize,
    pattern: Pattern<S>,
    /// How many opponents they have finished with.
    met: usize,
    /// Their score if they win all the rest.
    ceiling: f64,
}

/// A scan that has reached a gap which may hold something usable.
#[derive(Clone, Copy)]
pub(super) struct BranchPoint<S: Shape> {
    branch: Branch<S>,
    position: Position<S>,
    actors: Actors,
    gap: usize,
    usable: TechniqueSet<S>,
    /// The techniques still to try here. After them comes the branch in which the gap has none.
    untried: TechniqueSet<S>,
}

pub(super) struct TaskResult<S: Shape> {
    pub(super) stack: Vec<BranchPoint<S>>,
    pub(super) tally: Tally,
    pub(super) best: Vec<Found>,
    pub(super) work: u64,
}

/// Why a branch stops running.
enum Pause {
    Branched,
    Halted(Halt),
}

impl<T: Into<Halt>> From<T> for Pause {
    fn from(halt: T) -> Pause {
        Pause::Halted(halt.into())
    }
}

pub(super) struct Explorer<'a, S: Shape> {
    search: &'a Search<'a, S>,
    setup: &'a SpreadSetup<'a, S>,
    goal: Goal,
    battle: Battle<'a, S, Silent>,
    branch: Branch<S>,
    is_new: bool,
    deadline: Deadline<'a>,
    part: TaskResult<S>,
}

impl<'a, S: Shape> Explorer<'a, S> {
    /// Without a stack, starts on the whole spread.
    pub(super) fn new(
        search: &'a Search<'a, S>,
        setup: &'a SpreadSetup<'a, S>,
        goal: Goal,
        stack: Option<Vec<BranchPoint<S>>>,
    ) -> Self {
        let rules = search.scope.rules;
        let branch = Branch {
            opening: 0,
            pattern: setup.openings[0].pattern,
            met: 0,
            ceiling: search.opposition.best_possible(),
        };
        let is_new = stack.is_none();
        let battle = Battle::new(rules, [&setup.openings[0].entrant; 2], Silent);
        let part = TaskResult {
            stack: stack.unwrap_or_default(),
            tally: Tally::default(),
            best: Vec::new(),
            work: if is_new { setup.work_to_prepare } else { 0 },
        };
        let deadline = search.opposition.deadline;
        Explorer { search, setup, goal, battle, branch, is_new, deadline, part }
    }

    pub(super) fn finish(self) -> TaskResult<S> {
        TaskResult { work: self.part.work + self.battle.rounds, ..self.part }
    }

    pub(super) fn run(&mut self, quantum: u64) -> Fallible<()> {
        let (is_new, first) = (self.is_new, self.branch);
        for (index, opening) in self.setup.openings.iter().enumerate().filter(|_| is_new) {
            self.branch = Branch { opening: index, pattern: opening.pattern, ..first };
            let opening = self.meet_next();
            self.carry_on(Ok(opening))?;
        }
        while self.part.work + self.battle.rounds < quantum
            && let Some(node) = self.part.stack.last_mut()
        {
            let technique = node.untried.pop();
            let BranchPoint { branch, actors, gap, usable, .. } = *node;
            self.branch = branch;
            let (opponent, _) =
                &self.search.opposition.opponents[self.setup.order[branch.met] as usize];
            self.battle.resume(
                [&self.setup.openings[branch.opening].entrant, &opponent.entrant],
                &node.position,
            );
            let choice = match technique {
                Some(technique) => {
                    let known =
                        self.branch.pattern.split(gap, usable, technique, self.search.scope.rules);
                    if !self.opening().admits(&self.branch.pattern) {
                        continue;
                    }
                    self.priced(known)
                }
                None => {
                    self.part.stack.pop();
                    self.branch.pattern.pass(gap, usable);
                    if !self.opening().admits(&self.branch.pattern) {
                        continue;
                    }
                    self.scan_from(gap, usable, actors)
                }
            };
            // The round that divided is played again.
            self.part.work += u64::from(choice.is_ok());
            let answer = choice.and_then(|choice| self.with_opponent(actors, choice));
            self.carry_on(answer)?;
        }
        Ok(())
    }

    fn opponent(&self) -> &'a (Contender<'a, S>, f64) {
        &self.search.opposition.opponents[self.setup.order[self.branch.met] as usize]
    }

    fn opening(&self) -> &'a Opening<'a, S> {
        &self.setup.openings[self.branch.opening]
    }

    fn meet_next(&mut self) -> Answer {
        self.battle.restart([&self.opening().entrant, &self.opponent().0.entrant]);
        Answer::Opening
    }

    /// Follows the branch through as many opponents as it takes to divide, be cut or finish.
    fn carry_on(&mut self, mut start: Result<Answer, Pause>) -> Fallible<()> {
        loop {
            self.deadline.check(self.battle.rounds)?;
            let Err(pause) = start.and_then(|answer| self.drive(answer));
            let Pause::Halted(halt) = pause else { return Ok(()) };
            let (opponent, weight) = self.opponent();
            let winner = self.battle.judge(halt).map_err(|fault| {
                Failure::in_battle(
                    self.search.scope.rules,
                    [&self.witness(), &opponent.build],
                    &fault,
                )
            })?;
            let Goal::Best { floor, .. } = self.goal else { return self.count(winner) };
            self.branch.ceiling -= weight * self.search.opposition.shortfalls[column(winner)];
            self.branch.met += 1;
            if self.branch.ceiling < floor {
                return Ok(());
            }
            if self.branch.met == self.setup.order.len() || self.undecided().is_empty() {
                return self.settle(floor);
            }
            start = Ok(self.meet_next());
        }
    }

    /// Steps the battle, answering for the seeker from the pattern.
    #[inline(always)]
    fn drive(&mut self, mut answer: Answer) -> Result<Infallible, Pause> {
        loop {
            answer = match self.battle.step(answer, Lists::Seated)? {
                Actors::One(seat) if seat != SEEKER => Answer::Alone(seat, self.battle.scan(seat)?),
                actors => {
                    let usable = self.usable();
                    let choice = self.scan_from(0, usable, actors)?;
                    self.with_opponent(actors, choice)?
                }
            };
        }
    }

    /// The seeker's choice, and the opponent's if they act together.
    #[inline(always)]
    fn with_opponent(&mut self, actors: Actors, choice: Option<Choice>) -> Result<Answer, Pause> {
        Ok(match actors {
            Actors::One(_) => Answer::Alone(SEEKER, choice),
            Actors::Both => Answer::Together([choice, self.battle.scan(SEEKER.other())?]),
        })
    }

    #[inline]
    fn undecided(&self) -> TechniqueSet<S> {
        self.branch.pattern.widest_gap()
            & self.setup.fitting[usize::from(self.branch.pattern.free_slots)]
    }

    /// The techniques that the scan would take, were it to meet a copy that has never been used.
    #[inline(always)]
    fn usable(&mut self) -> TechniqueSet<S> {
        let undecided = self.undecided();
        let (mut usable, mut unsure) = match self.battle.is_considering(SEEKER) {
            true => (TechniqueSet::empty(), undecided),
            false => {
                let reach = self.battle.ap(SEEKER).clamp(-1, MOST_TABULATED) + 1;
                (
                    undecided & self.setup.affordable[reach as usize],
                    undecided - self.setup.tabulated,
                )
            }
        };
        while let Some(technique) = unsure.pop() {
            // A rule that fails here fails only for builds that hold the technique: branch on it.
            if !matches!(self.battle.price(SEEKER, technique, History::default()), Ok(Err(_))) {
                usable.insert(technique);
            }
        }
        usable
    }

    #[inline(always)]
    fn scan_from(
        &mut self,
        first_gap: usize,
        usable: TechniqueSet<S>,
        actors: Actors,
    ) -> Result<Option<Choice>, Pause> {
        for gap in first_gap..self.branch.pattern.gaps().len() {
            let untried = self.branch.pattern.gaps()[gap] & usable;
            if !untried.is_empty() {
                self.part.stack.push(BranchPoint {
                    branch: self.branch,
                    position: self.battle.position(),
                    actors,
                    gap,
                    usable,
                    untried,
                });
                return Err(Pause::Branched);
            }
            if let Some(&known) = self.branch.pattern.known().get(gap)
                && self.battle.lists[SEEKER].ready >> known.copy & 1 != 0
                && let Some(choice) = self.priced(known)?
            {
                return Ok(Some(choice));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn priced(&mut self, Known { technique, copy }: Known) -> Result<Option<Choice>, Pause> {
        let price =
            self.battle.price(SEEKER, technique.into(), self.battle.lists[SEEKER].history(copy))?;
        Ok(price.ok().map(|cost| Choice { copy, technique, cost }))
    }

    fn witness(&self) -> Build {
        self.opening().witness(&self.branch.pattern)
    }

    /// The list is fully decided, or the opponents are all met: the rest are plain battles.
    fn settle(&mut self, floor: f64) -> Fallible<()> {
        let build = self.witness();
        let rest = &self.setup.order[self.branch.met..];
        let trial = self.search.opposition.score(&build, rest, self.branch.ceiling, floor)?;
        self.part.work += trial.work + BATTLE;
        if let Goal::Best { floor, most, raises } = &mut self.goal
            && trial.score >= *floor
        {
            self.part.best.push(Found { build, score: trial.score });
            *floor = if *raises { trial.score + 1e-9 } else { *floor };
            if self.part.best.len() > *most * 4 {
                keep_best(&mut self.part.best, *most, !*raises);
            }
        }
        Ok(())
    }

    fn count(&mut self, winner: Option<Seat>) -> Fallible<()> {
        if winner == Some(SEEKER.other()) {
            return Ok(());
        }
        let builds = self
            .opening()
            .builds(&self.branch.pattern, &self.setup.counter)
            .ok_or_else(too_many_to_count)?;
        if winner.is_none() {
            self.part.tally.draws += builds;
            return Ok(());
        }
        self.part.tally.wins += builds;
        let longest_kept = self
            .part
            .tally
            .simplest
            .get(SIMPLEST - 1)
            .map_or(usize::MAX, |found| found.build.list.len());
        if self.branch.pattern.known().len() < longest_kept {
            let build = self.witness();
            self.part.tally.simplest.push(Found { build, score: 1.0 });
            keep_best(&mut self.part.tally.simplest, SIMPLEST, false);
        }
        Ok(())
    }
}
