//! Reading files, and writing them so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use path_clean::PathClean;
use same_file::Handle;

use super::ReadError;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// The path that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

/// A file that cannot be read or written.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The system would not give its bytes, or they make no sense.
    #[error("Cannot read {}: {}.", display_name(.0), .1)]
    Read(PathBuf, ReadError),
    /// The system would not take its bytes.
    #[error("Cannot write {}: {}.", .0.display(), .1)]
    Write(PathBuf, io::Error),
}

/// A path as messages name it.
pub(crate) fn display_name(path: &Path) -> String {
    if path == STANDARD_STREAM {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    let read = || {
        let too_large = || {
            io::Error::other(format!(
                "it is larger than the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            ))
        };
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = match path == STANDARD_STREAM {
            true => Box::new(io::stdin()),
            false if fs::metadata(path)?.len() > MAX_FILE_BYTES => return Err(too_large()),
            false => Box::new(File::open(path)?),
        };
        if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
            return Err(too_large());
        }
        Ok(bytes)
    };
    read().map_err(|error| FileError::Read(path.to_owned(), ReadError::new(error.to_string())))
}

/// The name for shapes that a file does not name itself.
pub(crate) fn shape_name(path: &Path) -> String {
    path.file_stem()
        .filter(|_| path != STANDARD_STREAM)
        .map_or("Shape".into(), |stem| stem.to_string_lossy().into())
}

/// The folder that a file's images are named from: its own, or the current one for a standard stream.
pub(crate) fn folder_of(path: &Path) -> Option<PathBuf> {
    std::path::absolute(behind_links(path))
        .ok()?
        .clean()
        .parent()
        .map(Path::to_owned)
}

/// The way from `folder` to `path`, with forward slashes on every system.
pub(crate) fn relative(path: &Path, folder: Option<&Path>) -> String {
    let way = folder.and_then(|folder| pathdiff::diff_paths(path, folder));
    way.as_deref()
        .unwrap_or(path)
        .to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// Whether `path` is an existing file that `input` leads to, or that standard input comes from.
pub(crate) fn is_same_file(input: &Path, path: &Path) -> bool {
    match input == STANDARD_STREAM {
        true => is_behind(Handle::stdin(), path),
        false => input.is_file() && is_behind(Handle::from_path(input), path),
    }
}

fn is_behind(handle: io::Result<Handle>, path: &Path) -> bool {
    path.is_file() && matches!((handle, Handle::from_path(path)), (Ok(a), Ok(b)) if a == b)
}

/// Writes a file whole or not at all. It keeps its permissions, and a symbolic link to it stays a link.
pub fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let fill = |file: &mut dyn Write| {
        let mut buffered = BufWriter::with_capacity(1 << 16, file);
        contents(&mut buffered)?;
        buffered.flush()
    };
    let written = match fs::metadata(path) {
        // `/dev/stdout` may lead to a log that is being appended to.
        _ if path == STANDARD_STREAM || is_behind(Handle::stdout(), path) => {
            fill(&mut io::stdout().lock())
        }
        // Replacing a device or a pipe would destroy it.
        Ok(existing) if !existing.is_file() => {
            File::create(path).and_then(|mut device| fill(&mut device))
        }
        Ok(existing) if existing.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        _ => AtomicWriteFile::open(behind_links(path)).and_then(|mut file| {
            fill(&mut file)?;
            file.commit()
        }),
    };
    written.map_err(|error| FileError::Write(path.to_owned(), error))
}

/// Where symbolic links lead, also to a file that does not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let followed = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), followed)
        .take(MOST_LINKS)
        .last()
        .unwrap_or_default()
}
