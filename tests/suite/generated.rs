//! Properties over generated rules and mangled text.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::collection::vec;
use proptest::prelude::any;
use proptest::{prop_assert, prop_assert_eq};
use setsugekka::{Character, Lang, Rules, Search};

use crate::support::variant::{candidate_builds, hazardous_variants, variants};
use crate::support::{Folder, project, runner};

pub(crate) fn legal_builds(rules: &Rules) -> Vec<Character> {
    candidate_builds().iter().filter_map(|build| rules.character(build).ok()).collect()
}

#[test]
fn any_rules_survive_fmt_with_their_meaning_and_comments() {
    let result = runner(150, 1).run(&variants(), |text| {
        let folder = Folder::with("g.rules", &text);
        folder.run("fmt g.rules").exits(0);
        folder.run("fmt --check g.rules").exits(0);
        let formatted = folder.read("g.rules");
        let before = Rules::parse("g", &text)?;
        let after = Rules::parse("g", &formatted)?;
        prop_assert_eq!(before.fingerprint(), after.fingerprint());
        prop_assert_eq!(text.matches('#').count(), formatted.matches('#').count());
        Ok(())
    });
    result.unwrap();
}

#[test]
fn under_any_rules_battles_end_and_mirror_and_bulk_agrees_with_logged() {
    let result = runner(200, 2).run(
        &(variants(), vec(any::<proptest::sample::Index>(), 16)),
        |(text, picks)| {
            let rules = Rules::parse("g", &text)?;
            let builds = legal_builds(&rules);
            let entrants: Vec<Character> =
                picks.iter().map(|pick| pick.get(&builds).clone()).collect();
            for standing in rules.tournament(&entrants)? {
                let own = &entrants[standing.entrant()];
                let mut record = [0; 3];
                for (_, other) in
                    entrants.iter().enumerate().filter(|(index, _)| *index != standing.entrant())
                {
                    let fight = rules.fight(own, other)?;
                    let swapped = rules.fight(other, own)?;
                    let [a, b] = swapped.lives();
                    prop_assert_eq!(
                        (fight.winner(), fight.turn(), fight.lives()),
                        (swapped.winner().map(|seat| 1 - seat), swapped.turn(), [b, a])
                    );
                    record[fight.winner().map_or(1, |seat| seat * 2)] += 1;
                }
                prop_assert_eq!(record, [standing.wins(), standing.draws(), standing.losses()]);
            }
            prop_assert!(
                rules.fight(&entrants[0], &entrants[1])?.log(Lang::Ja).contains("勝敗判定フェイズ")
            );
            Ok(())
        },
    );
    result.unwrap();
}

#[test]
fn under_any_rules_bulk_fails_exactly_where_logged_does() {
    let outcomes = Mutex::new(BTreeMap::<String, usize>::new());
    let result = runner(300, 5).run(
        &(hazardous_variants(), vec(any::<proptest::sample::Index>(), 12)),
        |(text, picks)| {
            // The checker refuses what fails whatever the battle.
            let Ok(rules) = Rules::parse("g", &text) else { return Ok(()) };
            let builds = legal_builds(&rules);
            for pair in picks.chunks(2) {
                let pair = [0, 1].map(|seat| pair[seat].get(&builds).clone());
                let logged = rules.fight(&pair[0], &pair[1]).map(|fight| fight.winner());
                let bulk = rules
                    .tournament(&pair)
                    .map(|standings| (standings[0].wins() > 0).then(|| standings[0].entrant()));
                let kind = logged.as_ref().map_or_else(
                    |error| error.diagnostics()[0].message(Lang::En).chars().take(16).collect(),
                    |_| "finished".to_owned(),
                );
                *outcomes.lock().unwrap().entry(kind).or_default() += 1;
                let [logged, bulk] =
                    [logged, bulk].map(|result| result.map_err(|error| error.is_rule_failure()));
                prop_assert_eq!(logged, bulk);
            }
            Ok(())
        },
    );
    result.unwrap();
    let outcomes = outcomes.into_inner().unwrap();
    for kind in ["finished", "division by zero", "overflow: this n", "overflow: this t"] {
        assert!(outcomes.get(kind) >= Some(&5), "too few `{kind}` in {outcomes:?}");
    }
}

#[test]
fn under_any_rules_the_exact_search_equals_brute_force() {
    let with_winners = AtomicUsize::new(0);
    let result = runner(60, 3).run(
        &(variants(), vec(any::<proptest::sample::Index>(), 5)),
        |(text, picks)| {
            let rules = Rules::parse("g", &text)?;
            let builds = legal_builds(&rules);
            let opponents: Vec<Character> =
                picks.iter().map(|pick| pick.get(&builds).clone()).collect();
            let result = |build: &Character, opponent: &Character| {
                rules.fight(build, opponent).unwrap().winner()
            };
            let count = |wanted| {
                builds.iter().filter(|build| result(build, &opponents[0]) == wanted).count() as u128
            };
            let census = rules.counter(&opponents[..1], &Search::default())?;
            prop_assert_eq!(
                (census.builds(), census.beaten_by(), census.drawn_by()),
                (builds.len() as u128, Some(count(Some(0))), Some(count(None)))
            );
            with_winners.fetch_add(usize::from(census.beaten_by() > Some(0)), Ordering::Relaxed);

            let wins = |build: &Character| {
                opponents.iter().filter(|opponent| result(build, opponent) == Some(0)).count()
            };
            let best = rules.counter(&opponents, &Search::default())?;
            prop_assert!(
                best.is_complete()
                    && best.best().iter().all(|(build, claimed)| wins(build) == *claimed)
            );
            prop_assert_eq!(
                best.best().first().map_or(0, |(_, wins)| *wins),
                builds.iter().map(wins).max().unwrap()
            );

            let balance = rules.balance(&Search::default())?;
            let score = |build: &Character| {
                balance
                    .mix()
                    .iter()
                    .map(|(member, weight)| {
                        weight * result(build, member).map_or(0.0, |seat| [1.0, -1.0][seat])
                    })
                    .sum::<f64>()
            };
            prop_assert!(balance.is_proven() && builds.iter().all(|build| score(build) <= 1e-6));
            Ok(())
        },
    );
    result.unwrap();
    assert!(with_winners.into_inner() > 30);
}

/// Cuts, copies and inserts at random places.
pub(crate) fn mangled(text: &str, edits: &[(proptest::sample::Index, u8, char)]) -> String {
    const PIECES: [&str; 24] = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "\"",
        "”",
        "\n",
        "#",
        "##",
        "-",
        "=",
        "：",
        ",",
        "　",
        "ー",
        "9999999999999999999",
        " if ",
        "【",
        "】",
        "×",
        "/",
        "術：",
        "\t",
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for (place, kind, any_char) in edits {
        let at = place.index(chars.len() + 1);
        let end = chars.len().min(at + usize::from(kind / 8));
        let (replaced, insert): (_, Vec<char>) = match kind % 4 {
            0 => (at..end, Vec::new()),
            1 => (at..at, chars[at..end].to_vec()),
            2 => (at..at, vec![*any_char]),
            _ => (at..at, PIECES[usize::from(kind / 4) % PIECES.len()].chars().collect()),
        };
        chars.splice(replaced, insert);
    }
    chars.into_iter().collect()
}

/// Whether it was accepted. A refusal must have an error that can be shown in both languages.
fn is_accepted<T>(result: Result<T, setsugekka::Error>) -> bool {
    result
        .map_err(|error| {
            assert!(
                error.render(Lang::En).contains("error[")
                    && error.render(Lang::Ja).contains("エラー[")
            )
        })
        .is_ok()
}

#[test]
fn mangled_and_random_text_is_accepted_or_refused_but_never_panics() {
    let read = |path: &str| std::fs::read_to_string(project(path)).unwrap();
    let programs =
        ["tests/cases/homebrew.rules", "tests/cases/language/hooks.rules", "rules/mahoujin.rules"]
            .map(read);
    let sheets = [
        "tests/cases/sheets/same/forum-post.txt",
        "rules/characters/dojo.csv",
        "tests/cases/sheets/same/pasted-on-one-line.txt",
    ]
    .map(read);
    let official = Rules::official().unwrap();
    let accepted = AtomicUsize::new(0);
    let result = runner(3_000, 4).run(
        &(0..3_usize, vec(any::<(proptest::sample::Index, u8, char)>(), 1..5), "\\PC{0,40}"),
        |(sample, edits, noise)| {
            let outcomes = [
                is_accepted(Rules::parse("m", &mangled(&programs[sample], &edits))),
                is_accepted(official.parse_roster("m", &mangled(&sheets[sample], &edits))),
                is_accepted(official.character(&mangled("名=2/4/3:短刀,月", &edits))),
                is_accepted(official.set(&mangled("斬撃.rate=1.3", &edits))),
                is_accepted(Rules::parse("m", &noise)),
                is_accepted(official.parse_roster("m", &noise)),
            ];
            accepted
                .fetch_add(outcomes.iter().filter(|&&outcome| outcome).count(), Ordering::Relaxed);
            Ok(())
        },
    );
    result.unwrap();
    assert!((500..12_000).contains(&accepted.into_inner()));
}
