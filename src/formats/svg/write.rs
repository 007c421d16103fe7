//! Writes the exported shapes, or their triangles, as SVG that looks like the canvas.

use std::io::{self, Write};

use super::markup::escaped;
use crate::document::Color;
use crate::formats::export::{Batch, Export};
use crate::geometry::{Bounds, Exact, Point, chain};

fn paint(color_key: &str, opacity_key: &str, Color([red, green, blue, alpha]): Color) -> String {
    format!(r#"{color_key}="{}" {opacity_key}="{}""#, Color([red, green, blue, u8::MAX]), f32::from(alpha) / 255.0)
}

pub(in crate::formats) fn write(out: &mut dyn Write, Export { batches, settings, .. }: &Export) -> io::Result<()> {
    // SVG's Y runs down, which the coordinates may do already.
    let place = |&[x, y, _]: &[f64; 3]| Point::new(x, if settings.y_down { y } else { 0.0 - y });
    let bounds = Some(Bounds::of(batches.iter().flat_map(|batch| &batch.solid.positions).map(place)))
        .filter(|bounds| !bounds.is_empty());
    let [x, y, width, height] =
        bounds.map_or([0.0, 0.0, 1.0, 1.0], |b| [b.min.x, b.min.y, b.size().x, b.size().y]).map(Exact);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}">"#)?;
    for (number, Batch { solid, parts, .. }) in batches.iter().enumerate() {
        let (part, points): (_, Vec<Point>) = (&parts[0], solid.positions.iter().map(place).collect());
        let (style, own) = (&part.shape.details.style, Bounds::of(points.iter().copied()));
        let fill = match (style.border.filter(|_| part.is_border), style.gradient) {
            (Some(border), _) => paint("fill", "fill-opacity", border.color),
            (None, None) => paint("fill", "fill-opacity", style.fill()),
            (None, Some(gradient)) => {
                let direction = Point::at_degrees(-gradient.degrees);
                let half =
                    direction * (((direction.x * own.size().x).abs() + (direction.y * own.size().y).abs()) / 2.0);
                let [x1, y1, x2, y2] = [
                    own.center().x - half.x,
                    own.center().y - half.y,
                    own.center().x + half.x,
                    own.center().y + half.y,
                ]
                .map(Exact);
                let [from, to] = [style.fill(), gradient.to].map(|color| paint("stop-color", "stop-opacity", color));
                write!(
                    out,
                    r#"<linearGradient id="g{number}" gradientUnits="userSpaceOnUse" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}">"#
                )?;
                writeln!(out, r#"<stop offset="0" {from}/><stop offset="1" {to}/></linearGradient>"#)?;
                format!(r##"fill="url(#g{number})""##)
            }
        };
        write!(out, "<path {fill} ")?;
        let ring = |out: &mut dyn Write, ring: &[Point]| {
            ring.iter().enumerate().try_for_each(|(at, point)| {
                write!(out, "{}{} {}", if at == 0 { 'M' } else { 'L' }, Exact(point.x), Exact(point.y))
            })?;
            write!(out, "Z")
        };
        if settings.svg_triangles {
            write!(
                out,
                r#"stroke="black" stroke-opacity="0.5" stroke-linejoin="round" stroke-width="{}" d=""#,
                (width.0.max(height.0) / 800.0) as f32
            )?;
            solid
                .triangles
                .iter()
                .try_for_each(|triangle| ring(out, &triangle.map(|vertex| points[vertex as usize])))?;
        } else {
            write!(out, r#"d=""#)?;
            let loops = chain::loops(&points, solid.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
            loops.iter().try_for_each(|points| ring(out, points))?;
        }
        writeln!(out, r#""><title>{}</title></path>"#, escaped(&part.name))?;
    }
    writeln!(out, "</svg>")
}
