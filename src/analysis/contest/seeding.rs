//! A bracket's seeds, from the groups before it.

use std::collections::HashMap;

use super::bracket::folded;
use super::league::League;
use super::tournament::Standing;

/// The first `advance` of each league: all the winners, then all the runners-up, and so on, each
/// set by its points per match. Only the order within a set is changed to keep group mates apart.
pub(super) fn seeds_from(leagues: &[League], advance: usize, keeps_apart: bool) -> Vec<usize> {
    let per_match = |standing: &Standing| {
        f64::from(standing.half_points())
            / f64::from(standing.wins + standing.draws + standing.losses)
    };
    let placed = |place: usize| {
        let mut set = Vec::from_iter(0..leagues.len());
        set.sort_by(|&a, &b| {
            per_match(&leagues[b].standings[place])
                .total_cmp(&per_match(&leagues[a].standings[place]))
        });
        set
    };
    // The group of each seed.
    let mut groups = Vec::from_iter((0..advance).flat_map(placed));
    match keeps_apart {
        true => groups = kept_apart(&groups, leagues.len()),
        false => spare_first_round_rematches(&mut groups, leagues.len()),
    }
    let entrant =
        |(seed, &group): (usize, &usize)| leagues[group].standings[seed / leagues.len()].entrant;
    groups.iter().enumerate().map(entrant).collect()
}

fn spare_first_round_rematches(groups: &mut [usize], count: usize) {
    let size = groups.len().next_power_of_two();
    let would_meet_own =
        |groups: &[usize], seed: usize| groups.get(size - 1 - seed) == Some(&groups[seed]);
    for seed in (size / 2..groups.len()).rev() {
        let first = seed - seed % count;
        for other in (first..first + count).rev() {
            if !would_meet_own(groups, seed) {
                break;
            }
            groups.swap(seed, other);
            if would_meet_own(groups, seed) || would_meet_own(groups, other) {
                groups.swap(seed, other);
            }
        }
    }
}

/// Puts the two of a group in different halves, three or four in different quarters, and so on.
///
/// Each seed belongs to a set and to such a section, and neither may have a group twice. That is a
/// colouring of a bipartite graph's edges. Where every group that the set lacks is in the section
/// already, two groups are exchanged along a chain of seeds, which frees one (Kőnig's method).
fn kept_apart(by_merit: &[usize], count: usize) -> Vec<usize> {
    let (size, sets) = (by_merit.len().next_power_of_two(), by_merit.len() / count);
    let mut sections = vec![0; size];
    for (line, seed) in folded(size).into_iter().enumerate() {
        sections[seed] = sets + line * sets.next_power_of_two() / size;
    }
    let ends = |seed: usize| [seed / count, sections[seed]];
    // The seed that a set or a section has for a group.
    let mut holders = HashMap::<(usize, usize), usize>::new();
    let mut groups = Vec::new();
    for seed in 0..by_merit.len() {
        let [set, section] = ends(seed);
        let lacked_by = |end: usize| {
            let all = by_merit[set * count..][..count].iter().copied();
            Vec::from_iter(all.filter(|&group| !holders.contains_key(&(end, group))))
        };
        let (wanted, free) = (lacked_by(set), lacked_by(section));
        let group = *wanted
            .iter()
            .find(|&&group| !holders.contains_key(&(section, group)))
            .unwrap_or(&wanted[0]);
        let other_group = |one: usize| group + free[0] - one;
        let (mut chain, mut next) = (Vec::new(), (section, group));
        while let Some(&held) = holders.get(&next) {
            chain.push(held);
            next = (ends(held).iter().sum::<usize>() - next.0, other_group(next.1));
        }
        for &held in &chain {
            ends(held).into_iter().for_each(|end| _ = holders.remove(&(end, groups[held])));
            groups[held] = other_group(groups[held]);
        }
        groups.push(group);
        for held in chain.into_iter().chain([seed]) {
            holders.extend(ends(held).map(|end| ((end, groups[held]), held)));
        }
    }
    // A chain may have moved the winners, and renaming the groups puts them back.
    let renamed: HashMap<usize, usize> =
        groups.iter().copied().zip(by_merit.iter().copied()).take(count).collect();
    groups.iter().map(|group| renamed[group]).collect()
}
