//! A layout that loses nothing. A record goes into the server's own files if fitting would leave it
//! as it is, and otherwise into an extension file.

use rayon::prelude::*;
use serde::Serialize;
use shardwright_content::{Kind, Placement, Records, Sign, Span, Spawner, Table, Template};
use shardwright_formats::print::{JsonEntry, moongate_json};
use shardwright_servers::{Decorations, Definitions, Signs};

use super::Writer;
use super::names::{FileOf, by_source_file};
use crate::fit;
use crate::fit::spawners::{ClassSpawners, is_written_out};
use crate::losses::Losses;

/// Whether fitting leaves a record, or a list of them, as it is.
fn fits<T: Clone + PartialEq>(record: &T, fit: impl FnOnce(&mut T, &mut Losses)) -> bool {
    let mut fitted = record.clone();
    let mut losses = Losses::default();
    fit(&mut fitted, &mut losses);
    fitted == *record && losses.is_empty()
}

impl Writer<'_> {
    /// `folder` is that of the extension files.
    pub(super) fn with_extensions(&mut self, records: &mut Records, folder: &str) {
        if let Definitions::Json { root } = self.server.definitions {
            self.json_templates(&mut records.templates, root, folder);
            self.json_tables(&records.tables, root, folder);
            for asset in &records.assets {
                self.file(format!("{root}/{}", asset.path), &*asset.bytes);
            }
        }
        self.extension_files(
            folder,
            "value_lists",
            records.value_lists.iter().collect(),
            |list| list.span,
        );
        self.divide_decorations(&records.decorations, folder);
        self.divide_spawners(&records.spawners, folder);
        self.divide_signs(&records.signs);
        self.undivided_lists(records, folder);

        if !records.doors.is_empty() {
            self.caution("doors", records.doors.iter().map(|door| door.span));
            let doors: Vec<&Placement> = records.doors.iter().collect();
            self.file(
                format!("{folder}/doors.json"),
                moongate_json::extension_file_of_placements("doors", &doors),
            );
        }
        self.extension_file(folder, "door_kinds", &records.door_kinds);
        self.extension_file(folder, "door_searches", &records.door_searches);
    }

    /// Names placed things that go where the server does not look.
    fn caution(&mut self, subject: &'static str, spans: impl Iterator<Item = Span>) {
        for span in spans {
            let what = "these are under `extensions/`, which only shardwright reads";
            self.output.cautions.add(subject, what, span);
        }
    }

    /// Writes records whose order counts into one extension file.
    fn extension_file<T: Serialize>(&mut self, folder: &str, list: &str, records: &[T]) {
        if !records.is_empty() {
            self.file(
                format!("{folder}/{list}.json"),
                moongate_json::extension_file(list, records),
            );
        }
    }

    /// Writes records into extension files that are named after those they came from.
    fn extension_files<T: Serialize + Sync>(
        &mut self,
        folder: &str,
        list: &str,
        records: Vec<&T>,
        span_of: fn(&T) -> Span,
    ) {
        let folder = format!("{folder}/{list}");
        let sorted = by_source_file(self.content, records, |record| (&folder, span_of(record)));
        self.json_files(sorted, |records| {
            moongate_json::extension_file(list, &records)
        });
    }

    fn json_files<T: Send>(
        &mut self,
        sorted: Vec<FileOf<T>>,
        print: impl Fn(Vec<T>) -> Vec<u8> + Sync,
    ) {
        let files = sorted
            .into_par_iter()
            .map(|FileOf { path, records }| (path + ".json", print(records)));
        self.output.files.par_extend(files);
    }

    fn json_templates(&mut self, templates: &mut [Template], root: &str, folder: &str) {
        let others = templates
            .iter()
            .filter(|template| !moongate_json::has_template_file(template));
        self.extension_files(folder, "templates", others.collect(), |template| {
            template.span
        });

        let items = format!("{root}/templates/items");
        let mobiles = format!("{root}/templates/mobiles");
        let plain = templates
            .iter_mut()
            .filter(|template| moongate_json::has_template_file(template));
        let sorted = by_source_file(self.content, plain, |template| {
            (
                if template.kind == Kind::Item {
                    &items
                } else {
                    &mobiles
                },
                template.span,
            )
        });
        self.json_files(sorted, |templates| {
            let mut entries = Vec::new();
            for template in templates {
                let printed = moongate_json::template(template);
                template.statements = printed.statements.into();
                entries.push(printed.entry);
            }
            JsonEntry::file(entries)
        });
    }

    fn json_tables(&mut self, tables: &[Table], root: &str, folder: &str) {
        let mut plain = Vec::new();
        let mut others = Vec::new();
        for table in tables {
            match moongate_json::loot_table(table) {
                Some(entry) => plain.push((entry, table.span)),
                None => others.push(table),
            }
        }
        let loot = format!("{root}/templates/loot");
        let sorted = by_source_file(self.content, plain, |(_, span)| (&loot, *span));
        self.json_files(sorted, |tables| {
            JsonEntry::file(tables.into_iter().map(|(entry, _)| entry))
        });
        self.extension_files(folder, "tables", others, |table| table.span);
    }

    fn divide_decorations(&mut self, placements: &[Placement], folder: &str) {
        // No header says that an object stacks, so those need not be tried.
        let (mut others, tried): (Vec<_>, Vec<_>) = placements
            .iter()
            .partition(|placement| placement.object.stacks);
        if let Decorations::Cfg(files) = &self.server.decorations {
            let mut fitted: Vec<Placement> = tried.iter().copied().cloned().collect();
            fit::decorations::cfg::fit(
                &mut fitted,
                files,
                None,
                self.content,
                &mut Losses::default(),
            );
            let mut plain = Vec::new();
            for (placement, fitted) in tried.into_iter().zip(fitted) {
                if fitted == *placement {
                    plain.push(fitted);
                } else {
                    others.push(placement);
                }
            }
            self.cfg_decorations(&plain, files);
        } else {
            others.extend(tried);
        }
        self.caution("decorations", others.iter().map(|placement| placement.span));
        let folder = format!("{folder}/decorations");
        let sorted = by_source_file(self.content, others, |placement| (&folder, placement.span));
        self.json_files(sorted, |placements| {
            moongate_json::extension_file_of_placements("decorations", &placements)
        });
    }

    fn divide_spawners(&mut self, spawners: &[Spawner], folder: &str) {
        let mut class_spawners = ClassSpawners::new(self.server, self.content, None);
        let (plain, others): (Vec<_>, Vec<_>) = spawners.iter().partition(|spawner| {
            spawner.rule.entries().all(is_written_out)
                && fits(*spawner, |spawner, losses| {
                    class_spawners.fit(spawner, losses)
                })
        });
        self.spawners(plain);
        self.caution("spawners", others.iter().map(|spawner| spawner.span));
        self.extension_files(folder, "spawners", others, |spawner| spawner.span);
    }

    fn divide_signs(&mut self, signs: &[Sign]) {
        let server = self.server;
        let (plain, others): (Vec<_>, Vec<_>) = signs.iter().cloned().partition(|sign| {
            fits(sign, |sign, losses| {
                _ = fit::places::fit_sign(sign, server, losses)
            })
        });
        self.signs(&plain);
        if let Signs::Cfg {
            json_path: Some(path),
            ..
        } = server.signs
            && !others.is_empty()
        {
            let facets = self.content.facets();
            self.file(
                path,
                JsonEntry::file(others.iter().map(|sign| moongate_json::sign(sign, facets))),
            );
        }
    }

    /// The order of teleporters, locations and regions decides which of two counts. So if one of
    /// them needs an extension file, the whole list goes there.
    fn undivided_lists(&mut self, records: &Records, folder: &str) {
        let server = self.server;
        let Records {
            teleporters,
            locations,
            regions,
            ..
        } = records;
        if fits(teleporters, |pads, losses| {
            _ = fit::places::fit_teleporters(pads, server, fit::Ground::default(), losses)
        }) {
            self.teleporters(teleporters);
        } else {
            self.caution("teleporters", teleporters.iter().map(|pad| pad.span));
            self.extension_file(folder, "teleporters", teleporters);
        }
        if fits(locations, |locations, losses| {
            fit::places::fit_locations(locations, server, losses)
        }) {
            self.locations(locations);
        } else {
            self.caution("locations", locations.iter().map(|location| location.span));
            self.extension_file(folder, "locations", locations);
        }
        if fits(regions, |regions, losses| {
            fit::regions::fit(regions, server, losses)
        }) {
            self.regions(regions);
        } else {
            self.caution("regions", regions.iter().map(|region| region.span));
            self.extension_file(folder, "regions", regions);
        }
    }
}
