//! What the page's controls need to know of the rules in force.

use serde_json::{Value, json};

use super::amend::{KnobName, amended};
use super::problem::problems;
use crate::compile::Compiled;
use crate::ir::{About, CombatRules, DuelRules, Game, Param, StatusKind};
use crate::lang::Lang;
use crate::number::{Arithmetic, Number};
use crate::report::rules::Audience;
use crate::report::rules::entries::{Article, sections};
use crate::source::fold;
use crate::vocabulary::{Attribute, Spelt};

struct Catalogue {
    /// The knobs that the last file amends.
    amended: Vec<KnobName>,
    lang: Lang,
}

/// `text` is that of the last file, which the controls write to.
pub(super) fn catalogue(compiled: &Compiled, text: &str, lang: Lang) -> Value {
    let catalogue = Catalogue { amended: amended(text), lang };
    let chapters = sections(&compiled.game, Audience::Players);
    let articles = Vec::from_iter(chapters.into_iter().flat_map(|chapter| chapter.entries));
    let mut value = match &compiled.game {
        Game::Duel(rules) => catalogue.duel(rules, &articles),
        Game::Combat(rules) => catalogue.combat(rules, &articles),
    };
    value["fingerprint"] = json!(compiled.fingerprint);
    value["warnings"] = problems(&compiled.warnings, lang);
    value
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

impl Catalogue {
    fn knob(
        &self,
        owner: Option<&str>,
        member: &str,
        [english, japanese]: [&str; 2],
        value: &str,
    ) -> Value {
        let name = KnobName {
            owner: owner.map(str::to_owned),
            member: member.to_owned(),
            japanese: Some(japanese.to_owned()),
        };
        let number = Number::parse(&fold(value).replace(' ', ""));
        json!({
            "is_amended": self.amended.iter().any(|other| other.is(&name)),
            "name": name,
            "label": self.lang.pick(english, japanese),
            "value": value,
            "neighbours": number.and_then(neighbours),
            "step": number.map(|number| step(number).to_string()),
        })
    }

    fn field(&self, owner: &str, field: Attribute, value: &str) -> Value {
        self.knob(Some(owner), field.word(), [field.word(), field.entry().japanese], value)
    }

    fn params(&self, owner: Option<&str>, params: &[Param]) -> Vec<Value> {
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
    fn entry(&self, about: &About, articles: &[Article], mut knobs: Vec<Value>) -> Value {
        let article = articles.iter().find(|article| article.name == about.name);
        let facts = article.into_iter().flat_map(|article| &article.facts);
        let facts = facts.filter(|fact| fact.is_in_rulebook).map(|fact| {
            json!({ "key": fact.key, "label": fact.label.get(self.lang), "text": fact.text.get(self.lang) })
        });
        knobs.extend(self.params(Some(&about.name), &about.params));
        json!({
            "name": about.name,
            "label": about.label(self.lang),
            "facts": facts.collect::<Value>(),
            "knobs": knobs,
        })
    }

    fn duel(&self, rules: &DuelRules, articles: &[Article]) -> Value {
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
            let mut entry = self.entry(&technique.about, articles, vec![price]);
            entry["school"] = json!(technique.school);
            entry["size"] = json!(rules.size_of(id));
            entry
        });
        let stats = rules.stats.iter().map(
            |stat| json!({ "label": stat.about.label(lang), "min": stat.min, "max": stat.max }),
        );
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
        json!({
            "game": "duel",
            "general": general,
            "stats": stats.collect::<Value>(),
            "schools": rules.schools.iter().map(|school| school.about.label(lang)).collect::<Value>(),
            "techniques": techniques.collect::<Value>(),
            "others": others.collect::<Value>(),
        })
    }

    fn combat(&self, rules: &CombatRules, articles: &[Article]) -> Value {
        let mut general = self.params(Some(&rules.about.name), &rules.about.params);
        general.extend(self.params(None, &rules.params));
        json!({
            "game": "combat",
            "general": general,
            "stats": [],
            "schools": [],
            "techniques": rules.arts.iter().map(|art| self.entry(&art.about, articles, vec![])).collect::<Value>(),
            "others": rules.grades.iter().map(|grade| self.entry(&grade.about, articles, vec![])).collect::<Value>(),
        })
    }
}
