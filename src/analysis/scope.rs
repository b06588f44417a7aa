//! The builds that a search ranges over.

use std::collections::HashMap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::exact::shortest_list;
use crate::character::{Build, Spread, may_learn, slots, spreads_where};
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error, Remedy, problem};
use crate::interpret::evaluate_on_stats;
use crate::ir::{DuelRules, Subject, TechniqueId};
use crate::lang::phrase;

const MOST_IN_SCOPE: usize = 50_000;
const MOST_REQUIRED: usize = 4;

/// Which builds to search, as the user wrote it. Each name is a technique, a school or a tag.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Narrowing {
    /// On the stats.
    #[serde(alias = "where")]
    pub(crate) condition: Option<String>,
    pub(crate) with: Vec<String>,
    pub(crate) without: Vec<String>,
    /// As `with`, and for `counter` it must be activated too.
    #[serde(default)]
    pub(crate) using: Vec<String>,
}

/// A bit for each thing that the rules ask about a list, and above them one for each `with`.
pub(crate) type Answers = u16;

pub(crate) struct Scope<'r> {
    pub(crate) rules: &'r DuelRules,
    /// Each spread and its slots, the fewest slots first.
    pub(crate) spreads: Vec<(Spread, usize)>,
    places: HashMap<Spread, usize>,
    /// By technique.
    pub(crate) is_barred: Vec<bool>,
    /// What a list answers for holding each technique.
    pub(crate) answers: Vec<Answers>,
    /// What every list must answer.
    pub(crate) required: Answers,
    /// Those of the answers that an activated technique must give.
    pub(crate) to_activate: Answers,
}

impl<'r> Scope<'r> {
    pub(crate) fn new(compiled: &'r Compiled, narrowing: &Narrowing) -> Result<Scope<'r>, Error> {
        Ok(Scope { to_activate: 0, ..Scope::asking_for_use(compiled, narrowing)? })
    }

    /// Only against fixed opponents can a build be asked to activate something.
    pub(crate) fn asking_for_use(
        compiled: &'r Compiled,
        narrowing: &Narrowing,
    ) -> Result<Scope<'r>, Error> {
        let rules = compiled.duel()?;
        let mut scope = Scope::of_lists(compiled, narrowing)?;
        let condition =
            narrowing.condition.as_ref().map(|text| compiled.stat_condition(text)).transpose()?;
        let Some(spreads) = spreads_where(rules, condition.as_ref(), MOST_IN_SCOPE) else {
            let message = phrase!(
                "there are too many stat spreads to search; the limit is {MOST_IN_SCOPE}",
                "能力値の振り方が多すぎて探索しきれません。上限は{MOST_IN_SCOPE}通りです"
            );
            return Err(Diagnostic::new(Code::Limit, message)
                .remedied_by(Remedy::NarrowStats)
                .into());
        };
        for spread in spreads {
            if let Some(Err(fault)) =
                condition.as_ref().map(|test| evaluate_on_stats(test, &spread))
            {
                return Err(fault.diagnostic(Code::BadValue).into());
            }
            for technique in 0..rules.techniques.len() {
                may_learn(rules, &spread, technique)?;
            }
            let slots = slots(rules, &spread)?;
            if shortest_list(&scope, &spread, slots).is_some() {
                scope.spreads.push((spread, slots));
            }
        }
        let lists = [&narrowing.with, &narrowing.without, &narrowing.using];
        if scope.spreads.is_empty() && lists.iter().any(|names| !names.is_empty()) {
            return Err(problem!(
                EmptyScope,
                "no legal build meets all of these conditions together",
                "指定された条件をすべて同時に満たすビルドはありません"
            )
            .into());
        }
        if scope.spreads.is_empty() {
            let error = problem!(
                EmptyScope,
                "no legal build meets this condition",
                "この条件を満たすビルドはありません"
            );
            return Err(error.or_at(condition.as_ref().map(|condition| &condition.span)).into());
        }
        scope.spreads.sort_by_key(|&(spread, slots)| (slots, spread));
        scope.places = scope.spreads.iter().map(|&(spread, _)| spread).zip(0..).collect();
        Ok(scope)
    }

    /// Any list at all, for a caller that chooses the spreads itself.
    pub(crate) fn of_any_list(rules: &'r DuelRules) -> Scope<'r> {
        let techniques = 0..rules.techniques.len();
        Scope {
            rules,
            spreads: Vec::new(),
            places: HashMap::new(),
            is_barred: vec![false; techniques.len()],
            answers: techniques.map(|id| rules.answers(id).into()).collect(),
            required: 0,
            to_activate: 0,
        }
    }

    /// With no spreads yet.
    fn of_lists(compiled: &'r Compiled, narrowing: &Narrowing) -> Result<Scope<'r>, Error> {
        let rules = compiled.duel()?;
        if narrowing.with.len() + narrowing.using.len() > MOST_REQUIRED {
            return Err(problem!(
                Limit,
                "at most {MOST_REQUIRED} things can be required of a build",
                "必ず入れる術や系統の指定は{MOST_REQUIRED}個までです"
            )
            .into());
        }
        let subjects = |names: &[String], flag| {
            names
                .iter()
                .map(|name| compiled.subject(name, flag))
                .collect::<Result<Vec<Subject>, _>>()
        };
        let using = subjects(&narrowing.using, "--using")?;
        let with = [using.clone(), subjects(&narrowing.with, "--with")?].concat();
        let without = subjects(&narrowing.without, "--without")?;
        let first_bit = rules.asked.len();
        // A passive works by being held.
        let must_act = |subject| !matches!(subject, Subject::Technique(id) if rules.techniques[id].is_passive());
        let to_activate = using
            .into_iter()
            .zip(first_bit..)
            .map(|(subject, bit)| Answers::from(must_act(subject)) << bit);
        let answers = |id| {
            let own = with
                .iter()
                .zip(first_bit..)
                .map(|(&subject, bit)| Answers::from(rules.is(id, subject)) << bit);
            Answers::from(rules.answers(id)) | own.sum::<Answers>()
        };
        let techniques = 0..rules.techniques.len();
        Ok(Scope {
            rules,
            spreads: Vec::new(),
            places: HashMap::new(),
            is_barred: techniques
                .clone()
                .map(|id| without.iter().any(|&subject| rules.is(id, subject)))
                .collect(),
            answers: techniques.map(answers).collect(),
            required: ((1 << with.len()) - 1) << first_bit,
            to_activate: to_activate.sum(),
        })
    }

    pub(crate) fn longest_list(&self) -> usize {
        self.spreads.last().map_or(0, |&(_, slots)| slots)
    }

    /// `None` if the spread is out of scope.
    pub(crate) fn place_of(&self, spread: &Spread) -> Option<usize> {
        self.places.get(spread).copied()
    }

    /// `None` if it is out of scope. It must spend the right number of points.
    pub(crate) fn slots_of(&self, spread: &Spread) -> Option<usize> {
        if !self.spreads.is_empty() {
            return self.place_of(spread).map(|place| self.spreads[place].1);
        }
        let mut stats = self.rules.stats.iter().zip(spread);
        let is_legal = stats.all(|(stat, &value)| (stat.min..=stat.max).contains(&value.into()));
        slots(self.rules, spread).ok().filter(|_| is_legal)
    }

    /// Whether a list has all that it must, and nothing that it must not.
    pub(crate) fn allows(&self, list: &[TechniqueId]) -> bool {
        self.answers_of(list) & self.required == self.required
            && !list.iter().any(|&technique| self.is_barred[technique])
    }

    pub(crate) fn answers_of(&self, list: &[TechniqueId]) -> Answers {
        list.iter().fold(0, |answers, &technique| answers | self.answers[technique])
    }

    /// For a legal build.
    pub(crate) fn contains(&self, build: &Build) -> bool {
        self.allows(&build.list) && self.slots_of(&build.stats).is_some()
    }

    pub(crate) fn any_build(&self, rng: &mut ChaCha8Rng) -> Build {
        self.random_build(rng.random_range(0..self.spreads.len()), rng)
    }

    /// A full list for the spread at `index`.
    pub(crate) fn random_build(&self, index: usize, rng: &mut ChaCha8Rng) -> Build {
        let (stats, slots) = self.spreads[index];
        let mut build =
            Build { stats, list: shortest_list(self, &stats, slots).unwrap_or_default() };
        let count = self.rules.techniques.len();
        for _ in (0..slots + 2).filter(|_| count > 0) {
            let technique = rng.random_range(0..count);
            if !self.is_barred[technique] && build.has_room_for(technique, self.rules, slots) {
                build.list.insert(rng.random_range(0..=build.list.len()), technique);
            }
        }
        build
    }
}

/// How often each is drawn, in `count` evenly spaced draws by weight.
pub(crate) fn draws(weights: &[f64], count: usize, rng: &mut ChaCha8Rng) -> Vec<f64> {
    let stride = weights.iter().sum::<f64>() / count as f64;
    let mut reached: f64 = rng.random();
    let times = |weight: &f64| {
        let before = reached.floor();
        reached += weight / stride;
        reached.floor() - before
    };
    weights.iter().map(times).collect()
}

/// An independent stream of random numbers for each `stream`.
pub(crate) fn random(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut rng = <ChaCha8Rng as rand::SeedableRng>::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}
