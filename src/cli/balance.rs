//! `setsugekka balance`.

use clap::Args;

use super::Outcome;
use super::console::Console;
use super::searching::{Page, Searching};
use crate::analysis::balance;
use crate::report::balance::{document, to_json};

/// Find the metagame: the mix of builds that nothing beats on average
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka balance --where \"mind <= 1\" --html balance.html")]
pub(super) struct Balance {
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: Page,
}

impl Balance {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let (compiled, html) = (console.rules_in_force()?, self.page.path()?);
        let (rules, condition) = (compiled.duel()?, self.searching.condition.as_deref());
        let equilibrium = self.searching.run(console, |effort| balance(&compiled, effort))?;
        console.present_with_page(
            &compiled,
            html,
            || to_json(&equilibrium, rules),
            || document(&equilibrium, &compiled, rules, condition, console.lang),
        )
    }
}
