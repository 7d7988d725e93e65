//! `list`: everything of one kind that the sources hold.

mod places;

use std::io;

use clap::{Args, ValueEnum};
use shardwright::content::{Content, Kind, Text};

use crate::arguments::SourceArgs;
use crate::describe;
use crate::failure::{Outcome, exit_code};
use crate::output::{Format, FormatArgs, Record, RecordWriter};

#[derive(Args)]
pub struct Arguments {
    /// What to list
    #[arg(ignore_case = true)]
    kind: Listed,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Listed {
    Items,
    Mobiles,
    Overlays,
    Loot,
    ItemLists,
    MobileLists,
    Shops,
    Names,
    Hues,
    Spawners,
    Decorations,
    Signs,
    Teleporters,
    Locations,
    Regions,
    Facets,
    Sets,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (_, content) = arguments.sources.read()?;
    write(&content, arguments.kind, arguments.output.format)?;
    Ok(exit_code(content.has_unreadable_file()))
}

fn write(content: &Content, listed: Listed, format: Format) -> io::Result<()> {
    const TABLE: &[&str] = &["id", "key", "size", "file", "line", "entries"];
    const VALUES: &[&str] = &["id", "key", "size", "file", "line", "values"];
    let (kind, columns): (Kind, &[&str]) = match listed {
        Listed::Items => (
            Kind::Item,
            &[
                "id", "key", "graphic", "name", "hue", "weight", "movable", "base", "file", "line",
            ],
        ),
        Listed::Mobiles => (
            Kind::Mobile,
            &[
                "id", "key", "body", "name", "str", "dex", "int", "hits", "file", "line",
            ],
        ),
        Listed::Overlays => (Kind::Overlay, &["id", "key", "description", "file", "line"]),
        Listed::Loot => (Kind::Loot, TABLE),
        Listed::ItemLists => (Kind::ItemList, TABLE),
        Listed::MobileLists => (Kind::MobileList, TABLE),
        Listed::Shops => (Kind::Shop, TABLE),
        Listed::Names => (Kind::Names, VALUES),
        Listed::Hues => (Kind::Hues, VALUES),
        Listed::Spawners => return places::spawners(content, format),
        Listed::Decorations => return places::decorations(content, format),
        Listed::Signs => return places::signs(content, format),
        Listed::Teleporters => return places::teleporters(content, format),
        Listed::Locations => return places::locations(content, format),
        Listed::Regions => return places::regions(content, format),
        Listed::Facets => return places::facets(content, format),
        Listed::Sets => return sets(content, format),
    };
    let definitions = content
        .definitions()
        .filter(|definition| definition.kind() == kind);
    RecordWriter::write_all(
        format,
        columns,
        definitions.map(|it| describe::definition(content, it)),
    )
}

fn sets(content: &Content, format: Format) -> io::Result<()> {
    let record = |name: &Text| {
        Record::new()
            .with("name", name.as_str())
            .with("on", content.sets_on.contains(name))
    };
    RecordWriter::write_all(
        format,
        &["name", "on"],
        content.sets_on.iter().chain(&content.sets_off).map(record),
    )
}
