//! The model: objects in files in sources, and how that is laid out on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::formats::{self, Format};
use crate::safety::world::{Entity, Tile};
use crate::support::Scratch;

/// The one set, which is off unless it is asked for.
pub const SET: &str = "fair";

/// Objects start this far apart, so that a door has no neighbour to be mistaken for.
const SPACING: i64 = 200;

/// How far an object can get from its start by small moves.
pub const PLOT_WIDTH: i64 = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Item,
    Door,
    Sign,
    Teleporter,
    Spawner,
}

/// A mistake in writing one object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Slip {
    Line,
    Key,
    Header,
}

#[derive(Debug, Clone)]
pub struct Object {
    /// Never changes. A guid or region number is made from it.
    pub id: usize,
    pub kind: Kind,
    pub tile: Tile,
    pub z: i64,
    /// How many creatures it has, if it is a spawner.
    pub cap: usize,
    pub slip: Option<Slip>,
}

#[derive(Debug)]
pub struct File {
    /// An index into [`Project::sources`].
    pub source: usize,
    pub name: String,
    pub format: Format,
    /// A file without objects is not written.
    pub objects: Vec<Object>,
    pub is_in_set: bool,
    pub is_garbled: bool,
    pub is_link: bool,
}

impl File {
    /// Its path within its source.
    pub fn path(&self) -> String {
        self.format.path(&self.name, self.is_in_set)
    }

    fn slips(&self) -> impl Iterator<Item = (String, usize)> {
        let slipped = self.objects.iter().filter(|object| object.slip.is_some());
        slipped.map(|object| (self.name.clone(), object.id))
    }

    pub fn is_broken(&self) -> bool {
        let has_slip = self.objects.iter().any(|object| object.slip.is_some());
        has_slip || (self.is_garbled && !self.objects.is_empty())
    }
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    /// With a number, the source is a link to that folder of `releases`.
    pub release: Option<usize>,
    /// Whether its folder is there and empty, like a share that is not mounted.
    pub is_emptied: bool,
    /// Whether the world has read it at its present place.
    pub is_known: bool,
}

#[derive(Debug, Default)]
pub struct Project {
    pub sources: Vec<Source>,
    pub files: Vec<File>,
    pub is_set_on: bool,
    /// Whether the settings are in `shard.toml`, and not on the command line.
    pub has_settings_file: bool,
    /// Deleted objects, which may be put back, each with the format that it was in.
    pub deleted: Vec<(Format, Object)>,
    /// Which object has stood on each tile. No tile is ever given to a second one.
    pub owners: BTreeMap<Tile, usize>,
    /// The slips, by file and object, with which a whole run has passed that held nothing back for
    /// their file.
    old_slips: BTreeSet<(String, usize)>,
    numbers_issued: usize,
}

impl Project {
    /// A number that nothing else has.
    pub fn new_number(&mut self) -> usize {
        self.numbers_issued += 1;
        self.numbers_issued
    }

    /// A tile far from all that have been used.
    pub fn new_plot(&mut self) -> Tile {
        let number = self.new_number() as i64;
        Tile {
            x: 100 + number % 32 * SPACING,
            y: 100 + number / 32 * SPACING,
        }
    }

    pub fn is_wanted(&self, file: &File) -> bool {
        self.is_set_on || !file.is_in_set
    }

    pub fn is_in_doubt(&self, file: &File) -> bool {
        self.is_wanted(file) && (file.is_broken() || self.sources[file.source].is_emptied)
    }

    /// Notes which slips a run has made old. `notes` name the files for which it held something.
    pub fn age_slips(&mut self, notes: &str) {
        let mut old_slips = BTreeSet::new();
        for file in self.files.iter().filter(|file| self.is_wanted(file)) {
            let is_blamed = notes.contains(&file.name) || notes.contains("and others");
            let slips = file.slips();
            old_slips.extend(slips.filter(|slip| !is_blamed || self.old_slips.contains(slip)));
        }
        self.old_slips = old_slips;
    }

    /// Whether all that is wrong with a file is old, and so blocks no edit.
    pub fn has_only_old_slips(&self, file: &File) -> bool {
        let is_whole = !file.is_garbled && !self.sources[file.source].is_emptied;
        is_whole && file.slips().all(|slip| self.old_slips.contains(&slip))
    }

    pub fn is_sound(&self) -> bool {
        !self.sources.iter().any(|source| source.is_emptied)
            && !self.files.iter().any(|file| self.is_in_doubt(file))
    }

    /// What the author means the world to have, slips aside.
    pub fn wanted(&self) -> impl Iterator<Item = (&File, &Object)> {
        self.files
            .iter()
            .filter(|file| self.is_wanted(file))
            .flat_map(|file| file.objects.iter().map(move |object| (file, object)))
    }

    /// The wanted object that stands on this tile, or once did.
    pub fn wanted_from(&self, tile: Tile) -> Option<(&File, &Object)> {
        let id = self.owners.get(&tile)?;
        self.wanted().find(|(_, object)| object.id == *id)
    }

    /// Whether the world has this entity from this file, under the file's present name.
    pub fn placed(&self, file: &File, entity: &Entity) -> bool {
        let source = Path::new(entity.text("source"));
        source.ends_with(&self.sources[file.source].name) && entity.text("file") == file.path()
    }

    /// The arguments that give a command this project's settings.
    pub fn arguments(&self) -> Vec<String> {
        if self.has_settings_file {
            return Vec::new();
        }
        let mut arguments = self.source_paths();
        arguments.push(if self.is_set_on { "--set" } else { "--unset" }.to_owned());
        arguments.push(SET.to_owned());
        arguments
    }

    fn source_paths(&self) -> Vec<String> {
        self.sources
            .iter()
            .map(|source| format!("content/{}", source.name))
            .collect()
    }

    /// Makes the folder `content`, and `shard.toml`, say what the model says.
    pub fn write(&self, scratch: &Scratch) {
        if scratch.path("content").exists() {
            fs::remove_dir_all(scratch.path("content")).unwrap();
        }
        for (index, source) in self.sources.iter().enumerate() {
            let named = format!("content/{}", source.name);
            let folder = match source.release {
                Some(number) => format!("content/releases/{number}/{}", source.name),
                None => named.clone(),
            };
            fs::create_dir_all(scratch.path(&folder)).unwrap();
            if source.release.is_some() {
                link(scratch, &folder, &named);
            }
            if !source.is_emptied {
                self.write_source(scratch, index, &folder);
            }
        }
        if self.has_settings_file {
            let sources = serde_json::json!(self.source_paths());
            let sets: &[&str] = if self.is_set_on { &[SET] } else { &[] };
            scratch.write(
                "shard.toml",
                format!("sources = {sources}\nsets = {sets:?}\n"),
            );
        }
    }

    fn write_source(&self, scratch: &Scratch, source: usize, folder: &str) {
        // A wall that is never edited, outside the model. It makes up more than half of the
        // source, so the source is always known again after a move.
        let wall: String = (0..48).map(|x| format!("{x} {source} 0\n")).collect();
        scratch.write(
            &format!("{folder}/Data/Decoration/Felucca/wall{source}.cfg"),
            format!("Static 0x0080\n{wall}"),
        );
        // The set exists even when the model has no file in it.
        scratch.write(
            &format!("{folder}/Data/Decoration/{SET}/Felucca/flag{source}.cfg"),
            format!("Static 0x15AE\n60 {source} 0\n"),
        );
        for file in &self.files {
            if file.source != source || file.objects.is_empty() {
                continue;
            }
            let path = format!("{folder}/{}", file.path());
            if file.is_link {
                let target = format!("content/linked/{}", file.path());
                scratch.write(&target, formats::print(file));
                link(scratch, &target, &path);
            } else {
                scratch.write(&path, formats::print(file));
            }
            if let Some((path, text)) = formats::companion(file) {
                scratch.write(&format!("{folder}/{path}"), text);
            }
        }
    }
}

/// Whether the model makes links. Windows lets only some accounts do so.
pub const HAS_LINKS: bool = cfg!(unix);

fn link(scratch: &Scratch, target: &str, name: &str) {
    let name = scratch.path(name);
    fs::create_dir_all(name.parent().unwrap()).unwrap();
    assert!(scratch.path(target).exists());
    #[cfg(unix)]
    std::os::unix::fs::symlink(scratch.path(target), name).unwrap();
}
