//! The values of flags. Full-width digits will do in all of them.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use encoding_rs::Encoding;

use crate::entries::ColumnChoice;
use crate::lang::{Phrase, phrase};
use crate::mahoujin::Difficulty;
use crate::number::Number;
use crate::source::{fold, whole_number};

/// What to give in place of a value. clap shows the English.
#[derive(Debug)]
pub(super) struct Refusal(pub(super) Phrase);

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.en)
    }
}

impl std::error::Error for Refusal {}

type Parsed<T> = Result<T, Refusal>;

fn parsed<T: FromStr>(text: &str) -> Option<T> {
    fold(text).trim().parse().ok()
}

pub(super) fn whole(text: &str) -> Parsed<i64> {
    whole_number(text)
        .ok_or_else(|| Refusal(phrase!("give a whole number", "整数を指定してください")))
}

pub(super) fn within<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Parsed<T> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    move |text| {
        let (least, most) = (range.start(), range.end());
        parsed(text).filter(|value| range.contains(value)).ok_or_else(|| {
            Refusal(phrase!(
                "give a whole number from {least} to {most}",
                "{least}以上{most}以下の整数を指定してください"
            ))
        })
    }
}

pub(super) fn share(text: &str) -> Parsed<f64> {
    parsed(text).ok_or_else(|| {
        Refusal(phrase!("give a share such as 0.25", "0.25 のように、割合を小数で指定してください"))
    })
}

pub(super) fn fraction(text: &str) -> Parsed<Number> {
    Number::parse(&fold(text)).ok_or_else(|| {
        Refusal(phrase!(
            "give a number such as 2, 0.5 or 1/2",
            "2、0.5、1/2 のような数を指定してください"
        ))
    })
}

pub(super) fn difficulty(text: &str) -> Parsed<Difficulty> {
    match Difficulty::shift_in(text) {
        Some(shift) => Ok(Difficulty::Shifted(shift)),
        None => whole(text).map(Difficulty::Outright),
    }
}

pub(super) fn seconds(text: &str) -> Parsed<Duration> {
    let time = parsed(text).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| {
        Refusal(phrase!("give a number of seconds above 0", "0より大きい秒数を指定してください"))
    })
}

pub(super) fn encoding(label: &str) -> Parsed<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Refusal(phrase!(
            "give a label such as shift_jis, euc-jp or windows-1252",
            "shift_jis、euc-jp、windows-1252 のような文字コード名を指定してください"
        ))
    })
}

pub(super) fn column(text: &str) -> Parsed<ColumnChoice> {
    let (key, header) = text.split_once(['=', '＝']).ok_or_else(|| {
        Refusal(phrase!(
            "write it as KEY=HEADER, as in 名前=キャラクター名",
            "「名前=キャラクター名」のように、項目=見出し の形で指定してください"
        ))
    })?;
    Ok(ColumnChoice { key: key.trim().to_owned(), header: header.trim().to_owned() })
}
