//! Running a rules file's own tests.

use super::Rules;
use crate::diagnostic::Error;
use crate::report::verification::to_json;
use crate::verify::{Options, verify};

/// The outcome of the rules' tests and properties, and of the engine's own laws.
///
/// ```
/// let text = "use \"setsugekka\"\nproperty \"no one falls at once\" { expect turn > 1 }";
/// let tests = setsugekka::Rules::parse("claim.rules", text)?.test(1_000, 0)?;
/// assert!(!tests.passed());
/// assert!(tests.to_json().contains("counterexample"));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tests {
    passed: bool,
    json: String,
}

impl Rules {
    /// Runs the tests, and tries each property and law on up to `cases` cases drawn from `seed`.
    pub fn test(&self, cases: u64, seed: u64) -> Result<Tests, Error> {
        let verification = verify(&self.0, Options { cases: cases.max(1), seed })?;
        Ok(Tests {
            passed: verification.passed(),
            json: self.json(to_json(&[(&self.0, &verification)])),
        })
    }
}

impl Tests {
    /// Whether everything held.
    pub fn passed(&self) -> bool {
        self.passed
    }

    /// As `test --format json` prints it.
    pub fn to_json(&self) -> String {
        self.json.clone()
    }
}
