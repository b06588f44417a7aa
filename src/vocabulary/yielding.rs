//! Who has a spelling: the language, or a file that uses it as a name.
//!
//! The first release's words are reserved where they could be confused with a name. Every later
//! word yields, so that a file written before it keeps its meaning.

use super::{Kind, Literal, Place, Places, Quantity, Query, Spelt, Variable, Who};

/// Where a word and a name can be confused. Elsewhere the grammar tells them apart.
#[derive(Clone, Copy)]
pub(crate) enum Position {
    /// Alone in a formula, or before the sign of an assignment.
    Bare,
    /// After `WHO.`.
    OfFighter,
    /// Before `=` in a declaration of this kind.
    Field(Kind),
}

/// Whether a later word is spelt so there, and gives way to any such name.
pub(crate) fn yields(key: &str, position: Position) -> bool {
    let word = match position {
        Position::Bare => {
            Variable::named(key).map(Spelt::entry).or(Quantity::named(key).map(Spelt::entry))
        }
        Position::OfFighter => {
            Query::named(key).filter(|&query| query == Query::Previous).map(Spelt::entry)
        }
        Position::Field(kind) => kind.field(key).map(|(word, _)| word),
    };
    word.is_some_and(|word| !word.is_original())
}

/// Whether a bare name could be taken for a reserved word in one of these places.
pub(crate) fn is_reserved(key: &str, places: Places) -> bool {
    let bare = [
        Literal::named(key).filter(|&literal| literal != Literal::None).map(Spelt::entry),
        Query::named(key).filter(|query| query.stands_alone()).map(Spelt::entry),
        Variable::named(key).map(Spelt::entry),
        Who::named(key).map(Spelt::entry),
    ];
    let places = places.without(Places::LATER);
    bare.into_iter().flatten().any(|word| word.is_original() && word.places.overlap(places))
}

/// Whether a bare name reads one of the language's own values here, whatever a file declares.
pub(crate) fn is_taken(key: &str, place: Place) -> bool {
    let is_input = place.inputs().iter().any(|input| input.word() == key);
    let stacks = Query::named(key).filter(|&query| query == Query::Stacks).map(Spelt::entry);
    let word = Variable::named(key).map(Spelt::entry).or(stacks);
    is_input || word.is_some_and(|word| word.is_original() && place.is_in(word.places))
}

#[cfg(test)]
mod tests {
    use super::super::tests::every_word;
    use crate::Rules;

    /// Each declares NAME and uses it wherever such a name can stand. A hit of 4 must come of it.
    const KINDS_OF_NAME: [&str; 12] = [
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
        let later: Vec<&str> =
            every_word().map(|word| word.spelling).filter(|&word| is_new(word)).collect();
        assert!(later.contains(&"amount"));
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
