//! The spellings that a file may not use as names, because the first release reserved them.

use super::{Literal, Place, Places, Query, Spelt, Variable, Who, Word};

fn bare_words(key: &str) -> impl Iterator<Item = &'static Word> {
    let words = [
        Literal::named(key).filter(|&literal| literal != Literal::None).map(Spelt::entry),
        Query::named(key).filter(|&query| query == Query::Stacks).map(Spelt::entry),
        Variable::named(key).map(Spelt::entry),
    ];
    words.into_iter().flatten()
}

/// Whether a bare name could be taken for a reserved word in one of these places.
pub(crate) fn is_reserved(key: &str, places: Places) -> bool {
    let using = Query::Using.is(key).then(|| Query::Using.entry());
    let mut words = bare_words(key).chain(using).chain(Who::named(key).map(Spelt::entry));
    words.any(|word| !word.yields(key) && word.places.overlap(places.without(Places::LATER)))
}

/// Whether a bare name reads one of the language's own values here, whatever a file declares.
pub(crate) fn is_taken(key: &str, place: Place) -> bool {
    place.inputs().iter().any(|input| input.word() == key)
        || bare_words(key).any(|word| !word.yields(key) && place.is_in(word.places))
}

#[cfg(test)]
mod tests {
    use super::super::every_word;
    use crate::Rules;

    /// Each declares NAME and uses it wherever such a name can stand. A hit of 4 must come of it.
    const KINDS_OF_NAME: [&str; 16] = [
        "param NAME = 5\namend t { attack { deal if NAME - 1 > 0 and NAME -1 > 0 { NAME - 1 } else { 0 } } }",
        "fn NAME(n) = n * 2\namend t { attack { deal if NAME (2) > 0 { 4 } else { 0 } } }",
        "param NAME = 4\namend t { attack { deal 0 +\nNAME to opponent } }",
        "param NAME = 1\namend s { max_stacks = NAME; on attacking { damage = stacks * 4 } }",
        "param NAME = 4\namend t { attack { deal NAME } }",
        "param NAME = 1\namend NAME = 4\namend s { on attacking { damage = NAME } }",
        "fn NAME(n) = n * 2\namend t { attack { deal NAME(2) } }",
        "fn f(NAME) =\nNAME and\nNAME or false\namend t { attack { if f(true) { deal 4 } } }",
        "amend t { attack { let NAME = true; if true and\nNAME or false { deal 4 } } }",
        "amend t { param NAME = 1; attack { deal NAME } }\namend t { NAME = 4 }",
        "amend s { param NAME = 1; on attacking { damage = NAME } }\namend s { NAME = 4 }",
        "amend s { on attacking { let NAME = 4; damage = NAME } }",
        "stat NAME { max = 0 }\namend t { attack { NAME += 1; self.NAME += 1; deal NAME + user.NAME } }",
        "status NAME { on attacked { negate } }\namend t { special { target.NAME = 4; ignore NAME }; attack { deal target.NAME } }",
        "school NAME\namend t { school = NAME }\namend s { on attacking { if using NAME { damage = 4 } } }",
        "remove t\ntechnique NAME (t) { school = c; target = opponent; cost = 1; attack { if using NAME { deal 4 } } }",
    ];
    const GAME: &str = "stat x\nschool c\nstatus s { initial = 1 }
        game { points = 1; turns = 1; slots = 1; max_life = 9; ap_gain = 1; judge = [self.life] }
        technique t { school = c; target = opponent; cost = 1; attack { deal 1 } }\n";

    #[test]
    fn every_later_word_may_be_any_kind_of_name() -> Result<(), crate::Error> {
        let is_new =
            |spelling| every_word().all(|word| word.spelling != spelling || !word.is_original());
        let spellings = every_word().flat_map(|word| [word.spelling, word.japanese]);
        let later: Vec<&str> = spellings.filter(|&word| is_new(word)).collect();
        assert!(later.contains(&"amount") && later.contains(&"もし"));
        for (word, kind) in later.iter().flat_map(|word| KINDS_OF_NAME.map(|kind| (word, kind))) {
            let text = GAME.to_owned() + &kind.replace("NAME", word);
            let rules = Rules::parse("old", &text)?;
            let stats = if kind.starts_with("stat ") { "1/0" } else { "1" };
            let [a, b] = [":t", ":"].map(|list| rules.character(&format!("{stats}{list}")));
            assert_eq!(rules.fight(&a?, &b?)?.lives(), [9, 5], "{text}");
        }
        Ok(())
    }
}
