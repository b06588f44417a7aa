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
    /// By the path that each was opened under. What a path leads to can change, as when it is first saved.
    pub(super) open: BTreeMap<PathBuf, Rc<str>>,
    /// A browser has none.
    pub(super) saved: Option<Rc<dyn Files>>,
}

impl Overlay {
    fn open_text(&self, path: &Path) -> Option<&Rc<str>> {
        self.open.get(path).or_else(|| {
            let identity = self.identity(path);
            self.open.iter().find(|(open, _)| self.identity(open) == identity).map(|(_, text)| text)
        })
    }

    /// The same files, with another text for this one under all its names.
    pub(super) fn with_text(&self, path: &Path, text: &str) -> Overlay {
        let (mut files, identity) = (self.clone(), self.identity(path));
        files.open.retain(|open, _| self.identity(open) != identity);
        files.open.insert(path.to_owned(), text.into());
        files
    }
}

impl Files for Overlay {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        match self.open_text(path) {
            Some(text) => Ok(text.bytes().take(most as usize).collect()),
            None => self.saved.as_ref().ok_or(io::ErrorKind::NotFound)?.read(path, most),
        }
    }

    fn list(&self, path: &Path) -> Option<io::Result<Vec<PathBuf>>> {
        let folder = self.identity(path);
        let inside = |file: &PathBuf| {
            Some(path.join(self.identity(file).strip_prefix(&folder).ok()?.iter().next()?))
        };
        let mut entries: Vec<PathBuf> = self.open.keys().filter_map(inside).collect();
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
        self.saved.as_ref().is_some_and(|saved| saved.exists(path))
            || self.open_text(path).is_some()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        if let Some(saved) = self.saved.as_ref().filter(|saved| saved.exists(path)) {
            return saved.identity(path);
        }
        // A file that was never saved has only its folder and its name to go by.
        let mut plain = path.parent().map(|folder| self.identity(folder)).unwrap_or_default();
        match path.components().next_back() {
            Some(Component::ParentDir) if plain.pop() => {}
            Some(Component::CurDir) | None => {}
            Some(name) => plain.push(name),
        }
        plain
    }

    fn source(&self, path: &Path, limit: u64) -> Result<Arc<Source>, Diagnostic> {
        let name = path.display().to_string();
        match (self.open_text(path), &self.saved) {
            (Some(text), _) if text.len() as u64 > limit => {
                Err(Diagnostic::too_large(&name, limit))
            }
            (Some(text), _) => Ok(Source::new(name, text)),
            (None, Some(saved)) => saved.source(path, limit),
            (None, None) => Err(Diagnostic::io(path, &io::ErrorKind::NotFound.into())),
        }
    }
}
