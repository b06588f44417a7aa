//! A document for a forum or a wiki.

use std::io::{self, Write};

use super::document::{Document, Part};
use super::lazy::Lazy;
use super::table::Table;
use crate::source::printable;

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '!' | '$' | '@' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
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

fn table(table: &Table<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut line = |cells: Vec<String>| writeln!(out, "| {} |", cells.join(" | "));
    line(table.headers.iter().map(|header| escaped(header)).collect())?;
    let rule = |(_, class)| if class == "figure" { "--:" } else { "---" }.to_owned();
    line(table.classed_headers().into_iter().map(rule).collect())?;
    table.rows.iter().try_for_each(|row| line(row.iter().map(|cell| escaped(&cell.text)).collect()))
}

fn fenced(lines: &Lazy<'_, String>, out: &mut dyn Write) -> io::Result<()> {
    let longest_run = |line: String| line.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(lines.iter().filter_map(longest_run).fold(2, usize::max) + 1);
    writeln!(out, "{fence}text")?;
    lines.iter().try_for_each(|line| writeln!(out, "{}", printable(&line)))?;
    writeln!(out, "{fence}")
}

impl Document<'_> {
    pub(crate) fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_markdown_title(out)?;
        (0..self.parts.len()).try_for_each(|index| self.write_markdown_part(index, out))
    }

    pub(super) fn write_markdown_title(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.title.is_empty() {
            true => Ok(()),
            false => writeln!(out, "# {}\n\n{}", escaped(&self.title), escaped(&self.provenance())),
        }
    }

    pub(super) fn write_markdown_part(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let bullet = |item: &str, out: &mut dyn Write| writeln!(out, "- {}", escaped_block(item));
        let part = &self.parts[index];
        if !matches!(part, Part::Chart(_) | Part::News(..)) {
            writeln!(out)?;
        }
        match part {
            Part::Heading(text) => writeln!(out, "## {}", escaped(text)),
            Part::Paragraph(text) | Part::Advice(text) => writeln!(out, "{}", escaped_block(text)),
            Part::Bullets(items) => items.iter().try_for_each(|item| bullet(&item, out)),
            Part::News(lines, _) => {
                lines.iter().filter(|line| !line.is_empty()).try_for_each(|line| bullet(line, out))
            }
            Part::Verbatim(lines) => fenced(lines, out),
            Part::Patch(lines, _) => fenced(&lines.clone().into(), out),
            Part::Table(rows) => table(rows, out),
            Part::Chart(_) => Ok(()),
        }
    }
}
