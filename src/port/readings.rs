//! Remembers what each stage came to, since most steps of a port leave most stages as they were.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use crate::diagnostic::SourceFile;
use crate::game::{Loader, Stage};
use crate::glsl::{Interface, Model, Sources, Unit, Variant};
use crate::sync::lock;

/// One stage under one set of defines, preprocessed and parsed.
#[derive(Clone)]
pub struct Reading {
    pub unit: Arc<Unit>,
    pub model: Arc<Model>,
    pub interface: Arc<Interface>,
    loader: &'static Loader,
    watched: String,
}

/// The latest reading of each stage under each set of defines.
#[derive(Default)]
pub struct Readings(Mutex<HashMap<String, Reading>>);

impl Readings {
    /// `None` if the stage cannot be preprocessed.
    pub fn of(&self, sources: &Sources, path: &str, variant: Variant) -> Option<Reading> {
        let key = format!("{path} {:?}", variant.defines);
        let (loader, watched) = (sources.stack.release.loader, variant.watched.join(" "));
        let last = lock(&self.0).get(&key).cloned();
        if let Some(last) = &last
            && last.loader == loader
            && last.watched == watched
            && last.unit.files().all(|file| is_unchanged(file, sources))
        {
            return Some(last.clone());
        }

        let unit = Arc::new(sources.preprocess(path, variant).ok().filter(|unit| unit.is_whole)?);
        let reading = match last.filter(|last| last.unit.text == unit.text) {
            Some(last) => Reading { unit, loader, watched, ..last },
            None => {
                let model = Arc::new(Model::new(&*unit.text));
                let interface = Interface::from_model(&model, variant.stage == Stage::Vertex);
                Reading { unit, model, interface: Arc::new(interface), loader, watched }
            }
        };
        lock(&self.0).insert(key, reading.clone());
        Some(reading)
    }
}

/// A port's files and our stand-ins lie in no folder, so a file's name is its path.
fn is_unchanged(file: &SourceFile, sources: &Sources) -> bool {
    sources.stack.find(&file.name).is_some_and(|now| {
        now.is_vanilla == file.is_vanilla
            && now.bytes().is_ok_and(|bytes| bytes[..] == *file.text.as_bytes())
    })
}
