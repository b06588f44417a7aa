//! What `test` proves, held to brute force and to claims whose truth is known.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use proptest::test_runner::TestCaseError;
use proptest::{prop_assert, prop_assert_eq};
use serde_json::{Value, json};
use setsugekka::{Character, Rules};

use crate::generated::legal_builds;
use crate::support::claims::bodies;
use crate::support::variant::{TECHNIQUES, variants};
use crate::support::{Folder, IZAYOI, items, project, runner, text};
use crate::test_command::{property, result};

/// The results under a game's rules with these checks, by the JSON of `test`.
fn tested(game: &str, checks: &str) -> Result<Value, TestCaseError> {
    Ok(serde_json::from_str(
        &Rules::parse("g", &format!("{game}{checks}"))?.test(200_000, 0)?.to_json(),
    )?)
}

fn length(build: &Character) -> usize {
    build.techniques().count()
}

/// Holds a property's verdict to one `test` for each of its pairs, and says whether it is true.
fn equals_brute_force(
    game: &str,
    scope: &str,
    body: &str,
    pairs: &[(&Character, &Character)],
) -> Result<bool, TestCaseError> {
    let property = format!("property \"claim\" {{ {scope}\n{body} }}\n");
    let test = |(index, (a, b)): (usize, &(&Character, &Character))| {
        format!("test \"{index}\" {{ a = \"{a}\"; b = \"{b}\"\n{body} }}\n")
    };
    let by_proof = tested(game, &property)?;
    let by_force = tested(game, &pairs.iter().enumerate().map(test).collect::<String>())?;
    let verdict = result(&by_proof, "claim");
    let outcomes = || pairs.iter().zip(items(&by_force["results"]));
    let held = outcomes().filter(|(_, test)| test["passed"] == true).count();
    let broken: Vec<_> = outcomes().filter(|(_, test)| !test["counterexample"].is_null()).collect();
    let is_true = broken.is_empty() && held > 0;
    prop_assert_eq!(&verdict["passed"], is_true, "{}", property);
    prop_assert_eq!(&verdict["proved"], is_true, "{}", property);
    if is_true {
        prop_assert_eq!(&verdict["cases"], held, "{}", property);
    }
    let found = broken.iter().find(|(_, test)| test["counterexample"] == verdict["counterexample"]);
    let size = |(a, b): &(&Character, &Character)| length(a) + length(b);
    prop_assert_eq!(
        found.map(|(pair, _)| size(pair)),
        broken.iter().map(|(pair, _)| size(pair)).min(),
        "{}",
        property
    );
    if !body.contains("setup") {
        // The pairs' own battles show nothing that the laws' proof had not.
        prop_assert_eq!(&by_proof["never_reached"], &by_force["never_reached"]);
        prop_assert_eq!(&by_proof["cannot_be_activated"], &by_force["never_activated"]);
    }
    Ok(is_true)
}

#[test]
fn on_generated_games_and_claims_every_verdict_equals_brute_force() {
    let verdicts = [Cell::new(0), Cell::new(0)];
    let cases = (variants(), vec(bodies(), 3), any::<Index>());
    let outcome = runner(100, 17).run(&cases, |(game, bodies, pick)| {
        let builds = legal_builds(&Rules::parse("g", &game)?);
        let fixed = pick.get(&builds);
        let small: Vec<_> = builds.iter().filter(|build| build.stat("x") <= Some(1)).collect();
        let scopes = [
            (format!("b = \"{fixed}\""), builds.iter().map(|open| (open, fixed)).collect()),
            (format!("a = \"{fixed}\""), builds.iter().map(|open| (fixed, open)).collect()),
            (
                "given a.x <= 1 and b.x <= 1".to_owned(),
                small.iter().flat_map(|&a| small.iter().map(move |&b| (a, b))).collect::<Vec<_>>(),
            ),
        ];
        for ((scope, pairs), body) in scopes.iter().zip(&bodies) {
            verdicts[usize::from(equals_brute_force(&game, scope, body, pairs)?)].update(|n| n + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(verdicts.iter().all(|count| count.get() >= 50), "{verdicts:?}");
}

#[test]
fn on_generated_games_what_can_be_activated_equals_brute_force() {
    let outcome = runner(25, 18).run(&variants(), |game| {
        let rules = Rules::parse("g", &game)?;
        let builds = legal_builds(&rules);
        let claims: String = (0..4)
            .map(|id| format!("property \"t{id}\" {{ expect a.used(t{id}) == 0 }}\n"))
            .collect();
        let json = tested(&game, &claims)?;
        for name in TECHNIQUES.into_iter().filter(|name| !game.contains(&format!("passive {name}")))
        {
            let is_impossible = items(&json["cannot_be_activated"]).contains(&name.into());
            prop_assert_eq!(&result(&json, name)["proved"], is_impossible, "{}", name);
        }
        prop_assert!(result(&json, "seats")["cases"] == builds.len() * builds.len());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn rare_counterexamples_are_found_on_every_seed() {
    for seed in 0..2 {
        let counterexample = |name: &str| {
            let path = project(&format!("tests/cases/properties/{name}.rules"));
            let line = format!("test {path} --seed {seed} --cases 500 --format json");
            let json = Folder::new().run(&line).exits(1).json();
            let failed = items(&json["results"]).iter().find(|result| result["passed"] == false);
            assert_eq!(failed.unwrap()["simplest"], true);
            text(&failed.unwrap()["counterexample"][0]).to_owned()
        };
        assert!(counterexample("rare-order").ends_with(":隔絶,短刀,斬撃,魔弾,短刀,煙玉"));
        assert!(counterexample("narrow-given").starts_with("3/3/3:"));
    }
}

#[test]
fn a_fixed_side_and_the_first_turn_are_proved_over_every_build() {
    let fixed = property(&format!("b = \"{IZAYOI}\"; always a.life <= a.max_life"), 0);
    assert_eq!(fixed["proved"], true);
    assert_eq!(property("expect at turn 1: a.ap <= 9", 0)["proved"], true);
    assert_eq!(property("expect at turn 1: a.ap <= 8", 1)["counterexample"][0], "0/9/0:");
}

#[test]
fn a_failing_rule_is_told_once_and_leaves_nothing_proved() {
    let folder = Folder::variant(
        "amend game { judge = [self.life / self.技] }\nproperty \"own\" { b = \"1/3/5\"; given a.心 <= 1; expect turn <= 9 }",
    );
    let json = folder.run("test v.rules --cases 500 --format json").exits(1).json();
    let failed = items(&json["results"]).iter().filter(|result| result["passed"] == false);
    assert_eq!(
        failed.map(|result| text(&result["name"])).collect::<Vec<_>>(),
        ["no rule divides by zero or overflows"]
    );
    let own = result(&json, "own");
    assert_eq!(json!([own["proved"], own["stopped"]]), json!([false, true]));
}

#[test]
fn what_cannot_be_reached_is_told_from_what_was_not() {
    let rare = "if turn == 9 and self.煙幕 == 7 and self.障壁 == 11 and target.腐毒 == 5";
    Folder::variant(&format!(
        "amend 月 {{ after {{ if dealt > 99 {{ target.惑乱 += 1 }} }} }}\namend 花 {{ after {{ {rare} {{ vanish }} }} }}"
    ))
    .run("test v.rules --cases 500")
    .exits(0)
    .prints("v.rules:2 cannot be reached: { target.惑乱 += 1 }")
    .prints("was never reached: { vanish }");
}

#[test]
fn a_larger_budget_proves_a_wider_bound() {
    let bound = |flags: &str| {
        let json = Folder::variant("").json(&format!("test v.rules {flags}"));
        result(&json, "seats")["proved_up_to"].as_u64().unwrap()
    };
    assert!(bound("--cases 20000") > bound("--cases 1"));
}

#[test]
fn a_variant_does_not_inherit_the_official_facts() {
    let official = Folder::new().json("test --cases 100");
    let variant = Folder::variant("").json("test v.rules --cases 100");
    let properties = |json: &Value| -> Vec<Value> {
        items(&json["results"])
            .iter()
            .filter(|result| result["kind"] == "property")
            .cloned()
            .collect()
    };
    let mut facts = properties(&official);
    facts.retain(|fact| properties(&variant).iter().all(|other| other["name"] != fact["name"]));
    assert!(facts.len() >= 3 && facts.iter().all(|fact| fact["proved"] == true), "{facts:?}");
}

#[test]
fn combat_is_enumerated_before_it_is_sampled() {
    let tested = |body: &str, exit| {
        let folder =
            Folder::with("m.rules", format!("use \"mahoujin\"\nproperty \"claim\" {{ {body} }}"));
        result(&folder.run("test m.rules --cases 2000 --format json").exits(exit).json(), "claim")
            .clone()
    };
    let rare = "exchange = hazard; expect not (difficulty == 7 and elements == 5 and damage == 3)";
    assert_eq!(
        tested(rare, 1)["values"],
        json!({ "difficulty": "7", "elements": "5", "damage": "3" })
    );
    assert!(
        tested("exchange = hazard; expect damage >= 0", 0)["proved_up_to"].as_u64() >= Some(10)
    );
}

#[test]
fn a_combat_property_ranges_over_the_exchanges_that_fit_its_terms() {
    let terms = ["power = 2000", "armour = 1", "level = 2", "art = 火の珠; dice = [3, 5]"];
    let claims =
        terms.map(|terms| format!("property \"{terms}\" {{ {terms}; expect damage >= 0 }}\n"));
    let rules = format!(
        "use \"mahoujin\"\nart big {{ dice = 1000; sides = 1000; bonus = roll }}\n{}",
        claims.concat()
    );
    Folder::with("m.rules", rules).run("test m.rules --cases 50").exits(0);
}

#[test]
fn a_large_game_hides_no_fault_and_its_proof_is_cut_short() {
    let game = |stats: &str, slots: &str| {
        format!(
            "school s\n{stats}\ngame {{ points = 20; turns = 1; slots = {slots}; max_life = 9; ap_gain = 1; judge = [self.life] }}\n"
        )
    };
    let hit = "target = opponent; cost = 1; attack { deal 1 }";
    let wide = game("stat p; stat q; stat r; stat t; stat u; stat v", "4 / p")
        + &format!("technique hit {{ school = s; {hit} }}");
    Folder::with("g.rules", wide)
        .run("test g.rules --cases 50")
        .exits(1)
        .prints("FAILED  law       no rule divides");

    let mut tagged = game("stat p", "8");
    for tag in 0..8 {
        tagged += &format!(
            "tag e{tag}\nschool s{tag}\nstatus r{tag} {{ initial = if self has e{tag} {{ 1 }} else {{ 0 }} }}\n"
        );
        tagged.extend((0..8).map(|school| {
            format!("technique t{tag}{school} {{ school = s{school}; tags = [e{tag}]; {hit} }}\n")
        }));
    }
    let tested = Folder::with("g.rules", tagged).json("test g.rules --cases 50");
    let unproved =
        Vec::from_iter(items(&tested["results"]).iter().filter(|law| law["proved"] == false));
    assert!(!unproved.is_empty());
    for law in unproved {
        assert!(law["cases"] == 50 && law["proved_up_to"].as_u64() < Some(4), "{law}");
    }
}
