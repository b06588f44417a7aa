//! An exchange as flags or a test give it, and the check that they make sense together.

use super::difficulty::Difficulty;
use super::exchange::{Blow, Exchange, ExchangeKind, Foe, Strength};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{CombatRules, ExchangeTerm, TermValue};
use crate::lang::{Phrase, join, phrase};
use crate::limits::VALUE;
use crate::number::Number;
use crate::source::{excerpt, key};

#[derive(Clone, Debug, Default)]
pub(crate) struct Terms {
    pub(crate) kind: Option<ExchangeKind>,
    pub(crate) unit: Option<i64>,
    pub(crate) power: Option<i64>,
    pub(crate) weapon: Option<i64>,
    pub(crate) npc: Option<i64>,
    pub(crate) share: Option<i64>,
    pub(crate) opposing: Option<i64>,
    pub(crate) count: Option<i64>,
    pub(crate) armour: Option<i64>,
    pub(crate) difficulty: Option<i64>,
    /// How far 前提変換 moves the difficulty that is worked out.
    pub(crate) shift: Option<i64>,
    pub(crate) elements: Option<i64>,
    pub(crate) damage: Option<i64>,
    pub(crate) level: Option<i64>,
    pub(crate) two_hands: Option<bool>,
    pub(crate) art: Option<String>,
    pub(crate) dice: Option<Vec<i64>>,
    pub(crate) scale: Option<Number>,
}

/// Each whole-number term, with its least and greatest value.
const WHOLE: [(&str, i64, i64); 12] = [
    ("unit", 1, VALUE),
    ("power", 0, VALUE),
    ("weapon", 0, VALUE),
    ("npc", 0, VALUE),
    ("share", 0, 10),
    ("opposing", 0, VALUE),
    ("count", 1, 10_000),
    ("armour", 0, VALUE),
    ("difficulty", 0, VALUE),
    ("elements", 0, VALUE),
    ("damage", 0, VALUE),
    ("level", 1, VALUE),
];
const OTHERS: [&str; 5] = ["exchange", "two_hands", "art", "dice", "scale"];

pub(super) fn refused(message: Phrase) -> Diagnostic {
    Diagnostic::new(Code::BadExchange, message)
}

pub(super) fn nothing_to_shift() -> Diagnostic {
    refused(phrase!(
        "a signed difficulty moves one that is worked out, and here there is none: leave out the sign",
        "符号つきの難易度は、計算で決まる難易度からの増減です。この判定には元になる難易度がないので、符号なしで書いてください"
    ))
}

/// Holds a term to its range; `shown` is how the user spelt its name.
pub(super) fn within_range(term: &str, shown: &str, value: i64) -> Result<i64, Diagnostic> {
    let (_, least, most) =
        WHOLE.into_iter().find(|(name, ..)| *name == term).unwrap_or(("", 0, VALUE));
    match (least..=most).contains(&value) {
        true => Ok(value),
        false => Err(refused(phrase!(
            "`{shown}` must be from {least} to {most}, but is {value}",
            "「{shown}」は{least}以上{most}以下でなければなりませんが、{value}になっています"
        ))),
    }
}

pub(super) fn art_named(name: &str, rules: &CombatRules) -> Result<usize, Diagnostic> {
    rules.arts.iter().position(|art| art.about.is_called(name)).ok_or_else(|| {
        let shown = excerpt(name);
        let known = rules.arts.iter().flat_map(|art| art.about.spellings()).collect::<Vec<_>>();
        problem!(
            UnknownName,
            "there is no 絶技 called `{shown}`",
            "「{shown}」という絶技はありません"
        )
        .offer(name, &known)
    })
}

impl Terms {
    /// In the order of [`WHOLE`].
    fn wholes(&mut self) -> [&mut Option<i64>; 12] {
        let Terms {
            unit,
            power,
            weapon,
            npc,
            share,
            opposing,
            count,
            armour,
            difficulty,
            elements,
            damage,
            level,
            ..
        } = self;
        [
            unit, power, weapon, npc, share, opposing, count, armour, difficulty, elements, damage,
            level,
        ]
    }

    /// From the fields of a test.
    pub(crate) fn of(settings: &[ExchangeTerm]) -> Result<Terms, Diagnostic> {
        let mut terms = Terms::default();
        for setting in settings {
            let name = &setting.name;
            if !WHOLE.iter().any(|(known, ..)| known == name) && !OTHERS.contains(&name.as_str()) {
                let shown = excerpt(name);
                let known =
                    WHOLE.iter().map(|(known, ..)| *known).chain(OTHERS).collect::<Vec<_>>();
                return Err(problem!(
                    UnknownField,
                    &setting.key,
                    "an exchange has no term `{shown}`",
                    "判定に「{shown}」という項目はありません"
                )
                .offer(name, &known));
            }
            terms.set(name, &setting.value).ok_or_else(|| {
                problem!(
                    BadValue,
                    &setting.span,
                    "this is not a value that `{name}` can take",
                    "「{name}」にこの値は書けません"
                )
            })?;
        }
        Ok(terms)
    }

    fn set(&mut self, name: &str, value: &TermValue) -> Option<()> {
        match (name, value) {
            ("exchange", TermValue::Word(word)) => {
                self.kind =
                    Some(ExchangeKind::ALL.into_iter().find(|kind| kind.word() == key(word))?)
            }
            ("two_hands", TermValue::Word(word)) => self.two_hands = Some(key(word).parse().ok()?),
            ("art", TermValue::Word(word)) => self.art = Some(word.clone()),
            ("dice", TermValue::Numbers(dice)) => {
                self.dice = Some(dice.iter().map(|die| die.as_whole()).collect::<Option<_>>()?)
            }
            ("scale", TermValue::Numbers(numbers)) if numbers.len() == 1 => {
                self.scale = Some(numbers[0])
            }
            (_, TermValue::Numbers(numbers)) if numbers.len() == 1 => {
                *self.wholes()[WHOLE.iter().position(|(known, ..)| *known == name)?] =
                    Some(numbers[0].as_whole()?);
            }
            _ => return None,
        }
        Some(())
    }

    /// As the fields of a test.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.kind.iter().map(|kind| format!("exchange = {}", kind.word())).collect();
        lines.extend(
            WHOLE
                .iter()
                .zip(self.clone().wholes())
                .filter_map(|((name, ..), value)| Some(format!("{name} = {}", (*value)?))),
        );
        lines.extend((self.two_hands == Some(true)).then(|| "two_hands = true".to_owned()));
        lines.extend(self.art.iter().map(|art| format!("art = {art}")));
        lines.extend(
            self.dice
                .iter()
                .map(|dice| format!("dice = [{}]", join(dice.iter().map(i64::to_string), ", "))),
        );
        lines.extend(self.scale.map(|scale| format!("scale = {scale}")));
        lines
    }

    /// The whole numbers that these terms give and `fixed` does not: a place, and a range for it.
    pub(crate) fn numbers_beyond(&self, fixed: &Terms) -> Vec<(usize, i64, i64)> {
        let (own, fixed) =
            (self.clone().wholes().map(|value| *value), fixed.clone().wholes().map(|value| *value));
        let open = (0..WHOLE.len()).filter(|&place| own[place].is_some() && fixed[place].is_none());
        open.map(|place| (place, WHOLE[place].1, WHOLE[place].2)).collect()
    }

    pub(crate) fn with_numbers(&self, values: &[(usize, i64)]) -> Terms {
        let mut terms = self.clone();
        values.iter().for_each(|&(place, value)| *terms.wholes()[place] = Some(value));
        terms
    }

    /// These terms, with those of `others` that are open here and do not contradict them.
    pub(crate) fn completed_by(&self, mut others: Terms) -> Terms {
        let mut terms = self.clone();
        if terms.opposing.is_some() {
            (others.power, others.npc, others.share) = (others.power.or(others.npc), None, None);
        }
        terms
            .wholes()
            .into_iter()
            .zip(others.wholes())
            .for_each(|(own, other)| *own = own.or(*other));
        Terms {
            kind: terms.kind.or(others.kind),
            two_hands: terms.two_hands.or(others.two_hands),
            art: terms.art.or(others.art),
            scale: terms.scale.or(others.scale),
            ..terms
        }
    }

    pub(crate) fn exchange(&self, rules: &CombatRules) -> Result<Exchange, Diagnostic> {
        let kind = self.kind.ok_or_else(|| {
            refused(phrase!(
                "say which exchange this is: `exchange = attack`, `defend` or `hazard`",
                "「exchange = attack」のように、attack、defend、hazard のどれかを書いてください"
            ))
        })?;
        for ((name, ..), value) in WHOLE.iter().zip(self.clone().wholes()) {
            value.map(|value| within_range(name, name, value)).transpose()?;
        }
        self.refuse_contradictions(kind)?;
        let word = kind.word();
        let needed = |value: Option<i64>, name: &str| {
            value.ok_or_else(|| {
                refused(phrase!(
                    "this {word} needs `{name}`",
                    "この {word} には「{name}」が必要です"
                ))
            })
        };
        let strength = match (self.npc, self.opposing) {
            (Some(power), _)
                if self.share.is_some()
                    || self.difficulty.is_none()
                    || kind != ExchangeKind::Defend =>
            {
                Some(Strength::Npc { power, share: needed(self.share, "share")? })
            }
            (_, opposing) => opposing.map(Strength::Elements),
        };
        if strength.is_none() && self.shift.is_some() {
            return Err(nothing_to_shift());
        }
        if strength.is_none() && self.difficulty.is_none() {
            return Err(refused(phrase!(
                "nothing sets the difficulty: give `npc` with `share`, or `opposing`, or `difficulty`",
                "難易度が決まりません。npc と share、opposing、difficulty のどれかを指定してください"
            )));
        }
        let weapon = self.weapon.unwrap_or(0);
        let blow = match kind {
            ExchangeKind::Attack => Blow::Armed { power: needed(self.power, "power")?, weapon },
            ExchangeKind::Defend => Blow::Armed {
                power: needed(
                    self.npc.or(self.power),
                    if self.opposing.is_some() { "power" } else { "npc" },
                )?,
                weapon,
            },
            ExchangeKind::Hazard => Blow::Flat(needed(self.damage, "damage")?),
        };
        let two_hands = self.two_hands == Some(true);
        let reads_unit = kind != ExchangeKind::Hazard || self.npc.is_some() || two_hands;
        Ok(Exchange {
            kind,
            unit: if reads_unit { needed(self.unit, "unit")? } else { 1 },
            foes: vec![Foe { count: self.count.unwrap_or(1), strength, blow }],
            difficulties: Vec::from_iter(
                self.difficulty.map(Difficulty::Outright).or(self.shift.map(Difficulty::Shifted)),
            ),
            armour: self.armour.unwrap_or(0),
            two_hands: two_hands.into(),
            art: self
                .art
                .as_ref()
                .map(|name| {
                    Ok::<_, Diagnostic>((art_named(name, rules)?, needed(self.level, "level")?))
                })
                .transpose()?,
            scale: checked_scale(self.scale)?,
        })
    }

    fn refuse_contradictions(&self, kind: ExchangeKind) -> Result<(), Diagnostic> {
        let clashes = [
            ("npc", "opposing", self.npc.and(self.opposing)),
            ("npc", "power", self.npc.and(self.power).filter(|_| kind == ExchangeKind::Defend)),
        ];
        if let Some((one, other, _)) = clashes.into_iter().find(|(.., both)| both.is_some()) {
            return Err(refused(phrase!(
                "`{one}` and `{other}` both describe the opposition: give only one",
                "「{one}」と「{other}」はどちらも相手側の指定なので、一方だけにしてください"
            )));
        }
        let dependants = [
            ("share", "npc", self.share.is_some(), self.npc.is_some()),
            ("level", "art", self.level.is_some(), self.art.is_some()),
            ("dice", "art", self.dice.is_some(), self.art.is_some()),
        ];
        if let Some((term, base, ..)) =
            dependants.into_iter().find(|&(.., given, has_base)| given && !has_base)
        {
            return Err(refused(phrase!(
                "`{term}` means nothing without `{base}`",
                "「{term}」は「{base}」と一緒に指定します"
            )));
        }
        let strangers = [
            ("armour", self.armour.is_some() && kind == ExchangeKind::Attack),
            ("art", self.art.is_some() && kind != ExchangeKind::Attack),
            ("damage", self.damage.is_some() && kind != ExchangeKind::Hazard),
            ("power", self.power.is_some() && kind == ExchangeKind::Hazard),
            ("weapon", self.weapon.is_some() && kind == ExchangeKind::Hazard),
        ];
        let word = kind.word();
        strangers.into_iter().find(|(_, is_strange)| *is_strange).map_or(Ok(()), |(term, _)| {
            Err(refused(phrase!(
                "`{term}` has no part in `{word}`",
                "{word} に「{term}」は指定できません"
            )))
        })
    }
}

pub(super) fn checked_scale(scale: Option<Number>) -> Result<Number, Diagnostic> {
    let scale = scale.unwrap_or(Number::ONE);
    if scale < Number::ZERO {
        Err(refused(phrase!(
            "the damage cannot be scaled by {scale}, which is negative",
            "ダメージの倍率を負の値（{scale}）にはできません"
        )))
    } else {
        Ok(scale)
    }
}
