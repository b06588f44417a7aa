//! Delimited text as rows of cells, each a place in the text.

use crate::source::{Span, looks_like_a_formula};

/// How a cell holds the characters that would otherwise end it.
#[derive(Clone, Copy)]
pub(super) enum Escapes {
    None,
    Csv,
    Markdown,
}

impl Escapes {
    pub(super) fn for_delimiter(delimiter: char) -> Escapes {
        if delimiter == '|' { Escapes::Markdown } else { Escapes::Csv }
    }

    pub(super) fn undone(self, text: &str) -> String {
        match self {
            Escapes::None => text.to_owned(),
            // An apostrophe keeps a spreadsheet from taking what follows for a formula.
            Escapes::Csv => {
                let is_formula = |rest: &&str| looks_like_a_formula(rest.trim_start_matches('\''));
                text.strip_prefix('\'').filter(is_formula).unwrap_or(text).replace("\"\"", "\"")
            }
            Escapes::Markdown => text.replace("\\|", "|").replace("\"\"", "\""),
        }
    }
}

pub(super) struct Row {
    pub(super) span: Span,
    pub(super) cells: Vec<Span>,
}

/// The csv crate finds where rows end; it does not say where a cell is, so [`cells`] does.
pub(super) struct Rows {
    text: Span,
    delimiter: char,
    reader: csv::Reader<std::io::Cursor<String>>,
    record: csv::ByteRecord,
    start: usize,
}

impl Rows {
    pub(super) fn new(text: &Span, delimiter: char) -> Rows {
        let narrow = if delimiter.is_ascii() { delimiter } else { ',' };
        let same_length = format!("{narrow:>width$}", width = delimiter.len_utf8());
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(narrow as u8)
            .from_reader(std::io::Cursor::new(text.text().replace(delimiter, &same_length)));
        Rows { text: text.clone(), delimiter, reader, record: csv::ByteRecord::new(), start: 0 }
    }

    /// Gives only the first line of the last row, with its open quote as plain text, and goes
    /// on from the line after.
    pub(super) fn first_line_of(&mut self, row: &Row) -> Row {
        let span = row.span.lines().next().unwrap_or_else(|| row.span.clone());
        self.start = span.range().end - self.text.range().start;
        let mut position = csv::Position::new();
        position.set_byte(self.start as u64);
        // Seeking in memory cannot fail.
        let _ = self.reader.seek(position);
        Row { cells: cells(&span, self.delimiter), span }
    }
}

impl Iterator for Rows {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        self.reader.read_byte_record(&mut self.record).ok().filter(|&is_read| is_read)?;
        let end = self.reader.position().byte() as usize;
        let record = self.text.part(std::mem::replace(&mut self.start, end)..end);
        let blank_lines = record.text().len() - record.text().trim_start_matches('\n').len();
        let span =
            record.part(blank_lines..record.text().trim_end_matches('\n').len().max(blank_lines));
        Some(Row { cells: cells(&span, self.delimiter), span })
    }
}

/// Where the quoted cell that starts `text` ends, if its closing quote ends the cell.
fn quoted_length(text: &str, delimiter: char) -> Option<usize> {
    let mut rest =
        text.trim_start_matches(|c: char| c != delimiter && c.is_whitespace()).strip_prefix('"')?;
    loop {
        rest = rest.split_once('"')?.1;
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => break,
        }
    }
    let after = rest.trim_start_matches(|c: char| c != delimiter && c.is_whitespace());
    (after.is_empty() || after.starts_with(delimiter)).then_some(text.len() - after.len())
}

pub(super) fn cells(row: &Span, delimiter: char) -> Vec<Span> {
    let mut cells = Vec::new();
    let mut start = 0;
    while let Some(rest) = row.text().get(start..) {
        let quoted = quoted_length(rest, delimiter);
        let mut ends = rest.match_indices(delimiter).map(|(at, _)| at);
        let is_escaped = |at: usize| delimiter == '|' && rest[..at].ends_with('\\');
        let length = quoted.or_else(|| ends.find(|&at| !is_escaped(at))).unwrap_or(rest.len());
        let cell = row.part(start..start + length).trimmed();
        cells.push(if quoted.is_some() {
            cell.part(1..cell.text().len() - 1).trimmed()
        } else {
            cell
        });
        start += length + delimiter.len_utf8();
    }
    cells
}

/// The quote that carries a row past its first line.
pub(super) enum OpenQuote {
    /// It is closed as CSV closes one, and has text after it on its line.
    Sound(Span),
    /// It is closed as CSV closes one, but is a cell to itself, as a ditto mark is.
    Lone(Span),
    Unclosed(Span),
}

pub(super) fn open_quote(row: &Row) -> Option<OpenQuote> {
    let line_end = row.span.range().start + row.span.text().find('\n')?;
    let mut quote = None;
    for cell in row.cells.iter().filter(|cell| cell.range().start <= line_end + 1) {
        let start = cell.range().start - row.span.range().start;
        let before = row.span.text()[..start].trim_end();
        let is_closed = before.ends_with('"') && !cell.text().starts_with('"');
        if cell.text().starts_with('"') && !before.ends_with('"') {
            return Some(OpenQuote::Unclosed(cell.part(0..1)));
        } else if is_closed && cell.range().end > line_end {
            let span = row.span.part(before.len() - 1..before.len());
            let is_lone =
                cell.range().start >= line_end || !cell.text().starts_with(char::is_alphanumeric);
            quote = Some(if is_lone { OpenQuote::Lone(span) } else { OpenQuote::Sound(span) });
        }
    }
    quote
}
