//! Drawing a diagnostic with miette.
//!
//! miette counts columns in bytes, panics on very long lines and prints control characters raw,
//! so it is shown only a short, printable window of the line at fault.

use std::fmt::{self, Write};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, Severity,
    SourceCode, SourceSpan, SpanContents,
};

use super::Diagnostic;
use crate::lang::{Lang, Phrase, phrase};
use crate::source::{Span, printable};

const CONTEXT_CHARS: usize = 60;

impl Diagnostic {
    pub(crate) fn render(&self, lang: Lang, colour: bool) -> String {
        let (severity, word) = match self.severity() {
            super::Severity::Error => (Severity::Error, lang.pick("error", "エラー")),
            super::Severity::Warning => (Severity::Warning, lang.pick("warning", "警告")),
            super::Severity::Advice => (Severity::Advice, lang.pick("advice", "助言")),
        };
        let heading = format!("{word}[{}]: {}", self.code(), self.message(lang));
        let mut text = draw(severity, &heading, self.0.span.as_ref(), colour);
        for (span, note) in &self.0.notes {
            text += &draw(Severity::Advice, note.get(lang), Some(span), colour);
        }
        for help in self.help_with_flags().chain(self.encoding_advice()) {
            let _ = writeln!(
                text,
                "  {}{}",
                lang.pick("help: ", "ヒント："),
                printable(help.get(lang))
            );
        }
        text + "\n"
    }

    /// An encoding that was guessed may be what is really wrong.
    fn encoding_advice(&self) -> Option<Phrase> {
        let encoding = self.0.span.as_ref()?.source.saved_as.encoding;
        let name = encoding.name();
        (self.is_error() && encoding.output_encoding() != encoding_rs::UTF_8).then(|| phrase!(
"this file was read as {name}; if that garbles it, name its encoding with `--encoding`",
"このファイルは {name} として読みました。文字化けしているときは --encoding で文字コードを指定してください"
))
    }
}

fn draw(severity: Severity, message: &str, span: Option<&Span>, colour: bool) -> String {
    let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let handler =
        GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).with_links(false);
    let report =
        Drawing { severity, message: printable(message), window: span.map(Window::around) };
    let mut text = String::new();
    match handler.render_report(&mut text, &report) {
        Ok(()) => format!("{}\n", text.trim_matches('\n')),
        Err(fmt::Error) => format!("{report}\n"),
    }
}

#[derive(Debug)]
struct Window {
    file: String,
    line: usize,
    column: usize,
    text: String,
    underline: SourceSpan,
}

impl Window {
    fn around(span: &Span) -> Window {
        let (line, bounds) = span.source.line_at(span.range().start);
        let start = span.range().start;
        let end = span.range().end.min(bounds.end);
        let slice = |range| span.source.text.get(range).unwrap_or_default();
        let before = slice(bounds.start..start);
        let before = match before.char_indices().nth_back(CONTEXT_CHARS) {
            Some((cut, _)) => format!("…{}", printable(&before[cut..])),
            None => printable(before),
        };
        let head = |text: &str| match text.char_indices().nth(CONTEXT_CHARS * 2) {
            Some((cut, _)) => format!("{}…", printable(&text[..cut])),
            None => printable(text),
        };
        let marked = head(slice(start..end));
        // The final space gives an empty span at the end of the line something to point at.
        let after = head(slice(end..bounds.end)) + if marked.is_empty() { " " } else { "" };
        let length = marked
            .len()
            .max(after.chars().next().filter(|_| marked.is_empty()).map_or(0, char::len_utf8));
        Window {
            file: printable(&span.source.name),
            line,
            column: span.column(),
            underline: (before.len(), length).into(),
            text: before + &marked + &after,
        }
    }
}

impl SourceCode for Window {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let text = self.text.as_bytes();
        let whole = (0, self.text.len()).into();
        let line = self.line - 1;
        let column = self.column - 1;
        Ok(Box::new(MietteSpanContents::new_named(self.file.clone(), text, whole, line, column, 1)))
    }
}

#[derive(Debug)]
struct Drawing {
    severity: Severity,
    message: String,
    window: Option<Window>,
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Drawing {}

impl miette::Diagnostic for Drawing {
    fn severity(&self) -> Option<Severity> {
        Some(self.severity)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.window.as_ref().map(|window| window as &dyn SourceCode)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let label = LabeledSpan::new_primary_with_span(None, self.window.as_ref()?.underline);
        Some(Box::new(std::iter::once(label)))
    }
}
