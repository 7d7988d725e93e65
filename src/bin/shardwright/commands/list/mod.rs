//! `list`: everything of one kind that the sources hold.

mod places;

use std::io;

use clap::{Args, ValueEnum};
use shardwright::content::{Content, Definition, DropOdds, Kind, Thing};

use crate::arguments::SourceArgs;
use crate::describe;
use crate::failure::{Failure, Outcome, exit_code};
use crate::output::{Format, FormatArgs, Record, RecordWriter};

#[derive(Args)]
pub struct Arguments {
    /// What to list
    #[arg(ignore_case = true)]
    kind: Listed,
    /// Of the mobiles, only those that nothing spawns
    #[arg(long)]
    unused: bool,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Listed {
    Items,
    Mobiles,
    Overlays,
    Loot,
    ItemLists,
    MobileLists,
    Shops,
    Drops,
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
    if arguments.unused && arguments.kind != Listed::Mobiles {
        return Err(Failure::Usage(
            "`--unused` goes only with `list mobiles`".to_owned(),
        ));
    }
    let (_, content) = arguments.sources.read()?;
    if arguments.unused {
        unused_mobiles(&content, arguments.output.format)?;
    } else {
        write(&content, arguments.kind, arguments.output.format)?;
    }
    Ok(exit_code(content.has_unreadable_file()))
}

fn write(content: &Content, listed: Listed, format: Format) -> Result<(), Failure> {
    let written = match listed {
        Listed::Drops => return drops(content, format),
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
        Listed::Regions => places::regions(content, &content.populations()?, format),
        Listed::Facets => places::facets(content, format),
        Listed::Sets => sets(content, format),
    };
    Ok(written?)
}

fn definitions(content: &Content, kind: Kind, format: Format) -> io::Result<()> {
    let records = content
        .definitions()
        .filter(|definition| definition.kind() == kind)
        .map(|definition| describe::definition(content, definition));
    RecordWriter::write_all(format, columns_of(kind), records)
}

fn unused_mobiles(content: &Content, format: Format) -> io::Result<()> {
    let mobiles = content.unused_mobiles().into_iter();
    let records = mobiles.map(|mobile| describe::definition(content, Definition::Template(mobile)));
    RecordWriter::write_all(format, columns_of(Kind::Mobile), records)
}

fn drops(content: &Content, format: Format) -> Result<(), Failure> {
    const COLUMNS: &[&str] = &["mobile", "item", "graphic", "chance", "mean"];
    let mut writer = RecordWriter::new(format, COLUMNS)?;
    let mut odds = DropOdds::new(content);
    for mobile in content.templates_of(Kind::Mobile) {
        let haul = match odds.of_death(mobile) {
            Ok(haul) => haul,
            Err(limit) => {
                writer.finish()?;
                return Err(limit.into());
            }
        };
        for drop in &haul.drops {
            if !matches!(drop.thing, Thing::Opaque(_)) {
                let record = Record::new().with("mobile", mobile.key.as_str());
                let record = describe::with_thing(record, content, drop);
                let record = describe::with_odds(record, drop, format);
                writer.write(&record.with_flag("estimated", haul.is_estimate))?;
            }
        }
    }
    Ok(writer.finish()?)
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
