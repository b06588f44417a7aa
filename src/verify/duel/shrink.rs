//! The proptest value tree for a pair of builds: ever simpler pairs that are still legal.

use std::ops::Deref;

use proptest::strategy::ValueTree;

use super::domain::{Domain, Pair};
use crate::character::{Build, Spread, slots, spreads};
use crate::ir::DuelRules;

/// How many other spreads and techniques are tried in place of one.
const ALTERNATIVES: usize = 100;
/// With more techniques than this, there are too many ways to change two things at once.
const SHORT: usize = 16;

pub(crate) struct PairTree<'d, R> {
    rules: R,
    /// Without one, any legal pair will do.
    domain: Option<&'d Domain<'d>>,
    /// The simplest pair known to fail.
    accepted: Pair,
    on_trial: Option<Pair>,
    /// Simpler pairs still to try, the most promising last. `None` until they are needed.
    candidates: Option<Vec<Pair>>,
    effort: Effort,
}

/// Which changes the candidates make, from the fewest to the most.
#[derive(Clone, Copy, PartialEq)]
enum Effort {
    Shorten,
    Alter,
    Both,
}

/// Fewer techniques first; then the spread nearest to the first, and the earliest techniques.
fn complexity(pair: &Pair) -> (usize, &Pair) {
    (pair[0].list.len() + pair[1].list.len(), pair)
}

impl<'d, R: Deref<Target = DuelRules>> PairTree<'d, R> {
    pub(super) fn new(rules: R, domain: Option<&'d Domain<'d>>, pair: Pair) -> Self {
        PairTree {
            rules,
            domain,
            accepted: pair,
            on_trial: None,
            candidates: None,
            effort: Effort::Shorten,
        }
    }

    fn try_next(&mut self) -> bool {
        loop {
            let mut candidates = self.candidates.take().unwrap_or_else(|| self.simpler());
            self.on_trial = candidates.pop();
            if self.on_trial.is_some() || self.effort == Effort::Both {
                self.candidates = Some(candidates);
                return self.on_trial.is_some();
            }
            self.effort = if self.effort == Effort::Shorten { Effort::Alter } else { Effort::Both };
        }
    }

    fn simpler(&self) -> Vec<Pair> {
        let mut pairs = self.shortened(&self.accepted);
        match self.effort {
            Effort::Shorten => {}
            Effort::Alter => pairs = self.altered(&self.accepted),
            Effort::Both if complexity(&self.accepted).0 > SHORT => pairs.clear(),
            Effort::Both => pairs = pairs.iter().flat_map(|pair| self.altered(pair)).collect(),
        }
        pairs.retain(|pair| complexity(pair) < complexity(&self.accepted) && self.is_legal(pair));
        pairs.sort_by(|a, b| complexity(b).cmp(&complexity(a)));
        pairs.dedup();
        pairs
    }

    fn is_legal(&self, pair: &Pair) -> bool {
        let rules = &*self.rules;
        let fits = |build: &Build| {
            slots(rules, &build.stats).is_ok_and(|slots| {
                Build::fitted(build.stats, build.list.iter().copied(), rules, slots) == *build
            })
        };
        pair.iter().all(fits) && self.domain.is_none_or(|domain| domain.contains(pair))
    }

    /// The pair with each change of one open seat's build.
    fn varied(&self, pair: &Pair, changes: impl Fn(&Build) -> Vec<Build>) -> Vec<Pair> {
        let open =
            (0..2).filter(|&seat| self.domain.is_none_or(|domain| domain.fixed[seat].is_none()));
        let with = |seat: usize, build| {
            if seat == 0 { [build, pair[1].clone()] } else { [pair[0].clone(), build] }
        };
        open.flat_map(|seat| changes(&pair[seat]).into_iter().map(move |build| with(seat, build)))
            .collect()
    }

    fn shortened(&self, pair: &Pair) -> Vec<Pair> {
        self.varied(pair, |Build { stats, list }| {
            let lists = (0..list.len())
                .flat_map(|at| [list[..at].to_vec(), [&list[..at], &list[at + 1..]].concat()]);
            lists.map(|list| Build { stats: *stats, list }).collect()
        })
    }

    /// With another spread, or one technique replaced.
    fn altered(&self, pair: &Pair) -> Vec<Pair> {
        let rules = &*self.rules;
        let listed = spreads(rules, ALTERNATIVES);
        self.varied(pair, |build| {
            let spreads = listed.clone().unwrap_or_else(|| neighbours(&build.stats, rules));
            let mut builds: Vec<Build> = spreads
                .into_iter()
                .map(|stats| Build { stats, list: build.list.clone() })
                .collect();
            for (at, technique) in (0..build.list.len().min(12)).flat_map(|at| {
                (0..rules.techniques.len().min(ALTERNATIVES)).map(move |technique| (at, technique))
            }) {
                let mut replaced = build.clone();
                replaced.list[at] = technique;
                builds.push(replaced);
            }
            builds
        })
    }
}

/// The spreads that move one point, or as many as can be moved, from one stat to another.
fn neighbours(spread: &Spread, rules: &DuelRules) -> Vec<Spread> {
    let mut found = Vec::new();
    for (from, giver) in rules.stats.iter().enumerate() {
        for (to, taker) in rules.stats.iter().enumerate().filter(|(to, _)| *to != from) {
            let most =
                (i32::from(spread[from]) - giver.min).min(taker.max - i32::from(spread[to])) as u8;
            for moved in [most, most.min(1)] {
                let mut next = *spread;
                (next[from], next[to]) = (next[from] - moved, next[to] + moved);
                found.push(next);
            }
        }
    }
    found
}

impl<R: Deref<Target = DuelRules>> ValueTree for PairTree<'_, R> {
    type Value = Pair;

    fn current(&self) -> Pair {
        self.on_trial.as_ref().unwrap_or(&self.accepted).clone()
    }

    /// Called when the current pair failed too.
    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.on_trial.take() {
            (self.accepted, self.candidates, self.effort) = (failing, None, Effort::Shorten);
        }
        self.try_next()
    }

    /// Called when the current pair passed. With nothing left to try, goes back to the last failure.
    fn complicate(&mut self) -> bool {
        self.on_trial.is_some() && {
            self.try_next();
            true
        }
    }
}
