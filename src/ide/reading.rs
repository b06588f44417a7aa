//! How far the indexer has got in one file: what is in scope, and the outline so far.

use super::index::{DefinitionId, Heading, Role, Surroundings};
use super::slot::Braces;
use super::walker::Walker;
use crate::compile::FileId;
use crate::syntax::{Token, TokenKind};
use crate::vocabulary::{Kind, Spelt};

pub(super) struct Reading {
    pub(super) file: FileId,
    pub(super) walker: Walker,
    pub(super) around: Surroundings,
    /// A `let` that comes into scope when its statement ends.
    pub(super) binding: Option<(String, usize, DefinitionId)>,
    pub(super) outline: Vec<Heading>,
}

impl Reading {
    /// Brings the scope up to date for a token with this key, and says whether it starts a statement.
    pub(super) fn enter(&mut self, key: &str) -> bool {
        self.walker.approach(key);
        let depth = self.walker.depth();
        let starts = self.walker.frame().statement.is_empty()
            && !matches!(self.walker.frame().braces, Braces::Value { .. });
        if starts {
            self.around.locals.extend(self.binding.take());
            self.around.defining = None;
        }
        while self.around.locals.pop_if(|(_, scope, _)| *scope > depth).is_some() {}
        if starts && depth == 0 {
            self.around = Surroundings::default();
        }
        starts
    }

    /// Also keeps the outline: a heading for each declaration, and under it one for each line.
    pub(super) fn arrive(&mut self, token: &Token) {
        let starts = self.enter(&token.key) && token.kind == TokenKind::Word;
        let depth = self.walker.depth();
        let heading = || Heading {
            title: token.span.clone(),
            keyword: token.key.clone(),
            role: Kind::named(&token.key).filter(|_| depth == 0).map(Role::Declared),
            whole: token.span.clone(),
            members: Vec::new(),
        };
        if starts && depth == 0 {
            self.outline.push(heading());
        }
        let is_second = self.walker.frame().statement.len() == 1 && token.kind != TokenKind::Symbol;
        let Some(declaration) = self.outline.last_mut() else { return };
        declaration.whole = declaration.whole.to(&token.span);
        if is_second && depth == 0 {
            declaration.title = token.span.clone();
        }
        if starts
            && depth == 1
            && matches!(self.walker.frame().braces, Braces::Declaration(_) | Braces::Check { .. })
        {
            declaration.members.push(heading());
        }
        let is_inside = depth > 1 || depth == 1 && token.key != "}" && token.key != ";";
        if let Some(member) = declaration.members.last_mut().filter(|_| is_inside) {
            member.whole = member.whole.to(&token.span);
            let is_claim = matches!(self.walker.frame().braces, Braces::Check { .. });
            if is_second && depth == 1 && !is_claim {
                member.title = token.span.clone();
            }
        }
    }

    pub(super) fn entitle(&mut self, role: Option<Role>) {
        let declaration = self.outline.last_mut();
        let heading = if self.walker.depth() == 0 {
            declaration
        } else {
            declaration.and_then(|declaration| declaration.members.last_mut())
        };
        if let Some(heading) = heading {
            heading.role = role;
        }
    }
}
