//! Files as the editor sees them: unsaved text before what is saved.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::host::Files;
use crate::source::Source;

#[derive(Clone, Default)]
pub(crate) struct Overlay {
    /// By identity.
    pub(super) open: BTreeMap<PathBuf, Rc<str>>,
    /// A browser has none.
    pub(super) saved: Option<Rc<dyn Files>>,
}

impl Files for Overlay {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        match self.open.get(&self.identity(path)) {
            Some(text) => Ok(text.bytes().take(most as usize).collect()),
            None => self.saved.as_ref().ok_or(io::ErrorKind::NotFound)?.read(path, most),
        }
    }

    fn list(&self, path: &Path) -> Option<io::Result<Vec<PathBuf>>> {
        let folder = self.identity(path);
        let inside =
            self.open.keys().filter_map(|file| file.strip_prefix(&folder).ok()?.iter().next());
        let mut entries: Vec<PathBuf> = inside.map(|name| path.join(name)).collect();
        match self.saved.as_ref().and_then(|saved| saved.list(path)) {
            Some(saved) => entries.extend(saved.unwrap_or_default()),
            None if entries.is_empty() => return None,
            None => {}
        }
        entries.sort();
        entries.dedup();
        Some(Ok(entries))
    }

    fn exists(&self, path: &Path) -> bool {
        self.open.contains_key(&self.identity(path))
            || self.saved.as_ref().is_some_and(|saved| saved.exists(path))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        if let Some(saved) = self.saved.as_ref().filter(|saved| saved.exists(path)) {
            return saved.identity(path);
        }
        // A file that was never saved has only its name to go by.
        let mut plain = PathBuf::new();
        for part in path.components().filter(|part| *part != Component::CurDir) {
            if part != Component::ParentDir || !plain.pop() {
                plain.push(part);
            }
        }
        plain
    }

    fn source(&self, path: &Path, limit: u64) -> Result<Arc<Source>, Diagnostic> {
        let name = path.display().to_string();
        match (self.open.get(&self.identity(path)), &self.saved) {
            (Some(text), _) if text.len() as u64 > limit => {
                Err(Diagnostic::too_large(&name, limit))
            }
            (Some(text), _) => Ok(Source::new(name, text)),
            (None, Some(saved)) => saved.source(path, limit),
            (None, None) => Err(Diagnostic::io(path, &io::ErrorKind::NotFound.into())),
        }
    }
}
