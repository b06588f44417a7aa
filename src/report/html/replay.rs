//! A battle to step through: a step for each state in its log.

use serde_json::{Value, json};

use crate::battle::{Event, FighterState};
use crate::character::Character;
use crate::interpret::Seat;
use crate::report::battle::Story;
use crate::report::output::{Lazy, json::compact};

pub(crate) struct Replay {
    /// Each fighter's name, build and notes.
    pub(super) fighters: [[String; 3]; 2],
    /// The steps, as JSON that is safe inside a script element.
    pub(super) steps: String,
}

fn fighter(story: &Story<'_>, seat: Seat, state: &FighterState) -> Value {
    let copy = |(technique, used)| json!([story.technique(technique), used]);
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
    pub(crate) fn new(story: &Story<'_>, fighters: [&Character; 2], with_reasons: bool) -> Replay {
        let about = |seat: Seat| {
            [
                story.names[seat].clone(),
                fighters[seat].build.spell(story.rules),
                fighters[seat].notes.clone(),
            ]
        };
        Replay {
            fighters: Seat::BOTH.map(about),
            steps: compact(&Lazy::new(|| steps(story, with_reasons))),
        }
    }
}
