//! Files in the repository that are made from the code.
#![allow(clippy::disallowed_methods)]

use std::path::Path;

/// Like a snapshot, the file is rewritten if `INSTA_UPDATE` is `always`.
pub(crate) fn assert_current(path: &str, text: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(&file, text).unwrap();
    }
    let is_current = std::fs::read_to_string(file).unwrap().lines().eq(text.lines());
    assert!(is_current, "{path} is out of date; run the tests with INSTA_UPDATE=always");
}
