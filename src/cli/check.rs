//! `setsugekka check`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::{Exit, Finished};
use super::options::expanded;
use super::watch::run_or_watch;
use crate::diagnostic::Severity;
use crate::service::{self, CheckRequest};

/// Report every error and warning in rules files, sheets and scenes
///
/// ルールファイル、キャラクターシート、シーンのエラーと警告をすべて表示します
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka check variant.rules characters")]
pub(super) struct Check {
    /// Rules files, sheets, scenes or folders [default: the rules in force]
    ///
    /// ルールファイル、シート、シーン、またはフォルダ [省略時: 使用中のルール]
    files: Vec<PathBuf>,
    /// Check again whenever a file changes
    ///
    /// ファイルが変わるたびに調べ直します
    #[arg(long)]
    watch: bool,
    /// Exit with 1 for warnings too
    ///
    /// 警告だけのときも終了コードを1にします
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    reading: EntryOptions,
}

impl Check {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let paths = &expanded(&self.files);
        let request = CheckRequest {
            paths,
            base: console.options.recipe(),
            guidance: self.reading.guidance(),
            seed: console.options.seed,
        };
        run_or_watch(
            self.watch,
            console,
            || request.paths_read(&console.disk),
            || {
                let report = service::check(&request, &console.disk);
                if !console.wants_json() {
                    console.diagnose(&report.diagnostics);
                }
                console.present(&report, None)?;
                let denied = if self.deny_warnings { report.count(Severity::Warning) } else { 0 };
                let counted = report.count(Severity::Error) + denied;
                Ok(if report.was_misused { Exit::BadInput } else { Exit::found_if(counted > 0) })
            },
        )
    }
}
