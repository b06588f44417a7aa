//! Writing files: whole or not at all, and never over what is not ours.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::interrupt::temporary_files;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::disk::Disk;
use crate::host::Files;
use crate::lang::phrase;
use crate::report::html::Page;

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// Writes a temporary file beside `path`, and then lets `finish` put it in place.
fn staged(
    path: &Path,
    contents: Contents<'_>,
    finish: impl FnOnce(NamedTempFile) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut pending = temporary_files();
    // Opened as any new file is, so that it gets the usual permissions and not private ones.
    let file = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?;
    let temporary = file.path().to_owned();
    pending.push(temporary.clone());
    drop(pending);

    let written = write_to(file.as_file(), contents);
    let mut pending = temporary_files();
    pending.retain(|other| *other != temporary);
    written.and_then(|()| finish(file))
}

fn write_to(file: &File, contents: Contents<'_>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    contents(&mut out).and_then(|()| out.flush())
}

/// Replaces the contents of the file, or of what it links to, and keeps all else about it.
pub(super) fn replace(path: &Path, contents: Contents<'_>) -> Result<(), Diagnostic> {
    let written = match existing(path)? {
        None => staged(path, contents, |file| Ok(file.persist(path).map(drop)?)),
        Some(old) if old.is_file() => path
            .canonicalize()
            .and_then(|real| staged(&real, contents, |file| take_over(file, &real, &old))),
        Some(_) => File::create(path).and_then(|device| write_to(&device, contents)),
    };
    written.map_err(|error| Diagnostic::io(path, &error))
}

fn take_over(mut new: NamedTempFile, path: &Path, old: &Metadata) -> io::Result<()> {
    new.as_file().sync_all()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() == 1 && fchown(&new, Some(old.uid()), Some(old.gid())).is_ok() {
            new.as_file().set_permissions(old.permissions())?;
            return Ok(new.persist(path).map(drop)?);
        }
    }
    // Renaming would part the file from its other names or its owner, so it is written over. If
    // that fails part of the way, the temporary file stays, with the whole text.
    let mut file = File::options().write(true).open(path)?;
    new.disable_cleanup(true);
    new.rewind()?;
    let length = io::copy(&mut new, &mut file)?;
    file.set_len(length)?;
    file.sync_all()?;
    new.close()
}

/// What is at the path now, unless that cannot be written to.
fn existing(path: &Path) -> Result<Option<Metadata>, Diagnostic> {
    let name = path.display();
    let message = match fs::metadata(path) {
        Ok(old) if old.is_dir() => phrase!("`{name}` is a folder", "「{name}」はフォルダです"),
        Ok(old) if old.permissions().readonly() => {
            phrase!("`{name}` is read-only", "「{name}」は読み取り専用です")
        }
        Err(_) if path.is_symlink() => {
            phrase!("`{name}` is a link that leads nowhere", "「{name}」はリンク先のないリンクです")
        }
        found => return Ok(found.ok()),
    };
    Err(Diagnostic::new(Code::Io, message))
}

/// Writes the file unless something is there already, and says whether it did.
pub(super) fn create(path: &Path, text: &str) -> Result<bool, Diagnostic> {
    path.parent().map_or(Ok(()), create_folder)?;
    match staged(path, &|out| out.write_all(text.as_bytes()), |file| {
        Ok(file.persist_noclobber(path).map(drop)?)
    }) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(Diagnostic::io(path, &error)),
    }
}

/// Refuses a path where something is already.
pub(super) fn create_new(path: &Path, text: &str) -> Result<(), Diagnostic> {
    create(path, text)?.then_some(()).ok_or_else(|| exists_already(path))
}

/// For a file that [`create_new`] will write after long work. Makes its folder.
pub(super) fn check_new_target(path: &Path) -> Result<(), Diagnostic> {
    if path.symlink_metadata().is_ok() {
        return Err(exists_already(path));
    }
    path.parent().map_or(Ok(()), create_folder)
}

fn exists_already(path: &Path) -> Diagnostic {
    let name = path.display();
    problem!(
        Io,
        "`{name}` exists already, so it is left alone",
        "「{name}」はすでにあるので、上書きしません"
    )
}

pub(super) fn create_folder(path: &Path) -> Result<(), Diagnostic> {
    fs::create_dir_all(path).map_err(|error| Diagnostic::io(path, &error))
}

/// A page may replace an empty file or one of this tool's own pages, and nothing else.
pub(super) fn check_page_target(path: &Path) -> Result<(), Diagnostic> {
    let unusable = |error| Diagnostic::io(path, &error);
    match existing(path)? {
        Some(old) if !old.is_file() => return Ok(()),
        Some(old)
            if old.len() > 0
                && !Page::is_own(&Disk::default().read(path, 1024).map_err(unusable)?) =>
        {
            let path = path.display();
            return Err(problem!(
                Io,
                "`{path}` exists and is not a page that this tool wrote, so it is left alone",
                "「{path}」はすでにあり、このツールが書いたページではないので上書きしません"
            ));
        }
        _ => {}
    }
    staged(&Disk::default().identity(path), &|_| Ok(()), |_| Ok(())).map_err(unusable)
}
