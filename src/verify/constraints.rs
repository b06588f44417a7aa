//! What a pair of builds must meet, and drawing one that does.

use proptest::test_runner::TestRng;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::character::{Build, Spread, may_learn, slots, spreads};
use crate::interpret::evaluate_with;
use crate::ir::{DuelRules, Expr, Field, Node, Reading, Subject, TechniqueId};
use crate::number::Number;
use crate::vocabulary::Who;

/// Past this many, spreads are drawn rather than listed.
const MOST_LISTED: usize = 20_000;
/// How many of the techniques that `given` asks about a build starts with, at most.
const MOST_LIKELY: usize = 8;
const ATTEMPTS: usize = 2_000;

pub(crate) type Pair = [Build; 2];

/// What a pair must meet: the rules, and a property's fighters and `given` lines.
pub(crate) struct Constraints {
    pub(super) fixed: [Option<Build>; 2],
    given: Vec<Expr>,
    /// For each seat, the spreads (with their slots) that its own conditions allow.
    pub(super) spreads: [Option<Vec<(Spread, usize)>>; 2],
    /// For each seat, the techniques that it must have, must not have, and that `given` asks about.
    required: [Vec<TechniqueId>; 2],
    forbidden: [Vec<TechniqueId>; 2],
    mentioned: [Vec<TechniqueId>; 2],
}

/// The seat that `a` or `b` names.
pub(super) fn seat_of(who: Who) -> usize {
    usize::from(who == Who::Opponent)
}

/// What `given` can read of a pair.
pub(super) fn read_builds(
    builds: [&Build; 2],
    reading: Reading,
    rules: &DuelRules,
) -> Option<Number> {
    match reading {
        Reading::Field(who, Field::Stat(stat)) => {
            Some(i32::from(builds[seat_of(who)].stats[stat]).into())
        }
        Reading::Has(who, subject) => Some(builds[seat_of(who)].has(subject, rules).into()),
        _ => None,
    }
}

/// A condition that cannot be worked out lets the pair through, to fail where it can be shown.
fn allows(condition: &Expr, builds: [&Build; 2], rules: &DuelRules) -> bool {
    evaluate_with(condition, &|reading| read_builds(builds, reading, rules))
        .ok()
        .is_none_or(Number::is_true)
}

fn conjuncts<'e>(condition: &'e Expr, all: &mut Vec<&'e Expr>) {
    match &condition.node {
        Node::All(parts) => parts.iter().for_each(|part| conjuncts(part, all)),
        _ => all.push(condition),
    }
}

impl Constraints {
    pub(crate) fn none(rules: &DuelRules) -> Constraints {
        Constraints::new(rules, [None, None], &[])
    }

    pub(super) fn new(rules: &DuelRules, fixed: [Option<Build>; 2], given: &[Expr]) -> Constraints {
        let mut parts = Vec::new();
        given.iter().for_each(|condition| conjuncts(condition, &mut parts));
        let [mut required, mut forbidden, mut mentioned] =
            [(); 3].map(|()| [Vec::new(), Vec::new()]);
        let mut on_own_stats = [Vec::new(), Vec::new()];
        let members = |subject| {
            (0..rules.techniques.len()).filter(move |&technique| rules.is(technique, subject))
        };
        for part in parts {
            match &part.node {
                Node::Read(Reading::Has(who, Subject::Technique(technique))) => {
                    required[seat_of(*who)].push(*technique)
                }
                Node::Not(inner) => {
                    if let Node::Read(Reading::Has(who, subject)) = inner.node {
                        forbidden[seat_of(who)].extend(members(subject));
                    }
                }
                _ => {}
            }
            let mut only_stats_of = [true; 2];
            part.walk(&mut |expr| match expr.node {
                Node::Read(Reading::Field(who, _)) => only_stats_of[1 - seat_of(who)] = false,
                Node::Read(Reading::Has(who, subject)) => {
                    mentioned[seat_of(who)].extend(members(subject));
                    only_stats_of = [false; 2];
                }
                _ => {}
            });
            (0..2)
                .filter(|&seat| only_stats_of[seat])
                .for_each(|seat| on_own_stats[seat].push(part));
        }
        let all = spreads(rules, if fixed.contains(&None) { MOST_LISTED } else { 0 });
        let spreads = [0, 1].map(|seat| {
            required[seat].sort_unstable();
            required[seat].dedup();
            let needed: usize =
                required[seat].iter().map(|&technique| rules.size_of(technique)).sum();
            let meets = |spread: &&Spread| {
                on_own_stats[seat]
                    .iter()
                    .all(|condition| allows(condition, [&Build::bare(**spread); 2], rules))
                    && required[seat]
                        .iter()
                        .all(|&technique| may_learn(rules, spread, technique).unwrap_or(false))
            };
            let with_slots = all
                .as_ref()?
                .iter()
                .filter(meets)
                .filter_map(|spread| Some((*spread, slots(rules, spread).ok()?)));
            Some(with_slots.filter(|&(_, slots)| slots >= needed).collect())
        });
        Constraints { fixed, given: given.to_vec(), spreads, required, forbidden, mentioned }
    }

    pub(super) fn allow(&self, builds: [&Build; 2], rules: &DuelRules) -> bool {
        self.given.iter().all(|condition| allows(condition, builds, rules))
    }

    /// Whether the build has what its seat must have, and nothing that it must not.
    pub(super) fn suits(&self, seat: usize, build: &Build) -> bool {
        let has = |technique| build.list.contains(technique);
        self.required[seat].iter().all(has) && !self.forbidden[seat].iter().any(has)
    }

    pub(super) fn draw(&self, rules: &DuelRules, rng: &mut TestRng) -> Option<Pair> {
        (0..ATTEMPTS).find_map(|_| {
            let a = self.build(0, None, rules, rng)?;
            let b = match rng.random_range(0..16) {
                0 if self.fixed[1].is_none() => a.clone(),
                1..=4 => self.build(1, Some(&a.stats), rules, rng)?,
                _ => self.build(1, None, rules, rng)?,
            };
            self.allow([&a, &b], rules).then_some([a, b])
        })
    }

    /// With `rival`, prefers a spread that gains action points at the same pace, since only then
    /// do the fighters act at once.
    fn spread(
        &self,
        seat: usize,
        rival: Option<&Spread>,
        rules: &DuelRules,
        rng: &mut TestRng,
    ) -> Option<(Spread, usize)> {
        let pace = |spread: &Spread| {
            let read = |reading| match reading {
                Reading::Field(_, Field::Stat(stat)) => Some(i32::from(spread[stat]).into()),
                _ => Some(Number::ONE),
            };
            evaluate_with(&rules.ap_gain, &read).ok()
        };
        let mut any = || match &self.spreads[seat] {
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

    fn build(
        &self,
        seat: usize,
        rival: Option<&Spread>,
        rules: &DuelRules,
        rng: &mut TestRng,
    ) -> Option<Build> {
        if let Some(fixed) = &self.fixed[seat] {
            return Some(fixed.clone());
        }
        let (stats, slots) = self.spread(seat, rival, rules, rng)?;
        // Those of a school or a tag are many, and each should have its turn at the front.
        let mut likely = self.mentioned[seat].clone();
        likely.shuffle(rng);
        likely
            .retain(|technique| !self.required[seat].contains(technique) && rng.random_ratio(1, 2));
        likely.truncate(MOST_LIKELY);
        let allowed = |technique: &TechniqueId| !self.forbidden[seat].contains(technique);
        let mut build = Build::fitted(
            stats,
            self.required[seat].iter().chain(&likely).copied().filter(allowed),
            rules,
            slots,
        );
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
            if allowed(&technique) && build.has_room_for(technique, rules, slots) {
                build.list.insert(rng.random_range(0..=build.list.len()), technique);
            }
        }
        Some(build)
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
