//! Tables, their cells, and figures as text.

use super::lazy::Lazy;
use crate::lang::Lang;

pub(crate) struct Table<'a> {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Lazy<'a, Vec<Cell>>,
    /// Whether its cells are sentences, which plain text shows a record at a time.
    pub(crate) is_wordy: bool,
}

#[derive(Clone)]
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

impl<'a> Table<'a> {
    /// `headers` are in English and in Japanese.
    pub(crate) fn new(
        lang: Lang,
        headers: &[(&str, &str)],
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Table::lazy(lang, headers, Vec::from_iter(rows).into())
    }

    pub(crate) fn lazy(lang: Lang, headers: &[(&str, &str)], rows: Lazy<'a, Vec<Cell>>) -> Self {
        let headers = headers.iter().map(|&(en, ja)| lang.pick(en, ja).to_owned()).collect();
        Table { headers, rows, is_wordy: false }
    }

    /// Each header, and whether its column holds figures.
    pub(crate) fn columns(&self) -> Vec<(&str, bool)> {
        let first = self.rows.iter().next();
        let is_numeric = |column: usize| first.as_ref().is_some_and(|row| row[column].is_figure);
        let headers = self.headers.iter().enumerate();
        headers.map(|(column, header)| (header.as_str(), is_numeric(column))).collect()
    }
}
