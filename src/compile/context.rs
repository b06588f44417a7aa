//! The state of lowering, and the entry points for a field, a block and a fn.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::members::{not_one_value, repeated};
use super::misnomers::hides_a_word;
use super::notes::Notes;
use super::symbols::{Namespace, Symbols};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::interpret::evaluate_constant;
use crate::ir::{Block, Expr, Function, Node, StatusId, Subject, Type};
use crate::lang::phrase;
use crate::limits;
use crate::number::Number;
use crate::source::Span;
use crate::syntax::ast::{self, Name, Value};
use crate::vocabulary::Place;

pub(super) struct Context<'c> {
    pub(super) symbols: &'c Symbols,
    pub(super) problems: &'c mut Vec<Diagnostic>,
    /// The params of the declaration being lowered.
    pub(super) params: Option<&'c Namespace>,
    /// Whether that declaration has a refused member, which may be why a name is unknown.
    pub(super) is_flawed: bool,
    /// Whose hook is being lowered. One in `game` has none.
    pub(super) status: Option<StatusId>,
    pub(super) is_repeating: bool,
    pub(super) place: Place,
    pub(super) locals: Locals,
    pub(super) marks: Vec<Span>,
    pub(super) reads_previous: bool,
    pub(super) reads_chosen: bool,
    /// What `has` has asked about in `initial`.
    pub(super) asked: Vec<Subject>,
    /// The size of the current block or field, with its fns expanded.
    pub(super) nodes: usize,
    pub(super) depth: usize,
    pub(super) deepest: usize,
    /// Counts errors, those reported earlier for a name used here included.
    pub(super) failures: usize,
    /// The latest use of a name that hides a word of the language, and that name's declaration.
    pub(super) hidden_word: Option<[Span; 2]>,
    /// Only while an index is being made, when no problems are wanted.
    pub(super) notes: Option<Notes>,
}

/// The `let`s or arguments in scope. An argument has no type until its first use.
#[derive(Default)]
pub(super) struct Locals {
    pub(super) slots: Vec<(Name, Option<Type>)>,
    by_key: HashMap<String, Vec<usize>>,
}

impl Locals {
    pub(super) fn find(&self, key: &str) -> Option<usize> {
        self.by_key.get(key)?.last().copied()
    }

    pub(super) fn truncate(&mut self, length: usize) {
        for (name, _) in self.slots.drain(length..) {
            self.by_key.get_mut(&name.key).map(Vec::pop);
        }
    }
}

impl<'c> Context<'c> {
    pub(super) fn new(symbols: &'c Symbols, problems: &'c mut Vec<Diagnostic>) -> Context<'c> {
        Context {
            symbols,
            problems,
            params: None,
            is_flawed: false,
            status: None,
            is_repeating: false,
            place: Place::Constant,
            locals: Locals::default(),
            marks: Vec::new(),
            reads_previous: false,
            reads_chosen: false,
            asked: Vec::new(),
            nodes: 0,
            depth: 0,
            deepest: 0,
            failures: 0,
            hidden_word: None,
            notes: None,
        }
    }

    /// Takes a closure because a did-you-mean is costly, and past the cap nobody reads it.
    pub(super) fn fail(&mut self, error: impl FnOnce(&Self) -> Diagnostic) {
        self.failures += 1;
        let has_room = self.problems.len() < limits::DIAGNOSTICS * 2
            || self.failures == 1 && !self.problems.iter().rev().any(Diagnostic::is_error);
        if has_room && self.notes.is_none() {
            let error = self.with_hidden_word(error(self));
            self.problems.push(error);
        }
    }

    pub(super) fn with_hidden_word(&self, problem: Diagnostic) -> Diagnostic {
        let is_on_its_line = |[used, _]: &&[Span; 2]| {
            problem.0.span.as_ref().is_some_and(|at| at.same_file(used) && at.line() == used.line())
        };
        match self.hidden_word.as_ref().filter(is_on_its_line) {
            Some(spans) => hides_a_word(problem, spans.each_ref()),
            None => problem,
        }
    }

    /// Brings a `let` or an argument into scope, and gives its slot.
    pub(super) fn bind(&mut self, name: &Name, of_type: Option<Type>) -> usize {
        self.notes.iter_mut().for_each(|notes| notes.locals.push(name.span.clone()));
        let Locals { slots, by_key } = &mut self.locals;
        by_key.entry(name.key.clone()).or_default().push(slots.len());
        slots.push((name.clone(), of_type));
        slots.len() - 1
    }

    /// For a warning or advice, which spoils nothing.
    pub(super) fn remark(&mut self, remark: Diagnostic) {
        if self.problems.len() < limits::DIAGNOSTICS {
            self.problems.push(remark);
        }
    }

    /// Lowers one block or field, and holds it to the size limits.
    fn unit<T>(&mut self, place: Place, span: &Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        (self.place, self.nodes, self.deepest) = (place, 0, 0);
        let lowered = lower(self);
        let limit = limits::BLOCK_NODES;
        if self.nodes > limit {
            self.fail(|_| {
                problem!(
                    Limit,
                    span,
                    "this has more than {limit} parts once its fns are expanded",
                    "fn を展開すると、要素が上限の{limit}個を超えます"
                )
                .help(phrase!(
                    "work out a repeated value once, with `let`",
                    "同じ計算は let で一度だけ行ってください"
                ))
            });
        } else if self.deepest > limits::EXPANDED_DEPTH {
            self.fail(|_| {
                problem!(
                    Limit,
                    span,
                    "this is nested too deeply once its fns are expanded",
                    "fn を展開すると、入れ子が深くなりすぎます"
                )
            });
        }
        lowered
    }

    pub(super) fn formula(&mut self, expr: &ast::Expr, place: Place, wanted: Type) -> Expr {
        let before = self.failures;
        let lowered = self.unit(place, &expr.span, |context| context.typed(expr, wanted));
        if self.failures == before
            && lowered.is_closed()
            && let Err(fault) = evaluate_constant(&lowered)
        {
            self.problems.retain(|problem| {
                problem.0.code != Code::ZeroDivisor
                    || !problem.0.span.as_ref().is_some_and(|at| {
                        at.same_file(&expr.span) && expr.span.range().contains(&at.range().start)
                    })
            });
            self.fail(|_| fault.diagnostic(Code::BadValue));
        }
        lowered
    }

    pub(super) fn value(&mut self, value: &Value, place: Place, wanted: Type) -> Expr {
        match value {
            Value::Expr(expr) => self.formula(expr, place, wanted),
            other => {
                self.fail(|_| not_one_value(other));
                stand_in(other.span())
            }
        }
    }

    pub(super) fn constant(&mut self, expr: &ast::Expr) -> Option<Number> {
        let before = self.failures;
        let lowered = self.formula(expr, Place::Constant, Type::Number);
        (self.failures == before).then(|| evaluate_constant(&lowered).ok())?
    }

    pub(super) fn whole_number(
        &mut self,
        expr: &ast::Expr,
        what: &str,
        range: RangeInclusive<i64>,
    ) -> Option<i64> {
        let value = self.constant(expr)?;
        let whole = value.as_whole().filter(|whole| range.contains(whole));
        if whole.is_none() {
            let (low, high) = range.into_inner();
            let code = if value > Number::whole(high) { Code::Limit } else { Code::BadValue };
            let message = phrase!(
                "`{what}` must be a whole number from {low} to {high}, but this is {value}",
                "「{what}」は{low}以上{high}以下の整数でなければなりませんが、{value}になっています"
            );
            self.fail(|_| Diagnostic::at(code, &expr.span, message));
        }
        whole
    }

    pub(super) fn body(&mut self, name: &Span, block: &ast::Block, place: Place) -> Block {
        self.unit(place, name, |context| context.block(block))
    }

    pub(super) fn function(&mut self, function: &ast::Function) -> Option<Function> {
        for argument in &function.arguments {
            if let Some(first) = self.locals.find(&argument.key) {
                self.fail(|_| repeated(&argument.span, &function.arguments[first].span));
            }
            self.bind(argument, None);
        }
        let (body, result) = self.unit(Place::Function, &function.name.span, |context| {
            context.expr(&function.body, None)
        });
        let types = self.locals.slots.iter().map(|(_, of_type)| of_type.unwrap_or(Type::Number));
        let arguments = function.arguments.iter().map(Name::text).zip(types).collect();
        let size = (self.nodes, self.deepest);
        result.filter(|_| self.failures == 0).map(|result| Function {
            name: function.name.text(),
            arguments,
            result,
            body,
            size,
        })
    }
}

/// Takes the place of an expression that had an error, so that checking can go on. Like any local,
/// it is never taken for a constant, and is put into words by its own text.
pub(super) fn stand_in(span: &Span) -> Expr {
    Expr { node: Node::Local(usize::MAX), span: span.clone() }
}

/// A lowered node and its type; `None` once an error is reported.
pub(super) type Typed = Option<(Node, Type)>;
