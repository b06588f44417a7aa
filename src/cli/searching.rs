//! What the searching commands share.

use std::path::{Path, PathBuf};

use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::options::expanded;
use super::values::{seconds, share};
use super::{files, interrupt};
use crate::analysis::{Effort, Narrowing, Targets};
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::entries::Guidance;
use crate::service::{self, Entries};

#[derive(Args)]
pub(super) struct Searching {
    /// Search only the builds whose stats meet this, as in "mind <= 3"
    ///
    /// 「心 <= 3」のように、能力値が条件を満たすビルドだけを調べます
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Search only the builds that hold this technique, or one of this school or tag; may be repeated
    ///
    /// この術（または、この系統やタグの術）を持つビルドだけを調べます（複数可）
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// Search only the builds that do not; may be repeated
    ///
    /// この術（または、この系統やタグの術）を持たないビルドだけを調べます（複数可）
    #[arg(long, value_name = "NAME")]
    without: Vec<String>,
    /// Search for this long, in place of the fixed amount of work that makes a run repeat
    ///
    /// 毎回同じ結果になる一定の計算量の代わりに、この秒数だけ探します
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Start from the builds of this roster, or of an earlier result in JSON; may be repeated
    ///
    /// この参加者一覧や、JSONで保存した以前の結果にあるビルドも、探索の出発点にします（複数可）
    #[arg(long, value_name = "FILE")]
    from: Vec<PathBuf>,
}

#[derive(Args)]
pub(super) struct PageOption {
    /// Also write the result as one self-contained web page
    ///
    /// 結果を、単体で開けるウェブページにも書き出します
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl PageOption {
    /// Checked before the work starts, so that a mistyped path does not waste it.
    pub(super) fn path(&self) -> Result<Option<&Path>, Error> {
        self.html.as_deref().map(files::check_page_target).transpose()?;
        Ok(self.html.as_deref())
    }
}

impl Searching {
    pub(super) fn run<T>(
        &self,
        compiled: &Compiled,
        console: &Console,
        search: impl FnOnce(Effort<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let entries = Entries { guidance: &Guidance::default(), files: &console.disk };
        let starts = &service::starts(compiled, &expanded(&self.from), entries)?;
        let narrowing = &Narrowing {
            condition: self.condition.clone(),
            with: self.with.clone(),
            without: self.without.clone(),
            using: Vec::new(),
        };
        let effort = Effort {
            narrowing,
            starts,
            seed: console.options.seed,
            time: self.time,
            supervisor: console,
        };
        interrupt::while_searching(|| search(effort))
    }
}

#[derive(Args)]
pub(super) struct FairShares {
    /// The least share that a technique may have
    ///
    /// どの術にも求める採用率の下限
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = Targets::default().min_share)]
    min_share: f64,
    /// The greatest share that a technique may have
    ///
    /// どの術にも求める採用率の上限
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = Targets::default().max_share)]
    max_share: f64,
}

impl FairShares {
    pub(super) fn targets(&self) -> Targets {
        Targets { min_share: self.min_share, max_share: self.max_share, ..Targets::default() }
    }
}
