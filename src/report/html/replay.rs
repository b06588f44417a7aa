//! A battle to step through: a step for each state in its log.

use serde::Serialize;
use serde_json::{Value, json};

use crate::battle::{Event, FighterState, HeldCopy};
use crate::character::Character;
use crate::interpret::Seat;
use crate::lang::Lang;
use crate::report::battle::Story;
use crate::report::formula::stats_line;
use crate::report::output::Lazy;
use crate::report::output::json::{compact, seat};

/// As JSON that is safe inside a script element. templates/replay.js has its shape.
pub(crate) struct Replay(pub(crate) String);

#[derive(Serialize)]
struct ReplayJson<'a> {
    is_japanese: bool,
    fighters: [Value; 2],
    winner: Option<usize>,
    verdict: String,
    steps: Lazy<'a, Value>,
}

fn fighter(story: &Story<'_>, seat: Seat, state: &FighterState) -> Value {
    let copy = |held: HeldCopy| json!([story.copy(seat, held.place, held.technique), held.is_used]);
    json!({
        "life": state.life,
        "max": state.max_life,
        "ap": state.ap,
        "badges": story.badges(seat, state),
        "list": state.list().map(copy).collect::<Value>(),
    })
}

/// A step for each state in the log, and one for the end, each with the lines that led to it.
fn steps<'a>(story: &'a Story<'a>, with_reasons: bool) -> impl Iterator<Item = Value> + 'a {
    let lines = story.clone().lines(with_reasons);
    let mut lines = lines.filter(|line| !line.is_state && !line.text.is_empty()).peekable();
    let states = story.log.events.iter().enumerate().filter_map(|(index, (turn, event))| {
        if let Event::State(states) = event { Some((index, *turn, &**states)) } else { None }
    });
    states.chain([(usize::MAX, story.log.turn, &story.log.end)]).map(
        move |(index, turn, states)| {
            let told = std::iter::from_fn(|| lines.next_if(|line| line.event < index));
            let told: Value = told.map(|line| line.text.trim_start().to_owned()).collect();
            let fighters = Seat::BOTH.map(|seat| fighter(story, seat, &states[seat]));
            json!({ "turn": turn, "lines": told, "fighters": fighters })
        },
    )
}

impl Replay {
    pub(super) const SCRIPT: &str = include_str!("templates/replay.js");
    pub(crate) fn new(story: &Story<'_>, fighters: [&Character; 2], with_reasons: bool) -> Replay {
        let about = |seat: Seat| {
            let Character { build, notes, .. } = fighters[seat];
            let stats = stats_line(&build.stats, story.rules, story.lang);
            json!({ "name": story.names[seat], "stats": stats, "notes": notes })
        };
        Replay(compact(&ReplayJson {
            is_japanese: story.lang == Lang::Ja,
            fighters: Seat::BOTH.map(about),
            winner: seat(story.log.winner),
            verdict: story.verdict(),
            steps: Lazy::new(|| steps(story, with_reasons)),
        }))
    }
}
