//! The builds that a search ranges over.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::character::{Build, Spread, slots, spreads};
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::interpret::evaluate_on_stats;
use crate::ir::DuelRules;
use crate::lang::phrase;

const MOST_SPREADS: usize = 1_000_000;
const MOST_IN_SCOPE: usize = 50_000;

pub(super) struct Scope<'r> {
    pub(super) rules: &'r DuelRules,
    /// Each spread and its slots, the fewest slots first.
    pub(super) spreads: Vec<(Spread, usize)>,
}

impl<'r> Scope<'r> {
    pub(super) fn new(compiled: &'r Compiled, condition: Option<&str>) -> Result<Scope<'r>, Error> {
        let rules = compiled.duel()?;
        let too_many = |most: usize| {
            Diagnostic::new(
                Code::Limit,
                phrase!(
                    "there are more than {most} stat spreads, too many to search",
                    "能力値の振り方が{most}通りを超えていて、探索しきれません"
                ),
            )
        };
        let condition = condition.map(|text| compiled.stat_condition(text)).transpose()?;
        let mut kept = Vec::new();
        for spread in spreads(rules, MOST_SPREADS).ok_or_else(|| too_many(MOST_SPREADS))? {
            let holds = condition
                .as_ref()
                .map(|condition| evaluate_on_stats(condition, &spread))
                .transpose();
            if holds
                .map_err(|fault| fault.diagnostic(Code::BadValue))?
                .is_none_or(|holds| holds.is_true())
            {
                kept.push((spread, slots(rules, &spread)?));
            }
        }
        if kept.len() > MOST_IN_SCOPE {
            return Err(too_many(MOST_IN_SCOPE)
                .help(phrase!("narrow them with `--where`", "--where で絞り込んでください"))
                .into());
        }
        if kept.is_empty() {
            let message = phrase!(
                "no legal build meets this condition",
                "この条件を満たすビルドはありません"
            );
            return Err(Diagnostic::new(Code::EmptyScope, message)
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
        let ((spread, slots), count) = (self.spreads[index], self.rules.techniques.len());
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
