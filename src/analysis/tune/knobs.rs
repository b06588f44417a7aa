//! The numbers that tuning may change, and the values that each may take.

use crate::analysis::range::SweepRange;
use crate::compile::{Compiled, Setting};
use crate::diagnostic::{Error, problem};
use crate::ir::{About, DuelRules, Expr, Param, TechniqueId};
use crate::lang::phrase;
use crate::number::Number;
use crate::source::{fold, key};

const COST: &str = "cost";
const MOST_COST_CHANGE: i64 = 2;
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
        let Reading { path, technique, value: old } = Reading::of(path, rules);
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
struct Reading {
    path: String,
    technique: Option<TechniqueId>,
    value: Option<Number>,
}

impl Reading {
    fn of(path: &str, rules: &DuelRules) -> Reading {
        let path = fold(path).trim().to_owned();
        let among = |params: &[Param], name: &str| {
            params.iter().find(|param| key(&param.name) == key(name)).map(|param| param.value)
        };
        let Some((owner, member)) = path.split_once('.') else {
            return Reading { value: among(&rules.params, &path), technique: None, path };
        };
        let (owner, member) = (owner.trim(), member.trim());
        let technique = rules.technique_named(owner);
        let about = abouts(rules).find(|about| about.is_called(owner));
        let field = match (technique, key(owner).as_str(), key(member).as_str()) {
            (Some(id), _, COST) => Expr::constant(&rules.techniques[id].cost),
            (None, "game", "turns") => Some(Number::whole(rules.turns.into())),
            (None, "game", "points") => Some(Number::whole(rules.points.into())),
            _ => None,
        };
        Reading {
            path: format!("{}.{member}", about.map_or(owner, |about| &about.name)),
            technique,
            value: field.or_else(|| among(&about?.params, member)),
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

/// From half to double. A whole number from 3 up is taken to be a count, and stays whole.
fn round_figures_near(value: Number) -> Vec<Number> {
    let size = value.to_f64().abs();
    let sign = value.parts().0.signum();
    let is_count = value.as_whole().is_some() && size >= 3.0;
    (0..12)
        .flat_map(|power| ROUND_FIGURES.map(|tenths| (tenths, power)))
        .map(|(tenths, power)| Number::fraction(sign * tenths * 10_i64.pow(power), 10_000))
        .filter(|figure| (size / 2.0..=size * 2.0).contains(&figure.to_f64().abs()))
        .filter(|figure| !is_count || figure.as_whole().is_some())
        .collect()
}

fn usual_knobs(rules: &DuelRules) -> Vec<Knob> {
    let mut knobs = Vec::new();
    for technique in &rules.techniques {
        let knob = |member: &str, values| {
            Knob::new(&format!("{}.{member}", technique.about.name), rules, values)
        };
        let is_plain = !technique.cost.span.text().contains(char::is_alphabetic);
        let cost = technique.cost.constant().and_then(Number::as_whole).filter(|_| is_plain);
        knobs.extend(cost.filter(|_| !technique.is_passive()).map(|cost| {
            let costs = (cost - MOST_COST_CHANGE).max(0)..=cost + MOST_COST_CHANGE;
            knob(COST, costs.map(Number::whole).collect())
        }));
        let params = technique.about.params.iter().filter(|param| !param.is_derived);
        knobs.extend(params.map(|param| knob(&param.name, round_figures_near(param.value))));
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
        let Reading { path, value, .. } = Reading::of(name, rules);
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
        let help = phrase!(
            "name one with `--vary PATH=FROM..TO:STEP`, or keep fewer",
            "--vary で範囲を指定するか、--keep を減らしてください"
        );
        return Err(error.help(help).into());
    }
    Ok(knobs)
}
