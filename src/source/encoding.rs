//! Bytes to text, and text back to bytes as they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How a file was saved, so that rewriting it changes its text and nothing else.
#[derive(Clone, Copy)]
pub(crate) struct SavedAs {
    pub(crate) encoding: &'static Encoding,
    bom: bool,
    pub(crate) line_end: &'static str,
}

impl SavedAs {
    pub(super) fn of(text: &str, encoding: &'static Encoding, bom: bool) -> SavedAs {
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end));
        SavedAs { encoding, bom, line_end: line_end.unwrap_or("\n") }
    }

    /// `None` if the encoding cannot hold the text.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let bom = if self.bom { "\u{feff}" } else { "" };
        let text = format!("{bom}{}", text.replace('\n', self.line_end));
        // encoding_rs reads UTF-16 but does not write it.
        if self.encoding == UTF_16LE {
            return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        if self.encoding == UTF_16BE {
            return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        let (bytes, _, lossy) = self.encoding.encode(&text);
        (!lossy).then(|| bytes.into_owned())
    }
}

/// The encoding to try if there is no byte order mark. `named` replaces any guess but UTF-8, so
/// that naming one file's encoding does not garble the others.
pub(super) fn guess(bytes: &[u8], named: Option<&'static Encoding>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    let detected = detector.guess(Some(b"jp"), Utf8Detection::Allow);
    let guess = unmarked_utf16(bytes).unwrap_or(detected);
    named.filter(|_| guess != UTF_8).unwrap_or(guess)
}

/// In UTF-16, ASCII has a 0x00 byte and a full-width form 0xFF, and read in the wrong order both
/// fall into other scripts.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    if !bytes.contains(&0x00) && !bytes.contains(&0xff) {
        return None;
    }
    let is_likely = |unit: u16| matches!(unit, 0x09..=0x7e | 0x3000..=0x30ff | 0xff00..=0xff5e);
    let likely = |read: fn([u8; 2]) -> u16| {
        bytes.chunks_exact(2).filter(|pair| is_likely(read([pair[0], pair[1]]))).count()
    };
    let little = likely(u16::from_le_bytes);
    let big = likely(u16::from_be_bytes);
    (little.max(big) * 8 > bytes.len()).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}
