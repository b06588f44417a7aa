//! The sheets of an `.xlsx`, `.xls` or `.ods` workbook, each as tab-separated text.

mod grid;
mod xml;

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use calamine::{
    Data, DataRef, Ods, OdsError, Range, Reader, SheetType, Xls, XlsError, Xlsx, XlsxError,
};
use zip::ZipArchive;

use self::grid::Grid;
use super::span::Source;

const ZIP: &[u8] = b"PK\x03\x04";
/// An `.xls` file, or any workbook that is locked with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
/// For one sheet.
const MOST_DOUBTS: usize = 100;

pub(crate) enum Refusal {
    Unreadable,
    TooLarge,
    Locked,
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(_: E) -> Refusal {
        Refusal::Unreadable
    }
}

pub(crate) struct Worksheet {
    pub(crate) source: Arc<Source>,
    pub(crate) is_hidden: bool,
    pub(crate) doubts: Vec<Doubt>,
}

/// What its text does not show of a row, which counts from 1.
pub(crate) enum Doubt {
    UnsavedFormula(usize),
    HiddenRow(usize),
}

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// Those with anything in them. Neither the unpacked file nor its text may pass `limit` bytes.
pub(crate) fn worksheets(file: &str, bytes: &[u8], limit: u64) -> Result<Vec<Worksheet>, Refusal> {
    let mut room = limit;
    let mut grids =
        if bytes.starts_with(ZIP) { zipped(bytes, &mut room)? } else { xls(bytes, &mut room)? };
    grids.retain(|grid| !grid.is_empty());
    let is_only_one = grids.len() == 1;
    let worksheet = |grid: Grid| {
        let name = if is_only_one { file.to_owned() } else { format!("{file}[{}]", grid.name) };
        grid.into_worksheet(name, &mut room)
    };
    grids.into_iter().map(worksheet).collect()
}

fn zipped(bytes: &[u8], room: &mut u64) -> Result<Vec<Grid>, Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut left = *room;
    // An archive may misstate its sizes, so they are counted.
    for index in 0..archive.len() {
        let size = io::copy(&mut archive.by_index(index)?.take(left + 1), &mut io::sink())?;
        left = left.checked_sub(size).ok_or(Refusal::TooLarge)?;
    }
    if archive.index_for_name("content.xml").is_none() {
        return xlsx(bytes, &mut archive, room);
    }
    xml::check_ods_extent(archive.by_name("content.xml")?, *room)?;
    let mut book = match Ods::new(Cursor::new(bytes)) {
        Err(OdsError::Password) => return Err(Refusal::Locked),
        opened => opened?,
    };
    let sheets = book.sheets_metadata().to_vec();
    sheets.iter().map(|sheet| of_range(sheet, &book.worksheet_range(&sheet.name)?, room)).collect()
}

fn xlsx(
    bytes: &[u8],
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    room: &mut u64,
) -> Result<Vec<Grid>, Refusal> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let mut grids = Vec::new();
    let sheets = book.sheets_metadata().to_vec();
    for (index, sheet) in
        sheets.iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet)
    {
        let mut grid = Grid::new(sheet);
        let merged = book.merge_cells_by_sheet_name(&sheet.name)?;
        // A cell at a time, since one stray cell far away would make a whole range vast.
        let mut cells = book.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell_with_formula()? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                grid.doubts.push(Doubt::UnsavedFormula(cell.pos.0 as usize + 1));
            }
            grid.put(cell.pos, &cell.value.into(), room)?;
        }
        grid.fill(&merged, room)?;
        let mut hidden = xml::hidden_rows(archive, index).unwrap_or_default();
        hidden.retain(|&row| grid.has_row((row as u32).saturating_sub(1)));
        grid.doubts.extend(hidden.into_iter().map(Doubt::HiddenRow));
        grid.doubts.truncate(MOST_DOUBTS);
        grids.push(grid);
    }
    Ok(grids)
}

fn xls(bytes: &[u8], room: &mut u64) -> Result<Vec<Grid>, Refusal> {
    if let Err(XlsxError::Password) = Xlsx::new(Cursor::new(bytes)) {
        return Err(Refusal::Locked);
    }
    let mut book = match Xls::new(Cursor::new(bytes)) {
        Err(XlsError::Password) => return Err(Refusal::Locked),
        opened => opened?,
    };
    let sheets = book.sheets_metadata().to_vec();
    let grid = |sheet: &calamine::Sheet| {
        let mut grid = of_range(sheet, &book.worksheet_range(&sheet.name)?, room)?;
        grid.fill(&book.merge_cells_by_sheet_name(&sheet.name)?, room)?;
        Ok(grid)
    };
    sheets.iter().map(grid).collect()
}

fn of_range(sheet: &calamine::Sheet, range: &Range<Data>, room: &mut u64) -> Result<Grid, Refusal> {
    let mut grid = Grid::new(sheet);
    let top = range.start().map_or(0, |(row, _)| row);
    for (row, column, value) in range.used_cells() {
        grid.put((top + row as u32, column as u32), value, room)?;
    }
    Ok(grid)
}
