//! `query`: lists a world's entities.

use std::io::{self, Write};

use clap::Args;
use shardwright::Shard;
use shardwright::content::Rect;
use shardwright::world::{EntityKind, Filter, Pipeline, Store};

use crate::arguments::StoredWorldArgs;
use crate::entities;
use crate::failure::{Failure, Outcome, exit_code};
use crate::output::{Format, FormatArgs, RecordWriter};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    world: StoredWorldArgs,
    /// Only these kinds: item, door, sign, teleporter, spawner, key, mobile, player
    #[arg(long = "kind", value_name = "KIND", value_delimiter = ',')]
    kinds: Vec<EntityKind>,
    /// Only what these steps made
    #[arg(long = "step", value_name = "STEP", value_delimiter = ',')]
    steps: Vec<String>,
    /// Only this facet
    #[arg(long, value_name = "NAME")]
    facet: Option<String>,
    /// Only this rectangle, both corners included
    #[arg(long, value_name = "X1,Y1,X2,Y2", allow_hyphen_values = true)]
    area: Option<Rect>,
    /// Only the regions of this name, which are read from the world's sources
    #[arg(long, value_name = "NAME")]
    region: Option<String>,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let settings = arguments.world.settings()?;
    let store = Store::open(settings.world_file())?;
    let mut filter = Filter {
        kinds: arguments.kinds,
        steps: arguments
            .steps
            .iter()
            .map(|step| step.trim().to_lowercase())
            .collect(),
        facet: None,
        area: arguments.area,
        region: None,
    };
    if let Some(name) = &arguments.facet {
        let facets = store.header()?.facets;
        filter.facet = Some(facets.require(name).map_err(Failure::Usage)?.id);
    }
    if let Some(name) = &arguments.region {
        let zone = Shard::open(settings)?.content().zone(name, filter.facet);
        filter.region = Some(zone.map_err(Failure::Usage)?);
    }
    for step in &filter.steps {
        require_step(step, &store)?;
    }
    if arguments.count {
        writeln!(io::stdout(), "{}", store.count(&filter)?)?;
    } else {
        write_entities(&store, &filter, arguments.format.format)?;
    }
    Ok(exit_code(false))
}

/// A program that embeds the library can have steps of its own, so a name is only wrong if nothing
/// in the world has it.
fn require_step(step: &str, store: &Store) -> Result<(), Failure> {
    let filter = Filter {
        steps: vec![step.to_owned()],
        ..Filter::default()
    };
    match Pipeline::default().require(&filter.steps) {
        Err(unknown) if store.count(&filter)? == 0 => Err(Failure::Usage(unknown.to_string())),
        _ => Ok(()),
    }
}

fn write_entities(store: &Store, filter: &Filter, format: Format) -> Result<(), Failure> {
    let mut writer = RecordWriter::new(format, entities::columns(format))?;
    let mut written = Ok(());
    store.select(filter, |header, entity| {
        written = match format {
            Format::Json => writer.write_json(&header.record(&entity)),
            Format::Table | Format::Tsv => writer.write(&entities::record(&entity, header, format)),
        };
        written.is_ok()
    })?;
    written?;
    Ok(writer.finish()?)
}
