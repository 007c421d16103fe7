//! A texture looks in an engine as it does on the canvas.

use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, Rgb, RgbImage, Rgba, RgbaImage};
use shapewright::document::{Shape, UvMode};
use shapewright::formats::export::Settings;
use shapewright::geometry::{Bounds, Point, Rings};

use crate::glb::Glb;

fn textured(image: &Path) -> Shape {
    let mut shape = Shape::polygon("a", Rings::new([[[0., 0.], [8., 0.], [8., 8.], [0., 8.]]]));
    shape.details.style.texture = Some(image.to_owned());
    shape
}

fn png(folder: &Path, last_alpha: u8) -> PathBuf {
    let path = folder.join("a.png");
    RgbaImage::from_fn(2, 1, |x, _| {
        Rgba([200, 0, 0, [255, last_alpha][x as usize]])
    })
    .save(&path)
    .unwrap();
    path
}

#[test]
fn a_fringe_neither_tints_a_texture_nor_reaches_its_far_side() {
    let mut shape = textured(Path::new("a.png"));
    shape.details.style.fringe = 1.0;
    let fill = shape.meshes().unwrap().fills.remove(0);
    assert_eq!(
        fill.colors,
        [[[255; 4]; 4], [[255, 255, 255, 0]; 4]].concat()
    );
    assert_eq!(
        Bounds::of(fill.uvs),
        Bounds::between(Point::ZERO, Point::new(1.0, 1.0))
    );

    shape.details.style.uv = UvMode::World(8.0);
    assert_eq!(
        Bounds::of(shape.meshes().unwrap().fills.remove(0).uvs).max,
        Point::new(1.125, 1.125)
    );
}

#[test]
fn a_sampler_repeats_only_where_the_uvs_do() {
    const REPEAT: u64 = 10497;
    const CLAMP: u64 = 33071;
    let folder = tempfile::tempdir().unwrap();
    let shared =
        |width, height| UvMode::Shared(Bounds::between(Point::ZERO, Point::new(width, height)));
    let modes = [
        (UvMode::Stretch, [CLAMP, CLAMP]),
        (UvMode::KeepAspect, [CLAMP, CLAMP]),
        (UvMode::World(8.0), [REPEAT, REPEAT]),
        (shared(9.0, 8.0), [CLAMP, CLAMP]),
        (shared(9.0, 4.0), [CLAMP, REPEAT]),
        (shared(4.0, 9.0), [REPEAT, CLAMP]),
    ];
    let shapes = modes.map(|(uv, _)| {
        let mut shape = textured(&png(folder.path(), 255));
        shape.details.style.uv = uv;
        shape.details.style.fringe = 1.0;
        shape
    });
    let glb = Glb::of(&shapes, Settings::default());
    for (mesh, (mode, wanted)) in modes.into_iter().enumerate() {
        let material = glb.get("materials", &glb.primitives(mesh)[0]["material"]);
        let texture = glb.get(
            "textures",
            &material["pbrMetallicRoughness"]["baseColorTexture"]["index"],
        );
        assert_eq!(
            ["wrapS", "wrapT"].map(|axis| glb.get("samplers", &texture["sampler"])[axis]
                .as_u64()
                .unwrap()),
            wanted,
            "{mode:?}"
        );
    }
    assert_eq!(glb.json["images"].as_array().unwrap().len(), 1);
}

#[test]
fn a_texture_is_blended_only_if_a_pixel_is_translucent() {
    let folder = tempfile::tempdir().unwrap();
    for (alpha, is_blended) in [(255, false), (254, true)] {
        let path = png(folder.path(), alpha);
        let glb = Glb::of(&[textured(&path)], Settings::default());
        assert_eq!(glb.is_blended(&glb.primitives(0)[0]), is_blended);
        assert_eq!(
            glb.view(&glb.json["images"][0]["bufferView"]),
            std::fs::read(path).unwrap()
        );
    }
}

#[test]
fn a_jpeg_that_exif_turns_is_embedded_upright() {
    // A TIFF header and one entry: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let stored = RgbImage::from_fn(32, 16, |x, _| {
        Rgb(if x < 16 { [255, 0, 0] } else { [0, 0, 255] })
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.jpg");
    let mut encoder = JpegEncoder::new(std::fs::File::create(&path).unwrap());
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    stored.write_with_encoder(encoder).unwrap();

    let glb = Glb::of(&[textured(&path)], Settings::default());
    let bytes = glb.view(&glb.json["images"][0]["bufferView"]);
    let embedded = image::load_from_memory(bytes).unwrap().into_rgb8();
    assert_eq!(embedded.dimensions(), (16, 32));
    assert!(embedded[(8, 4)][0] > 240 && embedded[(8, 28)][2] > 240);
    assert!(!bytes.windows(4).any(|tag| tag == b"Exif"));
}
