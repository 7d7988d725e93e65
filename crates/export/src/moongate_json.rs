//! The `moongate-json` target. A record goes into the layout's own files if they hold it exactly, and otherwise into
//! an extension file, so nothing is lost.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use shardwright_content::{
    Content, Kind, Placement, Records, Sign, Span, Spawner, Teleporter, Template,
};

use crate::runuo::{
    Server, decorations, locations, regions, signs, spawn_rules, spawners, teleporters,
};
use crate::{ExportTarget, Losses, Output, by_source_file};
use shardwright_formats::print::moongate_json::{blocks, extension_file, loot, templates};
use shardwright_formats::print::runuo::pretty;

pub(crate) const TARGET: ExportTarget = ExportTarget {
    name: "moongate-json",
    about: "Moongate's moongate_data/ layout, extended to hold all of the content",
    write,
};

const ROOT: &str = "moongate_data";
const DATA: &str = "moongate_data/data";

fn write(mut records: Records, content: &Content, output: &mut Output) -> Records {
    let mut writer = Writer { content, output };
    writer.templates(&mut records.templates);
    writer.tables(&records);
    writer.decorations(&records.decorations);
    writer.spawners(&records.spawners);
    writer.signs(&records.signs);
    writer.ordered_places(&records);
    writer.caution("doors", records.doors.iter().map(|it| it.span));
    writer.extension("doors", &blocks(&records.doors));
    writer.extension("door_kinds", &records.door_kinds);
    writer.extension("door_searches", &records.door_searches);
    regions::write_facets(content.facets(), DATA, output);
    records
        .assets
        .iter()
        .for_each(|asset| output.file(format!("{ROOT}/{}", asset.path), &*asset.bytes));
    records
}

/// Whether fitting a record to one of the layout's files leaves it as it is.
fn fits<T: Clone + PartialEq>(record: &T, fit: impl FnOnce(&mut T, &mut Losses)) -> bool {
    let (mut fitted, mut losses) = (record.clone(), Losses::default());
    fit(&mut fitted, &mut losses);
    fitted == *record && losses.spans().next().is_none()
}

struct Writer<'a> {
    content: &'a Content,
    output: &'a mut Output,
}

impl Writer<'_> {
    /// Names placed things that go where the server does not look.
    fn caution(&mut self, subject: &'static str, spans: impl IntoIterator<Item = Span>) {
        let what = "these are under `extensions/`, which only shardwright reads";
        spans
            .into_iter()
            .for_each(|span| self.output.cautions.add(subject, what, span));
    }

    /// Writes records whose order counts into one extension file.
    fn extension<T: Serialize>(&mut self, list: &str, records: &[T]) {
        if !records.is_empty() {
            self.output.file(
                format!("{ROOT}/extensions/{list}.json"),
                extension_file(list, records),
            );
        }
    }

    /// Writes records into extension files that are named after those they came from.
    fn extensions<T: Serialize + Sync>(
        &mut self,
        list: &str,
        records: Vec<&T>,
        span: fn(&T) -> Span,
    ) {
        let folder = format!("{ROOT}/extensions/{list}");
        let files = by_source_file(self.content, records, |record| (&folder, span(record)));
        let file =
            |(path, records): (String, Vec<&T>)| (path + ".json", extension_file(list, &records));
        self.output
            .files
            .par_extend(files.into_par_iter().map(file));
    }

    fn templates(&mut self, all: &mut [Template]) {
        let (plain, others): (Vec<_>, Vec<_>) =
            all.iter_mut().partition(|it| templates::has_layout(it));
        self.extensions(
            "templates",
            others.iter().map(|template| &**template).collect(),
            |it| it.span,
        );
        let [items, mobiles] = ["items", "mobiles"].map(|kind| format!("{ROOT}/templates/{kind}"));
        let files = by_source_file(self.content, plain, |it| {
            (
                if it.kind == Kind::Item {
                    &items
                } else {
                    &mobiles
                },
                it.span,
            )
        });
        self.output
            .files
            .par_extend(files.into_par_iter().map(|(path, file)| {
                (
                    path + ".json",
                    pretty(&file.into_iter().map(templates::json).collect()),
                )
            }));
    }

    fn tables(&mut self, records: &Records) {
        let (mut plain, mut others) = (Vec::new(), Vec::new());
        for table in &records.tables {
            match loot::json(table) {
                Some(json) => plain.push((json, table.span)),
                None => others.push(table),
            }
        }
        let folder = format!("{ROOT}/templates/loot");
        for (path, tables) in by_source_file(self.content, plain, |(_, span)| (&folder, *span)) {
            self.output.file(
                path + ".json",
                pretty(&tables.into_iter().map(|(json, _)| json).collect()),
            );
        }
        self.extensions("tables", others, |it| it.span);
        self.extensions("value_lists", records.value_lists.iter().collect(), |it| {
            it.span
        });
    }

    fn decorations(&mut self, all: &[Placement]) {
        let (unstacked, mut others): (Vec<_>, Vec<_>) =
            all.iter().partition(|placement| !placement.object.stacks);
        let mut plain: Vec<Placement> = unstacked.iter().copied().cloned().collect();
        decorations::fit(
            &mut plain,
            Server::Moongate,
            self.content,
            &mut Losses::default(),
        );
        let mut originals = unstacked.into_iter();
        plain.retain(|fitted| {
            let is_kept = |it: &&Placement| {
                std::sync::Arc::ptr_eq(&it.object, &fitted.object) && it.rest == fitted.rest
            };
            originals
                .next()
                .filter(|original| !is_kept(original))
                .map(|changed| others.push(changed))
                .is_none()
        });
        decorations::write(
            &plain,
            &format!("{DATA}/decoration"),
            Server::Moongate,
            self.content,
            self.output,
        );
        self.caution("decorations", others.iter().map(|it| it.span));
        let folder = format!("{ROOT}/extensions/decorations");
        let files = by_source_file(self.content, others, |placement| (&folder, placement.span));
        let file = |(path, placements): (String, Vec<_>)| {
            (
                path + ".json",
                extension_file("decorations", &blocks(placements)),
            )
        };
        self.output
            .files
            .par_extend(files.into_par_iter().map(file));
    }

    fn spawners(&mut self, all: &[Spawner]) {
        let mut flattener = spawn_rules::Flattener::new(self.content);
        let (plain, others): (Vec<_>, Vec<_>) = all.iter().partition(|spawner| {
            spawner.rule.entries().all(spawn_rules::is_written_out)
                && fits(*spawner, |spawner, losses| {
                    let fitting = &mut losses.of("spawners", spawner.span);
                    flattener.fit(spawner, fitting);
                    spawners::fit(spawner, fitting);
                })
        });
        spawners::write(
            plain,
            &format!("{DATA}/spawns"),
            Server::Moongate,
            self.content,
            self.output,
        );
        self.caution("spawners", others.iter().map(|it| it.span));
        self.extensions("spawners", others, |it| it.span);
    }

    fn signs(&mut self, all: &[Sign]) {
        let (plain, others): (Vec<_>, Vec<_>) = all
            .iter()
            .cloned()
            .partition(|sign| fits(sign, |sign, losses| _ = signs::fit(sign, losses)));
        signs::write(&plain, &format!("{DATA}/signs/signs.cfg"), self.output);
        let sign = |Sign {
                        place,
                        graphic,
                        hue,
                        text,
                        ..
                    }: &Sign|
         -> Value {
            let (map, graphic) = (self.content.facets().name(place.facet), graphic.to_string());
            json!({ "map": map, "location": [place.x, place.y, place.z], "itemId": graphic, "hue": hue, "text": text })
        };
        if !others.is_empty() {
            self.output.file(
                format!("{DATA}/signs/signs.json"),
                pretty(&others.iter().map(sign).collect()),
            );
        }
    }

    /// Of these an earlier one can beat a later one, so each list stays in one piece.
    fn ordered_places(&mut self, records: &Records) {
        let facets = self.content.facets();
        if fits(
            &records.teleporters,
            |pads: &mut Vec<Teleporter>, losses| teleporters::fit(pads, losses),
        ) {
            let path = format!("{DATA}/teleporters/teleporters.json");
            teleporters::write_json(&records.teleporters, &path, facets, self.output);
        } else {
            self.caution("teleporters", records.teleporters.iter().map(|it| it.span));
            self.extension("teleporters", &records.teleporters);
        }
        if records.locations.iter().all(|it| {
            fits(it, |it, losses| {
                locations::fit(it, Server::Moongate, losses)
            })
        }) {
            locations::write(
                &records.locations,
                &format!("{DATA}/locations"),
                Server::Moongate,
                facets,
                self.output,
            );
        } else {
            self.caution("locations", records.locations.iter().map(|it| it.span));
            self.extension("locations", &records.locations);
        }
        if records
            .regions
            .iter()
            .all(|it| fits(it, |it, losses| regions::fit(it, Server::Moongate, losses)))
        {
            regions::write_json(
                &records.regions,
                &format!("{DATA}/regions.json"),
                facets,
                self.output,
            );
        } else {
            self.caution("regions", records.regions.iter().map(|it| it.span));
            self.extension("regions", &records.regions);
        }
    }
}
