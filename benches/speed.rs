//! Whole-process timings, as ratios to yardsticks measured in turn on the same machine.
//!
//! docs/performance.md lists the benchmarks. They need rustc and python3, and use luajit if it is
//! installed. With `BASELINE` set to another build's binary, that runs each of our commands too.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::error::Error;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;

const ADDITIONS: &str = "tests/cases/additions.rules";
const MARKET: &str = "benches/games/market.rules";
const SHORT: &str = "tests/cases/forms/short.rules";
const LONGHAND: &str = "tests/cases/forms/longhand.rules";
const RARE: &str = "tests/cases/properties/rare-combination.rules";
/// What the job before printed.
const LAST_OUTPUT: &str = "last-output.json";

type Fallible<T> = Result<T, Box<dyn Error>>;

struct Job {
    title: String,
    command: Vec<String>,
    runs: usize,
    seconds: Vec<f64>,
    output: String,
    /// The seconds until its first line on stderr, where `appraise` gives the edge.
    first_word: f64,
}

fn job(title: &str, runs: usize, command: &[&str]) -> Job {
    let command = command.iter().map(|word| word.to_string()).collect();
    Job {
        title: title.to_owned(),
        command,
        runs,
        seconds: Vec::new(),
        output: String::new(),
        first_word: 0.0,
    }
}

fn ours(title: &str, runs: usize, arguments: &[&str]) -> Job {
    job(title, runs, &[&[env!("CARGO_BIN_EXE_setsugekka"), "--lang", "en"], arguments].concat())
}

fn run<T: AsRef<str>>(command: &[T]) -> Fallible<String> {
    Ok(run_and_listen(command)?.0)
}

fn run_and_listen<T: AsRef<str>>(command: &[T]) -> Fallible<(String, f64)> {
    let started = Instant::now();
    let mut program = Command::new(command[0].as_ref());
    program.args(command[1..].iter().map(T::as_ref)).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn()?;
    let mut stderr = BufReader::new(child.stderr.take().ok_or("no stderr")?);
    let listener = std::thread::spawn(move || {
        let mut said = String::new();
        let first_word = stderr.read_line(&mut said).map(|_| started.elapsed().as_secs_f64())?;
        stderr.read_to_string(&mut said).map(|_| (said, first_word))
    });
    let output = child.wait_with_output()?;
    let (said, first_word) = listener.join().map_err(|_| "stderr could not be read")??;
    // `tune` and `test` exit 1 with a result.
    if !output.status.success() && output.stdout.is_empty() {
        return Err(format!("{}: {said}", command[0].as_ref()).into());
    }
    Ok((String::from_utf8(output.stdout)?, first_word))
}

impl Job {
    fn median(&self) -> f64 {
        let mut seconds = self.seconds.clone();
        seconds.sort_by(f64::total_cmp);
        seconds[seconds.len() / 2]
    }

    fn json(&self) -> Fallible<serde_json::Value> {
        Ok(serde_json::from_str(&self.output)?)
    }
}

fn scratch(name: &str) -> String {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

/// Generated builds that draw on every technique.
fn roster_under(rules: &str, entrants: usize) -> Fallible<String> {
    let mut runner = TestRunner::deterministic();
    let characters = setsugekka::Rules::load(rules)?.any_character()?;
    let mut draw = || {
        Ok(format!(
            "{}\n",
            characters.new_tree(&mut runner).map_err(|why| why.to_string())?.current()
        ))
    };
    let path = scratch(&format!("{}.txt", rules.replace('/', "-")));
    std::fs::write(&path, (0..entrants).map(|_| draw()).collect::<Fallible<String>>()?)?;
    Ok(path)
}

fn tournament_jobs(roster: &str) -> Fallible<Vec<Job>> {
    let added = roster_under(ADDITIONS, 4000)?;
    let base = ["tournament", roster, "--format", "json", "--threads"];
    let mut jobs = vec![
        ours("tournament, 1 thread", 7, &[&base[..], &["1"]].concat()),
        ours("tournament, 2 threads", 7, &[&base[..], &["2"]].concat()),
        ours(
            "the same roster under homebrew.rules, 1 thread",
            3,
            &[&base[..], &["1", "--skip-invalid", "--rules", "tests/cases/homebrew.rules"]]
                .concat(),
        ),
        ours(
            "a roster of as many under additions.rules, 1 thread",
            3,
            &["tournament", &added, "--format", "json", "--threads", "1", "--rules", ADDITIONS],
        ),
    ];
    if run(&["luajit", "-v"]).is_ok() {
        jobs.push(job(
            "scripted.lua under LuaJIT",
            1,
            &["luajit", "benches/yardsticks/scripted.lua", roster],
        ));
    }
    Ok(jobs)
}

fn compiled(yardstick: &str) -> Fallible<String> {
    let (source, binary) = (format!("benches/yardsticks/{yardstick}.rs"), scratch(yardstick));
    let flags = ["--edition", "2024", "-O", "-C", "codegen-units=1", "-C", "panic=abort"];
    run(&[&["rustc", &source, "-o", &binary], &flags[..]].concat())?;
    Ok(binary)
}

fn scripted_roster(script: &str) -> Fallible<String> {
    let roster = scratch(&format!("{script}.txt"));
    let source = format!("benches/yardsticks/{script}.py");
    std::fs::write(&roster, run(&["python3", &source, "4000", "1"])?)?;
    Ok(roster)
}

/// The first two are the yardstick and the tool on one roster.
fn game_jobs() -> Fallible<Vec<Job>> {
    let tournament = |rules: &str, roster: &str| {
        let flags = ["--rules", rules, "--format", "json", "--threads", "1"];
        ours(&format!("{rules}, 1 thread"), 3, &[&["tournament", roster], &flags[..]].concat())
    };
    let roster = scripted_roster("market-roster")?;
    let mut jobs = vec![
        job("market.rs", 3, &[&compiled("market")?, "table", &roster]),
        tournament(MARKET, &roster),
    ];
    for rules in ["benches/games/tides.rules", "benches/games/packs.rules"] {
        jobs.push(tournament(rules, &roster_under(rules, 1500)?));
    }
    let wide = scratch("wide.rules");
    std::fs::write(&wide, run(&["python3", "benches/yardsticks/wide-game.py", "220", "60"])?)?;
    let title = "wide-game.py, 1 thread".to_owned();
    jobs.push(Job { title, ..tournament(&wide, &roster_under(&wide, 1000)?) });
    let roster = roster_under(SHORT, 1500)?;
    jobs.extend([SHORT, LONGHAND].map(|rules| tournament(rules, &roster)));
    Ok(jobs)
}

/// Our jobs, as the binary that `BASELINE` names would run them.
fn baseline_jobs(jobs: &[Job]) -> Vec<Job> {
    let Ok(baseline) = std::env::var("BASELINE") else { return Vec::new() };
    let as_baseline = |own: &Job| {
        let mut command: Vec<&str> = own.command.iter().map(String::as_str).collect();
        command[0] = &baseline;
        job(&format!("baseline: {}", own.title), own.runs, &command)
    };
    let is_ours = |job: &&Job| job.command[0] == env!("CARGO_BIN_EXE_setsugekka");
    // An older build lacks some commands and forms.
    let is_known = |job: &Job| run(&job.command).is_ok();
    jobs.iter().filter(is_ours).map(as_baseline).filter(is_known).collect()
}

fn search_jobs() -> Fallible<Vec<Job>> {
    let [twelve, market_twelve] =
        [roster_under("rules/setsugekka.rules", 12)?, roster_under(MARKET, 12)?];
    let search = |arguments: &[&str]| {
        ours(
            &arguments.join(" "),
            3,
            &[arguments, &["--threads", "2", "--format", "json"]].concat(),
        )
    };
    Ok(vec![
        search(&["review", "4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾", "--against", &twelve]),
        search(&[
            "review",
            "4/0/1/5:cut,brace,bash,jab",
            "--against",
            &market_twelve,
            "--rules",
            MARKET,
        ]),
        search(&["counter", "2/4/3:短刀,月,短刀"]),
        search(&["counter", "4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾"]),
        search(&["counter", "1/3/5:斬撃,斬撃"]),
        search(&["balance", "--where", "心 <= 2"]),
        search(&["balance", "--where", "心 <= 3"]),
        search(&["balance"]),
        search(&[
            "balance",
            "--set",
            "煙玉.cost=2",
            "--set",
            "花.rate=2",
            "--set",
            "game.turns=12",
        ]),
    ])
}

/// Each seed on games that are too large to prove. `yardstick` is Y in seconds.
fn trust_jobs(yardstick: f64) -> Vec<Job> {
    let search = |line: String| {
        let words = line.split(' ').chain(["--threads", "2", "--format", "json"]);
        ours(&line, 1, &words.collect::<Vec<_>>())
    };
    let mut jobs = Vec::new();
    for seed in 0..5 {
        let balance =
            |game: &str| format!("balance --rules benches/games/{game}.rules --seed {seed}");
        jobs.push(search(balance("market")));
        let mut again = search(balance("market"));
        again.title += ", from that result";
        again.command.extend(["--from".to_owned(), scratch(LAST_OUTPUT)]);
        jobs.extend([again, search(balance("hidden")), search(balance("three"))]);
        jobs.push(search(format!("balance --seed {seed}")));
        jobs.push(search(format!("test {RARE} --seed {seed}")));
    }
    jobs.push(search(format!("tune --rules {MARKET} --time {:.0}", 20.0 * yardstick)));
    jobs
}

/// The best score against a mix of the builds in `GAME-strong.txt`, which no search is shown.
fn strong_score(job: &Job) -> Fallible<f64> {
    let game = job.command.iter().find_map(|word| word.strip_suffix(".rules")).ok_or("no game")?;
    let rules = setsugekka::Rules::load(format!("{game}.rules"))?;
    let json = job.json()?;
    let mix = json["equilibrium"].as_array().ok_or("no mix")?;
    let mut best = f64::MIN;
    for strong in rules.roster(format!("{game}-strong.txt"))? {
        let mut score = 0.0;
        for member in mix {
            let opponent = rules.character(member["build"].as_str().ok_or("no build")?)?;
            let winner = rules.fight(&strong, &opponent)?.winner();
            let weight = member["weight"].as_f64().ok_or("no weight")?;
            score += weight * winner.map_or(0.0, |winner| [1.0, -1.0][winner]);
        }
        best = best.max(score);
    }
    Ok(best)
}

/// Each technique of three.rules, as the only one that is added to the official game.
fn appraisal_jobs() -> Vec<Job> {
    let names = ["止め", "息吹", "水鏡"];
    let mut jobs = Vec::new();
    for scope in [&[][..], &["--where", "心 <= 2"]] {
        for name in names {
            let mut arguments = vec!["appraise", name, "--rules", "benches/games/three.rules"];
            arguments.extend(
                names.iter().filter(|other| **other != name).flat_map(|other| ["--without", other]),
            );
            arguments.extend(scope.iter().chain(&["--threads", "2", "--format", "json"]));
            jobs.push(ours(&format!("appraise {name} {}", scope.join(" ")), 1, &arguments));
        }
    }
    jobs
}

fn tune_jobs(scope: &[&str]) -> Vec<Job> {
    let arguments = [&["tune"], scope].concat();
    vec![ours(
        &arguments.join(" "),
        1,
        &[&arguments[..], &["--threads", "2", "--format", "json"]].concat(),
    )]
}

fn small_jobs() -> Fallible<Vec<Job>> {
    let scene = scratch("scene.txt");

    let exchange = "防御：A ← B　提出：9\n".repeat(10_000);
    std::fs::write(
        &scene,
        format!(
            "判定単位：200\nPC：A　根源力：2000\nNPC：B　根源力：1000　攻撃配分：5\n{exchange}"
        ),
    )?;

    Ok(vec![
        ours(
            "fight from two sheets",
            101,
            &["fight", "rules/characters/izayoi.txt", "rules/characters/kasumi.txt"],
        ),
        ours("test: the official rules", 5, &["test", "--threads", "2"]),
        ours("test: the rules of Aの魔法陣", 5, &["test", "mahoujin", "--threads", "2"]),
        ours("a scene of 10,000 exchanges", 5, &["mahoujin", "scene", &scene]),
    ])
}

/// The records of every entrant, in the roster's order, as the yardsticks print them.
fn records(tournament: &Job) -> Fallible<String> {
    let mut standings = tournament.json()?["standings"].as_array().cloned().unwrap_or_default();
    standings.sort_by_key(|standing| standing["entrant"].as_u64());
    Ok(standings
        .iter()
        .map(|row| format!("{} {} {}\n", row["wins"], row["draws"], row["losses"]))
        .collect())
}

fn remark(job: &Job) -> String {
    let Ok(json) = job.json() else { return String::new() };
    match json["standings"].as_array().map(|standings| standings.len() as f64) {
        Some(entrants) => {
            format!("{:.1} M battles/s", entrants * (entrants - 1.0) / 2e6 / job.median())
        }
        None => {
            [
                "verdict",
                "edge",
                "share",
                "met",
                "tried",
                "passed",
                "complete",
                "proven",
                "settled",
                "exploitability",
            ]
            .iter()
            .filter_map(|key| {
                Some(format!("{key} {} ", json.get(key).filter(|value| !value.is_array())?))
            })
            .chain(json["suggestions"].as_array().map(|all| {
                format!("suggestions {}, edge after {:.1} s", all.len(), job.first_word)
            }))
            .chain(strong_score(job).map(|score| format!("strong {score:.3}")))
            .collect()
        }
    }
}

fn main() -> Fallible<()> {
    std::env::set_current_dir(PathBuf::from(env!("CARGO_MANIFEST_DIR")))?;
    let hardcoded = compiled("hardcoded")?;
    let roster = scripted_roster("roster")?;
    let mode = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let mut jobs = vec![job("hardcoded.rs (Y)", 7, &[&hardcoded, "table", &roster])];
    jobs.extend(match mode.as_deref() {
        None => tournament_jobs(&roster)?,
        Some("games") => game_jobs()?,
        Some("search") => search_jobs()?,
        Some("trust") => {
            let started = Instant::now();
            run(&jobs[0].command)?;
            trust_jobs(started.elapsed().as_secs_f64())
        }
        Some("appraise") => appraisal_jobs(),
        Some("tune") => tune_jobs(&["--where", "心 <= 2"]),
        Some("tune-all") => tune_jobs(&[]),
        Some("small") => small_jobs()?,
        Some(other) => {
            return Err(format!(
                "no benchmark `{other}`; try `games`, `search`, `trust`, `appraise`, `tune`, `tune-all` or `small`"
            )
            .into());
        }
    });
    jobs.extend(baseline_jobs(&jobs));
    for round in 0..jobs.iter().map(|job| job.runs).max().unwrap_or(0) {
        for job in jobs.iter_mut().filter(|job| round < job.runs) {
            let started = Instant::now();
            (job.output, job.first_word) = run_and_listen(&job.command)?;
            job.seconds.push(started.elapsed().as_secs_f64());
            std::fs::write(scratch(LAST_OUTPUT), &job.output)?;
        }
    }
    let must_agree: &[(usize, usize)] = match mode.as_deref() {
        None => &[(0, 1), (0, 2)],
        Some("games") => &[(1, 2)],
        _ => &[],
    };
    for &(yardstick, tool) in must_agree {
        if records(&jobs[tool])? != jobs[yardstick].output {
            return Err("the standings differ from the yardstick's".into());
        }
    }
    for job in &jobs {
        println!(
            "{:>9.4} s {:>8.3} Y  {}  {}",
            job.median(),
            job.median() / jobs[0].median(),
            job.title,
            remark(job)
        );
    }
    Ok(())
}
