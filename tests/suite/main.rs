//! The product, tried from outside: through its binary and its public API.

// A test that cannot go on should stop at once, in a helper as much as in its own body.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod appraise;
mod battles;
mod brackets;
mod bulk;
mod commands;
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
mod formatting;
mod generated;
#[allow(dead_code)]
#[path = "../../benches/yardsticks/hardcoded.rs"]
mod hardcoded;
mod japanese;
mod language;
#[cfg(unix)]
mod large_inputs;
mod library;
mod limits;
mod mahoujin;
mod margins;
mod promises;
mod proofs;
mod publishing;
mod records;
mod review;
mod scene_in_play;
mod scenes;
mod schema;
mod search;
mod sheets;
mod spelling;
mod support;
mod tags_and_hooks;
mod test_command;
mod timed_and_passive;
mod tournament;
mod trust;
mod tune;
