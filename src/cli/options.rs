//! The flags that every command takes.

use crate::disk::Disk;
use clap_lex::OsStrExt;
use encoding_rs::Encoding;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use crate::compile::{Origin, Recipe, Setting};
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
    /// Begin CSV with the byte order mark that Excel needs
    #[arg(long, global = true)]
    bom: bool,
    /// The language of logs, reports and errors [default: from the locale]
    #[arg(long, global = true, value_enum)]
    lang: Option<Language>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(super) threads: Option<u16>,
    /// The seed for generated cases, searches and dice
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// The encoding of files that are not UTF-8, as in shift_jis [default: guessed]
    #[arg(long, global = true, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("give a label such as shift_jis, euc-jp or windows-1252")
}

/// The paths, with wildcards expanded, since the shells of Windows leave that to each program.
pub(super) fn expanded(paths: &[PathBuf]) -> Vec<PathBuf> {
    let matches = |path: &PathBuf| {
        let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
        // As in those shells, square brackets are plain text.
        let options =
            glob::MatchOptions { require_literal_leading_dot: true, ..Default::default() };
        let found = glob::glob_with(&pattern.replace('[', "[[]"), options).ok()?;
        Some(found.flatten().collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    paths.iter().flat_map(|path| matches(path).unwrap_or_else(|| vec![path.clone()])).collect()
}

impl Options {
    /// clap keeps a global flag's values from only one side of the command's name, and would
    /// drop the others silently.
    pub(super) fn with_every_repeat(self, words: impl Iterator<Item = OsString>) -> Options {
        let words: Vec<OsString> = words.take_while(|word| word != "--").collect();
        let values = |flag: &str| {
            let value = |(index, word): (usize, &OsString)| match word.strip_prefix(flag)? {
                rest if rest.is_empty() => words.get(index + 1).cloned(),
                rest => rest.strip_prefix("=").map(OsString::from),
            };
            words.iter().enumerate().filter_map(value).collect::<Vec<_>>()
        };
        let rules = values("--rules").into_iter().map(PathBuf::from).collect();
        let set = values("--set").iter().map(|text| text.to_string_lossy().into_owned()).collect();
        Options { rules, set, ..self }
    }

    /// What CSV begins with.
    pub(super) fn csv_mark(&self) -> &'static str {
        if self.bom { "\u{feff}" } else { "" }
    }

    pub(super) fn disk(&self) -> Disk {
        Disk { encoding: self.encoding }
    }

    pub(super) fn lang(&self) -> Lang {
        match self.lang {
            Some(Language::Ja) => Lang::Ja,
            Some(Language::En) => Lang::En,
            None => Lang::of_locale(&sys_locale::get_locale().unwrap_or_default()),
        }
    }

    /// What `--rules` and `--set` say, which may be no file at all.
    pub(super) fn recipe(&self) -> Recipe {
        Recipe {
            origins: expanded(&self.rules)
                .iter()
                .map(|path| Origin::argument(path, &self.disk()))
                .collect(),
            settings: self.set.iter().map(|text| Setting::parse(text)).collect(),
        }
    }

    /// A named file, on top of any `--rules`.
    pub(super) fn recipe_ending_in(&self, file: &Path) -> Recipe {
        self.recipe().ending_in(Origin::argument(file, &self.disk()))
    }
}
