//! The rules files that are part of the program.

pub(crate) const DEFAULT_DUEL: &str = "setsugekka";
pub(crate) const DEFAULT_COMBAT: &str = "mahoujin";

/// Each one's name and text.
pub(crate) const BUILT_INS: [(&str, &str); 3] = [
    (DEFAULT_DUEL, include_str!("../../rules/setsugekka.rules")),
    (DEFAULT_COMBAT, include_str!("../../rules/mahoujin.rules")),
    ("mahoujin-exact", include_str!("../../rules/mahoujin-exact.rules")),
];
