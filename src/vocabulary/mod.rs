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
mod yielding;

pub(crate) use combat::{Formula, Input};
pub(crate) use declarations::{Attribute, CheckLine, Keyword, Kind, PropertyField, Takes};
pub(crate) use place::{Hook, Place, Stage};
pub(crate) use readings::{Builtin, Contestant, Gauge, Literal, Query, Rounding, Variable, Who};
pub(crate) use statements::{Quantity, Signal, Verb};
pub(crate) use word::{Places, Spelt, Word};
pub(crate) use yielding::{Position, is_reserved, is_taken, yields};

/// The word of the language that a bare name in an expression could be, in scope or not.
pub(crate) fn bare_word(key: &str, place: Place) -> Option<&'static Word> {
    let input = place.inputs().iter().find(|input| input.word() == key).map(|input| input.entry());
    let query = Query::named(key).filter(|query| query.stands_alone()).map(Spelt::entry);
    input
        .or(query)
        .or(Variable::named(key).map(Spelt::entry))
        .or(Literal::named(key).map(Spelt::entry))
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(crate) fn every_word() -> impl Iterator<Item = &'static Word> {
        let lists = [
            all::<Attribute>,
            all::<Builtin>,
            all::<CheckLine>,
            all::<Contestant>,
            all::<Formula>,
            all::<Gauge>,
            all::<Hook>,
            all::<Input>,
            all::<Keyword>,
            all::<Kind>,
            all::<Literal>,
            all::<PropertyField>,
            all::<Quantity>,
            all::<Query>,
            all::<Rounding>,
            all::<Signal>,
            all::<Stage>,
            all::<Variable>,
            all::<Verb>,
            all::<Who>,
        ];
        lists.into_iter().flat_map(|list: fn() -> Vec<&'static Word>| list())
    }

    fn all<T: Spelt>() -> Vec<&'static Word> {
        T::entries().collect()
    }

    fn missing_from(text: &str, wanted: impl Iterator<Item = String>) -> Vec<String> {
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric() && !"_＿".contains(c)).collect();
        wanted.filter(|word| !words.contains(&word.as_str())).collect()
    }

    #[test]
    fn the_textmate_grammar_has_every_word_in_both_widths() {
        let wide =
            |word: &str| word.chars().filter_map(|c| char::from_u32(c as u32 + 0xfee0)).collect();
        let both = every_word().flat_map(|word| [word.spelling.to_owned(), wide(word.spelling)]);
        assert_eq!(
            missing_from(include_str!("../../grammar/rules.tmLanguage.json"), both),
            [""; 0]
        );
    }

    #[test]
    fn the_manual_has_every_word_as_code() {
        let pages =
            [include_str!("../../docs/language.md"), include_str!("../../docs/mahoujin.md")];
        let code: Vec<&str> =
            pages.iter().flat_map(|page| page.split('`').skip(1).step_by(2)).collect();
        assert_eq!(
            missing_from(&code.join(" "), every_word().map(|word| word.spelling.to_owned())),
            [""; 0]
        );
    }
}
