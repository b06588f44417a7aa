//! Every word of the rules language, once: its spelling, where it may stand, what it means, and
//! the release that added it. The checker, its messages, the logs and the editor all read this.

/// Declares an enum with a [`Word`] for each variant, and perhaps one more column.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:expr;)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
        pub(crate) enum $name { $($variant),* }

        impl $name {
            pub(crate) const ALL: [$name; [$($name::$variant),*].len()] = [$($name::$variant),*];
        }

        impl $crate::vocabulary::Spelt for $name {
            const EVERY: &[$name] = &$name::ALL;

            fn entry(self) -> &'static $crate::vocabulary::Word {
                match self { $($name::$variant => const { &$word }),* }
            }
        }
    };
    (
        $(#[$doc:meta])* $name:ident, $column:ident: $type:ty
        { $($variant:ident = $word:expr, $value:expr;)* }
    ) => {
        words! { $(#[$doc])* $name { $($variant = $word;)* } }

        impl $name {
            pub(crate) fn $column(self) -> $type {
                match self { $($name::$variant => $value),* }
            }
        }
    };
}

mod combat;
mod declarations;
mod place;
mod readings;
mod statements;
mod word;

pub(crate) use combat::{Formula, Input};
pub(crate) use declarations::{Attribute, CheckLine, Keyword, Kind, Takes};
pub(crate) use place::{Hook, Place, Stage};
pub(crate) use readings::{Builtin, Contestant, Gauge, Literal, Query, Variable, Who};
pub(crate) use statements::{Quantity, Signal, Verb};
pub(crate) use word::{Places, Spelt, Word};

/// Whether a bare name could be taken for a word of the language in one of these places. Only the
/// first release's words are reserved: a later one yields to a file's own names.
pub(crate) fn is_reserved(key: &str, places: Places) -> bool {
    let bare = [
        Literal::named(key).filter(|&literal| literal != Literal::None).map(Spelt::entry),
        Query::named(key).filter(|query| query.stands_alone()).map(Spelt::entry),
        Variable::named(key).map(Spelt::entry),
        Who::named(key).map(Spelt::entry),
    ];
    bare.into_iter().flatten().any(|word| word.is_original() && word.places.overlap(places))
}
