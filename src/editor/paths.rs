//! The commands on a shape's points, contours and triangles.

use std::collections::BTreeSet;

use super::{Conversion, Editor, Request, Selection};
use crate::document::{EditError, Layer, Path, Shape, ShapeId, Source};
use crate::geometry::{FillRule, Place, Point, Quality, Rings, Splice};
use crate::scene::SceneShape;

impl Editor {
    /// Adds or removes points of a polygon, as they are in the pose that is shown.
    pub(super) fn splice(&mut self, id: ShapeId, splice: &Splice) {
        let pose = self.scene[id].shown_pose();
        self.edit().splice_in_pose(id, pose, splice);
    }

    /// Adds a vertex on an edge, as part of the open transaction, and selects it.
    pub(super) fn insert_vertex(&mut self, id: ShapeId, edge: u32, point: Point) {
        let shape = &self.scene[id];
        if shape.is_polygon() {
            let splice = Splice::insert(shape.rings(), edge, point);
            self.splice(id, &splice);
        } else {
            let mut path = shape.to_path();
            path.insert_node(shape.nodes().place(edge), point);
            self.edit().set_path(id, path);
        }
        self.select(Selection::of_vertices(id, [edge + 1]));
    }

    /// Adds a vertex in the middle of the selected edge.
    pub(super) fn split_edge(&mut self) {
        let Some((id, edge)) = self.selected_edge() else {
            return;
        };
        let Some(middle) = self.scene[id].midpoint(edge) else {
            return;
        };
        self.insert_vertex(id, edge, middle);
        self.commit("Insert vertex");
    }

    /// The edge whose two ends are all that is selected.
    pub(crate) fn selected_edge(&self) -> Option<(ShapeId, u32)> {
        let id = self.selection.only_shape()?;
        let ends = self.selection.vertices(id).filter(|ends| ends.len() == 2)?;
        let leads_to_other = |&&end: &&u32| {
            let shape = &self.scene[id];
            let next = shape.nodes().next(end);
            next != end
                && ends.contains(&next)
                && !shape
                    .path()
                    .is_some_and(|path| path.is_gap(shape.nodes().place(end)))
        };
        ends.iter().find(leads_to_other).map(|&edge| (id, edge))
    }

    /// False, with nothing done, if too little would be left of the outline.
    pub(super) fn delete_vertices(&mut self, id: ShapeId, vertices: &BTreeSet<u32>) -> bool {
        match self.scene[id].path().cloned() {
            Some(mut path) => path
                .remove_nodes(vertices)
                .then(|| self.edit().set_path(id, path))
                .is_some(),
            None => deletion(self.scene[id].rings(), vertices)
                .map(|splice| self.splice(id, &splice))
                .is_some(),
        }
    }

    /// Adds a copy of a hole, as part of the open transaction, and selects it.
    pub(super) fn duplicate_hole(&mut self, id: ShapeId, ring: u32) {
        let shape = &self.scene[id];
        let first = self.scene[id].nodes().points().len() as u32;
        let copy = first..first + shape.nodes().span(ring).len() as u32;
        if shape.is_polygon() {
            let splice = Splice::add_ring(shape.rings(), shape.rings().ring(ring));
            self.splice(id, &splice);
        } else {
            self.edit().edit_path(id, |path| {
                path.contours.push(path.contours[ring as usize].clone());
            });
        }
        self.select(Selection::of_vertices(id, copy));
    }

    /// Widens the selected vertices to their whole rings.
    pub(super) fn select_rings(&mut self) {
        let mut selection = Selection::default();
        for (id, vertices) in self.selection.iter() {
            let rings = self.scene[id].nodes();
            let touched: BTreeSet<u32> = vertices
                .iter()
                .map(|&vertex| rings.ring_of(vertex))
                .collect();
            selection.add(Selection::of_vertices(
                id,
                touched.into_iter().flat_map(|ring| rings.span(ring)),
            ));
        }
        self.select(selection);
    }

    /// The selected shapes that have points of their own, and are not locked.
    fn selected_figures(&self) -> Vec<ShapeId> {
        let mut ids = self.selected_unlocked();
        ids.retain(|&id| self.scene[id].is_figure());
        ids
    }

    /// Changes each selected node, as part of the open transaction. A shape that is selected whole has all changed.
    pub(crate) fn edit_nodes(&mut self, edit: impl Fn(&mut Path, Place)) {
        for id in self.selected_figures() {
            let shape = &self.scene[id];
            let nodes = shape.nodes();
            let chosen = self
                .selection
                .vertices(id)
                .filter(|chosen| !chosen.is_empty());
            let before = shape.to_path();
            let mut path = before.clone();
            for node in (0..nodes.points().len() as u32)
                .filter(|node| chosen.is_none_or(|chosen| chosen.contains(node)))
            {
                edit(&mut path, nodes.place(node));
            }
            if path != before && shape.circle().is_none() {
                self.edit().set_path(
                    id,
                    Path {
                        steps: Vec::new(),
                        ..path
                    },
                );
            }
        }
    }

    pub(super) fn smooth_selection(&mut self, smooth: bool) {
        self.edit_nodes(|path, place| path.set_smooth(place, smooth));
        self.commit(if smooth { "Make smooth" } else { "Make sharp" });
    }

    /// Triangulates the selected polygons afresh, at a new quality or at their own.
    pub(crate) fn retriangulate_selection(&mut self, quality: Option<Quality>) {
        for id in self.selected_back_to_front() {
            if let Some(own) = self.scene[id].mesh().map(|mesh| mesh.quality()) {
                self.edit().retriangulate(id, quality.unwrap_or(own));
            }
        }
        self.commit("Retriangulate");
    }

    /// Turns a circle, or the primitives of a path, into nodes and curves, as part of the open transaction.
    pub(super) fn expand(&mut self, id: ShapeId) {
        let shape = &self.scene[id];
        let mut path = shape
            .transformed_circle()
            .map_or_else(|| shape.to_path(), Path::of_circle);
        path.expand();
        self.edit().set_path(id, path);
    }

    pub(super) fn convert_to_paths(&mut self) {
        for id in self.selected_figures() {
            if !self.scene[id].is_polygon() {
                self.expand(id);
            }
        }
        self.select(Selection::of_shapes(self.selection.ids()));
        self.commit("Convert");
    }

    /// Turns the selected shapes into polygons of their points. A compound path becomes one for each piece.
    pub(super) fn convert_to_polygons(&mut self) {
        let mut selected = self.selected_back_to_front();
        let mut compounds = Vec::new();
        for id in self.selected_figures() {
            let shape = &self.scene[id];
            let has_rule = shape.path().is_some_and(|path| path.fill_rule.is_some());
            if shape.is_open() {
                continue;
            }
            if !has_rule || !shape.triangles().is_empty() {
                self.edit().make_polygon(id);
            } else if let Ok(pieces) = shape.inside() {
                compounds.push((id, shape.layer().pieces(pieces)));
                selected.retain(|&other| other != id);
            }
        }
        selected.extend(self.edit().replace(compounds));
        self.select(Selection::of_shapes(selected));
        self.commit("Convert");
    }

    /// Closes the selected path, or opens it. One that is opened without a stroke gets one, or nothing would show it.
    pub(super) fn toggle_closed(&mut self) {
        let Some(shape) = self.only_figure() else {
            return;
        };
        let id = shape.id();
        let closes = shape.is_open();
        let stroke = self.line_stroke(shape.details().style.fill());
        let mut document = self.edit();
        document.edit_path(id, |path| {
            path.toggle_closed();
            path.steps.clear();
        });
        document.edit_details(id, |details| {
            if !closes && details.style.stroke.is_none() {
                details.style.is_unfilled = true;
                details.style.stroke = Some(stroke);
            }
        });
        drop(document);
        self.select(Selection::inside([id]));
        self.commit(if closes { "Close path" } else { "Open path" });
    }

    /// Makes one path of the selected shapes' contours, with the look of the one at the back.
    pub(super) fn make_compound(&mut self) {
        let ids = self.selected_figures();
        if ids.len() < self.selection.ids().len() {
            return self
                .tell("A compound path is made of shapes that are neither groups nor locked. Flatten a group first.");
        }
        let paths: Vec<Path> = ids.iter().map(|&id| self.scene[id].to_path()).collect();
        let tolerance = paths
            .iter()
            .map(|path| path.tolerance)
            .fold(f64::INFINITY, f64::min);
        let contours = paths.into_iter().flat_map(|path| path.contours).collect();
        let path = Path {
            contours,
            fill_rule: Some(FillRule::EvenOdd),
            tolerance,
            steps: Vec::new(),
        };
        let has_poses = ids.iter().any(|&id| self.scene[id].is_posed());
        let parents = self.parents_of(&ids);
        let mut document = self.edit();
        document.refuse_if(has_poses, EditError::LosesPoses);
        document.set_path(ids[0], path);
        document.remove(&ids[1..]);
        drop(document);
        self.remove_if_empty(parents);
        self.select(Selection::of_shapes([ids[0]]));
        self.commit("Make compound path");
    }

    /// Makes a shape of each contour.
    pub(super) fn split_compound(&mut self) {
        let split = |shape: &SceneShape| -> Vec<Shape> {
            let Some(path) = shape.path() else {
                return shape.layer().pieces(
                    shape
                        .rings()
                        .iter()
                        .map(|ring| Rings::new([ring.iter().copied()]))
                        .collect(),
                );
            };
            let alone = |contour| Path {
                contours: vec![contour],
                fill_rule: path.fill_rule,
                tolerance: path.tolerance,
                steps: Vec::new(),
            };
            shape.layer().numbered(
                path.contours
                    .iter()
                    .cloned()
                    .map(|contour| Source::Path(alone(contour), shape.quality().into())),
            )
        };
        let compounds = self
            .selected_figures()
            .into_iter()
            .filter(|&id| self.scene[id].nodes().ring_count() > 1);
        let changes = compounds.map(|id| (id, split(&self.scene[id]))).collect();
        let ids = self.edit().replace(changes);
        self.select(Selection::of_shapes(ids));
        self.commit("Split compound path");
    }

    pub(super) fn ask_to_convert(&mut self, conversion: Conversion) {
        let ids = match conversion {
            Conversion::Flatten => self.selected_unlocked(),
            Conversion::OutlineStroke => {
                let stroked = self
                    .styled()
                    .into_iter()
                    .filter(|shape| shape.details().style.stroke.is_some());
                stroked
                    .filter(|shape| !shape.is_locked())
                    .map(SceneShape::id)
                    .collect()
            }
        };
        self.ask(Request::Convert(conversion, ids));
    }

    /// Takes away each shape's stroke, and puts the shape that was made of it in front, as one undo step.
    pub(crate) fn take_outlined_strokes(&mut self, outlines: Vec<(ShapeId, Vec<Shape>)>) {
        let mut replaced = Vec::new();
        let mut added = Vec::new();
        let mut document = self.edit();
        for (id, mut shapes) in outlines {
            if document[id].details.style.is_unfilled && !document[id].is_frame() {
                replaced.push((id, shapes));
                continue;
            }
            document.edit_details(id, |details| details.style.stroke = None);
            if let Some(mut outline) = shapes.pop() {
                outline.details.name += " stroke";
                added.push((id, Layer::from(outline)));
            }
        }
        let mut ids: Vec<ShapeId> = added.iter().map(|(_, outline)| outline.id()).collect();
        let beside = added
            .into_iter()
            .map(|(id, outline)| (id, vec![document[id].clone(), outline]))
            .collect();
        document.exchange(beside);
        ids.extend(document.replace(replaced));
        drop(document);
        self.select(Selection::of_shapes(ids));
        self.commit("Outline stroke");
    }
}

/// Removes `vertices`, and any hole left with under three. `None` if that would befall the outline.
fn deletion(rings: &Rings, vertices: &BTreeSet<u32>) -> Option<Splice> {
    let mut doomed = Vec::new();
    for ring in vertices
        .iter()
        .map(|&vertex| rings.ring_of(vertex))
        .collect::<BTreeSet<u32>>()
    {
        let span = rings.span(ring);
        let chosen = vertices.range(rings.span(ring));
        match span.len() - chosen.clone().count() {
            3.. => doomed.extend(chosen),
            _ if ring == 0 => return None,
            _ => doomed.extend(span),
        }
    }
    Some(Splice::remove(rings, doomed))
}
