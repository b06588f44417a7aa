//! A document for a terminal or a chat.

use super::{Document, Part, Table};
use crate::lang::{Lang, join};
use crate::source::{printable, width};

/// One long name should not push every other row's figures off the screen.
const WIDEST_COLUMN: usize = 48;

/// `text` and enough spaces to fill `columns`.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

impl Document {
    pub(crate) fn to_text(&self) -> String {
        let mut lines = vec![self.title.clone(), self.provenance()];
        let mut follows_heading = false;
        for part in self.parts.iter().filter(|part| !matches!(part, Part::Chart(_))) {
            lines.extend((!follows_heading).then(String::new));
            follows_heading = matches!(part, Part::Heading(_));
            match part {
                Part::Heading(text) => lines.push(format!("{}{text}", self.lang.pick("== ", "■ "))),
                Part::Paragraph(text) => lines.push(text.clone()),
                Part::Bullets(items) => lines.extend(
                    items.iter().map(|item| format!("{}{item}", self.lang.pick("- ", "・"))),
                ),
                Part::Verbatim(verbatim) => lines.extend(verbatim.iter().cloned()),
                Part::Table(table) if table.is_wordy => records(table, self.lang, &mut lines),
                Part::Table(table) => columns(table, &mut lines),
                Part::Chart(_) => {}
            }
        }
        lines.iter().flat_map(|line| [printable(line.trim_end()), "\n".to_owned()]).collect()
    }
}

fn columns(table: &Table, lines: &mut Vec<String>) {
    let header: Vec<String> = table.headers.iter().map(|header| printable(header)).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| printable(&cell.text)).collect());
    let all: Vec<Vec<String>> = std::iter::once(header).chain(rows).collect();
    let widest = |column: usize| all.iter().map(|row| width(&row[column])).max().unwrap_or(0);
    let most = if table.rows.len() > 100 { WIDEST_COLUMN } else { WIDEST_COLUMN * 3 };
    let widths: Vec<usize> =
        (0..table.headers.len()).map(|column| widest(column).min(most)).collect();
    for row in &all {
        let cells = row.iter().zip(&widths).zip(table.columns()).map(
            |((text, &columns), (_, is_numeric))| match is_numeric {
                true => format!("{}{text}", " ".repeat(columns.saturating_sub(width(text)))),
                false => padded(text, columns),
            },
        );
        lines.push(join(cells, "  "));
    }
}

fn records(table: &Table, lang: Lang, lines: &mut Vec<String>) {
    for (index, row) in table.rows.iter().enumerate() {
        lines.extend((index > 0).then(String::new));
        lines.extend(row.first().map(|name| name.text.clone()));
        let fields =
            table.headers.iter().zip(row).skip(1).filter(|(_, cell)| !cell.text.is_empty());
        lines.extend(
            fields
                .map(|(header, cell)| format!("  {header}{}{}", lang.pick(": ", "："), cell.text)),
        );
    }
}
