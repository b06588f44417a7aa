//! The numbers that tuning may change, and the values that each may take.

use std::ops::RangeInclusive;

use crate::analysis::range::SweepRange;
use crate::compile::{Compiled, Setting};
use crate::diagnostic::{Error, Remedy, problem};
use crate::ir::{About, DuelRules, Param, StatusKind, TechniqueId};
use crate::limits::LASTS;
use crate::number::Number;
use crate::source::{fold, key};
use crate::vocabulary::{Attribute, Kind, Spelt};

const COST: &str = "cost";
const MOST_CHANGE: i64 = 2;
/// In tenths. These, times a power of ten, are easy to multiply by on paper.
const ROUND_FIGURES: [i64; 11] = [10, 12, 15, 18, 20, 25, 30, 40, 50, 60, 80];

pub(super) struct Knob {
    /// As `--set` takes it, with the owner's primary name.
    pub(super) path: String,
    pub(super) technique: Option<TechniqueId>,
    /// `None` if it is not a plain number now.
    pub(super) old: Option<Number>,
    /// Ascending. The one at `home` is `None`, and leaves the rules alone.
    pub(super) values: Vec<Option<Number>>,
    pub(super) home: usize,
}

impl Knob {
    fn new(path: &str, rules: &DuelRules, mut values: Vec<Number>) -> Knob {
        let Named { path, technique, value: old } = Named::of(path, rules);
        values.retain(|&value| Some(value) != old);
        values.sort();
        let home = old.map_or(values.len() / 2, |old| values.partition_point(|&value| value < old));
        let mut values: Vec<_> = values.into_iter().map(Some).collect();
        values.insert(home, None);
        Knob { path, technique, old, values, home }
    }

    pub(super) fn is_cost(&self) -> bool {
        self.path.split_once('.').is_some_and(|(_, member)| key(member) == COST)
    }

    pub(super) fn setting(&self, place: usize) -> Option<Setting> {
        self.values[place].map(|value| Setting::number(&self.path, value))
    }
}

/// What a path names in the rules as they are.
struct Named {
    path: String,
    technique: Option<TechniqueId>,
    value: Option<Number>,
}

impl Named {
    fn of<'r>(path: &str, rules: &'r DuelRules) -> Named {
        let path = fold(path).trim().to_owned();
        let among =
            |params: &'r [Param], name: &str| params.iter().find(|param| param.is_called(name));
        let Some((owner, member)) = path.split_once('.') else {
            let param = among(&rules.params, &path);
            let path = param.map_or(path, |param| param.name.clone());
            return Named { value: param.map(|param| param.value), technique: None, path };
        };
        let (owner, member) = (owner.trim(), key(member.trim()));
        let technique = rules.technique_named(owner);
        let about = abouts(rules).find(|about| about.is_called(owner));
        let status = rules.statuses.iter().find(|status| status.about.is_called(owner));
        let is_game =
            about.is_none_or(|about| about.name == Kind::Game.word()) && Kind::Game.is(owner);
        let whole = |value: usize| Number::whole(value as i64);
        let fields = [
            (Attribute::Cost, technique.and_then(|id| rules.techniques[id].cost.constant())),
            (Attribute::TechniqueSlots, technique.map(|id| whole(rules.size_of(id)))),
            (Attribute::Lasts, status.and_then(|status| status.lasts).map(whole)),
            (Attribute::Turns, is_game.then(|| rules.turns.into())),
            (Attribute::Points, is_game.then(|| rules.points.into())),
        ];
        let field = fields.into_iter().find(|(field, _)| field.is(&member));
        let (member, value) = match (about.and_then(|about| among(&about.params, &member)), field) {
            (Some(param), _) => (param.name.as_str(), Some(param.value)),
            (None, Some((field, value))) => (field.word(), value),
            (None, None) => (member.as_str(), None),
        };
        let owner = if is_game { Kind::Game.word() } else { owner };
        Named {
            path: format!("{}.{member}", about.map_or(owner, |about| &about.name)),
            technique,
            value,
        }
    }
}

fn abouts(rules: &DuelRules) -> impl Iterator<Item = &About> {
    let techniques = rules.techniques.iter().map(|technique| &technique.about);
    techniques
        .chain(rules.statuses.iter().map(|status| &status.about))
        .chain(rules.schools.iter().map(|school| &school.about))
        .chain(rules.stats.iter().map(|stat| &stat.about))
}

/// From `reach` times smaller to as many times larger. A whole number from 3 up is taken to be a count, and stays whole.
pub(crate) fn round_figures_near(value: Number, reach: f64) -> Vec<Number> {
    let size = value.to_f64().abs();
    let sign = value.parts().0.signum();
    let is_count = value.as_whole().is_some() && size >= 3.0;
    (0..12)
        .flat_map(|power| ROUND_FIGURES.map(|tenths| (tenths, power)))
        .map(|(tenths, power)| Number::fraction(sign * tenths * 10_i64.pow(power), 10_000))
        .filter(|figure| (size / reach..=size * reach).contains(&figure.to_f64().abs()))
        .filter(|figure| !is_count || figure.as_whole().is_some())
        .collect()
}

fn near(value: i64, allowed: RangeInclusive<i64>) -> Vec<Number> {
    let values = value.saturating_sub(MOST_CHANGE)..=value.saturating_add(MOST_CHANGE);
    values.filter(|value| allowed.contains(value)).map(Number::whole).collect()
}

fn usual_knobs(rules: &DuelRules) -> Vec<Knob> {
    let mut knobs = Vec::new();
    for (id, technique) in rules.techniques.iter().enumerate() {
        let knob = |member: &str, values| {
            Knob::new(&format!("{}.{member}", technique.about.name), rules, values)
        };
        let is_plain = !technique.cost.span.text().contains(char::is_alphabetic);
        let cost = technique.cost.constant().and_then(Number::as_whole).filter(|_| is_plain);
        knobs.extend(
            cost.filter(|_| !technique.is_passive())
                .map(|cost| knob(COST, near(cost, 0..=i64::MAX))),
        );
        let params = technique.about.params.iter().filter(|param| !param.is_derived);
        knobs.extend(params.map(|param| knob(&param.name, round_figures_near(param.value, 2.0))));
        // Room is all that a passive costs.
        let size = rules.size_of(id) as i64;
        knobs.extend(
            technique
                .passive
                .map(|_| knob(Attribute::TechniqueSlots.word(), near(size, 1..=size + 1))),
        );
    }
    for status in rules.statuses.iter().filter(|status| status.kind == StatusKind::Status) {
        let path = format!("{}.{}", status.about.name, Attribute::Lasts.word());
        knobs.extend(
            status.lasts.map(|turns| Knob::new(&path, rules, near(turns as i64, 1..=LASTS))),
        );
    }
    knobs
}

/// Those that `vary` names or else the usual ones, less those that `keep` names.
pub(super) fn knobs(
    compiled: &Compiled,
    vary: &[String],
    keep: &[String],
) -> Result<Vec<Knob>, Error> {
    let rules = compiled.duel()?;
    let mut knobs = if vary.is_empty() { usual_knobs(rules) } else { Vec::new() };
    for text in vary {
        let SweepRange { path, values } = SweepRange::parse(text, "--vary")?;
        for &value in &values {
            compiled.with(Setting::number(&path, value))?;
        }
        let knob = Knob::new(&path, rules, values);
        if knobs.iter().any(|other| key(&other.path) == key(&knob.path)) {
            return Err(problem!(
                Usage,
                "`{path}` is given two ranges",
                "「{path}」に範囲が2つ指定されています"
            )
            .into());
        }
        knobs.push(knob);
    }
    for name in keep {
        let Named { path, value, .. } = Named::of(name, rules);
        if path.contains('.') || value.is_some() {
            // The compiler knows how to say that there is no such number.
            compiled.with(Setting::number(name, value.unwrap_or(Number::whole(1))))?;
            knobs.retain(|knob| key(&knob.path) != key(&path));
        } else {
            let subject = compiled.subject(name, "--keep")?;
            knobs.retain(|knob| !knob.technique.is_some_and(|id| rules.is(id, subject)));
        }
    }
    knobs.retain(|knob| knob.values.len() > 1);
    if knobs.is_empty() {
        let error =
            problem!(Usage, "there is no number left to change", "変更できる数値がありません");
        return Err(error.remedied_by(Remedy::VaryMore).into());
    }
    Ok(knobs)
}
