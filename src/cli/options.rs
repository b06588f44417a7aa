//! The flags that every command takes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::compile::{Origin, Recipe};
use crate::lang::Lang;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
enum Language {
    Ja,
    En,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// A rules file or a built-in's name; repeat it to load several in order
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) rules: Vec<PathBuf>,
    /// Change a field or a param, as in slash.rate=1.3; may be repeated
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub(super) set: Vec<String>,
    /// How to print the result; csv is for commands that print a table
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub(super) format: Format,
    /// The language of logs, reports and errors [default: from the locale]
    #[arg(long, global = true, value_enum)]
    lang: Option<Language>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// The seed for generated cases, searches and dice
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
}

impl Options {
    /// clap keeps a global flag's values from only one side of the command's name, and would
    /// drop the others silently.
    pub(super) fn with_every_repeat(self, words: impl Iterator<Item = OsString>) -> Options {
        let words: Vec<OsString> = words.take_while(|word| word != "--").collect();
        let values = |flag: &str| {
            let value =
                |(index, word): (usize, &OsString)| match word.to_str()?.strip_prefix(flag)? {
                    "" => words.get(index + 1).cloned(),
                    rest => rest.strip_prefix('=').map(OsString::from),
                };
            words.iter().enumerate().filter_map(value).collect::<Vec<_>>()
        };
        let (rules, set) = (values("--rules"), values("--set"));
        let rules = if rules.len() > self.rules.len() {
            rules.into_iter().map(PathBuf::from).collect()
        } else {
            self.rules
        };
        Options {
            rules,
            set: set.iter().map(|setting| setting.to_string_lossy().into_owned()).collect(),
            ..self
        }
    }

    pub(super) fn lang(&self) -> Lang {
        match self.lang {
            Some(Language::Ja) => Lang::Ja,
            None if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ja")) => {
                Lang::Ja
            }
            _ => Lang::En,
        }
    }

    /// The rules in force; `default` is the built-in that serves without `--rules`.
    pub(super) fn recipe(&self, default: &str) -> Recipe {
        let mut origins: Vec<Origin> =
            self.rules.iter().map(|path| Origin::argument(path)).collect();
        origins.extend(origins.is_empty().then(|| Origin::BuiltIn(default.to_owned())));
        Recipe { origins, settings: self.set.clone() }
    }

    /// A named file, on top of any `--rules`.
    pub(super) fn recipe_ending_in(&self, file: &Path) -> Recipe {
        Recipe {
            origins: self
                .rules
                .iter()
                .map(PathBuf::as_path)
                .chain([file])
                .map(Origin::argument)
                .collect(),
            settings: self.set.clone(),
        }
    }
}
