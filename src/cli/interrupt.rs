//! Ctrl-C.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::exit::Exit;

static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The first Ctrl-C in a search ends it with what it has found. Any other ends the program.
fn listen() {
    static LISTENING: Once = Once::new();
    let handle = || {
        if !IS_SEARCHING.load(Ordering::Relaxed) || WAS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            let files = temporary_files();
            files.iter().for_each(|path| drop(fs::remove_file(path)));
            std::process::exit(Exit::Interrupted as i32);
        }
    };
    // Without a handler Ctrl-C simply ends the program, which is no reason not to go on.
    LISTENING.call_once(|| drop(ctrlc::set_handler(handle)));
}

pub(super) fn while_searching<T>(search: impl FnOnce() -> T) -> T {
    IS_SEARCHING.store(true, Ordering::Relaxed);
    listen();
    let result = search();
    IS_SEARCHING.store(false, Ordering::Relaxed);
    result
}

pub(super) fn was_interrupted() -> bool {
    WAS_INTERRUPTED.load(Ordering::Relaxed)
}

/// The files to remove on Ctrl-C, which waits for as long as this is held.
pub(super) fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    listen();
    TEMPORARY_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}
