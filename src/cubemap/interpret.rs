//! Works out how a sky's pictures make a cube, and tells what was done.

use std::path::{Path, PathBuf};

use glam::UVec2;
use image::DynamicImage;

use super::account::Account;
use super::canvas::{self, Canvas};
use super::fit::{RING_ORDER, Reading};
use super::grid::{Area, has_shape};
use super::names::Scheme;
use super::pieces::{Pieces, usual_size};
use super::recipe::{Cell, Form, Projection, Recipe};
use super::shape::{Borders, Shape};
use super::sheet::Sheet;
use super::sky::{Pictures, Sky, shrink};
use super::{Cubemap, Face, ImageFile, Layout, Options, batch, edge, pixels, tone};
use crate::diagnostic::shown;
use crate::{Diagnostic, Result};

/// The cube that the `pictures` of `sky` make, and the way to make it.
pub fn interpret(
    sky: &Sky,
    mut pictures: Pictures,
    options: &Options,
    account: &mut Account,
) -> Result<(Cubemap, Recipe)> {
    account.remarks.extend(pictures.remarks.iter().map(|&remark| remark.to_owned()));
    let mut interpreter = Interpreter { options, account };
    let paths: Vec<_> = sky.files().map(ImageFile::path).collect();
    let gain = interpreter.develop(&mut pictures.images, &paths[0]);
    let (cubemap, form) = match *sky {
        Sky::Image { was_named, .. } => {
            let (image, path) = (pictures.images.remove(0), &paths[0]);
            match Shape::of(&image, options.layout, path)? {
                Shape::Sheet(sheet) => interpreter.sheet(image, sheet, path),
                Shape::Projected(projection) => {
                    interpreter.projected(image, projection, path, was_named)
                }
            }
        }
        Sky::Faces { scheme, .. } => interpreter.faces(pictures, scheme, paths),
    }?;
    Ok((cubemap, Recipe { gain, form }))
}

struct Interpreter<'a> {
    options: &'a Options,
    account: &'a mut Account,
}

impl Interpreter<'_> {
    fn projected(
        &mut self,
        image: DynamicImage,
        projection: Projection,
        path: &Path,
        was_named: bool,
    ) -> Result<(Cubemap, Form)> {
        let natural = if let Projection::Fisheye(circle) = projection {
            circle.size.x.div_ceil(2)
        } else {
            self.check_borders(&image, path, was_named)?;
            image.width().div_ceil(4)
        };
        let size = self.account.choose_size(natural, self.options);
        let kind = match projection {
            Projection::Fisheye(_) => "fisheye dome; filled the ground from the horizon",
            Projection::HalfPanorama => {
                "upper half of a panorama; filled the ground from the horizon"
            }
            _ if has_shape(Area::of(&image).size, UVec2::new(2, 1)) => "panorama",
            _ => "stretched panorama",
        };
        self.account.introduce(format!("{} {kind}", describe(&image)));
        Ok((projection.to_cube(image, size, self.options), Form::Projected(projection)))
    }

    /// A picture that only happened to be in a folder has to show that it is a panorama.
    fn check_borders(&mut self, image: &DynamicImage, path: &Path, was_named: bool) -> Result<()> {
        if self.options.keep_orientation || self.options.layout.is_some() {
            return Ok(());
        }
        let borders = Borders::of(image);
        let hint = "to use it as a panorama anyway, pass `--layout panorama`";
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
                .note(format!("the left and right sides of `{}` do not meet", shown(path)));
            self.account
                .warnings
                .push(warning.hint("if you want it that way, pass `--keep-orientation`"));
        }
        Ok(())
    }

    fn sheet(&mut self, image: DynamicImage, sheet: Sheet, path: &Path) -> Result<(Cubemap, Form)> {
        let options = self.options;
        let canvas = (sheet.is_cross() && !options.keep_orientation).then(|| Canvas::new(&image));
        let areas: Vec<_> = sheet.places.iter().map(|&place| sheet.grid.cell(place)).collect();
        let bytes = |area: &Area| area.size.as_u64vec2().element_product() * 4;
        let cut = batch::map(&areas, bytes, |&area| {
            let mut face = pixels::crop(&image, area);
            let line_depths = canvas.as_ref().map_or([0; 4], |canvas| canvas.line_depths(&face));
            canvas::cover_lines(&mut face, line_depths);
            shrink(&mut face, options);
            Ok((face, Cell { area, line_depths }))
        })?;
        let (images, cells): (Vec<_>, Vec<_>) = cut.into_iter().unzip();
        if cells.iter().any(|cell| cell.line_depths != [0; 4]) {
            self.account.remark("painted over lines of background at the edges");
        }
        let pieces = Pieces {
            images,
            sizes: areas.iter().map(|area| area.size).collect(),
            files: vec![path.to_owned()],
            name: describe(&image),
            may_reorder: true,
            is_one_picture: edge::is_one_picture(&image, sheet.grid),
            readings: sheet.readings,
        };
        drop(image);
        let (cubemap, assembly) = pieces.assemble(options, self.account)?;
        Ok((cubemap, Form::Sheet(cells, assembly)))
    }

    /// With no `scheme`, the user has named each face, and so their order stands.
    fn faces(
        &mut self,
        Pictures { images, sizes, .. }: Pictures,
        scheme: Option<Scheme>,
        files: Vec<PathBuf>,
    ) -> Result<(Cubemap, Form)> {
        let count = if images.len() < Face::ALL.len() { "five" } else { "six" };
        let as_named = || vec![Reading::new(Some(Layout::Opengl), "as named", RING_ORDER)];
        let pieces = Pieces {
            name: format!("{count} {} px faces", usual_size(&sizes)),
            images,
            sizes,
            files,
            readings: scheme.map_or_else(as_named, Scheme::readings),
            may_reorder: scheme.is_some(),
            is_one_picture: false,
        };
        let (cubemap, assembly) = pieces.assemble(self.options, self.account)?;
        Ok((cubemap, Form::Faces(assembly)))
    }

    /// Brings those of `images` that are HDR down to 8 bits, and gives the gain that it used.
    fn develop(&mut self, images: &mut [DynamicImage], path: &Path) -> f32 {
        let Options { exposure, is_night, .. } = *self.options;
        let as_night = is_night && exposure.is_none();
        let stops = if as_night { tone::NIGHT_STOPS } else { exposure.unwrap_or(0.0) };
        let Some(gain) = tone::gain(images, stops) else {
            if exposure.is_some_and(|stops| stops != 0.0) {
                let message = format!("exposure has no effect, as `{}` is not HDR", shown(path));
                self.account.warnings.push(Diagnostic::warning(message));
            }
            return 1.0;
        };
        let manner = if as_night { ", as a night" } else { "" };
        self.account.remark(format!("exposed the HDR by {:+.1} stops{manner}", gain.log2()));
        tone::develop(images, gain);
        gain
    }
}

fn describe(image: &DynamicImage) -> String {
    format!("one {}×{}", image.width(), image.height())
}
