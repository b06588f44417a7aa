//! Works out in advance whatever an expression does not need the battle for.
//!
//! Nothing is reordered, and what would fail is left to fail when it is reached, so a folded
//! expression gives the same value or the same fault as the original.

use super::evaluate_constant;
use crate::ir::{Expr, Node, Reading};
use crate::number::Number;

pub(super) fn fold(expr: &Expr, known: &dyn Fn(Reading) -> Option<Number>) -> Expr {
    let inner = |part: &Expr| fold(part, known);
    let all = |parts: &[Expr]| parts.iter().map(inner).collect();
    let node = match &expr.node {
        Node::Read(reading) => known(*reading).map_or(Node::Read(*reading), Node::Number),
        leaf @ (Node::Number(_) | Node::Truth(_) | Node::Local(_)) => leaf.clone(),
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
        Node::Builtin(builtin, arguments) => Node::Builtin(*builtin, all(arguments)),
        Node::Call(function, arguments) => Node::Call(function.clone(), all(arguments)),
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
