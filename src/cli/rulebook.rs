//! `setsugekka rulebook`.

use clap::Args;

use super::Outcome;
use super::console::Console;
use super::searching::Page;
use crate::report::rules::{rulebook, rulebook_json};

/// Print the rules in force as tables, in words
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka rulebook --lang ja --set slash.rate=1.3 --format markdown"
)]
pub(super) struct Rulebook {
    #[command(flatten)]
    page: Page,
}

impl Rulebook {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let compiled = console.rules_in_force()?;
        console.present_with_page(
            &compiled,
            self.page.path()?,
            || rulebook_json(&compiled),
            || rulebook(&compiled, console.lang),
        )
    }
}
