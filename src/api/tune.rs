//! Balancing a game automatically.

use super::rules::Rules;
use super::search::Search;
use crate::analysis::Wishes;
use crate::diagnostic::Error;
use crate::report::Report;
use crate::report::output::json;
use crate::service;

/// What [`Rules::tune`] aims for, and what it may change. The defaults are those of `tune`.
#[derive(Clone, Debug, Default)]
pub struct Tuning(Wishes);

impl Tuning {
    /// The least and the greatest share that a technique may have.
    #[must_use]
    pub fn shares(mut self, least: f64, most: f64) -> Tuning {
        (self.0.targets.min_share, self.0.targets.max_share) = (least, most);
        self
    }

    /// How much the share of first-turn knockouts may rise.
    #[must_use]
    pub fn knockout_rise(mut self, rise: f64) -> Tuning {
        self.0.targets.knockout_rise = rise;
        self
    }

    /// How much the share of draws may rise.
    #[must_use]
    pub fn draw_rise(mut self, rise: f64) -> Tuning {
        self.0.targets.draw_rise = rise;
        self
    }

    /// Changes only the numbers named this way, each by a `PATH=FROM..TO:STEP`.
    #[must_use]
    pub fn vary(mut self, range: &str) -> Tuning {
        self.0.vary.push(range.to_owned());
        self
    }

    /// Leaves a technique, a school, a tag or a path as it is.
    #[must_use]
    pub fn keep(mut self, name: &str) -> Tuning {
        self.0.keep.push(name.to_owned());
        self
    }
}

/// A patch that meets the targets, or the nearest that was found.
///
/// ```
/// use setsugekka::{Rules, Search, Tuning};
/// let tuning = Tuning::default().shares(0.0, 0.35).knockout_rise(1.0).draw_rise(1.0);
/// let search = Search::default().within("心 <= 1");
/// let tuned = Rules::official()?.tune(&tuning, &search)?;
/// assert!(tuned.is_met() && tuned.is_proven() && !tuned.settings().is_empty());
/// assert!(tuned.rules().balance(&search)?.shares().iter().all(|(_, share)| *share <= 0.35));
/// assert!(tuned.to_json().contains("\"met\": true"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tuned {
    rules: Rules,
    settings: Vec<String>,
    is_met: bool,
    is_proven: bool,
    json: String,
}

impl Tuned {
    /// The rules with the patch applied.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each change, as `PATH=VALUE`.
    pub fn settings(&self) -> &[String] {
        &self.settings
    }

    /// Whether the patched rules meet every target.
    pub fn is_met(&self) -> bool {
        self.is_met
    }

    /// Whether the equilibria before and after are both proven.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// As `tune --format json` prints it.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl Rules {
    /// Looks for a small patch under which every technique is worth playing.
    pub fn tune(&self, tuning: &Tuning, search: &Search) -> Result<Tuned, Error> {
        let report = service::tune(&self.0, &tuning.0, search.effort())?;
        let changes = report.tuning.changes.iter();
        Ok(Tuned {
            rules: Rules(report.tuning.rules.clone()),
            settings: changes.map(|change| format!("{}={}", change.path, change.new)).collect(),
            is_met: report.tuning.is_met(),
            is_proven: report.tuning.is_proven(),
            json: json::to_string(&report.json()),
        })
    }
}
