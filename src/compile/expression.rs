//! Type-checks and lowers expressions.

use super::context::{Context, Typed, stand_in};
use super::symbols::Symbol;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::{Expr, Node, Reading, Type};
use crate::lang::{join, phrase};
use crate::limits;
use crate::number::{Arithmetic, Comparison, Number};
use crate::source::{Span, excerpt};
use crate::syntax::ast::{self, ExprKind, Path};
use crate::vocabulary::{Builtin, Kind, Query, Spelt, spellings_like};

impl Context<'_> {
    pub(super) fn typed(&mut self, expr: &ast::Expr, wanted: Type) -> Expr {
        let (lowered, found) = self.expr(expr, Some(wanted));
        if found.is_some_and(|found| found != wanted) {
            self.fail(|_| wrong_type(&expr.span, wanted));
        }
        lowered
    }

    /// `hint` is the type that the surroundings call for, which settles that of a fn's argument.
    pub(super) fn expr(&mut self, expr: &ast::Expr, hint: Option<Type>) -> (Expr, Option<Type>) {
        self.nodes += usize::from(!matches!(expr.kind, ExprKind::Group(_) | ExprKind::Chain(..)));
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let typed = if self.nodes > limits::BLOCK_NODES { None } else { self.node(expr, hint) };
        self.depth -= 1;
        match typed {
            Some((node, of_type)) => (Expr { node, span: expr.span.clone() }, Some(of_type)),
            None => {
                self.failures += 1;
                (stand_in(&expr.span), None)
            }
        }
    }

    fn all_typed(&mut self, parts: &[ast::Expr], wanted: Type) -> Vec<Expr> {
        parts.iter().map(|part| self.typed(part, wanted)).collect()
    }

    fn node(&mut self, expr: &ast::Expr, hint: Option<Type>) -> Typed {
        Some(match &expr.kind {
            ExprKind::Missing => return None,
            ExprKind::Number(number) => (Node::Number(*number), Type::Number),
            ExprKind::Read(path) => return self.read(path, hint),
            ExprKind::Call(path, arguments) => {
                return self.call(&self.parted(path), arguments, (&expr.span, hint));
            }
            ExprKind::Group(inner) => {
                let (inner, of_type) = self.expr(inner, hint);
                (inner.node, of_type?)
            }
            ExprKind::Using(used) => return self.using(used, &expr.span),
            ExprKind::Is(left, right) => return self.is(left, right, &expr.span),
            ExprKind::Has(names) => return self.has(names, &expr.span),
            ExprKind::Negative(inner) => {
                (Node::Negative(Box::new(self.typed(inner, Type::Number))), Type::Number)
            }
            ExprKind::Not(inner) => {
                (Node::Not(Box::new(self.typed(inner, Type::Condition))), Type::Condition)
            }
            ExprKind::All(parts) => {
                (Node::All(self.all_typed(parts, Type::Condition)), Type::Condition)
            }
            ExprKind::Any(parts) => {
                (Node::Any(self.all_typed(parts, Type::Condition)), Type::Condition)
            }
            ExprKind::Chain(first, rest) => {
                self.nodes += rest.len();
                let first = Box::new(self.typed(first, Type::Number));
                let rest = rest
                    .iter()
                    .map(|(operator, part)| (*operator, self.operand(*operator, part)))
                    .collect();
                (Node::Chain(first, rest), Type::Number)
            }
            ExprKind::Compare(operator, sides) => {
                let sides = match operator {
                    Comparison::Equal | Comparison::NotEqual => {
                        let mut shared = None;
                        sides.each_ref().map(|side| self.alike(side, None, &mut shared))
                    }
                    _ => sides.each_ref().map(|side| self.typed(side, Type::Number)),
                };
                (Node::Compare(*operator, Box::new(sides)), Type::Condition)
            }
            ExprKind::If(arms, otherwise) => {
                let mut shared = None;
                let arms = arms
                    .iter()
                    .map(|(test, result)| {
                        (self.typed(test, Type::Condition), self.alike(result, hint, &mut shared))
                    })
                    .collect();
                (Node::If(arms, Box::new(self.alike(otherwise, hint, &mut shared))), shared?)
            }
        })
    }

    /// One of several expressions that must share a type, whichever the first has.
    fn alike(&mut self, expr: &ast::Expr, hint: Option<Type>, shared: &mut Option<Type>) -> Expr {
        if let Some(wanted) = *shared {
            return self.typed(expr, wanted);
        }
        let (lowered, found) = self.expr(expr, hint);
        *shared = found;
        lowered
    }

    /// The right side of an operator.
    pub(super) fn operand(&mut self, operator: Arithmetic, expr: &ast::Expr) -> Expr {
        let is_zero = matches!(expr.kind, ExprKind::Number(number) if number == Number::ZERO);
        if operator == Arithmetic::Divide && is_zero {
            self.remark(problem!(
                ZeroDivisor,
                &expr.span,
                "this divides by zero whenever it is reached",
                "ここに来ると必ず0で割ることになります"
            ));
        }
        self.typed(expr, Type::Number)
    }

    fn call(
        &mut self,
        path: &Path,
        arguments: &[ast::Expr],
        (span, hint): (&Span, Option<Type>),
    ) -> Typed {
        if let Some(owner) = &path.owner {
            self.offer_here(&path.name, [Query::Used.entry()]);
            let technique = match arguments {
                [only] if self.word_named(&path.name) == Some(Query::Used) => only.as_name(),
                _ => None,
            };
            let Some(technique) = technique else {
                self.fail(|_| {
                    problem!(
                        UnknownField,
                        span,
                        "a fighter's only call is `a.used(TECHNIQUE)`",
                        "この形で呼べるのは「a.used(術)」だけです"
                    )
                });
                return None;
            };
            let reading =
                Reading::Used(self.fighter(owner)?, self.declared(technique, &[Kind::Technique])?);
            return self.reading(reading, span);
        }
        self.offer_functions(&path.name, hint);
        let symbol = self.global(&path.name);
        let is_own = matches!(symbol, Some(Symbol::Function(_)));
        let is_free = |builtin: &Builtin| !(is_own && builtin.entry().yields(&path.name.key));
        if let Some(builtin) = Builtin::named(&path.name.key).filter(is_free) {
            self.note_word(&path.name, builtin);
            let lowered = self.all_typed(arguments, Type::Number);
            match builtin.takes_several() {
                true => {
                    self.with_arguments(arguments.len() >= 2, span, builtin.word(), "a, b, …")?
                }
                false => self.with_arguments(arguments.len() == 1, span, builtin.word(), "x")?,
            }
            return Some((Node::Builtin(builtin, lowered), Type::Number));
        }
        let function = match symbol {
            Some(Symbol::Function(function)) => function,
            Some(Symbol::Broken) => return None,
            _ => {
                self.fail(|context| {
                    let own = context
                        .symbols
                        .global
                        .iter()
                        .filter(|(_, symbol)| matches!(symbol, Symbol::Function(_)));
                    let mut known: Vec<&str> = own.map(|(name, _)| name).collect();
                    known.sort_unstable();
                    known.extend(spellings_like(&path.name.key, Builtin::entries()));
                    let name = excerpt(&path.name.text());
                    problem!(
                        UnknownName,
                        &path.name.span,
                        "there is no fn `{name}`",
                        "「{name}」という fn はありません"
                    )
                    .offer(&name, &known)
                });
                return None;
            }
        };
        let lowered = arguments
            .iter()
            .zip(&function.arguments)
            .map(|(argument, (_, wanted))| self.typed(argument, *wanted))
            .collect();
        if arguments.len() != function.arguments.len() {
            let form = join(function.arguments.iter().take(20).map(|(name, _)| name), ", ");
            self.with_arguments(false, span, &function.name, &form)?;
        }
        self.nodes += function.size.0;
        self.deepest = self.deepest.max(self.depth + function.size.1);
        Some((Node::Call(function.clone(), lowered), function.result))
    }

    fn with_arguments(&mut self, fits: bool, span: &Span, name: &str, form: &str) -> Option<()> {
        if !fits {
            self.fail(|_| {
                problem!(
                    WrongType,
                    span,
                    "`{name}` is given the wrong number of values",
                    "「{name}」に渡す値の個数が違います"
                )
                .help(phrase!("the form is `{name}({form})`", "書き方：{name}({form})"))
            });
        }
        fits.then_some(())
    }
}

fn wrong_type(span: &Span, wanted: Type) -> Diagnostic {
    let text = excerpt(span.text());
    let whole = span.text();
    let mended = match wanted {
        Type::Condition => format!("{whole} > 0"),
        Type::Number => format!("if {whole} {{ 1 }} else {{ 0 }}"),
    };
    let (message, help) = match wanted {
        Type::Condition => (
            phrase!(
                "`{text}` is a number, but a condition is needed here",
                "「{text}」は数ですが、ここには条件が必要です"
            ),
            phrase!(
                "compare it with something, as in `{text} > 0`",
                "「{text} > 0」のように何かと比べてください"
            ),
        ),
        Type::Number => (
            phrase!(
                "`{text}` is a condition, but a number is needed here",
                "「{text}」は条件ですが、ここには数が必要です"
            ),
            phrase!(
                "choose a number by it: `if {text} {{ 1 }} else {{ 0 }}`",
                "「if {text} {{ 1 }} else {{ 0 }}」のようにして数にしてください"
            ),
        ),
    };
    Diagnostic::at(Code::WrongType, span, message).help(help).mended_by(mended)
}
