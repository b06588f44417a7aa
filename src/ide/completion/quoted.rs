//! What may be typed between quotes: a file to use, or a build's techniques.

use std::path::Path;

use super::{Completer, CompletionKind};
use crate::character::{Build, Spread, slots};
use crate::compile::{BUILT_INS, DEFAULT_DUEL};
use crate::entries::{stat_value, technique_mentions};
use crate::host::Files;
use crate::ide::workspace::Workspace;
use crate::ir::Game;
use crate::source::{Folded, Span};
use crate::vocabulary::Kind;

impl Completer<'_> {
    /// The built-ins of the same game, and the rules files in this folder and below it.
    pub(super) fn files(&mut self, workspace: &Workspace, own: &Path, text: &Span, offset: usize) {
        let before = &text.text()[..offset - text.range().start];
        self.start(
            text.part(
                0..text.text().find(['"', '#']).unwrap_or(text.text().len()).max(before.len()),
            ),
            offset,
        );
        let game =
            self.index.game.filter(|_| !BUILT_INS.iter().any(|(name, _)| *name == text.text()));
        for (name, _) in BUILT_INS {
            if game.is_none_or(|game| (game == Kind::Game) == (name == DEFAULT_DUEL)) {
                self.offer(
                    name,
                    CompletionKind::File,
                    self.lang.pick("built-in rules", "組み込みルール"),
                );
            }
        }
        let own = workspace.files.identity(own);
        let folder = own.parent().unwrap_or(&own);
        for path in workspace.rules_files_near(&own) {
            let identity = workspace.files.identity(&path);
            let Some(name) = identity.strip_prefix(folder).ok().and_then(Path::to_str) else {
                continue;
            };
            let other = workspace.project(&path);
            let is_circular = other.analysis.loaded.file_at(&own).is_some();
            if !is_circular
                && game.zip(other.index().game).is_none_or(|(game, other)| game == other)
            {
                self.offer(&name.replace('\\', "/"), CompletionKind::File, "");
            }
        }
    }

    /// After the colon of a build, the techniques that it still has room for.
    pub(super) fn build(&mut self, text: &Span, offset: usize) -> Option<()> {
        let Some(Game::Duel(rules)) = &self.view.project.analysis.game else { return None };
        let at = offset - text.range().start;
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
        let start = text.text()[..at].trim_end_matches(|c| !is_gap(c)).len();
        let end = text.text()[at..].find(is_gap).map_or(text.text().len(), |length| at + length);
        self.start(text.part(start..end), offset);

        let head = Folded::new(&text.part(0..start)).text;
        let (numbers, _) = head.rsplit('=').next()?.split_once(':')?;
        let mut stats = Spread::default();
        for (stat, number) in stats.iter_mut().zip(numbers.split('/')) {
            *stat = stat_value(number)?.try_into().ok()?;
        }
        let others = technique_mentions(text, rules)
            .into_iter()
            .filter(|(_, span)| span.range() != self.word.range());
        let build = Build { stats, list: others.map(|(technique, _)| technique).collect() };
        // With errors elsewhere, the formula for the slots may not be one that can be worked out.
        let room = if self.view.project.analysis.is_sound() {
            slots(rules, &stats).ok()?
        } else {
            slots(rules, &stats).unwrap_or(usize::MAX)
        };
        let fitting = (0..rules.techniques.len())
            .filter(|&technique| build.has_room_for(technique, rules, room));
        let ids = Vec::from_iter(self.index.in_force(Kind::Technique));
        self.names(fitting.filter_map(|technique| ids.get(technique).copied()));
        Some(())
    }
}
