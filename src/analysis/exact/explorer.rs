//! One task of the search: a depth-first walk that can stop and be split at any branch point.
//!
//! A node is an undecided list and its battles that are still going, one an opponent.

use super::goal::{Goal, SIMPLEST, WinCount};
use super::pattern::{Pattern, TechniqueSet};
use super::seeker::{Blocked, SEEKER, Seeker, Stop};
use super::setup::{Opening, SpreadSetup};
use super::{Search, too_many_to_count};
use crate::analysis::budget::Deadline;
use crate::analysis::failure::{Failure, Fallible};
use crate::analysis::opposition::{Found, keep_best};
use crate::analysis::runner::column;
use crate::analysis::scope::Answers;
use crate::character::Build;
use crate::interpret::{Seat, Shape};
use crate::ir::TechniqueId;

/// A set of builds, and how they have done so far.
#[derive(Clone, Copy)]
struct Node<S: Shape> {
    opening: usize,
    pattern: Pattern<S>,
    /// Their score if they win all the battles still going, and the weight of those.
    ceiling: f64,
    open_weight: f64,
    /// By copy, the weight of the finished battles in which its technique was activated.
    activations: S::PerCopy<f64>,
    /// What the scope wants activated, and no finished battle has.
    unactivated: Answers,
}

/// A node whose heaviest battle is blocked at `gap`.
#[derive(Clone, Copy)]
struct BranchPoint<S: Shape> {
    node: Node<S>,
    /// Where its battles begin among the trail's, and end.
    battles: [usize; 2],
    gap: usize,
    usable: TechniqueSet<S>,
    /// The techniques still to try there. After them comes the branch in which the gap has none.
    untried: TechniqueSet<S>,
}

/// The branch points from the oldest, and all their battles.
pub(super) struct Trail<S: Shape> {
    points: Vec<BranchPoint<S>>,
    battles: Vec<Blocked<S>>,
}

impl<S: Shape> Trail<S> {
    pub(super) fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// What the builds of its oldest branch point could still score.
    pub(super) fn upper_bound(&self) -> f64 {
        self.points.first().map_or(0.0, |point| point.node.ceiling)
    }

    pub(super) fn open_battles(&self) -> usize {
        self.battles.len()
    }

    /// Gives back the room of its deepest descent, since many trails wait while few are walked.
    fn pack(&mut self) {
        self.battles.truncate(self.points.last().map_or(0, |newest| newest.battles[1]));
        self.battles.shrink_to_fit();
    }

    pub(super) fn split_newest(&mut self) -> Option<Trail<S>> {
        let newest = self.points.pop()?;
        let [start, end] = newest.battles;
        let battles = self.battles[start..end].to_vec();
        Some(Trail { points: vec![BranchPoint { battles: [0, end - start], ..newest }], battles })
    }

    /// Takes out the oldest branch point, which holds the most work.
    pub(super) fn split_oldest(&mut self) -> Option<Trail<S>> {
        let oldest = (self.points.len() > 1).then(|| self.points.remove(0))?;
        let [start, end] = oldest.battles;
        let battles = self.battles.drain(..end).skip(start).collect();
        self.points.iter_mut().for_each(|point| point.battles = point.battles.map(|at| at - end));
        Some(Trail { points: vec![BranchPoint { battles: [0, end - start], ..oldest }], battles })
    }
}

pub(super) struct TaskResult<S: Shape> {
    pub(super) trail: Trail<S>,
    pub(super) goal: Goal,
    pub(super) tally: WinCount,
    pub(super) best: Vec<Found>,
    pub(super) work: u64,
}

pub(super) struct Explorer<'a, S: Shape> {
    search: &'a Search<'a, S>,
    setup: &'a SpreadSetup<'a, S>,
    seeker: Seeker<'a, S>,
    deadline: Deadline<'a>,
    /// The share of the open battles' weight that is written off in advance.
    discount: f64,
    part: TaskResult<S>,
}

impl<S: Shape> TaskResult<S> {
    fn new(goal: &Goal, trail: Trail<S>) -> Self {
        TaskResult {
            trail,
            goal: goal.clone(),
            tally: WinCount::default(),
            best: Vec::new(),
            work: 0,
        }
    }
}

impl<'a, S: Shape> Explorer<'a, S> {
    /// Without a trail, starts on the whole spread. Stops after about `quantum` of work.
    pub(super) fn explore(
        search: &'a Search<'a, S>,
        setup: &'a SpreadSetup<'a, S>,
        (goal, discount): (&Goal, f64),
        trail: Option<Trail<S>>,
        quantum: u64,
    ) -> Fallible<TaskResult<S>> {
        let openings = if trail.is_none() { &setup.openings[..] } else { &[] };
        let trail = trail.unwrap_or(Trail { points: Vec::new(), battles: Vec::new() });
        if setup.openings.is_empty() {
            return Ok(TaskResult::new(goal, trail));
        }
        let mut explorer = Explorer::new(search, setup, (goal, discount), trail);
        let weight = search.opposition.best_possible();
        for (opening, &Opening { pattern, .. }) in openings.iter().enumerate() {
            let mut node = Node {
                opening,
                pattern,
                ceiling: weight,
                open_weight: weight,
                activations: S::array(0.0),
                unactivated: search.scope.to_activate,
            };
            explorer.visit(&mut node, None)?;
        }
        while explorer.work() < quantum && explorer.take_next_branch()? {}
        explorer.part.trail.pack();
        Ok(TaskResult { work: explorer.work(), ..explorer.part })
    }

    /// Goes one branch further from a lone branch point, and gives the points that are there.
    pub(super) fn branch_out(
        search: &'a Search<'a, S>,
        setup: &'a SpreadSetup<'a, S>,
        goal: &Goal,
        point: Trail<S>,
    ) -> Fallible<(Vec<Trail<S>>, u64)> {
        let mut explorer = Explorer::new(search, setup, (goal, 0.0), point);
        let mut children = Vec::new();
        while let Some(point) = explorer.part.trail.points.first() {
            let staying = usize::from(!point.untried.is_empty());
            explorer.take_next_branch()?;
            if explorer.part.trail.points.len() > staying {
                children.extend(explorer.part.trail.split_newest());
            }
        }
        Ok((children, explorer.work()))
    }

    fn new(
        search: &'a Search<'a, S>,
        setup: &'a SpreadSetup<'a, S>,
        (goal, discount): (&Goal, f64),
        trail: Trail<S>,
    ) -> Self {
        let part = TaskResult::new(goal, trail);
        let seeker = Seeker::new(search.scope.rules, setup);
        Explorer { search, setup, seeker, deadline: search.opposition.deadline, discount, part }
    }

    fn work(&self) -> u64 {
        self.part.work + self.seeker.battle.work()
    }

    /// False if there is none.
    fn take_next_branch(&mut self) -> Fallible<bool> {
        let Trail { points, battles } = &mut self.part.trail;
        let Some(point) = points.last_mut() else { return Ok(false) };
        let technique = point.untried.pop();
        let BranchPoint { mut node, battles: range, gap, usable, .. } = *point;
        battles.truncate(range[1]);
        match technique {
            Some(technique) => node.pattern.split(gap, usable, technique, self.search.scope),
            None => {
                points.pop();
                node.pattern.pass(gap, usable);
            }
        }
        if self.setup.openings[node.opening].lists.admits(&node.pattern) {
            self.visit(&mut node, Some(range))?;
        }
        Ok(true)
    }

    /// Advances each battle as far as the node's list allows. Without `parked`, they all begin.
    #[inline(never)]
    fn visit(&mut self, node: &mut Node<S>, parked: Option<[usize; 2]>) -> Fallible<()> {
        let opposition = self.search.opposition;
        let own = &self.setup.openings[node.opening].entrant;
        let fitting = self.setup.scanner.fitting(&node.pattern);
        let floor = self.floor(node, fitting);
        let first_blocked = self.part.trail.battles.len();
        let [start, end] = parked.unwrap_or([0, opposition.opponents.len()]);
        let mut upper_bound = node.ceiling;
        for index in start..end {
            if upper_bound < floor {
                return Ok(());
            }
            let battles = &mut self.part.trail.battles;
            let from = parked.map(|_| &battles[index]);
            let place = from.map_or(index as u32, |blocked| blocked.opponent);
            let (opponent, weight) = &opposition.opponents[place as usize];
            if from.is_some_and(|blocked| {
                blocked.gap(&node.pattern, fitting, self.setup.scanner.reads_history).is_some()
            }) {
                battles.extend_from_within(index..=index);
                upper_bound -= weight * self.discount;
                continue;
            }
            self.part.work += 1;
            match self.seeker.play([own, &opponent.entrant], from, &node.pattern) {
                Ok(Stop::Blocked(actors, usable)) => {
                    battles.push(self.seeker.parked(place, actors, usable));
                    upper_bound -= weight * self.discount;
                }
                Ok(Stop::Ended(winner)) => {
                    let shortfall = weight * opposition.shortfalls[column(winner)];
                    node.ceiling -= shortfall;
                    node.open_weight -= weight;
                    upper_bound -= shortfall;
                    self.note_ending(node, winner, *weight)?;
                }
                Err(fault) => {
                    return Err(Failure::in_battle(
                        self.search.scope.rules,
                        [&self.witness(node), &opponent.build],
                        &fault,
                    ));
                }
            }
            self.deadline.check(self.seeker.battle.work())?;
        }
        let Trail { points, battles } = &mut self.part.trail;
        match battles.get(first_blocked) {
            _ if upper_bound < floor => {}
            Some(heaviest) => {
                let usable = heaviest.usable & fitting;
                let gap = node.pattern.first_gap_with(usable);
                let untried = node.pattern.gaps()[gap] & usable;
                points.push(BranchPoint {
                    node: *node,
                    battles: [first_blocked, battles.len()],
                    gap,
                    usable,
                    untried,
                });
            }
            None => self.note_score(node),
        }
        Ok(())
    }

    /// What the node's builds must be able to score to be of any interest.
    #[inline]
    fn floor(&self, node: &Node<S>, fitting: TechniqueSet<S>) -> f64 {
        match &self.part.goal {
            Goal::Census => f64::MIN,
            Goal::Best { floor, .. } => *floor,
            Goal::Margins { share, leaders } => {
                let possible = node.pattern.widest_gap() & fitting | node.pattern.held;
                let within_reach = leaders.iter().filter(|leader| {
                    possible.contains(leader.technique)
                        && node.weight_of(leader.technique) + node.open_weight >= *share
                });
                within_reach.map(|leader| leader.floor()).fold(f64::MAX, f64::min)
            }
        }
    }

    fn witness(&self, node: &Node<S>) -> Build {
        let list = self.setup.openings[node.opening].lists.list_for(&node.pattern);
        Build { stats: self.setup.spread, list: list.unwrap_or_default() }
    }

    #[inline]
    fn note_ending(
        &mut self,
        node: &mut Node<S>,
        winner: Option<Seat>,
        weight: f64,
    ) -> Fallible<()> {
        let mut activated = self.seeker.battle.sink().0;
        while node.unactivated != 0
            && let Some(technique) = activated.pop()
        {
            node.unactivated &= !self.search.scope.answers[technique];
        }
        match self.part.goal {
            Goal::Census if winner != Some(SEEKER.other()) && node.unactivated == 0 => {
                return self.count(node, winner);
            }
            Goal::Margins { .. } => {
                let activated = self.seeker.battle.sink().0;
                for known in node
                    .pattern
                    .known()
                    .iter()
                    .filter(|known| activated.contains(known.technique.into()))
                {
                    node.activations.as_mut()[usize::from(known.copy)] += weight;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Every battle is over, so the node's ceiling is its score.
    fn note_score(&mut self, node: &Node<S>) {
        if matches!(self.part.goal, Goal::Census) || node.unactivated != 0 {
            return;
        }
        let found = Found { build: self.witness(node), score: node.ceiling };
        match &mut self.part.goal {
            Goal::Margins { share, leaders } => {
                for leader in
                    leaders.iter_mut().filter(|leader| node.weight_of(leader.technique) >= *share)
                {
                    if found.score >= leader.floor() {
                        leader.best = Some(found.clone());
                    }
                }
            }
            goal @ &mut Goal::Best { most, raises, .. } => {
                self.part.best.push(found);
                if raises || self.part.best.len() > most * 4 {
                    goal.raise_floor(&mut self.part.best);
                }
            }
            Goal::Census => {}
        }
    }

    fn count(&mut self, node: &Node<S>, winner: Option<Seat>) -> Fallible<()> {
        let lists = &self.setup.openings[node.opening].lists;
        let builds =
            lists.count(&node.pattern, &self.setup.counter).ok_or_else(too_many_to_count)?;
        self.part.work += self.setup.counter.work_of(&node.pattern);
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
        if node.pattern.known().len() < longest_kept {
            let build = self.witness(node);
            self.part.tally.simplest.push(Found { build, score: 1.0 });
            keep_best(&mut self.part.tally.simplest, SIMPLEST, false);
        }
        Ok(())
    }
}

impl<S: Shape> Node<S> {
    /// The weight of the finished battles in which the technique was activated.
    fn weight_of(&self, technique: TechniqueId) -> f64 {
        let copies =
            self.pattern.known().iter().filter(|known| usize::from(known.technique) == technique);
        copies.map(|known| self.activations.as_ref()[usize::from(known.copy)]).fold(0.0, f64::max)
    }
}
