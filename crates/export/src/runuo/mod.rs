//! The `modernuo` and `servuo` targets.
//!
//! Each module has a `fit`, which changes records to what the file can hold and names the changes, and a writer that
//! takes fitted records.

mod classes;
pub(crate) mod decorations;
pub(crate) mod locations;
pub(crate) mod regions;
pub(crate) mod signs;
pub(crate) mod spawn_rules;
pub(crate) mod spawners;
pub(crate) mod teleporters;

use shardwright_content::{Content, FacetId, Facets, Records, Span, Text};

use crate::xml_spawner;
use crate::{ExportTarget, Losses, Output, Subject};

pub(crate) const MODERNUO: ExportTarget = ExportTarget {
    name: "modernuo",
    about: "ModernUO's decoration .cfg, signs, and teleporter, location and spawner JSON",
    write: |records, content, output| write(Server::ModernUo, records, content, output),
};

pub(crate) const SERVUO: ExportTarget = ExportTarget {
    name: "servuo",
    about: "ServUO's and RunUO's decoration .cfg, signs, teleporter CSV, location XML and XmlSpawner files",
    write: |records, content, output| write(Server::ServUo, records, content, output),
};

/// Where the files go that a server has one of, and that hold more than the model does.
const TO_MERGE: &str = "Data/ToMerge";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Server {
    ModernUo,
    ServUo,
    /// It has ModernUO's files, and templates in place of classes.
    Moongate,
}

fn write(server: Server, mut all: Records, content: &Content, output: &mut Output) -> Records {
    let (facets, losses) = (content.facets(), &mut output.losses);
    lose_definitions(&all, losses);
    all.decorations.append(&mut all.doors);
    let Records {
        decorations,
        signs,
        teleporters,
        spawners,
        locations,
        regions,
        ..
    } = all;
    let mut held = Records {
        decorations,
        signs,
        teleporters,
        spawners,
        locations,
        regions,
        ..Records::default()
    };

    decorations::drop_hidden(&mut held.decorations, losses);
    if server == Server::ServUo {
        held.spawners
            .extend(decorations::take_spawners(&mut held.decorations, losses));
    }
    decorations::fit(&mut held.decorations, server, content, losses);
    classes::fit_decorations(&mut held.decorations, server, losses);
    decorations::drop_stacked(&mut held.decorations, losses);
    held.signs.retain_mut(|sign| signs::fit(sign, losses));
    teleporters::fit(&mut held.teleporters, losses);
    held.locations
        .iter_mut()
        .for_each(|location| locations::fit(location, server, losses));
    held.regions
        .iter_mut()
        .for_each(|region| regions::fit(region, server, losses));
    let mut flattener = spawn_rules::Flattener::new(content);
    for spawner in &mut held.spawners {
        let fitting = &mut losses.of("spawners", spawner.span);
        flattener.fit(spawner, fitting);
        classes::fit_spawn_names(&mut spawner.rule, server, fitting);
        if server == Server::ServUo {
            xml_spawner::fit(spawner, fitting);
        } else {
            spawners::fit(spawner, fitting);
            spawners::fit_walking_range(spawner, fitting);
        }
    }

    decorations::write(
        &held.decorations,
        "Data/Decoration",
        server,
        content,
        output,
    );
    signs::write(&held.signs, "Data/signs.cfg", output);
    locations::write(&held.locations, "Data/Locations", server, facets, output);
    if server == Server::ModernUo {
        teleporters::write_json(&held.teleporters, "Data/teleporters.json", facets, output);
        spawners::write(
            held.spawners.iter().collect(),
            "Data/Spawns",
            server,
            content,
            output,
        );
        spawners::caution_of_shared_tiles(&held.spawners, &mut output.cautions);
        regions::write_json(
            &held.regions,
            &format!("{TO_MERGE}/regions.json"),
            facets,
            output,
        );
    } else {
        teleporters::write_csv(&held.teleporters, "Data/teleporters.csv", facets, output);
        xml_spawner::write(&held.spawners, "Spawns", facets, output);
        regions::write_xml(
            &held.regions,
            &format!("{TO_MERGE}/Regions.xml"),
            facets,
            output,
        );
    }
    regions::write_facets(facets, TO_MERGE, output);
    caution(server, &held, content, &mut output.cautions);
    held
}

fn lose_definitions(records: &Records, losses: &mut Losses) {
    let templates = records.templates.iter().map(|it| (it.kind, it.span));
    let tables = records.tables.iter().map(|it| (it.kind, it.span));
    for list in &records.value_lists {
        losses.add("lists", "a list of names or hues is left out", list.span);
    }
    for (kind, span) in templates.chain(tables) {
        losses.add(
            Subject::of(kind).name(),
            "a definition is left out: this server has them in C#",
            span,
        );
    }
    let kinds = records.door_kinds.iter().map(|_| Span::BUILT_IN);
    for span in kinds.chain(records.door_searches.iter().map(|search| search.span)) {
        losses.add(
            "doors",
            "a kind of door or a door search is left out: this server defines them in C#",
            span,
        );
    }
    for asset in &records.assets {
        losses.add(
            "scripts",
            "a script or another of Moongate's own files is left out",
            Span::file(asset.file),
        );
    }
}

/// Names what is written where the server does not look by itself.
fn caution(server: Server, held: &Records, content: &Content, cautions: &mut Losses) {
    let facets = content.facets();
    classes::caution(held, cautions);
    let last_decorated = if server == Server::ServUo {
        FacetId::TER_MUR
    } else {
        FacetId::TOKUNO
    };
    for placement in held
        .decorations
        .iter()
        .filter(|it| it.place.facet > last_decorated)
    {
        let name = facets.name(placement.place.facet);
        cautions.add(
            "decorations",
            format!("add the folder of {name} to the server's Decorate.cs"),
            placement.span,
        );
    }
    for placement in held
        .decorations
        .iter()
        .filter(|it| server == Server::ServUo && it.place.facet == FacetId::TER_MUR)
    {
        let what = "`Stygian Abyss/Ter Mur` is loaded by `[DecorateSA`, not by `[Decorate`";
        cautions.add("decorations", what, placement.span);
    }
    for region in &held.regions {
        cautions.add(
            "regions",
            format!("merge those that the server lacks from {TO_MERGE}"),
            region.span,
        );
    }
    if *facets != Facets::default() {
        cautions.add(
            "facets",
            format!("register the facets of {TO_MERGE} with the server"),
            Span::BUILT_IN,
        );
    }
}

/// A text without the characters that a file cannot hold, each of which becomes a space, and without spaces around it.
pub(crate) fn cleaned(text: &str, can_hold: impl Fn(char) -> bool) -> Text {
    text.replace(|character| !can_hold(character), " ")
        .trim()
        .into()
}

/// What [`cleaned`] does, for the loss report.
pub(crate) const CLEANED: &str = "a text loses the characters that the file cannot hold";

fn is_within_line(character: char) -> bool {
    !matches!(character, '\n' | '\r')
}
