//! A document for a forum or a wiki.

use super::{Document, Part, Table};
use crate::lang::join;
use crate::source::printable;

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '!' | '$' | '@' => format!("\\{c}"),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

/// At the start of a block, a dash or a number would begin a list.
fn escaped_block(text: &str) -> String {
    let text = escaped(text.trim_start());
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let starts_list = if digits.is_empty() {
        rest.starts_with(['-', '+', '='])
    } else {
        rest.starts_with(". ") || rest.starts_with(") ")
    };
    if starts_list { format!("{digits}\\{rest}") } else { text }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let header = line(table.headers.iter().map(|header| escaped(header)).collect());
    let rule = line(
        table
            .columns()
            .map(|(_, is_numeric)| if is_numeric { "--:" } else { "---" }.to_owned())
            .collect(),
    );
    let rows =
        table.rows.iter().map(|row| line(row.iter().map(|cell| escaped(&cell.text)).collect()));
    join([header, rule].into_iter().chain(rows), "\n")
}

impl Document {
    pub(crate) fn to_markdown(&self) -> String {
        let parts = self.parts.iter().filter_map(|part| match part {
            Part::Heading(text) => Some(format!("## {}", escaped(text))),
            Part::Paragraph(text) => Some(escaped_block(text)),
            Part::Bullets(items) => {
                Some(join(items.iter().map(|item| format!("- {}", escaped_block(item))), "\n"))
            }
            Part::Verbatim(lines) => {
                let text = join(lines.iter().map(|line| printable(line)), "\n");
                let fence = "`"
                    .repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
                Some(format!("{fence}text\n{text}\n{fence}"))
            }
            Part::Table(rows) => Some(table(rows)),
            Part::Chart(_) => None,
        });
        join(
            [format!("# {}", escaped(&self.title)), escaped(&self.provenance())]
                .into_iter()
                .chain(parts),
            "\n\n",
        ) + "\n"
    }
}
