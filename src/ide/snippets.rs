//! Whole declarations to start from. Each is sound as it stands, with its placeholders unchanged.

use crate::compile::Index;
use crate::lang::{Lang, say};
use crate::source::key;
use crate::vocabulary::Kind;

/// Each one's keyword and text, spelt in English. `stats` is a legal spread, as a build writes it.
pub(super) fn snippets(
    index: &Index,
    stats: Option<&str>,
    lang: Lang,
) -> Vec<(&'static str, String)> {
    let in_force = |kind| index.in_force(kind).next().map(|id| index.definitions[id].name.text());
    let fresh = |stem: &str| {
        let is_free =
            |name: &String| index.definitions.iter().all(|other| key(other.name.text()) != *name);
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        std::iter::once(stem.to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    };
    let number = index.occurrences.iter().map(Vec::len).sum::<usize>();
    let title = |en, ja| format!("\"${{1:{} {number}}}\"", lang.pick(en, ja));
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
    let hook = "  on turn_end { ${2:self.life -= stacks; consume} }";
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
