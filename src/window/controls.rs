//! The mouse, the keys and dropped files.

use eframe::egui::{Event, InputState, Key, Rect, Response};
use glam::{Vec2, Vec3};

use super::action::{Action, Purpose};
use super::state::State;
use crate::game::sky::Scene;
use crate::generate::Mode;
use crate::world::Block;

/// As the panel lists them.
pub const KEYS: [(&str, &str); 18] = [
    ("Drag", "Look around"),
    ("Scroll", "Field of view"),
    ("0  1  2", "Mode"),
    ("P", "Play or pause"),
    ("G", "Ground"),
    ("T", "Showcase"),
    ("V", "Beside vanilla"),
    ("C", "Compass"),
    ("H", "Hide this panel"),
    ("W A S D", "Fly"),
    ("Space, Shift", "Up, down"),
    ("Click", "Remove a block"),
    ("Right click", "Place one"),
    ("R", "Back to the start"),
    ("F2", "Screenshot"),
    ("Ctrl+N, O, S", "New, open, save"),
    ("Ctrl+Z, Y", "Undo, redo"),
    ("Ctrl+E, I", "Export, install"),
];

/// Degrees for each point that the mouse moves, at the default field of view.
const SENSITIVITY: f32 = 0.15;
/// Blocks a second.
const FLYING_SPEED: f32 = 22.0;

pub fn handle(picture: &Response, views: &[Rect], state: &mut State) {
    look_around(picture, &mut state.scene);
    state.actions.extend(block_edit(picture, views, state.held_block));

    let is_typing = picture.ctx.text_edit_focused();
    let has_dialog = picture.ctx.memory(|memory| memory.top_modal_layer().is_some());
    let is_moving = picture.ctx.input(|input| {
        if !input.raw.dropped_files.is_empty() {
            let paths = input.raw.dropped_files.iter().map(|file| file.path().to_owned());
            state.actions.push(Action::Drop(paths.collect()));
        }
        if !has_dialog {
            keys(input, is_typing, state);
        }
        let seconds = input.stable_dt.min(0.25);
        let may_fly = !is_typing && !has_dialog && !input.modifiers.command;
        let has_flown = may_fly && fly(input, &mut state.scene, seconds);
        state.advance(seconds) || has_flown
    });
    if is_moving {
        picture.ctx.request_repaint();
    }
}

fn look_around(picture: &Response, scene: &mut Scene) {
    let turn = picture.drag_delta() * SENSITIVITY * scene.fov / 70.0;
    if turn != Default::default() {
        scene.yaw = (scene.yaw + turn.x + 180.0).rem_euclid(360.0) - 180.0;
        scene.pitch = (scene.pitch + turn.y).clamp(-90.0, 90.0);
    }
    let scroll = picture.ctx.input(|input| input.smooth_scroll_delta.y);
    if picture.hovered() && scroll != 0.0 {
        scene.fov = (scene.fov - scroll * 0.05).clamp(10.0, 140.0);
    }
}

/// A click removes a block, and a right click places the one that is `held`.
fn block_edit(picture: &Response, views: &[Rect], held: Block) -> Option<Action> {
    if !picture.clicked() && !picture.secondary_clicked() {
        return None;
    }
    let pointer = picture.interact_pointer_pos()?;
    let view = views.iter().find(|view| view.contains(pointer))?;
    let point = (pointer - view.center()) * 2.0 / view.size();
    let block = if picture.clicked() { Block::Air } else { held };
    Some(Action::Edit { point: Vec2::new(point.x, -point.y), block })
}

fn keys(input: &InputState, is_typing: bool, state: &mut State) {
    for event in &input.events {
        let Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } = event
        else {
            continue;
        };
        if modifiers.command {
            state.actions.extend(shortcut(*key, modifiers.shift, is_typing));
        } else if !is_typing {
            // On some keyboards the digits need Shift.
            let digit = physical_key.filter(|key| matches!(key, Key::Num0 | Key::Num1 | Key::Num2));
            press(digit.unwrap_or(*key), state);
        }
    }
}

/// What a key does with Ctrl held. A text field has an undo of its own.
fn shortcut(key: Key, has_shift: bool, is_typing: bool) -> Option<Action> {
    match key {
        Key::O => Some(Action::Choose(Purpose::Open { is_folder: has_shift })),
        Key::N => Some(Action::New),
        Key::S if has_shift => Some(Action::Choose(Purpose::Save)),
        Key::S => Some(Action::Save),
        Key::E => Some(Action::Export),
        Key::I => Some(Action::Install),
        _ if is_typing => None,
        Key::Z if !has_shift => Some(Action::Undo),
        Key::Z | Key::Y => Some(Action::Redo),
        _ => None,
    }
}

fn press(key: Key, state: &mut State) {
    match key {
        Key::Num0 => state.actions.push(Action::SwitchMode(Mode::Vanilla)),
        Key::Num1 => state.actions.push(Action::SwitchMode(Mode::Turning)),
        Key::Num2 => state.actions.push(Action::SwitchMode(Mode::Still)),
        Key::F2 => state.actions.push(Action::Screenshot),
        Key::P => state.is_playing ^= true,
        Key::G => state.request.ground ^= true,
        Key::T => state.request.extras.showcase ^= true,
        Key::V => state.request.beside_vanilla ^= true,
        Key::C => state.shows_compass ^= true,
        Key::H => state.shows_panel ^= true,
        Key::R => {
            let Scene { yaw, pitch, fov, eye_x, eye_y, eye_z, .. } = state.start;
            state.scene = Scene { yaw, pitch, fov, eye_x, eye_y, eye_z, ..state.scene };
        }
        _ => {}
    }
}

/// Tells whether the eye moved.
fn fly(input: &InputState, scene: &mut Scene, seconds: f32) -> bool {
    let axis = |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
    let (sin, cos) = scene.yaw.to_radians().sin_cos();
    let rise = f32::from(input.key_down(Key::Space)) - f32::from(input.modifiers.shift);
    let way = Vec3::new(-sin, 0.0, cos) * axis(Key::W, Key::S)
        + Vec3::new(cos, 0.0, sin) * axis(Key::A, Key::D)
        + Vec3::Y * rise;
    (scene.eye_x, scene.eye_y, scene.eye_z) =
        (scene.eye() + way.normalize_or_zero() * FLYING_SPEED * seconds).into();
    way != Vec3::ZERO
}
