//! Checks that each statement may stand where it does, and lowers it.

use super::context::Context;
use super::misnomers::{no_status_here, with_places};
use super::schema::taken;
use super::symbols::Symbol;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::interpret::{Fault, evaluate_constant};
use crate::ir::{Action, Block, Change, Field, Statement, Target, Type};
use crate::lang::phrase;
use crate::limits;
use crate::number::Arithmetic;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{self, Path, Sign, StatementKind};
use crate::syntax::space_advice;
use crate::vocabulary::{
    Contestant, Keyword, Kind, Place, Places, Quantity, Query, Signal, Spelt, Verb, Who, is_taken,
    spaced_out, spellings_like,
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
                if is_taken(&name.key, self.place) {
                    self.fail(|_| taken(name));
                }
                let (value, of_type) = self.expr(value, None);
                Action::Let { slot: self.bind(name, of_type), name: name.text(), value }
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
            StatementKind::Repeat(times, block) => self.repetition(times, block, &statement.span),
            StatementKind::Deal(amount, None) => {
                self.offer_after(&amount.span, [Keyword::To.entry()]);
                Action::Deal(self.typed(amount, Type::Number), None)
            }
            StatementKind::Deal(amount, Some(victim)) => {
                let amount = self.typed(amount, Type::Number);
                let who = self.fighter(victim)?;
                Action::Deal(amount, Some(self.fighter_in_scope(who, &victim.span)?))
            }
            StatementKind::Perform(path) => Action::Perform(self.performed(path)?),
            StatementKind::Ignore(name) => Action::Ignore(match self.global(name) {
                Some(&Symbol::Declared(Kind::Tag, tag)) => Target::Tag(tag),
                _ => Target::Field(Field::Stacks(self.declared(name, &[Kind::Status, Kind::Tag])?)),
            }),
            StatementKind::Assign(path, sign, value) => {
                self.assignment(&self.parted(path), *sign, value, &statement.span)?
            }
            StatementKind::Command(path) => self.command(&self.parted(path), &statement.span)?,
        })
    }

    fn repetition(&mut self, times: &ast::Expr, block: &ast::Block, whole: &Span) -> Action {
        let (times, limit) = (self.typed(times, Type::Number), limits::REPEATS);
        if times.is_closed() && evaluate_constant(&times).is_ok_and(|times| times.floor() > limit) {
            self.fail(|_| Fault::too_many_repeats(&times.span).diagnostic(Code::Limit));
        }
        if self.is_repeating {
            self.fail(|_| {
                problem!(
                    Misplaced,
                    whole,
                    "a `repeat` cannot be inside another",
                    "repeat の中に repeat は書けません"
                )
                .help(phrase!(
                    "multiply the counts, as in `repeat 2 * 3 {{ … }}`",
                    "「repeat 2 * 3 {{ … }}」のように回数を掛けてください"
                ))
            });
        }
        let outer = std::mem::replace(&mut self.is_repeating, true);
        let block = self.block(block);
        self.is_repeating = outer;
        Action::Repeat(times, block)
    }

    /// For the word that begins a statement, or follows its `WHO.`.
    fn offer_statements(&mut self, Path { owner, name }: &Path) {
        if owner.is_none() {
            let has_status = self.status.is_some();
            let verbs = Verb::ALL.into_iter().filter(|&verb| has_status || verb != Verb::Consume);
            let is_repeating = self.is_repeating;
            let verbs =
                verbs.filter(|&verb| !is_repeating || verb != Verb::Repeat).map(Spelt::entry);
            self.offer_here(name, verbs.chain(Signal::entries()).chain(Quantity::entries()));
            self.offer_words(name, [Keyword::If.entry()]);
        }
        if self.place.is_in(Places::ASSIGNING) {
            let fighters = Who::entries().chain(Contestant::entries());
            self.offer_here(owner.as_ref().unwrap_or(name), fighters);
            self.offer_accepted(name, |context, name| {
                context.assignee(&Path { owner: owner.clone(), name: name.clone() }).is_some()
            });
        }
    }

    fn command(&mut self, path: &Path, span: &Span) -> Option<Action> {
        self.offer_statements(path);
        let key = path.name.key.as_str();
        if path.owner.is_none() {
            match (self.word_named(&path.name), self.word_named(&path.name)) {
                (Some(Verb::Vanish), _) => return Some(Action::Vanish),
                (Some(Verb::Consume), _)
                    if self.status.is_none() && self.place.is_in(Places::HOOKS) =>
                {
                    self.fail(|_| no_status_here(span));
                    return None;
                }
                (Some(Verb::Consume), _) => {
                    return Some(Action::Consume(self.status.unwrap_or_default()));
                }
                (Some(Verb::Refresh), _) => return Some(Action::Refresh),
                (_, Some(signal)) => return Some(Action::Signal(signal)),
                _ => {}
            }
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
        let choices = spellings_like(key, here);
        self.fail(|_| match path.owner {
            Some(_) => error.help(phrase!(
                "a change is written like `self.life += 1`",
                "値を変えるときは「self.life += 1」のように書きます"
            )),
            None if let Some(spaced) = spaced_out(span.text()) => {
                error.help(space_advice(&spaced)).mended_by(spaced)
            }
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
        self.offer_statements(path);
        let (name, is_bare) = (&path.name, path.owner.is_none());
        if let Some(quantity) = Quantity::named(&name.key)
            && is_bare
            && !self.is_hidden(quantity, name)
            && self.locals.find(&name.key).is_none()
        {
            self.note_word(name, quantity);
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
        let is_stacks = is_bare && Query::Stacks.is(&name.key) && self.place.is_in(Places::HOOKS);
        if is_stacks && !self.is_hidden(Query::Stacks, name) {
            let spends_one =
                operator == Some(Arithmetic::Subtract) && value.constant() == Some(1.into());
            self.fail(|_| stacks_changed(whole, spends_one));
            return None;
        }
        let (who, target) = self.assignee(path)?;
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

    /// The fighter's number that a path names, if it can be changed.
    fn assignee(&mut self, path: &Path) -> Option<(Who, Target)> {
        let (name, span) = (&path.name, path.span());
        let is_a_stat = self.locals.find(&name.key).is_none() && !self.place.is_check();
        let (who, target) = match (&path.owner, self.global(name)) {
            (Some(_), _) if self.fighters_word(name).is_some_and(Query::is_a_technique) => {
                return self.read_only(&span);
            }
            (Some(owner), _) => (self.fighter(owner)?, self.target(name)?),
            (None, Some(&Symbol::Declared(Kind::Stat, stat))) if is_a_stat => {
                (Who::Own, Target::Field(Field::Stat(stat)))
            }
            (None, _) if self.is_at_cursor(name) => return None,
            (None, _) => return self.read(path, None).and_then(|_| self.read_only(&span)),
        };
        self.fighter_in_scope(who, &span)?;
        if target == Target::Field(Field::MaxLife) {
            self.read_only(&span)
        } else {
            Some((who, target))
        }
    }

    fn read_only<T>(&mut self, span: &Span) -> Option<T> {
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
            Action::Repeat(..) => Some(Verb::Repeat.entry()),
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
