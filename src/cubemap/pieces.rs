//! Five or six pictures to a cube: arranged, judged by their seams, resized and completed.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{UVec2, Vec3, uvec2};
use image::DynamicImage;

use super::account::Account;
use super::fit::{Fit, Reading, Search};
use super::grid::has_shape;
use super::placement::Placement;
use super::recipe::Assembly;
use super::seams::{Belt, Edges, Seam};
use super::{Cubemap, Face, Options, pixels};
use crate::diagnostic::shown;
use crate::{Diagnostic, Result};

const KEEP_HINT: &str = "if the faces are right as they are, pass `--keep-orientation`";

/// Weighs red, green and blue so that a sky by day comes out ahead of grass, sand and rock.
const SKY_COLORS: Vec3 = Vec3::new(-0.5, 0.25, 1.0);

/// The pictures for a cube's faces, in the order in which they were found.
pub struct Pieces {
    /// They may have been scaled down already.
    pub images: Vec<DynamicImage>,
    /// The size that each has in its file.
    pub sizes: Vec<UVec2>,
    /// The file of each, or one file for all.
    pub files: Vec<PathBuf>,
    /// The start of the summary, such as "six 512 px faces".
    pub name: String,
    pub readings: Vec<Reading>,
    /// Whether it is open which picture is which face.
    pub may_reorder: bool,
    /// Whether they were cut from an image that shows no borders between them.
    pub is_one_picture: bool,
}

/// The longer side that most of the pictures have, so that the fewest are resampled.
pub fn usual_size(sizes: &[UVec2]) -> u32 {
    let sides = || sizes.iter().map(|size| size.max_element());
    sides().max_by_key(|&side| (sides().filter(|&other| other == side).count(), side)).unwrap_or(1)
}

impl Pieces {
    /// The cube, and how it was put together.
    pub fn assemble(
        mut self,
        options: &Options,
        account: &mut Account,
    ) -> Result<(Cubemap, Assembly)> {
        self.narrow_readings(options)?;
        let edges = Edges::of(&self.images);
        let fit = self.fit(&edges, options)?;
        account.introduce(format!("{} {}", self.name, fit.reading.name));
        account.remarks.extend(fit.corrections());
        let ends_at_horizon = !options.keep_orientation && self.ends_at_horizon(&fit, &edges);
        if !options.keep_orientation {
            self.judge_seams(&fit, &edges, ends_at_horizon, options, account)?;
        }

        let assembly = Assembly { arrangement: fit.arrangement, ends_at_horizon };
        self.remark_on_uneven(assembly, account);
        let size = account.choose_size(usual_size(&self.sizes), options);
        if ends_at_horizon {
            account.remark("put the half-height sides above the horizon");
        }
        if !edges.has_bottom() {
            account.remark("filled the missing bottom from the sides");
        }
        Ok((assembly.to_cube(self.images, size, options), assembly))
    }

    /// Leaves the readings that suit the pictures and the options.
    fn narrow_readings(&mut self, options: &Options) -> Result<()> {
        let count = self.images.len();
        if count < Face::ALL.len() {
            self.readings.retain(|reading| reading.arrangement[Face::Down as usize].image == count);
        }
        if let Some(layout) = options.layout {
            self.may_reorder = false;
            self.readings.retain(|reading| reading.layout == Some(layout));
            if self.readings.is_empty() {
                let cause = format!("the layout `{layout}` is not for faces with such names");
                return Err(Diagnostic::cannot("use", &self.files[0], cause).into());
            }
        }
        Ok(())
    }

    fn fit(&self, edges: &Edges, options: &Options) -> Result<Fit> {
        let mut readings = self.readings.clone();
        if options.upside_down == Some(true) {
            for reading in &mut readings {
                reading.arrangement = reading.arrangement.map(Placement::flipped);
            }
        }
        let fit =
            Search { edges, readings: &readings, may_reorder: self.may_reorder, options }.best();
        if options.upside_down.is_some() || !fit.has_swapped_caps() {
            return Ok(fit);
        }
        // Faces that are all upside down meet exactly as those with top and bottom swapped do.
        let [named_bottom, named_top] = [Face::Up, Face::Down].map(|cap| {
            pixels::mean_color(&self.images[fit.arrangement[cap as usize].image]).truncate()
        });
        let lead = (named_top - named_bottom).dot(SKY_COLORS);
        // A dark or bright face may be a night or overcast sky, over snow.
        let could_be_land = (40.0..150.0).contains(&(named_top.element_sum() / 3.0));
        if !self.may_reorder || lead > 10.0 {
            Ok(fit.turned_over(&readings))
        } else if lead < -25.0 && could_be_land {
            Ok(fit)
        } else {
            let error = Diagnostic::cannot(
                "use",
                self.file_of(&fit, Face::Down),
                "it is unclear which way up the sky is",
            )
            .note("either every face is upside down, or the top and the bottom are swapped")
            .hint("pass `--upside-down` for the first, or `--upside-down=false` for the second");
            Err(error.into())
        }
    }

    /// The Source engine leaves out the lower halves of the sides, which land hides. Sides that were
    /// squashed instead go with a top that was squashed too, or go on into the bottom.
    fn ends_at_horizon(&self, fit: &Fit, edges: &Edges) -> bool {
        let [sides @ .., top, _] = fit.arrangement;
        sides.iter().all(|side| has_shape(self.sizes[side.image], uvec2(2, 1)))
            && has_shape(self.sizes[top.image], UVec2::ONE)
            && !edges.belt(&fit.arrangement, Belt::Bottom).continues()
    }

    /// Refuses a reading that is plainly wrong, and warns of any other seam.
    fn judge_seams(
        &self,
        fit: &Fit,
        edges: &Edges,
        ends_at_horizon: bool,
        options: &Options,
        account: &mut Account,
    ) -> Result<()> {
        let [sides, top, bottom] = Belt::ALL.map(|belt| edges.seams(&fit.arrangement, belt));
        let is_visible = |seam: &&Seam| seam.join.is_visible();
        let is_guess = options.layout.is_none();
        let has_seams = sides.iter().chain(&top).chain(&bottom).filter(is_visible).count() > 1;
        if is_guess && self.is_one_picture && has_seams {
            let cause = "it is one picture, not a sheet of six faces";
            let error = Diagnostic::cannot("use", &self.files[0], cause)
                .note(format!("it has the shape of a {}, but shows no cells", fit.reading.name))
                .hint("if it is a stretched panorama, pass `--layout panorama`");
            return Err(error.hint(KEEP_HINT).into());
        }

        // A plain bottom is a common choice, since land hides it.
        let bottom_counts =
            !ends_at_horizon && edges.belt(&fit.arrangement, Belt::Bottom).detail >= 1.0;
        let mut seams: Vec<_> = sides.into_iter().chain(top).collect();
        if bottom_counts {
            seams.extend(bottom);
        }
        let visible: Vec<_> = seams.iter().filter(is_visible).collect();
        let worst =
            visible.iter().rev().max_by(|one, other| one.join.step.total_cmp(&other.join.step));
        let Some([one, other]) = worst.map(|seam| seam.banks.map(|bank| bank.face)) else {
            return Ok(());
        };
        let mut files =
            [one, other].map(|face| format!("`{}`", shown(self.file_of(fit, face)))).to_vec();
        files.dedup();
        let files = files.join(" and ");
        let count = format!("{} of the cube's 12 edges do not meet", visible.len());

        let broken = visible.iter().filter(|seam| !seam.is_plain).count();
        if is_guess && 2 * broken > seams.len() {
            let advice = match self.files.len() {
                1 => "if the image has another layout, name it, as in `--layout panorama`",
                _ => {
                    "check that all the files are faces of one sky, or name each with `--north` and so on"
                }
            };
            let error = Diagnostic::error(format!("the faces do not make a sky: {count}"))
                .note(format!("that is the best that {} {} can do", self.name, fit.reading.name))
                .note(format!("the worst seam is between {one} and {other}, from {files}"));
            return Err(error.hint(advice).hint(KEEP_HINT).into());
        }
        let mut warning = Diagnostic::warning(format!("a seam shows between {one} and {other}"))
            .note(format!("those faces come from {files}"));
        if visible.len() > 1 {
            warning = warning.note(count);
        }
        account.warnings.push(warning.hint(KEEP_HINT));
        Ok(())
    }

    fn file_of(&self, fit: &Fit, face: Face) -> &PathBuf {
        self.files.get(fit.arrangement[face as usize].image).unwrap_or(&self.files[0])
    }

    fn remark_on_uneven(&self, assembly: Assembly, account: &mut Account) {
        let usual = usual_size(&self.sizes);
        let mut uneven: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (face, placement) in assembly.arrangement[..self.sizes.len()].iter().enumerate() {
            let size = self.sizes[placement.image];
            if size != assembly.picture_size(face, usual) {
                uneven.entry(size.to_array()).or_default().push(Face::ALL[face].to_string());
            }
        }
        for ([width, height], faces) in uneven {
            let which = if faces.len() > 4 { "the faces".to_owned() } else { faces.join(", ") };
            account.remark(format!("resized {which} from {width}×{height}"));
        }
    }
}
