//! `setsugekka tune`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::exit::{Exit, Finished};
use super::files;
use super::searching::{FairShares, PageOption, Searching};
use super::values::share;
use crate::analysis::{Targets, Wishes};
use crate::compile::Origin;
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::phrase;
use crate::service;

/// Find a small patch under which every technique is worth playing; exits 1 if it misses
///
/// どの術にも出番ができる、小さな調整案を探します。目標に届かなければ終了コードは1です
#[derive(Args)]
#[command(
    after_help = "Example:\n  setsugekka tune --where \"mind <= 1\" --min-share 0 --max-share 0.35 --out tuned.rules"
)]
pub(super) struct Tune {
    #[command(flatten)]
    shares: FairShares,
    /// How much the share of first-turn knockouts may rise
    ///
    /// 1ターン目で決着する割合が、どれだけ増えてもよいか
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = Targets::default().knockout_rise)]
    knockout_rise: f64,
    /// How much the share of draws may rise
    ///
    /// 引き分けの割合が、どれだけ増えてもよいか
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = Targets::default().draw_rise)]
    draw_rise: f64,
    /// Change only this number, within this range; may be repeated [default: every technique's cost and params]
    ///
    /// この数値だけを、この範囲で変えます（複数可） [省略時: すべての術の消費行動力と param]
    #[arg(long, value_name = "PATH=FROM..TO:STEP")]
    vary: Vec<String>,
    /// Leave this technique, school, tag or PATH as it is; may be repeated
    ///
    /// この術、系統、タグ、または数値は変えません（複数可）
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Write the patch as a rules file, which must not exist yet
    ///
    /// 調整案を、新しいルールファイルに書き出します
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    page: PageOption,
}

impl Tune {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.rules_in_force()?;
        let html = self.page.path()?;
        let mut bases = Vec::new();
        if let Some(out) = &self.out {
            files::check_new_target(out)?;
            if html.is_some_and(|html| resolved(html).ok() == resolved(out).ok()) {
                return Err(problem!(
                    Usage,
                    "`--out` and `--html` name the same file",
                    "--out と --html に同じファイルが指定されています"
                )
                .into());
            }
            let origins = compiled.recipe.origins.iter();
            bases = origins.map(|origin| as_used_in(out, origin)).collect::<Result<_, _>>()?;
        }
        let Tune { knockout_rise, draw_rise, .. } = *self;
        let targets = Targets { knockout_rise, draw_rise, ..self.shares.targets() };
        let wishes = Wishes { targets, vary: self.vary.clone(), keep: self.keep.clone() };
        let report = self
            .searching
            .run(&compiled, console, |effort| service::tune(&compiled, &wishes, effort))?;
        // The report comes first, so that the patch is not lost if its file cannot be written.
        console.present(&report, html)?;
        match &self.out {
            // A file that changes nothing would only stand in the way of the next try.
            Some(_) if report.tuning.changes.is_empty() && !report.tuning.is_met() => {
                console.remark(console.lang.pick(
                    "There is no patch, so no file was written.\n",
                    "調整案がないので、ファイルは書き出していません。\n",
                ));
            }
            Some(out) => {
                files::create_new(out, &report.patch(&bases, console.lang))?;
                console.say_written(out);
            }
            None => {}
        }
        Ok(Exit::found_if(!report.tuning.is_met()))
    }
}

/// With its folder made absolute. The file itself need not exist.
fn resolved(path: &Path) -> Result<PathBuf, Diagnostic> {
    let folder = Path::new(".").join(path).with_file_name("");
    let folder = folder.canonicalize().map_err(|error| Diagnostic::io(&folder, &error))?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

/// What a `use` line in the file `user` must say to reach these rules.
fn as_used_in(user: &Path, origin: &Origin) -> Result<String, Diagnostic> {
    let Some(path) = origin.path() else { return Ok(origin.name()) };
    let target = resolved(path)?;
    let relative =
        pathdiff::diff_paths(&target, resolved(user)?.with_file_name("")).unwrap_or(target);
    let text = relative.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
    let is_usable = |text: &String| {
        origin.used(text).path().is_some()
            && !text.contains(|c: char| "\"“”＂\\".contains(c) || c.is_control())
    };
    text.filter(is_usable).ok_or_else(|| {
        let name = origin.name();
        problem!(
            Usage,
            "a patch cannot `use` the file `{name}`",
            "「{name}」はパッチから use できません"
        )
        .help(phrase!(
            "give it a name that ends in `.rules`, with no quotation mark",
            "引用符を含まず、「.rules」で終わる名前に変えてください"
        ))
    })
}
