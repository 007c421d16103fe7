//! Textures and reference images, decoded off the drawing thread.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use eframe::egui::{Color32, ColorImage, Context, TextureFilter, TextureHandle, TextureId, TextureOptions};
use rustc_hash::FxHashMap;

use super::App;
use super::jobs::Hold;
use crate::document::{Color, Contour, Details, Figure, LiveShape, Primitive, Shape, Source};
use crate::formats::texture;
use crate::geometry::{Point, Quality};

/// Larger images are shown at this size, which every GPU takes.
const SHOWN_SIDE: u32 = 2048;

fn options(repeats: bool) -> TextureOptions {
    let options = if repeats { TextureOptions::LINEAR_REPEAT } else { TextureOptions::LINEAR };
    options.with_mipmap_mode(Some(TextureFilter::Linear))
}

type Loaded = Result<TextureHandle, String>;

/// egui keeps the sampler with the pixels, so an image that repeats on one shape and not on another is loaded twice.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    path: PathBuf,
    repeats: bool,
}

#[derive(Default)]
pub(super) struct Images {
    by_key: RefCell<FxHashMap<Key, Arc<OnceLock<Loaded>>>>,
    checker: OnceCell<TextureHandle>,
}

pub(super) fn decode(
    context: &Context,
    bytes: impl std::io::BufRead + std::io::Seek,
    repeats: bool,
) -> Result<TextureHandle, image::ImageError> {
    let picture = texture::decode(bytes)?;
    let is_large = picture.width().max(picture.height()) > SHOWN_SIDE;
    let pixels = if is_large { picture.thumbnail(SHOWN_SIDE, SHOWN_SIDE) } else { picture }.into_rgba8();
    let size = [pixels.width(), pixels.height()].map(|side| side as usize);
    Ok(context.load_texture("image", ColorImage::from_rgba_unmultiplied(size, &pixels), options(repeats)))
}

fn load(context: &Context, path: &Path, repeats: bool) -> Loaded {
    let read = || match path.is_file() {
        true => decode(context, std::io::BufReader::new(std::fs::File::open(path)?), repeats),
        false => Err(std::io::Error::other("there is no such file").into()),
    };
    read().map_err(|error| texture::describe(path, error))
}

impl Images {
    /// The image, or why it is not there yet or at all.
    pub fn get(&self, context: &Context, path: &Path, repeats: bool) -> Loaded {
        let mut by_key = self.by_key.borrow_mut();
        let slot = by_key.entry(Key { path: path.to_owned(), repeats }).or_insert_with(|| {
            let (slot, context, path) = (Arc::new(OnceLock::new()), context.clone(), path.to_owned());
            let shared = Arc::clone(&slot);
            rayon::spawn(move || {
                shared.get_or_init(|| load(&context, &path, repeats));
                context.request_repaint();
            });
            slot
        });
        slot.get().cloned().unwrap_or_else(|| Err("Loading…".to_owned()))
    }

    /// A checkerboard like the fill shader's, for uvs that it does not know.
    pub fn checker(&self, context: &Context) -> TextureId {
        let pixel = |number: usize| {
            let (x, y) = (number % 256, number / 256);
            let is_dark = (x / 32 + y / 32) % 2 == 1;
            let is_letter = is_dark && matches!((x % 32, y % 32), (12..15, 9..23) | (12..21, 9..12) | (12..19, 15..17));
            Color32::from_gray((200 + x / 20 + (255 - y) / 6 - if is_dark && !is_letter { 45 } else { 0 }) as u8)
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

impl App {
    /// Makes an image the selected shapes' texture, or adds it behind everything to draw over.
    pub(super) fn use_image(&mut self, given: PathBuf, is_reference: bool) {
        let (context, path) = (self.context.clone(), std::path::absolute(&given).unwrap_or(given));
        self.spawn(Hold::Document, move |progress| {
            progress.report("Reading the image…", 0.3);
            let loaded = load(&context, &path, false);
            move |app: &mut App| match loaded {
                Ok(image) => {
                    let size = Point::from(image.resolution().map(|side| side as f64));
                    let mut by_key = app.images.by_key.borrow_mut();
                    by_key.retain(|key, _| key.path != path);
                    by_key.insert(Key { path: path.clone(), repeats: false }, Arc::new(Ok(image).into()));
                    drop(by_key);
                    if is_reference { app.add_reference(path, size) } else { app.set_texture(&path) }
                }
                Err(error) => app.fail(error),
            }
        });
    }

    fn set_texture(&mut self, path: &Path) {
        self.editor.edit_details(|details| {
            if details.style.texture.replace(path.to_owned()).is_none() {
                (details.style.color, details.style.gradient) = (Some(Color::WHITE), None);
            }
        });
        self.editor.commit("Set texture");
    }

    fn add_reference(&mut self, path: PathBuf, pixels: Point) {
        let view = self.editor.camera.visible();
        let size = pixels * (0.8 * (view.size().x / pixels.x).min(view.size().y / pixels.y));
        let frame = Contour::Primitive(Primitive::new(Figure::Rectangle, view.center(), size));
        let mut details =
            Details { is_reference: true, locked: true, ..Details::named(crate::formats::files::shape_name(&path)) };
        (details.style.color, details.style.texture) = (Some(Color([255, 255, 255, 140])), Some(path));
        let source = Source::of_path(crate::document::Path::new(vec![frame]), Quality::Fast, Vec::new());
        self.editor.edit().insert(0, [LiveShape::new(Shape { details, source })]);
        self.editor.commit("Add reference image");
        self.tell("Added the image behind everything, locked. Unlock it in the list to move it. It is never exported.");
    }
}
