//! The command line: arguments, files and exit codes. A file a command.

#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod appraise;
mod balance;
mod check;
mod console;
mod counter;
mod diff;
mod entry_options;
mod exit;
mod fight;
mod files;
mod fmt;
mod help;
mod init;
mod interrupt;
mod mahoujin;
mod options;
mod review;
mod roster;
mod rulebook;
mod searching;
mod sweep;
mod test;
mod tournament;
mod tune;
mod usage;
mod values;
mod watch;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::console::Console;
use self::exit::Exit;
use self::options::Options;
use crate::diagnostic::Diagnostic;
use crate::lsp;

/// Write, test and balance the rules of 雪月花 (Setsugekka) and Aの魔法陣 combat
///
/// 雪月花とAの魔法陣（戦闘）のルールを書き、テストし、バランスを調べます
#[derive(Parser)]
#[command(
    name = "setsugekka",
    version,
    after_help = "Example:\n  setsugekka fight 2/4/3:dagger,moon,dagger 1/3/5:slash --brief"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    Fight(fight::Fight),
    Check(check::Check),
    Init(init::Init),
    Rulebook(rulebook::Rulebook),
    Fmt(fmt::Fmt),
    Test(test::Test),
    Roster(roster::Roster),
    Tournament(tournament::Tournament),
    Review(review::Review),
    Counter(counter::Counter),
    Balance(balance::Balance),
    Diff(diff::Diff),
    Sweep(sweep::Sweep),
    Tune(tune::Tune),
    Appraise(appraise::Appraise),
    /// Judge Aの魔法陣 combat: one exchange, or a whole scene
    ///
    /// Aの魔法陣の戦闘を判定します（1回の判定、またはシーン全体）
    #[command(
        subcommand,
        after_help = "Example:\n  setsugekka mahoujin hazard --difficulty 15 --elements 10 --damage 15"
    )]
    Mahoujin(mahoujin::Mahoujin),
    /// Serve an editor over standard input and output, by the language server protocol
    ///
    /// エディタ用の言語サーバーとして、標準入出力で応答します
    #[command(after_help = "Example:\n  setsugekka lsp --rules variant.rules")]
    Lsp {
        /// Accepted because many editors pass it; there is no other way to connect
        ///
        /// 多くのエディタが付けるため受け付けます。ほかの接続方法はありません
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    ///
    /// シェルの補完スクリプトを出力します
    #[command(after_help = "Example:\n  setsugekka completions bash")]
    Completions {
        /// The shell to complete in
        ///
        /// 補完を使うシェル
        shell: clap_complete::Shell,
    },
}

/// The whole of the binary. It is not part of the library's stable interface.
pub fn run_command_line() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let Arguments { command, options } = match usage::parse(&words) {
        Ok(arguments) => arguments,
        Err(exit) => return ExitCode::from(exit as u8),
    };
    let console = Console::new(options.with_every_repeat(&words));
    let outcome = match command {
        Command::Fight(command) => command.run(&console),
        Command::Check(command) => command.run(&console),
        Command::Init(command) => command.run(&console),
        Command::Rulebook(command) => command.run(&console),
        Command::Fmt(command) => command.run(&console),
        Command::Test(command) => command.run(&console),
        Command::Roster(command) => command.run(&console),
        Command::Tournament(command) => command.run(&console),
        Command::Review(command) => command.run(&console),
        Command::Counter(command) => command.run(&console),
        Command::Balance(command) => command.run(&console),
        Command::Diff(command) => command.run(&console),
        Command::Sweep(command) => command.run(&console),
        Command::Tune(command) => command.run(&console),
        Command::Appraise(command) => command.run(&console),
        Command::Mahoujin(command) => command.run(&console),
        Command::Lsp { .. } => {
            match lsp::serve(console.options.recipe(), console.disk, console.lang) {
                Ok(was_shut_down) => Ok(Exit::found_if(!was_shut_down)),
                Err(error) => Err(Diagnostic::io(Path::new("stdout"), &error).into()),
            }
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            let mut command = help::localized(Arguments::command(), console.lang);
            clap_complete::generate(shell, &mut command, "setsugekka", &mut script);
            console.print(&|out| out.write_all(&script)).map(|()| Exit::Done)
        }
    };
    ExitCode::from(console.conclude(outcome) as u8)
}
