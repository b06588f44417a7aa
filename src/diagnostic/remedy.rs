//! What the user could ask for differently. Each front end words it as its own flag or control.

use crate::lang::{Phrase, phrase};

#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Remedy {
    KeepLatest,
    ChooseColumn { key: String, heading: String },
    SkipInvalid,
    NarrowStats,
    VaryMore,
    AnotherSeed,
    SkipLog,
}

impl Remedy {
    pub(super) fn as_flag(&self) -> Phrase {
        match self {
            Remedy::KeepLatest => phrase!(
                "`--latest` keeps only the last entry under each name",
                "--latest を付けると、同じ名前のうち最後のエントリーだけを使います"
            ),
            Remedy::ChooseColumn { key, heading } => phrase!(
                "choose the column, as in `--column \"{key}={heading}\"`",
                "--column \"{key}={heading}\" のように、読む列を指定してください"
            ),
            Remedy::SkipInvalid => phrase!(
                "nothing was played; `--skip-invalid` plays without the entries that have errors",
                "試合は行っていません。--skip-invalid を付けると、エラーのあるエントリーを除いて実行します"
            ),
            Remedy::NarrowStats => {
                phrase!("narrow them with `--where`", "--where で絞り込んでください")
            }
            Remedy::VaryMore => phrase!(
                "name one with `--vary PATH=FROM..TO:STEP`, or keep fewer",
                "--vary で範囲を指定するか、--keep を減らしてください"
            ),
            Remedy::AnotherSeed => phrase!("try another `--seed`", "別の --seed を試してください"),
            Remedy::SkipLog => phrase!(
                "`tournament A B --matches` gives the result without a log",
                "「tournament A B --matches」なら、ログなしで結果だけを確認できます"
            ),
        }
    }
}
