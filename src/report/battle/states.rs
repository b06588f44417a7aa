//! The state lines of a log.

use super::story::Story;
use crate::battle::{Event, FighterState};
use crate::interpret::Seat;
use crate::ir::Field;
use crate::lang::join;
use crate::report::formula::{field_name, status_name};
use crate::report::output::padded;
use crate::source::width;

impl Story<'_> {
    /// 待機, each status held, and each stat that is no longer what it began as.
    pub(crate) fn badges(&self, seat: Seat, state: &FighterState) -> Vec<String> {
        let lang = self.lang;
        let gap = self.lang.pick(" ", "");
        let opening = self.log.events.iter().find_map(|(_, event)| {
            if let Event::State(states) = event { Some(&states[seat].stats) } else { None }
        });
        let changed = state
            .stats
            .iter()
            .enumerate()
            .filter(|&(stat, value)| opening.is_some_and(|opening| opening[stat] != *value));
        let stats = changed.map(|(stat, value)| {
            format!("{}{gap}{value}", field_name(Field::Stat(stat), self.rules, lang))
        });
        let statuses =
            state.statuses.iter().filter(|(status, _)| !self.hides(Field::Stacks(*status))).map(
                |&(status, stacks)| format!("{}{stacks}", status_name(status, self.rules, lang)),
            );
        let waiting = state.waiting.then(|| lang.pick("[waiting]", "＜待機＞").to_owned());
        waiting.into_iter().chain(statuses).chain(stats).collect()
    }

    /// Japanese brackets need no space between them, as in the rulebook.
    fn badge_line(&self, seat: Seat, state: &FighterState) -> String {
        join(self.badges(seat, state), " ").replace(" ＜", "＜")
    }

    pub(super) fn state_lines(&self, states: &[FighterState; 2]) -> [String; 2] {
        let lang = self.lang;
        let gap = self.lang.pick(" ", "");
        let cells = Seat::BOTH.map(|seat| {
            let state = &states[seat];
            let figure =
                |field, value: i32| format!("{}{gap}{value}", field_name(field, self.rules, lang));
            let copies = state.list().map(|held| {
                let mark = if held.is_used { lang.pick(" (used)", "(使用済)") } else { "" };
                self.copy(seat, held.place, held.technique) + mark
            });
            [
                self.names[seat].clone(),
                figure(Field::Life, state.life),
                figure(Field::Ap, state.ap),
                self.badge_line(seat, state),
                lang.list(copies),
            ]
        });
        let widths: Vec<usize> =
            (0..5).map(|column| width(&cells[0][column]).max(width(&cells[1][column]))).collect();
        cells.map(|row| {
            let mut padded = row
                .iter()
                .zip(&widths)
                .filter(|(_, columns)| **columns > 0)
                .map(|(text, &columns)| padded(text, columns));
            let name = padded.next().unwrap_or_default();
            format!("{name}{}{}", lang.pick(": ", "："), join(padded, "  ")).trim_end().to_owned()
        })
    }
}
