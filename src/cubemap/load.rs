//! From files to a cubemap: decode, fit, resize, and tell what was done.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{mem, slice};

use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView};
use rayon::prelude::*;

use super::edges::{Edges, Placement};
use super::file::{ImageFile, MAX_PIXELS};
use super::find::{self, Sky};
use super::fit::{Fit, RING_ORDER, Reading};
use super::names::Scheme;
use super::sheet::Sheet;
use super::{Cubemap, Face, MAX_FACE_SIZE, Options, bottom, panorama, pixels, tone};
use crate::diagnostic::printable;
use crate::{Diagnostic, Result};

/// Where a sky's images are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A folder, a zip, one image, or a list of faces.
    Paths(Vec<PathBuf>),
    /// One sheet or panorama.
    Image(ImageFile),
    /// A file for each face. The bottom may be left out.
    Faces(BTreeMap<Face, ImageFile>),
}

/// A sky, and the account of how it was read.
#[derive(Debug)]
pub struct Loaded {
    pub cubemap: Cubemap,
    /// One line on what was read and what was corrected.
    pub summary: String,
    pub warnings: Vec<Diagnostic>,
    /// Every file on disk that was read.
    pub files: Vec<PathBuf>,
}

/// Reads a sky in any supported naming, layout and format.
pub fn load(source: &Source, options: &Options) -> Result<Loaded> {
    options.validate()?;
    let mut loader =
        Loader { options, files: Vec::new(), remarks: Vec::new(), warnings: Vec::new() };
    let cubemap = match source {
        Source::Paths(paths) => match find::choose(paths, options.set.as_deref())? {
            Sky::Image(file) => loader.whole_image(&file),
            Sky::Faces(scheme, files) => loader.separate_faces(Some(scheme), files),
        },
        Source::Image(file) => loader.whole_image(file),
        Source::Faces(files) => {
            loader.separate_faces(None, Face::ALL.map(|face| files.get(&face).cloned()))
        }
    }?;
    let mut files: Vec<_> = loader.files.iter().filter_map(ImageFile::container).collect();
    files.dedup();
    let summary = printable(&loader.remarks.join("; "));
    Ok(Loaded { cubemap, summary, warnings: loader.warnings, files })
}

struct Loader<'a> {
    options: &'a Options,
    files: Vec<ImageFile>,
    /// The parts of the summary.
    remarks: Vec<String>,
    warnings: Vec<Diagnostic>,
}

impl Loader<'_> {
    fn whole_image(&mut self, file: &ImageFile) -> Result<Cubemap> {
        let image = self.decode(slice::from_ref(file), MAX_PIXELS)?.remove(0);
        let shape = format!("one {}×{}", image.width(), image.height());
        let Some(sheet) = Sheet::find(&image, self.options.layout, &file.path())? else {
            self.remarks.insert(0, format!("{shape} panorama"));
            let size = self.final_size(image.width().div_ceil(4));
            return Ok(panorama::to_cube(image, size, self.options.nearest));
        };
        let cells = sheet.cut(&image);
        drop(image);
        self.assemble(cells, &shape, sheet.readings, true)
    }

    /// With no `scheme`, the user has named each face, and so their order stands.
    fn separate_faces(
        &mut self,
        scheme: Option<Scheme>,
        files: [Option<ImageFile>; 6],
    ) -> Result<Cubemap> {
        require_faces(scheme, &files)?;
        let files: Vec<_> = files.into_iter().flatten().collect();
        let images = self.decode(&files, u64::from(MAX_FACE_SIZE).pow(2))?;
        let mut readings = match scheme {
            Some(scheme) => scheme.readings(),
            None => vec![Reading::new(None, "as named", RING_ORDER)],
        };
        let mut count = "six";
        if images.len() < Face::ALL.len() {
            readings
                .retain(|reading| reading.arrangement[Face::Down as usize].image == images.len());
            count = "five";
        }
        let shape = format!("{count} {} px faces", usual_size(&images));
        self.assemble(images, &shape, readings, scheme.is_some())
    }

    fn decode(&mut self, files: &[ImageFile], max_pixels: u64) -> Result<Vec<DynamicImage>> {
        self.files = files.to_vec();
        // Collected in order first, so that the same bad file is named on every run.
        let decode = |file: &ImageFile| file.decode_within(max_pixels, self.options.ignore_profile);
        let decoded: Vec<_> = files.par_iter().map(decode).collect();
        let decoded = decoded.into_iter().collect::<Result<Vec<_>>>()?;
        self.remarks.extend(decoded.iter().find_map(|decoded| decoded.remark).map(String::from));
        let mut images: Vec<_> = decoded.into_iter().map(|decoded| decoded.image).collect();
        match tone::develop(&mut images, self.options.exposure.unwrap_or(0.0)) {
            Some(stops) => self.remarks.push(format!("exposed the HDR by {stops:+.1} stops")),
            None if self.options.exposure.is_some_and(|stops| stops != 0.0) => {
                let path = files[0].path();
                let message = format!("exposure has no effect, as `{}` is not HDR", path.display());
                self.warnings.push(Diagnostic::warning(message));
            }
            None => {}
        }
        Ok(images)
    }

    fn assemble(
        &mut self,
        mut images: Vec<DynamicImage>,
        shape: &str,
        mut readings: Vec<Reading>,
        reorder: bool,
    ) -> Result<Cubemap> {
        if let Some(layout) = self.options.layout {
            readings.retain(|reading| reading.layout == Some(layout));
            if readings.is_empty() {
                let cause = format!("the layout `{layout}` does not apply to faces named like it");
                return Err(Diagnostic::cannot("use", self.files[0].path(), cause).into());
            }
        }
        let edges = Edges::of(&images);
        let fit =
            Fit::best(&edges, &readings, reorder && self.options.layout.is_none(), self.options);
        self.remarks.insert(0, format!("{shape} {}", fit.reading.name));
        self.remarks.extend(fit.corrections());
        if !self.options.keep_orientation {
            self.warn_of_seams(&fit, &edges);
        }

        let usual = usual_size(&images);
        let placed = fit.arrangement.iter().filter_map(|placement| {
            Some((mem::take(images.get_mut(placement.image)?), *placement))
        });
        let placed: Vec<_> = placed.collect();
        self.remark_on_uneven(placed.iter().map(|(image, _)| image), usual);
        let (size, nearest) = (self.final_size(usual), self.options.nearest);
        let mut faces: Vec<_> =
            placed.into_par_iter().map(|(image, how)| place(image, how, size, nearest)).collect();
        if !edges.has_bottom() {
            self.remarks.push("filled the missing bottom from the sides".to_owned());
            faces.push(bottom::fill_from(&faces[..4]));
        }
        Ok(Cubemap::new(Face::ALL.map(|face| mem::take(&mut faces[face as usize]))))
    }

    fn final_size(&mut self, natural: u32) -> u32 {
        let limit = self.options.max_face_size.unwrap_or(MAX_FACE_SIZE).clamp(1, MAX_FACE_SIZE);
        let size = self.options.face_size.unwrap_or(natural.min(limit));
        if size != natural {
            let way = if size < natural { "down" } else { "up" };
            let reason = if self.options.face_size.is_none() { " to fit the atlas" } else { "" };
            self.remarks.push(format!("scaled faces {way} from {natural} to {size} px{reason}"));
        }
        size
    }

    fn remark_on_uneven<'a>(&mut self, faces: impl Iterator<Item = &'a DynamicImage>, usual: u32) {
        let mut uneven: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (face, image) in Face::ALL.iter().zip(faces) {
            uneven.entry(image.dimensions()).or_default().push(face.to_string());
        }
        uneven.remove(&(usual, usual));
        for ((width, height), faces) in uneven {
            let which = if faces.len() > 4 { "the faces".to_owned() } else { faces.join(", ") };
            self.remarks.push(format!("resized {which} from {width}×{height}"));
        }
    }

    fn warn_of_seams(&mut self, fit: &Fit, edges: &Edges) {
        let seams = fit.visible_seams(edges);
        let Some([one, other]) = seams.first() else { return };
        let file = |face: &Face| {
            let file = self.files.get(fit.arrangement[*face as usize].image);
            file.filter(|_| self.files.len() > 1).unwrap_or(&self.files[0]).path()
        };
        let mut files = [one, other].map(|face| format!("`{}`", file(face).display())).to_vec();
        files.dedup();
        let mut warning = Diagnostic::warning(format!("a seam shows between {one} and {other}"))
            .note(format!("those faces come from {}", files.join(" and ")));
        if seams.len() > 1 {
            warning = warning.note(format!("{} of the cube's 12 edges do not meet", seams.len()));
        }
        self.warnings.push(warning.hint("if the faces are meant so, pass `--keep-orientation`"));
    }
}

fn require_faces(scheme: Option<Scheme>, files: &[Option<ImageFile>; 6]) -> Result<()> {
    let missing: Vec<_> =
        Face::ALL.into_iter().filter(|&it| files[it as usize].is_none()).collect();
    if missing.iter().all(|&face| face == Face::Down) {
        return Ok(());
    }
    let word = |&face: &Face| format!("`{}`", scheme.unwrap_or(Scheme::Compass).usual_word(face));
    let words = missing.iter().map(word).collect::<Vec<_>>().join(", ");
    let faces = if missing.len() == 1 { "face" } else { "faces" };
    let sibling = files.iter().flatten().next().map(ImageFile::path);
    let sibling = sibling.map(|path| format!(" to go with `{}`", path.display()));
    let message = format!("missing the {faces} {words}{}", sibling.unwrap_or_default());
    Err(Diagnostic::error(message).hint("only the bottom may be left out").into())
}

/// The longer side that most of the images have, so that the fewest are resampled.
fn usual_size(images: &[DynamicImage]) -> u32 {
    let sizes = || images.iter().map(|image| image.width().max(image.height()));
    sizes().max_by_key(|&size| (sizes().filter(|&other| other == size).count(), size)).unwrap_or(1)
}

fn place(mut image: DynamicImage, placement: Placement, size: u32, nearest: bool) -> DynamicImage {
    use Orientation::{FlipHorizontal, NoTransforms, Rotate90, Rotate180, Rotate270};
    pixels::resize(&mut image, size, size, nearest);
    if placement.mirrored {
        image.apply_orientation(FlipHorizontal);
    }
    image.apply_orientation([NoTransforms, Rotate90, Rotate180, Rotate270][placement.turns]);
    image
}
