//! The parts of a report.

use super::chart::Chart;
use super::lazy::Lazy;
use super::table::Table;
use crate::compile::Compiled;
use crate::lang::{Lang, join, say};

pub(crate) struct Document<'a> {
    pub(crate) lang: Lang,
    /// Empty for a few lines of news, which go without a heading.
    pub(crate) title: String,
    /// The name and fingerprint of each set of rules behind it.
    pub(crate) rules: Vec<(String, String)>,
    pub(crate) parts: Vec<Part<'a>>,
    /// The part that CSV gives: the first table, unless another is chosen.
    pub(super) main_table: Option<usize>,
}

pub(crate) enum Part<'a> {
    Heading(String),
    Paragraph(String),
    /// A paragraph about the command line's flags, which the browser page leaves out.
    Advice(String),
    Bullets(Lazy<'a, String>),
    /// Lines whose spacing matters.
    Verbatim(Lazy<'a, String>),
    Table(Table<'a>),
    /// A line for each piece of news, and for a spreadsheet the same as a table.
    News(Vec<String>, Table<'a>),
    /// A unified diff, whose white space must be kept, and for a spreadsheet a table of its files.
    Patch(Vec<String>, Table<'a>),
    /// Shown only in HTML, beside a table that says the same.
    Chart(Chart),
}

pub(crate) fn stamp(name: &str, fingerprint: &str, lang: Lang) -> String {
    say!(lang, "{name} (fingerprint {fingerprint})", "{name}（識別コード {fingerprint}）")
}

impl<'a> Document<'a> {
    pub(crate) fn new(title: impl Into<String>, rules: &[&Compiled], lang: Lang) -> Self {
        let rules = rules.iter().map(|rules| (rules.shown_name(), rules.fingerprint.clone()));
        Document {
            lang,
            title: title.into(),
            rules: rules.collect(),
            parts: vec![],
            main_table: None,
        }
    }

    pub(crate) fn news(lines: Vec<String>, table: Table<'a>, lang: Lang) -> Self {
        let parts = vec![Part::News(lines, table)];
        Document { parts, main_table: Some(0), ..Document::new("", &[], lang) }
    }

    pub(crate) fn patch(lines: Vec<String>, table: Table<'a>, lang: Lang) -> Self {
        let parts = vec![Part::Patch(lines, table)];
        Document { parts, main_table: Some(0), ..Document::new("", &[], lang) }
    }

    pub(crate) fn provenance(&self) -> String {
        let each = self.rules.iter().map(|(name, fingerprint)| stamp(name, fingerprint, self.lang));
        format!("{}{}", self.lang.pick("Rules: ", "ルール："), join(each, " → "))
    }

    pub(crate) fn heading(&mut self, en: &str, ja: &str) {
        self.parts.push(Part::Heading(self.lang.pick(en, ja).to_owned()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Paragraph(text.into()));
    }

    pub(crate) fn advice(&mut self, en: &str, ja: &str) {
        self.parts.push(Part::Advice(self.lang.pick(en, ja).to_owned()));
    }

    pub(crate) fn bullets(&mut self, items: impl IntoIterator<Item = String>) {
        self.parts.push(Part::Bullets(Vec::from_iter(items).into()));
    }

    pub(crate) fn verbatim(&mut self, lines: impl Into<Lazy<'a, String>>) {
        self.parts.push(Part::Verbatim(lines.into()));
    }

    pub(crate) fn chart(&mut self, chart: Chart) {
        self.parts.push(Part::Chart(chart));
    }

    pub(crate) fn table(&mut self, table: Table<'a>) {
        self.main_table.get_or_insert(self.parts.len());
        self.parts.push(Part::Table(table));
    }

    pub(crate) fn main_table(&mut self, table: Table<'a>) {
        self.main_table = None;
        self.table(table);
    }
}
