//! The language server: the `ide` module over standard input and output.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod files;
mod protocol;
mod requests;
mod server;
mod transport;

use std::io::{self, BufReader};
use std::sync::mpsc;

use self::server::Server;
use crate::compile::Recipe;
use crate::disk::Disk;
use crate::lang::Lang;

/// Serves until `exit` or the end of input, and says whether `shutdown` came first. `base` and
/// `lang` hold unless the client says otherwise.
pub(crate) fn serve(base: Recipe, disk: Disk, lang: Lang) -> io::Result<bool> {
    let (sender, messages) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let mut stdin = BufReader::new(io::stdin());
        while let Some(message) = transport::read(&mut stdin) {
            if sender.send(message).is_err() {
                break;
            }
        }
    });
    let mut server = Server::new(base, disk, lang);
    let mut stdout = io::stdout();
    while !server.has_exited {
        // Keystrokes that arrive together are checked once.
        let message = match messages.try_recv() {
            Ok(message) => message,
            Err(_) => {
                server.publish(&mut stdout)?;
                let Ok(message) = messages.recv() else { break };
                message
            }
        };
        match message {
            Ok(message) => server.handle(message, &mut stdout)?,
            Err(refusal) => refusal.write(&mut stdout)?,
        }
    }
    Ok(server.is_shut_down)
}
