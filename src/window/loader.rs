//! Loads, checks and compiles packs on a thread of its own, and again whenever they are saved.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui;

use super::Open;
use crate::check::{Checker, Options};
use crate::diagnostic::Severity;
use crate::game::Release;
use crate::generate::{Mode, mode_of, with_mode};
use crate::pack::{Pack, Stack};
use crate::project::Subject;
use crate::render::{Gpu, Renderer, Setup};
use crate::watch::Watcher;
use crate::{Diagnostic, Result, Rule};

/// What the window wants to show.
#[derive(Clone, Default, PartialEq)]
pub struct Request {
    pub inputs: Vec<PathBuf>,
    pub release: Option<&'static Release>,
    pub mode: Option<Mode>,
    pub ground: bool,
    pub beside_vanilla: bool,
}

/// The last packs that loaded, and what is wrong with the newest.
#[derive(Clone)]
pub struct Loaded {
    pub name: String,
    pub release: Option<&'static Release>,
    /// The mode on screen, or why it cannot be switched.
    pub mode: Result<Mode, String>,
    pub renderer: Option<Arc<Renderer>>,
    pub vanilla: Option<Arc<Renderer>>,
    pub errors: Vec<Diagnostic>,
}

impl Default for Loaded {
    fn default() -> Self {
        Self {
            name: String::new(),
            release: None,
            mode: Err("Nothing is loaded yet".into()),
            renderer: None,
            vanilla: None,
            errors: Vec::new(),
        }
    }
}

pub enum Message {
    Loaded(Box<Loaded>),
    Notice(String),
}

enum Job {
    Show(Request),
    Reread,
    Export,
}

pub struct Loader {
    jobs: Sender<Job>,
    messages: Receiver<Message>,
}

impl Loader {
    pub fn start(
        gpu: Gpu,
        open: Open,
        options: Options,
        padding: u32,
        context: egui::Context,
    ) -> Self {
        let ((jobs, queue), (sender, messages)) = (mpsc::channel(), mpsc::channel());
        let (request, subject, watcher, checker, loaded) = Default::default();
        let mut worker = Worker {
            gpu,
            open,
            options,
            padding,
            jobs: jobs.clone(),
            request,
            subject,
            watcher,
            checker,
            loaded,
        };
        let send = move |message| {
            let _ = sender.send(message);
            context.request_repaint();
        };
        std::thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                worker.work([first].into_iter().chain(queue.try_iter()), &send);
            }
        });
        Self { jobs, messages }
    }

    pub fn ask(&self, request: Request) {
        let _ = self.jobs.send(Job::Show(request));
    }

    pub fn export(&self) {
        let _ = self.jobs.send(Job::Export);
    }

    pub fn receive(&self) -> Option<Message> {
        self.messages.try_recv().ok()
    }
}

struct Worker {
    gpu: Gpu,
    open: Open,
    options: Options,
    padding: u32,
    jobs: Sender<Job>,
    request: Request,
    /// `None` if it has to be read again.
    subject: Option<Subject>,
    watcher: Option<Watcher>,
    checker: Checker,
    loaded: Loaded,
}

impl Worker {
    /// Of several jobs that waited, only the outcome of all is shown.
    fn work(&mut self, jobs: impl Iterator<Item = Job>, send: &dyn Fn(Message)) {
        let mut exports = false;
        for job in jobs {
            match job {
                Job::Show(request) => {
                    if request.inputs != self.request.inputs {
                        self.subject = None;
                        self.loaded = Loaded::default();
                    }
                    self.request = request;
                }
                Job::Reread => self.subject = None,
                Job::Export => exports = true,
            }
        }
        self.loaded.errors = self.load().unwrap_or_else(|error| vec![*error]);
        send(Message::Loaded(Box::new(self.loaded.clone())));
        if exports {
            send(Message::Notice(self.export().unwrap_or_else(|error| error.message)));
        }
    }

    fn watch(&mut self, paths: &[PathBuf]) -> Result<()> {
        let jobs = self.jobs.clone();
        self.watcher = Some(Watcher::new(paths, move || _ = jobs.send(Job::Reread))?);
        Ok(())
    }

    fn read(&mut self) -> Result<Subject> {
        // What fails to open has to be watched too, to be opened once it is mended.
        if self.loaded.renderer.is_none() {
            let named = self.request.inputs.clone();
            self.watch(&if named.is_empty() {
                vec![crate::project::FILE_NAME.into()]
            } else {
                named
            })?;
        }
        let mut subject = (self.open)(&self.request.inputs, None)?;
        // A pack that is built as mode 0 holds no pictures to switch to.
        if subject.is_built && mode_of(&subject.packs[0]) == Some(Mode::Vanilla) {
            subject = (self.open)(&self.request.inputs, Some(Mode::Still))?;
            subject.packs[0] = with_mode(&subject.packs[0], Mode::Vanilla)?;
        }
        self.watch(&subject.inputs)?;
        Ok(subject)
    }

    /// Gives the errors that the game would have with the packs.
    fn load(&mut self) -> Result<Vec<Diagnostic>> {
        let subject = self.subject.take().map_or_else(|| self.read(), Ok)?;
        let subject = self.subject.insert(subject);
        let release = self.request.release.unwrap_or_else(|| subject.release());
        let mut packs = subject.packs.clone();
        self.loaded.name.clone_from(&subject.name);
        self.loaded.mode = switch_mode(packs.first_mut(), self.request.mode);

        let options = Options {
            releases: vec![release],
            allowed: vec![Rule::Preview],
            ..self.options.clone()
        };
        let findings = self.checker.check(subject.unchecked(), &options).findings;
        let errors = findings.iter().filter(|it| it.diagnostic.severity == Severity::Error);
        let errors: Vec<_> = errors.map(|it| it.explained()).collect();

        let (vanilla, setup) = (
            options.vanilla_for(release),
            Setup { padding: self.padding, ground: self.request.ground },
        );
        let prepare = |packs, previous: &Option<Arc<Renderer>>| {
            Renderer::new(&self.gpu, &Stack::new(packs, &vanilla), setup, previous.as_deref())
                .map(Arc::new)
        };
        if self.request.beside_vanilla {
            self.loaded.vanilla = Some(prepare(&[], &self.loaded.vanilla)?);
        }
        match prepare(&packs, &self.loaded.renderer) {
            Ok(renderer) => {
                (self.loaded.renderer, self.loaded.release) = (Some(renderer), Some(release))
            }
            Err(error) if errors.is_empty() => return Err(error),
            Err(_) => {}
        }
        Ok(errors)
    }

    fn export(&self) -> Result<String> {
        let subject = (self.open)(&self.request.inputs, self.request.mode)?;
        let pack =
            subject.packs.first().ok_or_else(|| Diagnostic::error("there is no pack to export"))?;
        let path =
            super::unused_path(&format!("{}-sky", subject.name.trim_end_matches("-sky")), "zip");
        pack.write(&path)?;
        Ok(format!("Exported {}", path.display()))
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
