//! Finding every problem in rules files, sheets and scenes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::combat::scene;
use super::rules::{compile, is_rules_file};
use crate::character::{Guidance, Roster};
use crate::compile::{BUILT_INS, Compiled, DEFAULT_DUEL, Origin, Recipe, load};
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Files;
use crate::ir::Game;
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

impl CheckRequest<'_> {
    /// A recipe for each rules file, and the paths that hold anything else.
    fn sorted(&self, files: &dyn Files) -> (Vec<Recipe>, Vec<&PathBuf>) {
        let is_built_in = |path: &Path| BUILT_INS.iter().any(|(name, _)| path == Path::new(name));
        let is_rules =
            |path: &Path| is_rules_file(path) || is_built_in(path) && !files.exists(path);
        let mut recipes = Vec::new();
        let mut others = Vec::new();
        for path in self.paths {
            let inside = files.list(path).filter(|_| !is_rules(path)).and_then(Result::ok);
            let inside = inside.unwrap_or_else(|| vec![path.clone()]);
            let rules = inside.iter().filter(|path| is_rules(path));
            recipes.extend(rules.map(|path| self.base.ending_in(Origin::argument(path, files))));
            if inside.is_empty() || !inside.iter().all(|path| is_rules(path)) {
                others.push(path);
            }
        }
        (recipes, others)
    }

    /// Every path that checking reads or tries to.
    pub(crate) fn paths_read(&self, files: &dyn Files) -> Vec<PathBuf> {
        let recipes = self.sorted(files).0.into_iter().chain([self.base.clone()]);
        let used = recipes.flat_map(|recipe| load(&recipe.origins, files, None).paths);
        used.chain(self.paths.iter().cloned()).collect()
    }
}

pub(crate) fn check(request: &CheckRequest<'_>, files: &dyn Files) -> CheckReport {
    let (recipes, others) = request.sorted(files);
    let mut report = CheckReport::default();
    for recipe in recipes {
        check_rules(recipe, files, &mut report);
    }
    if (request.paths.is_empty() || !others.is_empty())
        && let Some(compiled) = check_rules(request.base.or(DEFAULT_DUEL), files, &mut report)
    {
        for path in others {
            check_other(path, &compiled, request, files, &mut report);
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

/// Characters under the rules of a duel, and a scene under those of combat.
fn check_other(
    path: &Path,
    compiled: &Arc<Compiled>,
    request: &CheckRequest<'_>,
    files: &dyn Files,
    report: &mut CheckReport,
) {
    let Game::Duel(rules) = &compiled.game else {
        if let Err(error) = scene(compiled, path, request.seed, files) {
            report.diagnostics.extend(error.0);
        }
        return;
    };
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
