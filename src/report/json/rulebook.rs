//! The rules in words.

use indexmap::IndexMap;
use serde::Serialize;

use crate::ir::Game;
use crate::report::rules::Audience;
use crate::report::rules::entries::{Article, Fact, sections};

pub(crate) type RulebookJson = IndexMap<&'static str, Vec<ArticleJson>>;

/// Each field or block is in words, under its name in the language.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ArticleJson {
    name: String,
    alias: Option<String>,
    #[serde(flatten)]
    facts: IndexMap<String, String>,
    params: IndexMap<String, String>,
}

fn article(Article { name, alias, facts, .. }: Article) -> ArticleJson {
    let (facts, params): (Vec<_>, _) = facts.into_iter().partition(|fact| fact.is_in_rulebook);
    let by_key =
        |facts: Vec<Fact>| facts.into_iter().map(|fact| (fact.key, fact.text.en)).collect();
    ArticleJson { name, alias, facts: by_key(facts), params: by_key(params) }
}

pub(crate) fn chapters(game: &Game) -> RulebookJson {
    let chapters = sections(game, Audience::Designers).into_iter();
    chapters
        .map(|chapter| (chapter.key, chapter.entries.into_iter().map(article).collect()))
        .collect()
}
