//! Reads and parses files, expanding each `use` in place, once a file.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builtin::BUILT_INS;
use crate::diagnostic::{self, Code, Diagnostic};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Source, Span, excerpt, key};
use crate::syntax::{self, ast};

/// Where a rules file comes from.
#[derive(Clone)]
pub(crate) enum Origin {
    BuiltIn(String),
    Path(PathBuf),
    Text { name: String, text: String },
}

impl Origin {
    /// What `use "NAME"` means in a file in `folder`.
    fn named(name: &str, folder: &Path) -> Origin {
        match name.to_ascii_lowercase().ends_with(".rules") {
            true => Origin::Path(folder.join(name.replace('\\', "/"))),
            false => Origin::BuiltIn(name.to_owned()),
        }
    }

    /// As on the command line, where a file may have any name that is not a built-in's.
    pub(crate) fn argument(path: &Path) -> Origin {
        let name = path.to_string_lossy();
        let is_built_in = BUILT_INS.iter().any(|(known, _)| *known == name);
        let looks_like_a_path = path.exists() || name.contains(['/', '\\', '.']);
        match is_built_in || !looks_like_a_path {
            true => Origin::BuiltIn(name.into_owned()),
            false => Origin::Path(path.to_owned()),
        }
    }

    pub(crate) fn name(&self) -> String {
        match self {
            Origin::BuiltIn(name) | Origin::Text { name, .. } => name.clone(),
            Origin::Path(path) => path.display().to_string(),
        }
    }

    /// The same for every way of naming one file.
    fn identity(&self) -> (u8, String) {
        match self {
            Origin::BuiltIn(name) => (0, key(name)),
            Origin::Path(path) => {
                (1, path.canonicalize().as_ref().unwrap_or(path).display().to_string())
            }
            Origin::Text { name, text } => (2, format!("{name}\n{text}")),
        }
    }

    fn read(&self) -> Result<Arc<Source>, Diagnostic> {
        match self {
            Origin::Path(path) => diagnostic::read(path, limits::RULES_BYTES),
            Origin::Text { name, text } if text.len() as u64 > limits::RULES_BYTES => {
                Err(Diagnostic::new(
                    Code::Limit,
                    phrase!(
                        "`{name}` is too large for a rules file",
                        "「{name}」はルールファイルとしては大きすぎます"
                    ),
                ))
            }
            Origin::Text { name, text } => Ok(Source::new(name, text)),
            Origin::BuiltIn(name) => {
                match BUILT_INS.iter().find(|(known, _)| *known == key(name)) {
                    Some((name, text)) => Ok(Source::new(*name, text)),
                    None => {
                        let shown = excerpt(name);
                        let message = phrase!(
                            "there are no built-in rules called `{shown}`",
                            "「{shown}」という組み込みルールはありません"
                        );
                        Err(Diagnostic::new(Code::UnknownName, message)
                            .offer(name, &BUILT_INS.map(|(known, _)| known))
                            .help(phrase!(
                                "the name of a file ends in `.rules`",
                                "ファイルを指すときは「.rules」まで書きます"
                            )))
                    }
                }
            }
        }
    }
}

pub(super) type FileId = usize;

pub(super) struct LoadedFile {
    pub(super) source: Arc<Source>,
    pub(super) syntax: ast::File,
    is_built_in: bool,
    uses: Vec<FileId>,
}

#[derive(Default)]
pub(super) struct Loaded {
    pub(super) files: Vec<LoadedFile>,
    /// Every declaration in load order: its file, and its index there.
    pub(super) order: Vec<(FileId, usize)>,
    /// The last file asked for: the one whose tests run.
    pub(super) main: FileId,
    pub(super) paths: Vec<PathBuf>,
    pub(super) errors: Vec<Diagnostic>,
    /// False if a file is missing, when every name that it declares would be an error too.
    pub(super) is_whole: bool,
    known: HashMap<(u8, String), FileId>,
    open: Vec<FileId>,
}

pub(super) fn load(origins: &[Origin]) -> Loaded {
    let mut loaded = Loaded { is_whole: true, ..Loaded::default() };
    for origin in origins {
        loaded.main = loaded.include(origin, None).unwrap_or_default();
    }
    loaded
}

impl Loaded {
    fn include(&mut self, origin: &Origin, at: Option<&Span>) -> Option<FileId> {
        match self.expand(origin) {
            Ok(file) => Some(file),
            Err(error) => {
                self.is_whole &= error.0.code == Code::UseCycle;
                self.errors.push(error.or_at(at));
                None
            }
        }
    }

    fn expand(&mut self, origin: &Origin) -> Result<FileId, Diagnostic> {
        let (identity, name) = (origin.identity(), origin.name());
        match self.known.get(&identity) {
            Some(file) if self.open.contains(file) => {
                let message = phrase!(
                    "`{name}` ends up using itself",
                    "「{name}」が自分自身を use しています"
                );
                return Err(Diagnostic::new(Code::UseCycle, message).help(phrase!(
                    "remove this line, or move what both files need into a third",
                    "この行を消すか、共通の部分を別のファイルに分けてください"
                )));
            }
            Some(&file) => return Ok(file),
            None if self.open.len() > limits::NESTING => {
                return Err(Diagnostic::new(
                    Code::Limit,
                    phrase!("the chain of `use` lines is too long", "use の連鎖が長すぎます"),
                ));
            }
            None => {}
        }
        let mut folder = Path::new("");
        if let Origin::Path(path) = origin {
            self.paths.push(path.clone());
            folder = path.parent().unwrap_or(folder);
        }
        let source = origin.read()?;
        let (syntax, errors) = syntax::parse(&source);
        let lost_a_use = syntax.broken.iter().any(|word| word == "use");
        self.is_whole &= !lost_a_use && (errors.is_empty() || !syntax.declarations.is_empty());
        self.errors.extend(errors);
        let (file, count) = (self.files.len(), syntax.declarations.len());
        let is_built_in = matches!(origin, Origin::BuiltIn(_));
        self.files.push(LoadedFile { source, syntax, is_built_in, uses: Vec::new() });
        self.known.insert(identity, file);
        self.open.push(file);
        for index in 0..count {
            if let ast::DeclarationKind::Use(text) =
                &self.files[file].syntax.declarations[index].kind
            {
                let (origin, span) = (Origin::named(&text.value(), folder), text.span.clone());
                let used = self.include(&origin, Some(&span));
                self.files[file].uses.extend(used);
            } else {
                self.order.push((file, index));
            }
        }
        self.open.pop();
        Ok(file)
    }

    /// Whether `user` is `used`, or reaches it through `use` lines.
    pub(super) fn reaches(&self, user: FileId, used: FileId) -> bool {
        let (mut seen, mut next) = (HashSet::from([user]), vec![user]);
        while let Some(file) = next.pop() {
            next.extend(self.files[file].uses.iter().filter(|&&other| seen.insert(other)));
        }
        seen.contains(&used)
    }

    /// Puts problems in reading order, without the warnings that only a built-in could mend.
    pub(super) fn tidy(&self, mut problems: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let file_of = |problem: &Diagnostic| {
            let span = problem.0.span.as_ref()?;
            self.files.iter().position(|file| Arc::ptr_eq(&file.source, &span.source))
        };
        problems.retain(|problem| {
            problem.is_error() || !file_of(problem).is_some_and(|file| self.files[file].is_built_in)
        });
        problems.sort_by_key(|problem| !problem.is_error());
        let left_out = problems.split_off(problems.len().min(limits::DIAGNOSTICS));
        problems.sort_by_cached_key(|problem| {
            (file_of(problem), problem.0.span.as_ref().map(|span| span.range().start))
        });
        if (!left_out.is_empty() || problems.len() == limits::DIAGNOSTICS)
            && let Some(last) = problems.pop()
        {
            problems.push(last.help(phrase!(
                "there may be more: mend these and check again",
                "ほかにもあるかもしれません。ここまでを直してからもう一度確認してください"
            )));
        }
        problems
    }
}
