//! The public face of the library: opaque types over the private ones.

mod appraise;
mod character;
mod control;
mod fight;
mod review;
mod rules;
mod search;
mod standing;
mod tests;
mod tune;

pub use appraise::{Appraisal, Verdict};
pub use character::Character;
pub use control::Control;
pub use fight::{Event, Fight};
pub use review::Review;
pub use rules::Rules;
pub use search::{Balance, Counters, Diff, Margin, Search};
pub use standing::Standing;
pub use tests::Tests;
pub use tune::{Tuned, Tuning};
