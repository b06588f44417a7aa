//! A command to copy into a POSIX shell.

use crate::compile::{Origin, Recipe};
use crate::lang::join;
use crate::source::printable;

/// The command that fights two builds under these rules.
pub(crate) fn fight_command(recipe: &Recipe, builds: &[String; 2]) -> String {
    let mut words = vec!["setsugekka fight".to_owned()];
    words.extend(builds.iter().map(|build| quoted(build.as_bytes())));
    for origin in &recipe.origins {
        let name = match origin {
            Origin::Path(path) => path.as_os_str().as_encoded_bytes(),
            Origin::BuiltIn(name) | Origin::Text { name, .. } => name.as_bytes(),
        };
        // With a dash first, a path would be taken for a flag.
        let folder: &[u8] = if name.starts_with(b"-") { b"./" } else { b"" };
        words.push(format!("--rules {}", quoted(&[folder, name].concat())));
    }
    words.extend(
        recipe
            .settings
            .iter()
            .map(|setting| format!("--set {}", quoted(setting.text().as_bytes()))),
    );
    words.join(" ")
}

fn quoted(word: &[u8]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "/:,._=-+".contains(c);
    match str::from_utf8(word) {
        Ok(word) if word.chars().all(is_plain) => word.to_owned(),
        Ok(word) if printable(word) == word => format!("'{}'", word.replace('\'', r"'\''")),
        // What cannot be shown cannot be copied, so the shell is left to make it.
        _ => {
            let escaped = |&byte: &u8| match byte.is_ascii() && is_plain(byte.into()) {
                true => char::from(byte).to_string(),
                false => format!("\\{byte:03o}"),
            };
            format!("\"$(printf '{}')\"", join(word.iter().map(escaped), ""))
        }
    }
}
