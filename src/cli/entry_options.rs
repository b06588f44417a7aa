//! What the commands that read entries share.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::options::expanded;
use super::values::column;
use crate::compile::Compiled;
use crate::diagnostic::Error;
use crate::entries::{ColumnChoice, Guidance, Roster};
use crate::service::{self, Entries};

#[derive(Args)]
#[command(next_help_heading = "Reading entries")]
pub(super) struct EntryOptions {
    /// Read a key from the column with this header, as in 名前=キャラ名; an empty header means none
    ///
    /// 「名前=キャラ名」のように、項目を読む列を見出しで指定します。見出しを空にすると読みません
    #[arg(long, value_name = "KEY=HEADER", value_parser = column)]
    column: Vec<ColumnChoice>,
    /// Keep only the last entry under each name
    ///
    /// 同じ名前のエントリーは、最後のものだけを使います
    #[arg(long)]
    latest: bool,
}

impl EntryOptions {
    pub(super) fn guidance(&self) -> Guidance {
        Guidance { columns: self.column.clone(), keeps_latest: self.latest }
    }

    pub(super) fn roster(
        &self,
        compiled: &Compiled,
        arguments: &[PathBuf],
        console: &Console,
    ) -> Result<Roster, Error> {
        service::roster(
            compiled,
            &expanded(arguments),
            Entries { guidance: &self.guidance(), files: &console.disk },
        )
    }
}
