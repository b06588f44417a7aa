//! The smallest changes to a technique's own numbers that make it fair.
//!
//! Each number has a ladder of values that leads away from the fault. Rough searches bisect it for
//! the first rung at which the rating changes, and a full search then judges that rung:
//!
//! ```text
//! cost   3    4    5    6    7    8
//! share  52%  .    46%  21%  .    0%     6 is judged in full, and offered if it holds
//! ```

use std::sync::Arc;

use super::edge::{mean_score, mix_of};
use super::{Appraisal, FULL, ROUGH, Rating, solve};
use crate::analysis::budget::Budget;
use crate::analysis::failure::Fallible;
use crate::analysis::metagame::Share;
use crate::analysis::metagame::balance::Approach;
use crate::analysis::metagame::plan::{Certainty, Rigour};
use crate::analysis::tune::{Adjustment, Targets, round_figures_near};
use crate::character::{Build, slots};
use crate::compile::{Compiled, Setting};
use crate::ir::{About, StatusKind, TechniqueId};
use crate::limits::LASTS;
use crate::number::Number;
use crate::source::key;
use crate::vocabulary::{Attribute, Spelt};

const MOST_SUGGESTIONS: usize = 3;
/// How many times smaller or larger a param may become.
const REACH: f64 = 6.0;
/// How many rungs of one ladder may be judged in full.
const JUDGEMENTS: usize = 3;
/// Past this share of the budget, another full search might not fit.
const LAST_CALL: f64 = 0.85;
/// How far inside the range a share must be when it is not proven, so that another seed agrees.
const SAFETY: f64 = 0.02;

#[derive(Clone)]
pub(crate) struct Attempt {
    pub(crate) changes: Vec<Adjustment>,
    pub(crate) share: Share,
    /// `None` for a rough look.
    pub(crate) certainty: Option<Certainty>,
}

#[derive(Default)]
pub(crate) struct Advice {
    /// The smallest first.
    pub(crate) suggestions: Vec<Attempt>,
    pub(crate) tried: Vec<Attempt>,
    /// Whether its price was tried to the end, and no value of it was fair.
    pub(crate) is_beyond_price: bool,
    pub(crate) is_cut_short: bool,
}

impl Attempt {
    /// How far it moves its numbers, each against its own size.
    fn size(&self) -> f64 {
        let size = |Adjustment { old, new, .. }: &Adjustment| {
            let [old, new] = [old.unwrap_or(*new), *new].map(|number| number.to_f64().abs());
            (old - new).abs() / old.max(new)
        };
        self.changes.iter().map(|change| 1.0 + size(change)).sum()
    }
}

/// A number, and the values below and above it, each from the nearest.
struct Dial {
    path: String,
    old: Number,
    ladders: [Vec<Number>; 2],
}

impl Dial {
    fn new(owner: &About, member: &str, old: Number, values: Vec<Number>) -> Dial {
        let below = values.iter().rev().filter(|&&value| value < old).copied().collect();
        let above = values.into_iter().filter(|&value| value > old).collect();
        Dial { path: format!("{}.{member}", owner.name), old, ladders: [below, above] }
    }

    fn whole(owner: &About, field: Attribute, old: i64, [least, most]: [i64; 2]) -> Dial {
        let values = (least.max(old - 12)..=most.min(old + 12)).map(Number::whole).collect();
        Dial::new(owner, field.word(), Number::whole(old), values)
    }

    fn params(owner: &About) -> impl Iterator<Item = Dial> {
        let plain = owner.params.iter().filter(|param| !param.is_derived);
        plain.map(|param| {
            let mut values = round_figures_near(param.value, REACH);
            values.sort();
            Dial::new(owner, &param.name, param.value, values)
        })
    }

    fn at(&self, new: Number) -> Adjustment {
        Adjustment { path: self.path.clone(), old: Some(self.old), new }
    }
}

/// Its price, if that is a plain number, and the other numbers that are its alone.
fn dials(compiled: &Compiled, id: TechniqueId) -> Fallible<(Option<Dial>, Vec<Dial>)> {
    let rules = compiled.duel()?;
    let technique = &rules.techniques[id];
    let about = &technique.about;
    let size = rules.size_of(id) as i64;
    let room = Dial::whole(about, Attribute::TechniqueSlots, size, [1, size + 4]);
    let cost = technique.cost.constant().and_then(Number::as_whole);
    let mut others = Vec::from_iter(Dial::params(about));
    let mentions =
        Vec::from_iter(rules.techniques.iter().map(|each| compiled.mentioned_by(&each.about.name)));
    for status in rules.statuses.iter().filter(|status| status.kind == StatusKind::Status) {
        let mut users = (0..mentions.len()).filter(|&user| {
            status.about.spellings().any(|name| mentions[user].contains(&key(name)))
        });
        if users.next() == Some(id) && users.next().is_none() {
            others.extend(Dial::params(&status.about));
            others.extend(status.lasts.map(|turns| {
                Dial::whole(&status.about, Attribute::Lasts, turns as i64, [1, LASTS])
            }));
        }
    }
    if technique.is_passive() {
        return Ok((Some(room), others));
    }
    others.push(room);
    Ok((cost.map(|cost| Dial::whole(about, Attribute::Cost, cost, [0, cost * 3 + 6])), others))
}

struct Adviser<'a, 'b> {
    rules: &'a Compiled,
    appraisal: &'a Appraisal,
    targets: Targets,
    budget: &'a mut Budget<'b>,
    /// The strong builds of the latest search, and of the first two.
    seeds: Vec<Build>,
    advice: Advice,
}

pub(super) fn advise(
    rules: &Compiled,
    appraisal: &Appraisal,
    targets: Targets,
    budget: &mut Budget<'_>,
) -> Fallible<Advice> {
    let (price, others) = dials(rules, appraisal.technique)?;
    let seeds = appraisal.with.pool.clone();
    let mut adviser =
        Adviser { rules, appraisal, targets, budget, seeds, advice: Advice::default() };
    let mut brink = None;
    if let Some(price) = &price {
        brink = adviser.climb(price, usize::from(appraisal.rating == Rating::Strong), None);
        adviser.advice.is_beyond_price =
            adviser.advice.suggestions.is_empty() && !adviser.is_done();
    }
    // If no one number does, each other is tried again from the last price that was still at fault.
    for base in [None].into_iter().chain(brink.map(Some)) {
        if base.is_some() && !adviser.advice.suggestions.is_empty() {
            break;
        }
        for dial in &others {
            if let Some(way) = adviser.helpful_way(dial) {
                adviser.climb(dial, way, base.as_ref());
            }
        }
    }
    let mut advice = adviser.advice;
    advice.suggestions.sort_by(|a, b| a.size().total_cmp(&b.size()));
    advice.is_cut_short = budget.used() > LAST_CALL;
    Ok(advice)
}

impl Adviser<'_, '_> {
    fn is_done(&self) -> bool {
        self.advice.suggestions.len() == MOST_SUGGESTIONS || self.budget.used() > LAST_CALL
    }

    fn under(&self, changes: &[Adjustment]) -> Option<Arc<Compiled>> {
        self.rules
            .with_all(changes.iter().map(|change| Setting::number(&change.path, change.new)))
            .ok()
    }

    /// Which ladder leads away from the fault, going by how its best builds fare at the ends.
    fn helpful_way(&mut self, dial: &Dial) -> Option<usize> {
        let is_strong = self.appraisal.rating == Rating::Strong;
        if dial.path.ends_with(&format!(".{}", Attribute::TechniqueSlots.word())) {
            return Some(usize::from(is_strong));
        }
        let mix = mix_of(&self.appraisal.without);
        let [low, high] = dial.ladders.each_ref().map(|ladder| {
            let rules = self.under(&[dial.at(ladder.last().copied().unwrap_or(dial.old))])?;
            mean_score(&rules, &self.appraisal.edge.finds, &mix, self.budget).ok()
        });
        let (low, high) = low.zip(high).filter(|(low, high)| low != high)?;
        Some(usize::from((high > low) != is_strong))
    }

    /// `None` if there is no budget for it, or the rules do not work so.
    fn attempt(&mut self, changes: Vec<Adjustment>, depth: (Rigour, f64)) -> Option<Attempt> {
        let rules = self.under(&changes).filter(|_| !self.is_done())?;
        let duel = rules.duel().ok()?;
        let Appraisal { edge, without, technique, .. } = self.appraisal;
        let fitted = |build: &Build| {
            let room = slots(duel, &build.stats).unwrap_or(0);
            Build::fitted(build.stats, build.list.clone(), duel, room)
        };
        let played = without.metagame.mix.iter().map(|member| &member.build);
        let seeds = Vec::from_iter(edge.finds.iter().chain(&self.seeds).chain(played).map(fitted));
        let found =
            solve(&rules, self.budget.effort.narrowing, Approach::from(&seeds), depth, self.budget)
                .ok()?;
        let certainty = (depth.0 == Rigour::Full).then_some(found.certainty);
        let attempt = Attempt { changes, share: found.metagame.share(*technique), certainty };
        self.seeds = found.pool;
        if found.was_interrupted {
            return None;
        }
        let is_same = |other: &Attempt| other.changes == attempt.changes;
        self.advice.tried.retain(|other| !is_same(other));
        self.advice.tried.push(attempt.clone());
        Some(attempt)
    }

    /// Gives the last rung, if any, at which the fault was still there.
    fn climb(&mut self, dial: &Dial, way: usize, base: Option<&Adjustment>) -> Option<Adjustment> {
        let ladder = &dial.ladders[way];
        let changes =
            |rung: usize| base.into_iter().cloned().chain([dial.at(ladder[rung])]).collect();
        let fault = self.appraisal.rating;
        let (mut rung, mut end) = (0, ladder.len());
        while rung < end {
            // The near rungs are the likelier.
            let middle = rung + (end - rung) / 3;
            match self.attempt(changes(middle), ROUGH) {
                Some(look) if self.targets.rate(look.share.value) == fault => rung = middle + 1,
                _ => end = middle,
            }
        }
        let mut judged = Vec::new();
        while rung < ladder.len() && judged.len() < JUDGEMENTS && !judged.contains(&rung) {
            judged.push(rung);
            let attempt = self.attempt(changes(rung), FULL)?;
            let safety = if attempt.certainty == Some(Certainty::Proven) { 0.0 } else { SAFETY };
            let ends = [attempt.share.low - safety, attempt.share.high + safety]
                .map(|share| self.targets.rate(share.clamp(0.0, 1.0)));
            if ends == [Rating::Fair; 2] && attempt.certainty >= Some(Certainty::Settled) {
                self.advice.suggestions.push(attempt);
                return None;
            }
            rung = if ends.contains(&fault) { rung + 1 } else { rung.checked_sub(1)? };
        }
        let at_fault = self
            .advice
            .tried
            .iter()
            .filter(|attempt| self.targets.rate(attempt.share.value) == fault);
        let last = at_fault
            .filter(|attempt| attempt.changes[0].path == dial.path)
            .max_by(|a, b| a.size().total_cmp(&b.size()));
        last.map(|attempt| attempt.changes[0].clone())
    }
}
