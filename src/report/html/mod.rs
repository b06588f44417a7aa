//! Pages that are one file each and need no network. askama escapes all that goes into them.

mod chart;
mod cross_table;
mod replay;

use askama::Template;

pub(crate) use chart::Chart;
pub(crate) use cross_table::{CrossTable, MOST_IN_CROSS_TABLE, MOST_WITH_LOGS};
pub(crate) use replay::Replay;

use self::chart::Mark;
use super::output::{Document, Part};
use crate::lang::Lang;

/// The part of a page that responds to clicks.
pub(crate) enum Widget {
    Replay(Replay),
    CrossTable(CrossTable),
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
struct Page<'a> {
    document: &'a Document,
    widget: Option<&'a Widget>,
    lang: Lang,
}

pub(crate) fn page(document: &Document, widget: Option<&Widget>) -> String {
    let html = Page { document, widget, lang: document.lang }.render().unwrap_or_default();
    html.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
