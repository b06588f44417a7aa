//! What the page's controls need to know of the rules in force.

use serde::Serialize;

use super::amend::{Amendment, KnobName, amended};
use super::problem::{Problem, problems};
use crate::analysis::Adjustment;
use crate::compile::Compiled;
use crate::ir::{About, CombatRules, DuelRules, Game, Param, StatusKind};
use crate::lang::Lang;
use crate::number::{Arithmetic, Number};
use crate::report::rules::Audience;
use crate::report::rules::entries::{Article, sections};
use crate::report::rules::guide::stat_meaning;
use crate::source::fold;
use crate::vocabulary::{Attribute, Spelt};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    fingerprint: String,
    title: Option<String>,
    warnings: Vec<Problem>,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Contents {
    is_duel: bool,
    general: Vec<Knob>,
    stats: Vec<StatRange>,
    /// The schools and the tags, each by its name and its label.
    groups: Vec<[String; 2]>,
    /// In combat, the 絶技.
    techniques: Vec<Listing>,
    others: Vec<Listing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StatRange {
    name: String,
    label: String,
    /// What turns on it.
    meaning: String,
    min: i32,
    max: i32,
}

/// A declaration, with its rulebook's facts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Listing {
    name: String,
    label: String,
    facts: Vec<ListedFact>,
    knobs: Vec<Knob>,
    school: Option<usize>,
    size: Option<usize>,
    /// Whether one of the user's files declares it.
    is_own: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedFact {
    key: String,
    label: String,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Knob {
    name: KnobName,
    label: String,
    value: String,
    is_amended: bool,
    /// A step down and a step up, unless the value is a formula.
    neighbours: Option<[String; 2]>,
    step: Option<String>,
}

struct Cataloguer<'a> {
    compiled: &'a Compiled,
    /// The knobs that the last file amends.
    amended: Vec<KnobName>,
    lang: Lang,
}

/// `text` is that of the last file, which the controls write to.
pub(super) fn catalogue(compiled: &Compiled, text: &str, lang: Lang) -> Catalogue {
    let cataloguer = Cataloguer { compiled, amended: amended(text), lang };
    let chapters = sections(&compiled.game, Audience::Players);
    let articles = Vec::from_iter(chapters.into_iter().flat_map(|chapter| chapter.entries));
    Catalogue {
        title: compiled.title().map(str::to_owned),
        fingerprint: compiled.fingerprint.clone(),
        warnings: problems(&compiled.warnings, lang),
        contents: match &compiled.game {
            Game::Duel(rules) => cataloguer.duel(rules, &articles),
            Game::Combat(rules) => cataloguer.combat(rules, &articles),
        },
    }
}

/// With every name by which a file may call the number.
pub(super) fn amendment(change: &Adjustment, compiled: &Compiled) -> Amendment {
    let Contents { general, techniques, others, .. } = catalogue(compiled, "", Lang::En).contents;
    let wanted = KnobName::at(&change.path);
    let owned = techniques.into_iter().chain(others).flat_map(|listing| listing.knobs);
    let known = general.into_iter().chain(owned).map(|knob| knob.name).find(|name| wanted.is(name));
    Amendment { knob: known.unwrap_or(wanted), value: Some(change.new.to_string()) }
}

/// One of a fraction's parts, a tenth for a decimal or a factor, and else one.
fn step(value: Number, is_factor: bool) -> Number {
    match value.parts() {
        (_, denominator) if value.to_decimal().is_none() => Number::fraction(1, denominator),
        (whole, 1) if !is_factor || whole.abs() > 3 => Number::ONE,
        _ => Number::fraction(1, 10),
    }
}

fn plain_number(text: &str) -> Option<Number> {
    Number::parse(&fold(text).replace(' ', ""))
}

/// A step down and a step up. Stepping down stops at 0.
pub(super) fn neighbours(value: &str, step: &str) -> Option<[String; 2]> {
    let (value, step) = (plain_number(value)?, plain_number(step)?);
    let [less, more] =
        [Arithmetic::Subtract, Arithmetic::Add].map(|way| value.apply(way, step).ok());
    let less = less.filter(|&less| less >= Number::ZERO || value < Number::ZERO).unwrap_or(value);
    Some([less.to_string(), more?.to_string()])
}

impl Cataloguer<'_> {
    fn knob(&self, name: KnobName, label: &str, value: &str, is_factor: bool) -> Knob {
        let step = plain_number(value).map(|number| step(number, is_factor).to_string());
        Knob {
            is_amended: self.amended.iter().any(|other| other.is(&name)),
            name,
            label: label.to_owned(),
            value: value.to_owned(),
            neighbours: step.as_ref().and_then(|step| neighbours(value, step)),
            step,
        }
    }

    fn field(&self, owner: &str, field: Attribute, value: &str) -> Knob {
        let japanese = field.entry().japanese;
        let name = KnobName {
            japanese: Some(japanese.to_owned()),
            ..KnobName::at(&format!("{owner}.{}", field.word()))
        };
        self.knob(name, self.lang.pick(field.word(), japanese), value, false)
    }

    /// Whether the rules multiply by a param of this name anywhere.
    fn is_factor(&self, param: &Param) -> bool {
        let texts = self.compiled.loaded.files.iter().map(|file| &file.parsed.source.text);
        let mut multipliers = texts.flat_map(|text| text.split(['*', '×', '＊']).skip(1));
        let ends_a_name = |c: char| !c.is_alphanumeric() && c != '_';
        multipliers.any(|rest| {
            rest.trim_start().split(ends_a_name).next().is_some_and(|word| param.is_called(word))
        })
    }

    fn params(&self, owner: Option<&str>, params: &[Param]) -> Vec<Knob> {
        let knob = |param: &Param| {
            let name = KnobName {
                owner: owner.map(str::to_owned),
                member: param.name.clone(),
                japanese: Some(param.label(Lang::Ja).to_owned()),
                alias: param.alias.clone(),
                owner_alias: None,
            };
            let label = param.label(self.lang).replace('_', " ");
            self.knob(name, &label, &param.value.to_string(), self.is_factor(param))
        };
        params.iter().map(knob).collect()
    }

    /// A declaration with its rulebook's facts, and a knob for each of its params after `knobs`.
    fn entry(&self, about: &About, articles: &[Article], mut knobs: Vec<Knob>) -> Listing {
        let article = articles.iter().find(|article| article.name == about.name);
        let facts = article.into_iter().flat_map(|article| &article.facts);
        let facts = facts.filter(|fact| fact.is_in_rulebook).map(|fact| ListedFact {
            key: fact.key.clone(),
            label: fact.label.get(self.lang).to_owned(),
            text: fact.text.get(self.lang).to_owned(),
        });
        knobs.extend(self.params(Some(&about.name), &about.params));
        for knob in &mut knobs {
            knob.name.owner_alias.clone_from(&about.alias);
            knob.is_amended = self.amended.iter().any(|other| other.is(&knob.name));
        }
        Listing {
            name: about.name.clone(),
            label: about.label(self.lang).to_owned(),
            facts: facts.collect(),
            knobs,
            school: None,
            size: None,
            is_own: self
                .compiled
                .loaded
                .file_of(&about.span)
                .is_some_and(|file| self.compiled.loaded.files[file].origin.path().is_some()),
        }
    }

    fn duel(&self, rules: &DuelRules, articles: &[Article]) -> Contents {
        let lang = self.lang;
        let techniques = rules.techniques.iter().enumerate().map(|(id, technique)| {
            let price = match technique.passive {
                Some(_) => self.field(
                    &technique.about.name,
                    Attribute::TechniqueSlots,
                    &rules.size_of(id).to_string(),
                ),
                None => {
                    self.field(&technique.about.name, Attribute::Cost, technique.cost.span.text())
                }
            };
            let (school, size) = (Some(technique.school), Some(rules.size_of(id)));
            Listing { school, size, ..self.entry(&technique.about, articles, vec![price]) }
        });
        let stats = rules.stats.iter().enumerate().map(|(id, stat)| StatRange {
            meaning: stat_meaning(id, rules, lang),
            name: stat.about.name.clone(),
            label: stat.about.label(lang).to_owned(),
            min: stat.min,
            max: stat.max,
        });
        let general = [(Attribute::Points, rules.points), (Attribute::Turns, rules.turns)];
        let mut general =
            Vec::from(general.map(|(field, value)| self.field("game", field, &value.to_string())));
        general.extend(self.params(None, &rules.params));
        let others = rules.statuses.iter().filter(|status| status.kind == StatusKind::Status).map(
            |status| {
                let lasts = status.lasts.map(|turns| {
                    self.field(&status.about.name, Attribute::Lasts, &turns.to_string())
                });
                self.entry(&status.about, articles, Vec::from_iter(lasts))
            },
        );
        let groups = rules.schools.iter().map(|school| &school.about).chain(&rules.tags);
        Contents {
            is_duel: true,
            general,
            stats: stats.collect(),
            groups: groups
                .map(|about| [&about.name, about.label(lang)].map(str::to_owned))
                .collect(),
            techniques: techniques.collect(),
            others: others.collect(),
        }
    }

    fn combat(&self, rules: &CombatRules, articles: &[Article]) -> Contents {
        let mut general = self.params(Some(&rules.about.name), &rules.about.params);
        general.extend(self.params(None, &rules.params));
        let entry = |about| self.entry(about, articles, vec![]);
        Contents {
            general,
            techniques: rules.arts.iter().map(|art| entry(&art.about)).collect(),
            others: rules.grades.iter().map(|grade| entry(&grade.about)).collect(),
            ..Contents::default()
        }
    }
}
