//! Rules without errors, which can be played.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::analysis::Analysis;
use super::context::Context;
use super::load::Loaded;
use super::recipe::Recipe;
use super::setting::Setting;
use super::symbols::Symbols;
use crate::diagnostic::{Diagnostic, Error, Severity, problem};
use crate::ir::{Check, CombatRules, DuelRules, Expr, Game, Subject, Type};
use crate::lang::phrase;
use crate::source::Source;
use crate::syntax;
use crate::syntax::ast::Name;
use crate::vocabulary::Place;

pub(crate) struct Compiled {
    pub(crate) game: Game,
    pub(crate) checks: Vec<Check>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) advice: Vec<Diagnostic>,
    pub(crate) recipe: Recipe,
    /// A hash of the rules' meaning: layout, comments and tests do not change it.
    pub(crate) fingerprint: String,
    pub(crate) loaded: Arc<Loaded>,
    symbols: Symbols,
}

impl Compiled {
    pub(crate) fn new(analysis: Analysis) -> Result<Arc<Compiled>, Error> {
        let is_sound = analysis.is_sound();
        let Analysis { recipe, loaded, symbols, problems, game, checks } = analysis;
        let Some(game) = game.filter(|_| is_sound) else { return Err(Error(problems)) };
        let hash = Sha256::digest(serde_json::to_vec(&game).unwrap_or_default());
        let fingerprint = hash.iter().take(6).map(|byte| format!("{byte:02x}")).collect();
        let (advice, warnings) =
            problems.into_iter().partition(|found| found.severity() == Severity::Advice);
        Ok(Arc::new(Compiled {
            game,
            checks,
            warnings,
            advice,
            recipe,
            fingerprint,
            loaded,
            symbols,
        }))
    }

    /// The same files, as they were read, with one more setting.
    pub(crate) fn with(&self, setting: Setting) -> Result<Arc<Compiled>, Error> {
        self.with_all([setting])
    }

    pub(crate) fn with_all(
        &self,
        settings: impl IntoIterator<Item = Setting>,
    ) -> Result<Arc<Compiled>, Error> {
        Compiled::new(Analysis::new(self.recipe.with(settings), self.loaded.clone()))
    }

    pub(crate) fn duel(&self) -> Result<&Arc<DuelRules>, Diagnostic> {
        if let Game::Duel(rules) = &self.game {
            return Ok(rules);
        }
        let name = self.recipe.name();
        Err(problem!(
            WrongGame,
            "`{name}` holds Aの魔法陣 combat rules, and this needs Setsugekka rules",
            "「{name}」はAの魔法陣の戦闘ルールです。ここでは雪月花のルールが必要です"
        )
        .help(phrase!(
            "use these rules with `setsugekka mahoujin …`",
            "このルールは「setsugekka mahoujin …」で使います"
        )))
    }

    pub(crate) fn combat(&self) -> Result<&Arc<CombatRules>, Diagnostic> {
        if let Game::Combat(rules) = &self.game {
            return Ok(rules);
        }
        let name = self.recipe.name();
        Err(problem!(
            WrongGame,
            "`{name}` holds Setsugekka rules, and this needs Aの魔法陣 combat rules",
            "「{name}」は雪月花のルールです。ここではAの魔法陣の戦闘ルールが必要です"
        )
        .help(phrase!(
            "combat rules start with `use \"mahoujin\"`",
            "戦闘ルールは「use \"mahoujin\"」で始めます"
        )))
    }

    /// A technique, a school or a tag, as `flag` names it.
    pub(crate) fn subject(&self, name: &str, flag: &str) -> Result<Subject, Error> {
        let mut problems = Vec::new();
        let name = Name::new(Source::new(flag, name).whole().trimmed());
        let subject = Context::new(&self.symbols, &mut problems).subject(&name);
        subject.ok_or(Error(problems))
    }

    /// A condition on one fighter's stats, as `--where` takes it.
    pub(crate) fn stat_condition(&self, text: &str) -> Result<Expr, Error> {
        self.condition_as_written(text).or_else(|error| match syntax::comparisons_in_words(text) {
            Some(rewritten) => self.condition_as_written(&rewritten),
            None => Err(error),
        })
    }

    fn condition_as_written(&self, text: &str) -> Result<Expr, Error> {
        let value = syntax::parse_value(&Source::new("--where", text).whole())?;
        let mut problems = Vec::new();
        let condition =
            Context::new(&self.symbols, &mut problems).value(&value, Place::Build, Type::Condition);
        if problems.iter().any(Diagnostic::is_error) { Err(Error(problems)) } else { Ok(condition) }
    }
}
