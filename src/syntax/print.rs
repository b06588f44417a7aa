//! Expressions as canonical text.

use super::ast::{Expr, ExprKind, KeywordUse, Name, Path};
use crate::lang::join;
use crate::number::{Arithmetic, Comparison};
use crate::source::{Span, fold, width};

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

/// Prints each keyword in the spelling that the author chose for it.
#[derive(Clone, Copy)]
pub(super) struct Printer<'a>(pub(super) &'a [KeywordUse]);

impl<'a> Printer<'a> {
    /// The first that starts at or after an offset.
    pub(super) fn keyword_from(self, offset: usize) -> Option<&'a KeywordUse> {
        self.0.get(self.0.partition_point(|keyword| keyword.span.range().start < offset))
    }

    fn spelling_from(self, offset: usize) -> &'static str {
        self.keyword_from(offset).map_or("", |found| found.word.spelt_in(found.spelling))
    }

    pub(super) fn opening(self, span: &Span) -> &'static str {
        self.spelling_from(span.range().start)
    }

    pub(super) fn following(self, span: &Span) -> &'static str {
        self.spelling_from(span.range().end)
    }

    /// Such as `else if`.
    pub(super) fn two_keywords(self, offset: usize) -> String {
        let second = self.keyword_from(offset).map_or("", |first| self.following(&first.span));
        format!("{} {second}", self.spelling_from(offset))
    }

    pub(super) fn list(self, items: &[Expr]) -> String {
        join(items.iter().map(|item| self.expr(item)), ", ")
    }

    pub(super) fn expr(self, whole: &Expr) -> String {
        self.pieces(whole).join(" ")
    }

    /// On one line if it fits in `room` columns, else broken at its loosest operators.
    pub(super) fn wrapped(self, whole: &Expr, room: usize, indent: &str) -> String {
        let pieces = self.pieces(whole);
        let line = pieces.join(" ");
        if width(&line) <= room { line } else { pieces.join(&format!("\n{indent}  ")) }
    }

    /// The expression, cut where a line may end.
    fn pieces(self, whole: &Expr) -> Vec<String> {
        let expr = |part| self.expr(part);
        vec![match &whole.kind {
            ExprKind::Missing | ExprKind::Number(_) => fold(whole.span.text()),
            ExprKind::Read(read) => path(read),
            ExprKind::Call(callee, arguments) => {
                format!("{}({})", path(callee), self.list(arguments))
            }
            ExprKind::Using(used) => format!("{} {}", self.opening(&whole.span), path(used)),
            ExprKind::Is(left, right) => {
                format!("{} {} {}", path(left), self.opening(&whole.span), right.text())
            }
            ExprKind::Has(names) => {
                format!("{} {} {}", names[0].text(), self.opening(&whole.span), names[1].text())
            }
            ExprKind::Group(inner) => format!("({})", expr(inner)),
            ExprKind::Negative(inner) => format!("-{}", expr(inner)),
            ExprKind::Not(inner) if inner.span.range().start == whole.span.range().start => {
                format!("{} {}", expr(inner), self.following(&inner.span))
            }
            ExprKind::Not(inner) => format!("{} {}", self.opening(&whole.span), expr(inner)),
            ExprKind::Compare(operator, sides) => {
                format!("{} {} {}", expr(&sides[0]), comparison_symbol(*operator), expr(&sides[1]))
            }
            ExprKind::Chain(first, rest) => {
                let parts = [&**first].into_iter().chain(rest.iter().map(|(_, part)| part));
                return self.joined(parts, rest.iter().map(|(sign, _)| arithmetic_symbol(*sign)));
            }
            ExprKind::All(parts) | ExprKind::Any(parts) => {
                let joiners = parts.windows(2).map(|pair| self.following(&pair[0].span));
                return self.joined(parts.iter(), joiners);
            }
            ExprKind::If(arms, otherwise) => {
                let mut word = self.opening(&whole.span).to_owned();
                let mut pieces = Vec::new();
                for (condition, result) in arms {
                    pieces.push(format!("{word} {} {{ {} }}", expr(condition), expr(result)));
                    word = self.two_keywords(result.span.range().end);
                }
                let word = arms.last().map_or("", |(_, result)| self.following(&result.span));
                pieces.push(format!("{word} {{ {} }}", expr(otherwise)));
                return pieces;
            }
        }]
    }

    /// Each part with the joiner that follows it.
    fn joined<'e>(
        self,
        parts: impl Iterator<Item = &'e Expr>,
        mut joiners: impl Iterator<Item = &'static str>,
    ) -> Vec<String> {
        let piece = |part| match joiners.next() {
            Some(joiner) => format!("{} {joiner}", self.expr(part)),
            None => self.expr(part),
        };
        parts.map(piece).collect()
    }
}
