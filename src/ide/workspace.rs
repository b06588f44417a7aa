//! The open documents, and the rules that each one is part of.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::overlay::Overlay;
use super::position::{Edit, Location, Position, Range};
use crate::compile::{Analysis, FileId, Index, Meaning, Occurrence, Origin, Recipe};
use crate::entries::technique_mentions;
use crate::host::Files;
use crate::ir::Game;
use crate::lang::Lang;
use crate::service::{self, is_rules_file};
use crate::source::{Source, Span};
use crate::vocabulary::Kind;
use crate::{limits, syntax};

/// How much of a folder is searched for the files that use an open one.
const MOST_ENTRIES: usize = 5_000;

pub(crate) struct Workspace {
    pub(crate) lang: Lang,
    /// Searched for the rules files that use an open one.
    pub(crate) folders: Vec<PathBuf>,
    /// What sheets and scenes are read under, and what a pack with no `use` loads on top of.
    pub(crate) base: Recipe,
    pub(super) files: Overlay,
    /// By the path of their last file. Stale ones are kept for the files that they parsed.
    projects: RefCell<HashMap<PathBuf, (Rc<Project>, u64)>>,
    revision: u64,
}

/// One rules file with all that it uses.
pub(super) struct Project {
    pub(super) analysis: Analysis,
    index: OnceCell<Index>,
}

/// A document within its project.
pub(super) struct View {
    pub(super) project: Rc<Project>,
    pub(super) file: FileId,
}

impl Project {
    pub(super) fn new(analysis: Analysis) -> Project {
        Project { analysis, index: OnceCell::new() }
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| self.with_builds(self.analysis.index(None)))
    }

    /// Adds the techniques that the tests' builds name, which the checker does not read.
    fn with_builds(&self, mut index: Index) -> Index {
        let Some(Game::Duel(rules)) = &self.analysis.game else { return index };
        let ids = Vec::from_iter(index.in_force(Kind::Technique));
        for (technique, span) in
            index.builds.iter().flat_map(|build| technique_mentions(build, rules))
        {
            if let Some((file, &id)) = self.analysis.loaded.file_of(&span).zip(ids.get(technique)) {
                let meaning = Meaning::Name(id);
                index.occurrences[file].push(Occurrence { span, meaning, is_declaration: false });
            }
        }
        index
            .occurrences
            .iter_mut()
            .for_each(|all| all.sort_by_key(|found| found.span.range().start));
        index
    }

    /// The same rules, read from other texts.
    pub(super) fn under(&self, files: &Overlay) -> Project {
        Project::new(service::analyse(
            self.analysis.recipe.clone(),
            files,
            Some(&self.analysis.loaded),
        ))
    }

    pub(super) fn locate(&self, span: &Span) -> Option<Location> {
        let file = self.analysis.loaded.file_of(span)?;
        Some(Location {
            origin: self.analysis.loaded.files[file].origin.clone(),
            range: Range::of(span),
        })
    }
}

impl View {
    pub(super) fn source(&self) -> &Arc<Source> {
        &self.project.analysis.loaded.files[self.file].parsed.source
    }

    pub(super) fn syntax(&self) -> &syntax::ast::File {
        &self.project.analysis.loaded.files[self.file].parsed.syntax
    }

    pub(super) fn at(&self, position: Position) -> Option<&Occurrence> {
        self.project.index().at(self.file, position.offset(self.source()))
    }
}

impl Workspace {
    pub(crate) fn new(saved: Option<Rc<dyn Files>>, lang: Lang) -> Workspace {
        let files = Overlay { saved, ..Overlay::default() };
        Workspace {
            lang,
            folders: Vec::new(),
            base: Recipe::default(),
            files,
            projects: RefCell::default(),
            revision: 0,
        }
    }

    #[cfg(any(test, feature = "page"))]
    pub(crate) fn files_with(&self, path: &Path, text: &str) -> impl Files + use<> {
        self.files.with_text(path, text)
    }

    pub(crate) fn files(&self) -> &dyn Files {
        &self.files
    }

    /// Or gives an open document its new text.
    pub(crate) fn open(&mut self, path: &Path, text: &str) {
        self.files.open.insert(path.to_owned(), text.into());
        self.touch();
    }

    pub(crate) fn close(&mut self, path: &Path) {
        self.files.open.remove(path);
        self.projects.get_mut().clear();
    }

    /// Says that something outside the editor may have changed.
    pub(crate) fn touch(&mut self) {
        self.revision += 1;
    }

    /// The rules that end with this file.
    pub(super) fn project(&self, path: &Path) -> Rc<Project> {
        let earlier = self.projects.borrow().get(path).cloned();
        if let Some((project, _)) =
            earlier.as_ref().filter(|(_, revision)| *revision == self.revision)
        {
            return project.clone();
        }
        let kept = earlier.as_ref().map(|(project, _)| &*project.analysis.loaded);
        let origin = Origin::Path(path.to_owned());
        let mut analysis = service::analyse(Recipe::of(origin.clone()), &self.files, kept);
        if !stands_alone(&analysis) && !self.base.origins.is_empty() {
            analysis =
                service::analyse(self.base.ending_in(origin), &self.files, Some(&analysis.loaded));
        }
        let project = Rc::new(Project::new(analysis));
        self.projects.borrow_mut().insert(path.to_owned(), (project.clone(), self.revision));
        project
    }

    /// A part that declares no game is seen within the rules of a file that uses it, if any does.
    pub(super) fn view(&self, path: &Path) -> Option<View> {
        let own = self.project(path);
        let user = (!stands_alone(&own.analysis)).then(|| {
            self.projects_with(path).into_iter().find(|project| stands_alone(&project.analysis))
        });
        let project = user.flatten().unwrap_or(own);
        Some(View { file: project.analysis.loaded.file_at(&self.files.identity(path))?, project })
    }

    /// The rules of every file, open or nearby, that loads this one.
    pub(super) fn projects_with(&self, path: &Path) -> Vec<Rc<Project>> {
        let identity = self.files.identity(path);
        let projects = self.rules_files_near(path).into_iter().map(|root| self.project(&root));
        projects.filter(|project| project.analysis.loaded.file_at(&identity).is_some()).collect()
    }

    /// Those that are open, beside this path, or anywhere in the workspace's folders.
    pub(super) fn rules_files_near(&self, path: &Path) -> Vec<PathBuf> {
        let list = |folder: &Path| self.files.list(folder).and_then(Result::ok).unwrap_or_default();
        let mut found = self.folders.clone();
        let mut next = 0;
        while let Some(entry) = found.get(next).filter(|_| found.len() < MOST_ENTRIES) {
            let is_hidden = |path: &PathBuf| {
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
            };
            found.extend(list(entry).into_iter().filter(|path| !is_hidden(path)));
            next += 1;
        }
        found.extend(path.parent().map(list).unwrap_or_default());
        found.extend(self.files.open.keys().cloned());
        found.retain(|path| is_rules_file(path));
        let by_identity = found.into_iter().map(|path| (self.files.identity(&path), path));
        BTreeMap::from_iter(by_identity).into_values().collect()
    }

    pub(crate) fn definition(&self, path: &Path, position: Position) -> Option<Location> {
        let view = self.view(path)?;
        match view.at(position)?.meaning {
            Meaning::Name(id) => view.project.locate(&view.project.index().definitions[id].name),
            Meaning::File(file) => view
                .project
                .locate(&view.project.analysis.loaded.files[file].parsed.source.span(0..0)),
            Meaning::Word(_) => None,
        }
    }

    /// `None` if there is nothing to change.
    pub(crate) fn format(&self, path: &Path) -> Option<Edit> {
        let source = self.files.source(path, limits::RULES_BYTES).ok()?;
        let formatted =
            syntax::format_around_errors(&source).filter(|text| *text != source.text)?;
        Some(Edit::of(&source.whole(), formatted.replace('\n', source.saved_as.line_end)))
    }
}

fn stands_alone(analysis: &Analysis) -> bool {
    analysis.loaded.files.iter().any(|file| file.parsed.syntax.declares_a_game())
}
