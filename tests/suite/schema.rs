//! Every command's JSON fits docs/schema.json.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Folder, IZAYOI, KASUMI, project};

fn misfit(definition: &str, json: &Value) -> Option<String> {
    let schema = std::fs::read_to_string(project("docs/schema.json")).unwrap();
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("file:///schema.json", serde_json::from_str(&schema).unwrap()).unwrap();
    let index = compiler.compile(&format!("file:///schema.json#/$defs/{definition}"), &mut schemas);
    schemas.validate(json, index.unwrap()).err().map(|error| format!("{error:#}"))
}

#[test]
fn every_commands_json_fits_the_schema() {
    let folder = Folder::new().and_copy("tests/promises/files", ".");
    let small = "--where \"心 == 0\"";
    let attack = "mahoujin attack --unit 200 --power 2000 --npc 1000 --share 4";
    let lines = [
        format!("fight {IZAYOI} {KASUMI} --why"),
        format!("fight {IZAYOI} {KASUMI} --rules homebrew.rules"),
        "check mistyped-field.rules".into(),
        "test failing.rules --cases 100".into(),
        "roster dojo.csv sheets".into(),
        "tournament dojo.csv --matches".into(),
        "tournament dojo.csv --groups 2 --advance 2 --apart --third-place".into(),
        format!("counter {IZAYOI} {small}"),
        format!("review {IZAYOI} --against dojo.csv"),
        format!("balance {small}"),
        format!("sweep 斬撃.cost=3..4:1 {small}"),
        "diff setsugekka patch.rules --roster dojo.csv".into(),
        format!("diff setsugekka patch.rules {small}"),
        format!("tune {small} --time 1"),
        format!("appraise 斬撃 {small}"),
        "rulebook".into(),
        "rulebook --rules mahoujin".into(),
        "init new".into(),
        "fmt --diff whole.rules".into(),
        attack.into(),
        format!("{attack} --elements 7 --odds"),
        "mahoujin scene live-scene.txt".into(),
    ];
    let mut commands = BTreeSet::new();
    for line in &lines {
        let run = folder.run(&format!("{line} --format json"));
        assert!(run.code < 2, "{line}\n{}", run.err);
        assert!(!run.err.contains("error"), "{line}\n{}", run.err);
        let words = Vec::from_iter(line.split(' '));
        let definition = match words[..] {
            ["mahoujin", "scene", ..] => "scene",
            ["mahoujin", ..] => "exchange",
            _ => words[0],
        };
        assert_eq!(misfit(definition, &run.json()), None, "{line}");
        commands.insert(words[0]);
    }
    let help = folder.run("--help").out;
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next());
    let without_json = Vec::from_iter(names.filter(|name| !commands.contains(name)));
    assert_eq!(without_json, ["lsp", "completions", "help"]);
}

#[test]
fn the_schema_refuses_a_wrong_type() {
    let mut fight = Folder::new().json(&format!("fight {IZAYOI} {KASUMI}"));
    fight["turn"] = "four".into();
    assert!(misfit("fight", &fight).is_some());
}
