//! One battle, told from its events alone, so that homebrew logs as well as the official rules.

mod brief;
mod narrator;
mod outcomes;
mod states;
mod story;
mod summary;

use std::sync::Arc;

use serde::Serialize;

pub(crate) use story::Story;
pub(crate) use summary::agent_name;

use super::Report;
use super::html::{Page, Replay, Widget};
use super::json::battle::FightJson;
use super::json::stamped;
use super::output::{Document, Lazy, padded};
use crate::battle::Log;
use crate::character::Character;
use crate::compile::Compiled;
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::Lang;
use crate::source::width;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// A line an action.
    Brief,
    Phases,
    /// With the reason for each technique passed over.
    Reasons,
}

pub(crate) struct FightReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) fighters: [Character; 2],
    pub(crate) log: Log,
    pub(crate) detail: Detail,
}

impl FightReport {
    pub(crate) fn story(&self, lang: Lang) -> Story<'_> {
        let names = self.fighters.each_ref().map(|fighter| fighter.name.as_str());
        let shows_hidden = self.detail == Detail::Reasons;
        Story {
            shows_hidden,
            owners: Some(&self.fighters),
            ..Story::new(&self.rules, &self.log, names, lang)
        }
    }

    fn lines(&self, detail: Detail, lang: Lang) -> Lazy<'_, String> {
        match detail {
            Detail::Brief => self.story(lang).brief().into(),
            _ => Lazy::new(move || {
                self.story(lang).lines(detail == Detail::Reasons).map(|line| line.text)
            }),
        }
    }

    /// `detail` may be less than it was recorded with.
    pub(crate) fn told(&self, detail: Detail, lang: Lang) -> Document<'_> {
        let story = self.story(lang);
        let mut document = Document::new(story.title(), &[&self.compiled], lang);
        let columns = story.names.iter().map(|name| width(name)).max().unwrap_or(0);
        let introduce = |seat: Seat| {
            let build = self.fighters[seat].build.spell(&self.rules);
            let is_named = self.fighters[seat].name != build;
            is_named.then(|| format!("{}  {build}", padded(&story.names[seat], columns)))
        };
        let builds: Vec<String> = Seat::BOTH.into_iter().filter_map(introduce).collect();
        if !builds.is_empty() {
            document.verbatim(builds);
        }
        document.verbatim(self.lines(detail, lang));
        for seat in Seat::BOTH {
            let (name, lines) = (&story.names[seat], story.summary(seat));
            if !lines.is_empty() {
                document
                    .heading(&format!("How it went for {name}"), &format!("{name}のふりかえり"));
                document.bullets(lines);
            }
        }
        document
    }
}

impl Report for FightReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, FightJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        self.told(self.detail, lang)
    }

    fn page(&self, lang: Lang) -> Page<'_> {
        let story = self.story(lang);
        let mut document = Document::new(story.title(), &[&self.compiled], lang);

        document.verbatim(self.lines(self.detail, lang));
        let replay = Replay::new(&story, self.fighters.each_ref(), self.detail == Detail::Reasons);
        Page { document, widget: Some(Widget::Replay(replay)) }
    }
}
