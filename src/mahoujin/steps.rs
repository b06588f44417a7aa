//! Extraction, comparison, judgement and damage. The fifth step, stopping elements, needs
//! characters to stop them, and so belongs to a scene.

use super::dice::{Dice, Roll};
use super::exchange::{Blow, Exchange, ExchangeKind, Strength};
use crate::diagnostic::{Code, Diagnostic};
use crate::interpret::{Fault, Working, evaluate_with, explain_with};
use crate::ir::{CombatRules, Expr, Reading};
use crate::lang::{Phrase, phrase};
use crate::limits::VALUE;
use crate::number::{MathError, Number};
use crate::vocabulary::{Formula, Input};

/// What a line of the working works out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Formula(Formula),
    Bonus,
}

#[derive(Clone, Debug)]
pub(crate) struct WorkedFigure {
    pub(crate) figure: Figure,
    pub(crate) working: Working,
    pub(crate) value: Number,
    /// How many foes it counts for.
    pub(crate) times: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    pub(crate) steps: Vec<WorkedFigure>,
    pub(crate) submitted: i64,
    /// With armour and two hands. In a defence against a player character, the attacker's.
    pub(crate) elements: i64,
    pub(crate) difficulty_before: i64,
    pub(crate) difficulty: i64,
    pub(crate) grade: usize,
    pub(crate) base: Number,
    /// To each target of an attack; otherwise all that is taken.
    pub(crate) damage: i64,
    /// The graded damage with the bonus and the scale, before their rounding.
    pub(crate) unrounded: f64,
    pub(crate) dice: Option<Dice>,
    pub(crate) faces: Vec<i64>,
    pub(crate) area: Number,
    pub(crate) fatigue: i64,
    pub(crate) warnings: Vec<Phrase>,
}

type Inputs<'a> = &'a [(Input, Number)];

struct Worksheet<'r> {
    rules: &'r CombatRules,
    /// `None` if no one will read them.
    steps: Option<Vec<WorkedFigure>>,
}

fn failed(fault: Fault) -> Diagnostic {
    fault.diagnostic(Code::RuleFailed)
}

fn reader(inputs: Inputs<'_>) -> impl Fn(Reading) -> Option<Number> {
    move |reading| {
        inputs.iter().find(|(input, _)| Reading::Input(*input) == reading).map(|(_, value)| *value)
    }
}

fn value(expr: &Expr, inputs: Inputs<'_>) -> Result<Number, Diagnostic> {
    evaluate_with(expr, &reader(inputs)).map_err(failed)
}

/// Counts of elements, dice and damage are rounded and raised to 0.
fn count(value: Number, expr: &Expr) -> Result<i64, Diagnostic> {
    Some(value.round().max(0))
        .filter(|&count| count <= VALUE * 1_000)
        .ok_or_else(|| failed(Fault::math(MathError::Overflow, &expr.span)))
}

fn counted(expr: &Expr, inputs: Inputs<'_>) -> Result<i64, Diagnostic> {
    count(value(expr, inputs)?, expr)
}

/// How many elements a character or an NPC has to lose.
pub(super) fn elements_of(rules: &CombatRules, power: i64, unit: i64) -> Result<i64, Diagnostic> {
    counted(
        &rules.formulas[Formula::CharacterElements as usize],
        &[(Input::Power, Number::whole(power)), (Input::Unit, Number::whole(unit))],
    )
}

impl Worksheet<'_> {
    fn show(
        &mut self,
        figure: Figure,
        expr: &Expr,
        inputs: Inputs<'_>,
        times: i64,
    ) -> Result<Number, Diagnostic> {
        let value = value(expr, inputs)?;
        if let Some(steps) = &mut self.steps {
            let working = explain_with(expr, &reader(inputs)).map_err(failed)?;
            steps.push(WorkedFigure { figure, working, value, times });
        }
        Ok(value)
    }

    /// `values` are the formula's inputs, in order.
    fn exact(
        &mut self,
        formula: Formula,
        values: &[Number],
        times: i64,
    ) -> Result<Number, Diagnostic> {
        let inputs: Vec<_> = formula.inputs().iter().copied().zip(values.iter().copied()).collect();
        self.show(Figure::Formula(formula), &self.rules.formulas[formula as usize], &inputs, times)
    }

    /// The formula's whole result, `times` over.
    fn total(
        &mut self,
        formula: Formula,
        values: &[Number],
        times: i64,
    ) -> Result<i64, Diagnostic> {
        Ok(count(self.exact(formula, values, times)?, &self.rules.formulas[formula as usize])?
            * times)
    }
}

pub(crate) fn judge(
    rules: &CombatRules,
    exchange: &Exchange,
    submitted: i64,
    roll: &Roll,
) -> Result<Judgement, Diagnostic> {
    work_out(Worksheet { rules, steps: Some(Vec::new()) }, exchange, submitted, roll)
}

/// The same, without the working.
pub(crate) fn outcome(
    rules: &CombatRules,
    exchange: &Exchange,
    submitted: i64,
    roll: &Roll,
) -> Result<Judgement, Diagnostic> {
    work_out(Worksheet { rules, steps: None }, exchange, submitted, roll)
}

fn work_out(
    mut sheet: Worksheet<'_>,
    exchange: &Exchange,
    submitted: i64,
    roll: &Roll,
) -> Result<Judgement, Diagnostic> {
    let rules = sheet.rules;
    let whole = Number::whole;
    let is_attack = exchange.kind == ExchangeKind::Attack;
    let unit = whole(exchange.unit);
    // Attackers add up, but each target of an attack is judged alone.
    let together = |count: i64| if is_attack { 1 } else { count };

    // 1. Extraction.
    let mut opposing = None;
    for foe in &exchange.foes {
        let elements = match foe.strength {
            Some(Strength::Npc { power, share }) => sheet.total(
                Formula::NpcElements,
                &[whole(power), whole(share), unit],
                together(foe.count),
            )?,
            Some(Strength::Elements(elements)) => elements * together(foe.count),
            None => continue,
        };
        opposing = Some(opposing.unwrap_or(0_i64).saturating_add(elements));
    }
    let mut elements = submitted;
    let is_reversed = exchange.is_defence_against_players();
    let is_hazard = exchange.kind == ExchangeKind::Hazard;
    if exchange.armour > 0 && !is_hazard {
        let attackers =
            if is_reversed { 1 } else { exchange.foes.iter().map(|foe| foe.count).sum() };
        elements +=
            sheet.total(Formula::ArmourElements, &[whole(exchange.armour), whole(attackers)], 1)?;
    }
    if exchange.two_hands > 0 {
        elements += sheet.total(Formula::TwoHands, &[unit], exchange.two_hands)?;
    }

    // 2. Comparison.
    if is_reversed {
        (elements, opposing) = (opposing.unwrap_or(0), Some(elements));
    }
    let first = opposing
        .map(|opposing| sheet.total(Formula::Difficulty, &[whole(opposing)], 1))
        .transpose()?;
    let changes = || exchange.difficulties.iter();
    let difficulty_before = first.or(changes().find_map(|change| change.outright())).unwrap_or(0);
    let difficulty = changes().fold(difficulty_before, |before, change| change.applied_to(before));
    let most = counted(
        &rules.formulas[Formula::MostElements as usize],
        &[(Input::Difficulty, whole(difficulty_before))],
    )?;
    let excess = || {
        phrase!(
            "2倍の法則: {elements} elements are more than the {most} that difficulty {difficulty_before} allows",
            "2倍の法則：難易度{difficulty_before}に出せる成功要素は{most}個までですが、{elements}個あります"
        )
    };

    // 3. Judgement.
    let standing = [(Input::Elements, whole(elements)), (Input::Difficulty, whole(difficulty))];
    let mut grade = 0;
    for (index, candidate) in rules.grades.iter().enumerate() {
        grade = if value(&candidate.when, &standing)?.is_true() { index } else { grade };
    }

    // 4. Damage.
    let factor = value(
        if is_attack || is_reversed {
            &rules.grades[grade].deals
        } else {
            &rules.grades[grade].takes
        },
        &standing,
    )?;
    let mut warnings = Vec::from_iter((elements > most).then(excess));
    if exchange.armour > 0 && is_hazard {
        warnings.push(phrase!(
            "armour is not counted in a hazard; where it would help, count it among the elements",
            "簡易戦闘では鎧を数えません。役に立つ場面なら、成功要素に含めてください"
        ));
    }
    let mut judgement = Judgement {
        steps: Vec::new(),
        submitted,
        elements,
        difficulty_before,
        difficulty,
        grade,
        base: Number::ZERO,
        damage: 0,
        unrounded: 0.0,
        dice: None,
        faces: Vec::new(),
        area: Number::ZERO,
        fatigue: 0,
        warnings,
    };
    // Of several blows, only the first is the 絶技.
    let mut art = exchange.art;
    for foe in &exchange.foes {
        judgement.base = match foe.blow {
            Blow::Armed { power, weapon } => {
                sheet.exact(Formula::Base, &[whole(power), whole(weapon), unit], 1)?
            }
            Blow::Flat(damage) => whole(damage),
        };
        let graded = sheet.exact(Formula::Graded, &[judgement.base, factor], 1)?;
        let bonus = art
            .take()
            .map_or(Ok(Number::ZERO), |art| cast(art, roll, &mut sheet, &mut judgement))?;
        let damage = sheet.total(
            Formula::Damage,
            &[graded, factor, bonus, exchange.scale],
            together(foe.count),
        )?;
        judgement.damage = judgement.damage.saturating_add(damage);
        if factor.is_true() {
            judgement.unrounded += (graded.to_f64() + bonus.to_f64())
                * exchange.scale.to_f64()
                * together(foe.count) as f64;
        }
    }
    Ok(Judgement { steps: sheet.steps.unwrap_or_default(), ..judgement })
}

/// Rolls for a 絶技, notes its area and fatigue, and gives its bonus.
fn cast(
    (art, level): (usize, i64),
    roll: &Roll,
    sheet: &mut Worksheet<'_>,
    judgement: &mut Judgement,
) -> Result<Number, Diagnostic> {
    let art = &sheet.rules.arts[art];
    let level = (Input::Level, Number::whole(level));
    let dice = Dice::new(counted(&art.dice, &[level])?, counted(&art.sides, &[level])?)?;
    (judgement.dice, judgement.faces) = (Some(dice), dice.faces(roll)?);
    (judgement.area, judgement.fatigue) =
        (value(&art.area, &[level])?, counted(&art.fatigue, &[level])?);
    sheet.show(
        Figure::Bonus,
        &art.bonus,
        &[level, (Input::Roll, Number::whole(judgement.faces.iter().sum()))],
        1,
    )
}

/// What armour adds to a defence against a single attacker.
pub(super) fn armour_against_one(rules: &CombatRules, armour: i64) -> Result<i64, Diagnostic> {
    counted(
        &rules.formulas[Formula::ArmourElements as usize],
        &[(Input::Armour, Number::whole(armour)), (Input::Count, Number::ONE)],
    )
}
