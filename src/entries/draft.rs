//! A character as written, and the check that makes it a legal one.

use std::collections::BTreeSet;

use std::collections::{HashMap, HashSet};

use super::list::{Item, Items, unclear_number};
use super::rows::Escapes;
use crate::character::{Build, Character, Spread, may_learn, slots};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{DuelRules, Field, Node, Reading, Subject, Technique};
use crate::lang::{Lang, Phrase, join, phrase, say};
use crate::limits;
use crate::source::{Span, excerpt, fold};

pub(super) struct Draft {
    /// From its first line to its last.
    pub(super) span: Span,
    pub(super) name: Option<Span>,
    pub(super) player: Option<Span>,
    /// The text of each stat's value.
    pub(super) stats: Vec<Option<Span>>,
    pub(super) items: Items,
    pub(super) notes: Vec<Span>,
    pub(super) problems: Vec<Diagnostic>,
    /// Whether it is so garbled that asking for its stats would only add noise.
    pub(super) is_unreadable: bool,
    pub(super) escapes: Escapes,
}

/// A character that was refused, for whoever lists who was left out.
pub(crate) struct Rejected {
    pub(crate) name: Option<String>,
    pub(crate) span: Option<Span>,
    pub(crate) errors: Vec<Diagnostic>,
}

impl Rejected {
    /// Its errors, each saying whose it is.
    pub(crate) fn named_errors(&self) -> impl Iterator<Item = Diagnostic> {
        self.errors.iter().cloned().map(|mut error| {
            if let Some(name) = self.name.as_deref().map(excerpt) {
                let Phrase { en, ja } = &error.0.message;
                error.0.message = phrase!("{name}: {en}", "{name}：{ja}");
            }
            error
        })
    }
}

/// A stat's value as people write it: `2`, `２点`, `二`, `2.0`, `3 (life 9)`.
pub(crate) fn stat_value(text: &str) -> Option<i64> {
    let folded = fold(text);
    let value = match folded.trim().split_once('(') {
        Some((value, remark)) if remark.ends_with(')') && !remark.starts_with(['+', '-']) => value,
        _ => folded.trim(),
    };
    let units = ["点", "ポイント", "points", "point", "pts", "pt", "p"];
    let value = units.iter().find_map(|unit| value.strip_suffix(unit)).unwrap_or(value).trim();
    let value = value
        .split_once('.')
        .filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'))
        .map_or(value, |(whole, _)| whole);
    let numeral = if value == "零" { "〇" } else { value };
    let kanji = ["〇", "一", "二", "三", "四", "五", "六", "七", "八", "九", "十"]
        .iter()
        .position(|known| *known == numeral);
    kanji.map(|value| value as i64).or_else(|| value.parse().ok())
}

impl Draft {
    pub(super) fn new(span: &Span, rules: &DuelRules) -> Draft {
        Draft {
            span: span.clone(),
            name: None,
            player: None,
            stats: vec![None; rules.stats.len()],
            items: Items::default(),
            notes: Vec::new(),
            problems: Vec::new(),
            is_unreadable: false,
            escapes: Escapes::None,
        }
    }

    /// Takes in a one-line build that stands as one of its fields.
    pub(super) fn absorb(&mut self, mut build: Draft) {
        self.stats = build.stats;
        self.name = self.name.take().or(build.name);
        self.items.append(build.items);
        self.problems.append(&mut build.problems);
    }

    pub(super) fn has_all_stats(&self) -> bool {
        self.stats.iter().all(Option::is_some)
    }

    /// Whether every stat is a number, right or wrong.
    pub(super) fn has_numbers(&self) -> bool {
        self.stats
            .iter()
            .all(|stat| stat.as_ref().and_then(|stat| stat_value(stat.text())).is_some())
    }

    pub(super) fn finish(
        mut self,
        rules: &DuelRules,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Character, Rejected> {
        self.problems.append(&mut self.items.problems);
        for name in [&mut self.name, &mut self.player] {
            let absurd = name.take_if(|name| name.text().chars().nth(limits::NAME).is_some());
            self.problems.extend(absurd.as_ref().map(Diagnostic::name_too_long));
        }
        let escapes = self.escapes;
        let words = |span: &Span| escapes.undone(span.text());
        let given = |name: &Option<Span>| name.as_ref().map(words).filter(|name| !name.is_empty());
        let name = given(&self.name);
        let list = self.items.techniques.iter().map(|item| item.technique).collect();
        let stats = if self.is_unreadable { None } else { self.spread(rules) };
        let build = stats.map(|stats| Build { stats, list });
        if let Some(build) = &build {
            self.check_slots(build, rules);
            self.check_requirements(&build.stats, rules);
            self.check_particulars(build, rules, warnings);
        }
        self.check_copies(rules);
        let own_names = self.items.techniques.iter().map(|item| given(&item.own_name));
        match build.filter(|_| self.problems.is_empty()) {
            Some(build) => Ok(Character {
                name: name.unwrap_or_else(|| build.spell(rules)),
                player: given(&self.player),
                build,
                own_names: if self.items.has_own_names() {
                    own_names.collect()
                } else {
                    Vec::new()
                },
                notes: join(self.notes.iter().map(words), "\n").trim().to_owned(),
                span: Some(self.span),
            }),
            None => Err(Rejected { name, span: Some(self.span), errors: self.problems }),
        }
    }

    /// A bare `(2)` is a cost only if it is the right one, and could not as well be a count.
    fn check_particulars(
        &mut self,
        build: &Build,
        rules: &DuelRules,
        warnings: &mut Vec<Diagnostic>,
    ) {
        let items = &self.items.techniques;
        let is_right = |item: &Item| {
            item.particulars.has_right_cost(item.technique, &build.stats, rules) == Some(true)
        };
        let lists_costs = items.iter().filter(|item| is_right(item)).count() > 1;
        let room = slots(rules, &build.stats).unwrap_or(0).saturating_sub(build.slots_used(rules));
        for item in items {
            let mismatches = item.particulars.mismatches(item.technique, &build.stats, rules);
            let is_doubtful = |number: i64| {
                let more_copies = usize::try_from(number - 1).unwrap_or(0);
                let could_be_a_count =
                    more_copies > 0 && more_copies * rules.size_of(item.technique) <= room;
                item.particulars.is_bare_number
                    && !lists_costs
                    && (could_be_a_count || !is_right(item))
            };
            match &item.particulars.cost {
                Some((number, span)) if is_doubtful(*number) => {
                    let hints = mismatches.map(|mismatch| mismatch.0.message);
                    self.problems.push(hints.fold(unclear_number(span), Diagnostic::help));
                }
                _ => warnings.extend(mismatches),
            }
        }
    }

    fn spread(&mut self, rules: &DuelRules) -> Option<Spread> {
        let mut spread = Spread::default();
        let before = self.problems.len();
        for ((stat, written), slot) in rules.stats.iter().zip(&self.stats).zip(&mut spread) {
            let name = &stat.about.name;
            let min = stat.min;
            let max = stat.max;
            let Some(written) = written else {
                let error = problem!(
                    MissingStat,
                    &self.span,
                    "this character has no {name}",
                    "このキャラクターには{name}がありません"
                );
                self.problems.push(error.help(phrase!(
                    "add a line such as `{name}：{min}`",
                    "「{name}：{min}」のような行を足してください"
                )));
                continue;
            };
            let text = excerpt(written.text());
            let message = match stat_value(written.text()) {
                Some(value) if (min.into()..=max.into()).contains(&value) => {
                    *slot = value as u8;
                    continue;
                }
                Some(value) => phrase!(
                    "{name} is {value}, but must be from {min} to {max}",
                    "{name}が{value}ですが、{min}以上{max}以下でなければなりません"
                ),
                None if text.is_empty() => {
                    phrase!("{name} has no value", "{name}の値が書かれていません")
                }
                None => phrase!(
                    "{name} must be a whole number, but is `{text}`",
                    "{name}には整数を書きますが、「{text}」になっています"
                ),
            };
            self.problems.push(Diagnostic::at(Code::BadStat, written, message));
        }
        let total = spread.iter().map(|&value| i32::from(value)).sum::<i32>();
        let points = rules.points;
        if self.problems.len() == before && total != points {
            let sum = join(
                rules
                    .stats
                    .iter()
                    .zip(spread)
                    .map(|(stat, value)| format!("{} {value}", stat.about.name)),
                " + ",
            );
            let message = phrase!(
                "the stats sum to {total} ({sum}), but must sum to exactly {points}",
                "能力値の合計が{total}（{sum}）ですが、ちょうど{points}でなければなりません"
            );
            let first = self.stats.first()?.as_ref()?;
            let last = self.stats.last()?.as_ref()?;
            let span = if first.line() == last.line() { first.to(last) } else { last.clone() };
            self.problems.push(Diagnostic::at(Code::WrongPoints, &span, message));
        }
        (self.problems.len() == before).then_some(spread)
    }

    fn check_slots(&mut self, build: &Build, rules: &DuelRules) {
        let allowed = match slots(rules, &build.stats) {
            Ok(allowed) => allowed,
            Err(error) => return self.problems.push(error),
        };
        let mut so_far = 0;
        let Some(first_over) = self.items.techniques.iter().find(|item| {
            so_far += rules.size_of(item.technique);
            so_far > allowed
        }) else {
            return;
        };
        let message = Phrase::from_fn(|lang| slots_exceeded(build, rules, allowed, lang));
        self.problems.push(Diagnostic::at(Code::TooManySlots, &first_over.span, message));
    }

    fn check_requirements(&mut self, stats: &Spread, rules: &DuelRules) {
        let mut seen = HashSet::new();
        for Item { technique: id, span, .. } in
            self.items.techniques.iter().filter(|item| seen.insert(item.technique))
        {
            let technique = &rules.techniques[*id];
            match (may_learn(rules, stats, *id), &technique.requires) {
                (Err(error), _) => self.problems.push(error),
                (Ok(false), Some(requires)) => {
                    let (name, condition) = (&technique.about.name, excerpt(requires.span.text()));
                    self.problems.push(problem!(
                        RequirementUnmet,
                        span,
                        "{name} requires `{condition}`, which these stats do not meet",
                        "{name}の習得条件「{condition}」を、この能力値は満たしていません"
                    ));
                }
                _ => {}
            }
        }
    }

    fn check_copies(&mut self, rules: &DuelRules) {
        let mut counts = HashMap::new();
        for Item { technique: id, span, .. } in &self.items.techniques {
            let Technique { school, max_copies, .. } = rules.techniques[*id];
            let of_school = rules.schools.get(school).and_then(|school| school.max_copies);
            for (subject, most) in
                [(Subject::Technique(*id), max_copies), (Subject::School(school), of_school)]
            {
                let Some(most) = most else { continue };
                let count: &mut usize = counts.entry(subject).or_default();
                if *count == most {
                    let name = &rules.about(subject).name;
                    let all = self
                        .items
                        .techniques
                        .iter()
                        .filter(|other| rules.is(other.technique, subject))
                        .count();
                    self.problems.push(problem!(
                        TooManyCopies,
                        span,
                        "{all} copies of {name}, but at most {most} are allowed",
                        "{name}が{all}個ありますが、{most}個までしか習得できません"
                    ));
                }
                *count += 1;
            }
        }
    }
}

/// "5 slots used, 心 2 gives 4; 神術 take 2".
fn slots_exceeded(build: &Build, rules: &DuelRules, allowed: usize, lang: Lang) -> String {
    let mut read = Vec::new();
    rules.slots.walk(&mut |expr| {
        if let Node::Read(Reading::Field(_, Field::Stat(stat))) = expr.node
            && !read.contains(&stat)
        {
            read.push(stat);
        }
    });
    let stats = lang.list(read.iter().map(|&stat| {
        format!("{}{}{}", rules.stats[stat].about.name, lang.pick(" ", ""), build.stats[stat])
    }));
    let used = build.slots_used(rules);
    let mut text = match read.is_empty() {
        true => say!(
            lang,
            "{used} slots used, the rules give {allowed}",
            "術の枠を{used}使っていますが、枠は{allowed}しかありません"
        ),
        false => say!(
            lang,
            "{used} slots used, {stats} gives {allowed}",
            "術の枠を{used}使っていますが、{stats}では{allowed}までです"
        ),
    };
    for (id, school) in rules.schools.iter().enumerate().filter(|(_, school)| school.slots > 1) {
        if build.list.iter().any(|&technique| {
            rules.techniques[technique].school == id && rules.techniques[technique].slots.is_none()
        }) {
            let name = &school.about.name;
            let size = school.slots;
            text += &say!(lang, "; {name} take {size}", "。{name}は{size}枠使います");
        }
    }
    for id in BTreeSet::from_iter(&build.list) {
        if let Technique { about, slots: Some(size @ 2..), .. } = &rules.techniques[*id] {
            let name = &about.name;
            text += &say!(lang, "; {name} takes {size}", "。{name}は{size}枠使います");
        }
    }
    text
}
