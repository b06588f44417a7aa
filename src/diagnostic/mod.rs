//! Located errors and warnings, in both languages.

mod code;
mod remedy;
mod render;

use std::fmt;
use std::io;
use std::path::Path;

pub(crate) use code::{Code, Severity};
pub(crate) use remedy::Remedy;

use crate::lang::{Lang, Phrase, phrase};
use crate::limits;
use crate::source::{Source, Span, closest};

/// A diagnostic from its code, its place if it has one, and its English and Japanese templates.
macro_rules! problem {
    ($code:ident, $en:literal, $ja:literal $(,)?) => {
        $crate::diagnostic::Diagnostic::new(
            $crate::diagnostic::Code::$code,
            $crate::lang::phrase!($en, $ja),
        )
    };
    ($code:ident, $span:expr, $en:literal, $ja:literal $(,)?) => {
        $crate::diagnostic::problem!($code, $en, $ja).or_at(Some($span))
    };
}
pub(crate) use problem;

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
    pub(crate) remedy: Option<Remedy>,
    /// Other places that explain this one.
    pub(crate) notes: Vec<(Span, Phrase)>,
    pub(crate) fixes: Vec<Fix>,
}

/// An edit that would mend a problem.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    /// The text to replace, in or before the problem's span. Without it, the whole span.
    pub(crate) typed: Option<String>,
    pub(crate) replacement: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: Phrase) -> Diagnostic {
        let details = Details {
            code,
            message,
            span: None,
            help: vec![],
            remedy: None,
            notes: vec![],
            fixes: vec![],
        };
        Diagnostic(Box::new(details))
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

    pub(crate) fn remedied_by(mut self, remedy: Remedy) -> Diagnostic {
        self.0.remedy = Some(remedy);
        self
    }

    /// Its help, and then its remedy as the command line has it.
    pub(crate) fn help_with_flags(&self) -> impl Iterator<Item = Phrase> {
        self.0.help.iter().cloned().chain(self.0.remedy.as_ref().map(Remedy::as_flag))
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
        let Some(name) = closest(typed, candidates) else { return self };
        self.help(phrase!("did you mean `{name}`?", "「{name}」の間違いではありませんか？"))
            .replacing(typed, name)
    }

    pub(crate) fn mended_by(mut self, replacement: impl Into<String>) -> Diagnostic {
        self.0.fixes.push(Fix { typed: None, replacement: replacement.into() });
        self
    }

    pub(crate) fn replacing(mut self, typed: &str, replacement: &str) -> Diagnostic {
        self.0
            .fixes
            .push(Fix { typed: Some(typed.to_owned()), replacement: replacement.to_owned() });
        self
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

    pub(crate) fn too_large(name: &str, limit: u64) -> Diagnostic {
        let size = limit >> 20;
        Diagnostic::at(
            Code::Limit,
            &Source::new(name, "").whole(),
            phrase!(
                "`{name}` is larger than the limit of {size} MiB",
                "「{name}」は上限の{size} MiBを超えています"
            ),
        )
    }

    pub(crate) fn name_too_long(span: &Span) -> Diagnostic {
        let limit = limits::NAME;
        Diagnostic::at(
            Code::Limit,
            span,
            phrase!("a name may have at most {limit} characters", "名前は{limit}文字までです"),
        )
    }

    pub(crate) fn cancelled() -> Diagnostic {
        Diagnostic::new(
            Code::Cancelled,
            phrase!("stopped before it was finished", "終わる前に中断されました"),
        )
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.code.severity()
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

/// Both results, or the problems of both.
pub(crate) fn both<T>(results: [Result<T, Error>; 2]) -> Result<[T; 2], Error> {
    match results {
        [Ok(first), Ok(second)] => Ok([first, second]),
        results => Err(Error(
            results.into_iter().filter_map(Result::err).flat_map(|error| error.0).collect(),
        )),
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
