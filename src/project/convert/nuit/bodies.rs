//! The sun, the moon and the stars, which both mods draw only where a layer asks for them.

use super::file::{LayerFile, Mod};
use super::schema::{Decorations, Skybox};
use crate::generate::{Body, Visibility};
use crate::pack::META;
use crate::project::convert::converter::Converter;

/// 1.19.4, the last release from before FabricSkyBoxes hid them by default (FlashyReese/nuit#80).
const LAST_FORMAT_WITH_SUNS: f64 = 13.0;

/// `layers` are those that show in the Overworld.
pub fn convert(converter: &mut Converter, layers: &[&LayerFile]) {
    let metadata = converter.files.json(&format!("{}{META}", converter.files.root));
    let format = metadata.ok().and_then(|json| json["pack"]["pack_format"].as_f64());
    let has_first_keys = |skybox: &Skybox| {
        let properties = &skybox.properties;
        properties.should_rotate.is_some() || properties.rotation.rotation_speed.is_some()
    };
    let is_old = format.is_some_and(|format| format <= LAST_FORMAT_WITH_SUNS)
        || layers.iter().any(|layer| has_first_keys(&layer.skybox));
    let showing = |asks: fn(&Decorations) -> Option<bool>| -> Vec<&LayerFile> {
        let shows = |layer: &&LayerFile| {
            asks(&layer.skybox.decorations).unwrap_or(is_old && layer.reader == Mod::FabricSkyBoxes)
        };
        layers.iter().copied().filter(shows).collect()
    };
    let suns = showing(|asked| asked.show_sun);
    let moons = showing(|asked| asked.show_moon);
    let stars = showing(|asked| asked.show_stars);

    converter.project.sky.sun = body(converter, "sun", &suns, |asked| asked.sun.as_ref());
    converter.project.sky.moon = body(converter, "moon", &moons, |asked| asked.moon.as_ref());
    converter.project.sky.stars =
        if stars.is_empty() { Visibility::Hide } else { Visibility::Keep };
    converter.keep_bodies();
    for layer in layers {
        let Decorations { rotation, blend, .. } = &layer.skybox.decorations;
        let is_its_own_file = layer.skybox.kind == "decorations";
        let draws_any =
            [&suns, &moons, &stars].into_iter().flatten().any(|other| other.name == layer.name);
        if draws_any && (is_its_own_file || !rotation.is_null() || !blend.is_null()) {
            let remark = "its sun, moon and stars move, fade and blend as the game's own do";
            converter.remark(&layer.name, remark);
        }
    }
}

/// The body that `layers` draw. `picture` gives the one that a layer names for it.
fn body(
    converter: &mut Converter,
    name: &str,
    layers: &[&LayerFile],
    picture: fn(&Decorations) -> Option<&String>,
) -> Body {
    if layers.is_empty() {
        return Body::Hide;
    }
    let mut named = layers.iter().filter_map(|layer| picture(&layer.skybox.decorations));
    let Some(first) = named.next() else { return Body::Keep };
    if named.any(|other| other != first) {
        converter.remark(name, &format!("kept only `{first}`, as a sky has one {name}"));
    }
    let texture = converter.files.asset(first);
    // The usual pictures are found later, in whichever place the pack has them.
    let is_usual = texture.contains("assets/minecraft/textures/environment/")
        && (!converter.files.contains(&texture) || texture.ends_with("/full_moon.png"));
    if is_usual { Body::Keep } else { converter.body(name, &texture) }
}
