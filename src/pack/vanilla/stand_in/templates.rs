//! The bodies in `templates/vanilla`, which make the stand-ins draw as the game's shaders do.
//!
//! One template serves many releases and files, by asking in `#if`:
//! - `BEFORE_1_21_9`: whether the release is older than 1.21.9;
//! - `NAMED_intensity`: whether the file's name holds `intensity`;
//! - `defined(USES_FogShape)`: whether the game's shader uses `FogShape` in this pipeline.

use include_dir::{Dir, include_dir};

use crate::game::tables::Variable;
use crate::game::{Dialect, Release, Uniforms};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/vanilla");

/// The templates that draw for files of other names, and those names without `rendertype_`.
const SHARED: [(&str, &str); 9] = [
    (
        "surface.vsh",
        "beacon_beam crumbling debug_point end_portal entity entity_alpha entity_decal \
         entity_shadow glint gui item item_entity_translucent_cull leash lightning outline \
         panorama particle position position_color position_tex position_tex_color sky stars \
         text text_background text_background_see_through text_intensity \
         text_intensity_see_through text_see_through translucent_moving_block water_mask \
         world_border",
    ),
    ("screen.vsh", "blit blit_screen blur invert rotscale screenquad screentriangle sobel"),
    ("terrain.vsh", "block"),
    (
        "plain.fsh",
        "beacon_beam gui position_color position_tex position_tex_color \
         translucent_moving_block world_border",
    ),
    (
        "cutout.fsh",
        "crumbling item_entity_translucent_cull particle text text_background \
         text_background_see_through text_intensity text_intensity_see_through text_see_through",
    ),
    ("box_blur.fsh", "entity_outline_box_blur"),
    ("entity.fsh", "entity_decal item"),
    ("stars.fsh", "water_mask"),
    ("terrain.fsh", "block"),
];

/// All the overloads of the function `name`, if we have written it.
pub fn function(name: &str, release: &Release) -> Option<String> {
    Some(resolve(template(&format!("functions/{name}.glsl"))?, name, release))
}

/// The function `stand_in_draw` for the game's stage `file`, if the preview draws with that.
pub fn drawing(file: &str, release: &Release) -> Option<String> {
    let (name, extension) = file.split_once('/')?.1.split_once('.')?;
    // Before uniform blocks, the preview draws the sky alone.
    let is_for_sky = release.recipe.draws().any(|draw| draw.shader == name);
    if !is_for_sky && release.loader.uniforms != Uniforms::InBlocks {
        return None;
    }
    let text = template(&format!("drawings/{}", template_name(name, extension)))?;
    let helper = match name {
        _ if text.contains("stand_in_finish") => template("finish.glsl")?,
        "terrain" if release.shader(file)?.variables().any(is_vertex_buffer) => {
            template("terrain_vertex.glsl")?
        }
        _ => "",
    };
    Some(resolve(&format!("{helper}{text}"), name, release))
}

fn is_vertex_buffer(variable: &Variable) -> bool {
    variable.name == "TerrainVertexBuffer"
}

fn template_name(name: &str, extension: &str) -> String {
    let bare_name = name.trim_start_matches("rendertype_");
    for (template, names) in SHARED {
        if template.ends_with(extension) && names.split(' ').any(|name| name == bare_name) {
            return template.to_owned();
        }
    }
    format!("{bare_name}.{extension}")
}

fn template(path: &str) -> Option<&'static str> {
    TEMPLATES.get_file(path)?.contents_utf8()
}

/// Answers a template's questions about the release and the name, and spells it for that release.
fn resolve(template: &str, name: &str, release: &Release) -> String {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut text = String::with_capacity(template.len());
    for piece in template.split_inclusive(|letter| !is_letter(letter)) {
        let word = piece.trim_end_matches(|letter| !is_letter(letter));
        let answer = |is_so| if is_so { "1" } else { "0" };
        text += if let Some(number) = word.strip_prefix("BEFORE_") {
            let other = Release::named(&number.replace('_', "."));
            answer(release < other.expect("the templates name known releases"))
        } else if let Some(part) = word.strip_prefix("NAMED_") {
            answer(name.contains(part))
        } else if word == "gl_VertexIndex" && release.loader.dialect == Dialect::MojImport {
            "gl_VertexID"
        } else {
            word
        };
        text += &piece[word.len()..];
    }
    text
}
