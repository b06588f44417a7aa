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
    pub(crate) kind: CellKind,
}

#[derive(Clone)]
pub(crate) enum CellKind {
    Words,
    /// Made by the program and not by a user, and aligned to the right.
    Figure,
    /// Too long to share a narrow row.
    Build {
        in_words: String,
        opens: Opens,
    },
    /// A win, a draw or a loss, and two builds whose battle shows it.
    Result {
        class: &'static str,
        pair: [String; 2],
    },
}

/// Whom the browser page puts in a battle when the cell is pressed.
#[derive(Clone)]
pub(crate) enum Opens {
    Nothing,
    Builds(Vec<String>),
    /// By its place in the roster.
    Entrant(usize),
}

impl Cell {
    pub(crate) fn is_figure(&self) -> bool {
        matches!(self.kind, CellKind::Figure)
    }

    /// Its class in HTML.
    pub(crate) fn class(&self) -> &'static str {
        match self.kind {
            CellKind::Words => "words",
            CellKind::Figure => "figure",
            CellKind::Build { .. } => "build",
            CellKind::Result { class, .. } => class,
        }
    }

    pub(crate) fn opening(mut self, wanted: Opens) -> Cell {
        if let CellKind::Build { opens, .. } = &mut self.kind {
            *opens = wanted;
        }
        self
    }
}

/// Words in a column of builds.
pub(crate) fn builds(text: impl Into<String>, opens: Opens) -> Cell {
    let text = text.into();
    Cell { kind: CellKind::Build { in_words: text.clone(), opens }, text }
}

pub(crate) fn words(text: impl Into<String>) -> Cell {
    Cell { text: text.into(), kind: CellKind::Words }
}

pub(crate) fn figure(value: impl ToString) -> Cell {
    Cell { text: value.to_string(), kind: CellKind::Figure }
}

/// ○, △ or ×, for a win, a draw or a loss.
pub(crate) fn mark(score: i8, lang: Lang) -> &'static str {
    lang.pick(["L", "D", "W"], ["×", "△", "○"])[(score + 1) as usize]
}

pub(crate) fn result_class(score: i8) -> &'static str {
    ["loss", "draw", "win"][(score + 1) as usize]
}

pub(crate) fn result(score: i8, pair: [String; 2], lang: Lang) -> Cell {
    Cell {
        text: mark(score, lang).to_owned(),
        kind: CellKind::Result { class: result_class(score), pair },
    }
}

/// A score, with no sign on one that rounds to zero.
pub(crate) fn signed(score: f64) -> String {
    if score.abs() < 0.005 { "0.00".to_owned() } else { format!("{score:+.2}") }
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

    /// Each header, with the class of its column's first cell.
    pub(crate) fn classed_headers(&self) -> Vec<(&str, &'static str)> {
        let first = self.rows.iter().next().unwrap_or_default();
        let classes = first.iter().map(Cell::class).chain(std::iter::repeat("words"));
        self.headers.iter().map(String::as_str).zip(classes).collect()
    }

    /// How many columns stay side by side on a phone, if any others go beneath them.
    pub(crate) fn narrow_columns(&self) -> Option<usize> {
        let short = self.classed_headers().iter().filter(|(_, class)| *class != "build").count();
        ((2..self.headers.len()).contains(&short) && !self.is_wordy).then_some(short)
    }
}
