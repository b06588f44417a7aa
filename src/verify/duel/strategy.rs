//! Drawing pairs of legal builds, and the proptest strategy for them.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::{TestRng, TestRunner};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::domain::{Blank, Domain, Matchup, Pair};
use super::inquiry::{Fact, Inquiry, rule_out};
use super::shrink::PairTree;
use crate::character::{Build, Spread, slots, spreads};
use crate::interpret::{Seat, evaluate_with};
use crate::ir::{DuelRules, Field, Reading};
use crate::number::Number;

/// Past this many, spreads are drawn rather than listed.
const MOST_LISTED: usize = 20_000;
/// How often the slots of a drawn spread may fail to be worked out.
const ATTEMPTS: usize = 2_000;
/// How many free matchups are tried before one that is known to meet `given`.
const FREE_ATTEMPTS: usize = 4;

/// `R` is any handle on the rules, borrowed or shared.
#[derive(Clone)]
pub(crate) struct Drawer<R> {
    rules: R,
    /// With their slots.
    spreads: Option<Arc<[(Spread, usize)]>>,
}

impl<R> fmt::Debug for Drawer<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("pairs of legal builds")
    }
}

impl Strategy for Drawer<Arc<DuelRules>> {
    type Tree = PairTree<'static, Arc<DuelRules>>;
    type Value = Pair;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let pair = (0..ATTEMPTS).find_map(|_| self.any_pair(runner.rng()));
        Ok(PairTree::new(self.rules.clone(), None, pair.ok_or("these rules allow no build")?))
    }
}

impl<R: std::ops::Deref<Target = DuelRules>> Drawer<R> {
    pub(crate) fn new(rules: R) -> Self {
        let with_slots = |spread| Some((spread, slots(&rules, &spread).ok()?));
        let spreads = spreads(&rules, MOST_LISTED)
            .map(|all| all.into_iter().filter_map(with_slots).collect());
        Drawer { rules, spreads }
    }

    fn any_pair(&self, rng: &mut TestRng) -> Option<Pair> {
        let build = |rival: Option<&Spread>, rng: &mut TestRng| {
            let (stats, slots) = self.spread(rival, rng)?;
            Some(self.filled(Build::bare(stats), slots, |_| true, rng))
        };
        let a = build(None, rng)?;
        let b = match rng.random_range(0..16) {
            0 => a.clone(),
            1..=4 => build(Some(&a.stats), rng)?,
            _ => build(None, rng)?,
        };
        Some([a, b])
    }

    /// It meets `given` by construction, so however narrow that is, no draw is wasted.
    pub(super) fn pair_in(&self, domain: &Domain<'_>, rng: &mut TestRng) -> Option<Pair> {
        if !domain.has_a_fixed_side()
            && let Some(pair) = self.any_pair(rng).filter(|pair| domain.contains(pair))
        {
            return Some(pair);
        }
        (0..FREE_ATTEMPTS)
            .find_map(|_| {
                let matchup =
                    self.matchup(domain, rng).filter(|matchup| domain.may_have(matchup))?;
                self.pair_of(domain, &matchup, rng)
            })
            .or_else(|| self.pair_of(domain, domain.matchups.choose(rng)?, rng))
    }

    fn matchup(&self, domain: &Domain<'_>, rng: &mut TestRng) -> Option<Matchup> {
        let mut rival = domain.fixed.iter().flatten().next().map(|build| build.stats);
        let [a, b] = domain.fixed.each_ref().map(|fixed| match fixed {
            Some(build) => Some((build.stats, slots(&self.rules, &build.stats).ok()?)),
            None => {
                let drawn = self.spread(rival.as_ref().filter(|_| rng.random_ratio(1, 4)), rng)?;
                rival = Some(drawn.0);
                Some(drawn)
            }
        });
        let (a, b) = (a?, b?);
        Some(Matchup { stats: [a.0, b.0], slots: [a.1 as u8, b.1 as u8] })
    }

    fn pair_of(&self, domain: &Domain<'_>, matchup: &Matchup, rng: &mut TestRng) -> Option<Pair> {
        let coin = RefCell::new(&mut *rng);
        let way = Inquiry::guessing(&Blank(domain, matchup), &|| coin.borrow_mut().random())
            .find(&|has| domain.allows(matchup.stats, has), &mut |facts: &[Fact], pair| {
                Some((facts.to_vec(), pair))
            });
        let (facts, mut pair) = way.ok()??;
        for seat in Seat::BOTH.into_iter().filter(|&seat| domain.fixed[seat].is_none()) {
            pair[seat].list.shuffle(rng);
            let is_allowed = |id| !rule_out(&facts, seat, id, &self.rules);
            pair[seat] =
                self.filled(pair[seat].clone(), matchup.slots[seat].into(), is_allowed, rng);
        }
        Some(pair)
    }

    /// With `rival`, prefers a spread that gains action points at the same pace, since only then
    /// do the fighters act at once.
    fn spread(&self, rival: Option<&Spread>, rng: &mut TestRng) -> Option<(Spread, usize)> {
        let rules = &*self.rules;
        let pace = |spread: &Spread| {
            let read = |reading| match reading {
                Reading::Field(_, Field::Stat(stat)) => Some(i32::from(spread[stat]).into()),
                _ => Some(Number::ONE),
            };
            evaluate_with(&rules.ap_gain, &read).ok()
        };
        let mut any = || match &self.spreads {
            Some(listed) => listed.get(rng.random_range(0..listed.len().max(1))).copied(),
            None => {
                let spread = random_spread(rules, rng);
                Some((spread, slots(rules, &spread).ok()?))
            }
        };
        let wanted = rival.map(pace);
        let matching = wanted.and_then(|wanted| {
            (0..12).filter_map(|_| any()).find(|(spread, _)| pace(spread) == wanted)
        });
        matching.or_else(any)
    }

    fn filled(
        &self,
        mut build: Build,
        slots: usize,
        is_allowed: impl Fn(usize) -> bool,
        rng: &mut TestRng,
    ) -> Build {
        let rules = &*self.rules;
        // Empty and full lists, and lists of a few techniques many times over, are the edges.
        let draws = match rng.random_range(0..16) {
            _ if rules.techniques.is_empty() => 0,
            0 => 0,
            1..=5 => rng.random_range(0..=slots),
            _ => slots + 2,
        };
        let favourites = (draws > 0 && rng.random_ratio(1, 4))
            .then(|| [(); 2].map(|()| rng.random_range(0..rules.techniques.len())));
        for _ in 0..draws {
            let technique = match favourites {
                Some(favourites) => favourites[rng.random_range(0..2)],
                None => rng.random_range(0..rules.techniques.len()),
            };
            if is_allowed(technique) && build.has_room_for(technique, rules, slots) {
                build.list.insert(rng.random_range(0..=build.list.len()), technique);
            }
        }
        build
    }
}

/// Spends the points in lumps of any size, so that zeros and maxima are common.
fn random_spread(rules: &DuelRules, rng: &mut TestRng) -> Spread {
    let mut spread = Spread::default();
    rules.stats.iter().zip(&mut spread).for_each(|(stat, value)| *value = stat.min as u8);
    let mut left = rules.points - rules.stats.iter().map(|stat| stat.min).sum::<i32>();
    let largest = rng.random_range(1..=left.max(1));
    while left > 0 {
        let stat = rng.random_range(0..rules.stats.len());
        let lump = rng
            .random_range(1..=largest)
            .min(left)
            .min(rules.stats[stat].max - i32::from(spread[stat]));
        spread[stat] += lump as u8;
        left -= lump;
    }
    spread
}
