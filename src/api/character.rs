//! Reading and generating characters.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use proptest::strategy::Strategy;

use super::rules::Rules;
use crate::analysis::translated;
use crate::character::{self, Build};
use crate::diagnostic::Error;
use crate::disk::Disk;
use crate::entries::{Guidance, Roster, parse_build};
use crate::ir::DuelRules;
use crate::service;
use crate::source::Source;
use crate::verify::Drawer;

/// A legal build and its name. It displays as the one-line build.
///
/// Under other rules than it was read with, it is looked up again by its names.
///
/// ```
/// let rules = setsugekka::Rules::official()?;
/// let ninja = rules.character("Izayoi=2/4/3:dagger,moon")?;
/// assert_eq!((ninja.name(), ninja.to_string()), ("Izayoi", "2/4/3:短刀,月".to_owned()));
/// assert_eq!((ninja.stat("mind"), ninja.techniques().count()), (Some(2), 2));
/// # Ok::<(), setsugekka::Error>(())
/// ```
#[derive(Clone)]
pub struct Character {
    rules: Arc<DuelRules>,
    inner: character::Character,
}

impl Character {
    pub(super) fn new(rules: &Arc<DuelRules>, inner: character::Character) -> Character {
        Character { rules: Arc::clone(rules), inner }
    }

    pub(super) fn unnamed(rules: &Arc<DuelRules>, build: Build) -> Character {
        Character::new(rules, character::Character::unnamed(build, rules))
    }

    pub(super) fn under(&self, rules: &DuelRules) -> Result<character::Character, Error> {
        if std::ptr::eq(rules, &*self.rules) {
            return Ok(self.inner.clone());
        }
        Ok(character::Character {
            build: translated(&self.inner.build, &self.rules, rules)?,
            ..self.inner.clone()
        })
    }

    pub(super) fn all_under(
        characters: &[Character],
        rules: &DuelRules,
    ) -> Result<Vec<character::Character>, Error> {
        characters.iter().map(|character| character.under(rules)).collect()
    }

    /// Its name, or its build if it was given none.
    pub fn name(&self) -> &str {
        &self.inner.name
    }

    /// The value of a stat, by its name or alias.
    pub fn stat(&self, name: &str) -> Option<u32> {
        self.rules
            .stats
            .iter()
            .position(|stat| stat.about.is_called(name))
            .map(|stat| self.inner.build.stats[stat].into())
    }

    /// The primary names of its techniques, in order.
    pub fn techniques(&self) -> impl Iterator<Item = &str> {
        self.inner
            .build
            .list
            .iter()
            .map(|&technique| self.rules.techniques[technique].about.name.as_str())
    }
}

impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.inner.build.spell(&self.rules))
    }
}

impl fmt::Debug for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Rules {
    /// A one-line build, such as `2/4/3:短刀,月` or `名前=2/4/3:dagger,moon`.
    pub fn character(&self, build: &str) -> Result<Character, Error> {
        let rules = self.0.duel()?;
        Ok(Character::new(rules, parse_build(&Source::new("build", build).whole(), rules)?))
    }

    /// Every character in a file or folder of sheets, builds or tables. One bad entry fails it.
    ///
    /// ```
    /// let roster = setsugekka::Rules::official()?.roster("rules/characters")?;
    /// assert!(roster.iter().any(|character| character.name() == "十六夜"));
    /// # Ok::<(), setsugekka::Error>(())
    /// ```
    pub fn roster(&self, path: impl AsRef<Path>) -> Result<Vec<Character>, Error> {
        let entries = service::Entries { guidance: &Guidance::default(), files: &Disk::default() };
        self.accepted(service::roster(&self.0, &[path.as_ref().to_owned()], entries)?)
    }

    /// Every character in text that holds sheets, builds or CSV. Messages call it `name`.
    ///
    /// ```
    /// let rules = setsugekka::Rules::official()?;
    /// let roster = rules.parse_roster("post", "名前：花子\n心1 技3 体5\n術：斬撃、渾身")?;
    /// assert_eq!(roster[0].to_string(), "1/3/5:斬撃,渾身");
    /// # Ok::<(), setsugekka::Error>(())
    /// ```
    pub fn parse_roster(&self, name: &str, text: &str) -> Result<Vec<Character>, Error> {
        self.accepted(Roster::of_text(&Source::new(name, text), self.0.duel()?)?)
    }

    fn accepted(&self, roster: Roster) -> Result<Vec<Character>, Error> {
        let rules = self.0.duel()?;
        let characters = roster.whole()?.into_iter();
        Ok(characters.map(|inner| Character::new(rules, inner)).collect())
    }

    /// A proptest strategy for two legal characters. It favours the edges (zeros, empty and full
    /// lists, mirror matches, equal pace) and shrinks towards fewer techniques.
    ///
    /// ```
    /// use proptest::test_runner::TestRunner;
    ///
    /// let rules = setsugekka::Rules::official()?;
    /// TestRunner::deterministic().run(&rules.any_pair()?, |(a, b)| {
    ///     let [life_a, life_b] = rules.fight(&a, &b)?.lives();
    ///     proptest::prop_assert_eq!(rules.fight(&b, &a)?.lives(), [life_b, life_a]);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn any_pair(&self) -> Result<impl Strategy<Value = (Character, Character)> + use<>, Error> {
        let rules = Arc::clone(self.0.duel()?);
        Ok(Drawer::new(Arc::clone(&rules))
            .prop_map(move |[a, b]| (Character::unnamed(&rules, a), Character::unnamed(&rules, b))))
    }

    /// A proptest strategy for one legal character.
    ///
    /// ```
    /// use proptest::test_runner::TestRunner;
    ///
    /// let rules = setsugekka::Rules::official()?;
    /// TestRunner::deterministic().run(&rules.any_character()?, |a| {
    ///     proptest::prop_assert_eq!(rules.fight(&a, &a)?.winner(), None);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn any_character(&self) -> Result<impl Strategy<Value = Character> + use<>, Error> {
        Ok(self.any_pair()?.prop_map(|(first, _)| first))
    }
}
