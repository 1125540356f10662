//! Photoshop's PSD and PSB: the flattened picture that is saved beside the layers.

use ag_psd::psd::ReadOptions;
use ag_psd::reader::{self, PsdReader, ReadError};
use glam::UVec2;
use image::Rgba;

use super::picture::{Fault, Header, Picture, Stream, read_all, wrap};

// Offsets and numbers are from Adobe's Photoshop File Formats Specification.
const HEADER_BYTES: usize = 26;
const PROFILE_RESOURCE: u16 = 1039;
/// Bitmap, greyscale, indexed and RGB.
const LAST_READABLE_MODE: u16 = 3;

pub fn header(stream: Stream) -> Result<Header, Fault> {
    let mut bytes = [0; HEADER_BYTES];
    stream.read_exact(&mut bytes)?;
    let mut file = PsdReader::new(&bytes, Some(14), None);
    let (height, width) = (reader::read_uint32(&mut file)?, reader::read_uint32(&mut file)?);
    let (bits, mode) = (reader::read_uint16(&mut file)?, reader::read_uint16(&mut file)?);
    if bits == 32 {
        let feature = "it is a PSD of 32 bits a channel".into();
        return Err(Fault::Unsupported { feature, cure: "export it as EXR or HDR" });
    }
    if mode > LAST_READABLE_MODE {
        let feature = "it is a PSD in CMYK, Lab or another mode for print".into();
        return Err(Fault::Unsupported {
            feature,
            cure: "choose Image > Mode > RGB Color, and save it",
        });
    }
    Ok(Header::new(width, height, 8))
}

pub fn decode(stream: Stream) -> Result<Picture, Fault> {
    let bytes = read_all(stream)?;
    let mut file = PsdReader::new(&bytes, None, None);
    file.options = ReadOptions {
        skip_layer_image_data: Some(true),
        skip_thumbnail: Some(true),
        skip_linked_files_data: Some(true),
        use_image_data: Some(true),
        ..ReadOptions::default()
    };
    let document = reader::read_psd_from_reader(&mut file)?;
    // The crate reads on past the end, as if there were zeros.
    if file.offset > bytes.len() {
        return Err(Fault::Truncated);
    }
    let version = document.image_resources.and_then(|resources| resources.version_info);
    if version.is_some_and(|version| !version.has_real_merged_data) {
        let feature = "it was saved without a flattened picture".into();
        let cure = "save it with \"Maximize Compatibility\", or export it as PNG";
        return Err(Fault::Unsupported { feature, cure });
    }
    let mut flattened = document.image_data.ok_or(Fault::Truncated)?;
    // Unless the layers say otherwise, a fourth channel is a saved selection.
    if !file.global_alpha {
        flattened.data.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
    }
    let image = wrap::<Rgba<u8>>(UVec2::new(flattened.width, flattened.height), flattened.data)?;
    Ok(Picture::new(image, icc_profile(&bytes).ok().flatten()))
}

/// The crate passes over this resource.
fn icc_profile(bytes: &[u8]) -> Result<Option<&[u8]>, ReadError> {
    let file = &mut PsdReader::new(bytes, Some(HEADER_BYTES), None);
    let palette_bytes = reader::read_uint32(file)?;
    reader::skip_bytes(file, palette_bytes as usize);
    let end = reader::read_uint32(file)? as usize + file.offset;
    while file.offset < end {
        reader::read_signature(file)?;
        let id = reader::read_uint16(file)?;
        reader::read_pascal_string(file, 2)?;
        let length = reader::read_uint32(file)? as usize;
        if id == PROFILE_RESOURCE {
            return reader::read_bytes_slice(file, length).map(Some);
        }
        reader::skip_bytes(file, length.next_multiple_of(2));
    }
    Ok(None)
}

impl From<ReadError> for Fault {
    fn from(cause: ReadError) -> Self {
        match cause {
            ReadError::UnexpectedEndOfBuffer
            | ReadError::ReadingPastEndOfFile
            | ReadError::SectionExceedsFileSize => Self::Truncated,
            cause => Self::damaged(cause),
        }
    }
}
