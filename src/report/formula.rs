//! Arithmetic as a rulebook writes it: `技4÷3`, with brackets only where they are needed.

use super::output::{Cell, CellKind, Opens};
use crate::character::Build;
use crate::interpret::{Label, Working};
use crate::ir::{DuelRules, Field, Reading, StatusKind, Target};
use crate::lang::{Lang, join, say};
use crate::number::{Arithmetic, Number};
use crate::vocabulary::Attribute;
use crate::vocabulary::{Builtin, Gauge, Input, Spelt};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Sum,
    Product,
    /// Needs no brackets, but does not show its own value.
    Call,
    Atom,
}

#[derive(Clone)]
pub(super) struct Term {
    pub(super) text: String,
    rank: Rank,
    /// Its value, if it is a bare number.
    pub(super) constant: Option<Number>,
    lang: Lang,
}

pub(super) fn sign(operator: Arithmetic, lang: Lang) -> &'static str {
    match operator {
        Arithmetic::Add => lang.pick(" + ", "＋"),
        Arithmetic::Subtract => lang.pick(" − ", "−"),
        Arithmetic::Multiply => lang.pick(" × ", "×"),
        Arithmetic::Divide => lang.pick(" ÷ ", "÷"),
    }
}

impl Term {
    pub(super) fn atom(text: impl Into<String>, lang: Lang) -> Term {
        Term { text: text.into(), rank: Rank::Atom, constant: None, lang }
    }

    pub(super) fn number(number: Number, lang: Lang) -> Term {
        let (numerator, denominator) = number.parts();
        let (text, rank) = match number.to_decimal() {
            Some(decimal) => (decimal, Rank::Atom),
            None => (
                format!("{numerator}{}{denominator}", sign(Arithmetic::Divide, lang)),
                Rank::Product,
            ),
        };
        Term {
            text,
            rank: if numerator < 0 { Rank::Sum } else { rank },
            constant: Some(number),
            lang,
        }
    }

    pub(super) fn call(name: &str, arguments: impl Iterator<Item = Term>, lang: Lang) -> Term {
        let text = format!("{name}({})", join(arguments.map(|argument| argument.text), ", "));
        Term { rank: Rank::Call, ..Term::atom(text, lang) }
    }

    pub(super) fn is_atom(&self) -> bool {
        self.rank == Rank::Atom
    }

    fn within(&self, rank: Rank) -> String {
        if self.rank < rank { format!("({})", self.text) } else { self.text.clone() }
    }

    pub(super) fn negated(self) -> Term {
        Term {
            text: format!("−{}", self.within(Rank::Call)),
            rank: Rank::Sum,
            constant: None,
            ..self
        }
    }

    pub(super) fn apply(self, operator: Arithmetic, right: Term) -> Term {
        let lang = self.lang;
        let fraction =
            right.constant.filter(|_| operator == Arithmetic::Multiply).map(Number::parts);
        if let Some((1, denominator)) =
            fraction.filter(|&(_, denominator)| denominator == 2 || right.rank == Rank::Product)
        {
            return self.apply(Arithmetic::Divide, Term::number(Number::whole(denominator), lang));
        }
        let (rank, right_rank) = match operator {
            Arithmetic::Add | Arithmetic::Subtract => (Rank::Sum, Rank::Product),
            Arithmetic::Multiply => (Rank::Product, Rank::Product),
            Arithmetic::Divide => (Rank::Product, Rank::Call),
        };
        Term {
            text: format!(
                "{}{}{}",
                self.within(rank),
                sign(operator, lang),
                right.within(right_rank)
            ),
            rank,
            constant: None,
            lang,
        }
    }

    /// `技4÷3 = 1.33 → 1`, leaving out the steps that say nothing.
    pub(super) fn worked_out(&self, exact: Number, result: Number) -> String {
        let shows_its_value =
            self.is_atom() || self.constant.is_some_and(|constant| constant.to_decimal().is_some());
        let sum =
            if shows_its_value { String::new() } else { format!(" = {}", exact.approximate()) };
        let rounding =
            if exact == result { String::new() } else { format!(" → {}", result.approximate()) };
        format!("{}{sum}{rounding}", self.text)
    }
}

/// A working with its values, given the name of each thing that it reads.
pub(super) fn worked(working: &Working, name: &dyn Fn(Reading) -> String, lang: Lang) -> Term {
    let inner = |working| worked(working, name, lang);
    match working {
        Working::Number(number) => Term::number(*number, lang),
        Working::Truth(truth) => Term::atom(
            if *truth { lang.pick("true", "真") } else { lang.pick("false", "偽") },
            lang,
        ),
        Working::Named(label, value) => {
            let name = match label {
                Label::Reading(reading) => name(*reading),
                Label::Local(name) => name.clone(),
            };
            let gap = if name.ends_with(|c: char| c.is_ascii_alphanumeric()) {
                " "
            } else {
                lang.pick(" ", "")
            };
            let value = if value.to_decimal().is_some() && *value >= Number::ZERO {
                value.to_string()
            } else {
                format!("({value})")
            };
            Term::atom(format!("{name}{gap}{value}"), lang)
        }
        Working::Negative(working) => inner(working).negated(),
        Working::Chain(first, rest) => rest
            .iter()
            .fold(inner(first), |term, (operator, part)| term.apply(*operator, inner(part))),
        Working::Call(name, arguments, _) => {
            Term::call(builtin_name(name, lang), arguments.iter().map(inner), lang)
        }
    }
}

pub(super) fn builtin_name(name: &str, lang: Lang) -> &str {
    Builtin::named(name).map_or(name, |builtin| builtin.entry().label(lang))
}

pub(super) fn status_name(status: usize, rules: &DuelRules, lang: Lang) -> String {
    let name = rules.statuses[status].about.label(lang);
    match rules.statuses[status].kind {
        StatusKind::Game => say!(lang, "the game's rule", "ゲームのルール"),
        _ => say!(lang, "[{name}]", "＜{name}＞"),
    }
}

pub(super) fn field_name(field: Field, rules: &DuelRules, lang: Lang) -> String {
    match field {
        Field::Life => Gauge::Life.entry().label(lang).to_owned(),
        Field::Ap => Gauge::Ap.entry().label(lang).to_owned(),
        Field::MaxLife => Gauge::MaxLife.entry().label(lang).to_owned(),
        Field::Stat(stat) => rules.stats[stat].about.label(lang).to_owned(),
        Field::Stacks(status) => status_name(status, rules, lang),
    }
}

pub(super) fn target_name(target: Target, rules: &DuelRules, lang: Lang) -> String {
    match target {
        Target::Field(field) => field_name(field, rules, lang),
        Target::Tag(tag) => {
            let name = rules.tags[tag].label(lang);
            say!(lang, "{name} statuses", "{name}の状態")
        }
    }
}

pub(super) fn input_name(input: Input, lang: Lang) -> &'static str {
    lang.pick(input.word(), input.entry().meaning(Lang::Ja))
}

/// As in `心2 · 技4 · 体3`.
pub(crate) fn stats_line(stats: &[u8], rules: &DuelRules, lang: Lang) -> String {
    let stats = rules.stats.iter().zip(stats);
    let each = stats
        .map(|(stat, value)| format!("{}{}{value}", stat.about.label(lang), lang.pick(" ", "")));
    each.collect::<Vec<_>>().join(" · ")
}

/// A build with no name of its own goes by its code, which a player cannot read.
pub(crate) fn name_or_words(name: &str, build: &Build, rules: &DuelRules, lang: Lang) -> String {
    if name == build.spell(rules) { build_in_words(build, rules, lang) } else { name.to_owned() }
}

/// For a reader who does not know the one-line spelling.
pub(crate) fn build_in_words(build: &Build, rules: &DuelRules, lang: Lang) -> String {
    let stats = stats_line(&build.stats, rules, lang);
    let labels = build.list.iter().map(|&id| rules.techniques[id].about.label(lang));
    match join(labels, lang.pick(", ", "、")) {
        list if list.is_empty() => say!(lang, "{stats}, no techniques", "{stats}（術なし）"),
        list => say!(lang, "{stats}: {list}", "{stats}：{list}"),
    }
}

/// The browser page shows it in words, and opens it in a battle.
pub(crate) fn build_cell(build: &Build, rules: &DuelRules, lang: Lang) -> Cell {
    let opens = Opens::Builds(vec![build.spell(rules)]);
    Cell {
        text: build.spell(rules),
        kind: CellKind::Build { in_words: build_in_words(build, rules, lang), opens },
    }
}

/// What a path such as `slash.cost` names.
pub(crate) fn number_in_words(path: &str, rules: &DuelRules, lang: Lang) -> String {
    let (owner, member) = path.split_once('.').unwrap_or(("", path));
    let techniques = rules.techniques.iter().map(|technique| &technique.about);
    let about = techniques
        .chain(rules.statuses.iter().map(|status| &status.about))
        .find(|about| about.is_called(owner));
    let param = about
        .map_or(&rules.params, |about| &about.params)
        .iter()
        .find(|param| param.is_called(member));
    let field = Attribute::named(member).map(|field| field.entry().spelt_in(lang));
    let member = param.map(|param| param.label(lang)).or(field).unwrap_or(member);
    match about.map(|about| about.label(lang)) {
        Some(owner) => say!(lang, "{owner} {member}", "{owner}の{member}"),
        None => member.to_owned(),
    }
}
