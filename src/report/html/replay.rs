//! A battle to step through: a step for each state in its log.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::battle::{Event, FighterState, HeldCopy};
use crate::character::Character;
use crate::interpret::Seat;
use crate::lang::Lang;
use crate::report::battle::Story;
use crate::report::formula::stats_line;
use crate::report::json::seat;
use crate::report::output::Lazy;
use crate::report::output::json::compact;
use crate::report::rules::guide::terms;

/// As JSON that is safe inside a script element. templates/replay.js has its shape.
pub(crate) struct Replay(pub(crate) String);

#[derive(Serialize)]
struct ReplayJson<'a> {
    is_japanese: bool,
    fighters: [Introduction<'a>; 2],
    winner: Option<usize>,
    verdict: String,
    /// Each name that can be tapped, and what it means.
    terms: Vec<(String, String)>,
    steps: Lazy<'a, ReplayStep<'a>>,
}

#[derive(Serialize)]
struct Introduction<'a> {
    name: &'a str,
    stats: String,
    notes: &'a str,
    summary: Vec<String>,
}

#[derive(Serialize)]
struct ReplayStep<'a> {
    turn: i32,
    lines: Vec<String>,
    fighters: [Card<'a>; 2],
}

#[derive(Serialize)]
struct Card<'a> {
    life: i32,
    max: i32,
    ap: i32,
    badges: Vec<String>,
    /// Each copy's name, whether it is used, and its technique's name.
    list: Vec<(String, bool, &'a str)>,
}

fn card<'a>(story: &Story<'a>, seat: Seat, state: &FighterState) -> Card<'a> {
    let copy = |held: HeldCopy| {
        let label = story.rules.techniques[held.technique].about.label(story.lang);
        (story.copy(seat, held.place, held.technique), held.is_used, label)
    };
    Card {
        life: state.life,
        max: state.max_life,
        ap: state.ap,
        badges: story.badges(seat, state),
        list: state.list().map(copy).collect(),
    }
}

/// A step for each state in the log, and one for the end, each with the lines that led to it.
fn steps<'a>(
    story: &'a Story<'a>,
    with_reasons: bool,
) -> impl Iterator<Item = ReplayStep<'a>> + 'a {
    let lines = story.clone().lines(with_reasons);
    let mut lines = lines.filter(|line| !line.is_state && !line.text.is_empty()).peekable();
    let states = story.log.events.iter().enumerate().filter_map(|(index, (turn, event))| {
        if let Event::State(states) = event { Some((index, *turn, &**states)) } else { None }
    });
    states.chain([(usize::MAX, story.log.turn, &story.log.end)]).map(
        move |(index, turn, states)| {
            let told = std::iter::from_fn(|| lines.next_if(|line| line.event < index));
            let lines = told.map(|line| line.text.trim_start().to_owned()).collect();
            let fighters = Seat::BOTH.map(|seat| card(story, seat, &states[seat]));
            ReplayStep { turn, lines, fighters }
        },
    )
}

impl Replay {
    pub(super) const SCRIPT: &str = include_str!("templates/replay.js");
    pub(crate) fn new(story: &Story<'_>, fighters: [&Character; 2], with_reasons: bool) -> Replay {
        let about = |seat: Seat| {
            let Character { build, notes, .. } = fighters[seat];
            let stats = stats_line(&build.stats, story.rules, story.lang);
            Introduction { name: &story.names[seat], stats, notes, summary: story.summary(seat) }
        };
        let techniques =
            BTreeSet::from_iter(fighters.iter().flat_map(|each| each.build.list.iter().copied()));
        let states = story.log.events.iter().flat_map(|(_, event)| match event {
            Event::State(states) => &states[..],
            _ => &[],
        });
        let statuses = BTreeSet::from_iter(
            states.flat_map(|state| &state.statuses).map(|&(status, _)| status),
        );
        Replay(compact(&ReplayJson {
            is_japanese: story.lang == Lang::Ja,
            fighters: Seat::BOTH.map(about),
            winner: seat(story.log.winner),
            verdict: story.verdict(),
            terms: terms(story.rules, techniques.into_iter(), statuses.into_iter(), story.lang),
            steps: Lazy::new(|| steps(story, with_reasons)),
        }))
    }
}
