//! Turns an expression into a formula's steps.

use super::affine::Affine;
use super::formula::{Action, Input, MOST_KEPT, Step};
use super::layout::Layout;
use super::operand::{Interval, difference};
use super::table::Table;
use crate::ir::{Expr, Node, Reading};
use crate::number::{Comparison, Number};
use crate::vocabulary::{Builtin, Variable};

/// A fn is written out at each call, so an expression may be far longer than it looks.
const MOST_STEPS: usize = 200;

/// `None` if it is too large.
pub(super) fn lower(expr: &Expr, layout: &Layout) -> Option<Box<[Step]>> {
    let mut lowering = Lowering { layout, steps: Vec::new(), kept: 0 };
    lowering.emit(expr, None).map(|()| lowering.steps.into())
}

/// Within a fn, its arguments.
type Arguments<'a> = Option<&'a [Input]>;

/// Each method gives `None` once the formula is too large.
struct Lowering<'a> {
    layout: &'a Layout,
    steps: Vec<Step>,
    /// How many kept values are still needed.
    kept: usize,
}

impl Lowering<'_> {
    /// Gives the step's place.
    fn push(&mut self, input: Input, action: Action) -> Option<usize> {
        self.steps.push((input, action));
        Some(self.steps.len() - 1).filter(|&place| place < MOST_STEPS)
    }

    /// What one step can read.
    fn leaf(&self, expr: &Expr, arguments: Arguments<'_>) -> Option<Input> {
        let linear = || {
            let affine = Affine::of(expr, self.layout.stats)?;
            affine.packed().map(Input::OneCell).or(affine.packed().map(Input::TwoCells))
        };
        let test = || {
            let (difference, passing) = difference(expr, self.layout)?;
            Some(Input::Test(difference.packed()?, passing))
        };
        let table =
            || Table::of(expr, self.layout).filter(|table| table.is_whole).map(Input::Table);
        let plain = || match expr.node {
            Node::Local(slot) => {
                arguments.map_or(Some(Input::Let(slot)), |inputs| inputs.get(slot).cloned())
            }
            Node::Read(reading) => Some(match reading {
                Reading::Variable(Variable::Damage | Variable::Amount) => Input::InFlight,
                Reading::Tagged(who, tag) => Input::Tagged(who, tag),
                _ => Input::Read(reading),
            }),
            _ => None,
        };
        expr.constant()
            .map(Input::Number)
            .or_else(linear)
            .or_else(table)
            .or_else(test)
            .or_else(plain)
    }

    /// Adds a step that acts on the expression's value alone.
    fn act_on(&mut self, expr: &Expr, action: Action, arguments: Arguments<'_>) -> Option<usize> {
        let leaf = self.leaf(expr, arguments);
        let input = leaf.or_else(|| self.emit(expr, arguments).map(|()| Input::Same))?;
        self.push(input, action)
    }

    /// What is no leaf is worked out now, and kept.
    fn input(&mut self, expr: &Expr, arguments: Arguments<'_>) -> Option<Input> {
        self.leaf(expr, arguments).or_else(|| {
            let place = Some(self.kept).filter(|&place| place < MOST_KEPT)?;
            self.act_on(expr, Action::Keep(place), arguments)?;
            self.kept += 1;
            Some(Input::Kept(place))
        })
    }

    /// Adds the steps that leave the expression as the running value.
    fn emit(&mut self, expr: &Expr, arguments: Arguments<'_>) -> Option<()> {
        if let Some(leaf) = self.leaf(expr, arguments) {
            return self.push(leaf, Action::Load).map(drop);
        }
        let outer = self.kept;
        match &expr.node {
            Node::Number(_) | Node::Truth(_) | Node::Local(_) | Node::Read(_) => return None,
            Node::Negative(inner) => {
                self.emit(inner, arguments)?;
                self.push(Input::Number(Number::whole(-1)), Action::Multiply)?;
            }
            Node::Not(inner) => {
                self.emit(inner, arguments)?;
                let equals = Action::Compare(Interval::of(Comparison::Equal));
                self.push(Input::Number(false.into()), equals)?;
            }
            Node::Chain(first, rest) => {
                let rest = rest.iter().map(|(operator, part)| (part, Action::from(*operator)));
                self.combine(first, rest, arguments)?
            }
            Node::Compare(operator, sides) => {
                let compare = Action::Compare(Interval::of(*operator));
                self.combine(&sides[0], [(&sides[1], compare)], arguments)?
            }
            Node::Builtin(builtin @ (Builtin::Min | Builtin::Max), parts) => {
                let action = if *builtin == Builtin::Min { Action::Min } else { Action::Max };
                // Their order is free, and the first need not be kept.
                let mut parts: Vec<&Expr> = parts.iter().collect();
                parts.sort_by_key(|part| part.children().is_empty());
                self.combine(parts[0], parts[1..].iter().map(|&part| (part, action)), arguments)?
            }
            Node::Builtin(builtin, parts) => {
                self.act_on(&parts[0], Action::Apply(*builtin), arguments)?;
            }
            Node::All(parts) => self.until_one_is(false, parts, arguments)?,
            Node::Any(parts) => self.until_one_is(true, parts, arguments)?,
            Node::If(arms, otherwise) => self.choose(arms, otherwise, arguments)?,
            Node::Call(function, given) => {
                let inputs = given.iter().map(|argument| self.input(argument, arguments));
                let inputs: Vec<Input> = inputs.collect::<Option<_>>()?;
                self.emit(&function.body, Some(&inputs))?
            }
        }
        self.kept = outer;
        Some(())
    }

    fn combine<'e>(
        &mut self,
        first: &Expr,
        rest: impl IntoIterator<Item = (&'e Expr, Action)>,
        arguments: Arguments<'_>,
    ) -> Option<()> {
        let step = |(part, action)| Some((self.input(part, arguments)?, action));
        let rest: Vec<Step> = rest.into_iter().map(step).collect::<Option<_>>()?;
        self.emit(first, arguments)?;
        rest.into_iter().try_for_each(|(input, action)| self.push(input, action).map(drop))
    }

    fn until_one_is(
        &mut self,
        truth: bool,
        parts: &[Expr],
        arguments: Arguments<'_>,
    ) -> Option<()> {
        let (last, earlier) = parts.split_last()?;
        let exits =
            earlier.iter().map(|part| self.act_on(part, Action::SkipIf(truth, 0), arguments));
        let exits: Vec<usize> = exits.collect::<Option<_>>()?;
        self.emit(last, arguments)?;
        exits.into_iter().for_each(|exit| self.land(exit));
        Some(())
    }

    fn choose(
        &mut self,
        arms: &[(Expr, Expr)],
        otherwise: &Expr,
        arguments: Arguments<'_>,
    ) -> Option<()> {
        let mut exits = Vec::new();
        for (test, result) in arms {
            let guard = self.act_on(test, Action::SkipIf(false, 0), arguments)?;
            exits.push(self.act_on(result, Action::Skip(0), arguments)?);
            self.land(guard);
        }
        self.emit(otherwise, arguments)?;
        exits.into_iter().for_each(|exit| self.land(exit));
        Some(())
    }

    /// Makes the jump at this place end here.
    fn land(&mut self, jump: usize) {
        let here = self.steps.len();
        if let (_, Action::SkipIf(_, length) | Action::Skip(length)) = &mut self.steps[jump] {
            *length = here - jump - 1;
        }
    }
}
