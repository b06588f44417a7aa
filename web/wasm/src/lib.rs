//! Joins the core to the worker. web/src/core/host.ts has the other side.

use std::cell::RefCell;

use setsugekka::page::{Host, Session};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../src/core/host")]
extern "C" {
    fn request() -> String;
    fn bytes() -> Vec<u8>;
    fn reply(answer: &str);
    fn milliseconds() -> f64;
    fn progress(done: f64);
    #[wasm_bindgen(js_name = finding)]
    fn tell(english: &str, japanese: &str);
    #[wasm_bindgen(js_name = isStopped)]
    fn is_known_stopped() -> bool;
    #[wasm_bindgen(js_name = wantsPause)]
    fn wants_pause() -> bool;
}

// Imported bare, since a function can suspend only if no JavaScript stands between it and here.
#[cfg_attr(target_family = "wasm", link(wasm_import_module = "../src/core/host"))]
unsafe extern "C" {
    safe fn pause();
}

fn is_stopped() -> bool {
    if wants_pause() {
        pause();
    }
    is_known_stopped()
}

thread_local! {
    static SESSION: RefCell<Session> =
        RefCell::new(Session::new(Host { milliseconds, is_stopped, progress, tell }));
}

/// It takes and gives nothing, so that it too can be called bare.
#[wasm_bindgen]
pub fn serve() {
    reply(&SESSION.with_borrow_mut(|session| session.answer(&request(), &bytes())));
}
