//! `setsugekka tournament`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::entry_options::EntryOptions;
use super::exit::Finished;
use super::files;
use super::options::Format as Output;
use super::searching::PageOption;
use super::values::within;
use crate::analysis::{ContestPart, Format, Seeding, Stages, TieBreak};
use crate::diagnostic::{Error, problem};
use crate::report::Report;
use crate::report::output::{Markup, Site};
use crate::report::tournament::TournamentReport;
use crate::service::{self, TournamentRequest};

/// Play a round robin (1 point a win, ½ a draw), a knockout, or groups and then a knockout
///
/// 総当たり戦（勝ち1点、引き分け0.5点）、トーナメント、または予選リーグつきのトーナメントを行います
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka tournament characters --logs logs --html results.html"
)]
pub(super) struct Tournament {
    /// Files and folders of sheets, threads, tables or workbooks, or builds themselves
    ///
    /// シート、スレッド、表、ブックのファイルやフォルダ、またはビルドそのもの
    #[arg(required = true)]
    roster: Vec<PathBuf>,
    /// Also list every match
    ///
    /// 全試合の結果も表示します
    #[arg(long)]
    matches: bool,
    /// Write each match's log to a file in this folder
    ///
    /// 各試合のログを、このフォルダに書き出します
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Leave out the entries with errors, and list them
    ///
    /// エラーのあるエントリーを除いて行い、除いたものを表示します
    #[arg(long)]
    skip_invalid: bool,
    /// The event's name, in place of the usual heading
    ///
    /// 見出しにする大会名
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Cut the text or Markdown into posts of at most this many characters, between matches
    ///
    /// 掲示板に投稿できるよう、試合の切れ目でこの文字数以内に分けます
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX))]
    split: Option<u32>,
    /// Cut the text into posts as this site counts and shows them, in which no name mentions anyone
    ///
    /// このサイトの文字数の数え方に合わせて分割します。名前がメンションになることもありません
    #[arg(long = "for", value_name = "SITE")]
    site: Option<Site>,
    #[command(flatten)]
    page: PageOption,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    reading: EntryOptions,
}

#[derive(Args)]
#[command(next_help_heading = "The event's format")]
struct FormatOptions {
    /// Play a bracket; the top seeds get the byes, and a drawn match goes to the higher seed
    ///
    /// トーナメントにします。不戦勝と、引き分けたときの勝ち上がりは上位シードのものです
    #[arg(long)]
    knockout: bool,
    /// How the bracket or the groups are seeded; implies --knockout [default: draw]
    ///
    /// シードの決め方。draw は抽選、order は参加者一覧の順、round-robin は総当たり戦の順位です。指定するとトーナメントになります [省略時: draw]
    #[arg(long, value_enum, value_name = "HOW")]
    seeding: Option<Seeding>,
    /// Play a round robin in each of N groups before the bracket
    ///
    /// トーナメントの前に、N組に分かれて予選リーグを行います
    #[arg(long, value_name = "N", value_parser = within(1..=u32::MAX))]
    groups: Option<u32>,
    /// How many of each group go into the bracket
    ///
    /// 各組からトーナメントに進む人数
    #[arg(long, value_name = "K", requires = "groups", default_value_t = 2, value_parser = within(1..=u32::MAX))]
    advance: u32,
    /// Keep those from one group from meeting again for as long as can be
    ///
    /// 同じ組から勝ち上がった人どうしが、なるべく後まで当たらないようにします
    #[arg(long, requires = "groups")]
    apart: bool,
    /// Play a match between the losers of the semi-finals; implies --knockout
    ///
    /// 3位決定戦を行います。指定するとトーナメントになります
    #[arg(long)]
    third_place: bool,
    /// Part those who are level on points by these, in order, with commas between
    ///
    /// 同点の順位の決め方を、カンマで区切って順に並べます。head-to-head は直接対決、sonneborn-berger は勝った相手の勝ち点の合計（引き分けは半分）、life は残り生命力の合計です
    #[arg(long, value_enum, value_name = "HOW", value_delimiter = ',', ignore_case = true)]
    tie_break: Vec<TieBreak>,
}

impl FormatOptions {
    fn format(&self, seed: u64) -> Format {
        let stages = match self.groups {
            Some(count) => Stages::Groups { count: count as usize, advance: self.advance as usize },
            None if self.knockout || self.third_place || self.seeding.is_some() => Stages::Knockout,
            None => Stages::RoundRobin,
        };
        Format {
            stages,
            seeding: self.seeding.unwrap_or_default(),
            tie_breaks: self.tie_break.clone(),
            seed,
            has_third_place: self.third_place,
            keeps_apart: self.apart,
        }
    }
}

impl Tournament {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let size = (self.site, self.split.map(|most| most as usize));
        let posts = (size != (None, None)).then(|| markup(console)).transpose()?;
        let mut roster = self.reading.roster(&compiled, &self.roster, console)?;
        roster.warn_of_namesakes();
        console.diagnose(&roster.warnings);
        service::admit(&roster, self.skip_invalid)?;
        console.diagnose(&roster.errors());
        self.logs.as_deref().map(files::create_folder).transpose()?;

        let format = self.format.format(console.options.seed);
        let request =
            TournamentRequest { format, title: self.title.clone(), lists_matches: self.matches };
        let mut report = service::tournament(&compiled, roster, request, console)?;
        if let Some(folder) = &self.logs {
            write_logs(&report, folder, console)?;
        }
        report.replays = html.and_then(|_| service::pack_replays(&report, console.lang, console));
        let Some(markup) = posts else { return console.present(&report, html) };
        // None of the sites shows a Markdown table.
        let markup = if self.site.is_some() { Markup::Text } else { markup };
        console.print(&|out| {
            let mut number = 0;
            report.document(console.lang).each_post(markup, size, &mut |post| {
                number += 1;
                writeln!(out, "{}--- {number} ---\n{post}", if number > 1 { "\n" } else { "" })
            })
        })?;
        console.write_page(&report, html)
    }
}

fn markup(console: &Console) -> Result<Markup, Error> {
    match console.options.format {
        Output::Text => Ok(Markup::Text),
        Output::Markdown => Ok(Markup::Markdown),
        Output::Json | Output::Csv => Err(problem!(
            Usage,
            "`--split` and `--for` cut text and Markdown only",
            "--split や --for で分割できるのは、テキストとMarkdownだけです"
        )
        .into()),
    }
}

/// The round and the entrants' numbers make each file's name unique; of their names, only letters and digits.
fn write_logs(report: &TournamentReport, folder: &Path, console: &Console) -> Result<(), Error> {
    let digits = report.results.entrants.len().to_string().len();
    let tame = |c: char| if c.is_alphanumeric() { c } else { '_' };
    let written = service::each_log(report, console, |stage, played, fight| {
        let round = match stage {
            ContestPart::League(_) => String::new(),
            ContestPart::ThirdPlace => "third_".to_owned(),
            ContestPart::Round(index) => format!("round{}_", index + 1),
        };
        let [a, b] = fight
            .fighters
            .each_ref()
            .map(|fighter| String::from_iter(fighter.name.chars().take(24).map(tame)));
        let [first, second] = played.entrants.map(|entrant| entrant + 1);
        let path = folder.join(format!("{round}{first:0digits$}-{second:0digits$}_{a}_vs_{b}.txt"));
        Ok(files::replace(&path, &|out| fight.document(console.lang).write_text(out))?)
    });
    written.map(drop)
}
