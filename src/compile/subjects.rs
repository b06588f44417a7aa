//! The questions about techniques: `using`, `is`, `has`, and what `perform` names.

use super::context::{Context, Typed};
use super::symbols::Symbol;
use crate::diagnostic::{Diagnostic, problem};
use crate::ir::{Performed, Reading, Subject};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Span, excerpt};
use crate::syntax::ast::{Name, Path};
use crate::vocabulary::{Kind, Place, Query, Spelt, Who};

impl Context<'_> {
    pub(super) fn subject(&mut self, name: &Name) -> Option<Subject> {
        Some(match self.global(name) {
            Some(&Symbol::Declared(Kind::School, school)) => Subject::School(school),
            Some(&Symbol::Declared(Kind::Tag, tag)) => Subject::Tag(tag),
            _ => Subject::Technique(
                self.declared(name, &[Kind::Technique, Kind::School, Kind::Tag])?,
            ),
        })
    }

    /// The WHO of `WHO.previous`.
    fn whose_previous(&mut self, owner: &Name, path: &Path) -> Option<Who> {
        let who = self.fighter(owner)?;
        self.offer_words(&path.name, [Query::Previous.entry()]);
        if self.fighters_word(&path.name) != Some(Query::Previous) {
            let (text, owner) = (excerpt(path.span().text()), owner.text());
            let error = problem!(
                WrongKind,
                &path.span(),
                "`{text}` is not a technique",
                "「{text}」は術ではありません"
            );
            self.fail(|_| {
                error.help(phrase!(
                    "`{owner}.previous` is the last technique activated; numbers are compared with `==`",
                    "直前に発動した術は「{owner}.previous」です。数を比べるには == を使います"
                ))
            });
            return None;
        }
        self.reads_previous = true;
        Some(who)
    }

    pub(super) fn using(&mut self, used: &Path, span: &Span) -> Typed {
        let used = &*self.parted(used);
        self.offer_here(&used.name, Who::entries().filter(|_| used.owner.is_none()));
        let reading = match &used.owner {
            Some(owner) => Reading::UsingPrevious(self.whose_previous(owner, used)?),
            None => Reading::Using(self.subject(&used.name)?),
        };
        self.reading(reading, span)
    }

    pub(super) fn is(&mut self, left: &Path, right: &Name, span: &Span) -> Typed {
        let left = &*self.parted(left);
        self.offer_words(&left.name, left.owner.as_ref().map(|_| Query::Chosen.entry()));
        let reading = match &left.owner {
            Some(owner) if self.fighters_word(&left.name) == Some(Query::Chosen) => {
                self.reads_chosen = true;
                Reading::Chosen(self.fighter(owner)?, self.subject(right)?)
            }
            Some(owner) => {
                Reading::Previous(self.whose_previous(owner, left)?, self.subject(right)?)
            }
            None => Reading::Same(self.fighter(&left.name)?, self.fighter(right)?),
        };
        self.reading(reading, span)
    }

    pub(super) fn has(&mut self, [who, name]: &[Name; 2], span: &Span) -> Typed {
        let (who, subject) = (self.fighter(who)?, self.subject(name)?);
        let lowered = self.reading(Reading::Has(who, subject), span)?;
        if self.place == Place::Initial && !self.asked.contains(&subject) {
            if self.asked.len() == limits::ASKED {
                self.fail(|_| too_many_asked(&name.span));
                return None;
            }
            self.asked.push(subject);
        }
        Some(lowered)
    }

    pub(super) fn performed(&mut self, path: &Path) -> Option<Performed> {
        let path = &*self.parted(path);
        let Some(owner) = &path.owner else {
            self.offer_here(&path.name, Who::entries());
            if matches!(self.global(&path.name), Some(Symbol::Passive(..))) {
                self.fail(|_| {
                    problem!(
                        WrongKind,
                        &path.name.span,
                        "a passive has no blocks to perform",
                        "パッシブには、発動する効果がありません"
                    )
                });
            }
            self.offer_accepted(&path.name, |context, name| {
                matches!(context.global(name), Some(Symbol::Declared(Kind::Technique, _)))
            });
            return (!self.is_at_cursor(&path.name))
                .then(|| self.declared(&path.name, &[Kind::Technique]))?
                .map(Performed::Named);
        };
        let who = self.whose_previous(owner, path)?;
        self.fighter_in_scope(who, &owner.span).map(Performed::Previous)
    }
}

fn too_many_asked(span: &Span) -> Diagnostic {
    let limit = limits::ASKED;
    problem!(
        Limit,
        span,
        "`has` may ask about at most {limit} names in one set of rules",
        "has で調べられる名前は、一つのルール全体で{limit}個までです"
    )
    .help(phrase!(
        "give several techniques one tag, and ask about that",
        "いくつかの術に同じタグを付けて、そのタグを調べてください"
    ))
}
