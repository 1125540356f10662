//! What becomes of files that are opened or dropped.

use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

use crate::cubemap::{Face, Patch, are_frames, is_archive_name, is_image_name};
use crate::generate::Fade;
use crate::output::{create_folder, write_file};
use crate::project::{self, LayerSpec, Opened};
use crate::{Diagnostic, Result};

/// What some paths hold.
pub enum Content {
    /// Packs to look at, or none.
    Packs,
    /// A sky that can be edited.
    Sky(Box<Opened>),
}

/// Tells what the paths hold.
pub type Open = Arc<dyn Fn(&[PathBuf]) -> Result<Content> + Send + Sync>;

/// Opens projects and pictures with no option of the command line laid over them.
pub fn plainly(biome: Option<String>) -> Open {
    Arc::new(move |paths| Ok(Content::Sky(project::open_in_biome(paths, biome.as_deref())?.into())))
}

/// What was opened.
pub enum Found {
    /// Something to show in place of what is open.
    Whole(Content),
    /// Plain pictures, as the layers that they make with those that were there.
    Layers(Vec<LayerSpec>),
}

/// Fewer files than this are a sky each, and not the faces of one.
const MIN_FACES: usize = 5;

/// Files to open.
#[derive(Clone)]
pub struct Opening {
    pub open: Open,
    pub paths: Vec<PathBuf>,
    /// The layers that pictures are added to. With `None`, they take the place of what is open.
    pub onto: Option<Vec<LayerSpec>>,
}

impl Opening {
    pub fn run(&self) -> Result<Found> {
        let paths = of_known_kinds(&self.paths)?;
        let present = self.onto.clone().unwrap_or_default();
        let added = match self.separate_skies(&paths)? {
            Some(skies) => skies,
            None => match self.content(&paths)? {
                Content::Sky(opened) if opened.origin.is_none() && self.onto.is_some() => {
                    opened.project.layers
                }
                content => return Ok(Found::Whole(content)),
            },
        };
        let came_together = present.is_empty();
        let mut layers = [present, added].concat();
        pair_day_and_night(&mut layers, came_together);
        Ok(Found::Layers(layers))
    }

    /// A layer for each path, if they are a few pictures or folders of faces.
    fn separate_skies(&self, paths: &[PathBuf]) -> Result<Option<Vec<LayerSpec>>> {
        if !(2..MIN_FACES).contains(&paths.len()) || are_frames(paths) {
            return Ok(None);
        }
        let mut layers = Vec::new();
        for path in paths {
            match self.content(slice::from_ref(path))? {
                Content::Sky(opened) if opened.origin.is_none() => {
                    layers.extend(opened.project.layers);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(layers))
    }

    fn content(&self, paths: &[PathBuf]) -> Result<Content> {
        let mut content = (self.open)(paths)?;
        if let Content::Sky(opened) = &mut content
            && opened.origin.is_none()
        {
            // If the folder holds no clear sky, building it will say so.
            let _ = opened.project.name_each_set();
            if let Some(name) = shared_name(paths)
                && let Some(layer) = opened.project.layers.first_mut()
            {
                layer.name = Some(name.clone());
                opened.name = name;
            }
        }
        Ok(content)
    }
}

/// Whoever selects all the files of a download also gets its readme, which is passed over.
fn of_known_kinds(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_known = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        let is_text = ["toml", "glsl"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        !path.is_file() || is_image_name(path) || is_archive_name(path) || is_text
    };
    let (known, unknown): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(is_known);
    if let ([], [first, ..]) = (&known[..], &unknown[..]) {
        let error = Diagnostic::cannot("open", first, "it is not a picture, a pack or a project");
        return Err(error
            .hint("drop a sky picture, a folder of faces, a pack or a skywright.toml")
            .into());
    }
    Ok(known)
}

/// What several files' names start with. Their folder's name is often just "Downloads".
fn shared_name(paths: &[PathBuf]) -> Option<String> {
    let [first, others @ ..] = paths else { return None };
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut shared = stem(first);
    for other in others {
        while !stem(other).starts_with(&shared) {
            shared.pop();
        }
    }
    let name = shared.trim_end_matches(|letter: char| !letter.is_alphabetic());
    (!others.is_empty() && name.len() >= 3).then(|| name.to_owned())
}

/// Of two skies that would hide one another, the night goes on top and fades in at dusk.
fn pair_day_and_night(layers: &mut [LayerSpec], came_together: bool) {
    let [first, second] = layers else { return };
    if first.fade.is_some() || second.fade.is_some() {
        return;
    }
    let (Some(first_light), Some(second_light)) = (brightness(first), brightness(second)) else {
        return;
    };
    let is_named_night = |layer: &LayerSpec| {
        let name =
            format!("{} {}", layer.name(), layer.set.as_deref().unwrap_or("")).to_lowercase();
        ["night", "star", "moon"].iter().any(|word| name.contains(word))
    };
    let are_far_apart = first_light.min(second_light) < 0.6 * first_light.max(second_light);
    let is_first_the_night = match (is_named_night(first), is_named_night(second)) {
        (true, false) => true,
        (false, true) => false,
        _ if came_together || are_far_apart => first_light < second_light,
        _ => return,
    };
    if is_first_the_night {
        std::mem::swap(first, second);
    }
    second.fade = Some(Fade::NIGHT);
}

/// The mean level of a layer, unless it is see-through or cannot be read.
fn brightness(layer: &LayerSpec) -> Option<f32> {
    let sky = layer.load_small(16).ok().filter(|sky| !sky.cubemap.has_alpha())?.cubemap;
    let levels: Vec<u8> =
        Face::ALL.iter().flat_map(|&face| sky.face(face).as_bytes()).copied().collect();
    Some(levels.iter().copied().map(f32::from).sum::<f32>() / levels.len() as f32)
}

/// A patch in the picture's corner that plays all of `strip`, whose frames are taken to be square.
pub fn patch_of(strip: PathBuf) -> Result<Patch<PathBuf>> {
    const TICKS_A_FRAME: u32 = 2;
    let (width, height) = image::image_dimensions(&strip)
        .map_err(|cause| Diagnostic::cannot("read", &strip, cause))?;
    let count = if width > 0 && height.is_multiple_of(width) { (height / width).max(1) } else { 1 };
    let frames = (0..count).map(|frame| [frame, TICKS_A_FRAME]).collect();
    Ok(Patch { strip, at: [0, 0], size: [width, height / count], frames })
}

/// Puts the example's pictures among the user's own files, where a saved project can name them.
pub fn unpack_example() -> Result<PathBuf> {
    const FACES: [&[u8]; 6] = [
        include_bytes!("../../packs/evening/north.jpg"),
        include_bytes!("../../packs/evening/east.jpg"),
        include_bytes!("../../packs/evening/south.jpg"),
        include_bytes!("../../packs/evening/west.jpg"),
        include_bytes!("../../packs/evening/top.jpg"),
        include_bytes!("../../packs/evening/bottom.jpg"),
    ];
    let folder = dirs::data_local_dir().unwrap_or_default().join("skywright").join("evening");
    create_folder(&folder)?;
    for (face, bytes) in Face::ALL.into_iter().zip(FACES) {
        let file = folder.join(format!("{face}.jpg"));
        // The user may have painted on it.
        if !file.exists() {
            write_file(&file, bytes)?;
        }
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;

    /// The name of each layer that dropping `dropped` on `present` gives, with `*` if it fades.
    fn layers_after(present: &[&str], dropped: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let place = |name: &&str| {
            let level = if name.contains("dark") { 30 } else { 200 };
            let alpha = if name.contains("clouds") { 100 } else { 255 };
            let path = folder.path().join(format!("{name}.png"));
            RgbaImage::from_pixel(6, 4, Rgba([level, level, level, alpha])).save(&path).unwrap();
            path
        };
        let layer = |name| LayerSpec::new(crate::project::Images::One(place(name)));
        let paths: Vec<_> = dropped.iter().map(place).collect();
        let onto = Some(present.iter().map(layer).collect());
        let found = Opening { open: plainly(None), paths, onto }.run();
        let Ok(Found::Layers(layers)) = found else { panic!("the pictures made no layers") };
        layers
            .iter()
            .map(|layer| layer.name() + if layer.fade.is_some() { "*" } else { "" })
            .collect()
    }

    #[test]
    fn the_darker_of_two_skies_or_the_one_named_so_becomes_the_night() {
        assert_eq!(layers_after(&[], &["dark", "blue"]), ["blue", "dark*"]);
        assert_eq!(layers_after(&["dark"], &["blue"]), ["blue", "dark*"]);
        assert_eq!(layers_after(&["dark"], &["Night"]), ["dark", "Night*"]);
    }

    #[test]
    fn faces_are_named_after_what_their_files_share_and_a_readme_is_passed_over() {
        let faces = ["up", "dn", "lf", "rt", "ft", "bk"].map(|face| format!("cliff_{face}"));
        assert_eq!(layers_after(&[], &faces.each_ref().map(String::as_str)), ["cliff"]);
        assert_eq!(shared_name(&["north.png".into(), "south.png".into()]), None);

        let folder = tempfile::tempdir().unwrap();
        let paths = ["readme.txt", "sky.png"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| write_file(path, "").unwrap());
        assert_eq!(of_known_kinds(&paths).unwrap(), paths[1..]);
        assert!(of_known_kinds(&paths[..1]).is_err());
    }

    #[test]
    fn a_few_numbered_frames_make_one_layer() {
        assert_eq!(layers_after(&[], &["frame1", "frame2", "frame3"]), ["frame"]);
    }

    #[test]
    fn any_other_picture_goes_on_top_as_it_is() {
        assert_eq!(layers_after(&["blue"], &["dark-clouds"]), ["blue", "dark-clouds"]);
        assert_eq!(layers_after(&["blue"], &["grey"]), ["blue", "grey"]);
        assert_eq!(layers_after(&["blue", "grey"], &["dark"]), ["blue", "grey", "dark"]);
    }
}
