//! A rule that could not be worked out.

use crate::diagnostic::{Code, Diagnostic};
use crate::lang::phrase;
use crate::limits;
use crate::number::MathError;
use crate::source::Span;

/// Boxed, so that a result which may hold one stays small.
#[derive(Clone, Debug)]
pub(crate) struct Fault(Box<(Option<MathError>, Option<Span>)>);

impl Fault {
    #[cold]
    pub(crate) fn math(error: MathError, span: &Span) -> Fault {
        Fault(Box::new((Some(error), Some(span.clone()))))
    }

    /// Life, action points, a stat or a stack count went past the limit.
    #[cold]
    pub(crate) fn out_of_range(span: Option<&Span>) -> Fault {
        Fault(Box::new((None, span.cloned())))
    }

    pub(crate) fn diagnostic(&self, code: Code) -> Diagnostic {
        let limit = limits::VALUE;
        let diagnostic = match self.0.0 {
            Some(MathError::DivisionByZero) => {
                Diagnostic::new(code, phrase!("division by zero", "0で割っています")).help(phrase!(
                    "keep the divisor away from 0, as in `x / max(y, 1)`",
                    "「x / max(y, 1)」のようにして、割る数が0にならないようにしてください"
                ))
            }
            Some(MathError::Overflow) => Diagnostic::new(
                code,
                phrase!(
                    "overflow: this number is too large to be held exactly",
                    "オーバーフロー：数が大きすぎて正確に扱えません"
                ),
            ),
            None => Diagnostic::new(
                code,
                phrase!(
                    "overflow: this takes a value past ±{limit}",
                    "オーバーフロー：値が±{limit}を超えます"
                ),
            )
            .help(phrase!(
                "bound it with `min(…)`, or give the status a `max_stacks`",
                "min(…) や、状態の max_stacks で上限を付けてください"
            )),
        };
        diagnostic.or_at(self.0.1.as_ref())
    }
}
