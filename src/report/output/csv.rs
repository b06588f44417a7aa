//! A document's main table, for a spreadsheet.

use std::io::{self, Write};

use super::document::{Document, Part};
use crate::lang::join;
use crate::source::{as_text_cell, printable};

fn inert(text: &str) -> String {
    as_text_cell(printable(text))
}

impl Document<'_> {
    pub(crate) fn has_table(&self) -> bool {
        self.main_table.is_some()
    }

    pub(crate) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some(Part::Table(table) | Part::News(_, table) | Part::Patch(_, table)) =
            self.main_table.map(|part| &self.parts[part])
        else {
            return Ok(());
        };
        let mut headers: Vec<String> = table.headers.iter().map(|header| inert(header)).collect();
        let mut stamp = Vec::new();
        if !self.rules.is_empty() {
            headers.extend(
                self.lang
                    .pick(["rules", "fingerprint"], ["ルール", "識別コード"])
                    .map(str::to_owned),
            );
            stamp.push(inert(&join(self.rules.iter().map(|(name, _)| name), " → ")));
            stamp.push(join(self.rules.iter().map(|(_, fingerprint)| fingerprint), " → "));
        }
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(headers).map_err(as_io)?;
        for row in table.rows.iter() {
            for cell in row {
                let text =
                    if cell.is_figure() { cell.text.replace(',', "") } else { inert(&cell.text) };
                writer.write_field(text).map_err(as_io)?;
            }
            writer.write_record(&stamp).map_err(as_io)?;
        }
        writer.flush()
    }
}

/// Keeps the kind, so that a closed pipe is still known for one.
fn as_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => error.into(),
    }
}
