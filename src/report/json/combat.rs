//! One exchange of Aの魔法陣 combat.

use serde::Serialize;

use super::number;
use crate::ir::CombatRules;
use crate::lang::Lang;
use crate::mahoujin::{Judgement, Odds, Threshold};

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum ExchangeJson {
    Judged(JudgementJson),
    /// With `--odds`.
    Odds {
        #[serde(flatten)]
        judgement: JudgementJson,
        odds: Vec<ChanceJson>,
        mean: f64,
        mean_before_rounding: f64,
    },
    /// Without `--elements`.
    Forecast {
        difficulty_before: i64,
        difficulty: i64,
        base: serde_json::Number,
        fatigue: i64,
        warnings: Vec<String>,
        grades: Vec<GradeJson>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct JudgementJson {
    difficulty_before: i64,
    difficulty: i64,
    elements: i64,
    grade: String,
    base: serde_json::Number,
    /// `null` if it waits for dice.
    damage: Option<i64>,
    fatigue: i64,
    warnings: Vec<String>,
    area: serde_json::Number,
    dice: Vec<i64>,
    seed: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ChanceJson {
    damage: i64,
    probability: f64,
    exact: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct GradeJson {
    grade: String,
    elements: i64,
    damage: i64,
    max_damage: i64,
}

fn grade(judgement: &Judgement, rules: &CombatRules) -> String {
    rules.grades[judgement.grade].about.label(Lang::En).to_owned()
}

impl JudgementJson {
    fn new(judgement: &Judgement, rules: &CombatRules, seed: Option<u64>) -> Self {
        JudgementJson {
            difficulty_before: judgement.difficulty_before,
            difficulty: judgement.difficulty,
            elements: judgement.elements,
            grade: grade(judgement, rules),
            base: number(judgement.base),
            damage: Some(judgement.damage),
            fatigue: judgement.fatigue,
            warnings: judgement.warnings.iter().map(|warning| warning.en.clone()).collect(),
            area: number(judgement.area),
            dice: judgement.faces.clone(),
            seed,
        }
    }
}

impl ExchangeJson {
    pub(crate) fn judged(judgement: &Judgement, rules: &CombatRules, seed: Option<u64>) -> Self {
        ExchangeJson::Judged(JudgementJson::new(judgement, rules, seed))
    }

    pub(crate) fn odds(judgement: &Judgement, odds: &Odds, rules: &CombatRules) -> Self {
        let chance = |(&damage, &ways): (&i64, &u128)| ChanceJson {
            damage,
            probability: ways as f64 / odds.rolls as f64,
            exact: format!("{ways}/{}", odds.rolls),
        };
        let damage = (odds.ways.len() == 1).then_some(judgement.damage);
        ExchangeJson::Odds {
            judgement: JudgementJson {
                damage,
                dice: vec![],
                ..JudgementJson::new(judgement, rules, None)
            },
            odds: odds.ways.iter().map(chance).collect(),
            mean: odds.mean,
            mean_before_rounding: odds.mean_before_rounding,
        }
    }

    pub(crate) fn forecast(any: &Judgement, thresholds: &[Threshold], rules: &CombatRules) -> Self {
        let row =
            |&Threshold { ref judgement, damage: [damage, max_damage] }: &Threshold| GradeJson {
                grade: grade(judgement, rules),
                elements: judgement.submitted,
                damage,
                max_damage,
            };
        ExchangeJson::Forecast {
            difficulty_before: any.difficulty_before,
            difficulty: any.difficulty,
            base: number(any.base),
            fatigue: any.fatigue,
            warnings: vec![],
            grades: thresholds.iter().map(row).collect(),
        }
    }
}
