//! What the search works out once for each stat spread.

use super::count::BuildCounter;
use super::pattern::Pattern;
use super::scanner::Scanner;
use super::wanted::{Wanted, subsets};
use crate::analysis::failure::Fallible;
use crate::analysis::runner::Contender;
use crate::analysis::scope::{Answers, Scope};
use crate::battle::{Entrant, PreparedRules};
use crate::character::{Build, Spread};
use crate::interpret::Shape;
use crate::ir::TechniqueId;

/// What stays the same for all builds of one spread that hold the same passives.
pub(super) struct SpreadSetup<'a, S: Shape> {
    pub(super) spread: Spread,
    pub(super) openings: Vec<Opening<'a, S>>,
    pub(super) scanner: Scanner<S>,
    pub(super) counter: BuildCounter<'a, S>,
}

/// The lists of one spread that start a battle in the same state. `has` can make several.
pub(super) struct Opening<'a, S: Shape> {
    pub(super) entrant: Entrant<'a, S>,
    /// It stands for all of `lists`, and perhaps for others.
    pub(super) pattern: Pattern<S>,
    pub(super) lists: Wanted<'a, S>,
}

impl<'a, S: Shape> SpreadSetup<'a, S> {
    pub(super) fn new(
        prepared: &'a PreparedRules<'a>,
        scope: &'a Scope<'a>,
        (spread, slots): (Spread, usize),
        passives: &[TechniqueId],
    ) -> Fallible<Self> {
        let rules = prepared.rules;
        let pattern = Pattern::open(scope, &spread, slots).with_passives(passives, scope);
        Ok(SpreadSetup {
            spread,
            openings: pattern
                .map_or(Ok(Vec::new()), |open| openings(prepared, scope, spread, open))?,
            scanner: Scanner::new(rules, prepared.program(&spread), slots),
            counter: BuildCounter::new(rules),
        })
    }
}

/// About what making a [`SpreadSetup`] counts as.
pub(super) fn setup_work(scope: &Scope<'_>) -> u64 {
    (10 * scope.rules.techniques.len() as u64) << scope.rules.asked.len()
}

fn openings<'a, S: Shape>(
    prepared: &'a PreparedRules<'a>,
    scope: &'a Scope<'a>,
    stats: Spread,
    open: Pattern<S>,
) -> Fallible<Vec<Opening<'a, S>>> {
    let asked: Answers = (1 << scope.rules.asked.len()) - 1;
    let mask = asked | scope.required;
    let mut classes = Vec::<(Entrant<'a, S>, Vec<Answers>)>::new();
    for answers in subsets(asked & !open.answers)
        .map(|answers| answers | open.answers & asked | scope.required)
    {
        let Some(list) = Wanted::first_list(scope, mask, answers, &open) else { continue };
        let entrant = Contender::new(prepared, Build { stats, list })?.entrant.with_open_list();
        match classes.iter_mut().find(|(known, _)| known.opening() == entrant.opening()) {
            Some((_, accepted)) => accepted.push(answers),
            None => classes.push((entrant, vec![answers])),
        }
    }
    let opening = |(entrant, accepted): (_, Vec<Answers>)| {
        let lists = Wanted::new(scope, mask, &accepted);
        let mut pattern = open;
        pattern.bar(open.widest_gap() - lists.techniques());
        Opening { entrant, pattern, lists }
    };
    Ok(classes.into_iter().map(opening).collect())
}
