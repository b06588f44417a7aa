//! Named texts, which stand in for files.

use std::path::Path;

use serde::Deserialize;

use crate::ide::Workspace;
use crate::lang::Lang;

#[derive(Clone, PartialEq, Deserialize)]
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
