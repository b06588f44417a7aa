//! Rewrites a file's words in the other spelling.
//!
//! The checker is the judge of what a name would hide: every word is changed, the file is read
//! again, and a change is dropped if its word no longer means what it did.

use std::path::Path;
use std::rc::Rc;

use super::rename::new_error;
use super::workspace::{Project, View, Workspace};
use crate::compile::{Meaning, Occurrence, Role};
use crate::diagnostic::{Error, problem};
use crate::host::Files;
use crate::lang::Lang;
use crate::source::{Source, Span, fold};
use crate::syntax::{self, tokens};
use crate::vocabulary::{Contestant, Hook, JOINER, Keyword, Spelt, Variable, Who, Word};

/// Each English comment of the bundled files, and on the next line its translation.
const COMMENTS: &str = include_str!("../../rules/japanese-comments.txt");

struct Change {
    edits: Vec<(Span, String)>,
    /// Where a word begins that must keep its meaning.
    keeps: Option<(usize, &'static Word)>,
}

type Changes = fn(&View, Lang) -> Vec<Change>;

impl Workspace {
    /// In the canonical layout.
    pub(crate) fn respelt(&self, path: &Path, spelling: Lang) -> Result<String, Error> {
        self.rewritten(path, spelling, &[words, joiners])
    }

    /// One of the bundled files, with its comments and the names of its params in Japanese too.
    pub(crate) fn in_japanese(&self, path: &Path) -> Result<String, Error> {
        self.rewritten(path, Lang::Ja, &[words, joiners, params, comments])
    }

    fn rewritten(&self, path: &Path, spelling: Lang, passes: &[Changes]) -> Result<String, Error> {
        let first =
            self.view(path).ok_or_else(|| Error(self.project(path).analysis.problems.clone()))?;
        if !first.project.analysis.loaded.is_whole || !first.syntax().broken.is_empty() {
            return Err(Error(first.project.analysis.problems.clone()));
        }
        // A name in a file that uses this one can hide a word here too.
        let mut before = self.projects_with(path);
        before
            .retain(|project| project.analysis.is_sound() && !Rc::ptr_eq(project, &first.project));
        before.insert(0, first.project.clone());
        let read = |text: &str| -> Vec<View> {
            let files = self.files.with_text(path, text);
            let view = |project: Project| {
                Some(View {
                    file: project.analysis.loaded.file_at(&files.identity(path))?,
                    project: Rc::new(project),
                })
            };
            before.iter().filter_map(|project| view(project.under(&files))).collect()
        };
        let mut views = read(&first.source().text);
        for changes in passes {
            let Some(view) = views.first() else { break };
            let (source, mut changes) = (view.source().clone(), changes(view, spelling));
            loop {
                let (text, moved) = applied(&source, &changes);
                views = read(&text);
                let count = changes.len();
                changes.retain(|change| {
                    change.keeps.is_none_or(|(at, word)| {
                        views.iter().all(|view| means(view, moved(at), word))
                    })
                });
                if changes.len() == count {
                    break;
                }
            }
        }
        let is_same = |(before, after): (&Rc<Project>, &View)| {
            let [old, new] = [before, &after.project]
                .map(|project| serde_json::to_vec(&project.analysis.game).ok());
            old == new && new_error(before, &after.project).is_none()
        };
        match views.first().filter(|_| before.iter().zip(&views).all(is_same)) {
            Some(view) => syntax::format(view.source()),
            None => Err(problem!(
                Usage,
                &first.source().span(0..0),
                "a name of these rules is spelt like a word, and respelling would change their meaning",
                "ルールの中の名前が言語の語と同じ綴りのため、書き換えると意味が変わってしまいます"
            )
            .into()),
        }
    }
}

fn means(view: &View, offset: usize, word: &Word) -> bool {
    let found = view.project.index().at(view.file, offset).map(|found| found.meaning);
    matches!(found, Some(Meaning::Word(found)) if found.spelling == word.spelling)
}

/// The new text, and where in it each old offset has gone.
fn applied(source: &Source, changes: &[Change]) -> (String, impl Fn(usize) -> usize + use<>) {
    let mut edits = Vec::from_iter(changes.iter().flat_map(|change| &change.edits));
    edits.sort_by_key(|(span, _)| (span.range().start, span.range().end));
    let mut text = String::new();
    let mut ends = vec![(0, 0)];
    let mut done = 0;
    for (span, replacement) in edits {
        text.extend([&source.text[done..span.range().start], replacement]);
        done = span.range().end;
        ends.push((done, text.len()));
    }
    let moved = move |offset: usize| {
        let (old, new) = ends[ends.partition_point(|&(old, _)| old <= offset) - 1];
        offset - old + new
    };
    (text + &source.text[done..], moved)
}

fn words_in(view: &View) -> Vec<(&Span, &'static Word)> {
    let word = |found: &'_ Occurrence| {
        if let Meaning::Word(word) = found.meaning { Some(word) } else { None }
    };
    view.project.index().occurrences[view.file]
        .iter()
        .filter_map(|found| Some((&found.span, word(found)?)))
        .collect()
}

fn words(view: &View, spelling: Lang) -> Vec<Change> {
    let (all, code) = (words_in(view), tokens(&view.source().whole()));
    let token = |span: &Span, step: isize| {
        let at = code.partition_point(|(_, other)| other.range().start < span.range().start);
        code.get(at.wrapping_add_signed(step)).map_or(span.clone(), |(_, other)| other.clone())
    };
    let is = |word: &Word, keyword: Keyword| word.spelling == keyword.word();
    let mut changes =
        Vec::from_iter(view.syntax().negations.iter().filter_map(|pair| negation(pair, spelling)));
    for (at, &(span, word)) in all.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| all[before]);
        let new = word.spelt_in(spelling).to_owned();
        let edit = match spelling {
            _ if fold(span.text()) == fold(&new) || is(word, Keyword::Not) => continue,
            _ if before.is_some_and(|(at, word)| {
                is(word, Keyword::At)
                    && at.text().is_ascii()
                    && token(at, 1).range() == span.range()
            }) =>
            {
                continue;
            }
            Lang::Ja if is(word, Keyword::At) => {
                (span.to(&token(span, 2)), token(span, 2).text().to_owned() + &new)
            }
            Lang::En if is(word, Keyword::At) => {
                let number = token(span, -1);
                (number.to(span), format!("{new} {} {}", Variable::Turn.word(), number.text()))
            }
            _ if word.is_among(Hook::entries()) => {
                let on =
                    before.filter(|(_, word)| is(word, Keyword::On)).map_or(span, |(on, _)| on);
                (on.to(span), spelling.pick(format!("{} {new}", Keyword::On.word()), new))
            }
            _ => {
                changes.push(Change {
                    edits: vec![(span.clone(), new)],
                    keeps: Some((span.range().start, word)),
                });
                continue;
            }
        };
        changes.push(Change { edits: vec![edit], keeps: None });
    }
    changes
}

/// `not X` is `X でない`. One with a comment after its word is left.
fn negation([not, inner]: &[Span; 2], spelling: Lang) -> Option<Change> {
    let is_before = not.range().start < inner.range().start;
    let (start, end, word) =
        (inner.range().start, inner.range().end, Keyword::Not.entry().spelt_in(spelling));
    let edits = match (is_before, spelling) {
        (true, Lang::Ja) => {
            [(not.range().start..start, String::new()), (end..end, format!(" {word}"))]
        }
        (false, Lang::En) => {
            [(end..not.range().end, String::new()), (start..start, format!("{word} "))]
        }
        _ => return None,
    };
    let edits = Vec::from(edits.map(|(range, text)| (not.source.span(range), text)));
    (!edits[0].0.text().contains(['#', '＃'])).then_some(Change { edits, keeps: None })
}

/// The `.` or `の` after each fighter.
fn joiners(view: &View, spelling: Lang) -> Vec<Change> {
    let text = &view.source().text;
    let join = |(span, word): (&Span, &'static Word)| {
        let rest = &text[span.range().end..];
        let after =
            rest.trim_start_matches(' ').strip_prefix(['.', '．', JOINER])?.trim_start_matches(' ');
        let joiner = span.source.span(span.range().end..text.len() - after.len());
        let edit = (joiner, spelling.pick('.', JOINER).to_string());
        let is_a_fighter = word.is_among(Who::entries().chain(Contestant::entries()));
        is_a_fighter.then(|| Change { edits: vec![edit], keeps: Some((span.range().start, word)) })
    };
    words_in(view).into_iter().filter_map(join).collect()
}

/// Each use of a param, by its alias.
fn params(view: &View, _: Lang) -> Vec<Change> {
    let index = view.project.index();
    let by_alias = |found: &Occurrence| {
        let Meaning::Name(id) = found.meaning else { return None };
        let param = Some(&index.definitions[id])
            .filter(|name| name.role == Role::Param && !found.is_declaration)?;
        let is_code = !found.span.first_line().trim_start().starts_with('#');
        let alias = param.alias.as_ref().filter(|_| is_code)?.text().to_owned();
        Some(Change { edits: vec![(found.span.clone(), alias)], keeps: None })
    };
    index.occurrences[view.file].iter().filter_map(by_alias).collect()
}

fn comments(view: &View, _: Lang) -> Vec<Change> {
    let translated = |comment: &Span| {
        let (_, japanese) = COMMENTS
            .split("\n\n")
            .filter_map(|pair| pair.split_once('\n'))
            .find(|(english, _)| *english == comment.text())?;
        Some(Change { edits: vec![(comment.clone(), japanese.trim_end().to_owned())], keeps: None })
    };
    view.syntax().comments.iter().filter_map(translated).collect()
}

#[cfg(test)]
mod tests {
    #![allow(clippy::disallowed_methods)]

    use super::*;

    #[test]
    fn every_bundled_comment_has_a_translation_and_none_is_left_over()
    -> Result<(), Box<dyn std::error::Error>> {
        let rules = Path::new(env!("CARGO_MANIFEST_DIR")).join("rules");
        let mut workspace = Workspace::new(Some(Rc::new(crate::disk::Disk::default())), Lang::Ja);
        let mut paths = workspace.rules_files_near(&rules.join("homebrew/any"));
        paths.extend(
            ["setsugekka", "mahoujin", "variant"].map(|name| rules.join(format!("{name}.rules"))),
        );
        let mut all = String::new();
        for path in paths {
            workspace.open(&path, &std::fs::read_to_string(&path)?);
            all += &workspace.in_japanese(&path)?;
        }
        let is_english =
            |word: &&str| word.len() > 1 && word.bytes().all(|c| c.is_ascii_lowercase());
        let comments = all.lines().filter_map(|line| Some(line.split_once('#')?.1));
        let mut untranslated = comments.filter(|text| {
            !text.contains("setsugekka") && text.split(' ').filter(is_english).count() > 1
        });
        assert_eq!(untranslated.next(), None);
        assert_eq!(
            COMMENTS.lines().skip(1).step_by(3).find(|japanese| !all.contains(japanese)),
            None
        );
        Ok(())
    }
}
