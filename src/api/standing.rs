//! The round robin.

use super::character::Character;
use super::control::Control;
use super::rules::Rules;
use crate::diagnostic::Error;
use crate::entries::Roster;
use crate::service::TournamentRequest;
use crate::{analysis, service};

/// One entrant's place in a round robin.
///
/// ```
/// let rules = setsugekka::Rules::official()?;
/// let entrants = rules.parse_roster("roster", "0/9/0\n1/3/5:斬撃\n1/6/2")?;
/// let winner = rules.tournament(&entrants)?[0];
/// assert_eq!((winner.entrant(), winner.rank()), (1, 1));
/// assert_eq!((winner.wins(), winner.draws(), winner.losses()), (2, 0, 0));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Standing(analysis::Standing);

impl Rules {
    /// Everyone fights everyone once, on rayon's current thread pool. The best come first.
    pub fn tournament(&self, entrants: &[Character]) -> Result<Vec<Standing>, Error> {
        self.tournament_with(entrants, &Control::default())
    }

    /// The same, with progress and cancelling.
    pub fn tournament_with(
        &self,
        entrants: &[Character],
        control: &Control,
    ) -> Result<Vec<Standing>, Error> {
        let roster = Roster::of(Character::all_under(entrants, self.0.duel()?)?);
        let report = service::tournament(&self.0, roster, TournamentRequest::default(), control)?;
        Ok(report.results.standings.into_iter().map(Standing).collect())
    }
}

impl Standing {
    /// The entrant's index in the list that was given.
    pub fn entrant(&self) -> usize {
        self.0.entrant
    }

    /// From 1, by a point a win and a half a draw. Equal scores share a rank.
    pub fn rank(&self) -> usize {
        self.0.rank
    }

    /// Matches won.
    pub fn wins(&self) -> u32 {
        self.0.wins
    }

    /// Matches drawn.
    pub fn draws(&self) -> u32 {
        self.0.draws
    }

    /// Matches lost.
    pub fn losses(&self) -> u32 {
        self.0.losses
    }
}
