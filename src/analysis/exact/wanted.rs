//! The lists that give certain answers to `has` and `--with`, among those that a pattern stands for.

use super::count::BuildCounter;
use super::pattern::{Pattern, TechniqueSet};
use crate::analysis::scope::{Answers, Scope};
use crate::interpret::Shape;
use crate::ir::TechniqueId;

pub(super) struct Wanted<'a, S: Shape> {
    scope: &'a Scope<'a>,
    /// Each set of answers that will do, with the techniques that give no others.
    accepted: Vec<(Answers, TechniqueSet<S>)>,
    /// By inclusion and exclusion, how often the lists within each set of answers count.
    terms: Vec<(Answers, TechniqueSet<S>, i128)>,
    /// The answers that it looks at.
    mask: Answers,
}

/// Every subset of these bits.
pub(super) fn subsets(bits: Answers) -> impl Iterator<Item = Answers> {
    (0..=bits).filter(move |subset| subset & !bits == 0)
}

/// The techniques that give no answers but these.
fn within<S: Shape>(scope: &Scope<'_>, mask: Answers, answers: Answers) -> TechniqueSet<S> {
    TechniqueSet::of(scope.rules, |id| scope.answers[id] & mask & !answers == 0)
}

impl<'a, S: Shape> Wanted<'a, S> {
    pub(super) fn new(scope: &'a Scope<'a>, mask: Answers, accepted: &[Answers]) -> Self {
        let within = |answers| within(scope, mask, answers);
        let term = |part: Answers| {
            let wholes = accepted.iter().filter(|&whole| part & !whole == 0);
            let times = wholes
                .map(|whole| if (whole ^ part).count_ones().is_multiple_of(2) { 1 } else { -1 })
                .sum();
            (times != 0).then(|| (part, within(part), times))
        };
        let terms = subsets(mask).filter_map(term).collect();
        Wanted {
            scope,
            mask,
            terms,
            accepted: accepted.iter().map(|&answers| (answers, within(answers))).collect(),
        }
    }

    /// A short list with just these answers.
    pub(super) fn first_list(
        scope: &Scope<'_>,
        mask: Answers,
        answers: Answers,
        pattern: &Pattern<S>,
    ) -> Option<Vec<TechniqueId>> {
        completed(pattern, answers, within(scope, mask, answers), scope)
    }

    /// All the lists of a scope, whatever the rules ask of them.
    pub(super) fn in_scope(scope: &'a Scope<'a>) -> Self {
        Wanted::new(scope, scope.required, &[scope.required])
    }

    /// Those that some wanted list may hold.
    pub(super) fn techniques(&self) -> TechniqueSet<S> {
        self.accepted.iter().fold(TechniqueSet::empty(), |all, (_, techniques)| all | *techniques)
    }

    /// Whether the pattern stands for any wanted list.
    #[inline]
    pub(super) fn admits(&self, pattern: &Pattern<S>) -> bool {
        self.mask == 0 || self.is_met_by(pattern) || self.list_for(pattern).is_some()
    }

    /// Whether the known copies alone make a wanted list.
    pub(super) fn is_met_by(&self, pattern: &Pattern<S>) -> bool {
        self.accepted.iter().any(|(answers, _)| *answers == pattern.answers & self.mask)
    }

    /// A short one that the pattern stands for.
    pub(super) fn list_for(&self, pattern: &Pattern<S>) -> Option<Vec<TechniqueId>> {
        let reachable =
            self.accepted.iter().filter(|(answers, _)| pattern.answers & self.mask & !answers == 0);
        reachable
            .filter_map(|&(answers, techniques)| {
                completed(pattern, answers, techniques, self.scope)
            })
            .min_by_key(Vec::len)
    }

    /// How many the pattern stands for. `None` if the count does not fit.
    pub(super) fn count(
        &self,
        pattern: &Pattern<S>,
        counter: &BuildCounter<'_, S>,
    ) -> Option<u128> {
        if self.mask == 0 {
            return counter.builds(pattern);
        }
        let mut terms =
            self.terms.iter().filter(|(answers, ..)| pattern.answers & self.mask & !answers == 0);
        // The sum fits wherever each term does, so any wrapping on the way cancels out.
        terms.try_fold(0_u128, |sum, &(_, techniques, times)| {
            let mut narrowed = *pattern;
            narrowed.bar(pattern.widest_gap() - techniques);
            Some(sum.wrapping_add(counter.builds(&narrowed)?.wrapping_mul(times as u128)))
        })
    }
}

/// The pattern's known copies, and after them enough of `techniques` to give all of `answers`.
fn completed<S: Shape>(
    pattern: &Pattern<S>,
    answers: Answers,
    techniques: TechniqueSet<S>,
    scope: &Scope<'_>,
) -> Option<Vec<TechniqueId>> {
    let rules = scope.rules;
    let missing = answers & !pattern.answers;
    if missing == 0 {
        return Some(pattern.list());
    }
    let mut candidates = pattern.widest_gap() & techniques;
    let mut tried = Vec::new();
    while let Some(technique) = candidates.pop() {
        let (given, size, school) = (
            scope.answers[technique] & missing,
            rules.size_of(technique),
            rules.techniques[technique].school,
        );
        // Two that are alike in these would fare alike.
        let kind = (given, size, rules.schools[school].max_copies.map(|_| school));
        if given.trailing_zeros() != missing.trailing_zeros()
            || size > pattern.free_slots.into()
            || tried.contains(&kind)
        {
            continue;
        }
        tried.push(kind);
        let mut longer = *pattern;
        longer.split(pattern.known().len(), TechniqueSet::empty(), technique, scope);
        if let Some(list) = completed(&longer, answers, techniques, scope) {
            return Some(list);
        }
    }
    None
}
