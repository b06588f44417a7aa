//! Expressions as canonical text.

use super::ast::{Expr, ExprKind, Name, Path};
use crate::lang::join;
use crate::number::{Arithmetic, Comparison};
use crate::source::{fold, width};

pub(super) fn arithmetic_symbol(operator: Arithmetic) -> &'static str {
    match operator {
        Arithmetic::Add => "+",
        Arithmetic::Subtract => "-",
        Arithmetic::Multiply => "*",
        Arithmetic::Divide => "/",
    }
}

pub(super) fn comparison_symbol(operator: Comparison) -> &'static str {
    match operator {
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
    }
}

pub(super) fn path(path: &Path) -> String {
    join(path.owner.iter().chain([&path.name]).map(Name::text), ".")
}

pub(super) fn list(items: &[Expr]) -> String {
    join(items.iter().map(expr), ", ")
}

pub(super) fn expr(whole: &Expr) -> String {
    pieces(whole).join(" ")
}

/// On one line if it fits in `room` columns, else broken at its loosest operators.
pub(super) fn wrapped(whole: &Expr, room: usize, indent: &str) -> String {
    let pieces = pieces(whole);
    let line = pieces.join(" ");
    if width(&line) <= room { line } else { pieces.join(&format!("\n{indent}  ")) }
}

/// The expression, cut where a line may end.
fn pieces(whole: &Expr) -> Vec<String> {
    let joined = |first: &Expr, rest: &mut dyn Iterator<Item = (&str, &Expr)>| {
        let mut pieces = Vec::new();
        let mut last = expr(first);
        for (symbol, part) in rest {
            pieces.push(format!("{last} {symbol}"));
            last = expr(part);
        }
        pieces.push(last);
        pieces
    };
    let worded = |word: &str, parts: &[Expr]| match parts.split_first() {
        Some((first, rest)) => joined(first, &mut rest.iter().map(|part| (word, part))),
        None => Vec::new(),
    };
    vec![match &whole.kind {
        ExprKind::Number(_) => fold(whole.span.text()),
        ExprKind::Read(read) => path(read),
        ExprKind::Call(callee, arguments) => format!("{}({})", path(callee), list(arguments)),
        ExprKind::Using(used) => format!("using {}", path(used)),
        ExprKind::Is(left, right) => format!("{} is {}", path(left), right.text()),
        ExprKind::Has(names) => format!("{} has {}", names[0].text(), names[1].text()),
        ExprKind::Group(inner) => format!("({})", expr(inner)),
        ExprKind::Negative(inner) => format!("-{}", expr(inner)),
        ExprKind::Not(inner) => format!("not {}", expr(inner)),
        ExprKind::Compare(operator, sides) => {
            format!("{} {} {}", expr(&sides[0]), comparison_symbol(*operator), expr(&sides[1]))
        }
        ExprKind::Chain(first, rest) => {
            return joined(
                first,
                &mut rest.iter().map(|(operator, part)| (arithmetic_symbol(*operator), part)),
            );
        }
        ExprKind::All(parts) => return worded("and", parts),
        ExprKind::Any(parts) => return worded("or", parts),
        ExprKind::If(arms, otherwise) => {
            let arms = arms.iter().enumerate().map(|(index, (condition, result))| {
                let word = if index == 0 { "if" } else { "else if" };
                format!("{word} {} {{ {} }}", expr(condition), expr(result))
            });
            return arms.chain([format!("else {{ {} }}", expr(otherwise))]).collect();
        }
    }]
}
