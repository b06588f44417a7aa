//! `setsugekka diff`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::Outcome;
use super::console::Console;
use super::searching::{Page, Searching};
use crate::analysis::diff;
use crate::character::{Character, Roster};
use crate::compile::Recipe;
use crate::diagnostic::Error;
use crate::ir::DuelRules;
use crate::report::diff::{document, to_json};
use crate::source::Span;

/// Show what a change of rules does; --set changes NEW only
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka diff setsugekka variant.rules --roster characters")]
pub(super) struct Diff {
    /// The rules before: a file or a built-in's name
    old: PathBuf,
    /// The rules after
    new: PathBuf,
    /// The entrants to compare on; may be repeated [default: the builds of both equilibria]
    #[arg(long, value_name = "ROSTER")]
    roster: Vec<PathBuf>,
    /// List every flip and every move in rank, not only the first few
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: Page,
}

impl Diff {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let old = Arc::new(console.load(Recipe {
            settings: Vec::new(),
            ..console.options.recipe_ending_in(&self.old)
        })?);
        let new = Arc::new(console.load(console.options.recipe_ending_in(&self.new))?);
        let (rules, html) = ([old.duel()?, new.duel()?], self.page.path()?);
        let roster =
            (!self.roster.is_empty()).then(|| self.entrants(rules, console)).transpose()?;
        let diff = self
            .searching
            .run(console, |effort| diff([Arc::clone(&old), Arc::clone(&new)], roster, effort))?;
        console.present_with_page(
            &new,
            html,
            || to_json(&diff, rules),
            || document(&diff, rules, self.all, console.lang),
        )
    }

    /// Those legal under the old rules, and those legal only under the new. Any other is an error.
    fn entrants(
        &self,
        rules: [&DuelRules; 2],
        console: &Console,
    ) -> Result<[Vec<Character>; 2], Error> {
        let [mut old, mut new] = rules.map(|rules| Roster::gather(&self.roster, rules));
        console.diagnose(&old.warnings);
        let place = |span: &Option<Span>| {
            span.as_ref().map(|span| (span.to_string(), span.text().to_owned()))
        };
        new.characters.retain(|character| {
            old.rejected.iter().any(|rejected| place(&rejected.span) == place(&character.span))
        });
        old.rejected.retain(|rejected| {
            !new.characters.iter().any(|character| place(&rejected.span) == place(&character.span))
        });
        if old.rejected.is_empty() {
            Ok([old.characters, new.characters])
        } else {
            Err(Error(old.errors()))
        }
    }
}
