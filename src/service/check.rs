//! Finding every problem in rules files, sheets and scenes.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::combat::scene;
use super::rules::{compile, is_rules_file};
use crate::compile::{BUILT_INS, Compiled, DEFAULT_COMBAT, DEFAULT_DUEL, Origin, Recipe, load};
use crate::diagnostic::{Code, Diagnostic};
use crate::entries::{Guidance, Roster};
use crate::host::Files;
use crate::ir::{DuelRules, Game};
use crate::limits;
use crate::mahoujin::Scene;
use crate::report::check::{CheckReport, Sound};
use crate::verify::inspect;

pub(crate) struct CheckRequest<'a> {
    /// Rules files, sheets, scenes and folders.
    pub(crate) paths: &'a [PathBuf],
    /// What each rules file loads on top of, and the others are read under. It may name no file.
    pub(crate) base: Recipe,
    pub(crate) guidance: Guidance,
    pub(crate) seed: u64,
}

/// What a request's paths hold.
#[derive(Default)]
struct Sorted<'a> {
    recipes: Vec<Recipe>,
    scenes: Vec<PathBuf>,
    /// The paths that hold anything else.
    others: Vec<&'a PathBuf>,
}

/// Scenes are looked for so many folders down, which also ends a loop of links.
const FOLDER_DEPTH: usize = 3;

impl Sorted<'_> {
    /// Says whether the folder holds anything else.
    fn add_scenes_below(&mut self, folder: &Path, files: &dyn Files, depth: usize) -> bool {
        let Some(Ok(inside)) = files.list(folder).filter(|_| depth > 0) else { return true };
        let mut holds_others = false;
        for path in inside {
            if is_scene(&path, files) {
                self.scenes.push(path);
            } else {
                holds_others |= self.add_scenes_below(&path, files, depth - 1);
            }
        }
        holds_others
    }
}

impl CheckRequest<'_> {
    fn sorted(&self, files: &dyn Files) -> Sorted<'_> {
        let is_built_in = |path: &Path| BUILT_INS.iter().any(|(name, _)| path == Path::new(name));
        let is_rules =
            |path: &Path| is_rules_file(path) || is_built_in(path) && !files.exists(path);
        let mut sorted = Sorted::default();
        for path in self.paths {
            let inside = files.list(path).filter(|_| !is_rules(path)).and_then(Result::ok);
            let inside = inside.unwrap_or_else(|| vec![path.clone()]);
            let mut holds_others = inside.is_empty();
            for file in inside {
                if files.list(&file).is_some() && !is_rules(&file) {
                    holds_others |= sorted.add_scenes_below(&file, files, FOLDER_DEPTH);
                } else if is_rules(&file) {
                    sorted.recipes.push(self.base.ending_in(Origin::argument(&file, files)));
                } else if is_scene(&file, files) {
                    sorted.scenes.push(file);
                } else {
                    holds_others = true;
                }
            }
            sorted.others.extend(holds_others.then_some(path));
        }
        sorted
    }

    /// Every path that checking reads or tries to.
    pub(crate) fn paths_read(&self, files: &dyn Files) -> Vec<PathBuf> {
        let recipes = self.sorted(files).recipes.into_iter().chain([self.base.clone()]);
        let used = recipes.flat_map(|recipe| load(&recipe.origins, files, None).paths);
        used.chain(self.paths.iter().cloned()).collect()
    }
}

fn is_scene(path: &Path, files: &dyn Files) -> bool {
    files.can_reread(path)
        && files.source(path, limits::ROSTER_BYTES).is_ok_and(|source| Scene::is_meant(&source))
}

pub(crate) fn check(request: &CheckRequest<'_>, files: &dyn Files) -> CheckReport {
    let Sorted { recipes, scenes, others } = request.sorted(files);
    let mut report = CheckReport::default();
    for recipe in recipes {
        check_rules(recipe, files, &mut report);
    }
    let is_about_scenes = others.is_empty() && !scenes.is_empty();
    let default = if is_about_scenes { DEFAULT_COMBAT } else { DEFAULT_DUEL };
    if (request.paths.is_empty() || !others.is_empty() || is_about_scenes)
        && let Some(compiled) = check_rules(request.base.or(default), files, &mut report)
    {
        let unsorted = match &compiled.game {
            Game::Duel(rules) => {
                let files = &Hiding { files, hidden: scenes.iter().collect() };
                others
                    .iter()
                    .for_each(|path| check_entries(path, rules, request, files, &mut report));
                Vec::new()
            }
            Game::Combat(_) => others,
        };
        let combat = match compiled.combat() {
            Err(_) if !scenes.is_empty() => {
                check_rules(Recipe::default().or(DEFAULT_COMBAT), files, &mut report)
            }
            _ => Some(compiled),
        };
        for (path, compiled) in
            scenes.iter().chain(unsorted).filter_map(|path| Some((path, combat.as_ref()?)))
        {
            check_scene(path, compiled, request.seed, files, &mut report);
        }
    }
    let mut seen = HashSet::new();
    report.diagnostics.retain(|found| {
        seen.insert((
            found.file().map(str::to_owned),
            found.line(),
            found.column(),
            found.0.message.en.clone(),
        ))
    });
    let is_misuse = |found: &Diagnostic| {
        let is_unplaced = found.file().is_none()
            && matches!(found.0.code, Code::Io | Code::UnknownName | Code::Usage);
        is_unplaced || request.base.settings.iter().any(|setting| setting.is_at_fault_in(found))
    };
    report.was_misused =
        report.diagnostics.iter().any(|found| found.is_error() && is_misuse(found));
    report
}

fn check_rules(
    recipe: Recipe,
    files: &dyn Files,
    report: &mut CheckReport,
) -> Option<Arc<Compiled>> {
    let compiled =
        compile(recipe, files).map_err(|error| report.diagnostics.extend(error.0)).ok()?;
    report.diagnostics.extend(compiled.warnings.iter().chain(&compiled.advice).cloned());
    report.diagnostics.extend(inspect(&compiled.game, &compiled.checks));
    report.sound.push(Sound::Rules(compiled.clone()));
    Some(compiled)
}

fn check_scene(
    path: &Path,
    compiled: &Arc<Compiled>,
    seed: u64,
    files: &dyn Files,
    report: &mut CheckReport,
) {
    match scene(compiled, path, seed, files).map(|played| played.scene) {
        Ok(Scene { warnings, errors, parties, .. }) => {
            let cast = parties.into_iter().map(|party| party.name).collect();
            let name = path.display().to_string();
            report.sound.extend(errors.is_empty().then_some(Sound::Scene { name, cast }));
            report.diagnostics.extend(warnings.into_iter().chain(errors));
        }
        Err(error) => report.diagnostics.extend(error.0),
    }
}

/// The same files, but for some that no folder lists.
struct Hiding<'a> {
    files: &'a dyn Files,
    hidden: HashSet<&'a PathBuf>,
}

impl Files for Hiding<'_> {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.files.read(path, most)
    }

    fn list(&self, path: &Path) -> Option<io::Result<Vec<PathBuf>>> {
        let shown = |all: Vec<PathBuf>| {
            all.into_iter().filter(|path| !self.hidden.contains(path)).collect()
        };
        self.files.list(path).map(|listed| listed.map(shown))
    }

    fn exists(&self, path: &Path) -> bool {
        self.files.exists(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn encoding(&self) -> Option<&'static Encoding> {
        self.files.encoding()
    }
}

fn check_entries(
    path: &Path,
    rules: &DuelRules,
    request: &CheckRequest<'_>,
    files: &dyn Files,
    report: &mut CheckReport,
) {
    let mut roster = match Roster::gather(&[path.to_owned()], &request.guidance, rules, files) {
        Ok(roster) => roster,
        Err(error) => return report.diagnostics.extend(error.0),
    };
    roster.warn_of_namesakes();
    report.diagnostics.extend(roster.errors());
    report.diagnostics.append(&mut roster.warnings);
    for character in roster.sorted().0 {
        report
            .sound
            .push(Sound::Character { build: character.build.spell(rules), name: character.name });
    }
}
