//! The walk through all the battles that grow from two openings. It can stop at any branch point.

use super::side::{Opening, Undecided};
use super::{Findings, Walk};
use crate::analysis::{Pattern, Scan, Scanner, TechniqueSet};
use crate::battle::{Actors, Answer, Battle, Choice};
use crate::interpret::{Seat, Shape};
use crate::verify::duel::domain::{Matchup, Pair, asks_has};
use crate::verify::duel::inquiry::{Fact, Has, Inquiry, TooIntricate};
use crate::verify::duel::monitor::{Ending, Monitor, Parked, Snapshot};
use crate::verify::duel::trial::{Breach, Condition};

/// What turning a node into a pair of builds costs, in rounds.
const INQUIRY_WORK: u64 = 4;

/// A battle that needs a gap of one seat's list decided.
#[derive(Clone)]
pub(super) struct BranchPoint<S: Shape> {
    battle: Parked<S>,
    actors: Actors,
    patterns: [Pattern<S>; 2],
    seat: Seat,
    gap: usize,
    usable: TechniqueSet<S>,
    /// The techniques still to try there. After them comes the branch in which the gap has none.
    untried: TechniqueSet<S>,
}

#[derive(PartialEq)]
enum Reply<Set> {
    Chosen(Option<Choice>),
    /// These could be chosen from a gap.
    Blocked(Set),
}

/// Turns nodes into the pairs that they stand for, and keeps what is found.
struct Ledger<'a> {
    walk: &'a Walk<'a>,
    matchup: &'a Matchup,
    facts: Vec<Fact>,
    /// Whether a node may turn out to stand for no pair.
    is_narrowed: bool,
    findings: &'a mut Findings,
}

impl Ledger<'_> {
    /// A pair in the domain that the patterns stand for, passes `test` and is short enough.
    fn pair<S: Shape>(
        &mut self,
        patterns: &[Pattern<S>; 2],
        longest: usize,
        test: &dyn Fn(Has<'_>) -> bool,
    ) -> Option<Pair> {
        let (domain, matchup) = (self.walk.domain, self.matchup);
        let lists = Undecided { domain, matchup, facts: &self.facts, patterns, work: 0.into() };
        let mut inquiry = Inquiry::new(&lists);
        let test = |has: Has<'_>| test(has) && domain.allows(matchup.stats, has);
        let found = inquiry.find(&test, &mut |_, pair| {
            self.findings.work += INQUIRY_WORK;
            let is_short = domain.open_length(&pair) <= longest;
            self.findings.is_cut_short |= !is_short;
            is_short.then_some(pair)
        });
        self.findings.work += inquiry.work + lists.work.get();
        found.unwrap_or_else(|TooIntricate| {
            self.findings.is_in_doubt = true;
            None
        })
    }

    fn admits<S: Shape>(&mut self, patterns: &[Pattern<S>; 2]) -> bool {
        !self.is_narrowed || self.pair(patterns, usize::MAX, &|_| true).is_some()
    }

    /// Whether some pair passes the test, which makes it a counterexample.
    fn refutes<S: Shape>(
        &mut self,
        patterns: &[Pattern<S>; 2],
        test: &dyn Fn(Has<'_>) -> bool,
    ) -> bool {
        let pair = self.pair(patterns, self.walk.longest_counterexample, test);
        pair.map(|pair| self.findings.counterexample.get_or_insert(pair)).is_some()
    }

    /// A breach only ends the battle: the counterexample is played again to be explained.
    fn referee<'c, S: Shape>(
        &mut self,
        patterns: &[Pattern<S>; 2],
        condition: &Condition<'c>,
        snapshot: &Snapshot<'_, S>,
    ) -> Option<Breach<'c>> {
        let fails =
            |has: Has<'_>| !snapshot.value(condition, has).is_ok_and(|holds| holds.is_true());
        let is_broken =
            (condition.asks_has || fails(&|_, _| false)) && self.refutes(patterns, &fails);
        is_broken.then(|| Breach::Claim { claim: condition.claim, check: None, values: Vec::new() })
    }

    fn close<S: Shape>(&mut self, patterns: &[Pattern<S>; 2], ending: Ending<'_>) {
        match ending {
            Ending::Held => self.findings.any_held = true,
            Ending::Breach(Breach::Claim { .. }) => {}
            Ending::Breach(breach) if self.walk.trial.sets_aside(&breach) => {
                if self.findings.set_aside.is_none() {
                    self.findings.set_aside = self.pair(patterns, usize::MAX, &|_| true);
                }
            }
            Ending::Breach(_) => drop(self.refutes(patterns, &|_| true)),
        }
    }
}

pub(super) struct Prover<'a, S: Shape> {
    ledger: Ledger<'a>,
    scanners: [Option<&'a Scanner<S>>; 2],
    monitor: Monitor<'a, 'a, S>,
    /// From the oldest.
    trail: &'a mut Vec<BranchPoint<S>>,
}

/// Two openings of a matchup.
pub(super) struct Root<'a, S: Shape> {
    pub(super) matchup: &'a Matchup,
    pub(super) scanners: [Option<&'a Scanner<S>>; 2],
    pub(super) openings: [&'a Opening<'a, S>; 2],
}

impl<'a, S: Shape> Prover<'a, S> {
    /// Goes on along the trail, or begins if there is none, until the findings hold so much work.
    pub(super) fn explore(
        walk: &Walk<'_>,
        Root { matchup, scanners, openings: [a, b] }: Root<'_, S>,
        trail: &mut Vec<BranchPoint<S>>,
        findings: &mut Findings,
        work: u64,
    ) {
        let domain = walk.domain;
        let mut coverage = std::mem::take(&mut findings.coverage);
        let facts = [&a.facts[..], &b.facts].concat();
        let is_narrowed =
            facts.iter().any(|fact| fact.is_held) || domain.given.iter().any(asks_has);
        let mut ledger = Ledger { walk, matchup, facts, is_narrowed, findings: &mut *findings };
        let patterns = [a.pattern, b.pattern];
        let is_new = trail.is_empty();
        let is_open = !is_new
            || ledger.admits(&patterns)
                && !ledger.refutes(&patterns, &|has| domain.fault(matchup.stats, has).is_some());
        match (&a.entrant, &b.entrant) {
            _ if !is_open => {}
            (Ok(a), Ok(b)) => {
                let monitor = Monitor::new(walk.trial, [a, b], &mut coverage);
                Prover { ledger, scanners, monitor, trail }.run(is_new.then_some(patterns), work);
            }
            _ => ledger.close(&patterns, Ending::Breach(Breach::RuleFault)),
        }
        findings.coverage = coverage;
    }

    fn run(mut self, start: Option<[Pattern<S>; 2]>, work: u64) {
        if let Some(mut patterns) = start {
            let played = self.monitor.set_up().and_then(|()| self.play(&mut patterns, None));
            played.unwrap_or_else(|ending| self.ledger.close(&patterns, ending));
        }
        while self.ledger.findings.counterexample.is_none()
            && self.ledger.findings.work + self.monitor.rounds() < work
            && self.take_next_branch()
        {}
        self.ledger.findings.work += self.monitor.rounds();
    }

    /// False if there is none.
    fn take_next_branch(&mut self) -> bool {
        let Some(point) = self.trail.last_mut() else { return false };
        let &mut BranchPoint { mut patterns, actors, seat, gap, usable, .. } = point;
        self.monitor.resume(&point.battle);
        match point.untried.pop() {
            Some(technique) => patterns[seat].split(gap, usable, technique, self.ledger.walk.scope),
            None => {
                patterns[seat].pass(gap, usable);
                self.trail.pop();
            }
        }
        self.ledger.findings.work += 1;
        if self.ledger.admits(&patterns)
            && let Err(ending) = self.play(&mut patterns, Some(actors))
        {
            self.ledger.close(&patterns, ending);
        }
        true
    }

    /// Plays on until the battle ends, or is left on the trail.
    fn play(
        &mut self,
        patterns: &mut [Pattern<S>; 2],
        mut asking: Option<Actors>,
    ) -> Result<(), Ending<'a>> {
        loop {
            let answer = match asking {
                Some(actors) => self.answer(patterns, actors)?,
                None => Some(Answer::Opening),
            };
            let Some(answer) = answer else { return Ok(()) };
            let ledger = &mut self.ledger;
            asking = Some(self.monitor.step(answer, &mut |condition, snapshot| {
                ledger.referee(patterns, condition, snapshot)
            })?);
        }
    }

    /// `None` if a gap must be decided first.
    fn answer(
        &mut self,
        patterns: &mut [Pattern<S>; 2],
        actors: Actors,
    ) -> Result<Option<Answer>, Ending<'a>> {
        let mut choices = [None; 2];
        for seat in Seat::BOTH.into_iter().filter(|&seat| actors.include(seat)) {
            choices[seat] = loop {
                let usable = match self.reply(seat, &patterns[seat])? {
                    Reply::Chosen(choice) => break choice,
                    Reply::Blocked(usable) => usable,
                };
                let gap = patterns[seat].first_gap_with(usable);
                if patterns[0].known().len() + patterns[1].known().len() < self.ledger.walk.bound {
                    let (battle, patterns) = (self.monitor.parked(), *patterns);
                    let untried = patterns[seat].gaps()[gap] & usable;
                    self.trail.push(BranchPoint {
                        battle,
                        actors,
                        patterns,
                        seat,
                        gap,
                        usable,
                        untried,
                    });
                    return Ok(None);
                }
                self.ledger.findings.is_cut_short = true;
                patterns[seat].pass(gap, usable);
                if !self.ledger.admits(patterns) {
                    return Ok(None);
                }
            };
        }
        Ok(Some(Answer::of(actors, |seat| choices[seat])))
    }

    #[inline]
    fn reply(
        &mut self,
        seat: Seat,
        pattern: &Pattern<S>,
    ) -> Result<Reply<TechniqueSet<S>>, Ending<'a>> {
        let Some(scanner) = self.scanners[seat] else {
            return self.monitor.ask(seat, Battle::scan).map(Reply::Chosen);
        };
        self.monitor.ask(seat, |battle, seat| {
            let usable = scanner.usable(battle, seat, pattern);
            Ok(match scanner.scan(battle, seat, pattern, usable)? {
                Scan::Answered(choice) => Reply::Chosen(choice),
                Scan::Blocked => Reply::Blocked(usable & scanner.fitting(pattern)),
            })
        })
    }
}
