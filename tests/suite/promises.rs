//! What was released stays as it was. Files in tests/promises may be added, and never edited.

use serde_json::Value;

use crate::support::{Folder, expect_on_stderr, files_in, items, project, text};

/// Whether `now` has all that was promised. Objects may gain keys; lists keep their length.
fn keeps(promised: &Value, now: &Value) -> bool {
    match (promised, now) {
        (Value::Object(promised), Value::Object(now)) => {
            // What was only sampled may since have been proved, or refuted. The exit code still holds.
            let was_sampled =
                promised.get("proved") == Some(&false.into()) && promised["passed"] == true;
            let is_settled = |key: &str| match key {
                "proved" => true,
                "passed" | "counterexample" | "diagnostic" | "values" => now["passed"] == false,
                _ => false,
            };
            promised.iter().all(|(key, value)| {
                now.get(key).is_some_and(|now| keeps(value, now) || was_sampled && is_settled(key))
            })
        }
        (Value::Array(promised), Value::Array(now)) => {
            promised.len() == now.len()
                && promised.iter().zip(now).all(|(promised, now)| keeps(promised, now))
        }
        (Value::Number(promised), Value::Number(now)) => {
            (promised.as_f64().unwrap() - now.as_f64().unwrap()).abs() < 1e-4
        }
        // Stands for a key whose value is wording, or one of several right answers.
        (Value::String(any), _) if any == "*" => true,
        _ => promised == now,
    }
}

fn promises() -> Vec<Value> {
    let lists = files_in("tests/promises/commands")
        .into_iter()
        .map(|path| std::fs::read_to_string(path).unwrap());
    lists
        .flat_map(|list| {
            list.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<_>>()
        })
        .collect()
}

#[test]
fn released_commands_keep_their_json_and_exit_codes() {
    expect_on_stderr(&["same-name", "too-many-slots"]);
    let folder = Folder::new().and_copy("tests/promises/files", ".");
    for promise in promises() {
        let command = text(&promise["command"]);
        let run = folder
            .run(&format!("{command} --format json"))
            .exits(promise["exit"].as_i64().unwrap() as i32);
        if promise["json"].is_null() {
            continue;
        }
        // New types of event may appear between the promised ones.
        let mut now = run.json();
        if let Some(events) = promise["json"].get("events").filter(|events| events.is_array()) {
            now["events"].as_array_mut().unwrap().retain(|event| {
                items(events).iter().any(|promised| promised["type"] == event["type"])
            });
        }
        assert!(keeps(&promise["json"], &now), "{command}\n{now}");
    }
}

#[test]
fn every_promised_key_is_documented() {
    fn keys<'a>(value: &'a Value, found: &mut Vec<&'a str>) {
        // The keys under these are the rules' own names.
        let fields = value.as_object().into_iter().flatten().inspect(|(key, _)| found.push(key));
        let inner: Vec<&Value> = fields
            .filter(|(key, _)| !["statuses", "values", "params"].contains(&key.as_str()))
            .map(|(_, value)| value)
            .collect();
        inner
            .into_iter()
            .chain(value.as_array().into_iter().flatten())
            .for_each(|value| keys(value, found));
    }
    let page = std::fs::read_to_string(project("docs/json.md")).unwrap();
    let promises = promises();
    let mut found = Vec::new();
    // The rulebook's keys are the language's own fields.
    let results =
        promises.iter().filter(|promise| !text(&promise["command"]).starts_with("rulebook"));
    results.for_each(|promise| keys(&promise["json"], &mut found));
    assert!(found.len() > 100);
    found
        .retain(|key| !page.contains(&format!("`{key}`")) && !page.contains(&format!("`{key}[]`")));
    assert_eq!(found, [""; 0]);
}
