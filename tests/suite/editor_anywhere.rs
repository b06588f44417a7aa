//! The bundled rules, cut at random places: nothing panics, and nothing illegal is offered.

use std::cell::{Cell, RefCell};

use proptest::prelude::any;
use proptest::sample::Index;
use serde_json::{Value, json};
use setsugekka::Rules;

use crate::support::editor::{Editor, edited};
use crate::support::{files_in, items, runner, text};

fn bundled() -> Vec<String> {
    let mut paths =
        [files_in("rules"), files_in("rules/homebrew"), files_in("tests/cases/language")].concat();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// Ways to finish what a word begins. The checker must accept the word with one of them.
const ENDINGS: [&str; 24] = [
    "",
    " 1",
    " = 1",
    " > 0",
    ".life",
    ".心",
    ".心 += 1",
    "(1)",
    "(1, 1)",
    "(1, 1, 1)",
    " true",
    " true { 1 } else { 1 }",
    " { }",
    " x = 1",
    " true { }",
    " 斬撃",
    " 煙幕",
    " is 斬撃",
    ".previous is 斬撃",
    " to self",
    "(斬撃)",
    " turn 1: true",
    " dying { }",
    " = \"0/0/9\"",
];

/// What closes the quotes and brackets that are open at the end of the text.
fn closers(text: &str) -> String {
    let mut open = Vec::new();
    for c in text.lines().flat_map(|line| line.split('#').next().unwrap().chars()) {
        match (c, open.last()) {
            (_, Some(&closer)) if c == closer => drop(open.pop()),
            (_, Some('"')) => {}
            _ => open.extend(
                "{}()[]\"\""
                    .chars()
                    .skip_while(|&opener| opener != c)
                    .nth(1)
                    .filter(|_| "{([\"".contains(c)),
            ),
        }
    }
    open.iter().rev().collect()
}

/// A snippet with its placeholders left as they are.
fn filled(snippet: &str) -> String {
    let mut pieces = snippet.split("${");
    let start = pieces.next().unwrap().to_owned();
    pieces.fold(start, |text, piece| text + &piece[2..].replacen('}', "", 1))
}

/// Whether some ending parses and leaves no error on the word, or `None` if no ending parses.
fn is_accepted(before: &str, word: &str, later: &str) -> Option<bool> {
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let tails = [
        "",
        " > 0",
        " { }",
        " > 0 { }",
        " > 0 { 1 } else { 1 }",
        " { 1 } else { 1 }",
        " } else { 1 ",
    ];
    let mut parsed = None;
    for (ending, tail) in tails.iter().flat_map(|tail| ENDINGS.map(|ending| (ending, tail))) {
        let start = format!("{before}{word}{ending}{tail}");
        let Err(error) = Rules::parse("cut", &format!("{start}{}\n{later}", closers(&start)))
        else {
            return Some(true);
        };
        let errors = || {
            error
                .diagnostics()
                .iter()
                .filter(|found| found.is_error() && found.file() == Some("cut"))
        };
        if errors().any(|found| ["syntax", "unclosed"].contains(&found.code())) {
            continue;
        }
        // An error may start at the `a.` or the `using ` just before the word.
        let is_on_the_word = |found: &&setsugekka::Diagnostic| {
            let lead: String =
                before.chars().rev().take(column - found.column().unwrap().min(column)).collect();
            let touches =
                lead.is_empty() || lead.starts_with('.') && !lead.contains(' ') || lead == " gnisu";
            found.line() == Some(line) && found.column() <= Some(column) && touches
        };
        if !errors()
            .filter(|found| found.code() != "missing-field")
            .any(|found| is_on_the_word(&found))
        {
            return Some(true);
        }
        parsed = Some(false);
    }
    parsed
}

#[test]
fn at_any_cut_every_request_is_answered_and_every_offer_is_legal() {
    let files = bundled();
    let editor = RefCell::new(Editor::english());
    let judged = Cell::new(0);
    let result = runner(250, 5).run(&any::<[Index; 2]>(), |[file, place]| {
        let whole = file.get(&files);
        let code: Vec<usize> = whole
            .char_indices()
            .map(|(at, _)| at)
            .filter(|&at| !whole[..at].rsplit('\n').next().unwrap().contains('#'))
            .collect();
        let cut = *place.get(&code);
        // The declarations after the cut stay, since names are used before they are declared.
        let starts_a_declaration = |at: &usize| whole[at + 1..].starts_with(char::is_alphabetic);
        let later = whole[cut..]
            .match_indices('\n')
            .map(|(at, _)| cut + at)
            .find(starts_a_declaration)
            .map_or("", |at| &whole[at..]);
        let mut editor = editor.borrow_mut();
        editor.type_in("cut.rules", &format!("{}‸{later}", &whole[..cut]));
        for method in [
            "hover",
            "definition",
            "references",
            "documentSymbol",
            "formatting",
            "semanticTokens/full",
            "codeAction",
            "codeLens",
        ] {
            editor.ask(method);
        }
        editor.ask_with("rename", json!({ "newName": "別名" }));
        for item in items(&editor.ask("completion")["items"]) {
            let marked = edited(
                &editor.text,
                &[json!({ "range": item["textEdit"]["range"], "newText": "‸" })],
            );
            let before = marked.split('‸').next().unwrap();
            let word = filled(text(&item["textEdit"]["newText"]));
            let verdict = is_accepted(before, &word, later);
            proptest::prop_assert_ne!(
                verdict,
                Some(false),
                "`{}` after: {}",
                word,
                before.lines().last().unwrap_or("")
            );
            judged.set(judged.get() + usize::from(verdict.is_some()));
        }
        Ok(())
    });
    result.unwrap();
    assert!(judged.get() > 1_000, "{judged:?}");
}

#[test]
fn the_judge_of_offers_can_refuse() {
    for (before, word) in [
        ("cost = ", "dealt"),
        ("cost = ", "true"),
        ("after { ", "consume"),
        ("after { target.", "max_life2"),
        ("", "turns"),
    ] {
        assert_eq!(
            is_accepted(&format!("use \"setsugekka\"\namend 斬撃 {{ {before}"), word, ""),
            Some(false),
            "{word}"
        );
    }
}

#[test]
fn the_snippets_are_sound_as_they_stand() {
    let mut editor = Editor::english();
    let found = editor.variant("‸").ask("completion");
    let snippets: Vec<&Value> =
        items(&found["items"]).iter().filter(|item| item["insertTextFormat"] == 2).collect();
    let all: String =
        snippets.iter().map(|item| filled(text(&item["textEdit"]["newText"])) + "\n").collect();
    assert_eq!(snippets.len(), 4);
    assert!(
        Rules::parse("s", &format!("use \"setsugekka\"\n{all}"))
            .unwrap()
            .test(100, 0)
            .unwrap()
            .passed()
    );
}
