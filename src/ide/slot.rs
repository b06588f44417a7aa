//! What may come next in a statement, from the tokens of it so far.

use crate::syntax::{Token, TokenKind};
use crate::vocabulary::{
    Builtin, CheckLine, Contestant, Hook, Keyword, Kind, Place, PropertyField, Query, Spelt, Takes,
    Verb, Who,
};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Declared(Kind),
    Param,
    Function,
    /// A `let`, or a fn's argument.
    Local,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Slot {
    Declaration,
    NewName(Role),
    Alias,
    Amended,
    Removed,
    UsePath,
    /// The first word of a line in a declaration's, or a check's, braces.
    Member,
    Hook,
    Statement(Place),
    Value {
        place: Place,
        may_be_condition: bool,
    },
    /// After a whole operand.
    Operator {
        place: Place,
        may_be_condition: bool,
    },
    /// After `FIGHTER.`, which may begin an assignment.
    FieldOf {
        fighter: String,
        place: Place,
        may_be_condition: bool,
        is_assigned: bool,
    },
    Named(&'static [Kind]),
    /// After `on gaining`.
    Gained,
    /// After `to`, or the `is` that follows a fighter.
    Fighter(Place),
    /// After `using` or `perform`: a name of these kinds, or the WHO of `WHO.previous`.
    Technique(&'static [Kind], Place),
    /// After `using WHO.` or `perform WHO.`.
    Previous,
    Side,
    Rounding,
    Limit,
    Build,
    /// The value of a term in a test of combat rules.
    Term,
    Unknown,
}

/// What the innermost braces hold.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Braces {
    /// There are none.
    File,
    /// The kind is unknown in an `amend` of nothing.
    Declaration(Option<Kind>),
    Check {
        is_combat: bool,
        is_property: bool,
    },
    Block(Place),
    /// A branch of an `if` that gives a value.
    Value {
        place: Place,
        may_be_condition: bool,
    },
}

const SUBJECTS: &[Kind] = &[Kind::Technique, Kind::School, Kind::Tag];

fn is(token: &Token, word: impl Spelt) -> bool {
    token.key == word.word()
}

/// `is_param` says whether the declaration has a param of a name, which a later field yields to.
pub(super) fn slot(braces: Braces, statement: &[Token], is_param: &dyn Fn(&str) -> bool) -> Slot {
    match braces {
        Braces::File => in_file(statement),
        Braces::Declaration(kind) => {
            let sets_a_param =
                matches!(statement, [name, equals, ..] if equals.key == "=" && is_param(&name.key));
            in_declaration(kind.filter(|_| !sets_a_param), statement)
        }
        Braces::Check { is_combat, .. } => in_check(is_combat, statement),
        Braces::Block(place) => in_block(place, statement),
        Braces::Value { place, may_be_condition } => {
            in_expression(place, may_be_condition, statement)
        }
    }
}

fn in_file(statement: &[Token]) -> Slot {
    let Some((first, rest)) = statement.split_first() else { return Slot::Declaration };
    let value = rest.iter().position(|token| token.key == "=").map(|at| &rest[at + 1..]);
    match (Keyword::named(&first.key), Kind::named(&first.key), rest, value) {
        (Some(Keyword::Fn), _, _, Some(value)) => in_expression(Place::Function, true, value),
        (Some(Keyword::Param | Keyword::Amend), _, _, Some(value)) => {
            in_expression(Place::Constant, false, value)
        }
        (Some(Keyword::Fn), _, [], _) => Slot::NewName(Role::Function),
        (Some(Keyword::Fn), ..) => Slot::NewName(Role::Local),
        (Some(Keyword::Param), _, [], _) => Slot::NewName(Role::Param),
        (Some(Keyword::Amend), _, [], _) => Slot::Amended,
        (Some(Keyword::Remove), _, [], _) => Slot::Removed,
        (Some(Keyword::Use), _, [], _) => Slot::UsePath,
        (_, Some(kind), [], _) if !kind.is_singleton() => Slot::NewName(Role::Declared(kind)),
        (_, Some(_), [_, bracket], _) if bracket.key == "(" => Slot::Alias,
        _ => Slot::Unknown,
    }
}

fn in_declaration(kind: Option<Kind>, statement: &[Token]) -> Slot {
    match statement {
        [] => Slot::Member,
        [on] if is(on, Keyword::On) => Slot::Hook,
        [on, hook] if is(on, Keyword::On) && is(hook, Hook::Gaining) => Slot::Gained,
        [param] if is(param, Keyword::Param) => Slot::NewName(Role::Param),
        [param, _, equals, value @ ..] if is(param, Keyword::Param) && equals.key == "=" => {
            in_expression(Place::Constant, false, value)
        }
        [field, equals, value @ ..] if equals.key == "=" => {
            match kind.and_then(|kind| kind.field(&field.key)).map(|(_, takes)| takes) {
                Some(Takes::School) if value.is_empty() => Slot::Named(&[Kind::School]),
                Some(Takes::Side) if value.is_empty() => Slot::Side,
                Some(Takes::Limit) if value.is_empty() => Slot::Limit,
                Some(Takes::Keys(_)) if value.is_empty() => Slot::Unknown,
                Some(Takes::Rounding) if value.is_empty() => Slot::Rounding,
                Some(Takes::Tags)
                    if value.last().is_some_and(|last| ["[", ","].contains(&last.key.as_str())) =>
                {
                    Slot::Named(&[Kind::Tag])
                }
                Some(Takes::School | Takes::Side | Takes::Rounding | Takes::Tags) => Slot::Unknown,
                Some(Takes::Condition(place)) => in_expression(place, true, value),
                takes => in_expression(takes.map_or(Place::Constant, Takes::place), false, value),
            }
        }
        _ => Slot::Unknown,
    }
}

fn in_check(is_combat: bool, statement: &[Token]) -> Slot {
    let Some((first, rest)) = statement.split_first() else { return Slot::Member };
    match (CheckLine::named(&first.key), rest) {
        (_, [equals, value @ ..])
            if equals.key == "=" && PropertyField::named(&first.key).is_some() =>
        {
            in_expression(Place::Constant, true, value)
        }
        (_, [equals]) if equals.key == "=" && is_combat => Slot::Term,
        (_, [equals]) if equals.key == "=" && Contestant::named(&first.key).is_some() => {
            Slot::Build
        }
        (_, [equals, value @ ..]) if equals.key == "=" && is_combat => {
            in_expression(Place::Constant, false, value)
        }
        (None | Some(CheckLine::Setup), _) => Slot::Unknown,
        (Some(_), _) if is_combat => in_expression(Place::CombatClaim, true, rest),
        (Some(line), [at, ..]) if is(at, Keyword::At) => {
            match rest.iter().position(|token| token.key == ":") {
                Some(colon) => in_expression(line.place(), true, &rest[colon + 1..]),
                None => Slot::Unknown,
            }
        }
        (Some(line), _) => in_expression(line.place(), true, rest),
    }
}

fn in_block(place: Place, statement: &[Token]) -> Slot {
    let is_assignment =
        |token: &Token| ["=", ":=", "+=", "-=", "*=", "/="].contains(&token.key.as_str());
    let assigned = statement.iter().position(is_assignment).map(|at| &statement[at + 1..]);
    match (statement, assigned) {
        ([], _) => Slot::Statement(place),
        ([first, ..], Some(value)) => in_expression(place, is(first, Verb::Let), value),
        ([fighter, dot], _) if dot.key == "." => Slot::FieldOf {
            fighter: fighter.key.clone(),
            place,
            may_be_condition: false,
            is_assigned: true,
        },
        ([only], _) if is(only, Verb::Let) => Slot::NewName(Role::Local),
        ([only], _) if is(only, Verb::Ignore) => Slot::Named(&[Kind::Status, Kind::Tag]),
        ([only], _) if is(only, Verb::Perform) => Slot::Technique(&[Kind::Technique], place),
        ([first, _, dot], _) if is(first, Verb::Perform) && dot.key == "." => Slot::Previous,
        ([first, .., last, to], _)
            if is(first, Verb::Deal) && ends_an_operand(last) && is(to, Keyword::To) =>
        {
            Slot::Fighter(place)
        }
        ([first, amount @ ..], _) if is(first, Verb::Deal) => in_expression(place, false, amount),
        ([first, ..], _) if is(first, Keyword::If) => in_expression(place, false, statement),
        _ => Slot::Unknown,
    }
}

fn in_expression(place: Place, takes_condition: bool, tokens: &[Token]) -> Slot {
    // Whether a condition may start at the next operand, and at the start of each open bracket.
    let mut may_be_condition = takes_condition;
    let mut open = vec![takes_condition];
    for (at, token) in tokens.iter().enumerate() {
        match token.key.as_str() {
            "if" | "and" | "or" | "not" => may_be_condition = true,
            "(" | "[" => {
                may_be_condition &= at == 0 || Builtin::named(&tokens[at - 1].key).is_none();
                open.push(may_be_condition);
            }
            "," => may_be_condition = open.last() == Some(&true),
            ")" | "]" if open.len() > 1 => may_be_condition = open.pop() == Some(true),
            "." => {}
            _ => may_be_condition &= token.kind != TokenKind::Symbol,
        }
    }
    match tokens {
        [.., using, _, dot] if is(using, Query::Using) && dot.key == "." => Slot::Previous,
        [.., dot, _, last] if dot.key == "." && is(last, Query::Is) => Slot::Named(SUBJECTS),
        [.., fighter, last] if is(last, Query::Is) && is_a_fighter(fighter) => Slot::Fighter(place),
        [.., fighter, dot] if dot.key == "." => Slot::FieldOf {
            fighter: fighter.key.clone(),
            place,
            may_be_condition,
            is_assigned: false,
        },
        [.., dot, used, bracket]
            if dot.key == "." && is(used, Query::Used) && bracket.key == "(" =>
        {
            Slot::Named(&[Kind::Technique])
        }
        [.., last] if is(last, Query::Using) => Slot::Technique(SUBJECTS, place),
        [.., fighter, last] if is(last, Query::Has) && is_a_fighter(fighter) => {
            Slot::Named(SUBJECTS)
        }
        [.., last] if is(last, Keyword::Else) => Slot::Unknown,
        [.., last] if ends_an_operand(last) => Slot::Operator { place, may_be_condition },
        _ => Slot::Value { place, may_be_condition },
    }
}

pub(super) fn is_a_fighter(token: &Token) -> bool {
    Who::named(&token.key).is_some() || Contestant::named(&token.key).is_some()
}

pub(super) fn ends_an_operand(token: &Token) -> bool {
    match token.kind {
        TokenKind::Word => !["if", "else", "and", "or", "not"].contains(&token.key.as_str()),
        TokenKind::Symbol => [")", "]", "}"].contains(&token.key.as_str()),
        _ => true,
    }
}
