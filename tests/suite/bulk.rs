//! A bulk run takes short cuts that a log never does. These hold the two to the same numbers and
//! the same faults, where other tests look only at who won.

use std::collections::BTreeMap;
use std::sync::Mutex;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use proptest::test_runner::TestCaseError;
use proptest::{prop_assert, prop_assert_eq, prop_oneof};
use serde_json::json;
use setsugekka::{Character, Lang, Rules};

use crate::generated::legal_builds;
use crate::support::variant::{hazardous_variants, variants};
use crate::support::{Folder, expect_on_stderr, items, runner};

/// How many round robins came to each end: `finished`, or the start of a fault's message.
#[derive(Default)]
struct Endings(Mutex<BTreeMap<String, usize>>);

impl Endings {
    /// Plays a round robin in bulk, and each of its matches again with a log.
    fn compare(
        &self,
        text: &str,
        rules: &Rules,
        entrants: &[Character],
    ) -> Result<(), TestCaseError> {
        let roster: String = entrants.iter().map(|entrant| format!("{entrant}\n")).collect();
        let bulk = Folder::with("g.rules", text)
            .and("r.txt", roster)
            .run("tournament r.txt --rules g.rules --matches --threads 1 --format json");
        let said = bulk.err.to_string();
        let pairs = (0..entrants.len()).flat_map(|a| (a + 1..entrants.len()).map(move |b| (a, b)));
        let logged = pairs.map(|(a, b)| {
            rules
                .fight(&entrants[a], &entrants[b])
                .map(|fight| json!([fight.turn(), fight.lives()]))
        });
        let ending = match logged.collect::<Result<Vec<_>, _>>() {
            Ok(logged) => {
                let bulk = bulk.exits(0).json();
                let ends = items(&bulk["matches"]).iter().map(|it| json!([it["turn"], it["life"]]));
                prop_assert_eq!(Vec::from_iter(ends), logged);
                "finished".to_owned()
            }
            Err(error) => {
                let message = error.diagnostics()[0].message(Lang::En);
                prop_assert!(bulk.code == 3 && said.contains(message), "{message}\n{said}");
                message.chars().take(16).collect()
            }
        };
        *self.0.lock().unwrap().entry(ending).or_default() += 1;
        Ok(())
    }

    fn include(self, expected: &[&str]) {
        let endings = self.0.into_inner().unwrap();
        for &ending in expected {
            assert!(endings.get(ending) >= Some(&3), "too few `{ending}` in {endings:?}");
        }
    }
}

#[test]
fn under_any_rules_a_round_robin_ends_each_match_as_its_log_does() {
    let endings = Endings::default();
    let games = prop_oneof![variants(), hazardous_variants()];
    let result = runner(200, 6).run(&(games, vec(any::<Index>(), 16)), |(text, picks)| {
        // The checker refuses what fails whatever the battle.
        let Ok(rules) = Rules::parse("g", &text) else { return Ok(()) };
        let builds = legal_builds(&rules);
        let entrants = Vec::from_iter(picks.iter().map(|pick| pick.get(&builds).clone()));
        endings.compare(&text, &rules, &entrants)
    });
    result.unwrap();
    endings.include(&["finished", "division by zero", "overflow: this n", "this repeats mor"]);
}

fn formulas() -> impl Strategy<Value = String> {
    const READINGS: [&str; 8] = [
        "self.few",
        "self.many",
        "self.ap",
        "opponent.few",
        "opponent.many",
        "opponent.ap",
        "x",
        "turn",
    ];
    const NUMBERS: [&str; 12] =
        ["1", "2", "3", "7", "-1", "-5", "0.5", "0.3", "2.75", "100", "9973", "1000003"];
    let leaves = select([&READINGS[..], &READINGS, &NUMBERS].concat()).prop_map(str::to_owned);
    leaves.prop_recursive(5, 24, 2, |inner| {
        let (operators, comparisons) = (&["+", "-", "*", "/"], &["<", "<=", "==", "!=", ">"]);
        let two = (inner.clone(), inner.clone());
        prop_oneof![
            4 => (two.clone(), select(operators)).prop_map(|((a, b), by)| format!("({a} {by} {b})")),
            2 => (inner.clone(), select(&["*", "/"]), select(&NUMBERS))
                .prop_map(|(a, by, b)| format!("({a} {by} {b})")),
            2 => (select(&["min", "max"]), two.clone()).prop_map(|(of, (a, b))| format!("{of}({a}, {b})")),
            2 => (select(&["floor", "ceil", "round", "abs"]), inner).prop_map(|(of, a)| format!("{of}({a})")),
            1 => (two.clone(), select(comparisons), two)
                .prop_map(|((a, b), is, (c, d))| format!("(if {a} {is} {b} {{ {c} }} else {{ {d} }})")),
        ]
    })
}

/// Each turn starts by drawing new numbers, and by stirring the last result into life.
fn calculators() -> impl Strategy<Value = String> {
    let sizes = || select(&[3, 20, 1000, 60_000, 4_000_000]);
    (formulas(), formulas(), sizes(), sizes(), select(&["nearest", "down", "up"])).prop_map(
        |(first, second, many, ap, rounding)| {
            format!(
                "stat x\nstat y\nfn mod(n, m) = n - floor(n / m) * m
game {{
  points = 5; turns = 40; slots = 1; max_life = 100000; ap_gain = 0; judge = [self.life]
  rounding = {rounding}
  on turn_start {{
    self.life = 1 + mod(self.life * 31 + self.ap + self.many * 3 + self.few * 7, 99991)
    self.seed = mod(self.seed * 1277 + opponent.x + 1, 1048573)
    self.few = mod(self.seed, 13)
    self.many = mod(self.seed * 89, {many})
    self.ap = mod(self.seed * 613, 2 * {ap}) - {ap}
  }}
  on turn_end {{
    let result = {first}
    self.few += min(result, 20)
    self.many = min({second}, 3000000)
    self.ap = result
  }}
}}
status seed {{ initial = x + 1 }}\nstatus few {{ max_stacks = 12 }}\nstatus many\n"
            )
        },
    )
}

#[test]
fn any_arithmetic_comes_out_in_bulk_as_it_does_in_a_log() {
    let endings = Endings::default();
    let result = runner(400, 7).run(&calculators(), |text| {
        let Ok(rules) = Rules::parse("g", &text) else { return Ok(()) };
        let entrants = ["1/4", "2/3", "4/1", "5/0"].map(|build| rules.character(build).unwrap());
        endings.compare(&text, &rules, &entrants)
    });
    result.unwrap();
    endings.include(&["finished", "division by zero", "overflow: this t"]);
}

#[test]
fn a_setup_may_take_a_stat_past_every_cost_that_a_build_could_have() {
    let rules = r#"stat x
stat y
game { points = 2; turns = 1; slots = 1; max_life = 9; ap_gain = 3; judge = [self.life] }
school arts
technique jab { school = arts; target = opponent; cost = 20 - x; attack { deal 1 } }
test "free" { a = "1/1:jab"; b = "1/1"; setup { a.x = 20 }; expect b.life == 8 }"#;
    Folder::with("g.rules", rules).run("test g.rules").exits(0).prints("4 passed, 0 failed");
}

/// The life that an idle fighter loses in three turns to a quicker one with this technique, in a
/// log and in bulk. `before` other techniques are declared first.
fn harm_done_by(technique: &str, before: usize) -> [i64; 2] {
    let declare = |name: &str, body: &str| {
        format!("technique {name} {{ school = arts; target = opponent; {body} }}\n")
    };
    let others = (0..before).map(|n| declare(&format!("t{n}"), "cost = 1; attack { deal 1 }"));
    let rules = format!(
        "stat x\nstat y\nschool arts\nfn twice(n) = 2 * n
game {{ points = 2; turns = 3; slots = 1; max_life = 99; ap_gain = 1 + x; judge = [self.life] }}
status toll {{ on choose {{ self.life -= 1 }} }}\n{}{}",
        String::from_iter(others),
        declare("it", technique)
    );
    let folder = Folder::with("g.rules", &rules).and("r.txt", "1/1:it\n0/2");
    let bulk = folder.json("tournament r.txt --rules g.rules --matches");
    let rules = Rules::parse("g", &rules).unwrap();
    let [a, b] = ["1/1:it", "0/2"].map(|build| rules.character(build).unwrap());
    let logged = rules.fight(&a, &b).unwrap().lives()[1];
    [logged, bulk["matches"][0]["life"][1].as_i64().unwrap()].map(|life| 99 - life)
}

// Logs take the next two short cuts too, so these results are worked out from the rules.

#[test]
fn a_copy_remembers_its_uses_wherever_its_technique_reads_them() {
    expect_on_stderr(&["never-given"]);
    for (technique, harm) in [
        ("cost = 0; when = uses < 2; attack { deal 1 }", 2),
        ("cost = 0; when = last_used == 0; attack { deal 1 }", 1),
        ("cost = 9 * uses; attack { deal 1 }", 1),
        ("cost = 0; special { opponent.life -= uses }", 3),
        ("cost = 0; attack { deal last_used }", 3),
        ("cost = 0; after { opponent.life -= twice(uses) }", 6),
        ("cost = 0; attack { if uses == 1 { deal 5 } }", 5),
        ("cost = 0; attack { repeat uses { deal 1 } }", 3),
        ("cost = 0; attack { let n = uses; deal n }", 3),
        ("cost = 0; attack { if turn > 1 { repeat 2 { deal uses } } }", 6),
    ] {
        for before in [0, 70] {
            assert_eq!(harm_done_by(technique, before), [harm; 2], "{technique} after {before}");
        }
    }
}

#[test]
fn a_choose_hook_fires_from_the_turn_in_which_it_is_given_even_with_nothing_to_use() {
    let technique = "cost = 0; when = turn == 2; special { opponent.toll = 1 }";
    assert_eq!(harm_done_by(technique, 0), [2; 2]);
}
