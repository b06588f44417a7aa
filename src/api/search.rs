//! The analyses that range over all builds.

use std::time::Duration;

use super::character::Character;
use super::control::Control;
use super::rules::Rules;
use crate::analysis::{self, Effort, Narrowing, Point, Starts};
use crate::diagnostic::Error;
use crate::lang::Lang;
use crate::report::balance::BalanceReport;
use crate::report::diff::DiffReport;
use crate::report::output::json;
use crate::report::{self, Report};
use crate::service;

/// Which builds to search, and for how long. By default: all of them, for a fixed amount of work,
/// so that the result repeats.
///
/// ```
/// use std::time::Duration;
/// let search = setsugekka::Search::default().within("心 <= 1").seed(7).time(Duration::from_secs(60));
/// assert!(setsugekka::Rules::official()?.balance(&search)?.is_proven());
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Search {
    narrowing: Narrowing,
    seed: u64,
    starts: Starts,
    time: Option<Duration>,
    control: Control,
}

impl Search {
    /// Only the builds whose stats meet a condition, as by `--where`.
    #[must_use]
    pub fn within(mut self, condition: &str) -> Search {
        self.narrowing.condition = Some(condition.to_owned());
        self
    }

    /// Only the builds that hold this technique, or one of this school or tag, as by `--with`.
    #[must_use]
    pub fn with(mut self, name: &str) -> Search {
        self.narrowing.with.push(name.to_owned());
        self
    }

    /// The same, and for [`Rules::counter`] they must activate it in some battle, as by `--using`.
    #[must_use]
    pub fn using(mut self, name: &str) -> Search {
        self.narrowing.using.push(name.to_owned());
        self
    }

    /// Only the builds that hold none of it, as by `--without`.
    #[must_use]
    pub fn without(mut self, name: &str) -> Search {
        self.narrowing.without.push(name.to_owned());
        self
    }

    /// Starts from these characters too, as by `--from`. They may have been made under other
    /// rules: those that are not legal now are left out.
    #[must_use]
    pub fn starting_from(mut self, characters: &[Character]) -> Search {
        self.starts.builds.extend(characters.iter().map(Character::to_string));
        self
    }

    /// The seed of the search for combinations.
    #[must_use]
    pub fn seed(self, seed: u64) -> Search {
        Search { seed, ..self }
    }

    /// A limit of time in place of the limit of work.
    #[must_use]
    pub fn time(self, time: Duration) -> Search {
        Search { time: Some(time), ..self }
    }

    /// Reports its progress to `control`, which may cancel it.
    #[must_use]
    pub fn control(self, control: &Control) -> Search {
        Search { control: control.clone(), ..self }
    }

    pub(super) fn effort(&self) -> Effort<'_> {
        Effort {
            narrowing: &self.narrowing,
            seed: self.seed,
            starts: &self.starts,
            time: self.time,
            supervisor: &self.control,
        }
    }
}

/// The builds that beat one opponent, or that do best against several.
///
/// ```
/// use setsugekka::{Rules, Search};
/// let rules = Rules::official()?;
/// let ninja = rules.character("2/4/3:短刀,月,短刀")?;
/// let counters = rules.counter(&[ninja.clone()], &Search::default().within("心 <= 2"))?;
/// assert!(counters.is_complete() && counters.to_json().contains("\"18531\""));
/// assert_eq!(counters.builds(), 66_264);
/// assert_eq!((counters.beaten_by(), counters.drawn_by()), (Some(18_531), Some(16)));
/// let (simplest, _) = &counters.best()[0];
/// assert_eq!(rules.fight(simplest, &ninja)?.winner(), Some(0));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Debug)]
pub struct Counters {
    inner: analysis::Counters,
    best: Vec<(Character, usize)>,
    json: String,
}

impl Counters {
    /// How many builds are in scope.
    pub fn builds(&self) -> u128 {
        self.inner.total(|count| count.builds)
    }

    /// How many of them win, if there was one opponent.
    pub fn beaten_by(&self) -> Option<u128> {
        (self.inner.opponents == 1).then(|| self.inner.total(|count| count.wins))
    }

    /// How many of them draw, if there was one opponent.
    pub fn drawn_by(&self) -> Option<u128> {
        (self.inner.opponents == 1).then(|| self.inner.total(|count| count.draws))
    }

    /// If not, the counts are lower bounds and a better build may exist.
    pub fn is_complete(&self) -> bool {
        self.inner.is_complete()
    }

    /// The best builds, the simplest first, with how many of the opponents each beats.
    pub fn best(&self) -> &[(Character, usize)] {
        &self.best
    }

    /// As `counter --format json` prints it.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

/// A mix of builds that no build beats on average, or the nearest to one that was found.
///
/// ```
/// use setsugekka::{Rules, Search};
/// let balance = Rules::official()?.balance(&Search::default().within("心 <= 1"))?;
/// assert!(balance.is_proven() && balance.exploitability() <= 1e-6);
/// assert!((balance.mix().iter().map(|(_, weight)| weight).sum::<f64>() - 1.0).abs() < 1e-9);
/// assert_eq!(balance.shares().len(), 12);
/// let (name, margin) = &balance.margins()[6];
/// assert!(name == "斬撃" && margin.as_ref().is_some_and(|margin| margin.score() == 0.0 && margin.is_exact()));
/// assert!(balance.to_json().contains("\"proven\": true"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Balance {
    mix: Vec<(Character, f64)>,
    shares: Vec<(String, f64)>,
    margins: Vec<(String, Option<Margin>)>,
    exploitability: f64,
    is_proven: bool,
    is_settled: bool,
    ranges: Vec<[f64; 2]>,
    pool: Vec<Character>,
    json: String,
}

impl Balance {
    fn new(report: &BalanceReport) -> Balance {
        let BalanceReport { rules, equilibrium, .. } = report;
        let members = equilibrium.metagame.mix.iter();
        let names = rules.techniques.iter().map(|technique| technique.about.name.clone());
        let margin = |margin: &analysis::Margin| {
            let (build, score) = margin.best.clone()?;
            Some(Margin {
                build: Character::unnamed(rules, build),
                score,
                is_exact: margin.is_exact,
            })
        };
        Balance {
            margins: names.clone().zip(equilibrium.margins.iter().map(margin)).collect(),
            mix: members
                .map(|member| (Character::unnamed(rules, member.build.clone()), member.weight))
                .collect(),
            shares: names.zip(equilibrium.metagame.shares.iter().copied()).collect(),
            exploitability: equilibrium.exploitability,
            is_proven: equilibrium.is_proven(),
            is_settled: equilibrium.is_settled(),
            ranges: equilibrium.metagame.ranges.clone(),
            pool: equilibrium
                .pool
                .iter()
                .map(|build| Character::unnamed(rules, build.clone()))
                .collect(),
            json: json::to_string(&report.json()),
        }
    }

    /// Each build and its weight, the heaviest first.
    pub fn mix(&self) -> &[(Character, f64)] {
        &self.mix
    }

    /// Each technique, and the weight of the builds that activate it against the mix.
    pub fn shares(&self) -> &[(String, f64)] {
        &self.shares
    }

    /// Each technique, and its margin if any build was found to activate it. A sweep has none.
    pub fn margins(&self) -> &[(String, Option<Margin>)] {
        &self.margins
    }

    /// The best expected score against the mix of any build found; a win is 1 and a loss -1.
    pub fn exploitability(&self) -> f64 {
        self.exploitability
    }

    /// Whether an exact search of every build in scope found none above 0.000001.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Whether it is proven, or has stood up to an audit and to independent runs. If not, its
    /// shares may be far out.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// In the order of [`Balance::shares`], each technique's least and greatest share.
    pub fn share_ranges(&self) -> &[[f64; 2]] {
        &self.ranges
    }

    /// The strong builds that were found, for [`Search::starting_from`].
    pub fn pool(&self) -> &[Character] {
        &self.pool
    }

    /// As `balance --format json` prints it.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

/// The best of the builds that activate a technique against a tenth of a [`Balance`]'s mix.
#[derive(Clone, Debug)]
pub struct Margin {
    build: Character,
    score: f64,
    is_exact: bool,
}

impl Margin {
    /// That build.
    pub fn build(&self) -> &Character {
        &self.build
    }

    /// Its score against the mix: 0 is as good as anything, and -1 always loses.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Whether it is proven that no build does better.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }
}

/// What a change of rules does.
///
/// ```
/// use setsugekka::{Lang, Rules, Search};
/// let old = Rules::official()?;
/// let roster = old.parse_roster("roster", "1/3/5:斬撃\n1/2/6")?;
/// let diff = old.diff(&old.set("斬撃.cost=999")?, Some(&roster), &Search::default())?;
/// assert_eq!(diff.changes(Lang::En), ["slash (斬撃), cost: 3 → 999"]);
/// assert_eq!(diff.flips(), 1);
/// assert!(diff.to_json().contains("parting"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
pub struct Diff(DiffReport);

impl Diff {
    /// The changes in words.
    pub fn changes(&self, lang: Lang) -> Vec<String> {
        let [old, new] = &self.0.diff.compiled;
        report::rules::changes(old, new)
            .iter()
            .map(|change| change.text.get(lang).to_owned())
            .collect()
    }

    /// How many matches end differently.
    pub fn flips(&self) -> usize {
        self.0.diff.flips.len()
    }

    /// As `diff --format json` prints it.
    pub fn to_json(&self) -> String {
        json::to_string(&self.0.json())
    }
}

impl std::fmt::Debug for Diff {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Diff")
            .field("changes", &self.changes(Lang::En))
            .field("flips", &self.flips())
            .finish()
    }
}

impl Rules {
    /// Searches every build for those that beat the opponent, or most of the opponents.
    pub fn counter(&self, opponents: &[Character], search: &Search) -> Result<Counters, Error> {
        let rules = self.0.duel()?;
        let report =
            service::counter(&self.0, Character::all_under(opponents, rules)?, search.effort())?;
        let json = json::to_string(&report.json());
        let best = report.counters.counters.iter();
        let best =
            best.map(|winner| (Character::unnamed(rules, winner.build.clone()), winner.wins()));
        Ok(Counters { json, best: best.collect(), inner: report.counters })
    }

    /// Looks for the equilibrium metagame.
    pub fn balance(&self, search: &Search) -> Result<Balance, Error> {
        Ok(Balance::new(&service::balance(&self.0, search.effort())?))
    }

    /// Compares these rules with `new`, on a roster or else on the builds of both equilibria.
    pub fn diff(
        &self,
        new: &Rules,
        roster: Option<&[Character]>,
        search: &Search,
    ) -> Result<Diff, Error> {
        let rules = self.0.duel()?;
        let roster = roster.map(|roster| Character::all_under(roster, rules)).transpose()?;
        let entrants = roster.map(|roster| [roster, Vec::new()]);
        service::diff(&[self.0.clone(), new.0.clone()], entrants, false, search.effort()).map(Diff)
    }

    /// The metagame at each value of `PATH=FROM..TO:STEP`.
    ///
    /// ```
    /// use setsugekka::{Rules, Search};
    /// let points = Rules::official()?.sweep("斬撃.cost=2..4:1", &Search::default().within("心 <= 1"))?;
    /// assert_eq!(points.iter().map(|(value, _)| *value).collect::<Vec<_>>(), [2.0, 3.0, 4.0]);
    /// # Ok::<(), setsugekka::Error>(())
    /// ```
    pub fn sweep(&self, range: &str, search: &Search) -> Result<Vec<(f64, Balance)>, Error> {
        let point = |Point { value, rules: compiled, equilibrium }| {
            let rules = compiled.duel()?.clone();
            let report = BalanceReport {
                landscape: Default::default(),
                compiled,
                rules,
                narrowing: Narrowing::default(),
                equilibrium,
            };
            Ok((value.to_f64(), Balance::new(&report)))
        };
        service::sweep(&self.0, range, search.effort())?
            .sweep
            .points
            .into_iter()
            .map(point)
            .collect()
    }
}
