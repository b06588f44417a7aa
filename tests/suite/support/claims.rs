//! Generated properties about the games of `variant.rs`.

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, prop_oneof};
use proptest::sample::select;

const SUBJECTS: &[&str] = &["t0", "t1", "t2", "t3", "one", "two", "g0", "g1"];
const COMPARISONS: &[&str] = &["<", "<=", "!=", ">=", ">"];
const GAUGES: &[&str] = &["life", "ap", "s0", "s1", "g0", "x", "used(t0)", "used(t1)", "used(t2)"];

fn seat() -> impl Strategy<Value = &'static str> {
    select(&["a", "b"][..])
}

fn holding() -> impl Strategy<Value = String> {
    (select(&["", "not "][..]), seat(), select(SUBJECTS))
        .prop_map(|(not, seat, subject)| format!("{not}{seat} has {subject}"))
}

fn compared(fields: &'static [&'static str], most: i32) -> impl Strategy<Value = String> {
    (seat(), select(fields), select(COMPARISONS), 0..=most)
        .prop_map(|(seat, field, sign, value)| format!("{seat}.{field} {sign} {value}"))
}

/// Mostly `or`s, since a claim that is nearly true has the rare counterexamples.
fn joined(atom: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = String> {
    vec((atom, select(&[" or ", " or ", " or ", " and "][..])), 1..=most).prop_map(|atoms| {
        let rest = atoms[1..].iter().map(|(atom, word)| format!("{word}{atom}"));
        atoms[0].0.clone() + &rest.collect::<String>()
    })
}

fn claim() -> impl Strategy<Value = String> {
    let reading = || {
        prop_oneof![
            5 => compared(GAUGES, 6),
            2 => holding(),
            1 => (seat(), select(SUBJECTS))
                .prop_map(|(seat, subject)| format!("not {seat}.previous is {subject}")),
        ]
    };
    let verdict =
        select(&["a.won", "not b.won", "not draw", "turn > 2"][..]).prop_map(str::to_owned);
    prop_oneof![
        joined(prop_oneof![3 => reading(), 1 => verdict], 5)
            .prop_map(|claim| format!("expect {claim}")),
        joined(reading(), 5).prop_map(|claim| format!("always {claim}")),
        (1..=2, joined(reading(), 5))
            .prop_map(|(turn, claim)| format!("expect at turn {turn}: {claim}")),
    ]
}

/// The lines of a property, all but its fighters.
pub(crate) fn bodies() -> impl Strategy<Value = String> {
    let given = prop_oneof![
        Just(String::new()),
        joined(prop_oneof![2 => holding(), 1 => compared(&["x", "y"], 3)], 3)
            .prop_map(|condition| format!("given {condition}\n")),
    ];
    let setup = prop_oneof![
        2 => Just(String::new()),
        1 => (seat(), select(&["s0", "s1", "ap", "life", "x", "y"][..]), 1..4)
            .prop_map(|(seat, field, value)| format!("setup {{ {seat}.{field} = {value} }}\n")),
    ];
    (given, setup, claim()).prop_map(|(given, setup, claim)| given + &setup + &claim)
}
