//! Running the binary in a scratch folder, and reading the cases.

pub(crate) mod claims;
pub(crate) mod client;
pub(crate) mod editor;
pub(crate) mod variant;

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display, Formatter};
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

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
    let mut words = vec![String::new()];
    let mut quote = None;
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
    pub(crate) err: Stderr,
}

/// Fails the test if it holds something and the test neither read it nor expected a failure.
#[derive(Debug)]
pub(crate) struct Stderr {
    text: String,
    is_expected: Cell<bool>,
}

thread_local! {
    static EXPECTED: RefCell<&'static [&'static str]> = const { RefCell::new(&[]) };
}

/// Lets the rest of this test's commands give diagnostics with these codes.
pub(crate) fn expect_on_stderr(codes: &'static [&'static str]) {
    EXPECTED.set(codes);
}

fn code_in_heading(line: &str) -> Option<&str> {
    let heading = line.trim_start().strip_prefix(['⚠', '×'])?;
    heading.split(['[', ']']).nth(1)
}

impl Deref for Stderr {
    type Target = String;

    fn deref(&self) -> &String {
        self.is_expected.set(true);
        &self.text
    }
}

impl Display for Stderr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Drop for Stderr {
    fn drop(&mut self) {
        let codes = Vec::from_iter(self.text.lines().filter_map(code_in_heading));
        let tells_of_progress = |line: &str| {
            ["Wrote ", "Edge", "初見の強さ"].iter().any(|start| line.starts_with(start))
                || line.ends_with(" を書き出しました")
        };
        let is_foreseen = match codes[..] {
            [] => self.text.lines().all(tells_of_progress),
            _ => EXPECTED.with_borrow(|expected| codes.iter().all(|code| expected.contains(code))),
        };
        let is_fine = is_foreseen || self.is_expected.get() || std::thread::panicking();
        assert!(is_fine, "unexpected output on stderr:\n{}", self.text);
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let code = output.status.code().unwrap_or(-1);
        Run { code, out, err: Stderr { text: err, is_expected: Cell::new(code != 0) } }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Checks stdout for the text.
    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Run {
        assert!(self.out.contains(text), "no `{text}` on stdout: {self:#?}");
        self
    }

    /// Checks stderr for the text.
    #[track_caller]
    pub(crate) fn warns(self, text: &str) -> Run {
        assert!(self.err.contains(text), "no `{text}` on stderr: {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

/// With the language of the user who works in it.
pub(crate) struct Folder(tempfile::TempDir, &'static str);

impl Folder {
    pub(crate) fn new() -> Folder {
        Folder::in_language("en")
    }

    pub(crate) fn in_language(language: &'static str) -> Folder {
        Folder(tempfile::tempdir().unwrap(), language)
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
            let inner = format!("{from}/{file}");
            let copy = format!("{name}/{file}");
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
            .env("LANGUAGE", self.1)
            .env("LC_ALL", "C");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    /// A line of `sh`, in which `setsugekka` is the binary.
    #[cfg(unix)]
    pub(crate) fn shell(&self, line: &str) -> Run {
        let folder = Path::new(env!("CARGO_BIN_EXE_setsugekka")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(self.0.path()).envs([
            ("PATH", &*path),
            ("LANGUAGE", self.1),
            ("LC_ALL", "C"),
        ]);
        shell.output().unwrap().into()
    }

    /// Sends Ctrl-C once `wait` returns.
    #[cfg(unix)]
    pub(crate) fn interrupted(&self, line: &str, wait: impl FnOnce()) -> Run {
        let piped = std::process::Stdio::piped;
        let child = self.command(line).stdout(piped()).stderr(piped()).spawn().unwrap();
        wait();
        self.shell(&format!("kill -INT {}", child.id())).exits(0);
        child.wait_with_output().unwrap().into()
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

/// Fingerprints are compared only within one release, so no snapshot may pin one.
pub(crate) fn without_fingerprints(text: impl AsRef<str>) -> String {
    let is_hex = |c: char| c.is_ascii_hexdigit();
    let hide = |piece: &str| match piece.trim_end_matches(|c| !is_hex(c)) {
        run if run.len() == 12 => piece.replace(run, "FINGERPRINT"),
        _ => piece.to_owned(),
    };
    text.as_ref().split_inclusive(|c| !is_hex(c)).map(hide).collect()
}

/// Holds text to a snapshot, which may be given a name.
macro_rules! snapshot {
    ($name:expr, $text:expr $(,)?) => {
        insta::assert_snapshot!($name, crate::support::without_fingerprints($text), "")
    };
    ($text:expr $(,)?) => {
        insta::assert_snapshot!(crate::support::without_fingerprints($text))
    };
}
pub(crate) use snapshot;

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
