//! Builds, checks and compiles what is to be shown on a thread of its own, and watches its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use crate::check::{Checker, Options};
use crate::diagnostic::Severity;
use crate::game::{Release, Releases};
use crate::generate::{Mode, mode_of, with_mode};
use crate::pack::{Id, Pack, Stack};
use crate::project::{Opened, PackSpec, Project, Subject};
use crate::render::{Extras, Gpu, Renderer, Setup};
use crate::watch::Watcher;
use crate::{Diagnostic, Result, Rule};

/// What the window wants to show.
#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub source: Source,
    /// What was opened, which is watched even if it could not be read.
    pub inputs: Vec<PathBuf>,
    /// Goes up whenever a file is saved.
    pub revision: u64,
    pub release: Option<&'static Release>,
    /// For a pack that is built already.
    pub mode: Option<Mode>,
    pub ground: bool,
    pub extras: Extras,
    pub beside_vanilla: bool,
}

#[derive(Clone, Default, PartialEq)]
pub enum Source {
    /// The game's own sky.
    #[default]
    Nothing,
    /// The inputs, which are packs.
    Packs,
    Sky(Box<Project>),
}

/// The last packs that loaded, and what is wrong with the newest.
#[derive(Clone)]
pub struct Loaded {
    pub release: Option<&'static Release>,
    /// The mode on screen, or why it cannot be switched.
    pub mode: Result<Mode, String>,
    pub renderer: Option<Arc<Renderer>>,
    pub vanilla: Option<Arc<Renderer>>,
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

pub enum Event {
    Progress(Step),
    Loaded(Box<Loaded>),
    FileSaved,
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

/// Starts the thread, which answers the requests that are sent to it.
pub fn start(fixed: Fixed, tell: impl Fn(Event) + Send + Sync + 'static) -> Sender<Request> {
    let (requests, queue) = mpsc::channel::<Request>();
    let (subject, watcher, checker, loaded) = Default::default();
    let mut worker = Worker { fixed, tell: Arc::new(tell), subject, watcher, checker, loaded };
    std::thread::spawn(move || {
        while let Ok(first) = queue.recv() {
            // Of several requests that waited, only the last is shown.
            let request = queue.try_iter().last().unwrap_or(first);
            if let Err(error) = worker.load(&request) {
                (worker.loaded.errors, worker.loaded.warnings) = (vec![*error], Vec::new());
            }
            (worker.tell)(Event::Loaded(Box::new(worker.loaded.clone())));
        }
    });
    requests
}

struct Worker {
    fixed: Fixed,
    tell: Arc<dyn Fn(Event) + Send + Sync>,
    /// The packs that were last read, and what of a request they depend on.
    subject: Option<(Request, Subject)>,
    watcher: Option<Watcher>,
    checker: Checker,
    loaded: Loaded,
}

impl Worker {
    fn load(&mut self, request: &Request) -> Result<()> {
        let subject = self.read(request)?;
        let release = request.release.unwrap_or_else(|| subject.release());
        let mut packs = subject.packs.clone();
        self.loaded.mode = switch_mode(packs.first_mut(), request.mode);

        let options = Options {
            releases: vec![release],
            allowed: vec![Rule::Preview],
            ..self.fixed.options.clone()
        };
        let findings = self.checker.check(subject.unchecked(), &options).findings;
        let findings = findings.iter().map(|finding| finding.explained());
        (self.loaded.errors, self.loaded.warnings) = subject
            .warnings
            .into_iter()
            .chain(findings)
            .partition(|finding| finding.severity == Severity::Error);

        let vanilla = options.vanilla_for(release);
        let setup = Setup { padding: self.fixed.padding, ground: request.ground };
        let effects = Stack::new(&packs, &vanilla).list("post_effect/");
        self.loaded.effects =
            effects.iter().filter_map(|file| Id::of_file(file, "post_effect/", ".json")).collect();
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
        match prepare(&packs, &request.extras, &self.loaded.renderer) {
            Ok(renderer) => {
                self.loaded.warnings.extend(renderer.notes());
                (self.loaded.renderer, self.loaded.release) = (Some(renderer), Some(release));
            }
            // The check has said it better.
            Err(_) if !self.loaded.errors.is_empty() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn read(&mut self, request: &Request) -> Result<Subject> {
        let is_built_here = matches!(request.source, Source::Sky(_));
        let release = request.release.filter(|_| is_built_here);
        let Request { source, inputs, revision, .. } = request.clone();
        let key = Request { source, inputs, revision, release, ..Request::default() };
        if let Some((_, subject)) = self.subject.as_ref().filter(|(known, _)| *known == key) {
            return Ok(subject.clone());
        }
        self.watch(request)?;
        let mut subject = match &request.source {
            Source::Nothing => Subject::default(),
            Source::Packs => Subject::of_packs(&request.inputs)?,
            Source::Sky(project) => self.build(project, release)?,
        };
        self.fixed.with.iter().try_for_each(|path| subject.stack(path))?;
        self.subject = Some((key, subject.clone()));
        Ok(subject)
    }

    /// Builds the sky alone, for the one release that is shown, which is quickest.
    fn build(&self, project: &Project, wanted: Option<&'static Release>) -> Result<Subject> {
        let served: Releases = match project.pack.games {
            games if games.is_empty() => Release::served_by_default().collect(),
            games => games.without_gaps(),
        };
        let newest = served.iter().rfind(|release| !release.provisional).or(served.newest());
        let games = wanted.or(newest).into_iter().collect();
        let mut opened = Opened { project: project.clone(), ..Opened::default() };
        opened.project.pack =
            PackSpec { games, datapack: project.pack.datapack, ..PackSpec::default() };
        let progress = |name, share_done| (self.tell)(Event::Progress(Step { name, share_done }));
        let mut subject = Subject::build(opened, &progress)?;
        if let Some(release) = wanted.filter(|release| !served.contains(release)) {
            let warning =
                Diagnostic::warning(format!("the exported pack will not serve {release}"));
            subject.warnings.push(warning.hint("change its “Games”, under Pack"));
        }
        Ok(subject)
    }

    /// It starts before anything is read, so that what is missing or broken is read once it is mended.
    fn watch(&mut self, request: &Request) -> Result<()> {
        let mut paths = [&request.inputs[..], &self.fixed.with].concat();
        if let Source::Sky(project) = &request.source {
            paths.extend(project.inputs());
        }
        let paths: Vec<_> = paths.iter().map(|path| first_missing_part(path).to_owned()).collect();
        let tell = self.tell.clone();
        self.watcher = Some(Watcher::new(&paths, move || tell(Event::FileSaved))?);
        Ok(())
    }
}

/// `path`, or the outermost of its folders that does not exist yet.
fn first_missing_part(path: &Path) -> &Path {
    let missing = path.ancestors().take_while(|part| !part.exists() && part.file_name().is_some());
    missing.last().unwrap_or(path)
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
