//! The `setsugekka` command.

fn main() -> std::process::ExitCode {
    setsugekka::run_command_line()
}
