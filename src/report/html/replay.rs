//! A battle to step through: a step for each state in its log.

use serde_json::{Value, json};

use crate::battle::{Event, FighterState};
use crate::character::Character;
use crate::interpret::Seat;
use crate::report::battle::Story;
use crate::report::output::json::to_string;

pub(crate) struct Replay {
    /// Each fighter's name, build and notes.
    pub(super) fighters: [[String; 3]; 2],
    /// The steps, as JSON that is safe inside a script element.
    pub(super) steps: String,
}

impl Replay {
    pub(crate) fn new(story: &Story<'_>, fighters: [&Character; 2], with_reasons: bool) -> Replay {
        let fighter = |seat: Seat, state: &FighterState| {
            let list: Vec<Value> = state
                .list
                .iter()
                .map(|&(technique, used)| {
                    json!([story.rules.techniques[technique].about.label(story.lang), used])
                })
                .collect();
            json!({
                "life": state.life,
                "max": state.max_life,
                "ap": state.ap,
                "badges": story.badges(seat, state),
                "list": list,
            })
        };
        let mut lines = story
            .lines(with_reasons)
            .into_iter()
            .filter(|line| !line.is_state && !line.text.is_empty())
            .peekable();
        let states = story.log.events.iter().enumerate().filter_map(|(index, (turn, event))| {
            if let Event::State(states) = event { Some((index, *turn, states)) } else { None }
        });
        let step = |(index, turn, states): (usize, i32, &[FighterState; 2])| {
            let told: Vec<String> = std::iter::from_fn(|| lines.next_if(|line| line.event < index))
                .map(|line| line.text.trim_start().to_owned())
                .collect();
            json!({
                "turn": turn,
                "lines": told,
                "fighters": Seat::BOTH.map(|seat| fighter(seat, &states[seat])),
            })
        };
        let steps: Vec<Value> =
            states.chain([(usize::MAX, story.log.turn, &story.log.end)]).map(step).collect();
        let about = |seat: Seat| {
            [
                story.names[seat].clone(),
                fighters[seat].build.spell(story.rules),
                fighters[seat].notes.clone(),
            ]
        };
        Replay { fighters: Seat::BOTH.map(about), steps: to_string(&steps) }
    }
}
