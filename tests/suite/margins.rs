//! Margins, `--with` and `--without`, and estimates.

use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::{prop_assert, prop_assert_eq};
use serde_json::{Value, json};
use setsugekka::{Character, Rules, Search};

use crate::generated::legal_builds;
use crate::support::variant::variants;
use crate::support::{Folder, items, run, runner, text};

/// A build's score against a mix, and the weight against which it activates the technique.
fn against(
    rules: &Rules,
    build: &Character,
    mix: &[(Character, f64)],
    technique: &str,
) -> (f64, f64) {
    let (mut score, mut reach) = (0.0, 0.0);
    for (member, weight) in mix {
        let fight = rules.fight(build, member).unwrap();
        score += weight * fight.winner().map_or(0.0, |seat| [1.0, -1.0][seat]);
        let json: Value = serde_json::from_str(&fight.to_json()).unwrap();
        let is_it = |event: &Value| {
            event["type"] == "activate" && event["fighter"] == 0 && event["technique"] == technique
        };
        reach += if items(&json["events"]).iter().any(is_it) { *weight } else { 0.0 };
    }
    (score, reach)
}

#[test]
fn under_any_rules_margins_equal_brute_force() {
    let below_zero = AtomicUsize::new(0);
    let result = runner(30, 11).run(&variants(), |text| {
        let rules = Rules::parse("g", &text)?;
        let balance = rules.balance(&Search::default())?;
        let mix = balance.mix();
        for (technique, margin) in balance.margins() {
            let holders = legal_builds(&rules)
                .into_iter()
                .filter(|build| build.techniques().any(|held| held == technique));
            let counted = holders
                .map(|build| against(&rules, &build, mix, technique))
                .filter(|(_, reach)| *reach >= 0.1 - 1e-9);
            // A passive is never activated, and counts by another rule.
            let Some(best) = counted.map(|(score, _)| score).reduce(f64::max) else { continue };
            let margin = margin.as_ref().unwrap();
            prop_assert!(
                margin.is_exact() && (margin.score() - best).abs() < 1e-4,
                "{technique}: {margin:?}, not {best}"
            );
            let (score, reach) = against(&rules, margin.build(), mix, technique);
            prop_assert!((score - best).abs() < 1e-4 && reach >= 0.1 - 1e-9);
            below_zero.fetch_add(usize::from(best < -0.01), Ordering::Relaxed);
        }
        Ok(())
    });
    result.unwrap();
    assert!(below_zero.into_inner() >= 5);
}

#[test]
fn under_any_rules_a_narrowed_search_equals_brute_force() {
    let compared = AtomicUsize::new(0);
    let result = runner(60, 12).run(&variants(), |text| {
        let rules = Rules::parse("g", &text)?;
        let all = legal_builds(&rules);
        let opponent = all[all.len() / 2].clone();
        let holds = |build: &Character, name| build.techniques().any(|held| held == name);
        let builds: Vec<_> =
            all.iter().filter(|build| holds(build, "t1") && !holds(build, "t2")).collect();
        let search = Search::default().with("t1").without("t2");
        if builds.is_empty() {
            prop_assert!(rules.balance(&search).is_err());
            return Ok(());
        }
        let winner = |a: &Character, b: &Character| rules.fight(a, b).unwrap().winner();
        let wins = builds.iter().filter(|build| winner(build, &opponent) == Some(0)).count();
        let census = rules.counter(std::slice::from_ref(&opponent), &search)?;
        prop_assert_eq!(
            (census.builds(), census.beaten_by()),
            (builds.len() as u128, Some(wins as u128))
        );
        let balance = rules.balance(&search)?;
        prop_assert!(
            balance.is_proven()
                && balance.mix().iter().all(|(build, _)| holds(build, "t1") && !holds(build, "t2"))
        );
        for build in builds {
            let scores = balance.mix().iter().map(|(member, weight)| {
                weight * winner(build, member).map_or(0.0, |seat| [1.0, -1.0][seat])
            });
            prop_assert!(scores.sum::<f64>() <= 1e-6);
        }
        compared.fetch_add(1, Ordering::Relaxed);
        Ok(())
    });
    result.unwrap();
    assert!(compared.into_inner() > 30);
}

#[test]
fn a_twin_is_as_good_as_its_original() {
    let folder = Folder::variant(
        "technique 双子 { school = 武術; target = opponent; cost = 3; attack { deal 1.2 * self.体 } }",
    );
    let line = "balance --rules v.rules --where '心 <= 1'";
    let json = folder.json(line);
    let twin = &json["techniques"][12];
    assert_eq!(
        json!([twin["name"], twin["margin"], twin["margin_exact"]]),
        json!(["双子", 0.0, true])
    );
    assert!(text(&twin["best_build"]).contains("双子"));
    let report = folder.run(line).out;
    assert!(report.lines().any(|line| line.contains("Never played") && !line.contains("双子")));
}

#[test]
fn a_school_or_a_tag_narrows_as_its_techniques_do() {
    let folder = Folder::variant("tag 刃\namend 斬撃 { tags = [刃] }\namend 短刀 { tags = [刃] }");
    let count = |flags: &str| {
        let json = folder.json(&format!("counter 0/0/9 --rules v.rules --where '心 <= 2' {flags}"));
        text(&json["builds"]).parse::<u64>().unwrap()
    };
    assert_eq!(count("--without 刃"), count("--without 斬撃 --without dagger"));
    assert_eq!(count("--with 武術") + count("--without 武術"), count(""));
    assert!(count("--with 刃 --with 武術") < count("--with 刃"));
    run("balance --without 斬激").exits(2).warns("斬撃");
    run("balance --with 斬撃 --without 武術").exits(2).warns("error[empty-scope]");
}

#[test]
fn an_unfinished_count_has_an_estimate_that_brackets_the_truth() {
    let line = "counter 1/3/5:斬撃 --where '心 == 3'";
    let exact = Folder::new().json(line);
    let cut = Folder::new().json(&format!("{line} --time 0.000000001"));
    let mut held = 0;
    for (exact, cut) in items(&exact["spreads"]).iter().zip(items(&cut["spreads"])) {
        let [wins, builds] =
            ["beaten_by", "builds"].map(|key| text(&exact[key]).parse::<f64>().unwrap());
        let [low, high] = ["low", "high"].map(|key| cut["estimate"][key].as_f64().unwrap());
        assert!(exact["estimate"].is_null() && high - low < 0.1);
        held += usize::from((low..=high).contains(&(wins / builds)));
    }
    assert!(held >= 6, "{held} of 7");
}
