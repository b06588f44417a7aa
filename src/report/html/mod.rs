//! Pages that are one file each and need no network. askama escapes all that goes into them.

mod contest;
mod replay;

use std::fmt;
use std::io::{self, Write};

use askama::Template;

pub(crate) use contest::{ContestView, packed};
pub(crate) use replay::Replay;

use super::output::{CellKind, Document, Mark, Opens, Part};
use crate::source::is_printable;

/// What stands near the top of every page that this tool has ever written, and of no other.
const SIGNATURE: &str = r#"<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>"#;

/// The part of a page that responds to clicks.
pub(crate) enum Widget {
    Replay(Replay),
    Contest(ContestView),
}

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
pub(crate) struct Page<'a> {
    pub(crate) document: Document<'a>,
    pub(crate) widget: Option<Widget>,
}

/// All that stands under a page's title.
#[derive(Template)]
#[template(path = "body.html", config = "src/report/html/askama.toml")]
pub(crate) struct Body<'p, 'a> {
    page: &'p Page<'a>,
    /// Whether it goes into the browser page, which can play any battle that it names.
    is_live: bool,
}

impl<'a> Page<'a> {
    pub(crate) fn body(&self, is_live: bool) -> Body<'_, 'a> {
        Body { page: self, is_live }
    }
    pub(crate) fn write_html(&self, out: &mut dyn Write) -> io::Result<()> {
        write_printable(self, out)
    }

    /// Whether a file that starts with these bytes is one of this tool's pages.
    pub(crate) fn is_own(start: &[u8]) -> bool {
        let start = String::from_utf8_lossy(start).replace("\r\n", "\n");
        start.starts_with("<!DOCTYPE html>") && start.contains(SIGNATURE)
    }
}

pub(crate) fn write_printable(html: &impl Template, out: &mut dyn Write) -> io::Result<()> {
    let mut printable = Printable { out, outcome: Ok(()) };
    let rendered = html.render_into(&mut printable);
    printable.outcome.and(rendered.map_err(io::Error::other))
}

/// Replaces the characters that escaping leaves alone, but that would reorder or hide text.
struct Printable<'a> {
    out: &'a mut dyn Write,
    outcome: io::Result<()>,
}

impl fmt::Write for Printable<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let text = text.replace(|c| !is_printable(c) && c != '\n' && c != '\t', "\u{fffd}");
        self.outcome = self.out.write_all(text.as_bytes());
        self.outcome.as_ref().copied().map_err(|_| fmt::Error)
    }
}
