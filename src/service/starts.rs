//! Reading the builds that a search is to start from.

use std::path::PathBuf;

use serde::Deserialize;

use super::roster::{Entries, roster};
use crate::analysis::{Certainty, Narrowing, Starts};
use crate::compile::Compiled;
use crate::diagnostic::{Code, Diagnostic, Error, problem};
use crate::entries::Roster;
use crate::ir::DuelRules;
use crate::lang::phrase;
use crate::limits;
use crate::source::Source;

/// The builds in a search's JSON, of this release or an earlier one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedResult {
    equilibrium: Vec<SavedBuild>,
    counters: Vec<SavedBuild>,
    pool: Option<Vec<String>>,
    fingerprint: String,
    scope: Option<Narrowing>,
    settled: Option<bool>,
    audited: bool,
}

#[derive(Deserialize)]
struct SavedBuild {
    build: String,
}

/// Each argument is a roster, or a search's JSON.
pub(crate) fn starts(
    compiled: &Compiled,
    arguments: &[PathBuf],
    entries: Entries<'_>,
) -> Result<Starts, Error> {
    let mut starts = Starts::default();
    for path in arguments {
        let roster = match entries.files.source(path, limits::ROSTER_BYTES) {
            Ok(source) if is_meant_as_json(&source.text) => {
                add_saved(&source, &mut starts)?;
                continue;
            }
            Ok(source) if !entries.files.can_reread(path) => {
                Roster::of_text(&source, compiled.duel()?)?
            }
            _ => roster(compiled, std::slice::from_ref(path), entries)?,
        };
        starts.builds.append(&mut builds_in(roster, compiled.duel()?)?);
    }
    Ok(starts)
}

/// Even under a comment or a Markdown fence, where it must be refused and not taken for a roster.
fn is_meant_as_json(text: &str) -> bool {
    text.trim_start().starts_with('{') || text.contains("\"fingerprint\":")
}

fn builds_in(roster: Roster, rules: &DuelRules) -> Result<Vec<String>, Error> {
    let is_no_entry = |error: &Diagnostic| {
        matches!(error.0.code, Code::Io | Code::Encoding | Code::NoCharacter | Code::Limit)
    };
    let faults: Vec<Diagnostic> = roster.errors().into_iter().filter(is_no_entry).collect();
    if !faults.is_empty() {
        return Err(Error(faults));
    }
    let (legal, refused) = roster.sorted();
    // A refused one goes in as it was written, to be counted, or read by rules that allow it.
    let refused = refused.into_iter().filter_map(|entry| Some(entry.span?.text().to_owned()));
    Ok(legal.iter().map(|character| character.build.spell(rules)).chain(refused).collect())
}

fn add_saved(source: &Source, starts: &mut Starts) -> Result<(), Diagnostic> {
    let help = phrase!(
        "`--from` takes a roster, or what a search printed with `--format json`",
        "--from には、参加者一覧か、探索の結果を --format json で保存したものを指定します"
    );
    let result: SavedResult = serde_json::from_str(&source.text).map_err(|error| {
        let (name, line, column) = (&source.name, error.line(), error.column());
        problem!(
            Usage,
            "`{name}` cannot be read as a search's JSON, at line {line}, column {column}",
            "「{name}」は、{line}行目の{column}文字目で、探索結果のJSONとして読めなくなっています"
        )
        .help(help.clone())
    })?;
    let certainty = match result.settled {
        Some(true) => Some(Certainty::Settled),
        _ => result.audited.then_some(Certainty::Disputed),
    };
    let scope = result.scope.filter(|_| !result.equilibrium.is_empty());
    starts.audited.extend(scope.map(|scope| (result.fingerprint, scope)).zip(certainty));
    let listed = result.equilibrium.into_iter().chain(result.counters).map(|saved| saved.build);
    let builds: Vec<String> = listed.chain(result.pool.unwrap_or_default()).collect();
    if builds.is_empty() {
        let name = &source.name;
        return Err(problem!(
            NoCharacter,
            "`{name}` has no builds",
            "「{name}」にビルドがありません"
        )
        .help(help));
    }
    starts.builds.extend(builds);
    Ok(())
}
