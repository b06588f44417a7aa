//! A scene's log, and who has what left.

mod log;
mod standing;

use std::sync::Arc;

use serde::Serialize;

use self::standing::Detail;
use super::Report;
use super::json::scene::SceneJson;
use super::json::stamped;
use super::output::{Document, Lazy, Part};
use crate::compile::Compiled;
use crate::lang::{Lang, say};
use crate::mahoujin::Scene;

pub(crate) struct SceneReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) scene: Scene,
    /// Only the newest exchange and what followed it, in few enough words for a chat.
    pub(crate) is_last_only: bool,
}

impl SceneReport {
    /// For each group of NPCs, in words.
    #[cfg(any(test, feature = "page"))]
    pub(crate) fn groups(&self, lang: Lang) -> impl Iterator<Item = String> {
        use crate::mahoujin::{Party, Role};
        self.scene.parties.iter().filter_map(move |Party { name, role, .. }| match role {
            Role::Npcs(npcs) => Some(standing::group(name, npcs, lang)),
            Role::Player(_) => None,
        })
    }

    pub(crate) fn log(&self, lang: Lang) -> Lazy<'_, String> {
        let scene = &self.scene;
        Lazy::new(move || {
            let happenings = scene.happenings(self.is_last_only);
            let lines = happenings
                .flat_map(move |(line, happening)| log::told(line, &happening, &scene.rules, lang));
            lines.skip_while(String::is_empty)
        })
    }
}

impl Report for SceneReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, SceneJson::new(&self.scene, self.is_last_only))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let scene = &self.scene;
        let (title, detail) = match self.is_last_only {
            true => ("", Detail::Counts),
            false => (lang.pick("Scene", "シーン"), Detail::Names),
        };
        let mut document = Document::new(title, &[&self.compiled], lang);
        if self.log(lang).iter().next().is_some() {
            document.verbatim(self.log(lang));
        }
        if !scene.parties.is_empty() {
            match scene.round {
                Some(round) => document.heading(
                    &format!("Who has what left, in round {round}"),
                    &format!("残りの成功要素（第{round}ラウンド）"),
                ),
                None => document.heading("Who has what left", "残りの成功要素"),
            }
            let told = move |party| standing::told(party, detail, lang);
            document.parts.push(Part::Bullets(Lazy::new(move || scene.parties.iter().map(told))));
        }
        if let Some(line) = scene.errors.first().and_then(|error| error.line()) {
            document.paragraph(say!(
                lang,
                "The scene stops here, before the record with an error in line {line}.",
                "{line}行目にエラーがあるため、その記録より前までを表示しています。"
            ));
        }
        document
    }
}
