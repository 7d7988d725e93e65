//! `roll`: instances of a template, or the drops of a table.

mod rolled;
mod tally;
mod tree;

use std::hash::{BuildHasher, RandomState};
use std::io;

use clap::Args;
use rayon::prelude::*;
use serde_json::Value as Json;
use shardwright::content::{Content, Definition, Kind, Rng, limits};
use shardwright::terrain::Terrain;

use self::rolled::Rolled;
use crate::arguments::SourceArgs;
use crate::failure::{Failure, Outcome, exit_code};
use crate::lookup::NameArgs;
use crate::output::{Format, FormatArgs, Record, RecordWriter};

const ROLLABLE: [Kind; 5] = [
    Kind::Item,
    Kind::Mobile,
    Kind::Loot,
    Kind::ItemList,
    Kind::MobileList,
];
/// With more rolls than these, `--format table` sums them up.
const SHOWN_IN_FULL: u64 = 20;
/// Rolls made at once, between writes.
const BATCH: u64 = 256;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    name: NameArgs,
    /// How many times to roll. Above 20, a loot table is shown as how often each drop fell
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Roll the same again [default: a new seed, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

struct Roller<'a> {
    content: &'a Content,
    definition: Definition<'a>,
    terrain: Option<Terrain>,
    seed: u64,
    count: u64,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (settings, content) = arguments.sources.read()?;
    let definition = arguments.name.find(&content, &ROLLABLE)?;
    if !ROLLABLE.contains(&definition.kind()) {
        let (noun, id) = (definition.kind().noun(), definition.id());
        return Err(Failure::Usage(format!(
            "the {noun} `{id}` makes nothing by itself; `show` lists what uses it"
        )));
    }
    let seed = arguments.seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000;
        anstream::eprintln!("rolling with --seed {seed}");
        seed
    });
    let terrain = settings.open_terrain(content.facets())?;
    let roller = Roller {
        content: &content,
        definition,
        terrain,
        seed,
        count: arguments.count,
    };
    match (arguments.output.format, definition) {
        (Format::Table, _) if roller.count <= SHOWN_IN_FULL => tree::write(&roller)?,
        (Format::Table, Definition::Table(_)) => tally::write(&roller)?,
        (format, _) => write_records(&roller, format)?,
    }
    Ok(exit_code(content.has_unreadable_file()))
}

impl<'a> Roller<'a> {
    /// Makes every roll, lets `describe` turn each into something on any thread, and hands those to `take` in order.
    fn each<T: Send>(
        &self,
        describe: impl Fn(u64, Vec<Rolled<'a>>) -> T + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> Result<(), Failure> {
        for first in (1..=self.count).step_by(BATCH as usize) {
            let numbers = first..=self.count.min(first.saturating_add(BATCH - 1));
            let batch: Option<Vec<T>> = numbers
                .into_par_iter()
                .map(|n| Some(describe(n, self.roll(n)?)))
                .collect();
            let batch = batch.ok_or_else(|| {
                let (id, limit) = (self.definition.id(), limits::COUNT);
                Failure::Failed(format!(
                    "a roll of `{id}` is past the limit of {limit} objects"
                ))
            })?;
            if let Some(terrain) = &self.terrain {
                terrain.check().map_err(shardwright::Error::from)?;
            }
            batch.into_iter().try_for_each(&mut take)?;
        }
        Ok(())
    }

    /// The objects of one roll; none if it is past the limit.
    fn roll(&self, number: u64) -> Option<Vec<Rolled<'a>>> {
        let mut rng = Rng::for_task(self.seed, [number, 0, 0]);
        let mut made = match self.definition {
            Definition::Template(template) => self.content.instantiate(template, &mut rng),
            Definition::Table(table) => self.content.roll_table(table, &mut rng),
            Definition::Values(_) => Default::default(),
        };
        if let Some(terrain) = &self.terrain {
            made.instances
                .iter_mut()
                .for_each(|instance| instance.dress(&|graphic| terrain.layer_of(graphic)));
        }
        Rolled::all(self.content, made, &mut rng)
    }
}

fn write_records(roller: &Roller, format: Format) -> Result<(), Failure> {
    const COLUMNS: &[&str] = &[
        "roll", "slot", "template", "graphic", "body", "name", "hue", "amount", "str", "dex",
        "int", "hits",
    ];
    let Roller {
        content,
        definition,
        ..
    } = *roller;
    let records = |number: u64, made: Vec<Rolled>| {
        let start = || Record::new().with("roll", number);
        match (format, definition) {
            (Format::Json, Definition::Table(table)) => {
                let drops = made.iter().map(|drop| drop.record(content, Record::new()));
                vec![
                    start()
                        .with("table", table.id.as_str())
                        .with("drops", drops.collect::<Json>()),
                ]
            }
            _ if made.is_empty() => vec![start()],
            (Format::Json, _) => made.iter().map(|it| it.record(content, start())).collect(),
            (Format::Table, _) => made
                .iter()
                .map(|it| it.own_record(content, start()))
                .collect(),
            (Format::Tsv, _) => {
                let mut rows = Vec::new();
                made.iter()
                    .for_each(|it| it.flatten(content, &start, "", &mut rows));
                rows
            }
        }
    };
    let mut writer = RecordWriter::new(format, COLUMNS)?;
    roller.each(records, |records| {
        records.iter().try_for_each(|record| writer.write(record))
    })?;
    Ok(writer.finish()?)
}
