//! Whole declarations to start from. Each is sound as it stands, with its placeholders unchanged.

use super::index::{Index, Role};
use crate::lang::{Lang, say};
use crate::source::key;
use crate::vocabulary::Kind;

/// Each one's keyword and text. `stats` is a legal spread, as a build writes it.
pub(super) fn snippets(
    index: &Index,
    stats: Option<&str>,
    lang: Lang,
) -> Vec<(&'static str, String)> {
    let in_force = |kind| {
        let mut all =
            index.definitions.iter().filter(move |found| found.role == Role::Declared(kind));
        all.find(|found| index.global.contains_key(&key(found.name.text())))
            .map(|found| found.name.text())
    };
    let fresh = |stem: &str| {
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        std::iter::once(stem.to_owned())
            .chain(numbered)
            .find(|name| !index.global.contains_key(name))
            .unwrap_or_default()
    };
    let title = |en, ja| {
        format!(
            "\"${{1:{} {}}}\"",
            lang.pick(en, ja),
            index.outlines.iter().map(Vec::len).sum::<usize>()
        )
    };
    let mut snippets = Vec::new();
    if let Some(school) = in_force(Kind::School) {
        let name = fresh(lang.pick("new_technique", "新しい術"));
        let fields =
            format!("  school = ${{2:{school}}}\n  target = ${{3:opponent}}\n  cost = ${{4:3}}");
        snippets.push((
            "technique",
            format!("technique ${{1:{name}}} {{\n{fields}\n  attack {{ deal ${{5:2}} }}\n}}"),
        ));
    }
    let name = fresh(lang.pick("new_status", "新しい状態"));
    let hook = "  on ${2:turn_end} { ${3:self.life -= stacks; consume} }";
    snippets.push(("status", format!("status ${{1:{name}}} {{\n{hook}\n}}")));
    if let Some(stats) = stats {
        let fighters = format!("  a = \"${{2:{stats}:}}\"\n  b = \"${{3:{stats}:}}\"");
        snippets.push((
            "test",
            format!("test {} {{\n{fighters}\n  expect ${{4:draw}}\n}}", title("test", "テスト")),
        ));
    }
    let claim = "  always ${2:a.life <= a.max_life}";
    snippets.push(("property", format!("property {} {{\n{claim}\n}}", title("property", "性質"))));
    snippets
}

pub(super) fn detail(keyword: &str, lang: Lang) -> String {
    say!(lang, "a whole {keyword} to fill in", "{keyword} のひな形")
}
