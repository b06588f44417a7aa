//! Running the binary in a scratch folder, and reading the cases.

pub(crate) mod variant;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::Value;

pub(crate) const IZAYOI: &str = "十六夜=2/4/3:短刀,月,短刀";
pub(crate) const KASUMI: &str = "霞=4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾";

/// A path in the project.
pub(crate) fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths
}

pub(crate) fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The rows of a file in tests/cases, without its header.
pub(crate) fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(project(&format!("tests/cases/{name}"))).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

pub(crate) fn runner(cases: u32, seed: u8) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
}

/// Words parted by spaces, except inside quotes.
pub(crate) fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for c in line.chars() {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (None, ' ') => words.push(String::new()),
            _ => words.last_mut().unwrap().push(c),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Checks that either stream has the text.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Run {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no `{text}` in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(name: &str, contents: impl AsRef<[u8]>) -> Folder {
        Folder::new().and(name, contents)
    }

    /// With `v.rules`: the official rules, then these lines from line 2.
    pub(crate) fn variant(lines: &str) -> Folder {
        Folder::with("v.rules", format!("use \"setsugekka\"\n{lines}\n"))
    }

    pub(crate) fn and(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        self.write(name, contents);
        self
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Copies in a folder of the project, as `name`.
    pub(crate) fn and_copy(self, from: &str, name: &str) -> Folder {
        files_in(from).iter().fold(self, |folder, path| {
            let file = path.file_name().unwrap().to_str().unwrap();
            let (inner, copy) = (format!("{from}/{file}"), format!("{name}/{file}"));
            if path.is_dir() {
                folder.and_copy(&inner, &copy)
            } else {
                folder.and(&copy, fs::read(path).unwrap())
            }
        })
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_setsugekka"));
        command
            .args(words(line))
            .current_dir(self.0.path())
            .env("LANGUAGE", "en")
            .env("LC_ALL", "C");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap_or(-1), out, err }
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --format json")).exits(0).json()
    }

    /// The code and line of each diagnostic that `check` gives.
    pub(crate) fn findings(&self, arguments: &str) -> Vec<(String, u64)> {
        let json = self.run(&format!("check {arguments} --format json")).json();
        items(&json["diagnostics"])
            .iter()
            .map(|found| (text(&found["code"]).to_owned(), found["line"].as_u64().unwrap_or(0)))
            .collect()
    }
}

pub(crate) fn run(line: &str) -> Run {
    Folder::new().run(line)
}

#[track_caller]
pub(crate) fn items(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

#[track_caller]
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub(crate) fn found(expected: &[(&str, u64)]) -> Vec<(String, u64)> {
    expected.iter().map(|&(code, line)| (code.to_owned(), line)).collect()
}
