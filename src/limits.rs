//! The documented limits. They may rise in a later release, and never fall.

pub(crate) const RULES_BYTES: u64 = 4 << 20;
pub(crate) const ROSTER_BYTES: u64 = 64 << 20;
pub(crate) const NESTING: usize = 64;
/// Depth of an expression once its fns are expanded: a bracket can hold eight operator levels.
pub(crate) const EXPANDED_DEPTH: usize = NESTING * 8;
pub(crate) const BLOCK_NODES: usize = 10_000;
pub(crate) const STATS: usize = 8;
pub(crate) const STATUSES: usize = 64;
pub(crate) const TECHNIQUES: usize = 1_000;
pub(crate) const POINTS: i64 = 100;
pub(crate) const TURNS: i64 = 1_000;
pub(crate) const SLOTS: usize = 64;
/// The largest life, action points, stat or stack count, in either direction.
pub(crate) const VALUE: i64 = 1_000_000_000;
/// How many problems of one rules file are reported.
pub(crate) const DIAGNOSTICS: usize = 200;
