//! How each site counts a post, and what it would make of the text in one.

use encoding_rs::SHIFT_JIS;

const FENCE: &str = "```";

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Site {
    Discord,
    X,
    #[cfg_attr(feature = "cli", value(name = "5ch"))]
    #[serde(rename = "5ch")]
    Board,
}

impl Site {
    /// For the text inside [`Site::wrapped`], by [`Site::weight`].
    pub(super) fn room(self) -> usize {
        match self {
            Site::Discord => 2000 - 2 * (FENCE.len() + 1),
            Site::X => 280,
            // Boards differ, and this is what the stricter ones take.
            Site::Board => 2048,
        }
    }

    pub(super) fn most_lines(self) -> usize {
        if self == Site::Board { 32 } else { usize::MAX }
    }

    pub(super) fn weight(self, c: char) -> usize {
        match (self, c) {
            (Site::Discord, _) => c.len_utf16(),
            (
                Site::X,
                '\0'..='\u{10ff}'
                | '\u{2000}'..='\u{200d}'
                | '\u{2010}'..='\u{201f}'
                | '\u{2032}'..='\u{2037}',
            ) => 1,
            (Site::X, _) => 2,
            // A board stores these as HTML.
            (Site::Board, '\n' | '"' | '<' | '>' | '&') => 6,
            (Site::Board, _) => SHIFT_JIS.encode(c.encode_utf8(&mut [0; 4])).0.len(),
        }
    }

    /// So that no name mentions anyone, tags anything or becomes a link.
    pub(super) fn defused(self, line: &str) -> String {
        let mut defused = String::new();
        let mut chars = line.chars().peekable();
        while let Some(c) = chars.next() {
            let next = chars.peek().copied().unwrap_or('\n');
            // Only Discord's code blocks keep columns, so elsewhere their padding is wasted.
            if c == ' ' && next == ' ' && self != Site::Discord {
                continue;
            }
            defused.push(c);
            let is_live = "@＠#＃`".contains(c) || c == '.' && next.is_ascii_alphabetic();
            match self {
                Site::Board if ">＞".contains(c) && (">＞".contains(next) || next.is_numeric()) => {
                    defused.push(' ')
                }
                Site::Discord | Site::X if is_live => defused.push('\u{200b}'),
                _ => {}
            }
        }
        defused
    }

    pub(super) fn wrapped(self, post: &str) -> String {
        if self == Site::Discord { format!("{FENCE}\n{post}\n{FENCE}") } else { post.to_owned() }
    }
}
