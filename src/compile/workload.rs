//! Bounds the work of one step, which hooks' hits, `gaining`, tags and `perform` can multiply.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, problem};
use crate::ir::{Action, Block, DuelRules, Expr, Node, Performed, Target, TechniqueId};
use crate::lang::phrase;
use crate::limits::ADDED_WORK;
use crate::vocabulary::{Hook, Place, Places};

/// Which of the things that do not nest may still happen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Open {
    hook_hits: bool,
    gains: bool,
    performances: bool,
}

impl Open {
    const ALL: Open = Open { hook_hits: true, gains: true, performances: true };
    const NONE: Open = Open { hook_hits: false, gains: false, performances: false };
}

/// Something that a statement sets off.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Consequence {
    Hit,
    Gain(Target),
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
                "use fewer `deal`s and `perform`s in one block, or shorten the hooks that they fire",
                "一つのブロックの deal や perform を減らすか、そこから発動するフックを短くしてください"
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

impl Estimator<'_> {
    fn block(&mut self, block: &Block, is_hook: bool, open: Open) -> u64 {
        let mut total = 0_u64;
        block.walk(&mut |statement| {
            let own: u64 = statement.action.formulas().into_iter().map(size).sum();
            let performing = Open { performances: false, ..open };
            let set_off = match statement.action {
                Action::Deal(..) if !is_hook => self.of(Consequence::Hit, open),
                Action::Deal(..) if open.hook_hits => {
                    self.of(Consequence::Hit, Open { hook_hits: false, ..open })
                }
                Action::Assign(_, target, ..) if open.gains => {
                    self.of(Consequence::Gain(target), Open { gains: false, ..open })
                }
                Action::Perform(Performed::Named(id)) if open.performances => {
                    self.of(Consequence::Technique(id), performing)
                }
                Action::Perform(Performed::Previous(_)) if open.performances => {
                    self.of(Consequence::AnyTechnique, performing)
                }
                _ => 0,
            };
            total = total.saturating_add(1 + own).saturating_add(set_off);
        });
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
                self.all(hooks.map(|(_, block)| block), true, open)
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
