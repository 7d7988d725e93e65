//! `query`: lists a world's entities.

use std::io::{self, Write};

use clap::Args;
use shardwright::content::Rect;
use shardwright::world::{EntityKind, Filter, Pipeline, Store};

use crate::arguments::StoredWorldArgs;
use crate::entities;
use crate::failure::{Failure, Outcome, exit_code};
use crate::output::{FormatArgs, RecordWriter};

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
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    format: FormatArgs,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments {
        world,
        kinds,
        steps,
        facet,
        area,
        count,
        format: FormatArgs { format },
    } = arguments;
    let settings = world.settings()?;
    let steps: Vec<String> = steps
        .iter()
        .map(|step| step.trim().to_lowercase())
        .collect();
    let store = Store::open(settings.world_file())?;
    let facet = match facet {
        Some(name) => Some(
            store
                .header()?
                .facets
                .require(&name)
                .map_err(Failure::Usage)?
                .id,
        ),
        None => None,
    };
    // A program that embeds the library can have steps of its own, so a name is only wrong if nothing has it.
    for step in steps.iter().map(std::slice::from_ref) {
        if let Err(unknown) = Pipeline::default().require(step)
            && store.count(&Filter {
                steps: step.to_vec(),
                ..Filter::default()
            })? == 0
        {
            return Err(Failure::Usage(unknown.to_string()));
        }
    }
    let filter = Filter {
        kinds,
        steps,
        facet,
        area,
    };
    if count {
        writeln!(io::stdout(), "{}", store.count(&filter)?)?;
        return Ok(exit_code(false));
    }
    let (mut writer, mut written) = (
        RecordWriter::new(format, entities::columns(format))?,
        Ok(()),
    );
    store.select(&filter, |header, entity| {
        written = writer.write_as(&header.record(&entity), || {
            entities::record(&entity, header, format)
        });
        written.is_ok()
    })?;
    written.and_then(|()| writer.finish())?;
    Ok(exit_code(false))
}
