//! Write, test and balance the rules of 雪月花 (Setsugekka).
//!
//! Everything starts from [`Rules`]: load them, read characters, and fight.
//!
//! ```
//! use setsugekka::Rules;
//!
//! let rules = Rules::official()?;
//! let ninja = rules.character("十六夜=2/4/3:短刀,月,短刀")?;
//! let witch = rules.character("霞=4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾")?;
//! let fight = rules.fight(&ninja, &witch)?;
//! assert_eq!((fight.winner(), fight.turn()), (Some(1), 4));
//!
//! // A patch needs no rebuild, and the same characters serve under it.
//! let patched = rules.set("短刀.rate=1")?;
//! assert_eq!(patched.fight(&ninja, &witch)?.winner(), Some(0));
//! # Ok::<(), setsugekka::Error>(())
//! ```
//!
//! Each result has accessors for its main figures, and a `to_json` that gives all the rest in the
//! same form as the command line's `--format json`.

// Without the command line some of the core goes unused; the default build checks for that.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod battle;
mod character;
#[cfg(feature = "cli")]
mod cli;
mod compile;
mod diagnostic;
mod disk;
mod entries;
#[cfg(test)]
mod generated;
mod host;
mod ide;
mod interpret;
mod ir;
mod lang;
mod limits;
#[cfg(feature = "cli")]
mod lsp;
mod mahoujin;
mod number;
#[cfg(any(test, feature = "page"))]
#[doc(hidden)]
pub mod page;
mod report;
mod service;
mod source;
mod syntax;
mod verify;
mod vocabulary;
#[cfg(any(test, feature = "page"))]
mod workshop;

pub use api::{
    Appraisal, Balance, Character, Control, Counters, Diff, Event, Fight, Margin, Review, Rules,
    Search, Standing, Tests, Tuned, Tuning, Verdict,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;
pub use diagnostic::{Diagnostic, Error};
pub use lang::Lang;
