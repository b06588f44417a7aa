//! `setsugekka sweep`.

use clap::Args;

use super::Outcome;
use super::console::Console;
use super::searching::{Page, Searching};
use crate::analysis::{Range, sweep};
use crate::report::sweep::{document, to_json};

/// Find the metagame at each value of a field or a param
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka sweep slash.rate=1..1.4:0.2 --where \"mind <= 1\"")]
pub(super) struct Sweep {
    /// What to vary; both ends are included
    #[arg(value_name = "PATH=FROM..TO:STEP")]
    range: String,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: Page,
}

impl Sweep {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let (compiled, html, range) =
            (console.rules_in_force()?, self.page.path()?, Range::parse(&self.range)?);
        let (rules, condition) = (compiled.duel()?, self.searching.condition.as_deref());
        let sweep =
            self.searching.run(console, |effort| sweep(&compiled.recipe, &range, effort))?;
        console.present_with_page(
            &compiled,
            html,
            || to_json(&sweep, rules),
            || document(&sweep, &compiled, rules, condition, console.lang),
        )
    }
}
