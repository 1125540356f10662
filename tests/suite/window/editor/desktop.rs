//! What a desktop would send to the window: dropped files, and the wish to close it.

use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::screen::Screen;

const XDND_VERSION: u32 = 5;

struct Desktop {
    server: RustConnection,
    window: u32,
}

impl Desktop {
    fn of(screen: &Screen) -> Self {
        let window = screen.input("search --name ^skywright").trim().parse().unwrap();
        Self { server: x11rb::connect(Some(&screen.display)).unwrap().0, window }
    }

    fn atom(&self, name: &str) -> u32 {
        self.server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    fn send(&self, name: &str, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, self.window, self.atom(name), data);
        let sent = self.server.send_event(false, self.window, EventMask::NO_EVENT, message);
        sent.unwrap().check().unwrap();
    }
}

/// What a window manager does when the cross in the title bar is clicked.
pub fn ask_to_close(screen: &Screen) {
    let desktop = Desktop::of(screen);
    desktop.send("WM_PROTOCOLS", [desktop.atom("WM_DELETE_WINDOW"), CURRENT_TIME, 0, 0, 0]);
}

/// As a file manager does, by the XDND protocol.
pub fn drop_files(screen: &Screen, paths: &[PathBuf]) {
    let desktop = Desktop::of(screen);
    let server = &desktop.server;
    let atom = |name| desktop.atom(name);
    let send = |name, data| desktop.send(name, data);
    let (root, source) = (server.setup().roots[0].root, server.generate_id().unwrap());
    let (class, defaults) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    server.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &defaults).unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    send("XdndEnter", [source, XDND_VERSION << 24, atom("text/uri-list"), NONE, NONE]);
    send("XdndPosition", [source, 0, 300 << 16 | 300, CURRENT_TIME, atom("XdndActionCopy")]);

    let list: String = paths.iter().map(|path| format!("file://{}\r\n", path.display())).collect();
    loop {
        match server.wait_for_event().unwrap() {
            Event::SelectionRequest(asked) => {
                let (requestor, property) = (asked.requestor, asked.property);
                server
                    .change_property8(
                        PropMode::REPLACE,
                        requestor,
                        property,
                        asked.target,
                        list.as_bytes(),
                    )
                    .unwrap();
                let answer = SelectionNotifyEvent {
                    response_type: SELECTION_NOTIFY_EVENT,
                    sequence: 0,
                    time: asked.time,
                    requestor,
                    selection: asked.selection,
                    target: asked.target,
                    property,
                };
                server.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
                send("XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);
            }
            Event::ClientMessage(message) if message.type_ == atom("XdndFinished") => return,
            _ => {}
        }
    }
}
