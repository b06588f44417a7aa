//! Writing files: whole or not at all.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::diagnostic::{Code, Diagnostic};
use crate::lang::phrase;

fn staged(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that it gets the usual permissions and not private ones.
    let mut file =
        tempfile::Builder::new().make_in(folder, |temporary| fs::File::create_new(temporary))?;
    file.write_all(contents)?;
    Ok(file)
}

/// Replaces the file, or what it links to, and keeps its permissions.
pub(super) fn replace(path: &Path, contents: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let Ok(existing) = fs::metadata(path) else {
            return Ok(staged(path, contents)?.persist(path).map(drop)?);
        };
        if !existing.is_file() {
            return fs::write(path, contents);
        }
        if existing.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let real = path.canonicalize()?;
        let file = staged(&real, contents)?;
        file.as_file().set_permissions(existing.permissions())?;
        file.as_file().sync_all()?;
        Ok(file.persist(real).map(drop)?)
    };
    write().map_err(|error: io::Error| Diagnostic::io(path, &error))
}

/// Writes the file unless something is there already, and says whether it did.
pub(super) fn create(path: &Path, contents: &[u8]) -> Result<bool, Diagnostic> {
    path.parent().map_or(Ok(()), create_folder)?;
    match staged(path, contents).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(Diagnostic::io(path, &error)),
    }
}

pub(super) fn create_folder(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(path).map_err(|error| Diagnostic::io(path, &error))
}

/// A page may replace an earlier page, but not a sheet or a rules file named by mistake.
pub(super) fn check_page_target(path: &Path) -> Result<(), Diagnostic> {
    if let Some(folder) =
        path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
    {
        return Err(Diagnostic::io(folder, &io::ErrorKind::NotFound.into()));
    }
    let mut start = Vec::new();
    if has_extension(path, "html")
        || has_extension(path, "htm")
        || !path.is_file()
        || fs::File::open(path)
            .and_then(|file| file.take(15).read_to_end(&mut start))
            .is_ok_and(|_| b"<!DOCTYPE html>".starts_with(&start))
    {
        return Ok(());
    }
    let path = path.display();
    Err(Diagnostic::new(
        Code::Io,
        phrase!(
            "`{path}` exists and is not a web page, so it is left alone",
            "「{path}」はすでにあり、ウェブページではないので上書きしません"
        ),
    ))
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The rules files directly in a folder.
pub(super) fn rules_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| has_extension(path, "rules"));
    paths
}

pub(super) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The paths, with each folder replaced by the rules files in it.
pub(super) fn with_folders_opened(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let opened = |path: &PathBuf| match path.is_dir().then(|| rules_in(path)) {
        Some(inside) if inside.is_empty() => {
            let folder = path.display();
            Err(Diagnostic::new(
                Code::Usage,
                phrase!(
                    "there is no `.rules` file in `{folder}`",
                    "「{folder}」に .rules ファイルがありません"
                ),
            ))
        }
        inside => Ok(inside.unwrap_or_else(|| vec![path.clone()])),
    };
    Ok(paths.iter().map(opened).collect::<Result<Vec<_>, _>>()?.concat())
}
