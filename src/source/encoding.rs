//! Telling a file's encoding from its bytes, and writing text back the same way.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    EUC_JP, Encoding, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

/// How a file was saved, so that rewriting it changes its text and nothing else.
#[derive(Clone, Copy)]
pub(crate) struct SavedAs {
    encoding: &'static Encoding,
    bom: bool,
    pub(super) crlf: bool,
}

impl Default for SavedAs {
    fn default() -> SavedAs {
        SavedAs { encoding: UTF_8, bom: false, crlf: false }
    }
}

impl SavedAs {
    /// `None` if the encoding cannot hold the text.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let bom = if self.bom { "\u{feff}" } else { "" };
        let text = format!("{bom}{}", text.replace('\n', if self.crlf { "\r\n" } else { "\n" }));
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

pub(super) fn decode(bytes: &[u8]) -> Option<(String, SavedAs)> {
    let (encoding, bom_length) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None => (unmarked_encoding(bytes)?, 0),
    };
    let text = strictly(encoding, &bytes[bom_length..]).filter(|text| !text.contains('\0'))?;
    Some((text, SavedAs { encoding, bom: bom_length > 0, crlf: false }))
}

fn strictly(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into)
}

fn unmarked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if bytes.contains(&0) {
        return utf16_byte_order(bytes);
    }
    if bytes.is_ascii() && bytes.windows(3).any(|escape| escape == b"\x1b$B") {
        return Some(ISO_2022_JP);
    }
    if std::str::from_utf8(bytes).is_ok() {
        return Some(UTF_8);
    }
    let guess = |hint: Option<&[u8]>| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(hint, Utf8Detection::Deny)
    };
    // A lone accented letter also reads as half a kanji, but Japanese text has runs of high bytes.
    let has_runs = bytes.windows(2).any(|pair| pair.iter().all(|byte| !byte.is_ascii()));
    if !has_runs && guess(None) == WINDOWS_1252 {
        return Some(WINDOWS_1252);
    }
    match (strictly(SHIFT_JIS, bytes), strictly(EUC_JP, bytes)) {
        // Short EUC-JP is often valid Shift_JIS too, as a string of half-width kana.
        (Some(text), Some(_)) if text.contains(|c| ('｡'..='ﾟ').contains(&c)) => Some(EUC_JP),
        (Some(_), Some(_)) if guess(Some(b"jp")) == EUC_JP => Some(EUC_JP),
        (Some(_), _) => Some(SHIFT_JIS),
        (None, Some(_)) => Some(EUC_JP),
        (None, None) => utf16_byte_order(bytes),
    }
}

/// Read in the wrong order, plain and Japanese text falls into other scripts.
fn utf16_byte_order(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_likely = |unit: u16| matches!(unit, 0x09..=0x7e | 0x3000..=0x30ff | 0xff00..=0xff5e);
    let likely = |read: fn([u8; 2]) -> u16| {
        bytes.chunks_exact(2).filter(|pair| is_likely(read([pair[0], pair[1]]))).count()
    };
    let (little, big) = (likely(u16::from_le_bytes), likely(u16::from_be_bytes));
    (little.max(big) * 8 > bytes.len()).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}
