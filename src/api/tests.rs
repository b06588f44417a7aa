//! Running a rules file's own tests.

use std::time::Duration;

use super::control::Control;
use super::rules::Rules;
use crate::diagnostic::Error;
use crate::host::Supervisor;
use crate::report::Report;
use crate::report::output::json;
use crate::service;
use crate::verify::Sampling;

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
    /// Runs the tests, and proves each property and law as far as a fixed amount of work goes.
    /// Beyond that, it tries `cases` cases drawn from `seed`.
    pub fn test(&self, cases: u64, seed: u64) -> Result<Tests, Error> {
        self.test_with(cases, seed, &Control::default())
    }

    /// The same, with progress and cancelling.
    pub fn test_with(&self, cases: u64, seed: u64, control: &Control) -> Result<Tests, Error> {
        self.test_for(Duration::ZERO, cases, seed, control)
    }

    /// The same, going on for `time` where the fixed amount of work does not prove everything.
    pub fn test_for(
        &self,
        time: Duration,
        cases: u64,
        seed: u64,
        control: &Control,
    ) -> Result<Tests, Error> {
        let report = service::test(
            &self.0,
            Sampling { cases: cases.max(1), seed, time, supervisor: control },
        )?;
        control.go_on(1.0)?;
        Ok(Tests { passed: report.verification.passed(), json: json::to_string(&report.json()) })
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
