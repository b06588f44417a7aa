//! One sheet's cells, and the tab-separated text that they make.

use std::collections::BTreeMap;

use calamine::{Data, Dimensions, SheetVisible};

use super::{Doubt, Refusal, Worksheet};
use crate::source::span::{SEPARATORS, Source};

/// What keeping a cell counts for against the limit, besides its text.
const CELL_BYTES: usize = 16;
/// A spreadsheet shows 15 digits, and what is past them is the dust of its arithmetic.
const SHOWN_DIGITS: usize = 15;

pub(super) struct Grid {
    pub(super) name: String,
    is_hidden: bool,
    /// By row and column, from 0.
    cells: BTreeMap<(u32, u32), String>,
    pub(super) doubts: Vec<Doubt>,
}

fn spend(room: &mut u64, bytes: usize) -> Result<(), Refusal> {
    *room = room.checked_sub(bytes as u64).ok_or(Refusal::TooLarge)?;
    Ok(())
}

fn as_text(value: &Data) -> String {
    match value {
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        Data::Float(number) => {
            format!("{number:.*e}", SHOWN_DIGITS - 1).parse().unwrap_or(*number).to_string()
        }
        other => {
            other.to_string().replace("\r\n", "\n").replace(SEPARATORS, "\n").replace('\r', "\n")
        }
    }
}

impl Grid {
    pub(super) fn new(sheet: &calamine::Sheet) -> Grid {
        Grid {
            name: sheet.name.clone(),
            is_hidden: sheet.visible != SheetVisible::Visible,
            cells: BTreeMap::new(),
            doubts: Vec::new(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub(super) fn has_row(&self, row: u32) -> bool {
        self.cells.range((row, 0)..=(row, u32::MAX)).next().is_some()
    }

    pub(super) fn put(
        &mut self,
        place: (u32, u32),
        value: &Data,
        room: &mut u64,
    ) -> Result<(), Refusal> {
        let cell = as_text(value);
        if !cell.is_empty() {
            spend(room, cell.len() + CELL_BYTES)?;
            self.cells.insert(place, cell);
        }
        Ok(())
    }

    /// Each row of a merged cell has its value. Across a row it stays one cell, as a heading's does.
    pub(super) fn fill(&mut self, merged: &[Dimensions], room: &mut u64) -> Result<(), Refusal> {
        let last_row = self.cells.last_key_value().map_or(0, |((row, _), _)| *row);
        for &Dimensions { start, end } in merged {
            let Some(value) = self.cells.get(&start).cloned().map(Data::String) else { continue };
            for row in (start.0..=end.0.min(last_row)).skip(1) {
                self.put((row, start.1), &value, room)?;
            }
        }
        Ok(())
    }

    pub(super) fn into_worksheet(self, name: String, room: &mut u64) -> Result<Worksheet, Refusal> {
        let mut text = String::new();
        // For each line, its row from 1.
        let mut rows = vec![1];
        let mut last = (0, 0);
        for ((row, column), cell) in self.cells {
            let new_rows = (row - last.0) as usize;
            let tabs = (column - if new_rows > 0 { 0 } else { last.1 }) as usize;
            spend(room, new_rows + tabs)?;
            text.extend(std::iter::repeat_n('\n', new_rows).chain(std::iter::repeat_n('\t', tabs)));
            rows.extend(last.0 as usize + 2..=row as usize + 1);
            rows.extend(cell.matches('\n').map(|_| row as usize + 1));
            last = (row, column);
            match cell.contains(['\t', '\n', '"']) {
                true => text += &format!("\"{}\"", cell.replace('"', "\"\"")),
                false => text += &cell,
            }
        }
        Ok(Worksheet {
            source: Source::of_rows(name, &text, rows),
            is_hidden: self.is_hidden,
            doubts: self.doubts,
        })
    }
}
