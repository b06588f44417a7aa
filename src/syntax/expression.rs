//! Ranks the grammar's flat run of operands and operators into a tree.
//!
//! pest's `PrattParser` would nest a long sum as deep as it is long; here operators of one rank
//! share one node, so the depth of the tree is the nesting that the author wrote.

use std::iter::Peekable;
use std::vec::IntoIter;

use pest::iterators::Pair;

use super::ast::{Expr, ExprKind};
use super::grammar::Rule;
use super::print::{arithmetic_symbol, comparison_symbol};
use super::reader::{Parts, Read, Reader};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::phrase;
use crate::number::{Arithmetic, Comparison, Number};
use crate::source::{Span, excerpt};
use crate::vocabulary::{Keyword, Spelt};

type Run<'t> = Peekable<IntoIter<Pair<'t, Rule>>>;

pub(super) fn arithmetic(symbol: &str) -> Option<Arithmetic> {
    use Arithmetic::*;
    [Add, Subtract, Multiply, Divide].into_iter().find(|&known| arithmetic_symbol(known) == symbol)
}

fn comparison(symbol: &str) -> Option<Comparison> {
    use Comparison::*;
    let all = [Equal, NotEqual, Less, AtMost, Greater, AtLeast];
    all.into_iter().find(|&known| comparison_symbol(known) == symbol)
}

/// Takes the next token if it is a `rule` that `read` accepts.
fn take<'t, T>(
    run: &mut Run<'t>,
    rule: Rule,
    read: impl Fn(&str) -> Option<T>,
) -> Option<(T, Pair<'t, Rule>)> {
    let meaning = read(run.peek().filter(|pair| pair.as_rule() == rule)?.as_str())?;
    Some((meaning, run.next()?))
}

fn word(expected: Keyword) -> impl Fn(&str) -> Option<()> {
    move |found| expected.is(found).then_some(())
}

fn needs_brackets(not: &Span) -> Diagnostic {
    let word = not.text();
    let help = match word.is_ascii() {
        true => phrase!("write `(not …)`", "「(not …)」と書いてください"),
        false => phrase!("write `(… {word})`", "「(… {word})」と書いてください"),
    };
    problem!(Syntax, not, "`{word}` needs brackets here", "ここの {word} には括弧が必要です")
        .help(help)
}

impl Reader<'_> {
    pub(super) fn expr(&mut self, pair: Pair<'_, Rule>) -> Expr {
        let span = self.span(&pair);
        let mut run = pair.into_inner().collect::<Vec<_>>().into_iter().peekable();
        let ranked = self.joined(&mut run, Keyword::Or, ExprKind::Any, |reader, run| {
            reader.joined(run, Keyword::And, ExprKind::All, Self::negation)
        });
        ranked.unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            Expr { kind: ExprKind::Missing, span }
        })
    }

    fn joined(
        &mut self,
        run: &mut Run<'_>,
        joiner: Keyword,
        node: fn(Vec<Expr>) -> ExprKind,
        tighter: fn(&mut Self, &mut Run<'_>) -> Read<Expr>,
    ) -> Read<Expr> {
        let first = tighter(self, run)?;
        let mut rest = Vec::new();
        while take(run, Rule::operator, word(joiner)).is_some() {
            rest.push(tighter(self, run)?);
        }
        let Some(span) = rest.last().map(|last| first.span.to(&last.span)) else {
            return Ok(first);
        };
        rest.insert(0, first);
        Ok(Expr { kind: node(rest), span })
    }

    fn negation(&mut self, run: &mut Run<'_>) -> Read<Expr> {
        let Some(((), not)) = take(run, Rule::prefix, word(Keyword::Not)) else {
            let inner = self.comparison(run)?;
            return self.negated_afterwards(inner, run);
        };
        let not = self.span(&not);
        let inner = self.nested(&not, |reader| reader.negation(run))?;
        Ok(self.negated(not, inner))
    }

    fn negated_afterwards(&mut self, inner: Expr, run: &mut Run<'_>) -> Read<Expr> {
        let Some(((), not)) = take(run, Rule::suffix, word(Keyword::Not)) else { return Ok(inner) };
        let not = self.span(&not);
        if take(run, Rule::operator, |symbol| Keyword::named(symbol).is_none().then_some(()))
            .is_some()
        {
            return Err(needs_brackets(&not));
        }
        let negated = self.negated(not.clone(), inner);
        self.nested(&not, |reader| reader.negated_afterwards(negated, run))
    }

    fn negated(&mut self, not: Span, inner: Expr) -> Expr {
        let span = not.around(&inner.span);
        self.file.negations.push([not, inner.span.clone()]);
        Expr { span, kind: ExprKind::Not(Box::new(inner)) }
    }

    fn comparison(&mut self, run: &mut Run<'_>) -> Read<Expr> {
        let left = self.chain(run, true)?;
        let Some((operator, _)) = take(run, Rule::operator, comparison) else { return Ok(left) };
        let right = self.chain(run, true)?;
        if let Some((_, second)) = take(run, Rule::operator, comparison) {
            let message = phrase!("comparisons cannot be chained", "比較は続けて書けません");
            let help = phrase!(
                "join two with `and`, as in `1 < turn and turn < 5`",
                "「1 < turn and turn < 5」のように and でつないでください"
            );
            return Err(Diagnostic::at(Code::Syntax, &self.span(&second), message).help(help));
        }
        Ok(Expr {
            span: left.span.to(&right.span),
            kind: ExprKind::Compare(operator, Box::new([left, right])),
        })
    }

    fn chain(&mut self, run: &mut Run<'_>, additive: bool) -> Read<Expr> {
        let tighter = |reader: &mut Self, run: &mut Run<'_>| match additive {
            true => reader.chain(run, false),
            false => reader.signed(run),
        };
        let of_this_rank =
            |symbol: &str| arithmetic(symbol).filter(|found| found.is_additive() == additive);
        let first = tighter(self, run)?;
        let mut rest = Vec::new();
        while let Some((operator, _)) = take(run, Rule::operator, of_this_rank) {
            rest.push((operator, tighter(self, run)?));
        }
        Ok(match rest.last() {
            Some((_, last)) => Expr {
                span: first.span.to(&last.span),
                kind: ExprKind::Chain(Box::new(first), rest),
            },
            None => first,
        })
    }

    fn signed(&mut self, run: &mut Run<'_>) -> Read<Expr> {
        let incomplete =
            || problem!(Syntax, "an expression is incomplete", "式が途中で終わっています");
        let pair = run.next().ok_or_else(incomplete)?;
        if pair.as_rule() != Rule::prefix {
            return self.operand(pair);
        }
        let start = self.span(&pair);
        if pair.as_str() != "-" {
            return Err(needs_brackets(&start));
        }
        let inner = self.nested(&start, |reader| reader.signed(run))?;
        Ok(Expr { span: start.to(&inner.span), kind: ExprKind::Negative(Box::new(inner)) })
    }

    pub(super) fn operand(&mut self, pair: Pair<'_, Rule>) -> Read<Expr> {
        let span = self.span(&pair);
        let rule = pair.as_rule();
        if rule == Rule::number {
            let number = Number::parse(pair.as_str()).ok_or_else(|| {
                let digits = excerpt(pair.as_str());
                problem!(
                    Limit,
                    &span,
                    "`{digits}` has too many digits to be held exactly",
                    "「{digits}」は桁が多すぎて正確に扱えません"
                )
            })?;
            return Ok(Expr { kind: ExprKind::Number(number), span });
        }
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::missing => ExprKind::Missing,
            Rule::using => ExprKind::Using(Box::new(self.path(&mut parts)?)),
            Rule::group => {
                parts.take(Rule::open_paren);
                ExprKind::Group(Box::new(
                    self.nested(&span, |reader| Ok(reader.expr(parts.next()?)))?,
                ))
            }
            Rule::choice => self.nested(&span, |reader| {
                let mut arms = Vec::new();
                while parts.len() > 1 {
                    arms.push((reader.expr(parts.next()?), reader.expr(parts.next()?)));
                }
                Ok(ExprKind::If(arms, Box::new(reader.expr(parts.next()?))))
            })?,
            _ => {
                let path = self.path(&mut parts)?;
                if parts.take(Rule::has_word).is_some() {
                    ExprKind::Has(Box::new([path.name, self.name(&parts.next()?)]))
                } else if parts.take(Rule::is_word).is_some() {
                    ExprKind::Is(Box::new(path), self.name(&parts.next()?))
                } else if parts.take(Rule::open_paren).is_some() {
                    let arguments =
                        self.nested(&span, |reader| parts.rest(|pair| Ok(reader.expr(pair))))?;
                    ExprKind::Call(Box::new(path), arguments)
                } else {
                    ExprKind::Read(Box::new(path))
                }
            }
        };
        Ok(Expr { kind, span })
    }
}
