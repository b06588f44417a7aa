//! Words each problem in the spelling of the file that has it. Messages are written with English code.

use super::load::Loaded;
use crate::diagnostic::{Code, Details, Diagnostic};
use crate::lang::{Lang, Phrase};
use crate::source::fold;
use crate::vocabulary::in_japanese;

pub(super) fn follow_spelling(problems: &mut Vec<Diagnostic>, loaded: &Loaded) {
    if problems.is_empty() {
        return;
    }
    let spellings: Vec<_> = loaded.files.iter().map(|file| file.parsed.syntax.spelling()).collect();
    problems.retain_mut(|Diagnostic(details)| {
        let Some(span) = details.span.clone() else { return true };
        let is_japanese =
            loaded.file_of(&span).is_some_and(|file| spellings[file] == Some(Lang::Ja));
        if is_japanese {
            respell(details, &fold(span.first_line()));
        }
        // An author who spells in English did not mean a Japanese word by a name.
        is_japanese || details.code != Code::HiddenWord || span.text().is_ascii()
    });
}

/// What is on the line itself may be the author's own text, and stays.
fn respell(details: &mut Details, line: &str) {
    let is_typed = |word: &str| {
        line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|typed| typed == word)
    };
    let code = |text: &str| in_japanese(text, is_typed);
    let notes = details.notes.iter_mut().map(|(_, note)| note);
    for Phrase { en, ja } in
        [&mut details.message].into_iter().chain(&mut details.help).chain(notes)
    {
        // In English prose, only what is between backticks is code.
        let pieces = en.split('`').zip([false, true].into_iter().cycle());
        *en = Vec::from_iter(
            pieces.map(|(piece, is_code)| if is_code { code(piece) } else { piece.into() }),
        )
        .join("`");
        *ja = code(ja);
    }
    details.fixes.iter_mut().for_each(|fix| fix.replacement = code(&fix.replacement));
}
