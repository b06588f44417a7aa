//! Follows a file's braces and statements a token at a time, however broken they are.

use super::slot::{Braces, Slot, ends_an_operand, slot};
use crate::syntax::{Token, TokenKind};
use crate::vocabulary::{CheckLine, Hook, Keyword, Place, Spelt, Stage};

/// A longer statement is followed by its start and its latest tokens, which keeps the cost linear.
const MOST_TOKENS: usize = 200;

#[derive(Clone)]
pub(super) struct Frame {
    pub(super) braces: Braces,
    /// The statement so far, with a `}` for each pair of braces inside it.
    pub(super) statement: Vec<Token>,
    /// Whether a line has ended since, which ends the statement unless `{` or `else` follows.
    is_at_line_start: bool,
}

#[derive(Clone)]
pub(super) struct Walker {
    file: Frame,
    open: Vec<Frame>,
}

impl Frame {
    fn new(braces: Braces) -> Frame {
        Frame { braces, statement: Vec::new(), is_at_line_start: false }
    }
}

impl Walker {
    pub(super) fn new() -> Walker {
        Walker { file: Frame::new(Braces::File), open: Vec::new() }
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    pub(super) fn frame(&self) -> &Frame {
        self.open.last().unwrap_or(&self.file)
    }

    fn frame_mut(&mut self) -> &mut Frame {
        self.open.last_mut().unwrap_or(&mut self.file)
    }

    /// Ends the statement if a token with this key would start another. Says whether it did.
    pub(super) fn approach(&mut self, key: &str) -> bool {
        let frame = self.frame_mut();
        let ends = std::mem::take(&mut frame.is_at_line_start)
            && key != "{"
            && key != Keyword::Else.word();
        if ends {
            frame.statement.clear();
        }
        ends
    }

    pub(super) fn slot(&self, is_param: &dyn Fn(&str) -> bool) -> Slot {
        slot(self.frame().braces, &self.frame().statement, is_param)
    }

    /// `body` is what the braces of the current declaration hold.
    pub(super) fn take(&mut self, token: &Token, body: Braces) {
        match (token.kind, token.key.as_str()) {
            (TokenKind::Restart, _) => *self = Walker::new(),
            (TokenKind::LineEnd, _) => {
                let frame = self.frame_mut();
                let goes_on = frame
                    .statement
                    .last()
                    .is_some_and(|last| !ends_an_operand(last) && last.key != ".");
                frame.is_at_line_start = !goes_on && !matches!(frame.braces, Braces::Value { .. });
            }
            (_, ";") => self.frame_mut().statement.clear(),
            (_, "{") => self.open.push(Frame::new(self.opened(body))),
            (_, key) => {
                if key == "}" {
                    self.open.pop();
                }
                let statement = &mut self.frame_mut().statement;
                if statement.len() == MOST_TOKENS {
                    statement.drain(MOST_TOKENS / 4..MOST_TOKENS / 2);
                }
                statement.push(token.clone());
            }
        }
    }

    /// What a `{` here would hold.
    fn opened(&self, body: Braces) -> Braces {
        let Frame { braces, statement, .. } = self.frame();
        let keys: Vec<&str> = statement.iter().map(|token| token.key.as_str()).collect();
        let section = match (braces, &keys[..]) {
            (Braces::File, _) if !keys.contains(&"=") => return body,
            (Braces::Declaration(_), [on, hook, _]) if *on == Keyword::On.word() => {
                Hook::named(hook).map(Place::Hook)
            }
            (Braces::Declaration(_), [.., name]) if keys.len() <= 2 => {
                Stage::named(name).map(Place::Stage).or(Hook::named(name).map(Place::Hook))
            }
            (Braces::Check { .. }, [name]) => CheckLine::named(name).map(CheckLine::place),
            (Braces::Block(place), ["if", ..]) => Some(*place),
            _ => None,
        };
        let before_if = keys.iter().position(|key| *key == Keyword::If.word()).unwrap_or(0);
        match (section, slot(*braces, &statement[..before_if], &|_| false)) {
            (Some(place), _) => Braces::Block(place),
            (None, Slot::Value { place, may_be_condition }) => Braces::Value {
                place,
                may_be_condition: may_be_condition && statement.len() < MOST_TOKENS / 2,
            },
            // A block whose name is mistyped still mentions names.
            (None, _) => Braces::Block(Place::Constant),
        }
    }
}
