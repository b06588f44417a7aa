//! Builds made ready to fight.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::situation::{Choice, List};
use crate::character::{Build, Spread, spreads};
use crate::interpret::{Fault, Gate, Preparation, Program, Seat, Shape, Vitals};
use crate::ir::DuelRules;

/// How much code may be prepared spread by spread before one shared program is the better deal.
const SPECIALISED_BUDGET: usize = 2_000_000;

/// The prepared rules for each stat spread, made on first use.
pub(crate) struct PreparedRules<'r> {
    pub(crate) rules: &'r DuelRules,
    preparation: Preparation,
    specialised: HashMap<Spread, OnceLock<Program>>,
    general: OnceLock<Program>,
}

impl<'r> PreparedRules<'r> {
    pub(crate) fn new(rules: &'r DuelRules, preparation: Preparation) -> PreparedRules<'r> {
        let prices = rules
            .techniques
            .iter()
            .flat_map(|technique| technique.when.iter().chain([&technique.cost]));
        let statements = rules.blocks().flat_map(|block| &block.statements);
        let code =
            prices.map(|price| &price.span).chain(statements.map(|statement| &statement.span));
        let code_size: usize = code.map(|span| span.range().len() / 4).sum();
        let size = 100 + 20 * rules.statuses.len() + 10 * rules.techniques.len() + code_size;
        let most =
            if preparation == Preparation::AsWritten { 0 } else { SPECIALISED_BUDGET / size };
        let worthwhile = spreads(rules, most).unwrap_or_default();
        let specialised = worthwhile.into_iter().map(|spread| (spread, OnceLock::new())).collect();
        PreparedRules { rules, preparation, specialised, general: OnceLock::new() }
    }

    pub(crate) fn program(&self, spread: &Spread) -> &Program {
        match self.specialised.get(spread) {
            Some(program) => {
                program.get_or_init(|| Program::new(self.rules, Some(spread), self.preparation))
            }
            None => self.general.get_or_init(|| Program::new(self.rules, None, self.preparation)),
        }
    }

    pub(crate) fn entrant<S: Shape>(&self, build: &Build) -> Result<Entrant<'_, S>, Fault> {
        let program = self.program(&build.stats);
        let mut entrant = Entrant::<S> {
            program,
            vitals: program.vitals(self.rules, &build.stats, &build.list)?,
            copies: 0,
            within_reach: [0; REACHES],
            gated: 0,
            choices: S::array(Choice::NOTHING),
            gates: &program.gates,
        };
        for (copy, &technique) in build.list.iter().enumerate() {
            let bit = 1 << copy;
            let code = &program.techniques[technique];
            let reach = code.least_cost.map_or(0, |cost| Reach::of(cost.min(MOST_TABULATED)).0);
            let cost = code.cost_past_gate.filter(|&cost| cost <= MOST_TABULATED);
            entrant.choices.as_mut()[copy] =
                Choice { copy: copy as u8, technique: technique as u16, cost: cost.unwrap_or(-1) };
            entrant.gated |= if cost.is_some() && code.flat_cost.is_some() { 0 } else { bit };
            entrant.copies |= bit;
            entrant.within_reach[reach] |= if code.is_never_used { 0 } else { bit };
        }
        for reach in 1..REACHES {
            entrant.within_reach[reach] |= entrant.within_reach[reach - 1];
        }
        Ok(entrant)
    }
}

const MOST_TABULATED: i32 = 14;
const REACHES: usize = MOST_TABULATED as usize + 2;

/// An amount of action points, as far as the table of flat costs tells amounts apart.
#[derive(Clone, Copy)]
pub(crate) struct Reach(usize);

impl Reach {
    #[inline(always)]
    pub(super) fn of(ap: i32) -> Reach {
        Reach((ap + 1).clamp(0, MOST_TABULATED + 1) as usize)
    }
}

/// What decides which of a fighter's copies are worth a look.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(super) seat: Seat,
    pub(super) reach: Reach,
    pub(super) is_considering: bool,
}

/// One build under one set of rules. Its copies are bits, by their place in the list.
pub(crate) struct Entrant<'a, S: Shape> {
    pub(crate) program: &'a Program,
    pub(super) vitals: Vitals<S>,
    copies: u64,
    /// The copies that may be affordable, for each amount of action points from -1 up.
    within_reach: [u64; REACHES],
    /// The copies that the table above cannot settle.
    pub(super) gated: u64,
    /// Each copy's technique, and its cost once past its gate: -1 if that has to be worked out.
    /// The last is for when no copy is left.
    choices: S::PerCopy<Choice>,
    /// The program's, one load nearer.
    pub(super) gates: &'a [Gate],
}

impl<S: Shape> Entrant<'_, S> {
    /// The copies that a scan has to look at: all that it could choose, and perhaps more.
    #[inline(always)]
    pub(super) fn candidates(&self, list: &List<S>, outlook: Outlook) -> u64 {
        list.ready & self.within_reach[outlook.reach.0 % REACHES]
    }

    /// The first of the candidates.
    #[inline(always)]
    pub(super) fn first(&self, candidates: u64) -> Choice {
        let past_the_last = 1_u64.unbounded_shl(S::COPIES as u32);
        let copy = (candidates | past_the_last).trailing_zeros() as usize;
        self.choices.as_ref()[copy]
    }

    /// Its numbers before the battle, which `has` and passives can make differ within one spread.
    pub(crate) fn opening(&self) -> &[i32] {
        self.vitals.numbers()
    }

    /// Its copies, before the battle.
    pub(crate) fn list(&self) -> List<S> {
        List::new(self.copies)
    }

    /// Makes the list open-ended, for a search that decides it as the battle goes.
    pub(crate) fn with_open_list(self) -> Self {
        Entrant { copies: u64::MAX, within_reach: self.within_reach.map(|_| u64::MAX), ..self }
    }
}
