//! A language server: `check`'s findings as the user types, and what the game gives each shader.

mod background;
mod copies;
mod cursor;
mod effects;
mod findings;
mod games;
mod metadata;
mod project;
mod protocol;
mod server;
mod settings;
mod shaders;
mod symbols;
mod view;
mod workspace;

use std::io::{self, BufReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use lsp_server::{ErrorCode, Message, Request, Response};
use serde_json::Value;

use crate::check::Options;
use crate::{Diagnostic, Result};
use background::Checked;
use games::Games;
use server::Server;

enum Event {
    /// `None` when the editor has closed its end.
    Read(io::Result<Option<Message>>),
    Checked(Checked),
    ChangedOnDisk(PathBuf),
}

/// Speaks the Language Server Protocol until the editor says `exit` or goes away. Fails if it does
/// either without having asked for a shutdown.
pub fn serve(
    input: impl Read + Send + 'static,
    mut output: impl Write,
    options: Options,
) -> Result<()> {
    // A send fails only once this function has returned, and then nothing is left to do.
    let (sender, events) = mpsc::channel();
    let [reader, checker, watcher] = [sender.clone(), sender.clone(), sender];
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            let read = Message::read(&mut input);
            let is_last = !matches!(read, Ok(Some(_)));
            if reader.send(Event::Read(read)).is_err() || is_last {
                break;
            }
        }
    });
    let games = Arc::new(Games::new(options));
    let jobs = background::start(games.clone(), move |done| _ = checker.send(Event::Checked(done)));
    let mut server =
        Server::new(games, jobs, move |root| _ = watcher.send(Event::ChangedOnDisk(root)));

    let broken = |cause| Diagnostic::error(format!("cannot talk to the editor: {cause}"));
    let mut is_shut_down = false;
    for event in events {
        match event {
            Event::Checked(checked) => server.checked(checked),
            Event::ChangedOnDisk(root) => server.changed_on_disk(&root),
            Event::Read(read) => match read.map_err(broken)? {
                None => break,
                Some(Message::Notification(notice)) if notice.method == "exit" => break,
                Some(Message::Notification(notice)) => {
                    if let Ok(parameters) = serde_json::from_value(notice.params) {
                        server.notice(&notice.method, parameters);
                    }
                }
                Some(Message::Request(request)) => {
                    is_shut_down |= request.method == "shutdown";
                    let response = respond(&mut server, request);
                    server.outbox.push(response.into());
                }
                Some(Message::Response(_)) => {}
            },
        }
        for message in server.outbox.drain(..) {
            message.write(&mut output).map_err(broken)?;
        }
    }
    if is_shut_down {
        Ok(())
    } else {
        Err(Diagnostic::error("the editor left without a shutdown").into())
    }
}

fn respond(server: &mut Server, Request { id, method, params }: Request) -> Response {
    let refuse =
        |code: ErrorCode, message: &str| Response::new_err(id.clone(), code as i32, message.into());
    match method.as_str() {
        "initialize" => return Response::new_ok(id, server::capabilities()),
        "shutdown" => return Response::new_ok(id, Value::Null),
        _ => {}
    }
    let parameters = serde_json::from_value(params).unwrap_or_default();
    match catch_unwind(AssertUnwindSafe(|| server.answer(&method, &parameters))) {
        Ok(Some(Ok(result))) => Response::new_ok(id, result),
        Ok(Some(Err(error))) => refuse(ErrorCode::RequestFailed, &error.message),
        Ok(None) => refuse(ErrorCode::MethodNotFound, "Skywright does not support this request"),
        Err(_) => refuse(ErrorCode::InternalError, "this request ran into a bug in Skywright"),
    }
}

#[cfg(test)]
mod tests;
