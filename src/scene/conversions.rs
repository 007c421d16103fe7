//! Makes shapes of what a scene has worked out: of a boolean, a stroke or an offset.

use rustc_hash::FxHashSet;

use super::error::MeshError;
use super::shape::SceneShape;
use super::tree::Scene;
use crate::document::path::{FINE_SHARE, Fitter};
use crate::document::{Details, GroupKind, Layer, Path, Shape, Source, Style};
use crate::geometry::flatness::Flatness;
use crate::geometry::{Cap, FillRule, Join, Quality, Rings, fill_by_rule, is_valid, offset_region};
use crate::mesh::Mesh;

/// A shape with all its curves flattened finely, so that they can be fitted again to what is made from them.
struct Refined {
    scene: Scene,
    fitter: Fitter,
    has_curves: bool,
}

impl Refined {
    fn of(shape: &Shape) -> Self {
        let mut fine = shape.clone();
        let mut tolerance = f64::INFINITY;
        let mut has_curves = false;
        fine.visit_mut(&mut |shape| {
            let is_round = |stroke: &crate::document::Stroke| {
                stroke.geometry.join == Join::Round || stroke.geometry.cap == Cap::Round
            };
            let has_round_stroke = shape.details.style.stroke.as_ref().is_some_and(is_round);
            let is_plain = shape.source.polygon().is_some() && !has_round_stroke;
            let Some(mut path) = shape
                .source
                .to_path()
                .filter(|_| !is_plain && shape.source.group_kind().is_none())
            else {
                return;
            };
            let is_curved = path.flatten().steps.iter().any(|&steps| steps != [0, 0]);
            if is_curved || has_round_stroke {
                has_curves = true;
                tolerance = tolerance.min(path.tolerance);
            }
            path.steps.clear();
            shape.source = Source::Path(path, Quality::Fast.into());
        });
        fine.visit_mut(&mut |shape| {
            if let Some(path) = shape.source.path_mut().filter(|_| has_curves) {
                path.tolerance = FINE_SHARE * tolerance;
            }
        });
        let scene = Scene::of(&[fine]);
        let mut nodes = FxHashSet::default();
        for shape in scene
            .shapes()
            .iter()
            .filter(|shape| shape.group_kind().is_none())
        {
            let within: FxHashSet<u128> = shape
                .curve_points()
                .into_iter()
                .map(|point| point.key())
                .collect();
            nodes.extend(
                shape
                    .rings()
                    .points()
                    .iter()
                    .map(|point| point.key())
                    .filter(|key| !within.contains(key)),
            );
        }
        Self {
            scene,
            fitter: Fitter { tolerance, nodes },
            has_curves,
        }
    }

    /// One shape's worth of valid polygons, with their curves.
    fn source(&self, polygons: &[Rings]) -> Source {
        source_of(polygons, self.has_curves.then_some(&self.fitter))
    }
}

fn source_of(polygons: &[Rings], fitter: Option<&Fitter>) -> Source {
    let mut rings = Rings::default();
    for polygon in polygons {
        rings.append(polygon);
    }
    let mut path = match fitter {
        Some(fitter) => fitter.path(&rings),
        None if polygons.len() == 1 => return Source::of_rings(rings, Quality::Delaunay),
        None => Path::of_rings(&rings),
    };
    // Curves that come very close can touch once they are flattened at other points.
    if polygons.len() != 1 || !is_valid(&path.flatten().rings) {
        path.fill_rule = Some(FillRule::EvenOdd);
    }
    Source::Path(path, Quality::Delaunay.into())
}

impl Shape {
    /// One shape that fills what this one does, with its curves as curves. `None` if nothing is filled.
    ///
    /// A boolean becomes its result. Another group becomes the union of what it paints, in the style of the shape at the
    /// back. An open path stays as it is.
    pub fn flattened(&self) -> Result<Option<Self>, MeshError> {
        if self.source.path().is_some_and(Path::is_open) {
            return Ok(Some(self.clone()));
        }
        let mut filled = self.clone();
        filled.open_frames();
        let has_own_style = filled.has_outline();
        filled.details.style.is_unfilled = false;
        let refined = Refined::of(&filled);
        let polygons = refined.scene.region(0)?;
        let mut details = self.details.clone();
        let back = refined
            .scene
            .shapes()
            .iter()
            .find(|shape| shape.is_painted());
        if !has_own_style && let Some(back) = back {
            details.style = back.details().style.to_filled();
        }
        Ok((!polygons.is_empty()).then(|| Self {
            details,
            source: refined.source(&polygons),
        }))
    }

    /// Turns frames into the groups that paint the same. Within a boolean a frame stands for its box, and stays.
    fn open_frames(&mut self) {
        let Source::Group(group) = &mut self.source else {
            return;
        };
        if matches!(group.kind, GroupKind::Boolean(_)) {
            return;
        }
        let mut children: Vec<Self> = group.children.iter().map(Layer::to_shape).collect();
        for child in &mut children {
            child.open_frames();
        }
        if let GroupKind::Frame { outline, clips } = group.kind.clone() {
            let mut ground = Self::path("", outline);
            if clips {
                children = vec![Self::group(
                    "",
                    GroupKind::Clip,
                    [ground.clone()].into_iter().chain(children),
                )];
            }
            ground.details.style = self.details.style.clone();
            if !ground.details.style.is_unfilled || ground.details.style.stroke.is_some() {
                children.insert(0, ground);
            }
            group.kind = GroupKind::Plain;
        }
        group.children = children.into_iter().map(Layer::from).collect();
    }

    /// A shape that fills what this one's stroke covers, in its colour. `None` if that is nothing.
    pub fn outlined_stroke(&self) -> Result<Option<Self>, MeshError> {
        let Some(stroke) = &self.details.style.stroke else {
            return Ok(None);
        };
        let mut line = if self.source.group_kind().is_some() && !self.is_frame() {
            let Some(flat) = self.flattened()? else {
                return Ok(None);
            };
            flat
        } else {
            self.clone()
        };
        if let Some(outline) = line.source.path().filter(|_| line.is_frame()) {
            line.source = Source::Path(outline.clone(), Quality::Fast.into());
        }
        line.details.style.is_unfilled = true;
        let refined = Refined::of(&line);
        let polygons = refined.scene.region(0)?;
        let style = Style {
            color: Some(stroke.color),
            fringe: self.details.style.fringe,
            ..Style::default()
        };
        let details = Details {
            style,
            ..self.details.clone()
        };
        Ok((!polygons.is_empty()).then(|| Self {
            details,
            source: refined.source(&polygons),
        }))
    }

    /// The shapes that this one's fill grows to, or shrinks to if `distance` is negative. Curves stay curves.
    pub fn offset(&self, distance: f64, join: Join) -> Result<Vec<Self>, MeshError> {
        let flat = if self.source.group_kind().is_some() {
            self.flattened()?
        } else {
            Some(self.clone())
        };
        let Some(mut flat) = flat else {
            return Ok(Vec::new());
        };
        flat.details.style.is_unfilled = false;
        let scene = Scene::of(&[&flat]);
        let shape = &scene.shapes[0];
        let region = shape.own_region()?;
        let Some(path) = shape.path() else {
            let tolerance =
                Flatness::new(shape.tolerance(), shape.bounds().extent()).of_arc(distance);
            return Ok(self.pieces(offset_region(&region, distance, join, tolerance)?));
        };
        let fine = Path {
            tolerance: FINE_SHARE * path.tolerance,
            ..path.clone()
        };
        let polygons = fine.offset(distance, join)?;
        let fitter = Fitter {
            tolerance: path.tolerance,
            nodes: FxHashSet::default(),
        };
        let length = if path.fill_rule.is_some() {
            polygons.len().max(1)
        } else {
            1
        };
        Ok(self.numbered(
            polygons
                .chunks(length)
                .map(|polygons| source_of(polygons, Some(&fitter))),
        ))
    }
}

impl SceneShape {
    /// The shape as it is shown: in its pose, and with no others.
    pub(crate) fn to_shown_shape(&self) -> Shape {
        let mut shape = self.to_shape();
        if let Source::Polygon(polygon) = &mut shape.source {
            polygon.rings = self.rings().into();
            polygon.poses = Default::default();
        }
        shape
    }

    /// The valid polygons that it fills, and those that it strokes if that is asked for or all that it has.
    /// A shape with faults gives its rings as they are.
    pub(crate) fn filled_rings(&self, with_stroke: bool) -> Result<Vec<Rings>, MeshError> {
        if self.refusal().is_some() {
            return Ok(vec![self.rings().clone()]);
        }
        if self.is_operand() {
            return self.own_region();
        }
        let style = &self.details().style;
        let has_stroke = style.stroke.is_some() && (with_stroke || style.is_unfilled);
        let is_whole =
            !self.triangles().is_empty() && (self.inherited.clip.is_none() || self.is_posed());
        if is_whole && !has_stroke {
            return Ok(vec![self.rings().clone()]);
        }
        let meshes = self.build_meshes(false)?;
        let mut polygons: Vec<Rings> = meshes.fills.iter().map(Mesh::rings).collect();
        if let Some(stroke) = meshes.stroke.filter(|_| has_stroke) {
            polygons.extend(fill_by_rule(&stroke.rings(), FillRule::EvenOdd)?);
        }
        Ok(polygons)
    }
}

/// A plain polygon for each piece of what some shapes fill, with its shape's name, from back to front.
///
/// A stroke counts if its shape has no fill, or `with_strokes`. Hidden shapes are left out, and a refused one gives
/// its rings as they are.
pub fn filled_polygons(
    scene: &Scene,
    with_strokes: bool,
) -> Result<Vec<(&str, Rings)>, (&str, MeshError)> {
    let mut polygons = Vec::new();
    for shape in scene.shapes().iter().filter(|shape| shape.is_exported()) {
        let name = shape.details().name.as_str();
        let is_boolean = matches!(shape.group_kind(), Some(GroupKind::Boolean(_)));
        if shape.refusal().is_none()
            && (!shape.is_painted()
                || (is_boolean && shape.fill.error() == Some(MeshError::Operand)))
        {
            continue;
        }
        let own = shape
            .filled_rings(with_strokes)
            .map_err(|error| (name, error))?;
        polygons.extend(own.into_iter().map(|rings| (name, rings)));
    }
    Ok(polygons)
}
