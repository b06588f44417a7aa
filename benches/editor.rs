//! The time from an edit to its diagnostics, as a ratio to a whole `fight` in the same run.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, clippy::unwrap_used)]

#[path = "../tests/suite/support/client.rs"]
mod client;

use std::process::Command;
use std::time::Instant;

use serde_json::json;

const BINARY: &str = env!("CARGO_BIN_EXE_setsugekka");

fn median(runs: usize, mut work: impl FnMut(usize)) -> f64 {
    let time = |run| {
        let started = Instant::now();
        work(run);
        started.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<f64> = (0..runs).map(time).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[runs / 2]
}

fn main() {
    let fight = median(101, |_| {
        let builds = ["fight", "2/4/3:短刀,月,短刀", "4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾"];
        assert!(Command::new(BINARY).args(builds).output().unwrap().status.success());
    });
    println!("{fight:>9.4} s  fight");

    let mut command = Command::new(BINARY);
    command.arg("lsp");
    let mut client = client::Client::start(command, json!({ "capabilities": {} }));
    let uri = "file:///unsaved/bench.rules";
    for techniques in [12, 125, 250, 500, 1_000] {
        let technique = |n| {
            format!(
                "technique t{n} {{ school = 武術; target = opponent; cost = 2; attack {{ deal 体 + {n} }} }}\n"
            )
        };
        let text = include_str!("../rules/setsugekka.rules").to_owned()
            + &String::from_iter((12..techniques).map(technique));
        let seconds = median(41, |run| {
            client.open(uri, &format!("{text}param spare = {run}\n"));
            assert_eq!(client.diagnostics(uri).len(), 1);
        });
        println!(
            "{seconds:>9.4} s {:>6.2} fights  an edit, with {techniques} techniques",
            seconds / fight
        );
    }
    assert!(client.stop());
}
