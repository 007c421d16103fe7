//! PNG and JPEG images, as the canvas shows them and as glTF embeds them.

use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::disk;

/// The longest side of an image that is read.
const MAX_SIDE: u32 = 16_384;

/// For a JPEG that has to be encoded again.
const JPEG_QUALITY: u8 = 95;

fn decoder<'a>(bytes: impl BufRead + Seek + 'a) -> Result<impl ImageDecoder + 'a, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
    let mut reader = ImageReader::new(bytes).with_guessed_format()?;
    reader.limits(limits);
    reader.into_decoder()
}

/// The pixels, turned as the image's EXIF orientation says.
pub fn decode(bytes: impl BufRead + Seek) -> Result<DynamicImage, ImageError> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation()?;
    Limits::default().reserve(decoder.total_bytes())?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

/// Why the image at `path` cannot be read, as a sentence.
pub fn describe(path: &Path, error: ImageError) -> String {
    let cause = match error {
        ImageError::Limits(_) => {
            format!("the limit is {MAX_SIDE} pixels a side, and 512 MiB decoded")
        }
        other => other.to_string(),
    };
    format!("Cannot read {}: {cause}.", path.display())
}

/// An image whose pixels are stored upright, since glTF's readers ignore EXIF.
#[derive(Debug)]
pub(super) struct Embedded {
    pub bytes: Vec<u8>,
    pub format: ImageFormat,
    /// Whether any pixel is not opaque.
    pub is_translucent: bool,
}

impl Embedded {
    /// Only a PNG or a JPEG is embedded, whatever file a document names.
    pub fn open(path: &Path) -> Result<Self, String> {
        let bytes = if path.is_file() {
            disk::read_bytes(path).map_err(|error| error.to_string())?
        } else {
            Vec::new()
        };
        match image::guess_format(&bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
                Self::new(bytes, format).map_err(|error| describe(path, error))
            }
            _ => Err(format!(
                "The texture {} is missing, or is not a PNG or a JPEG.",
                path.display()
            )),
        }
    }

    fn new(mut bytes: Vec<u8>, format: ImageFormat) -> Result<Self, ImageError> {
        let mut header = decoder(Cursor::new(&bytes))?;
        let is_turned = header.orientation()? != Orientation::NoTransforms;
        let has_alpha = header.color_type().has_alpha();
        drop(header);
        if !is_turned && !has_alpha {
            return Ok(Self {
                bytes,
                format,
                is_translucent: false,
            });
        }
        let picture = decode(Cursor::new(&bytes))?;
        if is_turned {
            bytes.clear();
            match format {
                ImageFormat::Jpeg => picture
                    .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?,
                _ => picture.write_to(Cursor::new(&mut bytes), format)?,
            }
        }
        let is_translucent = has_alpha
            && picture
                .into_rgba8()
                .pixels()
                .any(|pixel| pixel[3] < u8::MAX);
        Ok(Self {
            bytes,
            format,
            is_translucent,
        })
    }
}
