//! A document's main table, for a spreadsheet.

use super::{Document, Part};
use crate::lang::join;
use crate::source::{fold_char, printable};

/// A leading apostrophe makes a spreadsheet take what follows as text.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(|c| "=+-@".contains(fold_char(c))) {
        format!("'{text}")
    } else {
        text
    }
}

impl Document {
    /// `None` if the document has no table.
    pub(crate) fn to_csv(&self) -> Option<String> {
        let Part::Table(table) = &self.parts[self.main_table?] else { return None };
        let rules = [
            join(self.rules.iter().map(|(name, _)| name), " → "),
            join(self.rules.iter().map(|(_, fingerprint)| fingerprint), " → "),
        ];
        let mut writer = csv::Writer::from_writer(Vec::new());
        let headers = table
            .headers
            .iter()
            .map(String::as_str)
            .chain(self.lang.pick(["rules", "fingerprint"], ["ルール", "指紋"]));
        writer.write_record(headers.map(inert)).ok()?;
        for row in &table.rows {
            let cells = row.iter().map(|cell| {
                if cell.is_figure { cell.text.replace(',', "") } else { inert(&cell.text) }
            });
            writer.write_record(cells.chain(rules.iter().map(|text| inert(text)))).ok()?;
        }
        String::from_utf8(writer.into_inner().ok()?).ok()
    }
}
