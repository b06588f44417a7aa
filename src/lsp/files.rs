//! URIs for files, the built-in rules among them.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tempfile::TempDir;

use crate::compile::BUILT_INS;
use crate::source::key;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

/// A document that is not a file, such as an untitled one, goes by its URI.
pub(super) fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else { return uri.into() };
    let path =
        percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => with_drive.into(),
        Some(_) => path.as_ref().into(),
        None => format!("//{path}").into(),
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub(super) fn uri_of(path: &Path) -> String {
    // Windows gives a canonical path as `\\?\C:\…` or `\\?\UNC\server\…`.
    let path = with_slashes(path).replace("//?/UNC/", "//").replace("//?/", "/");
    let root = if path.starts_with('/') { "" } else { "/" };
    format!(
        "file://{root}{}",
        utf8_percent_encode(path.strip_prefix("//").unwrap_or(&path), ESCAPED)
    )
}

pub(super) fn uri_below(folder: &str, relative: &Path) -> String {
    format!(
        "{}/{}",
        folder.trim_end_matches('/'),
        utf8_percent_encode(&with_slashes(relative), ESCAPED)
    )
}

/// Read-only copies for an editor to open, written when first needed and removed at the end.
#[derive(Default)]
pub(super) struct BuiltInCopies(OnceCell<Option<TempDir>>);

impl BuiltInCopies {
    pub(super) fn path(&self, name: &str) -> Option<PathBuf> {
        let folder = self.0.get_or_init(|| TempDir::with_prefix("setsugekka-").ok()).as_ref()?;
        let (name, text) = BUILT_INS.iter().find(|(known, _)| *known == key(name))?;
        let path = folder.path().join(format!("{name}.rules"));
        if !path.exists() {
            fs::write(&path, text).ok()?;
            let mut permissions = path.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).ok()?;
        }
        Some(path)
    }

    pub(super) fn holds(&self, path: &Path) -> bool {
        self.0.get().and_then(Option::as_ref).is_some_and(|folder| path.starts_with(folder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_on_another_machine_keeps_its_server() {
        let uri = "file://server/share/a.rules";
        assert_eq!(uri_of(&path_of(uri)), uri);
        assert_eq!(uri_of(Path::new("//?/UNC/server/share/a.rules")), uri);
        assert_eq!(uri_of(Path::new("//?/C:/a.rules")), "file:///C:/a.rules");
    }
}
