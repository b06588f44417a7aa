//! Named texts, which stand in for files.

use std::path::Path;

use serde::Deserialize;

use crate::diagnostic::Error;
use crate::ide::Workspace;
use crate::lang::Lang;

#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TextFile {
    pub(super) name: String,
    pub(super) text: String,
}

/// A folder that holds only these.
pub(super) fn folder_of(files: &[TextFile]) -> Workspace {
    let mut folder = Workspace::new(None, Lang::En);
    for file in files {
        folder.open(Path::new(&file.name), &file.text);
    }
    folder
}

/// A bundled file, with its words and comments in the page's language.
pub(super) fn translated(bundled: TextFile, lang: Lang) -> Result<String, Error> {
    match lang {
        Lang::En => Ok(bundled.text),
        Lang::Ja => {
            Ok(folder_of(std::slice::from_ref(&bundled)).in_japanese(Path::new(&bundled.name))?)
        }
    }
}
