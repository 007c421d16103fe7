//! `shapewright audit`.

use std::path::PathBuf;

use rayon::prelude::*;

use super::output::{self, Failure};
use crate::formats::{EARCUT_IGNORES_Z, ForeignMesh, Import, files, report};
use crate::geometry::{Rings, TooTangled, audit};

#[derive(clap::Args)]
pub(super) struct Audit {
    /// Positions and indices, mesh JSON or three.js JSON. For a file of rings alone, earcut's mesh is audited
    file: PathBuf,
    /// Audit what earcut makes of the rings, even if the file has triangles of its own
    #[arg(long)]
    earcut: bool,
    /// Hold the triangles against the first shape in this file
    #[arg(long, value_name = "FILE", conflicts_with = "earcut")]
    rings: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn failure(name: &str, error: TooTangled) -> Failure {
    Failure::Usage(format!("Cannot audit {name:?}: {error}."))
}

/// A shape is audited whether it would be exported or not.
fn show_all(import: &mut Import) {
    for shape in &mut import.shapes {
        shape.details.hidden = false;
        shape.details.is_reference = false;
    }
}

impl Audit {
    pub fn run(self) -> Result<(), Failure> {
        let import = output::open_any(&self.file)?;
        let uses_earcut = self.earcut || import.meshes.is_empty();
        let mut meshes = match uses_earcut {
            true => {
                let by_earcut = if import.is_upright {
                    ForeignMesh::by_earcut_from_above
                } else {
                    ForeignMesh::by_earcut
                };
                if import.is_upright {
                    output::print_notes(&self.file, &[EARCUT_IGNORES_Z.to_owned()]);
                }
                let mut import = output::with_rings(&self.file, import)?;
                show_all(&mut import);
                let shapes = output::filled_polygons(&import)?;
                let cut = |(name, rings): &(String, Rings)| {
                    by_earcut(name, rings).map_err(|error| failure(name, error))
                };
                output::with_spinner("Running earcut", || {
                    shapes.par_iter().map(cut).collect::<Result<_, _>>()
                })?
            }
            false => import.meshes,
        };
        if let Some(path) = &self.rings {
            let mut import = output::open(path)?;
            show_all(&mut import);
            let rings = output::filled_polygons(&import)?
                .into_iter()
                .next()
                .map(|(_, rings)| rings);
            for mesh in &mut meshes {
                mesh.rings.clone_from(&rings);
            }
        }
        let audits = meshes.par_iter().map(|mesh| {
            match audit(&mesh.positions, &mesh.triangles, mesh.rings.as_ref()) {
                Ok(audit) => Ok((mesh.name.as_str(), audit)),
                Err(error) => Err(failure(&mesh.name, error)),
            }
        });
        let audits: Vec<_> = output::with_spinner("Auditing", || audits.collect::<Result<_, _>>())?;
        if self.json {
            output::print(&report::audits_as_json(
                &self.file.to_string_lossy(),
                &audits,
            ))?;
        } else {
            let whose = if uses_earcut {
                "what earcut draws"
            } else {
                "its own triangles"
            };
            let reports: String = audits
                .iter()
                .map(|(name, audit)| report::audit_as_text(name, audit))
                .collect();
            output::print(&format!(
                "{}: {whose}\n{reports}",
                files::display_name(&self.file)
            ))?;
        }
        if audits.iter().all(|(_, audit)| audit.is_clean()) {
            Ok(())
        } else {
            Err(Failure::Refused)
        }
    }
}
