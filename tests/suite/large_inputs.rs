//! Large input that is within the limits stays within a memory cap, and can be stopped.

use std::time::Duration;

use setsugekka::Rules;

use crate::support::{Folder, Run, expect_on_stderr, items};
use crate::tournament::random_roster;

/// Runs a line of `sh` with the address space capped.
fn capped(folder: &Folder, megabytes: usize, line: &str) -> Run {
    folder.shell(&format!(
        "ulimit -v {}; export RAYON_NUM_THREADS=1 MALLOC_ARENA_MAX=1; {line}",
        megabytes * 1024
    ))
}

fn long_battle() -> (Folder, String) {
    let folder = Folder::new().and_copy("tests/cases/limits", ".");
    (folder, format!("1/1:{}", ["jab"; 64].join(",")))
}

#[test]
fn the_longest_battle_is_logged_in_little_memory() {
    let (folder, build) = long_battle();
    let fight = format!("setsugekka fight {build} {build} --rules long-battle.rules");
    capped(&folder, 300, &format!("{fight} | tail -n 7")).prints("A draw in turn 1000");
    let shorter = format!("{fight} --set game.turns=60");
    capped(&folder, 150, &format!("{shorter} --why --format json | tail -n 9"))
        .prints("\"verdict\"");
    capped(&folder, 150, &format!("{shorter} --brief --html f.html")).exits(0);
}

#[test]
fn a_log_that_outgrows_its_limit_is_refused() {
    let (folder, build) = long_battle();
    let busy = format!(
        "use \"long-battle.rules\"\namend jab {{ after {{ self.life += 0{} }} }}",
        " + turn".repeat(4_000)
    );
    folder.write("busy.rules", busy);
    capped(&folder, 1_900, &format!("setsugekka fight {build} {build} --rules busy.rules"))
        .exits(2)
        .warns("error[limit]");
}

/// A search that only its time or Ctrl-C can end: nobody can list 64 places of long battles.
const ENDLESS: &str = "--rules long-battle.rules --format json";

#[test]
fn a_search_that_runs_out_of_time_still_answers() {
    let (folder, build) = long_battle();
    assert_eq!(
        folder.run(&format!("balance --time 0.5 {ENDLESS}")).exits(0).json()["proven"],
        false
    );
    let counted = folder.run(&format!("counter {build} 2/0:hook --time 0.5 {ENDLESS}")).exits(0);
    assert_eq!(counted.json()["opponents"], 2);
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    let (folder, _) = long_battle();
    let json = folder
        .interrupted(&format!("balance --time 600 {ENDLESS}"), || {
            std::thread::sleep(Duration::from_secs(2))
        })
        .exits(0)
        .json();
    assert!(json["interrupted"] == true && json["proven"] == false);
    assert!(!items(&json["equilibrium"]).is_empty());
}

#[test]
fn every_match_is_listed_without_being_held() {
    expect_on_stderr(&["same-name"]);
    let folder =
        Folder::with("r.txt", random_roster(&Rules::official().unwrap(), 1_200).join("\n"));
    let matches = 1_200 * 1_199 / 2;
    for (format, lines_each) in [("csv", 1), ("text", 1), ("json", 14)] {
        let count = capped(
            &folder,
            150,
            &format!("setsugekka tournament r.txt --matches --format {format} | wc -l"),
        );
        let lines: usize = count.out.trim().parse().unwrap();
        assert!(
            (matches * lines_each..matches * lines_each + 20_000).contains(&lines),
            "{format}: {lines}"
        );
    }
}

#[test]
fn a_long_scene_is_played_without_being_held() {
    let cast = "判定単位：200\nPC：A　根源力：2000\nNPC：B　根源力：1000　攻撃配分：5\n";
    let folder = Folder::with("s.txt", cast.to_owned() + &"防御：A ← B　提出：9\n".repeat(60_000));
    capped(&folder, 80, "setsugekka mahoujin scene s.txt | tail -n 20").prints("(line 60003)");
    capped(&folder, 80, "setsugekka mahoujin scene s.txt --format json | tail -n 60")
        .prints("60003");
}

#[test]
fn a_page_with_every_log_stays_light() {
    expect_on_stderr(&["same-name"]);
    let folder = Folder::with("r.txt", random_roster(&Rules::official().unwrap(), 40).join("\n"));
    folder.run("tournament r.txt --html t.html").exits(0);
    let page = folder.read("t.html");
    assert!(page.contains("id=\"replays\"") && page.len() < 2_500_000, "{}", page.len());
}

#[test]
fn an_absurd_name_is_refused_wherever_it_stands() {
    let name = "名".repeat(1_000_000);
    let folder = Folder::variant(&format!("status {name}"))
        .and("r.txt", format!("{name}=0/0/9"))
        .and("s.txt", format!("判定単位：200\nPC：{name}　根源力：2000"));
    for line in ["fight r.txt 0/0/9", "fight 0/0/9 0/0/9 --rules v.rules", "mahoujin scene s.txt"] {
        let refusal = folder.run(line).exits(2).warns("at most 1000 characters");
        assert!(refusal.out.is_empty() && refusal.err.len() < 2_000, "{line}");
    }
    folder.run(&format!("fight {}=0/0/9 0/0/9", "名".repeat(1_000))).exits(0);
}

#[test]
fn a_flood_of_warnings_is_cut_short_but_hides_no_error() {
    let folder = Folder::with("r.txt", "甲=0/0/9\n".repeat(40_000)).and("bad.txt", "乙=0/0/8");
    let run = folder.run("check r.txt bad.txt").exits(1).warns("39800 more").warns("wrong-points");
    assert!(run.err.len() < 200_000);
    run.prints("warnings: 39999");
}
