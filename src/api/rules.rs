//! Loading rules.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::compile::{Compiled, DEFAULT_DUEL, Origin, Recipe, Setting};
use crate::diagnostic::{Diagnostic, Error};
use crate::disk::Disk;
use crate::service;

/// A checked set of rules. Cloning is cheap.
///
/// ```
/// use setsugekka::Rules;
/// let variant = Rules::parse("variant.rules", "use \"setsugekka\"\namend 斬撃 { cost = 4 }")?;
/// let set = Rules::load("setsugekka")?.set("slash.cost=4")?;
/// assert_eq!(variant.fingerprint(), set.fingerprint());
/// assert_eq!(variant.name(), "variant.rules");
/// assert!(variant.warnings().is_empty());
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(pub(super) Arc<Compiled>);

impl Rules {
    fn from_origin(origin: Origin) -> Result<Rules, Error> {
        service::compile(Recipe::of(origin), &Disk::default()).map(Rules)
    }

    /// The built-in Setsugekka rules.
    pub fn official() -> Result<Rules, Error> {
        Rules::load(DEFAULT_DUEL)
    }

    /// A rules file, or a built-in by its name.
    pub fn load(path: impl AsRef<Path>) -> Result<Rules, Error> {
        Rules::from_origin(Origin::argument(path.as_ref(), &Disk::default()))
    }

    /// Rules from text. Messages call it `name`, and its `use` paths start at the current folder.
    pub fn parse(name: &str, text: &str) -> Result<Rules, Error> {
        Rules::from_origin(Origin::Text { name: name.to_owned(), text: text.into() })
    }

    /// These rules with one `PATH=VALUE` changed, as by `--set`. Their files are read again.
    pub fn set(&self, setting: &str) -> Result<Rules, Error> {
        let recipe = self.0.recipe.with([Setting::parse(setting)]);
        Compiled::new(service::analyse(recipe, &Disk::default(), Some(&self.0.loaded))).map(Rules)
    }

    /// The files and settings that they were made from.
    pub fn name(&self) -> String {
        self.0.recipe.name()
    }

    /// A hash of their meaning. Layout, comments and tests do not change it.
    pub fn fingerprint(&self) -> &str {
        &self.0.fingerprint
    }

    /// What is legal in them but looks like a slip.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({}, {})", self.name(), self.fingerprint())
    }
}
