//! Works out in advance whatever an expression does not need the battle for.
//!
//! Nothing is reordered, and what would fail is left to fail when it is reached, so a folded
//! expression gives the same value or the same fault as the original.

use super::affine::Affine;
use super::evaluate_constant;
use super::layout::Layout;
use crate::ir::{Expr, Node, Reading};
use crate::number::Number;

/// The most parts of a fn that is written out at its call, and of each of its arguments.
const SMALL_FN: usize = 32;
const SMALL_ARGUMENT: usize = 8;

pub(super) fn fold(
    expr: &Expr,
    layout: &Layout,
    known: &dyn Fn(Reading) -> Option<Number>,
) -> Expr {
    fold_within(expr, layout, known, None)
}

/// Whether it is short and cannot fail, so that a fn may work it out any number of times.
fn is_safe_to_repeat(argument: &Expr, layout: &Layout) -> bool {
    let mut parts = 0;
    argument.walk(&mut |_| parts += 1);
    parts == 1 || parts <= SMALL_ARGUMENT && Affine::of(argument, layout).is_some()
}

/// `arguments` are those of the fn whose body this is part of, already folded.
fn fold_within(
    expr: &Expr,
    layout: &Layout,
    known: &dyn Fn(Reading) -> Option<Number>,
    arguments: Option<&[Expr]>,
) -> Expr {
    let inner = |part: &Expr| fold_within(part, layout, known, arguments);
    let all = |parts: &[Expr]| parts.iter().map(inner).collect();
    let node = match &expr.node {
        Node::Read(reading) => known(*reading).map_or(Node::Read(*reading), Node::Number),
        Node::Local(slot) => arguments.map_or(expr, |given| &given[*slot]).node.clone(),
        leaf @ (Node::Number(_) | Node::Truth(_)) => leaf.clone(),
        Node::Negative(part) => Node::Negative(Box::new(inner(part))),
        Node::Not(part) => Node::Not(Box::new(inner(part))),
        Node::Chain(first, rest) => Node::Chain(
            Box::new(inner(first)),
            rest.iter().map(|(operator, part)| (*operator, inner(part))).collect(),
        ),
        Node::Compare(operator, sides) => {
            Node::Compare(*operator, Box::new(sides.each_ref().map(inner)))
        }
        Node::All(parts) => Node::All(all(parts)),
        Node::Any(parts) => Node::Any(all(parts)),
        Node::Builtin(builtin, parts) => Node::Builtin(*builtin, all(parts)),
        Node::Call(function, given) => {
            let given: Vec<Expr> = all(given);
            if function.size.0 <= SMALL_FN
                && given.iter().all(|argument| is_safe_to_repeat(argument, layout))
            {
                return fold_within(&function.body, layout, known, Some(&given));
            }
            Node::Call(function.clone(), given)
        }
        Node::If(arms, otherwise) => {
            let mut open = Vec::new();
            let mut otherwise = &**otherwise;
            for (test, result) in arms {
                let test = inner(test);
                match test.constant().map(Number::is_true) {
                    Some(true) => {
                        otherwise = result;
                        break;
                    }
                    Some(false) => {}
                    None => open.push((test, inner(result))),
                }
            }
            if open.is_empty() {
                inner(otherwise).node
            } else {
                Node::If(open, Box::new(inner(otherwise)))
            }
        }
    };
    let folded = Expr { node, span: expr.span.clone() };
    let children = folded.children();
    let is_ready = !children.is_empty() && children.iter().all(|child| child.constant().is_some());
    match is_ready.then(|| evaluate_constant(&folded)) {
        Some(Ok(value)) => Expr { node: Node::Number(value), ..folded },
        _ => folded,
    }
}
