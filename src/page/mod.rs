//! The browser page's front end: a request as JSON in, an answer as JSON out.
//!
//! Each request carries the user's rules files, so a new worker can take over at any time.

mod amend;
mod catalogue;
mod characters;
mod combat;
mod events;
mod problem;
mod reply;
mod request;
mod search;
mod shown;
mod supervisor;
mod texts;
#[cfg(test)]
mod typescript;
mod verification;
mod workshop;
#[cfg(test)]
mod workshop_tests;

use std::path::Path;
use std::sync::Arc;

use self::amend::Amendment;
use self::problem::problems;
use self::reply::{Checked, Refusal, Reply};
use self::request::{Job, Request};
use self::shown::Presenter;
use self::supervisor::Briefly;
pub use self::supervisor::Host;
use self::texts::TextFile;
use crate::analysis::independent_run;
use crate::compile::{Compiled, Origin, Recipe, load};
use crate::diagnostic::Error;
use crate::host::decoded;
use crate::ide::Workspace;
use crate::lang::Lang;
use crate::report::output::json;
use crate::workshop::Workshop;
use crate::{limits, service};

/// Keeps what it has parsed and compiled from one request to the next.
pub struct Session {
    host: Host,
    workspace: Workspace,
    files: Vec<TextFile>,
    /// By the name of their last file, for as long as no file changes.
    compiled: Vec<(String, Arc<Compiled>)>,
}

impl Session {
    /// With no files.
    pub fn new(host: Host) -> Session {
        let workspace = Workspace::new(None, Lang::En);
        Session { host, workspace, files: Vec::new(), compiled: Vec::new() }
    }

    /// Gives a reply or a refusal.
    pub fn answer(&mut self, request: &str, bytes: &[u8]) -> String {
        let answer = match serde_json::from_str::<Request>(request) {
            Ok(mut request) => {
                self.workspace.lang = Lang::of_locale(&request.lang);
                self.synchronise(std::mem::take(&mut request.files));
                self.run(request, bytes)
            }
            Err(error) => Err(problem::malformed(&error).into()),
        };
        match answer {
            Ok(reply) => json::compact(&reply),
            Err(error) => {
                json::compact(&Refusal { problems: problems(&error.0, self.workspace.lang) })
            }
        }
    }

    fn synchronise(&mut self, files: Vec<TextFile>) {
        if files == self.files {
            return;
        }
        for old in self.files.iter().filter(|old| files.iter().all(|new| new.name != old.name)) {
            self.workspace.close(Path::new(&old.name));
        }
        for new in files.iter().filter(|new| !self.files.contains(new)) {
            self.workspace.open(Path::new(&new.name), &new.text);
        }
        self.files = files;
        self.compiled.clear();
    }

    /// A file's name, or a built-in's.
    fn rules(&mut self, name: &str) -> Result<Arc<Compiled>, Error> {
        if let Some((_, compiled)) = self.compiled.iter().find(|(known, _)| known == name) {
            return Ok(compiled.clone());
        }
        let files = self.workspace.files();
        let compiled =
            service::compile(Recipe::of(Origin::argument(Path::new(name), files)), files)?;
        self.compiled.push((name.to_owned(), compiled.clone()));
        Ok(compiled)
    }

    /// A control may not make sound rules unsound, since it would vanish along with them.
    fn refuse_if_broken_by(&mut self, file: &str, text: &str) -> Result<(), Error> {
        if self.rules(file).is_err() {
            return Ok(());
        }
        let mut files = self.files.clone();
        files
            .iter_mut()
            .filter(|known| known.name == file)
            .for_each(|known| known.text = text.to_owned());
        self.synchronise(files);
        self.rules(file).map(drop)
    }

    fn in_workshop<T>(
        &mut self,
        rules: &str,
        job: impl FnOnce(&Workshop<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        workshop::in_workshop(&*self.rules(rules)?, &self.workspace, job)
    }

    fn text_of(&self, file: &str) -> &str {
        self.files.iter().find(|known| known.name == file).map_or("", |known| &known.text)
    }

    fn run(&mut self, request: Request, bytes: &[u8]) -> Result<Reply, Error> {
        let Request { rules: file, formats, job, .. } = request;
        let lang = self.workspace.lang;
        let host = self.host;
        let path = Path::new(&file);
        let presenter = Presenter { lang, formats };
        Ok(match job {
            Job::Decode { name } => {
                Reply::Decode(decoded(name, bytes, limits::ROSTER_BYTES, None)?.text.clone())
            }
            Job::Unpack { name } => Reply::Unpack(events::unpack(name, bytes, lang)?),
            Job::Check {} => Reply::Check(Checked {
                findings: self.workspace.check_rules(path, &Briefly::from_now(host)),
                highlights: self.workspace.highlights(path),
            }),
            Job::Complete { at } => Reply::Complete(self.workspace.completions(path, at)),
            Job::Hover { at } => Reply::Hover(self.workspace.hover(path, at)),
            Job::Format {} => Reply::Format(self.workspace.format(path).map(|edit| edit.new_text)),
            Job::Translate { bundled } => Reply::Translate(texts::translated(bundled, lang)?),
            Job::Amend(Amendment { knob, value }) => {
                let text = amend::with_value(self.text_of(&file), &knob, value.as_deref())?;
                if value.is_some() {
                    self.refuse_if_broken_by(&file, &text)?;
                }
                Reply::Amend(text)
            }
            Job::Use { pack, is_used } => {
                Reply::Use(amend::with_use(self.text_of(&file), &pack, is_used))
            }
            Job::Uses {} => Reply::Uses(amend::uses(self.text_of(&file))),
            Job::Sources {} => {
                let files = self.workspace.files();
                let paths = load(&[Origin::argument(path, files)], files, None).paths;
                Reply::Sources(
                    paths.iter().map(|path| files.identity(path).display().to_string()).collect(),
                )
            }
            Job::Step { value, step } => Reply::Step(catalogue::neighbours(&value, &step)),
            Job::Write { sheets } => Reply::Write(characters::to_csv(&sheets, lang)),
            Job::Catalogue {} => Reply::Catalogue(catalogue::catalogue(
                &*self.rules(&file)?,
                self.text_of(&file),
                lang,
            )),
            Job::Rulebook {} => {
                let compiled = self.rules(&file)?;
                Reply::Rulebook(
                    presenter.show(&service::rulebook(compiled, self.workspace.files())),
                )
            }
            Job::Test { thoroughness } => Reply::Test(verification::test(
                &self.rules(&file)?,
                thoroughness,
                &host,
                &presenter,
            )?),
            Job::Inspect { sheets } => {
                Reply::Inspect(characters::check(&sheets, &*self.rules(&file)?, lang)?)
            }
            Job::Blank {} => Reply::Blank(characters::blank(&*self.rules(&file)?)?),
            Job::Read { entries } => {
                Reply::Read(events::read(&entries, &*self.rules(&file)?, lang)?)
            }
            Job::Tidy { entries, as_csv } => {
                Reply::Tidy(events::tidy(&entries, as_csv, &*self.rules(&file)?, lang)?)
            }
            Job::Fight { fighters, with_reasons } => Reply::Fight(characters::fight(
                fighters,
                with_reasons,
                &self.rules(&file)?,
                &presenter,
            )?),
            Job::Tournament { entries, plan } => Reply::Tournament(events::tournament(
                &entries,
                plan,
                &self.rules(&file)?,
                &presenter,
                &host,
            )?),
            Job::Counter { opponents, budget } => Reply::Counter(search::counter(
                &self.rules(&file)?,
                &opponents,
                budget.effort(&host),
                &presenter,
            )?),
            Job::Review { sheet, against, kept, budget } => Reply::Review(search::review(
                &self.rules(&file)?,
                (&sheet, against.as_deref()),
                &kept,
                budget.effort(&host),
                &presenter,
            )?),
            Job::Run { index, budget } => {
                // Whatever is wrong will be met again, and explained, by the search itself.
                let run = independent_run(&*self.rules(&file)?, index, budget.effort(&host));
                Reply::Run(run.ok().flatten())
            }
            Job::Balance { budget } => Reply::Balance(search::balance(
                &self.rules(&file)?,
                budget.effort(&host),
                &presenter,
            )?),
            Job::Sweep { range, budget } => Reply::Sweep(search::sweep(
                &self.rules(&file)?,
                &range,
                budget.effort(&host),
                &presenter,
            )?),
            Job::Tune { wishes, budget } => Reply::Tune(search::tune(
                &self.rules(&file)?,
                &wishes,
                budget.effort(&host),
                &presenter,
            )?),
            Job::Diff { old, entrants, budget } => {
                let compiled = [self.rules(&old)?, self.rules(&file)?];
                Reply::Diff(search::diff(
                    &compiled,
                    entrants.as_deref(),
                    budget.effort(&host),
                    &presenter,
                )?)
            }
            Job::Appraise { name, budget } => Reply::Appraise(search::appraise(
                &self.rules(&file)?,
                &name,
                budget.effort(&host),
                &presenter,
            )?),
            Job::Form { name } => Reply::Form(self.in_workshop(&file, |shop| shop.form(&name))?),
            Job::Choices { name, slot } => {
                Reply::Choices(self.in_workshop(&file, |shop| shop.choices(&name, slot))?)
            }
            Job::Begin { beginning, name } => {
                Reply::Begin(self.in_workshop(&file, |shop| shop.begin(&beginning, &name))?)
            }
            Job::Delete { name } => {
                Reply::Delete(self.in_workshop(&file, |shop| shop.delete(&name))?)
            }
            Job::Send { name } => Reply::Send(self.in_workshop(&file, |shop| shop.pack(&name))?),
            Job::Receive { parcel } => {
                Reply::Receive(self.in_workshop(&file, |shop| shop.unpack(&parcel))?)
            }
            Job::Entitle { title } => {
                Reply::Entitle(self.in_workshop(&file, |shop| shop.entitle(&title))?)
            }
            Job::Sample { name, rivals } => {
                Reply::Sample(workshop::sample(&*self.rules(&file)?, &name, &rivals)?)
            }
            Job::Exchange { terms, seed } => {
                Reply::Exchange(combat::exchange(&terms, seed, &self.rules(&file)?, &presenter)?)
            }
            Job::Scene { scene } => {
                Reply::Scene(combat::scene(scene, &self.rules(&file)?, &presenter)?)
            }
        })
    }
}
