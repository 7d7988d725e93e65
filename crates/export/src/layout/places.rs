//! The files of signs, teleporters, spawners, locations and regions.

use std::collections::BTreeMap;

use rayon::prelude::*;
use shardwright_content::{FacetId, Location, Region, Sign, Spawner, Teleporter, loose_key};
use shardwright_formats::print::moongate_toml::{self, DecorationBlock, map_name};
use shardwright_formats::print::{JsonEntry, runuo, xml_spawner};
use shardwright_servers::{Locations, Regions, Signs, SpawnerSyntax, TeleporterSyntax};

use super::Writer;
use super::decorations::is_on_both_facets;
use super::names::{FileOf, by_source_file, file_name};
use crate::objects::grouped;

impl Writer<'_> {
    pub(super) fn signs(&mut self, signs: &[Sign]) {
        match self.server.signs {
            _ if signs.is_empty() => {}
            Signs::WorldTemplate => {}
            // The servers stop at a comment or a blank line, so the file has none.
            Signs::Cfg { path, .. } => {
                let entries = signs.chunk_by(are_twin_signs);
                let lines =
                    entries.map(|twins| runuo::sign_line(&twins[0], twins.len() > 1) + "\n");
                self.file(path, lines.collect::<String>());
            }
            Signs::Toml { folder } => {
                for (facet, signs) in by_facet(signs, |sign| sign.place.facet) {
                    let groups = grouped(signs, |sign| (sign.graphic, sign.hue, &sign.text));
                    let entries = groups.iter().map(|same| {
                        DecorationBlock::of_sign(same[0])
                            .at(same.iter().map(|sign| sign.place.point()))
                    });
                    self.file(
                        format!("{folder}/{}/signs.toml", map(facet)),
                        moongate_toml::file(entries),
                    );
                }
            }
        }
    }

    pub(super) fn teleporters(&mut self, pads: &[Teleporter]) {
        let facets = self.content.facets();
        let entries = pads.chunk_by(are_both_directions);
        match self.server.teleporters.syntax {
            _ if pads.is_empty() => {}
            TeleporterSyntax::WorldTemplate => {}
            TeleporterSyntax::Json(path) => {
                let entries =
                    entries.map(|pads| runuo::teleporter_json(&pads[0], pads.len() > 1, facets));
                self.file(path, JsonEntry::file(entries));
            }
            TeleporterSyntax::Csv(path) => {
                let mut text = format!("{}\n", runuo::TELEPORTERS_CSV_HEADING);
                text.extend(
                    entries
                        .map(|pads| runuo::teleporter_csv(&pads[0], pads.len() > 1, facets) + "\n"),
                );
                self.file(path, text);
            }
            TeleporterSyntax::Toml(folder) => {
                for (facet, pads) in by_facet(pads, |pad| pad.place.facet) {
                    let groups = grouped(pads, |pad| pad.destination);
                    let entries = groups.iter().map(|same| {
                        DecorationBlock::of_teleporter(same[0], facets)
                            .at(same.iter().map(|pad| pad.place.point()))
                    });
                    self.file(
                        format!("{folder}/{}/teleporters.toml", map(facet)),
                        moongate_toml::file(entries),
                    );
                }
            }
        }
    }

    pub(super) fn spawners(&mut self, spawners: Vec<&Spawner>) {
        let facets = self.content.facets();
        let folder = self.server.spawners.folder;
        match self.server.spawners.syntax {
            SpawnerSyntax::Json { type_key } => {
                let folders: BTreeMap<FacetId, String> = facets
                    .iter()
                    .map(|facet| (facet.id, self.facet_path(folder, facet.id)))
                    .collect();
                let sorted = by_source_file(self.content, spawners, |spawner| {
                    (&folders[&spawner.place.facet], spawner.span)
                });
                let files = sorted.into_par_iter().map(|FileOf { path, records }| {
                    let entries = records
                        .iter()
                        .map(|spawner| runuo::spawner_json(spawner, type_key, facets));
                    (path + ".json", JsonEntry::file(entries))
                });
                self.output.files.par_extend(files);
            }
            SpawnerSyntax::Dfn => self.spawn_regions(&spawners, folder),
            SpawnerSyntax::XmlSpawner => {
                for (facet, spawners) in by_facet(spawners, |spawner| spawner.place.facet) {
                    let text = xml_spawner::file(&spawners, facets.name(facet));
                    self.file(self.facet_path(folder, facet) + ".xml", text);
                }
            }
            SpawnerSyntax::Toml => {
                let sorted = by_source_file(self.content, spawners, |spawner| {
                    (map(spawner.place.facet), spawner.span)
                });
                for FileOf { path, records } in sorted {
                    let entries = records.into_iter().map(moongate_toml::spawn);
                    self.file(
                        format!("{folder}/{path}.toml"),
                        moongate_toml::file(entries),
                    );
                }
            }
        }
    }

    pub(super) fn locations(&mut self, locations: &[Location]) {
        let facets = self.content.facets();
        match self.server.locations {
            _ if locations.is_empty() => {}
            Locations::Dfn(folder) => self.dfn_locations(locations, folder),
            Locations::Json(folder) => {
                for (facet, locations) in by_facet(locations, |location| location.place.facet) {
                    let bytes = runuo::locations_json_file(facets.name(facet), &locations);
                    self.file(self.facet_path(folder, facet) + ".json", bytes);
                }
            }
            Locations::Xml(folder) => {
                for (facet, locations) in by_facet(locations, |location| location.place.facet) {
                    let text = runuo::locations_xml_file(facets.name(facet), &locations);
                    self.file(self.facet_path(folder, facet) + ".xml", text);
                }
            }
            Locations::Toml(path) => self.file(
                path,
                moongate_toml::file(locations.iter().map(moongate_toml::location)),
            ),
        }
    }

    pub(super) fn regions(&mut self, regions: &[Region]) {
        let facets = self.content.facets();
        match self.server.regions {
            _ if regions.is_empty() => {}
            Regions::OnlyItsOwn => {}
            Regions::Json { path, .. } => {
                let entries = regions
                    .iter()
                    .map(|region| runuo::region_json(region, facets));
                self.file(path, JsonEntry::file(entries));
            }
            Regions::Xml { path } => self.file(path, runuo::regions_xml_file(regions, facets)),
            Regions::Toml { folder, .. } => {
                for (facet, regions) in by_facet(regions, |region| region.facet) {
                    let entries = regions.into_iter().map(moongate_toml::region);
                    self.file(
                        format!("{folder}/{}.toml", map(facet)),
                        moongate_toml::file(entries),
                    );
                }
            }
        }
    }

    /// The file or folder of a facet within a folder, without an extension.
    fn facet_path(&self, folder: &str, facet: FacetId) -> String {
        let name = loose_key(self.content.facets().name(facet));
        format!("{folder}/{}", file_name(&name))
    }
}

/// Fitting has left out what is on a facet that Moongate has no name for.
fn map(facet: FacetId) -> &'static str {
    map_name(facet).unwrap_or_default()
}

fn by_facet<T>(
    records: impl IntoIterator<Item = T>,
    facet_of: impl Fn(&T) -> FacetId,
) -> BTreeMap<FacetId, Vec<T>> {
    let mut by_facet: BTreeMap<FacetId, Vec<T>> = BTreeMap::new();
    for record in records {
        by_facet.entry(facet_of(&record)).or_default().push(record);
    }
    by_facet
}

fn are_twin_signs(one: &Sign, next: &Sign) -> bool {
    one.span == next.span && is_on_both_facets(one.place, next.place)
}

/// Whether two pads come from one entry. In an extension file each is written by itself, and the
/// second says that it is the way back.
fn are_both_directions(there: &Teleporter, back: &Teleporter) -> bool {
    (there.span == back.span || back.is_return)
        && there.place == back.destination
        && there.destination == back.place
}
