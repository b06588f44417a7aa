//! The sheets of an `.xlsx` or `.ods` workbook, each as tab-separated text.

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Arc;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::span::{SEPARATORS, Source};
use crate::limits;

pub(crate) enum Refusal {
    Unreadable,
    TooLarge,
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(_: E) -> Refusal {
        Refusal::Unreadable
    }
}

pub(crate) struct Worksheet {
    pub(crate) source: Arc<Source>,
    pub(crate) is_hidden: bool,
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Those with anything in them. Neither the unpacked file nor its text may pass `limit` bytes.
pub(crate) fn worksheets(file: &str, bytes: &[u8], limit: u64) -> Result<Vec<Worksheet>, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut room = limit;
    // An archive may misstate its sizes, so they are counted.
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index)?.take(room + 1), &mut io::sink())?;
        room = room.checked_sub(size).ok_or(Refusal::TooLarge)?;
    }
    let mut grids = match archive.by_name("content.xml") {
        Ok(content) => {
            check_ods_extent(content, limit)?;
            ods(bytes, limit)?
        }
        Err(_) => xlsx(bytes, limit)?,
    };
    grids.retain(|grid| !grid.text.is_empty());
    let is_only_one = grids.len() == 1;
    let worksheet = |Grid { name, is_hidden, text, rows, .. }| {
        let name = if is_only_one { file.to_owned() } else { format!("{file}[{name}]") };
        Worksheet { source: Source::of_rows(name, &text, rows), is_hidden }
    };
    Ok(grids.into_iter().map(worksheet).collect())
}

fn xlsx(bytes: &[u8], mut room: u64) -> Result<Vec<Grid>, Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut grids = Vec::new();
    for sheet in
        book.sheets_metadata().to_vec().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet)
    {
        let mut grid = Grid::new(sheet);
        // A cell at a time, since one stray cell far away would make a whole range vast.
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell()? {
            let (row, column) = cell.get_position();
            grid.put(row as usize, column as usize, &cell.get_value().clone().into(), &mut room)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

fn ods(bytes: &[u8], mut room: u64) -> Result<Vec<Grid>, Refusal> {
    let mut book = Ods::new(Cursor::new(bytes))?;
    let mut grids = Vec::new();
    for sheet in &book.sheets_metadata().to_vec() {
        let mut grid = Grid::new(sheet);
        let range = book.worksheet_range(&sheet.name)?;
        let top = range.start().map_or(0, |(row, _)| row as usize);
        for (row, column, value) in range.used_cells() {
            grid.put(top + row, column, value, &mut room)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

/// In `.ods` a row or a cell may say that it repeats, and calamine makes every repeat at once.
fn check_ods_extent(content: impl Read, limit: u64) -> Result<(), Refusal> {
    let repeats = |element: &BytesStart<'_>, name: &str| -> Result<u64, Refusal> {
        Ok(element
            .try_get_attribute(name)?
            .map_or(Ok(1), |count| count.value.parse::<u32>())?
            .into())
    };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    let (mut row, mut row_repeats, mut column, mut copies) = (0, 1, 0, 1);
    let (mut width, mut earlier_cells, mut cells, mut bytes) = (0u64, 0, 0u64, 0u64);
    while cells <= limits::WORKBOOK_CELLS && bytes <= limit {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => {
                bytes = bytes.saturating_add((text.len() as u64).saturating_mul(copies))
            }
            Event::Start(element) => match element.name().0 {
                "table:table" => (row, width, earlier_cells) = (0, 0, cells),
                "table:table-row" => {
                    row_repeats = repeats(&element, "table:number-rows-repeated")?;
                    row += row_repeats;
                    column = 0;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let column_repeats = repeats(&element, "table:number-columns-repeated")?;
                    column += column_repeats;
                    let is_filled = element.attributes().flatten().any(|attribute| {
                        attribute.key.0.starts_with("office:") || attribute.key.0 == "table:formula"
                    });
                    copies = if is_filled { row_repeats * column_repeats } else { 0 };
                    if is_filled {
                        width = width.max(column);
                        cells = width.saturating_mul(row).saturating_add(earlier_cells);
                        bytes = bytes.saturating_add(
                            (element.len() as u64).saturating_mul(copies - 1.min(copies)),
                        );
                    }
                }
                "text:s" => {
                    bytes =
                        bytes.saturating_add(repeats(&element, "text:c")?.saturating_mul(copies))
                }
                _ => {}
            },
            _ => {}
        }
    }
    Err(Refusal::TooLarge)
}

/// One sheet's text, as its cells are put in from left to right and from top to bottom.
struct Grid {
    name: String,
    is_hidden: bool,
    text: String,
    /// For each line, from 1.
    rows: Vec<usize>,
    column: usize,
}

impl Grid {
    fn new(sheet: &calamine::Sheet) -> Grid {
        let is_hidden = sheet.visible != SheetVisible::Visible;
        Grid { name: sheet.name.clone(), is_hidden, text: String::new(), rows: vec![1], column: 0 }
    }

    fn put(
        &mut self,
        row: usize,
        column: usize,
        value: &Data,
        room: &mut u64,
    ) -> Result<(), Refusal> {
        let cell = match value {
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
            }
            other => other
                .to_string()
                .replace("\r\n", "\n")
                .replace(SEPARATORS, "\n")
                .replace('\r', "\n"),
        };
        if cell.is_empty() {
            return Ok(());
        }
        let last_row = self.rows.last().copied().unwrap_or(1);
        let new_rows = (row + 1).checked_sub(last_row).ok_or(Refusal::Unreadable)?;
        let start = if new_rows > 0 { 0 } else { self.column };
        let tabs = column.checked_sub(start).ok_or(Refusal::Unreadable)?;
        *room = room.checked_sub((new_rows + tabs + cell.len()) as u64).ok_or(Refusal::TooLarge)?;
        self.text
            .extend(std::iter::repeat_n('\n', new_rows).chain(std::iter::repeat_n('\t', tabs)));
        self.rows.extend(last_row + 1..=row + 1);
        self.rows.extend(cell.matches('\n').map(|_| row + 1));
        self.column = column;
        match cell.contains(['\t', '\n', '"']) {
            true => self.text += &format!("\"{}\"", cell.replace('"', "\"\"")),
            false => self.text += &cell,
        }
        Ok(())
    }
}
