//! Checks that each statement may stand where it does, and lowers it.

use super::constants::taken;
use super::context::Context;
use super::place::Place;
use super::symbols::Symbol;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{
    Action, Block, Change, Field, Hook, Quantity, Reading, Stage, Statement, Type, Who,
};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::number::Arithmetic;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{self, Kind, Path, StatementKind};

const COMMANDS: [&str; 9] =
    ["vanish", "consume", "negate", "swap", "cancel", "skip", "wait", "deal", "ignore"];

impl Context<'_> {
    pub(super) fn block(&mut self, block: &ast::Block) -> Block {
        let outer = self.locals.slots.len();
        let statements = block.items.iter().filter_map(|statement| {
            self.nodes += 1;
            let action = (self.nodes <= limits::BLOCK_NODES).then(|| self.action(statement))??;
            self.allow(&action, &statement.span);
            Some(Statement { action, span: statement.span.clone() })
        });
        let statements = statements.collect();
        self.locals.truncate(outer);
        Block { statements, mark: None }
    }

    /// Gives a block a place in the coverage report.
    pub(super) fn marked(&mut self, block: Block, span: &Span) -> Block {
        if block.is_empty() || self.place == Place::Setup {
            return block;
        }
        self.marks.push(span.clone());
        Block { mark: Some(self.marks.len() - 1), ..block }
    }

    fn branch(&mut self, block: &ast::Block) -> Block {
        let lowered = self.block(block);
        self.marked(lowered, &block.span)
    }

    fn action(&mut self, statement: &ast::Statement) -> Option<Action> {
        Some(match &statement.kind {
            StatementKind::Let(name, value) => {
                let is_readable =
                    self.word(&name.key).is_some_and(|word| self.place.may_read(word));
                if is_readable || ["true", "false"].contains(&name.key.as_str()) {
                    self.fail(|_| taken(name));
                }
                let (value, of_type) = self.expr(value, None);
                Action::Let { slot: self.locals.bind(&name.key, of_type), name: name.text(), value }
            }
            StatementKind::If(arms, otherwise) => {
                let arms = arms
                    .iter()
                    .map(|(test, block)| (self.typed(test, Type::Condition), self.branch(block)))
                    .collect();
                Action::If(
                    arms,
                    otherwise.as_ref().map(|block| self.branch(block)).unwrap_or_default(),
                )
            }
            StatementKind::Deal(amount) => Action::Deal(self.typed(amount, Type::Number)),
            StatementKind::Ignore(status) => {
                Action::Ignore(self.declared(status, &[Kind::Status])?)
            }
            StatementKind::Assign(path, operator, value) => {
                self.assignment(path, *operator, value)?
            }
            StatementKind::Command(path) => match path.name.key.as_str() {
                "vanish" if path.owner.is_none() => Action::Vanish,
                "consume" if path.owner.is_none() => Action::Consume(self.status),
                "negate" if path.owner.is_none() => Action::Negate,
                "swap" if path.owner.is_none() => Action::Swap,
                "cancel" if path.owner.is_none() => Action::Cancel,
                "skip" if path.owner.is_none() => Action::Skip,
                "wait" if path.owner.is_none() => Action::Wait,
                key => {
                    let text = excerpt(statement.span.text());
                    let error = Diagnostic::at(
                        Code::Syntax,
                        &statement.span,
                        phrase!(
                            "`{text}` does nothing by itself",
                            "「{text}」だけでは何もしません"
                        ),
                    );
                    let help = phrase!(
                        "a change is written like `self.life += 1`",
                        "値を変えるときは「self.life += 1」のように書きます"
                    );
                    self.fail(|_| {
                        if path.owner.is_some() {
                            error.help(help)
                        } else {
                            error.offer(key, &COMMANDS)
                        }
                    });
                    return None;
                }
            },
        })
    }

    fn assignment(
        &mut self,
        path: &Path,
        operator: Option<Arithmetic>,
        value: &ast::Expr,
    ) -> Option<Action> {
        let value = self.operand(operator.unwrap_or(Arithmetic::Add), value);
        let (span, text) = (path.span(), excerpt(path.span().text()));
        let (who, field) =
            match (&path.owner, path.name.key.as_str(), self.symbols.global.get(&path.name.key)) {
                (Some(owner), ..) => (self.fighter(owner)?, self.field(&path.name)?),
                (None, key, _) if self.locals.find(key).is_some() => return self.read_only(&span),
                (None, "damage", _) => {
                    return Some(Action::Adjust(Quantity::Damage, operator, value));
                }
                (None, "cost", _) => return Some(Action::Adjust(Quantity::Cost, operator, value)),
                (None, _, Some(&Symbol::Declared(Kind::Stat, stat))) if !self.place.is_check() => {
                    (Who::Own, Field::Stat(stat))
                }
                (None, ..) => return self.read(path, None).and_then(|_| self.read_only(&span)),
            };
        self.reading(Reading::Field(who, field), &span)?;
        if field == Field::MaxLife {
            return self.read_only(&span);
        }
        let change = match operator {
            None => Change::Set,
            Some(Arithmetic::Add) => Change::Add,
            Some(Arithmetic::Subtract) => Change::Subtract,
            Some(_) => {
                let message = phrase!(
                    "`{text}` takes only `=`, `+=` and `-=`",
                    "「{text}」に使えるのは「=」「+=」「-=」だけです"
                );
                self.fail(|_| {
                    Diagnostic::at(Code::Misplaced, &span, message).help(phrase!(
                        "write it out, as in `{text} = {text} * 2`",
                        "「{text} = {text} * 2」のように書いてください"
                    ))
                });
                return None;
            }
        };
        Some(Action::Assign(who, field, change, value))
    }

    fn read_only(&mut self, span: &Span) -> Option<Action> {
        let text = excerpt(span.text());
        let help = phrase!(
            "what can change is a fighter's `life`, `ap`, stats and statuses, as in `self.life += 1`",
            "変更できるのは life、ap、能力値、状態です。「self.life += 1」のように書きます"
        );
        self.fail(|_| {
            Diagnostic::at(
                Code::Misplaced,
                span,
                phrase!("`{text}` cannot be changed", "「{text}」は変更できません"),
            )
            .help(help)
        });
        None
    }

    fn allow(&mut self, action: &Action, span: &Span) {
        if let Some(Phrase { en, ja }) = misplaced(action, self.place) {
            let text = excerpt(span.text());
            let message = phrase!("`{text}` cannot be done here", "「{text}」はここには書けません");
            self.fail(|_| {
                Diagnostic::at(Code::Misplaced, span, message)
                    .help(phrase!("it belongs in {en}", "書けるのは{ja}です"))
            });
        }
    }
}

/// Where the action belongs, if that is not `place`.
fn misplaced(action: &Action, place: Place) -> Option<Phrase> {
    let within = |hooks: &[Hook]| matches!(place, Place::Hook(hook) if hooks.contains(&hook));
    match action {
        Action::Assign(..) if within(&[Hook::Consider]) => Some(phrase!(
            "any block but `consider`, which may only change `cost` or `skip`",
            "consider 以外のブロック"
        )),
        Action::Deal(_) if place != Place::Stage(Stage::Attack) => Some(phrase!(
            "a technique's `attack`; elsewhere take life directly, as in `opponent.life -= 1`",
            "術の attack の中だけ（ほかでは「opponent.life -= 1」のように直接減らします）"
        )),
        Action::Ignore(_) if place != Place::Stage(Stage::Special) => {
            Some(phrase!("a technique's `special`", "術の special の中"))
        }
        Action::Vanish if !matches!(place, Place::Stage(_) | Place::Hook(Hook::Aim)) => {
            Some(phrase!(
                "a technique's blocks and in `aim`; a status goes away by `consume`",
                "術のブロックと aim の中（状態を減らすのは consume）"
            ))
        }
        Action::Consume(_) if !matches!(place, Place::Hook(_)) || within(&[Hook::Consider]) => {
            Some(phrase!(
                "a status's hooks other than `consider`; a technique goes away by `vanish`",
                "consider 以外のフックの中（術を消すのは vanish）"
            ))
        }
        Action::Negate | Action::Adjust(Quantity::Damage, ..)
            if !within(&[Hook::Attacking, Hook::Attacked]) =>
        {
            Some(phrase!("`on attacking` and `on attacked`", "on attacking と on attacked の中"))
        }
        Action::Swap | Action::Cancel if !within(&[Hook::Aim]) => {
            Some(phrase!("`on aim`", "on aim の中"))
        }
        Action::Skip | Action::Adjust(Quantity::Cost, ..) if !within(&[Hook::Consider]) => {
            Some(phrase!("`on consider`", "on consider の中"))
        }
        Action::Wait if !within(&[Hook::Choose]) => Some(phrase!("`on choose`", "on choose の中")),
        _ => None,
    }
}
