//! Every example in the README, the docs and `--help` runs.

use std::path::PathBuf;

use crate::support::{Folder, IZAYOI, files_in, project, run};

/// The commands that are not this program's, and that CI or a benchmark runs.
const OTHER_COMMANDS: [&str; 4] = [
    "cargo test --locked",
    "cargo install --locked --path .",
    "cargo bench",
    "npm --prefix web run bench",
];

fn pages() -> Vec<PathBuf> {
    let mut pages = [files_in("docs"), files_in("docs/ja")].concat();
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.extend(["README.md", "README.ja.md"].map(|name| PathBuf::from(project(name))));
    pages
}

fn workspace(language: &'static str) -> Folder {
    let folder = Folder::in_language(language).and_copy("rules", "rules");
    folder.run("init").exits(0);
    folder
}

/// Runs one line of a shell block, and gives its output.
fn command(line: &str, folder: &Folder) -> String {
    let (line, remark) =
        line.split_once("  # ").map_or((line, ""), |(line, remark)| (line.trim(), remark));
    match line.strip_prefix("setsugekka ").or(line.strip_prefix("cargo run --release -- ")) {
        Some(_) if ["benchmark", "時間がかかります"].contains(&remark) => String::new(),
        // With no client, the server ends without having been shut down.
        Some(arguments) if arguments.starts_with("lsp") => folder.run(arguments).exits(1).out,
        Some(arguments) => folder.run(arguments).exits(i32::from(remark == "exits 1")).out,
        None => {
            assert!(OTHER_COMMANDS.iter().any(|known| line.starts_with(known)), "{line}");
            String::new()
        }
    }
}

/// Each fenced block's kind and body.
pub(crate) fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[test]
fn every_english_example_holds() {
    examples_hold("en");
}

#[test]
fn every_japanese_example_holds() {
    examples_hold("ja");
}

fn examples_hold(language: &'static str) {
    let is_japanese =
        |page: &PathBuf| page.parent().unwrap().ends_with("ja") || page.ends_with("README.ja.md");
    let mut examples = 0;
    for page in pages().into_iter().filter(|page| is_japanese(page) == (language == "ja")) {
        let text = std::fs::read_to_string(&page).unwrap();
        let folder = workspace(language);
        let mut output = String::new();
        for (kind, body) in blocks(&text) {
            examples += 1;
            match kind.split(' ').collect::<Vec<_>>()[..] {
                ["sh"] => output = body.lines().map(|line| command(line, &folder)).collect(),
                ["text", "output"] => body.lines().for_each(|line| {
                    assert!(output.contains(line.trim()), "{page:?}: {line}\n{output}")
                }),
                ["rules"] => {
                    let name = body
                        .lines()
                        .next()
                        .and_then(|line| line.strip_prefix("# "))
                        .unwrap_or("example.rules");
                    folder.write(name, body);
                    for check in ["check --deny-warnings", "fmt --check", "test --cases 1000"] {
                        folder.run(&format!("{check} {name}")).exits(0);
                    }
                }
                ["rules", "error", code] => {
                    assert_eq!(Folder::with("e.rules", body).findings("e.rules")[0].0, code)
                }

                ["sheet"] => drop(
                    Folder::with("s.txt", body).run("check s.txt").exits(0).prints(&IZAYOI[9..]),
                ),
                ["scene"] => {
                    folder.write("s.txt", body);
                    output = folder.run("mahoujin scene s.txt").exits(0).out;
                }
                // tests/editor/neovim.lua runs it.
                ["lua"] if page.ends_with("editors.md") => {}
                ["toml"] => {
                    let helix: serde_json::Value = toml::from_str(body).unwrap();
                    let name = helix["language"][0]["language-servers"][0].as_str().unwrap();
                    let server = &helix["language-server"][name];
                    assert_eq!(server["command"], "setsugekka");
                    folder.run(&format!("{} --help", server["args"][0])).exits(0);
                }
                _ => panic!("{page:?} has a block that nothing checks: {kind}"),
            }
        }
    }
    assert!(examples > 30);
}

#[test]
fn every_link_leads_to_a_file() {
    for page in pages() {
        for link in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split(')').next().unwrap();
            let (target, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if target.is_empty() { page.clone() } else { page.with_file_name(target) };
            assert!(target.exists(), "{page:?}: {link}");
            let is_heading = |line: &str| {
                line.starts_with('#')
                    && line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-")
                        == anchor
            };
            assert!(
                anchor.is_empty()
                    || std::fs::read_to_string(target).unwrap().lines().any(is_heading),
                "{page:?}: {link}"
            );
        }
    }
}

#[test]
fn every_command_has_an_example_in_its_help_that_runs() {
    let folder = workspace("en");
    let mut pending = vec![String::new()];
    let mut seen = 0;
    while let Some(name) = pending.pop() {
        let help = run(&format!("{name} --help")).exits(0).out;
        let section = |title: &str| {
            help.split(title)
                .nth(1)
                .unwrap_or_default()
                .lines()
                .skip(1)
                .take_while(|line| !line.is_empty())
                .map(str::trim)
                .collect::<Vec<_>>()
        };
        let subcommands = section("Commands:")
            .into_iter()
            .filter_map(|line| line.split(' ').next())
            .filter(|word| *word != "help");
        pending.extend(subcommands.map(|word| format!("{name} {word}")));
        command(
            section("Example:").first().unwrap_or_else(|| panic!("{name} has no example")),
            &folder,
        );
        seen += 1;
    }
    assert_eq!(seen, 23);
}
