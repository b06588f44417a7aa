//! Examples of code and advice on it, in the spelling that the author uses.

use super::{Contestant, Hook, Keyword, Query, Spelt, Verb, Who, Word, every_word};
use crate::lang::Lang;

/// What stands for the dot in `自分の生命力`.
pub(crate) const JOINER: char = 'の';

/// The words in the script of what was typed, which a slip is then measured against.
pub(crate) fn spellings_like(
    typed: &str,
    words: impl IntoIterator<Item = &'static Word>,
) -> Vec<&'static str> {
    let lang = if typed.is_ascii() { Lang::En } else { Lang::Ja };
    words.into_iter().map(|word| word.spelt_in(lang)).collect()
}

/// Japanese is written without spaces, so `攻撃3` and `体かつ心` are easy slips. This gives `攻撃 3`
/// and `体 かつ 心`.
pub(crate) fn spaced_out(name: &str) -> Option<String> {
    let joiners = [Keyword::And, Keyword::Or, Keyword::Else, Keyword::Not].map(Spelt::entry);
    let openers = [Keyword::If, Keyword::Param].map(Spelt::entry).into_iter();
    let verbs = [Verb::Deal, Verb::Ignore, Verb::Let, Verb::Repeat].map(Spelt::entry);
    let mut openers = openers.chain(verbs).chain([Query::Using.entry()]);
    let inside = joiners.iter().find_map(|word| {
        let (before, after) = name.split_once(word.japanese)?;
        Some(format!("{before} {} {after}", word.japanese))
    });
    let at_start = openers
        .find_map(|word| Some(format!("{} {}", word.japanese, name.strip_prefix(word.japanese)?)));
    at_start.or(inside).map(|spaced| spaced.trim().to_owned()).filter(|spaced| spaced != name)
}

/// Respells the English words in an example, but for those that it `keeps`:
/// `on pay { self.life -= 1 }` becomes `支払時 { 自分の生命力 -= 1 }`.
pub(crate) fn in_japanese(example: &str, keeps: impl Fn(&str) -> bool) -> String {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let word_length = |text: &str| text.find(|c| !is_letter(c)).unwrap_or(text.len());
    let mut out = String::new();
    let mut rest = example;
    while let Some(start) = rest.find(is_letter) {
        out += &rest[..start];
        let english;
        (english, rest) = rest[start..].split_at(word_length(&rest[start..]));
        let is_code = !out.ends_with(['-', '.', '"']) && !keeps(english);
        let word = every_word().find(|word| is_code && word.spelling == english);
        let next = rest.trim_start();
        let is_fighter = Who::named(english).is_some() || Contestant::named(english).is_some();
        match word {
            None => out += english,
            Some(_)
                if Keyword::On.is(english) && Hook::named(&next[..word_length(next)]).is_some() =>
            {
                rest = next
            }
            Some(word)
                if let Some(turn) =
                    next.strip_prefix("turn ").filter(|_| Keyword::At.is(english)) =>
            {
                let number;
                (number, rest) = turn.split_at(word_length(turn));
                out.extend([number, word.japanese]);
            }
            Some(word) if let Some(field) = rest.strip_prefix('.').filter(|_| is_fighter) => {
                out += word.japanese;
                out.push(JOINER);
                rest = field;
            }
            Some(word) => out += word.japanese,
        }
    }
    out + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_example_is_respelt_but_not_its_flags_or_file_names() {
        for (english, japanese) in [
            ("on pay { self.life -= 1 }", "支払時 { 自分の生命力 -= 1 }"),
            ("expect at turn 2: a.won", "期待 2ターン目: 甲の勝利"),
            ("use \"base.rules\" --to cost", "読込 \"base.rules\" --to cost"),
        ] {
            assert_eq!(in_japanese(english, |word| word == "cost"), japanese);
        }
    }

    #[test]
    fn words_that_ran_together_are_parted() {
        assert_eq!(spaced_out("攻撃3").as_deref(), Some("攻撃 3"));
        assert_eq!(spaced_out("体かつ心").as_deref(), Some("体 かつ 心"));
        assert_eq!((spaced_out("かつ"), spaced_out("火の粉")), (None, None));
    }
}
