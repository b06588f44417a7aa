//! The exchanges that a property ranges over: drawn at random, or listed from the smallest.

use proptest::num::i64::BinarySearch;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRng;
use proptest::tuple::TupleValueTree;
use rand::RngExt;

use crate::ir::CombatRules;
use crate::mahoujin::{ExchangeKind, Terms};
use crate::number::Number;

/// An exchange, and the seed of its dice.
pub(super) type Case = (Terms, u64);

/// An open `scale` is tried in halves, up to so many.
const MOST_HALVES: i64 = 4;

/// The numbers that decide an exchange, each of which shrinks towards 0.
pub(super) type Draws =
    ((i64, i64, i64, i64, i64, i64, i64, i64), (i64, i64, i64, i64, i64, i64, i64));

pub(super) fn draw(arts: usize, rng: &mut TestRng) -> impl ValueTree<Value = Draws> + use<> {
    let mut power =
        || [0, rng.random_range(0..=50) * 100, rng.random_range(0..=5_000)][rng.random_range(0..3)];
    let [power, weapon, npc] = [power(), power(), power()].map(BinarySearch::new);
    let unit = BinarySearch::new([99, 199, rng.random_range(0..1_000)][rng.random_range(0..3)]);
    let difficulty = BinarySearch::new(rng.random_range(-30..=31).max(0));
    let mut up_to = |most| BinarySearch::new(rng.random_range(0..=most));
    let figures = (unit, power, weapon, npc, up_to(10), up_to(4), up_to(3), up_to(40));
    let choices = (
        up_to(2),
        difficulty,
        up_to(1),
        up_to(arts as i64),
        up_to(3),
        up_to(MOST_HALVES),
        up_to(i64::MAX),
    );
    TupleValueTree::new((TupleValueTree::new(figures), TupleValueTree::new(choices)))
}

/// Of the kind that is drawn, or else of the next that fits the fixed terms.
pub(super) fn case(draws @ (_, (first, ..)): Draws, fixed: &Terms, rules: &CombatRules) -> Case {
    let kinds =
        ExchangeKind::ALL.into_iter().cycle().skip(first as usize).take(ExchangeKind::ALL.len());
    let mut fitting = kinds.map(|kind| case_of(kind, draws, fixed, rules));
    fitting
        .find(|(terms, _)| terms.exchange(rules).is_ok())
        .unwrap_or_else(|| case_of(ExchangeKind::Attack, draws, fixed, rules))
}

fn case_of(
    kind: ExchangeKind,
    (figures, choices): Draws,
    fixed: &Terms,
    rules: &CombatRules,
) -> Case {
    let (unit, power, weapon, npc, share, count, armour, elements) = figures;
    let (_, difficulty, two_hands, art, level, halves, seed) = choices;
    let kind = fixed.kind.unwrap_or(kind);
    let needs_an_art = fixed.level.is_some() || fixed.dice.is_some();
    let art = if needs_an_art { art.max(1).min(rules.arts.len() as i64) } else { art };
    let is_attack = kind == ExchangeKind::Attack;
    let is_hazard = kind == ExchangeKind::Hazard;
    let art = (is_attack && art > 0).then(|| rules.arts[art as usize - 1].about.name.clone());
    let terms = Terms {
        kind: Some(kind),
        unit: Some(unit + 1),
        power: is_attack.then_some(power),
        weapon: (!is_hazard).then_some(weapon),
        npc: (!is_hazard).then_some(npc),
        share: (!is_hazard).then_some(share),
        count: (!is_hazard).then_some(count + 1),
        armour: (kind == ExchangeKind::Defend).then_some(armour),
        difficulty: (difficulty > 0).then_some(difficulty - 1).or(is_hazard.then_some(share * 2)),
        elements: Some(elements),
        damage: is_hazard.then_some(power / 100),
        level: (art.is_some() || fixed.art.is_some()).then_some(level + 1),
        scale: (halves > 0).then(|| Number::fraction(halves, 2)),
        two_hands: Some(two_hands > 0),
        art,
        ..Terms::default()
    };
    (fixed.completed_by(terms), seed as u64)
}

/// The exchanges that differ only in their open whole numbers.
pub(super) struct Family {
    terms: Terms,
    /// Each open term, with its least and greatest value.
    open: Vec<(usize, i64, i64)>,
}

/// One for each kind of exchange, 絶技, grip and scale, with and without a difficulty of its own.
pub(super) fn families(fixed: &Terms, rules: &CombatRules) -> Vec<Family> {
    let mut families = Vec::new();
    let mut seen = std::collections::HashSet::new();
    for kind in 0..ExchangeKind::ALL.len() as i64 {
        for art in 0..=rules.arts.len() as i64 {
            for (choice, halves) in
                (0..4).flat_map(|choice| (1..=MOST_HALVES).map(move |halves| (choice, halves)))
            {
                let choices = (kind, choice / 2, choice % 2, art, 0, halves, 0);
                let (terms, _) = case((Default::default(), choices), fixed, rules);
                if seen.insert(terms.lines()) {
                    families.push(Family { open: terms.numbers_beyond(fixed), terms });
                }
            }
        }
    }
    families
}

impl Family {
    /// Whether no open number can pass the bound.
    pub(super) fn ends_at(&self, bound: i64) -> bool {
        self.open.iter().all(|&(_, _, most)| most <= bound)
    }

    /// How many have no open number above the bound, though each may be at its least.
    pub(super) fn size(&self, bound: i64) -> u64 {
        let sizes =
            self.open.iter().map(|&(_, least, most)| (bound.clamp(least, most) - least + 1) as u64);
        sizes.fold(1, u64::saturating_mul)
    }

    /// One of those, unless a lower bound had it already.
    pub(super) fn member(&self, bound: i64, mut index: u64) -> Option<Terms> {
        let mut values = Vec::new();
        let mut is_new = bound == 0;
        for &(term, least, most) in &self.open {
            let size = (bound.clamp(least, most) - least + 1) as u64;
            let value = least + (index % size) as i64;
            index /= size;
            is_new |= value == bound && value > least;
            values.push((term, value));
        }
        is_new.then(|| self.terms.with_numbers(&values))
    }
}
