//! One technique's price.

use super::rules::Rules;
use super::search::Search;
use crate::analysis::{Adjustment, Rating, Targets};
use crate::diagnostic::Error;
use crate::report::Report;
use crate::report::output::json;
use crate::service;

/// How a technique's share compares with the default range of [`Rules::tune`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Above the range.
    Strong,
    /// Within it.
    Fair,
    /// Below it.
    Weak,
}

/// A verdict on one technique, and the changes that would make it fair.
///
/// ```
/// use setsugekka::{Rules, Search, Verdict};
/// let rules = Rules::official()?.set("slash.cost=20")?;
/// let appraisal = rules.appraise("slash", &Search::default().within("心 <= 1"))?;
/// assert_eq!(appraisal.verdict(), Verdict::Weak);
/// assert!(appraisal.is_sure() && appraisal.share() < 0.08);
/// assert!(appraisal.suggestions().iter().flatten().all(|setting| rules.set(setting).is_ok()));
/// assert!(appraisal.edge().is_none_or(|edge| edge <= 1.0) && appraisal.to_json().contains("weak"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Appraisal {
    verdict: Verdict,
    is_sure: bool,
    edge: Option<f64>,
    share: f64,
    suggestions: Vec<Vec<String>>,
    json: String,
}

impl Appraisal {
    /// Too strong, fair or too weak.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether the search is settled, and every answer that is as good gives this verdict.
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }

    /// The best score, from -1 to 1, of a build that uses it against the metagame without it.
    pub fn edge(&self) -> Option<f64> {
        self.edge
    }

    /// The weight of the builds that activate it.
    pub fn share(&self) -> f64 {
        self.share
    }

    /// Up to three, the smallest first. Each is one or more `PATH=VALUE` for [`Rules::set`].
    pub fn suggestions(&self) -> &[Vec<String>] {
        &self.suggestions
    }

    /// As `appraise --format json` prints it.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl Rules {
    /// Says whether a technique or a passive is priced fairly.
    pub fn appraise(&self, name: &str, search: &Search) -> Result<Appraisal, Error> {
        let report = service::appraise(&self.0, name, Targets::default(), search.effort())?;
        let found = &report.appraisal;
        let setting = |change: &Adjustment| format!("{}={}", change.path, change.new);
        let suggestions = found.advice.suggestions.iter();
        Ok(Appraisal {
            verdict: match found.rating {
                Rating::Strong => Verdict::Strong,
                Rating::Fair => Verdict::Fair,
                Rating::Weak => Verdict::Weak,
            },
            is_sure: report.is_sure(),
            edge: found.edge.best.as_ref().map(|(_, score)| *score),
            share: found.share().value,
            suggestions: suggestions
                .map(|attempt| attempt.changes.iter().map(setting).collect())
                .collect(),
            json: json::to_string(&report.json()),
        })
    }
}
