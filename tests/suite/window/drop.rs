//! Drops files on a window as a file manager does, by the XDND protocol.

use std::path::PathBuf;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use crate::screen::Screen;

const VERSION: u32 = 5;

pub fn drop_files(screen: &Screen, paths: &[PathBuf]) {
    let target: u32 = screen.input("search --name ^skywright").trim().parse().unwrap();
    let (server, index) = x11rb::connect(Some(&screen.display)).unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (root, source) = (server.setup().roots[index].root, server.generate_id().unwrap());
    let (class, defaults) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    server.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &defaults).unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let send = |name: &str, data: [u32; 5]| {
        let message = ClientMessageEvent::new(32, target, atom(name), data);
        server.send_event(false, target, EventMask::NO_EVENT, message).unwrap();
        server.flush().unwrap();
    };
    send("XdndEnter", [source, VERSION << 24, atom("text/uri-list"), NONE, NONE]);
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
