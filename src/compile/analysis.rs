//! Runs the compiler's passes, each on whatever the ones before it could make out.

use std::collections::HashSet;
use std::sync::Arc;

use super::catalog::Catalog;
use super::context::Context;
use super::load::Loaded;
use super::origin::Origin;
use super::recipe::Recipe;
use super::symbols::Symbols;
use super::{checks, combat, constants, duel, lint, wording, workload};
use crate::diagnostic::Diagnostic;
use crate::ir::{Check, Game};
use crate::lang::phrase;
use crate::limits;
use crate::source::Span;
use crate::vocabulary::Kind;

/// All that is known of a set of rules, errors or not.
pub(crate) struct Analysis {
    pub(crate) recipe: Recipe,
    pub(crate) loaded: Arc<Loaded>,
    pub(crate) symbols: Symbols,
    /// In reading order.
    pub(crate) problems: Vec<Diagnostic>,
    /// Where there are errors, it has stand-ins for what they spoilt, and must not be played.
    pub(crate) game: Option<Game>,
    pub(crate) checks: Vec<Check>,
}

impl Analysis {
    /// `loaded` holds the recipe's files.
    pub(crate) fn new(recipe: Recipe, loaded: Arc<Loaded>) -> Analysis {
        let mut problems = loaded.errors.clone();
        let catalog = Catalog::assemble(&loaded, &recipe.settings, &mut problems);
        let symbols = constants::resolve(&catalog, &mut problems);
        let mut context = Context::new(&symbols, &mut problems);
        let kind = catalog.game(&loaded, context.problems);
        // Checks come first, since the state keeps `previous` even if only they read it.
        let checks = checks::lower(&catalog, &loaded, &mut context);
        let game = match kind {
            Some(Kind::Combat) => {
                combat::lower(&catalog, &mut context).map(Arc::new).map(Game::Combat)
            }
            Some(_) => duel::lower(&catalog, &mut context).map(Arc::new).map(Game::Duel),
            None => None,
        };
        if let Some(game) = game.as_ref().filter(|_| !problems.iter().any(Diagnostic::is_error)) {
            if let Game::Duel(rules) = game {
                problems.extend(workload::check(rules).err());
            }
            lint::lint(game, &catalog, &symbols, &mut problems);
        }
        // What else seems wrong in a declaration with a syntax error is only its echo.
        let is_echo =
            |span: &Span| loaded.syntax_of(span).is_some_and(|file| file.is_broken_at(span));
        let mut found = problems.split_off(loaded.errors.len());
        found.retain(|problem| !problem.0.span.as_ref().is_some_and(is_echo));
        // A passive is gone through twice, as a technique and as a status.
        let mut seen = HashSet::new();
        found.retain(|Diagnostic(found)| {
            seen.insert((found.message.clone(), format!("{:?}", found.span)))
        });
        problems.append(&mut found);
        wording::follow_spelling(&mut problems, &loaded);
        if !loaded.is_whole {
            problems.truncate(loaded.errors.len());
        }
        let problems = if loaded.is_whole { tidied(problems, &loaded) } else { problems };
        Analysis { recipe, loaded, symbols, problems, game, checks }
    }

    pub(crate) fn is_sound(&self) -> bool {
        !self.problems.iter().any(Diagnostic::is_error)
    }
}

/// In reading order, without the warnings that only a built-in could mend.
fn tidied(mut problems: Vec<Diagnostic>, loaded: &Loaded) -> Vec<Diagnostic> {
    let file_of = |problem: &Diagnostic| loaded.file_of(problem.0.span.as_ref()?);
    let is_built_in = |file: usize| matches!(loaded.files[file].origin, Origin::BuiltIn(_));
    problems.retain(|problem| problem.is_error() || !file_of(problem).is_some_and(is_built_in));
    problems.sort_by_key(|problem| !problem.is_error());
    problems.truncate(limits::DIAGNOSTICS);
    problems.sort_by_cached_key(|problem| {
        (file_of(problem), problem.0.span.as_ref().map(|span| span.range().start))
    });
    if let Some(last) = problems.get_mut(limits::DIAGNOSTICS - 1) {
        last.0.help.push(phrase!(
            "there may be more: mend these and check again",
            "ほかにもあるかもしれません。ここまでを直してからもう一度確認してください"
        ));
    }
    problems
}
