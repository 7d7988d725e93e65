//! A folder that we write into and the user does too: whose files are whose, and what a run may do
//! to each.
//!
//! A file is ours if the manifest lists it with the bytes that it has. Only such a file is ever
//! replaced or removed. Any other that is in the way stops the run or is kept beside.

mod manifest;
mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shardwright_text::{Batch, FileIdentity, KeptFile, read_if_present, resolve_path};

pub use self::manifest::Provenance;
use self::manifest::{Manifest, checksum, stays_inside};
pub use self::sources::Sources;
use super::{ExportError, HeldFile, HoldReason};

/// What a run may do to the files of earlier runs.
pub trait Scope {
    /// Where the file that this run has for a path comes from.
    fn provenance(&self, path: &str) -> Provenance;
    /// Whether this run's file may take the place of an earlier one, and the provenance that it
    /// then has.
    fn replace(&self, path: &str, earlier: &Earlier) -> Result<Provenance, HoldReason>;
    /// Whether an earlier file that this run does not have may go.
    fn remove(&self, path: &str, earlier: &Earlier) -> Result<(), HoldReason>;
}

/// A file of ours that is in the folder.
pub struct Earlier<'a> {
    /// What it holds.
    pub bytes: &'a [u8],
    /// Where it came from.
    pub provenance: &'a Provenance,
}

/// What a run did to the files that were there.
#[derive(Debug, Default)]
pub struct Outcome {
    /// The files of earlier runs that were removed.
    pub removed: Vec<String>,
    /// The files of earlier runs that were left as they are.
    pub held: Vec<HeldFile>,
    /// The user's files that were in the way.
    pub kept: Vec<KeptFile>,
}

/// An output folder, with its list of the files that we wrote there.
pub struct Folder<'a> {
    /// With links resolved.
    path: PathBuf,
    sources: &'a Sources,
    manifest_path: PathBuf,
    manifest_bytes: Option<Vec<u8>>,
    manifest: Manifest,
}

/// What is to be done, before anything is.
#[derive(Default)]
struct Plan<'a> {
    writes: Vec<Write<'a>>,
    /// By path within the folder, with the bytes that each has.
    removals: BTreeMap<String, Vec<u8>>,
    held: Vec<HeldFile>,
    /// The manifest once all is done.
    manifest: Manifest,
    /// The listed paths that one of the run's files has taken over.
    taken: BTreeSet<String>,
    /// The user's files that are in the way.
    foreign: Vec<PathBuf>,
    /// The files to write that a link puts outside the folder.
    outside: Vec<PathBuf>,
}

struct Write<'a> {
    path: PathBuf,
    bytes: &'a [u8],
    over: Occupant,
}

enum Occupant {
    Nobody,
    Ours(Vec<u8>),
    Users,
}

fn failed_at(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    |cause| ExportError::Write {
        path: path.to_owned(),
        cause,
    }
}

impl<'a> Folder<'a> {
    /// Reads a folder's manifest. The folder need not exist, and must not lie in a source.
    pub fn open(
        path: &Path,
        manifest_name: &str,
        sources: &'a Sources,
    ) -> Result<Folder<'a>, ExportError> {
        let path = resolve_path(path);
        refuse_source(sources, &path)?;
        if path.ancestors().any(Path::is_file) {
            let cause = io::ErrorKind::NotADirectory.into();
            return Err(ExportError::Folder { path, cause });
        }
        let manifest_path = path.join(manifest_name);
        let mut manifest = Manifest::default();
        let mut manifest_bytes = None;
        if manifest_path.is_symlink() {
            // We make no links, and another folder's list says nothing about this one.
            manifest.has_foreign_text = true;
        } else {
            manifest_bytes = read_if_present(&manifest_path).map_err(failed_at(&manifest_path))?;
            manifest = Manifest::parse(manifest_bytes.as_deref().unwrap_or_default());
        }
        Ok(Folder {
            path,
            sources,
            manifest_path,
            manifest_bytes,
            manifest,
        })
    }

    /// The provenance of every listed file.
    pub fn provenances(&self) -> impl Iterator<Item = &Provenance> {
        let versions = self.manifest.files.values().flatten();
        versions.map(|version| &version.provenance)
    }

    /// Writes a run's files, all or none. Without `force` it refuses if a file of the user's is in
    /// the way, or if a link leads out of the folder.
    pub fn write(
        &self,
        files: &BTreeMap<String, Vec<u8>>,
        scope: &impl Scope,
        force: bool,
    ) -> Result<Outcome, ExportError> {
        let mut plan = Plan::default();
        let listed_by_lower_case: BTreeMap<String, &str> = (self.manifest.files.keys())
            .filter(|listed| !files.contains_key(*listed))
            .map(|listed| (listed.to_lowercase(), listed.as_str()))
            .collect();
        let found: Vec<_> = files
            .par_iter()
            .map(|(relative, _)| self.destination(relative, &listed_by_lower_case))
            .collect();
        let mut destinations: BTreeMap<PathBuf, &[u8]> = BTreeMap::new();
        for ((relative, bytes), destination) in files.iter().zip(found) {
            let destination = destination?;
            // Linked folders can make one file of two, which is only right if they agree.
            match destinations.insert(destination.path.clone(), bytes) {
                None => self.plan_file(relative, bytes, destination, scope, &mut plan)?,
                Some(other) if other == bytes => {}
                Some(_) => {
                    let cause = "links lead two different files to this one";
                    return Err(failed_at(&destination.path)(io::Error::other(cause)));
                }
            }
        }
        if !force && !plan.outside.is_empty() {
            return Err(ExportError::LinkedOutside(plan.outside));
        }
        if !force && !plan.foreign.is_empty() {
            return Err(ExportError::ForeignFiles(plan.foreign));
        }
        let in_use = destinations
            .keys()
            .filter_map(|path| FileIdentity::of(path));
        self.plan_leftovers(&in_use.collect(), scope, &mut plan);
        self.commit(plan)
    }

    /// Where one of the run's files goes.
    fn destination(
        &self,
        relative: &str,
        listed_by_lower_case: &BTreeMap<String, &str>,
    ) -> Result<Destination, ExportError> {
        let spelt = self.path.join(relative);
        if !stays_inside(relative) {
            let cause = io::Error::other("it lies outside the folder");
            return Err(failed_at(&spelt)(cause));
        }
        refuse_source(self.sources, &spelt)?;
        let folder = resolve_path(spelt.parent().unwrap_or(&self.path));
        refuse_source(self.sources, &folder)?;

        // A source's name changed case, and the file system takes both spellings for one file.
        if let Some(listed) = listed_by_lower_case.get(&relative.to_lowercase())
            && let Some(identity) = FileIdentity::of(&spelt)
            && FileIdentity::of(&self.path.join(listed)) == Some(identity)
            && !self.passes_a_link(listed)
        {
            return Ok(Destination {
                path: resolve_path(&spelt),
                listed_as: Some((*listed).to_owned()),
            });
        }
        // A link in the file's own place is not followed: it is the user's, like any file that we
        // did not write.
        Ok(Destination {
            path: folder.join(spelt.file_name().unwrap_or_default()),
            listed_as: None,
        })
    }

    fn plan_file<'f>(
        &self,
        relative: &str,
        bytes: &'f [u8],
        destination: Destination,
        scope: &impl Scope,
        plan: &mut Plan<'f>,
    ) -> Result<(), ExportError> {
        let Destination { path, listed_as } = destination;
        let inside = path.strip_prefix(&self.path).ok().map(with_slashes);
        let name = inside.as_deref().unwrap_or(relative);
        let is_link = path.is_symlink();
        let present = match read_if_present(&path) {
            Err(_) if is_link => None,
            read => read.map_err(failed_at(&path))?,
        };
        let earlier = present.as_deref().filter(|_| !is_link).and_then(|present| {
            let listed = listed_as.as_deref().unwrap_or(name);
            Some(Earlier {
                provenance: self.manifest.provenance(listed, present)?,
                bytes: present,
            })
        });
        let is_unchanged = present.as_deref() == Some(bytes);
        plan.taken.insert(name.to_owned());

        let mut provenance = scope.provenance(relative);
        let over = match earlier {
            Some(earlier) => match scope.replace(relative, &earlier) {
                Ok(replaced) => {
                    provenance = replaced;
                    Occupant::Ours(earlier.bytes.to_owned())
                }
                Err(reason) => {
                    let listed = checksum(earlier.bytes);
                    plan.manifest.add(name, listed, earlier.provenance.clone());
                    if !is_unchanged {
                        let path = relative.to_owned();
                        plan.held.push(HeldFile { path, reason });
                    }
                    return Ok(());
                }
            },
            // Equal bytes do not make the user's file ours, so it is neither written nor listed.
            None if is_unchanged => return Ok(()),
            None if is_link || present.is_some() => {
                plan.foreign.push(path.clone());
                Occupant::Users
            }
            None => Occupant::Nobody,
        };
        plan.manifest.add(name, checksum(bytes), provenance);
        if !is_unchanged {
            if inside.is_none() {
                plan.outside.push(self.path.join(relative));
            }
            plan.writes.push(Write { path, bytes, over });
        }
        Ok(())
    }

    /// Decides about the listed files that the run does not have.
    fn plan_leftovers(&self, in_use: &BTreeSet<FileIdentity>, scope: &impl Scope, plan: &mut Plan) {
        let mut removed = BTreeSet::new();
        for listed in self.manifest.files.keys() {
            if plan.taken.contains(listed) {
                continue;
            }
            let path = self.path.join(listed);
            // A file that is gone, or was edited, drops off the list.
            let Ok(Some(bytes)) = read_if_present(&path) else {
                continue;
            };
            let Some(provenance) = self.manifest.provenance(listed, &bytes) else {
                continue;
            };
            let earlier = Earlier {
                bytes: &bytes,
                provenance,
            };
            let identity = FileIdentity::of(&path);
            // It may be only another spelling of a file that the run has, or of one that it
            // removes.
            let is_alias = identity
                .as_ref()
                .is_some_and(|identity| in_use.contains(identity))
                || removed.contains(&(listed.to_lowercase(), identity.clone()));
            let verdict = scope.remove(listed, &earlier).and_then(|()| {
                if self.sources.containing(&path).is_some() {
                    Err(HoldReason::Source)
                } else if self.passes_a_link(listed) {
                    Err(HoldReason::Linked)
                } else {
                    Ok(())
                }
            });
            if verdict.is_ok() && !is_alias {
                removed.insert((listed.to_lowercase(), identity));
                plan.removals.insert(listed.clone(), bytes);
                continue;
            }
            plan.manifest
                .add(listed, checksum(&bytes), provenance.clone());
            if let Err(reason) = verdict
                && !is_alias
            {
                let path = listed.clone();
                plan.held.push(HeldFile { path, reason });
            }
        }
    }

    fn passes_a_link(&self, relative: &str) -> bool {
        let mut steps = Path::new(relative).ancestors();
        steps.any(|step| self.path.join(step).is_symlink())
    }

    fn commit(&self, plan: Plan) -> Result<Outcome, ExportError> {
        // The manifest goes first and lists both the old and the new. Whenever the process is
        // killed, the next run then knows each file for ours.
        let mut interim = self.manifest.clone();
        for (path, versions) in &plan.manifest.files {
            for version in versions {
                interim.add(path, version.checksum, version.provenance.clone());
            }
        }
        let interim = interim.to_bytes();
        let mut batch = Batch::default();
        if self.manifest.has_foreign_text {
            batch.replace_and_keep(&self.manifest_path, &interim);
        } else if self.manifest_bytes.as_ref() != Some(&interim) {
            batch.replace(&self.manifest_path, self.manifest_bytes.clone(), &interim);
        }
        for Write { path, bytes, over } in plan.writes {
            match over {
                Occupant::Nobody => batch.replace(&path, None, bytes),
                Occupant::Ours(old) => batch.replace(&path, Some(old), bytes),
                Occupant::Users => batch.replace_and_keep(&path, bytes),
            }
        }
        let mut removed = Vec::new();
        for (relative, bytes) in plan.removals {
            batch.remove(&self.path.join(&relative), bytes);
            removed.push(relative);
        }
        let kept = batch.commit()?;

        for relative in &removed {
            let folders = Path::new(relative).ancestors().skip(1);
            for folder in folders.filter(|folder| *folder != Path::new("")) {
                // This fails unless the folder is empty.
                _ = fs::remove_dir(self.path.join(folder));
            }
        }
        let last = plan.manifest.to_bytes();
        if last != interim {
            let mut batch = Batch::default();
            batch.replace(&self.manifest_path, Some(interim), &last);
            // The files are in place and the interim manifest lists them all, so a failure here
            // undoes nothing.
            _ = batch.commit();
        }
        Ok(Outcome {
            removed,
            held: plan.held,
            kept,
        })
    }
}

/// The place of one of a run's files.
struct Destination {
    /// With the links among its folders resolved.
    path: PathBuf,
    /// The manifest's spelling of it, if that differs in case.
    listed_as: Option<String>,
}

fn refuse_source(sources: &Sources, path: &Path) -> Result<(), ExportError> {
    match sources.containing(path) {
        Some(source) => Err(ExportError::IntoSource {
            path: path.to_owned(),
            root: source.to_owned(),
        }),
        None => Ok(()),
    }
}

fn with_slashes(relative: &Path) -> String {
    let names: Vec<_> = relative.iter().map(|name| name.to_string_lossy()).collect();
    names.join("/")
}
