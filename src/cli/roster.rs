//! `setsugekka roster`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::{Exit, Finished};
use super::files;
use super::options::Format;
use crate::diagnostic::{Error, problem};
use crate::entries::{Layout, written_as};
use crate::lang::phrase;
use crate::report::roster::RosterReport;
use crate::service;

/// Show each entrant, where it came from, and what was passed over
///
/// 参加者とその出どころ、読み飛ばした部分を表示します
#[derive(Args)]
#[command(after_help = "Example:\n  setsugekka roster characters --latest --out entrants.csv")]
pub(super) struct Roster {
    /// Files and folders of sheets, threads, tables or workbooks, or builds themselves
    ///
    /// シート、スレッド、表、ブックのファイルやフォルダ、またはビルドそのもの
    #[arg(required = true)]
    entries: Vec<PathBuf>,
    /// Print the roster as clean sheets; --format csv prints it as a clean table
    ///
    /// 参加者一覧を、整えたシートで出力します。--format csv なら表で出力します
    #[arg(long)]
    sheets: bool,
    /// Write the clean roster to a new file: a table if its name ends in .csv, or else sheets
    ///
    /// 整えた参加者一覧を新しいファイルに書き出します。名前が .csv で終われば表、それ以外はシートです
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the clean roster even if entries with errors must be left out of it
    ///
    /// エラーのあるエントリーを除いて書き出します
    #[arg(long)]
    skip_invalid: bool,
    /// Exit with 1 for warnings too
    ///
    /// 警告だけのときも終了コードを1にします
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    reading: EntryOptions,
}

impl Roster {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let layout = self.layout(console.options.format)?;
        let mut roster = self.reading.roster(&compiled, &self.entries, console)?;
        service::refuse_missing_files(&roster)?;
        roster.warn_of_namesakes();
        let errors = roster.errors();
        let is_flawed = !errors.is_empty() && !self.skip_invalid;
        let is_denied = self.deny_warnings && !roster.warnings.is_empty();
        if !console.wants_json() {
            console.diagnose(&[&roster.warnings[..], &errors].concat());
        }
        let report = service::roster_report(&compiled, roster)?;
        match layout {
            Some(_) if is_flawed => return Err(incomplete()),
            Some(layout) => self.write(&report, layout, console)?,
            None => {}
        }
        if layout.is_none() || self.out.is_some() && console.options.format != Format::Csv {
            console.present(&report, None)?;
        }
        Ok(Exit::found_if(is_flawed || is_denied))
    }

    /// How the clean roster is to be written, if it is wanted.
    fn layout(&self, format: Format) -> Result<Option<Layout>, Error> {
        let extension = self.out.as_deref().and_then(Path::extension).unwrap_or_default();
        let is = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
        if is("xlsx") || is("ods") {
            return Err(problem!(
                Usage,
                "a roster is written as .csv or as text, not as a workbook",
                "書き出せるのは .csv かテキストです。ブックには書き出せません"
            )
            .into());
        }
        match format {
            Format::Csv | Format::Json | Format::Markdown if self.sheets && self.out.is_none() => {
                Err(problem!(
                    Usage,
                    "`--sheets` prints plain text, and takes no `--format`",
                    "--sheets はテキストを出力するので、--format とは併用できません"
                )
                .into())
            }
            _ if self.sheets => Ok(Some(Layout::Sheets)),
            _ if format == Format::Csv || is("csv") => Ok(Some(Layout::Csv)),
            _ => Ok(self.out.as_ref().map(|_| Layout::Sheets)),
        }
    }

    fn write(&self, report: &RosterReport, layout: Layout, console: &Console) -> Result<(), Error> {
        let characters: Vec<_> = report.roster.characters().collect();
        let mark = if layout == Layout::Csv { console.options.csv_mark() } else { "" };
        let text = mark.to_owned() + &written_as(layout, &characters, &report.rules, console.lang)?;
        let Some(path) = &self.out else {
            return console.print(&|out| out.write_all(text.as_bytes()));
        };
        files::create_new(path, &text)?;
        console.say_written(path);
        Ok(())
    }
}

fn incomplete() -> Error {
    let error = problem!(
        Usage,
        "nothing was written, since some entries have errors",
        "エラーのあるエントリーがあるため、何も書き出していません"
    );
    error
        .help(phrase!(
            "`--skip-invalid` writes the others",
            "--skip-invalid を付けると、それ以外を書き出します"
        ))
        .into()
}
