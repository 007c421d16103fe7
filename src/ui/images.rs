//! Textures and reference images, decoded off the drawing thread.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::egui::{
    Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureId, TextureOptions,
};
use rustc_hash::FxHashMap;

use super::task::Task;
use crate::formats::texture;
use crate::render::Image;

/// Larger images are shown at this size, which every GPU takes.
const SHOWN_SIDE: u32 = 2048;
/// A large image takes much memory while it is decoded.
const MOST_AT_ONCE: usize = 2;

fn options(repeats: bool) -> TextureOptions {
    let options = if repeats {
        TextureOptions::LINEAR_REPEAT
    } else {
        TextureOptions::LINEAR
    };
    options.with_mipmap_mode(Some(TextureFilter::Linear))
}

type Loaded = Result<TextureHandle, String>;

/// egui keeps the sampler with the pixels, so an image that repeats on one shape and not on another is loaded twice.
#[derive(Default)]
pub(super) struct Images {
    loaded: RefCell<FxHashMap<Image, Loaded>>,
    loading: RefCell<FxHashMap<Image, Task<Loaded>>>,
    checker: OnceCell<TextureHandle>,
}

pub(super) fn decode(
    context: &Context,
    bytes: impl std::io::BufRead + std::io::Seek,
    repeats: bool,
) -> Result<TextureHandle, image::ImageError> {
    let picture = texture::decode(bytes)?;
    let is_large = picture.width().max(picture.height()) > SHOWN_SIDE;
    let pixels = if is_large {
        picture.thumbnail(SHOWN_SIDE, SHOWN_SIDE)
    } else {
        picture
    }
    .into_rgba8();
    let size = [pixels.width(), pixels.height()].map(|side| side as usize);
    Ok(context.load_texture(
        "image",
        ColorImage::from_rgba_unmultiplied(size, &pixels),
        options(repeats),
    ))
}

pub(super) fn load(context: &Context, path: &Path, repeats: bool) -> Loaded {
    let read = || match path.is_file() {
        true => decode(
            context,
            std::io::BufReader::new(std::fs::File::open(path)?),
            repeats,
        ),
        false => Err(std::io::Error::other("there is no such file").into()),
    };
    read().map_err(|error| texture::describe(path, error))
}

impl Images {
    /// The image, or why it is not there yet or at all.
    pub fn get(&self, context: &Context, path: &Path, repeats: bool) -> Loaded {
        let mut loaded = self.loaded.borrow_mut();
        let mut loading = self.loading.borrow_mut();
        loading.retain(|image, task| {
            let Some(result) = task.poll(Duration::ZERO) else {
                return true;
            };
            loaded.insert(
                image.clone(),
                result.unwrap_or_else(|crashed| Err(crashed.to_string())),
            );
            false
        });
        let image = Image {
            path: path.to_owned(),
            repeats,
        };
        if let Some(result) = loaded.get(&image) {
            return result.clone();
        }
        if loading.len() < MOST_AT_ONCE {
            let path = image.path.clone();
            let shared = context.clone();
            loading
                .entry(image)
                .or_insert_with(|| Task::start(context, move |_| load(&shared, &path, repeats)));
        }
        Err("Loading…".to_owned())
    }

    /// Takes an image that has just been read, in place of what the file held before.
    pub fn insert(&mut self, path: PathBuf, texture: TextureHandle) {
        self.loading.get_mut().retain(|image, _| image.path != path);
        self.loaded.get_mut().retain(|image, _| image.path != path);
        self.loaded.get_mut().insert(
            Image {
                path,
                repeats: false,
            },
            Ok(texture),
        );
    }

    /// A checkerboard like the fill shader's, for the view of the uvs.
    pub fn checker(&self, context: &Context) -> TextureId {
        let pixel = |number: usize| {
            let x = number % 256;
            let y = number / 256;
            let is_dark = (x / 32 + y / 32) % 2 == 1;
            let is_letter = is_dark
                && matches!(
                    (x % 32, y % 32),
                    (12..15, 9..23) | (12..21, 9..12) | (12..19, 15..17)
                );
            Color32::from_gray(
                (200 + x / 20 + (255 - y) / 6 - if is_dark && !is_letter { 45 } else { 0 }) as u8,
            )
        };
        self.checker
            .get_or_init(|| {
                context.load_texture(
                    "checker",
                    ColorImage::new([256; 2], (0..256 * 256).map(pixel).collect()),
                    options(true),
                )
            })
            .id()
    }
}
