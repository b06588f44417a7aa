//! Knockouts, groups and tie-breaks.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use setsugekka::Rules;

use crate::support::{Folder, items};
use crate::tournament::random_roster;

fn place(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn places(value: &Value) -> Vec<usize> {
    items(value).iter().map(place).collect()
}

fn entered(builds: &[String]) -> Folder {
    let lines = builds.iter().enumerate().map(|(place, build)| format!("e{place}={build}\n"));
    Folder::with("r.txt", lines.collect::<String>())
}

/// Holds the bracket to its laws, and each of its matches to a single fight.
fn check_bracket(json: &Value, builds: &[String], rules: &Rules) {
    let seeds = places(&json["seeds"]);
    let seed = |entrant: usize| seeds.iter().position(|&seeded| seeded == entrant).unwrap();
    let size = seeds.len().next_power_of_two();
    let rounds = items(&json["rounds"]);
    assert_eq!(1 << rounds.len(), size);
    let mut alive: BTreeSet<usize> = seeds.iter().copied().collect();
    assert_eq!(alive.len(), seeds.len());
    // The best seed that each survivor's line began with. Two lines meet when these are opposite.
    let mut line: Vec<usize> = (0..seeds.len()).collect();
    for (index, round) in rounds.iter().enumerate() {
        let mut seen = places(&round["byes"]);
        let due_byes = if index == 0 { size - seeds.len() } else { 0 };
        assert_eq!(BTreeSet::from_iter(seen.iter().copied().map(seed)), (0..due_byes).collect());
        let before = alive.clone();
        for played in items(&round["matches"]) {
            let pair = places(&played["entrants"]);
            let [a, b] = [0, 1].map(|seat| rules.character(&builds[pair[seat]]).unwrap());
            let fight = rules.fight(&a, &b).unwrap();
            let advances = fight.winner().unwrap_or(usize::from(seed(pair[1]) < seed(pair[0])));
            assert_eq!(
                json!([played["winner"], played["advances"], played["turn"], played["life"]]),
                json!([fight.winner(), advances, fight.turn(), fight.lives()])
            );
            let [top, bottom] = [0, 1].map(|seat| line[seed(pair[seat])]);
            assert_eq!(top + bottom, (size >> index) - 1);
            line[seed(pair[advances])] = top.min(bottom);
            alive.remove(&pair[1 - advances]);
            seen.extend(pair);
        }
        seen.sort_unstable();
        assert_eq!(seen, Vec::from_iter(before));
    }
    assert_eq!(json!(alive), json!([json["champion"]]));
    assert_eq!(json["standings"][0]["entrant"], json["champion"]);
}

#[test]
fn brackets_of_every_size_keep_their_laws() {
    let rules = Rules::official().unwrap();
    // Each build is entered twice, so that draws are common.
    let pool = [random_roster(&rules, 60), random_roster(&rules, 60)].concat();
    for count in 2..=100 {
        let builds: Vec<String> = pool
            .iter()
            .cycle()
            .skip(count)
            .step_by(7 + count % 2 * 23)
            .take(count)
            .cloned()
            .collect();
        let folder = entered(&builds);
        let seeding = ["draw", "order", "round-robin"][count % 3];
        let json =
            folder.json(&format!("tournament r.txt --knockout --seeding {seeding} --seed {count}"));
        check_bracket(&json, &builds, &rules);
        let league = folder.json("tournament r.txt");
        let by_league: Vec<usize> =
            items(&league["standings"]).iter().map(|row| place(&row["entrant"])).collect();
        let mut seeds = places(&json["seeds"]);
        match seeding {
            "round-robin" => assert_eq!(seeds, by_league),
            "order" => assert!(seeds.is_sorted()),
            _ => assert!(count < 8 || !seeds.is_sorted()),
        }
        seeds.sort_unstable();
        assert_eq!(seeds, Vec::from_iter(0..count));
    }
}

#[test]
fn the_best_of_each_group_advance_and_do_not_meet_again_at_once() {
    let rules = Rules::official().unwrap();
    for (count, groups, advance) in
        [(4, 2, 1), (9, 3, 2), (12, 1, 4), (17, 4, 2), (23, 5, 3), (30, 6, 2), (21, 3, 3)]
    {
        let builds = random_roster(&rules, count);
        let json = entered(&builds)
            .json(&format!("tournament r.txt --groups {groups} --advance {advance}"));
        check_bracket(&json, &builds, &rules);
        let members: Vec<Vec<usize>> =
            items(&json["groups"]).iter().map(|group| places(&group["entrants"])).collect();
        assert!(
            members
                .iter()
                .all(|group| [count / groups, count.div_ceil(groups)].contains(&group.len()))
        );
        assert_eq!(BTreeSet::from_iter(members.concat()).len(), count);
        let mut qualified = BTreeSet::new();
        for (group, members) in items(&json["groups"]).iter().zip(&members) {
            let entrants: Vec<_> =
                members.iter().map(|&member| rules.character(&builds[member]).unwrap()).collect();
            let alone =
                rules.tournament(&entrants).unwrap().into_iter().map(|row| members[row.entrant()]);
            let ranked: Vec<usize> =
                items(&group["standings"]).iter().map(|row| place(&row["entrant"])).collect();
            assert_eq!(ranked, Vec::from_iter(alone));
            qualified.extend(&ranked[..advance]);
        }
        assert_eq!(qualified, BTreeSet::<usize>::from_iter(places(&json["seeds"])));
        for played in items(&json["rounds"][0]["matches"]).iter().filter(|_| groups > 1) {
            let pair = places(&played["entrants"]);
            assert!(
                !members.iter().any(|group| group.contains(&pair[0]) && group.contains(&pair[1]))
            );
        }
    }
}

#[test]
fn tie_breaks_equal_their_definitions() {
    let rules = Rules::official().unwrap();
    let folder = entered(&random_roster(&rules, 60));
    for order in ["head-to-head,sonneborn-berger,life", "life", "sonneborn-berger,head-to-head"] {
        let json = folder.json(&format!("tournament r.txt --matches --tie-break {order}"));
        let mut results = vec![Vec::new(); 60];
        for played in items(&json["matches"]) {
            let pair = places(&played["entrants"]);
            for seat in [0, 1] {
                let score = played["winner"]
                    .as_u64()
                    .map_or(1, |winner| i64::from(winner == seat as u64) * 2);
                results[pair[seat]].push((
                    pair[1 - seat],
                    score,
                    played["life"][seat].as_i64().unwrap().max(0),
                ));
            }
        }
        let mut keys: Vec<Vec<i64>> =
            results.iter().map(|own| vec![own.iter().map(|result| result.1).sum()]).collect();
        let mut deciders = vec![None; 60];
        for name in order.split(',') {
            let before = keys.clone();
            for (own, key) in keys.iter_mut().enumerate() {
                let worth = |&(other, score, life): &(usize, i64, i64)| match name {
                    "head-to-head" => score * i64::from(before[other] == before[own]),
                    "sonneborn-berger" => score * before[other][0],
                    _ => life,
                };
                key.push(results[own].iter().map(worth).sum());
            }
            let is_parted = |own: &usize| {
                (0..60).any(|other| before[other] == before[*own] && keys[other] != keys[*own])
            };
            (0..60).filter(is_parted).for_each(|own| deciders[own] = Some(name));
        }
        assert!(deciders.iter().any(Option::is_some));
        for row in items(&json["standings"]) {
            let own = place(&row["entrant"]);
            let rank = 1 + keys.iter().filter(|key| **key > keys[own]).count();
            assert_eq!(json!([row["rank"], row["decided_by"]]), json!([rank, deciders[own]]));
        }
    }
}

#[test]
fn a_drawn_match_says_who_advances_and_an_impossible_format_is_refused() {
    let folder = Folder::with("r.txt", "甲=0/0/9\n乙=0/0/9\n丙=0/9/0");
    folder
        .run("tournament r.txt --seeding order")
        .exits(0)
        .prints("甲 advances as the higher seed")
        .prints("has a bye");
    assert_eq!(folder.json("tournament r.txt")["champion"], Value::Null);
    folder.run("tournament r.txt --groups 2").exits(2).warns("at least 4 entrants");
    folder.run("tournament r.txt --groups 1 --advance 1").exits(2).warns("must advance");
    folder.run("tournament r.txt --knockout --tie-break life").exits(2).warns("has none");
}

#[test]
fn group_mates_are_kept_apart_for_as_long_as_can_be() {
    let rules = Rules::official().unwrap();
    for (groups, advance) in
        (1..=9_usize).flat_map(|groups| (2..=5_usize).map(move |advance| (groups, advance)))
    {
        let builds = random_roster(&rules, groups * (advance + 1));
        let line =
            format!("tournament r.txt --groups {groups} --advance {advance} --seed {groups}");
        let folder = entered(&builds);
        let (json, plain) = (folder.json(&format!("{line} --apart")), folder.json(&line));
        check_bracket(&json, &builds, &rules);
        let seeds = places(&json["seeds"]);
        let sets = |seeds: &[usize]| {
            Vec::from_iter(seeds.chunks(groups).map(|set| BTreeSet::from_iter(set.to_vec())))
        };
        assert_eq!(sets(&seeds), sets(&places(&plain["seeds"])));
        // The best seed in the same one of the bracket's halves, quarters or eighths.
        let section = |mut seed: usize| {
            while seed >= advance.next_power_of_two() {
                seed = (seed + 1).next_power_of_two() - 1 - seed;
            }
            seed
        };
        for group in items(&json["groups"]) {
            let members = places(&group["entrants"]);
            let own = (0..seeds.len()).filter(|&seed| members.contains(&seeds[seed]));
            assert_eq!(BTreeSet::from_iter(own.map(section)).len(), advance, "{line}");
        }
    }
}

#[test]
fn the_losers_of_the_semi_finals_play_for_third_place() {
    let rules = Rules::official().unwrap();
    for count in [3, 4, 11] {
        let builds = random_roster(&rules, count);
        let folder = entered(&builds);
        let json = folder.json("tournament r.txt --third-place --matches");
        assert_eq!(json["rounds"], folder.json("tournament r.txt --knockout")["rounds"]);
        let (played, standings) = (&json["third_place"], items(&json["standings"]));
        assert_eq!(played.is_null(), count == 3);
        if count > 3 {
            let third = place(&played["advances"]);
            let ranked = Vec::from_iter(
                standings[2..4].iter().map(|row| json!([row["rank"], row["entrant"]])),
            );
            assert_eq!(
                ranked,
                [json!([3, played["entrants"][third]]), json!([4, played["entrants"][1 - third]])]
            );
            folder
                .run("tournament r.txt --third-place --logs logs --html t.html")
                .exits(0)
                .prints("Third place");
            assert_eq!(std::fs::read_dir(folder.path("logs")).unwrap().count(), count);
        }
    }
}
