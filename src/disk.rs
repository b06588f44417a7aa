//! The file system, for the front ends that have one.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use crate::host::Files;

#[derive(Clone, Copy, Default)]
pub(crate) struct Disk {
    pub(crate) encoding: Option<&'static Encoding>,
}

impl Files for Disk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        first_bytes(File::open(path)?, most)
    }

    fn list(&self, path: &Path) -> Option<io::Result<Vec<PathBuf>>> {
        path.is_dir().then(|| {
            let entries = path.read_dir()?.map(|entry| Ok(entry?.path()));
            let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
            paths.sort();
            Ok(paths)
        })
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn can_reread(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.encoding
    }
}

/// Standard input, as the one file that there is, in the encodings of the disk.
#[cfg(feature = "cli")]
pub(crate) struct Stdin(pub(crate) Disk);

#[cfg(feature = "cli")]
impl Stdin {
    pub(crate) fn is_named(path: &Path) -> bool {
        path == Path::new("-")
    }
}

#[cfg(feature = "cli")]
impl Files for Stdin {
    fn read(&self, _: &Path, most: u64) -> io::Result<Vec<u8>> {
        first_bytes(io::stdin(), most)
    }

    fn list(&self, _: &Path) -> Option<io::Result<Vec<PathBuf>>> {
        None
    }

    fn exists(&self, _: &Path) -> bool {
        true
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.0.encoding
    }
}

fn first_bytes(input: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most).read_to_end(&mut bytes).map(|_| bytes)
}
