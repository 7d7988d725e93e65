//! The files of a `Data` folder, as the server's own loaders go through them.

mod decoration;
mod json;
mod json_objects;
mod json_places;
mod locations_xml;
mod parameters;
mod regions_xml;
mod signs;
mod teleporters_csv;

use shardwright_content::{Format, Records, codes, same_key};
use shardwright_servers::{Failure, Syntax};

use super::recognise::{JsonKind, XmlKind};
use crate::dialects::loading::Loading;
use crate::file::FoundFile;
use crate::reader::Context;
use crate::syntax::json::Json;
use crate::syntax::xml::Xml;

/// A file whose reader has finished.
#[derive(Clone, Copy)]
pub(super) struct ReadFile<'a> {
    pub file: &'a FoundFile,
    pub text: &'a str,
    pub context: &'a Context<'a>,
}

impl<'a> ReadFile<'a> {
    fn start<L>(
        self,
        records: &mut Records,
        loader: impl Fn(&'static Syntax) -> Option<L>,
    ) -> Option<(Loading<'a>, L)> {
        Loading::start(self.file, Format::RunUo, self.context, records, loader)
    }

    pub fn load_decorations(self, records: &mut Records) {
        let Some((mut loading, syntax)) = self.start(records, |syntax| Some(&syntax.decorations))
        else {
            return;
        };
        // Whoever switches an optional set on knows how the shard loads it.
        let mut named_sets = self.context.options.sets_on.iter();
        if !named_sets.any(|named| records.sets_on.iter().any(|set| same_key(set, named))) {
            loading.check_folder(syntax.folders, records);
        }
        decoration::load(&mut loading, self.text);
        loading.finish(records);
    }

    pub fn load_signs(self, records: &mut Records) {
        if let Some((mut loading, syntax)) = self.start(records, |syntax| Some(&syntax.signs)) {
            loading.check_path(syntax.paths, records);
            signs::load(&mut loading, self.text);
            loading.finish(records);
        }
    }

    pub fn load_teleporters_csv(self, records: &mut Records) {
        if let Some((mut loading, paths)) = self.start(records, |syntax| syntax.teleporters_csv) {
            loading.check_path(paths, records);
            teleporters_csv::load(&mut loading, self.text);
            loading.finish(records);
        }
    }

    /// An empty or broken file has no `root`.
    pub fn load_json(self, kind: JsonKind, root: Option<Json>, records: &mut Records) {
        let loader: fn(&'static Syntax) -> _ = match kind {
            JsonKind::Teleporters => |syntax| syntax.teleporters_json,
            JsonKind::Locations => |syntax| syntax.locations_json,
            JsonKind::Spawners(_) => |syntax| syntax.spawners_json,
            JsonKind::Regions => |syntax| syntax.regions_json,
            JsonKind::Names => return,
        };
        // It only lies among the content.
        let mut reported = records.diagnostics.iter();
        if reported.any(|diagnostic| diagnostic.code == codes::UNREAD_FILE) {
            return;
        }
        if let Some((loading, json_file)) = self.start(records, loader) {
            loading.check_path(json_file.paths, records);
            json::load(loading, json_file, root, records);
        }
    }

    /// A broken file has no `root`.
    pub fn load_xml(self, kind: XmlKind, root: Option<Xml>, records: &mut Records) {
        match kind {
            XmlKind::Locations => self.load_locations_xml(root, records),
            XmlKind::Regions => self.load_regions_xml(root, records),
            XmlKind::Names | XmlKind::TeleporterRegions => {}
        }
    }

    fn load_locations_xml(self, root: Option<Xml>, records: &mut Records) {
        if let Some((mut loading, paths)) = self.start(records, |syntax| syntax.locations_xml) {
            loading.check_path(paths, records);
            match root {
                Some(root) => locations_xml::load(&mut loading, self.text, root),
                None => loading.fail_if_broken(Failure::StopsCommand, records),
            }
            loading.finish(records);
        }
    }

    fn load_regions_xml(self, root: Option<Xml>, records: &mut Records) {
        if let Some((mut loading, syntax)) = self.start(records, |syntax| syntax.regions_xml) {
            loading.check_path(syntax.paths, records);
            loading.check_xml_file(self.text, Failure::DoesNotStart, records);
            if let Some(root) = root {
                regions_xml::load(&mut loading, syntax, root);
            }
            loading.finish(records);
        }
    }
}
