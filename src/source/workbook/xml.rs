//! What calamine does not tell, read from a workbook's own XML.

use std::io::{BufReader, Read, Seek};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Refusal;
use crate::limits;

/// In `.ods` a row or a cell may say that it repeats, and calamine makes every repeat at once.
pub(super) fn check_ods_extent(content: impl Read, limit: u64) -> Result<(), Refusal> {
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

/// The value of `wanted` in each element of a part whose `key` has a value that `fits`.
fn values<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    part: &str,
    (key, fits): (&str, &dyn Fn(&str) -> bool),
    wanted: &str,
) -> Result<Vec<String>, Refusal> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name(part)?));
    let (mut buffer, mut found) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(found),
            Event::Start(element) | Event::Empty(element) => {
                let value = |name: &str| {
                    let mut all = element.attributes().flatten();
                    all.find(|attribute| attribute.key.0.rsplit(':').next() == Some(name))
                        .map(|attribute| attribute.value.into_owned())
                };
                found.extend(value(key).filter(|value| fits(value)).and_then(|_| value(wanted)));
            }
            _ => {}
        }
    }
}

/// Of the sheet at that place in an `.xlsx` workbook, from 1.
pub(super) fn hidden_rows<R: Read + Seek>(
    archive: &mut ZipArchive<R>,
    sheet: usize,
) -> Option<Vec<usize>> {
    let ids = values(archive, "xl/workbook.xml", ("sheetId", &|_| true), "id").ok()?;
    let id = ids.get(sheet)?;
    let target =
        values(archive, "xl/_rels/workbook.xml.rels", ("Id", &|other| other == id), "Target")
            .ok()?
            .pop()?;
    let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
    let rows =
        values(archive, &part, ("hidden", &|value| value == "1" || value == "true"), "r").ok()?;
    Some(rows.iter().filter_map(|row| row.parse().ok()).collect())
}
