//! Bounds the work of one step, which hooks' hits, `gaining`, `losing`, tags, `repeat` and `perform` can multiply.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, problem};
use crate::ir::{Action, Block, DuelRules, Expr, Field, Node, Performed, Target, TechniqueId};
use crate::lang::phrase;
use crate::limits::{ADDED_WORK, REPEATS};
use crate::vocabulary::{Builtin, Hook, Place, Places};

/// Which of the things that do not nest may still happen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Open {
    hook_hits: bool,
    gains: bool,
    performances: bool,
    losses: bool,
    repeats: bool,
}

impl Open {
    const ALL: Open =
        Open { hook_hits: true, gains: true, performances: true, losses: true, repeats: true };
    const NONE: Open =
        Open { hook_hits: false, gains: false, performances: false, losses: false, repeats: false };
}

/// Something that a statement sets off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Consequence {
    Hit,
    Gain(Target),
    Loss,
    Technique(TechniqueId),
    AnyTechnique,
}

/// Counts parts as if every branch were taken and every status held.
struct Estimator<'r> {
    rules: &'r DuelRules,
    known: HashMap<(Consequence, Open), u64>,
}

pub(super) fn check(rules: &DuelRules) -> Result<(), Diagnostic> {
    let mut estimator = Estimator { rules, known: HashMap::new() };
    let techniques =
        rules.techniques.iter().flat_map(|technique| &technique.stages).map(|block| (block, false));
    let hooks =
        rules.statuses.iter().flat_map(|status| status.blocks()).map(|(_, block)| (block, true));
    for (block, is_hook) in techniques.chain(hooks) {
        let [whole, plain] =
            [Open::ALL, Open::NONE].map(|open| estimator.block(block, is_hook, open));
        if let Some(first) = block.statements.first().filter(|_| whole - plain > ADDED_WORK) {
            let error = problem!(
                Limit,
                &first.span,
                "the hits, gains and performances that this block sets off could take more than {ADDED_WORK} parts to work out",
                "このブロックから連鎖する攻撃、増加、perform の計算が、上限の{ADDED_WORK}要素を超えるおそれがあります"
            );
            return Err(error.help(phrase!(
                "use fewer `deal`s and `perform`s in one block, bound each `repeat` as in `repeat min(stacks, 4)`, or shorten the hooks that they fire",
                "一つのブロックの `deal` や `perform` を減らすか、`repeat` の回数を `min` で抑えるか、そこから発動するフックを短くしてください"
            )));
        }
    }
    Ok(())
}

fn size(formula: &Expr) -> u64 {
    let mut parts = 0;
    formula.walk(&mut |part| {
        parts += if let Node::Call(function, _) = &part.node { function.size.0 as u64 } else { 1 };
    });
    parts
}

fn most_times(times: &Expr) -> i64 {
    match &times.node {
        Node::Builtin(Builtin::Min, bounds) => {
            bounds.iter().map(most_times).fold(REPEATS, i64::min)
        }
        _ => times.constant().map_or(REPEATS, |times| times.ceil().max(1)),
    }
}

impl Estimator<'_> {
    fn block(&mut self, block: &Block, is_hook: bool, open: Open) -> u64 {
        let mut total = 0_u64;
        for statement in &block.statements {
            let own: u64 = statement.action.formulas().into_iter().map(size).sum();
            let performing = Open { performances: false, ..open };
            let set_off = match statement.action {
                Action::Deal(..) if !is_hook => self.of(Consequence::Hit, open),
                Action::Deal(..) if open.hook_hits => {
                    self.of(Consequence::Hit, Open { hook_hits: false, ..open })
                }
                Action::Assign(_, target, ..) => {
                    let gain = open
                        .gains
                        .then(|| self.of(Consequence::Gain(target), Open { gains: false, ..open }));
                    let loss = (target == Target::Field(Field::Life))
                        .then(|| self.of(Consequence::Loss, open));
                    gain.max(loss).unwrap_or(0)
                }
                Action::Perform(Performed::Named(id)) if open.performances => {
                    self.of(Consequence::Technique(id), performing)
                }
                Action::Perform(Performed::Previous(_)) if open.performances => {
                    self.of(Consequence::AnyTechnique, performing)
                }
                _ => 0,
            };
            let times = match &statement.action {
                Action::Repeat(times, _) if open.repeats => most_times(times),
                _ => 1,
            };
            let inside = self
                .all(statement.action.blocks().into_iter(), is_hook, open)
                .saturating_mul(times as u64);
            total = total.saturating_add(1 + own).saturating_add(set_off).saturating_add(inside);
        }
        total
    }

    fn all<'b>(
        &mut self,
        blocks: impl Iterator<Item = &'b Block>,
        is_hook: bool,
        open: Open,
    ) -> u64 {
        blocks.map(|block| self.block(block, is_hook, open)).fold(0, u64::saturating_add)
    }

    fn of(&mut self, consequence: Consequence, open: Open) -> u64 {
        if let Some(&work) = self.known.get(&(consequence, open)) {
            return work;
        }
        let rules = self.rules;
        let work = match consequence {
            Consequence::Hit => {
                let is_on_hits =
                    |(hook, _): &(Hook, &Block)| Place::Hook(*hook).is_in(Places::HITS);
                let hooks =
                    rules.statuses.iter().flat_map(|status| status.blocks()).filter(is_on_hits);
                let loss = self.of(Consequence::Loss, open);
                self.all(hooks.map(|(_, block)| block), true, open).saturating_add(loss)
            }
            Consequence::Loss => {
                let hooks =
                    rules.statuses.iter().map(|status| &status.hooks[Hook::Losing as usize]);
                self.all(hooks.filter(|_| open.losses), true, Open { losses: false, ..open })
            }
            Consequence::Gain(tag @ Target::Tag(_)) => {
                let each = rules
                    .fields_of(tag)
                    .into_iter()
                    .map(|field| self.of(Consequence::Gain(Target::Field(field)), open));
                each.fold(0, |total: u64, work| total.saturating_add(work).saturating_add(1))
            }
            Consequence::Gain(Target::Field(field)) => {
                let hooks = rules.statuses.iter().flat_map(|status| &status.gaining);
                self.all(
                    hooks
                        .filter(|(target, _)| rules.covers(*target, field))
                        .map(|(_, block)| block),
                    true,
                    open,
                )
            }
            Consequence::Technique(id) => self.all(rules.techniques[id].stages.iter(), false, open),
            Consequence::AnyTechnique => (0..rules.techniques.len())
                .map(|id| self.of(Consequence::Technique(id), open))
                .max()
                .unwrap_or(0),
        };
        self.known.insert((consequence, open), work);
        work
    }
}
