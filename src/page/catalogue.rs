//! What the page's controls need to know of the rules in force.

use serde::Serialize;

use super::amend::{KnobName, amended};
use super::problem::{Problem, problems};
use crate::compile::Compiled;
use crate::ir::{About, CombatRules, DuelRules, Game, Param, StatusKind};
use crate::lang::Lang;
use crate::number::{Arithmetic, Number};
use crate::report::rules::Audience;
use crate::report::rules::entries::{Article, sections};
use crate::source::fold;
use crate::vocabulary::{Attribute, Spelt};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    fingerprint: String,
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
    schools: Vec<String>,
    /// In combat, the 絶技.
    techniques: Vec<Listing>,
    others: Vec<Listing>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StatRange {
    label: String,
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

struct Cataloguer {
    /// The knobs that the last file amends.
    amended: Vec<KnobName>,
    lang: Lang,
}

/// `text` is that of the last file, which the controls write to.
pub(super) fn catalogue(compiled: &Compiled, text: &str, lang: Lang) -> Catalogue {
    let cataloguer = Cataloguer { amended: amended(text), lang };
    let chapters = sections(&compiled.game, Audience::Players);
    let articles = Vec::from_iter(chapters.into_iter().flat_map(|chapter| chapter.entries));
    Catalogue {
        fingerprint: compiled.fingerprint.clone(),
        warnings: problems(&compiled.warnings, lang),
        contents: match &compiled.game {
            Game::Duel(rules) => cataloguer.duel(rules, &articles),
            Game::Combat(rules) => cataloguer.combat(rules, &articles),
        },
    }
}

/// One for a whole number, a tenth for a decimal, and else one of its parts.
fn step(value: Number) -> Number {
    let (_, denominator) = value.parts();
    let is_decimal = denominator > 1 && value.to_decimal().is_some();
    Number::fraction(1, if is_decimal { 10 } else { denominator })
}

fn neighbours(value: Number) -> Option<[String; 2]> {
    let [less, more] =
        [Arithmetic::Subtract, Arithmetic::Add].map(|way| value.apply(way, step(value)).ok());
    Some([less?.to_string(), more?.to_string()])
}

impl Cataloguer {
    fn knob(
        &self,
        owner: Option<&str>,
        member: &str,
        [english, japanese]: [&str; 2],
        value: &str,
    ) -> Knob {
        let name = KnobName {
            owner: owner.map(str::to_owned),
            member: member.to_owned(),
            japanese: Some(japanese.to_owned()),
        };
        let number = Number::parse(&fold(value).replace(' ', ""));
        Knob {
            is_amended: self.amended.iter().any(|other| other.is(&name)),
            name,
            label: self.lang.pick(english, japanese).to_owned(),
            value: value.to_owned(),
            neighbours: number.and_then(neighbours),
            step: number.map(|number| step(number).to_string()),
        }
    }

    fn field(&self, owner: &str, field: Attribute, value: &str) -> Knob {
        self.knob(Some(owner), field.word(), [field.word(), field.entry().japanese], value)
    }

    fn params(&self, owner: Option<&str>, params: &[Param]) -> Vec<Knob> {
        let knob = |param: &Param| {
            self.knob(
                owner,
                &param.name,
                [Lang::En, Lang::Ja].map(|lang| param.label(lang)),
                &param.value.to_string(),
            )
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
        Listing {
            name: about.name.clone(),
            label: about.label(self.lang).to_owned(),
            facts: facts.collect(),
            knobs,
            school: None,
            size: None,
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
        let stats = rules.stats.iter().map(|stat| StatRange {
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
        Contents {
            is_duel: true,
            general,
            stats: stats.collect(),
            schools: rules.schools.iter().map(|school| school.about.label(lang).into()).collect(),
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
