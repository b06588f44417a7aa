//! `setsugekka check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::console::Console;
use super::watch::run_or_watch;
use super::{Exit, Outcome, files};
use crate::character::Roster;
use crate::compile::{BUILT_INS, Compiled, DEFAULT_DUEL, Recipe, compile};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::ir::Game;
use crate::lang::say;
use crate::limits;
use crate::mahoujin::replay;
use crate::report::output::json;
use crate::source::printable;
use crate::verify::inspect;

/// Report every error and warning in rules files and sheets
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka check variant.rules characters")]
pub(super) struct Check {
    /// Rules files, sheets or folders (scenes too, under combat rules) [default: the rules in force]
    files: Vec<PathBuf>,
    /// Check again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Exit with 1 for warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Default)]
struct Findings {
    diagnostics: Vec<Diagnostic>,
    /// A line for each thing that was sound.
    summaries: Vec<String>,
    /// The name and fingerprint of the last rules to load.
    rules: Option<(String, String)>,
}

fn is_rules(path: &Path) -> bool {
    files::has_extension(path, "rules")
        || BUILT_INS.iter().any(|(name, _)| path == Path::new(name) && !path.exists())
}

impl Check {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let in_force = || console.options.recipe(DEFAULT_DUEL);
        let paths = || {
            self.recipes(console)
                .iter()
                .chain([&in_force()])
                .flat_map(Recipe::files)
                .chain(self.files.iter().cloned())
                .collect()
        };
        run_or_watch(self.watch, console, paths, || {
            let mut findings = Findings::default();
            self.recipes(console)
                .into_iter()
                .for_each(|recipe| drop(findings.rules(recipe, console)));
            let is_only_rules = |path: &Path| {
                is_rules(path)
                    || path.is_dir()
                        && files::entries(path).iter().all(|entry| is_rules(entry))
                        && !files::rules_in(path).is_empty()
            };
            let others: Vec<&PathBuf> =
                self.files.iter().filter(|path| !is_only_rules(path)).collect();
            if (self.files.is_empty() || !others.is_empty())
                && let Some(compiled) = findings.rules(in_force(), console)
            {
                others.into_iter().for_each(|path| findings.other(path, &compiled, console));
            }
            self.conclude(&findings, console)
        })
    }

    fn recipes(&self, console: &Console) -> Vec<Recipe> {
        let paths = self.files.iter().flat_map(|path| {
            if is_rules(path) { vec![path.clone()] } else { files::rules_in(path) }
        });
        paths.map(|path| console.options.recipe_ending_in(&path)).collect()
    }

    fn conclude(&self, findings: &Findings, console: &Console) -> Outcome {
        let mut seen = HashSet::new();
        let diagnostics: Vec<&Diagnostic> = findings
            .diagnostics
            .iter()
            .filter(|found| {
                seen.insert((found.file(), found.line(), found.column(), &found.0.message))
            })
            .collect();
        let errors = diagnostics.iter().filter(|found| found.is_error()).count();
        let warnings = diagnostics.len() - errors;
        if console.wants_json() {
            let (rules, fingerprint) = findings.rules.clone().unzip();
            console.print(&json::to_string(&json!({
                "rules": rules,
                "fingerprint": fingerprint,
                "diagnostics": json::diagnostics(diagnostics.iter().copied()),
            })))?;
        } else {
            console.diagnose(diagnostics.iter().copied());
            let total = match (errors, warnings) {
                (0, 0) => say!(console.lang, "No problems found.", "問題はありません。"),
                _ => say!(
                    console.lang,
                    "errors: {errors}, warnings: {warnings}",
                    "エラー{errors}件、警告{warnings}件"
                ),
            };
            console.print(
                &findings
                    .summaries
                    .iter()
                    .chain([&total])
                    .map(|line| printable(line) + "\n")
                    .collect::<String>(),
            )?;
        }
        // A fault in the command line itself is not a finding about a file.
        let is_misuse = |found: &&Diagnostic| {
            found.is_error()
                && (found.file() == Some("--set")
                    || found.file().is_none()
                        && matches!(found.0.code, Code::Io | Code::UnknownName))
        };
        Ok(match () {
            _ if diagnostics.iter().any(is_misuse) => Exit::BadInput,
            _ if errors > 0 || self.deny_warnings && warnings > 0 => Exit::Found,
            _ => Exit::Done,
        })
    }
}

impl Findings {
    fn rules(&mut self, recipe: Recipe, console: &Console) -> Option<Compiled> {
        let compiled = compile(recipe).map_err(|error| self.diagnostics.extend(error.0)).ok()?;
        self.diagnostics.extend(compiled.warnings.iter().cloned().chain(inspect(&compiled)));
        let (name, fingerprint) = (compiled.recipe.name(), &compiled.fingerprint);
        self.summaries.push(say!(
            console.lang,
            "Rules: {name} (fingerprint {fingerprint})",
            "ルール：{name}（指紋 {fingerprint}）"
        ));
        self.rules = Some((name, fingerprint.clone()));
        Some(compiled)
    }

    /// Characters under the rules of a duel, and a scene under those of combat.
    fn other(&mut self, path: &Path, compiled: &Compiled, console: &Console) {
        match &compiled.game {
            Game::Duel(rules) => {
                let mut roster = Roster::gather(&[path], rules);
                roster.warn_of_namesakes();
                self.diagnostics.extend(roster.errors().into_iter().chain(roster.warnings));
                self.summaries.extend(roster.characters.iter().map(|character| {
                    format!("{}={}", character.name, character.build.spell(rules))
                }));
            }
            Game::Combat(rules) => {
                let replayed = diagnostic::read(path, limits::ROSTER_BYTES)
                    .map_err(Into::into)
                    .and_then(|source| replay(&source, rules, console.options.seed));
                self.diagnostics.extend(replayed.err().into_iter().flat_map(|error| error.0));
            }
        }
    }
}
