//! Small random changes to a build.

use rand::{Rng, RngExt};

use crate::analysis::scope::Scope;
use crate::character::Build;

/// A legal build in scope, one or two changes away. Some changes borrow from the `donor`.
pub(crate) fn mutated(
    build: &Build,
    donor: &Build,
    scope: &Scope<'_>,
    rng: &mut impl Rng,
) -> Build {
    let mut stats = build.stats;
    let mut list = build.list.clone();
    let techniques = scope.rules.techniques.len();
    let stat_count = scope.rules.stats.len();
    for _ in 0..1 + u32::from(rng.random_ratio(1, 3)) {
        let at = rng.random_range(0..=list.len());
        match rng.random_range(0..15) {
            0..=3 if at < list.len() => list[at] = rng.random_range(0..techniques),
            4..=6 if at < list.len() => {
                let moved = list.remove(at);
                list.insert(rng.random_range(0..=list.len()), moved);
            }
            7 if at < list.len() => {
                list.remove(at);
            }
            8 => {
                list.truncate(at);
                list.extend(donor.list.iter().skip(at));
            }
            9 if at < list.len() => {
                let other = rng.random_range(0..list.len());
                list.swap(at, other);
            }
            10..=12 => {
                let [from, to] = [(); 2].map(|()| rng.random_range(0..stat_count));
                if stats[from] > 0 {
                    stats[from] -= 1;
                    stats[to] += 1;
                }
            }
            _ if techniques > 0 => list.insert(at, rng.random_range(0..techniques)),
            _ => {}
        }
    }
    if rng.random_ratio(1, 10) {
        stats = donor.stats;
    }
    let Some(slots) = scope.slots_of(&stats) else { return build.clone() };
    let mut changed = Build { stats, list };
    while changed.slots_used(scope.rules) > slots {
        changed.list.remove(rng.random_range(0..changed.list.len()));
    }
    let filling = if techniques > 0 && rng.random_ratio(3, 4) {
        slots - changed.slots_used(scope.rules)
    } else {
        0
    };
    for _ in 0..filling.min(2) {
        changed.list.push(rng.random_range(0..techniques));
    }
    changed.list.retain(|&technique| !scope.is_barred[technique]);
    Some(Build::fitted(stats, changed.list, scope.rules, slots))
        .filter(|changed| scope.allows(&changed.list))
        .unwrap_or_else(|| build.clone())
}
