//! One task of the search: a depth-first walk that can stop and be split at any branch point.

use std::convert::Infallible;

use super::count::Counter;
use super::pattern::{Known, Pattern, TechniqueSet};
use super::{Goal, Search, Tally, too_many_to_count};
use crate::analysis::budget::BATTLE;
use crate::analysis::field::{Contender, Failed, Found, column, keep_best};
use crate::battle::{
    Actors, Armory, Battle, Choice, Entrant, Halt, Position, Silent, explain_fault,
};
use crate::character::{Build, Spread};
use crate::interpret::{History, Seat, Shape};

/// How many of the shortest winners a census keeps for each spread.
pub(super) const SIMPLEST: usize = 10;
/// The undecided build always takes this seat, which is no loss since seats never matter.
const SEEKER: Seat = Seat::A;
const MOST_TABULATED: i32 = 30;

/// What stays the same for all builds of one spread.
pub(super) struct Ground<'a, S: Shape> {
    spread: Spread,
    slots: usize,
    entrant: Entrant<'a, S>,
    /// The opponents, in the order to meet them.
    order: Vec<u32>,
    work_to_prepare: u64,
    /// The techniques that fit in each number of free slots.
    fitting: Vec<TechniqueSet<S>>,
    /// The techniques with a small flat cost, and those of them affordable from -1 points up.
    tabulated: TechniqueSet<S>,
    affordable: Vec<TechniqueSet<S>>,
    counter: Counter<'a, S>,
}

impl<'a, S: Shape> Ground<'a, S> {
    pub(super) fn new(
        armory: &'a Armory<'a>,
        (spread, slots): (Spread, usize),
        work_to_prepare: u64,
        order: Vec<u32>,
    ) -> Result<Self, Failed> {
        let (rules, entrant) =
            (armory.rules, Contender::new(armory, Build::bare(spread))?.entrant.with_open_list());
        let within = |ap| {
            TechniqueSet::of(rules, |id| {
                entrant.program.techniques[id].flat_cost.is_some_and(|cost| cost <= ap)
            })
        };
        Ok(Ground {
            spread,
            slots,
            order,
            work_to_prepare,
            fitting: (0..=slots)
                .map(|free| TechniqueSet::of(rules, |id| rules.size_of(id) <= free))
                .collect(),
            tabulated: within(MOST_TABULATED),
            affordable: (-1..=MOST_TABULATED).map(within).collect(),
            counter: Counter::new(rules),
            entrant,
        })
    }
}

/// A set of builds, and how they have done so far.
#[derive(Clone, Copy)]
struct Line<S: Shape> {
    pattern: Pattern<S>,
    /// How many opponents they have finished with.
    met: usize,
    /// Their score if they win all the rest.
    ceiling: f64,
}

/// A scan that has reached a gap which may hold something usable.
#[derive(Clone, Copy)]
pub(super) struct Node<S: Shape> {
    line: Line<S>,
    position: Position<S>,
    actors: Actors,
    gap: usize,
    usable: TechniqueSet<S>,
    /// The techniques still to try here. After them comes the branch in which the gap has none.
    untried: TechniqueSet<S>,
}

pub(super) struct Part<S: Shape> {
    pub(super) stack: Vec<Node<S>>,
    pub(super) tally: Tally,
    pub(super) best: Vec<Found>,
    pub(super) work: u64,
}

/// Why a line stops running.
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
    ground: &'a Ground<'a, S>,
    goal: Goal,
    battle: Battle<'a, S, Silent>,
    line: Line<S>,
    is_new: bool,
    part: Part<S>,
}

impl<'a, S: Shape> Explorer<'a, S> {
    /// Without a stack, starts on the whole spread.
    pub(super) fn new(
        search: &'a Search<'a, S>,
        ground: &'a Ground<'a, S>,
        goal: Goal,
        stack: Option<Vec<Node<S>>>,
    ) -> Self {
        let rules = search.armory.rules;
        let line = Line {
            pattern: Pattern::open(rules, ground.slots),
            met: 0,
            ceiling: search.opposition.best_possible(),
        };
        let (is_new, battle) = (stack.is_none(), Battle::new(rules, [&ground.entrant; 2], Silent));
        let part = Part {
            stack: stack.unwrap_or_default(),
            tally: Tally::default(),
            best: Vec::new(),
            work: if is_new { ground.work_to_prepare } else { 0 },
        };
        Explorer { search, ground, goal, battle, line, is_new, part }
    }

    pub(super) fn finish(self) -> Part<S> {
        self.part
    }

    pub(super) fn run(&mut self, quantum: u64) -> Result<(), Failed> {
        if self.is_new {
            let opening = self.meet_next();
            self.carry_on(opening)?;
        }
        while self.part.work < quantum
            && let Some(node) = self.part.stack.last_mut()
        {
            let (technique, actors, gap, usable) =
                (node.untried.pop(), node.actors, node.gap, node.usable);
            self.line = node.line;
            let opponent =
                &self.search.opposition.opponents[self.ground.order[self.line.met] as usize].0;
            self.battle.resume([&self.ground.entrant, &opponent.entrant], &node.position);
            let choice = match technique {
                Some(technique) => {
                    let known =
                        self.line.pattern.split(gap, usable, technique, self.search.armory.rules);
                    self.priced(known)
                }
                None => {
                    self.part.stack.pop();
                    self.line.pattern.pass(gap, usable);
                    self.scan_from(gap, usable, actors)
                }
            };
            self.carry_on(choice.map(|choice| Some((actors, choice))))?;
        }
        Ok(())
    }

    fn opponent(&self) -> &'a (Contender<'a, S>, f64) {
        &self.search.opposition.opponents[self.ground.order[self.line.met] as usize]
    }

    fn meet_next<T>(&mut self) -> Result<Option<T>, Pause> {
        self.battle.restart([&self.ground.entrant, &self.opponent().0.entrant]);
        Ok(self.battle.open().map(|()| None)?)
    }

    /// Follows the line through as many opponents as it takes to branch, be cut or finish.
    fn carry_on(
        &mut self,
        mut start: Result<Option<(Actors, Option<Choice>)>, Pause>,
    ) -> Result<(), Failed> {
        loop {
            let Err(pause) = start.and_then(|pending| self.rounds(pending));
            let Pause::Halted(halt) = pause else { return Ok(()) };
            let (opponent, weight) = self.opponent();
            let winner = self.battle.judge(halt).map_err(|fault| {
                explain_fault(self.search.armory.rules, [&self.witness(), &opponent.build], &fault)
            })?;
            let Goal::Best { floor, .. } = self.goal else { return self.count(winner) };
            self.line.ceiling -= weight * self.search.opposition.shortfalls[column(winner)];
            self.line.met += 1;
            if self.line.ceiling < floor {
                return Ok(());
            }
            if self.line.met == self.ground.order.len() || self.undecided().is_empty() {
                return self.settle(floor);
            }
            start = self.meet_next();
        }
    }

    /// The engine's own loop, with the seeker's scan done on the pattern.
    #[inline(always)]
    fn rounds(
        &mut self,
        mut pending: Option<(Actors, Option<Choice>)>,
    ) -> Result<Infallible, Pause> {
        loop {
            self.part.work += 1;
            let (actors, choice) = match pending.take() {
                Some(pending) => pending,
                None => match self.battle.next_actors()? {
                    Actors::One(seat) if seat != SEEKER => {
                        (Actors::One(seat), self.battle.scan(seat)?)
                    }
                    actors => {
                        let usable = self.usable();
                        (actors, self.scan_from(0, usable, actors)?)
                    }
                },
            };
            match actors {
                Actors::One(seat) => self.battle.act_alone(seat, choice)?,
                Actors::Both => {
                    let other = self.battle.scan(SEEKER.other())?;
                    self.battle.act_together([choice, other])?;
                }
            }
        }
    }

    #[inline(always)]
    fn undecided(&self) -> TechniqueSet<S> {
        self.line.pattern.widest_gap()
            & self.ground.fitting[usize::from(self.line.pattern.free_slots)]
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
                    undecided & self.ground.affordable[reach as usize],
                    undecided - self.ground.tabulated,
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
        for gap in first_gap..self.line.pattern.gaps().len() {
            let untried = self.line.pattern.gaps()[gap] & usable;
            if !untried.is_empty() {
                self.part.stack.push(Node {
                    line: self.line,
                    position: self.battle.position(),
                    actors,
                    gap,
                    usable,
                    untried,
                });
                return Err(Pause::Branched);
            }
            if let Some(&known) = self.line.pattern.known().get(gap)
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
        self.line.pattern.witness(self.ground.spread)
    }

    /// The list is fully decided, or the opponents are all met: the rest are plain battles.
    fn settle(&mut self, floor: f64) -> Result<(), Failed> {
        let (build, rest) = (self.witness(), &self.ground.order[self.line.met..]);
        let trial = self.search.opposition.score(
            self.search.armory,
            &build,
            rest,
            self.line.ceiling,
            floor,
        )?;
        self.part.work += BATTLE * (trial.battles + 1);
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

    fn count(&mut self, winner: Option<Seat>) -> Result<(), Failed> {
        if winner == Some(SEEKER.other()) {
            return Ok(());
        }
        let builds =
            self.ground.counter.builds(&self.line.pattern).ok_or_else(too_many_to_count)?;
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
        if self.line.pattern.known().len() < longest_kept {
            let build = self.witness();
            self.part.tally.simplest.push(Found { build, score: 1.0 });
            keep_best(&mut self.part.tally.simplest, SIMPLEST, false);
        }
        Ok(())
    }
}
