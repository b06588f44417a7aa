//! Rules files to checked rules: load, amend, resolve, check, lower.

mod builtin;
mod catalog;
mod checks;
mod combat;
mod constants;
mod context;
mod duel;
mod expression;
mod lint;
mod load;
mod members;
mod names;
mod place;
mod recipe;
mod schema;
mod setting;
mod statement;
mod symbols;

use std::sync::Arc;

use sha2::{Digest, Sha256};

pub(crate) use builtin::{BUILT_INS, DEFAULT_COMBAT, DEFAULT_DUEL};
pub(crate) use load::Origin;
pub(crate) use recipe::Recipe;

use self::catalog::Catalog;
use self::context::Context;
use self::place::Place;
use self::symbols::Symbols;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::{Check, CombatRules, DuelRules, Expr, Game, Type};
use crate::lang::phrase;
use crate::source::Source;
use crate::syntax::{self, ast::Kind};

pub(crate) struct Compiled {
    pub(crate) game: Game,
    pub(crate) checks: Vec<Check>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) recipe: Recipe,
    /// A hash of the rules' meaning: layout, comments and tests do not change it.
    pub(crate) fingerprint: String,
    symbols: Symbols,
}

pub(crate) fn compile(recipe: Recipe) -> Result<Compiled, Error> {
    let loaded = load::load(&recipe.origins);
    let mut problems = loaded.errors.clone();
    if !loaded.is_whole {
        return Err(Error(problems));
    }
    let parsed = recipe.settings.iter().map(|text| setting::parse(text));
    let settings: Vec<_> =
        parsed.filter_map(|setting| setting.map_err(|error| problems.push(error)).ok()).collect();
    let catalog = Catalog::assemble(&loaded, &settings, &mut problems);
    let symbols = constants::resolve(&catalog, &mut problems);
    let mut context = Context::new(&symbols, &mut problems);
    let game = match catalog.game(&loaded, context.problems) {
        Some(Kind::Combat) => {
            combat::lower(&catalog, &mut context).map(|rules| Game::Combat(Box::new(rules)))
        }
        Some(_) => duel::lower(&catalog, &mut context).map(|rules| Game::Duel(Arc::new(rules))),
        None => None,
    };
    let checks = checks::lower(&catalog, &loaded, &mut context);
    let sound = |problems: &[Diagnostic]| !problems.iter().any(Diagnostic::is_error);
    if let Some(game) = game.as_ref().filter(|_| sound(&problems)) {
        lint::lint(game, &catalog, &symbols, &mut problems);
    }
    let problems = loaded.tidy(problems);
    match game.filter(|_| sound(&problems)) {
        Some(game) => Ok(Compiled {
            fingerprint: fingerprint(&game),
            game,
            checks,
            warnings: problems,
            recipe,
            symbols,
        }),
        None => Err(Error(problems)),
    }
}

fn fingerprint(game: &Game) -> String {
    let meaning = serde_json::to_vec(game).unwrap_or_default();
    Sha256::digest(meaning).iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}

impl Compiled {
    pub(crate) fn duel(&self) -> Result<&DuelRules, Diagnostic> {
        self.shared_duel().map(Arc::as_ref)
    }

    pub(crate) fn shared_duel(&self) -> Result<&Arc<DuelRules>, Diagnostic> {
        let name = self.recipe.name();
        match &self.game {
            Game::Duel(rules) => Ok(rules),
            Game::Combat(_) => Err(Diagnostic::new(
                Code::WrongGame,
                phrase!(
                    "`{name}` holds Aの魔法陣 combat rules, and this needs Setsugekka rules",
                    "「{name}」はAの魔法陣の戦闘ルールです。ここでは雪月花のルールが必要です"
                ),
            )
            .help(phrase!(
                "use these rules with `setsugekka mahoujin …`",
                "このルールは「setsugekka mahoujin …」で使います"
            ))),
        }
    }

    pub(crate) fn combat(&self) -> Result<&CombatRules, Diagnostic> {
        let name = self.recipe.name();
        match &self.game {
            Game::Combat(rules) => Ok(rules),
            Game::Duel(_) => Err(Diagnostic::new(
                Code::WrongGame,
                phrase!(
                    "`{name}` holds Setsugekka rules, and this needs Aの魔法陣 combat rules",
                    "「{name}」は雪月花のルールです。ここではAの魔法陣の戦闘ルールが必要です"
                ),
            )
            .help(phrase!(
                "combat rules start with `use \"mahoujin\"`",
                "戦闘ルールは「use \"mahoujin\"」で始めます"
            ))),
        }
    }

    /// A condition on one fighter's stats, as `--where` takes it.
    pub(crate) fn stat_condition(&self, text: &str) -> Result<Expr, Error> {
        let value = syntax::parse_value(&Source::new("--where", text).whole())?;
        let mut problems = Vec::new();
        let condition =
            Context::new(&self.symbols, &mut problems).value(&value, Place::Build, Type::Condition);
        if problems.iter().any(Diagnostic::is_error) { Err(Error(problems)) } else { Ok(condition) }
    }
}
