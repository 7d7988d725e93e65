//! `list`: everything of one kind that the sources hold.

mod places;

use std::io;

use clap::{Args, ValueEnum};
use shardwright::content::{Content, Kind};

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
    match listed {
        Listed::Items => definitions(content, Kind::Item, format),
        Listed::Mobiles => definitions(content, Kind::Mobile, format),
        Listed::Overlays => definitions(content, Kind::Overlay, format),
        Listed::Loot => definitions(content, Kind::Loot, format),
        Listed::ItemLists => definitions(content, Kind::ItemList, format),
        Listed::MobileLists => definitions(content, Kind::MobileList, format),
        Listed::Shops => definitions(content, Kind::Shop, format),
        Listed::Names => definitions(content, Kind::Names, format),
        Listed::Hues => definitions(content, Kind::Hues, format),
        Listed::Spawners => places::spawners(content, format),
        Listed::Decorations => places::decorations(content, format),
        Listed::Signs => places::signs(content, format),
        Listed::Teleporters => places::teleporters(content, format),
        Listed::Locations => places::locations(content, format),
        Listed::Regions => places::regions(content, format),
        Listed::Facets => places::facets(content, format),
        Listed::Sets => sets(content, format),
    }
}

fn definitions(content: &Content, kind: Kind, format: Format) -> io::Result<()> {
    let records = content
        .definitions()
        .filter(|definition| definition.kind() == kind)
        .map(|definition| describe::definition(content, definition));
    RecordWriter::write_all(format, columns_of(kind), records)
}

fn columns_of(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Item => &[
            "id", "key", "graphic", "name", "hue", "weight", "movable", "base", "file", "line",
        ],
        Kind::Mobile => &[
            "id", "key", "body", "name", "str", "dex", "int", "hits", "file", "line",
        ],
        Kind::Overlay => &["id", "key", "description", "file", "line"],
        Kind::Loot | Kind::ItemList | Kind::MobileList | Kind::Shop => {
            &["id", "key", "size", "file", "line", "entries"]
        }
        Kind::Names | Kind::Hues => &["id", "key", "size", "file", "line", "values"],
    }
}

fn sets(content: &Content, format: Format) -> io::Result<()> {
    let names = content.sets_on.iter().chain(&content.sets_off);
    let records = names.map(|name| {
        Record::new()
            .with("name", name.as_str())
            .with("on", content.sets_on.contains(name))
    });
    RecordWriter::write_all(format, &["name", "on"], records)
}
