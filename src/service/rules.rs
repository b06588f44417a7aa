//! Jobs on rules files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::compile::{Analysis, Compiled, Loaded, Recipe, load};
use crate::diagnostic::{Diagnostic, Error, problem};
use crate::host::Files;
use crate::report::rules::{Audience, Rulebook, changes_for};
use crate::report::verification::TestReport;
use crate::source::Source;
use crate::syntax;
use crate::verify::{Sampling, verify};

/// Files that are as they were in `earlier` are not parsed again.
pub(crate) fn analyse(recipe: Recipe, files: &dyn Files, earlier: Option<&Loaded>) -> Analysis {
    let loaded = Arc::new(load(&recipe.origins, files, earlier));
    Analysis::new(recipe, loaded)
}

pub(crate) fn compile(recipe: Recipe, files: &dyn Files) -> Result<Arc<Compiled>, Error> {
    Compiled::new(analyse(recipe, files, None))
}

/// A variant is compared with the file that declares its game, if that works by itself.
pub(crate) fn rulebook(compiled: Arc<Compiled>, files: &dyn Files) -> Rulebook {
    let is_variant = compiled.loaded.files.len() > 1 || !compiled.recipe.settings.is_empty();
    let mut all = compiled.loaded.files.iter();
    let base = all.find(|file| is_variant && file.parsed.syntax.declares_a_game());
    let base = base.and_then(|file| compile(Recipe::of(file.origin.clone()), files).ok());
    Rulebook {
        changes: base.map_or(Vec::new(), |base| changes_for(Audience::Players, &base, &compiled)),
        compiled,
    }
}

pub(crate) fn test(compiled: &Arc<Compiled>, options: Sampling<'_>) -> Result<TestReport, Error> {
    Ok(TestReport { compiled: compiled.clone(), verification: verify(compiled, options)? })
}

/// The canonical layout of a file, unless it has errors: of syntax, or any in `recipe`.
pub(crate) fn format(
    source: &Arc<Source>,
    recipe: Option<Recipe>,
    files: &dyn Files,
) -> Result<String, Error> {
    let formatted = syntax::format(source)?;
    // A pack meant to be loaded after other rules cannot be checked by itself.
    if let Some(recipe) = recipe.filter(|_| syntax::parse(source).0.stands_alone()) {
        compile(recipe, files)?;
    }
    Ok(formatted)
}

pub(crate) fn is_rules_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rules"))
}

/// The paths, with each folder replaced by the rules files directly in it.
pub(crate) fn rules_files(
    paths: &[PathBuf],
    files: &dyn Files,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut found = Vec::new();
    for path in paths {
        let Some(entries) = files.list(path) else {
            found.push(path.clone());
            continue;
        };
        let mut entries = entries.map_err(|error| Diagnostic::io(path, &error))?;
        entries.retain(|entry| is_rules_file(entry));
        if entries.is_empty() {
            let folder = path.display();
            return Err(problem!(
                Usage,
                "there is no `.rules` file in `{folder}`",
                "「{folder}」に .rules ファイルがありません"
            ));
        }
        found.append(&mut entries);
    }
    Ok(found)
}
