//! The product, tried from outside: through its binary and its public API.

// A test that cannot go on should stop at once, in a helper as much as in its own body.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod additions;
mod battles;
#[cfg(unix)]
mod bounds;
mod brackets;
mod diagnostics;
mod docs;
#[cfg(unix)]
mod editor;
#[cfg(unix)]
mod editor_anywhere;
mod entries;
mod entries_generated;
#[cfg(unix)]
mod files;
mod forms;
mod generated;
#[allow(dead_code)]
#[path = "../../benches/yardsticks/hardcoded.rs"]
mod hardcoded;
mod japanese;
mod language;
mod library;
mod limits;
mod live_play;
mod mahoujin;
mod margins;
mod promises;
mod proofs;
mod properties;
mod publishing;
mod scenes;
mod search;
mod sheets;
mod spelling;
mod support;
mod tools;
mod tournament;
mod trust;
mod tune;
