//! A report as headings, paragraphs, tables and charts, before it takes any one format.
//!
//! Everything in a document is plain text. Each format escapes it in its own way, so that no
//! report can forget to.

mod csv;
pub(crate) mod json;
mod markdown;
mod text;

use super::html::Chart;
use crate::compile::Compiled;
use crate::lang::{Lang, join, say};

pub(crate) use text::padded;

pub(crate) struct Document {
    pub(crate) lang: Lang,
    pub(crate) title: String,
    /// The name and fingerprint of each set of rules behind it.
    rules: Vec<(String, String)>,
    pub(crate) parts: Vec<Part>,
    /// The part that CSV gives: the first table, unless another is chosen.
    main_table: Option<usize>,
}

pub(crate) enum Part {
    Heading(String),
    Paragraph(String),
    Bullets(Vec<String>),
    /// Lines whose spacing matters.
    Verbatim(Vec<String>),
    Table(Table),
    /// Shown only in HTML, beside a table that says the same.
    Chart(Chart),
}

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
    /// Whether its cells are sentences, which plain text shows a record at a time.
    pub(crate) is_wordy: bool,
}

pub(crate) struct Cell {
    pub(crate) text: String,
    /// Made by the program and not by a user, and aligned to the right.
    pub(crate) is_figure: bool,
}

pub(crate) fn words(text: impl Into<String>) -> Cell {
    Cell { text: text.into(), is_figure: false }
}

pub(crate) fn figure(value: impl ToString) -> Cell {
    Cell { text: value.to_string(), is_figure: true }
}

pub(crate) fn percent(share: f64) -> String {
    match share * 100.0 {
        tiny if tiny > 0.0 && tiny < 0.05 => "<0.1%".to_owned(),
        share => format!("{:.1}%", share.abs()),
    }
}

/// With commas between the thousands.
pub(crate) fn grouped(count: u128) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

impl Table {
    /// `headers` are in English and in Japanese.
    pub(crate) fn new(
        lang: Lang,
        headers: &[(&str, &str)],
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Table {
        let headers = headers.iter().map(|&(en, ja)| lang.pick(en, ja).to_owned()).collect();
        Table { headers, rows: rows.into_iter().collect(), is_wordy: false }
    }

    /// Each header, and whether its column holds figures.
    pub(crate) fn columns(&self) -> impl Iterator<Item = (&str, bool)> {
        let is_numeric = |column: usize| self.rows.first().is_some_and(|row| row[column].is_figure);
        self.headers
            .iter()
            .enumerate()
            .map(move |(column, header)| (header.as_str(), is_numeric(column)))
    }
}

impl Document {
    pub(crate) fn new(title: impl Into<String>, rules: &[&Compiled], lang: Lang) -> Document {
        let rules =
            rules.iter().map(|rules| (rules.recipe.name(), rules.fingerprint.clone())).collect();
        Document { lang, title: title.into(), rules, parts: Vec::new(), main_table: None }
    }

    pub(crate) fn provenance(&self) -> String {
        let lang = self.lang;
        let each = self.rules.iter().map(|(name, fingerprint)| {
            say!(lang, "{name} (fingerprint {fingerprint})", "{name}（指紋 {fingerprint}）")
        });
        format!("{}{}", lang.pick("Rules: ", "ルール："), join(each, " → "))
    }

    pub(crate) fn heading(&mut self, en: &str, ja: &str) {
        self.parts.push(Part::Heading(self.lang.pick(en, ja).to_owned()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Paragraph(text.into()));
    }

    pub(crate) fn bullets(&mut self, items: impl IntoIterator<Item = String>) {
        self.parts.push(Part::Bullets(items.into_iter().collect()));
    }

    pub(crate) fn verbatim(&mut self, lines: Vec<String>) {
        self.parts.push(Part::Verbatim(lines));
    }

    pub(crate) fn chart(&mut self, chart: Chart) {
        self.parts.push(Part::Chart(chart));
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.main_table.get_or_insert(self.parts.len());
        self.parts.push(Part::Table(table));
    }

    pub(crate) fn main_table(&mut self, table: Table) {
        self.main_table = None;
        self.table(table);
    }
}
