//! A document for a terminal or a chat.

use std::io::{self, Write};

use super::document::{Document, Part};
use super::table::{Table, words};
use crate::lang::{Lang, join};
use crate::source::{printable, width};

/// One long name should not push every other row's figures off the screen.
const WIDEST_COLUMN: usize = 48;

type Printer<'a> = dyn FnMut(&str) -> io::Result<()> + 'a;

/// `text` and enough spaces to fill `columns`.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

impl Document<'_> {
    pub(crate) fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let [Part::Patch(lines, _)] = &self.parts[..] {
            return lines.iter().try_for_each(|line| {
                writeln!(out, "{}", join(line.split('\t').map(printable), "\t"))
            });
        }
        self.write_text_title(out)?;
        (0..self.parts.len()).try_for_each(|index| self.write_text_part(index, out))
    }

    pub(super) fn write_text_title(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.title.is_empty() {
            true => Ok(()),
            false => writeln!(
                out,
                "{}\n{}",
                printable(self.title.trim_end()),
                printable(&self.provenance())
            ),
        }
    }

    pub(super) fn write_text_part(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.lang;
        let mut print = |line: &str| writeln!(out, "{}", printable(line.trim_end()));
        let is_printed = |part: &&Part<'_>| !matches!(part, Part::Chart(_));
        let above = self.parts[..index].iter().rfind(is_printed);
        let follows_heading =
            above.map_or(self.title.is_empty(), |above| matches!(above, Part::Heading(_)));
        let part = &self.parts[index];
        if !follows_heading && is_printed(&part) {
            print("")?;
        }
        match part {
            Part::Heading(text) => print(&format!("{}{text}", lang.pick("== ", "■ "))),
            Part::Paragraph(text) | Part::Advice(text) => print(text),
            Part::Bullets(items) => {
                items.iter().try_for_each(|item| print(&format!("{}{item}", lang.pick("- ", "・"))))
            }
            Part::Verbatim(lines) => lines.iter().try_for_each(|line| print(&line)),
            Part::News(lines, _) => lines.iter().try_for_each(|line| print(line)),
            Part::Table(table) if table.is_wordy => records(table, lang, &mut print),
            Part::Table(table) => columns(table, &mut print),
            Part::Chart(_) | Part::Patch(..) => Ok(()),
        }
    }

    pub(crate) fn to_text(&self) -> String {
        written(|out| self.write_text(out))
    }
}

/// What a format writes, as a string.
pub(crate) fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail, and every format writes UTF-8.
    write(&mut bytes).ok().and_then(|()| String::from_utf8(bytes).ok()).unwrap_or_default()
}

fn columns(table: &Table<'_>, print: &mut Printer<'_>) -> io::Result<()> {
    let columns = table.classed_headers();
    let all =
        || std::iter::once(table.headers.iter().map(words).collect()).chain(table.rows.iter());
    let mut widths = vec![0; columns.len()];
    let mut count = 0;
    for row in all() {
        count += 1;
        for (widest, cell) in widths.iter_mut().zip(row) {
            *widest = width(&printable(&cell.text)).max(*widest);
        }
    }
    let most = if count > 101 { WIDEST_COLUMN } else { WIDEST_COLUMN * 3 };
    all().try_for_each(|row| {
        let cells = row.iter().zip(&widths).zip(&columns).map(|((cell, &widest), &(_, class))| {
            let text = printable(&cell.text);
            let space = " ".repeat(widest.min(most).saturating_sub(width(&text)));
            if class == "figure" { space + &text } else { text + &space }
        });
        print(&join(cells, "  "))
    })
}

fn records(table: &Table<'_>, lang: Lang, print: &mut Printer<'_>) -> io::Result<()> {
    for (index, row) in table.rows.iter().enumerate() {
        if index > 0 {
            print("")?;
        }
        print(&row[0].text)?;
        for (header, cell) in
            table.headers.iter().zip(&row).skip(1).filter(|(_, cell)| !cell.text.is_empty())
        {
            print(&format!("  {header}{}{}", lang.pick(": ", "："), cell.text))?;
        }
    }
    Ok(())
}
