//! Plays an editor's part against `skywright lsp`.

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};
use skywright::diagnostic::shown;

/// Only so that a fault cannot hang a test.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    server: Child,
    input: ChildStdin,
    messages: mpsc::Receiver<Message>,
    /// What came while a response was awaited.
    unread: Vec<Notification>,
}

pub fn uri(path: &Path) -> String {
    format!("file:///{}", shown(path).trim_start_matches('/')).replace(' ', "%20")
}

impl Editor {
    pub fn start(command: &mut Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut output) {
                let _ = sender.send(message);
            }
        });
        let input = server.stdin.take().unwrap();
        let mut editor = Self { server, input, messages, unread: Vec::new() };
        editor.request("initialize", json!({ "capabilities": {} })).response_result.unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        Message::from(Notification::new(method.into(), parameters)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, parameters: Value) -> Response {
        let request = Request::new(1.into(), method.into(), parameters);
        Message::from(request).write(&mut self.input).unwrap();
        loop {
            match self.messages.recv_timeout(PATIENCE).unwrap() {
                Message::Response(response) => return response,
                Message::Notification(notification) => self.unread.push(notification),
                Message::Request(request) => panic!("{request:?}"),
            }
        }
    }

    pub fn open(&mut self, path: &Path, text: &str) {
        let document = json!({ "uri": uri(path), "languageId": "", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, path: &Path, text: &str) {
        let document = json!({ "uri": uri(path), "version": 1 });
        let parameters = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", parameters);
    }

    /// Asks about a place, with the line and the character counted from 0.
    pub fn ask(&mut self, method: &str, path: &Path, [line, character]: [usize; 2]) -> Value {
        let position = json!({ "line": line, "character": character });
        let parameters = json!({
            "textDocument": { "uri": uri(path) },
            "position": position,
            "range": { "start": position, "end": position },
        });
        self.request(&format!("textDocument/{method}"), parameters).response_result.unwrap()
    }

    /// Waits for the next diagnostics of the file at `path`.
    pub fn diagnostics(&mut self, path: &Path) -> Vec<Value> {
        loop {
            let notification = if self.unread.is_empty() {
                match self.messages.recv_timeout(PATIENCE).unwrap() {
                    Message::Notification(notification) => notification,
                    other => panic!("{other:?}"),
                }
            } else {
                self.unread.remove(0)
            };
            if notification.params["uri"] == uri(path) {
                return notification.params["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    pub fn quit(mut self) {
        self.request("shutdown", Value::Null).response_result.unwrap();
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}
