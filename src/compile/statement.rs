//! Checks that each statement may stand where it does, and lowers it.

use super::context::Context;
use super::names::with_places;
use super::schema::taken;
use super::symbols::Symbol;
use crate::diagnostic::{Diagnostic, problem};
use crate::ir::{Action, Block, Change, Field, Statement, Target, Type};
use crate::lang::phrase;
use crate::limits;
use crate::number::Arithmetic;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{self, Path, Sign, StatementKind};
use crate::vocabulary::{
    Kind, Literal, Place, Places, Quantity, Query, Signal, Spelt, Verb, Who, is_taken,
};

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
                if is_taken(&name.key, self.place)
                    || matches!(Literal::named(&name.key), Some(Literal::True | Literal::False))
                {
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
            StatementKind::Deal(amount, None) => {
                Action::Deal(self.typed(amount, Type::Number), None)
            }
            StatementKind::Deal(amount, Some(victim)) => {
                let amount = self.typed(amount, Type::Number);
                let who = self.fighter(victim)?;
                Action::Deal(amount, Some(self.fighter_in_scope(who, &victim.span)?))
            }
            StatementKind::Perform(path) => Action::Perform(self.performed(path)?),
            StatementKind::Ignore(name) => {
                Action::Ignore(match self.symbols.global.get(&name.key) {
                    Some(&Symbol::Declared(Kind::Tag, tag)) => Target::Tag(tag),
                    _ => Target::Field(Field::Stacks(
                        self.declared(name, &[Kind::Status, Kind::Tag])?,
                    )),
                })
            }
            StatementKind::Assign(path, sign, value) => {
                self.assignment(path, *sign, value, &statement.span)?
            }
            StatementKind::Command(path) => self.command(path, &statement.span)?,
        })
    }

    fn command(&mut self, path: &Path, span: &Span) -> Option<Action> {
        let key = path.name.key.as_str();
        match (&path.owner, Verb::named(key), Signal::named(key)) {
            (None, Some(Verb::Vanish), _) => return Some(Action::Vanish),
            (None, Some(Verb::Consume), _) => return Some(Action::Consume(self.status)),
            (None, Some(Verb::Refresh), _) => return Some(Action::Refresh),
            (None, _, Some(signal)) => return Some(Action::Signal(signal)),
            _ => {}
        }
        let text = excerpt(span.text());
        let error = problem!(
            Syntax,
            span,
            "`{text}` does nothing by itself",
            "「{text}」だけでは何もしません"
        );
        let here =
            Verb::entries().chain(Signal::entries()).filter(|word| self.place.is_in(word.places));
        let choices: Vec<&str> = here.map(|word| word.spelling).collect();
        self.fail(|_| match path.owner {
            Some(_) => error.help(phrase!(
                "a change is written like `self.life += 1`",
                "値を変えるときは「self.life += 1」のように書きます"
            )),
            None => error.offer(key, &choices),
        });
        None
    }

    fn assignment(
        &mut self,
        path: &Path,
        sign: Sign,
        value: &ast::Expr,
        whole: &Span,
    ) -> Option<Action> {
        let operator = sign.operator();
        let value = self.operand(operator.unwrap_or(Arithmetic::Add), value);
        let span = path.span();
        let text = excerpt(path.span().text());
        let (who, target) =
            match (&path.owner, path.name.key.as_str(), self.symbols.global.get(&path.name.key)) {
                (Some(_), ..) if self.is_previous(&path.name) => return self.read_only(&span),
                (Some(owner), ..) => (self.fighter(owner)?, self.target(&path.name)?),
                (None, key, _) if self.locals.find(key).is_some() => return self.read_only(&span),
                (None, key, _)
                    if let Some(quantity) = Quantity::named(key)
                        && !self.hides_bare_word(key) =>
                {
                    if sign == Sign::AtOnce {
                        self.fail(|_| {
                        problem!(
                            Misplaced,
                            whole,
                            "`:=` is only for a fighter's numbers; write `=`",
                            "「:=」はキャラクターの値にだけ使えます。ここは「=」と書いてください"
                        )
                    });
                    }
                    return Some(Action::Adjust(quantity, operator, value));
                }
                (None, key, _)
                    if key == Query::Stacks.word() && self.place.is_in(Places::HOOKS) =>
                {
                    let spends_one = operator == Some(Arithmetic::Subtract)
                        && value.constant() == Some(1.into());
                    self.fail(|_| stacks_changed(whole, spends_one));
                    return None;
                }
                (None, _, Some(&Symbol::Declared(Kind::Stat, stat))) if !self.place.is_check() => {
                    (Who::Own, Target::Field(Field::Stat(stat)))
                }
                (None, ..) => return self.read(path, None).and_then(|_| self.read_only(&span)),
            };
        self.fighter_in_scope(who, &span)?;
        if target == Target::Field(Field::MaxLife) {
            return self.read_only(&span);
        }
        let change = match operator {
            None if sign == Sign::AtOnce => Change::SetAtOnce,
            None => Change::Set,
            Some(Arithmetic::Add) => Change::Add,
            Some(Arithmetic::Subtract) => Change::Subtract,
            Some(_) => {
                self.fail(|_| {
                    problem!(
                        Misplaced,
                        &span,
                        "`{text}` takes only `=`, `:=`, `+=` and `-=`",
                        "「{text}」に使えるのは「=」「:=」「+=」「-=」だけです"
                    )
                    .help(phrase!(
                        "write it out, as in `{text} = {text} * 2`",
                        "「{text} = {text} * 2」のように書いてください"
                    ))
                });
                return None;
            }
        };
        Some(Action::Assign(who, target, change, value))
    }

    fn read_only(&mut self, span: &Span) -> Option<Action> {
        let text = excerpt(span.text());
        let help = phrase!(
            "what can change is a fighter's `life`, `ap`, stats and statuses, as in `self.life += 1`",
            "変更できるのは life、ap、能力値、状態です。「self.life += 1」のように書きます"
        );
        self.fail(|_| {
            problem!(Misplaced, span, "`{text}` cannot be changed", "「{text}」は変更できません")
                .help(help)
        });
        None
    }

    fn allow(&mut self, action: &Action, span: &Span) {
        let word = match action {
            Action::Assign(..) | Action::If(..) => None,
            Action::Let { .. } => Some(Verb::Let.entry()),
            Action::Deal(..) => Some(Verb::Deal.entry()),
            Action::Perform(_) => Some(Verb::Perform.entry()),
            Action::Refresh => Some(Verb::Refresh.entry()),
            Action::Ignore(_) => Some(Verb::Ignore.entry()),
            Action::Vanish => Some(Verb::Vanish.entry()),
            Action::Consume(_) => Some(Verb::Consume.entry()),
            Action::Signal(signal) => Some(signal.entry()),
            Action::Adjust(quantity, ..) => Some(quantity.entry()),
        };
        let is_allowed = match word {
            Some(word) => self.place.is_in(word.places),
            None => matches!(action, Action::If(..)) || self.place.is_in(Places::ASSIGNING),
        };
        if !is_allowed {
            let text = excerpt(span.text());
            let error = problem!(
                Misplaced,
                span,
                "`{text}` cannot be done here",
                "「{text}」はここには書けません"
            );
            self.fail(|_| match word {
                Some(word) => with_places(error, word),
                None => error.help(phrase!(
                    "`consider` may only change `cost` or `skip`",
                    "consider でできるのは cost の変更と skip だけです"
                )),
            });
        }
    }
}

fn stacks_changed(statement: &Span, spends_one: bool) -> Diagnostic {
    let error = problem!(Misplaced, statement, "`stacks` cannot be changed", "「stacks」は変更できません").help(phrase!(
"`consume` spends one stack; for any other change name the status, as in `self.STATUS += 1`",
"1つ減らすには consume と書きます。それ以外は「self.状態名 += 1」のように状態の名前で書きます"
));
    if spends_one { error.mended_by(Verb::Consume.word()) } else { error }
}
