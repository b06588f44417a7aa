//! A rule that could not be worked out.

use crate::diagnostic::{Code, Diagnostic};
use crate::lang::phrase;
use crate::limits::{REPEATS, VALUE};
use crate::number::MathError;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
enum Reason {
    Math(MathError),
    OutOfRange,
    TooManyRepeats,
    Unreadable,
}

/// Boxed, so that a result which may hold one stays small.
#[derive(Clone, Debug)]
pub(crate) struct Fault(Box<(Reason, Option<Span>)>);

impl Fault {
    #[cold]
    pub(crate) fn math(error: MathError, span: &Span) -> Fault {
        Fault(Box::new((Reason::Math(error), Some(span.clone()))))
    }

    /// Life, action points, a stat or a stack count went past the limit.
    #[cold]
    pub(crate) fn out_of_range(span: Option<&Span>) -> Fault {
        Fault(Box::new((Reason::OutOfRange, span.cloned())))
    }

    #[cold]
    pub(crate) fn too_many_repeats(span: &Span) -> Fault {
        Fault(Box::new((Reason::TooManyRepeats, Some(span.clone()))))
    }

    /// The vocabulary allows a reading in a place whose code cannot give it.
    #[cold]
    pub(super) fn unreadable(span: &Span) -> Fault {
        Fault(Box::new((Reason::Unreadable, Some(span.clone()))))
    }

    pub(crate) fn diagnostic(&self, code: Code) -> Diagnostic {
        let (reason, span) = &*self.0;
        let error = |message| Diagnostic::new(code, message).or_at(span.as_ref());
        match reason {
            Reason::Math(MathError::DivisionByZero) => {
                error(phrase!("division by zero", "0で割っています")).help(phrase!(
                    "keep the divisor away from 0, as in `x / max(y, 1)`",
                    "「x / max(y, 1)」のようにして、割る数が0にならないようにしてください"
                ))
            }
            Reason::Math(MathError::Overflow) => error(phrase!(
                "overflow: this number is too large to be held exactly",
                "オーバーフロー：数が大きすぎて正確に扱えません"
            )),
            Reason::OutOfRange => error(phrase!(
                "overflow: this takes a value past ±{VALUE}",
                "オーバーフロー：値が±{VALUE}を超えます"
            ))
            .help(phrase!(
                "bound it with `min(…)`, or give the status a `max_stacks`",
                "min(…) や、状態の max_stacks で上限を付けてください"
            )),
            Reason::TooManyRepeats => error(phrase!(
                "this repeats more than {REPEATS} times",
                "繰り返しが上限の{REPEATS}回を超えます"
            ))
            .help(phrase!(
                "bound the count, as in `repeat min(…, {REPEATS})`",
                "「repeat min(…, {REPEATS})」のように回数に上限を付けてください"
            )),
            Reason::Unreadable => {
                error(phrase!("this has no value here", "ここではこの値を読めません"))
            }
        }
    }
}
