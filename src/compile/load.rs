//! Reads and parses files, expanding each `use` in place, once a file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::origin::Origin;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::host::Files;
use crate::lang::phrase;
use crate::limits;
use crate::source::{Source, Span};
use crate::syntax::{self, ast};
use crate::vocabulary::{Keyword, Spelt};

pub(crate) type FileId = usize;

pub(crate) struct Parsed {
    pub(crate) source: Arc<Source>,
    pub(crate) syntax: ast::File,
    pub(crate) errors: Vec<Diagnostic>,
}

pub(crate) struct LoadedFile {
    pub(crate) origin: Origin,
    pub(crate) parsed: Arc<Parsed>,
    /// The text of each `use` that loaded, and its file.
    pub(crate) uses: Vec<(Span, FileId)>,
}

#[derive(Default)]
pub(crate) struct Loaded {
    pub(crate) files: Vec<LoadedFile>,
    /// Every declaration in load order: its file, and its index there.
    pub(super) order: Vec<(FileId, usize)>,
    /// The last file asked for: the one whose tests run.
    pub(crate) main: FileId,
    /// Every file that was read or tried.
    pub(crate) paths: Vec<PathBuf>,
    pub(super) errors: Vec<Diagnostic>,
    /// False if a file is missing, when every name that it declares would be an error too.
    pub(crate) is_whole: bool,
    known: HashMap<Origin, FileId>,
}

/// A file whose text is as it was in `earlier` is not parsed again.
pub(crate) fn load(origins: &[Origin], files: &dyn Files, earlier: Option<&Loaded>) -> Loaded {
    let loaded = Loaded { is_whole: true, ..Loaded::default() };
    let mut loader = Loader { files, earlier, loaded, open: Vec::new() };
    for origin in origins {
        loader.loaded.main = loader.include(origin, None).unwrap_or_default();
    }
    loader.loaded
}

struct Loader<'a> {
    files: &'a dyn Files,
    earlier: Option<&'a Loaded>,
    loaded: Loaded,
    /// The chain of files whose `use` lines led here.
    open: Vec<FileId>,
}

impl Loader<'_> {
    fn include(&mut self, origin: &Origin, at: Option<&Span>) -> Option<FileId> {
        let expanded = self.expand(origin).map_err(|error| {
            self.loaded.is_whole &= error.0.code == Code::UseCycle;
            self.loaded.errors.push(error.or_at(at));
        });
        expanded.ok()
    }

    fn expand(&mut self, origin: &Origin) -> Result<FileId, Diagnostic> {
        let identity = origin.identity(self.files);
        match self.loaded.known.get(&identity) {
            Some(file) if self.open.contains(file) => {
                let name = origin.name();
                return Err(problem!(
                    UseCycle,
                    "`{name}` ends up using itself",
                    "「{name}」が自分自身を use しています"
                )
                .help(phrase!(
                    "remove this line, or move what both files need into a third",
                    "この行を消すか、共通の部分を別のファイルに分けてください"
                )));
            }
            Some(&file) => return Ok(file),
            None if self.open.len() > limits::NESTING => {
                return Err(problem!(
                    Limit,
                    "the chain of `use` lines is too long",
                    "use の連鎖が長すぎます"
                ));
            }
            None => {}
        }
        self.loaded.paths.extend(origin.path().map(PathBuf::from));
        let parsed = self.parse(&identity, origin.read(self.files)?);
        let Parsed { syntax, errors, .. } = &*parsed;
        let is_a_use = |found: &&ast::KeywordUse| found.word.spelling == Keyword::Use.word();
        let mut uses = syntax.keywords.iter().filter(is_a_use).map(|found| &found.span);
        let lost_a_use = uses.any(|span| syntax.is_broken_at(span))
            || syntax.unknown_names().any(|name| Keyword::Use.is(&name.key));
        self.loaded.is_whole &=
            !lost_a_use && (errors.is_empty() || syntax.sound_declarations().next().is_some());
        self.loaded.errors.extend(errors.iter().cloned());

        let file = self.loaded.files.len();
        self.loaded.files.push(LoadedFile {
            origin: origin.clone(),
            parsed: parsed.clone(),
            uses: Vec::new(),
        });
        self.loaded.known.insert(identity, file);
        self.open.push(file);
        for (index, declaration) in syntax.declarations.iter().enumerate() {
            if let ast::DeclarationKind::Use(text) = &declaration.kind
                && !syntax.is_broken_at(&text.span)
            {
                let used = self.include(&origin.used(&text.value()), Some(&text.span));
                self.loaded.files[file].uses.extend(used.map(|used| (text.span.clone(), used)));
            } else {
                self.loaded.order.push((file, index));
            }
        }
        self.open.pop();
        Ok(file)
    }

    fn parse(&self, identity: &Origin, source: Arc<Source>) -> Arc<Parsed> {
        let kept = self
            .earlier
            .and_then(|earlier| Some(&earlier.files[*earlier.known.get(identity)?].parsed));
        let kept =
            kept.filter(|kept| kept.source.name == source.name && kept.source.text == source.text);
        kept.cloned().unwrap_or_else(|| {
            let (syntax, errors) = syntax::parse(&source);
            Arc::new(Parsed { source, syntax, errors })
        })
    }
}

impl Loaded {
    /// `identity` is a path as [`Files::identity`] gives it.
    pub(crate) fn file_at(&self, identity: &Path) -> Option<FileId> {
        self.known.get(&Origin::Path(identity.to_owned())).copied()
    }

    pub(crate) fn file_of(&self, span: &Span) -> Option<FileId> {
        self.files.iter().position(|file| Arc::ptr_eq(&file.parsed.source, &span.source))
    }

    pub(crate) fn syntax_of(&self, span: &Span) -> Option<&ast::File> {
        Some(&self.files[self.file_of(span)?].parsed.syntax)
    }

    /// Whether `user` is `used`, or reaches it through `use` lines.
    pub(crate) fn reaches(&self, user: FileId, used: FileId) -> bool {
        let mut seen = HashSet::from([user]);
        let mut next = vec![user];
        while let Some(file) = next.pop() {
            let uses = self.files[file].uses.iter().map(|&(_, other)| other);
            next.extend(uses.filter(|&other| seen.insert(other)));
        }
        seen.contains(&used)
    }
}
