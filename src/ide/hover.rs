//! What the word under the pointer means.

use std::path::Path;

use super::position::{Position, Range};
use super::workspace::{Project, Workspace};
use crate::compile::{Definition, DefinitionId, Meaning, Role};
use crate::diagnostic::Code;
use crate::lang::{Lang, say};
use crate::report::rules::facts_of;
use crate::source::Span;
use crate::vocabulary::{Spelt, Word, in_japanese};

impl Workspace {
    /// A title, and then lines of plain text.
    pub(crate) fn hover(&self, path: &Path, position: Position) -> Option<(Range, Vec<String>)> {
        let view = self.view(path)?;
        let found = view.at(position)?;
        let lines = match found.meaning {
            Meaning::Word(word) => {
                let spelling = if found.span.text().is_ascii() { Lang::En } else { Lang::Ja };
                let title = format!(
                    "{} ({})",
                    word.spelt_in(spelling),
                    word.spelt_in(spelling.pick(Lang::Ja, Lang::En))
                );
                [vec![title], about_word(word, self.lang, spelling)].concat()
            }
            Meaning::Name(id) => about_name(&view.project, id, self.lang),
            Meaning::File(file) => vec![view.project.analysis.loaded.files[file].origin.name()],
        };
        Some((Range::of(&found.span), lines))
    }
}

pub(super) fn about_word(word: &Word, lang: Lang, spelling: Lang) -> Vec<String> {
    let places = word.places.describe(lang);
    let since = word.since;
    let mut lines = vec![word.meaning(lang).to_owned()];
    lines.extend(
        (!places.is_empty()).then(|| say!(lang, "Where: {places}", "使える場所：{places}")),
    );
    lines
        .extend((!word.is_original()).then(|| say!(lang, "Since {since}", "{since} から使えます")));
    if (lang, spelling) == (Lang::Ja, Lang::Ja) {
        lines.iter_mut().for_each(|line| *line = in_japanese(line, |_| false));
    }
    lines
}

pub(super) fn noun(role: Role, lang: Lang) -> &'static str {
    match role {
        Role::Declared(kind) => lang.pick(kind.word(), kind.entry().label(lang)),
        Role::Param => "param",
        Role::Function => "fn",
        Role::Local => lang.pick("local name", "この場所だけの名前"),
    }
}

fn about_name(project: &Project, id: DefinitionId, lang: Lang) -> Vec<String> {
    let Definition { role, name, alias, parts, value, is_in_force } =
        &project.index().definitions[id];
    let alias = alias.as_ref().map(|alias| format!(" ({})", alias.text())).unwrap_or_default();
    let mut lines = vec![format!("{} {}{alias}", noun(*role, lang), name.text())];
    let analysis = &project.analysis;
    match (role, &analysis.game) {
        (Role::Param, _) => {
            lines[0] += &value.map(|value| format!(" = {value}")).unwrap_or_default()
        }
        (Role::Local, _) => lines
            .push(name.source.text[name.source.line_at(name.range().start).1].trim().to_owned()),
        _ if !is_in_force => lines.push(say!(
            lang,
            "It is not in force: it is removed, or declared twice.",
            "remove されているか、二度宣言されているため、有効ではありません。"
        )),
        // Past a limit, the rules name things that were never lowered.
        (_, Some(game))
            if analysis.problems.iter().all(|problem| problem.0.code != Code::Limit) =>
        {
            lines.extend(facts_of(game, name.text(), lang));
        }
        _ => {}
    }
    let is_inside = |span: &Span| {
        parts.iter().any(|part| {
            part.same_file(span)
                && (part.range().start..=part.range().end).contains(&span.range().start)
        })
    };
    if analysis
        .problems
        .iter()
        .any(|problem| problem.is_error() && problem.0.span.as_ref().is_some_and(is_inside))
    {
        lines.push(say!(
            lang,
            "It has errors, so this may be incomplete.",
            "エラーがあるため、内容が欠けているかもしれません。"
        ));
    }
    lines
}
