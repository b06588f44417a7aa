//! `--watch`: run again whenever a file changes.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::console::Console;
use super::exit::Finished;
use crate::disk::Disk;
use crate::host::Files;
use crate::lang::say;

/// Looking at a few files by name survives editors that save by renaming, and shared folders,
/// where change notifications get lost.
const INTERVAL: Duration = Duration::from_millis(200);

fn stamps(paths: &[PathBuf]) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let inside = paths.iter().filter_map(|path| Disk::default().list(path)?.ok()).flatten();
    let stamp = |path: PathBuf| {
        let file = path.metadata().ok();
        (path, file.and_then(|file| Some((file.modified().ok()?, file.len()))))
    };
    inside.chain(paths.iter().cloned()).map(stamp).collect()
}

/// `paths` is asked again after each change, since an edit may add a `use`.
pub(super) fn run_or_watch(
    watches: bool,
    console: &Console,
    paths: impl Fn() -> Vec<PathBuf>,
    run: impl Fn() -> Finished,
) -> Finished {
    if !watches {
        return run();
    }
    loop {
        let paths = paths();
        let before = stamps(&paths);
        console.conclude(run());
        console.remark(&say!(
            console.lang,
            "\nWatching for changes; Ctrl-C stops.\n\n",
            "\n変更を監視しています。Ctrl-C で終了します。\n\n"
        ));
        while stamps(&paths) == before {
            std::thread::sleep(INTERVAL);
        }
        // Let the editor finish writing.
        std::thread::sleep(INTERVAL / 4);
    }
}
