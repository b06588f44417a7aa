//! `setsugekka fight`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::searching::Page;
use super::{Exit, Outcome};
use crate::battle::{Armory, record};
use crate::character::find;
use crate::diagnostic::Error;
use crate::interpret::Preparation;
use crate::ir::Block;
use crate::report::battle::{Detail, Story, to_json};
use crate::report::html::{Replay, Widget};
use crate::report::output::Document;

/// Play one battle out, phase by phase
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka fight 十六夜=2/4/3:短刀,月,短刀 1/3/5:slash,smash --why"
)]
pub(super) struct Fight {
    /// A build such as 2/4/3:dagger,moon, a sheet file, or FILE#NAME
    a: PathBuf,
    /// The other fighter, given the same way
    b: PathBuf,
    /// Give the reason for each technique that is passed over
    #[arg(long)]
    why: bool,
    /// Print a line an action
    #[arg(long, conflicts_with = "why")]
    brief: bool,
    #[command(flatten)]
    page: Page,
}

impl Fight {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let (compiled, html) = (console.rules_in_force()?, self.page.path()?);
        let rules = compiled.duel()?;
        let ((a, a_warnings), (b, b_warnings)) = match (find(&self.a, rules), find(&self.b, rules))
        {
            (Ok(a), Ok(b)) => (a, b),
            (a, b) => {
                return Err(Error(
                    a.err()
                        .into_iter()
                        .chain(b.err().filter(|_| self.a != self.b))
                        .flat_map(|error| error.0)
                        .collect(),
                ));
            }
        };
        console.diagnose(a_warnings.iter().chain(&b_warnings));
        let log = record(
            &Armory::new(rules, Preparation::AsWritten),
            [&a.build, &b.build],
            &Block::default(),
        )
        .map_err(|stopped| stopped.error)?;
        let detail = match (self.brief, self.why) {
            (true, _) => Detail::Brief,
            (_, true) => Detail::Reasons,
            _ => Detail::Phases,
        };
        let story = Story::new(rules, &log, [&a.name, &b.name], console.lang);
        console.present(
            &compiled,
            || to_json(rules, &log, [&a, &b], detail),
            || story.document(&compiled, [&a, &b], detail),
        )?;
        if let Some(path) = html {
            let mut document = Document::new(story.title(), &[&compiled], console.lang);
            document.heading("The whole log", "ログ全文");
            document.verbatim(story.text(detail));
            console.write_page(
                path,
                &document,
                Some(&Widget::Replay(Replay::new(&story, [&a, &b], self.why))),
            )?;
        }
        Ok(Exit::Done)
    }
}
