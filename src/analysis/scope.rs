//! The builds that a search ranges over.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::character::{Build, Spread, may_learn, slots, spreads_where};
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::interpret::evaluate_on_stats;
use crate::ir::DuelRules;
use crate::lang::phrase;

const MOST_IN_SCOPE: usize = 50_000;

pub(super) struct Scope<'r> {
    pub(super) rules: &'r DuelRules,
    /// Each spread and its slots, the fewest slots first.
    pub(super) spreads: Vec<(Spread, usize)>,
}

impl<'r> Scope<'r> {
    pub(super) fn new(compiled: &'r Compiled, condition: Option<&str>) -> Result<Scope<'r>, Error> {
        let rules = compiled.duel()?;
        let condition = condition.map(|text| compiled.stat_condition(text)).transpose()?;
        let Some(spreads) = spreads_where(rules, condition.as_ref(), MOST_IN_SCOPE) else {
            let message = phrase!(
                "there are too many stat spreads to search; the limit is {MOST_IN_SCOPE}",
                "能力値の振り方が多すぎて探索しきれません。上限は{MOST_IN_SCOPE}通りです"
            );
            let help = phrase!("narrow them with `--where`", "--where で絞り込んでください");
            return Err(Diagnostic::new(Code::Limit, message).help(help).into());
        };
        let mut kept = Vec::new();
        for spread in spreads {
            if let Some(Err(fault)) =
                condition.as_ref().map(|test| evaluate_on_stats(test, &spread))
            {
                return Err(fault.diagnostic(Code::BadValue).into());
            }
            for technique in 0..rules.techniques.len() {
                may_learn(rules, &spread, technique)?;
            }
            kept.push((spread, slots(rules, &spread)?));
        }
        if kept.is_empty() {
            return Err(problem!(
                EmptyScope,
                "no legal build meets this condition",
                "この条件を満たすビルドはありません"
            )
            .or_at(condition.as_ref().map(|condition| &condition.span))
            .into());
        }
        kept.sort_by_key(|&(spread, slots)| (slots, spread));
        Ok(Scope { rules, spreads: kept })
    }

    pub(super) fn longest_list(&self) -> usize {
        self.spreads.last().map_or(0, |&(_, slots)| slots)
    }

    /// `None` if the spread is out of scope.
    pub(super) fn slots_of(&self, spread: &Spread) -> Option<usize> {
        let slots = slots(self.rules, spread).ok()?;
        self.spreads
            .binary_search_by_key(&(slots, spread), |(spread, slots)| (*slots, spread))
            .ok()
            .map(|_| slots)
    }

    /// A full list for the spread at `index`.
    pub(super) fn random_build(&self, index: usize, rng: &mut ChaCha8Rng) -> Build {
        let (spread, slots) = self.spreads[index];
        let count = self.rules.techniques.len();
        let draws = if count == 0 { 0 } else { slots + 2 };
        Build::fitted(spread, (0..draws).map(|_| rng.random_range(0..count)), self.rules, slots)
    }
}

/// An independent stream of random numbers for each `stream`.
pub(super) fn random(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut rng = <ChaCha8Rng as rand::SeedableRng>::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}
