//! The documented limits. They may rise in a later release, and never fall.

pub(crate) const RULES_BYTES: u64 = 4 << 20;
pub(crate) const ROSTER_BYTES: u64 = 64 << 20;
/// Characters in a name: of a fighter, of someone in a scene, or in a rules file.
pub(crate) const NAME: usize = 1_000;
/// Lines in one file of a roster, blank ones aside.
pub(crate) const ROSTER_LINES: usize = 2_000_000;
/// Warnings about one file of a roster.
pub(crate) const ROSTER_WARNINGS: usize = 10_000;
/// The rows times the columns in use, over all the sheets of an `.ods` workbook.
pub(crate) const WORKBOOK_CELLS: u64 = 8_000_000;
/// Entrants in round robins with tie-breaks, which look at every match by itself.
pub(crate) const TIE_BREAK_ENTRANTS: usize = 20_000;
/// The members of all of a scene's groups of NPCs.
pub(crate) const SCENE_NPCS: usize = 50_000_000;
/// The player characters who act together in one exchange.
pub(crate) const SCENE_TEAM: usize = 100;
/// The memory that one battle's log may take.
pub(crate) const LOG_BYTES: usize = 1 << 30;
pub(crate) const NESTING: usize = 64;
/// Depth of an expression once its fns are expanded: a bracket can hold eight operator levels.
pub(crate) const EXPANDED_DEPTH: usize = NESTING * 8;
pub(crate) const BLOCK_NODES: usize = 10_000;
pub(crate) const STATS: usize = 8;
pub(crate) const STATUSES: usize = 64;
/// A status takes one number in a fighter's state, or as many as the turns that it `lasts`.
pub(crate) const STATUS_NUMBERS: usize = 112;
pub(crate) const LASTS: i64 = 16;
pub(crate) const REPEATS: i64 = 32;
pub(crate) const TAGS: usize = 64;
/// The techniques, schools and tags that `has` asks about in `initial`.
pub(crate) const ASKED: usize = 8;
/// The parts that hooks' hits, `gaining` hooks, tags and `perform` may add to one step's work.
pub(crate) const ADDED_WORK: u64 = 1_000_000;
pub(crate) const TECHNIQUES: usize = 1_000;
pub(crate) const POINTS: i64 = 100;
pub(crate) const TURNS: i64 = 1_000;
pub(crate) const SLOTS: usize = 64;
/// The largest life, action points, stat or stack count, in either direction.
pub(crate) const VALUE: i64 = 1_000_000_000;
/// How many problems of one rules file are reported, and how many of any kind are printed.
pub(crate) const DIAGNOSTICS: usize = 200;
