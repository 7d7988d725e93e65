//! The list, kept in an output folder, of the files that we wrote there.
//!
//! ```text
//! run {"target":"modernuo"}
//! 5f0c…e1 Data/signs.cfg
//! from 91c2a07be4d1f3a8
//! ```
//!
//! A file is its checksum, a space and its path. A `run` line describes the run that wrote the
//! files below it, and a `from` line the inputs of the file above it. Version 0.1 wrote neither.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::Arc;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

/// Line ends do not count, since version control may change them.
pub(super) fn checksum(bytes: &[u8]) -> u128 {
    if !bytes.contains(&b'\r') {
        return xxh3_128(bytes);
    }
    let mut hasher = Xxh3Default::new();
    for piece in bytes.split(|&byte| byte == b'\r') {
        hasher.update(piece);
    }
    hasher.digest128()
}

pub(super) fn stays_inside(relative: &str) -> bool {
    let is_name = |component| matches!(component, Component::Normal(_));
    !relative.is_empty() && Path::new(relative).components().all(is_name)
}

/// Where a file came from, in the terms of the program that wrote it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Provenance {
    /// One line that describes the run. It is empty if there is nothing to say.
    pub run: Arc<str>,
    /// Hashes that stand for the file's inputs. It is empty if they are not known.
    pub inputs: Vec<u64>,
}

/// Bytes that we wrote at a path.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Version {
    pub checksum: u128,
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Manifest {
    /// By path within the folder. While a file is being replaced, it has two versions.
    pub files: BTreeMap<String, Vec<Version>>,
    /// Whether it had text that we did not write.
    pub has_foreign_text: bool,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Manifest {
        let text = String::from_utf8_lossy(bytes);
        let mut manifest = Manifest::default();
        let mut run = Arc::<str>::default();
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
            if word == "run" && rest.starts_with('{') && rest.ends_with('}') {
                run = rest.into();
            } else if word.len() == 32
                && let Ok(checksum) = u128::from_str_radix(word, 16)
                && stays_inside(rest)
            {
                let inputs = lines.peek().and_then(|next| parse_inputs(next));
                if inputs.is_some() {
                    lines.next();
                }
                let provenance = Provenance {
                    run: run.clone(),
                    inputs: inputs.unwrap_or_default(),
                };
                manifest.add(rest, checksum, provenance);
            } else if !line.is_empty() {
                manifest.has_foreign_text = true;
            }
        }
        manifest
    }

    /// A path that does not fit on a line is not listed, so its file counts as the user's.
    pub fn add(&mut self, path: &str, checksum: u128, provenance: Provenance) {
        if path.contains(['\n', '\r']) {
            return;
        }
        let versions = self.files.entry(path.to_owned()).or_default();
        versions.retain(|version| version.checksum != checksum);
        versions.push(Version {
            checksum,
            provenance,
        });
    }

    /// Where these bytes came from, if it was we who wrote them at this path.
    pub fn provenance(&self, path: &str, bytes: &[u8]) -> Option<&Provenance> {
        let versions = self.files.get(path)?;
        let found = checksum(bytes);
        let version = versions.iter().find(|version| version.checksum == found)?;
        Some(&version.provenance)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        // The empty run sorts first, where it needs no line of its own.
        let mut by_run: BTreeMap<&str, String> = BTreeMap::new();
        for (path, versions) in &self.files {
            for version in versions {
                let Provenance { run, inputs } = &version.provenance;
                let lines = by_run.entry(run).or_default();
                *lines += &format!("{:032x} {path}\n", version.checksum);
                if !inputs.is_empty() {
                    let hashes: String =
                        inputs.iter().map(|hash| format!(" {hash:016x}")).collect();
                    *lines += &format!("from{hashes}\n");
                }
            }
        }
        let mut text = String::new();
        for (run, lines) in by_run {
            if !run.is_empty() {
                text += &format!("run {run}\n");
            }
            text += &lines;
        }
        text.into_bytes()
    }
}

fn parse_inputs(line: &str) -> Option<Vec<u64>> {
    let hashes = line.strip_prefix("from ")?.split(' ');
    hashes
        .map(|hash| u64::from_str_radix(hash, 16).ok())
        .collect()
}
