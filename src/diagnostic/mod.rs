//! Located errors and warnings, in both languages.

mod code;
mod render;

use std::fmt;
use std::io;
use std::path::Path;
use std::sync::Arc;

pub(crate) use code::Code;

use crate::lang::{Lang, Phrase, phrase};
use crate::source::{ReadError, Source, Span, closest};

/// One error or warning, usually about a place in a file.
///
/// ```
/// use setsugekka::{Lang, Rules};
/// let error = Rules::parse("patch.rules", "use \"setsugekka\"\namend slash { cots = 4 }").unwrap_err();
/// let first = &error.diagnostics()[0];
/// assert_eq!((first.code(), first.line(), first.column()), ("unknown-field", Some(2), Some(15)));
/// assert!(first.is_error() && first.message(Lang::En).contains("cots"));
/// assert_eq!(first.file(), Some("patch.rules"));
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic(pub(crate) Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub(crate) code: Code,
    pub(crate) message: Phrase,
    pub(crate) span: Option<Span>,
    pub(crate) help: Vec<Phrase>,
    /// Other places that explain this one.
    pub(crate) notes: Vec<(Span, Phrase)>,
    /// The two builds of the battle in which a rule failed.
    pub(crate) battle: Option<[String; 2]>,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: Phrase) -> Diagnostic {
        Diagnostic(Box::new(Details {
            code,
            message,
            span: None,
            help: vec![],
            notes: vec![],
            battle: None,
        }))
    }

    pub(crate) fn at(code: Code, span: &Span, message: Phrase) -> Diagnostic {
        Diagnostic::new(code, message).or_at(Some(span))
    }

    /// Gives it a place, unless it has one.
    pub(crate) fn or_at(mut self, span: Option<&Span>) -> Diagnostic {
        self.0.span = self.0.span.or_else(|| span.cloned());
        self
    }

    pub(crate) fn help(mut self, help: Phrase) -> Diagnostic {
        self.0.help.push(help);
        self
    }

    pub(crate) fn note(mut self, span: &Span, note: Phrase) -> Diagnostic {
        self.0.notes.push((span.clone(), note));
        self
    }

    /// Adds a did-you-mean if one of the candidates is close to what was typed.
    pub(crate) fn suggest<'a>(
        self,
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        match closest(typed, candidates) {
            Some(name) => {
                self.help(phrase!("did you mean `{name}`?", "「{name}」の間違いではありませんか？"))
            }
            None => self,
        }
    }

    /// Adds a did-you-mean, and lists the choices if they are few.
    pub(crate) fn offer<T: AsRef<str>>(self, typed: &str, choices: &[T]) -> Diagnostic {
        let suggested = self.suggest(typed, choices.iter().map(AsRef::as_ref));
        if choices.is_empty() || choices.len() > 40 {
            return suggested;
        }
        let Phrase { en, ja } = Phrase::from_fn(|lang| lang.list(choices));
        suggested.help(phrase!("the choices are: {en}", "書けるのは次のどれかです：{ja}"))
    }

    pub(crate) fn io(path: &Path, error: &io::Error) -> Diagnostic {
        let path = path.display();
        let message = match error.kind() {
            io::ErrorKind::NotFound => {
                phrase!("`{path}` does not exist", "「{path}」が見つかりません")
            }
            _ => phrase!("cannot use `{path}`: {error}", "「{path}」を読み書きできません：{error}"),
        };
        Diagnostic::new(Code::Io, message)
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        !self.0.code.is_warning()
    }

    /// The stable name of this kind of problem, such as `unknown-name`.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    /// What is wrong, in one line.
    pub fn message(&self, lang: Lang) -> &str {
        self.0.message.get(lang)
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&str> {
        self.0.span.as_ref().map(|span| span.source.name.as_str())
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.span.as_ref().map(Span::line)
    }

    /// The column at fault, from 1, in characters.
    pub fn column(&self) -> Option<usize> {
        self.0.span.as_ref().map(Span::column)
    }
}

/// Reads and decodes a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Arc<Source>, Diagnostic> {
    Source::read(path, limit).map_err(|error| match error {
        ReadError::Io(error) => Diagnostic::io(path, &error),
        ReadError::TooLarge { limit } => {
            let (name, size) = (path.display().to_string(), limit >> 20);
            let message = phrase!(
                "`{name}` is larger than the limit of {size} MiB",
                "「{name}」は上限の{size} MiBを超えています"
            );
            Diagnostic::at(Code::Limit, &Source::new(name, "").whole(), message)
        }
        ReadError::NotText(span) => {
            let message = phrase!(
                "this is not text in UTF-8, UTF-16, Shift_JIS or EUC-JP",
                "UTF-8、UTF-16、Shift_JIS、EUC-JPのどのテキストとしても読めません"
            );
            Diagnostic::at(Code::Encoding, &span, message).help(phrase!(
                "save it again as plain text or CSV, in UTF-8",
                "UTF-8のテキストかCSVとして保存し直してください"
            ))
        }
    })
}

/// Why something could not be done: every problem that was found.
///
/// ```
/// use setsugekka::Rules;
/// let error = Rules::official()?.character("2/4/4").unwrap_err();
/// assert!(!error.is_rule_failure());
/// assert!(error.to_string().contains("10"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    /// The errors, and any warnings found beside them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Whether the input was sound, but a rule divided by zero or overflowed while it ran.
    pub fn is_rule_failure(&self) -> bool {
        self.0.iter().any(|diagnostic| diagnostic.0.code == Code::RuleFailed)
    }

    /// Every diagnostic with its source line and help, as the command line prints them.
    pub fn render(&self, lang: Lang) -> String {
        self.0.iter().map(|diagnostic| diagnostic.render(lang, false)).collect()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error(vec![diagnostic])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(Lang::En).trim_end())
    }
}

impl std::error::Error for Error {}
