//! What a group makes of the shapes in it, and what it passes down to them.

use std::sync::Arc;

use super::clip::{Clip, Window};
use super::error::MeshError;
use super::fill::Fill;
use super::shape::{Inherited, SceneShape};
use super::tree::Scene;
use crate::document::GroupKind;
use crate::geometry::{Boolean, Bounds, Rings, combine_regions};

impl Scene {
    /// Works out what a group makes of its shapes.
    pub(super) fn combine_children(&mut self, position: usize) {
        let layer = self.shapes[position].layer.clone();
        let Some(kind) = layer.source.group_kind() else {
            return;
        };
        let mut window = None;
        match *kind {
            GroupKind::Boolean(boolean) => {
                self.shapes[position].fill = match self
                    .combination(self.children(position), boolean)
                {
                    Ok(polygons) => Fill::of_region(&polygons, !layer.details.style.is_unfilled),
                    Err(error) => Fill::fixed(Rings::default(), Err(error)),
                };
            }
            GroupKind::Frame { clips: true, .. } => window = self.shapes[position].inside().ok(),
            GroupKind::Clip => match self
                .clip_shape(position)
                .map(|clip| self.operand(clip))
                .transpose()
            {
                Ok(region) => {
                    window = region;
                    self.shapes[position].fill = Fill::empty();
                }
                Err(error) => {
                    self.shapes[position].fill = Fill::fixed(Rings::default(), Err(error));
                }
            },
            GroupKind::Frame { .. } | GroupKind::Plain => {}
        }
        let shown = self
            .children(position)
            .map(|child| &self.shapes[child])
            .filter(|child| !child.details().hidden);
        let around_children = shown
            .map(SceneShape::own_box)
            .fold(Bounds::EMPTY, Bounds::union);
        let group = &mut self.shapes[position];
        group.bounds = match &window {
            _ if !group.fill.bounds().is_empty() => group.fill.bounds(),
            Some(polygons) if !polygons.is_empty() => polygons
                .iter()
                .map(Rings::bounds)
                .fold(Bounds::EMPTY, Bounds::union),
            _ => around_children,
        };
        // The shapes within keep their cut meshes for as long as the window is the same.
        let is_same =
            |old: &Arc<Window>| window.as_ref().is_some_and(|polygons| old.is_of(polygons));
        if !group.window.as_ref().is_some_and(is_same) {
            group.window = window.map(|polygons| Arc::new(Window::of(&polygons)));
        }
    }

    /// The shape that a clipping group's others show within, unless it is hidden.
    pub(super) fn clip_shape(&self, group: usize) -> Option<usize> {
        self.children(group)
            .next()
            .filter(|&first| self.shapes[first].details().is_exported())
    }

    pub(super) fn combination(
        &self,
        operands: impl Iterator<Item = usize>,
        boolean: Boolean,
    ) -> Result<Vec<Rings>, MeshError> {
        let mut regions = Vec::new();
        for operand in operands.filter(|&operand| self.shapes[operand].details().is_exported()) {
            regions.push(self.operand(operand)?);
        }
        if regions.len() == 1 {
            return Ok(regions.swap_remove(0));
        }
        Ok(combine_regions(
            &regions.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            boolean,
        )?)
    }

    /// The region of a shape that another is made from. One that is refused speaks for itself.
    pub(super) fn operand(&self, position: usize) -> Result<Vec<Rings>, MeshError> {
        self.region(position).map_err(|error| match error {
            MeshError::Refused(_) => MeshError::Operand,
            other => other,
        })
    }

    /// The valid polygons that a shape stands for in a boolean or a clip.
    pub(super) fn region(&self, position: usize) -> Result<Vec<Rings>, MeshError> {
        let shape = &self.shapes[position];
        let skipped = match shape.group_kind() {
            Some(GroupKind::Plain) => 0,
            Some(GroupKind::Clip) => 1,
            Some(GroupKind::Frame { .. }) => return shape.inside(),
            Some(GroupKind::Boolean(_)) | None => return shape.own_region(),
        };
        let contents = self.combination(self.children(position).skip(skipped), Boolean::Union)?;
        match self.clip_shape(position).filter(|_| skipped == 1) {
            Some(clip) => Ok(combine_regions(
                &[&contents, &self.operand(clip)?],
                Boolean::Intersect,
            )?),
            None => Ok(contents),
        }
    }

    /// Takes over what the group around a shape passes down. Returns whether that is other than it was.
    pub(super) fn inherit(&mut self, position: usize) -> bool {
        let shape = &self.shapes[position];
        let mut new = Inherited::default();
        if let Some(parent) = shape.parent {
            let group = &self.shapes[parent];
            new = group.inherited.clone();
            let is_clip_shape = shape.is_clip_shape_of(group);
            new.is_operand |=
                is_clip_shape || matches!(group.group_kind(), Some(GroupKind::Boolean(_)));
            if let Some(window) = &group.window {
                let outer = new.clip.take();
                new.clip = Some(Arc::new(Clip {
                    window: Arc::clone(window),
                    outer,
                }));
            }
        }
        new.is_hidden |= shape.details().hidden;
        new.is_locked |= shape.details().locked;
        new.is_reference |= shape.details().is_reference;
        // An operand is edited where it is, whatever shows of it.
        new.clip.take_if(|_| new.is_operand);
        let shape = &mut self.shapes[position];
        let has_same_clip = Clip::are_same(new.clip.as_deref(), shape.inherited.clip.as_deref());
        if !has_same_clip {
            shape.meshes.take();
        }
        let flags = |of: &Inherited| [of.is_hidden, of.is_locked, of.is_reference, of.is_operand];
        let is_other = !has_same_clip || flags(&new) != flags(&shape.inherited);
        shape.inherited = new;
        is_other
    }

    /// Lets a changed shape inherit, and then those within it for as far down as that changes anything.
    pub(super) fn pass_down(&mut self, position: usize) {
        self.inherit(position);
        let children: Vec<usize> = self.children(position).collect();
        for child in children {
            if self.inherit(child) {
                self.note_change(child);
                self.pass_down(child);
            }
        }
    }
}
