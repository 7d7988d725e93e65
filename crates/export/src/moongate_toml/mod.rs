//! The `moongate` target.
//!
//! Records are first fitted to what the loader accepts, in the very form in which the reader gives them, and then
//! printed. Anything that would stop the server is changed or left out, and named in the loss report.

mod belongings;
mod catalog;
mod decorations;
mod music;
mod odds;
mod places;
mod print;
mod shops;
mod spawns;
mod tables;
mod templates;

use shardwright_content::{Content, FacetId, Records, Span};

use self::catalog::Catalog;
use crate::{ExportTarget, Losses, Output};
use shardwright_formats::print::moongate_toml::{MAPS, link};

pub(crate) const TARGET: ExportTarget = ExportTarget {
    name: "moongate",
    about: "The TOML that today's Moongate loads",
    write,
};

fn write(selected: Records, content: &Content, output: &mut Output) -> Records {
    let mut of_places = Output::default();
    let (mut held, placed) = rayon::join(
        || write_definitions_and_spawns(&selected, content, output),
        || write_places(&selected, content, &mut of_places),
    );
    output.append(of_places);
    held.append(placed);

    let losses = &mut output.losses;
    selected
        .door_kinds
        .iter()
        .for_each(|_| losses.add("doors", "a kind of door is left out", Span::BUILT_IN));
    selected
        .door_searches
        .iter()
        .for_each(|it| losses.add("doors", "a change to the door search is left out", it.span));
    selected
        .assets
        .iter()
        .for_each(|it| losses.add("scripts", "a carried file is left out", Span::file(it.file)));
    held
}

fn write_definitions_and_spawns(
    selected: &Records,
    content: &Content,
    output: &mut Output,
) -> Records {
    let mut catalog = Catalog::new(content, &mut output.losses);
    catalog.fit_definitions(selected);
    catalog.fit_spawners(selected);
    let mut held = catalog.held;
    tables::caution_of_depth(&held.tables, &mut output.cautions);
    print::definitions(&held, content, output);
    spawns::print(&held.spawners, content, output);
    link(&mut held);
    held
}

fn write_places(selected: &Records, content: &Content, output: &mut Output) -> Records {
    Records {
        decorations: decorations::write_objects(
            [&selected.decorations[..], &selected.doors].concat(),
            content,
            output,
        ),
        signs: decorations::write_signs(selected.signs.clone(), output),
        teleporters: decorations::write_teleporters(selected.teleporters.clone(), output),
        locations: places::write_locations(selected.locations.clone(), output),
        regions: places::write_regions(selected.regions.clone(), output),
        ..Records::default()
    }
}

/// The name of a facet's folder or file.
fn map(facet: FacetId) -> &'static str {
    MAPS.get(usize::from(facet.0)).copied().unwrap_or_default()
}

/// Whether Moongate has a record's facet. If not, the record is lost.
fn has_map(facet: FacetId, subject: &'static str, span: Span, losses: &mut Losses) -> bool {
    if map(facet).is_empty() {
        losses.add(
            subject,
            "one on a facet that Moongate does not have is left out",
            span,
        );
    }
    !map(facet).is_empty()
}
