//! Work that may take long. Each piece runs on a thread of its own, and answers with a message.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::Context;

use super::action::Purpose;
use super::chooser;
use super::loader::Step;
use super::opening::{Found, Opening};
use super::shipping::{self, Destination, Receipt};
use crate::Result;
use crate::generate::Progress;
use crate::project::Opened;

pub enum Message {
    Progress(Step),
    Opened(Opening, Result<Found>),
    /// What the inputs hold, now that one of them was saved.
    Reopened(Opening, Result<Found>),
    Chosen(Purpose, Vec<PathBuf>),
    Shipped(Result<Receipt>),
}

pub struct Errands {
    context: Context,
    sender: Sender<Message>,
    messages: Receiver<Message>,
    is_choosing: bool,
    is_shipping: bool,
}

impl Errands {
    pub fn new(context: Context) -> Self {
        let (sender, messages) = mpsc::channel();
        Self { context, sender, messages, is_choosing: false, is_shipping: false }
    }

    /// Whether a file dialog is open, or a pack is being written.
    pub fn is_busy(&self) -> bool {
        self.is_choosing || self.is_shipping
    }

    pub fn next_message(&mut self) -> Option<Message> {
        let message = self.messages.try_recv().ok()?;
        self.is_choosing &= !matches!(message, Message::Chosen(..));
        self.is_shipping &= !matches!(message, Message::Shipped(_));
        Some(message)
    }

    pub fn open(&self, opening: Opening) {
        self.spawn(move |progress| {
            progress("opening", 0.0);
            let found = opening.run();
            Message::Opened(opening, found)
        });
    }

    pub fn reopen(&self, opening: Opening) {
        self.spawn(move |_| {
            let found = opening.run();
            Message::Reopened(opening, found)
        });
    }

    /// Does nothing while a dialog is open.
    pub fn choose(&mut self, purpose: Purpose, sky: Option<Opened>) {
        if !self.is_choosing {
            self.is_choosing = true;
            self.spawn(move |_| Message::Chosen(purpose, chooser::choose(purpose, sky.as_ref())));
        }
    }

    /// Does nothing while a pack is being written.
    pub fn ship(&mut self, sky: Opened, destination: Destination) {
        if !self.is_shipping {
            self.is_shipping = true;
            self.spawn(move |progress| {
                progress("starting", 0.0);
                Message::Shipped(shipping::ship(sky, destination, progress))
            });
        }
    }

    fn spawn(&self, work: impl FnOnce(Progress) -> Message + Send + 'static) {
        let (sender, context) = (self.sender.clone(), self.context.clone());
        std::thread::spawn(move || {
            let send = |message| {
                let _ = sender.send(message);
                context.request_repaint();
            };
            send(work(&|name, share_done| send(Message::Progress(Step { name, share_done }))));
        });
    }
}
