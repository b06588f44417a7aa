//! All that the core asks of the world outside. Each front end answers in its own way.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use encoding_rs::Encoding;

use crate::diagnostic::{Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::Source;
use crate::source::workbook::{Doubt, Refusal, Worksheet, is_workbook, worksheets};

pub(crate) trait Files {
    /// The first `most` bytes.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// What is directly in a folder, in name order. `None` if the path is not a folder.
    fn list(&self, path: &Path) -> Option<io::Result<Vec<PathBuf>>>;

    fn exists(&self, path: &Path) -> bool;

    /// False for a pipe, which a first look would empty.
    fn can_reread(&self, _: &Path) -> bool {
        true
    }

    /// The same for every way of naming one file.
    fn identity(&self, path: &Path) -> PathBuf;

    /// The encoding of files that are not Unicode, if the user has named it.
    fn encoding(&self) -> Option<&'static Encoding> {
        None
    }

    /// Reads and decodes a file of at most `limit` bytes.
    fn source(&self, path: &Path, limit: u64) -> Result<Arc<Source>, Diagnostic> {
        let bytes = self.read(path, limit + 1).map_err(|error| Diagnostic::io(path, &error))?;
        decoded(path.display().to_string(), &bytes, limit, self.encoding())
    }
}

/// The text of a file of entries, or of each sheet if it is a workbook.
pub(crate) fn texts_in(
    name: String,
    bytes: &[u8],
    encoding: Option<&'static Encoding>,
) -> Result<Vec<Worksheet>, Diagnostic> {
    let limit = limits::ROSTER_BYTES;
    if !is_workbook(bytes) || bytes.len() as u64 > limit {
        return Ok(vec![Worksheet {
            source: decoded(name, bytes, limit, encoding)?,
            is_hidden: false,
            doubts: Vec::new(),
        }]);
    }
    let empty = Source::new(&name, "");
    match worksheets(&name, bytes, limit) {
        Ok(sheets) if sheets.is_empty() => {
            Ok(vec![Worksheet { source: empty, is_hidden: false, doubts: Vec::new() }])
        }
        Ok(sheets) => Ok(sheets),
        Err(Refusal::TooLarge) => Err(Diagnostic::too_large(&name, limit).help(phrase!(
            "a workbook counts as unpacked; delete the rows and columns that are not in use",
            "ブックは展開後の大きさで数えます。使っていない行や列を削除してください"
        ))),
        Err(Refusal::Locked) => Err(problem!(
            Encoding,
            &empty.whole(),
            "this workbook is locked with a password",
            "このブックはパスワードで保護されています"
        )
        .help(phrase!("save a copy without one", "パスワードを外して保存し直してください"))),
        Err(Refusal::Unreadable) => Err(problem!(
            Encoding,
            &empty.whole(),
            "this file is neither text nor a workbook that can be read",
            "このファイルは、テキストとしてもブックとしても読めません"
        )
        .help(phrase!(
            "save it again as .xlsx, .ods or CSV",
            ".xlsx、.ods、CSVのどれかで保存し直してください"
        ))),
    }
}

impl Doubt {
    pub(crate) fn in_sheet(&self, sheet: &Arc<Source>) -> Diagnostic {
        match *self {
            Doubt::UnsavedFormula(row) => problem!(
                UnreadLine,
                &sheet.row(row),
                "a formula in row {row} has no saved result, so it was read as empty; open the workbook and save it again",
                "{row}行目の数式に計算結果が保存されていないため、空欄として読みました。ブックを開いて保存し直してください"
            ),
            Doubt::HiddenRow(row) => problem!(
                UnreadLine,
                &sheet.row(row),
                "row {row} is hidden, but it was read; delete it if it is not to enter",
                "{row}行目は非表示ですが、読み込みました。参加させないなら、行を削除してください"
            ),
        }
    }
}

pub(crate) fn decoded(
    name: String,
    bytes: &[u8],
    limit: u64,
    encoding: Option<&'static Encoding>,
) -> Result<Arc<Source>, Diagnostic> {
    if bytes.len() as u64 > limit {
        return Err(Diagnostic::too_large(&name, limit));
    }
    Source::decode(name, bytes, encoding).map_err(|span| {
        problem!(
            Encoding,
            &span,
            "this file cannot be read as text",
            "このファイルはテキストとして読めません"
        )
        .help(phrase!(
            "save it again as plain text or CSV, in UTF-8",
            "UTF-8のテキストかCSVとして保存し直してください"
        ))
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// From 0 to 1.
    pub(crate) done: f64,
    pub(crate) exploitability: Option<f64>,
}

/// Keeps the time for a long job, hears how far it is, and may call it off.
pub(crate) trait Supervisor: Sync {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    fn is_cancelled(&self) -> bool;

    fn report(&self, progress: Progress);

    /// Hears a first finding, while the job goes on.
    fn tell(&self, _: &Phrase) {}

    /// For a job that has no result to give until it is finished.
    fn go_on(&self, done: f64) -> Result<(), Diagnostic> {
        self.report(Progress { done, exploitability: None });
        if self.is_cancelled() { Err(Diagnostic::cancelled()) } else { Ok(()) }
    }
}

/// For work that runs to its end unwatched.
pub(crate) struct Unsupervised;

impl Supervisor for Unsupervised {
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn is_cancelled(&self) -> bool {
        false
    }

    fn report(&self, _: Progress) {}
}

/// One of several equal parts of a job, whose progress counts towards the whole.
pub(crate) struct Portion<'a> {
    pub(crate) whole: &'a dyn Supervisor,
    pub(crate) index: usize,
    pub(crate) count: usize,
}

impl Supervisor for Portion<'_> {
    fn now(&self) -> Duration {
        self.whole.now()
    }

    fn is_cancelled(&self) -> bool {
        self.whole.is_cancelled()
    }

    fn report(&self, progress: Progress) {
        let done = (self.index as f64 + progress.done) / self.count as f64;
        self.whole.report(Progress { done, ..progress });
    }
}
