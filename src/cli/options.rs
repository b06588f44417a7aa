//! The flags that every command takes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use clap_lex::OsStrExt;
use encoding_rs::Encoding;

use super::values::{encoding, within};
use crate::compile::{Origin, Recipe, Setting};
use crate::disk::Disk;
use crate::lang::Lang;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Language {
    Ja,
    En,
}

impl From<Language> for Lang {
    fn from(named: Language) -> Lang {
        match named {
            Language::Ja => Lang::Ja,
            Language::En => Lang::En,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// A rules file or a built-in's name; repeat it to load several in order
    ///
    /// ルールファイルか、組み込みルールの名前。繰り返すと、その順に読み込みます
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) rules: Vec<PathBuf>,
    /// Change a field or a param, as in slash.rate=1.3; may be repeated
    ///
    /// 「斬撃.rate=1.3」のように、項目や param の値を変えます（複数可）
    #[arg(long, global = true, value_name = "PATH=VALUE")]
    pub(super) set: Vec<String>,
    /// How to print the result; csv is for commands that print a table
    ///
    /// 結果の形式。csv は、表を出すコマンドで使えます
    #[arg(long, global = true, value_enum, default_value_t = Format::Text)]
    pub(super) format: Format,
    /// Begin CSV with the byte order mark that Excel needs
    ///
    /// Excelで文字化けしないよう、CSVの先頭にBOMを付けます
    #[arg(long, global = true)]
    bom: bool,
    /// The language of logs, reports and errors [default: from the locale]
    ///
    /// 表示する言語 [省略時: OSの言語設定]
    #[arg(long, global = true, value_enum)]
    lang: Option<Language>,
    /// How many threads to use [default: all cores]
    ///
    /// 使うスレッドの数 [省略時: すべてのコア]
    #[arg(long, global = true, value_name = "N", value_parser = within(1..=1024_u16))]
    pub(super) threads: Option<u16>,
    /// The seed for generated cases, searches and dice
    ///
    /// ランダムな例、探索、ダイスに使うシード
    #[arg(long, global = true, value_name = "N", default_value_t = 0, value_parser = within(0..=u64::MAX))]
    pub(super) seed: u64,
    /// The encoding of files that are not UTF-8, as in shift_jis [default: guessed]
    ///
    /// UTF-8でないファイルの文字コード（shift_jis など） [省略時: 自動判別]
    #[arg(long, global = true, value_name = "LABEL", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

/// Every value that a flag is given, wherever it stands.
fn values_of(flag: &str, words: &[OsString]) -> Vec<OsString> {
    let value = |(index, word): (usize, &OsString)| match word.strip_prefix(flag)? {
        rest if rest.is_empty() => words.get(index + 1).cloned(),
        rest => rest.strip_prefix("=").map(OsString::from),
    };
    words.iter().take_while(|word| *word != "--").enumerate().filter_map(value).collect()
}

/// For a command line that may turn out not to parse.
pub(super) fn language_in(words: &[OsString]) -> Lang {
    let named = values_of("--lang", words).pop();
    language(named.and_then(|name| Language::from_str(name.to_str()?, false).ok()))
}

fn language(named: Option<Language>) -> Lang {
    named.map_or_else(|| Lang::of_locale(&sys_locale::get_locale().unwrap_or_default()), Lang::from)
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
    pub(super) fn with_every_repeat(self, words: &[OsString]) -> Options {
        let values = |flag| values_of(flag, words);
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
        language(self.lang)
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
