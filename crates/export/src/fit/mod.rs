//! Changing records to what a server can hold.
//!
//! A pass reads what it needs from the server's table. It leaves each record in the very form in
//! which the reader will give it back, and names every change of meaning as a loss.

mod bounds;
pub(crate) mod classes;
pub(crate) mod decorations;
pub(crate) mod dfn;
pub(crate) mod doorways;
mod ground;
pub(crate) mod places;
pub(crate) mod regions;
pub(crate) mod scripts;
pub(crate) mod spawners;
pub(crate) mod templates;
mod text;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Content, FacetId, Place, Records, Span, Subject, Text};
use shardwright_formats::print::moongate_toml::{DecorationBlock, map_name};
use shardwright_servers::{Definitions, Server, SpawnerSyntax};

use self::classes::{Naming, ServerClasses};
pub(crate) use self::decorations::has_stock_class;
pub(crate) use self::ground::Ground;
use crate::ExportContext;
use crate::aspect::Aspect;
use crate::flatten::{Catalog, WrittenIds};
use crate::losses::{Fitting, Losses};

/// The records that a server is given, and how they differ from the sources.
#[derive(Default)]
pub(crate) struct Fitted {
    /// Each keeps the span of the record that it was made from.
    pub records: Records,
    pub losses: Losses,
    /// The TOML that each object was fitted by way of, by the object's span.
    pub blocks: FxHashMap<Span, DecorationBlock>,
    pub written_ids: WrittenIds,
    pub scripts: scripts::Scripts,
    pub dfn: dfn::Dfn,
    pub doorways: doorways::Doorways,
    /// The guids of the spawners that come from the same source as the one before them.
    pub further_spawners: FxHashSet<Text>,
    /// The same for pads, by their places.
    pub further_pads: FxHashSet<Place>,
}

pub(crate) fn fit(
    selected: &Records,
    server: &Server,
    content: &Content,
    context: ExportContext,
) -> Fitted {
    if server.extensions.is_some() {
        return Fitted {
            records: selected.clone(),
            ..Fitted::default()
        };
    }
    let ground = Ground(context.terrain);
    if let Definitions::Dfn(files) = &server.definitions {
        return dfn::fit(selected, server, files, content, ground);
    }
    // Decorations and spawners name the classes, so those come first.
    let classes = ServerClasses::of(server, content, context);
    let mut of_scripts = Losses::default();
    let scripts = match &classes {
        Some(classes) => scripts::fit(selected, content, classes, &mut of_scripts),
        None => scripts::Scripts::default(),
    };
    let naming = classes.as_ref().map(|server| Naming {
        server,
        scripts: &scripts,
    });
    let (mut fitted, placed) = rayon::join(
        || fit_definitions_and_spawners(selected, server, content, naming, ground),
        || fit_placed(selected, server, content, naming, ground),
    );
    fitted.scripts = scripts;
    fitted.losses.append(of_scripts);
    fitted.records.append(placed.records);
    fitted.losses.append(placed.losses);
    fitted.blocks = placed.blocks;
    fitted.further_pads = placed.further_pads;
    if server.spawners.one_on_a_tile {
        spawners::stacked::spread(
            &mut fitted.records.spawners,
            &fitted.records.decorations,
            content.facets(),
            ground,
            &mut fitted.losses,
        );
    }
    leave_out_the_rest(selected, &mut fitted.losses);
    fitted
}

/// The two go together, since a spawner may need a list that no source has.
fn fit_definitions_and_spawners(
    selected: &Records,
    server: &Server,
    content: &Content,
    naming: Option<Naming>,
    ground: Ground,
) -> Fitted {
    let mut fitted = Fitted::default();
    let losses = &mut fitted.losses;
    let mut spawners = selected.spawners.clone();
    spawners.extend(decorations::as_spawners(&selected.decorations, server));
    spawners.retain(|spawner| {
        has_facet(
            server,
            spawner.place.facet,
            &mut losses.of(Subject::Spawners, spawner.span),
        )
    });
    let syntax = &server.spawners.syntax;
    if !matches!(syntax, SpawnerSyntax::Toml) {
        let further = &mut fitted.further_spawners;
        spawners = spawners::rectangles::divide(spawners, content.facets(), further, losses);
    }
    for spawner in &mut spawners {
        let fitting = &mut losses.of(Subject::Spawners, spawner.span);
        spawners::floors::fit(spawner, syntax, content, ground, fitting);
    }
    if let Definitions::Toml(limits) = &server.definitions {
        let mut catalog = Catalog::new(content, limits, losses);
        templates::fit(selected, &mut catalog);
        let regions = spawners::to_regions(spawners, &server.spawners, &mut catalog);
        (fitted.records, fitted.written_ids) = catalog.finish();
        fitted.records.spawners = regions.spawners;
        fitted.further_spawners = regions.further;
    } else {
        let mut class_spawners = spawners::ClassSpawners::new(server, content, naming);
        for spawner in &mut spawners {
            class_spawners.fit(spawner, losses);
        }
        fitted.records.spawners = spawners;
    }
    fitted
}

fn fit_placed(
    selected: &Records,
    server: &Server,
    content: &Content,
    naming: Option<Naming>,
    ground: Ground,
) -> Fitted {
    let mut records = Records {
        decorations: [&selected.decorations[..], &selected.doors].concat(),
        signs: selected.signs.clone(),
        teleporters: selected.teleporters.clone(),
        locations: selected.locations.clone(),
        regions: selected.regions.clone(),
        ..Records::default()
    };
    let mut losses = Losses::default();
    let blocks = decorations::fit(
        &mut records.decorations,
        server,
        content,
        naming,
        &mut losses,
    );
    places::fit_signs(&mut records.signs, server, &mut losses);
    let of_gates = decorations::gates::pads(&selected.decorations, server, content);
    records.teleporters.extend(of_gates);
    let further_pads =
        places::fit_teleporters(&mut records.teleporters, server, ground, &mut losses);
    places::fit_locations(&mut records.locations, server, &mut losses);
    regions::fit(&mut records.regions, server, &mut losses);
    Fitted {
        records,
        losses,
        blocks,
        further_pads,
        ..Fitted::default()
    }
}

/// Whether a server can have a facet. If it cannot, the record that is on it is left out.
fn has_facet(server: &Server, facet: FacetId, fitting: &mut Fitting) -> bool {
    let has_facet = server.facets.is_some() || map_name(facet).is_some();
    if !has_facet {
        fitting.leave_out("what is on a facet that the server does not have is left out");
    }
    has_facet
}

/// Names what only extension files can hold.
fn leave_out_the_rest(selected: &Records, losses: &mut Losses) {
    for _ in &selected.door_kinds {
        losses.of(Subject::Doors, Span::BUILT_IN).adapt(
            &[Aspect::Record],
            "the definition of a custom kind of door is left out",
        );
    }
    for search in &selected.door_searches {
        losses
            .of(Subject::Doors, search.span)
            .leave_out("a change to where doors are looked for is left out");
    }
    for asset in &selected.assets {
        losses
            .of(Subject::Scripts, Span::file(asset.file))
            .leave_out("a Lua script, or another file that is only carried along, is left out");
    }
}
