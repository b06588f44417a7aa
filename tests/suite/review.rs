//! `review`, a battle's summary, and what `counter` and `balance` tell beside their figures.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use proptest::{prop_assert, prop_assert_eq};
use serde_json::{Value, json};
use setsugekka::{Character, Rules, Search};

use crate::generated::legal_builds;
use crate::support::variant::variants;
use crate::support::{Folder, IZAYOI, KASUMI, items, run, runner, text};

fn score(rules: &Rules, build: &Character, opponents: &[(Character, f64)]) -> f64 {
    let result = |opponent| {
        rules.fight(build, opponent).unwrap().winner().map_or(0.0, |seat| [1.0, -1.0][seat])
    };
    opponents.iter().map(|(opponent, weight)| weight * result(opponent)).sum()
}

fn is_one_edit_from(a: &Character, b: &Character) -> bool {
    let [one, other] = [a, b].map(|build| Vec::from_iter(build.techniques()));
    let without =
        |list: &[&str], place: usize| [&list[..place], &list[place + 1..]].concat().join(",");
    let moved_points: u32 =
        ["x", "y"].map(|stat| a.stat(stat).unwrap().abs_diff(b.stat(stat).unwrap())).iter().sum();
    if moved_points > 0 {
        return moved_points == 2 && one == other;
    }
    let places = || (0..one.len()).flat_map(|at| (0..other.len()).map(move |to| (at, to)));
    (0..one.len()).any(|at| without(&one, at) == other.join(","))
        || (0..other.len()).any(|at| without(&other, at) == one.join(","))
        || places().any(|(at, to)| {
            without(&one, at) == without(&other, to) && (at == to || one[at] == other[to])
        })
}

#[test]
fn under_any_rules_scores_and_the_best_edits_equal_brute_force() {
    let improved = [Cell::new(0), Cell::new(0)];
    let outcome = runner(50, 31).run(
        &(variants(), vec(any::<Index>(), 6), any::<bool>()),
        |(game, picks, has_roster)| {
            let rules = Rules::parse("g", &game)?;
            let builds = legal_builds(&rules);
            let own = picks[0].get(&builds);
            let roster = Vec::from_iter(picks[1..].iter().map(|pick| pick.get(&builds).clone()));
            let review =
                rules.review(own, has_roster.then_some(&roster[..]), &[], &Search::default())?;
            let json: Value = serde_json::from_str(&review.to_json())?;
            let opponent = |met: &Value| {
                (rules.character(text(&met["build"])).unwrap(), met["weight"].as_f64().unwrap())
            };
            let opponents = Vec::from_iter(items(&json["matchups"]).iter().map(opponent));
            let score = |build: &Character| score(&rules, build, &opponents);
            prop_assert!((review.score() - score(own)).abs() < 1e-6 && json["searched_edits"] == 2);
            prop_assert!(
                review
                    .edits()
                    .iter()
                    .all(|(build, _, claimed)| (score(build) - claimed).abs() < 1e-6)
            );
            let mut reached = vec![own];
            for distance in [1, 2] {
                reached = builds
                    .iter()
                    .filter(|near| reached.iter().any(|from| is_one_edit_from(from, near)))
                    .chain([own])
                    .collect();
                let best = reached.iter().copied().map(score).fold(f64::MIN, f64::max);
                let edits = review.edits().iter().filter(|(_, edits, _)| *edits <= distance);
                let claimed = edits.map(|(.., score)| *score).fold(review.score(), f64::max);
                // Two edits may also go by way of a build that is not legal.
                prop_assert!(
                    claimed > best - 1e-6 && (distance == 2 || claimed < best + 1e-6),
                    "{own}: {json}"
                );
                let is_found = review.edits().iter().any(|(_, edits, _)| *edits == distance);
                improved[distance - 1].update(|count| count + usize::from(is_found));
            }
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(improved.iter().all(|count| count.get() >= 5), "{improved:?}");
}

#[test]
fn a_review_says_why_it_loses_and_keeps_a_favourite() {
    let line = format!(
        "review 1/4/4:斬撃,渾身 --against {KASUMI} {IZAYOI} 2/5/2:煙玉,煙玉,煙玉,渾身 --where '心 <= 1'"
    );
    let folder = Folder::new();
    folder
        .run(&format!("{line} --lang ja"))
        .exits(0)
        .prints("斬撃が煙幕で")
        .prints("回無効")
        .prints("メタゲームは未確定")
        .prints("変更後も条件（心 <= 1）に合うものだけ");
    let found = folder.json(&format!("{line} --keep smash"));
    assert!(items(&found["edits"]).iter().all(|edit| text(&edit["build"]).contains("渾身")));
    folder.run(&format!("{line} --keep moon")).exits(2).warns("does not have it");
    run("review 1/3/5:斬撃 --where '心 <= 1'").exits(0).prints("The metagame is proven");
}

#[test]
fn an_opponents_healing_that_was_turned_round_is_not_blamed_on_the_fighter() {
    let json = Folder::new().json(&format!("fight {IZAYOI} 2/2/5:花,渾身,斬撃"));
    assert_eq!(json["fighters"][0]["summary"]["wasted_healing"], json!([]));
}

#[test]
fn a_summary_adds_up_to_the_battle() {
    let outcome = runner(100, 32).run(&(variants(), any::<[Index; 2]>()), |(game, picks)| {
        let rules = Rules::parse("g", &game)?;
        let builds = legal_builds(&rules);
        let json: Value = serde_json::from_str(
            &rules.fight(picks[0].get(&builds), picks[1].get(&builds))?.to_json(),
        )?;
        for (seat, fighter) in items(&json["fighters"]).iter().enumerate() {
            let total = |key: &str| {
                items(&fighter["summary"][key])
                    .iter()
                    .map(|each| each["amount"].as_i64().unwrap())
                    .sum::<i64>()
            };
            let is_to_life = |event: &&Value| {
                event["target"] == seat
                    && (event["type"] == "hit"
                        || event["type"] == "change" && event["field"] == "life")
            };
            let changes = items(&json["events"]).iter().filter(is_to_life);
            let rise: i64 = changes
                .map(|event| event["after"].as_i64().unwrap() - event["before"].as_i64().unwrap())
                .sum();
            prop_assert_eq!(total("healed") - total("life_lost"), rise);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_fight_ends_with_waste_and_with_what_was_never_used() {
    let line = "fight 2/1/6:花,渾身 0/0/9 --set 渾身.cost=99";
    let summary = Folder::new().json(line)["fighters"][0]["summary"].clone();
    assert_eq!(summary["wasted_healing"], json!([{ "source": "花", "amount": 44 }]));
    assert_eq!(summary["unused"], json!([{ "technique": "渾身", "reason": "cost" }]));
    run(line).exits(0).prints("smash was never used: it costs 99, and there was at most 29 AP");
}

#[test]
fn under_any_rules_a_count_of_those_that_use_a_technique_equals_brute_force() {
    let narrowed = Cell::new(0);
    let outcome = runner(40, 33).run(&(variants(), vec(any::<Index>(), 3)), |(game, picks)| {
        let rules = Rules::parse("g", &game)?;
        let mut builds = legal_builds(&rules);
        let opponents = Vec::from_iter(picks.iter().map(|pick| pick.get(&builds).clone()));
        builds.retain(|build| build.techniques().any(|held| held == "t1"));
        if builds.is_empty() || game.contains("passive t1") {
            return Ok(());
        }
        // Its wins, unless it never activates t1.
        let wins = |build: &Character, opponents: &[Character]| {
            let fights = Vec::from_iter(
                opponents.iter().map(|opponent| rules.fight(build, opponent).unwrap()),
            );
            let mut events = fights
                .iter()
                .flat_map(|fight| fight.events())
                .filter(|event| event.kind() == "activate")
                .map(|event| json!(event));
            let is_used = events.any(|event| event["fighter"] == 0 && event["technique"] == "t1");
            fights.iter().filter(|fight| is_used && fight.winner() == Some(0)).count()
        };
        let [using, with] = [Search::default().using("t1"), Search::default().with("t1")];
        let count = rules.counter(&opponents[..1], &using)?.beaten_by();
        prop_assert_eq!(
            count,
            Some(builds.iter().map(|build| wins(build, &opponents[..1]) as u128).sum())
        );
        narrowed.update(|seen| {
            seen + usize::from(count < rules.counter(&opponents[..1], &with).unwrap().beaten_by())
        });
        let best = rules.counter(&opponents, &using)?;
        prop_assert!(
            best.best().iter().all(|(build, claimed)| wins(build, &opponents) == *claimed)
        );
        prop_assert_eq!(
            Some(best.best().first().map_or(0, |(_, wins)| *wins)),
            builds.iter().map(|build| wins(build, &opponents)).max()
        );
        Ok(())
    });
    outcome.unwrap();
    assert!(narrowed.get() >= 5, "{narrowed:?}");
}

#[test]
fn a_counter_names_those_that_it_loses_to() {
    let folder = Folder::with("r.txt", "壁=0/0/9\n的=8/0/1\n案山子=0/1/8");
    let line = "counter r.txt --where '心 == 0 and 体 == 8'";
    let best = &folder.json(line)["counters"][0];
    assert_eq!(
        *best,
        json!({ "build": "0/1/8:", "wins": 1, "loses_to": ["壁"], "draws_with": ["案山子"] })
    );
    folder.run(line).exits(0).prints("壁").prints("lasts to the end");
}

const PARTNERS: &str = "stat x\nschool c\nstatus charge
    game { points = 0; turns = 3; slots = 2; max_life = 99; ap_gain = 2; judge = [self.life] }
    technique load { school = c; target = self; cost = 1; special { self.charge = 1 } }
    technique fire { school = c; target = opponent; cost = 1; when = self.charge > 0; attack { deal 9 } }
    technique poke { school = c; target = opponent; cost = 1; attack { deal 1 } }";

#[test]
fn a_balance_names_its_kinds_and_the_techniques_that_need_each_other() {
    let folder = Folder::with("g.rules", PARTNERS);
    let found = folder.json("balance --rules g.rules");
    assert_eq!(found["archetypes"][0]["name"], "load + fire");
    assert_eq!(found["pairs"][0]["techniques"], json!(["load", "fire"]));
    folder
        .run("balance --rules g.rules")
        .exits(0)
        .prints("Without load, fire is hardly ever used")
        .prints("wears down with fire");
    let weak = folder.json("balance --rules g.rules --set fire.cost=99 --set load.cost=0");
    assert_eq!(
        json!([weak["stand_ins"][0]["name"], weak["stand_ins"][0]["instead"]]),
        json!(["load", "poke"])
    );
}

#[test]
fn the_archetypes_part_the_mix_between_them() {
    let found = Folder::new().json("balance --where '心 <= 2'");
    let archetypes = items(&found["archetypes"]);
    let mut members = Vec::from_iter(
        archetypes
            .iter()
            .flat_map(|each| items(&each["members"]))
            .map(|member| member.as_u64().unwrap()),
    );
    members.sort_unstable();
    assert_eq!(members, Vec::from_iter(0..items(&found["equilibrium"]).len() as u64));
    assert!((3..=10).contains(&archetypes.len()));
    for archetype in archetypes {
        // Every kind in an equilibrium breaks even against the whole.
        let scores = items(&archetype["scores"]).iter().zip(archetypes);
        let total: f64 = scores
            .map(|(score, other)| score.as_f64().unwrap() * other["weight"].as_f64().unwrap())
            .sum();
        assert!(total.abs() < 1e-3, "{archetype}");
    }
}
