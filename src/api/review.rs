//! Advice for one character.

use super::character::Character;
use super::rules::Rules;
use super::search::Search;
use crate::analysis::Improvement;
use crate::diagnostic::Error;
use crate::report::Report;
use crate::report::output::json;
use crate::service;

/// How a character fares, and the builds near it that fare better.
///
/// ```
/// use setsugekka::{Rules, Search};
/// let rules = Rules::official()?;
/// let ninja = rules.character("2/4/3:短刀,月,短刀")?;
/// let witch = rules.character("4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾")?;
/// let review = rules.review(&ninja, Some(&[witch.clone()]), &["月"], &Search::default())?;
/// let (better, distance, score) = &review.edits()[0];
/// assert_eq!((review.score(), *distance, *score), (-1.0, 1, 1.0));
/// assert_eq!(rules.fight(better, &witch)?.winner(), Some(0));
/// assert!(review.to_json().contains("matchups"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    score: f64,
    edits: Vec<(Character, usize, f64)>,
    json: String,
}

impl Review {
    /// Its mean result, where a win is 1 and a loss -1.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Builds that do better than every nearer one, each with its number of edits and its score.
    pub fn edits(&self) -> &[(Character, usize, f64)] {
        &self.edits
    }

    /// As `review --format json` prints it.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}

impl Rules {
    /// Plays a character against these opponents, or else the metagame, and looks for the best one
    /// or two edits that drop none of the techniques in `keep`.
    pub fn review(
        &self,
        character: &Character,
        against: Option<&[Character]>,
        keep: &[&str],
        search: &Search,
    ) -> Result<Review, Error> {
        let rules = self.0.duel()?;
        let against = against.map(|all| Character::all_under(all, rules)).transpose()?;
        let kept = Vec::from_iter(keep.iter().map(|&name| name.to_owned()));
        let report =
            service::review(&self.0, character.under(rules)?, against, &kept, search.effort())?;
        let edit = |each: &Improvement| {
            (Character::unnamed(rules, each.build.clone()), each.edits.len(), each.score)
        };
        Ok(Review {
            score: report.review.score,
            edits: report.review.improvements.iter().map(edit).collect(),
            json: json::to_string(&report.json()),
        })
    }
}
