//! From files to a cubemap: find, decode, cut or resample, and tell what was done.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::slice;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use glam::UVec2;
use image::DynamicImage;
use image::metadata::Orientation;

use super::account::Account;
use super::canvas::Canvas;
use super::file::{ImageFile, MAX_PIXELS};
use super::find::{self, Sky};
use super::fit::{RING_ORDER, Reading};
use super::grid::{Area, has_shape};
use super::names::Scheme;
use super::pieces::{Pieces, usual_size};
use super::shape::{Borders, Shape};
use super::sheet::Sheet;
use super::{
    Cubemap, Face, Layout, MAX_FACE_SIZE, Options, batch, dome, edge, panorama, pixels, tone,
};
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
    load_found(&find(source, options)?, options)
}

/// Reads several skies, as many at once as a bound on memory allows. `progress` is told the share
/// of them that is done.
pub fn load_all(skies: &[(Source, Options)], progress: impl Fn(f32) + Sync) -> Result<Vec<Loaded>> {
    let found = skies.iter().map(|(source, options)| Ok((find(source, options)?, options)));
    let found = found.collect::<Result<Vec<_>>>()?;
    let done = AtomicUsize::new(0);
    batch::map(
        &found,
        |(sky, _)| sky.files().map(ImageFile::decoded_bytes).fold(0, u64::saturating_add),
        |(sky, options)| {
            progress(done.load(Ordering::Relaxed) as f32 / skies.len() as f32);
            let loaded = load_found(sky, options);
            done.fetch_add(1, Ordering::Relaxed);
            loaded
        },
    )
}

fn find(source: &Source, options: &Options) -> Result<Sky> {
    options.validate()?;
    match source {
        Source::Paths(paths) => find::choose(paths, options.set.as_deref()),
        Source::Image(file) => Ok(Sky::Image { file: file.clone(), was_named: true }),
        Source::Faces(files) => {
            Ok(Sky::Faces { scheme: None, files: Face::ALL.map(|face| files.get(&face).cloned()) })
        }
    }
}

fn load_found(sky: &Sky, options: &Options) -> Result<Loaded> {
    let mut loader = Loader { options, account: Account::default() };
    let cubemap = match sky {
        Sky::Image { file, was_named } => loader.whole_image(file, *was_named),
        Sky::Faces { scheme, files } => loader.separate_faces(*scheme, files),
    }?;
    let mut files: Vec<_> = sky.files().filter_map(ImageFile::container).collect();
    files.dedup();
    let Account { remarks, warnings } = loader.account;
    Ok(Loaded { cubemap, summary: printable(&remarks.join("; ")), warnings, files })
}

struct Loader<'a> {
    options: &'a Options,
    account: Account,
}

impl Loader<'_> {
    fn whole_image(&mut self, file: &ImageFile, was_named: bool) -> Result<Cubemap> {
        let path = file.path();
        let decoded = file.decode_within(MAX_PIXELS, self.options.ignore_profile)?;
        self.account.remarks.extend(decoded.remarks.into_iter().map(String::from));
        let mut image = decoded.image;
        self.develop(slice::from_mut(&mut image), &path);

        let name = format!("one {}×{}", image.width(), image.height());
        let nearest = self.options.nearest;
        let shape = match Shape::of(&image, self.options.layout, &path)? {
            Shape::Sheet(sheet) => {
                let pieces = self.cut(image, sheet, name, path)?;
                return pieces.assemble(self.options, &mut self.account);
            }
            shape => shape,
        };
        let natural = match shape {
            Shape::Fisheye(circle) => circle.size.x.div_ceil(2),
            _ => {
                self.check_borders(&image, &path, was_named)?;
                image.width().div_ceil(4)
            }
        };
        let size = self.account.choose_size(natural, self.options);
        let kind = match shape {
            Shape::Fisheye(circle) => {
                image = dome::unwrap_fisheye(&image, circle, size, nearest);
                "fisheye dome; filled the ground from the horizon"
            }
            Shape::HalfPanorama => "upper half of a panorama; filled the ground from the horizon",
            _ if has_shape(Area::of(&image).size, UVec2::new(2, 1)) => "panorama",
            _ => "stretched panorama",
        };
        self.account.introduce(format!("{name} {kind}"));
        if self.options.upside_down == Some(true) {
            image.apply_orientation(Orientation::FlipVertical);
        }
        if !matches!(shape, Shape::Panorama) {
            image = dome::with_ground(image, size, nearest);
        }
        Ok(panorama::to_cube(image, size, nearest))
    }

    /// A picture that only happened to be in a folder has to show that it is a panorama.
    fn check_borders(&mut self, image: &DynamicImage, path: &Path, was_named: bool) -> Result<()> {
        if self.options.keep_orientation || self.options.layout.is_some() {
            return Ok(());
        }
        let borders = Borders::of(image);
        let hint = "to use it as a panorama all the same, pass `--layout panorama`";
        if !was_named && borders.count_open() > 1 {
            let error = Diagnostic::cannot(
                "use",
                path,
                "it is not a panorama, though it has the shape of one",
            )
            .note("the sides of a panorama meet, and its top and bottom rows each show one point");
            return Err(error.hint(hint).into());
        }
        if borders.wrap.is_visible() {
            let warning = Diagnostic::warning("a seam shows in the south")
                .note(format!("the left and right sides of `{}` do not meet", path.display()));
            self.account
                .warnings
                .push(warning.hint("if that is meant so, pass `--keep-orientation`"));
        }
        Ok(())
    }

    fn cut(
        &mut self,
        image: DynamicImage,
        sheet: Sheet,
        name: String,
        path: PathBuf,
    ) -> Result<Pieces> {
        let options = self.options;
        let canvas = (sheet.is_cross() && !options.keep_orientation).then(|| Canvas::new(&image));
        let had_lines = AtomicBool::new(false);
        let cells: Vec<_> = sheet.places.iter().map(|&place| sheet.grid.cell(place)).collect();
        let bytes = |cell: &Area| cell.size.as_u64vec2().element_product() * 4;
        let images = batch::map(&cells, bytes, |&cell| {
            let mut face = pixels::crop(&image, cell);
            if canvas.as_ref().is_some_and(|canvas| canvas.cover_lines(&mut face)) {
                had_lines.store(true, Ordering::Relaxed);
            }
            shrink(&mut face, options);
            Ok(face)
        })?;
        if had_lines.into_inner() {
            self.account.remark("painted over lines of background at the edges");
        }
        Ok(Pieces {
            images,
            sizes: cells.iter().map(|cell| cell.size).collect(),
            files: vec![path],
            name,
            may_reorder: true,
            is_one_picture: edge::is_one_picture(&image, sheet.grid),
            readings: sheet.readings,
        })
    }

    /// With no `scheme`, the user has named each face, and so their order stands.
    fn separate_faces(
        &mut self,
        scheme: Option<Scheme>,
        files: &[Option<ImageFile>; 6],
    ) -> Result<Cubemap> {
        require_faces(scheme, files)?;
        let files: Vec<_> = files.iter().flatten().collect();
        let options = self.options;
        let decode = |file: &&ImageFile| {
            let mut decoded =
                file.decode_within(u64::from(MAX_FACE_SIZE).pow(2), options.ignore_profile)?;
            let size = Area::of(&decoded.image).size;
            shrink(&mut decoded.image, options);
            Ok((decoded, size))
        };
        let (decoded, sizes): (Vec<_>, Vec<_>) =
            batch::map(&files, |file| file.decoded_bytes(), decode)?.into_iter().unzip();
        let remarks = BTreeSet::from_iter(decoded.iter().flat_map(|face| face.remarks.clone()));
        self.account.remarks.extend(remarks.into_iter().map(String::from));
        let mut images: Vec<_> = decoded.into_iter().map(|face| face.image).collect();
        self.develop(&mut images, &files[0].path());

        let count = if images.len() < Face::ALL.len() { "five" } else { "six" };
        let as_named = || vec![Reading::new(Some(Layout::Opengl), "as named", RING_ORDER)];
        let pieces = Pieces {
            name: format!("{count} {} px faces", usual_size(&sizes)),
            images,
            sizes,
            files: files.iter().map(|file| file.path()).collect(),
            readings: scheme.map_or_else(as_named, Scheme::readings),
            may_reorder: scheme.is_some(),
            is_one_picture: false,
        };
        pieces.assemble(options, &mut self.account)
    }

    /// Brings those of `images` that are HDR down to 8 bits.
    fn develop(&mut self, images: &mut [DynamicImage], path: &Path) {
        let Options { exposure, is_night, .. } = *self.options;
        let as_night = is_night && exposure.is_none();
        let stops = if as_night { tone::NIGHT_STOPS } else { exposure.unwrap_or(0.0) };
        match tone::develop(images, stops) {
            Some(stops) => {
                let manner = if as_night { ", as a night" } else { "" };
                self.account.remark(format!("exposed the HDR by {stops:+.1} stops{manner}"));
            }
            None if exposure.is_some_and(|stops| stops != 0.0) => {
                let message = format!("exposure has no effect, as `{}` is not HDR", path.display());
                self.account.warnings.push(Diagnostic::warning(message));
            }
            None => {}
        }
    }
}

/// Frees memory early, by scaling down a face that is larger than it can end up.
fn shrink(face: &mut DynamicImage, options: &Options) {
    /// Any smaller, and edges would no longer show how faces meet.
    const MIN_SIZE: u32 = 256;
    let size = Area::of(face).size.min(UVec2::splat(options.largest_face().max(MIN_SIZE)));
    pixels::resize(face, size.x, size.y, options.nearest);
}

fn require_faces(scheme: Option<Scheme>, files: &[Option<ImageFile>; 6]) -> Result<()> {
    let missing: Vec<_> =
        Face::ALL.into_iter().filter(|&face| files[face as usize].is_none()).collect();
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
