//! Every word of the rules language, once: its two spellings, where it may stand, what it means, and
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

        impl From<$name> for &'static $crate::vocabulary::Word {
            fn from(known: $name) -> Self {
                $crate::vocabulary::Spelt::entry(known)
            }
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
mod spelling;
mod statements;
mod word;
mod yielding;

pub(crate) use combat::{Formula, Input, TermWord};
pub(crate) use declarations::{Attribute, CheckLine, Keyword, Kind, PropertyField, Takes};
pub(crate) use place::{Hook, Place, Stage};
pub(crate) use readings::{Builtin, Contestant, Gauge, Literal, Query, Rounding, Variable, Who};
pub(crate) use spelling::{JOINER, in_japanese, spaced_out, spellings_like};
pub(crate) use statements::{Quantity, Signal, Verb};
pub(crate) use word::{Places, Spelt, Word};
pub(crate) use yielding::{is_reserved, is_taken};

pub(crate) fn every_word() -> impl Iterator<Item = &'static Word> {
    Attribute::entries()
        .chain(Builtin::entries())
        .chain(CheckLine::entries())
        .chain(Contestant::entries())
        .chain(Formula::entries())
        .chain(Gauge::entries())
        .chain(Hook::entries())
        .chain(Input::entries())
        .chain(Keyword::entries())
        .chain(Kind::entries())
        .chain(Literal::entries())
        .chain(PropertyField::entries())
        .chain(Quantity::entries())
        .chain(Query::entries())
        .chain(Rounding::entries())
        .chain(Signal::entries())
        .chain(Stage::entries())
        .chain(TermWord::entries())
        .chain(Variable::entries())
        .chain(Verb::entries())
        .chain(Who::entries())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_are_spelt_alike_in_english_are_in_japanese_too() {
        for word in every_word().filter(|word| word.spelling != TermWord::Attack.word()) {
            let mut namesakes = every_word().filter(|other| other.spelling == word.spelling);
            assert!(namesakes.all(|other| other.japanese == word.japanese), "{}", word.spelling);
        }
    }

    fn missing_from(text: &str, wanted: impl Iterator<Item = String>) -> Vec<String> {
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric() && !"_＿".contains(c)).collect();
        wanted.filter(|word| !words.contains(&word.as_str())).collect()
    }

    #[test]
    fn the_textmate_grammar_has_every_word_in_every_spelling() {
        let wide =
            |word: &str| word.chars().filter_map(|c| char::from_u32(c as u32 + 0xfee0)).collect();
        let all = every_word()
            .flat_map(|word| [word.spelling.into(), wide(word.spelling), word.japanese.into()]);
        assert_eq!(missing_from(include_str!("../../grammar/rules.tmLanguage.json"), all), [""; 0]);
    }

    fn code_in(pages: [&str; 2]) -> String {
        let code = pages.iter().flat_map(|page| page.split('`').skip(1).step_by(2));
        code.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_manual_has_every_word_as_code() {
        let english = code_in([
            include_str!("../../docs/language.md"),
            include_str!("../../docs/mahoujin.md"),
        ]);
        let japanese = code_in([
            include_str!("../../docs/ja/language.md"),
            include_str!("../../docs/ja/mahoujin.md"),
        ]);
        assert_eq!(missing_from(&english, every_word().map(|word| word.spelling.into())), [""; 0]);
        assert_eq!(missing_from(&japanese, every_word().map(|word| word.japanese.into())), [""; 0]);
    }
}
