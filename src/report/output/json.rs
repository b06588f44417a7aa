//! Writing JSON that is safe in a terminal and in a page.

use std::io::{self, Write};

use serde::Serialize;

use super::text::written;

/// Escapes what would act on a terminal or end a `<script>`, which JSON allows raw. These occur only
/// in strings, and serde_json never splits a character between writes.
struct Inert<'a>(&'a mut dyn Write);

impl Write for Inert<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|&byte| byte < 0x7f && byte != b'<') {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        let is_active = |c: char| matches!(c, '<' | '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let mut rest = str::from_utf8(bytes).map_err(io::Error::other)?;
        while let Some((at, c)) = rest.char_indices().find(|&(_, c)| is_active(c)) {
            write!(self.0, "{}\\u{:04x}", &rest[..at], c as u32)?;
            rest = &rest[at + c.len_utf8()..];
        }
        self.0.write_all(rest.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(crate) fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(Inert(out), value)?;
    writeln!(out)
}

pub(crate) fn to_string(value: &impl Serialize) -> String {
    written(|out| write(value, out))
}

/// On one line, for a page's script.
pub(crate) fn compact(value: &impl Serialize) -> String {
    written(|out| Ok(serde_json::to_writer(Inert(out), value)?))
}
