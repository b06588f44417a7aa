//! Where a rules file comes from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic};
use crate::host::Files;
use crate::lang::phrase;
use crate::limits;
use crate::source::{Source, excerpt, key};

pub(crate) const DEFAULT_DUEL: &str = "setsugekka";
pub(crate) const DEFAULT_COMBAT: &str = "mahoujin";

/// The name and text of each rules file that is part of the program.
pub(crate) const BUILT_INS: [(&str, &str); 3] = [
    (DEFAULT_DUEL, include_str!("../../rules/setsugekka.rules")),
    (DEFAULT_COMBAT, include_str!("../../rules/mahoujin.rules")),
    ("mahoujin-exact", include_str!("../../rules/mahoujin-exact.rules")),
];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    BuiltIn(String),
    Path(PathBuf),
    Text { name: String, text: Arc<str> },
}

impl Origin {
    /// What `use "NAME"` means in this file.
    pub(crate) fn used(&self, name: &str) -> Origin {
        if !name.to_ascii_lowercase().ends_with(".rules") {
            return Origin::BuiltIn(name.to_owned());
        }
        let folder = self.path().and_then(Path::parent).unwrap_or(Path::new(""));
        Origin::Path(folder.join(name.replace('\\', "/")))
    }

    /// As on the command line, where a file may have any name that is not a built-in's.
    pub(crate) fn argument(path: &Path, files: &dyn Files) -> Origin {
        let name = path.to_string_lossy();
        let is_built_in = BUILT_INS.iter().any(|(known, _)| *known == name);
        let looks_like_a_path = files.exists(path) || name.contains(['/', '\\', '.']);
        if is_built_in || !looks_like_a_path {
            Origin::BuiltIn(name.into_owned())
        } else {
            Origin::Path(path.to_owned())
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = self { Some(path) } else { None }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Origin::BuiltIn(name) | Origin::Text { name, .. } => name.clone(),
            Origin::Path(path) => path.display().to_string(),
        }
    }

    /// The same for every way of naming one file.
    pub(crate) fn identity(&self, files: &dyn Files) -> Origin {
        match self {
            Origin::BuiltIn(name) => Origin::BuiltIn(key(name)),
            Origin::Path(path) => Origin::Path(files.identity(path)),
            Origin::Text { .. } => self.clone(),
        }
    }

    pub(super) fn read(&self, files: &dyn Files) -> Result<Arc<Source>, Diagnostic> {
        match self {
            Origin::Path(path) => files.source(path, limits::RULES_BYTES),
            Origin::Text { name, text } if text.len() as u64 > limits::RULES_BYTES => {
                Err(Diagnostic::too_large(name, limits::RULES_BYTES))
            }
            Origin::Text { name, text } => Ok(Source::new(name, text)),
            Origin::BuiltIn(name) => built_in(name),
        }
    }
}

fn built_in(name: &str) -> Result<Arc<Source>, Diagnostic> {
    if let Some((name, text)) = BUILT_INS.iter().find(|(known, _)| *known == key(name)) {
        return Ok(Source::new(*name, text));
    }
    let shown = excerpt(name);
    let message = phrase!(
        "there are no built-in rules called `{shown}`",
        "「{shown}」という組み込みルールはありません"
    );
    let help = phrase!(
        "the name of a file ends in `.rules`",
        "ファイルを指すときは「.rules」まで書きます"
    );
    Err(Diagnostic::new(Code::UnknownName, message)
        .offer(name, &BUILT_INS.map(|(known, _)| known))
        .help(help))
}
