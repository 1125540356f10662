//! Builds, compiles and checks what is to be shown, on a thread of its own.
//!
//! The picture comes first. The check follows once the changes have come to a rest.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::request::{Request, Source};
use super::watching::{Saved, Watching};
use crate::check::{Checker, Options};
use crate::diagnostic::Severity;
use crate::game::{Release, Releases};
use crate::generate::{Mode, mode_of, with_mode};
use crate::pack::{Id, Pack, Stack};
use crate::project::{Cache, Draft, Project, Subject};
use crate::render::{Extras, Gpu, Renderer, Setup};
use crate::{Diagnostic, Result, Rule};

/// The check waits this long after a picture, so that it slows neither that one nor the next.
const REST: Duration = Duration::from_millis(300);
/// Work that ends sooner than this shows no progress, which would only flicker.
pub const QUICK: Duration = Duration::from_millis(200);

/// The last packs that loaded, and what is wrong with the newest.
#[derive(Clone)]
pub struct Loaded {
    pub release: Option<&'static Release>,
    /// The mode on screen, or why it cannot be switched.
    pub mode: Result<Mode, String>,
    pub renderer: Option<Arc<Renderer>>,
    pub vanilla: Option<Arc<Renderer>>,
    /// Whether the sky moves as the world gets older.
    pub is_animated: bool,
    /// The post effects that could be run.
    pub effects: Vec<Id>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Default for Loaded {
    fn default() -> Self {
        Self {
            release: None,
            mode: Err("Nothing is loaded yet".into()),
            renderer: None,
            vanilla: None,
            is_animated: false,
            effects: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl Loaded {
    /// Whether there is trouble that another way of reading the pictures might cure.
    pub fn may_be_misread(&self) -> bool {
        let mut hints = self.warnings.iter().flat_map(|warning| &warning.hints);
        !self.errors.is_empty() || hints.any(|hint| hint.contains("--keep-orientation"))
    }
}

/// How far some long work has come.
#[derive(Clone, Copy)]
pub struct Step {
    pub name: &'static str,
    pub share_done: f32,
}

impl Step {
    pub const LOADING: Self = Self { name: "loading", share_done: 0.0 };
}

pub enum Event {
    Progress(Step),
    Loaded(Box<Loaded>),
    /// Packs that are only looked at are read again without this.
    FileSaved(Saved),
}

/// What stays the same for as long as the window is open.
pub struct Fixed {
    pub gpu: Gpu,
    /// Packs that lie on top of whatever is shown.
    pub with: Vec<PathBuf>,
    /// Where the game's own files are.
    pub options: Options,
    pub padding: u32,
}

enum Job {
    Show(Box<Request>),
    Reload(Saved),
}

/// The window's end of the thread.
pub struct Loader {
    jobs: Sender<Job>,
    asked: Option<Request>,
}

impl Loader {
    pub fn start(fixed: Fixed, tell: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let (jobs, queue) = mpsc::channel();
        let saves = jobs.clone();
        let worker = Worker {
            fixed,
            tell: Box::new(tell),
            watching: Watching::new(move |saved| _ = saves.send(Job::Reload(saved))),
            request: Request::default(),
            subject: None,
            draft: None,
            cache: Cache::default(),
            checker: Checker::default(),
            loaded: Loaded::default(),
        };
        std::thread::spawn(move || worker.serve(&queue));
        Self { jobs, asked: None }
    }

    /// Tells whether the request is new. Asking for the same again costs nothing.
    pub fn ask(&mut self, request: &Request) -> bool {
        let is_new = self.asked.as_ref() != Some(request);
        if is_new {
            self.asked = Some(request.clone());
            let _ = self.jobs.send(Job::Show(request.clone().into()));
        }
        is_new
    }
}

struct Worker {
    fixed: Fixed,
    tell: Box<dyn Fn(Event) + Send + Sync>,
    watching: Watching,
    request: Request,
    /// The packs for the request, unless they have to be read again.
    subject: Option<Subject>,
    /// The first of those packs, if it was built here.
    draft: Option<Draft>,
    /// The draft's pictures. It holds none that are not being watched.
    cache: Cache,
    checker: Checker,
    loaded: Loaded,
}

impl Worker {
    fn serve(mut self, queue: &Receiver<Job>) {
        let mut waiting = None;
        while let Some(first) = waiting.take().or_else(|| queue.recv().ok()) {
            // Of several requests that waited, only the last is shown.
            self.take(first);
            queue.try_iter().for_each(|job| self.take(job));
            let outcome = self.prepare_picture();
            if outcome.is_ok() {
                (self.tell)(Event::Loaded(self.loaded.clone().into()));
                // An error that has been mended should not stay on screen.
                let rest = if self.loaded.errors.is_empty() { REST } else { Duration::ZERO };
                waiting = queue.recv_timeout(rest).ok();
            }
            if waiting.is_none() {
                self.gather_findings(outcome);
                (self.tell)(Event::Loaded(self.loaded.clone().into()));
            }
        }
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Show(request) => {
                if !request.has_same_packs(&self.request) {
                    self.subject = None;
                }
                self.request = *request;
            }
            Job::Reload(saved) => {
                self.subject = None;
                self.watching.outdate();
                if saved == Saved::Picture {
                    self.cache = Cache::default();
                }
                if self.request.source != Source::Packs {
                    (self.tell)(Event::FileSaved(saved));
                }
            }
        }
    }

    fn prepare_picture(&mut self) -> Result<()> {
        let subject = self.read()?;
        let request = &self.request;
        let release = request.release.unwrap_or_else(|| subject.release());
        let mut packs = subject.packs;
        self.loaded.mode = switch_mode(packs.first_mut(), request.mode);

        let vanilla = self.fixed.options.vanilla_for(release);
        let effects = Stack::new(&packs, &vanilla).list("post_effect/");
        self.loaded.effects =
            effects.iter().filter_map(|file| Id::of_file(file, "post_effect/", ".json")).collect();
        let is_generated = self.draft.is_some() && packs.len() == 1;
        let setup = Setup {
            padding: self.fixed.padding,
            ground: request.ground,
            is_trusted: is_generated && !request.source.has_function(),
        };
        let prepare = |packs, extras, previous: &Option<Arc<Renderer>>| {
            let stack = Stack::new(packs, &vanilla);
            Renderer::with_extras(&self.fixed.gpu, &stack, setup, extras, previous.as_deref())
                .map(Arc::new)
        };
        // The game has none of the packs' effects.
        let without_effects = Extras { post: Vec::new(), ..request.extras.clone() };
        if request.beside_vanilla {
            self.loaded.vanilla = Some(prepare(&[], &without_effects, &self.loaded.vanilla)?);
        }
        self.loaded.renderer = Some(prepare(&packs, &request.extras, &self.loaded.renderer)?);
        self.loaded.release = Some(release);
        self.loaded.is_animated = self.draft.as_ref().is_some_and(Draft::is_animated);
        Ok(())
    }

    /// `picture` is what came of preparing it.
    fn gather_findings(&mut self, picture: Result<()>) {
        let is_error = |finding: &Diagnostic| finding.severity == Severity::Error;
        let (mut errors, mut warnings): (Vec<_>, Vec<_>) =
            self.check().into_iter().partition(is_error);
        match picture {
            Ok(()) => warnings.extend(self.loaded.renderer.iter().flat_map(|shown| shown.notes())),
            Err(error) if errors.is_empty() => errors.push(*error),
            // The check has said it better.
            Err(_) => {}
        }
        self.loaded.errors = errors;
        self.loaded.warnings = warnings;
    }

    fn check(&mut self) -> Vec<Diagnostic> {
        let Some(subject) = &self.subject else { return Vec::new() };
        let options = Options {
            releases: self.request.release.unwrap_or_else(|| subject.release()).into(),
            allowed: vec![Rule::Preview],
            ..self.fixed.options.clone()
        };
        let mut findings = subject.warnings.clone();
        match self.draft.as_ref().map(Draft::check) {
            Some(Ok(warnings)) => findings.extend(warnings),
            Some(Err(error)) => return vec![*error],
            None => {}
        }
        let report = self.checker.check(subject.unchecked(), &options);
        findings.extend(report.findings.iter().map(|finding| finding.explained()));
        findings
    }

    fn read(&mut self) -> Result<Subject> {
        if let Some(subject) = &self.subject {
            return Ok(subject.clone());
        }
        // Watching comes first, so that what is missing or broken is read once it is mended.
        let inputs = [&self.request.inputs[..], &self.fixed.with].concat();
        self.watching.watch(&inputs, self.request.source.project())?;
        self.draft = None;
        let cache = std::mem::take(&mut self.cache);
        let mut subject = match self.request.source.clone() {
            Source::Nothing => Subject::default(),
            Source::Packs => Subject::of_packs(&self.request.inputs)?,
            Source::Sky(project) => self.build(*project, cache)?,
        };
        self.fixed.with.iter().try_for_each(|path| subject.stack(path))?;
        self.subject = Some(subject.clone());
        Ok(subject)
    }

    /// Builds the sky for the one release that is shown, which is quickest.
    fn build(&mut self, mut project: Project, mut cache: Cache) -> Result<Subject> {
        let wanted = self.request.release;
        let served: Releases = match project.pack.games {
            games if games.is_empty() => Release::served_by_default().collect(),
            games => games.without_gaps(),
        };
        let newest = served.iter().rfind(|release| !release.provisional).or(served.newest());
        project.pack.games = wanted.or(newest).into_iter().collect();
        let (start, tell) = (Instant::now(), &self.tell);
        let progress = |name, share_done| {
            if start.elapsed() > QUICK {
                tell(Event::Progress(Step { name, share_done }));
            }
        };
        let draft = self.draft.insert(project.draft(&mut cache, &progress)?);
        self.cache = cache;
        let mut subject = Subject {
            packs: vec![draft.built.pack.clone()],
            is_built: true,
            warnings: draft.built.warnings.clone(),
            ..Subject::default()
        };
        if let Some(release) = wanted.filter(|release| !served.contains(release)) {
            let warning =
                Diagnostic::warning(format!("the exported pack will not work on {release}"));
            subject.warnings.push(warning.hint("change its “Releases”, under Pack"));
        }
        Ok(subject)
    }
}

/// Gives the mode that the pack is then in, or why it has none to switch.
fn switch_mode(pack: Option<&mut Pack>, wanted: Option<Mode>) -> Result<Mode, String> {
    let pack = pack.ok_or("The game's own sky has no modes")?;
    let switched =
        |mode| with_mode(pack, mode).map_err(|error| format!("Cannot switch: {}", error.message));
    switched(Mode::Still)?;
    let mode = wanted.or(mode_of(pack)).unwrap_or_default();
    *pack = switched(mode)?;
    Ok(mode)
}
