//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::input::Inputs;
use super::report::Failure;
use crate::{Error, Result};

/// Gives `file` all that `write` writes or leaves it as it was, by renaming a finished file onto it.
/// `what` names its contents in an error.
pub(super) fn replace<T>(
    file: &Path,
    what: &str,
    inputs: &Inputs,
    write: impl FnOnce(&mut File) -> Result<T>,
) -> Result<T, Failure> {
    let attempt = || {
        // A link stays a link: the file that it leads to is replaced.
        let file = fs::canonicalize(file).unwrap_or_else(|_| file.to_owned());
        let earlier = fs::metadata(&file).ok();
        let refusal = match (&earlier, inputs.find(&file)) {
            (_, Some(input)) => Some(format!("it would replace {input} itself")),
            (Some(earlier), _) if !earlier.is_file() => Some("it is not a regular file".into()),
            (Some(earlier), _) if earlier.permissions().readonly() => {
                Some("the file is read-only".into())
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(Error::Invalid(refusal));
        }
        let mut draft = draft_of(&file)?;
        let written = write(draft.as_file_mut())?;
        if let Some(earlier) = earlier {
            draft.as_file().set_permissions(earlier.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&file).map_err(io::Error::from)?;
        Ok(written)
    };
    attempt().map_err(|error: Error| {
        let error = Error::Invalid(format!("cannot write {what}: {error}"));
        Failure::in_file(file.to_string_lossy(), error)
    })
}

/// Adds all of these new files to `folder`, which is made if need be, or leaves nothing behind.
pub(super) fn create_all(folder: &Path, files: &[(PathBuf, String)]) -> Result<(), Failure> {
    let blame = |path: &Path, error| Failure::in_file(path.to_string_lossy(), error);
    let new_folders = folder.ancestors().take_while(|folder| !folder.exists());
    let new_folders: Vec<_> = new_folders.collect();
    let mut created = 0;
    let mut attempt = || {
        fs::create_dir_all(folder).map_err(|error| blame(folder, error))?;
        for (file, text) in files {
            let create = || {
                let mut draft = draft_of(file)?;
                io::Write::write_all(draft.as_file_mut(), text.as_bytes())?;
                draft.persist(file).map_err(io::Error::from)
            };
            create().map_err(|error| blame(file, error))?;
            created += 1;
        }
        Ok(())
    };
    let outcome = attempt();
    if outcome.is_err() {
        // The first failure is the one to report.
        for (file, _) in &files[..created] {
            let _ = fs::remove_file(file);
        }
        for folder in new_folders {
            let _ = fs::remove_dir(folder);
        }
    }
    outcome
}

/// An empty file beside `file`, which is deleted unless it is kept.
fn draft_of(file: &Path) -> io::Result<NamedTempFile> {
    let folder = file.parent().unwrap_or(Path::new(""));
    // Not the builder's own way to create it, which would make the file private.
    tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))
}
